//! A function of one whole number, given piece by piece.

use num_bigint::BigUint;
use num_rational::BigRational;
use serde::Serialize;

use super::expression::Expression;
use crate::decide::route::{Method, Route};
use crate::rules::Rules;
use crate::{Control, Error, Result};

/// How far a [`Piece`] can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It holds at every value in its range.
    Proved,
    /// It agrees with the values that were computed, and nothing is known of the others.
    Conjectured,
}

/// One expression, for the values from `first` to `last` that leave `residue` modulo `modulus`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// The step from one of its values to the next.
    pub modulus: u32,
    /// The remainder of its values.
    pub residue: u32,
    /// The least of its values.
    pub first: BigUint,
    /// The greatest, if there is one.
    pub last: Option<BigUint>,
    /// The expression in the deck `d` or the hand `k`, as SymPy reads it.
    pub formula: String,
    /// Whether it is proved.
    pub status: Status,
    /// The argument, or the terms behind a conjecture.
    pub reason: String,
}

/// Pieces that do not overlap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(super) pieces: Vec<Piece>,
}

impl Formula {
    /// The pieces, which rise within each residue class.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The value at a size of deck or of hand, if some piece covers it.
    pub fn at(&self, size: &BigUint) -> Option<BigRational> {
        let piece = self.pieces.iter().find(|piece| {
            let within = piece.first <= *size && piece.last.as_ref().is_none_or(|it| size <= it);
            within && size % piece.modulus == piece.residue.into()
        })?;
        Expression::parse(&piece.formula)?.at(&size.clone().into())
    }
}

/// The route of `rules`, if their best strategy on every deck is a flow between classes. No others
/// have a formula.
pub(super) fn on_classes(rules: &Rules, control: &Control) -> Result<Route> {
    let route = Route::of(rules, control)?;
    let cause = match (route.method, route.at_best()) {
        (Method::Classes, None) => return Ok(route),
        (Method::Classes, Some((_, code))) => format!("this ‹heckler› and ‹hand›: {code}"),
        (Method::Bounds, _) => "‹face_down›, whose strategies are not matchings".into(),
        _ => "a ‹rule› that is not solved on classes".into(),
    };
    Err(Error::Unsupported(format!("there is no formula with {cause}")))
}
