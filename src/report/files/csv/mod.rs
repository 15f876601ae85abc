//! The guesser's table as rows of cards, in CSV or in a workbook.
//!
//! `columns` and `form` find where its cells lie, `cells` and `row` read them, and `read` marks the
//! whole.

mod cells;
mod columns;
mod form;
mod read;
mod row;
mod write;

pub(super) use read::read;
pub(crate) use read::{ExampleRows, read_examples};
pub use read::{Fault, StrategyFile};
pub(super) use write::{write, write_orbits};
