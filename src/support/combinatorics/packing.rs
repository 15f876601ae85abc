//! As many pairwise disjoint balls as possible, where ball i is a list of points that includes i.
//!
//! A local search finds a packing. It is a largest one if it meets the sphere-packing bound, or if a
//! branch and bound, which takes up to 128 points, finds none larger. The work is counted in steps,
//! so the result is the same on every machine.
//!
//! The branch and bound uses symmetry in its first two choices, as in orbital branching.

use std::collections::BTreeSet;

use itertools::Itertools;
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The moves of the local search for each point, and in all.
const MOVES_EACH: usize = 3000;
const MOST_MOVES: usize = 3_000_000;
/// One in so many moves that would lose a ball is made all the same.
const SETBACKS: u32 = 400;
const MOST_BRANCHES: usize = 2_000_000;
/// The moves or branches between two looks at the clock.
const STEPS_PER_LOOK: usize = 1 << 12;

/// The centres of a packing, rising, and a size that no packing exceeds. Each of the `symmetries`
/// is a permutation of the points, and is used if it takes balls to balls. If `stop` says so, this
/// gives the best so far.
pub(crate) fn pack(
    balls: &[Vec<u32>],
    symmetries: &dyn Fn() -> Vec<Vec<u32>>,
    stop: &dyn Fn() -> bool,
) -> (Vec<u32>, usize) {
    let mut most = balls.len() / balls.iter().map(Vec::len).min().unwrap_or(1);
    let mut best = local_search(balls, most, stop);
    if best.len() < most && balls.len() <= u128::BITS as usize {
        let mut tree = Tree::new(balls, symmetries(), best, stop);
        tree.search();
        best = tree.best;
        if tree.branches < MOST_BRANCHES {
            most = best.len();
        }
    }
    best.sort_unstable();
    (best, most)
}

/// Takes each ball in turn, then random ones, putting out any that are in the way if they are few.
fn local_search(balls: &[Vec<u32>], enough: usize, stop: &dyn Fn() -> bool) -> Vec<u32> {
    let (points, mut random) = (balls.len(), ChaCha8Rng::seed_from_u64(0));
    let mut owners: Vec<Option<u32>> = vec![None; points];
    let (mut size, mut best, mut rivals) = (0, Vec::new(), Vec::new());
    for step in 0..points + MOST_MOVES.min(points * MOVES_EACH) {
        if step > points && step.is_multiple_of(STEPS_PER_LOOK) && stop() {
            break;
        }
        let (centre, spare) = match step < points {
            true => (step, 0),
            false => (
                random.next_u32() as usize % points,
                1 + usize::from(random.next_u32() % SETBACKS == 0),
            ),
        };
        rivals.clear();
        for owner in balls[centre].iter().filter_map(|&point| owners[point as usize]) {
            if !rivals.contains(&owner) && rivals.len() <= spare {
                rivals.push(owner);
            }
        }
        if rivals.len() <= spare {
            let freed = rivals.iter().flat_map(|&rival| &balls[rival as usize]);
            freed.for_each(|&point| owners[point as usize] = None);
            balls[centre].iter().for_each(|&point| owners[point as usize] = Some(centre as u32));
            size = size + 1 - rivals.len();
        }
        if size > best.len() && step + 1 >= points {
            best =
                (0..points as u32).filter(|&point| owners[point as usize] == Some(point)).collect();
            if size == enough {
                break;
            }
        }
    }
    best
}

/// The branch and bound. Sets of points and of balls are masks.
struct Tree<'a> {
    /// For each ball, its points, and the balls that cannot be taken with it in a packing larger than
    /// the best: those that meet it, and those of the pairs that the search has ruled out.
    points: Vec<u128>,
    meeting: Vec<u128>,
    /// For each point, the balls that hold it.
    holding: Vec<u128>,
    symmetries: Vec<Vec<u32>>,
    smallest: usize,
    chosen: Vec<u32>,
    best: Vec<u32>,
    branches: usize,
    stop: &'a dyn Fn() -> bool,
}

/// The balls that can still be taken.
#[derive(Clone, Copy)]
struct Open {
    balls: u128,
    /// For each point, how many of them hold it. Mask i has binary digit i of every count.
    digits: [u128; 8],
}

impl<'a> Tree<'a> {
    fn new(
        balls: &[Vec<u32>],
        mut symmetries: Vec<Vec<u32>>,
        best: Vec<u32>,
        stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let points = balls.iter().map(|ball| mask(ball.iter().copied())).collect_vec();
        let meeting =
            |set: u128| mask((0..).zip(&points).filter(|it| it.1 & set != 0).map(|it| it.0));
        symmetries.retain(|map| {
            let image = |ball: &Vec<u32>| mask(ball.iter().map(|&point| map[point as usize]));
            balls.iter().map(image).eq(map.iter().map(|&centre| points[centre as usize]))
        });
        Self {
            holding: (0..balls.len()).map(|point| meeting(1 << point)).collect(),
            meeting: points.iter().copied().map(meeting).collect(),
            points,
            symmetries,
            smallest: balls.iter().map(Vec::len).min().unwrap_or(1),
            chosen: Vec::new(),
            best,
            branches: 0,
            stop,
        }
    }

    /// If the symmetries take ball 0 to every other, then some largest packing has it.
    fn search(&mut self) {
        let mut all = Open { balls: mask(0..self.points.len() as u32), digits: [0; 8] };
        for (point, holders) in self.holding.iter().enumerate() {
            for (i, digit) in all.digits.iter_mut().enumerate() {
                *digit |= u128::from(holders.count_ones() >> i & 1) << point;
            }
        }
        if self.orbit([0, 0]).len() == self.points.len() {
            self.take(&all, 0)
        } else {
            self.branch(all)
        }
    }

    /// All that the symmetries make of a `pair` of balls.
    fn orbit(&self, pair: [u32; 2]) -> BTreeSet<[u32; 2]> {
        let (mut orbit, mut new) = (BTreeSet::from([pair]), vec![pair]);
        while let Some(pair) = new.pop() {
            let images = self.symmetries.iter().map(|map| pair.map(|ball| map[ball as usize]));
            new.extend(images.filter(|&image| orbit.insert(image)));
        }
        orbit
    }

    /// Subtracts each of these `balls` from the counts of all its points at once.
    fn without(&self, open: &Open, balls: u128) -> Open {
        let mut rest = Open { balls: open.balls & !balls, ..*open };
        for ball in members(open.balls & balls) {
            let mut borrow = self.points[ball as usize];
            for digit in &mut rest.digits {
                *digit ^= borrow;
                borrow &= *digit;
            }
        }
        rest
    }

    fn take(&mut self, open: &Open, ball: u32) {
        self.chosen.push(ball);
        if self.chosen.len() > self.best.len() {
            self.best.clone_from(&self.chosen);
        }
        self.branch(self.without(open, self.meeting[ball as usize]));
        self.chosen.pop();
        // No packing larger than the best has this pair, since a ball that was not open meets one of the
        // two or had been ruled out. So none has an image of the pair either.
        if let [first] = self.chosen[..] {
            for [a, b] in self.orbit([first, ball]) {
                self.meeting[a as usize] |= 1 << b;
                self.meeting[b as usize] |= 1 << a;
            }
        }
    }

    /// The point that the fewest `open` balls hold is covered by one of them, or by none.
    fn branch(&mut self, open: Open) {
        let coverable = open.digits.iter().fold(0, |all, digit| all | digit);
        let most = self.chosen.len() + coverable.count_ones() as usize / self.smallest;
        if most <= self.best.len() || self.branches >= MOST_BRANCHES {
            return;
        }
        self.branches += 1;
        if self.branches.is_multiple_of(STEPS_PER_LOOK) && (self.stop)() {
            self.branches = MOST_BRANCHES;
        }
        let lower = |points: u128, digit: &u128| {
            if points & !digit == 0 { points } else { points & !digit }
        };
        let point = open.digits.iter().rev().fold(coverable, lower).trailing_zeros();
        let holders = self.holding[point as usize] & open.balls;
        members(holders).for_each(|ball| self.take(&open, ball));
        self.branch(self.without(&open, holders));
    }
}

fn mask(members: impl Iterator<Item = u32>) -> u128 {
    members.fold(0, |mask, member| mask | 1 << member)
}

fn members(mut mask: u128) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use rand::Rng;

    use super::*;

    #[test]
    fn the_tree_alone_and_the_whole_search_find_what_trying_every_subset_finds() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (points, period) in iproduct!(1..=12, [1, 1, 1, 2, 2, 3, 12, 12]) {
            // The balls repeat round a circle, so some of its rotations are symmetries.
            let shape =
                |_| (0..points).filter(|&it| it == 0 || random.random_ratio(1, 5)).collect();
            let shapes: Vec<Vec<u32>> = (0..period).map(shape).collect();
            let shifted = |set: &[u32], by: u32| set.iter().map(|it| (it + by) % points).collect();
            let ball = |centre| shifted(&shapes[centre as usize % period], centre);
            let balls: Vec<Vec<u32>> = (0..points).map(ball).collect();
            let rotations = || (1..4).map(|by| shifted(&(0..points).collect_vec(), by)).collect();
            let packs = |centres: &Vec<u32>| {
                centres.iter().flat_map(|&it| &balls[it as usize]).all_unique()
            };
            let largest = (0..points).powerset().filter(packs).map(|it| it.len()).max().unwrap();
            let (centres, most) = pack(&balls, &rotations, &|| false);
            assert!(packs(&centres) && centres.len() == largest && most == largest);
            let mut tree = Tree::new(&balls, rotations(), Vec::new(), &|| false);
            tree.search();
            assert!(packs(&tree.best) && tree.best.len() == largest);
        }
    }
}
