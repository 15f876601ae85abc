//! A row of a table as the bits of one number, so that it takes a few bytes.

use crate::cards::Card;
use crate::rules::{Answer, Laid, Message, Rules};
use crate::{Error, Result};

/// The widths of the fields of a row: the value, each hidden card, then each face and its turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packing {
    shown: usize,
    hidden: usize,
    /// The face of a card that lies face down: one past the last card.
    back: u32,
    face_bits: u32,
    turn_bits: u32,
    value_bits: u32,
}

impl Rules {
    /// How the rows of a table are packed, unless they take more than 128 bits.
    pub(crate) fn row_packing(&self) -> Result<Packing> {
        let bits = |most: u64| u64::BITS - most.leading_zeros();
        let packing = Packing {
            shown: self.places(),
            hidden: self.hidden(),
            back: self.deck().len(),
            face_bits: bits(self.deck().len().into()),
            turn_bits: bits(u64::from(self.orientations()) - 1),
            value_bits: bits(self.extra() - 1),
        };
        if packing.bytes() > size_of::<u128>() {
            let instead = "`solve` can write the compact `.strategy` form";
            let cause =
                format!("too big: a row of a table is past the limit of 128 bits; {instead}");
            return Err(Error::TooBig(cause));
        }
        Ok(packing)
    }
}

impl Packing {
    pub(crate) fn bytes(&self) -> usize {
        let faces = (self.shown + self.hidden) * self.face_bits as usize;
        (faces + self.shown * self.turn_bits as usize + self.value_bits as usize).div_ceil(8)
    }

    /// Appends a row to `bytes`, the lowest byte first. `message` and `answer` must fit the rules.
    #[inline]
    pub(crate) fn pack(&self, bytes: &mut Vec<u8>, message: &Message, answer: &Answer) {
        let mut row = 0;
        let mut put = |field: u64, bits: u32| row = row << bits | u128::from(field);
        for &laid in message.places().iter().rev() {
            put(laid.turn().into(), self.turn_bits);
            put(laid.card().map_or(self.back, Card::index).into(), self.face_bits);
        }
        for card in answer.hidden().iter().rev() {
            put(card.index().into(), self.face_bits);
        }
        put(answer.extra(), self.value_bits);
        bytes.extend_from_slice(&row.to_le_bytes()[..self.bytes()]);
    }

    /// The row that was packed into `bytes`.
    #[inline]
    pub(crate) fn unpack(&self, bytes: &[u8]) -> (Message, Answer) {
        let mut row = bytes.iter().rev().fold(0, |row, &byte| row << 8 | u128::from(byte));
        let mut take = |bits: u32| {
            let field = row & ((1 << bits) - 1);
            row >>= bits;
            field as u64
        };
        let extra = take(self.value_bits);
        let hidden = (0..self.hidden).map(|_| Card(take(self.face_bits) as u32)).collect();
        let place = |_| {
            let face = take(self.face_bits) as u32;
            let laid = if face == self.back { Laid::DOWN } else { Laid::up(Card(face)) };
            laid.turned(take(self.turn_bits) as u32)
        };
        (Message((0..self.shown).map(place).collect()), Answer { hidden, extra })
    }
}
