//! The kernel of an [`OrbitTable`](crate::strategy::OrbitTable) whose cycle turns by every step, for a replay that deals
//! the hands in [translates](super::order).
//!
//! Such a table is read by lifting the cards until the highest is at the end of the cycle, looking
//! them up, and turning the result back. This kernel lifts and turns back every lane, and keeps the
//! last batch of look-ups. It uses them again only for a batch that lifts to the very same cards, so
//! its plays and answers are the table's in whatever order it is asked.

use std::hint::select_unpredictable as select;
use std::sync::{Mutex, PoisonError};

use super::orbit_table::OrbitKernel;
use super::simd::vectorised;
use super::{Column, Kernel, LANES, NONE};

pub(super) struct TranslatedKernel<'a> {
    /// The table on its whole cycle.
    whole: OrbitKernel<'a>,
    deck: Deck,
    plays: Mutex<Cache>,
    answers: Mutex<Cache>,
}

/// Card 0 is special, and the cycle has the cards from 1 to `last`.
#[derive(Clone, Copy)]
struct Deck {
    len: u16,
    last: u16,
}

/// Lifted cards, and what the table has for them.
#[derive(Default)]
struct Cache {
    asked: Vec<Column>,
    found: Vec<Column>,
}

impl Cache {
    /// Lifts `cards` by `lift`, and calls `look_up` on them unless they are those of the last call.
    fn recall(
        &mut self,
        cards: &[Column],
        lift: &Column,
        look_up: impl FnOnce(&mut Vec<Column>),
    ) -> &[Column] {
        if self.asked.is_empty() || differ(cards, lift, &self.asked) {
            self.asked.clear();
            self.asked.extend(cards);
            self.asked.iter_mut().for_each(|cards| cards.update(|lane, it| lifted(it, lift[lane])));
            self.found.clone_from(&self.asked);
            look_up(&mut self.found);
        }
        &self.found
    }
}

impl<'a> TranslatedKernel<'a> {
    /// `None` unless the cycle turns by every step and its cards fit in a lane.
    pub(super) fn new(kernel: &OrbitKernel<'a>) -> Option<Self> {
        let (table, rotation) = (kernel.table, kernel.table.rotation());
        let last = u16::try_from(rotation.length()).ok().filter(|&last| last < NONE / 2)?;
        (rotation.step() == 1 && table.specials == 1).then(|| Self {
            whole: OrbitKernel { table, deck: rotation.length() + 1 },
            deck: Deck { len: kernel.deck as u16, last },
            plays: Mutex::default(),
            answers: Mutex::default(),
        })
    }
}

impl Kernel for TranslatedKernel<'_> {
    fn encode(&self, first: u64, cards: &mut [Column]) {
        let (lift, mut memory) = (
            lifts(self.deck, &cards[cards.len() - 1..]),
            self.plays.lock().unwrap_or_else(PoisonError::into_inner),
        );
        let plays = memory.recall(cards, &lift, |hands| self.whole.encode(first, hands));
        lay(plays, &lift, cards);
    }

    fn guess(&self, rows: &mut [Column], nth: u16, named: &mut [Column]) {
        let (lift, mut memory) =
            (lifts(self.deck, rows), self.answers.lock().unwrap_or_else(PoisonError::into_inner));
        let answers = memory.recall(rows, &lift, |rows| {
            self.whole.guess(rows, nth, named);
            rows.truncate(1);
            rows[0] = named[0];
        });
        name(self.deck, rows, &answers[0], &lift, &mut named[0]);
    }
}

#[inline(always)]
fn lifted(card: u16, lift: u16) -> u16 {
    card.saturating_add(lift)
}

vectorised! {
    /// What takes the highest face in each lane to the end of the cycle.
    fn lifts(deck: Deck, faces: &[Column]) -> Column {
        let mut lift = Column::of(0);
        for face in faces {
            // A back wraps round to be the lowest.
            lift.update(|lane, highest| highest.max(face[lane].wrapping_add(1)));
        }
        lift.update(|_, highest| (deck.last + 1).saturating_sub(highest));
        lift
    }
}

vectorised! {
    fn differ(cards: &[Column], lift: &Column, asked: &[Column]) -> bool {
        let mut any = 0;
        for (cards, asked) in cards.iter().zip(asked) {
            for lane in 0..LANES {
                any |= lifted(cards[lane], lift[lane]) ^ asked[lane];
            }
        }
        any != 0
    }
}

vectorised! {
    /// Turns the `plays` back onto the hands in `cards`. A hand with the special card hides it.
    fn lay(plays: &[Column], lift: &Column, cards: &mut [Column]) {
        let (lowest, hidden) = (cards[0], cards.len() - 1);
        for (place, (laid, play)) in cards.iter_mut().zip(plays).enumerate() {
            let special = if place == hidden { 0 } else { NONE };
            laid.update(|lane, _| {
                let card = select(play[lane] == NONE, NONE, play[lane].wrapping_sub(lift[lane]));
                select(lowest[lane] == 0, special, card)
            });
        }
    }
}

vectorised! {
    /// Turns the `answers` to the `rows` back round the cycle, which may be longer than the deck.
    fn name(deck: Deck, rows: &[Column], answers: &Column, lift: &Column, named: &mut Column) {
        named.update(|lane, _| {
            let (answer, lift) = (answers[lane], lift[lane]);
            let card = answer.wrapping_sub(lift).wrapping_add(select(answer > lift, 0, deck.last));
            // A row of backs names the special card, which is not on the cycle.
            select(answer == 0, 0, select((answer == NONE) | (card >= deck.len), NONE, card))
        });
        for face in rows {
            let off_the_cycle = |card: u16| (card != NONE) & (card.wrapping_sub(1) >= deck.len - 1);
            named.update(|lane, card| select(off_the_cycle(face[lane]), NONE, card));
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::Control;
    use crate::kernels::deal;
    use crate::rules::{Rules, Situations};
    use crate::search::face_down::search;

    #[test]
    fn it_plays_and_answers_as_the_plain_kernel_whether_or_not_it_remembers() {
        let rules = |deck| Rules::builder().hand(4).deck(deck).face_down(true).build().unwrap();
        // One table is cut down from its cycle, and one loses hands.
        for (found, deck) in [(30, 30), (30, 21), (104, 104)] {
            let table = search(&rules(found), 0, &Control::default()).unwrap();
            let table = table.table.restricted(&rules(deck)).unwrap();
            let kernel = OrbitKernel { table: &table, deck: deck as u32 };
            let (translated, situations) =
                (TranslatedKernel::new(&kernel).unwrap(), Situations::new(&rules(deck)).unwrap());
            let lanes =
                |columns: &[Column]| columns.iter().map(|it| it.0[..LANES].to_vec()).collect_vec();
            for (first, by) in iproduct!([0, 512, 1000], 0..deck as u16 - 16) {
                let mut hands = vec![Column::of(0); 4];
                deal(&situations, first..first + LANES as u64, &mut hands);
                hands.iter_mut().for_each(|cards| cards.update(|_, card| card + by));
                let mut laid = hands.clone();
                kernel.encode(0, &mut hands);
                translated.encode(0, &mut laid);
                for lane in 0..LANES {
                    let play = |it: &[Column]| {
                        (it[3][lane] != NONE).then(|| it.iter().map(|it| it[lane]).collect_vec())
                    };
                    assert_eq!(play(&laid), play(&hands));
                }
            }
            let faces = || (0..9).map(Some).chain([None]);
            for by in 0..deck as u16 {
                let mut rows = vec![Column::of(NONE); 3];
                for (lane, row) in iproduct!(faces(), faces(), faces()).step_by(2).enumerate() {
                    for (column, face) in rows.iter_mut().zip([row.2, row.0, row.1]) {
                        column.0[lane] = face.map_or(NONE, |face| face + by);
                    }
                }
                let [mut ours, mut plain] = [[Column::of(0)]; 2];
                translated.guess(&mut rows.clone(), 0, &mut ours);
                kernel.guess(&mut rows, 0, &mut plain);
                assert_eq!(lanes(&ours), lanes(&plain), "{deck} {by}");
            }
        }
    }
}
