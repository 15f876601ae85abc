//! What a caller may say about long work: its limits, who hears of progress, and when to stop.

mod allowance;
mod limits;

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

pub use limits::Limits;
use web_time::Instant;

use crate::{Error, Result};

/// Hears how long work is going. Calls come from any thread, and must not start work in the rayon pool.
pub trait Progress: Send + Sync {
    /// A stage of `total` steps starts, and ends the one before it.
    fn begin(&self, stage: &str, total: u64);
    /// The current stage has taken `steps` more.
    fn advance(&self, steps: u64);
    /// A few words on the state of the work, such as the best result so far.
    fn status(&self, _text: &str) {}
}

/// Limits, a deadline, a progress listener and a stop switch. Clones share the last two.
///
/// Work can end early in two ways. At the deadline a search gives the best that it has, marked as
/// not proved best. After [`cancel`](Self::cancel) any work fails with [`Error::Interrupted`].
///
/// Threads are not set here: all parallel work runs in the current rayon pool.
#[derive(Clone, Default)]
pub struct Control {
    limits: Limits,
    deadline: Option<Instant>,
    /// Whether the deadline has the effect of a cancellation.
    hard_deadline: bool,
    progress: Option<Arc<dyn Progress>>,
    /// A signal handler may set it.
    pub(crate) cancelled: Arc<AtomicBool>,
    /// Whether the work waits for a pipe or for typing, and so cannot notice a cancellation.
    pub(crate) waiting: Arc<AtomicBool>,
    partial_results: Arc<Mutex<Vec<String>>>,
}

impl Control {
    /// Replaces the limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Has searches end `time` from now, unless an earlier deadline is in force.
    #[must_use]
    pub fn with_time_limit(self, time: Duration) -> Self {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Self { deadline, ..self }
    }

    /// Reports progress to `listener`.
    #[must_use]
    pub fn with_progress(self, listener: Arc<dyn Progress>) -> Self {
        Self { progress: Some(listener), ..self }
    }

    /// The limits in force.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Asks all work under this control and its clones to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || self.hard_deadline && self.is_overdue()
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Whether the deadline has passed.
    pub(crate) fn is_overdue(&self) -> bool {
        self.time_left().is_some_and(|time| time.is_zero())
    }

    /// Whether a search should end, for either reason. Once it is true it stays so.
    pub(crate) fn should_stop(&self) -> bool {
        self.is_cancelled() || self.is_overdue()
    }

    /// Notes what interrupted work has found or saved, since it returns no result to say it in.
    pub(crate) fn note_partial_result(&self, text: impl Into<String>) {
        self.partial_results.lock().unwrap_or_else(PoisonError::into_inner).push(text.into());
    }

    /// The notes of interrupted work, such as where its best table so far went.
    pub fn partial_results(&self) -> Vec<String> {
        self.partial_results.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The same limits and switch with no listener, for work nested in a stage.
    pub(crate) fn quiet(&self) -> Self {
        Self { progress: None, ..self.clone() }
    }

    /// A clone with no deadline, for work that has no partial result, unless the deadline
    /// [interrupts](Self::interrupted_at_deadline) such work.
    pub(crate) fn untimed(&self) -> Self {
        Self { deadline: self.deadline.filter(|_| self.hard_deadline), ..self.clone() }
    }

    /// A clone with no deadline and a switch of its own, for work that must finish after a stop.
    pub(crate) fn rearmed(&self) -> Self {
        Self { deadline: None, cancelled: Arc::default(), ..self.clone() }
    }

    /// A clone under which work that has no best so far, such as a replay, fails with
    /// [`Error::Interrupted`] at the deadline.
    pub(crate) fn interrupted_at_deadline(&self) -> Self {
        Self { hard_deadline: true, ..self.clone() }
    }

    pub(crate) fn begin(&self, stage: &str, total: u64) {
        if let Some(listener) = &self.progress {
            listener.begin(stage, total);
        }
    }

    /// Reports `steps` of progress, and fails if the work should stop.
    pub(crate) fn advance(&self, steps: u64) -> Result<()> {
        if let Some(listener) = &self.progress {
            listener.advance(steps);
        }
        if self.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }

    pub(crate) fn status(&self, text: &str) {
        if let Some(listener) = &self.progress {
            listener.status(text);
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("limits", &self.limits)
            .field("cancelled", &self.is_cancelled())
            .finish_non_exhaustive()
    }
}
