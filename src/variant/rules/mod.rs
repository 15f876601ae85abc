//! The game, defined once: what is dealt, what may be laid out, and what the guesser sees.
//!
//! An assistant faces a [`Situation`] and makes a [`Play`]: some cards hidden, the others laid out
//! as a [`Message`]. The guesser sees the message alone and gives an [`Answer`].

mod builder;
mod capacity;
mod code_search;
mod counts;
mod dealer;
mod definition;
mod heckler_code;
mod laid;
mod legal;
mod listing;
pub(crate) mod methods;
mod numbering;
mod own;
mod parameters;
mod play;
mod shown_set;
mod situations;
mod typed;
mod views_as_code;

pub use builder::RulesBuilder;
pub(crate) use capacity::Capacity;
pub(crate) use dealer::Dealer;
pub use definition::Rules;
pub use laid::{Laid, MAX_HAND};
pub use legal::Illegal;
pub(crate) use legal::least_rotation;
pub(crate) use listing::split;
pub(crate) use numbering::{message_number, message_numbers};
pub(crate) use own::{
    Argument, Call, Fault, Field, Form, Functions, Operator, Partitions, Reads, Role, Term, Tree,
    is_symbolic,
};
pub use own::{Face, OwnRule, Percept, Reply};
pub use parameters::{Chooser, Heckler, Layout, Signal};
pub(crate) use parameters::{Parameters, Variation};
pub use play::{Answer, Message, Play, Situation};
pub(crate) use play::{Cards, repeats, take, takes_first};
pub(crate) use shown_set::ShownSet;
pub(crate) use situations::{Indices, Run, Situations, cards};
