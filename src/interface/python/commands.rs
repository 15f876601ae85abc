//! The tables of commands for Python to read, and the way from its keywords to rows.

use pyo3::prelude::*;

use super::code::{Calls, Raised, Rule, Strategy};
use super::errors::with_keywords;
use super::rows::Shaping;
use super::work::{calling_python, interruptible};
use crate::experiments::commands;
use crate::output::{Field, Format, Value};
use crate::request::{Kind, Request, Sweep, keys};
use crate::{Control, output, request};

#[derive(IntoPyObject)]
pub(super) struct Command {
    name: &'static str,
    about: String,
    sweeps: bool,
    keys: Vec<Key>,
    /// The keywords that shape its rows.
    shapers: Vec<Key>,
    columns: Vec<Column>,
}

#[derive(IntoPyObject)]
struct Key {
    name: &'static str,
    kind: String,
    help: String,
    default: Option<&'static str>,
    /// The words of a choice, or the one that may stand in place of a number.
    words: Vec<&'static str>,
    positional: bool,
    required: bool,
}

#[derive(IntoPyObject)]
struct Column {
    fields: Vec<String>,
    holds: String,
    meaning: String,
}

/// Every command, with its keys and columns.
#[pyfunction]
pub(super) fn describe() -> Vec<Command> {
    let key = |key: &request::Key| {
        let (kind, words) = match key.kind {
            Kind::Choice(words) => ("Choice".into(), words.into()),
            kind => (format!("{kind:?}"), Vec::from_iter(key.word)),
        };
        let request::Key { name, help, default, positional, required, .. } = *key;
        Key { name, kind, help: with_keywords(help), default, words, positional, required }
    };
    let column = |column: &output::Column| Column {
        fields: Field::all(&[*column]).into_iter().map(|field| field.name.into()).collect(),
        holds: format!("{:?}", column.holds),
        meaning: with_keywords(column.meaning),
    };
    let command = |command: &request::Command| Command {
        name: command.name,
        about: with_keywords(command.about),
        sweeps: command.sweep != Sweep::Never,
        keys: command.keys().map(key).collect(),
        shapers: [keys::COLUMNS, keys::PIVOT]
            .iter()
            .filter(|_| !command.columns.is_empty())
            .map(key)
            .collect(),
        columns: command.columns().iter().map(column).collect(),
    };
    commands().map(command).collect()
}

/// The one of `names` that is most like the mistaken `name`.
#[pyfunction]
pub(super) fn nearest(name: &str, names: Vec<String>) -> Option<String> {
    request::nearest(name, names.iter().map(String::as_str)).map(str::to_owned)
}

/// All the reports of a request, joined. Rows have a cell for each column.
#[derive(IntoPyObject)]
pub(super) struct Answer {
    rows: Vec<Vec<Value>>,
    /// The swept keys that have no column of their own, and so add a cell to each row.
    swept: Vec<&'static str>,
    notes: Vec<String>,
    explanation: Option<String>,
    document: Option<String>,
    failed: bool,
}

/// The functions for which some of the settings are only names.
#[derive(FromPyObject)]
pub(super) struct Code {
    rule: Option<Rule>,
    strategies: Vec<Strategy>,
}

/// Runs the command `name` with the keys set as text.
#[pyfunction]
pub(super) fn run(
    py: Python<'_>,
    name: &str,
    settings: Vec<(String, Vec<String>)>,
    threads: Option<u16>,
    code: Code,
    shape: Shaping,
) -> PyResult<Answer> {
    let (has_code, raised) =
        (code.rule.is_some() || !code.strategies.is_empty(), Raised::default());
    let work = |control: &Control| {
        let mut request = Request::new(name)?;
        settings.into_iter().try_for_each(|(key, items)| request.set(&key, items))?;
        let calls = Calls { control: control.clone(), raised: raised.clone() };
        let strategies = code.strategies.into_iter().map(|strategy| calls.strategy(strategy));
        request = strategies.fold(request, Request::with_strategy);
        if let Some(rule) = code.rule {
            request = request.with_rule(calls.rule(rule))?;
        }
        request.check_shape(&shape.shape()?, Format::Csv)?;
        let swept = request.columns().into_iter().skip(request.command().columns().len());
        let report = request.report(control)?;
        let cells = |row: output::Row| row.cells.into_iter().map(|(_, cell)| cell).collect();
        Ok(Answer {
            rows: report.rows.into_iter().map(cells).collect(),
            swept: swept.map(|column| column.name).collect(),
            notes: report.notes.iter().map(|note| with_keywords(note)).collect(),
            explanation: report.explanation.map(|text| with_keywords(text.trim_end())),
            document: report.document,
            failed: report.failed,
        })
    };
    let answer = if has_code { calling_python(py, work) } else { interruptible(py, threads, work) };
    answer.map_err(|error| raised.behind(py, error))
}
