use crate::*;
use clscope_shared::compare::{Mark, Section};
use clscope_shared::render::conclusion;
use clscope_shared::report::{Attempt, SpeedId, Value};

fn fleet(change: impl Fn(usize, &mut Device)) -> Comparison {
    let mut reports = vec![example("h100"); 20];
    reports.iter_mut().enumerate().for_each(|(node, report)| change(node, device(report)));
    nodes(reports)
}

fn scale(device: &mut Device, id: SpeedId, factor: f64) {
    let Some(Attempt::Ok(timing)) = device.speed.get_mut(&id) else { panic!("{id} was not timed") };
    [&mut timing.median, &mut timing.lowest, &mut timing.highest].into_iter().for_each(|value| *value *= factor);
}

fn add_extension(device: &mut Device) {
    let Some(Value::Names(names)) = device.answers.properties.get_mut("CL_DEVICE_EXTENSIONS") else { panic!() };
    names.push("cl_odd".into());
}

fn odd_ones(comparison: &Comparison) -> Vec<&str> {
    comparison.differences.iter().filter(|own| own.id == "odd-one-out").map(|own| own.title.as_str()).collect()
}

#[test]
fn a_slow_node_is_named_first_and_the_others_keep_their_spread() {
    let comparison =
        fleet(|node, device| scale(device, SpeedId::Fp32, if node == 13 { 0.1 } else { 1.0 + node as f64 / 100.0 }));
    assert_eq!(comparison.differences[0].title, "node13 stands out from the other 19");
    assert!(!comparison.differs && conclusion(&comparison).starts_with("No differences but in speed"));
    let table = comparison.device_tables().next().unwrap();
    let row = table.row("speed/fp32").unwrap();
    assert!(matches!(row.marks(table.baseline)[..], [Some(Mark::Slower(10.0..12.0)), None]));
    assert_eq!(row.cells[1].medians.len(), 19);
    assert!(row.cells[1].text.contains("19 reports from"));
}

#[test]
fn noise_makes_no_node_odd() {
    let comparison = fleet(|node, device| {
        scale(device, SpeedId::Fp32, 1.0 + node as f64 / 50.0);
        scale(device, SpeedId::BuildTime, if node == 3 { 2.5 } else { 1.0 });
    });
    assert_eq!((comparison.differences.len(), comparison.tables[1].columns.len()), (0, 1));
}

#[test]
fn the_odd_one_leads_to_what_is_odd_about_it() {
    let section = |change: fn(&mut Device)| {
        let comparison = fleet(|node, device| [device].into_iter().filter(|_| node == 13).for_each(change));
        let row = comparison.differences[0].row.as_ref().unwrap();
        comparison.tables[row.table].row(&row.key).unwrap().section
    };
    assert_eq!(section(add_extension), Section::Extensions);
    assert_eq!(section(|device| device.precision[5].scalar.digest = Some("other".into())), Section::Precision);
}

#[test]
fn the_odd_one_is_not_the_baseline_where_no_columns_merge() {
    for odd in [0, 13] {
        let comparison = fleet(|node, device| {
            device.answers.record("CL_DEVICE_PCI_BUS_ID_NV", Ok(Value::Number(node as u64)));
            if node == odd {
                add_extension(device);
            }
        });
        let table = comparison.device_tables().next().unwrap();
        assert_eq!((table.columns.len(), &table.columns[0].name), (20, &format!("node{odd}")));
        assert_ne!(table.baseline, 0);
    }
}

#[test]
fn another_node_s_difference_does_not_remove_the_line() {
    let comparison = fleet(|node, device| match node {
        13 => device.precision[5].scalar.digest = Some("other".into()),
        7 => device.answers.record("CL_DEVICE_GLOBAL_MEM_SIZE", Ok(Value::Number(4096))),
        2 => device.answers.record("CL_DEVICE_VENDOR", Ok(Value::Text("Other".into()))),
        _ => {}
    });
    assert_eq!(odd_ones(&comparison), ["node7 stands out from the other 19", "node13 stands out from the other 19"]);
}

#[test]
fn a_few_alike_stand_out_together_and_a_second_kind_of_machine_does_not() {
    let with = |odd: usize| fleet(|node, device| [device].into_iter().filter(|_| node < odd).for_each(add_extension));
    assert_eq!(odd_ones(&with(2)), ["node0 and node1 stand out from the other 18"]);
    assert!(odd_ones(&with(8)).is_empty());
}
