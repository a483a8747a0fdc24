//! The rows of the table of machines.

use super::numbered;
use crate::compare::{Cell, Row, Section, State, Subject, Topic};
use crate::findings::Impact;
use crate::property::display::{bytes, list, yes_or_no};
use crate::report::*;
use crate::spellings::{SetupKey, WITHHELD};
use crate::words::count;
use std::collections::{BTreeMap, BTreeSet};

struct Builder<'a> {
    machines: &'a [Subject<'a>],
    /// Of the rows that come next.
    group: &'static str,
    rows: Vec<Row>,
}

impl<'a> Builder<'a> {
    fn cell_row(&mut self, key: SetupKey, label: &str, impact: Impact, cell: impl Fn(&'a Report) -> Option<Cell>) {
        let cells =
            self.machines.iter().map(|machine| cell(machine.report).unwrap_or_else(|| Cell::absent(machine))).collect();
        self.push(key, label, impact, cells);
    }

    fn push(&mut self, key: SetupKey, label: &str, impact: Impact, cells: Vec<Cell>) {
        let row = Row::new(Section::Setup, key.to_string(), label, cells);
        let topic = match key {
            SetupKey::Platform(name) => Topic::Platform(name),
            SetupKey::PlatformOrder => Topic::PlatformOrder,
            SetupKey::DefaultPlatform => Topic::DefaultPlatform,
            SetupKey::Variable(_) => Topic::Variable,
            _ => Topic::Other,
        };
        self.rows.push(row.group(self.group).topic(topic).impact(impact));
    }

    fn row(&mut self, key: SetupKey, label: &str, impact: Impact, text: impl Fn(&'a Report) -> Option<String>) {
        self.cell_row(key, label, impact, |report| text(report).map(Cell::value));
    }

    /// A row for each key that any machine has. Where a machine has no such key, its cell reads `lacking`.
    fn keyed(
        &mut self,
        row_key: fn(String) -> SetupKey,
        impact: Impact,
        lacking: Option<&str>,
        entries: impl Fn(&'a Report) -> Option<BTreeMap<String, Cell>>,
    ) {
        let mut columns: Vec<_> = self.machines.iter().map(|machine| entries(machine.report)).collect();
        for key in columns.iter().flatten().flat_map(BTreeMap::keys).cloned().collect::<BTreeSet<_>>() {
            let cell = |(machine, entries): (&Subject, &mut Option<BTreeMap<String, Cell>>)| {
                let lacking = lacking.filter(|_| entries.is_some() && machine.report.lists_everything());
                let own = entries.as_mut().and_then(|entries| entries.remove(&key));
                own.or(lacking.map(|text| Cell::new(State::Lacking, text).aspect("exists", false)))
                    .unwrap_or_else(|| Cell::absent(machine))
            };
            let cells = self.machines.iter().zip(&mut columns).map(cell).collect();
            self.push(row_key(key.clone()), &key, impact, cells);
        }
    }

    fn platforms(&mut self) {
        self.group = "Platforms";
        self.keyed(SetupKey::Platform, Impact::WillNotRun, Some("absent"), |report| {
            // A log may leave out its platforms' names, or give their vendors' instead.
            Some(numbered(
                report
                    .platforms
                    .iter()
                    .filter(|_| report.source.kind != SourceKind::Log)
                    .map(|platform| (platform.name(), platform_cell(report, platform))),
            ))
        });
        self.cell_row(SetupKey::PlatformOrder, "Order for programs", Impact::Other, |report| {
            let visible = report.platforms.iter().filter(|platform| !platform.hidden);
            report
                .lists_everything()
                .then(|| Cell::value(list(&visible.map(|platform| platform.name().into()).collect::<Vec<_>>())))
        });
        self.cell_row(SetupKey::DefaultPlatform, "Default platform", Impact::WillNotRun, |report| {
            let view = report.application.as_ref()?;
            // Khronos's loader has no default, and programs then take the first.
            let first =
                report.platforms.iter().find(|platform| !platform.hidden).map(|platform| Cell::value(platform.name()));
            let none = first.or((!report.is_imported()).then(|| Cell::new(State::Lacking, "none")));
            view.failure.as_ref().map(Cell::failure).or(view.default_platform.as_ref().map(Cell::value)).or(none)
        });
        self.group = "Contexts";
        self.row(SetupKey::PlainContexts, "Devices with a plain context", Impact::Other, |report| {
            devices_with(report, |device| device.context.as_ref())
        });
        self.row(SetupKey::OpenGlContexts, "Devices that share with OpenGL", Impact::Other, |report| {
            devices_with(report, |device| device.opengl_sharing.as_ref())
        });
        self.group = "Drivers";
        self.keyed(SetupKey::Driver, Impact::WillNotRun, Some("not registered"), |report| {
            (!report.is_imported())
                .then(|| numbered(report.drivers.iter().map(|driver| (driver.name(), driver_cell(driver)))))
        });
    }

    fn loader(&mut self) {
        self.group = "Loader";
        let probed = |report: &'a Report| report.loader.as_ref().filter(|_| !report.is_imported());
        self.cell_row(SetupKey::LoaderLibrary, "Loader library", Impact::LikelyCause, |report| {
            let loader = probed(report)?;
            loader.failure.as_ref().map(Cell::failure).or(loader.path.as_ref().map(Cell::value))
        });
        self.row(SetupKey::LoaderKind, "Loader kind", Impact::LikelyCause, |report| {
            Some(probed(report)?.kind?.to_string())
        });
        self.row(SetupKey::LoaderName, "Loader name", Impact::Other, |report| report.loader.as_ref()?.name.clone());
        self.row(SetupKey::LoaderVendor, "Loader vendor", Impact::Other, |report| {
            report.loader.as_ref()?.vendor.clone()
        });
        self.row(SetupKey::LoaderVersion, "Loader version", Impact::LikelyCause, |report| {
            report.loader.as_ref()?.version.clone()
        });
        self.row(SetupKey::LoaderClaims, "Claims", Impact::Other, |report| {
            report.loader.as_ref()?.opencl_version.clone()
        });
        self.row(SetupKey::LoaderExports, "Exports", Impact::Other, |report| {
            Some(format!("OpenCL {}", probed(report)?.exported_version.as_ref()?))
        });
        self.row(SetupKey::LoaderVariables, "Reads variables", Impact::Other, |report| {
            Some(list(&probed(report)?.reads_variables))
        });
        self.row(SetupKey::VendorsFolder, "Vendors folder", Impact::Other, |report| {
            probed(report)?.vendors_folder.clone()
        });
        self.row(SetupKey::Shadows, "Shadows", Impact::Other, |report| Some(list(&probed(report)?.shadows)));
        self.row(SetupKey::Layers, "Layers", Impact::LikelyCause, |report| Some(list(&probed(report)?.layers)));
        self.group = "Calls without a platform";
        self.keyed(SetupKey::NullCall, Impact::Other, None, |report| {
            Some(texts(&report.application.as_ref()?.null_platform))
        });
    }

    fn host(&mut self) {
        self.group = "Host";
        self.row(SetupKey::OperatingSystem, "Operating system", Impact::LikelyCause, |report| {
            report.host.as_ref()?.os.clone()
        });
        self.row(SetupKey::OsKernel, "OS kernel", Impact::LikelyCause, |report| report.host.as_ref()?.kernel.clone());
        self.row(SetupKey::Architecture, "Architecture", Impact::Other, |report| {
            Some(report.host.as_ref()?.architecture.clone())
        });
        self.row(SetupKey::Processor, "Processor", Impact::Other, |report| report.host.as_ref()?.cpu.clone());
        self.row(SetupKey::LogicalCores, "Logical cores", Impact::Other, |report| {
            Some(report.host.as_ref()?.logical_cores?.to_string())
        });
        self.row(SetupKey::Memory, "Memory", Impact::Other, |report| report.host.as_ref()?.memory_bytes.map(bytes));
        let mut listing = |key, label, impact, items: fn(&System) -> Vec<String>| {
            let source = system_list(&key);
            self.cell_row(key, label, impact, |report| {
                let system = report.system.as_ref()?;
                let is_unseen = source.is_some_and(|source| system.not_looked_at.contains(&source));
                Some(if is_unseen {
                    Cell::bare(State::Absent, "not looked at")
                } else {
                    Cell::value(list(&items(system)))
                })
            })
        };
        listing(SetupKey::MemoryLimits, "Memory limits", Impact::Other, |system| {
            system.memory_limits.iter().map(|(kind, limit)| format!("{kind} {}", bytes(*limit))).collect()
        });
        listing(SetupKey::Sandboxes, "Runs inside", Impact::LikelyCause, |system| {
            system.sandboxes.iter().map(Sandbox::to_string).collect()
        });
        listing(SetupKey::Privileged, "Root or elevated", Impact::LikelyCause, |system| {
            vec![yes_or_no(system.privileged).into()]
        });
        listing(SetupKey::Groups, "GPU groups", Impact::Other, |system| system.groups.clone());
        listing(SetupKey::Gpus, "GPUs in the machine", Impact::Other, |system| {
            system.gpus.iter().map(Gpu::to_string).collect()
        });
        listing(SetupKey::DeviceNodes, "Device nodes", Impact::Other, |system| {
            system.device_nodes.iter().map(access).collect()
        });
        listing(SetupKey::UnregisteredDrivers, "Unregistered drivers", Impact::Other, |system| {
            system.unregistered_drivers.iter().map(|driver| driver.path.clone()).collect()
        });
        listing(SetupKey::Headers, "Headers", Impact::Other, |system| {
            system.headers.iter().map(|header| format!("{} ({})", header.path, header.version)).collect()
        });
        // Job schedulers name a new temporary folder for every run, so only the outcome is compared.
        self.cell_row(SetupKey::CacheFolders, "Cache folders", Impact::Other, |report| {
            let folders = &report.system.as_ref()?.cache_folders;
            let cell = Cell::bare(State::Value, list(&folders.iter().map(access).collect::<Vec<_>>()));
            Some(cell.aspect("writable", folders.iter().all(|folder| folder.error.is_none())))
        });
        self.group = "Environment";
        self.keyed(SetupKey::Variable, Impact::LikelyCause, Some("not set"), |report| {
            let variables = report.system.as_ref()?.environment.iter();
            Some(variables.map(|(name, value)| (name.clone(), variable_cell(value))).collect())
        });
    }

    fn source(&mut self) {
        self.group = "Report";
        let first = self.rows.len();
        self.row(SetupKey::MadeBy, "Made by", Impact::Other, |Report { source, .. }| {
            let level = source.level.map(|level| format!(", {level} level")).unwrap_or_default();
            Some(
                format!("{} {}", source.kind, source.probe_version.as_deref().unwrap_or_default()).trim().to_string()
                    + &level,
            )
        });
        self.row(SetupKey::MadeAt, "Made at", Impact::Other, |report| report.source.created.clone());
        self.row(SetupKey::Specification, "Limits from", Impact::Other, |report| {
            Some(format!("OpenCL C specification {}", report.source.specification.as_ref()?))
        });
        self.cell_row(SetupKey::Lines, "Lines understood", Impact::Other, |report| {
            let ImportedLines { understood, not_understood, kept } = report.source.lines.as_ref()?;
            let cell = Cell::value(format!("{understood} of {}", understood.saturating_add(*not_understood)));
            Some(cell.detail((!kept.is_empty()).then(|| format!("Not understood:\n{}", kept.join("\n")))))
        });
        let added = self.rows.split_off(first);
        self.rows.extend(added.into_iter().map(Row::volatile));
    }
}

pub fn setup(machines: &[Subject]) -> Vec<Row> {
    let mut builder = Builder { machines, group: "", rows: Vec::new() };
    builder.platforms();
    builder.loader();
    builder.host();
    builder.source();
    builder.rows
}

fn system_list(key: &SetupKey) -> Option<SystemList> {
    Some(match key {
        SetupKey::MemoryLimits => SystemList::MemoryLimits,
        SetupKey::Sandboxes => SystemList::Sandboxes,
        SetupKey::Groups => SystemList::Groups,
        SetupKey::Gpus => SystemList::Gpus,
        SetupKey::DeviceNodes => SystemList::DeviceNodes,
        SetupKey::UnregisteredDrivers => SystemList::UnregisteredDrivers,
        SetupKey::Headers => SystemList::Headers,
        _ => return None,
    })
}

/// `None` unless it was tried on every device.
fn devices_with(report: &Report, attempt: fn(&Device) -> Option<&Attempt<()>>) -> Option<String> {
    let name = |at: Located| {
        Some(match attempt(at.device)? {
            Attempt::Ok(()) => Some(at.device.name().to_string()),
            Attempt::Failed(Failure::Skipped { reason }) => Some(format!("{} ({reason})", at.device.name())),
            Attempt::Failed(_) => None,
        })
    };
    let names: Vec<_> = report
        .devices()
        .filter(Located::is_visible)
        .map(name)
        .collect::<Option<_>>()
        .filter(|_| !report.is_imported())?;
    Some(list(&names.into_iter().flatten().collect::<Vec<_>>()))
}

fn texts(entries: &BTreeMap<String, String>) -> BTreeMap<String, Cell> {
    entries.iter().map(|(key, text)| (key.clone(), Cell::value(text))).collect()
}

/// A value that was withheld differs only from a variable that is not set.
fn variable_cell(value: &str) -> Cell {
    let cell = if value == WITHHELD { Cell::bare(State::Value, "set") } else { Cell::value(value) };
    cell.aspect("exists", true)
}

fn access(access: &PathAccess) -> String {
    format!("{}{}", access.path, access.error.as_ref().map(|error| format!(" ({error})")).unwrap_or_default())
}

fn platform_cell(report: &Report, platform: &Platform) -> Cell {
    let hidden = platform.devices.iter().filter(|device| device.hidden).count();
    let devices =
        if platform.devices.is_empty() { "no devices".into() } else { count(platform.devices.len(), "device") };
    let cell = match &platform.devices_failure {
        Some(failure) => Cell::failure(failure),
        None if platform.hidden => Cell::new(State::Wrong, format!("{devices}, but programs do not get this platform")),
        None if hidden > 0 => Cell::new(State::Wrong, format!("{devices}, of which programs miss {hidden}")),
        None if report.lists_everything() => Cell::value(devices),
        None => Cell::bare(State::Value, devices),
    };
    cell.detail(report.driver_of(platform).map(Driver::origin))
}

fn driver_cell(driver: &Driver) -> Cell {
    let state = if matches!(
        driver.state,
        DriverState::Loaded | DriverState::Disabled | DriverState::NotTried | DriverState::Unknown
    ) {
        State::Value
    } else {
        State::Wrong
    };
    let package = driver.package.as_ref().map(|package| format!(", package {package}")).unwrap_or_default();
    let printed = if driver.trace.output.is_empty() {
        String::new()
    } else {
        format!("\nIt printed:\n{}", driver.trace.output.trim())
    };
    let mut cell = Cell::bare(state, format!("{}{package}", driver.state)).detail(Some(driver.origin() + &printed));
    if driver.state != DriverState::NotTried {
        cell = cell.aspect("value", std::mem::discriminant(&driver.state));
    }
    driver.package.iter().fold(cell, |cell, package| cell.aspect("package", package))
}
