//! Code that a user brings, in Rhai, Python or Rust, and the one way in which it is run.
//!
//! | file | job |
//! | --- | --- |
//! | [`functions`] | functions by name, from any language, and Rust closures as such |
//! | [`face`], [`reply`] | what a function is given, and what it gives back |
//! | [`term`], [`trace`] | numbers that remember how they were computed, and the record of a call |
//! | [`tree`] | the decision tree that stands in for a function |
//! | [`masks`], [`symmetry`] | a constraint's tree on many hands at once, and the symmetry that it proves |
//! | [`rule`], [`asking`] | the functions of a variant, and the questions that rules put to them |

mod asking;
mod face;
mod functions;
mod masks;
mod reply;
mod rule;
mod symmetry;
mod term;
mod trace;
mod tree;

pub use face::Face;
pub(crate) use functions::{Argument, Fault, Functions, Role};
pub(crate) use masks::Partitions;
pub(crate) use reply::Form;
pub use reply::{Percept, Reply};
pub use rule::OwnRule;
pub(super) use rule::stamp;
pub(crate) use term::{Field, Operator, Reads, Term};
pub(crate) use trace::is_symbolic;
pub(super) use tree::Trees;
pub(crate) use tree::{Call, Tree};
