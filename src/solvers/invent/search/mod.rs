//! Counterexample-guided synthesis of a program, which scores shown sets and plays no hand.
//!
//! An *example* is a shown set with the answers that compete for its layouts. A program is
//! *consistent* if it costs nothing on any example of a *sample*. New programs come from a *sketch*,
//! which is a program with a hole, by filling the hole with the shortest parts of the *grammar*. A
//! search by `cases` looks for a consistent program, and a `local` search improves the best one.

mod cases;
mod enumeration;
mod example;
pub(super) mod grammar;
mod local;
pub(super) mod sample;
mod sketch;
mod state;

pub(super) use example::{Objective, work};
pub(super) use state::{SHALLOW, Search, with_grace};
