//! Either rule as instructions, and an arrangement in words.

use itertools::{Itertools, chain};

use super::rule::Indexed;
use crate::cards::Card;
use crate::rules::{Cards, Chooser, Layout, ShownSet};
use crate::strategy::constructions::{agreed, code};
use crate::strategy::{Recipe, steps};

impl<const BY_SUM: bool> Indexed<BY_SUM> {
    /// `text` if the rules have an extra value, and otherwise nothing.
    pub(super) fn for_value(&self, text: String) -> String {
        if self.rules.extra() > 1 { text } else { String::new() }
    }

    /// `text` in the sum rule, and otherwise nothing.
    pub(super) fn for_sum(&self, text: String) -> String {
        if BY_SUM { text } else { String::new() }
    }

    pub(super) fn instructions(&self) -> Recipe {
        let (rules, k, stride) = (&self.rules, self.modulus, self.stride);
        let (more, base) = (rules.guesses() - 1, u128::from(k) * u128::from(rules.guesses()));
        let shift = self.for_value(format!(" Add {stride} times the value."));
        let hide = match (rules.chooser(), rules.hidden()) {
            _ if BY_SUM => {
                format!("Let i be the remainder by {k}. Hide the card in place i, counting from 0.")
            }
            (Chooser::Audience, _) => "Hide what the audience picked.".into(),
            (_, 1) => "Hide the lowest card.".into(),
            (_, hidden) => format!("Hide the lowest {hidden} cards."),
        };
        let index = match rules.hidden() {
            _ if BY_SUM => "Take i from the hidden card's number.",
            1 => "From the hidden card's number take 1 for each shown card that is lower.",
            _ => {
                "A card's index is its number less the shown cards below it. Take the number of the hidden cards' indices."
            }
        };
        let (lay, read) = match base {
            1 => ("Lay".into(), "Take the layout's number".into()),
            _ => (
                format!("Divide by {base}, drop the remainder, and lay"),
                format!("Multiply the layout's number by {base}"),
            ),
        };
        let assistant = chain!(
            BY_SUM
                .then(|| format!("Sort the hand from low to high, and add up its numbers.{shift}")),
            [
                hide,
                format!("{index}{shift}"),
                format!("{lay} the others in the layout of that number.")
            ],
        );
        let value =
            format!(" Divide by {stride}: the quotient is the value; go on with the remainder.");
        let guesser = chain!(
            BY_SUM.then(|| format!("Add up the numbers shown. Let r be what is missing to reach a multiple of {k}, or 0.")),
            [format!("{read}{}.{}", self.for_sum(", and add r".into()), self.for_value(value))],
            (rules.hidden() > 1).then(|| "From that you have the indices. Go on with each in turn.".into()),
            ["Go through the shown cards from low to high, and add 1 for each whose number is not above yours so far.".into()],
            ["Name the card of that number.".into()],
            (more > 0).then(|| format!(
                "For up to {more} more guesses, add another {k} each time to what step {} first gave.",
                1 + u8::from(BY_SUM)
            )),
        );
        let numbered = agreed::numbered(rules.deck(), &self.order);
        let several = (rules.hidden() > 1).then(|| agreed::SEVERAL_INDICES.into());
        // The sum rule has a pick and a sum. Its choice is that sum, its remainder and the pick.
        let (size, effort) = match BY_SUM {
            true => (2, steps::sum(rules, steps::total(rules.hand()) + 2)),
            false => (u64::from(rules.chooser() == Chooser::Assistant), steps::direct(rules)),
        };
        Recipe {
            agreed: chain!([numbered], several, agreed::layouts(rules)).collect(),
            assistant: assistant.collect(),
            guesser: guesser.collect(),
            first_number: Some(0),
            size,
            assistant_steps: effort.assistant,
            guesser_steps: effort.guesser,
        }
    }

    /// An arrangement in words: `the order 3421`. With several guesses, as many share a layout.
    pub(super) fn describe(&self, arrangement: u64) -> String {
        let (rules, guesses) = (&self.rules, self.rules.guesses());
        let (shown, base, layout) = (rules.shown(), rules.orientations(), arrangement / guesses);
        let places: Cards = (0..shown as u32).map(Card).collect();
        let set = ShownSet::new(rules, &places, None);
        let (rank, turns) = set.layout(layout).and_then(|it| set.parts(&it)).unwrap_or_default();
        let mut text = format!("the order {}", code::word(shown, rank % set.orders()));
        if rules.layout() == Layout::Circle {
            text += " round the circle";
        }
        if let Some(laid) = set.compose(rank, 0).filter(|_| rules.layout() == Layout::Gap) {
            let gaps = laid.places().iter().positions(|laid| laid.card().is_none());
            text += &format!(" with `?` in place {}", gaps.map(|place| place + 1).join(" and "));
        }
        if base > 1 {
            text += &format!(" with turns that spell {turns} in base {base}");
            text += &match rules.code() {
                None => format!(" ({rank} + {} × {turns})", set.arrangements()),
                Some(_) => ", from the lowest card up".into(),
            };
        }
        if rules.code().is_some() {
            text += ", or anything that the heckler can make of that code word";
        }
        if guesses > 1 {
            text += &format!(" (layout {layout}, since {guesses} arrangements share each)");
        }
        text
    }
}
