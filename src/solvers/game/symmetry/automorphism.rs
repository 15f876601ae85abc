//! Checks a symmetry against the rows of a game. This file shares no code with the search for them.

use std::cell::LazyCell;

use itertools::Itertools;

use crate::game::problem::Problem;

/// Those of the `candidates` that are permutations which keep costs, keep the entries of each seen value
/// together, and turn the situations into the same situations, with their weights. Each then turns every
/// table into a table with the same score.
pub(super) fn automorphisms(
    problem: &Problem,
    candidates: impl Iterator<Item = Vec<u32>>,
) -> Vec<Vec<u32>> {
    let unmoved = (0..problem.entries.len() as u32).collect_vec();
    let renamed = |names: &[u32]| (seen_values(problem, names), situations(problem, names));
    let game = LazyCell::new(|| renamed(&unmoved));
    candidates.filter(|it| it.iter().sorted().eq(&unmoved) && renamed(it) == *game).collect()
}

/// Each seen value as its entries, renamed, with their costs.
fn seen_values(problem: &Problem, names: &[u32]) -> Vec<Vec<(u32, u32)>> {
    let entry = |entry: usize| (names[entry], problem.entries[entry].cost);
    sorted(problem.answers.iter().map(|entries| sorted(entries.map(entry))))
}

/// A situation has moves, a move has needs, and a need has entries.
type Situation = Vec<Vec<Vec<u32>>>;

/// The situations with their entries renamed, and their weights.
fn situations(problem: &Problem, names: &[u32]) -> Vec<(Situation, u64)> {
    let need = |need| sorted(problem.options.get(need).iter().map(|&it| names[it as usize]));
    let moves = |situation| sorted(problem.moves_of(situation).map(|it| sorted(it.map(need))));
    sorted((0..problem.situations()).map(moves).zip(problem.weights.iter().copied()))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.sorted_unstable().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::game::Listing;

    #[test]
    fn only_true_symmetries_are_accepted() {
        let game = Listing::coins(2, &Control::default()).unwrap();
        let mut problem = Problem::new(&game).parts().remove(0).problem;
        let count = |problem: &Problem| {
            automorphisms(problem, (0..4).map(|_| 0..5).multi_cartesian_product()).len()
        };
        // The two seen values can be exchanged, and so can the two answers.
        assert_eq!(count(&problem), 4);
        problem.weights[0] = 2;
        assert_eq!(count(&problem), 2);
        problem.entries[0].cost = 2;
        assert_eq!(count(&problem), 1);
    }
}
