//! What a STRATEGY word stands for: a name, a file, code or a pile trick.

use std::path::PathBuf;

use itertools::Itertools;

use super::conventions::{CONVENTIONS, convention};
use super::registry::{Named, STRATEGIES};
use super::{code, rules};
use crate::cards::{Deck, Notation};
use crate::files::{self, Fault};
use crate::output::Row;
use crate::request::{Key, Kind, Params, nearest};
use crate::rules::Rules;
use crate::strategy::Strategy;
use crate::words::{grouped, quoted};
use crate::{Control, Error, Result};

/// For a command that plays one strategy.
pub(crate) const STRATEGY: Key = Key::new(
    "strategy",
    Kind::Text,
    "A table, a .rhai script, or a name such as cyclic, sum or matching",
)
.default("cyclic");

/// What a STRATEGY word stands for.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Named(&'static Named),
    File(PathBuf),
    /// A script, or functions that came with the request.
    Code,
    /// A preset of the pile trick, which only `compare` takes.
    Pile(String),
}

impl Source {
    /// A name in any case, or else a file. A file that has a strategy's name is `./sum`.
    pub(crate) fn named(word: &str, params: &Params) -> Result<Self> {
        if code::is_strategy(params, word) {
            return Ok(Self::Code);
        }
        let is_word = |name: &&str| name.eq_ignore_ascii_case(word);
        if let Some(named) = STRATEGIES.iter().find(|named| named.names.iter().any(is_word)) {
            return Ok(Self::Named(named));
        }
        if let Some((kind, preset)) = word.split_once(':')
            && kind.eq_ignore_ascii_case("pile")
        {
            return Ok(Self::Pile(preset.into()));
        }
        let path = params.resolve(word);
        if word.contains(['.', '/', '\\']) || (!word.is_empty() && params.store().exists(&path)) {
            return Ok(Self::File(path));
        }
        let names = STRATEGIES.iter().flat_map(|named| named.names).copied();
        Err(Error::Invalid(format!(
            "{} is neither a file nor a strategy; the nearest name is `{}` (the strategies are {})",
            quoted(word),
            nearest(word, names).unwrap_or_default(),
            STRATEGIES.iter().map(|named| named.names[0]).join(", "),
        )))
    }

    /// Its entry in the registry, if it has one.
    pub(crate) fn entry(&self) -> Option<&'static Named> {
        if let Self::Named(named) = self { Some(named) } else { None }
    }

    /// Whether the convention `key` has any effect on it.
    pub(crate) fn follows(&self, key: &Key) -> bool {
        let followed = self.entry().into_iter().flat_map(|named| named.follows).copied().flatten();
        followed.chain([&rules::FIRST]).any(|followed| followed.name == key.name)
    }
}

/// A strategy ready to play. Its rules, not those of the flags, are the ones in force: it may
/// have added suits, or have come from a file that carries its own.
pub(crate) struct Resolved {
    /// Its usual name, or the file's as it was typed.
    pub(crate) name: String,
    pub(crate) source: Source,
    pub(crate) strategy: Box<dyn Strategy>,
    pub(crate) notation: Notation,
    /// The first of the rows of a file that had to be left out.
    pub(crate) faults: Vec<Fault>,
    pub(crate) fault_count: u64,
    /// Notes on the lines of a file that were not used.
    unused: Vec<String>,
}

impl Resolved {
    /// A note for each convention flag that had no effect, on rules that defeat it, and on slow code.
    pub(crate) fn cautions(&self, params: &Params) -> impl Iterator<Item = String> {
        let ignored = CONVENTIONS.iter().filter(|key| params.given(key.name));
        let ignored = ignored.filter(|key| !self.source.follows(key));
        let advice = self.source.entry().and_then(|named| (named.advice)(self.strategy.rules()));
        let ignored =
            ignored.map(|key| format!("{} has no effect on {}", key.mention(), self.name));
        ignored.chain(advice).chain(self.unused.clone()).chain(self.strategy.slowness())
    }

    /// What the user should know of the [`cautions`](Self::cautions) and the rows that were left out.
    pub(crate) fn notes(&self, params: &Params) -> Vec<String> {
        let faulty = self.faults.first().map(|first| {
            let (name, count) = (&self.name, grouped(&self.fault_count));
            format!("faulty rows of {name} were left out ({count} in all), the first at {first}")
        });
        self.cautions(params).chain(faulty).collect()
    }
}

/// The strategy that `word` stands for, under the rules and conventions of `params`.
///
/// The error is [`Error::Unsupported`] if the strategy exists but does not apply to the rules.
pub(crate) fn resolve(word: &str, params: &Params, control: &Control) -> Result<Resolved> {
    // A convention that cannot be read is an error even where it would have no effect.
    let (source, _) = (Source::named(word, params)?, convention(params)?);
    let (mut faults, mut fault_count, mut unused) = (Vec::new(), 0, Vec::new());
    let strategy: Box<dyn Strategy> = match &source {
        Source::Named(named) => (named.build)(params, control)?,
        Source::Code => code::strategy(params, word, control)?,
        Source::Pile(preset) => {
            return Err(Error::Invalid(format!(
                "a pile trick is not a strategy for this game; try `pile` with ‹preset={preset}›"
            )));
        }
        Source::File(path) => {
            // The flags given with a compact file need not make whole rules: it has its own.
            let rules = match params.rules() {
                Err(_) if files::is_compact(path) && !params.given(rules::RULE.name) => {
                    Rules::builder().build()?
                }
                rules => rules?,
            };
            let (notation, other) =
                (params.notation(&rules), |stored: &_| other_deck(stored, params));
            let file =
                files::read_for_deck(params.store(), path, &rules, &notation, &other, control)?;
            let rules = file.strategy.rules();
            if let Some(key) = contradiction(rules, params) {
                return Err(Error::Invalid(format!(
                    "{} contradicts {word}, which carries its own rules: {rules}",
                    key.mention()
                )));
            }
            (faults, fault_count, unused) = (file.faults, file.fault_count, file.notes);
            file.strategy
        }
    };
    let name = source.entry().map_or(word, |named| named.names[0]).into();
    let notation = params.notation(strategy.rules());
    Ok(Resolved { name, source, strategy, notation, faults, fault_count, unused })
}

/// The first flag that was given and contradicts `rules`.
fn contradiction(rules: &Rules, params: &Params) -> Option<&'static Key> {
    let row = Row::of(rules);
    let mut given = rules::RULES.iter().filter(|key| params.given(key.name));
    // A rule of one's own has been held to its checksum, and its file may have another name.
    let is_checked = |key: &Key| key.name == rules::RULE.name && rules.rule().is_some();
    given.find(|key| !is_checked(key) && params.rule_value(key) != *row.get(key.name))
}

/// The deck that the flags describe, if they contradict the `stored` rules of a file.
fn other_deck(stored: &Rules, params: &Params) -> Option<Deck> {
    contradiction(stored, params)?;
    params.deck_in_place_of(stored.deck()).ok()
}
