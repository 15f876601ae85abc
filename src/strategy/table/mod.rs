//! A strategy as a pair of look-up tables, one for each player.

mod board;
mod capacities;
mod runs;
mod seating;
mod tiers;
mod usher;

pub(crate) use board::Board;
pub(crate) use tiers::Tiers;

use self::seating::{Choose, Seating};
use itertools::Itertools;

use super::Strategy;
use super::lanes::{Lanes, TableLanes};
use super::round::guesses;
use crate::arrays::{Cells, Width, with_cell};
use crate::cards::Notation;
use crate::rules::{Answer, Cards, Message, Play, Rules, Seats, Situation, split};
use crate::words::grouped;
use crate::{Control, Result};

/// A face-up strategy that lists a play for each hand, as [`solve`](crate::search::solve) finds it.
///
/// It is fixed by which cards each hand hides. The hands that show the same set take its layouts
/// in turn, in colex order of hands, unless a rule of one's own has a say. The usual trick takes two bytes for each hand.
#[derive(Debug)]
pub struct Table {
    board: Board,
    /// For each situation, 1 + move · seats + seat, or 0 if it is given up.
    plays: Cells,
    /// For each seat and, within it, each node, 1 + the answer, or 0 if the seat is empty.
    /// Neighbouring hands mostly take the same seat of neighbouring nodes, hence this order.
    answers: Cells,
    entries: u64,
}

impl Table {
    /// The table in which each situation makes the move that `choose` gives it, in cells of
    /// `width`. It is asked on a second thread, a batch ahead of the seating.
    ///
    /// Fails with [`Invalid`](crate::Error::Invalid) if a move is illegal or a node gets more hands
    /// than seats.
    pub(crate) fn new(
        board: Board,
        width: Width,
        choose: Choose<'_>,
        control: &Control,
    ) -> Result<Self> {
        let Self { board, mut plays, mut answers, .. } = Self::empty(board)?;
        let mut loads = Cells::zeros(board.nowhere(), plays.width())?;
        let entries = with_cell!(plays.width(), P => with_cell!(answers.width(), A => {
            let (plays, answers, loads) = (plays.slice_mut::<P>(), answers.slice_mut::<A>(), loads.slice_mut());
            // From outside the pool, every batch would have to be handed in to it.
            rayon::scope(|_| Seating { board: &board, plays, answers, loads }.fill(width, choose, control))?
        }));
        Ok(Self { board, plays, answers, entries })
    }

    /// The table in which each situation has the layout that `edges` give it: 1 + move · layouts +
    /// layout, or 0 for none. No layout may have more hands than seats.
    pub(crate) fn with_layouts(board: Board, edges: &Cells) -> Result<Self> {
        let Self { board, mut plays, mut answers, mut entries } = Self::empty(board)?;
        let (mut number, mut moves) = (0, Vec::new());
        board.situations().for_each_number(0..board.len() as u64, |situation| {
            if let Some(edge) = edges.get(number).checked_sub(1) {
                moves.clear();
                board.moves_of(situation, |next| moves.push(next));
                let (index, layout) = (edge / board.layouts(), edge % board.layouts());
                let cell = |seat: usize| seat * board.nowhere() + moves[index].edge.at(0);
                let mut seats = (layout * board.guesses()..).take(board.guesses());
                if let Some(seat) = seats.find(|&seat| answers.get(cell(seat)) == 0) {
                    answers.set(cell(seat), 1 + moves[index].answer as usize);
                    plays.set(number, 1 + index * board.seats() + seat);
                    entries += 1;
                }
            }
            number += 1;
        });
        Ok(Self { board, plays, answers, entries })
    }

    fn empty(board: Board) -> Result<Self> {
        let plays =
            Cells::zeros(board.len(), Width::holding((board.moves() * board.seats()) as u32))?;
        let answers =
            Cells::zeros(board.seats() * board.nowhere(), Width::holding(board.answers()))?;
        Ok(Self { board, plays, answers, entries: 0 })
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The choice that [`new`](Self::new) was given for a situation.
    #[inline]
    pub(crate) fn choice(&self, number: usize) -> usize {
        (self.plays.get(number) as u32).div_ceil(self.board.seats() as u32) as usize
    }

    /// The node and the number of the layout of `message`.
    #[inline]
    fn place(&self, message: &Message) -> Option<(usize, usize)> {
        if !self.rules().can_show(message) {
            return None;
        }
        let mut shown: Cards = message.cards().collect();
        let suit = self.rules().signalled(shown[0]);
        shown.sort_unstable();
        let seat =
            Seats::new(self.rules(), &shown, suit).seat(message, self.board.layouts() as u64)?;
        Some((self.board.node(&shown, suit)?, seat as usize))
    }
}

impl Strategy for Table {
    fn rules(&self) -> &Rules {
        self.board.rules()
    }

    fn encode(&self, situation: &Situation) -> Option<Play> {
        let number = self.board.situations().number(situation)? as usize;
        let (play, seats) =
            (self.plays.get(number).checked_sub(1)? as u32, self.board.seats() as u32);
        let (hidden, shown) =
            split(&situation.hand, self.board.parts(situation)[(play / seats) as usize]);
        let suit = self.rules().signalled(hidden[0]);
        let message = Seats::new(self.rules(), &shown, suit)
            .layout((play % seats / self.board.guesses() as u32).into())?;
        Some(Play { hidden, message })
    }

    fn decode(&self, message: &Message) -> Option<Answer> {
        self.guess(message, 0)
    }

    fn guess(&self, message: &Message, nth: u64) -> Option<Answer> {
        let ((node, layout), guesses) = (self.place(message)?, self.board.guesses());
        let seat = (nth < guesses as u64)
            .then(|| layout * guesses + nth as usize)
            .filter(|&seat| seat < self.board.seats())?;
        let answer = self.answers.get(seat * self.board.nowhere() + node).checked_sub(1)?;
        Some(self.board.answer(answer))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Vec<String> {
        let Some(play) = self.encode(situation) else {
            return vec!["The table has no entry for this hand.".into()];
        };
        let mut steps = vec![format!(
            "A searched table has no rule to work through. For this hand it says to hide {}.",
            notation.names(play.hidden())
        )];
        steps.extend(self.explain_decode(play.message(), notation));
        steps
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Vec<String> {
        let answers =
            guesses(self, message).map(|it| it.describe(self.rules(), notation)).join(" or ");
        let Some((_, layout)) = self.place(message).filter(|_| !answers.is_empty()) else {
            return vec!["The table has no entry for this layout.".into()];
        };
        let is = if self.rules().code().is_some() {
            "can only have come from code word"
        } else {
            "is layout"
        };
        vec![format!(
            "{} {is} number {} of these cards, and the table gives it to {answers}.",
            message.to_text(notation),
            grouped(&(layout + 1)),
        )]
    }

    fn lanes(&self) -> Option<Box<dyn Lanes + '_>> {
        Some(Box::new(TableLanes::new(&self.board, &self.plays, &self.answers)?))
    }

    fn entries(&self) -> Option<u64> {
        Some(self.entries)
    }
}
