//! Rows as people read them, before they are set for the terminal, in LaTeX or in Markdown.

use itertools::Itertools;
use num_traits::Signed;

use super::{Column, Field, Row, Type, Value, plain};
use crate::formula::{Expression, Notation};
use crate::words::{grouped, percentage};

/// The fields that are written, and what a table says of them.
#[derive(Default)]
pub(crate) struct Schema {
    pub(crate) fields: Vec<Field>,
    /// Whether the user chose the fields. Then a table shows them all, and in this order.
    pub(super) is_chosen: bool,
    pub(super) caption: String,
    /// In a pivot, what the headings after the first are values of.
    pub(super) across: Option<String>,
}

/// The columns worth showing, and a caption with the parameters on which all rows agree.
pub(super) struct TextTable {
    pub(super) caption: String,
    pub(super) across: Option<String>,
    pub(super) columns: Vec<TextColumn>,
    pub(super) rows: usize,
}

/// A column with its cells in words.
pub(super) struct TextColumn {
    /// It may hold a line break.
    pub(super) heading: String,
    /// The meaning, where the heading needs it.
    pub(super) legend: Option<&'static str>,
    pub(super) content: Content,
    pub(super) parameter: bool,
    pub(super) cells: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Numbers,
    /// The program's own sentences, with arithmetic in them.
    Formulas,
    /// Any text.
    Words,
}

impl TextColumn {
    fn new(column: &Column, heading: String, cells: Vec<String>) -> Self {
        let content = match (column.holds, column.name) {
            (_, "reason" | "product" | "derivation") => Content::Formulas,
            (Type::Text | Type::Bool, _) => Content::Words,
            _ => Content::Numbers,
        };
        let legend = column.legend.then_some(column.meaning);
        Self { heading, legend, content, parameter: column.parameter, cells }
    }

    /// The heading on one line.
    pub(super) fn title(&self) -> String {
        self.heading.replace('\n', " ")
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.content == Content::Numbers
    }

    /// The heading and the cells.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        [&self.heading].into_iter().chain(&self.cells)
    }

    /// Replaces each cell that `is_moved` with the number, from 1, of its place among the `notes`.
    pub(super) fn move_to_notes(&mut self, notes: &mut Vec<String>, is_moved: fn(&str) -> bool) {
        for cell in self.cells.iter_mut().filter(|cell| is_moved(cell)) {
            let place = notes.iter().position(|note| note == cell).unwrap_or_else(|| {
                notes.push(cell.clone());
                notes.len() - 1
            });
            *cell = format!("[{}]", place + 1);
        }
    }
}

impl TextTable {
    /// Unless it is `captioned`, a parameter on which the rows agree stays a column.
    pub(super) fn new(schema: &Schema, rows: &[Row], captioned: bool) -> Self {
        let exactly = rows.len() == 1 && schema.across.is_none();
        let (mut caption, mut shown) = (schema.caption.clone(), schema.fields.iter().collect_vec());
        if !schema.is_chosen {
            (caption, shown) = worth_showing(&schema.fields, rows, captioned);
        }
        let in_words = |field: &Field| {
            let cells = rows.iter().map(|row| words(&field.of(row), &field.column, row, exactly));
            TextColumn::new(&field.column, field.heading(), cells.collect())
        };
        let columns = shown.into_iter().map(in_words).collect();
        Self { caption, across: schema.across.clone(), columns, rows: rows.len() }
    }

    /// The headings that need an explanation, each with its meaning.
    pub(super) fn legend(&self) -> impl Iterator<Item = (String, String)> {
        self.columns.iter().filter_map(|column| Some((column.title(), column.legend?.into())))
    }

    /// How many of the first columns start each of the [`blocks`](Self::blocks) that are at `most`
    /// so wide. They are the parameters that tell the rows apart. If there are none, or if they are
    /// wider than `most_repeated`, a column of row numbers is put in for the purpose.
    pub(super) fn name_rows(&mut self, width: Width, most: f64, most_repeated: f64) -> usize {
        let span = |columns: &[TextColumn]| columns.iter().map(width).sum::<f64>();
        if span(&self.columns) <= most {
            return 0;
        }
        let parameters = self.columns.iter().take_while(|column| column.parameter).count();
        let name = |row: usize, count: usize| {
            self.columns[..count].iter().map(|column| &column.cells[row]).collect_vec()
        };
        (0..=parameters)
            .find(|&count| (0..self.rows).map(|row| name(row, count)).all_unique())
            .filter(|&count| span(&self.columns[..count]) <= most_repeated)
            .unwrap_or_else(|| {
                let column = Column::new("row", Type::Integer, "").parameter();
                let cells = (1..=self.rows).map(|row| row.to_string()).collect();
                self.columns.insert(0, TextColumn::new(&column, "row".into(), cells));
                1
            })
    }

    /// The columns in blocks that are at `most` so wide, each starting with the first `names`.
    pub(super) fn blocks(&self, names: usize, width: Width, most: f64) -> Vec<Vec<&TextColumn>> {
        let (names, rest) = self.columns.split_at(names.min(self.columns.len().saturating_sub(1)));
        let (mut blocks, mut left) = (Vec::<Vec<_>>::new(), f64::NEG_INFINITY);
        for column in rest {
            if width(column) > left {
                blocks.push(names.iter().collect());
                left = most - names.iter().map(width).sum::<f64>();
            }
            left -= width(column);
            blocks.last_mut().into_iter().for_each(|block| block.push(column));
        }
        blocks
    }
}

/// The width that a column takes in some format, with the gap beside it.
pub(super) type Width = fn(&TextColumn) -> f64;

/// The caption of a table, and those of `fields` that still tell its reader something.
fn worth_showing<'a>(
    fields: &'a [Field],
    rows: &[Row],
    captioned: bool,
) -> (String, Vec<&'a Field>) {
    let (mut caption, mut shown) = (Vec::new(), Vec::new());
    for field in fields.iter().filter(|field| field.part == 0 && !field.column.detail) {
        let (column, mut values) = (&field.column, rows.iter().map(|row| field.of(row)));
        match values.clone().filter(|value| *value != Value::Null).all_equal_value() {
            Ok(agreed) if column.parameter => match mention(&agreed, column) {
                Some(text) if captioned && (!column.null_counts || values.all_equal()) => {
                    caption.push(text)
                }
                Some(_) => shown.push(field),
                None => {}
            },
            Err(None) => {}
            _ => shown.push(field),
        }
    }
    // For people, the question comes first and the reason last.
    shown.sort_by_key(|field| (!field.column.parameter, field.name == "reason"));
    (caption.join(", "), shown)
}

/// The lines of the headings of `columns`, of which the last has every heading's last.
pub(super) fn headings<'a>(columns: &[&'a TextColumn]) -> impl Iterator<Item = Vec<&'a str>> {
    let depth = columns.iter().map(|column| column.heading.lines().count()).max().unwrap_or(1);
    let part = |column: &'a TextColumn, line| column.heading.lines().nth_back(line).unwrap_or("");
    (0..depth).rev().map(move |line| columns.iter().map(|column| part(column, line)).collect())
}

/// Each of the `notes` with the mark that stands for it in a cell.
pub(super) fn numbered(notes: Vec<String>) -> impl Iterator<Item = (String, String)> {
    (1..).map(|place| format!("[{place}]")).zip(notes)
}

/// A parameter as a caption gives it, unless it goes without saying.
pub(super) fn mention(value: &Value, column: &Column) -> Option<String> {
    let name = column.name.replace('_', " ");
    match value {
        Value::Null => None,
        _ if column.usual == Some(&plain(value)) => None,
        Value::Bool(true) => Some(name),
        _ => Some(format!("{name} {}", words(value, column, &Row::new(), false))),
    }
}

/// A value of `row` for people. If it is wanted `exactly`, a short fraction follows its percentage.
pub(super) fn words(value: &Value, column: &Column, row: &Row, exactly: bool) -> String {
    let partial = column.is_partial(row);
    let text = match value {
        Value::Null => String::new(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
        Value::Whole(number) if number.is_negative() => format!("-{}", grouped(number.magnitude())),
        Value::Whole(number) => grouped(number),
        // Rounded from the places that CSV keeps, so that merged shards give the same table.
        Value::Decimal(_) => match plain(value).parse().unwrap_or(f64::NAN) {
            rate if column.holds == Type::Rate => format!("~{:.2}%", rate * 100.0),
            // The end of an interval must not pass for certainty.
            number if (0.9995..1.0).contains(&number) => plain(value),
            number => format!("{number:.3}").replace("-0.000", "0.000"),
        },
        Value::Fraction(exact) => {
            let rounded = percentage(exact, 2);
            let short = exactly && !partial && !exact.is_integer() && exact.denom().bits() <= 100;
            if short { format!("{rounded} ({exact})") } else { rounded }
        }
        Value::Text(text) if column.name == "formula" => {
            written_formula(value, Notation::Text).unwrap_or_else(|| text.clone())
        }
        Value::Text(text) => text.replace(char::is_control, " "),
    };
    if partial && matches!(value, Value::Fraction(_) | Value::Decimal(_) | Value::Whole(_)) {
        return text + " of those played";
    }
    text
}

/// The `formula` in a cell as mathematics is written, if there is one.
pub(super) fn written_formula(formula: &Value, notation: Notation) -> Option<String> {
    let text = Expression::parse(&plain(formula))?.written(notation);
    if notation == Notation::Latex {
        return Some(text);
    }
    let mut parts = text.split('^');
    let start = parts.next()?.to_owned();
    Some(parts.fold(start, |text, part| {
        let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize);
        match String::from_iter(part.chars().map_while(raised)) {
            power if power.is_empty() => format!("{text}^{part}"),
            power => format!("{text}{power}{}", &part[power.chars().count()..]),
        }
    }))
}
