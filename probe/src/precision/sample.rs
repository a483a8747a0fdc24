//! Runs one function on the standard inputs and judges every result.

use super::evaluator::Evaluator;
use super::reference::Reference;
use super::search::Search;
use super::tally::{Call, Tally};
use super::{Subject, inputs};
use crate::cl;
use crate::worker::{Request, Session};
use clscope_shared::math::Family;
use clscope_shared::report::{Accuracy, Ulp};
use clscope_shared::spellings::Activity;
use serde::{Deserialize, Serialize};

pub const VECTOR_WIDTH: usize = 4;
pub const OTHER_WIDTHS: [usize; 4] = [2, 3, 8, 16];

#[derive(Serialize, Deserialize)]
pub struct MeasureSample {
    pub subject: Subject,
    pub width: usize,
    /// Whether the mode leaves results for infinities and NaNs undefined, so that they stay out of the digest.
    pub assumes_finite: bool,
    /// Whether to go on and search for worse inputs.
    pub searches: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Sampled {
    pub accuracy: Accuracy,
    pub profile: Vec<Option<Ulp>>,
    pub input_set: String,
}

impl Request for MeasureSample {
    type Reply = Sampled;

    fn activity(&self) -> Activity {
        Activity::other(format!("{}{}", self.subject.describe(), if self.width > 1 { " (vector)" } else { "" }))
    }

    fn serve(self, session: &mut Session) -> cl::Result<Sampled> {
        let judge = self.subject.judge()?;
        let mut inputs = inputs::standard(judge.function, judge.float);
        let evaluator = Evaluator::new(session, &self.subject, judge.function.shape, self.width)?;
        let results = evaluator.run(&inputs)?;
        let mut search = self.searches.then(|| Search::new(&judge));
        let exact = Reference::standard(judge.function, judge.float, &inputs);
        let mut tally = Tally::new(&judge);
        let mut defined = Vec::with_capacity(inputs.len());
        let finite_only = self.assumes_finite || judge.function.family() == Family::Native;
        for (index, ((arguments, exact), results)) in inputs.iter().zip(exact).zip(results).enumerate() {
            let call = Call { arguments: *arguments, exact, results, index };
            let judgement = tally.add(&call);
            if let Some(search) = &mut search {
                search.note(&call, judgement);
            }
            if judge.is_in_domain(arguments[0]) && (!finite_only || judge.is_finite_case(arguments, exact[0].value)) {
                defined.push(results);
            }
        }
        if let Some(search) = search {
            search.run(&mut tally, |inputs| evaluator.run(inputs))?;
        }
        let input_set = inputs::digest(inputs.iter().flatten());
        inputs.resize(inputs.len().next_multiple_of(self.width), [0.0; 3]);
        let lanes =
            |index: usize| if self.width == 1 { &[][..] } else { &inputs[index - index % self.width..][..self.width] };
        Ok(Sampled {
            accuracy: Accuracy { digest: Some(inputs::digest(defined.iter().flatten())), ..tally.accuracy(lanes) },
            profile: tally.profile(),
            input_set,
        })
    }
}
