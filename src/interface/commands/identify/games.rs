//! The examples of a file, under each game that they may have come from.
//!
//! A first reading under permissive rules finds the shapes of the examples: their numbers of cards, and
//! whether they have jokers, numbers, backs or turns. Each shape then gives the games to try.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::{Itertools, iproduct};

use crate::commands::choice::{game_parameters, is_quick};
use crate::commands::registry::learnable;
use crate::commands::rules::{FIRST, RULES};
use crate::files::csv::{ExampleRows, read_examples};
use crate::files::{self, Spreadsheet};
use crate::identify::{CONSTRUCTIONS, Game, MAX_EXAMPLES};
use crate::request::Params;
use crate::rules::{Play, Rules};
use crate::{Control, Error, Result};

/// The largest file, and the most text in it. A workbook may also hold pictures.
const MAX_BYTES: u64 = 1 << 26;
const MAX_TEXT: u64 = 1 << 20;
const INSTEAD: &str = "the first few hundred rows will do";
/// The largest hand and number of hidden cards that are tried.
const MAX_HAND: usize = 8;
const MAX_HIDDEN: usize = 3;
/// Enough for any card and any turn that a performer uses.
const AMPLE_DECK: &str = "1000000000";
const AMPLE_TURNS: &str = "4";

/// Keys with the values that they are to have.
type Changes = Vec<(&'static str, String)>;

pub(super) struct Examples {
    /// Those that make sense in some game, each with its line.
    pub(super) all: Vec<(u64, String)>,
    pub(super) games: Vec<Game>,
    /// On the lines that make sense in none.
    pub(super) notes: Vec<String>,
}

/// The examples under one game, each by its line and its place on that line.
struct Reading {
    changes: Changes,
    rules: Rules,
    plays: BTreeMap<(u64, usize), (Play, String)>,
    notes: Vec<(Option<u64>, String)>,
}

struct Reader<'a> {
    file: Spreadsheet,
    params: &'a Params<'a>,
    control: &'a Control,
}

impl Examples {
    pub(super) fn read(path: &Path, params: &Params, control: &Control) -> Result<Self> {
        let file = files::read(params.store(), path, MAX_BYTES, INSTEAD)?;
        let file = Spreadsheet::parse(path, file, control)?;
        if file.size() > MAX_TEXT {
            let cause =
                format!("too big: {} has more than 1 MiB of text; {INSTEAD}", path.display());
            return Err(Error::TooBig(cause));
        }
        let (reader, mut shapes) = (Reader { file, params, control }, Vec::new());
        for probe in reader.probes() {
            match reader.shapes(probe) {
                Ok(more) => shapes.extend(more),
                Err(error @ Error::TooBig(_)) => return Err(error),
                Err(_) => {}
            }
        }
        let readings = shapes.iter().unique().filter_map(|changes| reader.read(changes).ok());
        let mut readings = readings.filter(|reading| !reading.plays.is_empty()).collect_vec();
        // Too small a hand can take a few cards from each row, and leave the others unused.
        let is_whole = |it: &Reading| !it.notes.iter().any(|(line, _)| has_line(&it.plays, *line));
        if readings.iter().any(is_whole) {
            readings.retain(is_whole);
        }
        control.advance(0)?;
        let fullest = readings.iter().max_by_key(|it| (it.plays.len(), it.rules.deck().size()));
        let Some(fullest) = fullest else {
            let cause = match reader.read(&Changes::new())?.notes.into_iter().next() {
                Some((_, note)) => note,
                None => format!("no row of {} has a layout and its hidden cards", path.display()),
            };
            return Err(Error::Invalid(format!("there is no example to go by: {cause}")));
        };
        let texts = readings.iter().flat_map(|reading| &reading.plays);
        let texts: BTreeMap<_, _> = texts.map(|(&at, (_, text))| (at, text.clone())).collect();
        let notes = fullest.notes.iter().filter(|(line, _)| !has_line(&texts, *line));
        let notes = notes.map(|(_, note)| note.clone()).collect();
        let games = readings.into_iter().map(|Reading { changes, rules, mut plays, .. }| {
            let examples = texts.keys().map(|at| plays.remove(at).map(|(play, _)| play)).collect();
            reader.under(&changes, |params| Ok(game(rules, examples, params, control)))
        });
        let games = games.try_collect()?;
        let all = texts.into_iter().map(|((line, _), text)| (line, text)).collect();
        Ok(Self { all, games, notes })
    }
}

/// The game of the `rules` that `params` ask for, with the named rules that play it.
fn game(rules: Rules, examples: Vec<Option<Play>>, params: &Params, control: &Control) -> Game {
    let others = learnable().filter(|named| !CONSTRUCTIONS.contains(&named.names[0]));
    let others = others.filter_map(|named| {
        let built = (named.build)(params, control).ok()?;
        (*built.rules() == rules && is_quick(&*built)).then(|| (named.names[0], built.into()))
    });
    Game { others: others.collect(), rules, parameters: game_parameters(params), examples }
}

/// Whether any of the `examples` is on `line`.
fn has_line<T>(examples: &BTreeMap<(u64, usize), T>, line: Option<u64>) -> bool {
    line.is_some_and(|line| examples.contains_key(&(line, 0)))
}

impl Reader<'_> {
    /// `changes`, less those to keys that were given.
    fn unless_given(&self, changes: &[(&'static str, &str)]) -> Changes {
        let free = changes.iter().filter(|(name, _)| !self.params.given(name));
        free.map(|&(name, value)| (name, value.to_owned())).collect()
    }

    fn has_deck(&self) -> bool {
        ["deck", "suits", "jokers", "pack", "ranks"].iter().any(|name| self.params.given(name))
    }

    /// Permissive rules, under one of which any example can be read.
    fn probes(&self) -> Vec<Changes> {
        let decks: &[&[_]] = match self.has_deck() {
            true => &[&[], &[("pack", "numbers")], &[("suits", "4")]],
            false => &[&[("deck", "54")], &[("deck", AMPLE_DECK)]],
        };
        let backs: [&[_]; 2] = [&[], &[("face_down", "true")]];
        let probes = iproduct!(decks, ["1", "0"], 2..=MAX_HAND, 1..=MAX_HIDDEN, backs);
        let probes = probes.map(|(&deck, first, hand, hidden, backs)| {
            let (hand, hidden) = (hand.to_string(), hidden.to_string());
            let shape = [(FIRST.name, first), ("hand", &hand), ("hidden", &hidden)];
            self.unless_given(&[deck, &shape, &[("orientations", AMPLE_TURNS)], backs].concat())
        });
        probes.unique().collect()
    }

    /// The games, no larger than they need to be, of the examples that `probe` can read.
    fn shapes(&self, mut probe: Changes) -> Result<Vec<Changes>> {
        let Reading { rules, plays, .. } = self.read(&probe)?;
        let places = plays.values().flat_map(|(play, _)| play.message().places()).collect_vec();
        let cards = plays
            .values()
            .flat_map(|(play, _)| play.message().cards().chain(play.hidden().iter().copied()));
        let Some(needed) = cards.map(|card| u64::from(card.index()) + 1).max() else {
            return Ok(Vec::new());
        };
        let is_numbered = rules.deck().suits().is_none();
        let has = |name: &str| probe.iter().any(|(other, _)| *other == name);
        let has_backs = places.iter().any(|laid| laid.card().is_none());
        if (has("face_down") && !has_backs)
            || (probe.contains(&(FIRST.name, "0".into())) && !is_numbered)
        {
            return Ok(Vec::new());
        }
        let turns = places.iter().map(|laid| laid.turn() + 1).max().unwrap_or(1).to_string();
        probe.retain(|(name, _)| !["deck", "orientations"].contains(name));
        probe.extend(self.unless_given(&[("orientations", &turns)]));
        probe.retain(|(name, value)| {
            RULES.iter().chain([&FIRST]).all(|key| key.name != *name || key.default != Some(value))
        });
        let decks = match (self.has_deck(), is_numbered) {
            (true, _) => return Ok(vec![probe]),
            (false, false) => vec![needed.max(52)],
            (false, true) => self.reaches(&probe).into_iter().chain([needed]).collect(),
        };
        let deck = |size: u64| match (size, is_numbered) {
            (52, false) => Changes::new(),
            (52..=54, true) => vec![("deck", size.to_string()), ("pack", "numbers".into())],
            _ => vec![("deck", size.to_string())],
        };
        Ok(decks.into_iter().map(|size| [deck(size), probe.clone()].concat()).collect())
    }

    /// The decks for which the constructions are made.
    fn reaches(&self, changes: &Changes) -> Vec<u64> {
        let built = learnable()
            .flat_map(|it| self.under(changes, |params| (it.build)(params, self.control)));
        built.filter_map(|strategy| strategy.reach()?.try_into().ok()).collect()
    }

    fn under<T>(&self, changes: &Changes, then: impl FnOnce(&Params) -> Result<T>) -> Result<T> {
        self.params
            .with(&changes.iter().map(|(name, value)| (*name, value.as_str())).collect_vec(), then)
    }

    /// The file under the rules with these `changes`.
    fn read(&self, changes: &Changes) -> Result<Reading> {
        self.under(changes, |params| {
            let rules = params.rules()?;
            let notation = params.notation(&rules);
            let ExampleRows { rows, notes } =
                read_examples(&self.file, &rules, &notation, MAX_EXAMPLES, &self.control.quiet())?;
            let mut plays = BTreeMap::new();
            for (line, message, answer) in rows {
                let (shown, hidden) = (message.to_text(&notation), notation.names(answer.hidden()));
                let (place, text) =
                    (plays.range((line, 0)..).count(), format!("{shown} -> {hidden}"));
                plays.insert((line, place), (Play::new(answer.hidden(), message)?, text));
            }
            Ok(Reading { changes: changes.clone(), rules, plays, notes })
        })
    }
}
