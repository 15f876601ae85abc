//! A key and some digits: all that the guesser reads from a layout.

use std::sync::Arc;

use itertools::chain;

use super::key::Key;
use super::parts::{Digit, Row, Setting};
use crate::cards::Card;
use crate::rules::{Cards, Laid, Layout, Message, Rules};
use crate::strategy::constructions::order::Order;

/// The first numbers, on which a channel is tried beside its last.
const PROBES: u64 = 48;

/// How a layout shows a key and a number from 1.
#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub(super) rules: Rules,
    pub(crate) order: Order,
    pub(crate) key: Key,
    pub(crate) digits: Vec<Arc<dyn Digit>>,
    /// The digits in use without a key and with one.
    terms: [Vec<Term>; 2],
    /// The largest number without a key and with one, saturating.
    capacities: [u64; 2],
}

/// A digit with its share of the number.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) digit: Arc<dyn Digit>,
    /// Its place, from 1, among all the digits.
    pub(super) nth: usize,
    pub(super) radix: u64,
    /// What one unit of it is worth, saturating.
    pub(super) weight: u64,
}

impl Channel {
    /// Cards compare by `order`.
    pub(crate) fn new(rules: &Rules, order: Order, key: Key, digits: Vec<Arc<dyn Digit>>) -> Self {
        // Both are indexed by whether there is a key. Only a game with backs has a row without one.
        let (mut terms, mut capacities) = ([vec![], vec![]], [u64::from(rules.face_down()), 1]);
        for (place, digit) in digits.iter().enumerate().rev() {
            let rows: &[usize] = if digit.needs_faces() { &[1] } else { &[0, 1] };
            for &has_key in rows {
                let (radix, weight) = (digit.radix(), capacities[has_key].max(1));
                terms[has_key]
                    .insert(0, Term { digit: digit.clone(), nth: place + 1, radix, weight });
                capacities[has_key] = capacities[has_key].saturating_mul(radix);
            }
        }
        Self { rules: rules.clone(), order, key, digits, terms, capacities }
    }

    /// The largest number that it carries with a key, or else in a row of backs.
    #[inline]
    pub(crate) fn capacity(&self, has_key: bool) -> u64 {
        self.capacities[usize::from(has_key)]
    }

    pub(super) fn setting(&self) -> Setting {
        Setting { capacity: self.capacity(true), any_key: self.key.is_free() }
    }

    /// The steps that either player takes for the key and the digits.
    pub(crate) fn steps(&self) -> u64 {
        self.key.steps(self.rules.shown()) + self.digits.iter().map(|it| it.steps()).sum::<u64>()
    }

    /// The digits in use with a key, or else in a row of backs.
    #[inline]
    pub(super) fn terms(&self, has_key: bool) -> &[Term] {
        &self.terms[usize::from(has_key)]
    }

    /// The keys that the cards `shown` allow, with `None` for a row of backs.
    #[inline]
    pub(super) fn keys<'a>(&self, shown: &'a [Card]) -> impl Iterator<Item = Option<Card>> + 'a {
        let only = (!self.key.is_free()).then(|| self.find_key(shown)).flatten();
        let keys = shown.iter().filter(move |&&card| only.is_none_or(|only| only == card));
        chain!(self.rules.face_down().then_some(None), keys.copied().map(Some))
    }

    #[inline]
    pub(super) fn find_key(&self, faces: &[Card]) -> Option<Card> {
        self.key.find(self.rules.deck(), &self.order, faces)
    }

    /// The layout of the sorted cards `shown` with this `key`, for a `number` within the capacity.
    #[inline(always)]
    pub(super) fn lay(&self, shown: &[Card], key: Option<Card>, number: u64) -> Message {
        let mut cards = Cards::new();
        if let Some(key) = key {
            cards.extend(shown.iter().copied().filter(|&card| card != key));
            cards.insert(self.key.place(self.rules.deck(), shown), key);
        }
        let mut row = Row { message: Message::face_up(&cards), key };
        row.message.0.extend((cards.len()..self.rules.places()).map(|_| Laid::DOWN));
        for Term { digit, radix, weight, .. } in self.terms(key.is_some()) {
            digit.write(&mut row, (number - 1) / weight % radix);
        }
        row.message
    }

    /// The number that `row` carries. A circle is first turned to start at the key.
    #[inline]
    pub(super) fn read(&self, row: &mut Row) -> u64 {
        if self.rules.layout() == Layout::Circle {
            let start = row.message.cards().position(|card| Some(card) == row.key);
            row.places_mut().rotate_left(start.unwrap_or(0));
        }
        let value = |term: &Term| term.digit.read(row).saturating_mul(term.weight);
        self.terms(row.key.is_some()).iter().map(value).fold(1, u64::saturating_add)
    }

    /// Whether its digits leave each other and the key alone, and its numbers fit in a script.
    pub(crate) fn reads_back(&self) -> bool {
        let shown: Cards = (0..self.rules.shown() as u32).map(Card).collect();
        let fits = (1..1 << 62).contains(&self.capacity(true));
        fits && self.keys(&shown).all(|key| {
            let capacity = self.capacity(key.is_some());
            chain!([capacity], 1..capacity.min(PROBES)).all(|number| {
                let message = self.rules.seen(self.lay(&shown, key, number));
                let found = self.find_key(&message.cards().collect::<Cards>());
                (found, self.read(&mut Row { message, key: found })) == (key, number)
            })
        })
    }
}
