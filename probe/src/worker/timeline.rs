//! Where a run's time goes. With `CLSCOPE_TIMELINE` set, each request to a worker is printed when it ends.

use super::Request;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

static START: LazyLock<Option<Instant>> =
    LazyLock::new(|| std::env::var_os("CLSCOPE_TIMELINE").map(|_| Instant::now()));

pub fn new_worker() -> usize {
    static WORKERS: AtomicUsize = AtomicUsize::new(0);
    WORKERS.fetch_add(1, Ordering::Relaxed)
}

pub struct Span {
    began: f64,
    worker: usize,
    what: String,
}

fn now() -> Option<f64> {
    START.map(|start| start.elapsed().as_secs_f64())
}

impl Span {
    pub fn begin(worker: usize, request: &impl Request) -> Option<Self> {
        Some(Self { began: now()?, worker, what: request.activity().to_string() })
    }
}

impl Drop for Span {
    fn drop(&mut self) {
        let Self { began, worker, what } = self;
        anstream::eprintln!("{began:.3}\t{:.3}\t{worker}\t{what}", now().unwrap_or_default() - *began);
    }
}
