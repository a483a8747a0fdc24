//! `.icd` files that the loader cannot use.

use super::{Finding, Kind, cost_of_lost_driver};
use crate::report::{Driver, DriverState, Report};

const UNREADABLE: Kind = Kind { id: "icd-unreadable", when: "An `.icd` file or its folder cannot be read." };
const EMPTY: Kind = Kind { id: "icd-empty", when: "An `.icd` file names no library." };
const STRAY: Kind = Kind {
    id: "icd-stray-characters",
    when: "An `.icd` file has a CRLF line end, a byte order mark, spaces or more lines, which the loader takes for part of the name.",
};
pub const KINDS: &[Kind] = &[UNREADABLE, EMPTY, STRAY];

pub fn has_stray_characters(driver: &Driver) -> bool {
    let library = &driver.library;
    driver.path.is_none() && (library.trim() != library || library.contains(['\u{feff}', '\u{fffd}', '\n']))
}

pub fn find(report: &Report) -> Vec<Finding> {
    let severity = cost_of_lost_driver(report);
    let judge = |driver: &Driver| {
        let file = &driver.registered_at;
        let (kind, title, evidence, remedy) = match &driver.state {
            DriverState::Unreadable { error } => (
                UNREADABLE,
                format!("{file} cannot be read, so its driver is skipped"),
                error.clone(),
                "Make it readable for everyone, or remove it if it is a dangling link.",
            ),
            DriverState::Empty => (
                EMPTY,
                format!("{file} is empty"),
                "It should hold the name of a driver library.".into(),
                "Reinstall the driver, or remove the file.",
            ),
            DriverState::NotLoadable { .. } if has_stray_characters(driver) => {
                let what =
                    if driver.library.contains('\r') { "a Windows line ending (CRLF)" } else { "stray characters" };
                (
                    STRAY,
                    format!("{file} has {what}, so its driver is not found"),
                    format!("The loader looks for {:?}", driver.library),
                    "Save it as one plain line with a Unix line ending.",
                )
            }
            _ => return None,
        };
        Some(kind.with(severity, title).evidence([evidence]).remedy(remedy))
    };
    report.drivers.iter().filter_map(judge).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{fires, quiet};
    use crate::fixtures::*;
    use crate::report::*;

    #[test]
    fn each_unusable_icd_file_gets_one_finding() {
        let with = |library, state| changed(|report| report.drivers.push(driver(library, state)));
        fires(&with("", DriverState::Unreadable { error: "Permission denied".into() }), "icd-unreadable");
        fires(&with("", DriverState::Empty), "icd-empty");
        let crlf = with(
            "libx.so\r",
            DriverState::NotLoadable { failure: Failure::system("libx.so\r: cannot open shared object file") },
        );
        assert!(fires(&crlf, "icd-stray-characters").title.contains("CRLF"));
        assert_eq!(super::super::of(&crlf).len(), 1);
        quiet(&with("libx.so", DriverState::Disabled));
    }
}
