//! Rules and strategies written in [Rhai](https://rhai.rs), and run in a sandbox.
//!
//! ```
//! use cardtrick::rules::Rules;
//! use cardtrick::script::Script;
//! use cardtrick::{Control, verify};
//!
//! let script = Script::new("lowest.rhai", "fn hide(hand) { hand[0] }")?;
//! let (rules, control) = (Rules::builder().deck(5).hand(3).build()?, Control::default());
//! let replay = verify::verify(&*script.strategy().under(&rules, &control)?, &control)?;
//! assert_eq!((replay.wins(), replay.hands()), (9, 10));
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod callbacks;
mod compile;
mod limits;
mod operators;
mod program;
mod ranges;
mod sandbox;
mod sizes;
mod terms;
mod trick;
mod words;

pub(crate) use limits::Limits;
pub(crate) use program::{Program, source};
pub(crate) use ranges::Values;
pub use trick::Script;
