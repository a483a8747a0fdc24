//! What a run puts out. `-o` loses nothing: not an earlier report, a mode, a link or a stream.

use clscope_shared::report::{Completion, Report};
use clscope_tests::script::{Action, Site};
use clscope_tests::{BUILT, Machine, Mock, Running, wait_until};
use std::fs;

/// Runs a shell script in which `collect` is the probe at the info level, and gives what it printed.
fn shell(machine: &Machine, script: &str) -> String {
    let script = format!("collect() {{ \"$0\" collect --level info \"$@\"; }}; {script}");
    let output = machine.command("sh").args(["-ec", &script]).arg(&BUILT.probe).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_whole_report(json: &str) {
    assert_eq!(serde_json::from_str::<Report>(json).unwrap().source.completion, Completion::Complete);
}

#[test]
fn a_run_that_cannot_do_what_was_asked_leaves_what_was_there() {
    // The hang lasts until the file has been refreshed.
    let slow = Machine::with_pocl().mock(Mock::new("mock").fault(Site::Load, Action::Hang));
    for machine in [Machine::with_pocl(), slow].map(|machine| machine.file("current/old.json", "earlier")) {
        for output in [&["-o", "old.json"][..], &["-o", "new.json"], &[]] {
            machine.run(&[&["collect", "--device", "nosuch", "--timeout", "1"], output].concat()).expect(2);
        }
        assert_eq!(shell(&machine, "ls -A; cat old.json"), "old.json\nearlier");
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_links() {
    let machine = Machine::empty();
    let script = "echo > a; chmod 640 a; ln -s a soft; ln -s absent dangling; echo > b; ln b hard
        for path in soft dangling hard; do collect -o $path > /dev/null; done
        stat -c '%a' a; stat -c '%F' soft dangling";
    assert_eq!(shell(&machine, script), "640\nsymbolic link\nsymbolic link\n");
    for file in ["a", "absent", "b"] {
        assert_whole_report(&fs::read_to_string(machine.path("current").join(file)).unwrap());
    }
}

#[test]
fn streams_get_the_report_once_and_stay_what_they_are() {
    for script in [
        "ln -s /proc/self/fd/1 link; collect -o link > out; test -L link; cat out",
        "ln -s /proc/self/fd/1 link; collect -o link | cat; test -L link",
        "echo first > out; collect -o /dev/fd/3 3>> out; test \"$(head -n 1 out)\" = first; tail -n +2 out",
        "mkfifo pipe; collect -o pipe & cat pipe; wait $!; test -p pipe",
    ] {
        assert_whole_report(&shell(&Machine::empty(), script));
    }
}

#[test]
fn a_bind_mounted_file_is_written_through() {
    let script = r#"echo > outside; echo > inside
        unshare --map-root-user --mount sh -ec 'mount --bind outside inside; "$0" collect --level info -o inside' "$0" > /dev/null
        cat outside"#;
    assert_whole_report(&shell(&Machine::empty(), script));
}

#[test]
fn a_terminal_is_told_whether_opencl_works_before_the_measuring_ends() {
    let machine = Machine::empty().mock(Mock::new("mock").fault(Site::Build("tgamma(".into()), Action::Hang));
    // `script` lends a terminal, and copies what it shows.
    let mut command = machine.command("script");
    command.env("TERM", "xterm").env("PROBE", &BUILT.probe);
    command.args(["-qfc", r#""$PROBE" collect --functions tgamma --timeout 900 --budget 900"#, "shown"]);
    let _running = Running::start(command);
    machine.await_hang_of("mock");
    let shown = || String::from_utf8_lossy(&fs::read(machine.path("current/shown")).unwrap()).into_owned();
    wait_until("the health is shown", || shown().contains("So far: OpenCL works"));
}
