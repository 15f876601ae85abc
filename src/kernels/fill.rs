//! Giving the situations of one run their slots in a table.
//!
//! [`Filler::one_by_one`] is the definition. [`Filler::alike`] does the same for a long stretch that takes
//! one slot of consecutive nodes, and [`Filler::in_lanes`] for any run in byte cells. Each says
//! whether there were slots enough.
//!
//! The arrays are separate arguments because only then are they known not to overlap.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::simd::{Bytes, SHORT_RUN, WIDTH, first_lanes, load, store, stretch};
use crate::arrays::{Cell, Shared};
use crate::combinatorics::ones;
use crate::graph::Move;
use crate::matching::{Run, Stride};

/// Fills in the situations of a run that chose one of its moves, and leaves the others alone. Their
/// `choices` and `plays` start at the first.
pub(crate) struct Filler<'a, A: Cell> {
    pub(crate) run: &'a Run<'a, Move>,
    pub(crate) slots: usize,
    pub(crate) answers: Shared<'a, A>,
}

impl<A: Cell> Filler<'_, A> {
    #[inline(always)]
    pub(crate) fn in_stretches<P: Cell>(
        &self,
        choices: &[P],
        plays: &mut [P],
        loads: &mut [P],
    ) -> bool {
        let (run, len) = (self.run, self.run.lefts.len());
        if run.stride != Stride::ONE || len <= SHORT_RUN {
            return self.one_by_one(0..len, choices, plays, loads);
        }
        if size_of::<P>() == 1 {
            return self.in_lanes(
                cast_slice(choices),
                cast_slice_mut(plays),
                cast_slice_mut(loads),
            );
        }
        let (mut start, mut filled, least) = (0, true, WIDTH / 4);
        while start < len {
            let (choice, most) = (choices[start].get(), len - start);
            let alike = match run.edges.get(choice.wrapping_sub(1 + run.skipped)) {
                Some(chosen) if chosen.edge.consecutive && most >= least => {
                    stretch(&choices[start..], stretch(&loads[chosen.edge.at(start)..], most))
                }
                _ => 0,
            };
            let steps = start..start + if alike >= least { alike } else { most.min(WIDTH) };
            start = steps.end;
            filled &= if alike >= least {
                self.alike(steps, choice, plays, loads)
            } else {
                self.one_by_one(steps, choices, plays, loads)
            };
        }
        filled
    }

    #[inline(never)]
    pub(crate) fn one_by_one<P: Cell>(
        &self,
        offsets: Range<usize>,
        choices: &[P],
        plays: &mut [P],
        loads: &mut [P],
    ) -> bool {
        let Self { run: &Run { stride, skipped, edges, .. }, slots, answers } = *self;
        let (choices, plays) = (&choices[..offsets.end], &mut plays[..offsets.end]);
        let (nodes, mut filled) = (loads.len(), true);
        stride.walk(
            offsets,
            edges,
            #[inline(always)]
            |offset, step, moves, member| {
                let index = choices[offset].get().wrapping_sub(1);
                let Some(chosen) = moves.get(index.wrapping_sub(skipped)) else { return };
                let node = chosen.edge.beside(&moves[moves.len() - 1].edge, step);
                let Some(load) = loads.get_mut(node).filter(|load| load.get() < slots) else {
                    filled = false;
                    return;
                };
                let (slot, answer) = (load.get(), chosen.answer_at(step, stride, member));
                *load += P::one();
                plays[offset] = P::of(1 + index * slots + slot);
                answers.set(slot * nodes + node, 1 + answer);
            },
        );
        filled
    }

    /// Fills in `steps` that all have this `choice`. It leads to consecutive nodes with the same load.
    fn alike<P: Cell>(
        &self,
        steps: Range<usize>,
        choice: usize,
        plays: &mut [P],
        loads: &mut [P],
    ) -> bool {
        let (chosen, len) = (&self.run.edges[choice - 1 - self.run.skipped], steps.len());
        let node = chosen.edge.at(steps.start);
        let slot = loads[node].get();
        if slot < self.slots {
            loads[node..][..len].fill(P::of(slot + 1));
            plays[steps].fill(P::of(1 + (choice - 1) * self.slots + slot));
            self.answers.fill(slot * loads.len() + node, len, 1 + chosen.answer as usize);
        }
        slot < self.slots
    }

    /// Fills in the run a move at a time, and [`WIDTH`] situations at a time.
    #[inline(never)]
    fn in_lanes(&self, choices: &[u8], plays: &mut [u8], loads: &mut [u8]) -> bool {
        let (len, nodes, slots, answers) =
            (self.run.lefts.len(), loads.len(), self.slots as u8, self.answers);
        for (chosen, index) in self.run.edges.iter().zip(self.run.skipped as u8..) {
            let (play, Move { edge, answer }) = (1 + index * slots, *chosen);
            let [choice, most, lowest] = [1 + index, slots - 1, play].map(Bytes::splat);
            for first in (0..len).step_by(WIDTH) {
                let alike = load(choices, first).simd_eq(choice) & first_lanes(len - first);
                let (lanes, node) = (alike.to_bitmask(), edge.right as usize + first);
                if lanes == 0 {
                    continue;
                }
                if !edge.consecutive {
                    if self.sharing(
                        chosen,
                        play,
                        ones(lanes).map(|lane| first + lane),
                        plays,
                        loads,
                    ) {
                        continue;
                    }
                    return false;
                }
                let taken = load(loads, node);
                if !(alike & taken).max(most).simd_eq(most).all() {
                    return false;
                }
                store(loads, node, taken - alike);
                store(plays, first, alike.bitselect(taken + lowest, load(plays, first)));
                scatter(answers.from(node), nodes, lanes, taken, 1 + answer as usize);
            }
        }
        true
    }

    /// Fills in `steps` that share their nodes, so that each must wait for the one before. They all make
    /// the `chosen` move, whose first slot is this `play`.
    #[inline(never)]
    fn sharing(
        &self,
        chosen: &Move,
        play: u8,
        steps: impl Iterator<Item = usize>,
        plays: &mut [u8],
        loads: &mut [u8],
    ) -> bool {
        let (chosen, nodes, slots, answers) =
            (*chosen, loads.len(), self.slots as u8, self.answers);
        for step in steps {
            let node = chosen.edge.at(step);
            let Some(load) = loads.get_mut(node).filter(|load| **load < slots) else {
                return false;
            };
            let slot = std::mem::replace(load, *load + 1);
            answers.set(usize::from(slot) * nodes + node, 1 + chosen.answer as usize + step);
            plays[step] = play + slot;
        }
        true
    }
}

/// Writes the `answer` into the slots `taken` by these `lanes` at consecutive nodes, out of so many `nodes`.
#[inline(never)]
fn scatter<A: Cell>(answers: Shared<A>, nodes: usize, lanes: u32, taken: Bytes, answer: usize) {
    let slots = taken.as_array();
    if lanes & taken.simd_eq(Bytes::splat(slots[0])).to_bitmask() == u32::MAX {
        return answers.fill(usize::from(slots[0]) * nodes, WIDTH, answer);
    }
    let write = |lane: usize| answers.set(usize::from(slots[lane % WIDTH]) * nodes + lane, answer);
    if lanes == u32::MAX { (0..WIDTH).for_each(write) } else { ones(lanes).for_each(write) }
}
