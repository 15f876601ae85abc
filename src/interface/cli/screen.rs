//! Standard output and standard error, shared with a progress bar. The bar appears only on a
//! terminal, and only once the work has proved long.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Once};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use crate::{Control, Progress};

const PATIENCE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(super) struct Screen(ProgressBar);

impl Screen {
    pub(super) fn new() -> Self {
        Self(ProgressBar::hidden())
    }

    /// A control whose progress is shown, if there is a terminal to show it.
    pub(super) fn control(&self) -> Control {
        match io::stderr().is_terminal() {
            true => Control::default().with_progress(Arc::new(Bar(self.0.clone(), Once::new()))),
            false => Control::default(),
        }
    }

    /// Writes a line to standard error, whose own failure there is nowhere to report.
    pub(super) fn remark(&self, text: impl Display) {
        let _ = self.0.suspend(|| writeln!(io::stderr(), "{text}"));
    }

    /// Takes the bar off the screen until the next stage.
    pub(super) fn end_progress(&self) {
        self.0.finish_and_clear();
    }
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// The bar, and the start of the thread that draws it, which waits for the first stage.
struct Bar(ProgressBar, Once);

impl Progress for Bar {
    fn begin(&self, stage: &str, total: u64) {
        let Self(bar, drawing) = self;
        bar.set_style(style(total));
        bar.set_prefix(stage.to_owned());
        bar.set_message("");
        bar.set_length(total);
        bar.reset();
        let bar = bar.downgrade();
        // Without a thread to draw it there is no bar, and the work goes on.
        drawing.call_once(|| _ = thread::Builder::new().spawn(move || draw_when_long(&bar)));
    }

    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    fn status(&self, text: &str) {
        self.0.set_message(text.to_owned());
    }
}

fn draw_when_long(bar: &indicatif::WeakProgressBar) {
    thread::sleep(PATIENCE);
    bar.upgrade().inspect(|bar| bar.set_draw_target(ProgressDrawTarget::stderr()));
    while let Some(bar) = bar.upgrade() {
        if !bar.is_finished() {
            bar.tick();
        }
        drop(bar);
        thread::sleep(TICK);
    }
}

/// The look of a stage of `total` steps, where 0 means that their number is not known.
fn style(total: u64) -> ProgressStyle {
    let template = match total {
        0 => "{prefix} {spinner} {elapsed} {wide_msg}",
        _ => "{prefix} [{bar:24}] {percent}%, {rate}/s, {eta} left {wide_msg}",
    };
    let rate = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        let _ = match state.per_sec() {
            slow @ ..10.0 => write!(text, "{slow:.1}"),
            quick => write!(text, "{}", HumanCount(quick as u64)),
        };
    };
    let style = ProgressStyle::with_template(template).expect("both templates are well formed");
    style.progress_chars("=> ").with_key("rate", rate)
}
