//! Code of one's own in a request: the functions that it was given, and the scripts that it names.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Result;
use crate::rules::OwnRule;
use crate::strategy::own::OwnStrategy;

/// Each script is read and compiled once for a request and its clones, however long the sweep.
#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    /// What the key `rule` stands for, if not a file.
    pub(crate) rule: Option<OwnRule>,
    /// What their names stand for.
    pub(crate) strategies: Vec<OwnStrategy>,
    rule_scripts: Scripts<OwnRule>,
    strategy_scripts: Scripts<OwnStrategy>,
}

/// What each file defines, by its name.
type Scripts<T> = Arc<Mutex<BTreeMap<String, T>>>;

impl Code {
    /// The rule called `name`. If there is none yet, `read` makes it from its file.
    pub(crate) fn rule(
        &self,
        name: &str,
        read: impl FnOnce() -> Result<OwnRule>,
    ) -> Result<OwnRule> {
        let given = self.rule.clone().filter(|rule| rule.name() == name);
        given.map_or_else(|| read_once(&self.rule_scripts, name, read), Ok)
    }

    /// The strategy that was given as functions under `name`.
    pub(crate) fn functions(&self, name: &str) -> Option<&OwnStrategy> {
        self.strategies.iter().rfind(|strategy| strategy.name() == name)
    }

    /// The strategy called `name`. If there is none yet, `read` makes it from its file.
    pub(crate) fn strategy(
        &self,
        name: &str,
        read: impl FnOnce() -> Result<OwnStrategy>,
    ) -> Result<OwnStrategy> {
        let given = self.functions(name).cloned();
        given.map_or_else(|| read_once(&self.strategy_scripts, name, read), Ok)
    }
}

fn read_once<T: Clone>(
    all: &Scripts<T>,
    name: &str,
    read: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let mut known = all.lock().unwrap_or_else(PoisonError::into_inner);
    if !known.contains_key(name) {
        known.insert(name.into(), read()?);
    }
    Ok(known[name].clone())
}
