use super::driver;
use crate::common::{INFO, intel};
use clscope_shared::math::FloatType;
use clscope_shared::report::{Device, DriverState, Registration, SystemList, Verdict};
use clscope_tests::wine::{INTEL, INTEL_PLATFORM, LOADER, USER, VENDORS, Value::*, Windows};
use clscope_tests::{Collected, Mock, row};

const DISPLAY_CLASS: &str = "{4D36E968-E325-11CE-BFC1-08002BE10318}";

fn class_key(number: u32) -> String {
    format!(r"System\CurrentControlSet\Control\Class\{DISPLAY_CLASS}\{number:04}")
}

/// A card from NVIDIA, whose driver's key is the first of its class.
fn with_adapter(machine: Windows) -> Windows {
    let (hardware, key) = (r"PCI\VEN_10DE&DEV_2503&SUBSYS_397D1462&REV_A1", format!(r"{DISPLAY_CLASS}\0000"));
    let values = [
        ("ClassGUID", Text(DISPLAY_CLASS)),
        ("DeviceDesc", Text("NVIDIA GeForce RTX 3060")),
        ("Driver", Text(&key)),
        ("HardwareID", List(hardware)),
        ("Service", Text("nvlddmkm")),
    ];
    machine
        .registry(&format!(r"System\CurrentControlSet\Enum\{hardware}\4&1a2b3c4d&0&0008"), &values)
        .registry(&class_key(0), &[("DriverVersion", Text("32.0.15.6094"))])
}

fn assert_no_word_of_linux(collected: &Collected) {
    let shown = collected.show("text");
    for word in [".icd", "/etc/", "Debian", "LD_", "libOpenCL"] {
        assert!(!shown.contains(word), "{word} in {shown}");
    }
}

#[test]
fn a_healthy_machine_gets_the_verdicts_that_linux_gives() {
    let (Some(machine), Some((linux, _))) = (Windows::with_intel(), intel()) else { return };
    let options =
        "--functions round,rint,ceil,floor,trunc,fract,fma,sinpi,tanpi,lgamma,pow,remquo --modes default --budget 900";
    let (collected, on_linux) = (machine.collect(options), linux.collect(options));
    assert_eq!(collected.health(), "works");
    let device = collected.device(INTEL_PLATFORM);
    // MinGW's own `round` is wrong just below a half.
    assert_eq!(row(device, "round", FloatType::F64).scalar.verdict, Verdict::Pass);
    let verdicts = |device: &Device| -> Vec<_> {
        device
            .precision
            .iter()
            .map(|row| (row.function.clone(), row.float, row.input_set.clone(), row.scalar.verdict))
            .collect()
    };
    assert_eq!(verdicts(device), verdicts(on_linux.device(INTEL_PLATFORM)));
    assert_no_word_of_linux(&collected);
    assert!(collected.report.system.as_ref().unwrap().not_looked_at.contains(&SystemList::DeviceNodes));
    assert!(!collected.show("text").contains("Device nodes"));
}

#[test]
fn no_loader_and_no_driver_get_remedies_for_windows() {
    let Some(machine) = Windows::empty() else { return };
    let without_driver = machine.collect(INFO);
    without_driver.findings().expect("no-driver", &["No OpenCL driver is registered", "graphics driver"]);
    std::fs::remove_file(machine.path(LOADER)).unwrap();
    let without_loader = machine.collect(INFO);
    without_loader.findings().expect("no-loader", &["os error 126", "graphics driver"]);
    for collected in [without_driver, without_loader] {
        assert_eq!(collected.health(), "broken");
        assert_no_word_of_linux(&collected);
    }
}

#[test]
fn each_library_that_does_not_load_gets_its_own_cause() {
    let Some(machine) = Windows::with_intel() else { return };
    let machine = machine
        .driver(r"C:\gone\gone.dll")
        .library("needy.dll", r"C:\alone")
        .driver(r"C:\alone\needy.dll")
        .file(r"C:\old\damaged.dll", "MZ, and nothing more")
        .driver(r"C:\old\damaged.dll")
        .driver(&INTEL.replace("intelocl64", r"..\INTEL\INTELOCL64"))
        .registry(VENDORS, &[(r"C:\old\off.dll", Number(1))])
        .in_german();
    let collected = machine.collect(INFO);
    let findings = collected.findings();
    findings.expect("library-missing", &["gone.dll", "nicht gefunden", r"HKLM\SOFTWARE\Khronos\OpenCL\Vendors"]);
    findings.expect("library-missing-dependency", &["needy.dll needs needed.dll"]);
    findings.expect("library-wrong-architecture", &["damaged.dll"]);
    findings.expect("driver-registered-twice", &["which this loader ignores"]);
    assert_eq!(driver(&collected, "off.dll").state, DriverState::Disabled);
    assert_eq!(collected.report.platforms.len(), 1);
    assert_no_word_of_linux(&collected);
}

#[test]
fn what_a_driver_needs_is_found_beside_it() {
    let Some(machine) = Windows::empty() else { return };
    let machine =
        machine.library("needy.dll", r"C:\both").library("needed.dll", r"C:\both").driver(r"C:\both\needy.dll");
    machine.collect(INFO).findings().expect("driver-no-platform", &["needy.dll", "no OpenCL driver"]);
}

#[test]
fn adapters_and_layers_come_from_the_system_and_variables_do_not_when_elevated() {
    let Some(machine) = Windows::with_intel() else { return };
    let machine = with_adapter(machine)
        .registry(&class_key(1), &[("OpenCLDriverName", Text(r"C:\of\a\removed\card.dll"))])
        .registry(r"Software\Khronos\OpenCL\Layers", &[(r"C:\layer.dll", Number(0))])
        .env("ocl_icd_filenames", r"C:\named.dll");
    let collected = machine.collect(INFO);
    let findings = collected.findings();
    findings.expect("gpu-without-device", &["GeForce RTX 3060 10de:2503", "32.0.15.6094", "nvidia.com"]);
    findings.expect("layers-active", &[r"C:\layer.dll"]);
    // Wine's processes are elevated.
    findings.expect("ignored-variable", &["OCL_ICD_FILENAMES", "administrator"]);
    assert_eq!(collected.report.drivers.len(), 1, "{}", collected.json);
}

#[test]
fn an_old_loader_beside_a_program_is_why_it_misses_a_driver() {
    let Some(machine) = Windows::empty() else { return };
    let mut old = std::fs::read(machine.path(LOADER)).unwrap();
    while let Some(at) = old.windows(16).position(|name| name == b"OpenCLDriverName") {
        old[at] = b'X';
    }
    let machine = with_adapter(machine)
        .registry(&class_key(0), &[("OpenCLDriverName", List(INTEL))])
        .file(r"C:\programs\OpenCL.dll", old);
    let run = machine.report("run", r"--level info -- C:\programs\cases.exe healthy");
    assert_eq!(driver(&run, "intelocl64.dll").registration, Registration::AdapterKey);
    run.findings().expect("loader-misses-driver", &[INTEL_PLATFORM, DISPLAY_CLASS]);
    let shown = run.show("text");
    assert!(shown.starts_with("OpenCL does not work: cases.exe has an OpenCL.dll of its own"), "{shown}");
    run.findings().expect_none("drivers-conflict");
}

#[test]
fn a_user_name_with_a_space_and_accents_stays_out_of_the_report() {
    let Some(machine) = Windows::empty() else { return };
    let talk = format!("{USER} has no licence in {}\n", Windows::home("Temp").to_uppercase());
    let mock = Mock::new("private")
        .fault(clscope_tests::script::Site::Load, clscope_tests::script::Action::Print(talk.into()));
    let machine = machine.mock(mock).env("CUDA_CACHE_PATH", &Windows::home("cache"));
    assert!(machine.collect("--level info --keep-identifiers").json.contains(&format!(r"{USER}\\private.dll")));
    let collected = machine.report("run", r"--level info -- C:\programs\cases.exe healthy");
    assert!(collected.json.contains("has no licence"));
    for part in ["zoë", "müller", "ller"] {
        assert!(!collected.json.to_lowercase().contains(part), "{part} in {}", collected.json);
    }
}
