//! Completing a table by augmenting paths, with the fewest changes to what it has.
//!
//! ```
//! use cardtrick::rules::Rules;
//! use cardtrick::{Control, files, mend::mend};
//! # use cardtrick::cards::Notation;
//!
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("stuck.csv");
//! // Both cards of the hand 1 3 are taken.
//! std::fs::write(&path, "shown,hidden\n1,2\n3,2\n").unwrap();
//! let (rules, control) = (Rules::builder().deck(3).hand(2).build()?, Control::default());
//! let file = files::read_strategy(&path, &rules, &Notation::new(rules.deck()), &control)?;
//! let mended = mend(&*file.strategy, &control)?;
//! assert_eq!((mended.wins(), mended.added(), mended.changed()), (3, 1, 1));
//! assert_eq!(mended.paths().next().map(|path| path.len()), Some(2));
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod augment;
mod mended;

pub use augment::mend;
pub use mended::{Mended, Move, Violator};
