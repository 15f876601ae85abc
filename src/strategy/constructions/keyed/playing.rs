//! Any key rule as a [`Strategy`].

use std::any::Any;

use itertools::Itertools;
use num_bigint::BigUint;

use super::backs::Backs;
use super::counting::CountOn;
use super::cycles::Shape;
use super::digits::{Arrangement, Place, Turns};
use super::key::Key;
use super::naming::Special;
use super::parts::{Choice, Digit};
use super::rule::{Keyed, Reading};
use crate::Result;
use crate::cards::{Card, Notation};
use crate::rules::{Answer, Message, Play, Rules, Situation};
use crate::strategy::constructions::Direction;
use crate::strategy::constructions::shared::hand;
use crate::strategy::{Argument, Form, Pigeonhole, Recipe, Step, Strategy};

/// A key rule, with what a named trick settles beyond its parts.
pub(crate) trait KeyRule: Any + Send + Sync {
    fn keyed(&self) -> &Keyed;

    /// The one that the assistant takes of the ways to play the sorted `hand`.
    fn choose(&self, hand: &[Card]) -> Option<Choice>;

    /// Why the guesser gives no answer to `reading`, though the parts could.
    fn refusal(&self, _reading: &Reading) -> Option<String> {
        None
    }

    /// The form by which it is proved, if any.
    fn form(&self) -> Option<Form<'_>> {
        None
    }

    /// Its [reach](Strategy::reach), if that is known.
    fn largest(&self) -> Option<BigUint> {
        None
    }
}

impl<T: KeyRule> Strategy for T {
    fn rules(&self) -> &Rules {
        self.keyed().rules()
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        let hand = hand(self.rules(), situation);
        Ok(hand.and_then(|hand| Some(self.keyed().lay(hand, self.choose(hand)?))))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        let Some(reading) = &self.keyed().read(message) else { return Ok(None) };
        Ok(self.refusal(reading).map_or_else(|| self.keyed().answer(reading), |_| None))
    }

    fn recipe(&self) -> Option<Recipe> {
        Some(self.keyed().instructions())
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        let (keyed, play) = (self.keyed(), self.encode(situation)?);
        let working = play.and_then(|play| keyed.assistant_working(&play, notation));
        Ok(working.unwrap_or_else(|| vec![Step::new(keyed.lack(situation.hand()))]))
    }

    fn explain_choices(&self, situation: &Situation, names: &Notation) -> Vec<(Play, Vec<Step>)> {
        let keyed = self.keyed();
        let plays = hand(self.rules(), situation).map_or(Vec::new(), |hand| keyed.plays(hand));
        let explained = |play| keyed.assistant_working(&play, names).map(|steps| (play, steps));
        plays.into_iter().filter_map(explained).collect()
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        if let Some(cause) = self.keyed().read(message).and_then(|it| self.refusal(&it)) {
            return Ok(vec![Step::new(cause)]);
        }
        let unnamed = || vec![Step::new("The layout names no card that could be hidden.")];
        Ok(self.keyed().guesser_working(message, notation).unwrap_or_else(unnamed))
    }

    fn argument(&self) -> Option<Argument<'_>> {
        Some(Argument::new(self.form()?, |number| self.keyed().channel.order.card(number)))
    }

    fn reach(&self) -> Option<BigUint> {
        self.largest()
    }
}

/// Whether a proof may take it that `digit` carries every value below its radix.
fn is_built_in(digit: &dyn Digit) -> bool {
    let digit: &dyn Any = digit;
    digit.is::<Arrangement>() || digit.is::<Backs>() || digit.is::<Place>() || digit.is::<Turns>()
}

impl KeyRule for Keyed {
    fn keyed(&self) -> &Keyed {
        self
    }

    fn choose(&self, hand: &[Card]) -> Option<Choice> {
        let mut best: Option<Choice> = None;
        self.for_each_choice(hand, |it| best = Some(best.map_or(it, |best| best.min(it))));
        best
    }

    /// There is one if the rule names any special cards, and otherwise counts round cycles that hold
    /// all the other cards.
    fn form(&self) -> Option<Form<'_>> {
        let (channel, last) = (&self.channel, self.targets.len() - 1);
        if last > 1 || self.is_constrained() || !channel.digits.iter().all(|it| is_built_in(&**it))
        {
            return None;
        }
        let CountOn { cycles, direction, .. } = self.target(last)?;
        let (mut capacity, mut end) = (channel.capacity(true), self.rules().deck().len());
        if last == 1 {
            let special: &Special = self.target(0)?;
            let left = channel.capacity(!special.by_backs).checked_sub(special.count.into())?;
            (capacity, end) = (if special.by_backs { capacity } else { left }, special.first());
        }
        let card = move |cycle, place| cycles.card(cycle, place);
        let sizes = (0..cycles.count()).filter(|&it| card(it, 0).is_some_and(|card| card.0 < end));
        let sizes = sizes.map(|cycle| (cycle, cycles.len(cycle))).collect_vec();
        match (channel.key, cycles.shape, direction) {
            _ if sizes.iter().map(|it| it.1).sum::<u32>() != end => None,
            (Key::At(_), ..) => Some(Form::Cycles(Pigeonhole {
                noun: "cycle",
                sizes,
                card: Box::new(card),
                capacity,
            })),
            (Key::Highest, Shape::Deck, Direction::Forwards) => {
                Some(Form::FromHighest { capacity })
            }
            _ => None,
        }
    }
}
