//! A table set for the terminal.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Table, Width, presets};
use itertools::Itertools;
use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};

use super::text_table::{TextColumn, TextTable, headings, numbered};

/// Fixed, so that the output is the same in any terminal and in a file.
const WIDTH: usize = 100;
const GAP: usize = 2;
/// The most [`span`] of the columns on a line, of which the last needs no gap.
const LINE: f64 = (WIDTH + GAP) as f64;
/// A longer word may be broken between lines.
const LONG_WORD: usize = 30;
/// Text up to this long stays in its column even if the table is too wide.
const SHORT_TEXT: usize = 24;
/// In a table that is too wide, a parameter is wrapped at this width.
const PARAMETER: usize = 32;
/// The most width that is repeated in every block. Past it the rows are numbered.
const NAMES: f64 = 60.0;

pub(super) fn render(mut table: TextTable) -> String {
    let mut parts = vec![wrapped(&table.caption, WIDTH)];
    if table.rows == 1 && table.across.is_none() {
        // One row is written with a line to each column.
        parts.push(pairs(table.columns.iter().map(|it| (it.title(), it.cells[0].clone()))));
    } else {
        let notes = take_notes(&mut table.columns);
        let names = wrap_cells(&mut table);
        parts.extend(table.blocks(names, span, LINE).iter().map(|columns| block(columns)));
        parts.push(pairs(numbered(notes)));
    }
    parts.push(pairs(table.legend()));
    parts.iter().filter(|part| !part.is_empty()).join("\n\n")
}

fn bare_table(columns: usize) -> Table {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(vec![""; columns]);
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, GAP as u16)));
    table
}

/// The lines of a [`bare_table`], whose header is empty.
fn text(table: &Table) -> String {
    table.trim_fmt().lines().skip(1).join("\n")
}

fn width(text: &str) -> usize {
    text.lines().map(|line| line.chars().count()).max().unwrap_or(0)
}

/// Names and values in two columns, with long values wrapped.
fn pairs(pairs: impl Iterator<Item = (String, String)>) -> String {
    let (mut table, pairs) = (bare_table(2), pairs.collect_vec());
    let widest = pairs.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
    let most = WIDTH.saturating_sub(widest + GAP).max(1);
    for (name, value) in pairs {
        // The table would cut a long number anywhere, and in time that grows as its square.
        if value.split(' ').any(|word| width(word) > most) {
            let names = [&*name].into_iter().chain(std::iter::repeat(""));
            table.add_rows(names.zip(wrapped(&value, most).lines()).map(<[&str; 2]>::from));
        } else {
            table.add_row([name, value]);
        }
    }
    table.set_content_arrangement(ContentArrangement::Dynamic).set_width((WIDTH + GAP) as u16);
    table.set_constraints([
        ColumnConstraint::ContentWidth,
        ColumnConstraint::LowerBoundary(Width::Fixed(1)),
    ]);
    text(&table)
}

/// `text` in lines of at most `most` characters, broken after a space or a separator if it has one.
fn wrapped(text: &str, most: usize) -> String {
    fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
        // A long number or name is broken only after a separator.
        let parts = |word: &'_ str| if word.len() > LONG_WORD { &[',', '/', '_'][..] } else { &[] };
        Box::new(
            line.split_inclusive(' ')
                .flat_map(move |word| word.split_inclusive(parts(word)))
                .map(Word::from),
        )
    }
    textwrap::fill(
        text,
        Options::new(most)
            .word_separator(WordSeparator::Custom(words))
            .word_splitter(WordSplitter::NoHyphenation),
    )
}

fn wrap(column: &mut TextColumn, most: usize) {
    for cell in &mut column.cells {
        *cell = cell.lines().map(|line| wrapped(line, most)).join("\n");
    }
}

fn column_width(column: &TextColumn) -> usize {
    column.texts().map(|text| width(text)).max().unwrap_or(0)
}

/// The width of `column` with the gap after it.
fn span(column: &TextColumn) -> f64 {
    (column_width(column) + GAP) as f64
}

fn fits(columns: &[TextColumn]) -> bool {
    columns.iter().map(span).sum::<f64>() <= LINE
}

/// While the columns are too wide, replaces the longest texts with the numbers of notes.
fn take_notes(columns: &mut [TextColumn]) -> Vec<String> {
    let mut notes = Vec::new();
    while !fits(columns) {
        let texts = columns.iter_mut().skip(1).filter(|it| !it.is_numeric() && !it.parameter);
        let long = texts.filter(|column| column.cells.iter().any(|text| width(text) > SHORT_TEXT));
        let Some(widest) = long.max_by_key(|column| column_width(column)) else { break };
        widest.move_to_notes(&mut notes, |cell| !cell.is_empty());
    }
    notes
}

/// Wraps the cells so that each column fits beside those that name the rows, and counts the latter.
fn wrap_cells(table: &mut TextTable) -> usize {
    if fits(&table.columns) {
        return 0;
    }
    table.columns.iter_mut().filter(|it| it.parameter).for_each(|column| wrap(column, PARAMETER));
    let count = table.name_rows(span, LINE, NAMES);
    let (names, rest) = table.columns.split_at_mut(count);
    let most = WIDTH - names.iter().map(span).sum::<f64>() as usize;
    rest.iter_mut().for_each(|column| wrap(column, most));
    count
}

fn block(columns: &[&TextColumn]) -> String {
    let mut table = bare_table(columns.len());
    table.add_rows(headings(columns));
    table.add_row(columns.iter().map(|column| "-".repeat(column_width(column))));
    for row in 0..columns[0].cells.len() {
        table.add_row(columns.iter().map(|column| &column.cells[row]));
    }
    for (column, _) in table.column_iter_mut().zip(columns).filter(|(_, it)| it.is_numeric()) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    text(&table)
}
