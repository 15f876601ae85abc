//! A game as a formula, the SAT solver that is asked about it, and the checker of its refutations.

mod checker;
mod clauses;
pub(super) mod dimacs;
mod formula;
mod solver;

pub(super) use checker::{Checked, check};
pub(super) use clauses::Clauses;
pub(super) use formula::{formula, pruned, pruned_literals};
pub(super) use solver::{Reply, Solver};

#[cfg(test)]
mod tests;
