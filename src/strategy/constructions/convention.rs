//! The choices on which handouts differ, none of which changes how often a construction wins.

use itertools::Itertools;

use super::code::Code;
use crate::cards::{parse_suits, suit_letter};
use crate::rules::Rules;
use crate::words::quoted;
use crate::{Error, Result};

/// Which way the guesser counts from the key card to the hidden one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    /// Up the ranks: one step from the seven is the eight.
    #[default]
    Forwards,
    /// Down the ranks: one step from the seven is the six.
    Backwards,
}

/// What is looked at first when cards are compared. The other breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum OrderBy {
    /// The rank: AC, AD, AH, AS, 2C and so on.
    #[default]
    Rank,
    /// The suit: AC, 2C, up to KC, then AD.
    Suit,
}

/// Where the key card is laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyPosition {
    /// Always in this place, counted from 1.
    Place(usize),
    /// In the place, counted from 0, that is the sum of the shown ranks (ace 1, king 13) modulo
    /// the number of cards shown. An audience finds this much harder to spot.
    Sum,
}

impl Default for KeyPosition {
    fn default() -> Self {
        Self::Place(1)
    }
}

/// How two performers have agreed to compare cards and to lay them out.
///
/// ```
/// use cardtrick::strategy::Convention;
///
/// let handout = Convention::default().with("suit_order", "HCDS")?.with("order_by", "suit")?;
/// assert_ne!(handout, Convention::default());
/// assert!(Convention::default().with("code", "LMH LMH").is_err());
/// # Ok::<(), cardtrick::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Convention {
    /// The suits from low to high, or none for the deck's own order.
    pub(super) suits: Vec<u32>,
    /// `None` leaves it where the pack has it.
    pub(super) ace_is_high: Option<bool>,
    pub(super) king_is_low: bool,
    pub(crate) direction: Direction,
    pub(crate) order_by: OrderBy,
    pub(super) key_position: KeyPosition,
    pub(super) code: Code,
}

impl Convention {
    /// Makes one choice, by the name and the value that it has on the command line and in Python.
    /// The last three concern [`Cyclic`](super::Cyclic) alone.
    ///
    /// | name | value | default |
    /// | --- | --- | --- |
    /// | `suit_order` | the suits from low to high, as letters or symbols | `CDHS` |
    /// | `ace` | `low` or `high` | as in the pack, so low in the usual one |
    /// | `king` | `low` puts it below every other rank, and `high` leaves it in its place | `high` |
    /// | `order_by` | `rank` or `suit`, whichever is compared first | `rank` |
    /// | `key_position` | the key card's place from 1, or `sum` to let the shown ranks say | `1` |
    /// | `direction` | `forwards` or `backwards` round the cycle | `forwards` |
    /// | `code` | the orders for 1, 2, 3 … steps, as `LHM` or `132` | dictionary order |
    pub fn with(mut self, name: &str, value: &str) -> Result<Self> {
        let invalid = |cause| Error::Invalid(format!("‹{name}›: {cause}"));
        match (name, value.trim()) {
            ("suit_order", _) => {
                self.suits = parse_suits(value).map_err(invalid)?;
                if let Some(&suit) = self.suits.iter().duplicates().next() {
                    return Err(invalid(format!("the suit {} is named twice", suit_letter(suit))));
                }
            }
            ("ace", end @ ("low" | "high")) => self.ace_is_high = Some(end == "high"),
            ("king", end @ ("low" | "high")) => self.king_is_low = end == "low",
            ("order_by", "rank") => self.order_by = OrderBy::Rank,
            ("order_by", "suit") => self.order_by = OrderBy::Suit,
            ("key_position", sum) if sum.eq_ignore_ascii_case("sum") => {
                self.key_position = KeyPosition::Sum;
            }
            ("key_position", place) => {
                let cause = "is neither a place, counted from 1, nor `sum`";
                let refusal = |_| invalid(format!("{} {cause}", quoted(place)));
                self.key_position = KeyPosition::Place(place.parse().map_err(refusal)?);
            }
            ("direction", "forwards") => self.direction = Direction::Forwards,
            ("direction", "backwards") => self.direction = Direction::Backwards,
            ("code", words) => self.code = Code::parse(words).map_err(invalid)?,
            _ => {
                let [name, value] = [name, value].map(quoted);
                return Err(Error::Invalid(format!("no convention has {name} set to {value}")));
            }
        }
        Ok(self)
    }

    /// Says which way the guesser counts round the cycle.
    pub(crate) fn direction(self, direction: Direction) -> Self {
        Self { direction, ..self }
    }

    /// `rules`, with suits if the cards of the usual deck compare otherwise than in its own order.
    pub(super) fn fit(&self, rules: &Rules) -> Rules {
        let reorders = !self.suits.is_sorted()
            || self.ace_is_high == Some(true)
            || self.king_is_low
            || self.order_by != OrderBy::Rank;
        if reorders { rules.with_suits() } else { rules.clone() }
    }
}
