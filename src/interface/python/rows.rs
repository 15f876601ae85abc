//! Rows on their way to Python, and back to be shaped or written.

use num_bigint::BigInt;
use num_rational::BigRational;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyString};

use super::errors::exception;
use crate::Result;
use crate::output::{Column, Format, Pivot, Row, Shape, Value, written};
use crate::request::Request;

/// The keywords `columns` and `pivot`.
#[derive(FromPyObject)]
pub(super) struct Shaping(Option<String>, Option<String>);

impl Shaping {
    pub(super) fn shape(&self) -> Result<Shape> {
        Shape::new(self.0.as_deref(), self.1.as_deref())
    }
}

/// Rows that a command has given.
#[derive(FromPyObject)]
pub(super) struct Cells<'py> {
    command: String,
    /// The keys that added a column.
    swept: Vec<String>,
    rows: Vec<Vec<Bound<'py, PyAny>>>,
}

impl Cells<'_> {
    fn read(self) -> PyResult<(Vec<Column>, Vec<Row>)> {
        let command = Request::new(&self.command).map_err(exception)?.command();
        let columns = command.columns_with(self.swept.iter().filter_map(|key| command.key(key)));
        let row = |cells: Vec<_>| {
            let cells =
                columns.iter().zip(cells).map(|(column, cell)| Ok((column.name, value(&cell)?)));
            Ok(Row { cells: cells.collect::<PyResult<_>>()? })
        };
        let rows = self.rows.into_iter().map(row).collect::<PyResult<_>>()?;
        Ok((columns, rows))
    }
}

/// `rows` as the command line writes them in that `shape` and `format`.
#[pyfunction]
pub(super) fn render(rows: Cells<'_>, shape: Shaping, format: &str) -> PyResult<String> {
    let ((columns, rows), shape) = (rows.read()?, shape.shape().map_err(exception)?);
    written(Format::named(format), &columns, &shape, rows.into_iter().map(Ok)).map_err(exception)
}

/// The names of the fields that `rows` have in that `shape`, and their values.
#[pyfunction]
pub(super) fn reshape(rows: Cells<'_>, shape: Shaping) -> PyResult<(Vec<String>, Vec<Vec<Value>>)> {
    let ((columns, mut rows), shape) = (rows.read()?, shape.shape().map_err(exception)?);
    let mut fields = shape.fields(&columns, Format::Csv).map_err(exception)?;
    if let Shape::Pivot(_) = shape {
        let mut pivot = Pivot::new(&columns, fields, false);
        rows.iter().try_for_each(|row| pivot.push(row)).map_err(exception)?;
        let (schema, table) = pivot.finish();
        (fields, rows) = (schema.fields, table.collect());
    }
    let values = rows.iter().map(|row| fields.iter().map(|field| field.of(row)).collect());
    Ok((fields.iter().map(|field| field.name.to_string()).collect(), values.collect()))
}

impl<'py> IntoPyObject<'py> for Value {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self {
            Value::Null => Ok(py.None().into_bound(py)),
            Value::Bool(truth) => truth.into_bound_py_any(py),
            Value::Whole(number) => match i64::try_from(&number) {
                Ok(small) => small.into_bound_py_any(py),
                Err(_) => number.into_bound_py_any(py),
            },
            Value::Decimal(number) => number.into_bound_py_any(py),
            Value::Fraction(exact) => exact.into_bound_py_any(py),
            Value::Text(text) => text.into_bound_py_any(py),
        }
    }
}

/// The value that `cell` was made from.
fn value(cell: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(match cell {
        _ if cell.is_none() => Value::Null,
        _ if cell.is_instance_of::<PyBool>() => cell.extract::<bool>()?.into(),
        _ if cell.is_instance_of::<PyInt>() => cell.extract::<BigInt>()?.into(),
        _ if cell.is_instance_of::<PyFloat>() => cell.extract::<f64>()?.into(),
        _ if cell.is_instance_of::<PyString>() => cell.extract::<String>()?.into(),
        _ => cell.extract::<BigRational>()?.into(),
    })
}
