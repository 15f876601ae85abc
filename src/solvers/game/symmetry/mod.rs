//! Permutations of the rows of a table: those that a game names, and those that are found from its rows.

mod automorphism;
mod generators;
mod group;
mod named;
mod quotient;

pub(super) use group::Group;
pub use named::Symmetry;
pub(super) use named::named;
pub(super) use quotient::Quotient;
