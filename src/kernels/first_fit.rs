//! [First fit](crate::matching::first_fit()) on a stretch of a run at once.
//!
//! It works because an edge to consecutive right vertices meets consecutive cells of spare capacity.

use super::simd::{Bytes, SHORT_RUN, WIDTH, first_lanes, lanes_of, load, store};
use crate::arrays::Cell;
use crate::combinatorics::ones;
use crate::matching::{Run, Stride};

/// Serves `run`, and gives the offset of the first stretch in which a vertex is left unmatched. It takes
/// only long runs of single vertices in cells of one byte, and for any other the outer result is `None`.
#[inline(always)]
pub(crate) fn fit_bytes<C: Cell>(
    run: &Run,
    choices: &mut [C],
    spare: &mut [C],
) -> Option<Option<usize>> {
    if size_of::<C>() > 1 || run.lefts.len() <= SHORT_RUN || run.stride != Stride::ONE {
        return None;
    }
    let (choices, spare) = (bytemuck::cast_slice_mut(choices), bytemuck::cast_slice_mut(spare));
    let mut waiting = None;
    for offset in (0..run.lefts.len()).step_by(WIDTH) {
        waiting = waiting.or(fit_vector(run, offset, choices, spare).then_some(offset));
    }
    Some(waiting)
}

/// Serves up to [`WIDTH`] vertices from `offset` places into `run`, and says whether any of them is
/// left unmatched.
#[inline(always)]
fn fit_vector(run: &Run, offset: usize, choices: &mut [u8], spare: &mut [u8]) -> bool {
    let (zero, one, earlier) = (Bytes::splat(0), Bytes::splat(1), load(choices, offset));
    let mut waiting = first_lanes(run.lefts.len() - offset) & earlier.simd_eq(zero);
    // A lane counts the edges that it has tried, so it stops at its choice.
    let mut tried = waiting & Bytes::splat(run.skipped as u8);
    if waiting.none() {
        return false;
    }
    for edge in run.edges {
        tried -= waiting;
        if edge.consecutive {
            let before = load(spare, edge.at(offset));
            store(spare, edge.at(offset), before.saturating_sub(waiting & one));
            waiting &= before.simd_eq(zero);
        } else if edge.cycle.is_none()
            && spare[edge.at(0)] >= waiting.to_bitmask().count_ones() as u8
        {
            spare[edge.at(0)] -= waiting.to_bitmask().count_ones() as u8;
            waiting = zero;
        } else if edge.cycle.is_some() || spare[edge.at(0)] != 0 {
            // The lanes share right vertices, so the first to ask get what capacity there is.
            let mut refused = 0;
            for lane in ones(waiting.to_bitmask()) {
                let spare = &mut spare[edge.at(offset + lane)];
                refused |= u32::from(*spare == 0) << lane;
                *spare = spare.saturating_sub(1);
            }
            waiting = lanes_of(refused);
        }
        if waiting.none() {
            break;
        }
    }
    store(choices, offset, earlier | tried & !waiting);
    waiting.any()
}
