//! A face-up game as an implicit graph: situations on the left, shown sets on the right.

use crate::Result;
use crate::matching::{Bounds, Graph, Runs};
use crate::strategy::{Board, Tiers};
use std::ops::Range;

pub(super) struct Game<'a> {
    board: &'a Board,
    tiers: &'a Tiers<'a>,
}

impl<'a> Game<'a> {
    pub(super) fn new(board: &'a Board, tiers: &'a Tiers) -> Self {
        Self { board, tiers }
    }
}

impl Graph for Game<'_> {
    fn left_count(&self) -> usize {
        self.board.len()
    }

    fn right_count(&self) -> usize {
        self.board.nowhere() + 1
    }

    #[inline]
    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        self.board
            .moves_of(&self.board.situations().get(left as u64), |next| out.push(next.edge.at(0)));
    }

    #[inline]
    fn capacity(&self, right: usize) -> usize {
        self.board.capacity(right)
    }

    fn tier_count(&self) -> usize {
        self.tiers.count()
    }

    fn tier(&self, left: usize) -> usize {
        self.tiers.of(left)
    }

    fn bounds(&self) -> Result<Bounds> {
        Ok(Bounds { degree: self.board.moves(), capacity: self.board.seats() })
    }

    fn runs(&self, lefts: Range<usize>, skipped: usize, runs: &mut Runs) {
        self.board.for_each_run(lefts, skipped, |lefts, beat, moves| {
            runs.push(lefts.len(), beat, moves.iter().map(|next| next.edge))
        });
    }

    fn sheets(&self, lefts: Range<usize>, sheets: &mut Runs) {
        self.board.for_each_sheet(lefts, |lefts, beat, moves| {
            sheets.push(lefts.len(), beat, moves.iter().map(|next| next.edge))
        });
    }
}
