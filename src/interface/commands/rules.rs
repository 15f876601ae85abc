//! The rules as keys and as columns, and the way from the one through [`Rules`] to the other.

use crate::Result;
use crate::cards::{Deck, Notation, Pack, Wanted};
use crate::decide::reads_numbers_as_ranks;
use crate::output::{Column, Row, Type, Value};
use crate::request::{Key, Kind, Params};
use crate::rules::{OwnRule, Parameters, Rules, RulesBuilder};

const fn numbers(name: &'static str, placeholder: &'static str, help: &'static str) -> Key {
    Key::new(name, Kind::Numbers, help).placeholder(placeholder)
}

const DECK: Key = numbers("deck", "N", "Distinct cards, jokers included").default("52");
pub(crate) const PACK: Key = Key::new(
    "pack",
    Kind::Choice(&[
        "piquet",
        "short-36",
        "spanish-40",
        "spanish-48",
        "pinochle",
        "tarot",
        "numbers",
    ]),
    "A real pack with its own ranks, suits and copies, or plain numbers",
);
pub(crate) const RANKS: Key =
    Key::new("ranks", Kind::Text, "Any other pack: the ranks of each suit, from low to high")
        .placeholder("RANKS")
        .spaced();
const SUITS: Key = numbers(
    "suits",
    "S",
    "Suits, as even as possible [default: 4 for 52 to 54 cards or a suit signal, else none]",
);
const JOKERS: Key =
    numbers("jokers", "J", "How many of the cards are jokers, which form a suit of their own");
const COPIES: Key = numbers("copies", "C", "Identical decks shuffled together").default("1");
const HAND: Key = numbers("hand", "K", "Cards dealt").default("5");
pub(crate) const HIDDEN: Key =
    numbers("hidden", "H", "Cards that the guesser must name, as a set").default("1");
const CHOOSER: Key =
    Key::choice("chooser", &["assistant", "audience"], "Who picks the hidden cards");
const LAYOUT: Key = Key::choice(
    "layout",
    &["row", "circle", "gap"],
    "How the cards lie; with `gap` the hidden ones are in the row, face down",
);
const ORIENTATIONS: Key =
    numbers("orientations", "R", "Ways in which each laid card may be turned").default("1");
const FACE_DOWN: Key = Key::new("face_down", Kind::Switch, "Any laid card may lie face down");
const SIGNAL: Key = Key::choice(
    "signal",
    &["none", "suit"],
    "With `suit`, the first card must share the hidden card's suit",
);
const EXTRA: Key =
    numbers("extra", "M", "The guesser must also recover one of this many values").default("1");

const GUESSES: Key = numbers("guesses", "G", "Answers that the guesser may give").default("1");
const HECKLER: Key = Key::choice(
    "heckler",
    &["none", "neighbours", "swap", "move", "reverse", "turn"],
    "What someone may do to the layout, once, before the guesser looks",
);
pub(crate) const RULE: Key = Key::new(
    "rule",
    Kind::Path,
    "A Rhai script that defines any of legal, seen, views, answer and weight",
);

/// The rules of the game, read by [`Params::rules`].
pub(crate) const RULES: &[Key] = &[
    DECK,
    PACK,
    RANKS,
    SUITS,
    JOKERS,
    COPIES,
    HAND,
    HIDDEN,
    CHOOSER,
    LAYOUT,
    ORIENTATIONS,
    FACE_DOWN,
    SIGNAL,
    EXTRA,
    GUESSES,
    HECKLER,
    RULE,
];
/// The rules for a command that finds the size of the deck itself.
pub(crate) const RULES_BUT_DECK: &[Key] = RULES.split_at(3).1;

/// The rules of the game as leading columns, filled by [`Row::of`].
pub(crate) const RULE_COLUMNS: &[Column] = &[
    Column::new("deck", Type::Count, DECK.help).parameter(),
    Column::of(&PACK),
    Column::of(&RANKS),
    Column::new("suits", Type::Integer, "Suits; empty for a numbered deck").parameter().nullable(),
    Column::of(&JOKERS).usually(Some("0")),
    Column::of(&COPIES),
    Column::of(&HAND).usually(None),
    Column::of(&HIDDEN),
    Column::of(&CHOOSER),
    Column::of(&LAYOUT),
    Column::of(&ORIENTATIONS),
    Column::of(&FACE_DOWN),
    Column::of(&SIGNAL),
    Column::of(&EXTRA),
    Column::of(&GUESSES),
    Column::of(&HECKLER),
    Column::of(&RULE),
];
/// The columns that go with [`RULES_BUT_DECK`].
pub(crate) const RULE_COLUMNS_BUT_DECK: &[Column] = RULE_COLUMNS.split_at(3).1;

/// Read by [`Params::notation`].
pub(crate) const FIRST: Key =
    Key::choice("first", &["1", "0"], "The number of the first card of a numbered deck");

impl Params<'_> {
    /// The rules that [`RULES`] describe.
    pub(crate) fn rules(&self) -> Result<Rules> {
        self.rules_builder()?.build()
    }

    /// The same rules before they are checked, for a command that sets some of them itself.
    pub(crate) fn rules_builder(&self) -> Result<RulesBuilder> {
        let deck = self.deck()?;
        let copies = deck.pack.filter(|_| !self.given(COPIES.name)).map(Pack::copies);
        Ok(Rules::builder().wanted(deck).parameters(Parameters {
            copies: copies.map_or_else(|| self.number(COPIES.name), Ok)?,
            hand: self.number(HAND.name)?,
            hidden: self.number(HIDDEN.name)?,
            chooser: self.choice(CHOOSER.name).unwrap_or_default(),
            layout: self.choice(LAYOUT.name).unwrap_or_default(),
            orientations: self.number(ORIENTATIONS.name)?,
            face_down: self.switch(FACE_DOWN.name),
            signal: self.choice(SIGNAL.name).unwrap_or_default(),
            extra: self.number(EXTRA.name)?,
            guesses: self.number(GUESSES.name)?,
            heckler: self.choice(HECKLER.name).unwrap_or_default(),
            rule: super::code::rule(self, RULE.name)?,
        }))
    }

    /// What was said of the deck.
    fn deck(&self) -> Result<Wanted> {
        Ok(Wanted {
            size: self.big(DECK.name).filter(|_| self.given(DECK.name)).cloned(),
            suits: self.optional(SUITS.name)?,
            jokers: self.optional(JOKERS.name)?,
            pack: self.choice(PACK.name),
            ranks: self.text(RANKS.name).map(String::from),
        })
    }

    /// The deck that the keys describe, which is as large as `stored` unless they say otherwise.
    pub(crate) fn deck_in_place_of(&self, stored: &Deck) -> Result<Deck> {
        let mut deck = self.deck()?;
        if deck.size.is_none() && deck.ranks.is_none() && deck.pack.and_then(Pack::size).is_none() {
            deck.size = Some(stored.size().clone());
        }
        deck.deck()
    }

    /// The value of the rule `key` as its column would have it, however it was typed.
    pub(crate) fn rule_value(&self, key: &Key) -> Value {
        let ranks = self.text(key.name).filter(|_| key.name == RANKS.name).map(String::from);
        let deck =
            ranks.and_then(|ranks| Wanted { ranks: Some(ranks), ..Wanted::default() }.deck().ok());
        deck.map_or_else(|| self.value(key.name), |deck| deck.ranks().into())
    }

    /// How the cards of `rules` are written, given [`FIRST`].
    pub(crate) fn notation(&self, rules: &Rules) -> Notation {
        match self.text(FIRST.name) {
            Some("0") => Notation::from_zero(rules.deck()),
            _ => Notation::new(rules.deck()),
        }
    }
}

/// What a user should know of how their variant has fared under `rules`.
pub(super) fn remarks(rules: &Rules) -> impl Iterator<Item = String> {
    let ranks = "the rule reads `rank`, which in this numbered deck is a card's number; give ‹suits› \
        for ranks within suits";
    reads_numbers_as_ranks(rules).then(|| ranks.into()).into_iter().chain(rules.slowness())
}

impl Row {
    /// Starts a row with the [rule columns](RULE_COLUMNS) of the rules really used.
    pub(crate) fn of(rules: &Rules) -> Self {
        let (deck, rules) = (rules.deck(), rules.parameters());
        Self::new()
            .with(DECK.name, deck.size())
            .with(SUITS.name, deck.suits())
            .with(JOKERS.name, deck.jokers())
            .with(PACK.name, deck.pack().map(|pack| pack.to_string()))
            .with(RANKS.name, deck.listed_ranks())
            .with(COPIES.name, rules.copies)
            .with(HAND.name, rules.hand)
            .with(HIDDEN.name, rules.hidden)
            .with(CHOOSER.name, Value::word(rules.chooser))
            .with(LAYOUT.name, Value::word(rules.layout))
            .with(ORIENTATIONS.name, rules.orientations)
            .with(FACE_DOWN.name, rules.face_down)
            .with(SIGNAL.name, Value::word(rules.signal))
            .with(EXTRA.name, rules.extra)
            .with(GUESSES.name, rules.guesses)
            .with(HECKLER.name, Value::word(rules.heckler))
            .with(RULE.name, rules.rule.as_ref().map(OwnRule::name))
    }
}
