//! A game given by Python functions. Python turns its values into distinct texts and back.

use std::cell::RefCell;
use std::time::Duration;

use num_bigint::BigUint;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::errors::{exception, with_keywords};
use super::work::interruptible;
use crate::game::{self, Game, Listing, Settings, Symmetry, estimated_size};
use crate::{Control, Error, Result};

/// An object with a method for each of [`Game`]'s, on texts.
struct Functions<'py> {
    object: Bound<'py, PyAny>,
    /// What a method raised, to be raised again as it was.
    raised: RefCell<Option<PyErr>>,
}

impl<'py> Functions<'py> {
    fn call<T: FromPyObjectOwned<'py>>(&self, method: &str, texts: &[&String]) -> Result<T> {
        let called = || {
            let arguments = PyTuple::new(self.object.py(), texts)?;
            self.object.call_method1(method, arguments)?.extract().map_err(Into::into)
        };
        if self.raised.borrow().is_some() {
            return Err(Error::Interrupted);
        }
        called().map_err(|error: PyErr| {
            self.raised.borrow_mut().get_or_insert(error);
            Error::Interrupted
        })
    }
}

impl Game for Functions<'_> {
    type Situation = String;
    type Move = String;
    type Seen = String;
    type Answer = String;

    fn situations(&self) -> Result<impl Iterator<Item = String>> {
        Ok(std::iter::from_fn(|| self.call("next_situation", &[]).ok()?))
    }

    fn moves(&self, situation: &String) -> Result<Vec<String>> {
        self.call("moves", &[situation])
    }

    fn views(&self, situation: &String, played: &String) -> Result<Vec<String>> {
        self.call("views", &[situation, played])
    }

    fn answers(&self, situation: &String, played: &String, seen: &String) -> Result<Vec<String>> {
        self.call("answers", &[situation, played, seen])
    }

    fn weight(&self, situation: &String) -> Result<u64> {
        self.call("weight", &[situation])
    }

    fn size(&self) -> BigUint {
        let count = self.call("count", &[]).unwrap_or(0);
        estimated_size(self, count, |place| self.call("situation_at", &[&place.to_string()]))
    }

    fn symmetries(&self, seen: &String, answer: &String) -> Result<Vec<(String, String)>> {
        self.call("symmetries", &[seen, answer])
    }
}

/// Lists the game that the methods of `object` describe, solves it, and gives the fields of the answer.
#[pyfunction]
pub(super) fn solve_game<'py>(
    object: Bound<'py, PyAny>,
    guesses: usize,
    time_limit: Option<f64>,
    seed: u64,
    symmetry: &str,
) -> PyResult<Bound<'py, PyDict>> {
    let time = time_limit.map(Duration::try_from_secs_f64).transpose();
    let time = time.map_err(|_| PyValueError::new_err("`time_limit` must be 0 or more seconds"))?;
    let symmetry: Symmetry = serde_json::from_value(symmetry.into())
        .map_err(|cause| PyValueError::new_err(format!("`symmetry`: {cause}")))?;
    let listing = time.into_iter().fold(Control::default(), Control::with_time_limit);

    let functions = Functions { object, raised: RefCell::default() };
    let listed = Listing::of(&functions, &listing);
    functions.raised.take().map_or(Ok(()), Err)?;
    let game = listed.and_then(|game| game.with_guesses(guesses)).map_err(exception)?;
    let py = functions.object.py();
    let solution = interruptible(py, Some(1), |control| {
        let control =
            listing.time_left().into_iter().fold(control.clone(), Control::with_time_limit);
        game::solve(&game, &Settings { seed, symmetry }, &control)
    })?;
    let fields = PyDict::new(py);
    fields.set_item("verdict", solution.verdict.to_string())?;
    fields.set_item("situations", game.situations())?;
    fields.set_item("wins", solution.wins)?;
    fields.set_item("at_most", solution.at_most)?;
    fields.set_item("win_rate", &solution.win_rate)?;
    fields.set_item("rate_at_most", &solution.rate_at_most)?;
    fields.set_item("optimal", solution.is_optimal().then_some(true))?;
    fields.set_item("method", solution.method.to_string())?;
    fields.set_item("evidence", solution.evidence.map(|evidence| evidence.to_string()))?;
    fields.set_item("reason", with_keywords(&solution.reason))?;
    fields.set_item("table", &solution.table)?;
    fields.set_item("moves", solution.moves(&game).collect::<Vec<_>>())?;
    Ok(fields)
}
