//! A table set as a Markdown table.

use itertools::Itertools;

use super::text_table::{TextColumn, TextTable};

/// Cells are padded so that the source can be read too, but not to the length of a sentence.
const WIDEST: usize = 30;

pub(super) fn render(table: &TextTable) -> String {
    let columns = table.columns.iter().map(lines).collect_vec();
    let line = |line: usize| format!("| {} |", columns.iter().map(|it| &it[line]).format(" | "));
    let legend = table.legend().map(|(title, meaning)| format!("- {title}: {}", escaped(&meaning)));
    format!("{}\n\n{}", (0..table.rows + 2).map(line).format("\n"), legend.format("\n"))
}

/// The heading, the rule and the cells.
fn lines(column: &TextColumn) -> Vec<String> {
    let mut cells =
        [&column.title()].into_iter().chain(&column.cells).map(|it| escaped(it)).collect_vec();
    let width = cells.iter().map(|cell| cell.chars().count()).fold(3, usize::max).min(WIDEST);
    cells.insert(1, "-".repeat(width - 1) + if column.is_numeric() { ":" } else { "-" });
    let padded = |cell| {
        if column.is_numeric() { format!("{cell:>width$}") } else { format!("{cell:width$}") }
    };
    cells.into_iter().map(padded).collect()
}

fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for letter in text.chars() {
        match letter {
            '&' => safe += "&amp;",
            '<' => safe += "&lt;",
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '^' | '@' => {
                safe.extend(['\\', letter])
            }
            _ => safe.push(letter),
        }
    }
    safe
}
