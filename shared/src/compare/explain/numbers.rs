//! Differences between devices that make a program give other numbers.

use super::Explainer;
use super::kinds::*;
use crate::compare::{Row, Section, State, Topic};
use crate::findings::Impact::OtherNumbers;
use crate::findings::{Excess, Finding};
use crate::math::COMMON_FUNCTIONS;
use crate::measured::SAMPLERS;
use crate::report::{BehaviourId, Device, Mode};
use crate::words::series;
use std::collections::HashSet;

/// Each report's own findings have the rest.
const MOST_SIDES: usize = 3;

impl Explainer<'_> {
    pub(super) fn what_gives_other_numbers(&mut self) {
        self.beyond_limits();
        self.sampler();
        self.behaviour(FUSING_DIFFERS, BehaviourId::Contraction);
        self.behaviour(SUBNORMALS_DIFFER, BehaviourId::SubnormalResults);
        self.precision();
        let meaning = "The specification leaves these open, so the same kernel can give other numbers.";
        self.list(BEHAVIOUR_DIFFERS, "Floating-point behaviour differs", meaning, |row| row.impact == OtherNumbers);
    }

    /// It leaves the rows, which also count among those with other bits.
    fn beyond_limits(&mut self) {
        let is_at_fault = |row: &&&Row| row.section == Section::Precision && row.has(State::Wrong);
        let differing: HashSet<_> = self.unexplained.iter().filter(is_at_fault).map(|row| &row.key).collect();
        let mut sides: Vec<(Excess, Vec<String>, Vec<usize>)> = Vec::new();
        for (column, subject) in self.subjects.iter().enumerate().filter(|_| !differing.is_empty()) {
            let excess = subject.device.and_then(|device| Excess::of(device, |row| differing.contains(&row.key())));
            let Some(excess) = excess else { continue };
            let keys = excess.keys();
            match sides.iter_mut().find(|(_, known, _)| *known == keys) {
                Some((.., columns)) => columns.push(column),
                None => sides.push((excess, keys, vec![column])),
            }
        }
        for (excess, keys, columns) in sides.into_iter().take(MOST_SIDES) {
            let finding = ACCURACY_DIFFERS.with(excess.title(&self.names(columns)), &excess.story());
            let see_also = keys.iter().map(|key| self.reference(key)).collect();
            self.add(Finding { see_also, ..finding.evidence(excess.evidence()) }, &keys[0]);
        }
    }

    fn sampler(&mut self) {
        for (sampler, images) in &SAMPLERS {
            let bits = |device: &Device| device.weight_bits(sampler);
            let Some(fewest) = self.subjects.iter().filter_map(|subject| bits(subject.device?)).min() else { continue };
            let Some((names, _)) = self.lacking(|device| Some(bits(device)? > fewest)) else { continue };
            let mut rows = self.take(|row| matches!(&row.topic, Topic::Interpolation(id) if id.uses_sampler()));
            rows.sort_by_key(|row| row.topic != Topic::Interpolation(sampler.clone()));
            let title = format!("Linear sampling{images} has {fewest}-bit weights on {names}");
            let meaning = "Values read with CLK_FILTER_LINEAR come in steps there. That is legal; interpolate in the kernel where it matters.";
            return self.say(SAMPLER_DIFFERS.with(title, meaning), &rows);
        }
    }

    fn behaviour(&mut self, kind: Difference, behaviour: BehaviourId) {
        let topic = Topic::Behaviour(Mode::Default, behaviour);
        for row in self.take(|row| row.topic == topic) {
            self.say(kind.with(self.line(row), &row.meaning), &[row]);
        }
    }

    fn precision(&mut self) {
        let rows = self.take(|row| row.section == Section::Precision);
        let groups: Vec<_> = rows.chunk_by(|one, other| one.topic == other.topic).collect();
        let Some(first) = groups.first() else { return };
        let share = |group: &[&Row]| {
            format!("{} of {}", group.len(), self.table.rows.iter().filter(|row| row.topic == group[0].topic).count())
        };
        let labels = |group: &[&Row], most| {
            let mut labels: Vec<_> = group.iter().map(|row| row.label.as_str()).collect();
            labels.sort_by_key(|label| !COMMON_FUNCTIONS.contains(label));
            series(labels, most)
        };
        let title = format!("{} functions give other bits in {}: {}", share(first), first[0].group, labels(first, 5));
        let evidence =
            groups.iter().map(|group| format!("{}, {}: {}", group[0].group, share(group), labels(group, 99)));
        let meaning = match rows.iter().any(|row| row.has(State::Wrong)) {
            true => {
                "That is legal, but for those beyond their limits. Iteration and thresholds can magnify even a last bit."
            }
            false => "That is legal. Iteration and thresholds can magnify even a last bit.",
        };
        self.add(BITS_DIFFER.with(title, meaning).evidence(evidence), &first[0].key);
    }
}
