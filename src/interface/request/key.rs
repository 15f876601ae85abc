//! An option, declared once for the command line, experiment files and Python.

use crate::output::{Column, Type};

/// What a key accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Whole numbers of any size. A list or a range makes a sweep.
    Numbers,
    /// One whole number.
    Integer,
    /// On or off. Both in a list make a sweep.
    Switch,
    /// One of these words. A list makes a sweep.
    Choice(&'static [&'static str]),
    /// Any text, which the command checks.
    Text,
    /// A file, which is read unless the key is an [output](Key::output).
    Path,
    /// A length of time.
    Seconds,
    /// An amount of memory: MiB, or a size such as `2G`.
    Bytes,
    /// Any number of words.
    Words,
}

/// An option. Its name is written with `_`, and the flag with `-`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) help: &'static str,
    /// The value, as it would be typed, when none is given.
    pub(crate) default: Option<&'static str>,
    /// What stands for the value in the help.
    pub(crate) placeholder: Option<&'static str>,
    /// Whether the command line takes it by position, without a flag.
    pub(crate) positional: bool,
    pub(crate) required: bool,
    /// A word that may stand in place of the numbers, and is read as text.
    pub(crate) word: Option<&'static str>,
    pub(crate) output: bool,
    pub(super) spaced: bool,
}

impl Key {
    pub(crate) const fn new(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            kind,
            help,
            default: None,
            placeholder: None,
            positional: false,
            required: false,
            word: None,
            spaced: false,
            output: matches!(name.as_bytes(), b"out"),
        }
    }

    /// A choice whose first word is the default.
    pub(crate) const fn choice(
        name: &'static str,
        words: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self::new(name, Kind::Choice(words), help).default(words[0])
    }

    pub(crate) const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    pub(crate) const fn placeholder(self, name: &'static str) -> Self {
        Self { placeholder: Some(name), ..self }
    }

    pub(crate) const fn or_word(self, word: &'static str) -> Self {
        Self { word: Some(word), ..self }
    }

    pub(crate) const fn positional(self) -> Self {
        Self { positional: true, ..self }
    }

    pub(crate) const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    /// Lets an experiment give a text as a list, whose items are then joined by spaces.
    pub(crate) const fn spaced(self) -> Self {
        Self { spaced: true, ..self }
    }

    /// Marks a file that the command writes, which `out` is by its name. It rules out a sweep, may
    /// not be an input or another output, and is not written by a check or after a cancellation.
    pub(crate) const fn output(self) -> Self {
        Self { output: true, ..self }
    }

    /// Whether a word given to it is read as a file, if there is one of that name.
    pub(crate) fn may_be_input(&self) -> bool {
        !self.output && (self.kind == Kind::Path || self.positional || self.name == "strategy")
    }

    /// The key as a message names it: `‹face_down›`, or `STRATEGY` if positional.
    pub(crate) fn mention(&self) -> String {
        if self.positional { self.name.to_uppercase() } else { format!("‹{}›", self.name) }
    }

    /// Whether a list of values makes a sweep.
    pub(crate) fn takes_list(&self) -> bool {
        matches!(self.kind, Kind::Numbers | Kind::Switch | Kind::Choice(_))
    }
}

/// The one of `names` that is most like the mistaken `name`.
pub(crate) fn nearest<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(64).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name, other);
    names.min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

impl Column {
    /// The parameter column that echoes `key`. A table mentions it unless it has its default.
    pub(crate) const fn of(key: &Key) -> Self {
        let holds = match key.kind {
            Kind::Numbers | Kind::Integer => Type::Integer,
            Kind::Switch => Type::Bool,
            _ => Type::Text,
        };
        let usual = if matches!(key.kind, Kind::Switch) { Some("false") } else { key.default };
        Self { usual, ..Self::new(key.name, holds, key.help).parameter() }
    }
}
