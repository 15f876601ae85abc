//! The numbering of the messages that show the same faces, which are their *slots*.
//!
//! The faces take their places from the lowest card up. Each has a digit, the number of places
//! still free to its left, and the first digit is the least significant of a mixed-radix number.
//! That number times the count of turnings, plus the turning, is the slot.

use crate::cards::Card;
use crate::rules::{Laid, MAX_HAND, Message, Rules};

/// `FALLING[s][i]` is the number of ways to place i faces in a row of s.
const FALLING: [[u64; MAX_HAND]; MAX_HAND] = {
    let mut table = [[1; MAX_HAND]; MAX_HAND];
    let mut cell = 0;
    while cell < MAX_HAND * MAX_HAND {
        let (places, up) = (cell / MAX_HAND, cell % MAX_HAND);
        if up > 0 {
            table[places][up] = table[places][up - 1] * (places + 1).saturating_sub(up) as u64;
        }
        cell += 1;
    }
    table
};

/// The ways to turn the shown cards, saturating.
pub(super) fn turnings(rules: &Rules) -> u64 {
    u64::from(rules.orientations()).saturating_pow(rules.shown().try_into().unwrap_or(u32::MAX))
}

/// A row of backs whose orientations are the digits of `number`, the last place lowest.
#[inline]
pub(super) fn backs(rules: &Rules, mut number: u32) -> Message {
    let mut row = Message(std::iter::repeat_n(Laid::DOWN, rules.shown()).collect());
    for laid in row.0.iter_mut().rev() {
        if number == 0 {
            break;
        }
        *laid = laid.turned(number % rules.orientations());
        number /= rules.orientations();
    }
    row
}

/// The number that [`backs`] wrote into `row`, saturating.
#[inline]
fn turning(rules: &Rules, row: &[Laid]) -> u64 {
    row.iter().fold(0, |number: u64, laid| {
        number.saturating_mul(rules.orientations().into()).saturating_add(laid.turn().into())
    })
}

/// The number of messages with `up` given cards face up, saturating.
pub(crate) fn slot_count(rules: &Rules, up: usize) -> u64 {
    FALLING[rules.shown()][up].saturating_mul(turnings(rules))
}

/// The first slots of the messages with some number of faces, worked out once.
#[derive(Clone, Debug)]
pub(super) struct Slots {
    /// For each slot and place, which face lies there, counted from the lowest, and its
    /// orientation. A back counts as one more face.
    rows: Vec<(u8, u32)>,
}

impl Slots {
    /// No more than `most` slots are kept.
    pub(super) fn new(rules: &Rules, up: usize, most: u32) -> Self {
        let (mut rows, turnings) = (Vec::new(), turnings(rules));
        for slot in 0..slot_count(rules, up).min(most.into()) {
            let mut free: Vec<usize> = (rows.len()..).take(rules.shown()).collect();
            let turned = backs(rules, (slot % turnings) as u32);
            rows.extend(turned.places().iter().map(|laid| (up as u8, laid.turn())));
            let mut digits = (slot / turnings) as usize;
            for face in 0..up as u8 {
                let radix = free.len();
                rows[free.remove(digits % radix)].0 = face;
                digits /= radix;
            }
        }
        Self { rows }
    }

    /// Lays the message in `slot` out in `row`. `faces` are sorted, and followed by a back.
    #[inline(always)]
    pub(super) fn lay(&self, slot: usize, faces: &[Laid], row: &mut [Laid]) {
        let places = &self.rows[slot * row.len()..][..row.len()];
        for (laid, &(face, turn)) in row.iter_mut().zip(places) {
            *laid = faces[usize::from(face)].turned(turn);
        }
    }
}

/// Reads a `row` of the right form, unless it repeats a face. Writes its faces, less `offset`, to
/// the start of `faces` in rising order, and gives their number and the slot, saturating.
#[inline(always)]
pub(super) fn read(
    rules: &Rules,
    row: &[Laid],
    offset: u32,
    faces: &mut [u32],
) -> Option<(usize, u64)> {
    // A back counts as higher than any face, so a digit is the count of higher cards to the left.
    let height = |place: usize| row[place].card().map_or(u32::MAX, Card::index);
    let (mut up, mut ranks, mut slot) = (0, 0_u32, 0);
    for place in 0..row.len() {
        let face = height(place);
        let rank = (0..row.len()).filter(|&other| height(other) < face).count();
        let digit = (0..place).filter(|&other| height(other) > face).count();
        faces[rank] = face.wrapping_sub(offset);
        slot += digit as u64 * FALLING[row.len()][rank];
        up += usize::from(face != u32::MAX);
        ranks |= 1 << rank;
    }
    if (ranks.trailing_ones() as usize) < up {
        return None;
    }
    if rules.orientations() > 1 {
        slot = slot.saturating_mul(turnings(rules)).saturating_add(turning(rules, row));
    }
    Some((up, slot))
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn every_slot_reads_back() {
        for (hand, orientations) in iproduct!(2..=5, 1..=3) {
            let rules = Rules::builder().hand(hand).orientations(orientations).build().unwrap();
            for up in 0..hand {
                let slots = Slots::new(&rules, up, u32::MAX);
                let cards = &[3, 8, 9, 20][..up];
                let faces = cards.iter().map(|&card| Laid::up(Card(card))).chain([Laid::DOWN]);
                let faces: Vec<Laid> = faces.collect();
                for slot in 0..slot_count(&rules, up) {
                    let mut row = vec![Laid::DOWN; hand - 1];
                    slots.lay(slot as usize, &faces, &mut row);
                    let mut seen = [0; 4];
                    assert_eq!(read(&rules, &row, 0, &mut seen), Some((up, slot)));
                    assert_eq!(seen[..up], *cards);
                }
            }
        }
    }
}
