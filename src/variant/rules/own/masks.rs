//! A traced constraint on one layout and 64 sets of hidden cards at once.

use std::ops::Range;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::face::Face;
use super::term::Field;
use super::tree::{Call, Link, Node, Test, Tree};
use crate::combinatorics::ones;
use crate::rules::MAX_HAND;

impl Tree {
    /// For a function that gives a truth value: those of the `open` sets of `hidden` cards for which
    /// it holds, when they follow the `shown` ones. A set is a bit of a mask.
    ///
    /// All the sets go down from `link` together, and part only where a test tells them apart.
    pub(super) fn holds_for(
        &self,
        mut link: &Link,
        shown: &[Face],
        mut open: u64,
        hidden: &mut Partitions,
        call: Call,
    ) -> Result<u64, String> {
        let mut holds = 0;
        while open != 0 {
            match link.get().map(Box::as_ref) {
                Some(Node::Leaf(form)) => return Ok(holds | if form.is_true() { open } else { 0 }),
                Some(Node::Concrete(_, next)) => link = next,
                Some(Node::Test(test, branches)) if test.slots >> shown.len() == 0 => {
                    link = &branches[test.branch(shown)];
                }
                Some(Node::Test(test, branches)) => {
                    for place in hidden.by(test, shown) {
                        let (branch, sets) = hidden.parts[place];
                        if sets & open != 0 {
                            holds |= self.holds_for(
                                &branches[branch],
                                shown,
                                sets & open,
                                hidden,
                                call,
                            )?;
                        }
                    }
                    return Ok(holds);
                }
                // One set is played alone, which may grow the tree for the others.
                _ => {
                    let bit = open.trailing_zeros();
                    let faces = shown.iter().chain(&hidden.sets[bit as usize]).copied();
                    let faces: ArrayVec<Face, MAX_HAND> = faces.collect();
                    holds |= u64::from(self.read(&faces, call, |form, _| form.is_true())?) << bit;
                    open &= open - 1;
                }
            }
        }
        Ok(holds)
    }
}

/// Up to 64 sets of hidden cards, and how each test parts them, by the shown cards that it names.
pub(crate) struct Partitions<'a> {
    sets: &'a [Vec<Face>],
    known: FxHashMap<(u32, u128), Range<usize>>,
    /// A branch of a test, and the mask of the sets that take it.
    parts: Vec<(usize, u64)>,
}

impl<'a> Partitions<'a> {
    /// So many parts are kept from one layout to the next.
    const MAX_PARTS: usize = 1 << 18;

    pub(crate) fn new(sets: &'a [Vec<Face>]) -> Self {
        Self { sets, known: FxHashMap::default(), parts: Vec::new() }
    }

    /// Forgets the partitions if they have become many.
    pub(crate) fn trim(&mut self) {
        if self.parts.len() > Self::MAX_PARTS {
            *self = Self::new(self.sets);
        }
    }

    /// The places among the parts of those into which `test` divides the sets.
    #[inline]
    fn by(&mut self, test: &Test, shown: &[Face]) -> Range<usize> {
        let named = ones((test.slots & !(u64::MAX << shown.len())) as u32);
        let mut cards =
            named.map(|slot| [Field::Index, Field::Turn].map(|it| shown[slot].peek(it)));
        // A test that names many cards would seldom meet the same ones again.
        let key = cards.try_fold(1_u128, |key, [index, turn]| {
            (key >> 80 == 0 && turn < 1 << 8)
                .then(|| key << 40 | u128::from(index) << 8 | u128::from(turn))
        });
        let key = key.map(|cards| (test.number, cards));
        if let Some(known) = key.and_then(|key| self.known.get(&key)) {
            return known.clone();
        }
        let start = self.parts.len();
        for (set, bit) in self.sets.iter().zip(0..) {
            let face = |slot: usize| shown.get(slot).unwrap_or_else(|| &set[slot - shown.len()]);
            let branch = (test.formula.value(|slot, it| face(slot).peek(it)) - test.least) as usize;
            match self.parts[start..].iter_mut().find(|part| part.0 == branch) {
                Some(part) => part.1 |= 1 << bit,
                None => self.parts.push((branch, 1 << bit)),
            }
        }
        self.known.extend(key.map(|key| (key, start..self.parts.len())));
        start..self.parts.len()
    }
}
