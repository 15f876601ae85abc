//! The trait by which a game is described.

use std::fmt::Display;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::FromPrimitive;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Control, Result};

/// However short the time limit, a game's functions are called for this long.
pub(super) const LEAST_TIME: Duration = Duration::from_millis(750);

/// The guesser's half of a strategy: each seen value with each of its answers.
pub type Table = Vec<(String, String)>;

/// A game of an assistant and a guesser, given by its rules.
///
/// A situation is won if it has a move such that, for each of that move's views, the guesser gives
/// a right answer. What is seen and what is answered are told apart by their text alone, so a set
/// must always be written in one order.
pub trait Game {
    /// All that the assistant knows.
    type Situation: Display;
    /// What the assistant does.
    type Move: Display;
    /// All that the guesser knows.
    type Seen: Display;
    /// What the guesser says.
    type Answer: Display;

    /// Every situation.
    fn situations(&self) -> Result<impl Iterator<Item = Self::Situation>>;

    /// The moves that the assistant may make.
    fn moves(&self, situation: &Self::Situation) -> Result<Vec<Self::Move>>;

    /// What the guesser may see after `played`: one thing, unless someone can interfere.
    fn views(&self, situation: &Self::Situation, played: &Self::Move) -> Result<Vec<Self::Seen>>;

    /// The answers that are right when `played` has led to `seen`.
    fn answers(
        &self,
        situation: &Self::Situation,
        played: &Self::Move,
        seen: &Self::Seen,
    ) -> Result<Vec<Self::Answer>>;

    /// How likely the situation is, relative to the others. One of weight 0 need not be won.
    fn weight(&self, _situation: &Self::Situation) -> Result<u64> {
        Ok(1)
    }

    /// How many answers the guesser may give.
    fn guesses(&self) -> usize {
        1
    }

    /// Where each of some permutations sends this row of a table, always in the same order.
    ///
    /// A table that they leave unchanged is looked for beside all others. That is a hint for the
    /// search, and no proof rests on it. The symmetries of the rows are found without it.
    fn symmetries(
        &self,
        _seen: &Self::Seen,
        _answer: &Self::Answer,
    ) -> Result<Vec<(Self::Seen, Self::Answer)>> {
        Ok(Vec::new())
    }

    /// About how many rows the game's listing has, so that one which is too big can be refused at
    /// once. If this is too low, the refusal comes only when the limit is reached.
    fn size(&self) -> BigUint {
        BigUint::ZERO
    }
}

/// A [`Game::size`] for a game whose `count` situations can be had by number.
///
/// Each probe follows one random situation, move and view, and multiplies the choices that it met
/// (D. Knuth, Mathematics of Computation 29, 1975). The mean is lowered by three standard errors, so
/// that a few large situations do not have a game refused. Errors are left for the listing to meet.
pub(crate) fn estimated_size<G: Game>(
    game: &G,
    count: u64,
    situation: impl Fn(u64) -> Result<G::Situation>,
) -> BigUint {
    const PROBES: std::ops::RangeInclusive<u64> = 16..=256;
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut probe = || -> Result<f64> {
        let situation = situation(rng.random_range(0..count))?;
        let moves = game.moves(&situation)?;
        let Some(played) = moves.choose(&mut rng) else { return Ok(1.0) };
        let views = game.views(&situation, played)?;
        let Some(seen) = views.choose(&mut rng) else { return Ok(1.0) };
        let answers = game.answers(&situation, played, seen)?.len().max(1);
        Ok(moves.len() as f64 * views.len() as f64 * answers as f64)
    };
    let timer = Control::default().with_time_limit(LEAST_TIME);
    let probes = (0..count.min(*PROBES.end())).take_while(|_| !timer.is_overdue());
    let rows: Vec<f64> = probes.map_while(|_| probe().ok()).collect();
    if !PROBES.contains(&(rows.len() as u64)) {
        return count.into();
    }
    let mean = rows.iter().sum::<f64>() / rows.len() as f64;
    let squares: f64 = rows.iter().map(|rows| (rows - mean).powi(2)).sum();
    let error = squares.sqrt() / rows.len() as f64;
    BigUint::from_f64((mean - 3.0 * error).max(1.0) * count as f64).unwrap_or_default()
}
