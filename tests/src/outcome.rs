//! What a run of the probe left, with look-ups that fail the test in plain words.

use crate::Machine;
use clscope_shared::math::FloatType;
use clscope_shared::report::{Device, Driver, Mode, Platform, PrecisionRow, Report};
use serde::Deserialize;
use tempfile::TempPath;

#[derive(Debug)]
pub struct Outcome {
    /// None if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}

pub struct Collected {
    file: TempPath,
    pub json: String,
    pub report: Report,
    pub outcome: Outcome,
}

impl Collected {
    pub fn read(file: TempPath, outcome: Outcome) -> Self {
        let json = std::fs::read_to_string(&file).unwrap();
        Self { report: serde_json::from_str(&json).expect("the report is valid"), file, json, outcome }
    }

    pub fn path(&self) -> &str {
        self.file.to_str().unwrap()
    }

    #[track_caller]
    pub fn platform(&self, name: &str) -> &Platform {
        let found = self.report.platforms.iter().find(|platform| platform.name() == name);
        found.unwrap_or_else(|| panic!("no platform {name} in {}", self.json))
    }

    /// The platform's first device.
    #[track_caller]
    pub fn device(&self, platform: &str) -> &Device {
        self.platform(platform).devices.first().unwrap_or_else(|| panic!("{platform} has no device in {}", self.json))
    }

    /// The driver that `<name>.icd` registers.
    #[track_caller]
    pub fn driver(&self, name: &str) -> &Driver {
        let found = self.report.drivers.iter().find(|driver| driver.registered_at.ends_with(&format!("/{name}.icd")));
        found.unwrap_or_else(|| panic!("no {name}.icd among {:#?}", self.report.drivers))
    }

    pub fn show(&self, format: &str) -> String {
        Machine::empty().run(&["show", self.path(), "--format", format]).expect(0).stdout
    }

    /// The state, such as "works".
    pub fn health(&self) -> String {
        clscope_shared::health::Health::of(&self.report).state.to_string()
    }

    pub fn findings(&self) -> Findings {
        Findings::parse(&self.show("json"))
    }
}

/// A function's row in the default mode.
#[track_caller]
pub fn row<'a>(device: &'a Device, function: &str, float: FloatType) -> &'a PrecisionRow {
    let is_it = |row: &&PrecisionRow| row.function == function && row.float == float && row.mode == Mode::Default;
    device.precision.iter().find(is_it).unwrap_or_else(|| panic!("no row for {function} in {float}"))
}

#[derive(Debug, Deserialize)]
pub struct Findings {
    pub findings: Vec<Finding>,
}

#[derive(Debug, Deserialize)]
pub struct Finding {
    pub id: String,
    pub severity: String,
    pub title: String,
    pub evidence: Vec<String>,
    pub remedy: Option<String>,
    #[serde(default)]
    pub changes: Vec<String>,
}

impl Findings {
    pub fn parse(json: &str) -> Self {
        serde_json::from_str(json).expect("the output has findings")
    }

    /// The finding of this id whose title, evidence and remedy hold all these words between them.
    #[track_caller]
    pub fn expect(&self, id: &str, words: &[&str]) -> &Finding {
        let says_all = |finding: &&Finding| {
            let texts = || finding.evidence.iter().chain([&finding.title]).chain(&finding.remedy);
            finding.id == id && words.iter().all(|word| texts().any(|text| text.contains(word)))
        };
        self.findings.iter().find(says_all).unwrap_or_else(|| panic!("no {id} that says {words:?} among {self:#?}"))
    }

    /// The first finding must be of this id, and have these words in its title.
    #[track_caller]
    pub fn expect_first(&self, id: &str, words: &[&str]) {
        let is_it = |first: &Finding| first.id == id && words.iter().all(|word| first.title.contains(word));
        assert!(self.findings.first().is_some_and(is_it), "no {id} that says {words:?} leads {self:#?}");
    }

    #[track_caller]
    pub fn expect_none(&self, id: &str) {
        assert!(self.findings.iter().all(|finding| finding.id != id), "unexpected {id} among {self:#?}");
    }
}
