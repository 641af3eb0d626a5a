//! The one progress bar. indicatif draws it only when standard error is a terminal.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::sim::Watch;

/// A run shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
const LOOK: &str = "{wide_bar} {human_pos} of {human_len} fights, {eta} left";

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template(LOOK).expect("the template is well formed");
    ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden()).with_style(style)
});

/// Shows how far the fights have got, until it is dropped.
pub struct Progress {
    started: Instant,
    shown: std::sync::Once,
}

impl Progress {
    pub fn start() -> Self {
        BAR.reset();
        BAR.set_length(0);
        Self { started: Instant::now(), shown: std::sync::Once::new() }
    }
}

impl Watch for Progress {
    fn expect(&self, fights: u64) {
        BAR.inc_length(fights);
    }

    fn played(&self, fights: u64) {
        if self.started.elapsed() > PATIENCE {
            self.shown.call_once(|| BAR.set_draw_target(ProgressDrawTarget::stderr()));
        }
        BAR.inc(fights);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        clear();
    }
}

/// Takes the bar off the screen.
pub fn clear() {
    BAR.finish_and_clear();
    BAR.set_draw_target(ProgressDrawTarget::hidden());
}

/// Lets `write` use standard error without tearing the bar.
pub fn aside(write: impl FnOnce()) {
    BAR.suspend(write);
}
