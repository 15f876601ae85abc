//! The steps that the kernels are made of, each on every lane at once.
//!
//! A lane that may keep its value is written through [`select`]. An `if` would become a conditional
//! store, which vectorises for 16-bit lanes only with AVX-512, and is five times slower elsewhere.

pub(super) use std::hint::select_unpredictable as select;

use super::simd::vectorised;
use crate::cards::{Card, Deck};
use crate::rules::{MAX_HAND, Rules};
use crate::unrolled::unrolled;

/// The hands played at once. A few dozen columns fit in the first-level cache.
pub(super) const LANES: usize = 512;
/// Lanes after the last, so that a column can be filled in whole vectors.
pub(super) const SPARE: usize = 32;

/// One small number for each lane.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Column(pub(super) [u16; LANES + SPARE]);

impl Column {
    #[inline(always)]
    pub(super) const fn of(value: u16) -> Self {
        Self([value; LANES + SPARE])
    }

    /// The first card of each row that is not a back.
    #[inline(always)]
    pub(super) fn first_face(faces: &[Self]) -> Self {
        let mut first = Self::of(u16::MAX);
        for face in faces {
            first.update(|lane, first| select(first == u16::MAX, face[lane], first));
        }
        first
    }

    /// Replaces each lane with `update` of its index and its value.
    #[inline(always)]
    pub(super) fn update(&mut self, update: impl Fn(usize, u16) -> u16) {
        for lane in 0..LANES {
            self.0[lane] = update(lane, self.0[lane]);
        }
    }
}

impl std::ops::Index<usize> for Column {
    type Output = u16;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u16 {
        &self.0[lane]
    }
}

/// Division by a constant, as a multiplication.
#[derive(Clone, Copy)]
pub(super) struct Divisor {
    pub(super) value: u16,
    inverse: u16,
}

impl Divisor {
    /// The divisor `value` for numbers below `bound`, if the multiplication is exact for them.
    pub(super) fn new(value: usize, bound: usize) -> Option<Self> {
        // The inverse falls short of 2¹⁶ / value by at most 1, an error that adding 1 to the
        // dividend absorbs as long as bound · value ≤ 2¹⁶.
        let value = u16::try_from(value).ok().filter(|_| bound * value < 1 << 16)?;
        Some(Self { value, inverse: u16::MAX / value })
    }

    /// A divisor of any number, for [`split`](Self::split) and [`divide`](Self::divide).
    pub(super) fn of(value: u16) -> Self {
        Self { value, inverse: u16::MAX / value }
    }

    /// The quotient and the remainder of any number. The product is at most one short.
    #[inline(always)]
    pub(super) fn split(self, number: u16) -> (u16, u16) {
        let quotient = ((u32::from(number) * u32::from(self.inverse)) >> 16) as u16;
        let rest = number.wrapping_sub(quotient.wrapping_mul(self.value));
        (quotient + u16::from(rest >= self.value), rest.min(rest.wrapping_sub(self.value)))
    }

    /// Leaves the remainders in `numbers`.
    #[inline(always)]
    pub(super) fn divide(self, numbers: &mut Column, quotients: &mut Column) {
        for lane in 0..LANES {
            (quotients.0[lane], numbers.0[lane]) = self.split(numbers[lane]);
        }
    }

    #[inline(always)]
    pub(super) fn quotient(self, number: u16) -> u16 {
        ((u32::from(number.wrapping_add(1)) * u32::from(self.inverse)) >> 16) as u16
    }

    #[inline(always)]
    pub(super) fn remainder(self, number: u16) -> u16 {
        number.wrapping_sub(self.quotient(number).wrapping_mul(self.value))
    }
}

/// The kernel of [`Deck::suit`].
#[derive(Clone, Copy)]
pub(super) struct Suits {
    suits: Divisor,
    first_joker: u16,
}

impl Suits {
    pub(super) fn signalled(rules: &Rules) -> Option<Self> {
        rules.signalled(Card(0)).and_then(|_| Self::new(rules.deck()))
    }

    pub(super) fn new(deck: &Deck) -> Option<Self> {
        let first_joker = (deck.len() - deck.jokers()) as u16;
        Some(Self { suits: Divisor::of(deck.suits()? as u16), first_joker })
    }

    #[inline(always)]
    pub(super) fn of(self, card: u16) -> u16 {
        select(card < self.first_joker, self.suits.split(card).1, self.suits.value)
    }
}

/// The orders of up to eight `cards`.
#[inline(always)]
pub(super) fn orders(cards: usize) -> u16 {
    [1, 1, 2, 6, 24, 120, 720, 5040, 40_320][cards]
}

/// What `columns` hold in one `lane`.
#[inline(always)]
pub(super) fn across(columns: &[Column], lane: usize) -> [u16; MAX_HAND] {
    let mut cards = [0; MAX_HAND];
    for place in 0..columns.len() {
        cards[place] = columns[place][lane];
    }
    cards
}

/// Takes a `step` on the cards and the code of each lane. Storing a vector costs more than any
/// arithmetic on it, so a step does all its work between one load and one store.
#[inline(always)]
fn by_lane(cards: &mut [Column], codes: &mut Column, step: impl Fn(&mut [u16], &mut u16)) {
    unrolled!(cards.len(), |len| {
        let cards = &mut cards[..len];
        for lane in 0..LANES {
            let (mut own, mut code) = (across(cards, lane), codes[lane]);
            step(&mut own[..len], &mut code);
            for place in 0..len {
                cards[place].0[lane] = own[place];
            }
            codes.0[lane] = code;
        }
    }, 2 3 4 5 6 7);
}

/// If `code` is at least `least`, swaps the cards at `place` and the next place, and takes `step` off
/// the code.
#[inline(always)]
fn swap_if(cards: &mut [u16], place: usize, code: &mut u16, least: u16, step: u16) {
    let (a, b, swap) = (cards[place], cards[place + 1], *code >= least);
    (cards[place], cards[place + 1]) = (select(swap, b, a), select(swap, a, b));
    *code -= select(swap, step, 0);
}

vectorised! {
    /// Moves to the end the card that is `code / step` places before it, and leaves `code % step`.
    pub(super) fn move_to_end(cards: &mut [Column], codes: &mut Column, step: u16) {
        by_lane(cards, codes, #[inline(always)] |cards, code| {
            for place in 0..cards.len() - 1 {
                swap_if(cards, place, code, (cards.len() - 1 - place) as u16 * step, step);
            }
        });
    }
}

/// Moves to the end, in order, the `count` cards at the places of the mask `part`, which is used up.
#[inline(always)]
pub(super) fn move_part_to_end(cards: &mut [Column], part: &mut Column, count: usize) {
    for end in (cards.len() - count..cards.len()).rev() {
        for place in 0..end {
            let [left, right] = cards[place..].first_chunk_mut().expect("two places");
            let (own, both): (u16, u16) = std::hint::black_box((1 << place, 3 << place));
            for lane in 0..LANES {
                let (a, b, swap) = (left[lane], right[lane], part[lane] & both == own);
                (left.0[lane], right.0[lane]) = (select(swap, b, a), select(swap, a, b));
                part.0[lane] ^= select(swap, both, 0);
            }
        }
    }
}

vectorised! {
    /// Puts sorted cards into their lexicographic order number `rank`, which is used up.
    pub(super) fn arrange(cards: &mut [Column], ranks: &mut Column) {
        by_lane(cards, ranks, #[inline(always)] |cards, rank| {
            for place in 0..cards.len() {
                let later = cards.len() - 1 - place;
                for nearer in 0..later {
                    let (distance, step) = (later - nearer, orders(later));
                    swap_if(cards, place + distance - 1, rank, distance as u16 * step, step);
                }
            }
        });
    }
}

vectorised! {
    /// Undoes [`arrange`]: sorts the cards, and gives the number of the order that they were in.
    pub(super) fn sort(cards: &mut [Column], ranks: &mut Column) {
        by_lane(cards, ranks, #[inline(always)] |cards, rank| {
            *rank = 0;
            for later in 1..cards.len() {
                for next in cards.len() - later..cards.len() {
                    let (a, b) = (cards[next - 1], cards[next]);
                    (cards[next - 1], cards[next]) = (a.min(b), a.max(b));
                    *rank += select(a > b, orders(later), 0);
                }
            }
        });
    }
}
