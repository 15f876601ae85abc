//! Closed forms, by which the players number the answers without trying every card.
//!
//! The *pool* is the set of cards among which the guesser must choose: the deck, or under a suit
//! signal the suit that is signalled. Fix the shown cards, and suppose two things of a pick. First,
//! whichever card of the pool completes the hand, the list has the same length L, holds that card
//! once, and has the cards of the pool together from low to high. Second, the number grows by one
//! from each card of the pool to the next.
//!
//! Let a stand-in at the bottom of the pool have the position Q in the list, and give the number T.
//! A card with u unshown and p shown cards of the pool below it then has the position Q + p, and
//! gives the number T + u + p. So it is picked exactly when u ≡ Q − T (mod L), and the candidates
//! are every Lth unshown card of the pool.

use itertools::{Itertools, chain};

use super::lists::Attribute::Suit;
use super::lists::Filter::{All, Commonest, Shared};
use super::lists::{Hand, List, Order};
use super::program::{Measure, Number, Pick, Program, Test};
use crate::cards::{Card, Notation};
use crate::rules::{Chooser, Rules, Signal};

/// Which of the unshown cards of the pool are answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClosedForm {
    /// Each in turn, as far as there are answers.
    Each,
    /// Every Lth, as above.
    Stride,
}

/// The answers of one shown set, as places from 0 among the unshown cards of the pool.
pub(crate) struct Progression {
    pub(crate) first: u64,
    pub(crate) step: u64,
    /// How the guesser finds those two.
    pub(crate) working: Option<String>,
}

/// With no suit signal, the remainder by the size of the `hand` that R gives to the sum of the shown
/// cards. The stand-in has the position 0, and adds 1 to the sum that `number` takes.
pub(crate) fn remainder(number: Number, hand: u64) -> u64 {
    hand - 1 - u64::from(number.plus) % hand
}

impl Program {
    /// The closed form that holds in every case of this program, if there is one.
    pub(crate) fn closed_form(&self, rules: &Rules) -> Option<ClosedForm> {
        let by_suit = rules.signal() == Signal::Suit;
        if (rules.copies(), rules.extra()) != (1, 1) || rules.rule().is_some() {
            return None;
        }
        if rules.chooser() == Chooser::Audience || *self == Self::lowest() && !by_suit {
            return Some(ClosedForm::Each);
        }
        // These lists have the same length whichever card of the pool completes the hand.
        let (lists, order, measure) = match by_suit {
            true => (&[All, Shared(Suit), Commonest(Suit)][..], Order::By(Suit), Measure::Rank),
            false => (&[All][..], Order::Up, Measure::Number),
        };
        let known = |test| match test {
            Test::Count(filter, _) => filter == All || by_suit && filter.attribute() == Some(Suit),
            Test::Lands(..) | Test::Below { .. } => false,
        };
        let strides = |Pick(list, number): Pick| {
            let sums = [All, list.filter].map(|filter| Number::sum(measure, filter));
            lists.iter().any(|&filter| list == List::of(filter, order))
                && sums.contains(&Number { plus: 0, ..number })
        };
        let holds = rules.hidden() == 1 && self.tests().all(known) && self.picks().all(strides);
        holds.then_some(ClosedForm::Stride)
    }

    /// What the search keeps small: the size, and 3 more if the guesser has no closed form.
    pub(crate) fn complexity(&self, rules: &Rules) -> usize {
        self.size() + if self.closed_form(rules).is_some() { 0 } else { 3 }
    }

    /// The answers to the cards `shown` in the pool whose lowest card is `bottom`, by the closed
    /// form. It is `None` if there is no closed form or no answer, or if several cards are hidden.
    pub(crate) fn progression(
        &self,
        rules: &Rules,
        shown: &[Card],
        bottom: Card,
        notation: &Notation,
    ) -> Option<Progression> {
        if self.closed_form(rules).filter(|_| rules.hidden() == 1)? == ClosedForm::Each {
            return Some(Progression { first: 0, step: 1, working: None });
        }
        let cards = chain!([&bottom], shown).copied().sorted().collect_vec();
        let hand = Hand { deck: rules.deck(), cards: &cards, value: 0 };
        let Pick(list, number) = self.selection(self.case(hand)).first;
        let list = list.cards(hand);
        let (place, step) =
            (list.iter().position(|&card| card == bottom)? as u64, list.len() as u64);
        let total = number.of(hand);
        let first = (place + step - total % step) % step;
        let working = if rules.signal() == Signal::Suit {
            let (bottom, list) = (notation.name(bottom), notation.names(&list));
            format!(
                "With the stand-in {bottom}, the list is {list}, so L = {step} and Q = {place}. {} \
                 R = ({place} − {total}) mod {step} = {first}.",
                self.number_working(number, hand).unwrap_or_default(),
            )
        } else {
            let numbers = shown.iter().map(|card| card.index() + 1).join(" + ");
            let (sum, wanted) = (total - 1 - u64::from(number.plus), remainder(number, step));
            let reached = sum + first;
            format!("{numbers} = {sum}. Adding R = {first} gives {reached}, which leaves {wanted}.")
        };
        Some(Progression { first, step, working: Some(working) })
    }
}
