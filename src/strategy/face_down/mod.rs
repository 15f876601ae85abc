//! Strategies that lay cards face down.
//!
//! A message with some cards face down serves every hand that holds its face-up cards and the card
//! that it names. Those cards together are a *block*, and a hand is won if it contains one.

mod level;
mod payload;
mod slots;
mod table;

pub(crate) use level::Level;
pub(crate) use slots::slot_count;
pub use table::OrbitTable;
pub(crate) use table::{check_rules, special_count};
