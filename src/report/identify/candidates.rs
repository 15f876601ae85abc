//! Every construction under every convention, each held against the examples.
//!
//! The codes of the cyclic trick are too many to list, so one is read off the examples instead.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::{Itertools, chain};
use rayon::prelude::*;

use crate::cards::Figure;
use crate::rules::{Play, Rules};
use crate::strategy::{Convention, Cyclic, Direct, Mulcahy, Offset, Strategy, Sum};
use crate::words::with_flags;
use crate::{Control, Result};

/// Those that are tried under any rules.
pub(crate) const CONSTRUCTIONS: [&str; 5] = ["cyclic", "sum", "offset", "direct", "mulcahy"];
/// The most suits whose every order is tried.
const MAX_SUITS: u32 = 5;
/// The most words in a code that is read off: those for a hand of 7.
const MAX_WORDS: u64 = 120;

/// A parameter by name, with its value as it is typed.
type Parameter = (&'static str, String);

/// The flags that ask for `strategy` with these `parameters`, of which a switch is `true`.
pub(crate) fn flags(strategy: &str, parameters: &[Parameter]) -> String {
    let marks = parameters.iter().map(|(name, value)| match value.as_str() {
        "true" => format!(" ‹{name}›"),
        value => format!(" ‹{name}› {value}"),
    });
    with_flags(&format!("‹strategy={strategy}›{}", marks.format("")))
}

/// A way in which some of the examples may have come about.
#[derive(Clone)]
pub struct Explanation {
    /// The name of the construction.
    pub name: &'static str,
    /// The construction, under its rules and its convention.
    pub strategy: Arc<dyn Strategy>,
    /// How many of the examples it explains.
    pub fits: usize,
    /// The places, from 0, of the other examples.
    pub misfits: Vec<usize>,
    /// What asks for the rules, and what for the convention.
    pub(super) of_rules: Vec<Parameter>,
    pub(super) of_convention: Vec<Parameter>,
    /// Whether the examples leave the meaning of two orders or more open.
    pub(super) has_open_code: bool,
}

impl Explanation {
    /// The flags that ask for it on the command line: `--strategy cyclic --ace high`.
    pub fn flags(&self) -> String {
        flags(self.name, &[&self.of_rules[..], &self.of_convention].concat())
    }

    /// How far it is from the usual convention. A code has many more forms than any other choice.
    pub(super) fn oddness(&self) -> usize {
        self.of_convention.iter().map(|(name, _)| if *name == "code" { 2 } else { 1 }).sum()
    }

    pub(super) fn value(&self, name: &str) -> Option<&str> {
        let mut parameters = self.of_rules.iter().chain(&self.of_convention);
        parameters.find(|(other, _)| *other == name).map(|(_, value)| value.as_str())
    }
}

impl std::fmt::Debug for Explanation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} (fits {})", self.flags(), self.fits)
    }
}

/// Rules under which the examples may have been played.
pub(crate) struct Game {
    pub(crate) rules: Rules,
    /// The parameters that ask for them.
    pub(crate) parameters: Vec<Parameter>,
    /// Each example, unless it makes no sense under these rules.
    pub(crate) examples: Vec<Option<Play>>,
    /// Further strategies to try as they are, by name.
    pub(crate) others: Vec<(&'static str, Arc<dyn Strategy>)>,
}

/// Each way to add to `start` at most one parameter from each of the `groups`, with none first.
fn variations(start: &[Parameter], groups: &[Vec<Parameter>]) -> Vec<Vec<Parameter>> {
    let groups = groups.iter().map(|group| chain!([None], group.iter().map(Some)));
    let added = groups.multi_cartesian_product();
    added.map(|added| chain!(start, added.into_iter().flatten()).cloned().collect()).collect()
}

fn convention(agreed: &[Parameter]) -> Result<Convention> {
    agreed.iter().try_fold(Convention::default(), |so_far, (name, value)| so_far.with(name, value))
}

impl Game {
    /// All that explain at least one example.
    pub(super) fn explanations(&self, control: &Control) -> Result<Vec<Explanation>> {
        let (rules, [_, sum, offset, direct, mulcahy]) = (&self.rules, CONSTRUCTIONS);
        let has_suits = rules.deck().suits().is_some();
        let places = chain!((2..=rules.shown()).map(|place| place.to_string()), ["sum".into()]);
        let places = places.map(|place| ("key_position", place)).collect();
        let placings = [places, vec![("direction", "backwards".into())]];
        let under = |order: &Vec<Parameter>| {
            let placed = variations(order, &placings).into_iter().filter(|_| has_suits);
            let mut found = placed.flat_map(|agreed| self.cyclic(agreed)).collect_vec();
            if let Ok(it) = &convention(order) {
                found.extend(Sum::new(rules, it).map(|it| self.held(sum, Arc::new(it), order)));
                found.extend(
                    Offset::new(rules, it).map(|it| self.held(offset, Arc::new(it), order)),
                );
                found.extend(
                    Direct::new(rules, it).map(|it| self.held(direct, Arc::new(it), order)),
                );
            }
            found.retain(|found| found.fits > 0);
            control.advance(1).map(|()| found)
        };
        let orders = self.orders();
        control.begin("trying conventions", orders.len() as u64);
        let found: Vec<_> = orders.par_iter().map(under).collect::<Result<_>>()?;
        let fixed =
            chain!(Mulcahy::new(rules).map(|it| (mulcahy, Arc::new(it) as _)), self.others.clone());
        let fixed = fixed.map(|(name, it)| self.held(name, it, &[]));
        Ok(found.into_iter().flatten().chain(fixed.filter(|found| found.fits > 0)).collect())
    }

    /// The ways in which cards may compare, the usual one first.
    fn orders(&self) -> Vec<Vec<Parameter>> {
        let deck = self.rules.deck();
        let Some(suits) = deck.suits() else { return vec![Vec::new()] };
        let listed = if suits <= MAX_SUITS { suits } else { 0 };
        let letters = (0..listed).map(|suit| deck.suit_letter(suit)).permutations(listed as usize);
        let letters = letters.skip(1).map(|it| ("suit_order", String::from_iter(it))).collect();
        // One of the two places of the ace is the pack's own.
        let ace = if deck.rank_of(Figure::Ace) == Some(0) { "high" } else { "low" };
        let ranks = vec![("ace", ace.into()), ("king", "low".into())];
        variations(&[], &[letters, ranks, vec![("order_by", "suit".into())]])
    }

    /// The cyclic trick with the usual code, and with the one that the examples suggest if that
    /// explains more of them.
    fn cyclic(&self, mut agreed: Vec<Parameter>) -> Vec<Explanation> {
        let held = |agreed: &[Parameter]| {
            let cyclic = Arc::new(Cyclic::new(&self.rules, &convention(agreed).ok()?).ok()?);
            let votes =
                self.examples.iter().flatten().filter_map(|it| cyclic.observed(it)).counts();
            let settled = votes.keys().filter(|(meant, steps)| meant == steps).count() as u64;
            // The last order follows from the others, and no count goes more than half way round.
            let needed = (cyclic.most_steps() - 1).min((self.rules.deck().suit_size(0) / 2).into());
            let (code, found) = (code(&cyclic, votes), self.held(CONSTRUCTIONS[0], cyclic, agreed));
            Some((Explanation { has_open_code: settled < needed, ..found }, code))
        };
        let Some((usual, code)) = held(&agreed) else { return Vec::new() };
        let coded = code.and_then(|code| {
            agreed.push(("code", code));
            held(&agreed).map(|(coded, _)| coded).filter(|coded| coded.fits > usual.fits)
        });
        chain!([usual], coded).collect()
    }

    fn held(
        &self,
        name: &'static str,
        strategy: Arc<dyn Strategy>,
        agreed: &[Parameter],
    ) -> Explanation {
        let fits = |play: &Play| {
            let seen = self.rules.seen(play.message().clone());
            // A construction runs no code of the user's, so its guesses cannot fail.
            strategy.guesses(&seen).flatten().any(|answer| answer.hidden() == play.hidden())
        };
        let misfits =
            self.examples.iter().positions(|it| !it.as_ref().is_some_and(fits)).collect_vec();
        Explanation {
            name,
            strategy,
            fits: self.examples.len() - misfits.len(),
            misfits,
            of_rules: self.parameters.clone(),
            of_convention: agreed.to_vec(),
            has_open_code: false,
        }
    }
}

/// The code in which each order stands for the steps that most examples give it. The `votes` count
/// the examples by their order, as `usual` numbers it, and their steps. The orders that no example
/// settles keep their sequence.
fn code(usual: &Cyclic, votes: HashMap<(u64, u64), usize>) -> Option<String> {
    let words = Some(usual.most_steps()).filter(|words| (2..=MAX_WORDS).contains(words))?;
    let mut code = vec![None; words as usize];
    let ranked = votes
        .into_iter()
        .map(|((order, steps), votes)| (Reverse(votes), order != steps, order, steps));
    for (.., order, steps) in ranked.sorted() {
        if !code.contains(&Some(order)) {
            code[steps as usize - 1].get_or_insert(order);
        }
    }
    let mut rest = (1..=words).filter(|&order| !code.contains(&Some(order)));
    let orders = code.iter().filter_map(|order| order.or_else(|| rest.next()));
    Some(orders.map(|order| usual.word(order)).join(","))
}
