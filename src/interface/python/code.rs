//! Python functions as a rule or a strategy. `_code.py` finds out what they are called and where.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PyList, PySet, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use super::card::Card;
use super::fields::as_truth;
use super::term::Term;
use crate::Control;
use crate::rules::{
    Argument, Face, Fault, Form, Functions, Laid, OwnRule, Percept, Role, is_symbolic,
};
use crate::strategy::own::OwnStrategy;

/// The most items that are read of what a function returns, which could be an endless iterator.
const MAX_ITEMS: usize = 100_000;
/// How deep its lists may be nested, since one could hold itself.
const MAX_DEPTH: u8 = 16;

#[derive(FromPyObject)]
pub(super) struct Function {
    call: Py<PyAny>,
    file: String,
    line: Option<usize>,
    /// The numbers of arguments that it accepts.
    arities: Vec<usize>,
    /// Whether it uses `is`, which could tell a card's truth values from `True` and `False`.
    tests_identity: bool,
    /// Whether it could tell a term from an integer without failing.
    sees_terms: bool,
    mentions_suits: bool,
}

#[derive(FromPyObject)]
pub(super) struct Rule {
    name: String,
    source: Option<String>,
    /// The part of the source whose checksum a file of version 0.1 holds.
    short_source: Option<String>,
    functions: BTreeMap<String, Function>,
}

#[derive(FromPyObject)]
pub(super) struct Strategy {
    name: String,
    functions: BTreeMap<String, Function>,
}

/// The last exception that any function raised, with the words that stand for it.
#[derive(Clone, Default)]
pub(super) struct Raised(Arc<Mutex<Option<(String, PyErr)>>>);

impl Raised {
    /// The `error` that ended the work, chained to the exception behind it. One that is no
    /// `Exception`, such as `SystemExit`, is raised as it is.
    pub(super) fn behind(&self, py: Python<'_>, error: PyErr) -> PyErr {
        match self.replace(None) {
            Some((_, cause)) if !cause.is_instance_of::<PyException>(py) => {
                return if error.is_instance_of::<PyException>(py) { cause } else { error };
            }
            Some((words, cause)) if error.to_string().contains(&words) => {
                error.set_cause(py, Some(cause));
            }
            _ => {}
        }
        error
    }

    fn replace(&self, new: Option<(String, PyErr)>) -> Option<(String, PyErr)> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), new)
    }
}

/// What the calls of one request share.
#[derive(Clone)]
pub(super) struct Calls {
    pub(super) control: Control,
    pub(super) raised: Raised,
}

impl Calls {
    pub(super) fn rule(&self, Rule { name, source, short_source, functions }: Rule) -> OwnRule {
        OwnRule::of(self.functions(&name, functions), [source.as_deref(), short_source.as_deref()])
    }

    pub(super) fn strategy(&self, Strategy { name, functions }: Strategy) -> OwnStrategy {
        OwnStrategy(self.functions(&name, functions).into())
    }

    fn functions(&self, name: &str, mut methods: BTreeMap<String, Function>) -> Functions {
        let mut functions = Functions::named(name);
        functions.takes_terms = !methods.values().any(|it| it.sees_terms);
        functions.mentions_suits = methods.values().any(|it| it.mentions_suits);
        for role in Role::ALL {
            let Some(method) = methods.remove(role.name()) else { continue };
            let (origin, arities, calls) = (method.at(None), method.arities.clone(), self.clone());
            functions.define(role, origin, arities, move |given| calls.call(&method, given));
        }
        functions
    }

    fn call(&self, function: &Function, arguments: &[Argument]) -> Result<Form, Fault> {
        self.control.advance(0).map_err(|error| Fault::Failed(error.to_string()))?;
        Python::attach(|py| {
            let called = || {
                let arguments =
                    arguments.iter().map(|given| argument(py, given, function.tests_identity));
                let arguments = PyTuple::new(py, arguments.collect::<PyResult<Vec<_>>>()?)?;
                form(&function.call.bind(py).call1(arguments)?, 0, &mut 0)
            };
            let result = called().map_err(|error| {
                let words = format!("{}: {error}", function.at(function.line_of(py, &error)));
                // A failure on terms is not the code's, and ends nothing.
                if !is_symbolic() {
                    self.raised.replace(Some((words.clone(), error)));
                }
                Fault::Failed(words)
            });
            result?.map_err(Fault::Gave)
        })
    }
}

impl Function {
    /// Its file with that `line`, or else with the line of its definition.
    fn at(&self, line: Option<usize>) -> String {
        let with_line = |line| format!("{}, line {line}", self.file);
        line.or(self.line).map_or_else(|| self.file.clone(), with_line)
    }

    /// The last line of its own file through which `error` passed.
    fn line_of(&self, py: Python<'_>, error: &PyErr) -> Option<usize> {
        let first = error.traceback(py).map(Bound::into_any);
        let steps = std::iter::successors(first, |step| step.getattr(intern!(py, "tb_next")).ok());
        let line = |step: Bound<'_, PyAny>| {
            let code = step.getattr("tb_frame").ok()?.getattr("f_code").ok()?;
            code.getattr("co_filename").ok()?.eq(&self.file).ok()?.then_some(())?;
            step.getattr("tb_lineno").ok()?.extract().ok()
        };
        steps.take_while(|step| !step.is_none()).filter_map(line).last()
    }
}

fn argument(py: Python<'_>, argument: &Argument, plain_truths: bool) -> PyResult<Py<PyAny>> {
    let card = |face: &Face| Card { face: *face, plain_truths };
    match *argument {
        Argument::Cards(cards) => PyList::new(py, cards.iter().map(card))?.into_py_any(py),
        Argument::Places(places) => {
            PyList::new(py, places.iter().map(|face| face.as_ref().map(card)))?.into_py_any(py)
        }
        Argument::Value(value) => value.into_py_any(py),
    }
}

/// `value`, which lies at that `depth` in what a function returned, after so many `items`. It is an
/// error with the type of any part that has no meaning outside Python.
fn form(value: &Bound<'_, PyAny>, depth: u8, items: &mut usize) -> PyResult<Result<Form, String>> {
    *items += 1;
    let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let constant = if *items > MAX_ITEMS || depth > MAX_DEPTH {
        return Ok(Err("an endless sequence".into()));
    } else if let Ok(card) = value.cast::<Card>() {
        return Ok(Ok(Form::Face(card.get().face)));
    } else if let Ok(term) = value.cast::<Term>() {
        return Ok(Ok(Form::Term(term.get().0.clone())));
    } else if value.is_none() {
        Percept::Card(Laid::DOWN)
    } else if !is_list && let Some(truth) = as_truth(value).or_else(|| value.extract().ok()) {
        Percept::Truth(truth)
    } else if !is_list && let Ok(number) = value.extract() {
        Percept::Number(number)
    } else if let Ok(text) = value.cast::<PyString>() {
        Percept::Text(text.to_string())
    } else if !(value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyDict>())
        && let Ok(parts) = value.try_iter()
    {
        let parts = parts.map(|part| form(&part?, depth + 1, items));
        let parts: Result<Vec<_>, _> = itertools::process_results(parts, |it| it.collect())?;
        return Ok(parts.map(|mut parts| {
            // A set has no order, and Python's would depend on how it was filled.
            if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
                parts.sort_by_key(Form::resolve);
            }
            Form::List(parts)
        }));
    } else {
        return Ok(Err(format!("a value of type {}", value.get_type().name()?)));
    };
    Ok(Ok(Form::Constant(constant)))
}
