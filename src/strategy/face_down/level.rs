//! The part of a table for the messages with one number of faces, and how the assistant finds a block
//! in it, usually in one look-up.
//!
//! A block that leaves a card down lies within one of the hand's shown sets, so it is enough to
//! know one block for each shape of shown set. Only a hand that has none needs a search of the
//! lists.

use itertools::Itertools;

use crate::graph::{Located, Orbits};

/// For each orbit of faces, the places that the slots of its representative name.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    pub(super) orbits: Orbits,
    /// Where each orbit's list starts in `named`, and where the last one ends.
    starts: Vec<usize>,
    pub(super) named: Vec<u16>,
}

impl Level {
    /// The level in which each `(orbit, place)` of `named` has a slot. The pairs are different, no
    /// place is in its representative, and no orbit has more places than slots.
    pub(crate) fn new(orbits: Orbits, mut named: Vec<(u32, u16)>) -> Self {
        named.sort_unstable();
        let mut starts = vec![0; orbits.len() + 1];
        for &(orbit, _) in &named {
            starts[orbit as usize + 1] += 1;
        }
        for orbit in 0..orbits.len() {
            starts[orbit + 1] += starts[orbit];
        }
        Self { orbits, starts, named: named.into_iter().map(|(_, place)| place).collect() }
    }

    /// The places that the representative of `orbit` names, rising.
    #[inline(always)]
    pub(crate) fn list(&self, orbit: usize) -> &[u16] {
        &self.named[self.starts[orbit]..self.starts[orbit + 1]]
    }

    /// The places that the sorted `faces` name, slot by slot.
    #[inline]
    pub(crate) fn names(&self, faces: &[u32]) -> impl ExactSizeIterator<Item = u32> + use<'_> {
        let Located { orbit, turn } = self.orbits.locate(faces);
        let rotation = self.orbits.rotation();
        self.list(orbit as usize).iter().map(move |&place| rotation.back(place.into(), turn))
    }
}

/// A block within a sorted set, by the indices of the set's members.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    /// The cards to lay face up, as a mask. In a [`BlockIndex`], zero stands for no block.
    faces: u32,
    pub(super) slot: u16,
    pub(super) hidden: u8,
}

impl Block {
    pub(super) fn shows(self, index: usize) -> bool {
        self.faces >> index & 1 == 1
    }

    /// The same block in a set that has one more member, at `index`.
    #[inline(always)]
    fn widened(self, index: usize) -> Self {
        let below = self.faces & ((1 << index) - 1);
        let hidden = self.hidden + u8::from(usize::from(self.hidden) >= index);
        Self { faces: below | (self.faces ^ below) << 1, hidden, ..self }
    }
}

/// A block within each shape of one size. It is empty for single cards, which hold none.
#[derive(Clone, Debug, Default)]
pub(super) struct BlockIndex(Vec<Block>);

impl BlockIndex {
    /// The index for the shapes of the last of `levels`, built up a size at a time.
    pub(super) fn new(levels: &[Level]) -> Self {
        levels.iter().tuple_windows().fold(Self::default(), |smaller, (below, level)| {
            let mut blocks = Vec::with_capacity(level.orbits.shapes());
            let find =
                |_, shape: &[u32]| blocks.push(smaller.find(below, shape).unwrap_or_default());
            level.orbits.for_each_shape(find);
            Self(blocks)
        })
    }

    /// A block within `set`, which has one member more than the shapes of this index and of
    /// `level`.
    #[inline(always)]
    pub(super) fn find(&self, level: &Level, set: &[u32]) -> Option<Block> {
        // Hands are replayed with the lowest card changing fastest, so leaving that card out first
        // meets the same entry many times running.
        for index in 0..set.len() {
            match self.0.get(level.orbits.shape_without(set, index)) {
                Some(block) if block.faces != 0 => return Some(block.widened(index)),
                _ => {}
            }
        }
        whole(level, set)
    }
}

/// A way to name one member of `set` by showing all the others.
fn whole(level: &Level, set: &[u32]) -> Option<Block> {
    (0..set.len()).find_map(|hidden| {
        let Located { orbit, turn } = level.orbits.locate_without(set, hidden);
        let place = level.orbits.rotation().forward(set[hidden], turn) as u16;
        let slot = level.list(orbit as usize).binary_search(&place).ok()? as u16;
        Some(Block { faces: ((1 << set.len()) - 1) ^ 1 << hidden, slot, hidden: hidden as u8 })
    })
}
