//! The trait by which a game describes its graph.

use std::ops::Range;

use super::layers::Layer;
use super::runs::{Edge, Reading, Run, batches};
use crate::arrays::Cells;
use crate::{Control, Error, Result};

/// A bipartite graph given by a rule, not by a list of edges.
///
/// The vertices on each side are numbered from 0. Every method must give the same answer each time
/// it is asked.
pub trait Graph: Sync {
    /// The number of left vertices, each of which wants one partner.
    fn left_count(&self) -> usize;

    /// The number of right vertices.
    fn right_count(&self) -> usize;

    /// Appends the right vertices that `left` may be matched to. First fit tries them in this order.
    fn neighbours(&self, left: usize, out: &mut Vec<usize>);

    /// How many left vertices `right` can take.
    fn capacity(&self, _right: usize) -> usize {
        1
    }

    /// The number of [tiers](Self::tier).
    fn tier_count(&self) -> usize {
        1
    }

    /// The precedence of `left` when not all can be matched, below [`tier_count`](Self::tier_count).
    ///
    /// As many as possible of tier 0 are matched, then of tier 1, and so on. This never costs size,
    /// and it maximises any weight that falls from tier to tier.
    fn tier(&self, _left: usize) -> usize {
        0
    }
}

/// A graph as the engine reads it. Each method has a plain version that follows from [`Graph`], and
/// a graph that knows more of its own structure can do better.
pub(crate) trait RunGraph: Graph {
    /// Writes the capacity of each right vertex, or `most` if that is less.
    fn write_capacities(&self, most: usize, cells: &mut Cells) {
        cells.write(0..self.right_count(), |right| self.capacity(right).min(most));
    }

    /// Measures the graph by reading all of it, and checks that its edges are in range.
    fn bounds(&self) -> Result<Bounds> {
        let (lefts, rights) = (self.left_count(), self.right_count());
        let capacity = (0..rights).map(|right| self.capacity(right)).max().unwrap_or(0).min(lefts);
        let (mut degree, mut neighbours) = (0, Vec::new());
        for left in 0..lefts {
            neighbours.clear();
            self.neighbours(left, &mut neighbours);
            degree = degree.max(neighbours.len());
            if let Some(right) = neighbours.iter().find(|&&right| right >= rights) {
                return Err(Error::Invalid(format!(
                    "left vertex {left} has the neighbour {right}, but there are {rights} right vertices"
                )));
            }
        }
        Ok(Bounds { degree, capacity })
    }

    /// Visits `lefts` in order, in runs as long as the graph's structure allows.
    fn runs(&self, lefts: Range<usize>, _: Reading, visit: &mut dyn FnMut(&Run) -> Option<usize>) {
        let (mut neighbours, mut edges) = (Vec::new(), Vec::new());
        for left in lefts {
            self.neighbours(left, &mut neighbours);
            edges.clear();
            edges.extend(neighbours.drain(..).map(Edge::to));
            visit(&Run::single(left, &edges));
        }
    }

    /// The [layers](super::layers) in which threads can share first fit, if it has any.
    fn layers(&self) -> Vec<Layer> {
        Vec::new()
    }
}

/// Any graph, read a vertex at a time.
pub(super) struct Plain<'a, G: ?Sized>(pub(super) &'a G);

impl<G: Graph + ?Sized> Graph for Plain<'_, G> {
    fn left_count(&self) -> usize {
        self.0.left_count()
    }

    fn right_count(&self) -> usize {
        self.0.right_count()
    }

    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        self.0.neighbours(left, out);
    }

    fn capacity(&self, right: usize) -> usize {
        self.0.capacity(right)
    }

    fn tier_count(&self) -> usize {
        self.0.tier_count()
    }

    fn tier(&self, left: usize) -> usize {
        self.0.tier(left)
    }
}

impl<G: Graph + ?Sized> RunGraph for Plain<'_, G> {}

/// Visits each of the `lefts` with the edges of its run and its step there. None has more than `degree`.
#[inline]
pub(super) fn for_each_left(
    graph: &dyn RunGraph,
    lefts: Range<usize>,
    degree: usize,
    control: &Control,
    mut visit: impl FnMut(usize, &[Edge], usize),
) -> Result<()> {
    batches(lefts, degree).try_for_each(|batch| {
        graph.runs(batch.clone(), Reading::Whole, &mut |Run { lefts, stride, edges, .. }| {
            stride.walk(0..lefts.len(), edges, |offset, step, edges, _| {
                visit(lefts.start + offset, edges, step)
            });
            None
        });
        control.advance(batch.len() as u64)
    })
}

/// A graph that is small enough to list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listed {
    pub(crate) neighbours: Vec<Vec<usize>>,
    pub(crate) capacities: Vec<usize>,
}

impl Graph for Listed {
    fn left_count(&self) -> usize {
        self.neighbours.len()
    }

    fn right_count(&self) -> usize {
        self.capacities.len()
    }

    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        out.extend(&self.neighbours[left]);
    }

    fn capacity(&self, right: usize) -> usize {
        self.capacities[right]
    }
}

/// Upper bounds that fix how wide the cells of a search must be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// On the number of neighbours of a left vertex.
    pub(crate) degree: usize,
    /// On the capacity that a right vertex can use.
    pub(crate) capacity: usize,
}

/// The most vertices on either side: they are stored in 32 bits.
pub(crate) const MAX_VERTICES: usize = u32::MAX as usize - 1;
