//! The moves of many hands at once. [`Board::moves_of`] is the plain version.
//!
//! A colex rank is a sum with a term for each card, and the hands that share their higher cards are
//! numbered consecutively. In a *run* they differ only in the lowest card, and in a *sheet* in the
//! lowest two. A move that shows the cards in which they differ leads to consecutive nodes.

use std::num::NonZeroU8;
use std::ops::Range;

use super::board::{Board, Move};
use crate::cards::Card;
use crate::matching::{Beat, Cycle, Edge};
use crate::rules::{MAX_HAND, Run, repeats, takes_first};

type Visit<'a> = dyn FnMut(Range<usize>, Beat, &[Move]) + 'a;

impl Board {
    /// Visits the situations with these `numbers` in sheets, each with its first few moves: those
    /// that come before any that hides one of the lowest two cards. Other stretches get no moves.
    #[inline]
    pub(crate) fn for_each_sheet(
        &self,
        numbers: Range<usize>,
        mut visit: impl FnMut(Range<usize>, Beat, &[Move]),
    ) {
        let (colex, parts) = (self.situations().colex(), self.situations().parts());
        let parts = &parts[..parts.iter().take_while(|&part| part & 3 == 0).count()];
        let Some(beat) = self.beat().filter(|beat| beat.groups == 1 && !parts.is_empty()) else {
            return visit(numbers, Beat::ONE, &[]);
        };
        let (mut moves, mut rank) =
            (vec![Move::default(); parts.len()], numbers.start.div_ceil(beat.members));
        if numbers.start < rank * beat.members {
            visit(numbers.start..numbers.end.min(rank * beat.members), Beat::ONE, &[]);
        }
        let hand = &mut [0; MAX_HAND][..self.rules().hand()];
        while rank * beat.members < numbers.end {
            colex.unrank(rank as u64, hand);
            let done = colex.rank([hand[0], hand[1]]) as usize;
            // With copies, a run in which the second card repeats the third follows the sheet.
            let (len, moves) = if hand[1] == hand[2] {
                ((hand[1] - hand[0]).max(1) as usize, &mut [][..])
            } else {
                (colex.below(hand[2], 2) as usize - done, &mut moves[..])
            };
            let repeats = repeats(&hand[2..]) << 2;
            for (next, &part) in moves.iter_mut().zip(parts) {
                *next = self.upper(hand, part);
                next.edge.right += done as u32;
                if !takes_first(repeats, part) {
                    *next = self.illegal();
                }
            }
            visit(rank * beat.members..numbers.end.min((rank + len) * beat.members), beat, moves);
            rank += len;
        }
    }

    /// Visits the situations with these `numbers` in runs, each with its moves after the `skipped`. A
    /// step of a run is a hand, with a group for each pick of the audience and a member for each
    /// extra value.
    #[inline]
    pub(crate) fn for_each_run(
        &self,
        numbers: Range<usize>,
        skipped: usize,
        mut visit: impl FnMut(Range<usize>, Beat, &[Move]),
    ) {
        let (situations, mut runs) = (self.situations(), RunMoves::new(self, skipped));
        let each = situations.each() as usize;
        let mut rank = numbers.start.div_ceil(each);
        if numbers.start < rank * each {
            self.one_by_one(numbers.start..numbers.end.min(rank * each), skipped, &mut visit);
        }
        situations.for_each_run(
            rank as u64..numbers.end.div_ceil(each) as u64,
            #[inline(always)]
            |run| {
                let numbers = rank * each..numbers.end.min((rank + run.len) * each);
                rank += run.len;
                match (self.beat(), runs.moves(run)) {
                    (Some(beat), Some(moves)) => visit(numbers, beat, moves),
                    _ => self.one_by_one(numbers, skipped, &mut visit),
                }
            },
        );
    }

    /// Visits each situation as a run of its own.
    fn one_by_one(&self, numbers: Range<usize>, skipped: usize, visit: &mut Visit) {
        let (mut number, mut moves) = (numbers.start, Vec::with_capacity(self.moves()));
        self.situations().for_each_number(number as u64..numbers.end as u64, |situation| {
            moves.clear();
            self.moves_of(situation, |next| moves.push(next));
            visit(number..number + 1, Beat::ONE, &moves[skipped..]);
            number += 1;
        });
    }

    /// What the move that hides `part` owes to the cards of `hand` above the second.
    #[inline(always)]
    fn upper(&self, hand: &[u32], part: u32) -> Move {
        let hidden = (part & 1) as usize + (part >> 1 & 1) as usize;
        let (mut sizes, mut ranks) = ([2 - hidden, hidden], [0; 2]);
        for (i, &card) in hand.iter().enumerate().skip(2) {
            let side = (part >> i & 1) as usize;
            sizes[side] += 1;
            ranks[side] += self.situations().colex().below(card, sizes[side]);
        }
        let lead = hand[part.trailing_zeros() as usize];
        let suit =
            self.rules().signalled(Card(lead)).filter(|_| hidden == 0 && self.leads_by_suit());
        let right = self.led(ranks[0] as usize, suit.unwrap_or(0) as usize) as u32;
        Move { edge: Edge { right, slides: part & 1 == 0, cycle: None }, answer: ranks[1] as u32 }
    }
}

/// The moves of a run, updated from those of the run before. Mostly the second card alone changes.
struct RunMoves<'a> {
    board: &'a Board,
    parts: &'a [u32],
    /// What the node and the answer of each move owe to the cards above the second.
    uppers: Vec<[u32; 2]>,
    /// The [`repeats`] among the cards above the second.
    repeats: u32,
    moves: Vec<Move>,
}

impl<'a> RunMoves<'a> {
    fn new(board: &'a Board, skipped: usize) -> Self {
        let parts = &board.situations().parts()[skipped..];
        let (uppers, moves) = (Vec::with_capacity(parts.len()), Vec::with_capacity(parts.len()));
        Self { board, parts, uppers, repeats: 0, moves }
    }

    /// The moves of `run`, which follows the run of the last call unless it is fresh. A signal may
    /// leave them out of step.
    #[inline(always)]
    fn moves(&mut self, run: Run<'_>) -> Option<&[Move]> {
        let (board, hand, parts) = (self.board, run.hand, self.parts);
        if run.fresh {
            self.repeats = repeats(&hand[2..]) << 2;
            self.moves.clear();
            self.moves.extend(parts.iter().map(|&part| board.upper(hand, part)));
            self.uppers.clear();
            self.uppers.extend(self.moves.iter().map(|upper| [upper.edge.right, upper.answer]));
        }
        let both = hand[0].wrapping_add(board.situations().colex().below(hand[1], 2) as u32);
        // What the lowest two cards add to the rank of a set, by which of them it has.
        let terms = [0, hand[0], hand[1], both];
        for ((next, upper), part) in self.moves.iter_mut().zip(&self.uppers).zip(parts) {
            let hidden = (part & 3) as usize;
            (next.edge.right, next.edge.slides) = (upper[0] + terms[3 - hidden], hidden & 1 == 0);
            next.answer = upper[1] + terms[hidden];
        }
        if board.rules().signalled(Card(0)).is_some() {
            self.signal(run)?;
        }
        let repeats = self.repeats
            | u32::from(hand[0] == hand[1]) << 1
            | u32::from(hand.get(2) == Some(&hand[1])) << 2;
        if repeats != 0 {
            let moves = self.moves.iter_mut().zip(parts);
            moves
                .filter(|&(_, &part)| !takes_first(repeats, part))
                .for_each(|(next, _)| *next = board.illegal());
        }
        Some(&self.moves)
    }

    /// Leads the last two moves, which hide the second card and the lowest, to the nodes of their
    /// suits. The lowest card goes through the suits in turn, until the jokers.
    #[inline(always)]
    fn signal(&mut self, run: Run<'_>) -> Option<()> {
        let (board, deck) = (self.board, self.board.rules().deck());
        let regular = run.hand[0] + run.len as u32 <= deck.len() - deck.jokers();
        let [second, lowest] =
            self.moves.last_chunk_mut().filter(|_| regular && board.leads_by_suit())?;
        let (stride, suit) =
            (board.led(0, 1) as u32, |place: usize| deck.suit(Card(run.hand[place])));
        second.edge.right += stride * suit(1);
        let len = NonZeroU8::new(deck.suits()? as u8)?;
        lowest.edge.cycle = Some(Cycle { stride, len, phase: suit(0) as u8 });
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::Limits;
    use crate::rules::{Chooser, Rules, RulesBuilder, Signal};

    #[test]
    fn sheets_and_runs_have_the_moves_of_each_situation() {
        let variations: [fn(RulesBuilder) -> RulesBuilder; 9] = [
            |rules| rules,
            |rules| rules.copies(2),
            |rules| rules.copies(3),
            |rules| rules.hidden(2),
            |rules| rules.chooser(Chooser::Audience),
            |rules| rules.extra(3),
            |rules| rules.signal(Signal::Suit).suits(3),
            |rules| rules.signal(Signal::Suit).suits(2).jokers(3),
            |rules| rules.signal(Signal::Suit).suits(9),
        ];
        let mut tested = 0;
        for (hand, first, second) in iproduct!(2..=5, variations, variations) {
            let Ok(rules) = first(second(Rules::builder().deck(9).hand(hand))).build() else {
                continue;
            };
            let board = Board::new(&rules, &Limits::default()).unwrap();
            let usable =
                |node: usize, answer: usize| (board.capacity(node) > 0).then_some((node, answer));
            let check = |met: &mut Vec<usize>,
                         numbers: Range<usize>,
                         beat: Beat,
                         moves: &[Move],
                         skipped: usize| {
                beat.walk(0..numbers.len(), moves, |offset, step, moves, member| {
                    let (number, mut plain) = (numbers.start + offset, Vec::new());
                    let situation = board.situations().get(number as u64);
                    board.moves_of(&situation, |it| {
                        plain.push(usable(it.edge.at(0), it.answer_at(0)))
                    });
                    let tuned = |it: &Move| {
                        usable(it.edge.at(step), it.answer_at(step) * beat.members + member)
                    };
                    assert_eq!(
                        moves.iter().map(tuned).collect_vec(),
                        plain[skipped..][..moves.len()],
                        "{rules}: {number}"
                    );
                    met.push(number);
                });
            };
            let [mut in_sheets, mut in_rests, mut in_runs] = [const { Vec::new() }; 3];
            for start in (0..board.len()).step_by(47) {
                let numbers = start..board.len().min(start + 47);
                board.for_each_sheet(numbers.clone(), |sheet, beat, first| {
                    check(&mut in_sheets, sheet.clone(), beat, first, 0);
                    board.for_each_run(sheet, first.len(), |run, beat, rest| {
                        assert_eq!(first.len() + rest.len(), beat.groups * board.moves());
                        check(&mut in_rests, run, beat, rest, first.len());
                    });
                });
                board.for_each_run(numbers, 0, |run, beat, all| {
                    check(&mut in_runs, run, beat, all, 0)
                });
            }
            for met in [in_sheets, in_rests, in_runs] {
                assert!(met.into_iter().eq(0..board.len()), "{rules}");
            }
            tested += 1;
        }
        assert!(tested > 200, "{tested}");
    }
}
