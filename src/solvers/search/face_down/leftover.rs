//! Matching the hands that contain no block to the messages with every card up.

use super::open::{Open, Sides};
use crate::Result;
use crate::matching::{Bounds, Graph, Matching, RunGraph};

/// The orbits of open hands on the left, and the orbits of their shown sets on the right.
pub(super) struct Leftover<'a> {
    open: &'a Open,
    slots: u64,
    /// Each orbit of hands once, by its least side.
    hands: Vec<(u32, u16)>,
}

impl<'a> Leftover<'a> {
    /// Lists the hands of `open`, or gives up when `stop` says so. A shown set has `slots`
    /// messages.
    pub(super) fn new(open: &'a Open, slots: u64, stop: &dyn Fn() -> bool) -> Option<Self> {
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
    pub(super) fn named(&self, matching: &Matching) -> (Vec<(u32, u16)>, u64) {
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
