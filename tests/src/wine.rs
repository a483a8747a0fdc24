//! A made-up Windows machine: a Wine prefix of its own, with Khronos's loader and chosen drivers.

use crate::build::BUILT_FOR_WINDOWS;
use crate::script::{HANG_MARKER_EXTENSION, SCRIPT_EXTENSION};
use crate::{Collected, Mock, Outcome, Running, programs, runtime, wait_until};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use tempfile::{NamedTempFile, TempDir};

pub const WINE: &str = "/usr/lib/wine/wine64";
const SERVER: &str = "/usr/lib/wine/wineserver";

pub const USER: &str = "Zoë Müller";
pub const PROBE: &str = r"C:\probe\probe.exe";
pub const LOADER: &str = r"C:\windows\system32\OpenCL.dll";
pub const INTEL: &str = r"C:\Intel\intelocl64.dll";
pub const INTEL_PLATFORM: &str = "Intel(R) OpenCL";
pub const VENDORS: &str = r"Software\Khronos\OpenCL\Vendors";

/// What each machine has in `C:\programs`.
static PROGRAMS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = BUILT_FOR_WINDOWS.probe.with_file_name("programs");
    fs::create_dir_all(&folder).unwrap();
    let _ = symlink("/usr/include/CL", folder.join("CL"));
    let own = |name| Path::new(env!("CARGO_MANIFEST_DIR")).join("wine").join(name);
    let loader = runtime::cache().join("windows/OpenCL.dll").display().to_string();
    for (source, options) in [
        (programs::source("cases.c"), vec!["cases.exe", &loader, "-I.", "-l:libwinpthread.a"]),
        (programs::source("launches.c"), vec!["launches.exe", &loader, "-I."]),
        (own("helper.c"), vec!["helper.exe", "-municode"]),
        (own("needy.c"), vec!["needed.dll", "-shared", "-DNEEDED"]),
        (own("needy.c"), vec!["needy.dll", "-shared", "needed.dll"]),
    ] {
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        assert!(
            compiler.arg(&source).arg("-o").args(options).current_dir(&folder).status().unwrap().success(),
            "{source:?}"
        );
    }
    folder
});

pub enum Value<'a> {
    Number(u32),
    Text(&'a str),
    /// A `REG_MULTI_SZ` of one string.
    List(&'a str),
}

/// The registry can be written only before anything has run.
pub struct Windows {
    prefix: TempDir,
    variables: Vec<(String, String)>,
}

/// As Wine's registry files spell it.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '"' => format!("\\{c}"),
        ' '..='~' => c.into(),
        _ => format!("\\x{:04x}", c as u32),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

impl Windows {
    /// With the loader, and no driver registered.
    pub fn empty() -> Option<Self> {
        let installed = runtime::installed("windows")?;
        let machine = Self { prefix: tempfile::tempdir().unwrap(), variables: Vec::new() };
        let (template, prefix) = (installed.join("prefix"), machine.prefix.path());
        for file in ["system.reg", "user.reg", "userdef.reg", ".update-timestamp"] {
            fs::copy(template.join(file), prefix.join(file)).unwrap();
        }
        // The template was made for another user.
        let owner =
            template.join("drive_c/users").read_dir().unwrap().flatten().find(|home| home.file_name() != "Public");
        let [old, new] =
            [&owner.unwrap().file_name().to_string_lossy(), USER].map(|name| quoted(&format!(r"users\{name}")));
        let settings = fs::read_to_string(prefix.join("user.reg")).unwrap();
        fs::write(prefix.join("user.reg"), settings.replace(old.trim_matches('"'), new.trim_matches('"'))).unwrap();
        for folder in ["Desktop", "Temp", r"AppData\Local"] {
            fs::create_dir_all(machine.path(&Self::home(folder))).unwrap();
        }
        let mut links = Command::new("cp");
        assert!(
            links
                .arg("-as")
                .arg(template.join("drive_c/windows"))
                .arg(prefix.join("drive_c"))
                .status()
                .unwrap()
                .success()
        );
        symlink(installed.join("intel"), machine.path(r"C:\Intel")).unwrap();
        let mut machine = machine.copy(&installed.join("OpenCL.dll"), LOADER).copy(&BUILT_FOR_WINDOWS.probe, PROBE);
        for program in ["cases.exe", "launches.exe", "helper.exe"] {
            machine = machine.copy(&PROGRAMS.join(program), &format!(r"C:\programs\{program}"));
        }
        Some(machine)
    }

    pub fn with_intel() -> Option<Self> {
        Some(Self::empty()?.driver(INTEL))
    }

    pub fn home(relative: &str) -> String {
        format!(r"C:\users\{USER}\{relative}")
    }

    /// Where a path on drive C lies.
    pub fn path(&self, path: &str) -> PathBuf {
        self.prefix.path().join(path.replace("C:", "drive_c").replace('\\', "/"))
    }

    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
        self
    }

    fn copy(self, from: &Path, to: &str) -> Self {
        self.file(to, fs::read(from).unwrap())
    }

    /// `needy.dll`, or the `needed.dll` that it imports from.
    pub fn library(self, name: &str, folder: &str) -> Self {
        self.copy(&PROGRAMS.join(name), &format!(r"{folder}\{name}"))
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Wine goes by the locale's name alone.
    pub fn in_german(self) -> Self {
        let folder = self.prefix.path().display().to_string();
        symlink("/usr/lib/locale/C.utf8", format!("{folder}/de_DE.UTF-8")).unwrap();
        self.env("LOCPATH", &folder).env("LC_ALL", "de_DE.UTF-8")
    }

    /// Under `HKEY_LOCAL_MACHINE`. An empty name is the key's default value.
    pub fn registry(self, key: &str, values: &[(&str, Value)]) -> Self {
        let mut file = File::options().append(true).open(self.prefix.path().join("system.reg")).unwrap();
        writeln!(file, "\n[{}]", key.replace('\\', r"\\")).unwrap();
        for (name, value) in values {
            let value = match value {
                Value::Number(number) => format!("dword:{number:08x}"),
                Value::Text(text) => quoted(text),
                Value::List(text) => format!("str(7):{}", quoted(&format!("{text}\0"))),
            };
            writeln!(file, "{}={value}", if name.is_empty() { "@".into() } else { quoted(name) }).unwrap();
        }
        self
    }

    pub fn driver(self, library: &str) -> Self {
        self.registry(VENDORS, &[(library, Value::Number(0))])
    }

    pub fn mock_library(name: &str) -> String {
        Self::home(&format!("{name}.dll"))
    }

    /// Installs a copy of the mock driver in the home folder and registers it.
    pub fn mock(self, mock: Mock) -> Self {
        let library = Self::mock_library(&mock.name);
        let script = Self::home(&format!("{}.{SCRIPT_EXTENSION}", mock.name));
        self.copy(&BUILT_FOR_WINDOWS.mock_driver, &library)
            .file(&script, serde_json::to_vec(&mock.script).unwrap())
            .driver(&library)
    }

    pub fn await_hang_of(&self, name: &str) {
        wait_until("the mock hangs", || {
            self.path(&Self::mock_library(name)).with_extension(HANG_MARKER_EXTENSION).exists()
        });
    }

    /// A Linux program, with what Wine needs in its environment.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("WINEPREFIX", self.prefix.path()).env("HOME", self.prefix.path()).env("USER", USER);
        command.envs([("LC_ALL", "C.UTF-8"), ("PATH", "/usr/bin:/bin"), ("WINEDEBUG", "-all")]);
        // Once the loader asks DXGI, Wine replaces the display adapters with its own.
        command
            .env("WINEDLLOVERRIDES", "opencl=n;dxgi,mscoree,mshtml,winemenubuilder.exe=")
            .envs(self.variables.iter().cloned());
        command.current_dir(self.path(&Self::home(""))).stdin(Stdio::null());
        command
    }

    pub fn start(&self, arguments: &[&str]) -> Running {
        let mut command = self.command(WINE);
        command.arg(PROBE).args(arguments);
        Running::start(command)
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.start(arguments).finish()
    }

    /// Runs a command of the probe that writes a report, with options that are split at spaces.
    pub fn report(&self, command: &str, options: &str) -> Collected {
        let arguments = [command, "-o", "report.json"].into_iter().chain(options.split_whitespace());
        let outcome = self.run(&arguments.collect::<Vec<_>>());
        let file = NamedTempFile::with_suffix(".json").unwrap().into_temp_path();
        fs::copy(self.path(&Self::home("report.json")), &file)
            .unwrap_or_else(|_| panic!("no report after {outcome:?}"));
        Collected::read(file, outcome)
    }

    pub fn collect(&self, options: &str) -> Collected {
        let collected = self.report("collect", options);
        assert_eq!(collected.outcome.code, Some(0), "{:?}", collected.outcome);
        collected
    }

    /// The command lines of its live processes, but for Wine's own.
    pub fn processes(&self) -> Vec<String> {
        let marker = format!("WINEPREFIX={}\0", self.prefix.path().display());
        let read = |process: &Path, file| {
            String::from_utf8_lossy(&fs::read(process.join(file)).unwrap_or_default()).into_owned()
        };
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let lines =
            all.filter(|process| read(process, "environ").contains(&marker)).map(|process| read(&process, "cmdline"));
        lines.filter(|line| line.starts_with(r"C:\pro")).collect()
    }
}

impl Drop for Windows {
    /// Ends the server of this prefix alone.
    fn drop(&mut self) {
        let _ = self.command(SERVER).arg("-k").stderr(Stdio::null()).status();
    }
}
