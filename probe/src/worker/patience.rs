//! When to stop asking a driver.

use crate::stop;
use clscope_shared::report::Failure;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

const MOST_CRASHES: u32 = 64;

/// Bounds the time that one driver or device may cost, across all its workers.
#[derive(Clone)]
pub struct Patience {
    pub(super) timeout: Duration,
    left: Arc<Mutex<Left>>,
}

struct Left {
    hangs: u32,
    crashes: u32,
    budget: Option<(Duration, Instant)>,
}

impl Patience {
    pub fn new(timeout: Duration, hangs: u32, budget: Option<Duration>) -> Self {
        let budget = budget.map(|budget| (budget, Instant::now() + budget));
        Self { timeout, left: Arc::new(Mutex::new(Left { hangs, crashes: MOST_CRASHES, budget })) }
    }

    pub fn with_crashes(self, crashes: u32) -> Self {
        self.left().crashes = crashes;
        self
    }

    fn left(&self) -> MutexGuard<'_, Left> {
        self.left.lock().expect("nothing panics while holding it")
    }

    /// With as many hangs as this one has left, but spent apart from it.
    pub(super) fn apart(&self) -> Self {
        Self::new(self.timeout, self.left().hangs, None)
    }

    pub(super) fn spend(&self, failure: &Failure) {
        let mut left = self.left();
        if let Failure::TimedOut { .. } = failure {
            left.hangs = left.hangs.saturating_sub(1);
            // A hang costs its own row, not the time of the others.
            left.budget.iter_mut().for_each(|(_, deadline)| *deadline += self.timeout);
        } else {
            left.crashes = left.crashes.saturating_sub(1);
        }
    }

    pub(super) fn check(&self, budgeted: bool) -> Result<(), Failure> {
        let left = self.left();
        let reason = match left.budget {
            _ if stop::reason().is_some() => "the run was interrupted".into(),
            _ if left.hangs == 0 || left.crashes == 0 => "the driver had hung or crashed too often".into(),
            Some((budget, deadline)) if budgeted && Instant::now() >= deadline => {
                format!("the device's budget of {} s was used up", budget.as_secs_f64())
            }
            _ => return Ok(()),
        };
        Err(Failure::Skipped { reason })
    }
}
