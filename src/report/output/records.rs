//! Rows for programs: the same fields in CSV and in JSON.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::{Column, Field, Row, Type, Value};

/// A spreadsheet takes text that starts with one of these for a formula, unless an apostrophe
/// comes first. The apostrophe is among them so that the guard can be taken off again.
const GUARDED: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Readers of JSON hold numbers in doubles, which are exact up to here.
const EXACT_IN_JSON: u64 = 1 << 53;

/// A value as programs read it, before any quoting.
pub(crate) fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(truth) => truth.to_string(),
        Value::Whole(number) => {
            number.to_i64().map_or_else(|| number.to_string(), |small| small.to_string())
        }
        // Six places hide the last digits, in which maths libraries differ.
        Value::Decimal(number) => format!("{number:.6}").replace("-0.000000", "0.000000"),
        Value::Fraction(exact) => format!("{:?}", nearest_double(exact)),
        Value::Text(text) => text.clone(),
    }
}

/// The nearest double, except that only one is 1 and only zero is 0.
fn nearest_double(exact: &BigRational) -> f64 {
    match exact.to_f64().unwrap_or(f64::MAX).clamp(f64::MIN, f64::MAX) {
        1.0 if *exact < BigRational::one() => 1.0_f64.next_down(),
        0.0 if exact.numer().bits() > 0 => f64::MIN_POSITIVE,
        double => double,
    }
}

/// The lines of CSV for `rows`, with every field.
pub(crate) fn csv_lines(columns: &[Column], rows: impl IntoIterator<Item = Row>) -> String {
    let fields = Field::all(columns);
    rows.into_iter().map(|row| csv_line(fields.iter().map(|field| field.of(&row)))).collect()
}

/// The names of a pivot's fields are values, and so may be anyone's text.
pub(super) fn csv_header(fields: &[Field]) -> String {
    csv_line(fields.iter().map(|field| Value::from(&*field.name)))
}

pub(super) fn csv_line(values: impl Iterator<Item = Value>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    let record = values.map(|value| match value {
        Value::Text(text) if text.starts_with(GUARDED) => format!("'{text}"),
        other => plain(&other),
    });
    writer.write_record(record).expect("a vector takes any row");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

pub(super) fn json_line(fields: &[Field], row: &Row) -> String {
    let members = fields.iter().format_with(",", |field, write| {
        let value = field.of(row);
        let is_string = match &value {
            Value::Whole(number) if *number.magnitude() > EXACT_IN_JSON.into() => true,
            Value::Text(_) => true,
            _ => matches!(field.column.holds, Type::Count | Type::Text),
        };
        let name = serde_json::Value::from(&*field.name);
        match value {
            Value::Null => write(&format_args!("{name}:null")),
            _ if is_string => write(&format_args!("{name}:{}", serde_json::json!(plain(&value)))),
            _ => write(&format_args!("{name}:{}", plain(&value))),
        }
    });
    format!("{{{members}}}\n")
}

/// `value` in the form in which it would be [read back](read_row).
pub(crate) fn conformed(value: Value, column: &Column) -> Value {
    match value {
        Value::Text(text) if text.is_empty() => Value::Null,
        Value::Decimal(number) if !number.is_finite() => Value::Null,
        Value::Null | Value::Text(_) => value,
        _ if column.holds == Type::Text => plain(&value).into(),
        _ => value,
    }
}

/// The row that gave the first fields of `record`, if one could have.
pub(crate) fn read_row(columns: &[Column], record: &csv::StringRecord) -> Option<Row> {
    let mut fields = record.iter();
    let cell = |column: &Column| {
        let field = fields.next()?;
        let exact = match column.holds {
            Type::Rate => Some((fields.next()?, fields.next()?)),
            _ => None,
        };
        let value = match (column.holds, exact) {
            _ if field.is_empty() => Value::Null,
            (Type::Decimal, _) | (_, Some(("", ""))) => Value::Decimal(field.parse().ok()?),
            (_, Some((above, below))) => Value::Fraction(format!("{above}/{below}").parse().ok()?),
            (Type::Bool, _) => Value::Bool(field.parse().ok()?),
            (Type::Text, _) => field.strip_prefix('\'').unwrap_or(field).into(),
            // A parameter may be a word in place of a number.
            _ if column.parameter => field.parse().map_or_else(|_| field.into(), Value::Whole),
            _ => Value::Whole(field.parse().ok()?),
        };
        Some((column.name, value))
    };
    columns.iter().map(cell).collect::<Option<_>>().map(|cells| Row { cells })
}
