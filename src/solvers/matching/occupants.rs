//! The left vertices that each right vertex holds: the edges of a matching, read backwards.

use std::hint::select_unpredictable;

use super::graph::for_each_left;
use super::runs::Edge;
use super::{MAX_VERTICES, RunGraph};
use crate::arrays::{Cell, Cells, Width};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// A list for each right vertex, long enough for all that it can ever hold.
pub(super) struct Occupants {
    /// For each right vertex a [`Span`].
    spans: Cells,
    lefts: Cells,
    /// How many right vertices can hold anything.
    pub(super) usable: usize,
}

/// Where a list starts, how long it is, and how many at its front are *stuck*: known to have no
/// neighbour with spare capacity. The last word is the caller's.
pub(super) type Span = [u32; 4];
const START: usize = 0;
const LEN: usize = 1;
const STUCK: usize = 2;
const MARK: usize = 3;

impl Occupants {
    /// Inverts `choices`, with the occupants for which `is_stuck` holds at the front of each list.
    /// It is given a vertex as the edges of its run and its step there.
    ///
    /// The caller holds `other_bytes` that count against the memory limit.
    pub(super) fn new<C: Cell>(
        graph: &dyn RunGraph,
        degree: usize,
        choices: &[C],
        is_stuck: impl Fn(&[Edge], usize) -> bool,
        other_bytes: usize,
        control: &Control,
    ) -> Result<Self> {
        let (lefts, rights) = (graph.left_count(), graph.right_count());
        let check = |places: usize| {
            let bytes = places as u128 * 4 + (rights * size_of::<Span>() + other_bytes) as u128;
            control.limits().check_memory(
                "the exact phase",
                &bytes.into(),
                "`decide` needs no table",
            )
        };
        check(0)?;
        let lengths = longest_lists(graph, degree, control)?;
        let mut spans = Cells::zeros(4 * rights, Width::Four)?;
        let (mut places, mut usable) = (0, 0);
        for (right, span) in as_spans(&mut spans)[..rights].iter_mut().enumerate() {
            span[START] = places as u32;
            places += lengths.get(right);
            usable += usize::from(lengths.get(right) > 0);
        }
        drop(lengths);
        check(places)?;
        if places > MAX_VERTICES {
            return Err(Error::TooBig(format!(
                "too big: the exact phase needs {} places, past the limit of {}",
                grouped(&places),
                grouped(&MAX_VERTICES)
            )));
        }

        let mut cells = Cells::zeros(places, Width::Four)?;
        let (held, lists) = (cells.slice_mut::<u32>(), as_spans(&mut spans));
        control.begin("indexing", lefts as u64);
        for_each_left(graph, 0..lefts, degree, control, |left, edges, step| {
            let Some(place) = choices[left].get().checked_sub(1) else { return };
            let span = &mut lists[edges[place].at(step)];
            let end = (span[START] + span[LEN]) as usize;
            held[end] = left as u32;
            span[LEN] += 1;
            let stuck = is_stuck(edges, step);
            held.swap(end, select_unpredictable(stuck, (span[START] + span[STUCK]) as usize, end));
            span[STUCK] += u32::from(stuck);
        })?;
        Ok(Self { spans, lefts: cells, usable })
    }

    #[inline]
    fn span(&self, right: usize) -> &Span {
        &self.spans.slice::<u32>().as_chunks().0[right]
    }

    #[inline]
    pub(super) fn of(&self, right: usize) -> &[u32] {
        let span = self.span(right);
        &self.lefts.slice()[span[START] as usize..][..span[LEN] as usize]
    }

    /// Brings the lists of `rights` into the cache, all at once.
    #[inline]
    pub(super) fn touch(&self, rights: impl Iterator<Item = usize>) {
        let (spans, lefts) =
            (self.spans.slice::<u32>().as_chunks::<4>().0, self.lefts.slice::<u32>());
        std::hint::black_box(
            rights
                .fold(0, |any, right| any | lefts.get(spans[right][START] as usize).unwrap_or(&0)),
        );
    }

    /// The slot and the number of the first occupant that is not known to be stuck, which counts
    /// as stuck from now on.
    #[inline]
    pub(super) fn next_unscanned(&mut self, right: usize) -> Option<(usize, usize)> {
        let slot = self.span(right)[STUCK] as usize;
        let left = *self.of(right).get(slot)?;
        as_spans(&mut self.spans)[right][STUCK] += 1;
        Some((slot, left as usize))
    }

    /// Whether some occupant is not known to be stuck.
    #[inline]
    pub(super) fn has_unscanned(&self, right: usize) -> bool {
        let span = self.span(right);
        span[STUCK] < span[LEN]
    }

    /// Counts no occupant as stuck.
    pub(super) fn scan_again(&mut self) {
        as_spans(&mut self.spans).iter_mut().for_each(|span| span[STUCK] = 0);
    }

    /// A word for the caller's own use, which shares a cache line with the list's bounds.
    #[inline]
    pub(super) fn mark(&mut self, right: usize) -> &mut u32 {
        &mut as_spans(&mut self.spans)[right][MARK]
    }

    /// Adds `left` to a right vertex that has spare capacity.
    pub(super) fn add(&mut self, right: usize, left: usize) {
        as_spans(&mut self.spans)[right][LEN] += 1;
        self.replace(right, self.of(right).len() - 1, left);
    }

    /// Puts `left` in the place of the occupant of `right` at `slot`.
    #[inline]
    pub(super) fn replace(&mut self, right: usize, slot: usize, left: usize) {
        let start = self.span(right)[START] as usize;
        self.lefts.slice_mut()[start + slot] = left as u32;
    }
}

#[inline]
fn as_spans(cells: &mut Cells) -> &mut [Span] {
    cells.slice_mut::<u32>().as_chunks_mut().0
}

/// The most that each right vertex can hold.
fn longest_lists(graph: &dyn RunGraph, degree: usize, control: &Control) -> Result<Cells> {
    let (lefts, rights) = (graph.left_count(), graph.right_count());
    let mut cells = Cells::zeros(rights, Width::Four)?;
    graph.write_capacities(lefts, &mut cells);
    let lengths = &mut cells.slice_mut::<u32>()[..rights];
    if lengths.iter().map(|&length| length as usize).sum::<usize>() <= 2 * lefts {
        return Ok(cells);
    }
    // The capacities may be far more than the vertices that could use them, so count those.
    let mut degrees = Cells::zeros(rights, Width::Four)?;
    let degrees = degrees.slice_mut::<u32>();
    for_each_left(graph, 0..lefts, degree, &control.quiet(), |_, edges, step| {
        for right in edges.iter().map(|edge| edge.at(step)) {
            degrees[right] = degrees[right].saturating_add(1);
        }
    })?;
    lengths.iter_mut().zip(degrees).for_each(|(length, degrees)| *length = (*length).min(*degrees));
    Ok(cells)
}
