//! Games and guessers that are written as Rhai scripts. The manual's page on games lists their functions.

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use num_bigint::BigUint;
use rhai::{Array, Dynamic, Engine, EvalAltResult, INT};
use rustc_hash::FxHashMap;

use super::definition::{Game, Table, estimated_size};
use super::listing::Listing;
use super::texts::composed;
use crate::files::Store;
use crate::script::{Limits, Program, Values, source};
use crate::words::{grouped, quoted};
use crate::{Control, Error, Result};

/// Enough to build a list of situations. A range of them costs nothing.
const ALLOWANCE: Limits = Limits { steps: 20_000_000, time: Duration::from_secs(5), size: 100_000 };

/// The script's own value behind the text of each seen value.
pub(crate) type SeenValues = FxHashMap<String, Dynamic>;

/// A script in which `size()` is defined.
pub(crate) struct Script(Program);

impl Script {
    /// Compiles the file at `path`.
    pub(crate) fn read(store: &dyn Store, path: &Path, size: Option<u32>) -> Result<Self> {
        let equip = move |engine: &mut Engine| {
            engine.register_fn("size", move || -> Result<INT, Box<EvalAltResult>> {
                size.map(INT::from).ok_or_else(|| "size() needs ‹size›".into())
            });
        };
        Program::new(&path.display().to_string(), &source(store, path)?, ALLOWANCE, equip).map(Self)
    }

    /// Lists the game that it defines. If a guesser will need them, what is `seen` is added to those values.
    pub(crate) fn game(&self, seen: Option<&mut SeenValues>, control: &Control) -> Result<Listing> {
        let needs = |names, parameters| self.one_of("a game", names, parameters);
        let may_have = |name: &'static [_], parameters| {
            self.0.arities(name[0]).next().map(|_| needs(name, parameters)).transpose()
        };
        needs(&["situations"], &[])?;
        needs(&["moves"], &["situation"])?;
        let game = ScriptedGame {
            script: self,
            views: needs(&["seen", "views"], &["situation", "move"])?,
            answers: needs(&["answer", "answers"], &["situation", "move", "seen"])?,
            weight: may_have(&["weight"], &["situation"])?,
            symmetries: may_have(&["symmetries"], &["seen", "answer"])?,
            situations: self.values("situations", &[])?,
            seen: seen.map(RefCell::new),
        };
        Listing::of(&game, control)
    }

    /// The table that its function `guess(seen)` gives for `game`.
    ///
    /// If the game is a script's, the guesser is given that script's `own` values. Otherwise they are
    /// numbers if every seen value is a whole number, and texts if not.
    pub(crate) fn table(
        &self,
        game: &Listing,
        own: &SeenValues,
        control: &Control,
    ) -> Result<Table> {
        self.one_of("a guesser", &["guess"], &["seen"])?;
        let number = |text: &str| text.parse::<INT>().ok().filter(|it| it.to_string() == text);
        let are_numbers = game.seen.iter().all(|text| number(text).is_some());
        let value = |text: &str| match own.is_empty() {
            false => own.get(text).cloned(),
            true if are_numbers => number(text).map(Dynamic::from),
            true => Some(text.into()),
        };
        let mut table = Table::new();
        for (text, seen) in game.seen.iter().filter_map(|text| Some((text, value(text)?))) {
            control.advance(0)?;
            if control.is_overdue() {
                return Err(Error::TooBig("too big: the ‹time_limit› ran out in `guess`".into()));
            }
            let said = self.call("guess", &[&seen])?;
            // A list is one answer if the game has it as one, and otherwise it is several.
            let is_one = game.answers.number(&said.to_string()).is_some();
            let answers = match said.as_array_ref() {
                Ok(list) if !is_one && (game.guesses > 1 || list.len() <= 1) => list.clone(),
                _ if said.is_unit() => Vec::new(),
                _ => vec![said.clone()],
            };
            table.extend(answers.iter().map(|answer| (text.into(), answer.to_string())));
        }
        Ok(table)
    }

    /// The one of the `names` that it defines with these `parameters`. `what` needs it.
    fn one_of<'a>(&self, what: &str, names: &[&'a str], parameters: &[&str]) -> Result<&'a str> {
        let defined = names.iter().copied().filter(|name| self.0.has(name, parameters.len()));
        defined.exactly_one().map_err(|found| {
            let signature = |name| format!("fn {name}({})", parameters.join(", "));
            let wanted = names.iter().map(signature).join(" or ");
            let both = if found.count() > 1 { ", but not both" } else { "" };
            Error::Invalid(format!("{}: {what} needs {wanted}{both}", self.0.origin(names[0])))
        })
    }

    fn call(&self, function: &str, arguments: &[&Dynamic]) -> Result<Dynamic> {
        let given = self.0.call(function, arguments.iter().copied().cloned().collect());
        given.map(Dynamic::flatten).map_err(|cause| fault(cause, arguments))
    }

    /// The values that `function` gives: one if its name is in the singular, or else a list or a range.
    fn values(&self, function: &str, arguments: &[&Dynamic]) -> Result<Values> {
        let is_blank = |value: &Dynamic| {
            value.is_unit() || value.as_immutable_string_ref().is_ok_and(|it| it.trim().is_empty())
        };
        let given = self.call(function, arguments)?;
        let given = if function.ends_with('s') { given } else { Dynamic::from_array(vec![given]) };
        match Values::of(given) {
            None => Err(self.misfit(function, "a list or a range", arguments)),
            Some(Values::List(list)) if list.iter().any(is_blank) => {
                Err(self.misfit(function, "something other than () or blank text", arguments))
            }
            Some(values) => Ok(values),
        }
    }

    fn list(&self, function: &str, arguments: &[&Dynamic]) -> Result<Vec<Dynamic>> {
        match self.values(function, arguments)? {
            Values::List(list) => Ok(list),
            range if range.len() <= ALLOWANCE.size as u64 => {
                Ok((0..range.len()).map(|place| range.get(place)).collect())
            }
            _ => {
                let wanted = format!("at most {} values", grouped(&ALLOWANCE.size));
                Err(self.misfit(function, &wanted, arguments))
            }
        }
    }

    /// The error for a call of `function` that did not give what was `wanted`.
    fn misfit(&self, function: &str, wanted: &str, arguments: &[&Dynamic]) -> Error {
        fault(format!("{}: {function} must give {wanted}", self.0.origin(function)), arguments)
    }
}

fn fault(cause: String, arguments: &[&Dynamic]) -> Error {
    let given = arguments.iter().map(|value| quoted(&value.to_string())).join(", ");
    Error::Invalid(if given.is_empty() { cause } else { format!("{cause} (given {given})") })
}

struct ScriptedGame<'a> {
    script: &'a Script,
    situations: Values,
    /// The names under which the script defines these, if it does.
    views: &'a str,
    answers: &'a str,
    weight: Option<&'a str>,
    symmetries: Option<&'a str>,
    seen: Option<RefCell<&'a mut SeenValues>>,
}

impl Game for ScriptedGame<'_> {
    type Situation = Dynamic;
    type Move = Dynamic;
    type Seen = Dynamic;
    type Answer = Dynamic;

    fn situations(&self) -> Result<impl Iterator<Item = Dynamic>> {
        Ok((0..self.situations.len()).map(|place| self.situations.get(place)))
    }

    fn moves(&self, situation: &Dynamic) -> Result<Vec<Dynamic>> {
        self.script.list("moves", &[situation])
    }

    fn views(&self, situation: &Dynamic, played: &Dynamic) -> Result<Vec<Dynamic>> {
        let views = self.script.list(self.views, &[situation, played])?;
        if let Some(seen) = &self.seen {
            let keyed = |view: &Dynamic| (composed(&view.to_string()).into_owned(), view.clone());
            seen.borrow_mut().extend(views.iter().map(keyed));
        }
        Ok(views)
    }

    fn answers(&self, at: &Dynamic, played: &Dynamic, seen: &Dynamic) -> Result<Vec<Dynamic>> {
        self.script.list(self.answers, &[at, played, seen])
    }

    fn weight(&self, situation: &Dynamic) -> Result<u64> {
        let Some(function) = self.weight else { return Ok(1) };
        let weight = self.script.call(function, &[situation])?.as_int().ok();
        let misfit = || self.script.misfit(function, "a whole number from 0", &[situation]);
        weight.and_then(|weight| weight.try_into().ok()).ok_or_else(misfit)
    }

    fn symmetries(&self, seen: &Dynamic, answer: &Dynamic) -> Result<Vec<(Dynamic, Dynamic)>> {
        let Some(function) = self.symmetries else { return Ok(Vec::new()) };
        let images = self.script.list(function, &[seen, answer])?;
        let pair = |image: Dynamic| image.try_cast::<Array>()?.into_iter().collect_tuple();
        let misfit = || self.script.misfit(function, "a list of [seen, answer]", &[seen, answer]);
        images.into_iter().map(pair).collect::<Option<_>>().ok_or_else(misfit)
    }

    fn size(&self) -> BigUint {
        estimated_size(self, self.situations.len(), |place| Ok(self.situations.get(place)))
    }
}
