//! Why a kernel differs between some sides, as far as their experiments prove it.

use crate::report::{Change, KernelRun};
use std::collections::BTreeSet;

pub type Changes = BTreeSet<Change>;

#[derive(Debug, PartialEq)]
pub enum Cause {
    /// After `enough` the sides agree. Without any one of `needed` they were seen not to.
    Changes {
        enough: Changes,
        needed: Changes,
    },
    GroupSize,
    /// The sides agree after these, among which is the loss of the optimiser.
    Compiler {
        enough: Changes,
    },
    NotFound,
}

/// One kernel's runs on the sides that are compared.
pub struct Experiments<'a> {
    /// Each with the number of its side.
    pub runs: Vec<(usize, &'a KernelRun)>,
    /// False if the sides' releases have different stand-ins.
    pub has_same_stand_ins: bool,
}

fn digest<'a>(run: &'a KernelRun, changes: &Changes) -> Option<&'a String> {
    if changes.is_empty() {
        return Some(&run.outcome.ok()?.digest);
    }
    run.variants.iter().find(|variant| variant.changes == *changes)?.digest.ok()
}

fn without(changes: &Changes, change: &Change) -> Changes {
    changes.iter().filter(|own| *own != change).cloned().collect()
}

impl Experiments<'_> {
    fn sets(&self) -> impl Iterator<Item = &Changes> {
        self.runs.iter().flat_map(|(_, run)| &run.variants).map(|variant| &variant.changes)
    }

    /// `None` unless every side ran that variant.
    pub fn agree_after(&self, changes: &Changes) -> Option<bool> {
        let is_comparable = |change: &Change| self.has_same_stand_ins || change.lines(changes).is_some();
        changes.iter().all(is_comparable).then_some(())?;
        let digests: BTreeSet<_> = self.runs.iter().map(|(_, run)| digest(run, changes)).collect::<Option<_>>()?;
        Some(digests.len() == 1)
    }

    /// Every change that was tried, apart from flushing and the optimiser.
    pub fn usual(&self) -> Changes {
        let is_usual = |change: &&Change| ![Change::FlushSubnormals, Change::NoOptimiser].contains(change);
        self.sets().flatten().filter(is_usual).cloned().collect()
    }

    /// The sides whose results this one of the changes alters.
    pub fn moved_by(&self, change: &Change, among: &Changes) -> Vec<usize> {
        let moves = |run: &KernelRun, set: &Changes| Some(digest(run, set)? != digest(run, &without(set, change))?);
        let has_moved = |run: &KernelRun| moves(run, among).or_else(|| moves(run, &self.usual())) == Some(true);
        self.runs.iter().filter(|(_, run)| has_moved(run)).map(|(side, _)| *side).collect()
    }

    pub fn cause(&self) -> Cause {
        // These can hide a difference that has another cause, so they count only where nothing else will do.
        let blunt = [Change::NoOptimiser, Change::NearestSampling, Change::FlushSubnormals];
        let agreeing = self.sets().filter(|set| self.agree_after(set) == Some(true));
        let smallest =
            agreeing.min_by_key(|set| (blunt.each_ref().map(|change| set.contains(change)), set.len(), *set));
        let depends_on_groups = self.runs.iter().any(|(_, run)| run.depends_on_group_size == Some(true));
        match smallest.cloned() {
            Some(enough) if !enough.contains(&Change::NoOptimiser) => {
                let needed = enough.iter().filter(|change| self.is_needed(change, &enough)).cloned().collect();
                Cause::Changes { enough, needed }
            }
            _ if depends_on_groups => Cause::GroupSize,
            // An optimiser also fuses, so it is suspected only if the usual changes were seen not to help.
            Some(enough) if self.agree_after(&self.usual()) == Some(false) => Cause::Compiler { enough },
            _ => Cause::NotFound,
        }
    }

    fn is_needed(&self, change: &Change, enough: &Changes) -> bool {
        let mut wholes = [enough.clone(), self.usual()].into_iter().filter(|set| self.agree_after(set) == Some(true));
        wholes.find_map(|set| self.agree_after(&without(&set, change))) == Some(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{changes, kernel_run};

    /// The sides agree after just those of the tried sets that are listed second.
    fn cause(tried: &[&str], agreeing: &[&str], has_same_stand_ins: bool) -> Cause {
        let run = |own: &'static str| {
            kernel_run(
                own,
                &tried.iter().map(|set| (*set, if agreeing.contains(set) { "same" } else { own })).collect::<Vec<_>>(),
            )
        };
        let runs = [run("a"), run("b")];
        Experiments { runs: runs.iter().enumerate().collect(), has_same_stand_ins }.cause()
    }

    fn proven(enough: &str, needed: &str) -> Cause {
        Cause::Changes { enough: changes(enough), needed: changes(needed) }
    }

    #[test]
    fn the_smallest_set_that_was_seen_to_agree_is_the_cause() {
        let tried = ["contraction-off", "sin", "contraction-off sin", "no-optimiser"];
        assert_eq!(cause(&tried, &["sin", "contraction-off sin", "no-optimiser"], true), proven("sin", "sin"));
        assert_eq!(cause(&tried, &["contraction-off sin"], true), proven("contraction-off sin", "contraction-off sin"));
        assert_eq!(cause(&tried, &["contraction-off sin"], false), Cause::NotFound);
        assert_eq!(cause(&tried, &[], true), Cause::NotFound);
    }

    #[test]
    fn what_was_only_tried_together_with_the_rest_is_not_blamed() {
        let tried = ["cos exp log sin", "cos exp log", "cos exp sin", "cos log sin", "exp log sin"];
        assert_eq!(
            cause(&tried, &["cos exp log sin", "cos exp sin", "exp log sin"], true),
            proven("cos exp sin", "exp sin")
        );
    }

    #[test]
    fn nearest_sampling_does_not_hide_fusing_in_the_coordinates() {
        let tried = ["nearest-sampling", "contraction-off sin", "contraction-off", "sin"];
        assert_eq!(cause(&tried, &tried[..2], true), proven("contraction-off sin", "contraction-off sin"));
    }

    #[test]
    fn the_optimiser_is_suspected_only_if_the_usual_changes_ran_and_did_not_help() {
        let compiler = Cause::Compiler { enough: changes("no-optimiser") };
        assert_eq!(cause(&["contraction-off", "no-optimiser"], &["no-optimiser"], true), compiler);
        assert_eq!(cause(&["sin", "no-optimiser"], &["no-optimiser"], false), Cause::NotFound);
    }
}
