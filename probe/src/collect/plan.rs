//! What the user asked for.

use crate::measure::SourceFile;
use crate::precision::Spans;
use crate::replay::Subjects;
use clscope_shared::math::{FUNCTIONS, FloatType, Function, Shape};
use clscope_shared::report::{Device, DeviceIndex, Level, Mode, Report};
use std::time::Duration;

pub struct Plan {
    pub level: Level,
    pub label: Option<String>,
    pub device: Option<String>,
    /// Each empty for the default.
    pub functions: Vec<&'static Function>,
    pub types: Vec<FloatType>,
    pub modes: Vec<Mode>,
    pub spans: Spans,
    pub timeout: Duration,
    pub budget: Duration,
    pub loader: Option<String>,
    pub keep_identifiers: bool,
    pub kernels: Vec<SourceFile>,
    /// As the user gave them, without the include folders.
    pub build_options: String,
    pub replay: Option<Subjects>,
}

impl Plan {
    /// A run that is narrowed to some functions times nothing.
    pub fn times_devices(&self) -> bool {
        self.functions.is_empty()
    }

    /// The types and modes that this device's functions are measured in.
    pub fn tables(&self, device: &Device) -> impl Iterator<Item = (FloatType, Mode)> {
        let is_chosen = |float: &FloatType| self.types.is_empty() || self.types.contains(float);
        let types =
            FloatType::ALL.into_iter().filter(is_chosen).filter(|float| device.advertises(*float) == Some(true));
        types.flat_map(|float| self.modes(float).map(move |mode| (float, mode)))
    }

    fn modes(&self, float: FloatType) -> impl Iterator<Item = Mode> {
        let by_default =
            move |mode: &Mode| *mode == Mode::Default || (*mode == Mode::FastRelaxedMath && float == FloatType::F32);
        let is_chosen =
            move |mode: &&Mode| if self.modes.is_empty() { by_default(mode) } else { self.modes.contains(mode) };
        Mode::KNOWN.iter().filter(is_chosen).cloned()
    }

    pub fn functions(&self, float: FloatType) -> Vec<&'static Function> {
        let is_chosen = |function: &Function| {
            self.functions.is_empty() || self.functions.iter().any(|own| own.name == function.name)
        };
        FUNCTIONS.iter().filter(|function| function.exists_in(float) && is_chosen(function)).collect()
    }

    /// The functions to sweep in this type and mode. Other modes than the default are swept only when named.
    pub fn swept(&self, float: FloatType, mode: &Mode) -> Vec<&'static Function> {
        let applies = self.level == Level::Exhaustive
            && float == FloatType::F32
            && (*mode == Mode::Default || !self.modes.is_empty());
        self.functions(float).into_iter().filter(|function| applies && is_sweepable(function.shape)).collect()
    }

    /// The devices to measure: by their number in the report, or by a part of their or their platform's name.
    pub fn chosen_devices(&self, report: &Report) -> Result<Vec<DeviceIndex>, String> {
        let Some(wanted) = &self.device else { return Ok(report.devices().map(|at| at.index).collect()) };
        let by_number = wanted.parse().ok().and_then(|number: usize| report.devices().nth(number));
        // "1650" may be a part of a name, but "7" on a machine with two devices is a mistake.
        let may_be_a_name = wanted.len() > 2 || wanted.parse::<usize>().is_err();
        let by_name =
            report.devices().filter(|at| may_be_a_name && at.title().to_lowercase().contains(&wanted.to_lowercase()));
        let chosen: Vec<_> = by_number.map_or_else(|| by_name.map(|at| at.index).collect(), |at| vec![at.index]);
        if chosen.is_empty() {
            let devices: Vec<_> =
                report.devices().enumerate().map(|(number, at)| format!("{number}: {}", at.title())).collect();
            let devices = clscope_shared::property::display::list(&devices);
            return Err(format!("no device matches '{wanted}', so nothing was measured. Devices: {devices}"));
        }
        Ok(chosen)
    }
}

pub fn is_sweepable(shape: Shape) -> bool {
    shape.arguments().len() == 1
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use clscope_shared::report::{Platform, Source, Value};

    pub fn standard() -> Plan {
        Plan {
            level: Level::Standard,
            label: None,
            device: None,
            functions: Vec::new(),
            types: Vec::new(),
            modes: Vec::new(),
            spans: Spans::new(None),
            timeout: Duration::MAX,
            budget: Duration::MAX,
            loader: None,
            keep_identifiers: false,
            kernels: Vec::new(),
            build_options: String::new(),
            replay: None,
        }
    }

    #[test]
    fn a_device_is_chosen_by_its_number_or_by_a_part_of_its_name() {
        let mut report = Report::new(Source::default());
        report.platforms.push(Platform::default());
        for name in ["GTX 1650", "Ryzen 7", "GTX 1070"] {
            let mut device = Device::default();
            device.answers.record("CL_DEVICE_NAME", Ok(Value::Text(name.into())));
            report.platforms[0].devices.push(device);
        }
        let chosen = |wanted: &str| {
            let indices = Plan { device: Some(wanted.into()), ..standard() }.chosen_devices(&report);
            indices.ok().map(|indices| indices.iter().map(|index| index.device).collect::<Vec<_>>())
        };
        assert_eq!(
            ["1", "gtx", "1650", "7", "Radeon"].map(chosen),
            [Some(vec![1]), Some(vec![0, 2]), Some(vec![0]), None, None]
        );
    }
}
