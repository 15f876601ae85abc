//! The rows of a formula for people: one function, with a line to each piece.

use itertools::Itertools;

use super::escape::latex_text;
use super::text_table::{mention, written_formula};
use super::{Field, Row, Value, plain};
use crate::formula::Notation;

/// The most pieces in one `cases`, which cannot run over a page.
const PIECES_PER_DISPLAY: usize = 12;

/// The rows in `notation`, if they are all pieces with all their fields.
pub(super) fn render(fields: &[Field], rows: &[Row], notation: Notation) -> Option<String> {
    let has_all = ["of", "modulus", "residue", "last", "formula", "status", "reason"]
        .iter()
        .all(|name| fields.iter().any(|field| field.name == *name));
    if !has_all || rows.iter().any(|row| *row.get("first") == Value::Null) {
        return None;
    }
    let caption = |row: &Row| {
        let parameters = fields.iter().filter(|field| field.column.parameter);
        parameters.filter_map(|field| mention(&field.of(row), &field.column)).join(", ")
    };
    let is_latex = notation == Notation::Latex;
    let escape = |text: &str| if is_latex { latex_text(text) } else { text.into() };
    let comment = if is_latex { "% " } else { "" };
    let mut parts = Vec::from_iter(is_latex.then(|| r"% \usepackage{amsmath}".to_owned()));
    for formula in rows.chunk_by(|a, b| caption(a) == caption(b)) {
        parts.push(format!("{comment}{}", escape(&caption(&formula[0]))));
        // The pieces of a limit are few, and each states its own residue class.
        let is_limit = *formula[0].get("of") == "limit".into();
        for pieces in formula.chunk_by(|a, b| is_limit || a.get("residue") == b.get("residue")) {
            match notation {
                Notation::Text => parts.push(lines(pieces, is_limit)),
                Notation::Latex => {
                    parts.extend(pieces.chunks(PIECES_PER_DISPLAY).map(|it| cases(it, is_limit)));
                }
            }
        }
        let grounds = formula.iter().map(|row| {
            let line = format!("{}: {}", status(row), plain(row.get("reason")));
            let options = textwrap::Options::new(100).initial_indent(comment);
            textwrap::fill(&escape(&line), options.subsequent_indent(comment))
        });
        parts.push(grounds.unique().join("\n"));
    }
    Some(parts.join(if is_latex { "\n" } else { "\n\n" }))
}

fn status(row: &Row) -> String {
    Some(plain(row.get("status"))).filter(|it| !it.is_empty()).unwrap_or("unknown".into())
}

/// The range of a piece, and its residue class unless that is every number.
fn conditions(row: &Row, is_limit: bool, notation: Notation) -> (String, Option<String>) {
    let [first, last, residue, modulus] =
        ["first", "last", "residue", "modulus"].map(|name| plain(row.get(name)));
    let x = if is_limit { 'k' } else { 'd' };
    let (at_most, at_least, class) = match notation {
        Notation::Text => ("≤", "≥", format!("{x} ≡ {residue} (mod {modulus})")),
        Notation::Latex => (r"\le", r"\ge", format!(r"{x} \equiv {residue} \pmod{{{modulus}}}")),
    };
    let range = match &*last {
        "" => format!("{x} {at_least} {first}"),
        _ if last == first => format!("{x} = {first}"),
        _ => format!("{first} {at_most} {x} {at_most} {last}"),
    };
    (range, (!["", "1"].contains(&&*modulus)).then_some(class))
}

fn lines(pieces: &[Row], is_limit: bool) -> String {
    let range = |row| match conditions(row, is_limit, Notation::Text) {
        (range, Some(class)) if is_limit => format!("{range}, {class}"),
        (range, _) => range,
    };
    let width = pieces.iter().map(|row| range(row).chars().count()).max().unwrap_or(0);
    let next = pieces.iter().map(|row| status(row).len()).max().unwrap_or(0);
    let lines = pieces.iter().map(|row| {
        let formula = written_formula(row.get("formula"), Notation::Text).unwrap_or_default();
        format!("{:width$}  {:next$}  {formula}", range(row), status(row)).trim_end().to_owned()
    });
    let class = conditions(&pieces[0], is_limit, Notation::Text).1.filter(|_| !is_limit);
    class.into_iter().chain(lines).join("\n")
}

/// A display for `amsmath`. A piece that is not proved says so.
fn cases(pieces: &[Row], is_limit: bool) -> String {
    let line = |row: &Row| {
        let (mut range, class) = conditions(row, is_limit, Notation::Latex);
        range.extend(class.filter(|_| is_limit).map(|class| format!(r",\ {class}")));
        range.extend((status(row) == "conjectured").then_some(r" \text{ (conjectured)}"));
        let formula = written_formula(row.get("formula"), Notation::Latex)
            .unwrap_or(r"\text{unknown}".into());
        format!("  {formula} & {range}")
    };
    let class = conditions(&pieces[0], is_limit, Notation::Latex).1.filter(|_| !is_limit);
    let lead = class.map(|class| format!("For ${class}$,\n")).unwrap_or_default();
    let name = if is_limit { r"d_{\max}(k)" } else { "w(d)" };
    let lines = pieces.iter().map(line).join(" \\\\[1ex]\n");
    format!("{lead}\\[\n{name} = \\begin{{cases}}\n{lines}\n\\end{{cases}}\n\\]")
}
