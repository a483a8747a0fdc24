//! Timings never repeat, so they are told apart by their distance, and summed up where columns merge.

use super::{Cell, Row, Subject};
use crate::report::Timing;
use crate::speed::Speed;
use crate::words::count;
use std::collections::HashMap;

/// The cell with the middle timing.
fn middle(cells: &[Cell], columns: &[usize]) -> Option<(usize, Timing)> {
    let mut timed: Vec<_> = columns.iter().filter_map(|at| Some((*at, cells[*at].timing?))).collect();
    timed.sort_by(|one, other| one.1.median.total_cmp(&other.1.median));
    timed.get(timed.len() / 2).copied()
}

/// Holds each timing against the middle one of the devices of its model and driver.
pub(super) fn set_paces(speed: &Speed, subjects: &[Subject], cells: &mut [Cell]) {
    let mut peers: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, subject) in subjects.iter().enumerate() {
        let names = subject.platform.zip(subject.device).map(|(platform, device)| (platform.name(), device.name()));
        peers.entry(names).or_default().push(at);
    }
    for columns in peers.values() {
        let Some((_, usual)) = middle(cells, columns) else { continue };
        for at in columns {
            if let Some(timing) = &cells[*at].timing {
                cells[*at].pace = speed.order(timing, &usual);
            }
        }
    }
}

/// The one cell that stands for these columns in a row that is never compared.
pub(super) fn merged(row: &Row, columns: &[usize]) -> Cell {
    let Some(((at, _), speed)) = middle(&row.cells, columns).zip(row.speed()) else {
        let mut cell = row.cells[columns[0]].clone();
        let others = columns.iter().filter(|at| row.cells[**at].text != cell.text).count();
        if others > 0 {
            cell.text += &format!("; otherwise in {}", count(others, "report"));
        }
        return cell;
    };
    let mut cell = row.cells[at].clone();
    cell.medians = columns.iter().filter_map(|at| Some(row.cells[*at].timing?.median)).collect();
    cell.medians.sort_by(f64::total_cmp);
    if let [lowest, .., highest] = cell.medians[..] {
        let (lowest, highest) = (speed.figure(lowest), speed.figure(highest));
        cell.text += &format!("; {} reports from {lowest} to {highest}", cell.medians.len());
    }
    cell
}
