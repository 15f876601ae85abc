//! Reading an experiment file, with the line of anything that is wrong.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::experiment::{Experiment, Part};
use crate::commands::questions;
use crate::files::{self, Store};
use crate::output::{Format, Shape};
use crate::request::{Command, MAX_DIGITS, Request, Sweep, check_points, keys, nearest};
use crate::{Error, Result};

const MAX_BYTES: u64 = 1 << 20;
/// The keys that belong to the file and to a part, beside those of the command.
const FILE_KEYS: &[&str] =
    &["command", "about", "output", "columns", "pivot", "part", "published", "source"];
const PART_KEYS: &[&str] = &["name", "published", "source"];

const NOT_TOML: &str = "an experiment is a text file in TOML, and a table is given to `verify`, \
                        `identify` or `game`";

type Item<'a> = Spanned<DeValue<'a>>;

impl Experiment {
    /// The experiment in `path`, whose parts find their files in the same `store`.
    pub(super) fn read(store: &Arc<dyn Store>, path: &Path) -> Result<Self> {
        let bytes = files::read(&**store, path, MAX_BYTES, "use ranges, or split the experiment")?;
        if files::spreadsheet::is_workbook(&bytes) {
            return Err(Error::Invalid(format!("{} is a workbook; {NOT_TOML}", path.display())));
        }
        let (text, advice) = files::decode(bytes);
        Source { store, path, text: &text, advice }.experiment()
    }
}

struct Source<'a> {
    store: &'a Arc<dyn Store>,
    path: &'a Path,
    text: &'a str,
    /// What follows any error, if the encoding was guessed.
    advice: &'static str,
}

impl Source<'_> {
    /// `error`, saying where it is.
    fn locate(&self, span: Range<usize>, error: Error) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let place = format!("{}, line {line}", self.path.display());
        match error {
            Error::TooBig(cause) => Error::TooBig(format!("{cause} ({place})")),
            other => Error::Invalid(format!("{place}: {other}{}", self.advice)),
        }
    }

    fn invalid(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        self.locate(span, Error::Invalid(cause.into()))
    }

    /// The cause of the parser's `complaint` about the byte at `offset`, in the user's terms.
    fn syntax_error(&self, offset: usize, complaint: &str) -> String {
        let (before, after) = self.text.split_at_checked(offset).unwrap_or((self.text, ""));
        let start = before.rsplit('\n').next().unwrap_or_default();
        let rest = after.lines().next().unwrap_or_default();
        let find = |marks: &[char]| rest.chars().chain(start.chars()).find(|it| marks.contains(it));
        if let Some(quote) = find(&['“', '”', '„', '‘', '’', '‚', '«', '»', '＂']) {
            format!(r#"{quote} is a smart quote, as word processors write; use a straight one, ""#)
        } else if let Some(space) = find(&['\u{a0}', '\u{202f}', '\u{200b}', '\u{3000}']) {
            format!("the line has the invisible character U+{:04X}; use a space", space as u32)
        } else if start.starts_with("```") || rest.starts_with("```") {
            "this is the fence of a block in Markdown; delete it and the one that closes it".into()
        } else if self.text.contains('\0') {
            "this is not text in UTF-8; save it as UTF-8".into()
        } else if rest.contains("..") || rest.starts_with('.') {
            format!(r#"{complaint}; a range goes in quotes, as "50..60""#)
        } else if !self.text.contains('=') {
            format!("no line is like `key = value`; {NOT_TOML}")
        } else {
            complaint.into()
        }
    }

    fn experiment(&self) -> Result<Experiment> {
        let top = DeTable::parse(self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            self.invalid(span.clone(), self.syntax_error(span.start, error.message()))
        })?;
        let top = top.get_ref();
        let Some(name) = top.get("command") else {
            let typo = top.keys().find(|key| strsim::jaro_winkler(key.get_ref(), "command") > 0.85);
            let span = typo.map_or(0..0, Spanned::span);
            return Err(
                self.invalid(span, r#"the key `command` is needed, as in command = "decide""#)
            );
        };
        let command = Command::among(questions().collect(), &self.scalar(name)?)
            .map_err(|e| self.locate(name.span(), e))?;
        if command.sweep == Sweep::Never {
            return Err(self.invalid(name.span(), format!("{} is no experiment", command.name)));
        }
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let request = Request::of(command)?.within(folder).with_store(self.store.clone());
        let blank = Part { name: None, request, published: Vec::new(), source: String::new() };
        let shared = self.part(top, &blank, FILE_KEYS)?;

        let parts: Vec<Part> = match top.get("part") {
            None => vec![self.checked(shared, name.span())?],
            Some(parts) => {
                let misshapen = || self.invalid(parts.span(), "each part starts with [[part]]");
                let part = |item: &Item| {
                    let table = item.get_ref().as_table().ok_or_else(misshapen)?;
                    self.checked(self.part(table, &shared, PART_KEYS)?, item.span())
                };
                let items = parts.get_ref().as_array().filter(|items| !items.is_empty());
                items.ok_or_else(misshapen)?.iter().map(part).try_collect()?
            }
        };
        let output = match top.get("output") {
            None if self.store.identity(self.path).is_none() => {
                return Err(
                    self.invalid(0..0, "an experiment that comes from a pipe needs `output`")
                );
            }
            None => self.path.with_extension("csv"),
            Some(item) => match self.scalar(item)? {
                name if name.to_lowercase().ends_with(".csv") => folder.join(name),
                _ => return Err(self.invalid(item.span(), "`output` must end in .csv")),
            },
        };
        let (about, names_output) = (self.text(top, "about")?, top.contains_key("output"));
        let [chosen, pivot] = [keys::COLUMNS, keys::PIVOT].map(|key| top.get(key.name));
        let misfit = |error| self.locate(pivot.or(chosen).map_or(0..0, Spanned::span), error);
        let names = |item| self.list(item, Self::scalar).map(|names| names.join(","));
        let (chosen, pivot) = (chosen.map(names).transpose()?, pivot.map(names).transpose()?);
        let shape = Shape::new(chosen.as_deref(), pivot.as_deref()).map_err(misfit)?;
        let experiment = Experiment { command, about, output, names_output, shape, parts };
        experiment.shape.fields(&experiment.columns(), Format::Csv).map_err(misfit)?;
        check_points(&experiment.points()?.into())?;
        Ok(experiment)
    }

    /// `base` with the keys of `table`, which may also have the keys `own`.
    fn part(&self, table: &DeTable, base: &Part, own: &[&'static str]) -> Result<Part> {
        let mut request = base.request.clone();
        let known = request.command().keys().map(|key| key.name);
        let known = known.filter(|&name| name != keys::SHARD.name).collect_vec();
        let mut seen = Vec::new();
        for (key, item) in table.iter().sorted_by_key(|(key, _)| key.span().start) {
            let name = key.get_ref().replace('-', "_");
            if seen.contains(&name) {
                return Err(self.invalid(key.span(), format!("`{name}` is given twice")));
            } else if known.contains(&name.as_str()) {
                request
                    .set(&name, self.list(item, Self::setting)?)
                    .map_err(|e| self.locate(key.span(), e))?;
            } else if !own.contains(&name.as_str()) {
                let hint = match nearest(&name, known.iter().chain(own).copied()) {
                    _ if FILE_KEYS.contains(&name.as_str()) => {
                        "it goes above the first part".into()
                    }
                    near => format!("the nearest valid key is `{}`", near.unwrap_or_default()),
                };
                let cause = format!("unknown key `{}`; {hint}", key.get_ref().escape_debug());
                return Err(self.invalid(key.span(), cause));
            }
            seen.push(name);
        }
        let published =
            table.get("published").map(|item| self.list(item, Self::scalar)).transpose()?;
        Ok(Part {
            name: self.text(table, "name")?,
            request,
            published: published.unwrap_or_else(|| base.published.clone()),
            source: self.text(table, "source")?.unwrap_or_else(|| base.source.clone()),
        })
    }

    fn checked(&self, part: Part, span: Range<usize>) -> Result<Part> {
        let points = part.request.points().map_err(|error| self.locate(span.clone(), error))?;
        match part.published.len() as u64 {
            0 => Ok(part),
            _ if part.source.is_empty() => Err(self.invalid(span, "`published` needs a `source`")),
            values if values == points => Ok(part),
            values => Err(self.invalid(
                span,
                format!(r#"`published` has {values} values for {points} combinations; "" is none"#),
            )),
        }
    }

    fn text(&self, table: &DeTable, key: &str) -> Result<Option<String>> {
        table.get(key).map(|item| self.scalar(item)).transpose()
    }

    fn list(&self, item: &Item, one: fn(&Self, &Item) -> Result<String>) -> Result<Vec<String>> {
        match item.get_ref() {
            DeValue::Array(items) => items.iter().map(|item| one(self, item)).collect(),
            _ => Ok(vec![one(self, item)?]),
        }
    }

    /// A value for a key, as it would be typed on the command line.
    fn setting(&self, item: &Item) -> Result<String> {
        whole_number(item.get_ref()).map_or_else(|| self.scalar(item), Ok)
    }

    /// A single value, as it is written.
    fn scalar(&self, item: &Item) -> Result<String> {
        match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Boolean(truth) => Ok(truth.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.to_string()),
            _ => Err(self.invalid(item.span(), "a number, a text, true or false belongs here")),
        }
    }
}

/// A TOML number that is whole, such as `0x10`, `+7` or `1.5e3`, in plain digits. One that is
/// longer than any key takes is not worked out.
fn whole_number(value: &DeValue) -> Option<String> {
    match value {
        DeValue::Integer(number) if number.as_str().len() <= MAX_DIGITS => {
            Some(BigInt::parse_bytes(number.as_str().as_bytes(), number.radix())?.to_string())
        }
        DeValue::Float(number) => {
            let text = number.as_str().trim_start_matches('+');
            let (digits, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
            let (before, after) = digits.split_once('.').unwrap_or((digits, ""));
            let point = before.len().checked_add_signed(power.parse().ok()?)?;
            let digits = format!("{:0<1$}", format!("{before}{after}"), point.min(MAX_DIGITS));
            let (whole, part) = digits.split_at_checked(point)?;
            let is_whole = part.bytes().all(|digit| digit == b'0') && point <= MAX_DIGITS;
            is_whole.then(|| whole.parse::<BigInt>().ok())?.map(|number| number.to_string())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const SAMPLE: &str = "command = \"decide\"\nhand = [3, \"4..5\"]\noutput = \"a.csv\"\n\n\
        [[part]]\nname = \"é\"\nface-down = true\npublished = [1, \"\", 3]\nsource = \"s\"\n";

    fn parse(text: &str) -> Result<Experiment> {
        let store: Arc<dyn Store> = Arc::new(files::Disk);
        Source { store: &store, path: Path::new("x.toml"), text, advice: "" }.experiment()
    }

    proptest! {
        #![proptest_config(Config {
            cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default()
        })]

        #[test]
        fn a_damaged_file_is_read_or_refused_with_its_line(
            edits in prop::collection::vec((0..200_usize, 0..4_usize, r#"[]\[{}=.,"'\n\r#\\é0-9a-z_-]{0,4}"#), 0..4),
        ) {
            let mut letters = SAMPLE.chars().collect_vec();
            for (place, cut, text) in &edits {
                let place = place % letters.len();
                letters.splice(place..letters.len().min(place + cut), text.chars());
            }
            match parse(&String::from_iter(letters)) {
                Ok(experiment) => prop_assert!(experiment.points().unwrap() >= 1),
                Err(error) => prop_assert!(
                    !edits.is_empty() && error.to_string().contains("x.toml, line "), "{error}"
                ),
            }
        }
    }

    #[test]
    fn deep_nesting_is_refused_without_overflowing_the_stack() {
        assert!(parse(&format!("command = {}", "[".repeat(100_000))).is_err());
        assert!(parse(&format!("{}a = 1", "a.".repeat(100_000))).is_err());
    }
}
