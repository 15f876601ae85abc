//! The smaller game whose tables are those that some permutations leave unchanged.
//!
//! Such a table is a union of orbits of entries. An orbit lies evenly over one orbit of seen
//! values, so it is itself an entry, which costs as many guesses as it gives each of them.
//! Nothing that is learnt here bounds the wins of other tables.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Control;
use crate::game::colours::{Colours, mix};
use crate::game::lists::classes;
use crate::game::local_search::LocalSearch;
use crate::game::problem::{Entry, Problem};

pub(crate) struct Quotient {
    pub(crate) problem: Problem,
    /// For each entry of the whole game, its orbit, unless that takes too many guesses.
    orbits: Vec<Option<u32>>,
}

impl Quotient {
    pub(crate) fn new(whole: &Problem, permutations: &[Vec<u32>]) -> Self {
        let links = || permutations.iter().flat_map(|images| (0..).zip(images.iter().copied()));
        let seen = |entry: u32| whole.entries[entry as usize].seen;
        let (count, orbit_of) = classes(whole.entries.len(), links());
        let (_, seen_orbit_of) =
            classes(whole.answers.len(), links().map(|(from, to)| (seen(from), seen(to))));
        // Entries rise with their seen values, so each orbit is first met at the least seen value
        // of an orbit of those, and the orbits come out in the order that a problem needs.
        let (mut numbers, mut entries) = (vec![None; count], Vec::new());
        for seen in (0..whole.answers.len()).unique_by(|&seen| seen_orbit_of[seen]) {
            let orbits = orbit_of[whole.answers.get(seen)].iter().sorted().dedup_with_count();
            for (cost, &orbit) in orbits.filter(|&(cost, _)| cost <= whole.guesses) {
                numbers[orbit as usize] = Some(entries.len() as u32);
                entries.push(Entry { seen: seen as u32, cost: cost as u32 });
            }
        }
        let orbits: Vec<_> = orbit_of.iter().map(|&orbit| numbers[orbit as usize]).collect();
        let image = |entry: u32| orbits[entry as usize];
        // Situations that have become the same are one, with the weight of them all.
        let colours = orbit_of.iter().map(|&orbit| mix(orbit.into())).collect();
        let (colours, mut alike) =
            (Colours::sweep(whole, colours).situations, FxHashMap::default());
        for (situation, colour) in colours.into_iter().enumerate() {
            alike.entry(colour).or_insert((situation, 0)).1 += whole.weights[situation];
        }
        let problem = whole.mapped(alike.into_values().sorted_unstable(), entries, image);
        Self { problem, orbits }
    }

    /// The best table of the whole game that a local search among the symmetric ones finds in about
    /// `ticks` of work. It ends sooner at the score `goal`.
    pub(crate) fn search(&self, ticks: u64, goal: u64, seed: u64, control: &Control) -> Vec<bool> {
        let mut search = LocalSearch::new(&self.problem, seed);
        search.run(ticks, goal, control);
        self.lift(&search.best)
    }

    /// The table of the whole game that is made of the `chosen` orbits.
    pub(crate) fn lift(&self, chosen: &[bool]) -> Vec<bool> {
        self.orbits.iter().map(|orbit| orbit.is_some_and(|orbit| chosen[orbit as usize])).collect()
    }
}
