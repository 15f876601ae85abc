//! What a script may spend, and the meter that stops it.

use std::cell::RefCell;

use rhai::{Dynamic, EvalAltResult, Position};
use web_time::{Duration, Instant};

pub(super) const MAX_CALLS_DEEP: usize = 32;
pub(super) const MAX_NESTING: usize = 64;
pub(super) const MAX_VARIABLES: usize = 512;
/// Steps between looks at the clock. A call that takes fewer never looks.
const LOOK_EVERY: u64 = 256;

pub(super) type Outcome<T> = Result<T, Box<EvalAltResult>>;

/// What one call may spend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Operations, as Rhai counts them.
    pub(crate) steps: u64,
    /// For steps that are slow because their values are large.
    pub(crate) time: Duration,
    /// The items of a list or a map, with all that it holds, and the bytes of its strings.
    pub(crate) size: usize,
}

/// What the current call has spent. Rhai's own count misses the steps of closures.
#[derive(Default)]
pub(super) struct Meter {
    steps: u64,
    /// Whether a lap was too long to count in full. Every later step is then a lap of its own.
    is_slow: bool,
    looked: Option<Instant>,
    time: Duration,
    exhausted: bool,
}

impl Meter {
    /// Counts a step, and says whether the call may go on.
    pub(super) fn step(&mut self, limits: &Limits) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(LOOK_EVERY) || self.is_slow {
            let now = Instant::now();
            let lap = self.looked.replace(now).map_or(Duration::ZERO, |then| now - then);
            // A long lap is no fault of the script if the process was suspended or starved.
            let longest = limits.time / 10;
            self.time += lap.min(longest);
            self.is_slow |= lap > longest;
            self.exhausted = self.steps > limits.steps || self.time > limits.time;
        }
        !self.exhausted
    }
}

/// Runs `call`, whose steps are counted on `meter`, from 0.
pub(super) fn metered<T>(meter: &RefCell<Meter>, call: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    meter.take();
    match call() {
        // Rhai drops the errors that arise while it writes a value as text.
        Ok(_) if meter.borrow().exhausted => {
            Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
        }
        outcome => outcome,
    }
}
