//! Which sets of one size are still *open*, that is, contain no block.
//!
//! Each orbit of the sets one smaller has a row of bits: bit x says that its representative with x
//! added is open. The open sets one larger than a given set are then the AND of the rows of its
//! subsets, so the worth of a block is a population count, and hands need no counters.

use arrayvec::ArrayVec;

use crate::graph::{Orbits, Rotation, Set};
use crate::rules::MAX_HAND;

/// A set seen from one of its largest subsets, turned so that the subset represents its orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Side {
    pub(super) orbit: u32,
    /// The member that the subset lacks, as the least place that the subset's symmetry gives it.
    pub(super) place: u32,
    turn: u32,
}

pub(super) type Sides = ArrayVec<Side, MAX_HAND>;

/// The open sets with one member more than those of `orbits`.
pub(super) struct Open {
    pub(super) orbits: Orbits,
    /// The [period](Rotation::period) of each representative.
    periods: Vec<u16>,
    /// Words for one lap of the cycle.
    words: usize,
    /// Words for one row. Under a symmetry it runs two laps, so that a turn is a shift.
    stride: usize,
    rows: Vec<u64>,
}

impl Open {
    /// The words in a row.
    pub(super) fn stride(rotation: Rotation) -> usize {
        let words = rotation.length().div_ceil(64) as usize;
        words + 1 + (rotation.length() - rotation.step()) as usize / 64
    }

    fn closed(orbits: Orbits) -> Self {
        let rotation = orbits.rotation();
        let period = |orbit| rotation.period(&orbits.representative(orbit)) as u16;
        let stride = Self::stride(rotation);
        Self {
            periods: (0..orbits.len()).map(period).collect(),
            words: rotation.length().div_ceil(64) as usize,
            stride,
            rows: vec![0; orbits.len() * stride],
            orbits,
        }
    }

    /// Every pair.
    pub(super) fn pairs(rotation: Rotation) -> Self {
        let mut open = Self::closed(Orbits::new(rotation, 1));
        for orbit in 0..open.orbits.len() {
            let own = open.orbits.representative(orbit)[0];
            for place in (0..rotation.length()).filter(|&place| place != own) {
                open.write(orbit, place, true);
            }
        }
        open
    }

    /// The sets one larger whose subsets are all open.
    pub(super) fn larger(&self) -> Self {
        let mut larger = Self::closed(Orbits::new(self.rotation(), self.orbits.size() + 1));
        let mut sides = Sides::new();
        for orbit in 0..larger.orbits.len() {
            self.sides(&larger.orbits.representative(orbit), &mut sides);
            if self.is_open(sides[0].orbit as usize, sides[0].place) {
                for place in self.ones(|word| self.extensions(&sides, word)) {
                    larger.write(orbit, place, true);
                }
            }
        }
        larger
    }

    #[inline]
    pub(super) fn rotation(&self) -> Rotation {
        self.orbits.rotation()
    }

    /// The places that the symmetry of the representative of `orbit` makes of the least one.
    #[inline]
    fn images(&self, orbit: usize, place: u32) -> impl Iterator<Item = u32> + use<> {
        let (period, length) = (u32::from(self.periods[orbit]), self.rotation().length());
        std::iter::successors(Some(place), move |place| Some(place + period))
            .take_while(move |&place| place < length)
    }

    /// The entries of a table by which `orbit` names the orbit of blocks that `place` stands for.
    pub(super) fn named(&self, orbit: usize, place: u32) -> impl Iterator<Item = (u32, u16)> {
        self.images(orbit, place).map(move |place| (orbit as u32, place as u16))
    }

    /// How many orbits of blocks `slots` messages can name: a block brings all its images.
    pub(super) fn capacity(&self, orbit: usize, slots: u64) -> usize {
        let period = u32::from(self.periods[orbit]);
        (slots / u64::from(self.rotation().length() / period)).min(period.into()) as usize
    }

    #[inline]
    pub(super) fn is_open(&self, orbit: usize, place: u32) -> bool {
        self.rows[orbit * self.stride + place as usize / 64] >> (place % 64) & 1 == 1
    }

    /// The places that make an open set with the representative of `orbit`.
    pub(super) fn places(&self, orbit: usize) -> impl Iterator<Item = u32> + '_ {
        self.ones(move |word| self.rows[orbit * self.stride + word] & self.lap(word))
    }

    /// The number of open sets, and of the sets one smaller that lie in any.
    pub(super) fn counts(&self) -> (u64, u64) {
        let (mut sides, mut subsets) = (0, 0);
        for (orbit, &period) in self.periods.iter().enumerate() {
            let members = u64::from(u32::from(period) / self.rotation().step());
            let places = self.places(orbit).count() as u64;
            sides += members * places;
            subsets += members * places.min(1);
        }
        (sides / (self.orbits.size() as u64 + 1), subsets)
    }

    /// The sides of the representative of `orbit` with `place` added. Gives the side that is
    /// `orbit` itself, and the order of the set's stabiliser.
    #[inline(always)]
    pub(super) fn sides_with(&self, orbit: usize, place: u32, sides: &mut Sides) -> (Side, u32) {
        let smaller = self.orbits.representative(orbit);
        let index = smaller.iter().filter(|&&member| member < place).count();
        let mut set = Set::new();
        for i in 0..=smaller.len() {
            set.push(if i == index { place } else { smaller[i - usize::from(i > index)] });
        }
        self.sides(&set, sides);
        let (length, period) = (self.rotation().length(), self.rotation().period(&set));
        (sides[index], if period == length { 1 } else { length / period })
    }

    #[inline(always)]
    fn sides(&self, set: &[u32], sides: &mut Sides) {
        sides.clear();
        for (index, &member) in set.iter().enumerate() {
            let at = self.orbits.locate_without(set, index);
            let place = self.rotation().forward(member, at.turn);
            let period = u32::from(self.periods[at.orbit as usize]);
            let place = if place < period { place } else { place % period };
            sides.push(Side { orbit: at.orbit, place, turn: at.turn });
        }
    }

    /// The number of sets one larger than this one whose other subsets are all open.
    #[inline(always)]
    pub(super) fn extension_count(&self, sides: &[Side]) -> u32 {
        (0..self.words).map(|word| self.extensions(sides, word).count_ones()).sum()
    }

    /// Opens or closes the whole orbit of a set.
    #[inline]
    pub(super) fn set(&mut self, sides: &[Side], open: bool) {
        for side in sides {
            for place in self.images(side.orbit as usize, side.place) {
                self.write(side.orbit as usize, place, open);
            }
        }
    }

    #[inline(always)]
    fn extensions(&self, sides: &[Side], word: usize) -> u64 {
        sides.iter().fold(self.lap(word), |bits, side| {
            let at = side.orbit as usize * self.stride + side.turn as usize / 64 + word;
            let both = u128::from(self.rows[at]) | u128::from(self.rows[at + 1]) << 64;
            bits & (both >> (side.turn % 64)) as u64
        })
    }

    /// The bits of `word` that lie in the first lap.
    #[inline(always)]
    fn lap(&self, word: usize) -> u64 {
        u64::MAX >> (64 * (word as u32 + 1)).saturating_sub(self.rotation().length())
    }

    #[inline]
    fn write(&mut self, orbit: usize, place: u32, open: bool) {
        let laps = [place, place + self.rotation().length()];
        let row = &mut self.rows[orbit * self.stride..][..self.stride];
        for bit in laps {
            if let Some(word) = row.get_mut(bit as usize / 64) {
                *word = *word & !(1 << (bit % 64)) | u64::from(open) << (bit % 64);
            }
        }
    }

    fn ones(&self, word_at: impl Fn(usize) -> u64) -> impl Iterator<Item = u32> {
        (0..self.words).flat_map(move |word| {
            let mut bits = word_at(word);
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| 64 * word as u32 + bits.trailing_zeros());
                bits &= bits.wrapping_sub(1);
                bit
            })
        })
    }
}
