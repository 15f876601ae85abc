//! The fields in which rows are written: one for each column, and three for an exact rate.

use std::borrow::Cow;

use super::{Column, Row, Type, Value};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// Its name in CSV and JSON.
    pub(crate) name: Cow<'static, str>,
    /// Its heading in tables, if that is not its name.
    pub(super) heading: Option<Cow<'static, str>>,
    /// A column that holds this field alone.
    pub(crate) column: Column,
    /// The place of its cell in a row.
    place: usize,
    /// After a rate, which is part 0, come the two parts of its fraction.
    pub(super) part: usize,
}

impl Field {
    /// The field of `column`, whose cell is at `place`.
    pub(super) fn new(column: Column, place: usize) -> Self {
        Self {
            name: column.name.into(),
            heading: column.heading.map(Cow::from),
            column,
            place,
            part: 0,
        }
    }

    pub(crate) fn all(columns: &[Column]) -> Vec<Self> {
        let mut fields = Vec::new();
        for (place, &column) in columns.iter().enumerate() {
            fields.push(Self::new(column, place));
            if column.holds == Type::Rate {
                let stem = column.name.strip_suffix("_rate").unwrap_or(column.name);
                let count = Column::new(column.name, Type::Count, column.meaning);
                for (part, end) in [(1, "numerator"), (2, "denominator")] {
                    let name = format!("{stem}_{end}").into();
                    fields.push(Self { name, part, ..Self::new(count, place) });
                }
            }
        }
        fields
    }

    /// Its value in `row`.
    pub(crate) fn of(&self, row: &Row) -> Value {
        match (self.part, row.cells.get(self.place).map(|cell| &cell.1)) {
            (0, value) => value.into(),
            (1, Some(Value::Fraction(exact))) => exact.numer().into(),
            (_, Some(Value::Fraction(exact))) => exact.denom().into(),
            _ => Value::Null,
        }
    }

    pub(super) fn heading(&self) -> String {
        self.heading.as_deref().map_or_else(|| self.name.replace('_', " "), str::to_owned)
    }
}
