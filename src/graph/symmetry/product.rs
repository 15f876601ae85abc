//! The orbits of the multisets of one size, where each of several cycles turns on its own.
//!
//! A multiset has a *part* on each cycle, and its orbit is the tuple of the [orbits](Orbits) of its
//! parts. Its *shape* is the tuple of their shapes. A [`Set`] here holds *positions*, which go by the
//! cycle and then by the place on it, so that each part is a stretch of the sorted set.

use itertools::iproduct;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::orbits::Orbits;
use super::rotation::{Rotation, Set};
use super::tuples::Tuples;
use crate::combinatorics::multisets;
use crate::rules::MAX_HAND;

/// The low bits of a position, which hold the place.
const PLACE_BITS: u32 = Rotation::MAX_LENGTH.count_ones();

#[inline(always)]
pub(crate) fn position(cycle: u32, place: u32) -> u32 {
    cycle << PLACE_BITS | place
}

#[inline(always)]
pub(crate) fn cycle_of(position: u32) -> usize {
    (position >> PLACE_BITS) as usize
}

#[inline(always)]
fn place_of(position: u32) -> u32 {
    position & Rotation::MAX_LENGTH
}

/// The parts of the sorted `set` that are not empty, each after the number of members before it.
#[inline(always)]
pub(crate) fn parts(set: &[u32]) -> impl Iterator<Item = (usize, &[u32])> {
    let parts = set.chunk_by(|&a, &b| cycle_of(a) == cycle_of(b));
    parts.scan(0, |before, part| Some((std::mem::replace(before, *before + part.len()), part)))
}

/// Multisets of a positive `size` on cycles of these `lengths`, with up to so many `copies` of a position.
#[derive(Clone, Copy)]
pub(crate) struct Multisets<'a> {
    pub(crate) lengths: &'a [u32],
    pub(crate) size: usize,
    pub(crate) copies: usize,
}

impl Multisets<'_> {
    /// The rotation of `cycle`, if some multiset has a part of size `k` on it.
    fn rotation(self, cycle: usize, k: usize) -> Option<Rotation> {
        let (own, all) = (self.lengths[cycle], self.lengths.iter().sum::<u32>());
        let holds = |places: u32, members| members <= self.copies.saturating_mul(places as usize);
        Rotation::new(own, 1).filter(|_| holds(own, k) && holds(all - own, self.size - k))
    }

    /// About how many orbits there are, found without listing them.
    pub(crate) fn estimate(self) -> usize {
        let orbits = |cycle, k| {
            let length = self.rotation(cycle, k)?.length();
            multisets(&length.into(), k, self.copies).div_ceil(&length.into()).to_usize()
        };
        Tuples::new(self.lengths.len(), self.size, |cycle, k| orbits(cycle, k).unwrap_or(0)).len()
    }

    /// Their orbits. Those of the parts are passed through `prepare`, which may [index](Orbits::indexed) them.
    pub(crate) fn orbits(self, prepare: impl Fn(Orbits) -> Orbits) -> Product {
        let Self { lengths, size, copies } = self;
        let orbits = |(cycle, k)| Some(Orbits::of_multisets(self.rotation(cycle, k)?, k, copies));
        let factors = iproduct!(0..lengths.len(), 1..=size).map(|it| orbits(it).map(&prepare));
        let factors: Vec<_> = factors.collect();
        let [orbits, shapes] = [Orbits::len, Orbits::shapes].map(|count| {
            let parts =
                |cycle: usize, k: usize| factors[cycle * size + k - 1].as_ref().map_or(0, count);
            Tuples::new(lengths.len(), size, parts)
        });
        Product { size, factors, orbits, shapes }
    }
}

/// The orbits of some [`Multisets`].
pub(crate) struct Product {
    size: usize,
    /// For each cycle and each size from 1, the orbits of such parts, if there can be any.
    factors: Vec<Option<Orbits>>,
    orbits: Tuples,
    shapes: Tuples,
}

impl Product {
    #[inline(always)]
    fn factor(&self, cycle: usize, k: usize) -> &Orbits {
        self.factors[cycle * self.size + k - 1].as_ref().expect("a multiset has this part")
    }

    /// The number of orbits.
    pub(crate) fn len(&self) -> usize {
        self.orbits.len()
    }

    /// The number of shapes.
    pub(crate) fn shapes(&self) -> usize {
        self.shapes.len()
    }

    /// Whether it is certain that no turn fixes a part. The order of one that does divides both the
    /// length of the cycle and the size of the part.
    pub(crate) fn is_free(&self) -> bool {
        let mut factors = self.factors.iter().flatten();
        factors.all(|it| it.size().gcd(&(it.rotation().length() as usize)) == 1)
    }

    /// The number of turns of its cycle that fix `part`.
    pub(crate) fn stabiliser(&self, part: &[u32]) -> usize {
        let rotation = self.factor(cycle_of(part[0]), part.len()).rotation();
        let places: Set = part.iter().copied().map(place_of).collect();
        (rotation.length() / rotation.period(&places)) as usize
    }

    #[inline]
    pub(crate) fn representative(&self, orbit: usize) -> Set {
        let mut set = Set::from([0; MAX_HAND]);
        for [cycle, before, k, nth] in self.orbits.terms(orbit) {
            for (member, place) in
                set[before..].iter_mut().zip(self.factor(cycle, k).representative(nth))
            {
                *member = position(cycle as u32, place);
            }
        }
        set.truncate(self.size);
        set
    }

    /// The orbit of the sorted `set`, if the orbits of the parts are indexed.
    #[inline(always)]
    pub(crate) fn orbit_of(&self, set: &[u32]) -> usize {
        let term = |(before, part): (usize, &[u32])| {
            let (cycle, k) = (cycle_of(part[0]), part.len());
            let located = self.factor(cycle, k).locate_by(k, |i| place_of(part[i]));
            self.orbits.term(cycle, before, k, located.orbit as usize)
        };
        parts(set).map(term).sum()
    }

    /// The number of the shape of the sorted `set`.
    #[inline(always)]
    pub(crate) fn shape_of(&self, set: &[u32]) -> usize {
        let term = |(before, part): (usize, &[u32])| {
            let (cycle, k) = (cycle_of(part[0]), part.len());
            let (shape, _) = self.factor(cycle, k).shape(k, |i| place_of(part[i]));
            self.shapes.term(cycle, before, k, shape)
        };
        parts(set).map(term).sum()
    }

    /// How much that number rises when the member at `index`, which is the lowest of its part, moves
    /// up one place and stays below the next.
    #[inline(always)]
    pub(crate) fn shape_stride(&self, set: &[u32], index: usize) -> usize {
        let cycle = cycle_of(set[index]);
        let is_alone = set.get(index + 1).is_none_or(|&next| cycle_of(next) != cycle);
        if is_alone { 0 } else { self.shapes.stride(cycle, index) }
    }

    /// Visits the number of each shape in the orbit of `set`. With it comes the mask of the members
    /// that those of the mask `marked` have been turned into.
    #[inline]
    pub(crate) fn for_each_shape(
        &self,
        set: &[u32],
        marked: u32,
        mut visit: impl FnMut(usize, u32),
    ) {
        self.turn_parts(set, 0, (0, marked), &mut visit);
    }

    /// Turns the parts from the member `before` on in every way. `shape` and `marked` are what the earlier
    /// parts have made of the shape's number and of the mask.
    fn turn_parts(
        &self,
        set: &[u32],
        before: usize,
        (shape, marked): (usize, u32),
        visit: &mut impl FnMut(usize, u32),
    ) {
        let Some((_, part)) = parts(&set[before..]).next() else { return visit(shape, marked) };
        let (cycle, k) = (cycle_of(part[0]), part.len());
        let places: Set = part.iter().copied().map(place_of).collect();
        let own = ((1 << k) - 1) << before;
        let twice = u64::from(marked & own) << k | u64::from(marked & own);
        for (nth, low, _) in self.factor(cycle, k).shapes_of(&places) {
            // The turn makes the lowest few members the highest.
            let marked = marked & !own | (twice >> low) as u32 & own;
            let shape = shape + self.shapes.term(cycle, before, k, nth);
            self.turn_parts(set, before + k, (shape, marked), visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn orbits_and_shapes_are_those_of_the_definition() {
        let all_lengths: [&[u32]; 5] = [&[8], &[4, 3], &[1, 6], &[4, 0, 2], &[3, 3, 2, 2]];
        for (lengths, size, copies) in iproduct!(all_lengths, 1..=5, 1..=2) {
            let product = Multisets { lengths, size, copies }.orbits(Orbits::indexed);
            let positions = (0..)
                .zip(lengths)
                .flat_map(|(cycle, &length)| (0..length).map(move |place| position(cycle, place)));
            let sets = positions.combinations_with_replacement(size);
            let sets = sets.filter(|set| set.iter().dedup_with_count().all(|it| it.0 <= copies));
            let orbit = |set: &[u32]| -> Vec<Vec<u32>> {
                let turns = lengths.iter().map(|&it| 0..it.max(1)).multi_cartesian_product();
                let turned = |turns: Vec<u32>| {
                    let moved = |&member: &u32| {
                        let cycle = cycle_of(member);
                        position(cycle as u32, (place_of(member) + turns[cycle]) % lengths[cycle])
                    };
                    set.iter().map(moved).sorted().collect_vec()
                };
                turns.map(turned).sorted().dedup().collect()
            };
            let orbits = sets.into_group_map_by(|set| product.orbit_of(set));
            assert!(orbits.keys().copied().sorted().eq(0..product.len()), "{lengths:?} {size}");
            let mut met = Vec::new();
            for (number, sets) in orbits {
                let (first, mut shapes) = (product.representative(number), Vec::new());
                assert_eq!(sets, orbit(&first));
                product.for_each_shape(&first, 0, |shape, _| shapes.push(shape));
                let own = sets.iter().map(|set| product.shape_of(set)).sorted().dedup();
                assert!(own.clone().eq(shapes.into_iter().sorted().dedup()));
                met.extend(own);
                assert!(
                    !product.is_free() || parts(&first).all(|it| product.stabiliser(it.1) == 1)
                );
            }
            assert!(met.into_iter().sorted().eq(0..product.shapes()));
        }
    }
}
