//! Small steps that the constructions share.

use crate::cards::Card;
use crate::rules::{Rules, Situation};

/// The hand of `situation`, unless it was dealt under other rules.
#[inline]
pub(super) fn hand<'a>(rules: &Rules, situation: &'a Situation) -> Option<&'a [Card]> {
    let hand = situation.hand();
    let fits = hand.len() == rules.hand()
        && hand.is_sorted_by(|a, b| a < b)
        && hand[hand.len() - 1].0 < rules.deck().len()
        && situation.extra < rules.extra();
    fits.then_some(hand)
}

/// Why a rule that lays no backs has no answer to a layout that has some.
pub(super) fn unreadable(rules: &Rules) -> String {
    format!("This strategy reads only {} different cards, all face up.", rules.shown())
}

/// The last number below `end` that `fits`, which is true of 0 and of all numbers up to that one.
pub(super) fn last_that(mut end: u32, fits: impl Fn(u32) -> bool) -> u32 {
    let mut last = 0;
    while end - last > 1 {
        let middle = last.midpoint(end);
        if fits(middle) { last = middle } else { end = middle }
    }
    last
}
