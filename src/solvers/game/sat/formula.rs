//! The formula that says that some table loses at most a given weight.
//!
//! Variable e + 1 says that the table has entry e. A seen value has entries for at most as many
//! guesses as are allowed. Each situation has a clause: one of its moves wins, or it is one of the
//! few that are given up. A move with several needs has a variable that implies each of them.
//!
//! Sums are totalizers (O. Bailleux and Y. Boufkhad, CP 2003), cut off just past their bound. A
//! weighted sum has one for each binary digit, half of which carries into the next (O. Bailleux,
//! Y. Boufkhad and O. Roussel, SAT 2009).
//!
//! Further clauses *prune* the formula: they spare a solver most of its work, and leave it satisfiable if it
//! was. A refutation that uses them rests on three lemmas besides its checked steps.
//!
//! 1. **Every seen value may be given an answer**, since a further row loses no situation.
//! 2. **Few situations are won twice.** Let every move have one need. Add up, over the entries of a table,
//!    the weight of the situations in which each is right. That is the score and the *overlap*, and it is
//!    at most the same sum for the best entries of each seen value. So a high score leaves little overlap.
//! 3. **A table may be taken to be the greatest of its images** under the game's symmetries, in some
//!    lexicographic order, since they all have its score and its number of answers to each seen value
//!    (J. Crawford, M. Ginsberg, E. Luks and A. Roy, KR 1996).

use itertools::{Itertools, chain, iproduct};

use super::clauses::Clauses;
use crate::game::counting::greatest_worth;
use crate::game::problem::Problem;
use crate::game::symmetry::Group;

/// Up to this many answers exclude each other pair by pair.
const PAIRWISE: usize = 12;

/// The most literals that are spent on the overlap.
const OVERLAP_LITERALS: u64 = 1 << 21;

/// The formula whose models are the tables that lose a weight of at most `losses`.
pub(crate) fn formula(problem: &Problem, losses: u64) -> Clauses {
    let variable = |entry: usize| entry as i32 + 1;
    let options = |need: usize| problem.options.get(need).iter().map(|&e| variable(e as usize));
    let mut clauses = Clauses::on(problem.entries.len());
    for entries in problem.answers.iter() {
        let spent = |entry| (variable(entry), problem.entries[entry].cost.into());
        at_most(problem.guesses as u64, entries.map(spent), &mut clauses);
    }
    let mut given_up = Vec::new();
    for situation in 0..problem.situations() {
        let mut ways = Vec::new();
        for needs in problem.moves_of(situation) {
            if needs.len() == 1 {
                ways.extend(options(needs.start));
            } else {
                let wins = clauses.new_variable();
                needs.for_each(|need| clauses.add(options(need).chain([-wins])));
                ways.push(wins);
            }
        }
        if losses > 0 {
            given_up.push(clauses.new_variable());
            ways.extend(given_up.last());
        }
        clauses.add(ways.into_iter().sorted().dedup());
    }
    at_most(losses, given_up.into_iter().zip(problem.weights.iter().copied()), &mut clauses);
    clauses
}

/// The [`formula`] for these `losses`, with the clauses of the three lemmas.
pub(crate) fn pruned(problem: &Problem, losses: u64, group: &Group) -> Clauses {
    let mut clauses = formula(problem, losses);
    for entries in problem.answers.iter() {
        clauses.add(entries.map(|entry| entry as i32 + 1));
    }
    if let Some((most, _)) = overlap(problem, losses) {
        let mut further = Vec::new();
        for (situation, uses) in &problem.uses().chunk_by(|(situation, _)| *situation) {
            let entries = uses.map(|(_, entry)| entry as i32 + 1).unique().collect_vec();
            let weight = problem.weights[situation as usize];
            let count = totalizer(&entries, (most / weight) as usize + 2, &mut clauses);
            further.extend(count[1..].iter().map(|&literal| (literal, weight)));
        }
        at_most(most, further.into_iter(), &mut clauses);
    }
    for pairs in &group.comparisons {
        // This is true if the table and its image agree on all the earlier pairs.
        let mut tied: Option<i32> = None;
        for &(own, image) in pairs {
            let (own, image, untied) = (own as i32 + 1, image as i32 + 1, tied.map(|it| -it));
            let still_tied = *tied.insert(clauses.new_variable());
            for clause in [[own, -image], [own, still_tied], [-image, still_tied]] {
                clauses.add(clause.into_iter().chain(untied));
            }
        }
    }
    clauses
}

/// About the most literals that [`pruned`] writes.
pub(crate) fn pruned_literals(problem: &Problem, losses: u64, group: &Group) -> u64 {
    let sum = |terms: usize, bound: u64| 8 * terms as u64 * (bound.min(terms as u64) + 2);
    let answers = problem.answers.iter().filter(|entries| entries.len() > problem.guesses);
    let guesses = answers.map(|entries| sum(entries.len(), problem.guesses as u64));
    let digits = problem.weights.iter().max().map_or(0, |most| most.ilog2() + 1);
    let given_up = (0..digits).map(|digit| sum(problem.situations(), losses >> digit));
    let overlap = overlap(problem, losses).map(|(_, literals)| literals);
    let compared = group.comparisons.iter().map(|pairs| 12 * pairs.len() as u64);
    chain!(guesses, given_up, overlap, compared)
        .fold(4 * problem.size() as u64, u64::saturating_add)
}

/// The most overlap of a table with these `losses`, and about the literals that it takes to say so. It is
/// left unsaid unless it is about as small as the losses.
fn overlap(problem: &Problem, losses: u64) -> Option<(u64, u64)> {
    let (target, step) = (problem.total_weight() - losses, problem.score_step());
    let worth = (problem.options.len() == problem.needs.len()).then(|| greatest_worth(problem))?;
    let most = u64::try_from(worth.saturating_sub(target.into())).ok()?;
    let literals = most.saturating_add(2).saturating_mul(8 * problem.size() as u64);
    (most / 2 <= losses.saturating_add(step) && literals <= OVERLAP_LITERALS)
        .then_some((most, literals))
}

/// Says that the true ones of the `terms`, each a literal and its weight, weigh at most `bound`.
fn at_most(bound: u64, terms: impl Iterator<Item = (i32, u64)>, clauses: &mut Clauses) {
    let (terms, too_heavy): (Vec<_>, Vec<_>) = terms.partition(|term| term.1 <= bound);
    too_heavy.iter().for_each(|term| clauses.add([-term.0]));
    if terms.iter().map(|term| term.1).sum::<u64>() <= bound {
        return;
    }
    if bound == 1 && terms.len() <= PAIRWISE {
        terms.iter().tuple_combinations().for_each(|(a, b)| clauses.add([-a.0, -b.0]));
        return;
    }
    // A constant is added to both sides that turns the bound's digits below the `top` one into ones.
    // Then only the count of the top digit, with what is carried into it, has to be compared.
    let top = terms.iter().map(|term| term.1.ilog2()).max().unwrap_or(0);
    let padded = bound | ((1 << top) - 1);
    let mut sum = Vec::new();
    for digit in 0..=top {
        let cap = (padded >> digit).min(2 * terms.len() as u64) as usize + 1;
        let ones = terms.iter().filter(|term| (term.1 >> digit) & 1 == 1).map(|term| term.0);
        let count = totalizer(&ones.collect_vec(), cap, clauses);
        sum = add(count, sum, cap, clauses);
        if digit < top {
            // Of a count c and the constant's digit d, (c + d) / 2 is carried.
            sum = sum.into_iter().skip(((bound >> digit) & 1) as usize).step_by(2).collect();
        }
    }
    if let Some(past) = sum.get((bound >> top) as usize) {
        clauses.add([-past]);
    }
}

/// A count in unary: at most `cap` literals, of which the one at index i is true if more than i of
/// the `terms` are.
fn totalizer(terms: &[i32], cap: usize, clauses: &mut Clauses) -> Vec<i32> {
    if terms.len() <= 1 {
        return terms.to_vec();
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    let (left, right) = (totalizer(left, cap, clauses), totalizer(right, cap, clauses));
    add(left, right, cap, clauses)
}

/// The sum of two counts in unary, cut off at `cap`.
fn add(left: Vec<i32>, right: Vec<i32>, cap: usize, clauses: &mut Clauses) -> Vec<i32> {
    if left.is_empty() || right.is_empty() {
        return [left, right].concat();
    }
    let sum = (0..cap.min(left.len() + right.len())).map(|_| clauses.new_variable()).collect_vec();
    let fewer = |half: &[i32], count: usize| count.checked_sub(1).map(|i| -half[i]);
    for (i, j) in iproduct!(0..=left.len(), 0..=right.len()) {
        if (1..=sum.len()).contains(&(i + j)) {
            clauses.add(chain!(fewer(&left, i), fewer(&right, j), [sum[i + j - 1]]));
        }
    }
    sum
}
