//! The grammar of key rules, to which a caller can add.
//!
//! A [`Digit`] is a feature of the layout that carries a value, and a [`Target`] leads from the number
//! that the digits make to a card. Each part gives its own steps, words and code, so a rule that uses it
//! has instructions, a worked example, a drill and a script like any other. `examples/new_part.rs` adds
//! one. Taking parts away shows what the search does without them:
//!
//! ```
//! use cardtrick::invent::{Family, InventOptions, invent};
//! use cardtrick::{Control, rules::Rules};
//!
//! let rules = Rules::builder().deck(15).hand(4).suits(3).build()?;
//! let mut options = InventOptions::default().parts(|_, grammar| {
//!     grammar.targets.retain(|target| target.name().ends_with("the deck"));
//! });
//! options.family = Some(Family::Key);
//! let found = invent(&rules, &options, &Control::default())?;
//! assert!(found.strategy.to_string().contains("The key is the highest card shown."));
//! # Ok::<(), cardtrick::Error>(())
//! ```

pub use super::key_grammar::Grammar;
pub use crate::strategy::Player;
pub use crate::strategy::keyed::{Digit, Row, Setting, Shown, Steps, Target, Words, Working};
