//! Saved results: the record of how their CSV was made, and how they differ from new ones.

use csv::StringRecord;
use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Serialize};

use crate::request::Script;

/// It has no date or machine in it, so a second run gives the same bytes.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) about: Option<String>,
    /// Each as its name, a colon and its meaning.
    pub(super) columns: Vec<String>,
    pub(super) commands: Vec<String>,
    /// The first release did not record them.
    #[serde(default)]
    pub(super) scripts: Vec<Script>,
    pub(super) version: String,
}

impl Record {
    /// Whether the run had a column of this `name`.
    pub(super) fn has_column(&self, name: &str) -> bool {
        self.columns.iter().any(|column| column.split(':').next() == Some(name))
    }

    /// How the scripts that it has differ from those in use `now`, if they do.
    pub(super) fn change(&self, now: &[Script]) -> Option<String> {
        let then = &self.scripts;
        let Some(new) = now.iter().find(|script| !then.contains(script)) else {
            let gone = then.iter().find(|script| !now.contains(script))?;
            return Some(format!("the results were saved with the script {}", gone.name));
        };
        Some(match then.iter().find(|script| script.name == new.name) {
            Some(old) => format!(
                "the script {} has changed: its checksum was {} and is {}",
                new.name, old.checksum, new.checksum
            ),
            None => format!("the results were not saved with the script {}", new.name),
        })
    }
}

/// The first difference between two files of CSV, in words.
///
/// Columns are matched by name. The `saved` one may lack those that are `optional`. Unless it
/// `is_current`, it is from an earlier release, whose `reason` may have been worded otherwise.
pub(super) fn first_difference(
    saved: &str,
    computed: &str,
    optional: &[&str],
    is_current: bool,
) -> Option<String> {
    let (mut saved, mut computed) = (records(saved), records(computed));
    let (had, has) = (saved.next().unwrap_or_default(), computed.next().unwrap_or_default());
    if let Some(name) =
        has.iter().find(|name| !had.iter().contains(name) && !optional.contains(name))
    {
        return Some(format!("line 1: the column `{name}` is computed but not saved"));
    }
    let mut places = Vec::new();
    for name in &had {
        let Some(place) = has.iter().position(|other| other == name) else {
            return Some(format!("line 1: the column `{name}` is saved but not computed"));
        };
        places.push(place);
    }
    let is_held = |name: &str| name != "reason" || is_current;
    saved.zip_longest(computed).find_map(|pair| {
        let (line, what) = match &pair {
            EitherOrBoth::Both(old, new) if old.len() == had.len() => {
                let mut cells = itertools::izip!(&had, old, places.iter().map(|&at| &new[at]));
                let (name, was, is) = cells.find(|(name, was, is)| was != is && is_held(name))?;
                (old, format!("saved {} but computed {} for `{name}`", shown(was), shown(is)))
            }
            EitherOrBoth::Both(old, _) => {
                (old, format!("saved {} fields, not {}", old.len(), had.len()))
            }
            EitherOrBoth::Left(old) => {
                (old, format!("saved {} but computed no line", old.iter().join(",")))
            }
            EitherOrBoth::Right(new) => {
                (new, format!("saved no line but computed {}", new.iter().join(",")))
            }
        };
        Some(format!("line {}: {what}", line.position().map_or(0, csv::Position::line)))
    })
}

/// Every line of `text`, the header too.
pub(super) fn records(text: &str) -> impl Iterator<Item = StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records().flatten()
}

fn shown(cell: &str) -> &str {
    if cell.is_empty() { "nothing" } else { cell }
}
