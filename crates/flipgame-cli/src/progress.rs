//! Progress bars: on a terminal only, and only once the work has lasted a moment.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(400);

const BYTES: &str = "{msg} {wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left";

/// A bar on standard error, which is erased when dropped.
pub struct Bar {
    bar: ProgressBar,
    quiet_until: Option<Instant>,
}

impl Bar {
    pub fn bytes(message: &'static str, total: u64) -> Self {
        let bar = Self::new(message, BYTES);
        bar.bar.set_length(total);
        bar
    }

    fn new(message: &'static str, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are constants");
        let bar = ProgressBar::hidden().with_style(style).with_message(message);
        Self { bar, quiet_until: Some(Instant::now() + QUIET_START) }
    }

    pub fn set(&mut self, done: u64) {
        if self.quiet_until.take_if(|until| *until <= Instant::now()).is_some() {
            self.bar.set_position(done);
            self.bar.reset_eta();
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done);
    }

    /// Erases the bar for a while, so that other text does not land in it.
    pub fn hide(&mut self) {
        if self.quiet_until.is_none() {
            let fresh =
                ProgressBar::hidden().with_style(self.bar.style()).with_message(self.bar.message());
            fresh.set_length(self.bar.length().unwrap_or_default());
            std::mem::replace(&mut self.bar, fresh).finish_and_clear();
        }
        self.quiet_until = Some(Instant::now() + QUIET_START);
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
