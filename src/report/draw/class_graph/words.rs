//! How a class and its counts are written and coloured.

use num_bigint::BigUint;
use num_traits::Zero;
use petgraph::graph::DiGraph;

use crate::decide::Class;
use crate::draw::canvas::{BLUE, ORANGE, Tone};
use crate::words::grouped;

pub(super) type Classes = DiGraph<Class, BigUint>;

pub(super) fn tone(class: &Class) -> Tone {
    if class.in_cut { ORANGE } else { BLUE }
}

/// The most digits that a picture writes in full.
const FULL_DIGITS: usize = 15;

/// A count in full, or to four figures if it is long: `≈1.978×10¹⁷`.
pub(super) fn short(count: &BigUint) -> String {
    let digits = count.to_string();
    if digits.len() <= FULL_DIGITS {
        return grouped(count);
    }
    let leading = ((digits[..5].parse().unwrap_or(0_u32) + 5) / 10).to_string();
    let exponent = (digits.len() + leading.len() - 5).to_string();
    raised(&format!("≈{}.{}×10^{exponent}", &leading[..1], &leading[1..4]))
}

/// `text` with each `^` and the digits after it written as a superscript.
pub(super) fn raised(text: &str) -> String {
    let mut up = false;
    let raise = |c: char| {
        up = c == '^' || (up && c.is_ascii_digit());
        if up {
            "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c.to_digit(10)? as usize)
        } else {
            Some(c)
        }
    };
    text.chars().filter_map(raise).collect()
}

/// `text`, such that no line is broken at any `joint`.
pub(super) fn unbroken(text: &str, joint: &str) -> String {
    text.replace(joint, &joint.replace(' ', "\u{a0}"))
}

/// What is left of a class after the flow.
pub(super) fn remainder(class: &Class, count: fn(&BigUint) -> String) -> String {
    match (&class.size - &class.used, class.is_hands) {
        (left, true) if left.is_zero() => "all matched".into(),
        (left, false) if left.is_zero() => "all used".into(),
        (left, true) => format!("{} lost", count(&left)),
        (left, false) => format!("{} spare", count(&left)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_counts_are_rounded_to_four_figures() {
        let counts = [999_999_999_999_999_u64, 1_234_500_000_000_000, 99_996_000_000_000_000];
        let expected = ["999,999,999,999,999", "≈1.235×10¹⁵", "≈1.000×10¹⁷"];
        assert_eq!(counts.map(|count| short(&count.into())), expected);
    }
}
