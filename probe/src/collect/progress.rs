//! The progress bar, which shows only on a terminal.

use clscope_shared::render::printable;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::new_spinner().with_message("Asking the drivers");
        bar.enable_steady_tick(Duration::from_millis(120));
        Self(bar)
    }

    /// Starts a stage of `length` equal parts.
    pub fn stage(&self, device: &str, length: u64) {
        let style = ProgressStyle::with_template("{prefix:.32!} [{bar:20}] {eta:>3} left  {wide_msg}")
            .expect("the template is valid");
        self.0.set_style(style.progress_chars("=> "));
        self.0.set_prefix(printable(device).into_owned());
        self.0.set_length(length);
        self.0.reset();
    }

    pub fn say(&self, line: &str) {
        self.0.println(printable(line));
    }

    pub fn doing(&self, what: String) {
        self.0.set_message(what);
    }

    pub fn advance(&self, parts: u64) {
        self.0.inc(parts);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
