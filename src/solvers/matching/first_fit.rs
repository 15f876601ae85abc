//! First fit: each unmatched left vertex in turn takes its first neighbour that has spare capacity.
//!
//! [`first_fit`] is the definition. A [kernel](crate::kernels::first_fit) does the same for a stretch
//! of a run at once, and a graph in [layers](super::layers) is shared among the threads. Neither
//! changes the result.

use std::convert::Infallible;

use super::graph::for_each_left;
use super::layers::sweep;
use super::runs::{Reading, Run, batches};
use super::{Bounds, RunGraph};
use crate::arrays::{Cell, count_nonzero};
use crate::kernels::first_fit::fit_bytes;
use crate::{Control, Result};

/// Takes a unit of `spare` capacity from the first of the `edges` that has one and that is `allowed`,
/// and gives that edge. Each edge comes with its right vertex.
///
/// `allowed` is for edges that are dear to confirm: it is asked only where there is capacity.
#[inline(always)]
pub(crate) fn first_fit<T, C: Cell, E>(
    edges: impl Iterator<Item = (T, usize)>,
    spare: &mut [C],
    mut allowed: impl FnMut(&T) -> Result<bool, E>,
) -> Result<Option<T>, E> {
    for (edge, right) in edges {
        if !spare[right].is_zero() && allowed(&edge)? {
            spare[right] -= C::one();
            return Ok(Some(edge));
        }
    }
    Ok(None)
}

/// Serves each left vertex of `graph` that has none of the `choices` yet, and returns how many then
/// have one. After the deadline it neither serves nor counts any.
pub(super) fn fit_all<C: Cell>(
    graph: &dyn RunGraph,
    bounds: Bounds,
    choices: &mut [C],
    spare: &mut [C],
    control: &Control,
) -> Result<usize> {
    let spare_bytes = bytes_for_copies(choices, spare, control);
    sweep(&graph.layers(), spare_bytes, choices, spare, &|lefts, choices, spare| {
        let mut matched = 0;
        for batch in batches(lefts.clone(), bounds.degree).take_while(|_| !control.is_overdue()) {
            graph.runs(batch.clone(), Reading::Lazy, &mut |run| {
                fit_run(run, &mut choices[run.lefts.start - lefts.start..], spare)
            });
            let choices = &choices[batch.start - lefts.start..][..batch.len()];
            matched += count_nonzero(choices);
            control.advance(batch.len() as u64)?;
        }
        Ok(matched)
    })
}

/// Takes the `choices` that were made elsewhere from `spare`, and drops any that finds no capacity.
/// Returns how many are kept.
pub(super) fn fit_chosen<C: Cell>(
    graph: &dyn RunGraph,
    bounds: Bounds,
    choices: &mut [C],
    spare: &mut [C],
    control: &Control,
) -> Result<usize> {
    let spare_bytes = bytes_for_copies(choices, spare, control);
    sweep(&graph.layers(), spare_bytes, choices, spare, &|lefts, choices, spare| {
        for_each_left(graph, lefts.clone(), bounds.degree, control, |left, edges, step| {
            let choice = &mut choices[left - lefts.start];
            let edge = choice.get().checked_sub(1).map(|place| (*choice, edges[place].at(step)));
            let Ok(kept) = first_fit(edge.into_iter(), spare, |_| Ok::<_, Infallible>(true));
            *choice = kept.unwrap_or(C::zero());
        })?;
        Ok(count_nonzero(&choices[..lefts.len()]))
    })
}

/// The threads' copies of `spare` take no more memory than the search holds already, within the limit.
fn bytes_for_copies<C>(choices: &[C], spare: &[C], control: &Control) -> u64 {
    let held = (size_of_val(choices) + size_of_val(spare)) as u64;
    control.limits().memory.saturating_sub(held).min(held)
}

/// Serves `run`, whose `choices` start at the first, and gives an offset before which no vertex is
/// left unmatched, if any is.
#[inline(always)]
fn fit_run<C: Cell>(run: &Run, choices: &mut [C], spare: &mut [C]) -> Option<usize> {
    if let Some(waiting) = fit_bytes(run, choices, spare) {
        return waiting;
    }
    let mut waiting = None;
    run.stride.walk(
        0..run.lefts.len(),
        run.edges,
        #[inline(always)]
        |offset, step, edges, _| {
            if choices[offset].is_zero() {
                let edges = (run.skipped + 1..).zip(edges.iter().map(|edge| edge.at(step)));
                let Ok(choice) = first_fit(edges, spare, |_| Ok::<_, Infallible>(true));
                choices[offset] = C::of(choice.unwrap_or(0));
                waiting = waiting.or(choice.is_none().then_some(offset));
            }
        },
    );
    waiting
}
