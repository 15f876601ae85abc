//! The proof that a matching is a maximum: a set of vertices that breaks Hall's condition.

use super::graph::Plain;
use super::occupants::Occupants;
use super::{Graph, Matching, RunGraph};
use crate::arrays::with_cell;
use crate::{Control, Error, Result};

/// Left vertices that outnumber the capacity of all their neighbours.
///
/// No matching can serve more of them than that [`capacity`](Self::capacity), and the excess is
/// exactly the number of vertices that a maximum matching leaves out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HallViolator {
    lefts: Vec<usize>,
    rights: Vec<usize>,
    capacity: usize,
}

impl HallViolator {
    /// The left vertices, in order.
    pub fn lefts(&self) -> &[usize] {
        &self.lefts
    }

    /// All their neighbours, in order.
    pub fn rights(&self) -> &[usize] {
        &self.rights
    }

    /// The total capacity of those neighbours.
    pub fn capacity(&self) -> usize {
        self.capacity
    }
}

impl Matching {
    /// Why some left vertices of `graph`, the graph of this matching, are unmatched; `None` if
    /// none is.
    ///
    /// The violator is all that alternating paths reach from the unmatched vertices (Kőnig's
    /// construction), which is the smallest one with that excess. It takes one pass over the edges.
    pub fn hall_violator<G: Graph + ?Sized>(
        &self,
        graph: &G,
        control: &Control,
    ) -> Result<Option<HallViolator>> {
        self.violator_in(&Plain(graph), control)
    }

    /// [`hall_violator`](Self::hall_violator) for a graph that can be read in runs.
    pub(crate) fn violator_in(
        &self,
        graph: &dyn RunGraph,
        control: &Control,
    ) -> Result<Option<HallViolator>> {
        if graph.left_count() != self.lefts {
            return Err(Error::Invalid("the matching belongs to another graph".into()));
        }
        if self.size == self.lefts {
            return Ok(None);
        }
        let degree = graph.bounds()?.degree;
        let listed = size_of::<usize>() * (self.lefts + graph.right_count());
        let occupants = with_cell!(self.choices.width(), C => {
            Occupants::new(graph, degree, self.choices.slice::<C>(), |_, _| false, listed, control)?
        });
        let mut lefts: Vec<usize> =
            (0..self.lefts).filter(|&left| self.choice(left).is_none()).collect();
        let mut reached = vec![false; graph.right_count()];
        let (mut next, mut neighbours) = (0, Vec::new());
        while let Some(&left) = lefts.get(next) {
            next += 1;
            neighbours.clear();
            graph.neighbours(left, &mut neighbours);
            for &right in &neighbours {
                if !std::mem::replace(&mut reached[right], true) {
                    lefts.extend(occupants.of(right).iter().map(|&left| left as usize));
                }
            }
        }
        lefts.sort_unstable();
        let rights: Vec<usize> = (0..reached.len()).filter(|&right| reached[right]).collect();
        let capacity =
            rights.iter().map(|&right| graph.capacity(right)).fold(0, usize::saturating_add);
        if lefts.len().checked_sub(capacity) != Some(self.lefts - self.size) {
            return Err(Error::SelfCheck("the matching is not a maximum".into()));
        }
        Ok(Some(HallViolator { lefts, rights, capacity }))
    }
}
