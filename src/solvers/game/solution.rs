//! A table as replayed, with what is proved about all others.

use std::fmt;

use itertools::Itertools;
use num_rational::BigRational;

use super::bound::{Argument, Bound};
use super::definition::Table;
use super::listing::Listing;
use super::replay::replay;
use crate::decide::Verdict;
use crate::words::{grouped, percentage};
use crate::{Error, Result};

/// How a game was tackled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// It is a matching, and went to the matching engine.
    Matching,
    /// It is no matching, and went to counting, local search and the SAT solver, as far as needed.
    Sat,
    /// Nothing was searched: a table, a model or a proof was given.
    Given,
}

/// The method as one lower-case word.
impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// What a verdict rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Evidence {
    /// A table won every situation in a replay.
    Replay,
    /// In a matching, some situations outnumber the answers to all that they can show.
    Hall,
    /// A table has too few rows for the situations that each can win.
    Counting,
    /// A SAT solver's refutation, each step of which was checked.
    Proof,
}

/// The evidence as one lower-case word.
impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The answer of [`solve`](super::solve): the best win rate lies from `win_rate` to `rate_at_most`.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Whether some table wins every situation whose weight is not 0.
    pub verdict: Verdict,
    /// What the verdict and the upper end rest on, unless the verdict is unknown.
    pub evidence: Option<Evidence>,
    /// How the game was tackled.
    pub method: Method,
    /// The best table that was found.
    pub table: Table,
    /// The situations that the table won in the replay.
    pub wins: usize,
    /// A number of wins that no table can pass, as is proved. If weights differ, a best table may
    /// win fewer.
    pub at_most: usize,
    /// The share of the weight that the table won in the replay.
    pub win_rate: BigRational,
    /// A win rate that no table can pass, as is proved.
    pub rate_at_most: BigRational,
    /// The evidence in words, and why the two ends are apart if they are.
    pub reason: String,
    /// The weight that was won.
    pub(super) score: u64,
    /// For each situation, a move that won it in the replay.
    moves: Vec<Option<u32>>,
}

impl Solution {
    /// Replays `table`, and holds it against the proved `bounds` on the parts of the game. The `remarks`
    /// prove nothing, and say why the table may not be a best one.
    pub(super) fn new(
        game: &Listing,
        table: Table,
        bounds: &[Bound],
        method: Method,
        remarks: &[String],
    ) -> Result<Self> {
        let (moves, weight) = (replay(game, &table)?, game.total_weight());
        let won = moves.iter().zip(&game.weights).filter(|(played, _)| played.is_some());
        let (wins, score) = (won.clone().count(), won.map(|(_, weight)| weight).sum());
        let most = weight - bounds.iter().map(Bound::loss).sum::<u64>();
        if score > most {
            return Err(Error::SelfCheck("a table wins more than was proved possible".into()));
        }
        // No table wins more situations than the lightest ones that fit within the bound.
        let lightest = game.weights.iter().sorted_unstable();
        let fitting =
            lightest.scan(most, |left, weight| left.checked_sub(*weight).map(|it| *left = it));
        // A heaviest matching is also a largest one.
        let is_largest = method == Method::Matching && score == most && !game.weights.contains(&0);
        let at_most = if is_largest { wins } else { fitting.count() };
        let [win_rate, rate_at_most] =
            [score, most].map(|part| BigRational::new(part.into(), weight.into()));

        let (bounds, is_weighted) = (Bound::sums(bounds), game.is_weighted());
        let (verdict, evidence) = match bounds.last().map(|bound| bound.argument) {
            None if score == weight => (Verdict::Feasible, Some(Evidence::Replay)),
            None => (Verdict::Unknown, None),
            Some(Argument::Refutation) => (Verdict::Infeasible, Some(Evidence::Proof)),
            Some(_) if method == Method::Matching => (Verdict::Infeasible, Some(Evidence::Hall)),
            Some(_) => (Verdict::Infeasible, Some(Evidence::Counting)),
        };
        let mut clauses = bounds.iter().map(|bound| bound.words(is_weighted)).collect_vec();
        if score == weight {
            let which = if wins < moves.len() { " of weight above 0" } else { "" };
            clauses.push(format!("the table won every situation{which} in a replay"));
        } else if score < most {
            let [low, high] = match is_weighted {
                true => [&win_rate, &rate_at_most].map(|rate| percentage(rate, 4)),
                false => [wins, at_most].map(|wins| grouped(&wins)),
            };
            clauses.extend_from_slice(remarks);
            clauses.extend((wins > 0).then(|| format!("the best is from {low} to {high}")));
        }
        let reason = clauses.join("; ");
        Ok(Self {
            verdict,
            evidence,
            method,
            table,
            wins,
            at_most,
            win_rate,
            rate_at_most,
            reason,
            score,
            moves,
        })
    }

    /// Whether it is proved that no table has a better win rate.
    pub fn is_optimal(&self) -> bool {
        self.win_rate == self.rate_at_most
    }

    /// The assistant's half of the strategy: each situation of `game`, the game that was solved, with
    /// a move that wins it if there is one.
    pub fn moves<'a>(&self, game: &'a Listing) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        game.situations.iter().zip(&self.moves).map(|(situation, played)| {
            let played = played.filter(|&played| (played as usize) < game.moves.len());
            (situation, played.map(|played| game.moves.text(played)))
        })
    }
}
