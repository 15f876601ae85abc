//! The search of one game that is no matching, closing in on its best from both ends.
//!
//! In each turn the local search walks on, among all tables and among those with some symmetry, and the
//! SAT solver works at two questions: whether the lower end can be beaten, and whether the upper end can be
//! reached. The solution of the linear programme is improved. Work is counted in ticks
//! and not in seconds, so a search that ends by itself gives the same result on every machine.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::bound::{Argument, Bound};
use super::counting;
use super::linear::Relaxation;
use super::local_search::LocalSearch;
use super::problem::Problem;
use super::sat::{Checked, Reply, Solver, check, pruned, pruned_literals};
use super::symmetry::{Group, Quotient, Symmetry};
use crate::{Control, Error, Result};

/// The memory that a literal of a formula takes in the solver, and the ticks to put it there.
const LITERAL_BYTES: u64 = 28;
const LITERAL_TICKS: u64 = 8;

/// While a game may yet be won, symmetries and linear programming wait for turns of this many ticks a row.
const LONG_TURN: u64 = 200;

/// The ticks for each row that it takes to make a quotient.
const QUOTIENT_TICKS: u64 = 16;

pub(super) struct Search<'a> {
    problem: &'a Problem,
    seed: u64,
    /// The bytes that one question's formula may take, and its proof as well.
    memory: u64,
    /// The best table so far.
    pub(super) chosen: Vec<bool>,
    pub(super) score: u64,
    /// What is proved.
    pub(super) bound: Bound,
    /// No more wins are looked for. It is below the proved bound only on the solver's word.
    pub(super) ceiling: u64,
    /// Every score is a multiple of this.
    step: u64,
    local: Option<LocalSearch<'a>>,
    /// Nothing until the first long turn, and then the linear programme unless it is too large.
    relaxation: Option<Option<Relaxation>>,
    group: Group,
    /// The solver of each open question, by the score that it asks for.
    questions: BTreeMap<u64, Solver>,
}

impl<'a> Search<'a> {
    /// Counts what every table must lose, and solves the `problem` if it is a matching.
    pub(super) fn new(
        problem: &'a Problem,
        seed: u64,
        symmetry: Symmetry,
        memory: u64,
        control: &Control,
    ) -> Result<Self> {
        let (chosen, bound) = counting::first_ends(problem, control)?;
        Ok(Self {
            problem,
            seed,
            memory,
            score: problem.score(&chosen),
            chosen,
            bound,
            ceiling: problem.total_weight() - bound.loss(),
            step: problem.score_step(),
            local: None,
            relaxation: None,
            group: Group::new(symmetry),
            questions: BTreeMap::new(),
        })
    }

    /// The work of a turn that spends this `effort` on each row of the game.
    fn ticks(&self, effort: u64) -> u64 {
        effort.saturating_mul(self.problem.size() as u64 + 1)
    }

    pub(super) fn is_open(&self) -> bool {
        self.score < self.ceiling
    }

    /// Takes the `chosen` entries as the best table if they are better.
    pub(super) fn offer(&mut self, chosen: &[bool]) {
        let score = self.problem.score(chosen);
        if score > self.score {
            (self.chosen, self.score) = (chosen.to_vec(), score);
        }
    }

    /// Gives the local search about `effort` ticks of work for each row of the game.
    pub(super) fn search_locally(&mut self, effort: u64, control: &Control) {
        if !self.is_open() || control.should_stop() {
            return;
        }
        let ticks = self.ticks(effort);
        let local = self.local.get_or_insert_with(|| LocalSearch::new(self.problem, self.seed));
        local.run(ticks, self.ceiling, control);
        if local.best_score > self.score {
            (self.chosen, self.score) = (local.best.clone(), local.best_score);
        }
        self.tidy();
    }

    /// Gives each method about `effort` ticks of work for each row of the game.
    pub(super) fn turn(&mut self, effort: u64, control: &Control) -> Result<()> {
        let (problem, memory, ticks) = (self.problem, self.memory, self.ticks(effort));
        let is_long = effort >= LONG_TURN || self.bound.loss() > 0;
        let goes_on = |search: &Self| is_long && search.is_open() && !control.should_stop();
        self.search_locally(effort, control);
        if goes_on(self)
            && let Some(relaxation) =
                self.relaxation.get_or_insert_with(|| Relaxation::new(problem, memory, control))
            && let Some(bound) = relaxation.run(problem, ticks, control)
        {
            self.bound.improve(bound);
            self.ceiling = self.ceiling.min(bound.most);
        }
        // With more symmetries the questions are put again.
        if goes_on(self) && self.group.grow(problem, ticks.saturating_mul(4), memory, control) {
            self.questions.clear();
        }
        // Longer turns try more subgroups, and each for longer.
        let (mut subgroups, mut spent) = (self.group.subgroups(self.seed ^ effort), 0);
        while spent < ticks
            && goes_on(self)
            && let Some(subgroup) = subgroups.next()
        {
            let quotient = Quotient::new(problem, &subgroup);
            let trial = 4 * effort.isqrt() * quotient.problem.size() as u64;
            self.offer(&quotient.search(trial, self.ceiling, self.seed ^ spent, control));
            spent += trial + self.ticks(QUOTIENT_TICKS);
        }
        // Short turns go mostly to the local searches, which settle most games that can be won.
        let ticks = if effort < 32 * LONG_TURN { ticks / 2 } else { ticks.saturating_mul(2) };
        while self.ask(0, ticks, control)? | self.ask(1, ticks, control)? {}
        self.tidy();
        Ok(())
    }

    /// The scores that the two questions ask for. The upper one is the verdict while that is open.
    /// After that it lies an eighth of the way down, so that large weights do not make it crawl.
    fn targets(&self) -> [u64; 2] {
        let is_lost = self.ceiling < self.problem.total_weight();
        let gap = if is_lost { self.ceiling.saturating_sub(self.score) } else { 0 };
        [self.score.saturating_add(self.step), self.ceiling - gap / self.step / 8 * self.step]
    }

    /// Frees what can be of no more use.
    fn tidy(&mut self) {
        let (targets, is_open) = (self.targets(), self.is_open());
        self.questions.retain(|target, _| is_open && targets.contains(target));
        self.local.take_if(|_| !is_open);
        self.relaxation.take_if(|_| !is_open);
    }

    /// Works on the lower question, 0, or the upper, 1, and says whether that got an answer.
    fn ask(&mut self, question: usize, ticks: u64, control: &Control) -> Result<bool> {
        if !self.is_open() || control.should_stop() {
            return Ok(false);
        }
        self.tidy();
        let (problem, target) = (self.problem, self.targets()[question]);
        let losses = problem.total_weight() - target;
        let solver = match self.questions.entry(target) {
            Entry::Occupied(solver) => solver.into_mut(),
            Entry::Vacant(place) => {
                let size = pruned_literals(problem, losses, &self.group);
                if size > ticks / LITERAL_TICKS || size > self.memory / LITERAL_BYTES {
                    return Ok(false);
                }
                place.insert(Solver::new(pruned(problem, losses, &self.group), self.memory))
            }
        };
        match solver.run(ticks, control) {
            Reply::Undecided => return Ok(false),
            Reply::Satisfiable(model) => {
                self.offer(&model[..problem.entries.len()]);
                if self.score < target {
                    return Err(Error::SelfCheck("a model is not a winning table".into()));
                }
            }
            Reply::Unsatisfiable(proof) => {
                self.ceiling = target - self.step;
                // The solver's memory is given back before the checker takes its own.
                let formula = self.questions.remove(&target).map(|solver| solver.formula);
                self.tidy();
                match formula
                    .zip(proof)
                    .map(|(formula, proof)| check(&formula, &proof, || control.should_stop()))
                {
                    Some(Checked::Refuted(steps)) => {
                        let most = self.ceiling.into();
                        self.bound = Bound::on(problem, Argument::Refutation, most, steps);
                    }
                    Some(Checked::Stopped) | None => {}
                    Some(_) => {
                        return Err(Error::SelfCheck("the solver's proof does not hold".into()));
                    }
                }
            }
        }
        Ok(true)
    }
}
