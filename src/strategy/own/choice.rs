//! A choice of what to hide, and how the answers that it leaves open share the layouts of a set.
//!
//! The *candidates* of a shown set are the answers for which the choice would have left it, from low
//! to high. Under a suit signal each suit has a list of its own.

use std::iter::successors;

use itertools::Itertools;

use crate::cards::Card;
use crate::matching::{Listed, first_fit, maximum_matching};
use crate::rules::{Answer, Cards, Play, Rules, ShownSet, Situation};
use crate::{Control, Result};

/// The most layouts of one set that are tried.
pub(super) const MAX_LAYOUTS: usize = 50_000;

/// What to hide, as a function of the situation. It is not asked when the audience chooses.
pub(crate) trait Choice: Send + Sync + 'static {
    /// As many cards of the hand as the rules hide, from low to high, or `None` to give up.
    fn hide(&self, situation: &Situation) -> Result<Option<Cards>>;

    /// [`hide`](Self::hide), where the same hand may be asked about again. A choice that could keep
    /// state between calls guards against that here.
    fn hide_guarded(&self, situation: &Situation) -> Result<Option<Cards>> {
        self.hide(situation)
    }

    /// See [`Strategy::slowness`](crate::strategy::Strategy::slowness).
    fn slowness(&self) -> Option<String> {
        None
    }
}

/// Every choice of hidden cards that makes a hand with `shown`, in the guesser's order: by the
/// highest card, then by the next.
pub(crate) fn answers(rules: &Rules, shown: &[Card]) -> impl Iterator<Item = Cards> {
    let last = Card(rules.deck().len() - 1);
    let lowest: Cards = (0..rules.hidden()).map(|_| Card(0)).collect();
    let all = successors(Some(lowest), move |hidden| {
        let place = (0..hidden.len()).find(|&i| hidden[i] < *hidden.get(i + 1).unwrap_or(&last))?;
        let mut next = hidden.clone();
        next[place].0 += 1;
        next[..place].fill(Card(0));
        Some(next)
    });
    all.filter(|hidden| {
        let held = |card| shown.iter().chain(hidden).filter(|&other| other == card).count();
        hidden.iter().all(|card| held(card) <= rules.copies())
    })
}

/// What is left of `hand` when `hidden` is taken out. All three are sorted.
#[inline]
pub(super) fn without(hand: &[Card], hidden: &[Card]) -> Cards {
    let (mut rest, mut hidden) = (Cards::new(), hidden.iter().peekable());
    hand.iter().filter(|card| hidden.next_if_eq(card).is_none()).for_each(|&it| rest.push(it));
    rest
}

/// Which layout each candidate takes, under a constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Assignment {
    /// Each candidate in turn takes the first layout that is legal for it and still free.
    FirstFit,
    /// The same, unless that leaves one out. They are then matched to the layouts, which serves as
    /// many as can be served.
    Best,
}

impl Assignment {
    /// For each of the `candidates` of `set`, the number of its layout if it gets one.
    pub(super) fn layouts(
        self,
        rules: &Rules,
        set: &ShownSet,
        candidates: &[Answer],
    ) -> Result<Vec<Option<usize>>> {
        let all = 0..set.count(MAX_LAYOUTS);
        let is_legal = |answer: &Answer, number: usize| match set.layout(number as u64) {
            Some(message) => rules.allows(&Play { hidden: answer.hidden.clone(), message }),
            None => Ok(false),
        };
        let each = rules.guesses().min(candidates.len() as u64) as u32;
        let mut spare = vec![each; all.len()];
        let fit = |answer| first_fit(all.clone().zip(0..), &mut spare, |&it| is_legal(answer, it));
        let fitted: Vec<_> = candidates.iter().map(fit).try_collect()?;
        if self == Self::FirstFit || !fitted.contains(&None) || spare.iter().all(|&it| it == 0) {
            return Ok(fitted);
        }
        let mut graph =
            Listed { neighbours: Vec::new(), capacities: vec![each as usize; all.len()] };
        for answer in candidates {
            let legal = all.clone().map(|it| Ok(is_legal(answer, it)?.then_some(it)));
            graph.neighbours.push(legal.flatten_ok().collect::<Result<_>>()?);
        }
        let matching = maximum_matching(&graph, &Control::default())?;
        Ok((0..candidates.len()).map(|place| matching.partner(&graph, place)).collect())
    }
}
