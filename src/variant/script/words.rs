//! Rhai's errors and values in this crate's words.

use std::any::type_name;
use std::ops::{Range, RangeInclusive};

use itertools::Itertools;
use rhai::{Dynamic, EvalAltResult, FnPtr, INT, ParseErrorType, Position};

use super::limits::{Limits, MAX_CALLS_DEEP, MAX_NESTING, MAX_VARIABLES};
use super::ranges::Steps;
use crate::rules::Face;
use crate::words::grouped;

/// The most characters of a cause, which may hold whatever a script throws.
const LONGEST: usize = 300;

/// Why the script `text` failed, where `error` is the innermost of the [`causes`].
pub(super) fn cause(error: &EvalAltResult, text: &str, limits: &Limits) -> String {
    use EvalAltResult::*;
    let cause = match error {
        ErrorTerminated(..) => format!(
            "one call may take {} steps and {} s; is there an endless loop?",
            grouped(&limits.steps),
            limits.time.as_secs_f64(),
        ),
        ErrorDataTooLarge(..) => format!(
            "a list, map or string has grown past the limit of {} items",
            grouped(&limits.size)
        ),
        ErrorStackOverflow(_) => format!(
            "calls are nested past the limit of {MAX_CALLS_DEEP}; is there an endless recursion?"
        ),
        ErrorTooManyVariables(_) => {
            format!("a function has passed the limit of {MAX_VARIABLES} variables")
        }
        ErrorParsing(ParseErrorType::ExprTooDeep, _) => format!(
            "expressions and blocks are nested past the limit of {MAX_NESTING} levels; each \
                else if, and each operator of a chain, is a level, so use a switch, a list or a loop"
        ),
        ErrorParsing(fault, position) => {
            format!("syntax error: {}", stray(text, *position).unwrap_or(fault.to_string()))
        }
        ErrorDataRace(..) => "a closure uses the list whose method calls it; write \
                list.filter(f) as filter(list, f), or let the closure use a copy"
            .into(),
        ErrorFunctionNotFound(what, _) if what.contains(type_name::<Face>()) => {
            "cards are sorted with a closure, as in sort(|a, b| a.index - b.index)".into()
        }
        ErrorFunctionNotFound(what, _) if what.starts_with("anon$") => {
            "a closure has the wrong number of parameters; that of sort has two".into()
        }
        ErrorRuntime(thrown, _) if thrown.is_string() => thrown.to_string(),
        ErrorRuntime(thrown, _) => written(thrown),
        other => other.to_string().replace(&format!(" ({})", other.position()), ""),
    };
    cause.replace(type_name::<Face>(), "card").chars().take(LONGEST).collect()
}

/// `error`, the error that it wraps, and so on down to the first.
pub(super) fn causes(error: &EvalAltResult) -> impl Iterator<Item = &EvalAltResult> {
    std::iter::successors(Some(error), |error| match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => Some(inner),
        EvalAltResult::ErrorSystem(_, inner) => inner.downcast_ref(),
        _ => None,
    })
}

/// Words for the character at `position`, if it is not printable ASCII. Such a character comes with
/// pasted text, and is invisible or looks like another.
fn stray(text: &str, position: Position) -> Option<String> {
    let line = text.lines().nth(position.line()? - 1)?;
    let column = position.position()?;
    let stray = line.chars().nth(column - 1).filter(|c| !matches!(c, ' '..='~'))?;
    let name = match stray {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => "a no-break space".into(),
        '\u{200b}' | '\u{feff}' => "a zero-width space".into(),
        _ if stray.is_whitespace() => "a special space".into(),
        _ if stray.escape_debug().len() > 1 => "an invisible character".into(),
        _ => format!("`{stray}`"),
    };
    Some(format!("column {column} has {name} (U+{:04X}); use plain ASCII there", u32::from(stray)))
}

/// The type of `value`, as a sentence names it.
pub(super) fn kind(value: &Dynamic) -> &'static str {
    match value.type_name() {
        _ if value.is::<Face>() => "a card",
        _ if value.is::<FnPtr>() => "a function",
        _ if value.is::<Range<INT>>() || value.is::<RangeInclusive<INT>>() => "a range",
        _ if value.is::<Steps>() => "a range",
        "()" => "nothing",
        "bool" => "true or false",
        "i64" => "a number",
        "f64" => "a decimal number",
        "string" | "char" => "text",
        "array" => "a list",
        "map" => "a map",
        other => other,
    }
}

/// `value` as a script would write it, with each card as `card` and its index.
pub(super) fn written(value: &Dynamic) -> String {
    if let Some(card) = value.read_lock::<Face>() {
        format!("card {}", card.index())
    } else if let Ok(list) = value.as_array_ref() {
        format!("[{}]", list.iter().map(written).join(", "))
    } else if let Ok(map) = value.as_map_ref() {
        let mut entries = map.iter().map(|(key, value)| format!("{key}: {}", written(value)));
        format!("#{{{}}}", entries.join(", "))
    } else if value.is::<Steps>() || value.is::<FnPtr>() {
        kind(value).into()
    } else {
        format!("{value:?}")
    }
}
