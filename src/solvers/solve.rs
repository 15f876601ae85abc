//! A search, its replay and the verdict that they earn, under any rules.
//!
//! ```
//! use cardtrick::decide::Verdict;
//! use cardtrick::solve::{Settings, solve};
//! use cardtrick::{Control, rules::Rules};
//!
//! let rules = Rules::builder().deck(9).hand(3).build()?;
//! let (_table, outcome) = solve(&rules, &Settings::default(), &Control::default())?;
//! assert_eq!((outcome.verdict, outcome.replay.wins()), (Verdict::Infeasible, 72));
//! # Ok::<(), cardtrick::Error>(())
//! ```

use std::any::Any;
use std::fmt;

use itertools::Itertools;

use crate::cards::Notation;
use crate::decide::{Assistant, Verdict, decide_with_assistant};
use crate::files::Destination;
use crate::rules::{Answer, Chooser, Play, Rules, ShownSet, Situation, split};
use crate::search::{self, face_down};
use crate::strategy::{Strategy, ViewTable};
use crate::verify::{Replay, verify};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// What is left to choose about a search. A time limit is set on the [`Control`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    seed: u64,
}

impl Settings {
    /// Sets the seed of a search with cards face down, which is 0 by default. Other searches use none.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed }
    }
}

/// The table that a search came to, and what the search knows of it.
pub struct Found {
    table: Box<dyn Strategy>,
    /// The hands that it should win, if the search knows.
    wins: Option<u64>,
    is_optimal: bool,
    /// The most hands that a strategy wins, if that is proved apart from the search.
    best: Option<u64>,
    /// Why no strategy wins every hand, if that is proved.
    shortfall: Option<String>,
    /// Why a better table may have been missed.
    note: Option<String>,
}

impl fmt::Debug for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Found").field("wins", &self.wins).finish_non_exhaustive()
    }
}

/// What is established about a table and about its rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Feasible by the replay, infeasible by a proof, and otherwise unknown.
    pub verdict: Verdict,
    /// The table on every hand.
    pub replay: Replay,
    /// `Some(true)` if it is proved that no strategy does better, `Some(false)` if it is proved that
    /// one does, and otherwise `None`.
    pub optimal: Option<bool>,
    /// Why some hands are lost, if any are.
    pub reason: Option<String>,
}

/// Searches for a best strategy, and replays it on every hand.
pub fn solve(rules: &Rules, settings: &Settings, control: &Control) -> Result<(Found, Outcome)> {
    let found = Found::search(rules, settings, control)?;
    found.replay(control).map(|outcome| (found, outcome))
}

impl Found {
    /// The search alone, by the method that suits `rules`. With cards face down it gives its best
    /// table even if it is cancelled.
    pub fn search(rules: &Rules, settings: &Settings, control: &Control) -> Result<Self> {
        if rules.changes_guesser() {
            let (decision, assistant) = decide_with_assistant(rules, control)?;
            let wins = decision.matched().and_then(|wins| wins.try_into().ok());
            return Ok(Self {
                table: Box::new(view_table(rules, assistant, control)?),
                wins,
                is_optimal: wins.is_some() && decision.at_most().is_none(),
                best: None,
                shortfall: decision.shortfall(),
                note: (decision.verdict() == Verdict::Unknown).then(|| decision.reason().into()),
            });
        }
        if !rules.face_down() {
            let solution = search::solve(rules, control)?;
            let note = match solution.finished {
                true => "a larger code against the heckler is not ruled out, and would win more",
                false => "the time limit stopped the search",
            };
            return Ok(Self {
                wins: solution.table().entries(),
                is_optimal: solution.is_optimal(),
                best: solution.best,
                shortfall: solution.shortfall.clone(),
                note: (!solution.is_optimal()).then(|| note.into()),
                table: Box::new(solution.into_table()),
            });
        }
        rules.check_playable()?;
        control.limits().check_hands(&rules.hands(), "the result could not be replayed")?;
        let found = face_down::search(rules, settings.seed, control)?;
        let note = match found.was_stopped {
            true => "the search was stopped; this is its best so far, and another run may differ",
            false => "the search found no better table, though there may be one",
        };
        Ok(Self {
            wins: rules.hands().try_into().ok().filter(|_| found.is_complete),
            is_optimal: false,
            best: None,
            shortfall: found.shortfall,
            note: Some(note.into()),
            table: Box::new(found.table),
        })
    }

    /// The table as a strategy.
    pub fn strategy(&self) -> &dyn Strategy {
        &*self.table
    }

    /// The table as a strategy, by value.
    pub fn into_strategy(self) -> Box<dyn Strategy> {
        self.table
    }

    /// Writes the table to `file`.
    pub fn write(&self, file: Destination, notation: &Notation, control: &Control) -> Result<()> {
        let table: &dyn Any = self.strategy();
        match (table.downcast_ref(), table.downcast_ref()) {
            (Some(table), _) => file.write_table(table, notation, control),
            (_, Some(table)) => file.write_face_down(table, notation, control),
            _ => file.write(self.strategy(), notation, control),
        }
    }

    /// Replays every hand. The wins are those of the replay, which must bear the search out.
    pub fn replay(&self, control: &Control) -> Result<Outcome> {
        self.outcome(verify(self.strategy(), control)?)
    }

    fn outcome(&self, replay: Replay) -> Result<Outcome> {
        if replay.illegal() > 0 || self.wins.is_some_and(|wins| wins != replay.wins()) {
            let [wins, illegal] = [replay.wins(), replay.illegal()].map(|count| grouped(&count));
            return Err(Error::SelfCheck(format!(
                "the replay found {wins} wins and {illegal} illegal plays, unlike the search"
            )));
        }
        if replay.wins() == replay.hands() {
            let verdict = Verdict::Feasible;
            return Ok(Outcome { verdict, replay, optimal: Some(true), reason: None });
        }
        // Lost hands prove nothing unless the matching is exact, but the classes or a bound may.
        let is_exact = self.is_optimal && !self.table.rules().changes_guesser();
        let is_proved = is_exact || self.shortfall.is_some();
        let verdict = if is_proved { Verdict::Infeasible } else { Verdict::Unknown };
        let is_beaten = self.best.is_some_and(|best| best > replay.wins());
        let optimal = (self.is_optimal || is_beaten).then_some(self.is_optimal);
        let reason = self.shortfall.iter().chain(&self.note).join("; ");
        Ok(Outcome { verdict, replay, optimal, reason: Some(reason).filter(|it| !it.is_empty()) })
    }
}

/// The table of `assistant` under `rules`, which change the guesser.
fn view_table(rules: &Rules, assistant: Assistant, control: &Control) -> Result<ViewTable> {
    match assistant {
        Assistant::Naming(naming) => {
            let table = search::solve(&naming, &control.untimed())?.into_table();
            ViewTable::new(rules, &|_, situation| Ok(table.play(situation)), control)
        }
        Assistant::Spelling(naming, numbers) => {
            let play = |_, situation: &Situation| {
                let lowest = (1 << rules.hidden()) - 1;
                let part =
                    if rules.chooser() == Chooser::Audience { situation.pick } else { lowest };
                let (hidden, shown) = split(situation.hand(), part);
                let said = rules.required(&Answer::new(&hidden, 0)?)?;
                let slot =
                    numbers.get(&said).map(|number| number * rules.extra() + situation.extra());
                let set = ShownSet::new(&naming, &shown, None);
                let message = slot.and_then(|slot| set.layout(slot / rules.guesses()));
                Ok(message.map(|message| Play { hidden, message }))
            };
            ViewTable::new(rules, &play, control)
        }
        Assistant::Listed(plays) => {
            ViewTable::new(rules, &|number, _| Ok(plays.get(&number).cloned()), control)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replay_that_does_not_bear_the_search_out_is_a_failed_self_check() {
        let solved = |deck| {
            let rules = Rules::builder().deck(deck).hand(3).build().unwrap();
            solve(&rules, &Settings::default(), &Control::default()).unwrap()
        };
        assert!(matches!(solved(8).0.outcome(solved(7).1.replay), Err(Error::SelfCheck(_))));
    }
}
