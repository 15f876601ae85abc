//! The keys on which handouts differ.

use super::rules;
use crate::Result;
use crate::request::{Key, Kind, Params};
use crate::strategy::Convention;

const SUIT_ORDER: Key =
    Key::new("suit_order", Kind::Text, "The suits from low to high [default: CDHS]")
        .placeholder("SUITS");

const ACE: Key = Key::new(
    "ace",
    Kind::Choice(&["low", "high"]),
    "Where the ace stands when cards compare [default: as in the pack, so low in the usual one]",
);

const KING: Key = Key::choice(
    "king",
    &["high", "low"],
    "With `low`, the king is the lowest rank when cards compare",
);

pub(crate) const DIRECTION: Key = Key::choice(
    "direction",
    &["forwards", "backwards"],
    "For cyclic, which way the guesser counts from the card that shows the suit",
);

const ORDER_BY: Key =
    Key::choice("order_by", &["rank", "suit"], "What is looked at first when cards compare");

pub(crate) const KEY_POSITION: Key = Key::new(
    "key_position",
    Kind::Text,
    "For cyclic, the place of the card that shows the suit: a number, or `sum` to let the ranks say",
)
.placeholder("PLACE")
.default("1");

pub(crate) const CODE: Key = Key::new(
    "code",
    Kind::Text,
    "For cyclic, the orders for 1, 2, 3... steps [default: \"LMH LHM MLH MHL HLM HML\"]",
)
.placeholder("WORDS");

/// How cards compare.
pub(crate) const ORDER: &[Key] = &[SUIT_ORDER, ACE, KING, ORDER_BY];

/// Read by [`convention`].
pub(crate) const CONVENTIONS: &[Key] =
    &[SUIT_ORDER, ACE, KING, ORDER_BY, KEY_POSITION, DIRECTION, CODE, rules::FIRST];

/// The convention that [`CONVENTIONS`] describe.
pub(crate) fn convention(params: &Params) -> Result<Convention> {
    let keys = CONVENTIONS.iter().filter(|key| key.name != rules::FIRST.name);
    let mut given = keys.filter_map(|key| Some((key.name, params.text(key.name)?)));
    given.try_fold(Convention::default(), |convention, (name, value)| convention.with(name, value))
}
