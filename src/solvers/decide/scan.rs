//! The decks on which a variant of one's own works, solved one by one.

use itertools::Itertools;
use num_bigint::BigUint;

use super::decision::{Limit, Verdict};
use super::one_deck::decide;
use super::route::Route;
use crate::constrained::Constrained;
use crate::graph::HandGraph;
use crate::rules::{OwnRule, Rules};
use crate::words::{brief, grouped};
use crate::{Control, Error, Result};

/// What a play costs, in steps as long as asking a traced constraint: if the code has to be called,
/// and if the play goes to the general solver.
const STEPS_PER_CALL: u32 = 30;
const STEPS_PER_ROW: u32 = 300;

/// The smallest deck that has suits unless it is told otherwise.
const USUAL_DECK: u32 = 52;

/// The decks that have been solved.
struct Scan<'a> {
    rules: &'a Rules,
    /// Whether each deck holds the smaller ones card for card, so that a strategy for it serves them
    /// too. Jokers are the last cards, so their indices change with the deck.
    is_nested: bool,
    /// No larger deck works, and why.
    ceiling: Option<(BigUint, &'static str)>,
    /// The smallest deck that could not be solved, and why.
    obstacle: Option<(u64, &'static str)>,
    works: Vec<u64>,
    fails: Vec<u64>,
    /// The steps so far, and those of one play.
    work: BigUint,
    each: u32,
}

/// The limit by `route`, given that no deck above any `ceiling` works even without the rule.
pub(super) fn scan(route: &Route, ceiling: Option<BigUint>, control: &Control) -> Result<Limit> {
    let rules = &route.rules;
    let mut scan = Scan {
        rules,
        is_nested: rules.deck().jokers() == 0,
        ceiling: ceiling.map(|ceiling| (ceiling, "even without the rule")),
        obstacle: None,
        works: Vec::new(),
        fails: Vec::new(),
        work: BigUint::ZERO,
        each: if rules.changes_guesser() { STEPS_PER_ROW } else { 1 },
    };
    // No deck from `first` on has been settled.
    let (mut first, quiet) = (route.smallest_deck(), control.quiet());
    control.begin("trying decks", 0);
    while let Some(deck) = scan.next_deck(first) {
        control
            .status(&format!("{deck} cards; the largest that works so far has {}", scan.lower()));
        match scan.try_deck(deck, &quiet).and_then(|it| control.advance(1).map(|()| it)) {
            Ok(Ok(true)) => {
                scan.works.extend(first..=deck);
                first = deck + 1;
            }
            Ok(Ok(false)) if scan.is_nested => {
                scan.fails = vec![deck];
                scan.ceiling = Some(((deck - 1).into(), "since it would hold one that fails"));
                scan.obstacle = None;
            }
            Ok(Ok(false)) => {
                scan.fails.push(deck);
                first = deck + 1;
            }
            Ok(Err(obstacle)) => scan.obstacle = Some((deck, obstacle)),
            Err(Error::TooBig(_)) => scan.obstacle = Some((deck, "past the limits of `solve`")),
            Err(Error::Interrupted) => {
                scan.obstacle = Some((first, "interrupted"));
                let (lower, reason) = (scan.lower(), scan.reason());
                control.note_partial_result(format!("the limit is at least {lower}: {reason}"));
                return Err(Error::Interrupted);
            }
            Err(error) => return Err(error),
        }
    }
    let (lower, reason) = (scan.lower(), scan.reason());
    match (scan.obstacle, scan.ceiling) {
        (None, _) => Ok(Limit { upper: lower.clone(), lower, reason }),
        (Some(_), Some((upper, _))) => Ok(Limit { lower, upper, reason }),
        (Some(_), None) => Err(Error::TooBig(format!(
            "too big: no deck was found that rules out all larger ones, so there may be no limit; \
             {reason}; `decide` answers for one deck"
        ))),
    }
}

impl Scan<'_> {
    /// The deck to solve next, among those from `first` that are still open.
    ///
    /// Nested decks grow by a quarter until one fails, and are then bisected. The general solver takes
    /// them one by one, since it is slowest just past the limit.
    fn next_deck(&self, first: u64) -> Option<u64> {
        let ceiling = self.ceiling.as_ref().and_then(|it| u64::try_from(&it.0).ok());
        let last =
            ceiling.into_iter().chain(self.obstacle.map(|it| it.0 - 1)).min().unwrap_or(u64::MAX);
        let leap = match self.is_nested && !self.rules.changes_guesser() {
            true if self.fails.is_empty() && self.obstacle.is_none() => first / 4,
            true => last.saturating_sub(first) / 2,
            false => 0,
        };
        (first <= last).then(|| last.min(first + leap))
    }

    /// Whether one deck works, or else what kept that from being settled.
    fn try_deck(&mut self, deck: u64, control: &Control) -> Result<Result<bool, &'static str>> {
        let rules = &self.rules.with_deck_size(deck.into())?;
        let plays = rules.hands() * HandGraph::with_every_layout(rules, control)?.degree();
        let work = plays * self.each + &self.work;
        if work > control.limits().states.into() {
            return Ok(Err("past ‹max_states›"));
        }
        self.work = work;
        check_rank(rules)?;
        let works = match rules.changes_guesser() {
            true => match decide(rules, control)?.verdict {
                Verdict::Unknown => Err("beyond a deck that the general solver left open"),
                verdict => Ok(verdict == Verdict::Feasible),
            },
            false => Ok(Constrained::solve(rules, &control.untimed())?.violator.is_none()),
        };
        check_rank(rules)?;
        self.each = self.each.max(rules.slowness().map_or(1, |_| STEPS_PER_CALL));
        Ok(works)
    }

    fn lower(&self) -> BigUint {
        self.works.last().copied().unwrap_or(0).into()
    }

    /// What was shown.
    fn reason(&self) -> String {
        let fails =
            if self.rules.changes_guesser() { "fails" } else { "fails, by a Hall violator," };
        let tried = [("works", &self.works), (fails, &self.fails)].into_iter();
        let tried = tried.filter(|(_, decks)| !decks.is_empty());
        let tried = tried.map(|(outcome, decks)| format!("it {outcome} on {}", ranges(decks)));
        let untried = self.obstacle.map(|(deck, cause)| {
            format!("decks from {} were not tried, being {cause}", grouped(&deck))
        });
        let above = self
            .ceiling
            .as_ref()
            .map(|(deck, why)| format!("no deck above {} works {why}", brief(deck)));
        let ranks = "the decks are numbered, so `rank` is a card's number";
        let ranks = reads_numbers_as_ranks(self.rules).then(|| ranks.into());
        let clauses = tried.chain(untried).chain(above).chain(ranks).join("; ");
        format!("the rule has no classes, so decks are solved one by one: {clauses}")
    }
}

/// Whether the variant has read the rank of a card of a deck that is numbered only by default.
pub(crate) fn reads_numbers_as_ranks(rules: &Rules) -> bool {
    rules.deck().suits().is_none()
        && rules.deck().pack().is_none()
        && rules.rule().is_some_and(OwnRule::has_read_a_number_as_rank)
}

/// Refuses a numbered deck that any other command would put into suits, where a rank is another thing.
fn check_rank(rules: &Rules) -> Result<()> {
    if rules.deck().len() < USUAL_DECK || !reads_numbers_as_ranks(rules) {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "the ‹rule› reads `rank`, which is a card's number in a numbered deck, but runs from 1 to 13 \
         on {USUAL_DECK} cards; give ‹suits=4› for ranks within suits, or ‹suits=1› for numbers"
    )))
}

/// Rising numbers as `4..9, 11`.
fn ranges(decks: &[u64]) -> String {
    let runs = decks.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| [run[0], run[run.len() - 1]].into_iter().dedup().join("..")).join(", ")
}
