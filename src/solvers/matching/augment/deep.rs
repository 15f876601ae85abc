//! A depth-first phase, after Pothen and Fan, with capacities.
//!
//! It departs from theirs in the order of search. A path goes on to the neighbour that has been
//! used least, as in Khosla and Anand's local search allocation, which leads it out of crowded
//! regions: on 110 cards with two copies that takes a third of the steps of a fixed order.

use super::{CLOSED, Search, Step, Stop};
use crate::arrays::Cell;

impl<C: Cell> Search<'_, '_, C> {
    /// Returns the number of paths taken. The mark of a right vertex counts the occupants tried.
    pub(super) fn deep_phase(&mut self) -> Result<usize, Stop> {
        for right in 0..self.graph.right_count() {
            *self.occupants.mark(right) = 0;
            self.reopen(right);
        }
        let (mut found, mut path) = (0, Vec::new());
        for left in 0..self.graph.left_count() {
            if self.is_root(left) && !self.is_done() {
                found += usize::from(self.search_from(left, &mut path)?);
            }
        }
        Ok(found)
    }

    /// Looks for a path from `root`, and takes it if there is one. A right vertex is closed while it
    /// is on the path, and for good once all its occupants have been tried.
    fn search_from(&mut self, root: usize, path: &mut Vec<Step>) -> Result<bool, Stop> {
        let mut left = root;
        loop {
            self.load(left)?;
            let least_visited =
                self.neighbours.iter().enumerate().min_by_key(|&(_, &right)| self.visits[right]);
            if let Some((place, &right)) =
                least_visited.filter(|&(_, &right)| self.visits[right] != CLOSED)
            {
                self.visits[right] = CLOSED;
                path.push(Step::new(left, place, right));
                if let Some(slot) = self.vacate(right)? {
                    self.shift(path, slot);
                    return Ok(true);
                }
            }
            let Some(&Step { left: entrant, right, .. }) = path.last() else {
                return Ok(false);
            };
            // Go on with the next occupant, or back to the vertex that came here.
            let tried = *self.occupants.mark(right as usize) as usize;
            left = if let Some(&occupant) = self.occupants.of(right as usize).get(tried) {
                *self.occupants.mark(right as usize) += 1;
                occupant as usize
            } else {
                path.pop();
                entrant as usize
            };
        }
    }

    /// Moves each vertex of `path` up one place, the last into the emptied `slot`.
    fn shift(&mut self, path: &mut Vec<Step>, slot: usize) {
        let mut emptied = Some(slot);
        while let Some(step) = path.pop() {
            let right = step.right as usize;
            let slot = emptied.take().unwrap_or_else(|| *self.occupants.mark(right) as usize - 1);
            self.take(step, slot);
            self.reopen(right);
        }
    }

    /// Opens `right`. Its visits are 0 if a path may end there, and otherwise grow with the occupants
    /// tried.
    #[inline]
    fn reopen(&mut self, right: usize) {
        let tried = (*self.occupants.mark(right)).min(u32::from(CLOSED) - 2) as u8;
        self.visits[right] = if self.occupants.has_unscanned(right) { 0 } else { 1 + tried };
    }
}
