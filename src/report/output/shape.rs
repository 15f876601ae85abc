//! Which fields are written, and how they are laid out.

use itertools::Itertools;

use super::pivot::check_columns;
use super::sequence::{Sequence, not_a_sequence};
use super::{Column, Field, Format};
use crate::words::quoted;
use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Every field, as the rows come.
    Whole,
    /// The fields with these names.
    Columns(Vec<String>),
    /// A table by the three fields ROW, COLUMN and VALUE.
    Pivot(Vec<String>),
}

impl Shape {
    /// The shape for `--columns a,b` or `--pivot ROW,COLUMN,VALUE`, of which one may be given.
    pub(crate) fn new(columns: Option<&str>, pivot: Option<&str>) -> Result<Self> {
        let names = |list: &str| {
            list.split(',').map(str::trim).filter(|it| !it.is_empty()).map_into().collect_vec()
        };
        let cause = match (columns.map(names), pivot.map(names)) {
            (None, None) => return Ok(Self::Whole),
            (Some(names), None) if !names.is_empty() => return Ok(Self::Columns(names)),
            (None, Some(names)) if names.len() == 3 => return Ok(Self::Pivot(names)),
            (_, None) => "‹columns› names no column",
            (None, _) => "‹pivot› takes three columns, ROW,COLUMN,VALUE, such as hand,layout,lower",
            _ => "‹pivot› chooses its own columns, so leave out ‹columns›",
        };
        Err(Error::Invalid(cause.into()))
    }

    /// The fields of `columns` that it names, if `format` can take them.
    pub(crate) fn fields(&self, columns: &[Column], format: Format) -> Result<Vec<Field>> {
        let all = Field::all(columns);
        let (key, names) = match self {
            Self::Whole => return Ok(all),
            Self::Columns(names) => ("‹columns›", names),
            Self::Pivot(_) if format == Format::Bfile => {
                return Err(Error::Invalid(
                    "a b-file is one sequence, so it has no ‹pivot›".into(),
                ));
            }
            Self::Pivot(names) => ("‹pivot›", names),
        };
        let fields: Vec<_> = names.iter().map(|name| named(&all, name, key)).try_collect()?;
        if let Some(name) = fields.iter().map(|field| &field.name).duplicates().next() {
            return Err(Error::Invalid(format!("{key} names `{name}` twice")));
        }
        if format == Format::Bfile {
            Sequence::check(&fields)?;
        }
        Ok(fields)
    }

    /// Refuses a sweep whose rows cannot take this shape with its [`fields`](Self::fields), so that
    /// none of them need be computed. `given` lists the keys that the sweep was given, each with its
    /// number of values.
    pub(crate) fn check_sweep(
        &self,
        fields: &[Field],
        format: Format,
        given: &[(&str, u64)],
    ) -> Result<()> {
        let mut swept = given.iter().filter(|(_, values)| *values > 1).map(|(key, _)| *key);
        // These fields tell which cell of a pivot, or which line of a b-file, a row goes to.
        let axes = match (self, format) {
            (Self::Whole, Format::Bfile) if swept.clone().count() != 1 => {
                return Err(not_a_sequence());
            }
            (Self::Columns(_), Format::Bfile) => &fields[..1],
            (Self::Pivot(_), _) => &fields[..2],
            _ => return Ok(()),
        };
        let key =
            |axis: &Field| given.iter().find(|(key, _)| axis.column.parameter && axis.name == *key);
        if let Some(&(across, values)) = axes.get(1).and_then(key) {
            check_columns(values, across)?;
        }
        match swept.find(|key| axes.iter().all(|axis| axis.name != *key)) {
            // An axis that is no key is a result, which may yet tell the rows apart.
            Some(other) if axes.iter().all(|axis| key(axis).is_some()) => {
                Err(Error::Invalid(format!(
                    "more than one row has the same {}; give one value to `{other}`",
                    axes.iter().map(|axis| &axis.name).format(" and "),
                )))
            }
            _ => Ok(()),
        }
    }
}

/// The one of `fields` that `word` names, as CSV or a table heads it. It was given to `key`.
fn named(fields: &[Field], word: &str, key: &str) -> Result<Field> {
    let plain = |text: &str| text.to_lowercase().replace(['-', ' ', '\n'], "_");
    let named = fields.iter().find(|field| field.name == plain(word));
    let headed = || fields.iter().find(|field| plain(&field.heading()) == plain(word));
    named.or_else(headed).cloned().ok_or_else(|| {
        let names = fields.iter().map(|field| &field.name).format(", ");
        Error::Invalid(format!("{key}: there is no column {}; there are {names}", quoted(word)))
    })
}
