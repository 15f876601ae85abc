//! The synthesis of rules that a person can learn.
//!
//! There are two [families](Family). A *key rule* is put together from [`parts`]: a key card, digits
//! that the layout carries, and a way from their number to the hidden card. A *pick rule* is a program
//! that says what to hide, and the layout then numbers the answers that the program leaves possible.
//! Whatever a search finds is replayed or proved like any other strategy. `docs/invent.md` has the
//! grammars and the methods.

mod invention;
mod key_grammar;
mod key_search;
mod language;
mod named;
mod options;
pub mod parts;
mod picking;
mod recipe;
mod script;
mod search;
mod strategy;
mod synthesis;
#[cfg(test)]
mod tests;
mod trade;

pub use invention::Invention;
pub use options::{Family, InventOptions};
pub use strategy::Invented;
pub use synthesis::invent;
pub use trade::trade;
