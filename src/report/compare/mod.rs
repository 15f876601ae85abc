//! Exact measures of a strategy, by which strategies that all win can still be told apart.
//!
//! ```
//! use cardtrick::compare::measure;
//! use cardtrick::rules::Rules;
//! use cardtrick::strategy::{Convention, Sum};
//! use cardtrick::Control;
//!
//! let rules = Rules::builder().deck(8).hand(3).build()?;
//! let sum = Sum::new(&rules, &Convention::default())?;
//! let measures = measure(&sum, &Control::default())?;
//! assert_eq!(measures.messages_used, 56);
//! // Every message is in use, so no slip is ever noticed.
//! assert_eq!(measures.swaps.unwrap().wrong.to_string(), "1");
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod events;
mod leak;
mod measures;
mod survey;
mod used;

pub(crate) use events::{Counts, Event, Look};
pub(crate) use measures::measure_under;
pub use measures::{Measures, Swaps, measure};
