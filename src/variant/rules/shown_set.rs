//! The usable layouts of one shown set, numbered from 0.
//!
//! A layout is an *arrangement* and a *turning*. Arrangements go by the places of any gaps, and
//! within those by lexicographic order. Some rules restrict the first card: under a suit signal it
//! has the signalled suit, and a circle is read from its lowest card that appears once. A turning has
//! the orientations as its digits, the last place fastest, and counts slower than the arrangement.
//!
//! Against a heckler the digits go by card and not by place, and the part that can be disturbed is
//! a word of the [code](super::heckler_code).
//!
//! A circle in which every card repeats has no anchor. Its layouts are those of the row that are the
//! least of their rotations.

use std::iter::successors;

use arrayvec::ArrayVec;

use super::{Cards, Heckler, Laid, Layout, MAX_HAND, Message, Rules, least_rotation, repeats};
use crate::cards::Card;
use crate::combinatorics::{next_order, nth_order, order_count, order_rank};

/// The layouts of one shown set. Each can serve as many hands as there are guesses.
pub(crate) struct ShownSet<'a> {
    rules: &'a Rules,
    /// Sorted.
    shown: &'a [Card],
    first: First,
}

/// What may come first in a layout.
#[derive(Clone, Copy)]
enum First {
    Any,
    /// The cards at the places of this mask.
    OneOf(u32),
    /// Whatever makes the circle read least.
    Least,
}

impl<'a> ShownSet<'a> {
    /// The layouts of the sorted cards `shown`, led by a card of `suit` if one is given.
    #[inline]
    pub(crate) fn new(rules: &'a Rules, shown: &'a [Card], suit: Option<u32>) -> Self {
        let suited = |suit| {
            let places = shown.iter().enumerate();
            places.map(|(i, &card)| u32::from(rules.deck().suit(card) == suit) << i).sum()
        };
        Self::led(rules, shown, suit.map(suited))
    }

    /// [`new`](Self::new), given the mask of the places that have the suit.
    #[inline]
    pub(crate) fn led(rules: &'a Rules, shown: &'a [Card], leaders: Option<u32>) -> Self {
        let first = if let Some(leaders) = leaders {
            First::OneOf(leaders & !repeats(shown))
        } else if rules.layout() == Layout::Circle {
            let single = (repeats(shown) | repeats(shown) >> 1).trailing_ones();
            if (single as usize) < shown.len() { First::OneOf(1 << single) } else { First::Least }
        } else {
            First::Any
        };
        Self { rules, shown, first }
    }

    /// How many layouts there are, or `most` if that is less.
    pub(crate) fn count(&self, most: usize) -> usize {
        let (arrangements, turnings) = match (self.first, self.rules.code()) {
            (First::Least, _) => return self.necklaces().take(most).count(),
            (_, None) => (self.arrangements(), self.turnings()),
            (_, Some(code)) if self.heckles_turns() => {
                (self.arrangements(), code.words.len() as u64)
            }
            (_, Some(code)) => (code.words.len() as u64, self.turnings()),
        };
        arrangements.saturating_mul(turnings).min(most as u64) as usize
    }

    /// The layout of this `number`, which must be below the [`count`](Self::count).
    #[inline]
    pub(crate) fn layout(&self, number: u64) -> Option<Message> {
        let split = |by: u64| Some((number.checked_rem(by)?, number / by));
        let (arrangement, turning) = match (self.first, self.rules.code()) {
            (First::Least, _) => return self.necklaces().nth(number as usize),
            (_, None) if self.rules.orientations() == 1 => (number, 0),
            (_, None) => split(self.arrangements())?,
            (_, Some(code)) if self.heckles_turns() => {
                let (arrangement, word) = split(self.arrangements())?;
                (arrangement, (*code.words.get(word as usize)?).into())
            }
            (_, Some(code)) => {
                let (word, turning) = split(code.words.len() as u64)?;
                (code.words[word as usize].into(), turning)
            }
        };
        self.compose(arrangement, turning)
    }

    /// The number, if it is below `most`, of the layout that `message` is or that a heckler has made
    /// it from. It must show these cards.
    #[inline]
    pub(crate) fn number(&self, message: &Message, most: u64) -> Option<u64> {
        if let First::Least = self.first {
            let seen = self.rules.seen(message.clone());
            return (0..most).zip(self.necklaces()).find(|(_, it)| *it == seen).map(|it| it.0);
        }
        let (arrangement, turning) = self.parts(message)?;
        let (low, high, base) = match self.rules.code() {
            None if turning == 0 => (arrangement, 0, 0),
            None => (arrangement, turning, self.arrangements()),
            Some(code) if self.heckles_turns() => {
                (arrangement, code.meaning(turning)?, self.arrangements())
            }
            Some(code) => (code.meaning(arrangement)?, turning, code.words.len() as u64),
        };
        high.checked_mul(base)?.checked_add(low).filter(|&number| number < most)
    }

    /// Whether the digits of a turning go by card. This must not ask for a heckler's code, since the
    /// search for that comes here.
    fn goes_by_card(&self) -> bool {
        self.rules.heckler() != Heckler::None || self.rules.code().is_some()
    }

    fn heckles_turns(&self) -> bool {
        self.rules.heckler() == Heckler::Turn
    }

    /// The orders of the shown cards.
    pub(crate) fn orders(&self) -> u64 {
        match self.first {
            First::OneOf(places) => self.led_by(places).map(|order| order_count(&order[1..])).sum(),
            First::Any | First::Least => order_count(self.shown),
        }
    }

    pub(crate) fn arrangements(&self) -> u64 {
        self.orders().saturating_mul(if self.has_gaps() { order_count(&self.gaps()) } else { 1 })
    }

    /// Saturating.
    pub(crate) fn turnings(&self) -> u64 {
        u64::from(self.rules.orientations()).saturating_pow(self.shown.len() as u32)
    }

    fn has_gaps(&self) -> bool {
        self.rules.layout() == Layout::Gap
    }

    /// Which places are gaps in the first arrangement: the last.
    fn gaps(&self) -> ArrayVec<bool, MAX_HAND> {
        (0..self.rules.places()).map(|place| place >= self.shown.len()).collect()
    }

    /// The layout with this `arrangement` and `turning`, whether or not a code has it.
    #[inline]
    pub(crate) fn compose(&self, arrangement: u64, turning: u64) -> Option<Message> {
        if !self.has_gaps() {
            return Some(self.turned(&self.order(arrangement)?, turning));
        }
        let (mut gaps, orders) = (self.gaps(), self.orders());
        nth_order(&mut gaps, arrangement.checked_div(orders)?);
        let mut faces = self.turned(&self.order(arrangement % orders)?, turning).0.into_iter();
        let places = gaps.into_iter().map(|gap| if gap { Some(Laid::DOWN) } else { faces.next() });
        places.collect::<Option<_>>().map(Message)
    }

    /// The arrangement and the turning of `message`, unless they pass 64 bits.
    #[inline]
    pub(crate) fn parts(&self, message: &Message) -> Option<(u64, u64)> {
        let mut order = Cards::new();
        message.cards().for_each(|card| order.push(card));
        let mut start = 0;
        let mut arrangement = match self.first {
            First::Any | First::Least => order_rank(&order),
            First::OneOf(leaders) => {
                if self.rules.layout() == Layout::Circle {
                    let anchor = self.shown[leaders.trailing_zeros() as usize];
                    start = order.iter().position(|&card| card == anchor)?;
                    order.rotate_left(start);
                }
                let earlier = self.led_by(leaders).take_while(|other| other[0] < order[0]);
                earlier.map(|other| order_count(&other[1..])).sum::<u64>() + order_rank(&order[1..])
            }
        };
        if self.has_gaps() {
            let gaps: ArrayVec<bool, MAX_HAND> =
                message.0.iter().map(|it| it.card().is_none()).collect();
            arrangement += order_rank(&gaps) * self.orders();
        }
        if message.0.iter().all(|laid| laid.turn() == 0) {
            return Some((arrangement, 0));
        }
        let mut faces = message.0.clone();
        faces.retain(|laid| laid.card().is_some());
        faces.rotate_left(start);
        if self.goes_by_card() {
            faces.sort_unstable();
        }
        let base = u64::from(self.rules.orientations());
        let digit =
            |turning: u64, laid: &Laid| turning.checked_mul(base)?.checked_add(laid.turn().into());
        Some((arrangement, faces.iter().try_fold(0, digit)?))
    }

    #[inline]
    fn order(&self, mut rank: u64) -> Option<Cards> {
        let mut order: Cards = self.shown.iter().copied().collect();
        if let First::OneOf(places) = self.first {
            order = self.led_by(places).find(|order| {
                let count = order_count(&order[1..]);
                rank.checked_sub(count).map(|rest| rank = rest).is_none()
            })?;
            nth_order(&mut order[1..], rank);
        } else {
            nth_order(&mut order, rank);
        }
        Some(order)
    }

    /// For each of `places`, its card and then the others sorted.
    fn led_by(&self, places: u32) -> impl Iterator<Item = Cards> + '_ {
        (0..self.shown.len()).filter(move |i| places >> i & 1 == 1).map(|i| {
            let mut order: Cards = self.shown.iter().copied().collect();
            (0..i).rev().for_each(|j| order.swap(j, j + 1));
            order
        })
    }

    /// `order` with its cards turned by the digits of `turns`.
    #[inline]
    fn turned(&self, order: &[Card], mut turns: u64) -> Message {
        let base = u64::from(self.rules.orientations());
        let mut message = Message::face_up(order);
        for digit in (0..order.len()).rev() {
            if turns == 0 {
                break;
            }
            let by_card = || order.iter().position(|&card| card == self.shown[digit]);
            let place = if self.goes_by_card() { by_card() } else { None };
            let laid = &mut message.0[place.unwrap_or(digit)];
            *laid = laid.turned((turns % base) as u32);
            turns /= base;
        }
        message
    }

    fn necklaces(&self) -> impl Iterator<Item = Message> + '_ {
        (0..self.turnings())
            .flat_map(move |turns| {
                let sorted: Cards = self.shown.iter().copied().collect();
                let orders = successors(Some(sorted), |order| {
                    let mut order = order.clone();
                    next_order(&mut order).then_some(order)
                });
                orders
                    .take_while(|order| order[0] == self.shown[0])
                    .map(move |order| self.turned(&order, turns))
            })
            .filter(|message| least_rotation(message.places()) == 0)
    }
}
