//! A breadth-first phase: disjoint trees grow from all the unmatched vertices at once, and each
//! takes the first path that it finds.
//!
//! When few paths are left, a deep search wanders through much of the graph to reach one, and its
//! long path then bars the way to others. Short paths do not.

use super::{BATCH, CLOSED, Search, Step, Stop};
use crate::arrays::Cell;

/// The step by which a tree reached a right vertex. A *leaf* has only its left vertex so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    step: Step,
    root: u32,
    /// The branch to the right vertex that holds `step.left`, and its slot there. A root has none.
    parent: u32,
    slot: u32,
}

impl Branch {
    fn leaf(left: u32, root: u32, parent: usize, slot: usize) -> Self {
        Self {
            step: Step { left, place: 0, right: 0 },
            root,
            parent: parent as u32,
            slot: slot as u32,
        }
    }
}

impl<C: Cell> Search<'_, '_, C> {
    /// Returns the number of paths taken. The `branches` are working space.
    pub(super) fn wide_phase(&mut self, branches: &mut Vec<Branch>) -> Result<usize, Stop> {
        self.visits.fill(0);
        branches.clear();
        let (mut found, mut next, mut leaves) = (0, 0, Vec::new());
        for left in 0..self.graph.left_count() {
            if self.is_root(left) {
                leaves.push(Branch::leaf(left as u32, left as u32, 0, 0));
            }
            if leaves.len() == BATCH {
                self.branch_out(&mut leaves, branches)?;
            }
        }
        self.branch_out(&mut leaves, branches)?;
        while next < branches.len() {
            let batch = next..branches.len().min(next + BATCH);
            next = batch.end;
            self.occupants.touch(branches[batch.clone()].iter().map(|it| it.step.right as usize));
            for index in batch {
                let (branch, right) = (branches[index], branches[index].step.right as usize);
                if !self.is_growing(&branch) {
                    // This tree has taken its path, so another may have the vertex.
                    self.visits[right] = 0;
                } else if let Some(slot) = self.vacate(right)? {
                    self.take_path(branches, index, slot);
                    found += 1;
                    if self.is_done() {
                        return Ok(found);
                    }
                } else {
                    let occupants = self.occupants.of(right).iter().enumerate();
                    leaves.extend(
                        occupants.map(|(slot, &left)| Branch::leaf(left, branch.root, index, slot)),
                    );
                }
            }
            self.branch_out(&mut leaves, branches)?;
        }
        Ok(found)
    }

    /// Whether the tree of `branch` has found no path yet.
    #[inline]
    fn is_growing(&self, branch: &Branch) -> bool {
        self.state.choices[branch.root as usize].is_zero()
    }

    /// Claims for the tree of each of the `leaves` the neighbours of its vertex that no tree has.
    #[inline]
    fn branch_out(
        &mut self,
        leaves: &mut Vec<Branch>,
        branches: &mut Vec<Branch>,
    ) -> Result<(), Stop> {
        leaves.retain(|leaf| self.is_growing(leaf));
        self.load_all(leaves.iter().map(|leaf| leaf.step.left))?;
        let (mut len, mut start) = (branches.len(), 0);
        branches.resize(len + self.neighbours.len(), Branch::default());
        for (leaf, &end) in leaves.drain(..).zip(&self.ends) {
            for (place, &right) in self.neighbours[start..end].iter().enumerate() {
                // A claim is written whether or not it succeeds, which leaves no jump to guess.
                branches[len] =
                    Branch { step: Step::new(leaf.step.left as usize, place, right), ..leaf };
                len += usize::from(std::mem::replace(&mut self.visits[right], CLOSED) != CLOSED);
            }
            start = end;
        }
        branches.truncate(len);
        Ok(())
    }

    /// Takes the steps from the branch `last`, into the emptied `slot`, back to the root.
    fn take_path(&mut self, branches: &[Branch], last: usize, slot: usize) {
        let mut branch = branches[last];
        self.take(branch.step, slot);
        while branch.step.left != branch.root {
            let parent = branches[branch.parent as usize];
            self.take(parent.step, branch.slot as usize);
            branch = parent;
        }
    }
}
