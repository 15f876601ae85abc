//! Whole numbers that remember how they were computed from the fields of some cards.
//!
//! A [`Term`] stands in for a number while code is traced. Arithmetic on terms gives terms and
//! commits to nothing. Only when the code needs the value, to branch or to index a list, is the term
//! [resolved](Term::resolve), which makes it a test on the path of the call.

use std::mem::replace;
use std::ops::BitOr;
use std::sync::Arc;

use arrayvec::ArrayVec;
use itertools::{Itertools, iproduct};

/// No value of a term is further from 0, so its evaluation cannot overflow on any cards.
const LARGEST: i128 = 1 << 48;
/// The most operators in a term, which bounds the time and the depth of its evaluation.
const MAX_SIZE: usize = 256;

/// What can be read of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Field {
    Suit,
    Rank,
    Index,
    Turn,
}

/// The kinds of thing that some code has learnt about its cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads(pub(super) u8);

impl Reads {
    pub(crate) const NOTHING: Self = Self(0);
    /// Which of two cards is the lower, and no more of either.
    pub(crate) const ORDER: Self = Self(1 << 4);
    /// A result has held the index of a card, which only names that card, or some other number.
    pub(crate) const GIVES_INDEX: Self = Self(1 << 5);
    pub(crate) const GIVES_NUMBER: Self = Self(1 << 6);

    pub(crate) const fn of(field: Field) -> Self {
        Self(1 << field as u8)
    }

    pub(crate) fn has(self, field: Field) -> bool {
        self.0 & Self::of(field).0 != 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

impl BitOr for Reads {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// An operation on two numbers. The four that divide take only a positive constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounding towards 0, as Rhai does.
    Quotient,
    Remainder,
    /// Rounding down, as Python does.
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    FloorQuotient,
    Modulo,
    Min,
    Max,
    /// The absolute value of the difference.
    Distance,
    /// On the bits of numbers from 0.
    And,
    Or,
    Xor,
    /// Of a number from 0, by such a number.
    ShiftLeft,
    ShiftRight,
    /// 1 or 0.
    Equal,
    Less,
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Quotient => a / b,
            Self::Remainder => a % b,
            Self::FloorQuotient => a.div_euclid(b),
            Self::Modulo => a.rem_euclid(b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Distance => (a - b).abs(),
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::ShiftLeft => a << b,
            Self::ShiftRight => a >> b,
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
        }
    }

    fn divides(self) -> bool {
        matches!(self, Self::Quotient | Self::Remainder | Self::FloorQuotient | Self::Modulo)
    }

    /// The least and the greatest result on operands within these bounds, unless it could be too large.
    fn bounds(self, a: [i64; 2], b: [i64; 2]) -> Option<[i64; 2]> {
        let is_small = |(a, b): (i64, i64)| {
            let (a, b) = (i128::from(a).abs(), i128::from(b).abs());
            match self {
                Self::Multiply => a * b <= LARGEST,
                Self::ShiftLeft | Self::ShiftRight => {
                    b < 48 && (self == Self::ShiftRight || a << b <= LARGEST)
                }
                _ => a + b <= LARGEST,
            }
        };
        let is_on_bits = (Self::And..=Self::ShiftRight).contains(&self);
        (iproduct!(a, b).all(is_small) && !(is_on_bits && a[0].min(b[0]) < 0)).then_some(())?;
        let (least, greatest) =
            iproduct!(a, b).map(|(a, b)| self.apply(a, b)).minmax().into_option()?;
        Some(match self {
            Self::Remainder => [a[0].clamp(1 - b[0], 0), a[1].clamp(0, b[0] - 1)],
            Self::Modulo => [0, b[0] - 1],
            Self::Distance => [0, greatest],
            Self::And => [0, a[1].min(b[1])],
            Self::Or | Self::Xor => [0, ((a[1] | b[1]) as u64 + 1).next_power_of_two() as i64 - 1],
            Self::Equal => [0, 1],
            // The others are monotone in each operand, so their extremes are at the corners.
            _ => [least, greatest],
        })
    }
}

/// One step of a [`Formula`]. A card is known by its *slot*, its place among the cards of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Constant(i64),
    Field(u8, Field),
    /// To the last two values.
    Apply(Operator),
}

/// A formula in the fields of the cards of a call, in postfix order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Formula(pub(super) Arc<[Step]>);

impl Formula {
    /// Its value, where `read` gives a field of the card in a slot.
    #[inline]
    pub(super) fn value(&self, read: impl Fn(usize, Field) -> u32) -> i64 {
        let (mut last, mut earlier) = (0, ArrayVec::<i64, { MAX_SIZE + 1 }>::new());
        for step in &*self.0 {
            match *step {
                Step::Constant(value) => earlier.push(replace(&mut last, value)),
                Step::Field(slot, field) => {
                    earlier.push(replace(&mut last, read(slot.into(), field).into()));
                }
                Step::Apply(operator) => last = operator.apply(earlier.pop().unwrap_or(0), last),
            }
        }
        last
    }

    fn fields(&self) -> impl Iterator<Item = (u8, Field)> {
        self.0.iter().filter_map(|step| match *step {
            Step::Field(slot, field) => Some((slot, field)),
            _ => None,
        })
    }

    /// The mask of the slots that it names.
    pub(super) fn slots(&self) -> u64 {
        self.fields().fold(0, |mask, (slot, _)| mask | 1 << slot)
    }

    pub(super) fn reads(&self) -> Reads {
        use {Field::Index, Operator::*};
        match *self.0 {
            [Step::Field(_, Index), Step::Field(_, Index), Step::Apply(Equal | Less)] => {
                Reads::ORDER
            }
            _ => self.fields().fold(Reads::NOTHING, |all, (_, field)| all | Reads::of(field)),
        }
    }
}

/// A formula with its value on the cards of the current call.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(super) formula: Formula,
    pub(super) value: i64,
    /// The least and the greatest value that it can have on any cards of the deck.
    pub(super) bounds: [i64; 2],
    /// The steps of the first operand of its last operator.
    left: usize,
}

impl Term {
    /// Why [`apply`](Self::apply) or [`power`](Self::power) gives nothing.
    pub(crate) const REFUSAL: &str =
        "a number that is too large or may be negative, or a divisor that varies";

    /// A term of one `step`.
    pub(super) fn of(step: Step, value: i64, bounds: [i64; 2]) -> Self {
        Self { formula: Formula([step].into()), value, bounds, left: 0 }
    }

    /// `operator` applied to two terms, or `None` if the result cannot be a term.
    pub(crate) fn apply(operator: Operator, a: &Self, b: &Self) -> Option<Self> {
        use Step::{Apply, Constant};
        let is_constant = b.bounds[0] == b.bounds[1];
        (!operator.divides() || (is_constant && b.value > 0)).then_some(())?;
        // The sign of a difference is a comparison, which shows that only an order is read.
        let is_test = matches!(operator, Operator::Less | Operator::Equal);
        let (x, y) = match (&*a.formula.0, &*b.formula.0) {
            ([both @ .., Apply(Operator::Subtract)], [Constant(0)]) if is_test => {
                both.split_at(a.left)
            }
            ([Constant(0)], [both @ .., Apply(Operator::Subtract)]) if is_test => {
                (&both[b.left..], &both[..b.left])
            }
            operands => operands,
        };
        (x.len() + y.len() <= 2 * MAX_SIZE).then_some(())?;
        Some(Self {
            bounds: operator.bounds(a.bounds, b.bounds)?,
            value: operator.apply(a.value, b.value),
            formula: Formula([x, y, &[Apply(operator)]].concat().into()),
            left: x.len(),
        })
    }

    /// This term to the power `exponent`, unless that cannot be a term.
    pub(crate) fn power(&self, exponent: i64) -> Option<Self> {
        let mut factors = 0..u8::try_from(exponent).ok()?;
        factors.try_fold(1.into(), |power, _| Self::apply(Operator::Multiply, &power, self))
    }

    /// What it tells of the cards when a function gives it.
    pub(super) fn reads_in_reply(&self) -> Reads {
        match *self.formula.0 {
            [Step::Field(_, Field::Index)] => Reads::GIVES_INDEX,
            _ => self.formula.reads() | Reads::GIVES_NUMBER,
        }
    }
}

impl From<i64> for Term {
    fn from(value: i64) -> Self {
        Self::of(Step::Constant(value), value, [value; 2])
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    #[test]
    fn every_result_lies_within_the_bounds_of_its_operator() {
        let arithmetic = [Add, Subtract, Multiply, Quotient, Remainder, FloorQuotient, Modulo];
        let others = [Min, Max, Distance, And, Or, Xor, ShiftLeft, ShiftRight, Equal, Less];
        let operators = arithmetic.into_iter().chain(others);
        let ranges = || iproduct!(-4..=4, -4..=4).filter(|(low, high)| low <= high);
        for (operator, a, b) in iproduct!(operators, ranges(), ranges()) {
            if (!operator.divides() || (b.0 == b.1 && b.0 > 0))
                && let Some([least, greatest]) = operator.bounds(a.into(), b.into())
            {
                let mut results =
                    iproduct!(a.0..=a.1, b.0..=b.1).map(|(a, b)| operator.apply(a, b));
                assert!(
                    results.all(|it| (least..=greatest).contains(&it)),
                    "{operator:?} {a:?} {b:?}"
                );
            }
        }
    }
}
