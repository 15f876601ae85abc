//! Ctrl-C and SIGTERM, which cancel the work so that it stops in good order.
//!
//! SIGHUP is left alone, so that `nohup` keeps its meaning.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::Control;

pub(super) const INTERRUPTED: u8 = 130;

/// Cancelled work has this long to stop. Nobody sends a second SIGTERM, and Slurm kills after 30 s.
const GRACE: Duration = Duration::from_secs(20);

/// `timeout` sends its signal twice in a row, so a Ctrl-C is a second one only after this long.
const ECHO: Duration = Duration::from_millis(100);

/// Lets a signal cancel the work under `control`. One that comes while the program waits for a pipe
/// or for typing ends the process, and so does a second Ctrl-C.
pub(super) fn cancel_on_signal(control: &Control) {
    let end_if =
        |signal, flag| flag::register_conditional_shutdown(signal, INTERRUPTED.into(), flag);
    // If a handler cannot be set, its signal still ends the process, and files stay whole.
    let stopping = Arc::new(AtomicBool::new(false));
    let _ = end_if(SIGINT, stopping.clone());
    for signal in [SIGINT, SIGTERM] {
        let _ = end_if(signal, control.waiting.clone());
        let _ = flag::register(signal, control.cancelled.clone());
    }
    let control = control.clone();
    let _ = thread::Builder::new().spawn(move || {
        while !control.is_cancelled() {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        stopping.store(true, Ordering::SeqCst);
        thread::sleep(GRACE);
        signal_hook::low_level::exit(INTERRUPTED.into());
    });
}
