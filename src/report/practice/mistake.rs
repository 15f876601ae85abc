//! The step of a working at which a wrong reply parts from it.
//!
//! A reply shows only where the player ended, so it is held against the [`Finding`]s of the steps.

use itertools::Itertools;

use crate::Result;
use crate::cards::Card;
use crate::rules::{Answer, Message, Play, Situation};
use crate::strategy::{Finding, Step, Strategy};

/// The plays of a hand that are tried for one that explains a guess.
const MOST_PLAYS: usize = 100_000;

/// Where a wrong reply parts from a working. The greater of two follows its working further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mistake {
    /// The first step, from 1, that the reply goes against, or whose slip would explain it.
    pub(crate) step: usize,
    /// How many steps from the start the reply bears out. It says nothing of those between.
    pub(crate) right_steps: usize,
}

impl Mistake {
    /// `agrees` says whether the reply bears a finding out, or `None` if it cannot tell.
    fn locate(working: &[Step], agrees: impl Fn(&Finding) -> Option<bool>) -> Option<Self> {
        let mut right_steps = 0;
        for (findings, step) in working.iter().map(|step| &step.findings).zip(1..) {
            let verdicts = findings.iter().filter_map(&agrees).collect_vec();
            if step == working.len() || verdicts.contains(&false) {
                return Some(Self { step, right_steps });
            }
            if !verdicts.is_empty() {
                right_steps = step;
            }
        }
        None
    }

    /// Where `guess` parts from the guesser's `working` on the layout of `play`.
    pub(super) fn in_guess(
        strategy: &dyn Strategy,
        (situation, play): (&Situation, &Play),
        working: &[Step],
        guess: &Answer,
    ) -> Result<Option<Self>> {
        // Among backs, the leftmost face is seen for what it is.
        let lead =
            |message: &Message| message.cards().next().filter(|_| strategy.rules().face_down());
        let mut misread = false;
        for other in strategy.rules().plays(situation).take(MOST_PLAYS) {
            let Play { hidden, message } = other?;
            if hidden == play.hidden
                && lead(&message) == lead(play.message())
                && strategy.decode(&message)?.as_ref() == Some(guess)
            {
                misread = true;
                break;
            }
        }
        let (deck, cards) = (strategy.rules().deck(), guess.hidden());
        Ok(Self::locate(working, |finding| match finding {
            Finding::Suit(suit) => Some(cards.iter().all(|&card| deck.suit(card) == *suit)),
            Finding::Within(range) => Some(cards.iter().all(|card| range.contains(&card.0))),
            Finding::Layout => misread.then_some(false),
            Finding::Slips(answers) => answers.contains(guess).then_some(false),
            Finding::Hides(_) | Finding::Leads(_) | Finding::Order(_) => None,
        }))
    }

    /// Where `laid` parts from the assistant's `working`.
    pub(super) fn in_layout(
        situation: &Situation,
        working: &[Step],
        laid: &Message,
    ) -> Option<Self> {
        let (held, shown) = (situation.hand().iter().copied().counts(), laid.cards().counts());
        let is_kept = |card: &Card| held.get(card) > shown.get(card);
        Self::locate(working, |finding| match finding {
            Finding::Hides(cards) => Some(cards.iter().any(is_kept)),
            Finding::Leads(card) => Some(laid.cards().next() == Some(*card)),
            Finding::Order(cards) => {
                Some(laid.cards().filter(|card| cards.contains(card)).eq(cards.iter().copied()))
            }
            Finding::Suit(_) | Finding::Within(_) | Finding::Layout | Finding::Slips(_) => None,
        })
    }

    /// Advice in one line.
    pub(super) fn advice(self) -> String {
        match (self.right_steps + 1, self.step) {
            (first, step) if first == step => format!("Check from step {step}.\n"),
            (first, step) => format!("Check step {step}, and then from step {first}.\n"),
        }
    }
}
