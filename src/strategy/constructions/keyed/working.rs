//! Each player's working on one round of a key rule.

use itertools::{Itertools, chain};

use super::key::Key;
use super::rule::{Keyed, Reading};
use crate::cards::{Card, Notation};
use crate::rules::{Message, Play};
use crate::strategy::{Finding, Player, Step};

impl Keyed {
    /// The steps for each digit, and the sum that links several of them to N.
    fn digits(&self, it: &Reading, player: Player, names: &Notation) -> (Vec<Step>, Option<Step>) {
        let (Reading { row, number, .. }, first) = (it, self.first_value());
        let digits = self.channel.terms(row.key.is_some()).iter().map(|term| &term.digit);
        let steps = digits.flat_map(|it| it.working(row, it.read(row) + first, player, names));
        let steps = steps.collect_vec();
        let sum = (first == 0 && !steps.is_empty()).then(|| {
            let sum = self.sum(row.key.is_some(), |digit| digit.read(row).to_string());
            Step::new(format!("N = {number} = {sum}."))
        });
        (steps, sum)
    }

    /// Why there is no way to play `hand`.
    pub(super) fn lack(&self, hand: &[Card]) -> String {
        let mut suits = hand.iter().map(|&card| self.rules().deck().suit(card));
        if self.needs_a_suit_twice() && suits.all_unique() {
            return "No two cards share a suit.".into();
        }
        let sought = self.words().into_iter().map(|words| words.seek).join(", or ");
        format!("The rule needs {sought}, and finds no way to play this hand.")
    }

    /// The assistant's working, if `play` is the one that is made.
    pub(super) fn assistant_working(&self, play: &Play, names: &Notation) -> Option<Vec<Step>> {
        let (reading, card) = (self.read(play.message())?, play.hidden[0]);
        let Reading { ref row, ref faces, number, target, own } = reading;
        let found = target.working(reading.shown(), own, card, names).found;
        let (digits, sum) = self.digits(&reading, Player::Assistant, names);
        let (key, hidden, laid) = (self.channel.key, names.name(card), row.message.to_text(names));
        let (hide, lay) = match row.key {
            None => (format!("Hide {hidden}."), format!("Lay only backs: {laid}.")),
            Some(card) => (
                format!("Hide {hidden}; {} is the key card.", names.name(card)),
                format!("{}: lay out {laid}.", key.working(self.rules(), faces)),
            ),
        };
        // Among backs, to lead with another card is to take it as the key.
        let leads = row.key.filter(|_| key == Key::FIRST && self.rules().face_down());
        let hide = Step::new(hide).hiding(&[card]).finding(leads.map(Finding::Leads));
        let add = (number > own)
            .then(|| Step::new(format!("With this key N is {own} + {} = {number}.", number - own)));
        // A digit that takes in every card has given the whole layout already.
        let lay = digits.last().is_none_or(|it| !it.text().contains(&laid)).then(|| Step::new(lay));
        Some(chain!([found, hide], add, sum, digits, lay).collect())
    }

    /// The guesser's working, unless `message` names no card.
    pub(super) fn guesser_working(&self, message: &Message, names: &Notation) -> Option<Vec<Step>> {
        let reading = self.read(message)?;
        let Reading { ref row, ref faces, number, target, own } = reading;
        let (shown, passed) = (reading.shown(), number - own);
        let working = target.working(shown, own, target.card(shown, own)?, names);
        let (mut digits, sum) = self.digits(&reading, Player::Guesser, names);
        let key = match row.key {
            None => Step::new("Every card lies face down."),
            Some(key) => {
                let alone = || Step::new(format!("it is {}.", names.name(key)));
                let start = self.channel.key.working(self.rules(), faces);
                working.narrowed.unwrap_or_else(alone).after(&format!("{start}: "))
            }
        };
        digits.extend(sum);
        let read = digits.pop().map(|step| step.finding(Finding::Layout));
        let rest = format!("That is above {passed}, so go on with {number} − {passed} = {own}.");
        let rest = (passed > 0).then(|| Step::new(rest));
        Some(chain!([key], digits, read, rest, [working.named]).collect())
    }
}
