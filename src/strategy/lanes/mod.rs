//! Twins of the strategies that play hundreds of hands at once, for the replay and the measures.
//!
//! Hands are stored a [`Column`] to a place, so each step is one short loop over the lanes that
//! the compiler turns into vector code, whatever the hand size. Each twin is compiled for several
//! instruction sets, chosen at run time. A searched table's twin covers the built-in rules, and
//! the others one hidden card and a plain row. The tests hold each against its strategy on every hand.

mod codes;
mod columns;
mod cyclic;
mod deal;
mod ranks;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod twin;

pub(crate) use columns::{Column, LANES, Suits, across};
pub(super) use cyclic::CyclicLanes;
pub(crate) use deal::deal;
pub(super) use sum::SumLanes;
pub(super) use table::TableLanes;
pub use twin::Lanes;
pub(crate) use twin::{Form, NONE, suits_lanes};
