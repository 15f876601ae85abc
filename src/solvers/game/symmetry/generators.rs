//! The search for the symmetries of a game, by individualisation and refinement (B. McKay and
//! A. Piperno, Journal of Symbolic Computation 60, 2014).
//!
//! Entries are given colours of their own, one after another, until refinement tells all entries apart.
//! Those entries are the *base*. Then, from the last of them to the first, each other entry of the same
//! colour is tried in its place. Where that ends in the same colours, they pair the entries off.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use crate::Control;
use crate::game::colours::{Colours, SWEEP_TICKS, blend, mix};
use crate::game::problem::Problem;

/// The longest base.
const MAX_BASE: u64 = 500;

/// The sweeps that are charged for the later check of a permutation.
const CHECK_SWEEPS: u64 = 8;

/// The search and what it has found. Its methods give `None` once the work is used up.
pub(super) struct Generators<'a> {
    problem: &'a Problem,
    control: &'a Control,
    /// How many more sweeps may be made.
    sweeps: u64,
    /// The [`colour_of_all`] when no entry is moved.
    unmoved: u64,
    pub(super) base: Vec<u32>,
    /// Permutations of the entries, none of them checked.
    pub(super) permutations: Vec<Vec<u32>>,
    /// The colours of the entries when none of the base has its own, when the first has, and so on.
    path: Vec<Vec<u64>>,
}

impl<'a> Generators<'a> {
    /// Prepares a search for about `ticks` of work.
    pub(super) fn new(problem: &'a Problem, ticks: u64, control: &'a Control) -> Self {
        let sweeps = ticks / SWEEP_TICKS / (problem.size() as u64 + 1);
        let unmoved = colour_of_all(problem, 0..problem.entries.len() as u32);
        let (base, permutations, path) = Default::default();
        Self { problem, control, sweeps, unmoved, base, permutations, path }
    }

    /// Refines `colours`, after giving the `chosen` entry one of its own.
    fn refined(&mut self, colours: &[u64], chosen: Option<u32>) -> Option<Vec<u64>> {
        let mut colours = colours.to_vec();
        chosen.into_iter().for_each(|it| colours[it as usize] = mix(colours[it as usize]));
        let may_sweep = || {
            self.sweeps = self.sweeps.saturating_sub(1);
            self.sweeps > 0 && !self.control.should_stop()
        };
        Some(Colours::refined(self.problem, colours, may_sweep)?.entries)
    }

    /// Chooses a base that fits in `memory` bytes, each time from the smallest class of one colour.
    pub(super) fn descend(&mut self, memory: u64) -> Option<()> {
        // Each entry of the base has two colourings, and about two permutations.
        let levels = MAX_BASE.min(memory / 24 / (self.problem.entries.len() as u64 + 1)) as usize;
        let mut colours = self.refined(&Colours::plain(self.problem), None)?;
        loop {
            let sizes = colours.iter().counts();
            let size = |&entry: &u32| sizes[&colours[entry as usize]];
            let chosen = (0..colours.len() as u32).filter(|it| size(it) > 1).min_by_key(size);
            self.path.push(colours.clone());
            let Some(entry) = chosen.filter(|_| self.path.len() <= levels) else { return Some(()) };
            self.base.push(entry);
            colours = self.refined(&colours, Some(entry))?;
        }
    }

    /// Finds the permutations.
    pub(super) fn ascend(&mut self) -> Option<()> {
        let mut orbits = UnionFind::<u32>::new(self.problem.entries.len());
        for level in (0..self.base.len()).rev() {
            let (colours, mut tried) = (self.path[level].clone(), vec![self.base[level]]);
            for entry in self.candidates(level, &colours) {
                if tried.iter().any(|&other| orbits.equiv(entry, other)) {
                    continue;
                }
                let Some(images) = self.extend(level, &colours, entry)? else {
                    tried.push(entry);
                    continue;
                };
                (0..).zip(&images).for_each(|(from, &to)| _ = orbits.union(from, to));
                self.permutations.push(images);
                self.sweeps = self.sweeps.saturating_sub(CHECK_SWEEPS);
            }
        }
        Some(())
    }

    /// The entries whose `colours` let them stand for the base's entry at `level`, that entry first.
    fn candidates(&self, level: usize, colours: &[u64]) -> Vec<u32> {
        let own = self.base[level];
        let alike = colours.iter().positions(|&it| it == self.path[level][own as usize]);
        alike.map(|entry| entry as u32).sorted_by_key(|&entry| entry != own).collect()
    }

    /// A symmetry, if there is one, that turns the path at `level` into `colours`, and the base's entry
    /// there into `entry`.
    fn extend(&mut self, level: usize, colours: &[u64], entry: u32) -> Option<Option<Vec<u32>>> {
        let (colours, level) = (self.refined(colours, Some(entry))?, level + 1);
        if blend(&colours) != blend(&self.path[level]) {
            return Some(None);
        }
        let images = paired(&self.path[level], &colours);
        if self.seems_symmetric(&images) {
            return Some(Some(images));
        }
        if level < self.base.len() {
            for entry in self.candidates(level, &colours) {
                if let Some(images) = self.extend(level, &colours, entry)? {
                    return Some(Some(images));
                }
            }
        }
        Some(None)
    }

    fn seems_symmetric(&self, images: &[u32]) -> bool {
        let seen = |&image: &u32| self.problem.entries[image as usize].seen;
        self.problem.answers.iter().all(|own| images[own].iter().map(seen).all_equal())
            && colour_of_all(self.problem, images.iter().copied()) == self.unmoved
    }
}

/// The colour of all the situations together, when the entries have these `names`.
fn colour_of_all(problem: &Problem, names: impl Iterator<Item = u32>) -> u64 {
    blend(&Colours::sweep(problem, names.map(|name| mix(name.into())).collect()).situations)
}

/// A permutation that takes entries coloured as in `from` to entries coloured as in `to`, and moves as few
/// as it can. It is often a symmetry long before all colours differ.
fn paired(from: &[u64], to: &[u64]) -> Vec<u32> {
    let moved = |colours: &[u64]| {
        (0..from.len()).filter(|&it| from[it] != to[it]).sorted_by_key(|&it| colours[it])
    };
    let mut images = (0..from.len() as u32).collect_vec();
    moved(from).zip(moved(to)).for_each(|(source, image)| images[source] = image as u32);
    images
}
