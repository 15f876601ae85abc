//! The suits that a user's constraint treats alike, and the classes that differ only by exchanging them.
//!
//! Such a constraint is solved with every suit told apart. A permutation of suits of equal length that
//! takes its bundles to its bundles is an automorphism of the class graph, so a picture need show only
//! one class of each orbit.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::classes::{Classes, Shape};
use super::suited::{Bundle, Suits};
use crate::cards::suit_letter;
use crate::{Control, Result};

/// The most suits of which every permutation is tried. Of more, only two at a time are exchanged.
const MAX_PERMUTED: usize = 7;

/// The orbits of the classes under the exchanges of suits.
pub(crate) struct Exchanges {
    /// For each class, a number that it shares with the rest of its orbit.
    pub(crate) orbits: Vec<usize>,
    /// Permutations that generate the rest, in cycle notation: `(C S)`.
    pub(crate) generators: Vec<String>,
}

impl Classes {
    pub(super) fn exchanges(&self, control: &Control) -> Result<Exchanges> {
        let (mut orbits, mut generators) = (UnionFind::new(self.shapes.len()), Vec::new());
        if self.bundles.is_empty() {
            return Ok(Exchanges { orbits: orbits.into_labeling(), generators });
        }
        let same = (0..self.holdings.kinds.len()).collect_vec();
        let places: FxHashMap<_, _> =
            self.shapes.iter().map(|it| self.image(it, &same)).zip(0..).collect();
        for to in self.symmetries(&same, control)? {
            control.advance(0)?;
            let mut joins_orbits = false;
            for (place, shape) in self.shapes.iter().enumerate() {
                joins_orbits |= orbits.union(place, places[&self.image(shape, &to)]);
            }
            generators.extend(joins_orbits.then(|| cycles(&to)));
        }
        Ok(Exchanges { orbits: orbits.into_labeling(), generators })
    }

    /// Generators of the permutations that keep the lengths of the suits and the bundles: for each
    /// suit, one for each later suit to which it can be taken while the earlier ones stay.
    fn symmetries(&self, same: &[usize], control: &Control) -> Result<Vec<Suits>> {
        let image = |it: &Bundle, to: &[usize]| {
            (renamed(&it.shown, to), it.orders, all_renamed(&it.hidden, to))
        };
        let own: FxHashSet<_> = self.bundles.iter().map(|it| image(it, same)).collect();
        let kinds = &self.holdings.kinds;
        let swap = |(a, b)| {
            let mut to = same.to_vec();
            to.swap(a, b);
            to
        };
        let mut candidates: Vec<Suits> =
            same.iter().copied().tuple_combinations().map(swap).collect();
        if same.len() <= MAX_PERMUTED {
            candidates.extend(same.iter().copied().permutations(same.len()));
        }
        let (mut moves, mut found) = (FxHashSet::default(), Vec::new());
        for to in candidates {
            control.advance(0)?;
            let Some(first) = to.iter().copied().enumerate().find(|(a, b)| a != b) else {
                continue;
            };
            if !moves.contains(&first)
                && same.iter().all(|&suit| kinds[suit] == kinds[to[suit]])
                && self.bundles.iter().all(|it| own.contains(&image(it, &to)))
            {
                moves.insert(first);
                found.push(to);
            }
        }
        Ok(found)
    }

    /// What identifies the class that `shape` becomes when each suit is renamed as `to` says.
    fn image(&self, shape: &Shape, to: &[usize]) -> impl Eq + std::hash::Hash + use<> {
        let holdings = shape.holdings().map(|(holding, _)| &self.holdings.list[holding]);
        let holdings = holdings.map(|it| (to[it.kind], it.repeats.clone())).sorted().collect_vec();
        (holdings, shape.bundle.map(|bundle| all_renamed(&self.bundles[bundle].hidden, to)))
    }
}

fn renamed(suits: &[usize], to: &[usize]) -> Suits {
    suits.iter().map(|&suit| to[suit]).sorted().collect()
}

fn all_renamed(sets: &[Suits], to: &[usize]) -> Vec<Suits> {
    sets.iter().map(|suits| renamed(suits, to)).sorted().collect()
}

/// A permutation of the suits in cycle notation.
fn cycles(to: &[usize]) -> String {
    let cycle = |start: usize| {
        std::iter::successors(Some(start), move |&suit| Some(to[suit]).filter(|&it| it != start))
    };
    let starts = (0..to.len()).filter(|&it| to[it] != it && cycle(it).min() == Some(it));
    starts
        .map(|it| format!("({})", cycle(it).map(|suit| suit_letter(suit as u32)).join(" ")))
        .collect()
}
