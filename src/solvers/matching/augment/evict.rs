//! A round of evictions before the phases: Khosla and Anand's local search allocation, in batches.
//!
//! Here the cell of `visits` of a right vertex holds a label: 0 if it has spare capacity, and otherwise
//! a guess at its distance from some. An unmatched vertex goes to its neighbour of least label. If that
//! is full it evicts an occupant, and the label becomes one more than that of its next best. The size
//! never falls.
//!
//! No vertex bars the way to another, as the trees of a phase do. But this proves nothing, and one
//! that can never be matched would be moved about for ever, so the steps are limited.

use super::{BATCH, CLOSED, Search, Step, Stop};
use crate::arrays::Cell;

/// The budget for each unmatched vertex. In all it is at most a step for each vertex.
const STEPS_EACH: usize = 16;

impl<C: Cell> Search<'_, '_, C> {
    pub(super) fn evict(&mut self) -> Result<(), Stop> {
        for right in 0..self.graph.right_count() {
            self.visits[right] = match self.state.spare[right].is_zero() {
                false => 0,
                true if self.occupants.of(right).is_empty() => CLOSED,
                true => 2 - u8::from(self.occupants.has_unscanned(right)),
            };
        }
        let lefts = (0..self.graph.left_count()).filter(|&left| self.is_root(left));
        let mut waiting: Vec<u32> = lefts.map(|left| left as u32).collect();
        let (mut budget, mut evictions) =
            (self.graph.left_count().min(STEPS_EACH * waiting.len()), Vec::new());
        while !waiting.is_empty() {
            budget = budget.saturating_sub(waiting.len());
            for batch in std::mem::take(&mut waiting).chunks(BATCH) {
                self.load_all(batch.iter().copied())?;
                let mut start = 0;
                for (index, &left) in batch.iter().enumerate() {
                    let places = std::mem::replace(&mut start, self.ends[index])..self.ends[index];
                    // In the last round those beside spare capacity take it, so that none is left there.
                    evictions.extend(self.approach(left, places, budget > 0));
                }
                self.occupants.touch(evictions.iter().map(|step: &Step| step.right as usize));
                waiting.extend(evictions.drain(..).map(|step| self.displace(step)));
            }
        }
        Ok(())
    }

    /// Gives `left` a free slot at one of the neighbours in these `places`, or else, if it `may_evict`, the
    /// step to take.
    #[inline]
    fn approach(
        &mut self,
        left: u32,
        places: std::ops::Range<usize>,
        may_evict: bool,
    ) -> Option<Step> {
        let neighbours = &self.neighbours[places];
        let (mut best, mut next) = ((CLOSED, 0), CLOSED);
        for (place, &right) in neighbours.iter().enumerate() {
            next = next.min(best.0.max(self.visits[right]));
            best = std::hint::select_unpredictable(
                self.visits[right] < best.0,
                (self.visits[right], place),
                best,
            );
        }
        let (visits, place) = Some(best).filter(|best| best.0 != CLOSED)?;
        let right = neighbours[place];
        if visits == 0 {
            self.settle(left as usize, place, right);
            self.visits[right] = u8::from(self.state.spare[right].is_zero());
            return None;
        }
        self.visits[right] = next.saturating_add(1);
        may_evict.then(|| Step::new(left as usize, place, right))
    }

    /// Takes `step` in place of an occupant that may be beside spare capacity, or else of each in turn, and
    /// gives that occupant.
    #[inline]
    fn displace(&mut self, step: Step) -> u32 {
        let right = step.right as usize;
        let slot =
            self.occupants.next_unscanned(right).map(|(slot, _)| slot).unwrap_or_else(|| {
                *self.occupants.mark(right) += 1;
                *self.occupants.mark(right) as usize % self.occupants.of(right).len()
            });
        let occupant = self.occupants.of(right)[slot];
        self.state.choices[occupant as usize] = C::zero();
        self.take(step, slot);
        occupant
    }
}
