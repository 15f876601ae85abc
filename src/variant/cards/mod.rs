//! Cards, decks, and the names by which people know them.

mod deck;
mod meaning;
mod notation;
mod pack;
mod reading;
mod spelling;

pub(crate) use deck::Wanted;
pub use deck::{Card, Deck};
pub use notation::Notation;
pub use pack::Pack;
pub(crate) use reading::{List, Typed, refuse};
pub(crate) use spelling::{Figure, parse_suits, suit_letter};
