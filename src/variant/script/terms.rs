//! A script's engine for tracing, in which the fields of a card are [terms](Term).
//!
//! An operator that is not taught here to take a term fails, and the tracer then goes on with plain
//! numbers. So nothing here need be complete, but all of it must mean what it
//! means on numbers.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, FuncRegistration, INT};

use super::limits::Outcome;
use super::operators::checked;
use crate::rules::{Face, Field, Operator, Term};

/// The functions that treat a term as its number, or only move it about, or fail on it. A script that
/// calls any other of Rhai's is traced on plain numbers: `to_json` would write every term alike, and a
/// `catch` would take the failure of a term for the script's own.
pub(super) const TRANSPARENT: &str = "abs all append call chop clear contains dedup drain extract filter \
    find find_map for_each get index_of insert is_empty is_even is_odd keys len map max min mod order_by \
    pad pop push range reduce reduce_rev remove retain reverse set shift sign some sort sort_by splice \
    split to_float to_int to_string truncate turned type_of values zip";

/// Gives `engine`, which knows cards already, terms in place of their fields.
pub(super) fn register(engine: &mut Engine) {
    use Operator::*;
    // `type_of` must not tell a term from a number.
    engine.register_type_with_name::<Term>("i64");
    let fields = [
        ("index", Field::Index),
        ("rank", Field::Rank),
        ("suit", Field::Suit),
        ("turn", Field::Turn),
    ];
    for (name, field) in fields {
        engine.register_get(name, move |card: &mut Face| card.term(field));
    }
    let arithmetic = [
        ("+", Add),
        ("-", Subtract),
        ("*", Multiply),
        ("/", Quotient),
        ("%", Remainder),
        ("mod", Modulo),
        ("min", Min),
        ("max", Max),
        ("&", And),
        ("|", Or),
        ("^", Xor),
        (&checked("<<"), ShiftLeft),
        (&checked(">>"), ShiftRight),
    ];
    for (name, operator) in arithmetic {
        binary(engine, name, move |a, b| apply(operator, a, b).map(Dynamic::from));
    }
    // Each sign is a test, whether its operands are exchanged for it, and whether it is negated.
    let comparisons = [
        ("==", Equal, false, false),
        ("!=", Equal, false, true),
        ("<", Less, false, false),
        (">=", Less, false, true),
        (">", Less, true, false),
        ("<=", Less, true, true),
    ];
    for (sign, test, is_exchanged, is_negated) in comparisons {
        for name in [sign, &checked(sign)] {
            binary(engine, name, move |a, b| {
                let (a, b) = if is_exchanged { (b, a) } else { (a, b) };
                Ok((Term::holds(test, a, b) != is_negated).into())
            });
        }
    }
    let is_below = |term: &Term, bound: INT| Term::holds(Less, term, &bound.into());
    engine
        .register_fn("-", |term: Term| apply(Subtract, &0.into(), &term))
        .register_fn("**", |term: Term, exponent| -> Outcome<Term> {
            Ok(term.power(exponent).ok_or(Term::REFUSAL)?)
        })
        .register_fn("abs", |term: Term| apply(Distance, &term, &0.into()))
        .register_fn("contains", move |range: &mut Range<INT>, term: Term| {
            !is_below(&term, range.start) && is_below(&term, range.end)
        })
        .register_fn("contains", move |range: &mut RangeInclusive<INT>, term: Term| {
            !is_below(&term, *range.start()) && !Term::holds(Less, &(*range.end()).into(), &term)
        })
        .register_fn("to_string", |term: Term| term.resolve().to_string())
        .register_fn("to_debug", |term: Term| term.resolve().to_string())
        .register_fn("__resolved", resolved);
    FuncRegistration::new("sort").with_purity(false).register_into_engine(engine, sort);
}

/// Sorts a list of numbers and terms. Any other list is left to the call on plain numbers.
fn sort(list: &mut Array) -> Outcome<()> {
    let term = |it: &Dynamic| it.as_int().map(Term::from).ok().or_else(|| it.clone().try_cast());
    let terms = list.iter().map(|it| term(it).map(|term| (term, it.clone())));
    let mut terms: Vec<(Term, _)> =
        terms.collect::<Option<_>>().ok_or("a sort of other things than numbers")?;
    terms.sort_by(|(a, _), (b, _)| order(a, b));
    *list = terms.into_iter().map(|(_, item)| item).collect();
    Ok(())
}

fn order(a: &Term, b: &Term) -> Ordering {
    match Term::holds(Operator::Less, a, b) {
        true => Ordering::Less,
        false if Term::holds(Operator::Less, b, a) => Ordering::Greater,
        false => Ordering::Equal,
    }
}

/// `value`, or its number if it is a term. The compiler puts this round each index and `switch`.
pub(super) fn resolved(value: Dynamic) -> Dynamic {
    let number = value.read_lock::<Term>().map(|term| term.resolve());
    number.map_or(value, Dynamic::from_int)
}

/// `value`, or its sign if it is a term, which is all that a sort asks of its comparer.
pub(super) fn signed(value: Dynamic) -> Dynamic {
    let sign = value.read_lock::<Term>().map(|term| order(&term, &0.into()) as INT);
    sign.map_or(value, Dynamic::from_int)
}

fn apply(operator: Operator, a: &Term, b: &Term) -> Outcome<Term> {
    Ok(Term::apply(operator, a, b).ok_or(Term::REFUSAL)?)
}

/// Registers `name` for two terms, and for a term on either side of a number.
fn binary(
    engine: &mut Engine,
    name: &str,
    body: impl Fn(&Term, &Term) -> Outcome<Dynamic> + Copy + 'static,
) {
    engine
        .register_fn(name, move |a: Term, b: Term| body(&a, &b))
        .register_fn(name, move |a: Term, b: INT| body(&a, &b.into()))
        .register_fn(name, move |a: INT, b: Term| body(&a.into(), &b));
}
