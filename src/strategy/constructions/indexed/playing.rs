//! Either rule as a [`Strategy`], with each player's working.

use itertools::{Itertools, chain};
use num_bigint::BigUint;

use super::rule::{Choice, Indexed, total};
use crate::Result;
use crate::cards::Notation;
use crate::rules::{Answer, Message, Play, Rules, Situation};
use crate::strategy::constructions::shared::unreadable;
use crate::strategy::{Argument, Finding, Form, Recipe, Step, Strategy};

impl<const BY_SUM: bool> Indexed<BY_SUM> {
    /// The answers to `secret` with a wrong remainder. The card whose own number is the index is
    /// left out, since that is likelier to come from not passing over the shown cards.
    fn other_remainders(&self, shown: &[u32], secret: u64) -> Vec<Answer> {
        let first = secret - secret % self.modulus;
        let others = (first..first.saturating_add(self.modulus)).filter(|&it| it != secret);
        let is_unpassed =
            |it: &Answer| u64::from(self.order.number(it.hidden[0])) == secret % self.stride;
        others.filter_map(|it| self.answer(shown, it)).filter(|it| !is_unpassed(it)).collect()
    }
}

/// The sum that numbers several `indices`, in words.
fn binomials(indices: &[u32]) -> String {
    indices.iter().zip(1..).map(|(index, size)| format!("C({index},{size})")).join(" + ")
}

impl<const BY_SUM: bool> Strategy for Indexed<BY_SUM> {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        Ok(self.choose(situation).and_then(|choice| self.lay(&choice)))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        self.guess(message, 0)
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        let shown = self.shown(message);
        Ok(shown.and_then(|shown| self.answer(&shown, self.secret(message, &shown, nth)?)))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        let Some(choice) = self.choose(situation) else { return Ok(Vec::new()) };
        let Choice { ref hidden, ref indices, secret, .. } = choice;
        let (k, stride, value) = (self.modulus, self.stride, situation.extra);
        let (hand, cards) = (self.order.ascending(situation.hand()), self.order.cards(hidden));
        let (names, place) = (notation.names(&cards), hidden[0] - indices[0]);
        let sorted = format!(
            "From low to high the hand is {}; numbered from 0 that is {}.",
            notation.names(&self.order.cards(&hand)),
            hand.iter().join(" ")
        );
        let hide = match BY_SUM {
            true => format!(
                "The sum {}{} is {place} mod {k}, so hide the card in place {place}, counting from \
                 0: {names}.",
                total(&hand),
                self.for_value(format!(", plus {stride} × {value} for the value,")),
            ),
            false => format!("Hide {names}."),
        };
        let index = match indices[..] {
            [index] => format!("its index is {} - {place} = {index}", hidden[0]),
            _ => format!("their indices give {} = {}", binomials(indices), secret % stride),
        };
        let shift = self.for_value(format!(", and adding {stride} × {value} makes {secret}"));
        let arrangement = secret / k;
        let remainder = format!(
            "{secret} = {k} × {arrangement} + {}, and the guesser gets the remainder from the sum \
             of the shown cards.",
            secret % k
        );
        let lay = match self.lay(&choice) {
            Some(play) => format!(
                "Arrangement {arrangement}, counting from 0, is {}: lay out {}.",
                self.describe(arrangement),
                play.message.to_text(notation)
            ),
            None => format!(
                "It would take arrangement {arrangement}, but the arrangements stop at {}.",
                self.secrets / k - 1
            ),
        };
        let index = Step::new(format!("Among the cards not shown {index}{shift}."));
        let first = [Step::new(sorted), Step::new(hide).hiding(&cards), index];
        Ok(chain!(first, BY_SUM.then(|| Step::new(remainder)), [Step::new(lay)]).collect())
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        let Some(shown) = self.shown(message) else {
            return Ok(vec![Step::new(unreadable(&self.rules))]);
        };
        let Some(secret) = self.secret(message, &shown, 0) else {
            return Ok(vec![Step::new("The assistant uses no layout that could look like this.")]);
        };
        let (k, stride, sum) = (self.modulus, self.stride, total(&shown));
        let (arrangement, remainder) = (secret / k, secret % k);
        let (set, value) = (secret % stride, secret / stride);
        let numbers = message.cards().map(|card| self.order.number(card)).join(" ");
        let sum = self.for_sum(format!(" Their sum is {sum}, and -{sum} is {remainder} mod {k}."));
        let mut lines = vec![
            Step::new(format!("Numbered from 0 the cards are {numbers}.{sum}"))
                .finding(BY_SUM.then(|| Finding::Slips(self.other_remainders(&shown, secret)))),
            Step::new(format!(
                "They lie in {}, which is arrangement {arrangement}, counting from 0.",
                self.describe(arrangement)
            ))
            .finding(Finding::Layout),
        ];
        let mut say = |text: String| lines.push(Step::new(text));
        if BY_SUM {
            say(format!("Together these give {k} × {arrangement} + {remainder} = {secret}."));
        }
        if self.rules.extra() > 1 {
            say(format!("That is {set} + {stride} × {value}, so the value is {value}."));
        }
        say(match self.answer(&shown, secret).as_ref().map(Answer::hidden) {
            Some(&[card]) => format!(
                "Among the cards not shown, index {set} is the card numbered {} from 0: {}.",
                self.order.number(card),
                notation.name(card)
            ),
            Some(cards) => format!(
                "{set} = {}. Among the cards not shown, those indices are the cards numbered {} \
                 from 0: {}.",
                binomials(&self.indices(set)),
                self.order.ascending(cards).iter().join(" "),
                notation.names(cards)
            ),
            None if self.rules.extra() > 1 && value >= self.rules.extra() => format!(
                "The value would be {value}, but the values stop at {}.",
                self.rules.extra() - 1
            ),
            None => format!(
                "The index would be {}, but those of the cards not shown stop at {}.",
                if self.rules.extra() > 1 { set } else { secret },
                self.sets - 1
            ),
        });
        if let more @ 1.. = self.rules.guesses() - 1 {
            say(format!("For each further guess, up to {more}, add {k} to the number {secret}."));
        }
        Ok(lines)
    }

    fn recipe(&self) -> Option<Recipe> {
        Some(self.instructions())
    }

    fn argument(&self) -> Option<Argument<'_>> {
        let form = if BY_SUM { Form::Sum { stride: self.stride } } else { Form::Direct };
        Some(Argument::new(form, |number| self.order.card(number)))
    }

    fn reach(&self) -> Option<BigUint> {
        self.largest_deck()
    }
}
