//! Whether a version of the trick can be done, and how well, without listing its hands.
//!
//! With every card face up a strategy is a matching of hands to messages. Hands and messages fall
//! into a few classes that the rules cannot tell apart, and a maximum matching is as large as a
//! maximum flow between the classes. The minimum cut is a Hall violator: some classes of hands that
//! outnumber all the messages they can show. A separate checker confirms both before they are
//! reported. `docs/model.md` has the proofs and the limits.

mod budget;
mod check;
pub(crate) mod class_graph;
pub(crate) mod classes;
mod decision;
mod exchange;
pub(crate) mod face_down;
mod guesser;
pub(crate) mod holding;
mod limit;
mod one_deck;
pub(crate) mod route;
mod scan;
mod sizes;
mod spread;
pub(crate) mod suited;
mod words;

pub use decision::{Decision, Limit, Obstruction, Verdict};
pub(crate) use guesser::Assistant;
pub use limit::limit;
pub use one_deck::decide;
pub(crate) use one_deck::{decide_with_assistant, for_each_in_violator};
pub(crate) use scan::reads_numbers_as_ranks;
pub use words::Class;
