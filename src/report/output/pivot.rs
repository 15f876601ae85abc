//! A table of one field, with a row for each value of a second and a column for each of a third.

use std::collections::HashMap;

use itertools::{Itertools, chain};

use super::text_table::{Schema, mention, words};
use super::{Column, Field, Row, Value, plain};
use crate::words::grouped;
use crate::{Error, Result};

const MAX_COLUMNS: u64 = 1000;

/// Refuses a pivot with a column for each of so many `values` of the field `across`.
pub(super) fn check_columns(values: u64, across: &str) -> Result<()> {
    if values <= MAX_COLUMNS {
        return Ok(());
    }
    Err(Error::TooBig(format!(
        "too big: ‹pivot› has a limit of {} columns; make `{across}` its rows",
        grouped(&MAX_COLUMNS),
    )))
}

pub(crate) struct Pivot {
    /// ROW, COLUMN and VALUE.
    fields: Vec<Field>,
    /// The values of ROW and of COLUMN by their names, each with the place in which it first came.
    axes: [HashMap<String, (usize, Value)>; 2],
    /// The cells that are filled, by row and column.
    cells: HashMap<[usize; 2], Value>,
    /// The other parameters, each with its value for as long as the rows agree on one.
    parameters: Vec<(Field, Option<Value>)>,
    for_people: bool,
}

impl Pivot {
    /// The pivot of rows of `columns` by three of their `fields`.
    pub(crate) fn new(columns: &[Column], fields: Vec<Field>, for_people: bool) -> Self {
        let is_other = |field: &Field| fields.iter().all(|used| used.name != field.name);
        let others =
            Field::all(columns).into_iter().filter(|it| it.column.parameter && is_other(it));
        let parameters = others.map(|field| (field, None)).collect();
        Self { fields, axes: Default::default(), cells: HashMap::new(), parameters, for_people }
    }

    pub(crate) fn push(&mut self, row: &Row) -> Result<()> {
        for (field, agreed) in &mut self.parameters {
            let value = Some(field.of(row));
            *agreed = value.filter(|it| self.cells.is_empty() || agreed.as_ref() == Some(it));
        }
        let place = [0, 1].map(|axis| {
            let (value, next) = (self.fields[axis].of(row), self.axes[axis].len());
            self.axes[axis].entry(name(&value)).or_insert((next, value)).0
        });
        check_columns(self.axes[1].len() as u64, &self.fields[1].name)?;
        // People are told if a figure covers only some hands, since the column that says so is lost.
        let (mut value, column) = (self.fields[2].of(row), &self.fields[2].column);
        if self.for_people && column.is_partial(row) {
            value = words(&value, column, row, false).into();
        }
        if self.cells.insert(place, value).is_none() {
            return Ok(());
        }
        let cell = self.fields[..2].iter().map(|it| format!("{} {}", it.name, name(&it.of(row))));
        let varying = self.parameters.iter().filter(|(_, agreed)| agreed.is_none());
        let varying = varying.map(|(field, _)| format!("`{}`", field.name)).join(" and ");
        Err(Error::Invalid(format!(
            "‹pivot›: more than one row has {}{}{varying}",
            cell.format(" and "),
            if varying.is_empty() { "" } else { "; give one value to " },
        )))
    }

    /// The fields of the table, which are known only now, and its rows.
    pub(crate) fn finish(self) -> (Schema, impl Iterator<Item = Row>) {
        let Self { fields: chosen, axes, mut cells, parameters, .. } = self;
        let [heads, tops] = axes.map(|axis| axis.into_values().sorted_by_key(|(place, _)| *place));
        let mut fields =
            vec![Field::new(Column { legend: false, ..chosen[0].column.parameter() }, 0)];
        fields[0].name = chosen[0].name.clone();
        for (place, top) in tops {
            let column = Column { parameter: false, legend: false, ..chosen[2].column };
            let mut field = Field::new(column, place + 1);
            field.name = name(&top).into();
            field.heading = Some(match top {
                Value::Null => field.name.clone(),
                _ => words(&top, &chosen[1].column, &Row::new(), false).into(),
            });
            fields.push(field);
        }
        let [down, across, value] = [0, 1, 2].map(|at| chosen[at].heading().replace('\n', " "));
        let agreed = parameters.iter().filter(|(field, _)| !field.column.detail);
        let agreed = agreed.filter_map(|(field, value)| mention(value.as_ref()?, &field.column));
        let caption = chain!([format!("{value} by {down} and {across}")], agreed).join(", ");

        let width = fields.len() - 1;
        let rows = heads.map(move |(row, head)| {
            let others = (0..width).map(|column| cells.remove(&[row, column]).unwrap_or_default());
            Row { cells: chain!([head], others).map(|cell| ("", cell)).collect() }
        });
        (Schema { fields, is_chosen: true, caption, across: Some(across) }, rows)
    }
}

fn name(value: &Value) -> String {
    if *value == Value::Null { "none".into() } else { plain(value) }
}
