//! clinfo's output, imported, must agree with a probe report of the same runtime.

use crate::common::INFO;
use clscope_shared::report::{Completion, Report};
use clscope_tests::{Machine, runtime};

fn assert_agreement(machine: Machine) {
    let collected = machine.collect(INFO);
    let probed = &collected.report.platforms[0].devices[0];
    for form in ["--human", "--raw", "--json"] {
        let output = machine.command("clinfo").arg(form).output().expect("clinfo is installed");
        std::fs::write(machine.path("current/dump"), output.stdout).unwrap();
        machine.run(&["diff", collected.path(), "dump"]).expect(0);

        let imported: Report = serde_json::from_str(&machine.run(&["convert", "dump"]).expect(0).stdout).unwrap();
        let lines = imported.source.lines.as_ref().unwrap();
        assert!(lines.understood >= 9 * lines.not_understood, "{form}: {lines:?}");
        assert_eq!(imported.source.completion, Completion::Complete, "{form}");
        // No difference says little unless most of the device was there to compare.
        let theirs = &imported.platforms[0].devices[0].answers.properties;
        let common = probed.answers.properties.keys().filter(|name| theirs.contains_key(*name)).count();
        assert!(common >= 100 && common + 3 >= theirs.len(), "{form}: {common} of {} compared", theirs.len());
    }
}

#[test]
fn pocl_agrees_with_clinfo() {
    assert_agreement(Machine::with_pocl());
}

#[test]
fn rusticl_agrees_with_clinfo() {
    assert_agreement(Machine::with_rusticl());
}

#[test]
fn conda_runtimes_agree_with_clinfo() {
    for conda in ["pocl7", "intel"].into_iter().filter_map(runtime::conda) {
        assert_agreement(Machine::empty().driver("conda", &conda.library));
    }
}

#[test]
fn convert_gives_a_line_for_each_dump_and_keeps_identifiers_only_on_request() {
    let dump = include_str!("../../shared/tests/import/fixtures/h100.txt");
    let machine = Machine::empty().file("current/ticket.md", dump.repeat(2)).file("current/notes.txt", "Hello");
    let private = machine.run(&["convert", "ticket.md"]).expect(0).stdout;
    let whole = machine.run(&["convert", "ticket.md", "--keep-identifiers"]).expect(0).stdout;
    assert_eq!((private.lines().count(), private.contains("01234567-"), whole.contains("01234567-")), (2, false, true));
    let refused = machine.run(&["convert", "notes.txt"]).expect(2);
    assert!(
        refused.stdout.is_empty() && refused.stderr.contains("notes.txt: it is not a clscope report"),
        "{refused:?}"
    );
}
