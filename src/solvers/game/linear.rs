//! The linear programme whose solution makes the [dual bound](super::counting::dual) least.
//!
//! Each situation keeps what one of its moves does not share out among its needs. An entry is given the
//! greatest share of the situation's needs that it meets. Each seen value has a price, which is paid
//! once for each guess, and an entry whose gifts are above that price pays the excess. The sum of what
//! is kept and paid is to be least.
//!
//! Variables of one [colour](super::colours) are one variable, which loses nothing (M. Grohe,
//! K. Kersting, M. Mladenov and E. Selman, ESA 2014). The solution is not trusted: its shares are rounded,
//! and the bound is then counted in integers on the whole game.

use std::collections::BTreeSet;

use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use super::bound::Bound;
use super::colours::{Colours, blend};
use super::counting::{UNIT, dual};
use super::primal_dual::PrimalDual;
use super::problem::Problem;
use crate::Control;

/// The memory that a constraint takes, with its variables.
const CONSTRAINT_BYTES: u64 = 400;

/// The programme of a game, partly solved.
pub(super) struct Relaxation {
    solver: PrimalDual,
    /// The variable for the share of each need.
    shares: Vec<usize>,
    /// The weight that is 1 in the programme.
    scale: f64,
    /// About the work of a step.
    step_ticks: u64,
}

impl Relaxation {
    /// Writes the programme, unless it takes more than `memory` bytes or the work must stop.
    pub(super) fn new(problem: &Problem, memory: u64, control: &Control) -> Option<Self> {
        let colours =
            Colours::refined(problem, Colours::plain(problem), || !control.should_stop())?;
        let fits = |count| count as u64 <= memory / CONSTRAINT_BYTES && !control.should_stop();
        let Programme { costs, constraints, shares, .. } = Programme::new(problem, &colours, fits)?;
        let scale = *problem.weights.iter().max()? as f64;
        let step_ticks = constraints.iter().map(|(terms, _)| 4 + terms.len() as u64).sum();
        let real = |(variable, times)| (variable, times as f64);
        let constraints = constraints
            .into_iter()
            .map(|(terms, weight)| (terms.into_iter().map(real).collect(), weight as f64 / scale));
        let solver = PrimalDual::new(costs, constraints.collect());
        Some(Self { solver, shares, scale, step_ticks })
    }

    /// Goes on for about `ticks` of work, and gives the bound that it has reached, unless it had finished.
    pub(super) fn run(
        &mut self,
        problem: &Problem,
        ticks: u64,
        control: &Control,
    ) -> Option<Bound> {
        let (mut steps, solver) = (0..ticks / self.step_ticks, &mut self.solver);
        while !solver.is_finished() && !control.should_stop() && steps.next().is_some() {
            solver.step();
        }
        let share = |need: usize| solver.solution()[self.shares[need]].min(1.0) * self.scale;
        (steps.start > 0).then(|| dual(problem, |need| (share(need) * UNIT as f64).ceil() as u128))
    }
}

/// What a variable stands for, with the colour that it is for.
#[derive(PartialEq, Eq, Hash)]
enum Meaning {
    Kept(u64),
    Share(u64),
    /// The greatest of these variables.
    Greatest(Vec<usize>),
    Price(u64),
    Excess(u64),
}

#[derive(Default)]
struct Programme {
    variables: FxHashMap<Meaning, usize>,
    costs: Vec<f64>,
    /// Each says that some variables, with their coefficients, add up to a weight or more.
    constraints: BTreeSet<(Vec<(usize, isize)>, u64)>,
    /// The variable for the share of each need.
    shares: Vec<usize>,
}

impl Programme {
    /// Gives up unless its number of constraints `fits`.
    fn new(problem: &Problem, colours: &Colours, fits: impl Fn(usize) -> bool) -> Option<Self> {
        let (mut it, mut gifts) = (Self::default(), vec![Vec::new(); problem.entries.len()]);
        for (situation, &colour) in colours.situations.iter().enumerate() {
            fits(it.constraints.len()).then_some(())?;
            let (kept, mut offers) = (it.variable(Meaning::Kept(colour), 1), Vec::new());
            for needs in problem.moves_of(situation) {
                for need in needs.clone() {
                    // The moves that have one need all give it the same: whatever is not kept.
                    let colour = if needs.len() == 1 { colour } else { colours.needs[need] };
                    let share = it.variable(Meaning::Share(colour), 0);
                    it.shares.push(share);
                    offers.extend(problem.options.get(need).iter().map(|&entry| (entry, share)));
                }
                let terms = chain([kept], it.shares[needs].to_vec());
                it.require(terms, [], problem.weights[situation]);
            }
            offers.sort_unstable();
            offers.dedup();
            for offers in offers.chunk_by(|a, b| a.0 == b.0) {
                gifts[offers[0].0 as usize]
                    .push(it.greatest(offers.iter().map(|it| it.1).collect()));
            }
        }
        for entries in problem.answers.iter() {
            let seen = blend(&colours.entries[entries.clone()]);
            let price = it.variable(Meaning::Price(seen), problem.guesses.min(entries.len()));
            for entry in entries {
                let excess = Meaning::Excess(colours.entries[entry]);
                let excess = (problem.guesses > 1).then(|| it.variable(excess, 1));
                it.require(chain([price], excess), std::mem::take(&mut gifts[entry]), 0);
            }
        }
        fits(it.constraints.len()).then_some(it)
    }

    /// The variable with this `meaning`, whose cost rises by `cost`.
    fn variable(&mut self, meaning: Meaning, cost: usize) -> usize {
        let variable = *self.variables.entry(meaning).or_insert(self.costs.len());
        self.costs.resize(self.variables.len(), 0.0);
        self.costs[variable] += cost as f64;
        variable
    }

    fn greatest(&mut self, shares: Vec<usize>) -> usize {
        if let [only] = shares[..] {
            return only;
        }
        let greatest = self.variable(Meaning::Greatest(shares.clone()), 0);
        shares.into_iter().for_each(|share| self.require([greatest], [share], 0));
        greatest
    }

    /// Says that the `greater` variables add up to at least the `lesser` ones and a `weight`.
    fn require(
        &mut self,
        greater: impl IntoIterator<Item = usize>,
        lesser: impl IntoIterator<Item = usize>,
        weight: u64,
    ) {
        let terms =
            chain(greater.into_iter().map(|it| (it, 1)), lesser.into_iter().map(|it| (it, -1)));
        let terms = terms.sorted_unstable().dedup_with_count();
        let terms = terms.map(|(count, (variable, sign))| (variable, sign * count as isize));
        self.constraints.insert((terms.collect(), weight));
    }
}
