//! Says what the differing rows of a table of devices mean for a program.

use super::workload_rows::PROGRAM_PREFIX;
use super::{Named, Row, Section, State, Table};
use crate::findings::{Finding, Impact, RowRef, missing_feature};
use crate::math::FloatType;
use crate::measured::FLOAT_SAMPLER;
use crate::property::{self, Role};
use crate::report::{Device, Timing, significant};
use crate::words::{count, series, shortened};
use std::collections::HashMap;

/// Hands out a table's differing rows, each to the first explanation that wants it.
pub(super) struct Explainer<'a> {
    index: usize,
    pub table: &'a Table,
    unexplained: Vec<&'a Row>,
    pub found: Vec<Finding>,
}

impl<'a> Explainer<'a> {
    pub fn new(index: usize, table: &'a Table) -> Self {
        Self { index, table, unexplained: table.rows.iter().filter(|row| row.differs()).collect(), found: Vec::new() }
    }

    pub fn take(&mut self, wanted: impl Fn(&Row) -> bool) -> Vec<&'a Row> {
        self.unexplained.extract_if(.., |row| wanted(row)).collect()
    }

    fn names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        series(columns.into_iter().map(|column| &self.table.columns[column].name), 2)
    }

    /// "8 GiB on a; 2 GiB on b and c".
    pub fn values(&self, row: &Row) -> String {
        let (mut sides, mut places) = (Vec::<(&str, Vec<usize>)>::new(), HashMap::new());
        for (column, cell) in row.cells.iter().enumerate().filter(|(_, cell)| cell.state != State::Absent) {
            let place = *places.entry(cell.fingerprint()).or_insert(sides.len());
            sides.extend((place == sides.len()).then_some((cell.text.as_str(), Vec::new())));
            sides[place].1.push(column);
        }
        let more = sides.split_off(sides.len().min(4)).len();
        let sides =
            sides.into_iter().map(|(text, columns)| format!("{} on {}", shortened(text, 120), self.names(columns)));
        sides.chain((more > 0).then(|| count(more, "other value"))).collect::<Vec<_>>().join("; ")
    }

    fn lines(&self, rows: &[&Row]) -> Vec<String> {
        rows.iter().map(|row| format!("{}: {}", row.label, self.values(row))).collect()
    }

    /// Adds a difference that rests on `rows`, unless there are none.
    pub fn say(
        &mut self,
        id: &'static str,
        impact: Impact,
        rows: &[&Row],
        title: impl FnOnce(&Self) -> String,
        meaning: &str,
    ) {
        if let Some(first) = rows.first() {
            let title = title(self);
            let evidence = self.lines(rows).into_iter().filter(|line| *line != title);
            self.add(Finding::difference(id, impact, title.clone(), meaning).evidence(evidence), &first.key);
        }
    }

    pub fn add(&mut self, finding: Finding, key: &str) {
        self.found.push(Finding { row: Some(RowRef { table: self.index, key: key.into() }), ..finding });
    }

    /// Takes the wanted rows, and sums them up as "heading: label, label and 3 more".
    pub fn list(
        &mut self,
        id: &'static str,
        impact: Impact,
        heading: &str,
        meaning: &str,
        wanted: impl Fn(&Row) -> bool,
    ) {
        let rows = self.take(wanted);
        let title = |this: &Self| match rows[..] {
            [row] => format!("{}: {}", row.label, this.values(row)),
            _ => format!("{heading}: {}", series(rows.iter().map(|row| &row.label), 3)),
        };
        self.say(id, impact, &rows, title, meaning);
    }

    /// The columns where `has` is false, if it is true in some other.
    fn lacking(
        &self,
        devices: &[Option<&Device>],
        has: impl Fn(&Device) -> Option<bool>,
    ) -> Option<(String, Vec<usize>)> {
        let states: Vec<_> = devices.iter().map(|device| device.and_then(&has)).collect();
        let columns: Vec<_> = (0..states.len()).filter(|column| states[*column] == Some(false)).collect();
        (!columns.is_empty() && states.contains(&Some(true))).then(|| (self.names(columns.iter().copied()), columns))
    }

    fn broken(&mut self, devices: &[Option<&Device>]) {
        let runs = |device: &Device| device.broken_by().map(|_| false).or(device.passed("kernel"));
        if let Some((names, _)) = self.lacking(devices, runs) {
            let rows = self.take(|row| {
                ["check/context", "check/queue"].contains(&row.key.as_str()) || row.key.starts_with("check/kernel")
            });
            let meaning = "The device is listed, but not even a trivial kernel runs on it, so no program can use it.";
            self.say("device-broken", Impact::WillNotRun, &rows, |_| format!("No kernel runs on {names}"), meaning);
        }
    }

    fn float_type(&mut self, devices: &[Option<&Device>], float: FloatType, id: &'static str, words: [&str; 2]) {
        let Some((names, columns)) = self.lacking(devices, |device| device.computes_in(float)) else { return };
        let [check, precision] = words;
        let mut rows = self.take(|row| {
            (row.key.contains(check) && row.section != Section::Kernels) || row.key == float.config_property()
        });
        rows.sort_by_key(|row| row.section != Section::Checks);
        let faults: Vec<_> = columns.iter().filter_map(|column| devices[*column]?.checks.get(check)?.fault()).collect();
        let fails = if faults.iter().all(|fault| fault.is_build_error()) { "will not build" } else { "does not work" };
        let meaning = format!("A kernel that uses {} needs another device there, or a float fallback.", float.c_name());
        self.say(
            id,
            Impact::WillNotRun,
            &rows,
            |_| format!("{precision} precision ({check}) {fails} on {names}"),
            &meaning,
        );
        let logs =
            faults.iter().filter_map(|fault| fault.log_headline()).take(1).map(|line| format!("Build log: {line}"));
        self.found
            .last_mut()
            .filter(|last| last.id == id)
            .into_iter()
            .zip(logs)
            .for_each(|(last, log)| last.evidence.push(log));
    }

    fn programs(&mut self, devices: &[Option<&Device>]) {
        for row in self.take(|row| row.key.starts_with(PROGRAM_PREFIX)) {
            let file = &row.group;
            let builds = |device: &Device| {
                Some(&device.programs.get(file)?.build)
                    .filter(|build| build.ok().is_some() || build.fault().is_some())
                    .map(|build| build.ok().is_some())
            };
            let Some((names, columns)) = self.lacking(devices, builds) else {
                self.unexplained.push(row);
                continue;
            };
            let faults = columns
                .iter()
                .filter_map(|column| Some((devices[*column]?, devices[*column]?.programs[file].build.fault()?)));
            let missing = series(faults.clone().filter_map(|(device, fault)| missing_feature(device, fault)), 2);
            let because = if missing.is_empty() { missing } else { format!(", which lacks {missing}") };
            let working = self.names((0..row.cells.len()).filter(|column| row.cells[*column].has_value()));
            let is_same_source = self.table.row(&format!("source/{file}")).is_none_or(|source| !source.differs());
            let meaning = if is_same_source {
                "The same file, with the same options, on both sides."
            } else {
                "The file or its options are not the same on both sides."
            };
            let finding = Finding::difference(
                "kernel-build-differs",
                Impact::WillNotRun,
                format!("{file} builds on {working}, not on {names}{because}"),
                meaning,
            );
            let logs = faults.filter_map(|(_, fault)| fault.log_headline()).map(|line| format!("Build log: {line}"));
            self.add(finding.evidence(logs.chain([self.values(row)])), &row.key);
        }
    }

    /// Only beyond what two runs on one machine may differ by.
    fn speed(&mut self) {
        let spread = |row: &Row| {
            let timed = row
                .cells
                .iter()
                .zip(&self.table.columns)
                .filter_map(|(cell, column)| Some((cell.timing?, &column.name, &cell.text)));
            let by_median = |one: &(Timing, _, _), other: &(Timing, _, _)| one.0.median.total_cmp(&other.0.median);
            let (low, high) = (timed.clone().min_by(by_median)?, timed.max_by(by_median)?);
            let ratio = significant(high.0.median / low.0.median, 2);
            (high.0.lowest > 1.5 * low.0.highest).then(|| {
                (
                    row.key.clone(),
                    format!(
                        "{} is {ratio} times as high on {} ({}) as on {} ({})",
                        row.label, high.1, high.2, low.1, low.2
                    ),
                )
            })
        };
        let lines: Vec<_> = self.table.rows.iter().filter_map(spread).collect();
        // Build time and latency depend on what else the host is doing.
        if let Some((key, title)) = lines.iter().find(|(key, _)| key.contains("/fp") || key.ends_with("bandwidth")) {
            let finding = Finding::difference(
                "speed-differs",
                Impact::OtherSpeed,
                title.clone(),
                "Peak rates; a real kernel may differ by less or by more.",
            );
            self.add(finding.evidence(lines.iter().map(|(_, line)| line.clone()).filter(|line| line != title)), key);
        }
    }

    fn extensions(&mut self) {
        let rows = self.take(|row| row.section == Section::Extensions && row.impact == Impact::WillNotRun);
        let missing = |column: usize| {
            rows.iter().filter(move |row| row.cells[column].state == State::Lacking).map(|row| &row.label)
        };
        let lacking: Vec<_> =
            (0..self.table.columns.len()).filter(|column| missing(*column).next().is_some()).collect();
        let Some(first) = rows.first() else { return };
        let name = |column: usize| &self.table.columns[column].name;
        let counts =
            series(lacking.iter().map(|column| format!("{} on {}", missing(*column).count(), name(*column))), 2);
        let evidence = lacking.iter().map(|column| format!("{} lacks {}", name(*column), series(missing(*column), 12)));
        let meaning = "A program that needs one of them fails to build, or refuses the device.";
        let finding = Finding::difference(
            "extensions-differ",
            Impact::WillNotRun,
            format!("Extensions and language features are missing: {counts}"),
            meaning,
        );
        self.add(finding.evidence(evidence), &first.key);
    }

    fn sampler(&mut self, devices: &[Option<&Device>]) {
        let bits =
            |device: &Device| Some(device.interpolation.get(FLOAT_SAMPLER)?.ok()?.weight_bits.unwrap_or(u32::MAX));
        let Some(fewest) = devices.iter().filter_map(|device| bits((*device)?)).min() else { return };
        let Some((names, _)) = self.lacking(devices, |device| Some(bits(device)? > fewest)) else { return };
        let rows = self.take(|row| row.key.starts_with("interpolation/sampler"));
        let meaning = "Values read with CLK_FILTER_LINEAR come in steps there. That is legal; interpolate in the kernel where it matters.";
        self.say(
            "sampler-differs",
            Impact::OtherNumbers,
            &rows,
            |_| format!("Linear sampling has {fewest}-bit weights on {names}"),
            meaning,
        );
    }

    fn behaviours(&mut self) {
        for (id, behaviour) in [("fusing-differs", "contraction"), ("subnormals-differ", "subnormal-results")] {
            let rows = self.take(|row| row.key == format!("behaviour/default/{behaviour}"));
            let meaning = rows.first().map_or("", |row| &row.meaning);
            self.say(
                id,
                Impact::OtherNumbers,
                &rows,
                |this| format!("{}: {}", rows[0].label, this.values(rows[0])),
                meaning,
            );
        }
    }

    fn precision(&mut self) {
        let rows = self.take(|row| row.section == Section::Precision);
        let groups: Vec<_> = rows.chunk_by(|one, other| one.group == other.group).collect();
        let Some(first) = groups.first() else { return };
        let of = |group: &[&Row]| {
            self.table
                .rows
                .iter()
                .filter(|row| row.section == Section::Precision && row.group == group[0].group)
                .count()
        };
        // The ones that most programs call are the ones to name.
        let labels = |group: &[&Row], most| {
            let mut labels: Vec<_> = group.iter().map(|row| row.label.as_str()).collect();
            labels.sort_by_key(|label| !["divide", "sqrt", "sin", "cos", "exp", "log", "pow"].contains(label));
            series(labels, most)
        };
        let title = format!(
            "{} of {} functions give other bits in {}: {}",
            first.len(),
            of(first),
            first[0].group,
            labels(first, 5)
        );
        let evidence = groups
            .iter()
            .map(|group| format!("{}, {} of {}: {}", group[0].group, group.len(), of(group), labels(group, 99)));
        let meaning = "Results that use them differ in their last bits, which iteration and thresholds can magnify. Within the limits that is legal.";
        self.add(
            Finding::difference("bits-differ", Impact::OtherNumbers, title, meaning).evidence(evidence),
            &first[0].key,
        );
    }

    fn versions(&mut self, reports: &[Named]) {
        let platform = |column: &super::Column| Some(column.places[0].resolve(reports)?.platform?.name());
        let is_one_platform = self.table.columns.windows(2).all(|pair| platform(&pair[0]) == platform(&pair[1]));
        let mut rows = self.take(|row| row.impact == Impact::LikelyCause || row.key == "CL_PLATFORM_NAME");
        rows.sort_by_key(|row| row.key != if is_one_platform { "CL_DRIVER_VERSION" } else { "CL_PLATFORM_NAME" });
        let (id, subject, meaning) = if is_one_platform {
            (
                "driver-version-differs",
                "The driver's version differs",
                "A likely cause of the other differences, not a proven one. After an update, clear any cache of compiled kernels.",
            )
        } else {
            (
                "platform-differs",
                "The drivers are different ones",
                "Each has its own compiler and math library: a likely cause of the other differences, not a proven one.",
            )
        };
        self.say(id, Impact::LikelyCause, &rows, |this| format!("{subject}: {}", this.values(rows[0])), meaning);
    }
}

/// `is_one_of_several` makes each title say which devices it is about.
pub fn devices(index: usize, table: &Table, reports: &[Named], is_one_of_several: bool) -> Vec<Finding> {
    use Impact::*;
    let devices: Vec<_> = table.columns.iter().map(|column| column.places[0].resolve(reports)?.device).collect();
    let role = |row: &Row| property::find(&row.key).map(|property| property.role);
    let mut explainer = Explainer::new(index, table);
    explainer.broken(&devices);
    explainer.programs(&devices);
    explainer.float_type(&devices, FloatType::F64, "fp64-differs", ["fp64", "Double"]);
    explainer.float_type(&devices, FloatType::F16, "fp16-differs", ["fp16", "Half"]);
    let is_language = |row: &Row| row.key.starts_with("check/cl-std") || row.key == "CL_DEVICE_OPENCL_C_ALL_VERSIONS";
    explainer.list(
        "language-differs",
        WillNotRun,
        "Kernel languages differ",
        "A build with a -cl-std that the device lacks fails.",
        is_language,
    );
    explainer.extensions();
    let limit_meaning = "A program that needs more than the lower value fails there, often with CL_INVALID_BUFFER_SIZE or CL_INVALID_WORK_GROUP_SIZE.";
    explainer.list("limits-differ", WillNotRun, "Limits differ", limit_meaning, |row| {
        role(row) == Some(Role::Limit) || row.key.ends_with("work-group")
    });
    let capability_meaning = "A program that uses a feature or an image format fails where it is missing.";
    explainer.list("capabilities-differ", WillNotRun, "Capabilities differ", capability_meaning, |row| {
        row.impact == WillNotRun
    });
    explainer.sampler(&devices);
    explainer.behaviours();
    explainer.precision();
    let behaviour_meaning = "The specification leaves these open, so the same kernel can give other numbers.";
    explainer.list("behaviour-differs", OtherNumbers, "Floating-point behaviour differs", behaviour_meaning, |row| {
        row.impact == OtherNumbers
    });
    explainer.speed();
    explainer.list(
        "hardware-differs",
        OtherSpeed,
        "The hardware differs",
        "Expect another speed, and other best work sizes.",
        |row| row.impact == OtherSpeed,
    );
    explainer.versions(reports);
    explainer.list(
        "properties-differ",
        Other,
        "Other properties differ",
        "These seldom change what a program does.",
        |_| true,
    );
    let mut found = explainer.found;
    if is_one_of_several {
        found
            .iter_mut()
            .for_each(|finding| finding.title = format!("{} [{}]", finding.title, shortened(&table.title, 60)));
    }
    found
}

/// Among many reports, the one that departs furthest from what the others agree on.
pub fn odd_one_out(tables: &[Table], names: &[String]) -> Option<Finding> {
    let mut oddness = vec![0.0; names.len()];
    for table in tables {
        table.columns.iter().zip(table.oddness()).for_each(|(column, odd)| oddness[column.places[0].report] += odd);
    }
    let mut ranked: Vec<_> = (0..names.len()).collect();
    ranked.sort_by(|one, other| oddness[*other].total_cmp(&oddness[*one]));
    let [odd, runner_up, _, ..] = ranked[..] else { return None };
    let title = format!("{} stands out from the other {}", names[odd], names.len() - 1);
    let finding = Finding::difference(
        "odd-one-out",
        Impact::OddOneOut,
        title,
        "It departs furthest from what most of them agree on, so look there first.",
    );
    (oddness[odd] > 2.0 * oddness[runner_up]).then(|| Finding { reports: vec![names[odd].clone()], ..finding })
}
