//! The orbits of the sets of one size under a [`Rotation`].
//!
//! A *shape* is a set whose highest place is among the last `step`. Any set is a translate of a shape
//! without passing the end of the cycle, so its order is kept, and the shapes are the tail of the
//! colex order of all sets. One look-up by shape therefore finds any set's orbit, with no sorting.
//! An orbit is represented by its first shape, and orbits are numbered in that order.

use std::ops::Range;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::rotation::{Rotation, Set};
use crate::combinatorics::{Colex, binomial};
use crate::rules::MAX_HAND;

/// The shapes that a thread takes at a time.
const TASK: usize = 1 << 14;

/// Where a set lies in its orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Located {
    pub(crate) orbit: u32,
    /// A turn that takes the set to the orbit's representative.
    pub(crate) turn: u32,
}

/// The orbits of the sets of one positive size.
#[derive(Clone, Debug)]
pub(crate) struct Orbits {
    rotation: Rotation,
    size: usize,
    colex: Colex,
    /// The colex rank of the first shape.
    first: u64,
    /// For each shape, its orbit and the least turn to the representative.
    shapes: Vec<Located>,
    /// The representatives, one after another.
    representatives: Vec<u16>,
}

impl Orbits {
    /// The number of shapes, which must be below 2³² for [`new`](Self::new).
    pub(crate) fn shape_count(rotation: Rotation, size: usize) -> BigUint {
        let sets = |places: u32| binomial(&places.into(), size);
        sets(rotation.length()) - sets(rotation.length() - rotation.step())
    }

    /// The orbits of sets of `size` places, which is at most the length of the cycle.
    pub(crate) fn new(rotation: Rotation, size: usize) -> Self {
        Self::of_multisets(rotation, size, 1).indexed()
    }

    /// The orbits where a set may hold each place up to so many `copies`. No set can be located until
    /// they are [`indexed`](Self::indexed).
    pub(crate) fn of_multisets(rotation: Rotation, size: usize, copies: usize) -> Self {
        let colex = Colex::new(rotation.length(), size, copies);
        let first = colex.below(rotation.length() - rotation.step(), size);
        let orbits =
            Self { rotation, size, colex, first, shapes: Vec::new(), representatives: Vec::new() };
        let task = |start: usize| {
            let mut firsts = Vec::new();
            orbits.for_shapes(start..orbits.shapes().min(start + TASK), |_, shape| {
                let is_later = |(low, lift)| {
                    orbits.turned(shape, low, lift).rev().ge(shape.iter().copied().rev())
                };
                if orbits.lifts(shape).all(is_later) {
                    firsts.extend(shape.iter().map(|&place| place as u16));
                }
            });
            firsts
        };
        let tasks: Vec<_> = (0..orbits.shapes()).into_par_iter().step_by(TASK).map(task).collect();
        Self { representatives: tasks.concat(), ..orbits }
    }

    pub(crate) fn indexed(self) -> Self {
        let mut shapes = vec![Located { orbit: 0, turn: u32::MAX }; self.shapes()];
        for orbit in 0..self.len() as u32 {
            for (shape, _, lift) in self.shapes_of(&self.representative(orbit as usize)) {
                let turn = shapes[shape].turn.min(self.rotation.back(0, lift));
                shapes[shape] = Located { orbit, turn };
            }
        }
        Self { shapes, ..self }
    }

    /// The turns that make `set` a shape, each after the number of its members that do not pass the
    /// end of the cycle.
    #[inline(always)]
    fn lifts(&self, set: &[u32]) -> impl Iterator<Item = (usize, u32)> {
        set.iter().map(|&member| {
            let lift = self.rotation.lift(member);
            (set.iter().filter(|&place| place + lift < self.rotation.length()).count(), lift)
        })
    }

    /// The members of `set` in order after one of its [`lifts`](Self::lifts).
    #[inline(always)]
    fn turned(&self, set: &[u32], low: usize, lift: u32) -> impl DoubleEndedIterator<Item = u32> {
        let from =
            move |i: usize| set[if i + low < set.len() { i + low } else { i + low - set.len() }];
        (0..set.len()).map(move |i| self.rotation.forward(from(i), lift))
    }

    /// The number of each shape in the orbit of `set`, with the [lift](Self::lifts) that gives it.
    #[inline(always)]
    pub(crate) fn shapes_of(&self, set: &[u32]) -> impl Iterator<Item = (usize, usize, u32)> {
        self.lifts(set).map(|(low, lift)| {
            ((self.colex.rank(self.turned(set, low, lift)) - self.first) as usize, low, lift)
        })
    }

    pub(crate) fn rotation(&self) -> Rotation {
        self.rotation
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    /// The number of shapes.
    pub(crate) fn shapes(&self) -> usize {
        (self.colex.count(self.size) - self.first) as usize
    }

    /// The number of orbits.
    pub(crate) fn len(&self) -> usize {
        self.representatives.len() / self.size
    }

    #[inline]
    pub(crate) fn representative(&self, orbit: usize) -> Set {
        self.representatives[orbit * self.size..][..self.size].iter().map(|&p| p.into()).collect()
    }

    /// Visits the shapes in order, each with its number.
    #[inline]
    pub(crate) fn for_each_shape(&self, visit: impl FnMut(usize, &[u32])) {
        self.for_shapes(0..self.shapes(), visit);
    }

    #[inline]
    fn for_shapes(&self, numbers: Range<usize>, mut visit: impl FnMut(usize, &[u32])) {
        let shape = &mut [0; MAX_HAND][..self.size];
        self.colex.unrank(self.first + numbers.start as u64, shape);
        for index in numbers {
            visit(index, shape);
            if shape.get(1).is_some_and(|&second| shape[0] + 1 < second) {
                shape[0] += 1;
            } else if !self.colex.advance(shape) {
                break;
            }
        }
    }

    /// The number of the shape of the sorted `larger` set less its member at `index`.
    #[inline(always)]
    pub(crate) fn shape_without(&self, larger: &[u32], index: usize) -> usize {
        self.shape(larger.len() - 1, |i| larger[i + usize::from(i >= index)]).0
    }

    /// The orbit of the sorted `set`.
    #[inline(always)]
    pub(crate) fn locate(&self, set: &[u32]) -> Located {
        self.locate_by(set.len(), |i| set[i])
    }

    /// The orbit of the sorted `larger` set less its member at `index`.
    #[inline(always)]
    pub(crate) fn locate_without(&self, larger: &[u32], index: usize) -> Located {
        self.locate_by(larger.len() - 1, |i| larger[i + usize::from(i >= index)])
    }

    /// The orbit of the sorted set of this `size` whose members `member` gives.
    #[inline(always)]
    pub(super) fn locate_by(&self, size: usize, member: impl Fn(usize) -> u32) -> Located {
        let (shape, lift) = self.shape(size, member);
        let Located { orbit, turn } = self.shapes[shape];
        Located { orbit, turn: self.rotation.forward(turn, lift) }
    }

    /// The shape of a set and the turn to it. The caller gives the `size`, so that the loop unrolls
    /// wherever that is a constant.
    #[inline(always)]
    pub(super) fn shape(&self, size: usize, member: impl Fn(usize) -> u32) -> (usize, u32) {
        let lift = self.rotation.lift(member(size - 1));
        let mut rank = 0;
        for i in 0..size {
            rank += self.colex.below(member(i) + lift, i + 1);
        }
        ((rank - self.first) as usize, lift)
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn orbits_and_periods_are_those_of_the_definition() {
        for (length, step, size) in iproduct!(1..=12, 1..=12, 1..=4) {
            let Some(rotation) = Rotation::new(length, step).filter(|_| size <= length as usize)
            else {
                continue;
            };
            let orbits = Orbits::new(rotation, size);
            assert_eq!(Orbits::shape_count(rotation, size), orbits.shapes.len().into());
            let turned = |set: &[u32], turn| -> Set {
                set.iter().map(|&place| (place + turn) % length).sorted().collect()
            };
            let turns = || (1..=rotation.order()).map(|i| i * step);
            let mut least = Vec::new();
            for set in (0..length).combinations(size) {
                let Located { orbit, turn } = orbits.locate(&set);
                assert_eq!(turn % step, 0);
                assert_eq!(turned(&set, turn), orbits.representative(orbit as usize));
                let period = turns().find(|&turn| turned(&set, turn)[..] == set);
                assert_eq!(Some(rotation.period(&set)), period);
                least.extend(turns().map(|turn| turned(&set, turn)).min());
            }
            assert_eq!(least.iter().unique().count(), orbits.len());
        }
    }
}
