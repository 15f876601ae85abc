//! Upper bounds by counting, which SAT solvers are bad at, and the games that are matchings.
//!
//! Let each situation that is won share out its weight among the entries that meet the needs of its
//! winning move. The *worth* of an entry is the most that it can be given in this way, so no table
//! scores more than the worth of its entries. Three bounds follow.
//!
//! **Hall's bound.** Share evenly, with every weight as 1, and join the seen values of each move
//! into *blocks*. The situations that are won in a block are a whole number, at most the worth of
//! the best entries of its seen values. So those that a table wins can be matched to blocks of that
//! capacity, and no table scores more than the matching that serves the heaviest first. When the
//! game is a matching, this is that matching.
//!
//! **The knapsack bound.** Share evenly, and join the situations that share an entry into *groups*.
//! Each further entry that a group is given adds at most its worth, and nothing once the whole group
//! is won. So the score is at most the sum of the largest such gains, as many as a table has rows.
//!
//! **The dual bound.** The shares need not be even, and a situation may keep some of its weight.
//! Then the score is at most what is kept, and the worth of the best entries of each seen value.

use itertools::Itertools;

use super::bound::{Argument, Bound};
use super::lists::{Lists, classes};
use super::problem::Problem;
use crate::matching::{Graph, maximum_matching};
use crate::{Control, Result};

/// The worth of a weight of 1: a multiple of each number up to 22. Other shares are rounded up.
pub(super) const UNIT: u128 = 232_792_560;

/// A first table, and the better of Hall's bound and the knapsack bound. The table is a best one if the
/// `problem` [is a matching](Problem::is_matching), and otherwise empty. At the deadline it is the best so
/// far, and nothing may be proved.
pub(super) fn first_ends(problem: &Problem, control: &Control) -> Result<(Vec<bool>, Bound)> {
    let (mut chosen, mut bound) = (vec![false; problem.entries.len()], Bound::default());
    if control.is_overdue() {
        return Ok((chosen, bound));
    }
    let (blocks, control) = (Blocks::new(problem), &control.quiet());
    let matching = maximum_matching(&blocks, control)?;
    if matching.finished()
        && let Some(violator) = matching.hall_violator(&blocks, control)?
    {
        let situations = violator.lefts().iter().copied();
        let matched = situations.clone().filter(|&left| matching.choice(left).is_some());
        let is_reached =
            |&&block: &&u32| violator.rights().binary_search(&(block as usize)).is_ok();
        bound = Bound {
            argument: Argument::Hall,
            situations: situations.len(),
            weight: situations.map(|situation| problem.weights[situation]).sum(),
            most: matched.map(|situation| problem.weights[situation]).sum(),
            count: blocks.block_of.iter().filter(is_reached).count(),
        };
    }
    if problem.is_matching() {
        for (situation, moves) in problem.moves.iter().enumerate() {
            if let Some(place) = matching.choice(situation) {
                let need = problem.needs.get(moves.start + place).start;
                chosen[problem.options.get(need)[0] as usize] = true;
            }
        }
    } else if !control.is_overdue() {
        bound.improve(knapsack(problem));
    }
    Ok((chosen, bound))
}

/// The first bound on each part of the `whole`.
pub(super) fn bounds(whole: &Problem, control: &Control) -> Result<Vec<Bound>> {
    whole.parts().iter().map(|part| Ok(first_ends(&part.problem, control)?.1)).collect()
}

/// The dual bound when each need is given that `share`, in units.
pub(super) fn dual(problem: &Problem, share: impl Fn(usize) -> u128) -> Bound {
    let kept = problem.weights.iter().enumerate().filter_map(|(situation, &weight)| {
        let left = |given| (u128::from(weight) * UNIT).saturating_sub(given);
        problem.moves_of(situation).map(|needs| left(needs.map(&share).sum())).max()
    });
    let worths = worths(problem, |_, _, need| share(need));
    let most = kept.chain(best(problem, &worths)).sum::<u128>() / UNIT;
    Bound::on(problem, Argument::Dual, most, 0)
}

/// The most that the entries of a table are worth when all shares are even, rounded down.
pub(super) fn greatest_worth(problem: &Problem) -> u128 {
    let worths = even_worths(problem, |situation| problem.weights[situation]);
    best(problem, &worths).sum::<u128>() / UNIT
}

/// For each seen value, the worth of its best entries, as many as there are guesses.
fn best(problem: &Problem, worths: &[u128]) -> impl Iterator<Item = u128> {
    let guesses = |entries: &[u128]| entries.len().min(problem.guesses);
    let worths = problem.answers.iter().map(|entries| &worths[entries]);
    worths.map(move |worths| worths.iter().k_largest(guesses(worths)).sum())
}

/// The worths when each situation shares out that `weight` evenly.
fn even_worths(problem: &Problem, weight: impl Fn(usize) -> u64) -> Vec<u128> {
    worths(problem, |situation, needs, _| {
        u128::from(weight(situation)) * u128::from((UNIT as u32).div_ceil(needs as u32))
    })
}

/// `share` is given the situation, how many needs its move has, and the need.
fn worths(problem: &Problem, share: impl Fn(usize, usize, usize) -> u128) -> Vec<u128> {
    let mut worths = vec![0; problem.entries.len()];
    // The last situation to give to each entry, and how much it gave.
    let mut gifts = vec![(usize::MAX, 0); problem.entries.len()];
    // The same for the last move, by its first need. In a quotient, one entry can meet several of its needs.
    let mut offers = gifts.clone();
    for situation in 0..problem.situations() {
        for needs in problem.moves_of(situation) {
            for need in needs.clone() {
                let share = share(situation, needs.len(), need);
                for &entry in problem.options.get(need) {
                    let (offer, gift) = (&mut offers[entry as usize], &mut gifts[entry as usize]);
                    *offer =
                        (needs.start, share + if offer.0 == needs.start { offer.1 } else { 0 });
                    let before = if gift.0 == situation { gift.1 } else { 0 };
                    *gift = (situation, before.max(offer.1));
                    worths[entry as usize] += gift.1 - before;
                }
            }
        }
    }
    worths
}

/// The graph that joins each situation to the block of each of its moves.
struct Blocks<'a> {
    problem: &'a Problem,
    block_of: Vec<u32>,
    capacities: Vec<usize>,
    /// The different weights, from heavy to light.
    tiers: Vec<u64>,
}

impl<'a> Blocks<'a> {
    fn new(problem: &'a Problem) -> Self {
        let links =
            problem.needs.iter().flat_map(|needs| needs.map(|it| problem.seen(it)).tuple_windows());
        let (count, block_of) = classes(problem.answers.len(), links);
        let (worths, mut sums) = (even_worths(problem, |_| 1), vec![0; count]);
        for (&block, worth) in block_of.iter().zip(best(problem, &worths)) {
            sums[block as usize] += worth;
        }
        let capacities = sums.into_iter().map(|sum| (sum / UNIT) as usize).collect();
        let tiers = problem.weights.iter().copied().sorted_unstable().rev().dedup().collect();
        Self { problem, block_of, capacities, tiers }
    }
}

impl Graph for Blocks<'_> {
    fn left_count(&self) -> usize {
        self.problem.situations()
    }

    fn right_count(&self) -> usize {
        self.capacities.len()
    }

    fn neighbours(&self, situation: usize, out: &mut Vec<usize>) {
        let views = self.problem.moves_of(situation).map(|needs| self.problem.seen(needs.start));
        out.extend(views.map(|seen| self.block_of[seen as usize] as usize));
    }

    fn capacity(&self, block: usize) -> usize {
        self.capacities[block]
    }

    fn tier_count(&self) -> usize {
        self.tiers.len()
    }

    fn tier(&self, situation: usize) -> usize {
        self.tiers.partition_point(|&weight| weight > self.problem.weights[situation])
    }
}

fn knapsack(problem: &Problem) -> Bound {
    let worths = even_worths(problem, |situation| problem.weights[situation]);
    let situations = problem.situations();
    let links = problem.uses().map(|(situation, entry)| (situation, situations as u32 + entry));
    let (count, group_of) = classes(situations + worths.len(), links);
    let (of_situation, of_entry) = group_of.split_at(situations);
    let mut unwon = vec![0; count];
    for (&group, &weight) in of_situation.iter().zip(&problem.weights) {
        unwon[group as usize] += u128::from(weight) * UNIT;
    }
    let groups = Lists::gather(count, of_entry.iter().copied().zip(0..));
    let mut gains = Vec::new();
    for (entries, mut unwon) in groups.iter().zip(unwon) {
        for worth in entries.iter().map(|&entry| worths[entry as usize]).sorted().rev() {
            gains.push(worth.min(unwon));
            unwon -= worth.min(unwon);
        }
    }
    let rows = problem.answers.iter().map(|entries| entries.len().min(problem.guesses)).sum();
    let most = gains.into_iter().sorted_unstable().rev().take(rows).sum::<u128>() / UNIT;
    Bound::on(problem, Argument::Knapsack, most, rows)
}
