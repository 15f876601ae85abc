//! The counting-pile trick as one family.
//!
//! Each pile is dealt so that its size and the value of its *head* add up to the same number, one
//! more than the target. The piles and the sum of their heads therefore account for a fixed number
//! of cards, which either forces a card or lets the leftover cards give the heads away.
//!
//! A [`Variant`] holds the settings, and a [`Trick`] is a variant that has a meaning. [`analyse`]
//! counts its failures exactly, [`perform`] moves the cards of one [`Deal`] and shares no formula
//! with it, and [`design`] looks for variants that force a given card.
//!
//! ```
//! use cardtrick::Control;
//! use cardtrick::pile::{self, Failure, Variant, Short, Trick};
//!
//! let mut variant = Variant::preset("sixteenth")?;
//! variant.short = Short::Fail;
//! let trick = Trick::new(variant)?;
//! assert_eq!((trick.constant(), trick.position()), (42, Some(16)));
//!
//! let analysis = pile::analyse(&trick, &Control::default())?;
//! assert_eq!(analysis.win_rate().to_string(), "4408/5525");
//! let shown = pile::perform(&trick, &analysis.losses[0].deal)?;
//! assert_eq!(shown.failure(), Some(Failure::RunsOut));
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod analysis;
mod count_down;
mod count_up;
mod counterexample;
mod deal;
mod derivation;
mod failure;
mod simulator;
mod tally;
#[cfg(test)]
mod tests;
mod trace;
mod trick;
mod valued_deck;
mod variant;

pub use analysis::{Analysis, Loss, analyse, design};
pub use deal::Deal;
pub use failure::Failure;
pub use simulator::perform;
pub use trace::{Performance, Scene};
pub use trick::Trick;
pub(crate) use variant::preset;
pub use variant::{Count, Discard, Heads, Misses, Reveal, Setup, Short, Variant, presets};
