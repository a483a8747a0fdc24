use super::*;
use crate::fixtures::*;
use crate::report::*;
use crate::spellings::{Behaviour, WITHHELD};

fn named(reports: &[Report]) -> Vec<Named> {
    reports.iter().enumerate().map(|(at, report)| Named::new(&format!("r{at}"), report.clone())).collect()
}

fn compare(reports: &[Report]) -> Comparison {
    Comparison::of(&named(reports))
}

fn differing(comparison: &Comparison) -> Vec<&str> {
    comparison
        .tables
        .iter()
        .flat_map(|table| &table.rows)
        .filter(|row| row.differs())
        .map(|row| row.key.as_str())
        .collect()
}

fn titles(comparison: &Comparison) -> Vec<&str> {
    comparison.differences.iter().map(|difference| difference.title.as_str()).collect()
}

fn with_property(name: &str, value: Value) -> Report {
    with_device(device("Acme CPU", &[(name, value)]))
}

#[test]
fn labels_times_and_volatile_values_are_no_difference() {
    let mut later = with_property("CL_DEVICE_UUID_KHR", "id-2".into());
    (later.label, later.source.created) = (Some("later".into()), Some("2030-01-01T00:00:00Z".into()));
    let comparison = compare(&[with_property("CL_DEVICE_UUID_KHR", "id-1".into()), later]);
    assert!(!comparison.differs && comparison.differences.is_empty() && comparison.tally.same > 10);
}

#[test]
fn missing_fp64_leads_and_swapping_marks_the_same_rows() {
    let pair = [healthy(), with_device(without_fp64("Acme CPU"))];
    let comparison = compare(&pair);
    assert_eq!(titles(&comparison)[0], "Double precision (fp64) is not advertised on r1");
    assert_eq!(differing(&comparison), ["CL_DEVICE_DOUBLE_FP_CONFIG", "cl_khr_fp64"]);
    assert_eq!(differing(&compare(&[pair[1].clone(), pair[0].clone()])), differing(&comparison));
}

#[test]
fn lists_are_sets_and_sizes_are_exact() {
    let extensions = |list| with_property("CL_DEVICE_EXTENSIONS", Value::split(list, ' '));
    assert!(!compare(&[extensions("a b"), extensions("b a a")]).differs);
    let memory = |bytes: u64| with_property("CL_DEVICE_GLOBAL_MEM_SIZE", bytes.into());
    assert_eq!(compare(&[memory(1 << 33), memory(1 << 32)]).differences[0].id, "limits-differ");
    let by_a_page = [memory(1 << 33), memory((1 << 33) + 4096)];
    assert_eq!(compare(&by_a_page).differences[0].id, "properties-differ");
}

#[test]
fn what_one_side_lacks_is_neither_equal_nor_different() {
    let measured = with_changed_device(|device| device.precision.push(precision_row("sin", 1.0, Verdict::Pass, "a")));
    let failed =
        with_changed_device(|device| device.answers.record("CL_DEVICE_VENDOR", Err(Failure::code("query", -30))));
    for pair in [[healthy(), measured], [failed.clone(), failed.clone()]] {
        let comparison = compare(&pair);
        assert_eq!((comparison.differs, comparison.tally.not_compared), (false, 1));
    }
    assert_eq!(differing(&compare(&[failed, with_property("CL_DEVICE_VENDOR", "Acme".into())])), ["CL_DEVICE_VENDOR"]);
}

#[test]
fn digests_compare_only_on_the_same_inputs() {
    let with_sin = |digest, inputs: &str| {
        let row = PrecisionRow { input_set: Some(inputs.into()), ..precision_row("sin", 1.0, Verdict::Pass, digest) };
        with_changed_device(|device| device.precision.push(row))
    };
    assert_eq!(
        titles(&compare(&[with_sin("a", "x"), with_sin("b", "x")])),
        ["1 of 1 functions give other bits in f32 with default options: sin"]
    );
    assert_eq!(compare(&[with_sin("a", "x"), with_sin("b", "y")]).tally.not_compared, 1);
}

#[test]
fn devices_pair_through_renames_and_changed_order() {
    let gpu = |name| platform("GPUs", vec![device(name, &[gpu_type()])]);
    let cpu = platform("CPUs", vec![device("CPU", &[])]);
    let comparison = compare(&[machine(vec![gpu("old name"), cpu.clone()]), machine(vec![cpu, gpu("new name")])]);
    let paired: Vec<_> = comparison.tables[1..].iter().map(|table| table.title.as_str()).collect();
    assert_eq!(paired, ["old name (GPUs) and new name (GPUs)", "CPU (CPUs)"]);
    assert_eq!(comparison.differences[0].id, "default-platform-differs");
}

#[test]
fn unrelated_machines_are_still_compared() {
    let comparison = compare(&[healthy(), machine(vec![platform("Other", vec![device("GPU", &[gpu_type()])])])]);
    assert_eq!((comparison.tables.len(), comparison.tables[1].columns.len()), (2, 2));
}

#[test]
fn an_empty_platform_that_appears_is_called_harmless() {
    let after = machine(vec![healthy().platforms.remove(0), platform("Clover", vec![])]);
    let comparison = compare(&[healthy(), after]);
    assert_eq!(titles(&comparison)[0], "The platform Clover appeared on r1, and it is empty");
    assert!(comparison.differences[0].evidence[0].contains("libClover.so.icd"));
}

#[test]
fn among_fifty_the_odd_one_is_named_first_and_the_rest_collapse() {
    let mut fleet = vec![healthy(); 50];
    fleet[31] = with_property("CL_DRIVER_VERSION", "0.9".into());
    let comparison = compare(&fleet);
    assert_eq!(titles(&comparison)[0], "r31 stands out from the other 49");
    let columns: Vec<_> = comparison.tables[1].columns.iter().map(|column| column.name.as_str()).collect();
    assert_eq!(columns, ["r31", "r0 (+48 alike)"]);
}

#[test]
fn any_devices_can_be_chosen_even_from_one_report() {
    let reports = named(&[machine(vec![platform("Acme", vec![device("a", &[]), without_fp64("b")])])]);
    let places = [1, 0].map(|device| Place::of_device(0, DeviceIndex { platform: 0, device }));
    assert_eq!(
        titles(&Comparison::laid_out(&reports, &Layout { devices: places.into(), ..Layout::default() }))[0],
        "Double precision (fp64) is not advertised on b (Acme)"
    );
}

#[test]
fn rows_from_a_later_release_are_kept_and_shown() {
    let later =
        healthy().to_json_line().replace(r#""CL_DEVICE_NAME""#, r#""CL_DEVICE_FUTURE":{"a":[1.5]},"CL_DEVICE_NAME""#);
    let mut report: Report = serde_json::from_str(&later).unwrap();
    let row = PrecisionRow {
        mode: Mode::from("future-mode".to_string()),
        ..precision_row("future", 1.0, Verdict::Pass, "a")
    };
    report.platforms[0].devices[0].precision.push(row);
    assert_eq!(serde_json::from_str::<Report>(&report.to_json()).unwrap(), report);
    let table = &compare(&[report]).tables[1];
    assert_eq!(table.row("CL_DEVICE_FUTURE").unwrap().cells[0].text, r#"{"a":[1.5]}"#);
    assert!(table.row("precision/f32/future-mode/future").is_some());
}

#[test]
fn equal_file_names_are_told_apart() {
    let reports = ["a/r.json", "b/r.json", "c/s.json", "t.json", "t.json"].map(|file| Named::new(file, healthy()));
    assert_eq!(Comparison::of(&reports).names, ["a/r.json", "b/r.json", "s.json", "t.json", "t.json (2)"]);
}

#[test]
fn a_gpu_stands_against_the_cpu_of_another_machine_that_has_no_gpu() {
    let on_host = |cpu: &str, platforms| Report {
        host: Some(Host { cpu: Some(cpu.into()), ..Host::default() }),
        ..machine(platforms)
    };
    let laptop = on_host("small", vec![platform("PoCL", vec![device("old", &[])])]);
    let both =
        || vec![platform("PoCL", vec![device("new", &[])]), platform("Acme", vec![device("GPU", &[gpu_type()])])];
    let paired = |other: Report| compare(&[laptop.clone(), other]).tables[1].title.clone();
    assert_eq!(paired(on_host("large", both())), "old (PoCL) and GPU (Acme)");
    assert_eq!(paired(on_host("small", both())), "old (PoCL) and new (PoCL)");
}

#[test]
fn a_baseline_without_a_value_still_leaves_a_differing_row_marked() {
    let with_units = |units: u64| with_property("CL_DEVICE_MAX_COMPUTE_UNITS", units.into());
    let reports = named(&[healthy(), with_units(1), with_units(2)]);
    let places = [0, 1, 2].map(|report| Place::of_device(report, DeviceIndex { platform: 0, device: 0 }));
    let comparison = Comparison::laid_out(&reports, &Layout { devices: places.into(), ..Layout::default() });
    let row = comparison.tables[1].row("CL_DEVICE_MAX_COMPUTE_UNITS").unwrap();
    assert_eq!([0, 2].map(|baseline| row.reference(baseline).text.as_str()), ["1", "2"]);
    assert!(row.cells[1].agrees_with(&row.cells[1]) && !row.cells[0].agrees_with(&row.cells[1]));
}

#[test]
fn a_platform_that_one_of_many_lacks_matters_though_the_others_pair_up() {
    let cpu = || platform("PoCL", vec![device("CPU", &[])]);
    let whole = machine(vec![cpu(), platform("Acme", vec![device("GPU", &[gpu_type()])])]);
    let comparison = compare(&[whole.clone(), whole, machine(vec![cpu()])]);
    let vanished = comparison.differences.iter().find(|difference| difference.id == "platform-vanished").unwrap();
    assert_eq!(vanished.title, "The platform Acme is absent on r2, and with it GPU");
    assert_eq!(vanished.impact, Some(findings::Impact::WillNotRun));
}

/// The leading difference, which must not depend on the order of the reports.
#[track_caller]
fn assert_leads(one: Report, other: Report, title: &str) {
    let [one, other] = [Named::new("one", one), Named::new("other", other)];
    for pair in [[one.clone(), other.clone()], [other, one]] {
        assert_eq!(titles(&Comparison::of(&pair))[0], title);
    }
}

#[test]
fn a_machine_without_a_device_leads() {
    assert_leads(machine(vec![]), healthy(), "Programs get no OpenCL device on one");
    let cut = changed(|report| (report.platforms, report.source.completion) = (vec![], Completion::Truncated));
    assert!(compare(&[cut, healthy()]).differences.iter().all(|difference| difference.id != "no-device"));
}

#[test]
fn an_empty_platform_in_first_place_leads() {
    let displaced = machine(vec![platform("Clover", vec![]), healthy().platforms.remove(0)]);
    assert_leads(displaced, healthy(), "The first platform has no devices on one");
}

#[test]
fn an_older_kernel_language_counts_without_the_list_of_versions() {
    let of_version = |version: &str| {
        let stated = ["CL_DEVICE_VERSION", "CL_DEVICE_OPENCL_C_VERSION"].map(|name| (name, version.into()));
        let mut device = device("x", &stated);
        device.answers.properties.remove("CL_DEVICE_OPENCL_C_ALL_VERSIONS");
        with_device(device)
    };
    let old = || of_version("OpenCL 1.2 one");
    assert_leads(old(), of_version("OpenCL 2.0"), "Kernel languages are missing: OpenCL C 2.0 on one");
    assert_eq!(compare(&[old(), of_version("OpenCL 1.2 other")]).differences[0].id, "properties-differ");
}

#[test]
fn a_build_that_failed_in_clinfo_leads() {
    let multiple = crate::property::KERNEL_WORK_GROUP_MULTIPLE;
    let broken = with_changed_device(|device| {
        device.answers.record(multiple, Err(build_failure("")));
        device.checks.insert(CheckId::Kernel, Attempt::Failed(build_failure("")));
    });
    assert_leads(broken, with_property(multiple, 32.into()), "No kernel runs on one");
}

#[test]
fn long_bit_fields_are_told_by_the_bits_that_differ() {
    let single =
        |raw| with_property("CL_DEVICE_SINGLE_FP_CONFIG", Value::flags(raw, &crate::property::names::FP_CONFIG));
    assert_eq!(
        titles(&compare(&[single(63), single(62)])),
        ["Single precision: with CL_FP_DENORM on r0; without CL_FP_DENORM on r1"]
    );
    assert!(
        titles(&compare(&[single(191), single(63)]))[0].ends_with("without CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT on r1")
    );
}

#[test]
fn a_platform_whose_devices_were_cut_off_is_not_called_empty() {
    let cut = Platform { devices_failure: Some(Failure::skipped("cut")), ..platform("Acme", vec![]) };
    assert_eq!(compare(&[machine(vec![cut])]).tables[1].title, "Acme (devices not listed)");
}

#[test]
fn a_card_pairs_with_a_card_and_a_device_among_several_is_named() {
    let gpu = |mut device: Device, is_integrated| {
        for (name, value) in [gpu_type(), ("CL_DEVICE_HOST_UNIFIED_MEMORY", Value::Bool(is_integrated))] {
            device.answers.record(name, Ok(value));
        }
        device
    };
    let laptop =
        machine(vec![platform("A", vec![gpu(device("built in", &[]), true), gpu(without_fp64("card"), false)])]);
    let desktop = machine(vec![platform("B", vec![gpu(device("other card", &[]), false)])]);
    assert_leads(laptop, desktop, "Double precision (fp64) is not advertised on one (card)");
}

#[test]
fn a_third_report_joins_the_table_that_has_its_like() {
    let gpus = |platform_name, names: &[&str]| {
        machine(vec![platform(platform_name, names.iter().map(|name| device(name, &[gpu_type()])).collect())])
    };
    let comparison = compare(&[gpus("A", &["a"]), gpus("B", &["b", "b"]), gpus("B", &["c"])]);
    assert_eq!(comparison.tables[1].subjects(), 3);
}

#[test]
fn a_behaviour_that_differs_only_under_an_option_is_said_with_it() {
    let with_kahan = |outcome: &str| {
        let found = Attempt::Ok([(BehaviourId::Kahan, outcome.into())].into());
        with_changed_device(|device| _ = device.behaviour.insert(Mode::UnsafeMath, found))
    };
    assert_eq!(
        titles(&compare(&[with_kahan("survives"), with_kahan("lost")])),
        ["Kahan summation under unsafe-math: survives on r0; lost on r1"]
    );
}

/// Reports that show a difference of this id.
fn case_of(id: &str) -> Vec<Report> {
    let beside_healthy = |report| vec![healthy(), report];
    let both = |name: &str, one: Value, other: Value| vec![with_property(name, one), with_property(name, other)];
    let measured =
        |one: fn(&mut Device), other: fn(&mut Device)| vec![with_changed_device(one), with_changed_device(other)];
    let own = || healthy().platforms.remove(0);
    let gpus = || platform("GPUs", vec![device("GPU", &[gpu_type()])]);
    fn behaves(device: &mut Device, id: BehaviourId, behaviour: Behaviour) {
        device.behaviour.insert(Mode::Default, Attempt::Ok([(id, behaviour.to_string())].into()));
    }
    fn builds(device: &mut Device, build: Attempt<UserBuild>) {
        device.programs.insert(
            "a.cl".into(),
            UserProgram { options: String::new(), source_digest: "1".into(), build, uses: None },
        );
    }
    fn samples(device: &mut Device, weight_bits: Option<u32>) {
        let (staircase, staircase_span) = Default::default();
        let found = Interpolation {
            weights_tried: 9,
            distinct_results: 9,
            weight_bits,
            max_error: 0.0,
            staircase,
            staircase_span,
        };
        device.interpolation.insert(InterpolationId::SamplerFloat, Attempt::Ok(found));
    }
    fn computes(device: &mut Device, median: f64) {
        device.speed.insert(SpeedId::Fp32, Attempt::Ok(Timing { median, lowest: median, highest: median }));
    }
    let after = |set: &str| ["a", "b"].map(|own| kernel_run(own, &[(set, "same")]));
    let each_replayed = |runs: [KernelRun; 2]| runs.map(|run| replayed(vec![run])).into();
    let with_results = |change: fn(&mut KernelResults)| {
        let mut results = kernel_run("a", &[]).outcome.ok().unwrap().clone();
        change(&mut results);
        vec![replayed(vec![KernelRun { outcome: Attempt::Ok(results), ..kernel_run("a", &[]) }])]
    };
    let failed =
        |failure| vec![replayed(vec![KernelRun { outcome: Attempt::Failed(failure), ..kernel_run("a", &[]) }])];
    match id {
        "kernel-fails" => failed(Failure::code("clEnqueueNDRangeKernel", -54)),
        "not-replayed" => failed(Failure::skipped("no time")),
        "kernel-differs" => each_replayed(after("contraction-off")),
        "compiler-suspected" => each_replayed(after("no-optimiser")),
        "kernel-unexplained" => each_replayed(["a", "b"].map(|own| kernel_run(own, &[("sin", own)]))),
        "kernels-remedy" => {
            after("sin").into_iter().zip(after("exp")).map(|runs| replayed(vec![runs.0, runs.1])).collect()
        }
        "kernel-races" => with_results(|results| results.repeats_agree = false),
        "capture-differs" => with_results(|results| results.deviations.push(Deviation::default())),
        "kernels-agree" => with_results(|_| {}),
        "odd-one-out" => vec![healthy(), healthy(), with_property("CL_DRIVER_VERSION", "2".into())],
        "no-device" => beside_healthy(machine(vec![])),
        "first-platform-empty" => beside_healthy(machine(vec![platform("Clover", vec![]), own()])),
        "driver-broken" => beside_healthy(changed(|report| report.drivers[0].state = DriverState::Empty)),
        "platform-vanished" => vec![machine(vec![own(), gpus()]), healthy()],
        "platform-appeared" => beside_healthy(machine(vec![own(), gpus()])),
        "devices-differ" => beside_healthy(changed(|report| report.platforms[0].devices.push(device("second", &[])))),
        "default-platform-differs" => vec![machine(vec![own(), gpus()]), machine(vec![gpus(), own()])],
        "device-broken" => measured(
            |device| device.context = Some(Attempt::Ok(())),
            |device| device.context = Some(Attempt::Failed(Failure::code("clCreateContext", -2))),
        ),
        "kernel-build-differs" => measured(
            |device| builds(device, Attempt::Ok(UserBuild { log: None, kernels: Default::default() })),
            |device| builds(device, Attempt::Failed(build_failure("error"))),
        ),
        "fp64-differs" => beside_healthy(with_device(without_fp64("Acme CPU"))),
        "fp16-differs" => {
            beside_healthy(with_property("CL_DEVICE_EXTENSIONS", Value::split("cl_khr_fp64 cl_khr_fp16", ' ')))
        }
        "language-differs" => {
            beside_healthy(with_property("CL_DEVICE_OPENCL_C_ALL_VERSIONS", Value::versioned(vec![])))
        }
        "extensions-differ" => {
            beside_healthy(with_property("CL_DEVICE_EXTENSIONS", Value::split("cl_khr_fp64 cl_x", ' ')))
        }
        "limits-differ" => both("CL_DEVICE_MAX_MEM_ALLOC_SIZE", 1.into(), 2.into()),
        "capabilities-differ" => both("CL_DEVICE_IMAGE_SUPPORT", Value::Bool(true), Value::Bool(false)),
        "sampler-differs" => measured(|device| samples(device, Some(8)), |device| samples(device, None)),
        "fusing-differs" => measured(
            |device| behaves(device, BehaviourId::Contraction, Behaviour::Fused),
            |device| behaves(device, BehaviourId::Contraction, Behaviour::NotFused),
        ),
        "subnormals-differ" => measured(
            |device| behaves(device, BehaviourId::SubnormalResults, Behaviour::Kept),
            |device| behaves(device, BehaviourId::SubnormalResults, Behaviour::Flushed),
        ),
        "behaviour-differs" => measured(
            |device| behaves(device, BehaviourId::Rounding, Behaviour::ToNearest),
            |device| behaves(device, BehaviourId::Rounding, Behaviour::TowardZero),
        ),
        "accuracy-differs" => measured(
            |device| device.precision.push(precision_row("sin", 1.0, Verdict::Pass, "a")),
            |device| device.precision.push(precision_row("sin", 1e9, Verdict::Fail, "b")),
        ),
        "bits-differ" => measured(
            |device| device.precision.push(precision_row("sin", 1.0, Verdict::Pass, "a")),
            |device| device.precision.push(precision_row("sin", 1.0, Verdict::Pass, "b")),
        ),
        "speed-differs" => measured(|device| computes(device, 1e9), |device| computes(device, 2e9)),
        "hardware-differs" => both("CL_DEVICE_MAX_COMPUTE_UNITS", 1.into(), 2.into()),
        "environment-differs" => beside_healthy(with_variable("AMD_NEW", WITHHELD)),
        "system-differs" => {
            beside_healthy(changed(|report| report.system.as_mut().unwrap().sandboxes.push(Sandbox::Snap)))
        }
        "driver-version-differs" => beside_healthy(with_property("CL_DRIVER_VERSION", "2".into())),
        "platform-differs" => beside_healthy(machine(vec![platform("Other", vec![device("Acme CPU", &[])])])),
        "additions-differ" => beside_healthy(changed(|report| report.additions.keep(vec!["new".into()], &1.into()))),
        "setup-differs" => {
            beside_healthy(changed(|report| report.system.as_mut().unwrap().groups.push("video".into())))
        }
        "properties-differ" => both("CL_DEVICE_VENDOR", "a".into(), "b".into()),
        "program-fails" => {
            vec![watched(|_| {}), watched(|run| run.ending = Some(Ending::Killed { signal: "SIGSEGV".into() }))]
        }
        "program-needs" => vec![watched(|_| {}), with_device(without_fp64("Acme CPU"))],
        "results-differ" => vec![watched(|_| {}), watched(|run| run.kernels[1].samples[1].outputs.clear())],
        "runs-part" | "runs-differ" => vec![watched(|_| {}), watched(|run| run.builds[0].options = "-DX".into())],
        "untouched-differences" => {
            vec![watched(|_| {}), with_property("CL_DEVICE_EXTENSIONS", Value::split("cl_khr_fp64 cl_x", ' '))]
        }
        _ => panic!("{id} has no case"),
    }
}

#[test]
fn every_difference_has_a_case_and_ranks_as_it_is_listed() {
    for kind in DIFFERENCES {
        let reports = case_of(kind.id);
        let differences = compare(&reports).differences;
        let found = differences.iter().find(|difference| difference.id == kind.id);
        assert_eq!(found.map(|found| found.impact), Some(Some(kind.impact)), "{} in {differences:#?}", kind.id);
        // A replay is explained even by itself.
        for report in reports.into_iter().filter(|report| report.replay.is_none()) {
            assert_eq!(compare(&[report.clone(), report.clone(), report]).differences, [], "{}", kind.id);
        }
    }
    assert!(DIFFERENCES.is_sorted_by_key(|kind| kind.impact));
}

#[test]
fn a_withheld_value_differs_from_no_other_value() {
    assert!(!compare(&[with_variable("AMD_NEW", WITHHELD), with_variable("AMD_NEW", "1")]).differs);
}

#[test]
fn hundreds_of_devices_pair_by_their_addresses_in_any_order() {
    let card = |bus: u64| {
        device("GPU", &[gpu_type(), ("CL_DEVICE_PCI_BUS_INFO_KHR", pci_address(0, bus, 0, 0).as_str().into())])
    };
    let orders = [(0..200).map(card).collect(), (0..200).rev().map(card).collect()];
    assert!(!compare(&orders.map(|devices| machine(vec![platform("Acme", devices)]))).differs);
}

#[test]
fn launches_are_aligned_by_kernel_and_order_and_not_by_position() {
    let with_an_extra_kernel = |change: fn(&mut Run)| {
        let other = watched(|run| {
            run.kernels.iter_mut().flat_map(|kernel| &mut kernel.samples).for_each(|sample| sample.position += 1);
            run.kernels.insert(0, RunKernel { name: "warm_up".into(), launches: 1, ..RunKernel::default() });
            change(run);
        });
        let parting = compare(&[watched(|_| {}), other]).launches.unwrap().parting?;
        Some((parting.kernel, parting.mark.ordinal, parting.mark.agreement))
    };
    assert_eq!(with_an_extra_kernel(|_| {}), None);
    let both = |run: &mut Run| {
        run.kernels[1].samples[1].outputs.clear();
        run.kernels[2].samples[0].outputs.clear();
    };
    assert_eq!(with_an_extra_kernel(both), Some(("second".into(), 1, launches::Agreement::Differs)));
    let racing = |run: &mut Run| (run.kernels[1].samples[0].outputs, run.kernels[1].is_unordered) = (vec![], true);
    assert_eq!(with_an_extra_kernel(racing), None);
}

#[test]
fn a_program_s_needs_are_no_alarm_where_another_device_meets_them_or_it_only_tried() {
    let leads = |run: Report, devices| {
        compare(&[run, machine(vec![platform("Acme", devices)])]).differences[0].id == "program-needs"
    };
    assert!(leads(watched(|_| {}), vec![without_fp64("a")]));
    assert!(!leads(watched(|_| {}), vec![without_fp64("a"), device("b", &[])]));
    assert!(!leads(watched(|run| run.builds[0].kernels.clear()), vec![without_fp64("a")]));
}
