//! What a search gives back.

use super::Graph;
use crate::arrays::Cells;

/// An assignment of left vertices to neighbours that keeps within every capacity.
#[derive(Debug)]
pub struct Matching {
    /// For each left vertex, 1 + the place of its partner among its neighbours, or 0 for none.
    pub(crate) choices: Cells,
    pub(super) lefts: usize,
    pub(super) size: usize,
    /// The size before the exact phase.
    pub(crate) first_fit: usize,
    pub(super) finished: bool,
}

impl Matching {
    /// The number of left vertices that are matched.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The right vertex that `left` is matched to in `graph`, the graph of this matching.
    pub fn partner<G: Graph + ?Sized>(&self, graph: &G, left: usize) -> Option<usize> {
        let place = self.choice(left)?;
        let mut neighbours = Vec::new();
        graph.neighbours(left, &mut neighbours);
        neighbours.get(place).copied()
    }

    /// The place of the partner of `left` among its [`neighbours`](Graph::neighbours).
    pub fn choice(&self, left: usize) -> Option<usize> {
        (left < self.lefts).then(|| self.choices.get(left))?.checked_sub(1)
    }

    /// Whether the search ran to its end, and not into its deadline.
    pub(crate) fn finished(&self) -> bool {
        self.finished
    }
}
