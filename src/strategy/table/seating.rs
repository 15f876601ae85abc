//! From the move of each situation to both players' tables.
//!
//! Each situation in turn takes the next seat of its node. The first moves of a sheet lead to other
//! nodes than the rest, so they are seated first, on the whole sheet, and the rest run by run.

use std::ops::Range;

use super::board::{Board, Move};
use super::usher::Usher;
use crate::arrays::{Cell, Cells, Width};
use crate::{Control, Error, Result};

/// The situations that are seated while the choices of as many more are being made.
const BATCH: usize = 1 << 17;

/// Writes the choices of a range of situations from the start of the cells: 1 + the move, or 0 for
/// none. The ranges come in order.
pub(crate) type Choose<'a> = &'a mut (dyn FnMut(Range<usize>, &mut Cells) -> Result<()> + Send);

pub(super) struct Seating<'a, P, A> {
    pub(super) board: &'a Board,
    pub(super) plays: &'a mut [P],
    pub(super) answers: &'a mut [A],
    /// The seats taken at each node.
    pub(super) loads: &'a mut [P],
}

impl<P: Cell, A: Cell> Seating<'_, P, A> {
    /// Seats every situation to which `choose` gives a move, and returns how many it does.
    pub(super) fn fill(
        mut self,
        width: Width,
        choose: Choose<'_>,
        control: &Control,
    ) -> Result<u64> {
        let board = self.board;
        let overfull =
            || Error::Invalid("the table hides cards in a way that no layout can tell".into());
        let batch = |start: usize| start.min(board.len())..board.len().min(start + BATCH);
        let blank = || Cells::zeros(batch(0).len(), width);
        let (mut choices, mut next) = (blank()?, blank()?);
        control.begin("filling the table", board.len() as u64);
        choose(batch(0), &mut choices)?;
        for start in (0..board.len()).step_by(BATCH) {
            let (seated, chosen) = rayon::join(
                || self.batch(batch(start), &choices),
                || choose(batch(start + BATCH), &mut next),
            );
            seated.then_some(()).ok_or_else(overfull).and(chosen)?;
            std::mem::swap(&mut choices, &mut next);
            control.advance(batch(start).len() as u64)?;
        }
        let loads = &self.loads[..board.nowhere()];
        if board.is_overfull(loads) {
            return Err(overfull());
        }
        Ok(loads.iter().map(|load| load.get() as u64).sum())
    }

    /// Seats the situations of `batch`, whose `choices` start at the first, and says whether that
    /// could be done.
    fn batch(&mut self, batch: Range<usize>, choices: &Cells) -> bool {
        // A choice is at most the number of moves, which the cells of the plays can hold.
        let mut copied = Vec::new();
        let choices: &[P] = choices.as_cells(batch.len(), &mut copied);
        let (board, start, mut seated) = (self.board, batch.start, true);
        let mut seat = |run: Range<usize>, beat, moves: &[Move], skipped| {
            let (nodes, seats) = (board.nowhere(), board.seats());
            let (choices, plays) = (&choices[run.start - start..], &mut self.plays[run.start..]);
            Usher { nodes, seats, beat, moves, skipped }.seat(
                run.len(),
                choices,
                plays,
                self.answers,
                self.loads,
            )
        };
        board.for_each_sheet(batch, |sheet, beat, first| {
            let wanted = &choices[sheet.start - start..sheet.end - start];
            let last = wanted.iter().fold(P::zero(), |last, &it| last.max(it)).get();
            seated &=
                last <= board.moves() && (first.is_empty() || seat(sheet.clone(), beat, first, 0));
            if last > first.len() {
                board.for_each_run(
                    sheet,
                    first.len(),
                    #[inline(always)]
                    |run, beat, rest| seated &= seat(run, beat, rest, first.len()),
                );
            }
        });
        seated
    }
}
