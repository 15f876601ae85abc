//! An example against which programs are scored: the hands that could leave one shown set, and
//! how many of them its layouts can serve.

use std::collections::BTreeMap;
use std::slice;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::cards::Card;
use crate::combinatorics::multisets;
use crate::invent::language::{Hand, Program};
use crate::rules::{Capacity, Cards, Play, Rules, ShownSet};
use crate::strategy::own::answers;
use crate::words::{brief, grouped};
use crate::{Error, Result};

/// The most work for one shown set.
const MAX_WORK: u32 = 1_000_000;

/// One situation of an example, with the cards that must be hidden to leave its shown set.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub(super) hand: Hand<'a>,
    pub(super) hidden: &'a [Card],
}

/// Answers that compete for some layouts of one shown set. Its *load* under a program is the number
/// of its trials in which the program leaves that set. The load beyond its capacity is lost.
pub(crate) struct Example<'a> {
    rules: &'a Rules,
    /// For each answer, the hand and then the hidden cards.
    cards: Vec<Card>,
    pub(super) capacity: u32,
    /// How many shown sets it stands for, on a scale common to a sample.
    pub(super) weight: u64,
}

impl<'a> Example<'a> {
    fn new(rules: &'a Rules, shown: &[Card], answers: &[Cards], capacity: u32) -> Self {
        let mut cards = Vec::with_capacity(answers.len() * (rules.hand() + rules.hidden()));
        for hidden in answers {
            cards.extend(shown.iter().merge(hidden).chain(hidden));
        }
        Self { rules, cards, capacity, weight: 1 }
    }

    pub(super) fn trials(&self) -> impl Iterator<Item = Trial<'_>> {
        let (deck, held, values) = (self.rules.deck(), self.rules.hand(), self.rules.extra());
        self.cards.chunks_exact(held + self.rules.hidden()).flat_map(move |answer| {
            let (cards, hidden) = answer.split_at(held);
            (0..values).map(move |value| Trial { hand: Hand { deck, cards, value }, hidden })
        })
    }

    fn load(&self, program: &Program) -> u32 {
        let sent =
            |it: &Trial<'_>| program.selection(program.case(it.hand)).hides(it.hand, it.hidden);
        self.trials().filter(sent).count() as u32
    }
}

/// What the search minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The hands that find no layout.
    NoLoss,
    /// The layouts that find no hand. Where a best strategy uses every layout, this ranks programs
    /// as their losses do, and a best program costs nothing.
    NoWaste,
}

impl Objective {
    #[inline]
    pub(super) fn cost(self, example: &Example<'_>, load: u32) -> u64 {
        let excess = match self {
            Self::NoLoss => load.saturating_sub(example.capacity),
            Self::NoWaste => example.capacity.saturating_sub(load),
        };
        u64::from(excess) * example.weight
    }

    pub(crate) fn cost_of(self, program: &Program, example: &Example<'_>) -> u64 {
        self.cost(example, example.load(program))
    }

    /// A lower bound on the cost of `load` or more.
    #[inline]
    pub(super) fn floor(self, example: &Example<'_>, load: u32) -> u64 {
        if self == Self::NoLoss { self.cost(example, load) } else { 0 }
    }
}

/// The most answers that go with one shown set.
pub(super) fn most_trials(rules: &Rules) -> BigUint {
    multisets(rules.deck().size(), rules.hidden(), rules.copies()) * rules.extra()
}

/// The most work for one shown set: its trials, each with every layout if the user has a constraint.
pub(crate) fn work(rules: &Rules) -> Result<usize> {
    let (layouts, what) = match rules.rule() {
        Some(_) => (Capacity::most(rules) / rules.guesses(), "answers and layouts"),
        None => (1_u32.into(), "answers"),
    };
    let work = most_trials(rules) * layouts;
    u32::try_from(&work).ok().filter(|&work| work <= MAX_WORK).map(|work| work as usize).ok_or_else(|| {
        Error::TooBig(format!(
            "too big: a rule would be tried on {} {what} for each shown set, past the limit of {}; \
             try a smaller ‹deck›, or `decide`",
            brief(&work),
            grouped(&MAX_WORK),
        ))
    })
}

/// The examples of the sorted cards `shown`. Only the user's constraint can fail.
pub(super) fn examples<'a>(rules: &'a Rules, shown: &[Card]) -> Result<Vec<Example<'a>>> {
    let mut by_suit = BTreeMap::<_, Vec<Cards>>::new();
    for hidden in answers(rules, shown) {
        by_suit.entry(rules.signalled(hidden[0])).or_default().push(hidden);
    }
    let mut groups = Vec::new();
    for (suit, answers) in by_suit {
        let set = ShownSet::new(rules, shown, suit);
        match rules.rule() {
            None => groups.push((answers, set.count(MAX_WORK as usize))),
            Some(_) => groups.extend(hall_sets(rules, &set, answers)?),
        }
    }
    let example = |(answers, layouts): (Vec<Cards>, usize)| {
        let capacity = rules.guesses().saturating_mul(layouts as u64).min(MAX_WORK.into());
        Example::new(rules, shown, &answers, capacity as u32)
    };
    Ok(groups.into_iter().map(example).collect())
}

/// Hall's conditions under a constraint. Each answer has a set of legal layouts. For each such set
/// this gives the answers whose legal layouts all lie in it, and its size. The conditions are
/// necessary, and they are sufficient if the sets are nested or disjoint.
fn hall_sets(
    rules: &Rules,
    set: &ShownSet<'_>,
    answers: Vec<Cards>,
) -> Result<Vec<(Vec<Cards>, usize)>> {
    let numbers = 0..set.count(MAX_WORK as usize) as u64;
    let layouts = numbers.filter_map(|number| set.layout(number)).collect_vec();
    let mut kinds = BTreeMap::<Vec<bool>, Vec<Cards>>::new();
    for hidden in answers {
        let plays = layouts.iter().cloned().map(|message| Play { hidden: hidden.clone(), message });
        let legal = plays.map(|play| rules.allows(&play)).try_collect()?;
        kinds.entry(legal).or_default().push(hidden);
    }
    let groups = kinds.keys().map(|legal| {
        let within = |other: &[bool]| {
            other.contains(&true) && other.iter().zip(legal).all(|(other, legal)| other <= legal)
        };
        let rivals = kinds.iter().filter(|(other, _)| *other == legal || within(other));
        let rivals = rivals.flat_map(|(_, answers)| answers).cloned().collect();
        (rivals, legal.iter().filter(|&&it| it).count())
    });
    Ok(groups.collect())
}

/// An example which says that the answers that `program` sends to `shown` cannot all have a layout.
/// It records a loss of a replay that Hall's conditions do not account for.
pub(super) fn overloaded<'a>(rules: &'a Rules, shown: &[Card], program: &Program) -> Example<'a> {
    let load = |answers: &[Cards]| Example::new(rules, shown, answers, 0).load(program);
    let sent = answers(rules, shown).filter(|it| load(slice::from_ref(it)) > 0).collect_vec();
    Example::new(rules, shown, &sent, load(&sent).saturating_sub(1))
}
