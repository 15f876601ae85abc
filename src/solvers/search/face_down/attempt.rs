//! One try at a table: blocks of each size in turn, then a matching of the hands left over.

use num_bigint::BigUint;
use num_traits::Zero;
use rand_chacha::ChaCha8Rng;

use super::anneal::{Blocks, Cooling};
use super::open::{Open, Sides};
use crate::combinatorics::{binomial, ratio};
use crate::graph::{Orbits, Rotation};
use crate::matching::{Bounds, Graph, Matching, RunGraph, best_matching};
use crate::rules::Rules;
use crate::strategy::{Level, OrbitTable, slot_count};
use crate::{BigRational, Control, Error, Result};

pub(super) const WHAT: &str = "the face-down search";

/// The [chances](Cooling::chances) for all but the largest blocks. They overlap little, so that
/// their worths differ by less and they order only when colder.
const SMALL_BLOCKS: (f64, f64) = (0.3, 0.02);

/// The bytes for each orbit of hands that is left to the matching: its place in the list, its choice
/// and its place among the occupants of a message.
const LEFTOVER_BYTES: u32 = 16;

/// What one attempt is to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// The symmetry under which to search from nothing.
    pub(super) rotation: Rotation,
    pub(super) cooling: Cooling,
    /// If that falls short: the deck's own places, with no symmetry, on which to mend it.
    pub(super) mending: Option<(Rotation, Cooling)>,
}

/// A table, and how far it falls short on its whole cycle.
pub(super) struct Candidate {
    pub(super) table: OrbitTable,
    /// The share of the cycle's hands that it loses.
    pub(super) loss: BigRational,
}

/// What an attempt needs besides its plan.
pub(super) struct Attempt<'a> {
    pub(super) rules: &'a Rules,
    pub(super) rng: ChaCha8Rng,
    pub(super) control: &'a Control,
    /// Says when to wind up with whatever there is.
    pub(super) stop: &'a dyn Fn() -> bool,
    /// Says whether another attempt has lost strictly less than this share.
    pub(super) beaten: &'a dyn Fn(&BigRational) -> bool,
}

impl Attempt<'_> {
    /// The bytes that an attempt takes beyond those of its table, if it leaves no more hands to the
    /// matching than there are messages for. One that leaves more is checked again then.
    pub(super) fn working_bytes(rules: &Rules, rotation: Rotation) -> BigUint {
        let lists = |up| {
            let orbits = Orbits::shape_count(rotation, up);
            let orbits = if rotation.step() == 1 { orbits * 2_u32 / (up + 1) } else { orbits };
            orbits * (8 * Open::stride(rotation) + 40)
        };
        let hands = binomial(&rotation.length().into(), rules.hand()) / rotation.order();
        let sets = binomial(&rotation.length().into(), rules.shown()) / rotation.order() + 1_u32;
        let leftover = hands.min(sets * slot_count(rules, rules.shown()));
        (1..=rules.shown()).map(lists).sum::<BigUint>() + leftover * LEFTOVER_BYTES
    }

    pub(super) fn run(mut self, plan: &Plan) -> Result<Candidate> {
        let candidate = self.build(plan.rotation, plan.cooling, None)?;
        match plan.mending {
            Some((rotation, cooling)) if !candidate.loss.is_zero() && !(self.stop)() => {
                self.build(rotation, cooling, Some(&candidate.table.levels))
            }
            _ => Ok(candidate),
        }
    }

    /// Builds a table from nothing, or from what fits of a `model` on a cycle at least as long.
    fn build(
        &mut self,
        rotation: Rotation,
        cooling: Cooling,
        model: Option<&[Level]>,
    ) -> Result<Candidate> {
        let shown = self.rules.shown();
        let (mut levels, mut open) = (Vec::new(), Open::pairs(rotation));
        for up in 1..shown {
            let mut blocks = Blocks::new(&mut open, slot_count(self.rules, up));
            if let Some(model) = model {
                blocks.adopt(&model[up - 1]);
            }
            if up + 1 == shown {
                blocks.anneal(cooling, &mut self.rng, self.stop);
            } else if model.is_none() {
                let cooling = Cooling { chances: SMALL_BLOCKS, ..cooling };
                blocks.anneal(cooling, &mut self.rng, self.stop);
            } else {
                // The largest blocks of the model were chosen to suit these, which must stay.
                blocks.top_up();
            }
            let named = blocks.into_named();
            let larger = open.larger();
            levels.push(Level::new(std::mem::replace(&mut open, larger).orbits, named));
        }
        let (named, loss) = self.match_leftover(&open)?;
        levels.push(Level::new(open.orbits, named));
        Ok(Candidate { table: OrbitTable::new(self.rules, levels), loss })
    }

    /// The entries of the last level, and the share of hands lost. There are no entries if the
    /// attempt is stopped, or if counting shows that no matching could make it the best.
    fn match_leftover(&self, open: &Open) -> Result<(Vec<(u32, u16)>, BigRational)> {
        let slots = slot_count(self.rules, self.rules.shown());
        let hands = binomial(&open.rotation().length().into(), self.rules.hand());
        let share = |lost: u64| ratio(lost, hands.clone());
        let (left, shown_sets) = open.counts();
        let surplus = left.saturating_sub(shown_sets.saturating_mul(slots));
        if (self.beaten)(&share(surplus)) {
            return Ok((Vec::new(), share(left)));
        }
        let bytes = BigUint::from(left / u64::from(open.rotation().order())) * LEFTOVER_BYTES;
        self.control.limits().check_memory(WHAT, &bytes, "try a smaller ‹deck›")?;
        if let Some(leftover) = Leftover::new(open, slots, self.stop) {
            match best_matching(&leftover, None, self.control) {
                Ok(matching) => {
                    let (named, lost) = leftover.named(&matching);
                    return Ok((named, share(lost)));
                }
                Err(Error::Interrupted) => {}
                Err(error) => return Err(error),
            }
        }
        Ok((Vec::new(), share(left)))
    }
}

/// The orbits of open hands on the left, and the orbits of their shown sets on the right.
struct Leftover<'a> {
    open: &'a Open,
    slots: u64,
    /// Each orbit of hands once, by its least side.
    hands: Vec<(u32, u16)>,
}

impl<'a> Leftover<'a> {
    /// Lists the hands of `open`, or gives up when `stop` says so. A shown set has `slots`
    /// messages.
    fn new(open: &'a Open, slots: u64, stop: &dyn Fn() -> bool) -> Option<Self> {
        let (mut hands, mut sides) = (Vec::new(), Sides::new());
        for orbit in 0..open.orbits.len() {
            if orbit % 1024 == 0 && stop() {
                return None;
            }
            for place in open.places(orbit) {
                open.sides_with(orbit, place, &mut sides);
                if sides.iter().all(|side| (side.orbit, side.place) >= (orbit as u32, place)) {
                    hands.push((orbit as u32, place as u16));
                }
            }
        }
        Some(Self { open, slots, hands })
    }

    /// Each `(orbit, place)` that `matching` names, and the number of hands that it leaves out.
    fn named(&self, matching: &Matching) -> (Vec<(u32, u16)>, u64) {
        let (mut named, mut lost, mut sides) = (Vec::new(), 0, Sides::new());
        for (left, &(orbit, place)) in self.hands.iter().enumerate() {
            let (_, symmetry) = self.open.sides_with(orbit as usize, place.into(), &mut sides);
            match matching.choice(left).map(|choice| sides[choice]) {
                Some(side) => named.extend(self.open.named(side.orbit as usize, side.place)),
                None => lost += u64::from(self.open.rotation().order() / symmetry),
            }
        }
        (named, lost)
    }
}

impl Graph for Leftover<'_> {
    fn left_count(&self) -> usize {
        self.hands.len()
    }

    fn right_count(&self) -> usize {
        self.open.orbits.len()
    }

    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        let ((orbit, place), mut sides) = (self.hands[left], Sides::new());
        self.open.sides_with(orbit as usize, place.into(), &mut sides);
        out.extend(sides.iter().map(|side| side.orbit as usize));
    }

    fn capacity(&self, right: usize) -> usize {
        self.open.capacity(right, self.slots)
    }
}

impl RunGraph for Leftover<'_> {
    fn bounds(&self) -> Result<Bounds> {
        let capacity = self.slots.min(self.open.rotation().length().into()) as usize;
        Ok(Bounds { degree: self.open.orbits.size() + 1, capacity })
    }
}
