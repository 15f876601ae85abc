//! The values of a key as people type them: lists and ranges, sizes and times.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;

use super::{Key, Kind};
use crate::output::{Value, plain};
use crate::{Error, Result};

/// Parsing is quadratic in the digits, so their number has a bound.
pub(crate) const MAX_DIGITS: usize = 10_000;

/// The value of a key, or a list such as `row,circle` or `3,5,50..60` that is never written out.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Values {
    /// Each word or range, as its place in the list and its first value.
    items: Vec<(BigUint, Value)>,
    pub(super) len: BigUint,
}

impl Values {
    /// Reads the value of `key` from `words`, of which only lists have several.
    pub(super) fn parse(key: &Key, words: &[String]) -> Result<Self> {
        let values = match (key.kind, words) {
            _ if key.takes_list() => Self::list(key, &words.join(",")),
            (Kind::Integer, [text]) => whole(text).map(Self::one),
            (Kind::Bytes, [text]) => bytes(text).map(Self::one),
            (Kind::Seconds, [text]) => seconds(text).map(Self::one),
            (Kind::Path, [text]) if text.is_empty() => Err("the file name is empty".into()),
            (Kind::Words, _) | (Kind::Text | Kind::Path, [_]) => Ok(Self::one(words.join(" "))),
            _ if key.spaced => Ok(Self::one(words.join(" "))),
            _ => Err("it takes one value, not a list".into()),
        };
        let or = key.word.map(|word| format!(" (it also takes `{word}`)")).unwrap_or_default();
        values.map_err(|cause| Error::Invalid(format!("{}: {cause}{or}", key.mention())))
    }

    pub(super) fn one(value: impl Into<Value>) -> Self {
        Self { items: vec![(BigUint::ZERO, value.into())], len: BigUint::one() }
    }

    /// One value, or several between commas.
    fn list(key: &Key, text: &str) -> Result<Self, String> {
        let items = text.trim().trim_end_matches(',').split(',').collect_vec();
        let is_group = |item: &&str| item.len() == 3 && item.starts_with('0');
        if key.kind == Kind::Numbers && items.iter().skip(1).any(is_group) {
            return Err(format!(
                "commas separate the numbers of a list, so {text:?} is ambiguous; \
                 write a large number without them"
            ));
        }
        let mut list = Self { items: Vec::new(), len: BigUint::ZERO };
        for item in items {
            let (first, count) = match (key.kind, choose(key.word.as_slice(), item)) {
                (_, Ok(word)) => (word.into(), One::one()),
                (Kind::Choice(words), _) => (choose(words, item)?.into(), One::one()),
                (Kind::Numbers, _) => range(item)?,
                _ => ((choose(&["true", "false"], item)? == "true").into(), One::one()),
            };
            list.items.push((list.len.clone(), first));
            list.len += count;
        }
        Ok(list)
    }

    /// The value at `place`, which must be below the length.
    pub(super) fn get(&self, place: &BigUint) -> Value {
        match &self.items[self.items.partition_point(|item| item.0 <= *place) - 1] {
            (start, Value::Whole(first)) => (place - start + first.magnitude()).into(),
            (_, other) => other.clone(),
        }
    }

    /// Whether it is a list with more in it than numbers.
    pub(super) fn lists_words(&self) -> bool {
        self.items.len() > 1 && self.items.iter().any(|item| !matches!(item.1, Value::Whole(_)))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ends = self.items.iter().skip(1).map(|item| &item.0).chain([&self.len]);
        let items = self.items.iter().zip(ends).map(|((_, first), end)| {
            [first, &self.get(&(end - 1_u32))].into_iter().dedup().map(plain).join("..")
        });
        write!(f, "{}", items.format(","))
    }
}

fn choose(words: &[&'static str], text: &str) -> Result<&'static str, String> {
    let found = words.iter().find(|word| word.eq_ignore_ascii_case(text.trim()));
    found.copied().ok_or_else(|| format!("{text:?} is not one of {}", words.iter().join(", ")))
}

/// The first number and the length of an inclusive range, or of one number.
fn range(text: &str) -> Result<(Value, BigUint), String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let (first, last) = (whole(first)?, whole(last.strip_prefix('=').unwrap_or(last))?);
    if last < first {
        return Err(format!("the range {first}..{last} is empty; write {last}..{first}"));
    }
    Ok(((&first).into(), last - first + 1_u32))
}

/// A whole number, which may have `_` between its digits or be written like `1e9`.
fn whole(text: &str) -> Result<BigUint, String> {
    let text = text.trim();
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let plain = text.replace('_', "");
    let (digits, zeros) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    if !is_digits(digits) || !is_digits(zeros) {
        return Err(match text.split_once('-') {
            _ if text.is_empty() => "a number is missing".into(),
            Some(("", rest)) if is_digits(rest) => format!("{text} is negative"),
            Some((first, last)) if is_digits(first) && is_digits(last) => {
                format!("{text:?} is not a whole number; a range is written {first}..{last}")
            }
            _ => format!("{text:?} is not a whole number"),
        });
    }
    let too_long = || format!("a number may have at most {MAX_DIGITS} digits");
    let zeros: u16 = zeros.parse().map_err(|_| too_long())?;
    if digits.len() + usize::from(zeros) > MAX_DIGITS {
        return Err(too_long());
    }
    let number: BigUint = digits.parse().map_err(|_| too_long())?;
    Ok(number * BigUint::from(10_u32).pow(zeros.into()))
}

/// A quantity that is not negative, times the worth of its unit.
fn scaled(text: &str, unit: impl Fn(&str) -> Option<f64>) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let quantity: f64 = number.trim().parse().ok().filter(|quantity| *quantity >= 0.0)?;
    Some(quantity.abs() * unit(&text[number.len()..])?)
}

/// Bytes, from a number of MiB or a size such as `2G` or `1.5GiB`.
fn bytes(text: &str) -> Result<u64, String> {
    let unit = |unit: &str| {
        let power = match unit {
            "k" | "kb" | "kib" => 1,
            "" | "m" | "mb" | "mib" => 2,
            "g" | "gb" | "gib" => 3,
            "t" | "tb" | "tib" => 4,
            _ => return None,
        };
        Some(1024_f64.powi(power))
    };
    let bytes = scaled(text, unit).map(|bytes| bytes as u64);
    bytes.ok_or_else(|| format!("{text:?} is not a number of MiB or a size such as 2G"))
}

/// A length of time, from a number of seconds or a time such as `5m` or `2h`.
fn seconds(text: &str) -> Result<f64, String> {
    /// A longer time is as good as none, and could overflow the clock to which it is added.
    const CENTURY: f64 = 100.0 * 365.0 * 86_400.0;
    let unit = |unit: &str| match unit {
        "" | "s" => Some(1.0),
        "m" | "min" => Some(60.0),
        "h" => Some(3600.0),
        _ => None,
    };
    let time = scaled(text, unit).map(|seconds| seconds.min(CENTURY));
    time.ok_or_else(|| format!("{text:?} is not a number of seconds or a time such as 5m"))
}

/// One of N parts of a job, written and parsed as `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    pub(crate) place: u64,
    pub(crate) count: u64,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        match text.split_once('/').and_then(|(place, count)| number(place).zip(number(count))) {
            Some((place, count)) if (1..=count).contains(&place) => Ok(Self { place, count }),
            _ => Err(Error::Invalid(format!("‹shard› takes I/N with I from 1 to N, not {text:?}"))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.place, self.count)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const DECK: Key = Key::new("deck", Kind::Numbers, "");

    proptest! {
        #![proptest_config(Config {
            cases: 2000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn a_list_holds_its_ranges_written_out(
            runs in prop::collection::vec((0..2000_u64, 0..5_u64), 1..6),
        ) {
            let text = runs.iter().map(|(first, more)| format!("{first} .. {}", first + more)).join(", ");
            let listed = runs.iter().flat_map(|&(first, more)| first..=first + more).collect_vec();
            let numbers = Values::list(&DECK, &text).unwrap();
            prop_assert_eq!(&numbers.len, &listed.len().into());
            for (place, number) in (0_u32..).zip(listed) {
                prop_assert_eq!(numbers.get(&place.into()), number.into());
            }
        }

        #[test]
        fn any_text_is_refused_or_survives_being_written(text in r"([0-9]{1,3}|\.\.|[,.=_ eGé+-]){0,6}") {
            if let Ok(numbers) = Values::list(&DECK, &text) {
                prop_assert_eq!(Values::list(&DECK, &numbers.to_string()), Ok(numbers));
            }
            prop_assert_eq!(bytes(&text).is_ok() && !text.contains('G'), seconds(&text).is_ok());
        }
    }

    #[test]
    fn doubtful_numbers_are_refused() {
        for text in ["", "5..", "9..3", "-1", "3-5", "1.5", "1,000", "1,,2", "1e99999", "1..2..3"] {
            assert!(Values::list(&DECK, text).is_err(), "{text}");
        }
    }

    #[test]
    fn units_are_heeded() {
        assert_eq!(whole("2e3"), whole("2_000"));
        assert_eq!(bytes("2G"), Ok(1 << 31));
        assert_eq!(bytes("1536"), bytes("1.5 GiB"));
        assert_eq!(seconds("1.5m"), Ok(90.0));
        assert!(seconds("1e999").is_ok() && seconds("-1").is_err() && seconds("nan").is_err());
    }
}
