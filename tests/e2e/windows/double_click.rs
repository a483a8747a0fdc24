use clscope_tests::wine::{PROBE, Value, WINE, Windows};
use clscope_tests::{Running, wait_until};
use std::io::Write;

#[test]
fn it_saves_where_the_user_finds_it_opens_the_viewer_and_names_the_file() {
    let Some(machine) = Windows::empty() else { return };
    let machine = machine
        .registry(r"Software\Classes\.html", &[("", Value::Text("page"))])
        .registry(r"Software\Classes\page\shell\open\command", &[("", Value::Text(r#"C:\programs\helper.exe "%1""#))]);
    // On a terminal, Wine gives it a console of its own. Explorer starts a program inside a zip file in such a folder.
    let mut command = machine.command("script");
    let (keys, mut keyboard) = std::io::pipe().unwrap();
    command.args(["-qec", &format!("stty cols 200 rows 50; {WINE} '{PROBE}'"), "/dev/null"]).stdin(keys);
    command.current_dir(machine.path(&Windows::home("Temp")));
    let running = Running::start(command);
    wait_until("the browser has the page", || machine.path(r"C:\opened.html").exists());
    assert!(!machine.processes().is_empty(), "the window has closed");
    keyboard.write_all(b"\r").unwrap();
    let shown = running.finish().expect(0).stdout;

    let saved: Vec<_> = machine.path(&Windows::home("Desktop")).read_dir().unwrap().flatten().collect();
    let [report] = &saved[..] else { panic!("{saved:?} after {shown}") };
    assert!(shown.contains(&format!(r"Desktop\{}", report.file_name().display())), "{shown}");
    let page =
        clscope_tests::Machine::empty().run(&["show", machine.path(r"C:\opened.html").to_str().unwrap()]).expect(0);
    assert!(page.stdout.contains("o OpenCL driver is registered"), "{}", page.stdout);
}
