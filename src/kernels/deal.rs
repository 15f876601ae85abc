//! Dealing consecutive hands into lanes.

use std::ops::Range;

use super::columns::{Divisor, SPARE};
use super::simd::vectorised;
use super::{Column, LANES};
use crate::rules::Situations;

vectorised! {
    /// Writes the hands of the situations with these `numbers` into the first lanes. Any other lanes
    /// get cards of the deck.
    pub(super) fn deal(situations: &Situations, numbers: Range<u64>, hands: &mut [Column]) {
        let ([lowest, second], higher) = hands.split_first_chunk_mut().expect("a hand has two cards");
        // A hand has a lane for each of its picks and values, and the first may be partly done.
        let (each, len) = (situations.each(), numbers.end - numbers.start);
        let width = each.min(LANES as u64) as u16;
        let mut done = width - (each - numbers.start % each).min(width.into()) as u16;
        let (divisor, mut lane) = (Divisor::of(width), 0);
        situations.for_each_run(numbers.start / each..numbers.end.div_ceil(each), #[inline(always)] |run| {
            let lanes = (run.len * usize::from(width) - usize::from(done)).min(len as usize - lane);
            for offset in (0..lanes).step_by(SPARE) {
                let (start, most) = (offset as u16 + done, run.hand[1] as u16);
                for (i, card) in lowest.0[lane + offset..][..SPARE].iter_mut().enumerate() {
                    let step = if each == 1 { start + i as u16 } else { divisor.split(start + i as u16).0 };
                    *card = step.saturating_add(run.hand[0] as u16).min(most);
                }
                second.0[lane + offset..][..SPARE].fill(most);
            }
            // The higher cards are written once for all the runs that share them.
            if let Some(&third) = run.hand.get(2).filter(|_| run.fresh) {
                let sharing = situations.colex().below(third, 2).saturating_sub(situations.colex().rank([run.hand[0], run.hand[1]]));
                let end = (lane + lanes.max(sharing as usize * usize::from(width))).min(len as usize);
                for start in (lane..end).step_by(SPARE) {
                    for (column, &card) in higher.iter_mut().zip(&run.hand[2..]) {
                        column.0[start..][..SPARE].fill(card as u16);
                    }
                }
            }
            (lane, done) = (lane + lanes, 0);
        });
    }
}
