//! Asks a worker, times its driver calls, and replaces it when it dies.

use super::pending::Pending;
use super::process::{Heard, OUTPUT_KEPT, Process};
use super::{Patience, Request, Scope, timeline};
use crate::channel::{Notice, Order};
use crate::resources;
use crate::stop::{Stop, stop};
use clscope_shared::report::{Failure, Incident, PendingCall, Trace};
use clscope_shared::spellings::Activity;
use opencl_sys::{CL_BUILD_PROGRAM_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES};
use serde_json::value::{RawValue, to_raw_value};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);
/// The limit for the worker's own work between driver calls, which `--timeout` is not meant for.
const OWN_WORK_TIMEOUT: Duration = Duration::from_secs(120);

pub struct Worker {
    pub scope: Scope,
    pub patience: Patience,
    /// What the timeline calls it.
    number: usize,
    process: Option<Process>,
    trace: Trace,
}

impl Worker {
    /// The process starts with the first request.
    pub fn new(scope: Scope, patience: Patience) -> Self {
        Self { scope, patience, number: timeline::new_worker(), process: None, trace: Trace::default() }
    }

    /// Another worker for the same driver, whose failures do not use up this one's patience.
    pub fn sibling(&self) -> Self {
        Self::new(self.scope.clone(), self.patience.apart())
    }

    pub fn is_started(&self) -> bool {
        self.process.is_some()
    }

    /// A crash or hang is recorded as an incident.
    pub fn ask<R: Request>(&mut self, request: R) -> Result<R::Reply, Failure> {
        let during = request.activity();
        self.attempt(request).inspect_err(|failure| self.record(&during, failure))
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
    pub fn record(&mut self, during: &Activity, failure: &Failure) {
        if failure.is_fatal() {
            self.trace.incidents.push(Incident::new(during, failure.clone()));
        }
    }

    fn exchange<R: Request>(&mut self, request: R, progress: Option<&dyn Fn(u64)>) -> Result<R::Reply, Failure> {
        self.patience.check(progress.is_none())?;
        let _timed = timeline::Span::begin(self.number, &request);
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                Process::spawn(&self.scope).map_err(|error| trouble(format!("it cannot start a worker: {error}")))?
            }
        };
        let arguments = to_raw_value(&request).expect("requests have only string keys");
        process.send(&Order::Serve { request: R::NAME.into(), arguments });
        let reply = match self.await_reply(&mut process, &request.activity(), &self.patience, progress) {
            Ok(reply) => {
                self.process = Some(process);
                serde_json::from_str(reply.get()).map_err(|error| Failure::bad_reply(error.to_string()))?
            }
            Err(no_reply) => {
                let failure = Failure::from(no_reply);
                self.bury(process);
                if failure.is_fatal() {
                    self.patience.spend(&failure);
                }
                Err(failure)
            }
        };
        if reply.as_ref().is_err_and(may_come_from_a_shortage) {
            resources::rule_out_shortage();
        }
        reply
    }

    fn await_reply(
        &self,
        process: &mut Process,
        during: &Activity,
        patience: &Patience,
        progress: Option<&dyn Fn(u64)>,
    ) -> Result<Box<RawValue>, NoReply> {
        let mut call = String::from("starting the worker");
        let mut limit = patience.timeout.max(POLL * 250);
        let mut silent = Duration::ZERO;
        let mut pending = None;
        loop {
            let started = Instant::now();
            match process.listen(POLL) {
                Heard::Notice(notice) => {
                    silent = Duration::ZERO;
                    match notice {
                        Notice::Reply(reply) => return Ok(reply),
                        Notice::Trouble(what) => return Err(NoReply::Failed(trouble(what))),
                        Notice::Calling(name) => {
                            pending.replace(Pending::begin(PendingCall::new(
                                self.scope.only_driver.clone(),
                                during,
                                name.clone(),
                            )));
                            call = name;
                            limit = patience.timeout;
                        }
                        Notice::Returned => {
                            pending.take();
                            limit = patience.timeout.max(OWN_WORK_TIMEOUT);
                        }
                        Notice::Progress(inputs) => progress.iter().for_each(|progress| progress(inputs)),
                    }
                }
                Heard::Ended(status) => return Err(NoReply::Ended { call, status }),
                // Capped, so that time for which the probe was suspended does not count as a hang.
                Heard::Nothing => silent += started.elapsed().min(POLL * 5),
            }
            if silent >= limit {
                return Err(NoReply::Failed(Failure::TimedOut { call, seconds: limit.as_secs_f64() }));
            }
            patience.check(progress.is_none()).map_err(NoReply::Failed)?;
        }
    }

    fn bury(&mut self, process: Process) {
        let output = process.end();
        merge_trace(&mut self.trace, Trace { output, ..Trace::default() });
    }

    /// Lets the process exit as a program would, which is when some drivers crash or hang.
    pub fn exit(&mut self) {
        let Some(mut process) = self.process.take() else { return };
        process.send(&Order::Exit);
        let during = Activity::other("exit");
        match self.await_reply(&mut process, &during, &Patience::new(self.patience.timeout, 1, None), None) {
            Err(NoReply::Ended { status, .. }) if status.success() => {}
            Err(no_reply) => self.record(&during, &no_reply.into()),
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

enum NoReply {
    Ended { call: String, status: ExitStatus },
    Failed(Failure),
}

impl From<NoReply> for Failure {
    fn from(no_reply: NoReply) -> Self {
        match no_reply {
            NoReply::Ended { call, status } => Self::Crashed { call, how: super::ending::describe(status) },
            NoReply::Failed(failure) => failure,
        }
    }
}

/// Stops the run, over something that is no driver's fault.
fn trouble(what: String) -> Failure {
    // A limit that explains it is the more useful thing to say.
    resources::rule_out_shortage();
    stop(Stop::Trouble(what.clone()));
    Failure::skipped(what)
}

/// Whether a driver might fail so only because it got no thread, process or file.
fn may_come_from_a_shortage(failure: &Failure) -> bool {
    match failure {
        Failure::Error { code, .. } => {
            [CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES, CL_BUILD_PROGRAM_FAILURE].contains(code)
        }
        Failure::System { .. } | Failure::Crashed { .. } | Failure::TimedOut { .. } => true,
        _ => false,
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
