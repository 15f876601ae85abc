//! Tables in LaTeX, as plain `booktabs` that an author can edit. TeX does the fitting, and the
//! estimates here only choose the environment.
//!
//! A column of long text is an `X` column of `tabularx`. A table that is longer than a page is a
//! `longtable`, or with `X` columns an `xltabular`. A shorter one that may be too wide is scaled by
//! `adjustbox`. Columns that would need more scaling than can be read go into several tables.

use itertools::Itertools;

use super::escape::{character, latex_text, source};
use super::text_table::{TextColumn, TextTable, headings, numbered};

/// The width of the text in the class `article` at 10, 11 or 12 points. All widths are in ems.
const LINE: f64 = 31.0;
/// The most width that is scaled down to a line.
const SCALED: f64 = 1.4 * LINE;
/// The space round a column.
const GAP: f64 = 1.2;
/// The least width of an `X` column.
const WRAPPED: f64 = 13.0;
/// A cell that is wider becomes a note, which unlike a cell can run over a page.
const LONGEST_CELL: f64 = 10.0 * WRAPPED;
/// The lines of rows that fit on a page.
const PAGE: f64 = 34.0;
/// TeX reads each line of its source into a buffer of fixed size, so very long ones are broken.
const SOURCE_LINE: usize = 2_000;

pub(super) fn render(mut table: TextTable) -> String {
    let mut notes = Vec::new();
    for column in &mut table.columns {
        column.move_to_notes(&mut notes, |text| width(text) > LONGEST_CELL);
    }
    let is_long = height(&table) > PAGE;
    let most = if is_long { LINE } else { SCALED };
    let names = table.name_rows(least_width, most, most - WRAPPED - GAP);
    let mut packages = vec!["booktabs"];
    let mut parts = Vec::new();
    for block in table.blocks(names, least_width, most) {
        parts.push(tabular(&block, table.across.as_deref(), is_long, &mut packages));
    }
    let legend = table.legend().map(|(title, meaning)| (title + ":", meaning));
    let below = numbered(notes).chain(legend);
    let below: String = below
        .map(|(mark, text)| format!("{} {}\\par\n", latex_text(&mark), latex_text(&text)))
        .collect();
    parts.extend((!below.is_empty()).then(|| format!("{{\\footnotesize\\raggedright\n{below}}}")));

    let mut text = format!("% \\usepackage{{{}}}\n", packages.iter().unique().format(","));
    if !table.caption.is_empty() {
        text += &format!("% {}\n", latex_text(&table.caption));
    }
    let lines = textwrap::Options::new(SOURCE_LINE).break_words(false);
    let lines = lines.word_splitter(textwrap::WordSplitter::NoHyphenation);
    text + &textwrap::fill(&parts.join("\n\n\\medskip\n"), lines)
}

/// About how wide `text` is in Computer Modern.
fn width(text: &str) -> f64 {
    let letter = |letter: char| match letter {
        ' ' | ',' | '.' | ':' | '-' | '(' | ')' | 'f' | 'i' | 'j' | 'l' | 'r' | 's' | 't' => 0.36,
        'M' | 'W' | 'm' | 'w' => 1.0,
        '0'..='9' | 'a'..='z' => 0.52,
        _ if !letter.is_ascii() && character(letter).contains("U+") => 5.5,
        _ => 0.8,
    };
    text.lines().map(|line| line.chars().map(letter).sum()).fold(0.0, f64::max)
}

/// The width of `column` if no text in it is wrapped.
fn natural_width(column: &TextColumn) -> f64 {
    column.texts().map(|text| width(text)).fold(0.0, f64::max) + GAP
}

fn least_width(column: &TextColumn) -> f64 {
    natural_width(column).min(WRAPPED + GAP)
}

/// About how many lines the rows take, when the `X` columns share the width that is left.
fn height(table: &TextTable) -> f64 {
    let wrapped = table.columns.iter().filter(|it| natural_width(it) > least_width(it)).count();
    let left = (LINE - table.columns.iter().map(least_width).sum::<f64>()).max(0.0);
    let lines = |text: &str| (width(text) / (WRAPPED + left / wrapped.max(1) as f64)).ceil();
    let row = |row: usize| table.columns.iter().map(|it| lines(&it.cells[row])).fold(1.0, f64::max);
    (0..table.rows).map(row).sum()
}

/// One table of `columns`, which adds the `packages` that it needs. `across` stands over the
/// headings of all columns but the first.
fn tabular(
    columns: &[&TextColumn],
    across: Option<&str>,
    is_long: bool,
    packages: &mut Vec<&str>,
) -> String {
    let is_wide = columns.iter().copied().map(natural_width).sum::<f64>() > LINE;
    let alignment = |column: &&TextColumn| match (
        is_wide && natural_width(column) > least_width(column),
        column.is_numeric(),
    ) {
        (true, true) => r">{\raggedleft\arraybackslash}X",
        (true, false) => r">{\raggedright\arraybackslash}X",
        (false, true) => "r",
        (false, false) => "l",
    };
    let alignment: String = columns.iter().map(alignment).collect();
    let lines_wide = columns.iter().copied().map(least_width).sum::<f64>() / LINE;
    let is_scaled = lines_wide > 1.0 && !is_long;
    let (name, width) = match (alignment.contains('X'), is_long) {
        (false, false) => ("tabular", String::new()),
        (false, true) => ("longtable", String::new()),
        (true, false) if is_scaled => ("tabularx", format!(r"{{{lines_wide:.2}\linewidth}}")),
        (true, false) => ("tabularx", r"{\linewidth}".into()),
        (true, true) => ("xltabular", r"{\linewidth}".into()),
    };
    packages.extend((name != "tabular").then_some(name));
    packages.extend(is_scaled.then_some("adjustbox"));

    let mut lines = vec![format!(r"\begin{{{name}}}{width}{{{alignment}}}"), r"\toprule".into()];
    if let (Some(across), last @ 2..) = (across, columns.len()) {
        let (span, across) = (last - 1, latex_text(across));
        lines.push(format!(r" & \multicolumn{{{span}}}{{c}}{{{across}}} \\"));
        lines.push(format!(r"\cmidrule(l){{2-{last}}}"));
    }
    lines.extend(
        headings(columns).map(|line| line.into_iter().map(latex_text).join(" & ") + r" \\"),
    );
    lines.push(if is_long { r"\midrule\endhead" } else { r"\midrule" }.into());
    for row in 0..columns[0].cells.len() {
        lines
            .push(columns.iter().map(|it| source(&it.cells[row], it.content)).join(" & ") + r" \\");
    }
    lines.extend([r"\bottomrule".into(), format!(r"\end{{{name}}}")]);
    match lines.join("\n") {
        table if is_scaled => format!(
            "\\noindent\\begin{{adjustbox}}{{max width=\\linewidth}}\n{table}\n\\end{{adjustbox}}"
        ),
        table if name == "tabularx" => format!("\\noindent\n{table}"),
        table => table,
    }
}
