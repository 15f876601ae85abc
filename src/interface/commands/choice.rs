//! Which strategy a command plays when none is named, and the flags that ask for a game.

use std::cmp::Reverse;

use itertools::Itertools;

use super::registry::{CYCLIC, MATCHING, learnable};
use super::rules::{FIRST, RULES};
use super::strategies::{Resolved, resolve};
use crate::cards::Pack;
use crate::output::Value;
use crate::request::{Key, Kind, Params};
use crate::strategy::Strategy;
use crate::verify::sample;
use crate::{Control, Error, Result};

/// The deals that tell constructions apart.
const DEALS: u64 = 200;
/// A rule whose guesser takes more steps is played only if it is named.
const MOST_STEPS: u64 = 100_000;

/// Whether `strategy` is a rule that is quick enough to be tried unasked.
pub(super) fn is_quick(strategy: &dyn Strategy) -> bool {
    strategy.recipe().is_some_and(|recipe| recipe.guesser_steps <= MOST_STEPS)
}

/// Read by [`chosen`].
pub(super) const STRATEGY: Key = Key::new(
    "strategy",
    Kind::Text,
    "A file, or a name such as cyclic, sum or matching [default: cyclic, or else a construction \
     that plays these rules and cards]",
);

/// The keys of the game that were given another value than their default, as a shell takes them.
pub(super) fn game_parameters(params: &Params) -> Vec<(&'static str, String)> {
    let given = RULES.iter().chain([&FIRST]).filter(|key| params.given(key.name));
    let typed = given.filter_map(|key| {
        let value = match params.value(key.name) {
            Value::Bool(true) => "true".into(),
            Value::Whole(number) => number.to_string(),
            Value::Text(text) => shlex::try_quote(&text).ok()?.into(),
            _ => return None,
        };
        (key.name == "deck" || key.default != Some(&value)).then_some((key.name, value))
    });
    typed.collect()
}

/// The strategy that is named. With none, it is cyclic where that plays the rules, or else the first
/// construction that always wins, or else the one that wins most of some fixed deals, or else
/// `matching`.
///
/// With `in_numbers`, one that gives the cards suits is passed over. Nothing else about the cards
/// may matter, so that the assistant and the guesser come to the same strategy.
pub(super) fn chosen(params: &Params, in_numbers: bool, control: &Control) -> Result<Resolved> {
    if let Some(word) = params.text(STRATEGY.name) {
        return resolve(word, params, control);
    }
    let (rules, mut playing) = (params.rules()?, Vec::new());
    let in_numbers = in_numbers || rules.deck().pack() == Some(Pack::Numbers);
    let adds_suits =
        |resolved: &Resolved| in_numbers && resolved.strategy.rules().deck() != rules.deck();
    let plays = |it: &dyn Strategy| it.rules().parameters() == rules.parameters() && is_quick(it);
    for name in learnable().map(|named| named.names[0]) {
        match resolve(name, params, control) {
            Ok(cyclic) if name == CYCLIC && !adds_suits(&cyclic) => return Ok(cyclic),
            Ok(other) if plays(&*other.strategy) => playing.push(other),
            Ok(_) | Err(Error::Unsupported(_)) => {}
            Err(Error::TooBig(_)) if name != CYCLIC => {}
            Err(error) => return Err(error),
        }
    }
    if !playing.iter().all(adds_suits) {
        playing.retain(|resolved| !adds_suits(resolved));
    }
    let always_wins =
        |it: &Resolved| it.strategy.reach().is_some_and(|reach| reach >= *rules.deck().size());
    let mut best = playing.iter().position(always_wins);
    if best.is_none() && playing.len() > 1 {
        let replays = playing.iter().map(|it| sample(&*it.strategy, DEALS, 0, &control.quiet()));
        best = replays.process_results(|all| all.position_min_by_key(|it| Reverse(it.wins())))?;
    }
    let best = playing.into_iter().nth(best.unwrap_or(0));
    best.map_or_else(|| resolve(MATCHING, params, control), Ok)
}
