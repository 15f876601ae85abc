//! The graph as the matching engine reads it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use super::groups::Groups;
use super::hands::HandGraph;
use super::tiers::Weights;
use crate::Result;
use crate::arrays::Cells;
use crate::matching::{Bounds, Edge, Graph, Layer, Reading, Run, RunGraph};
use crate::rules::{Message, Situation};

/// Situations on the left. On the right are the nodes, or under a constraint their groups.
pub(crate) struct Bipartite<'a> {
    graph: &'a HandGraph,
    groups: Option<&'a Groups>,
    weights: Cow<'a, Weights>,
}

/// An edge from a situation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroupEdge {
    /// The place of its move among those of the situation.
    pub(crate) index: usize,
    pub(crate) node: usize,
    /// The node again, or one of its groups.
    pub(crate) right: usize,
}

impl<'a> Bipartite<'a> {
    pub(crate) fn new(graph: &'a HandGraph, groups: Option<&'a Groups>) -> Self {
        Self { graph, groups, weights: Cow::Owned(Weights::of_shapes(graph)) }
    }

    /// The same graph, in which the situations of greatest weight come first.
    pub(crate) fn weighted(self, weights: Option<&'a Weights>) -> Self {
        Self { weights: weights.map_or(self.weights, Cow::Borrowed), ..self }
    }

    /// Appends the edges of `situation`, each as `edge` makes it.
    #[inline(always)]
    pub(crate) fn edges<T>(
        &self,
        situation: &Situation,
        out: &mut Vec<T>,
        edge: impl Fn(GroupEdge) -> T,
    ) {
        let mut index = 0;
        self.graph.moves_of(situation, |next| {
            let node = next.edge.at(0);
            let to = |right| edge(GroupEdge { index, node, right });
            match self.groups {
                None => out.push(to(node)),
                Some(groups) => groups.serving(node, next.answer, out, to),
            }
            index += 1;
        });
    }

    /// The messages that the situation with this `number` can show, as the guesser sees them.
    pub(crate) fn messages(&self, number: usize) -> BTreeSet<Message> {
        let (graph, mut edges, mut layouts) = (self.graph, Vec::new(), Vec::new());
        self.edges(&graph.situations().get(number as u64), &mut edges, |edge| edge);
        for GroupEdge { node, right, .. } in edges {
            let layout = |place| node * graph.layouts() + place;
            match self.groups {
                None => layouts.extend((0..graph.layouts_of(node)).map(layout)),
                Some(groups) => layouts.extend(groups.members(node, right).map(layout)),
            }
        }
        layouts.into_iter().filter_map(|layout| graph.message(layout)).collect()
    }
}

impl Graph for Bipartite<'_> {
    fn left_count(&self) -> usize {
        self.graph.len()
    }

    fn right_count(&self) -> usize {
        self.groups.map_or(self.graph.node_count() + 1, Groups::len)
    }

    #[inline]
    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        self.edges(&self.graph.situations().get(left as u64), out, |edge| edge.right);
    }

    #[inline]
    fn capacity(&self, right: usize) -> usize {
        match self.groups {
            None => self.graph.capacity(right),
            Some(groups) => groups.size(right) * self.graph.guesses(),
        }
    }

    fn tier_count(&self) -> usize {
        self.weights.tier_count()
    }

    fn tier(&self, left: usize) -> usize {
        self.weights.tier(left, || self.graph.situations().get(left as u64))
    }
}

impl RunGraph for Bipartite<'_> {
    fn write_capacities(&self, most: usize, cells: &mut Cells) {
        match self.groups {
            None => self.graph.write_capacities(most, cells),
            Some(_) => cells.write(0..self.right_count(), |it| self.capacity(it).min(most)),
        }
    }

    fn layers(&self) -> Vec<Layer> {
        let mut layers = self.graph.layers();
        if let Some(groups) = self.groups {
            let rights = layers.iter_mut().flat_map(|layer| &mut layer.rights);
            rights.for_each(|nodes| *nodes = groups.before(nodes.start)..groups.before(nodes.end));
        }
        layers
    }

    fn bounds(&self) -> Result<Bounds> {
        let degree = self.graph.moves() * self.groups.map_or(1, Groups::most_in_a_node);
        Ok(Bounds { degree, capacity: self.graph.slots() })
    }

    fn runs(
        &self,
        lefts: Range<usize>,
        reading: Reading,
        visit: &mut dyn FnMut(&Run) -> Option<usize>,
    ) {
        let mut edges = Vec::new();
        let Some(groups) = self.groups else {
            return self.graph.for_each_run(
                lefts,
                reading,
                |Run { lefts, stride, skipped, edges: moves }| {
                    edges.clear();
                    edges.extend(moves.iter().map(|next| next.edge));
                    visit(&Run { lefts, stride, skipped, edges: &edges })
                },
            );
        };
        // The groups of consecutive nodes are not in step, so each situation is a run of its own.
        self.graph.for_each_run(
            lefts,
            Reading::Whole,
            |Run { lefts, stride, edges: moves, .. }| {
                stride.walk(
                    0..lefts.len(),
                    moves,
                    #[inline(always)]
                    |offset, step, moves, member| {
                        edges.clear();
                        for next in moves {
                            let answer = next.answer_at(step, stride, member);
                            groups.serving(next.edge.at(step), answer as u32, &mut edges, Edge::to);
                        }
                        visit(&Run::single(lefts.start + offset, &edges));
                    },
                );
                None
            },
        );
    }
}
