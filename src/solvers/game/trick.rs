//! The card trick as a game, from the definition of its rules and nothing else.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::definition::Game;
use super::listing::Listing;
use super::solution::Solution;
use crate::cards::Notation;
use crate::rules::{Face, OwnRule, Percept, Play, Role, Rules, Situation};
use crate::words::{brief, grouped};
use crate::{Control, Error, Result};

/// The most ways to lay out one hand, legal or not, if its cards all differ.
const MAX_LAYOUTS: u32 = 1_000_000;

impl Listing {
    /// The card trick under `rules`. It shares nothing but the rules with [`decide`](crate::decide) and
    /// [`search`](crate::search), so on small decks it is a check on both.
    pub fn trick(rules: &Rules, control: &Control) -> Result<Self> {
        Self::of(&Trick::new(rules, !rules.changes_guesser())?, control)
    }

    /// The card trick under `rules`, but the guesser names only the suits of the hidden cards, which
    /// are numbered from 1. A numbered deck is spread over four suits.
    pub fn suit(rules: &Rules, control: &Control) -> Result<Self> {
        let suits = |hidden: &[Face]| hidden.iter().map(|it| it.suit() + 1).sorted().collect_vec();
        let rule = rules.rule().cloned().unwrap_or_else(|| OwnRule::named("suit")).answer(suits);
        let naming_suits = rules.with_suits().with_rule(Some(&rule));
        Self::of(&Trick::new(&naming_suits, !rules.changes_guesser())?, control)
    }
}

/// The play of each situation that `solution` wins, where `listing` is that of the [trick](Listing::trick).
pub(crate) fn winning_plays(
    rules: &Rules,
    listing: &Listing,
    solution: &Solution,
) -> Result<Vec<(Situation, Play)>> {
    let (trick, mut plays) = (Trick::new(rules, !rules.changes_guesser())?, Vec::new());
    let won: FxHashMap<_, _> = solution.moves(listing).collect();
    for situation in trick.situations()? {
        if let Some(&Some(played)) = won.get(&*situation.1) {
            let play = trick.moves(&situation)?.into_iter().find(|play| play.1 == played);
            plays.extend(play.map(|play| (situation.0, play.0)));
        }
    }
    Ok(plays)
}

struct Trick<'a> {
    rules: &'a Rules,
    notation: Notation,
    /// Whether the user's variant leaves alone what is seen and said.
    is_plain: bool,
}

/// Something of the rules, with its text.
struct Written<T>(T, String);

impl<T> fmt::Display for Written<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl<'a> Trick<'a> {
    fn new(rules: &'a Rules, is_plain: bool) -> Result<Self> {
        rules.check_playable()?;
        let layouts = rules.most_plays();
        if layouts > MAX_LAYOUTS.into() {
            return Err(Error::TooBig(format!(
                "too big: a hand has up to {} layouts, past the limit of {}; try `decide`",
                brief(&layouts),
                grouped(&MAX_LAYOUTS)
            )));
        }
        Ok(Self { notation: Notation::new(rules.deck()), rules, is_plain })
    }

    /// `value` as a text that no other value has. A list of cards or of numbers needs no brackets,
    /// unless the user's variant could give both.
    fn text(&self, value: &Percept) -> String {
        match value {
            Percept::List(parts) if self.is_plain => {
                parts.iter().map(|it| it.to_text(&self.notation)).join(" ")
            }
            _ => value.to_typed_text(&self.notation),
        }
    }
}

impl Game for Trick<'_> {
    type Situation = Written<Situation>;
    type Move = Written<Play>;
    type Seen = String;
    type Answer = String;

    fn situations(&self) -> Result<impl Iterator<Item = Self::Situation>> {
        Ok(self.rules.situations()?.map(|situation| {
            let text = situation.describe(self.rules, &self.notation);
            Written(situation, text)
        }))
    }

    fn moves(&self, situation: &Self::Situation) -> Result<Vec<Self::Move>> {
        let written = |play: Play| {
            let shown = play.message().to_text(&self.notation);
            let text = format!("show {shown}, hide {}", self.notation.names(play.hidden()));
            Written(play, text)
        };
        self.rules.plays(&situation.0).map_ok(written).collect()
    }

    fn views(&self, _: &Self::Situation, play: &Self::Move) -> Result<Vec<String>> {
        Ok(self.rules.percepts(play.0.message())?.iter().map(|view| self.text(view)).collect())
    }

    fn answers(&self, at: &Self::Situation, play: &Self::Move, _: &String) -> Result<Vec<String>> {
        let mut answer = self.text(&self.rules.said(play.0.hidden())?);
        if self.rules.extra() > 1 {
            answer += &format!(", value {}", at.0.extra());
        }
        Ok(vec![answer])
    }

    fn weight(&self, situation: &Self::Situation) -> Result<u64> {
        if self.is_plain && !self.rules.has(Role::Weight) {
            return Ok(1);
        }
        let weight = self.rules.weight(&situation.0) * self.rules.own_weight(&situation.0)?;
        weight.try_into().map_err(|_| Error::TooBig("too big: a weight is past 64 bits".into()))
    }

    fn guesses(&self) -> usize {
        self.rules.guesses().try_into().unwrap_or(usize::MAX)
    }

    fn size(&self) -> BigUint {
        let first = self.rules.situations().into_iter().flatten().next();
        let views = |play: Play| self.rules.percepts(play.message()).map_or(1, |it| it.len());
        self.rules.hands()
            * first.map_or(0, |first| self.rules.plays(&first).flatten().map(views).sum::<usize>())
    }
}
