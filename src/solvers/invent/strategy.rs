//! An invented rule of either family, as a strategy.

use std::fmt;
use std::iter::repeat_with;

use itertools::{Itertools, chain};
use rayon::prelude::*;

use super::language::{POSITIONS, Program};
use super::options::Family;
use super::picking::Picking;
use super::recipe::recipe;
use crate::cards::Notation;
use crate::rules::{Answer, Dealer, Message, Play, Rules, Situation};
use crate::strategy::keyed::Keyed;
use crate::strategy::{Argument, Effort, Recipe, Step, Strategy};
use crate::{Control, Error, Result};

/// The hands on which a table must play as the rule does.
const AUDITED: usize = 1000;

/// A rule that a person can learn.
///
/// It comes from [`invent`](super::invent), from a script or by name. Displayed, it is the assistant's
/// rule in words; its [`recipe`](Strategy::recipe) has the rest of what the players need.
pub struct Invented(pub(super) Rule);

pub(super) enum Rule {
    Key(Keyed),
    Pick(Box<Picking>),
}

impl Invented {
    /// The pick rule of `program`.
    pub(super) fn new(rules: &Rules, program: Program) -> Result<Self> {
        Ok(Self(Rule::Pick(Box::new(Picking::new(rules, program)?))))
    }

    /// The kind of rule that it is.
    pub fn family(&self) -> Family {
        match self.0 {
            Rule::Key(_) => Family::Key,
            Rule::Pick(_) => Family::Pick,
        }
    }

    pub(super) fn effort(&self) -> Effort {
        self.recipe().map_or(Effort::MAX, |recipe| recipe.effort())
    }

    #[inline]
    fn player(&self) -> &dyn Strategy {
        match &self.0 {
            Rule::Key(rule) => rule,
            Rule::Pick(rule) => &rule.completion,
        }
    }
}

impl Strategy for Invented {
    fn rules(&self) -> &Rules {
        self.player().rules()
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        self.player().encode(situation)
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        self.player().decode(message)
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        self.player().guess(message, nth)
    }

    fn tabulated(&self, control: &Control) -> Result<Option<Box<dyn Strategy>>> {
        let Some(table) = self.player().tabulated(control)? else { return Ok(None) };
        audit(&*table, self, control).map(|()| Some(table))
    }

    fn argument(&self) -> Option<Argument<'_>> {
        match &self.0 {
            Rule::Key(rule) => rule.argument(),
            Rule::Pick(rule) => rule.argument(),
        }
    }

    fn recipe(&self) -> Option<Recipe> {
        match &self.0 {
            Rule::Key(rule) => rule.recipe(),
            Rule::Pick(rule) => Some(recipe(&rule.program, self.rules())),
        }
    }

    fn explain_loss(&self, situation: &Situation, notation: &Notation) -> Result<Option<String>> {
        self.player().explain_loss(situation, notation)
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        match &self.0 {
            Rule::Key(rule) => rule.explain_encode(situation, notation),
            Rule::Pick(rule) => rule.assistant(situation, notation),
        }
    }

    fn explain_choices(&self, situation: &Situation, names: &Notation) -> Vec<(Play, Vec<Step>)> {
        self.player().explain_choices(situation, names)
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        match &self.0 {
            Rule::Key(rule) => rule.explain_decode(message, notation),
            Rule::Pick(rule) => rule.guesser(message, notation),
        }
    }
}

impl fmt::Display for Invented {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Rule::Key(rule) => f.write_str(&rule.summary()),
            Rule::Pick(rule) => {
                let positions = rule.program.counts_positions().then(|| POSITIONS.into());
                f.write_str(&chain!(rule.program.sentences(self.rules()), positions).join(" "))
            }
        }
    }
}

impl fmt::Debug for Invented {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Invented");
        fields.field("rules", self.rules()).field("rule", &self.to_string()).finish()
    }
}

/// Fails unless `table` lays out and guesses as `rule` does, on a seeded sample of the hands or on
/// all of them.
pub(super) fn audit(table: &dyn Strategy, rule: &dyn Strategy, control: &Control) -> Result<()> {
    let (rules, mut dealer) = (rule.rules(), Dealer::new(rule.rules(), 0)?);
    let situations: Vec<_> = match rules.hands() <= AUDITED.into() {
        true => rules.situations()?.collect(),
        false => repeat_with(|| dealer.deal()).take(AUDITED).collect(),
    };
    control.begin("checking the table", situations.len() as u64);
    situations.par_iter().try_for_each(|situation| {
        let round = |player: &dyn Strategy| -> Result<_> {
            let Some(play) = player.encode(situation)? else { return Ok(None) };
            let seen = rules.seen(play.message().clone());
            Ok(Some((play, player.guesses(&seen).collect::<Result<Vec<_>>>()?)))
        };
        match round(table)? == round(rule)? {
            true => control.advance(1),
            false => Err(Error::SelfCheck("a rule and its table play differently".into())),
        }
    })
}
