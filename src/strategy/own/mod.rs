//! Strategies that a user brings as code: `encode` and `decode`, or `hide` alone.
//!
//! A choice of what to hide is a whole strategy. This one hides the card whose place in the hand is
//! the sum of the hand, modulo its size:
//!
//! ```
//! use cardtrick::rules::{Face, Rules};
//! use cardtrick::strategy::own::OwnStrategy;
//! use cardtrick::{Control, verify};
//!
//! let by_sum = OwnStrategy::hiding("by sum", |hand| {
//!     hand[hand.iter().map(Face::index).sum::<u32>() as usize % hand.len()].card()
//! });
//! let (rules, control) = (Rules::builder().deck(27).hand(4).build()?, Control::default());
//! let replay = verify::verify(&*by_sum.under(&rules, &control)?, &control)?;
//! assert_eq!(replay.wins(), replay.hands());
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod caller;
mod choice;
mod completion;
mod definition;
mod pair;
mod reply;
mod settled;
mod tabulation;

pub(crate) use choice::{Choice, answers};
pub(crate) use completion::Completion;
pub use definition::OwnStrategy;
