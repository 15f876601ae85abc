//! The symmetries that were found and checked, and what a proof and a search take from them.

use std::iter::{from_fn, successors};

use itertools::{Itertools, chain};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::automorphism::automorphisms;
use super::generators::Generators;
use super::named::Symmetry;
use crate::Control;
use crate::game::problem::Problem;

/// The most products of generators that a table is compared with, and on how many entries.
const MAX_PRODUCTS: usize = 1000;
const COMPARED: usize = 12;

/// The memory that the check of a symmetry takes for each row of the game.
const CHECK_BYTES: u64 = 256;

/// The fewest permutations that are multiplied to make random ones.
const POOL: usize = 8;

#[derive(Default)]
pub(crate) struct Group {
    /// Permutations of the entries, all of them checked.
    generators: Vec<Vec<u32>>,
    /// For each of some symmetries, the first few entries that it moves, each with its image. They all take
    /// the entries in one order.
    pub(crate) comparisons: Vec<Vec<(u32, u32)>>,
    /// Whether no more symmetries are looked for.
    is_final: bool,
}

impl Group {
    /// No symmetry yet, and none to come unless some is `wanted`.
    pub(crate) fn new(wanted: Symmetry) -> Self {
        Self { is_final: wanted == Symmetry::None, ..Self::default() }
    }

    /// Searches afresh for about `ticks` of work within `memory` bytes, and says whether that found more
    /// generators than it had.
    pub(crate) fn grow(
        &mut self,
        problem: &Problem,
        ticks: u64,
        memory: u64,
        control: &Control,
    ) -> bool {
        if self.is_final || problem.size() as u64 > memory / CHECK_BYTES {
            return false;
        }
        let mut found = Generators::new(problem, ticks, control);
        self.is_final = found.descend(memory).and_then(|()| found.ascend()).is_some();
        let permutations = found.permutations.into_iter().take_while(|_| !control.should_stop());
        let generators = automorphisms(problem, permutations);
        if generators.len() <= self.generators.len() {
            return false;
        }
        let order =
            chain(found.base.clone(), 0..problem.entries.len() as u32).unique().collect_vec();
        self.comparisons = comparisons(&generators, &order, found.base.len());
        self.generators = generators;
        true
    }

    /// Endless small random subgroups, each as its generators, unless there is no symmetry.
    pub(crate) fn subgroups(&self, seed: u64) -> impl Iterator<Item = Vec<Vec<u32>>> + use<> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = self.generators.len().max(POOL);
        let mut pool = self.generators.iter().cycle().take(size).cloned().collect_vec();
        from_fn(move || {
            (0..rng.random_range(1..=2)).map(|_| random_power(&mut pool, &mut rng)).collect()
        })
    }
}

/// The comparisons for the `generators`, and for some of their products. For each of the first `levels`
/// entries of the `order`, those are one for each place to which it can go while the earlier entries stay.
fn comparisons(generators: &[Vec<u32>], order: &[u32], levels: usize) -> Vec<Vec<(u32, u32)>> {
    let moved = |entries: &[u32], images: &[u32]| {
        let pairs = entries.iter().copied().zip(images.iter().copied());
        pairs.filter(|(entry, image)| entry != image).take(COMPARED).collect_vec()
    };
    let mut found = generators.iter().map(|it| moved(order, &product(order, it))).collect_vec();
    let mut stabiliser = generators.iter().collect_vec();
    for level in 0..levels {
        let entries = &order[level..order.len().min(level + 4 * COMPARED)];
        let (mut queue, mut met) = (vec![entries.to_vec()], FxHashSet::from_iter([entries[0]]));
        for next in 0..MAX_PRODUCTS {
            let Some(images) = queue.get(next) else { break };
            let further = stabiliser.iter().map(|generator| product(images, generator));
            queue.extend(further.filter(|images| met.insert(images[0])).collect_vec());
        }
        // The first level may take half of the products that are left, and so on.
        let share = (generators.len() + MAX_PRODUCTS - found.len()) / 2;
        found.extend(queue[1..].iter().take(share).map(|images| moved(entries, images)));
        stabiliser.retain(|images| images[entries[0] as usize] == entries[0]);
    }
    found.into_iter().unique().collect()
}

/// The images of some `entries` under a `permutation`.
fn product(entries: &[u32], permutation: &[u32]) -> Vec<u32> {
    entries.iter().map(|&entry| permutation[entry as usize]).collect()
}

/// A power of a random element that shortens its cycles, unless the `pool` of generators is empty. The
/// element comes by product replacement (F. Celler and others, Communications in Algebra 23, 1995).
fn random_power(pool: &mut [Vec<u32>], rng: &mut ChaCha8Rng) -> Option<Vec<u32>> {
    for _ in 0..2 * POOL {
        pool.shuffle(rng);
        pool[0] = product(pool.first()?, &pool[1]);
    }
    let (element, start) = (&pool[0], *pool[0].choose(rng)?);
    let cycle = successors(Some(start), |&entry| Some(element[entry as usize]));
    let length = 1 + cycle.skip(1).take_while(|&entry| entry != start).count();
    let divisors = (1..length.clamp(2, 64)).filter(|it| length % it == 0).collect_vec();
    Some((1..*divisors.choose(rng)?).fold(element.clone(), |power, _| product(&power, element)))
}
