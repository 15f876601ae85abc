//! The trade between ease and reach: the Pareto front of a rule's steps and its largest deck.
//!
//! In each family, from the smallest deck up, the easiest rule is found and followed to the largest
//! deck that it wins. The next search starts one card further on.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::invention::{Assessor, Invention};
use super::key_search::KeySearch;
use super::language::Program;
use super::options::InventOptions;
use super::search::{Objective, SHALLOW, Search, work};
use super::strategy::Invented;
use crate::decide::limit;
use crate::rules::{Chooser, Rules};
use crate::strategy::{Effort, Strategy};
use crate::{Control, Error, Result};

/// Lists rules that get harder as they reach further, each on the largest deck that it was found to
/// win. They are a Pareto front in two measures: few steps, and a large deck.
///
/// The decks have the suits and jokers of that of `rules`, and are no larger than it. The list ends
/// at that deck, at the proved limit, or where a search fails or is stopped.
pub fn trade(rules: &Rules, options: &InventOptions, control: &Control) -> Result<Vec<Invention>> {
    let [keys, picks] = options.families(rules)?;
    let proved = match limit(rules, &control.interrupted_at_deadline()) {
        Ok(limit) => limit.upper().min(rules.deck().size()).clone(),
        Err(Error::Unsupported(_)) => rules.deck().size().clone(),
        Err(Error::Interrupted) => return Ok(Vec::new()),
        Err(error) => return Err(error),
    };
    let (suits, jokers) = (rules.deck().suits().unwrap_or(1), rules.deck().jokers());
    let smallest = (rules.hand().div_ceil(rules.copies()) as u32).max(suits.saturating_add(jokers));
    if proved < smallest.into() {
        return Ok(Vec::new());
    }
    let largest = rules.with_deck_size(proved)?;
    work(&largest)?;
    let largest = largest.deck().len();

    let mut trade = Trade { rules, options, control, smallest, largest, front: Vec::new() };
    if keys {
        trade.add_key_rules()?;
    }
    if picks {
        trade.add_pick_rules()?;
    }
    Ok(trade.front.into_iter().sorted_by_key(|it| it.strategy.rules().deck().len()).collect())
}

/// Whether `rule` reaches as far as `other`, and is as easy.
fn dominates(rule: &Invented, other: &Invented) -> bool {
    rule.rules().deck().len() >= other.rules().deck().len() && rule.effort() <= other.effort()
}

/// One variant of the trick on a range of deck sizes.
struct Trade<'a> {
    rules: &'a Rules,
    options: &'a InventOptions,
    control: &'a Control,
    smallest: u32,
    largest: u32,
    /// The rules so far, of which none dominates another.
    front: Vec<Invention>,
}

impl Trade<'_> {
    fn on(&self, deck: u32) -> Result<Rules> {
        self.rules.with_deck_size(deck.into())
    }

    /// A key rule is cut to fit its deck, so what is followed from deck to deck is a number of steps.
    fn add_key_rules(&mut self) -> Result<()> {
        let (options, control, mut start) = (self.options, self.control, self.smallest);
        let easiest =
            |rules: &Rules, most| KeySearch::new(rules, options, control)?.next_survivor(most);
        while start <= self.largest
            && let Some(steps) = easiest(&self.on(start)?, Effort::MAX)?.map(|rule| rule.effort())
        {
            let reach = self.reach(start, |rules| Ok(easiest(rules, steps)?.is_some()))?;
            self.add_largest(start..=reach, |assessor| {
                KeySearch::new(assessor.rules, options, control)?.easiest(steps, assessor)
            })?;
            start = reach + 1;
        }
        Ok(())
    }

    fn add_pick_rules(&mut self) -> Result<()> {
        let mut next = self.smallest;
        while next <= self.largest && !self.control.should_stop() {
            let start = next;
            for program in self.easiest(&self.on(start)?)? {
                let reach = self.reach(start, |rules| {
                    Ok(rules.chooser() == Chooser::Audience
                        || self.search(rules, program.clone())?.is_consistent())
                })?;
                next = next.max(reach + 1);
                // A replay can only lower the reach, so a rule that is dominated already needs none.
                if !self.is_dominated(&Invented::new(&self.on(reach)?, program.clone())?) {
                    self.add_largest(self.smallest..=reach, |assessor| {
                        assessor
                            .assess(Invented::new(assessor.rules, program.clone())?, 0)
                            .map(Some)
                    })?;
                }
            }
            if next == start {
                break;
            }
        }
        Ok(())
    }

    /// The first consistent program that is found, after any simpler one that it leads to.
    fn easiest(&self, rules: &Rules) -> Result<Vec<Program>> {
        if rules.chooser() == Chooser::Audience {
            return Ok(vec![Program::lowest()]);
        }
        let (mut search, depth) =
            (self.search(rules, Program::lowest())?, self.options.full_depth());
        search.search_cases(depth)?;
        if !search.is_consistent() {
            return Ok(Vec::new());
        }
        let first = search.best.clone();
        search.improve(depth.min(SHALLOW))?;
        Ok([search.best, first].into_iter().dedup().collect())
    }

    fn search<'r>(&self, rules: &'r Rules, program: Program) -> Result<Search<'r>> {
        Search::new(rules, Objective::NoLoss, program, self.options, self.control)
    }

    fn is_dominated(&self, rule: &Invented) -> bool {
        self.front.iter().any(|other| dominates(&other.strategy, rule))
    }

    /// The largest deck that `works`, by bisection from one that `holds`.
    fn reach(&self, mut holds: u32, works: impl Fn(&Rules) -> Result<bool>) -> Result<u32> {
        let (mut fails, mut stride) = (self.largest + 1, 1);
        while holds + 1 < fails && !self.control.should_stop() {
            // Most rules reach only a little further, so the stride starts short.
            let deck = (holds + stride).min(holds.midpoint(fails));
            // A search that is stopped has only part of its sample, and so shows nothing.
            if works(&self.on(deck)?)? && !self.control.should_stop() {
                (holds, stride) = (deck, stride.saturating_mul(4));
            } else {
                fails = deck;
            }
        }
        Ok(holds)
    }

    /// Adds what is `replayed` on the largest of the `decks` on which it is not seen to lose.
    fn add_largest(
        &mut self,
        decks: RangeInclusive<u32>,
        replayed: impl Fn(&Assessor<'_>) -> Result<Option<Invention>>,
    ) -> Result<()> {
        for deck in decks.rev().take_while_inclusive(|_| !self.control.should_stop()) {
            let found = replayed(&Assessor::new(&self.on(deck)?, self.options, self.control)?)?;
            if let Some(found) = found.filter(|found| found.losses().next().is_none()) {
                if !self.is_dominated(&found.strategy) {
                    self.front.retain(|other| !dominates(&found.strategy, &other.strategy));
                    self.front.push(found);
                }
                break;
            }
        }
        Ok(())
    }
}
