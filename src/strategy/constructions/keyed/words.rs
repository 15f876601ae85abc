//! A key rule as instructions.

use itertools::{Itertools, chain};

use super::parts::{Digit, Words};
use super::rule::Keyed;
use crate::rules::Layout;
use crate::strategy::Recipe;
use crate::strategy::constructions::agreed;

/// `a, b and c`.
fn listed(items: impl Iterator<Item = String>) -> String {
    let mut items = items.collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `clause` as a sentence.
fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    chain!(letters.next().into_iter().flat_map(char::to_uppercase), letters, ['.']).collect()
}

impl Keyed {
    pub(super) fn words(&self) -> Vec<Words> {
        self.targets.iter().map(|target| target.words(self.channel.setting())).collect()
    }

    /// The number from which the players count the values of a digit. A lone digit is N itself.
    pub(super) fn first_value(&self) -> u64 {
        (self.channel.digits.len() == 1).into()
    }

    /// N as a sum, with a `term` for each digit that is in use.
    pub(super) fn sum(&self, has_key: bool, term: impl Fn(&dyn Digit) -> String) -> String {
        let terms = self.channel.terms(has_key).iter().map(|it| match it.weight {
            1 => term(&*it.digit),
            weight => format!("{weight} × {}", term(&*it.digit)),
        });
        chain!(terms, ["1".into()]).join(" + ")
    }

    /// What carries N, unless it is always 1.
    fn carriers(&self) -> Option<String> {
        let digits = &self.channel.digits;
        (!digits.is_empty()).then(|| listed(digits.iter().map(|digit| digit.name())))
    }

    fn agreed(&self, words: &[Words]) -> Vec<String> {
        let (channel, term) = (&self.channel, |digit: &dyn Digit| format!("({})", digit.name()));
        let targets = words.iter().flat_map(|words| words.agreed.clone());
        let comparing = agreed::comparing(self.rules().deck(), &channel.order);
        let key = (!channel.key.is_free()).then(|| {
            let circle = self.rules().layout() == Layout::Circle;
            let start = if circle { " The circle is read round from it." } else { "" };
            [comparing.clone(), format!("The key is {}.{start}", channel.key.name(self.rules()))]
        });
        let digits = channel.digits.iter().flat_map(|digit| digit.agreed(self.first_value()));
        let sum = (channel.digits.len() > 1).then(|| format!("N = {}.", self.sum(true, term)));
        let backs = (channel.capacity(false) > 1 && sum.is_some())
            .then(|| format!("In a row of backs, N = {}.", self.sum(false, term)));
        let lines = chain!(targets, key.into_iter().flatten(), digits, sum, backs).collect_vec();
        // The sentence that numbers the cards says already how they compare.
        let is_said = |line: &String| lines.iter().any(|it| it != line && it.starts_with(line));
        lines.iter().filter(|line| !is_said(line)).unique().cloned().collect()
    }

    fn assistant(&self, words: &[Words]) -> Vec<String> {
        let case = |(nth, Words { seek, hide, .. }): (usize, &Words)| {
            let start = if nth == 0 { "Look" } else { "Failing that, look" };
            let spans = listed(words[..nth].iter().filter_map(|it| it.span.clone()));
            let most = self.channel.capacity(true);
            let add = match spans.is_empty() {
                true => String::new(),
                false => format!(" Then raise N by {spans}. The key must leave N at most {most}."),
            };
            format!("{start} for {seek}. {hide}{add}")
        };
        let mut lines = match words {
            [only] => vec![format!("Find {}.", only.seek), only.hide.clone()],
            _ => words.iter().enumerate().map(case).collect(),
        };
        lines.extend(self.is_constrained().then(|| {
            "If there is a choice, take the least N, then the lower card to hide, and then the lower key."
                .into()
        }));
        lines.extend(self.carriers().map(|carriers| format!("Show N by {carriers}.")));
        lines.extend(self.channel.key.is_free().then(|| {
            let key = self.channel.key.name(self.rules());
            let link = if key.starts_with("in ") { "" } else { "as " };
            format!("Lay the cards out with the key {link}{key}.")
        }));
        lines
    }

    fn guesser(&self, words: &[Words]) -> Vec<String> {
        let key = format!("The key is {}.", self.channel.key.name(self.rules()));
        let read =
            self.carriers().map_or("N is always 1.".into(), |it| format!("Read N from {it}."));
        let names = words.iter().enumerate().map(|(nth, Words { name, span, .. })| {
            let name = match span {
                _ if nth + 1 == words.len() => name.clone(),
                Some(span) => format!("if N is at most {span}, {name}"),
                None => format!("if every card lies face down, {name}"),
            };
            match nth.checked_sub(1).map(|before| &words[before].span) {
                None => sentence(&name),
                Some(None) => format!("Otherwise {name}."),
                Some(Some(_)) => format!("Otherwise take that much from N, and {name}."),
            }
        });
        chain!([key, read], names).collect()
    }

    /// The rule in one paragraph: any cycles and special cards, and the assistant's part.
    pub(crate) fn summary(&self) -> String {
        let words = self.words();
        let key = self.channel.key;
        let key = (!key.is_free()).then(|| format!("The key is {}.", key.name(self.rules())));
        chain!(words.iter().flat_map(|it| it.agreed.clone()), key, self.assistant(&words)).join(" ")
    }

    pub(crate) fn instructions(&self) -> Recipe {
        let (words, effort) = (self.words(), self.effort());
        Recipe {
            agreed: self.agreed(&words),
            assistant: self.assistant(&words),
            guesser: self.guesser(&words),
            first_number: words.iter().any(|it| it.numbered).then_some(0),
            size: self.size() as u64,
            assistant_steps: effort.assistant,
            guesser_steps: effort.guesser,
        }
    }
}
