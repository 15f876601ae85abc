//! Parameters in, rows out: the one path taken by every front end.
//!
//! A [`Request`] names a command and gives values to its keys, which are the flags of the command
//! line. [`Request::run`] turns each combination of them into a [`Report`], whose rows an
//! [`Output`](crate::output::Output) writes in any format.
//!
//! ```
//! use cardtrick::output::Value;
//! use cardtrick::{Control, request::Request};
//!
//! let request = Request::new("limit")?.with("hand", "3..5")?;
//! let rows = request.rows(&Control::default())?;
//! assert_eq!(*rows[2].get("lower"), Value::from(124));
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod builder;
mod code;
mod command;
mod key;
pub(crate) mod keys;
mod params;
mod paths;
mod report;
mod run_store;
mod sweep;
mod tally;
mod values;

pub use builder::Request;
pub(crate) use command::{Command, Sweep};
pub(crate) use key::{Key, Kind, nearest};
pub(crate) use params::Params;
pub(crate) use paths::Script;
pub use report::Report;
#[cfg(feature = "python")]
pub(crate) use sweep::MAX_POINTS;
pub(crate) use sweep::{check_points, no_threads, thread_pool};
pub(crate) use tally::Tally;
pub(crate) use values::{MAX_DIGITS, Shard};
