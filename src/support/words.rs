//! Counts and other people's text, as they stand in a sentence.

use std::fmt::Display;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};

/// The most digits of a number that a sentence writes in full.
const FULL_DIGITS: usize = 40;

/// A count with its digits in threes, for people: `2,598,960`.
pub(crate) fn grouped(count: &impl Display) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A count for a sentence: in full, or by its ends and its length if it is very long.
pub(crate) fn brief(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() <= FULL_DIGITS {
        return grouped(&digits);
    }
    let (head, tail) = (&digits[..6], &digits[digits.len() - 6..]);
    format!("{head}…{tail} ({} digits)", grouped(&digits.len()))
}

/// `1 pair`, `3 pairs`.
pub(crate) fn counted(count: impl Into<BigUint>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", brief(&count), if count.is_one() { "" } else { "s" })
}

/// A percentage to so many `places`, which is `100%` or `0%` only when that is exact.
pub(crate) fn percentage(rate: &BigRational, places: usize) -> String {
    let unit = 10_i64.pow(places as u32);
    // In integers, since a product of fractions is reduced, which is slow on long ones.
    let units: BigInt = (rate.numer() * (200 * unit) + rate.denom()) / (rate.denom() * 2);
    let written = |units: i64| format!("{}.{:0places$}%", units / unit, units % unit);
    match units.to_i64().unwrap_or(i64::MAX) {
        _ if rate.is_one() => "100%".into(),
        _ if rate.is_zero() => "0%".into(),
        0 => format!("<{}", written(1)),
        units if units == 100 * unit => format!(">{}", written(units - 1)),
        units => written(units),
    }
}

/// `text` with each `‹name›` or `‹name=value›` put as `word` gives it.
pub(crate) fn worded(text: &str, mut word: impl FnMut(&str, Option<&str>) -> String) -> String {
    let mut parts = text.split('‹');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let (mark, rest) = part.split_once('›').unwrap_or(("", part));
        let (name, value) = mark.split_once('=').map_or((mark, None), |(n, v)| (n, Some(v)));
        let is_name = !name.is_empty() && name.bytes().all(|c| c.is_ascii_lowercase() || c == b'_');
        if is_name { text + &word(name, value) + rest } else { text + "‹" + part }
    })
}

/// `text` with its parameters as the command line has them: `--layout circle`.
pub(crate) fn with_flags(text: &str) -> String {
    worded(text, |name, value| {
        [&*format!("--{}", name.replace('_', "-"))].into_iter().chain(value).join(" ")
    })
}

/// Someone's `text` in backquotes, made short and harmless enough for a line of a message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = String::new();
    for c in text.chars().take(LONGEST) {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}

/// `lines` of working, numbered from 1 and set in by `indent` spaces.
pub(crate) fn numbered(lines: &[impl std::fmt::Display], indent: usize) -> String {
    lines.iter().zip(1..).map(|(line, step)| format!("{:indent$}{step}. {line}\n", "")).collect()
}
