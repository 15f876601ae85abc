//! Strategies in files: one way in, [`read_strategy`], and one way out, [`Destination`].
//!
//! ```
//! use cardtrick::cards::Notation;
//! use cardtrick::rules::Rules;
//! use cardtrick::{Control, files};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("student.csv");
//! std::fs::write(&path, "shown;hidden\n1;2\n2;3\n1;3\n").unwrap();
//! let rules = Rules::builder().deck(3).hand(2).build()?;
//! let file = files::read_strategy(&path, &rules, &Notation::new(rules.deck()), &Control::default())?;
//! assert_eq!(file.strategy.entries(), Some(2));
//! assert_eq!(file.faults[0].line, 4);
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod compact;
pub(crate) mod csv;
mod disk;
mod rows;
pub(crate) mod spreadsheet;
mod store;
mod strategies;
mod text;

pub use csv::{Fault, StrategyFile};
pub use disk::Disk;
pub(crate) use spreadsheet::{Schema, Spreadsheet};
pub(crate) use store::{AtomicFile, read};
pub use store::{PendingFile, Store};
pub use strategies::{Destination, read_strategy};
pub(crate) use strategies::{is_compact, read_for_deck};
pub(crate) use text::{decode, text};
