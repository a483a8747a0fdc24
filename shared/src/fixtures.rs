//! Minimal healthy reports for unit tests, which then change only what they are about.

use crate::property::names::{DEVICE_TYPE, FP_CONFIG};
use crate::report::*;

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

pub fn gpu_type() -> (&'static str, Value) {
    ("CL_DEVICE_TYPE", Value::flags(4, &DEVICE_TYPE))
}

/// An OpenCL 3.0 CPU device with fp64, and with `overrides`.
pub fn device(name: &str, overrides: &[(&str, Value)]) -> Device {
    let languages = ["1.2.0", "3.0.0"].map(|version| Versioned { name: "OpenCL C".into(), version: version.into() });
    let base = [
        ("CL_DEVICE_NAME", name.into()),
        ("CL_DEVICE_VERSION", "OpenCL 3.0".into()),
        ("CL_DRIVER_VERSION", "1.0".into()),
        ("CL_DEVICE_PROFILE", "FULL_PROFILE".into()),
        ("CL_DEVICE_TYPE", Value::flags(2, &DEVICE_TYPE)),
        ("CL_DEVICE_EXTENSIONS", Value::split("cl_khr_fp64", ' ')),
        ("CL_DEVICE_OPENCL_C_VERSION", "OpenCL C 1.2".into()),
        ("CL_DEVICE_OPENCL_C_ALL_VERSIONS", Value::versioned(languages.into())),
        ("CL_DEVICE_SINGLE_FP_CONFIG", Value::flags(7, &FP_CONFIG)),
        ("CL_DEVICE_DOUBLE_FP_CONFIG", Value::flags(63, &FP_CONFIG)),
    ];
    let mut device = Device::default();
    for (name, value) in base.iter().chain(overrides) {
        device.answers.record(name, Ok(value.clone()));
    }
    device
}

pub fn without_fp64(name: &str) -> Device {
    let none =
        [("CL_DEVICE_EXTENSIONS", Value::split("", ' ')), ("CL_DEVICE_DOUBLE_FP_CONFIG", Value::flags(0, &FP_CONFIG))];
    device(name, &none)
}

pub fn platform(name: &str, devices: Vec<Device>) -> Platform {
    let mut platform = Platform { devices, ..Platform::default() };
    platform.answers.record("CL_PLATFORM_NAME", Ok(name.into()));
    platform.answers.record("CL_PLATFORM_VERSION", Ok("OpenCL 3.0".into()));
    platform
}

pub fn driver(library: &str, state: DriverState) -> Driver {
    Driver {
        state,
        ..Driver::new(Registration::IcdFile, format!("/etc/OpenCL/vendors/{}.icd", library.trim()), library)
    }
}

/// A report with one loaded driver for each platform.
pub fn machine(mut platforms: Vec<Platform>) -> Report {
    let mut report = Report::new(Source::default());
    for (index, platform) in platforms.iter_mut().enumerate() {
        platform.driver = Some(index);
        report.drivers.push(driver(&format!("lib{}.so", platform.name()), DriverState::Loaded));
    }
    let default_platform = platforms.first().map(|platform| platform.name().into());
    report.application = Some(ApplicationView { default_platform, ..ApplicationView::default() });
    report.system = Some(System::default());
    report.loader = Some(Loader {
        path: Some("/usr/lib/libOpenCL.so.1".into()),
        kind: Some(LoaderKind::OclIcd),
        exported_version: Some("3.0".into()),
        reads_variables: vec!["OCL_ICD_VENDORS".into()],
        ..Loader::default()
    });
    report.platforms = platforms;
    report
}

pub fn with_device(device: Device) -> Report {
    machine(vec![platform("Acme", vec![device])])
}

pub fn healthy() -> Report {
    with_device(device("Acme CPU", &[]))
}

/// A healthy report after `change`.
pub fn changed(change: impl FnOnce(&mut Report)) -> Report {
    let mut report = healthy();
    change(&mut report);
    report
}

pub fn with_variable(name: &str, value: &str) -> Report {
    changed(|report| _ = report.system.as_mut().unwrap().environment.insert(name.into(), value.into()))
}

/// A healthy report after `change` to its device.
pub fn with_changed_device(change: impl FnOnce(&mut Device)) -> Report {
    changed(|report| change(&mut report.platforms[0].devices[0]))
}

pub fn precision_row(function: &str, max_ulp: f64, verdict: Verdict, digest: &str) -> PrecisionRow {
    let one = vec![HexFloat(1.0)];
    let sample =
        Sample { input: one.clone(), result: one.clone(), expected: one, ulp: Some(Ulp(max_ulp)), lanes: vec![] };
    let accuracy = Accuracy {
        max_ulp: Some(Ulp(max_ulp)),
        verdict,
        violation: (verdict == Verdict::Fail).then(|| sample.clone()),
        worst: Some(sample),
        digest: Some(digest.into()),
        ..Accuracy::default()
    };
    let row = PrecisionRow::new(function, crate::math::FloatType::F32, Mode::Default, accuracy);
    PrecisionRow { limit: Some(Limit::Ulp { ulp: 4.0 }), input_set: Some("inputs".into()), ..row }
}

pub fn pci_gpu(vendor_id: u16) -> Gpu {
    Gpu {
        address: "0000:01:00.0".into(),
        vendor_id,
        device_id: 1,
        kernel_driver: Some("driver".into()),
        ..Gpu::default()
    }
}

pub fn build_failure(log: &str) -> Failure {
    Failure::Error {
        call: "clBuildProgram".into(),
        code: -11,
        name: "CL_BUILD_PROGRAM_FAILURE".into(),
        log: Some(log.into()),
    }
}

/// A healthy machine on which a program launched two double-precision kernels in turn, twice each.
pub fn watched(change: impl FnOnce(&mut Run)) -> Report {
    let device = RunDevice { platform: "Acme".into(), name: "Acme CPU".into() };
    let kernel = |name: &str, first: u64| {
        let sample = |ordinal: u64| LaunchSample {
            ordinal,
            position: first + 2 * (ordinal - 1),
            inputs: Some("in".into()),
            outputs: vec![OutputDigest { argument: 0, digest: "out".into() }],
        };
        RunKernel {
            name: name.into(),
            launches: 2,
            first,
            last: first + 2,
            samples: vec![sample(1), sample(2)],
            ..RunKernel::default()
        }
    };
    let uses =
        SourceUse { needs: ["cl_khr_fp64".into()].into(), types: ["double".into()].into(), ..SourceUse::default() };
    let kernels = ["first".into(), "second".into()].into();
    let mut run = Run {
        program: "solver".into(),
        ending: Some(Ending::Exited { status: 0 }),
        processes: 1,
        drivers: vec![RunDriver { library: "libacme.so".into(), platforms: vec!["Acme".into()], error: None }],
        offered: vec![device.clone()],
        chosen: vec![device.clone()],
        builds: vec![RunBuild {
            origin: BuildOrigin::Source,
            device,
            kernels,
            uses: Some(uses),
            ..RunBuild::default()
        }],
        launches: 4,
        kernels: vec![kernel("first", 1), kernel("second", 2)],
        ..Run::default()
    };
    change(&mut run);
    Report { run: Some(run), ..healthy() }
}

/// From names with spaces between them.
pub fn changes(names: &str) -> std::collections::BTreeSet<Change> {
    names.split_whitespace().map(|name| Change::from(name.to_string())).collect()
}

/// On the first device. `variants` has each one's changes and digest.
pub fn kernel_run(digest: &str, variants: &[(&str, &str)]) -> KernelRun {
    let results =
        KernelResults { digest: digest.into(), repeats_agree: true, is_compared: true, ..KernelResults::default() };
    let variant =
        |(names, digest): &(&str, &str)| Variant { changes: changes(names), digest: Attempt::Ok(digest.to_string()) };
    KernelRun {
        device: DeviceIndex { platform: 0, device: 0 },
        outcome: Attempt::Ok(results),
        depends_on_group_size: None,
        variants: variants.iter().map(variant).collect(),
    }
}

/// Of kernels k0, k1 and so on.
pub fn replayed(runs: Vec<KernelRun>) -> Report {
    let devices = vec![runs[0].device];
    let kernel = |(at, run)| ReplayKernel {
        name: format!("k{at}"),
        inputs: format!("{at}"),
        runs: vec![run],
        ..ReplayKernel::default()
    };
    let kernels = runs.into_iter().enumerate().map(kernel).collect();
    Report { replay: Some(Replay { devices, kernels, ..Replay::default() }), ..healthy() }
}

pub fn on_windows(mut report: Report) -> Report {
    report.host = Some(Host { os: Some("Windows 11 Pro".into()), ..Host::default() });
    for driver in &mut report.drivers {
        (driver.registration, driver.registered_at) = (Registration::VendorsKey, r"HKLM\Vendors".into());
    }
    report
}
