//! Hunts for a function's worst input, in rounds that start from what the sample found.
//!
//! Each round tries neighbours of the most promising inputs so far, at distances of every scale. Far ones climb towards
//! a region where the error is larger, and near ones find the unlucky roundings in it.

use super::float::{Format, exponent_of};
use super::judge::{Judge, Judgement};
use super::random::Random;
use super::tally::{Call, Tally};
use super::{Arguments, Results};
use clscope_shared::math::{Family, FloatType, Operand};
use clscope_shared::report::Limit;
use std::collections::HashSet;

const ROUNDS: usize = 12;
/// A round has at least so many inputs.
const ROUND_SIZE: usize = 2048;
/// The number of leads halves every second round, from the most to the fewest.
const MOST_LEADS: usize = 128;
const FEWEST_LEADS: usize = 4;
/// How many powers of two the distances of one round span.
const SCALES: u64 = 14;
/// The first rounds also close in on where results underflow and overflow.
const ROUNDS_AT_EDGES: usize = 3;
const LEADS_AT_EDGE: usize = 16;
const NEIGHBOURS_AT_EDGE: usize = 512;
/// Results more than so many binades from an edge do not lead to it.
const NEAR_AN_EDGE: i32 = 12;

/// An input whose neighbours are worth trying.
#[derive(Clone, Copy)]
struct Lead {
    arguments: Arguments,
    promise: f64,
}

#[derive(Default)]
struct Leads {
    all: Vec<Lead>,
    /// What a newcomer must beat.
    weakest: f64,
}

impl Leads {
    fn offer(&mut self, arguments: Arguments, promise: f64) {
        if promise > self.weakest {
            self.all.push(Lead { arguments, promise });
        }
    }

    /// Keeps the best of each region, so that no one region takes all places. A binade has `2^fineness` regions.
    fn narrow(&mut self, count: usize, fineness: usize) {
        self.all.sort_by(|one, other| other.promise.total_cmp(&one.promise));
        let mut regions = HashSet::new();
        self.all.retain(|lead| regions.len() < count && regions.insert(lead.arguments[0].to_bits() >> (52 - fineness)));
        self.weakest = self.all.get(count - 1).map_or(0.0, |lead| lead.promise);
    }
}

pub struct Search<'a> {
    judge: &'a Judge,
    errors: Leads,
    /// With the magnitude of the result that they close in on.
    edges: Vec<(f64, Leads)>,
    random: Random,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge) -> Self {
        let float = judge.float;
        let edges = [float.step(0.0, 1), float.min_normal(), float.largest()].map(|edge| (edge, Leads::default()));
        Self { judge, errors: Leads::default(), edges: edges.into(), random: Random::default() }
    }

    pub fn note(&mut self, call: &Call, judgement: Judgement) {
        let Judgement::Measured(error) = judgement else { return };
        let Some(share) = error.share else { return };
        self.errors.offer(call.arguments, share);
        let magnitude = call.exact[0].value.abs();
        for (edge, leads) in &mut self.edges {
            if magnitude != 0.0 && (exponent_of(magnitude) - exponent_of(*edge)).abs() <= NEAR_AN_EDGE {
                leads.offer(call.arguments, 1.0 / (1 + magnitude.to_bits().abs_diff(edge.to_bits())) as f64);
            }
        }
    }

    /// Adds each call to the tally. Special values are left to the sample, whose counts compare between reports.
    pub fn run<E>(
        mut self,
        tally: &mut Tally,
        evaluate: impl Fn(&[Arguments]) -> Result<Vec<Results>, E>,
    ) -> Result<(), E> {
        for round in 0..ROUNDS {
            let inputs = self.inputs(round);
            if inputs.is_empty() {
                break;
            }
            for (arguments, results) in inputs.iter().zip(evaluate(&inputs)?) {
                let exact = self.judge.kindest_exact(*arguments, results);
                let call = Call { arguments: *arguments, exact, results, index: 0 };
                let judgement = self.judge.judge(call.arguments, exact, results);
                if let Judgement::Measured(error) = judgement {
                    tally.add_error(&error, &call);
                    self.note(&call, judgement);
                }
            }
        }
        Ok(())
    }

    fn inputs(&mut self, round: usize) -> Vec<Arguments> {
        if round == ROUNDS_AT_EDGES {
            self.edges.clear();
        }
        self.errors.narrow((MOST_LEADS >> (round / 2)).max(FEWEST_LEADS), 1 + round);
        self.edges.iter_mut().for_each(|(_, leads)| leads.narrow(LEADS_AT_EDGE, 5));
        let at_edges = self.edges.iter().flat_map(|(_, leads)| leads.all.iter().cycle().take(NEIGHBOURS_AT_EDGE));
        let leads = self.errors.all.iter().cycle().take(round_size(self.judge)).chain(at_edges);
        let widest = self.judge.float.fraction_bits() - (round / 2) as i32;
        leads.map(|lead| neighbour(self.judge, lead.arguments, widest, &mut self.random)).collect()
    }
}

/// A looser limit marks a function of more roundings, whose worst luck is rarer.
fn round_size(judge: &Judge) -> usize {
    let Judge { function, float, rules, .. } = judge;
    let is_strict_f32 = *float == FloatType::F32 && rules.special_values && function.family() == Family::Ordinary;
    match rules.limit {
        // Breadth pays only where it covers a good part of the worst region.
        Some(Limit::Ulp { ulp }) if is_strict_f32 && function.shape.arguments().len() == 1 => {
            ROUND_SIZE * (ulp as usize).max(1)
        }
        _ => ROUND_SIZE,
    }
}

/// Moves each argument by up to `2^widest` numbers of its type.
fn neighbour(judge: &Judge, mut arguments: Arguments, widest: i32, random: &mut Random) -> Arguments {
    for (value, kind) in arguments.iter_mut().zip(judge.function.shape.arguments()) {
        let bits = random.bits();
        let narrower = (((bits & 0xff) * SCALES) >> 8) as i32;
        let within = |scale: i32| bits as i64 >> (63 - scale.max(1));
        *value = match kind {
            Operand::Float => judge.float.step(*value, within(widest - narrower)),
            Operand::Int => f64::from((*value + within(exponent_of(*value) - narrower) as f64) as i32),
        };
    }
    arguments
}
