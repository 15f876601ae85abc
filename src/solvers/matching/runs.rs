//! Consecutive left vertices whose neighbours move in step, so that many are served at once.

use std::hint::select_unpredictable;
use std::num::{NonZeroU8, NonZeroU32};
use std::ops::Range;

/// One neighbour at each step of a run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edge {
    /// The neighbour at the first step, before any cycle.
    pub(crate) right: u32,
    /// Whether it goes up by one from each step to the next.
    pub(crate) consecutive: bool,
    /// If it does not, it stays the same or goes round this cycle.
    pub(crate) cycle: Option<Cycle>,
}

/// A few right vertices, `stride` apart, that the steps of a run meet in turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cycle {
    pub(crate) stride: u32,
    pub(crate) len: NonZeroU8,
    /// Which of them the first step meets.
    pub(crate) phase: u8,
}

impl Edge {
    /// The edge from every vertex of a run to `right`.
    #[inline(always)]
    pub(crate) fn to(right: usize) -> Self {
        Self { right: right as u32, ..Self::default() }
    }

    /// The neighbour at this `step` of the run.
    #[inline(always)]
    pub(crate) fn at(&self, step: usize) -> usize {
        self.beside(self, step)
    }

    /// [`at`](Self::at), where only the `last` edge of the vertex can have a cycle. That is the same
    /// edge all along a run, which leaves no jump to guess.
    #[inline(always)]
    pub(crate) fn beside(&self, last: &Self, step: usize) -> usize {
        let round = |Cycle { stride, len, phase }| {
            let turn = (u32::from(phase) + step as u32) % NonZeroU32::from(len);
            select_unpredictable(self.cycle.is_some(), turn * stride, 0)
        };
        (self.right + last.cycle.map_or(0, round)) as usize + usize::from(self.consecutive) * step
    }
}

/// The vertices at each step of a run: so many `groups`, each with edges of its own, which its
/// `members` share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stride {
    pub(crate) groups: usize,
    pub(crate) members: usize,
}

impl Stride {
    pub(crate) const ONE: Self = Self { groups: 1, members: 1 };

    /// Visits the `offsets` of a run's vertices, the first of which begins a step. Each comes with
    /// its step, its group's share of the `edges`, and its place in the group.
    #[inline(always)]
    pub(crate) fn walk<'a, E>(
        self,
        offsets: Range<usize>,
        edges: &'a [E],
        mut visit: impl FnMut(usize, usize, &'a [E], usize),
    ) {
        if self == Self::ONE {
            for offset in offsets {
                visit(offset, offset, edges, 0);
            }
            return;
        }
        let degree = edges.len() / self.groups;
        let (mut step, mut start, mut member) =
            (offsets.start / (self.groups * self.members), 0, 0);
        for offset in offsets {
            visit(offset, step, &edges[start..start + degree], member);
            member += 1;
            if member == self.members {
                (start, member) = (start + degree, 0);
                if start == edges.len() {
                    (step, start) = (step + 1, 0);
                }
            }
        }
    }
}

/// Consecutive left vertices, and those of their edges that follow the `skipped`.
///
/// Different edges must not reach the same right vertex unless it has no capacity, and the same holds
/// between these edges and any that come after them. The vertices can then be served an edge at a
/// time, all at once, with the same result as one by one.
pub(crate) struct Run<'a, E = Edge> {
    pub(crate) lefts: Range<usize>,
    pub(crate) stride: Stride,
    pub(crate) skipped: usize,
    pub(crate) edges: &'a [E],
}

impl<'a, E> Run<'a, E> {
    /// One vertex with these `edges`.
    #[inline(always)]
    pub(crate) fn single(left: usize, edges: &'a [E]) -> Self {
        Self { lefts: left..left + 1, stride: Stride::ONE, skipped: 0, edges }
    }
}

/// Which runs a visitor gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// Each vertex comes once, with all its edges.
    Whole,
    /// Long runs come with their first few edges. If the visitor returns an offset into the run, the
    /// later edges of the vertices from there follow, in shorter runs.
    Lazy,
}

/// The `lefts`, each with up to `degree` edges, in batches between which to look at the clock and
/// the stop switch.
pub(crate) fn batches(lefts: Range<usize>, degree: usize) -> impl Iterator<Item = Range<usize>> {
    const EDGES: usize = 1 << 18;
    let (len, end) = ((EDGES / degree.max(1)).max(1), lefts.end);
    lefts.step_by(len).map(move |start| start..end.min(start + len))
}
