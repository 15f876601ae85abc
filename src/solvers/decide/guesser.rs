//! Variants that change what the guesser sees or must say, where that is no mere code.
//!
//! Hands may then share a view, so a strategy need not be a matching, and the game goes to the general
//! solver of [`game`]. Two cheap arguments are tried first, each of which shows that every hand is won.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::decision::{Decision, Verdict};
use super::route::{Method, reduced};
use crate::cards::Card;
use crate::combinatorics::multisets;
use crate::game::{self, Listing};
use crate::rules::{
    Answer, Capacity, Field, Percept, Play, Reads, Role, Rules, Signal, Situations,
};
use crate::words::counted;
use crate::{Control, Result};

/// The most sets of hidden cards whose answers are listed.
const MAX_HIDDEN_SETS: u32 = 1_000_000;

/// How the assistant is to play.
pub(crate) enum Assistant {
    /// As in a best table for these rules, under which the guesser names the cards.
    Naming(Rules),
    /// Hiding any cards, and taking the layout under these rules that has the number of their answer.
    Spelling(Rules, FxHashMap<Percept, u64>),
    /// By the number of the situation.
    Listed(FxHashMap<u64, Play>),
}

/// Why and how each answer can have a layout of its own, if every shown set has the capacity for all
/// of them with each extra value. `naming` is the same game with no `answer`.
pub(super) fn spelling(rules: &Rules, naming: &Rules) -> Result<Option<(String, Assistant)>> {
    let is_even = naming.rule().is_none() && rules.copies() == 1 && rules.signal() == Signal::None;
    let sets = multisets(rules.deck().size(), rules.hidden(), 1);
    if !is_even || !rules.has(Role::Answer) || sets > MAX_HIDDEN_SETS.into() {
        return Ok(None);
    }
    let (mut numbers, most) = (FxHashMap::default(), Capacity::most(naming) / rules.extra());
    for hidden in (0..rules.deck().len()).map(Card::from_index).combinations(rules.hidden()) {
        let next = numbers.len() as u64;
        numbers.entry(rules.required(&Answer::new(&hidden, 0)?)?).or_insert(next);
        if BigUint::from(numbers.len()) > most {
            return Ok(None);
        }
    }
    let reason = format!(
        "every shown set has a capacity of {}, and there are only {}, so each answer has a layout of its own",
        Capacity::most(naming),
        counted(numbers.len() as u64 * rules.extra(), "answer"),
    );
    Ok(Some((reason, Assistant::Spelling(naming.clone(), numbers))))
}

/// Why every deck works, if `answer` reads only the suit of one hidden card and a shown set has the
/// capacity for all that it gives. Neither then depends on the size of the deck.
pub(super) fn on_every_deck(rules: &Rules, control: &Control) -> Result<Option<String>> {
    let Some(suits) = rules.deck().suits().filter(|_| rules.hidden() == 1) else { return Ok(None) };
    // This deck has every suit, and a new tree has read only what its cards make it read.
    let size = BigUint::from(suits) * rules.hand() + rules.deck().jokers();
    let rules = &rules.with_deck_size(size)?.with_rule(rules.rule());
    let naming = reduced(&rules.without(&[Role::Answer]), control)?;
    let spelling = spelling(rules, &naming)?;
    let is_bounded = rules.reads().is_within(Reads::of(Field::Suit) | Reads::GIVES_NUMBER);
    Ok(spelling.filter(|_| is_bounded).map(|(reason, _)| reason))
}

pub(super) fn by_general_solver(rules: &Rules, control: &Control) -> Result<(Decision, Assistant)> {
    let listing = Listing::trick(rules, control)?;
    let solution = game::solve(&listing, &Default::default(), control)?;
    let (situations, mut plays) = (Situations::new(rules)?, FxHashMap::default());
    for (situation, play) in game::trick::winning_plays(rules, &listing, &solution)? {
        plays.extend(situations.number(&situation).map(|number| (number, play)));
    }
    let views = BigUint::from(listing.rows().map(|row| row[2]).unique().count());
    let method = match solution.method {
        game::Method::Matching => Method::Matching,
        _ => Method::GeneralSolver,
    };
    let counts = (rules.hands(), views * rules.guesses());
    let decision = Decision {
        best: Some((solution.wins.into(), solution.win_rate.clone())),
        at_most: (!solution.is_optimal()).then(|| solution.at_most.into()),
        ..Decision::new(method, solution.verdict, counts, solution.reason.clone())
    };
    if decision.verdict != Verdict::Feasible || decision.matched() == Some(&decision.hands) {
        return Ok((decision, Assistant::Listed(plays)));
    }
    // The solver has not tried for the hands of weight 0, but the verdict is about every hand.
    let unweighted = by_general_solver(&rules.without(&[Role::Weight]), control)?;
    let Decision { verdict, reason, .. } = &unweighted.0;
    if *verdict == Verdict::Feasible {
        return Ok(unweighted);
    }
    let reason =
        format!("the table wins every hand of positive weight, but with the others {reason}");
    Ok((Decision { verdict: *verdict, reason, ..decision }, Assistant::Listed(plays)))
}
