//! Every difference that a comparison can name.

use crate::findings::{Finding, Impact};

/// A difference's id, how it ranks, and when it is given.
#[derive(Clone, Copy)]
pub struct Difference {
    pub id: &'static str,
    pub impact: Impact,
    pub when: &'static str,
}

impl Difference {
    pub(super) fn with(self, title: String, meaning: &str) -> Finding {
        Finding::difference(self.id, self.impact, title, meaning)
    }

    /// For a case that matters less than most of its kind.
    pub(super) fn lowered_to(self, impact: Impact) -> Self {
        Self { impact, ..self }
    }
}

macro_rules! differences {
    ($($name:ident = $id:literal, $impact:ident, $when:literal;)*) => {
        $(pub(super) const $name: Difference = Difference { id: $id, impact: Impact::$impact, when: $when };)*

        pub const KINDS: &[Difference] = &[$($name),*];
    };
}

differences! {
    ODD_ONE_OUT = "odd-one-out", OddOneOut, "Among three or more reports, one or a few depart from what most agree on, in speed too. Up to three are named.";
    PROGRAM_FAILS = "program-fails", WillNotRun, "A watched program fails on one side. The cause is its own finding, or else what a run that works used and this side lacks.";
    PROGRAM_NEEDS = "program-needs", WillNotRun, "A watched program used something that every device of another report lacks.";
    KERNEL_FAILS = "kernel-fails", WillNotRun, "A replayed kernel does not build on a device, is refused, crashes or hangs.";
    NO_DEVICE = "no-device", WillNotRun, "Programs get a device on one side and none on another.";
    FIRST_PLATFORM_EMPTY = "first-platform-empty", WillNotRun, "The first platform has devices on one side and none on another.";
    DRIVER_BROKEN = "driver-broken", WillNotRun, "A driver or a platform works on one side and fails on another.";
    PLATFORM_VANISHED = "platform-vanished", WillNotRun, "A platform of the baseline, or of another machine, is absent from a report. It ranks lower if it is empty, or if its device has a counterpart there.";
    DEVICES_DIFFER = "devices-differ", WillNotRun, "A platform has another number of devices.";
    DEFAULT_PLATFORM_DIFFERS = "default-platform-differs", WillNotRun, "Programs that name no platform get another one. It ranks lower if the machines have no platform in common.";
    DEVICE_BROKEN = "device-broken", WillNotRun, "Not even a trivial kernel runs on one of the paired devices.";
    KERNEL_BUILD_DIFFERS = "kernel-build-differs", WillNotRun, "A `--kernel` file builds on one device and not on another.";
    FP64_DIFFERS = "fp64-differs", WillNotRun, "One device computes in `double` and another does not.";
    FP16_DIFFERS = "fp16-differs", WillNotRun, "The same for `half`.";
    LANGUAGE_DIFFERS = "language-differs", WillNotRun, "The devices take other versions of OpenCL C. It ranks lower if they only advertise other ones.";
    EXTENSIONS_DIFFER = "extensions-differ", WillNotRun, "A device lacks extensions or language features that another has.";
    LIMITS_DIFFER = "limits-differ", WillNotRun, "A limit differs, such as the largest buffer or work-group. Memory sizes within a thousandth merely differ.";
    CAPABILITIES_DIFFER = "capabilities-differ", WillNotRun, "Another capability, check or list of image formats differs.";
    RESULTS_DIFFER = "results-differ", OtherNumbers, "Under `--digests`, this is the first kernel whose results differ.";
    KERNEL_DIFFERS = "kernel-differs", OtherNumbers, "A replayed kernel gives other results from the same inputs, and some changes to it make the devices agree.";
    KERNEL_RACES = "kernel-races", OtherNumbers, "Its repeats on one device disagree, or it differs and its results depend on a work-group size that the program left open.";
    COMPILER_SUSPECTED = "compiler-suspected", OtherNumbers, "It differs, and the devices agree only once it is built unoptimised.";
    KERNEL_UNEXPLAINED = "kernel-unexplained", OtherNumbers, "It differs, and no change makes the devices agree.";
    KERNELS_REMEDY = "kernels-remedy", OtherNumbers, "Several kernels need different changes, and this is all of them.";
    CAPTURE_DIFFERS = "capture-differs", OtherNumbers, "Replayed kernels depart from the captured results, and no other replay shows why.";
    ACCURACY_DIFFERS = "accuracy-differs", OtherNumbers, "Functions that give other bits are beyond the specification's limits on a device.";
    SAMPLER_DIFFERS = "sampler-differs", OtherNumbers, "The linear sampler has coarser weights on one device, for float, half or 8-bit images.";
    FUSING_DIFFERS = "fusing-differs", OtherNumbers, "`a*b+c` is fused on one device and not on another.";
    SUBNORMALS_DIFFER = "subnormals-differ", OtherNumbers, "Subnormal results are flushed to zero on one device and not on another.";
    BITS_DIFFER = "bits-differ", OtherNumbers, "Math functions give other bits for the same inputs.";
    BEHAVIOUR_DIFFERS = "behaviour-differs", OtherNumbers, "Another floating-point behaviour or property differs.";
    KERNELS_AGREE = "kernels-agree", SameNumbers, "Replayed kernels give the same bits from the same inputs.";
    NOT_REPLAYED = "not-replayed", NotReplayed, "A capture lacks launches, a kernel could not be tried, or replays are of different captures.";
    SPEED_DIFFERS = "speed-differs", OtherSpeed, "One device computes or reads memory at least 1.5 times as fast as another.";
    HARDWARE_DIFFERS = "hardware-differs", OtherSpeed, "Compute units, clocks, caches or the like differ, or two drivers describe one processor differently.";
    RUNS_PART = "runs-part", LikelyCause, "Two runs used other devices, source or options, or launched a kernel another number of times.";
    PLATFORM_APPEARED = "platform-appeared", LikelyCause, "A report has a platform that the baseline lacks. It ranks lower if its device has a counterpart there.";
    ENVIRONMENT_DIFFERS = "environment-differs", LikelyCause, "A variable that loaders or drivers read differs.";
    SYSTEM_DIFFERS = "system-differs", LikelyCause, "The operating system, loader, layers, sandbox or privileges differ.";
    DRIVER_VERSION_DIFFERS = "driver-version-differs", LikelyCause, "The paired devices have one driver in other versions.";
    PLATFORM_DIFFERS = "platform-differs", LikelyCause, "The paired devices have different drivers.";
    RUNS_DIFFER = "runs-differ", Other, "Anything about two runs differs.";
    UNTOUCHED = "untouched-differences", Other, "The devices differ in what a watched program or a `--kernel` file does not use.";
    ADDITIONS_DIFFER = "additions-differ", Other, "Something differs that a later release wrote, and that this one cannot judge.";
    SETUP_DIFFERS = "setup-differs", Other, "Anything else about the machines differs.";
    PROPERTIES_DIFFER = "properties-differ", Other, "Anything else about the devices differs.";
}
