//! A card as a user's own code sees it.

use std::cmp::Ordering;
use std::fmt;

use super::term::{Field, Operator, Reads, Term};
use super::trace;
use crate::cards::{Card, Deck};
use crate::rules::Laid;

/// A card as it is handed to a rule or a strategy of one's own. Cards compare by their index.
///
/// Answers are remembered by what was read of the cards, so a face must be read on the thread of the
/// call that it was handed to.
#[derive(Clone, Copy)]
pub struct Face {
    /// By [`Field`].
    values: [u32; 4],
    /// The suit of the jokers, if the deck has any.
    jokers: Option<u32>,
    /// Its place among the cards of a call, if it is one of them.
    slot: Option<u8>,
    /// Whether the code has turned it, so that its orientation is no longer that of the card in its slot.
    is_turned: bool,
}

impl Face {
    /// `card` of `deck`, in orientation `turn`.
    #[inline]
    pub fn new(deck: &Deck, card: Card, turn: u32) -> Self {
        let suit = if deck.suits().is_some() { deck.suit(card) } else { card.index() % 4 };
        let jokers = deck.suits().filter(|_| deck.jokers() > 0);
        let rank = if jokers == Some(suit) { 0 } else { deck.rank(card) + 1 };
        Self { values: [suit, rank, card.index(), turn], jokers, slot: None, is_turned: false }
    }

    /// The greatest value of each field in `deck`, whose cards have so many `orientations`.
    pub(super) fn greatest(deck: &Deck, orientations: u32) -> [u32; 4] {
        let suit = deck.suits().unwrap_or(4) - u32::from(deck.jokers() == 0);
        [suit, deck.suit_size(0), deck.len() - 1, orientations - 1]
    }

    /// The same card in orientation `turn`.
    #[must_use]
    pub fn turned(&self, turn: u32) -> Self {
        Self { is_turned: true, ..self.lying(turn) }
    }

    /// The same card as it is handed to a call, if it lies in orientation `turn`.
    #[inline]
    pub(crate) fn lying(mut self, turn: u32) -> Self {
        self.values[Field::Turn as usize] = turn;
        self
    }

    /// A card of `deck` of which only the suit is real.
    pub(crate) fn of_suit(deck: &Deck, suit: u32) -> Self {
        Self { values: [suit, 1, 0, 0], ..Self::new(deck, Card(0), 0) }
    }

    pub(super) fn in_slot(self, slot: usize) -> Self {
        Self { slot: Some(slot as u8), ..self }
    }

    /// The value of `field`, unrecorded.
    #[inline]
    pub(super) fn peek(&self, field: Field) -> u32 {
        self.values[field as usize]
    }

    /// The card as it lies, unrecorded. If `faces` have one in its slot, it is that one.
    #[inline]
    pub(crate) fn laid(&self, faces: &[Self]) -> Laid {
        let card = self.slot.and_then(|slot| faces.get(usize::from(slot))).unwrap_or(self);
        let turn = if self.is_turned { self } else { card }.peek(Field::Turn);
        Laid::up(Card(card.peek(Field::Index))).turned(turn)
    }

    /// What a function shows of its cards by giving this one back. A card of the call that is
    /// unchanged shows nothing, and any other is as if its index had been read.
    pub(super) fn reads_in_reply(&self) -> Reads {
        if self.slot.is_some() && !self.is_turned {
            Reads::NOTHING
        } else {
            Reads::of(Field::Index)
        }
    }

    /// `field` as a term, for code that is [traced](trace::is_symbolic) on terms.
    pub(crate) fn term(&self, field: Field) -> Term {
        let slot = self.slot.filter(|_| field != Field::Turn || !self.is_turned);
        trace::field(slot, field, self.peek(field))
    }

    /// The value of `field`.
    #[inline]
    pub(crate) fn read(&self, field: Field) -> u32 {
        if trace::is_recording(Reads::of(field)) {
            self.term(field).resolve();
        }
        self.peek(field)
    }

    /// Whether the comparison `operator` holds of its index and that of `other`.
    #[inline]
    pub(crate) fn compares(&self, operator: Operator, other: &Self) -> bool {
        if trace::is_recording(Reads::ORDER) {
            return Term::holds(operator, &self.term(Field::Index), &other.term(Field::Index));
        }
        operator.apply(self.peek(Field::Index).into(), other.peek(Field::Index).into()) == 1
    }

    /// Its place in the deck's order, from 0.
    #[inline]
    pub fn index(&self) -> u32 {
        self.read(Field::Index)
    }

    /// Its rank within its suit, from 1, or 0 for a joker. In a numbered deck it is the index plus one.
    #[inline]
    pub fn rank(&self) -> u32 {
        self.read(Field::Rank)
    }

    /// Its suit, from 0, in the order C D H S. The jokers come after the last suit. A numbered card
    /// has the suit that it would have among four.
    #[inline]
    pub fn suit(&self) -> u32 {
        self.read(Field::Suit)
    }

    /// Whether its suit is D or H.
    #[inline]
    pub fn red(&self) -> bool {
        matches!(self.suit(), 1 | 2) && !self.joker()
    }

    /// Whether it is a joker, or a trump of the tarot pack.
    #[inline]
    pub fn joker(&self) -> bool {
        self.jokers.is_some_and(|jokers| self.suit() == jokers)
    }

    /// Its orientation, from 0.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.read(Field::Turn)
    }

    /// The card itself.
    #[inline]
    pub fn card(&self) -> Card {
        Card::from_index(self.index())
    }
}

impl PartialEq for Face {
    fn eq(&self, other: &Self) -> bool {
        self.compares(Operator::Equal, other)
    }
}

impl Eq for Face {}

impl PartialOrd for Face {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    // Each of these is one test in a trace, where `cmp` would be two.
    fn lt(&self, other: &Self) -> bool {
        self.compares(Operator::Less, other)
    }

    fn gt(&self, other: &Self) -> bool {
        other < self
    }

    fn le(&self, other: &Self) -> bool {
        !other.lt(self)
    }

    fn ge(&self, other: &Self) -> bool {
        !self.lt(other)
    }
}

impl Ord for Face {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.compares(Operator::Less, other) {
            Ordering::Less
        } else if self == other {
            Ordering::Equal
        } else {
            Ordering::Greater
        }
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Face").field("index", &self.index()).field("turn", &self.turn()).finish()
    }
}
