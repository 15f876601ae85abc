//! Seating one run. [`Usher::one_by_one`] is the definition. [`Usher::alike`] does the same for a long
//! stretch that takes one seat of consecutive nodes, and [`Usher::in_lanes`] for any few situations in
//! byte cells.
//!
//! The arrays are separate arguments because only then are they known not to overlap.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::board::Move;
use crate::arrays::Cell;
use crate::matching::Beat;
use crate::simd::{Bytes, SHORT_RUN, WIDTH, first_lanes, load, ones, store, stretch};

/// Seats the situations of a run that chose one of its `moves`, and leaves the others alone.
#[derive(Clone, Copy)]
pub(super) struct Usher<'a> {
    pub(super) nodes: usize,
    pub(super) seats: usize,
    pub(super) beat: Beat,
    pub(super) moves: &'a [Move],
    /// How many moves of a situation come before these.
    pub(super) skipped: usize,
}

impl Usher<'_> {
    /// Seats `len` situations, whose `choices` and `plays` start at the first, and says whether that
    /// could be done.
    #[inline(always)]
    pub(super) fn seat<P: Cell, A: Cell>(
        &self,
        len: usize,
        choices: &[P],
        plays: &mut [P],
        answers: &mut [A],
        loads: &mut [P],
    ) -> bool {
        if self.beat != Beat::ONE || len <= SHORT_RUN {
            return self.one_by_one(0, &choices[..len], plays, answers, loads);
        }
        let narrow = size_of::<P>() == 1 && size_of::<A>() == 1;
        let least = if narrow { 2 * WIDTH } else { WIDTH / 4 };
        let (mut start, mut seated) = (0, true);
        while start < len {
            let (choice, most) = (choices[start].get(), len - start);
            let alike = match self.moves.get(choice.wrapping_sub(1 + self.skipped)) {
                Some(chosen) if chosen.edge.slides && most >= least => {
                    stretch(&loads[chosen.edge.at(start)..], stretch(&choices[start..], most))
                }
                _ => 0,
            };
            let steps = start..start + if alike >= least { alike } else { most.min(WIDTH) };
            start = steps.end;
            seated &= if alike >= least {
                self.alike(steps, choice, plays, answers, loads)
            } else if narrow {
                let [plays, loads] = [&mut *plays, &mut *loads].map(cast_slice_mut);
                self.in_lanes(steps, cast_slice(choices), plays, cast_slice_mut(answers), loads)
            } else {
                self.one_by_one(steps.start, &choices[..steps.end], plays, answers, loads)
            };
        }
        seated
    }

    /// Seats the situations from `start` to the end of the `choices`.
    #[inline(never)]
    fn one_by_one<P: Cell, A: Cell>(
        &self,
        start: usize,
        choices: &[P],
        plays: &mut [P],
        answers: &mut [A],
        loads: &mut [P],
    ) -> bool {
        let Self { nodes, seats, beat, moves, skipped } = *self;
        let (plays, loads, mut seated) = (&mut plays[..choices.len()], &mut loads[..nodes], true);
        beat.walk(
            start..choices.len(),
            moves,
            #[inline(always)]
            |offset, step, moves, member| {
                let index = choices[offset].get().wrapping_sub(1);
                let Some(chosen) = moves.get(index.wrapping_sub(skipped)) else { return };
                let node = chosen.edge.at(step);
                let Some(load) = loads.get_mut(node).filter(|load| load.get() < seats) else {
                    seated = false;
                    return;
                };
                let (seat, answer) = (load.get(), chosen.answer_at(step) * beat.members + member);
                *load += P::one();
                plays[offset] = P::of(1 + index * seats + seat);
                answers[seat * nodes + node] = A::of(1 + answer);
            },
        );
        seated
    }

    /// Seats `steps` that all have this `choice`. It slides, over nodes with the same load.
    fn alike<P: Cell, A: Cell>(
        &self,
        steps: Range<usize>,
        choice: usize,
        plays: &mut [P],
        answers: &mut [A],
        loads: &mut [P],
    ) -> bool {
        let (chosen, len) = (&self.moves[choice - 1 - self.skipped], steps.len());
        let node = chosen.edge.at(steps.start);
        let seat = loads[node].get();
        if seat < self.seats {
            loads[node..][..len].fill(P::of(seat + 1));
            plays[steps].fill(P::of(1 + (choice - 1) * self.seats + seat));
            answers[seat * self.nodes + node..][..len].fill(A::of(1 + chosen.answer_at(0)));
        }
        seat < self.seats
    }

    /// Seats up to [`WIDTH`] `steps`, a move at a time.
    #[inline(never)]
    fn in_lanes(
        &self,
        steps: Range<usize>,
        choices: &[u8],
        plays: &mut [u8],
        answers: &mut [u8],
        loads: &mut [u8],
    ) -> bool {
        let (first, nodes, seats, skipped) =
            (steps.start, self.nodes, self.seats as u8, self.skipped as u8);
        let indices = (load(choices, first) & first_lanes(steps.len())) - Bytes::splat(1 + skipped);
        let mut pending = indices.simd_lt(Bytes::splat(self.moves.len() as u8)).to_bitmask();
        while pending != 0 {
            let lane = pending.trailing_zeros() as usize % WIDTH;
            let index = indices.as_array()[lane];
            let (chosen, alike) =
                (&self.moves[usize::from(index)], indices.simd_eq(Bytes::splat(index)));
            let (lanes, play) = (alike.to_bitmask(), 1 + (skipped + index) * seats);
            pending &= !lanes;
            if !chosen.edge.slides {
                // The lanes share their nodes, so each must wait for the one before.
                for step in ones(lanes).map(|lane| first + lane) {
                    let node = chosen.edge.at(step);
                    let Some(load) = loads[..nodes].get_mut(node).filter(|load| **load < seats)
                    else {
                        return false;
                    };
                    answers[usize::from(*load) * nodes + node] = 1 + chosen.answer_at(step) as u8;
                    plays[step] = play + *load;
                    *load += 1;
                }
                continue;
            }
            let (node, answer) = (chosen.edge.right as usize + first, 1 + chosen.answer as u8);
            let taken = load(loads, node);
            if (alike & !taken.simd_lt(Bytes::splat(seats))).any() {
                return false;
            }
            // Many lanes mostly have the seat of the first, and are written in one go.
            let seat = taken.as_array()[lane];
            let (same, start) =
                (alike & taken.simd_eq(Bytes::splat(seat)), usize::from(seat) * nodes + node);
            store(answers, start, same.bitselect(Bytes::splat(answer), load(answers, start)));
            for lane in ones(lanes & !same.to_bitmask()) {
                answers[usize::from(taken.as_array()[lane]) * nodes + node + lane] = answer;
            }
            store(loads, node, taken - alike);
            store(plays, first, alike.bitselect(taken + Bytes::splat(play), load(plays, first)));
        }
        true
    }
}
