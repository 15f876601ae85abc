//! The two phases of a search, apart, so that a caller can put a better start between them.

use num_bigint::BigUint;

use super::augment::State;
use super::first_fit::{fit_all, fit_chosen};
use super::graph::Plain;
use super::{Bounds, Graph, MAX_VERTICES, Matching, RunGraph, augment};
use crate::arrays::{Cells, Width, count_nonzero, with_cell};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// A search after first fit.
pub(crate) struct Matcher<'a> {
    graph: &'a dyn RunGraph,
    /// A size that no matching exceeds, at which the search may stop without a proof of its own.
    bound: Option<usize>,
    bounds: Bounds,
    spare: Cells,
    /// So far, and not yet `finished`.
    matching: Matching,
}

impl<'a> Matcher<'a> {
    /// Runs first fit, if `graph` keeps within the limits.
    pub(crate) fn first_fit(
        graph: &'a dyn RunGraph,
        bound: Option<usize>,
        control: &Control,
    ) -> Result<Self> {
        let (lefts, rights) = (graph.left_count(), graph.right_count());
        if lefts.max(rights) > MAX_VERTICES {
            return Err(Error::TooBig(format!(
                "too big: {} vertices on one side are past the limit of {}",
                grouped(&lefts.max(rights)),
                grouped(&MAX_VERTICES)
            )));
        }
        let check = |width: Width| {
            let bytes = BigUint::from(lefts + rights) * width.bytes();
            control.limits().check_memory("the matching", &bytes, "try a smaller game")
        };
        // The bounds may take a pass over the whole graph.
        check(Width::One)?;
        let bounds = graph.bounds()?;
        let largest = bounds.degree.max(bounds.capacity);
        let width = Width::holding(largest.try_into().unwrap_or(u32::MAX));
        check(width)?;

        let (mut spare, mut choices) = (Cells::zeros(rights, width)?, Cells::zeros(lefts, width)?);
        graph.write_capacities(bounds.capacity, &mut spare);
        control.begin("first fit", lefts as u64);
        let size = with_cell!(width, C => {
            fit_all::<C>(graph, bounds, choices.slice_mut(), spare.slice_mut(), control)?
        });
        let matching = Matching { choices, lefts, size, first_fit: size, finished: false };
        Ok(Self { graph, bound, bounds, spare, matching })
    }

    /// Takes other `choices`, which keep every capacity, and gives back the former ones. The search must
    /// then be [resumed](Self::resume) or [concluded](Self::conclude).
    pub(crate) fn replace(&mut self, choices: Cells) -> Cells {
        self.matching.size = with_cell!(choices.width(), C => count_nonzero(choices.slice::<C>()));
        std::mem::replace(&mut self.matching.choices, choices)
    }

    /// Unless the choices are the best, counts the spare capacity afresh and lets first fit add what it can.
    pub(crate) fn resume(&mut self, control: &Control) -> Result<()> {
        if self.is_best() {
            return Ok(());
        }
        let Self { graph, bounds, ref mut spare, ref mut matching, .. } = *self;
        graph.write_capacities(bounds.capacity, spare);
        matching.size = with_cell!(spare.width(), C => {
            let (choices, spare) = (matching.choices.slice_mut::<C>(), spare.slice_mut());
            fit_chosen(graph, bounds, choices, spare, &control.quiet())?;
            fit_all(graph, bounds, choices, spare, &control.quiet().untimed())?
        });
        Ok(())
    }

    /// Ends the search, whose choices are proved best elsewhere.
    pub(crate) fn conclude(self) -> Matching {
        Matching { finished: true, ..self.matching }
    }

    /// The choices so far.
    pub(crate) fn choices(&self) -> &Cells {
        &self.matching.choices
    }

    /// Whether the matching is known to be a best one with no exact phase.
    pub(crate) fn is_best(&self) -> bool {
        let Matching { size, lefts, .. } = self.matching;
        size == lefts || (Some(size) == self.bound && self.graph.tier_count() <= 1)
    }

    /// Runs the exact phase, if it is needed and there is time.
    pub(crate) fn complete(mut self, control: &Control) -> Result<Matching> {
        self.matching.finished = self.is_best();
        let Self { graph, bound, bounds, mut spare, mut matching } = self;
        if !matching.finished && !control.is_overdue() {
            (matching.finished, matching.size) = with_cell!(spare.width(), C => {
                let (choices, spare) = (matching.choices.slice_mut::<C>(), spare.slice_mut());
                let mut state = State { choices, spare, degree: bounds.degree, size: matching.size };
                (augment::complete(graph, &mut state, bound, control)?, state.size)
            });
        }
        Ok(matching)
    }
}

/// Finds a matching of the largest size, and among those one that best serves the
/// [tiers](Graph::tier).
///
/// First fit gives each left vertex in turn its first neighbour with spare capacity. The exact phase then
/// moves matched vertices along augmenting paths until there is none.
///
/// It runs to its end whatever the deadline. First fit reads each edge once and keeps one small cell per vertex. The exact phase, if it is
/// needed, adds four bytes for each place in a right vertex. The result depends only on the graph.
///
/// # Errors
///
/// [`TooBig`](crate::Error::TooBig) past the memory limit or 2³² − 2 vertices on a side,
/// [`Invalid`](crate::Error::Invalid) if a neighbour is out of range, and
/// [`Interrupted`](crate::Error::Interrupted).
pub fn maximum_matching<G: Graph + ?Sized>(graph: &G, control: &Control) -> Result<Matching> {
    best_matching(&Plain(graph), None, &control.untimed())
}

/// [`maximum_matching`], but stopping at the deadline, or at a `bound` that no matching exceeds.
pub(crate) fn best_matching(
    graph: &dyn RunGraph,
    bound: Option<usize>,
    control: &Control,
) -> Result<Matching> {
    Matcher::first_fit(graph, bound, control)?.complete(control)
}
