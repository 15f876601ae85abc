//! The values that a request gives to its keys, and one point of them as a command sees it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::One;

use super::code::Code;
use super::values::Values;
use super::{Key, Kind};
use crate::files::{AtomicFile, Store};
use crate::output::Value;
use crate::{Error, Result};

/// A key with its value.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) key: &'static Key,
    pub(super) values: Values,
    /// The value as it was typed, if it was.
    pub(super) given: Option<Vec<String>>,
}

impl Entry {
    /// The key with the value that was `given`, or else with its default.
    pub(super) fn new(key: &'static Key, given: Option<Vec<String>>) -> Result<Self> {
        let values = match (&given, key.default) {
            (Some(words), _) => Values::parse(key, words)?,
            (None, Some(default)) => Values::parse(key, &[default.into()])?,
            (None, None) => Values::one((key.kind == Kind::Switch).then_some(false)),
        };
        Ok(Self { key, values, given })
    }
}

/// All that a request gives its command.
#[derive(Clone, Debug)]
pub(super) struct Arguments {
    pub(super) entries: Vec<Entry>,
    /// The folder from which relative paths start.
    pub(super) folder: PathBuf,
    pub(super) store: Arc<dyn Store>,
    pub(super) code: Code,
}

impl Arguments {
    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key.name == name)
    }

    /// The first key that has several values.
    pub(super) fn swept(&self) -> Option<&'static Key> {
        self.entries.iter().find(|entry| !entry.values.len.is_one()).map(|entry| entry.key)
    }

    /// Where a named file is. The name `-` is in no folder.
    pub(super) fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        if path.as_os_str() == "-" { path.into() } else { self.folder.join(path) }
    }

    /// The point at `index` in the order of the sweep, in which later keys change faster.
    pub(super) fn at(&self, mut index: u64) -> Params<'_> {
        let mut point = Vec::new();
        for Entry { key, values, .. } in self.entries.iter().rev() {
            let len = u64::try_from(&values.len).unwrap_or(u64::MAX);
            point.push((*key, values.get(&(index % len).into())));
            index /= len;
        }
        Params { arguments: self, point }
    }
}

/// A single value for each key, by name. A key that the command does not declare reads as absent.
#[derive(Debug)]
pub(crate) struct Params<'a> {
    arguments: &'a Arguments,
    point: Vec<(&'static Key, Value)>,
}

impl<'a> Params<'a> {
    /// Calls `then` on this point with some keys changed, as if they had been typed so.
    pub(crate) fn with<T>(
        &self,
        changes: &[(&str, &str)],
        then: impl FnOnce(&Params) -> Result<T>,
    ) -> Result<T> {
        let (mut arguments, mut point) = (self.arguments.clone(), self.point.clone());
        for (entry, (key, value)) in arguments.entries.iter_mut().rev().zip(&mut point) {
            if let Some(&(_, word)) = changes.iter().find(|(name, _)| *name == key.name) {
                *entry = Entry::new(key, Some(vec![word.into()]))?;
                *value = entry.values.get(&BigUint::ZERO);
            }
        }
        then(&Params { arguments: &arguments, point })
    }

    fn get(&self, name: &str) -> Option<(Kind, &Value)> {
        self.point.iter().find(|(key, _)| key.name == name).map(|(key, value)| (key.kind, value))
    }

    fn mention(&self, name: &str) -> String {
        self.arguments.entry(name).map_or_else(|| name.to_owned(), |entry| entry.key.mention())
    }

    /// The value of a key as a cell.
    pub(crate) fn value(&self, name: &str) -> Value {
        self.get(name).map(|(_, value)| value).into()
    }

    /// Whether the key was given, rather than left at its default.
    pub(crate) fn given(&self, name: &str) -> bool {
        self.arguments.entry(name).is_some_and(|entry| entry.given.is_some())
    }

    /// Whether this point is one of several.
    pub(crate) fn in_sweep(&self) -> bool {
        self.arguments.swept().is_some()
    }

    /// A number of any size, if the key has a value.
    pub(crate) fn big(&self, name: &str) -> Option<&BigUint> {
        if let (_, Value::Whole(number)) = self.get(name)? {
            Some(number.magnitude())
        } else {
            None
        }
    }

    /// A number, if the key has a value; an error if it does not fit.
    pub(crate) fn optional<T: TryFrom<BigUint>>(&self, name: &str) -> Result<Option<T>> {
        let narrowed = |number: &BigUint| {
            T::try_from(number.clone()).map_err(|_| {
                Error::Invalid(format!("{} {number} is too large", self.mention(name)))
            })
        };
        self.big(name).map(narrowed).transpose()
    }

    /// A number that has a default or is required.
    pub(crate) fn number<T: TryFrom<BigUint>>(&self, name: &str) -> Result<T> {
        self.optional(name)?
            .ok_or_else(|| Error::Invalid(format!("{} is needed", self.mention(name))))
    }

    pub(crate) fn switch(&self, name: &str) -> bool {
        self.value(name) == true.into()
    }

    /// A text, or the word of a choice as it was declared.
    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            (kind, Value::Text(text)) if !matches!(kind, Kind::Path | Kind::Words) => Some(text),
            _ => None,
        }
    }

    /// A choice, as the value that serde knows by its word.
    pub(crate) fn choice<T: serde::de::DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_value(self.text(name)?.into()).ok()
    }

    pub(crate) fn words(&self, name: &str) -> &'a [String] {
        let entry = self.arguments.entry(name).filter(|entry| entry.key.kind == Kind::Words);
        entry.and_then(|entry| entry.given.as_deref()).unwrap_or_default()
    }

    pub(crate) fn seconds(&self, name: &str) -> Option<Duration> {
        let (_, &Value::Decimal(seconds)) = self.get(name)? else { return None };
        Some(Duration::from_secs_f64(seconds))
    }

    /// A path, [resolved](Self::resolve).
    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        let (Kind::Path, Value::Text(path)) = self.get(name)? else { return None };
        Some(self.resolve(path))
    }

    /// A name beside `path` that no file has yet, for a result that the user did not name. For the
    /// `label` "unfinished", `a.csv` gives `a.unfinished.csv`, then `a.unfinished-2.csv`, and so on.
    pub(crate) fn unused_path(&self, path: &Path, label: &str, extension: &str) -> PathBuf {
        let first = path.with_extension(format!("{label}.{extension}"));
        let later = (2_u32..).map(|nth| path.with_extension(format!("{label}-{nth}.{extension}")));
        let mut names = std::iter::once(first).chain(later);
        names.find(|name| !self.store().exists(name)).unwrap_or_default()
    }

    /// Starts the file that the key names, if it was given.
    pub(crate) fn create(&self, name: &str) -> Result<Option<AtomicFile>> {
        self.path(name).map(|path| AtomicFile::create(self.store(), &path)).transpose()
    }

    pub(crate) fn code(&self) -> &'a Code {
        &self.arguments.code
    }

    pub(crate) fn store(&self) -> &'a dyn Store {
        &*self.arguments.store
    }

    /// The store, for requests that this one makes in its turn.
    pub(crate) fn shared_store(&self) -> &'a Arc<dyn Store> {
        &self.arguments.store
    }

    /// Where a file named in the request is: in an experiment, relative to the experiment's file.
    pub(crate) fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.arguments.resolve(path)
    }
}
