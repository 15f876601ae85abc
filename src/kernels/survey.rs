//! The counts of a survey by [`compare`](crate::compare) on hundreds of hands at once, through a strategy's kernel.
//!
//! It serves rules without variations. There every hand is as likely as any other, no row repeats a
//! card, and so a kernel gives [`NONE`] only where its strategy has no answer.

use std::ops::Range;

use itertools::iproduct;

use super::choose::kernel_of;
use super::columns::select;
use super::simd::vectorised;
use super::{Column, Kernel, LANES, NONE, Suits, deal};
use crate::cards::Card;
use crate::compare::{Counts, Event, Look};
use crate::rules::Situations;
use crate::strategy::{Cyclic, Strategy};

/// The most cards for which every pair is listed.
const MAX_DECK: u32 = 1024;

/// Several places are counted together, as long as that takes at most so many counters.
const COUNTERS: usize = 1 << 10;

/// A kernel, and what the survey asks about cards as tables.
pub(crate) struct SurveyKernel<'a> {
    kernel: Box<dyn Kernel + 'a>,
    hand: usize,
    deck: usize,
    /// The suits and their number, if they are counted.
    suits: Option<(Suits, usize)>,
    /// At `hidden * deck + key`, whether cyclic could hide the one behind the other.
    keys: Option<Vec<bool>>,
}

impl<'a> SurveyKernel<'a> {
    /// The kernel's plays are not checked here, so a replay must have found them legal.
    pub(crate) fn new(
        strategy: &'a dyn Strategy,
        by_suit: bool,
        cyclic: Option<&Cyclic>,
    ) -> Option<Self> {
        let rules = strategy.rules();
        let deck = rules.deck();
        let fits = rules.varies_only_by(&[])
            && deck.len() <= MAX_DECK
            && (!by_suit || deck.suits() < Some(255));
        let kernel = kernel_of(strategy).filter(|_| fits)?;
        let cards = || (0..deck.len()).map(Card::from_index);
        let suits = Suits::new(deck)
            .filter(|_| by_suit)
            .zip(cards().map(|it| deck.suit(it) as usize + 1).max());
        let keys = cyclic.map(|cyclic| {
            let pairs = iproduct!(cards(), cards());
            pairs.map(|(hidden, key)| cyclic.steps(key, hidden).is_some()).collect()
        });
        Some(Self { kernel, hand: rules.hand(), deck: deck.len() as usize, suits, keys })
    }

    /// Adds the hands with these `numbers` to `tally`.
    pub(crate) fn count(&self, situations: &Situations, numbers: Range<u64>, tally: &mut Counts) {
        // Lanes past the last hand keep earlier cards, so the kernel must not write into `hands`.
        let mut hands = vec![Column::of(0); self.hand];
        let mut laid = hands.clone();
        let mut scratch = vec![Column::of(0); self.hand - 1];
        let (mut named, mut won) = (Column::of(0), Column::of(0));
        let side = self.suits.map_or(1, |(_, side)| side);
        let places =
            (COUNTERS.ilog(side.max(2)) as usize).saturating_sub(1).clamp(1, self.hand - 1);
        // The last counter is for the hands that are lost.
        let mut by_suits =
            vec![vec![0_u32; side.pow(places as u32 + 1) + 1]; (self.hand - 1).div_ceil(places)];
        for first in numbers.clone().step_by(LANES) {
            let len = (numbers.end - first).min(LANES as u64) as usize;
            deal(situations, first..first + len as u64, &mut hands);
            laid.copy_from_slice(&hands);
            self.kernel.encode(first, &mut laid);
            let (hidden, row) = laid.split_last().expect("a hand has cards");
            scratch.copy_from_slice(row);
            self.kernel.guess(&mut scratch, 0, std::slice::from_mut(&mut named));
            tally.add(Event::Won, find_wins(hidden, &named, len, &mut won));

            for place in 1..row.len() {
                scratch.copy_from_slice(row);
                (scratch[place - 1], scratch[place]) = (row[place], row[place - 1]);
                self.kernel.guess(&mut scratch, 0, std::slice::from_mut(&mut named));
                judge_swaps(row, hidden, &won, &mut named, tally);
            }

            let wins = (0..len).filter(|&lane| won[lane] != 0);
            let card = |column: &Column, lane: usize| usize::from(column[lane]);
            if let Some((suits, side)) = self.suits {
                for (shown, counts) in row.chunks(places).zip(&mut by_suits) {
                    count_suits(suits, side as u16, shown, hidden, &won, counts);
                }
            }
            if let Some(keys) = &self.keys {
                let like_cyclic = wins.filter(|&lane| {
                    let keys = &keys[card(hidden, lane) * self.deck..];
                    row.iter().fold(false, |any, shown| any | keys[card(shown, lane)])
                });
                tally.add(Event::LikeCyclic, like_cyclic.count() as u64);
            }
        }
        for place in (0..self.hand - 1).filter(|_| self.suits.is_some()) {
            let look = if place == 0 { Look::FirstFace } else { Look::Place(place as u8) };
            let (counts, weight) =
                (&by_suits[place / places], side.pow(1 + (place % places) as u32));
            for (digits, &count) in
                counts[..counts.len() - 1].iter().enumerate().filter(|it| *it.1 > 0)
            {
                let suits = Event::Suits(
                    look,
                    Some((digits / weight % side) as u32),
                    (digits % side) as u32,
                );
                tally.add(suits, count.into());
            }
        }
    }
}

vectorised! {
    /// Counts each lane that is `won` under a number in base `side`, whose digits from the lowest are the
    /// suits of the `hidden` card and of those `shown`.
    fn count_suits(suits: Suits, side: u16, shown: &[Column], hidden: &Column, won: &Column, counts: &mut [u32]) {
        let (mut digits, lost) = (Column::of(0), (counts.len() - 1) as u16);
        for cards in shown.iter().rev().chain([hidden]) {
            digits.update(|lane, digits| digits.wrapping_mul(side).wrapping_add(suits.of(cards[lane])));
        }
        digits.update(|lane, digits| select(won[lane] == 0, lost, digits));
        for &digits in &digits.0[..LANES] {
            counts[usize::from(digits)] += 1;
        }
    }
}

vectorised! {
    /// Puts 1 in those of the first `len` lanes that are won, and 0 in the rest. Gives their number.
    fn find_wins(hidden: &Column, named: &Column, len: usize, won: &mut Column) -> u64 {
        won.update(|lane, _| u16::from((hidden[lane] != NONE) & (hidden[lane] == named[lane])));
        won.0[len..].fill(0);
        won.0[..LANES].iter().sum::<u16>().into()
    }
}

vectorised! {
    /// Counts what comes of the cards `named` after a swap, in the lanes that are `won`.
    fn judge_swaps(row: &[Column], hidden: &Column, won: &Column, named: &mut Column, tally: &mut Counts) {
        for shown in row {
            named.update(|lane, card| if shown[lane] == card { NONE } else { card });
        }
        let (mut all, mut right, mut noticed) = (0, 0, 0);
        for lane in 0..LANES {
            all += won[lane];
            right += won[lane] & u16::from(named[lane] == hidden[lane]);
            noticed += won[lane] & u16::from(named[lane] == NONE);
        }
        tally.add(Event::SwapRight, u64::from(right));
        tally.add(Event::SwapNoticed, u64::from(noticed));
        tally.add(Event::SwapWrong, u64::from(all - right - noticed));
    }
}
