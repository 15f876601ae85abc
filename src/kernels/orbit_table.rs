//! The kernel of an [`OrbitTable`], for the replay. A back lies in a row as [`NONE`].
//!
//! The look-ups do not vectorise, so the kernel calls the table's own code lane by lane. It gains by
//! building no plays, and because neighbouring hands differ only in their lowest card: most of them
//! have the same layout, which is then worked out and read just once.

use super::{Column, Kernel, LANES, NONE};
use crate::cards::Card;
use crate::rules::{Laid, MAX_HAND};
use crate::strategy::{OrbitTable, Strategy};
use crate::unrolled::unrolled;

pub(super) struct OrbitKernel<'a> {
    pub(super) table: &'a OrbitTable,
    /// The cards that it plays with, which may be all those of the cycle.
    pub(super) deck: u32,
}

impl<'a> OrbitKernel<'a> {
    pub(super) fn new(table: &'a OrbitTable) -> Self {
        Self { table, deck: table.rules().deck().len() }
    }

    #[inline(always)]
    fn lay(&self, cards: &mut [Column]) {
        let (size, specials) = (cards.len(), self.table.specials);
        let (hand, changed) = (&mut [Card(0); MAX_HAND][..size], changes(&cards[1..]));
        let (row, play) = (&mut [Laid::DOWN; MAX_HAND][..size - 1], &mut [NONE; MAX_HAND][..size]);
        // Whether `play` does without the lowest card, and so suits any other but a special one.
        let mut lasting = false;
        for lane in 0..LANES {
            let lowest = cards[0][lane];
            if !lasting | (changed[lane] != 0) | (u32::from(lowest) < specials) {
                for place in 0..size {
                    hand[place] = Card(cards[place][lane].into());
                }
                play[size - 1] =
                    self.table.lay(self.deck, hand, row).map_or(NONE, |card| card.0 as u16);
                lasting = play[size - 1] != NONE && play[size - 1] != lowest;
                for place in 0..size - 1 {
                    play[place] = row[place].card().map_or(NONE, |card| card.0 as u16);
                    lasting &= play[place] != lowest;
                }
            }
            for place in 0..size {
                cards[place].0[lane] = play[place];
            }
        }
    }

    #[inline(always)]
    fn name(&self, rows: &[Column], named: &mut Column) {
        // With the new rows listed first, no branch between them keeps their look-ups from
        // overlapping.
        let (changed, mut new, mut count) = (changes(rows), Column::of(0), 0);
        for lane in 0..LANES {
            new.0[count] = lane as u16;
            count += usize::from(changed[lane] != 0);
        }
        let (row, mut answers) = (&mut [Laid::DOWN; MAX_HAND][..rows.len()], Column::of(NONE));
        for (answer, &lane) in answers.0[1..].iter_mut().zip(&new.0[..count]) {
            for (laid, column) in row.iter_mut().zip(rows) {
                let face = column[lane.into()];
                *laid = if face == NONE { Laid::DOWN } else { Laid::up(Card(face.into())) };
            }
            *answer = self.table.name(self.deck, row).map_or(NONE, |card| card as u16);
        }
        let mut seen = 0;
        for lane in 0..LANES {
            seen += usize::from(changed[lane] != 0);
            named.0[lane] = answers[seen];
        }
    }
}

/// Zero in the lanes where `columns` repeat the lane before.
#[inline(always)]
fn changes(columns: &[Column]) -> Column {
    let mut changed = Column::of(0);
    changed.0[0] = 1;
    for column in columns {
        for lane in 1..LANES {
            changed.0[lane] |= column[lane] ^ column[lane - 1];
        }
    }
    changed
}

impl Kernel for OrbitKernel<'_> {
    fn encode(&self, _first: u64, cards: &mut [Column]) {
        unrolled!(cards.len(), |size| self.lay(&mut cards[..size]));
    }

    fn guess(&self, rows: &mut [Column], _nth: u16, named: &mut [Column]) {
        unrolled!(rows.len(), |shown| self.name(&rows[..shown], &mut named[0]));
    }
}
