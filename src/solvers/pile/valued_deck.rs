//! The cards of one variant, and what each is worth.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Variant;
use crate::cards::{Card, Deck, Figure, List, Notation, Pack, Typed, Wanted};
use crate::words::grouped;
use crate::{Error, Result};

/// Every card is listed, in the analysis and in the deals that it gives as evidence.
const MAX_CARDS: u32 = 100_000;

const KING: u32 = 13;

/// A deck in suits, perhaps stripped of its low ranks, with the values of its cards.
///
/// A [`Card`] here is one physical card: the copies of a *face* of the deck have successive
/// numbers.
#[derive(Clone, Debug)]
pub(crate) struct ValuedDeck {
    /// The deck before stripping, which names the faces.
    full: Deck,
    /// A deck of the same shape as the faces in play.
    shape: Deck,
    copies: u32,
    variant: Variant,
}

impl ValuedDeck {
    /// The deck of `variant`, in which the size and the ranks of any real pack are filled in.
    pub(super) fn new(variant: &mut Variant) -> Result<Self> {
        let Variant { deck, suits, jokers, pack, joker_max, .. } = *variant;
        let ranks = variant.ranks.clone();
        let sized = ranks.is_some() || pack.and_then(Pack::size).is_some();
        let shape =
            Wanted { size: (!sized).then(|| deck.into()), suits, jokers, pack, ranks }.deck()?;
        let copies = pack.map_or(1, Pack::copies) as u32;
        variant.deck = shape.len().saturating_mul(copies);
        let shape = if sized || pack.is_some() {
            (variant.lowest, variant.ranks) = (2, shape.listed_ranks());
            shape
        } else {
            shape.suited()
        };
        let Variant { deck, lowest, .. } = *variant;
        if !(2..=KING).contains(&lowest) {
            return Err(Error::Invalid(format!(
                "‹lowest› is the rank that follows the ace, from 2 to {KING}, but it is {lowest}"
            )));
        }
        if joker_max == 0 {
            return Err(Error::Invalid("‹joker_max› must be at least 1".into()));
        }
        for (flag, size) in [("deck", deck), ("joker_max", joker_max)] {
            if size > MAX_CARDS {
                return Err(Error::TooBig(format!(
                    "too big: ‹{flag}={size}› is past the limit of {} for a pile trick; try a \
                     smaller one",
                    grouped(&MAX_CARDS)
                )));
            }
        }
        let stripped = shape.suits().unwrap_or(1) * (lowest - 2);
        let full = shape.resized((shape.len() + stripped).into());
        Ok(Self { full, shape, copies, variant: variant.clone() })
    }

    /// The cards in play, in the order of the deck.
    pub(super) fn cards(&self) -> impl Iterator<Item = Card> {
        (0..self.full.len() * self.copies).map(Card).filter(|&card| self.contains(card))
    }

    pub(super) fn contains(&self, card: Card) -> bool {
        self.face(card).0 < self.full.len()
            && self.rank(card).is_none_or(|rank| rank == 0 || rank + 1 >= self.variant.lowest)
    }

    pub(crate) fn suits(&self) -> u32 {
        self.shape.suits().unwrap_or(1)
    }

    pub(crate) fn jokers(&self) -> u32 {
        self.shape.jokers() * self.copies
    }

    /// What `card` shows.
    pub(super) fn face(&self, card: Card) -> Card {
        Card(card.0 / self.copies)
    }

    pub(super) fn name(&self, card: Card) -> String {
        self.names(&[card])
    }

    pub(super) fn names(&self, cards: &[Card]) -> String {
        Notation::new(&self.full).names(&cards.iter().map(|&card| self.face(card)).collect_vec())
    }

    /// The cards that `text` lists. A face that comes again is its next copy, while there is one.
    pub(super) fn read(&self, text: &str, list: List) -> Result<Vec<Card>> {
        let mut seen = BTreeMap::new();
        let copy = |face: Card| {
            let earlier = seen.entry(face).and_modify(|earlier| *earlier += 1).or_insert(0);
            Card(face.0 * self.copies + (*earlier).min(self.copies - 1))
        };
        let faces = Notation::new(&self.full).read_list(text, list)?;
        faces.into_iter().map(Typed::plain).map_ok(copy).collect()
    }

    /// The rank of `card`, from 0, with each trump a rank of its own; `None` for a joker or the fool.
    pub(super) fn rank(&self, card: Card) -> Option<u32> {
        let face = self.face(card);
        match self.full.suit(face) < self.suits() {
            true => Some(self.full.rank(face)),
            false => self.trump(card).map(|_| face.0),
        }
    }

    /// The number of `card`, if it is a trump.
    fn trump(&self, card: Card) -> Option<u32> {
        let (face, deck) = (self.face(card), &self.full);
        let is_trump = deck.has_trumps() && deck.suit(face) == self.suits();
        Some(deck.rank(face) + 1).filter(|&number| is_trump && number < deck.jokers())
    }

    pub(super) fn is_court(&self, card: Card) -> bool {
        let pictured = self.full.pack() != Some(Pack::Numbers) && self.trump(card).is_none();
        pictured && self.rank(card).is_some_and(|rank| self.full.is_court(rank))
    }

    /// The value of `card`; `None` for a joker that the spectator calls.
    pub(super) fn value(&self, card: Card) -> Option<u32> {
        let Some(rank) = self.rank(card) else { return self.variant.joker };
        match self.trump(card) {
            Some(number) => Some(number),
            None if self.full.rank_of(Figure::Ace) == Some(rank) => Some(self.variant.ace),
            None => {
                let court = self.variant.court.filter(|_| self.is_court(card));
                court.or(Some(self.full.rank_value(rank)))
            }
        }
    }

    /// The values that `card` can have as a head, all equally likely.
    pub(super) fn values(&self, card: Card) -> RangeInclusive<u32> {
        self.value(card).map_or(1..=self.variant.joker_max, |value| value..=value)
    }

    /// The number of jokers whose value the spectator calls.
    pub(crate) fn free_jokers(&self) -> u32 {
        let jokers = if self.full.has_trumps() { 1 } else { self.jokers() };
        if self.variant.joker.is_none() { jokers } else { 0 }
    }
}

/// The cards in words: `4 suits of 8 (ace, then 7 up)`.
impl fmt::Display for ValuedDeck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.variant.lowest, self.copies) {
            (2, 1) => write!(f, "{}", self.shape),
            (2, copies) => write!(f, "{copies} copies of {}", self.shape),
            (lowest, _) => write!(f, "{} (ace, then {lowest} up)", self.shape),
        }
    }
}
