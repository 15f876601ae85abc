//! One row of results, and what its cells hold.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

/// Cells by the name of their column, in any order.
///
/// A parameter column that is not set takes the value of the key of the same name. Any other
/// column that is not set is null.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub(crate) cells: Vec<(&'static str, Value)>,
}

impl Row {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Sets a cell, replacing any earlier value. A name that is no column is left out of the output.
    #[must_use]
    pub(crate) fn with(mut self, column: &'static str, value: impl Into<Value>) -> Self {
        match self.cells.iter_mut().find(|cell| cell.0 == column) {
            Some(cell) => cell.1 = value.into(),
            None => self.cells.push((column, value.into())),
        }
        self
    }

    /// Each column's name with its cell.
    pub fn cells(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.cells.iter().map(|(name, value)| (*name, value))
    }

    /// The cell in `column`, which is null if there is no such column.
    pub fn get(&self, column: &str) -> &Value {
        self.cells.iter().find(|cell| cell.0 == column).map_or(&Value::Null, |cell| &cell.1)
    }
}

/// What a cell holds. How it is written depends on its [`Column`](super::Column).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Unknown, or without meaning in this row.
    #[default]
    Null,
    /// Yes or no.
    Bool(bool),
    /// An exact count or number.
    Whole(BigInt),
    /// A number that is not exact.
    Decimal(f64),
    /// An exact probability.
    Fraction(BigRational),
    /// Words or cards.
    Text(String),
}

impl Value {
    /// The word by which serde knows `choice`.
    pub(crate) fn word(choice: impl serde::Serialize) -> Self {
        serde_json::to_value(choice).ok().as_ref().and_then(|word| word.as_str()).into()
    }
}

macro_rules! values_from {
    ($variant:ident: $($source:ty),+) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

values_from!(Bool: bool);
values_from!(Whole: u8, u16, u32, u64, u128, usize, i32, i64, BigUint, BigInt);
values_from!(Decimal: f64);
values_from!(Fraction: BigRational);
values_from!(Text: String, &str);

impl<T: Clone + Into<Value>> From<&T> for Value {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}
