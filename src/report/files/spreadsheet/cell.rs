//! What spreadsheets and data frames do to a cell.

use itertools::Itertools;

/// `cell` without its padding, and without the `="…"` that keeps a spreadsheet from reading it.
#[inline]
pub(crate) fn unwrapped(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// Whether `cell` is `name`, but for case, padding and marks such as quotes or a colon.
pub(crate) fn names(cell: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    letters(cell).eq(letters(name))
}

/// Whether `cell` is empty, or is how a program or a person writes that it is, or rules a line.
#[inline]
pub(crate) fn is_blank(cell: &str) -> bool {
    const MARKS: [&str; 5] = ["NA", "N/A", "#N/A", "NaN", "NULL"];
    cell.chars().all(|c| matches!(c, '-' | '–' | '—' | ':' | '='))
        || MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// `cell` without what a spreadsheet adds to a whole number: `'7`, `7.0`, `7,00` and `7E+00` are 7.
pub(crate) fn unformatted(cell: &str) -> &str {
    let cell = unmarked(cell);
    // A larger exponent may have lost digits.
    let cell = cell.strip_suffix("E+00").or_else(|| cell.strip_suffix("e+00")).unwrap_or(cell);
    let whole = cell.split_once(['.', ',']).filter(|(whole, zeros)| {
        is_number(whole)
            && !zeros.is_empty()
            && zeros.len() != 3
            && zeros.bytes().all(|b| b == b'0')
    });
    whole.map_or(cell, |(whole, _)| whole)
}

/// `cell` without the apostrophe that tells a spreadsheet that it is text.
#[inline]
pub(crate) fn unmarked(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| !rest.contains('\'')).unwrap_or(cell)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What stands for a formula in a workbook that was written without its value.
pub(crate) const UNCALCULATED: &str = "#UNCALCULATED!";

/// Whether `cell` is what a formula gives in place of a value, such as `#REF!` or `Err:502`.
#[inline]
pub(crate) fn is_formula_error(cell: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|b| b.is_ascii_uppercase() || b"/0".contains(&b));
    match cell.strip_prefix('#') {
        Some(rest) => {
            rest == "N/A"
                || rest.strip_suffix(['!', '?']).is_some_and(|it| it.len() > 2 && is_name(it))
        }
        None => cell.strip_prefix("Err:").is_some_and(is_number),
    }
}

/// For a `cell` that could not be read: if it is the failure of a formula, or a spreadsheet seems to
/// have made a time or a date of it, a clause that says so and what to do.
pub(crate) fn mangled(cell: &str) -> Option<String> {
    if cell == UNCALCULATED {
        return Some(
            "its formula has no value yet; open the file in a spreadsheet and save it".into(),
        );
    } else if is_formula_error(cell) {
        return Some("its formula has failed".into());
    }
    let lower = cell.to_lowercase();
    let words = lower.split_whitespace().collect_vec();
    let kind = if words.iter().any(|word| is_time(word)) {
        "time"
    } else {
        (words.iter().any(|word| is_date(word)) || names_month(&lower)).then_some("date")?
    };
    Some(format!(
        "a spreadsheet seems to have turned it into a {kind}; format the column as text before \
         typing or importing it"
    ))
}

/// `2:01`, `02:01:00`, or a time as the part of a day, `0.0840277`.
fn is_time(word: &str) -> bool {
    let word = word.trim_end_matches(['a', 'p', 'm']);
    let clock = word.split([':', '.']).collect_vec();
    match clock[..] {
        _ if !clock.iter().all(|part| is_number(part)) => false,
        [_, minutes, ..] if word.contains(':') => {
            minutes.len() == 2 && (minutes.starts_with('0') || clock.len() > 2)
        }
        [days, part] => days.len() <= 2 && part.len() >= 5,
        _ => false,
    }
}

/// `2024-01-02`, `1/2/2024`, `01.02.24`, `01/02`.
fn is_date(word: &str) -> bool {
    let parts = word.split(['-', '/', '.']).collect_vec();
    let padded = |part: &&str| part.len() == 2 && part.starts_with('0');
    let year = |part: &&str| part.len() == 4 && (part.starts_with("19") || part.starts_with("20"));
    parts.iter().all(|part| is_number(part))
        && match parts[..] {
            [_, _] => padded(&parts[0]),
            [_, _, last] => parts.iter().any(|part| padded(part) || year(part)) || last.len() == 2,
            _ => false,
        }
}

/// `2-jan`, `feb 1`, `1月2日`.
fn names_month(text: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october \
                          november december";
    let is_month = |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|m| m.starts_with(word));
    text.contains(|c: char| c.is_ascii_digit())
        && (text.contains('月') || text.split(|c: char| !c.is_alphabetic()).any(is_month))
}
