//! A command with values for its keys, some of which may be lists or ranges.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::key::nearest;
use super::params::{Arguments, Entry};
use super::{Command, Kind};
use crate::files::{Disk, Store};
use crate::output::Column;
use crate::rules::OwnRule;
use crate::strategy::own::OwnStrategy;
use crate::words::with_flags;
use crate::{Error, Result};

/// What was asked, however it was asked.
#[derive(Clone, Debug)]
pub struct Request {
    command: &'static Command,
    pub(super) arguments: Arguments,
}

impl Request {
    /// The request with every key at its default.
    pub(crate) fn of(command: &'static Command) -> Result<Self> {
        let entries = command.keys().map(|key| Entry::new(key, None)).collect::<Result<_>>()?;
        let (folder, code) = Default::default();
        Ok(Self { command, arguments: Arguments { entries, folder, store: Arc::new(Disk), code } })
    }

    /// Gives the key `name` a value, as it would be typed after its flag: `5`, `50..60`, `true`.
    /// A key that takes several words gets one more.
    pub fn with(mut self, name: &str, value: impl ToString) -> Result<Self> {
        let words = self.arguments.entry(name).filter(|entry| entry.key.kind == Kind::Words);
        let earlier = words.and_then(|entry| entry.given.clone()).unwrap_or_default();
        self.set(name, [earlier, vec![value.to_string()]].concat()).map(|()| self)
    }

    /// Gives the key `rule` a function in place of a script.
    pub fn with_rule(mut self, rule: OwnRule) -> Result<Self> {
        self.set("rule", vec![rule.name().into()])?;
        self.arguments.code.rule = Some(rule);
        Ok(self)
    }

    /// Makes the name of `strategy` stand for it wherever the request takes a strategy.
    #[must_use]
    pub fn with_strategy(mut self, strategy: OwnStrategy) -> Self {
        self.arguments.code.strategies.push(strategy);
        self
    }

    /// Reads and writes files in `store`, in place of the [`Disk`].
    #[must_use]
    pub fn with_store(mut self, store: Arc<dyn Store>) -> Self {
        self.arguments.store = store;
        self
    }

    /// The columns of its rows: the command's, and one for any other key with several words.
    pub fn columns(&self) -> Vec<Column> {
        let several = self.arguments.entries.iter().filter(|entry| entry.values.lists_words());
        self.command.columns_with(several.map(|entry| entry.key))
    }

    /// Gives a key its value as text: one item, or several for a list of numbers or words.
    pub(crate) fn set(&mut self, name: &str, items: Vec<String>) -> Result<()> {
        let wanted = name.replace('-', "_");
        let Some(entry) = self.arguments.entries.iter_mut().find(|entry| entry.key.name == wanted)
        else {
            let near = nearest(&wanted, self.command.keys().map(|key| key.name));
            let hint = near.map(|near| format!("; the nearest is `{near}`")).unwrap_or_default();
            return Err(Error::Invalid(format!("{} has no key `{name}`{hint}", self.command.name)));
        };
        *entry = Entry::new(entry.key, Some(items))?;
        Ok(())
    }

    /// Makes relative paths start from `folder`.
    pub(crate) fn within(mut self, folder: &Path) -> Self {
        self.arguments.folder = folder.to_owned();
        self
    }

    pub(crate) fn command(&self) -> &'static Command {
        self.command
    }

    /// Whether the key was given, rather than left at its default.
    pub(crate) fn gives(&self, name: &str) -> bool {
        self.arguments.entry(name).is_some_and(|entry| entry.given.is_some())
    }
}

/// The request as a command line for a POSIX shell.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cardtrick {}", self.command.name)?;
        for Entry { key, values, given } in &self.arguments.entries {
            let Some(words) = given else { continue };
            let (flag, values) = (with_flags(&key.mention()), values.to_string());
            let words = match key.takes_list() || key.kind == Kind::Text {
                true => shell_word(&values),
                false => words.iter().map(|word| shell_word(word)).join(" "),
            };
            match key.kind {
                Kind::Switch if values == "false" => {}
                Kind::Switch if values == "true" => write!(f, " {flag}")?,
                Kind::Switch => write!(f, " {flag}={words}")?,
                _ if words.is_empty() => {}
                _ if key.positional => write!(f, " {words}")?,
                _ => write!(f, " {flag} {words}")?,
            }
        }
        Ok(())
    }
}

fn shell_word(word: &str) -> String {
    // A comma needs quotes only between braces, which would themselves be quoted.
    let plain = word.replace(',', ".");
    let is_plain = shlex::try_quote(&plain).is_ok_and(|quoted| quoted == plain);
    shlex::try_quote(word).ok().filter(|_| !is_plain).unwrap_or(word.into()).into()
}
