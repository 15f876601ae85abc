//! Comparisons and arithmetic that fail where Rhai's own give a wrong answer in silence.
//!
//! Rhai calls values of unlike types unequal, and lets a shift overflow. Its functions on lists and
//! maps, such as `contains`, compare their items with the `==` that is registered here.

use std::cmp::Ordering;
use std::ops::Range;

use num_integer::Integer;
use rhai::{Array, Dynamic, Engine, EvalAltResult, FLOAT, FuncRegistration, INT};

use super::limits::Outcome;
use super::words::{kind, written};
use crate::rules::Face;

/// The name of the function that a script's `sign` calls. Rhai knows no shortcut for that name.
pub(super) fn checked(sign: &str) -> String {
    format!("operator {sign}")
}

pub(super) fn register(engine: &mut Engine) {
    let comparisons = [
        ("==", Ordering::is_eq as fn(Ordering) -> bool, Face::eq as fn(&Face, &Face) -> bool),
        ("!=", Ordering::is_ne, Face::ne),
        ("<", Ordering::is_lt, Face::lt),
        ("<=", Ordering::is_le, Face::le),
        (">", Ordering::is_gt, Face::gt),
        (">=", Ordering::is_ge, Face::ge),
    ];
    for (sign, holds, of_cards) in comparisons {
        for name in [sign, &checked(sign)] {
            // Rhai finds a function sooner if its types are exact.
            engine.register_fn(name, move |a: INT, b: INT| holds(a.cmp(&b)));
            engine.register_fn(name, move |a: Face, b: Face| of_cards(&a, &b));
            engine.register_fn(name, move |a: Dynamic, b: Dynamic| match sign {
                "==" => equal(&a, &b),
                "!=" => equal(&a, &b).map(|equal| !equal),
                _ => order(&a, &b).map(holds),
            });
        }
    }
    // Rhai's own stops at the first difference.
    engine.register_fn("==", |a: &mut Array, b: Array| lists_equal(a, &b));
    for (sign, shift) in [("<<", shift_left as fn(_, _) -> _), (">>", shift_right)] {
        engine.register_fn(checked(sign), shift);
        let assign = move |a: &mut INT, b: INT| shift(*a, b).map(|shifted| *a = shifted);
        let registration = FuncRegistration::new(format!("{sign}=")).with_purity(false);
        registration.register_into_engine(engine, assign);
    }
    engine.register_fn("mod", modulo).register_fn("to_int", truncate);
}

/// Whether two values are equal. Anything may be compared with `()`, which stands for a gap.
pub(super) fn equal(a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
    if a.is_unit() || b.is_unit() {
        return Ok(a.is_unit() && b.is_unit());
    }
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        return lists_equal(&a, &b);
    }
    if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        let shared = a.iter().filter_map(|(key, value)| Some((value, b.get(key)?)));
        return all_equal(shared).map(|equal| equal && a.keys().eq(b.keys()));
    }
    if let (Some(a), Some(b)) = (a.read_lock::<Range<INT>>(), b.read_lock::<Range<INT>>()) {
        return Ok(*a == *b);
    }
    order(a, b).map(Ordering::is_eq)
}

fn lists_equal(a: &[Dynamic], b: &[Dynamic]) -> Outcome<bool> {
    Ok(all_equal(a.iter().zip(b))? && a.len() == b.len())
}

/// Every pair is compared, so that a difference in one does not hide unlike types in a later one.
fn all_equal<'a>(mut pairs: impl Iterator<Item = (&'a Dynamic, &'a Dynamic)>) -> Outcome<bool> {
    pairs.try_fold(true, |so_far, (a, b)| Ok(equal(a, b)? && so_far))
}

/// The order of two numbers, two cards, two truth values or two texts.
fn order(a: &Dynamic, b: &Dynamic) -> Outcome<Ordering> {
    let is_text = |value: &Dynamic| value.is_string() || value.is_char();
    let order = if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Some(a.cmp(&b))
    } else if let (Some(a), Some(b)) = (a.read_lock::<Face>(), b.read_lock::<Face>()) {
        Some(Face::cmp(&a, &b))
    } else if let (Ok(a), Ok(b)) = (a.as_bool(), b.as_bool()) {
        Some(a.cmp(&b))
    } else if let (Some(a), Some(b)) = (decimal(a), decimal(b)) {
        // Like Rhai, this takes decimal numbers that differ only by rounding as equal.
        let scale = if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
        if (a - b).abs() / scale <= FLOAT::EPSILON {
            Some(Ordering::Equal)
        } else {
            a.partial_cmp(&b)
        }
    } else {
        (is_text(a) && is_text(b)).then(|| a.to_string().cmp(&b.to_string()))
    };
    order.ok_or_else(|| incomparable(a, b))
}

pub(super) fn decimal(value: &Dynamic) -> Option<FLOAT> {
    value.as_float().or_else(|_| value.as_int().map(|number| number as FLOAT)).ok()
}

fn incomparable(a: &Dynamic, b: &Dynamic) -> Box<EvalAltResult> {
    let advice = match (kind(a), kind(b)) {
        ("a card", "a number") | ("a number", "a card") => "; use its index or its rank",
        ("text", "a number") | ("a number", "text") => "; ranks and suits are numbers",
        ("nothing", _) | (_, "nothing") => "; test for () with == first",
        (a, b) if a == b => ", but they have no order",
        _ => "",
    };
    let values = format!("{} and {}", written(a), written(b));
    format!("{} is compared with {}{advice}: {values}", kind(a), kind(b)).into()
}

fn shift_left(number: INT, distance: INT) -> Outcome<INT> {
    let bits = bits(distance)?.min(INT::BITS);
    let shifted = INT::try_from(i128::from(number) << bits);
    shifted.map_err(|_| format!("Shift overflow: {number} << {distance}").into())
}

fn shift_right(number: INT, distance: INT) -> Outcome<INT> {
    Ok(number >> bits(distance)?.min(INT::BITS - 1))
}

fn bits(distance: INT) -> Outcome<u32> {
    if distance < 0 {
        return Err(format!("Shift by a negative number: {distance}").into());
    }
    Ok(distance.try_into().unwrap_or(u32::MAX))
}

/// The remainder that has the sign of `modulus`, as in Python. That of `%` has the sign of `number`.
fn modulo(number: INT, modulus: INT) -> Outcome<INT> {
    match modulus {
        0 => Err(format!("Division by zero: mod({number}, 0)").into()),
        // The least integer cannot be divided by it.
        -1 => Ok(0),
        _ => Ok(number.mod_floor(&modulus)),
    }
}

fn truncate(number: FLOAT) -> Outcome<INT> {
    num_traits::cast(number).ok_or_else(|| format!("Integer overflow: to_int({number})").into())
}
