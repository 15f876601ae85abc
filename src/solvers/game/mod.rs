//! Any finite game of an assistant and a guesser.
//!
//! The assistant knows the *situation* and picks a *move*. The guesser sees one of that move's
//! *views*, the worst for the pair, and gives the answers that a [`Table`] lists for what is
//! *seen*. Implement [`Game`] and write it out as a [`Listing`], or list a well-known game, and
//! [`solve`] finds a table that wins the most situations, with the reason why none wins more.
//!
//! ```
//! use cardtrick::decide::Verdict;
//! use cardtrick::game::{Game, Listing, Settings, solve};
//! use cardtrick::{Control, Result};
//!
//! /// The assistant is dealt two of four numbers and shows one. The guesser names the other.
//! struct ShowOne;
//!
//! impl Game for ShowOne {
//!     type Situation = u8; // The two digits of the hand.
//!     type Move = u8;
//!     type Seen = u8;
//!     type Answer = u8;
//!
//!     fn situations(&self) -> Result<impl Iterator<Item = u8>> {
//!         Ok([12, 13, 14, 23, 24, 34].into_iter())
//!     }
//!     fn moves(&self, hand: &u8) -> Result<Vec<u8>> {
//!         Ok(vec![hand / 10, hand % 10])
//!     }
//!     fn views(&self, _hand: &u8, shown: &u8) -> Result<Vec<u8>> {
//!         Ok(vec![*shown])
//!     }
//!     fn answers(&self, hand: &u8, shown: &u8, _seen: &u8) -> Result<Vec<u8>> {
//!         Ok(vec![hand / 10 + hand % 10 - shown])
//!     }
//! }
//!
//! let control = Control::default();
//! let solution = solve(&Listing::of(&ShowOne, &control)?, &Settings::default(), &control)?;
//! assert_eq!((solution.verdict, solution.wins, solution.at_most), (Verdict::Infeasible, 4, 4));
//! # Ok::<(), cardtrick::Error>(())
//! ```
//!
//! No search is trusted. Wins are those of a replay, which reads the listing and the table alone.
//! An upper bound is a count, or a refutation that a checker apart from the solver has confirmed.

mod bound;
mod colours;
mod counting;
mod definition;
mod exchange;
pub(crate) mod files;
mod linear;
mod listing;
mod lists;
mod local_search;
mod primal_dual;
mod problem;
mod puzzles;
mod replay;
mod sat;
#[cfg(feature = "script")]
pub(crate) mod script;
mod search;
mod solution;
mod solve;
mod symmetry;
mod texts;
pub(crate) mod trick;

#[cfg(feature = "python")]
pub(crate) use definition::estimated_size;
pub use definition::{Game, Table};
pub(crate) use exchange::Question;
pub use listing::Listing;
pub use solution::{Evidence, Method, Solution};
pub(crate) use solve::best_so_far;
pub use solve::{Settings, check_table, solve};
pub use symmetry::Symmetry;
