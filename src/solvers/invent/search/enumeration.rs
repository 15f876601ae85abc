//! The two ways to fill the hole of a sketch: with one selection, or with a test and two selections.

use std::cell::OnceCell;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::example::{Example, Objective, Trial};
use super::sketch::{Aim, Sketch};
use super::state::{Score, Search};
use crate::Result;
use crate::invent::language::{Hand, Program, Selection, Test};

/// About so many hands are used to tell the parts of the grammar apart.
const PROBE: usize = 192;
/// The parts that meet one working set. It is fixed, so that threads do not change the result.
const BATCH: usize = 2048;
/// For one test, so many of the shortest selections that fit each side are tried together.
const SHORTLIST: usize = 24;

/// What is done with a program that the working set does not refute. It gives `true` to end the
/// enumeration, which then gives `true` itself.
type Submit<'s, 'a> = &'s mut dyn FnMut(&mut Search<'a>, Program) -> Result<bool>;

impl<'a> Search<'a> {
    /// Fills the hole with each of the shortest selections.
    pub(super) fn fill(
        &mut self,
        sketch: &Sketch,
        depth: u32,
        submit: Submit<'_, 'a>,
    ) -> Result<bool> {
        let (breadth, control) = (self.breadth(depth, 500, 8), self.control.clone());
        let Some(set) = self.prepare(sketch, 1) else { return Ok(false) };
        let selections = self.grammar().selections(&set.probe(), breadth);
        self.submit_best(sketch, &selections, Selection::size, submit, |set, batch| {
            let score = |&selection: &Selection| {
                let hides = |trial: &&Trial<'_>| selection.hides(trial.hand, trial.hidden);
                let cost =
                    set.cost(|i| set.examples[i].open.iter().filter(hides).count() as u32)?;
                Some((selection, cost, sketch.filled(selection)))
            };
            batch.par_iter().filter(|_| !control.should_stop()).filter_map(score).collect()
        })
    }

    /// Fills the hole with each of the shortest tests, and the best two selections for its sides.
    pub(super) fn fill_with_split(
        &mut self,
        sketch: &Sketch,
        depth: u32,
        submit: Submit<'_, 'a>,
    ) -> Result<bool> {
        let (tests, sides) = (self.breadth(depth, 150, 8), self.breadth(depth, 40, 3));
        let Some(set) = self.prepare(sketch, 3) else { return Ok(false) };
        let (probe, grammar, control) = (set.probe(), self.grammar(), self.control.clone());
        let (tests, sides) =
            (grammar.tests(&probe, tests), grammar.distinct_selections(&probe, sides));
        // What each selection hides is worked out once for each example, and serves every test.
        let mut known = FxHashMap::<usize, Vec<u64>>::default();
        let size = |test: &Test| test.size() + 2;
        self.submit_best(sketch, &tests, size, submit, |set, batch| {
            for example in &set.examples {
                if control.should_stop() {
                    return Vec::new();
                }
                let hides =
                    |&side: &Selection| bits(example, move |it| side.hides(it.hand, it.hidden));
                let all = || sides.par_iter().flat_map_iter(hides).collect();
                known.entry(example.index).or_insert_with(all);
            }
            let hides = set.examples.iter().map(|it| &known[&it.index][..]).collect_vec();
            let score = |&test: &Test| {
                let (cost, pass, fail) = best_split(set, test, &sides, &hides)?;
                Some((test, cost, sketch.split_by(test, pass, fail)))
            };
            batch.par_iter().filter(|_| !control.should_stop()).filter_map(score).collect()
        })
    }

    /// The working set for `sketch`, unless no filling of this `size` can reach the sketch's aim or
    /// the search must stop.
    fn prepare(&self, sketch: &Sketch, size: usize) -> Option<WorkingSet<'_>> {
        let complexity = sketch.size() + size;
        let allowed = complexity <= self.max_size && !self.control.should_stop();
        allowed.then(|| WorkingSet::new(self, sketch)).filter(|set| {
            !set.examples.is_empty() && Score { cost: set.floor(), complexity }.beats(set.to_beat)
        })
    }

    /// Submits the best programs that `score` makes of `parts`, which come in order of `size`. Each
    /// submission may change the working set, so the parts that are left are then scored again.
    fn submit_best<S: Copy>(
        &mut self,
        sketch: &Sketch,
        parts: &[S],
        size: impl Fn(&S) -> usize,
        submit: Submit<'_, 'a>,
        mut score: impl FnMut(&WorkingSet<'_>, &[S]) -> Vec<(S, u64, Program)>,
    ) -> Result<bool> {
        // A program that must be consistent is far quicker to refute, so more of those are tried.
        let submissions = if sketch.aim == Aim::Better { 6 } else { 48 };
        let (mut submitted, rules) = (FxHashSet::default(), self.rules);
        for batch in parts.chunk_by(|a, b| size(a) == size(b)).flat_map(|same| same.chunks(BATCH)) {
            let mut left = batch.to_vec();
            for _ in 0..submissions {
                let Some(first) = left.first() else { break };
                let Some(set) = self.prepare(sketch, size(first)) else {
                    return Ok(false);
                };
                let promising =
                    score(&set, &left).into_iter().filter_map(|(part, cost, program)| {
                        let score = Score { cost, complexity: program.complexity(rules) };
                        let is_allowed =
                            program.size() <= self.max_size && !submitted.contains(&program);
                        (is_allowed && score.beats(set.to_beat)).then_some((part, (score, program)))
                    });
                let programs: Vec<_>;
                (left, programs) = promising.unzip();
                if let Some((_, program)) = programs.into_iter().min_by_key(|&(score, _)| score) {
                    submitted.insert(program.clone());
                    if submit(self, program)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }
}

/// A bit for each open trial of `example`.
fn bits(
    example: &PartialExample<'_>,
    bit: impl Fn(Trial<'_>) -> bool,
) -> impl Iterator<Item = u64> {
    let word = move |trials: &[Trial<'_>]| {
        trials.iter().fold(0, |word, &trial| word << 1 | u64::from(bit(trial)))
    };
    example.open.chunks(64).map(word)
}

/// The cost of the best split by `test`, with the selections for the hands that pass and fail it.
/// For each example, `hides` holds the [`bits`] of one of the `sides` after another.
fn best_split(
    set: &WorkingSet<'_>,
    test: Test,
    sides: &[Selection],
    hides: &[&[u64]],
) -> Option<(u64, Selection, Selection)> {
    const PASS: u64 = 0;
    const FAIL: u64 = u64::MAX;
    // Most selections fail at the first few examples, so the test is put to the rest only if needed.
    let passes = vec![OnceCell::new(); set.examples.len()];
    let load = |i: usize, selection: usize, side: u64| {
        let passes: &Vec<u64> =
            passes[i].get_or_init(|| bits(&set.examples[i], |it| test.holds(it.hand)).collect());
        let hides = &hides[i][selection * passes.len()..];
        passes.iter().zip(hides).map(|(pass, hide)| ((pass ^ side) & hide).count_ones()).sum()
    };
    let shortlist = |side: u64| {
        let fits = (0..sides.len()).filter(|&selection| set.allows(|i| load(i, selection, side)));
        Some(fits.take(SHORTLIST).collect_vec()).filter(|fits| !fits.is_empty())
    };
    let (pass, fail) = (shortlist(PASS)?, shortlist(FAIL)?);
    let splits = iproduct!(&pass, &fail).filter(|(a, b)| a != b).filter_map(|(&a, &b)| {
        let cost = set.cost(|i| load(i, a, PASS) + load(i, b, FAIL))?;
        Some((cost, sides[a], sides[b]))
    });
    splits.min_by_key(|(cost, pass, fail)| (*cost, pass.size() + fail.size()))
}

/// An example on which all of a sketch but its hole has been evaluated.
struct PartialExample<'e> {
    index: usize,
    example: &'e Example<'e>,
    /// The load from the other cases.
    settled: u32,
    /// The trials that fall to the hole.
    open: Vec<Trial<'e>>,
    /// The cost of the best program here, or 0 if the aim is to be consistent.
    to_beat: u64,
}

/// The working set of a search, made ready for one sketch.
pub(super) struct WorkingSet<'e> {
    /// The examples whose load depends on the hole.
    examples: Vec<PartialExample<'e>>,
    objective: Objective,
    /// The cost of the sketch on the other examples, and the cost to beat there.
    fixed: (u64, u64),
    /// The score to beat on the whole working set.
    to_beat: Score,
}

impl<'e> WorkingSet<'e> {
    pub(super) fn new(search: &'e Search<'_>, Sketch { program, hole, aim }: &Sketch) -> Self {
        let all = search.working_set().map(|index| {
            let example = &search.sample.examples[index];
            let (open, closed): (Vec<_>, Vec<_>) =
                example.trials().partition(|trial| program.case(trial.hand) == *hole);
            let settled = closed.iter().filter(|&&trial| aim.sends(program, trial)).count() as u32;
            let to_beat = if *aim == Aim::Better { search.costs[index] } else { 0 };
            PartialExample { index, example, settled, open, to_beat }
        });
        let (examples, others): (Vec<_>, Vec<_>) = all.partition(|it| !it.open.is_empty());
        let objective = search.objective;
        let costs = others.iter().map(|it| objective.cost(it.example, it.settled));
        let fixed = (costs.sum(), others.iter().map(|it| it.to_beat).sum());
        let cost = fixed.1 + examples.iter().map(|it| it.to_beat).sum::<u64>();
        let complexity = if *aim == Aim::Better { search.score().complexity } else { usize::MAX };
        Self { examples, objective, fixed, to_beat: Score { cost, complexity } }
    }

    /// Some hands that fall to the hole, from every example.
    pub(super) fn probe(&self) -> Vec<Hand<'e>> {
        let each = PROBE.div_ceil(self.examples.len().max(1));
        let spread = self.examples.iter().enumerate().flat_map(|(i, example)| {
            let stride = example.open.len().div_ceil(each);
            example.open.iter().skip(i % stride).step_by(stride).map(|trial| trial.hand)
        });
        spread.collect()
    }

    /// A lower bound on the cost of any filling.
    fn floor(&self) -> u64 {
        let floors = self.examples.iter().map(|it| self.objective.floor(it.example, it.settled));
        self.fixed.0 + floors.sum::<u64>()
    }

    /// The cost of a filling that puts this `load` on each example, unless it is pruned.
    #[inline]
    fn cost(&self, load: impl Fn(usize) -> u32) -> Option<u64> {
        self.pruned_sum(|i, it| self.objective.cost(it.example, it.settled + load(i)))
    }

    /// Whether a filling can escape pruning if `load` is only a part of its load.
    #[inline]
    fn allows(&self, load: impl Fn(usize) -> u32) -> bool {
        self.pruned_sum(|i, it| self.objective.floor(it.example, it.settled + load(i))).is_some()
    }

    /// Adds up `cost` over the examples. It gives up once the sum exceeds the cost to beat, or runs
    /// ahead of the best program's sum so far by a sixteenth of that cost.
    #[inline]
    fn pruned_sum(&self, cost: impl Fn(usize, &PartialExample<'_>) -> u64) -> Option<u64> {
        let (mut sum, mut allowed) = (self.fixed.0, self.fixed.1 + self.to_beat.cost / 16);
        for (i, example) in self.examples.iter().enumerate() {
            sum += cost(i, example);
            allowed += example.to_beat;
            if sum > allowed.min(self.to_beat.cost) {
                return None;
            }
        }
        Some(sum)
    }
}
