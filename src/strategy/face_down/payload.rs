//! The stored form of an [`OrbitTable`], as `docs/face-down.md` lays it down.
//!
//! Every orbit takes at least a bit, so the tables that a payload makes its reader build are in
//! proportion to its length, whatever its header claims.

use num_bigint::BigUint;

use super::{Level, OrbitTable, check_rules, slot_count, special_count};
use crate::combinatorics::binomial;
use crate::graph::{Orbits, Rotation};
use crate::rules::Rules;
use crate::{Control, Error, Result};

/// The first byte of a payload whose group is a [`Rotation`]. Other groups will take other values.
const ROTATION: u8 = 1;

impl OrbitTable {
    /// The table in a compact form, without its rules, which every later version can read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![ROTATION];
        put(&mut bytes, self.rotation().length());
        put(&mut bytes, self.rotation().step());
        for level in &self.levels {
            let (orbits, bitmap) = (level.orbits.len(), bytes.len());
            bytes.resize(bitmap + orbits.div_ceil(8), 0);
            for orbit in (0..orbits).filter(|&orbit| !level.list(orbit).is_empty()) {
                bytes[bitmap + orbit / 8] |= 1 << (orbit % 8);
                put(&mut bytes, level.list(orbit).len() as u32 - 1);
                let mut next = 0;
                for place in level.list(orbit).iter().copied().map(u32::from) {
                    put(&mut bytes, place - next);
                    next = place + 1;
                }
            }
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote for `rules`.
    ///
    /// The form is checked, but not that the strategy wins: that is for [`verify`](crate::verify).
    pub fn from_bytes(rules: &Rules, mut bytes: &[u8], control: &Control) -> Result<Self> {
        check_rules("a face-down table", rules)?;
        let bytes = &mut bytes;
        match take(bytes, 1)?[0] {
            ROTATION => {}
            group => {
                return Err(Error::Unsupported(format!(
                    "the face-down table has a symmetry of kind {group}, which this version of \
                     cardtrick does not know"
                )));
            }
        }
        let needed = (rules.deck().len() - special_count(rules)).max(rules.hand() as u32);
        let rotation = Rotation::new(number(bytes)?, number(bytes)?)
            .filter(|rotation| rotation.length() >= needed)
            .ok_or_else(|| damaged("its cycle does not suit the deck"))?;
        let sets: BigUint =
            (1..=rules.shown()).map(|up| binomial(&rotation.length().into(), up)).sum();
        if sets / rotation.order() / 8_u32 > bytes.len().into() {
            return Err(damaged("it ends too soon"));
        }
        let lists = BigUint::from(bytes.len()) * 10_u32;
        Self::check_size("the face-down table", rules, rotation, lists, control.limits())?;
        let levels = (1..=rules.shown())
            .map(|up| level(bytes, Orbits::new(rotation, up), slot_count(rules, up)))
            .collect::<Result<_>>()?;
        if !bytes.is_empty() {
            return Err(damaged("there are bytes after its end"));
        }
        Ok(Self::new(rules, levels))
    }
}

fn level(bytes: &mut &[u8], orbits: Orbits, slots: u64) -> Result<Level> {
    let bitmap = take(bytes, orbits.len().div_ceil(8))?;
    let mut named = Vec::new();
    for orbit in (0..bitmap.len() * 8).filter(|orbit| bitmap[orbit / 8] >> (orbit % 8) & 1 == 1) {
        let last = number(bytes)?;
        if orbit >= orbits.len() || u64::from(last) >= slots {
            return Err(damaged("it has more entries than there are messages"));
        }
        let (faces, mut next) = (orbits.representative(orbit), 0);
        for _ in 0..=last {
            let place = next + number(bytes)?;
            if place >= orbits.rotation().length() || faces.contains(&place) {
                return Err(damaged("a message names a card that cannot be hidden"));
            }
            named.push((orbit as u32, place as u16));
            next = place + 1;
        }
    }
    Ok(Level::new(orbits, named))
}

fn damaged(cause: &str) -> Error {
    Error::Invalid(format!("the face-down table is damaged: {cause}"))
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| damaged("it ends too soon"))
}

fn put(bytes: &mut Vec<u8>, value: u32) {
    leb128::write::unsigned(bytes, value.into()).expect("a vector takes any bytes");
}

/// A number below 2²¹, so that the sum of two cannot overflow.
fn number(bytes: &mut &[u8]) -> Result<u32> {
    match leb128::read::unsigned(bytes) {
        Ok(value @ ..0x20_0000) => Ok(value as u32),
        Err(leb128::read::Error::IoError(_)) => Err(damaged("it ends too soon")),
        _ => Err(damaged("a number is too long")),
    }
}
