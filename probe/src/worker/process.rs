//! One worker process, from the supervisor's side.

use super::SUBCOMMAND;
use super::family::Family;
use super::scope::Scope;
use crate::channel::{Notice, Order};
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// How much of a driver's output is kept: its last words are the ones that explain a crash.
pub const OUTPUT_KEPT: usize = 4096;
/// A process stuck in the kernel cannot be killed, and a driver's own child may hold its pipes open.
const GRACE: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    family: Family,
    requests: ChildStdin,
    notices: Receiver<Notice>,
    output: Arc<Mutex<VecDeque<u8>>>,
    /// Disconnects once the output has been read to its end.
    output_read: Receiver<()>,
}

pub enum Heard {
    Notice(Notice),
    Nothing,
    Ended(ExitStatus),
}

impl Process {
    pub fn spawn(scope: &Scope) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(SUBCOMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        scope.apply(&mut command);
        let (family, mut child) = Family::found(&mut command)?;
        let (Some(requests), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (sender, notices) = mpsc::channel();
        let listener = std::thread::Builder::new().spawn(move || {
            // Other lines are what a preloaded library printed before the worker took its stdout.
            let lines = BufReader::new(stdout).split(b'\n').map_while(Result::ok);
            lines.filter_map(|line| serde_json::from_slice(&line).ok()).try_for_each(|notice| sender.send(notice))
        });
        let (output, (reading, output_read)) = (Arc::<Mutex<_>>::default(), mpsc::channel());
        let tail = Arc::clone(&output);
        let keeper = std::thread::Builder::new().spawn(move || {
            keep_tail(stderr, &tail);
            drop(reading);
        });
        let process = Self { child, family, requests, notices, output, output_read };
        match listener.and(keeper) {
            Ok(_) => Ok(process),
            Err(error) => {
                process.end();
                Err(error)
            }
        }
    }

    /// A failure to write shows up as the end of the process.
    pub fn send(&mut self, order: &Order) {
        let mut line = serde_json::to_vec(order).expect("requests have only string keys");
        line.push(b'\n');
        let _ = self.requests.write_all(&line);
    }

    pub fn listen(&mut self, at_most: Duration) -> Heard {
        let status = match self.notices.recv_timeout(at_most) {
            Ok(notice) => return Heard::Notice(notice),
            Err(RecvTimeoutError::Timeout) => self.child.try_wait().ok().flatten(),
            Err(RecvTimeoutError::Disconnected) => self.wait(at_most),
        };
        status.map_or(Heard::Nothing, Heard::Ended)
    }

    fn wait(&mut self, at_most: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || started.elapsed() >= at_most {
                return status;
            }
            std::thread::sleep(Duration::from_micros(500));
        }
    }

    /// Ends the process if it still runs, and gives the end of what it printed.
    pub fn end(mut self) -> String {
        self.family.end();
        let _ = self.child.kill();
        self.wait(GRACE);
        let _ = self.output_read.recv_timeout(GRACE);
        String::from_utf8_lossy(self.output.lock().expect("the reader does not panic").make_contiguous()).into_owned()
    }
}

fn keep_tail(mut stream: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut block = [0; 1 << 16];
    while let Ok(count @ 1..) = stream.read(&mut block) {
        let mut tail = tail.lock().expect("the supervisor does not panic with it");
        tail.extend(&block[count.saturating_sub(OUTPUT_KEPT)..count]);
        let excess = tail.len().saturating_sub(OUTPUT_KEPT);
        tail.drain(..excess);
    }
}
