//! A sequence as the OEIS takes it: whole numbers, at indices that go up by one.

use itertools::Itertools;
use num_bigint::BigInt;

use super::{Column, Field, Row, Type, Value};
use crate::{Error, Result};

const CHOOSE: &str = "name the index and the term with ‹columns›, as in hand,lower";

pub(super) struct Sequence {
    /// The index, or until a second row has come, every parameter that might be it.
    indices: Vec<Field>,
    /// The fields that hold the term, which must agree: so an open limit is never taken for one.
    terms: Vec<Field>,
    /// All the columns, which tell whether a row covers only some of the hands.
    columns: Vec<Column>,
    first: Option<Row>,
    next: Option<BigInt>,
}

impl Sequence {
    /// Refuses `chosen` fields that are not an index and a term.
    pub(super) fn check(chosen: &[Field]) -> Result<()> {
        let cause = match chosen.iter().find(|field| !is_whole(field)) {
            Some(field) => format!("a b-file holds whole numbers, which `{}` is not", field.name),
            None if chosen.len() != 2 => format!("a b-file has two columns; {CHOOSE}"),
            None => return Ok(()),
        };
        Err(Error::Invalid(cause))
    }

    /// The sequence in the two `chosen` fields, or else the whole results by the swept number.
    pub(super) fn new(columns: &[Column], chosen: Option<&[Field]>) -> Self {
        let (indices, terms) = match chosen {
            Some(fields) => (fields[..1].into(), fields[1..].into()),
            None => Field::all(columns)
                .into_iter()
                .filter(|field| is_whole(field) && !field.column.detail)
                .partition(|field| field.column.parameter),
        };
        Self { indices, terms, columns: columns.into(), first: None, next: None }
    }

    /// Takes a row, and gives the lines that can now be written.
    pub(super) fn push(&mut self, row: Row) -> Result<String> {
        if self.terms.is_empty() {
            return Err(Error::Invalid(format!("a b-file has two columns; {CHOOSE}")));
        }
        let first = self.first.take();
        if self.indices.len() != 1 {
            let Some(first) = &first else {
                self.first = Some(row);
                return Ok(String::new());
            };
            let index = self.indices.iter().find(|field| {
                matches!((field.of(first), field.of(&row)), (Value::Whole(a), Value::Whole(b)) if a != b)
            });
            self.indices = vec![index.ok_or_else(not_a_sequence)?.clone()];
        }
        first.into_iter().chain([row]).map(|row| self.line(&row)).collect()
    }

    pub(super) fn check_end(&self) -> Result<()> {
        if self.first.is_some() { Err(not_a_sequence()) } else { Ok(()) }
    }

    fn line(&mut self, row: &Row) -> Result<String> {
        let name = &self.indices[0].name;
        let Value::Whole(index) = self.indices[0].of(row) else { return Err(not_a_sequence()) };
        if let Some(next) = self.next.replace(&index + 1).filter(|next| *next != index) {
            return Err(Error::Invalid(format!(
                "the index of a b-file goes up by one, but {name} {} is followed by {index}",
                next - 1,
            )));
        }
        let cause = match self.terms.iter().map(|field| field.of(row)).all_equal_value() {
            _ if self.columns.iter().any(|column| column.is_partial(row)) => {
                "only some of the hands were played".into()
            }
            Ok(Value::Whole(term)) => return Ok(format!("{index} {term}\n")),
            Ok(_) => match row.get("reason") {
                Value::Text(reason) => reason.clone(),
                _ => format!("`{}` is empty", self.terms[0].name),
            },
            Err(_) => {
                let names = self.terms.iter().map(|field| format!("`{}`", field.name)).join(", ");
                format!("{names} differ; {CHOOSE}")
            }
        };
        Err(Error::Invalid(format!("the b-file has no term for {name} {index}: {cause}")))
    }
}

fn is_whole(field: &Field) -> bool {
    matches!(field.column.holds, Type::Count | Type::Integer)
}

pub(super) fn not_a_sequence() -> Error {
    Error::Invalid(format!("a b-file is a sweep over one number, or else {CHOOSE}"))
}
