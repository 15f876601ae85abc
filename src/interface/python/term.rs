//! The fields of a card while Python code is traced.
//!
//! Whatever is not taught here to take a term raises, and the tracer then goes on with plain numbers.
//! So nothing here need be complete, but all of it must mean what it means on integers.

use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use super::fields::as_truth;
use crate::rules::{self, Operator};

/// A whole number that is computed from the fields of cards.
#[pyclass(frozen, module = "cardtrick")]
pub(super) struct Term(pub(super) rules::Term);

/// `value` as an operand. A truth value counts as a number only in arithmetic, not in a comparison.
fn operand(value: &Bound<'_, PyAny>, is_compared: bool) -> PyResult<rules::Term> {
    if let Ok(term) = value.cast::<Term>() {
        return Ok(term.get().0.clone());
    }
    match as_truth(value).or_else(|| value.extract().ok()) {
        Some(truth) if !is_compared => Ok(i64::from(truth).into()),
        None if value.is_instance_of::<PyInt>() => Ok(value.extract::<i64>()?.into()),
        _ => Err(PyTypeError::new_err(format!("a field of a card meets {}", value.repr()?))),
    }
}

fn apply(operator: Operator, a: &rules::Term, b: &rules::Term) -> PyResult<Term> {
    rules::Term::apply(operator, a, b).map(Term).ok_or_else(refusal)
}

fn refusal() -> PyErr {
    PyTypeError::new_err(rules::Term::REFUSAL)
}

#[pymethods]
impl Term {
    fn __add__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Add, &self.0, &operand(other, false)?)
    }

    fn __radd__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Add, &operand(other, false)?, &self.0)
    }

    fn __sub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Subtract, &self.0, &operand(other, false)?)
    }

    fn __rsub__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Subtract, &operand(other, false)?, &self.0)
    }

    fn __mul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Multiply, &self.0, &operand(other, false)?)
    }

    fn __rmul__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Multiply, &operand(other, false)?, &self.0)
    }

    fn __floordiv__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::FloorQuotient, &self.0, &operand(other, false)?)
    }

    fn __mod__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Modulo, &self.0, &operand(other, false)?)
    }

    fn __and__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::And, &self.0, &operand(other, false)?)
    }

    fn __rand__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::And, &operand(other, false)?, &self.0)
    }

    fn __or__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Or, &self.0, &operand(other, false)?)
    }

    fn __ror__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Or, &operand(other, false)?, &self.0)
    }

    fn __xor__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Xor, &self.0, &operand(other, false)?)
    }

    fn __rxor__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::Xor, &operand(other, false)?, &self.0)
    }

    fn __lshift__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::ShiftLeft, &self.0, &operand(other, false)?)
    }

    fn __rlshift__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::ShiftLeft, &operand(other, false)?, &self.0)
    }

    fn __rshift__(&self, other: &Bound<'_, PyAny>) -> PyResult<Self> {
        apply(Operator::ShiftRight, &self.0, &operand(other, false)?)
    }

    fn __pow__(&self, exponent: i64, modulus: Option<i64>) -> PyResult<Self> {
        self.0.power(exponent).filter(|_| modulus.is_none()).map(Self).ok_or_else(refusal)
    }

    fn __neg__(&self) -> PyResult<Self> {
        apply(Operator::Subtract, &0.into(), &self.0)
    }

    fn __abs__(&self) -> PyResult<Self> {
        apply(Operator::Distance, &self.0, &0.into())
    }

    fn __richcmp__(&self, other: &Bound<'_, PyAny>, comparison: CompareOp) -> PyResult<bool> {
        let (own, other) = (&self.0, &operand(other, true)?);
        Ok(compare(comparison, own, other, rules::Term::holds))
    }

    fn __bool__(&self) -> bool {
        !rules::Term::holds(Operator::Equal, &self.0, &0.into())
    }

    fn __index__(&self) -> i64 {
        self.0.resolve()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyInt::new(py, self.0.resolve()).hash()
    }

    fn __repr__(&self) -> String {
        self.0.resolve().to_string()
    }

    /// So that `isinstance` takes it for the number that it stands for.
    #[getter]
    fn __class__<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        py.get_type::<PyInt>().into_any()
    }
}

/// Whether `comparison` holds of `a` and `b`, by the one test that it needs.
pub(super) fn compare<T>(
    comparison: CompareOp,
    a: &T,
    b: &T,
    holds: fn(Operator, &T, &T) -> bool,
) -> bool {
    match comparison {
        CompareOp::Eq => holds(Operator::Equal, a, b),
        CompareOp::Ne => !holds(Operator::Equal, a, b),
        CompareOp::Lt => holds(Operator::Less, a, b),
        CompareOp::Ge => !holds(Operator::Less, a, b),
        CompareOp::Gt => holds(Operator::Less, b, a),
        CompareOp::Le => !holds(Operator::Less, b, a),
    }
}
