//! Several functions in one kernel, chosen by a switch.

use super::judge::Judge;
use crate::cl;
use clscope_shared::math::{FloatType, Function, Rules};
use clscope_shared::report::{DeviceIndex, Failure};
use serde::{Deserialize, Serialize};

/// Compilers turn a switch into nested branches, and llvmpipe quietly drops what lies deeper than 80.
const CASES_IN_A_SWITCH: usize = 25;

#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub float: FloatType,
    pub options: String,
    pub functions: Vec<String>,
}

/// One function of a batch on one device.
#[derive(Clone, Serialize, Deserialize)]
pub struct Subject {
    pub device: DeviceIndex,
    pub batch: Batch,
    pub selected: usize,
    pub rules: Rules,
}

impl Subject {
    pub fn judge(&self) -> cl::Result<Judge> {
        let function =
            Function::find(&self.batch.functions[self.selected]).ok_or_else(|| Failure::skipped("unknown function"))?;
        Ok(Judge::new(function, self.batch.float, self.rules))
    }

    pub fn describe(&self) -> String {
        let Batch { float, options, functions } = &self.batch;
        format!("measuring {} in {float} {options}", functions[self.selected]).trim_end().into()
    }
}

impl Batch {
    /// A kernel template with the definitions that it expects.
    pub fn source(
        &self,
        template: &str,
        float: FloatType,
        width: usize,
        statement: impl Fn(&Function) -> String,
    ) -> String {
        let lanes = if width == 1 { String::new() } else { width.to_string() };
        let bits = float.c_bits_name();
        let functions = self.functions.iter().filter_map(|name| Function::find(name));
        let cases: Vec<_> = functions
            .enumerate()
            .map(|(case, function)| format!(" \\\n    case {case}: {} break;", statement(function)))
            .collect();
        let cases: String = cases
            .chunks(CASES_IN_A_SWITCH)
            .map(|cases| format!(" switch (selected) {{{} }}", cases.concat()))
            .collect();
        format!(
            "{}#define REAL {}{lanes}\n#define INTEGER int{lanes}\n#define BITS as_{bits}{lanes}\n#define CASES{cases}\n{template}",
            float.pragma(),
            float.c_name()
        )
    }
}
