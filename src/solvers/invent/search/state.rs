//! The best program so far, and the evaluation of each program that may be better.
//!
//! New programs meet only the *working set*, which is a few examples. One that beats the best
//! program there is evaluated on the whole sample, and the examples on which the loser of that
//! comparison does worst join the working set. This is counterexample-guided synthesis, with a cost
//! in place of a yes or no.

use std::cmp::Reverse;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::example::{Example, Objective, Trial, examples, most_trials, overloaded};
use super::grammar::{Grammar, PART_BYTES};
use super::sample::{MAX_WORKING_SET, Sample};
use super::sketch::Sketch;
use crate::invent::InventOptions;
use crate::invent::language::{Hand, Program};
use crate::rules::{Cards, Rules, Situation};
use crate::{Control, Result};

/// The depth of a quick search, and of the shortening of a consistent program.
pub(crate) const SHALLOW: u32 = 2;
/// The time that each of the last stages gets when a search has been stopped.
const GRACE: Duration = Duration::from_millis(200);
/// The examples that are always in the working set have about so many trials.
const PERMANENT_TRIALS: usize = 4000;
/// The counterexamples that one evaluation adds to the working set.
const ADDED: usize = 3;
/// The working set keeps so many of the newest counterexamples, and at most so many other examples.
const KEPT: usize = 96;
const PERMANENT: usize = MAX_WORKING_SET - KEPT;
/// An evaluation can end early after each of so many parts of the sample.
const PARTS: usize = 16;
/// A program that is more complex than the best must save one part in so many of its cost.
const WORTH: u64 = 16;

/// A control under which any work ends at the deadline, or in a moment if `control` has stopped.
pub(crate) fn with_grace(control: &Control) -> Control {
    match control.should_stop() {
        true => control.rearmed().with_time_limit(GRACE).interrupted_at_deadline(),
        false => control.interrupted_at_deadline(),
    }
}

/// The cost of a program on some examples, and its [complexity](Program::complexity). Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    pub(super) cost: u64,
    pub(super) complexity: usize,
}

impl Score {
    pub(super) fn beats(self, best: Self) -> bool {
        let saves_enough = self.cost <= best.cost - best.cost / WORTH;
        self < best && (self.complexity <= best.complexity || saves_enough)
    }
}

/// A search in progress. Unless it is stopped, all that it does follows from the rules, the
/// options, the memory limit and the calls that are made.
pub(crate) struct Search<'a> {
    pub(super) rules: &'a Rules,
    pub(super) objective: Objective,
    pub(super) max_size: usize,
    pub(super) control: Control,
    pub(crate) sample: Sample<'a>,
    /// So many examples from the start of the sample are always in the working set.
    permanent: usize,
    /// The indices of the rest of the working set, the newest first.
    counterexamples: Vec<usize>,
    pub(crate) best: Program,
    /// The cost of the best program on each example.
    pub(super) costs: Vec<u64>,
    evaluated: FxHashSet<Program>,
    /// The stages of the search by cases that have found nothing.
    pub(super) failed_stages: usize,
    /// The sketches that the local search has filled since the last refutation, each with the depth
    /// and whether it was split.
    pub(super) filled: FxHashSet<(Sketch, u32, bool)>,
    /// Whether the memory limit may have kept it from trying some parts.
    pub(crate) narrowed: bool,
}

impl<'a> Search<'a> {
    /// Starts with this program as the `best` so far.
    pub(crate) fn new(
        rules: &'a Rules,
        objective: Objective,
        best: Program,
        options: &InventOptions,
        control: &Control,
    ) -> Result<Self> {
        let sample = Sample::new(rules, options.seed, control)?;
        let trials = sample.examples.first().map_or(1, |first| first.trials().count().max(1));
        let mut search = Self {
            rules,
            objective,
            max_size: options.max_size,
            control: control.clone(),
            permanent: (PERMANENT_TRIALS / trials).clamp(4, PERMANENT).min(sample.examples.len()),
            costs: sample.examples.par_iter().map(|it| objective.cost_of(&best, it)).collect(),
            sample,
            counterexamples: Vec::new(),
            best,
            evaluated: FxHashSet::default(),
            failed_stages: 0,
            filled: FxHashSet::default(),
            narrowed: false,
        };
        let held_out = search.search_holdout(&search.best, &search.costs)?;
        search.add_counterexamples(held_out);
        Ok(search)
    }

    pub(super) fn grammar(&self) -> Grammar<'a> {
        Grammar::new(self.rules, &self.control)
    }

    /// How many parts of one kind to try at a `depth`, if it is `first` at depth 1 and grows by the
    /// factor `growth`. It is smaller the more trials an example has, and fits in the memory that the
    /// sample leaves.
    pub(super) fn breadth(&mut self, depth: u32, first: u64, growth: u64) -> usize {
        let trials = u64::try_from(most_trials(self.rules)).unwrap_or(u64::MAX);
        let wanted = first * growth.pow(depth - 1) * 128 / trials.max(48);
        let affordable =
            self.control.limits().memory.saturating_sub(self.sample.bytes) / PART_BYTES;
        self.narrowed |= wanted > affordable;
        wanted.min(affordable).max(40) as usize
    }

    /// The score of the best program on the whole sample.
    pub(super) fn score(&self) -> Score {
        Score { cost: self.costs.iter().sum(), complexity: self.best.complexity(self.rules) }
    }

    /// Whether the best program costs nothing on any example so far.
    pub(crate) fn is_consistent(&self) -> bool {
        self.costs.iter().all(|&cost| cost == 0)
    }

    /// The indices of the examples in the working set.
    pub(super) fn working_set(&self) -> impl Iterator<Item = usize> {
        self.counterexamples.iter().copied().chain(0..self.permanent).unique()
    }

    /// Holds `program` against the best on the whole sample, and says whether it has replaced it.
    pub(super) fn evaluate(&mut self, program: Program) -> Result<bool> {
        if !self.evaluated.insert(program.clone()) {
            return Ok(false);
        }
        let (margin, examples) = (self.score().cost / (2 * PARTS as u64), &self.sample.examples);
        let mut costs = Vec::new();
        for part in examples.chunks(examples.len().div_ceil(PARTS).max(1)) {
            costs.par_extend(part.par_iter().map(|it| self.objective.cost_of(&program, it)));
            let to_beat: u64 = self.costs[..costs.len()].iter().sum();
            if costs.iter().sum::<u64>() > to_beat + margin || self.control.should_stop() {
                break;
            }
        }
        if let Some(example) = self.search_holdout(&program, &costs)? {
            costs.push(self.objective.cost_of(&program, &example));
            self.costs.push(self.objective.cost_of(&self.best, &example));
            self.sample.examples.push(example);
        }
        let score = Score { cost: costs.iter().sum(), complexity: program.complexity(self.rules) };
        let wins = costs.len() == self.costs.len() && score.beats(self.score());
        if wins {
            (self.best, self.costs) = (program, costs.clone());
            self.promote_worst(costs);
        } else {
            let excess = costs.iter().zip(&self.costs).map(|(new, old)| new.saturating_sub(*old));
            self.promote_worst(excess.collect());
        }
        Ok(wins)
    }

    /// If the `costs` of `program` on the sample are all 0, the first example of the holdout on which
    /// it costs something.
    fn search_holdout(&self, program: &Program, costs: &[u64]) -> Result<Option<Example<'a>>> {
        if costs.iter().any(|&cost| cost > 0) {
            return Ok(None);
        }
        let refutes = |example: &Example<'_>| self.objective.cost_of(program, example) > 0;
        let sets = self.sample.holdout.par_iter().by_exponential_blocks();
        let first = sets.filter(|_| !self.control.should_stop()).find_map_first(|shown| {
            examples(self.rules, shown).map(|all| all.into_iter().find(refutes)).transpose()
        });
        first.transpose()
    }

    /// Whether every example has the capacity for the trials that are `sent` to it. The first that
    /// does not joins the working set.
    pub(super) fn fits(&mut self, sent: impl Fn(Trial<'_>) -> bool + Sync) -> bool {
        let examples = self.sample.examples.par_iter().enumerate().by_exponential_blocks();
        let first = examples.find_map_first(|(index, example)| {
            let load = example.trials().filter(|&trial| sent(trial)).count();
            (load > example.capacity as usize).then_some(index)
        });
        self.counterexamples.retain(|&index| Some(index) != first);
        self.promote(first);
        first.is_none()
    }

    /// Learns that the best program loses in `situation`, and says whether that gave a new example.
    pub(crate) fn refute(&mut self, situation: &Situation) -> Result<bool> {
        self.filled.clear();
        let hidden = self.best.hide(Hand::of(self.rules.deck(), situation), self.rules.hidden());
        let mut hidden = hidden.iter().peekable();
        let hand = situation.hand().iter().copied();
        let shown: Cards = hand.filter(|card| hidden.next_if_eq(&card).is_none()).collect();
        Ok(self.add_counterexamples(examples(self.rules, &shown)?)
            || self.add_counterexamples([overloaded(self.rules, &shown, &self.best)]))
    }

    /// Adds to the sample those `examples` on which the best program costs something, and says
    /// whether there were any.
    fn add_counterexamples(&mut self, examples: impl IntoIterator<Item = Example<'a>>) -> bool {
        let before = self.costs.len();
        for example in examples {
            if let cost @ 1.. = self.objective.cost_of(&self.best, &example) {
                self.sample.examples.push(example);
                self.costs.push(cost);
            }
        }
        self.promote_worst(self.costs.clone());
        // A program that lost only by its length may be better on the larger sample.
        self.evaluated.clear();
        self.costs.len() > before
    }

    /// Puts the examples with the highest `costs` in the working set.
    fn promote_worst(&mut self, costs: Vec<u64>) {
        let present: FxHashSet<usize> = self.working_set().collect();
        let absent = (0..costs.len()).filter(|i| costs[*i] > 0 && !present.contains(i));
        self.promote(absent.k_smallest_by_key(ADDED, |&i| (Reverse(costs[i]), i)));
    }

    fn promote(&mut self, indices: impl IntoIterator<Item = usize>) {
        self.counterexamples.splice(..0, indices);
        self.counterexamples.truncate(KEPT);
    }
}
