//! Asks a worker, times its driver calls, and replaces it when it dies.

use super::process::{CLEAN_EXIT, Heard, OUTPUT_KEPT, Process};
use super::{AnyRequest, Notice, Patience, Request, Scope};
use clscope_shared::report::{Failure, Incident, Trace};
use serde_json::value::RawValue;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);
/// The limit for the worker's own work between driver calls, which `--timeout` is not meant for.
const OWN_WORK_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Worker {
    pub scope: Scope,
    pub patience: Patience,
    process: Option<Process>,
    trace: Trace,
}

impl Worker {
    /// The process starts with the first request.
    pub fn new(scope: Scope, patience: Patience) -> Self {
        Self { scope, patience, process: None, trace: Trace::default() }
    }

    /// Another worker for the same driver, whose failures do not use up this one's patience.
    pub fn sibling(&self) -> Self {
        Self::new(self.scope.clone(), self.patience.apart())
    }

    /// A crash or hang is recorded as an incident.
    pub fn ask<R: Request>(&mut self, request: R) -> Result<R::Reply, Failure> {
        let during = request.describe();
        self.attempt(request).inspect_err(|failure| self.record(during, failure))
    }

    /// For requests whose failure says nothing against the driver, or that will be tried again.
    pub fn attempt<R: Request>(&mut self, request: R) -> Result<R::Reply, Failure> {
        self.exchange(request, None)
    }

    /// For long work that reports its progress, and that the time budget does not cover.
    pub fn attempt_long<R: Request>(&mut self, request: R, progress: &dyn Fn(u64)) -> Result<R::Reply, Failure> {
        self.exchange(request, Some(progress))
    }

    /// Keeps a crash or hang as an incident.
    pub fn record(&mut self, during: String, failure: &Failure) {
        if failure.is_fatal() {
            self.trace.incidents.push(Incident { during, failure: failure.clone() });
        }
    }

    fn exchange<R: Request>(&mut self, request: R, progress: Option<&dyn Fn(u64)>) -> Result<R::Reply, Failure> {
        self.patience.check(progress.is_none())?;
        let mut process = match self.process.take() {
            Some(process) => process,
            None => Process::spawn(&self.scope)
                .map_err(|error| Failure::skipped(format!("no worker could start: {error}")))?,
        };
        process.send(&request.into());
        match await_reply(&mut process, &self.patience, progress) {
            Ok(reply) => {
                self.process = Some(process);
                serde_json::from_str(reply.get()).map_err(|error| Failure::bad_reply(error.to_string()))?
            }
            Err(failure) => {
                self.bury(process);
                if failure.is_fatal() {
                    self.patience.spend(&failure);
                }
                Err(failure)
            }
        }
    }

    fn bury(&mut self, process: Process) {
        let output = process.end();
        merge_trace(&mut self.trace, Trace { output, ..Trace::default() });
    }

    /// Lets the process exit as a program would, which is when some drivers crash or hang.
    pub fn exit(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        process.send(&AnyRequest::Exit);
        match await_reply(&mut process, &Patience::new(self.patience.timeout, 1, None), None) {
            Err(Failure::Crashed { how, .. }) if how == CLEAN_EXIT => {}
            Err(failure) => self.record("exit".into(), &failure),
            Ok(_) => {}
        }
        self.bury(process);
    }

    /// Ends the process without the driver's clean-up.
    pub fn kill(&mut self) {
        if let Some(process) = self.process.take() {
            self.bury(process);
        }
    }

    /// Moves what has happened so far into a report's trace.
    pub fn drain_into(&mut self, trace: &mut Trace) {
        merge_trace(trace, std::mem::take(&mut self.trace));
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.kill();
    }
}

fn await_reply(
    process: &mut Process,
    patience: &Patience,
    progress: Option<&dyn Fn(u64)>,
) -> Result<Box<RawValue>, Failure> {
    let (mut call, mut limit, mut silent) =
        (String::from("starting the worker"), patience.timeout.max(POLL * 250), Duration::ZERO);
    loop {
        let started = Instant::now();
        match process.listen(POLL) {
            Heard::Notice(notice) => {
                silent = Duration::ZERO;
                match notice {
                    Notice::Reply(reply) => return Ok(reply),
                    Notice::Calling(name) => (call, limit) = (name, patience.timeout),
                    Notice::Returned => limit = patience.timeout.max(OWN_WORK_TIMEOUT),
                    Notice::Progress(inputs) => progress.iter().for_each(|progress| progress(inputs)),
                }
            }
            Heard::Ended(how) => return Err(Failure::Crashed { call, how }),
            // Capped, so that time for which the probe was suspended does not count as a hang.
            Heard::Nothing => silent += started.elapsed().min(POLL * 5),
        }
        if silent >= limit {
            return Err(Failure::TimedOut { call, seconds: limit.as_secs_f64() });
        }
        patience.check(progress.is_none())?;
    }
}

fn merge_trace(trace: &mut Trace, more: Trace) {
    for incident in more.incidents {
        if !trace.incidents.contains(&incident) {
            trace.incidents.push(incident);
        }
    }
    if !trace.output.contains(more.output.trim()) {
        trace.output.push_str(&more.output);
        let excess = trace.output.len().saturating_sub(2 * OUTPUT_KEPT);
        trace.output.drain(..trace.output.ceil_char_boundary(excess));
    }
}
