//! The search for a consistent program, by backtracking over the patterns of hands.
//!
//! The commonest pattern gets the shortest case that overloads no example. Each next pattern must
//! fit into the capacity that is left, and where one cannot, an earlier pattern gets its next choice.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::{Itertools, chain, iproduct};

use super::sketch::{Aim, Sketch};
use super::state::Search;
use crate::Result;
use crate::invent::language::{Attribute, Case, Filter, Program, Test};

/// A program with more patterns than this would not be short.
const MAX_PATTERNS: usize = 8;

/// One attempt at a program with a case for each pattern.
struct Stage {
    depth: u32,
    /// Whether a case may be split by a test of its own.
    splits: bool,
    /// How many more choices may be taken back.
    backtracks: usize,
}

impl Search<'_> {
    /// Looks for a consistent program: first for one without cases, and then, at each depth up to
    /// the `deepest`, for one with cases. A later call goes on at the stage where this one ended.
    pub(crate) fn search_cases(&mut self, deepest: u32) -> Result<()> {
        let (grammar, control) = (self.grammar(), self.control.clone());
        let attributes = chain!(grammar.case_attributes(), [&[][..]]).collect_vec();
        let stages = chain!(
            iproduct!(1..=deepest, [&[][..]], [false]),
            iproduct!(1..=deepest, attributes, [true])
        );
        let stages = stages.skip(self.failed_stages).collect_vec();
        control.begin("searching for a rule", stages.len() as u64);
        for (depth, attributes, splits) in stages {
            let patterns = patterns(self, attributes);
            if !self.is_consistent() && patterns.len() <= MAX_PATTERNS {
                let stage = &mut Stage { depth, splits, backtracks: 2 << depth };
                self.extend(&Program::of(self.best.otherwise), &patterns, stage)?;
            }
            if self.is_consistent() || control.advance(1).is_err() || control.should_stop() {
                break;
            }
            self.failed_stages += 1;
        }
        Ok(())
    }

    /// Gives `program` cases for the `patterns` that are left, and says whether the `stage` is over.
    fn extend(
        &mut self,
        program: &Program,
        patterns: &[Vec<Test>],
        stage: &mut Stage,
    ) -> Result<bool> {
        let Some((pattern, later)) = patterns.split_first() else {
            self.evaluate(program.clone())?;
            return Ok(self.is_consistent());
        };
        let (mut program, hole) = (program.clone(), program.cases.len());
        let aim = if later.is_empty() { Aim::Consistent } else { Aim::ConsistentSoFar };
        if aim == Aim::ConsistentSoFar {
            program.cases.push(Case { when: pattern.clone(), selection: program.otherwise });
        }
        let sketch = &Sketch { aim, ..Sketch::new(&program, hole) };
        let Stage { depth, splits, .. } = *stage;
        let submit = &mut |search: &mut Self, program: Program| {
            if !search.fits(|trial| aim.sends(&program, trial)) {
                return Ok(false);
            }
            if search.extend(&program, later, stage)? {
                return Ok(true);
            }
            stage.backtracks = stage.backtracks.saturating_sub(usize::from(!later.is_empty()));
            Ok(stage.backtracks == 0)
        };
        Ok(self.fill(sketch, depth, submit)?
            || splits && self.fill_with_split(sketch, depth, submit)?)
    }
}

/// The patterns in which the hands of the working set share these `attributes`, the commonest
/// first. Each is given as the fewest tests that tell it from those after it.
fn patterns(search: &Search<'_>, attributes: &[Attribute]) -> Vec<Vec<Test>> {
    let filters = iproduct!([Filter::Shared, Filter::OneEach, Filter::Commonest], attributes);
    let filters = filters.map(|(filter, &attribute)| filter(attribute)).collect_vec();
    let mut weights = BTreeMap::<Vec<u8>, u64>::new();
    for example in search.working_set().map(|index| &search.sample.examples[index]) {
        for trial in example.trials() {
            let counts = filters.iter().map(|filter| filter.keep(trial.hand).count_ones() as u8);
            *weights.entry(counts.collect()).or_default() += example.weight;
        }
    }
    let ranked = weights.into_iter().sorted_by_key(|&(_, weight)| Reverse(weight)).collect_vec();
    let tests = ranked.iter().enumerate().map(|(i, (counts, _))| {
        let tells = |asked: &Vec<usize>| {
            ranked[i + 1..].iter().all(|(other, _)| asked.iter().any(|&f| other[f] != counts[f]))
        };
        let asked = (0..filters.len()).powerset().find(tells).unwrap_or_default();
        asked.into_iter().map(|f| Test::Count(filters[f], counts[f])).collect()
    });
    tests.collect()
}
