//! A question about a game, put to any SAT solver through files.

use std::io::{self, BufRead, Write};

use super::bound::{Argument, Bound};
use super::counting;
use super::definition::Table;
use super::listing::Listing;
use super::problem::Problem;
use super::sat::dimacs::{self, Output};
use super::sat::{Checked, Clauses, check, formula, pruned, pruned_literals};
use super::solution::{Method, Solution};
use super::solve::opening;
use super::symmetry::{Group, Symmetry, named};
use crate::words::{counted, grouped};
use crate::{Control, Error, Result};

/// The memory that a literal takes while a proof is checked.
const LITERAL_BYTES: u64 = 32;

/// The most work that goes into finding symmetries, in the ticks of the local search.
const SYMMETRY_TICKS: u64 = 1 << 30;

/// Whether some table reaches a target, in wins or else in weight, as a formula.
///
/// Write it with [`write_dimacs`](Self::write_dimacs), run any solver, and bring back its
/// [model](Self::check_output) or its [proof](Self::check_proof). Neither is taken on trust. The
/// same game always gives the same formula.
pub(crate) struct Question<'a> {
    game: &'a Listing,
    problem: Problem,
    target: u64,
    symmetric: bool,
    formula: Clauses,
    control: &'a Control,
}

impl<'a> Question<'a> {
    /// Asks for a table that reaches `target` in `game`. Only under [`Symmetry::Only`] must the
    /// game's symmetries leave it unchanged. Otherwise, if it `may_prune`, the formula leaves out tables
    /// that are no better than one that it keeps.
    pub(crate) fn new(
        game: &'a Listing,
        target: u64,
        symmetry: Symmetry,
        may_prune: bool,
        control: &'a Control,
    ) -> Result<Self> {
        let Some(losses) = game.total_weight().checked_sub(target).filter(|_| target > 0) else {
            let all = grouped(&game.total_weight());
            return Err(Error::Invalid(format!(
                "‹target› must be from 1 to the {all} of the game"
            )));
        };
        let (problem, mut group) = (Problem::new(game), Group::default());
        if may_prune && symmetry == Symmetry::First {
            group.grow(&problem, SYMMETRY_TICKS, control.limits().memory / 8, control);
        }
        let bytes = pruned_literals(&problem, losses, &group).saturating_mul(LITERAL_BYTES).into();
        control.limits().check_memory("the formula", &bytes, "ask for a higher ‹target›")?;
        let symmetric = symmetry == Symmetry::Only;
        let mut formula = match may_prune && !symmetric {
            true => pruned(&problem, losses, &group),
            false => formula(&problem, losses),
        };
        if symmetric {
            for images in named(game, symmetry)? {
                let moved = (1..).zip(images).filter(|&(from, to)| from != to as i32 + 1);
                moved.for_each(|(from, to)| formula.add([-from, to as i32 + 1]));
            }
        }
        Ok(Self { game, problem, target, symmetric, formula, control })
    }

    /// Writes the formula, after comments that say which row of a table each variable stands for.
    pub(crate) fn write_dimacs(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(
            out,
            "c Is there a {} of {}?",
            self.wanted("that wins"),
            self.game.total_weight()
        )?;
        writeln!(out, "c These variables are its rows: what is seen, and an answer.")?;
        for (&pair, variable) in self.game.pairs.iter().zip(1..) {
            let (seen, answer) = self.game.texts(pair);
            writeln!(out, "c {variable} {seen:?} {answer:?}")?;
        }
        dimacs::write(&self.formula, &mut out)
    }

    /// Replays the table in a solver's `output`, which errors call `name`. An "unsatisfiable" is reported,
    /// but changes no verdict unless it comes with a `proof`.
    pub(crate) fn check_output(
        &self,
        name: &str,
        output: impl BufRead,
        proof: Option<impl BufRead>,
    ) -> Result<Solution> {
        match (dimacs::read_output(output).map_err(located(name))?, proof) {
            (Output::Model(model), _) => self.check_model(name, &model),
            (Output::Unsatisfiable, Some(proof)) => self.check_proof(name, proof),
            (Output::Unsatisfiable, None) => self.without_verdict("the solver says"),
            (Output::Unknown, _) => self.remarked("the solver gave no answer"),
        }
    }

    fn check_model(&self, name: &str, model: &[i32]) -> Result<Solution> {
        let mut chosen = vec![false; self.game.pairs.len()];
        for &variable in model.iter().filter(|&&literal| literal > 0) {
            chosen.get_mut(variable as usize - 1).into_iter().for_each(|row| *row = true);
        }
        let table = self.game.table(&chosen);
        let cause = match Solution::new(self.game, table, &self.counted()?, Method::Given, &[]) {
            Err(Error::Invalid(cause)) => cause,
            Ok(solution) if solution.score < self.target => format!(
                "its table wins {}, and the ‹target› is {}; it may have been cut short",
                self.worded(solution.score),
                grouped(&self.target)
            ),
            checked => return checked,
        };
        Err(Error::Invalid(format!("{name} is no model of this game's formula: {cause}")))
    }

    /// Checks a solver's refutation, which errors call `name`.
    pub(crate) fn check_proof(&self, name: &str, proof: impl BufRead) -> Result<Solution> {
        let proof = dimacs::read_proof(proof, self.control.limits().memory);
        let proof = proof.map_err(located(name))?.ok_or_else(|| {
            Error::TooBig(format!("too big: the proof in {name} is past the limit of ‹max_memory›"))
        })?;
        let cause = match check(&self.formula, &proof, || self.control.should_stop()) {
            Checked::Refuted(_) if self.symmetric => {
                return self.without_verdict("a checked proof shows");
            }
            Checked::Refuted(steps) => return self.refuted(steps),
            Checked::Stopped => {
                return self.remarked("the ‹time_limit› ran out while the proof was checked");
            }
            Checked::Incomplete => "it ends before it reaches a contradiction".into(),
            Checked::Gap(step) => format!(
                "its clause {} does not follow, by unit propagation or as a RAT",
                grouped(&step)
            ),
        };
        Err(Error::Invalid(format!("{name} does not refute this game's formula: {cause}")))
    }

    /// What a checked proof of so many `steps` shows, unless counting shows as much.
    fn refuted(&self, steps: usize) -> Result<Solution> {
        let lost: u64 = self.counted()?.iter().map(Bound::loss).sum();
        if self.game.total_weight() - lost < self.target {
            return self.remarked("the proof holds, but shows no more than that");
        }
        let bound = Bound::on(&self.problem, Argument::Refutation, (self.target - 1).into(), steps);
        Solution::new(self.game, Table::new(), &[bound], Method::Given, &[])
    }

    /// Reports a "no" from `source` that is about symmetric tables alone, or else has no proof.
    fn without_verdict(&self, source: &str) -> Result<Solution> {
        let flaw = if self.symmetric {
            "proves nothing of others"
        } else {
            "counts only with its ‹proof›"
        };
        self.remarked(&format!("{source} that no {}, which {flaw}", self.wanted("wins")))
    }

    /// What counting alone shows, with a `remark` that proves nothing.
    pub(crate) fn remarked(&self, remark: &str) -> Result<Solution> {
        self.control.advance(0)?;
        Solution::new(self.game, Table::new(), &self.counted()?, Method::Given, &[remark.into()])
    }

    fn counted(&self) -> Result<Vec<Bound>> {
        counting::bounds(&self.problem, &opening(self.game, self.control))
    }

    fn worded(&self, score: u64) -> String {
        match self.game.is_weighted() {
            true => format!("a weight of {}", grouped(&score)),
            false => counted(score, "situation"),
        }
    }

    /// The table that is asked for, with a `verb` before its target.
    fn wanted(&self, verb: &str) -> String {
        let kind = if self.symmetric { "table with the named symmetry" } else { "table" };
        format!("{kind} {verb} {}", self.worded(self.target))
    }
}

fn located(name: &str) -> impl Fn(String) -> Error {
    move |fault| Error::Invalid(format!("{name}, {fault}"))
}
