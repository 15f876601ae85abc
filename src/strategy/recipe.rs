//! A strategy as instructions, from which its ease is measured and its crib is written.

/// What two people must learn to perform a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// What both must know first, such as how cards are numbered and which order means what.
    pub agreed: Vec<String>,
    /// The assistant's instructions, in order.
    pub assistant: Vec<String>,
    /// The guesser's instructions, in order.
    pub guesser: Vec<String>,
    /// If the rule numbers the cards from low to high, the number of the lowest.
    pub first_number: Option<u64>,
    /// The things to remember in the rule for what to hide: picks, filters, orders, sums, tests and
    /// constants.
    pub size: u64,
    /// The most small mental steps, such as one addition, that the assistant takes for a hand.
    pub assistant_steps: u64,
    /// The same for the guesser, with every candidate that must be tried.
    pub guesser_steps: u64,
}

/// The steps of a round, by which rules are ranked. The guesser's count first, since the guesser works
/// while everyone watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort {
    pub(crate) guesser: u64,
    pub(crate) assistant: u64,
}

impl Effort {
    pub(crate) const MAX: Self = Self { guesser: u64::MAX, assistant: u64::MAX };
}

impl Recipe {
    pub(crate) fn effort(&self) -> Effort {
        Effort { guesser: self.guesser_steps, assistant: self.assistant_steps }
    }
}

/// The one count of steps, for the constructions and for invented rules alike. A step is one look-up,
/// comparison or operation of arithmetic, or picking the card at a position.
pub(crate) mod steps {
    use super::Effort;
    use crate::rules::{Chooser, Layout, Rules};

    /// Sorting `cards`, or finding two that are alike, by comparing each pair.
    pub(crate) fn sort(cards: usize) -> u64 {
        (cards * cards.saturating_sub(1) / 2) as u64
    }

    /// Looking up the numbers of `cards` and adding them.
    pub(crate) fn total(cards: usize) -> u64 {
        (2 * cards).saturating_sub(1) as u64
    }

    /// From a number to an order of `cards` that are sorted, or back.
    pub(crate) fn order(cards: usize) -> u64 {
        2 * cards.saturating_sub(1) as u64
    }

    /// From a number to a layout of cards that are sorted, or back.
    pub(crate) fn layout(rules: &Rules) -> u64 {
        let ordered = rules.places() - usize::from(rules.layout() == Layout::Circle);
        order(ordered) + if rules.orientations() > 1 { 2 * rules.shown() as u64 } else { 0 }
    }

    /// From a card to its index among those not shown, or back: a look-up, and a comparison with
    /// each shown card.
    pub(crate) fn index(rules: &Rules) -> u64 {
        rules.shown() as u64 + 1
    }

    /// The assistant's steps and the guesser's, if the lowest cards or the audience's are hidden and
    /// the layout's number is that of the answer.
    pub(crate) fn direct(rules: &Rules) -> Effort {
        // Each further hidden card, and an extra value, adds a term to the number in two steps.
        let terms = rules.hidden() as u64 - 1 + u64::from(rules.extra() > 1);
        let answer = rules.hidden() as u64 * index(rules) + 2 * terms;
        let sorted =
            if rules.chooser() == Chooser::Assistant { rules.hand() } else { rules.shown() };
        let reading = sort(rules.shown()) + layout(rules);
        Effort {
            assistant: sort(sorted) + answer + u64::from(rules.guesses() > 1) + layout(rules),
            guesser: answer.saturating_mul(rules.guesses()).saturating_add(reading),
        }
    }

    /// The assistant's steps and the guesser's, if the sum of the hand says which card to hide, in a
    /// `choice` of so many steps. To multiply or divide by a product of constants is one step.
    pub(crate) fn sum(rules: &Rules, choice: u64) -> Effort {
        let both = layout(rules) + if rules.extra() > 1 { 3 } else { 0 };
        // The guesser takes a remainder, a difference and a product, and then one sum for each guess.
        let reading = sort(rules.shown()) + total(rules.shown()) + 3 + both;
        Effort {
            // The assistant takes a difference and a quotient.
            assistant: sort(rules.hand()) + choice + 2 + both,
            guesser: (1 + index(rules)).saturating_mul(rules.guesses()).saturating_add(reading),
        }
    }
}
