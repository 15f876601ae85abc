//! A program: cases on the hand, each with a way to pick the cards to hide by some number.

use std::num::NonZeroU8;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::lists::{Filter, Hand, List, Order};
use crate::cards::Card;
use crate::combinatorics::ones;
use crate::rules::Cards;

/// What one card counts for. Numbers and ranks start from 1, as they are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Measure {
    /// Its place in the deck.
    Number,
    Rank,
    /// Its suit, from 0.
    Suit,
    /// Half its number, rounded up: its place among the cards of its parity, or of its colour.
    Half,
}

impl Measure {
    /// What each card that `filter` keeps counts for.
    #[inline]
    pub(super) fn each(self, filter: Filter, hand: Hand<'_>) -> impl Iterator<Item = u64> {
        ones(filter.keep(hand)).map(move |place| hand.cards[place]).map(move |card| match self {
            Self::Number => u64::from(card.index()) + 1,
            Self::Rank => u64::from(hand.deck.rank(card)) + 1,
            Self::Suit => hand.deck.suit(card).into(),
            Self::Half => u64::from(card.index() / 2) + 1,
        })
    }
}

/// A quantity that the assistant can read off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Total {
    /// A measure, added up over the cards that a filter keeps.
    Sum(Measure, Filter),
    /// The extra value.
    Value,
}

/// A small multiple of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Term(pub(crate) u8, pub(crate) Total);

/// Up to two terms, added, divided with the remainder dropped, and raised by a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Number {
    pub(crate) terms: [Option<Term>; 2],
    pub(crate) divisor: NonZeroU8,
    pub(crate) plus: u8,
}

impl Number {
    pub(crate) const fn constant(plus: u8) -> Self {
        Self { terms: [None; 2], divisor: NonZeroU8::MIN, plus }
    }

    pub(crate) const fn sum(measure: Measure, filter: Filter) -> Self {
        Self { terms: [Some(Term(1, Total::Sum(measure, filter))), None], ..Self::constant(0) }
    }

    pub(crate) fn terms(self) -> impl Iterator<Item = Term> {
        self.terms.into_iter().flatten()
    }

    /// Far below 2⁶⁴, as long as the extra value is below 2³².
    #[inline]
    pub(crate) fn of(self, hand: Hand<'_>) -> u64 {
        let mut sum = 0;
        for &Term(times, total) in self.terms.iter().flatten() {
            let total = match total {
                Total::Sum(measure, filter) => measure.each(filter, hand).sum(),
                Total::Value => hand.value,
            };
            sum += u64::from(times) * total;
        }
        if self.divisor.get() > 1 {
            sum /= u64::from(self.divisor.get());
        }
        sum + u64::from(self.plus)
    }

    /// The formula, in a notation that has these forms for a multiple, a sum and a quotient. In a
    /// form, X stands for what is scaled and K for the constant that scales it.
    pub(super) fn formula(
        self,
        [multiple, plus, quotient]: [&str; 3],
        mut total: impl FnMut(Total) -> String,
    ) -> String {
        let scaled = |form: &str, x: String, k: u8| match k {
            1 => x,
            _ => form.replace('K', &k.to_string()).replace('X', &x),
        };
        let sum = self.terms().map(|Term(times, it)| scaled(multiple, total(it), times)).join(plus);
        let sum = (!sum.is_empty()).then(|| scaled(quotient, sum, self.divisor.get()));
        let constant = (self.plus > 0 || sum.is_none()).then(|| self.plus.to_string());
        chain!(sum, constant).join(plus)
    }

    /// How many constants it has to remember: its factors, its divisor and what it adds.
    pub(super) fn constants(self) -> usize {
        let factors = self.terms().filter(|&Term(times, _)| times != 1).count();
        factors + usize::from(self.divisor.get() > 1) + usize::from(self.plus > 0)
    }

    pub(crate) fn size(self) -> usize {
        let totals = self.terms().map(|Term(_, total)| match total {
            Total::Sum(measure, filter) => {
                1 + filter.size() + usize::from(measure == Measure::Half)
            }
            Total::Value => 1,
        });
        totals.sum::<usize>() + self.constants()
    }
}

/// The card of a list whose position, from 0, is a number modulo the length of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Pick(pub(crate) List, pub(crate) Number);

impl Pick {
    /// The place of that card in the hand.
    #[inline]
    pub(crate) fn place(self, hand: Hand<'_>) -> usize {
        let places = self.0.places(hand);
        places[(self.1.of(hand) % places.len() as u64) as usize].into()
    }

    pub(crate) fn size(self) -> usize {
        1 + self.0.size() + self.1.size()
    }
}

/// The picks of all the hidden cards, each from the cards that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Selection {
    pub(crate) first: Pick,
    /// The pick of each later card, unless the first is repeated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) later: Option<Pick>,
}

impl Selection {
    pub(crate) const fn of(first: Pick) -> Self {
        Self { first, later: None }
    }

    /// The pick of the card that goes after so many are `gone`.
    #[inline]
    pub(crate) fn pick(&self, gone: usize) -> Pick {
        self.later.filter(|_| gone > 0).unwrap_or(self.first)
    }

    /// The first `count` cards that it selects, in turn.
    #[inline]
    pub(crate) fn cards(&self, hand: Hand<'_>, count: usize) -> impl Iterator<Item = Card> {
        let mut left: Cards = hand.cards.iter().copied().collect();
        (0..count)
            .map(move |gone| left.remove(self.pick(gone).place(Hand { cards: &left, ..hand })))
    }

    /// Whether [`cards`](Self::cards) are just those `hidden`, with no work after one that is not.
    #[inline]
    pub(crate) fn hides(&self, hand: Hand<'_>, hidden: &[Card]) -> bool {
        if let [only] = hidden {
            return hand.cards[self.first.place(hand)] == *only;
        }
        let mut wanted: Cards = hidden.iter().copied().collect();
        self.cards(hand, hidden.len()).all(|card| {
            let place = wanted.iter().position(|&other| other == card);
            place.map(|place| wanted.swap_remove(place)).is_some()
        })
    }

    pub(crate) fn size(&self) -> usize {
        self.first.size() + self.later.map_or(0, Pick::size)
    }
}

/// A question about the hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Test {
    /// Does the filter keep just so many cards?
    Count(Filter, u8),
    /// Does the pick land on a card that the filter keeps?
    Lands(Pick, Filter),
    /// Is the remainder of the number below a bound?
    Below { number: Number, modulus: NonZeroU8, bound: u8 },
}

impl Test {
    #[inline]
    pub(crate) fn holds(self, hand: Hand<'_>) -> bool {
        match self {
            Self::Count(filter, count) => filter.keep(hand).count_ones() == u32::from(count),
            Self::Lands(pick, filter) => {
                let card = hand.cards[pick.place(hand)];
                ones(filter.keep(hand)).any(|place| hand.cards[place] == card)
            }
            Self::Below { number, modulus, bound } => {
                number.of(hand) % u64::from(modulus.get()) < bound.into()
            }
        }
    }

    pub(crate) fn size(self) -> usize {
        match self {
            Self::Count(..) => 1,
            Self::Lands(pick, _) => 1 + pick.size(),
            Self::Below { number, .. } => 2 + number.size(),
        }
    }
}

/// What to hide from a hand that passes some tests.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) when: Vec<Test>,
    #[serde(rename = "take")]
    pub(crate) selection: Selection,
}

/// A choice of what to hide: the first case that fits decides.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Program {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) cases: Vec<Case>,
    pub(crate) otherwise: Selection,
}

impl Program {
    /// The shortest program, which hides the lowest cards.
    pub(crate) const fn lowest() -> Self {
        Self::of(Selection::of(Pick(List::of(Filter::All, Order::Up), Number::constant(0))))
    }

    pub(crate) const fn of(otherwise: Selection) -> Self {
        Self { cases: Vec::new(), otherwise }
    }

    /// The index of the case that fits; one past the last if none does.
    #[inline]
    pub(crate) fn case(&self, hand: Hand<'_>) -> usize {
        let fits = |case: &Case| case.when.iter().all(|test| test.holds(hand));
        self.cases.iter().position(fits).unwrap_or(self.cases.len())
    }

    /// The selection of the case with this index.
    #[inline]
    pub(crate) fn selection(&self, case: usize) -> &Selection {
        self.cases.get(case).map_or(&self.otherwise, |case| &case.selection)
    }

    /// The selections of all the cases, in order.
    pub(crate) fn selections(&self) -> impl Iterator<Item = &Selection> {
        (0..=self.cases.len()).map(|case| self.selection(case))
    }

    /// The tests of all the cases, in order.
    pub(crate) fn tests(&self) -> impl Iterator<Item = Test> {
        self.cases.iter().flat_map(|case| &case.when).copied()
    }

    /// The picks of all the selections, and then those of the tests.
    pub(super) fn picks(&self) -> impl Iterator<Item = Pick> {
        let tested = self.tests().filter_map(|test| match test {
            Test::Lands(pick, _) => Some(pick),
            Test::Count(..) | Test::Below { .. } => None,
        });
        self.selections().flat_map(|it| chain!([it.first], it.later)).chain(tested)
    }

    /// The numbers of all the picks and tests.
    pub(super) fn numbers(&self) -> impl Iterator<Item = Number> {
        let tested = self.tests().filter_map(|test| match test {
            Test::Below { number, .. } => Some(number),
            Test::Count(..) | Test::Lands(..) => None,
        });
        self.picks().map(|Pick(_, number)| number).chain(tested)
    }

    /// The `count` cards to hide, from low to high.
    #[inline]
    pub(crate) fn hide(&self, hand: Hand<'_>, count: usize) -> Cards {
        let selection = self.selection(self.case(hand));
        if count == 1 {
            return Cards::from_iter([hand.cards[selection.first.place(hand)]]);
        }
        let mut hidden: Cards = selection.cards(hand, count).collect();
        hidden.sort_unstable();
        hidden
    }

    /// How many things there are to remember.
    pub(crate) fn size(&self) -> usize {
        chain!(self.tests().map(Test::size), self.selections().map(Selection::size)).sum()
    }
}
