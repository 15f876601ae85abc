//! The constructions and conventions that explain some examples of a trick.
//!
//! ```
//! use cardtrick::cards::Notation;
//! use cardtrick::identify::identify;
//! use cardtrick::rules::{Play, Rules};
//! use cardtrick::Control;
//!
//! let rules = Rules::builder().build()?;
//! let notation = Notation::new(rules.deck());
//! let seen = Play::new(&notation.parse_cards("KS")?, notation.parse_message("7S QH 8C 3D")?)?;
//! let found = identify(&rules, &[seen], &Control::default())?;
//! assert_eq!(found.best[0].flags(), "--strategy cyclic");
//! assert!(!found.is_decided);
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod candidates;
mod ranking;

pub use candidates::Explanation;
pub(crate) use candidates::{CONSTRUCTIONS, Game, flags};
pub use ranking::{Identification, identify};
pub(crate) use ranking::{MAX_EXAMPLES, identify_among};
