//! A game written out in full, as rows that each say that an answer is right.

use std::fmt::Display;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::{Game, LEAST_TIME, Table};
use super::texts::Texts;
use crate::words::{brief, grouped, quoted};
use crate::{Control, Error, Result};

/// The most rows in a listing, and the most situations and moves.
const MAX_ROWS: usize = 30_000_000;

/// The memory that a row is charged for itself and for the search's copies of it.
const ROW_BYTES: usize = 100;

/// However short the time limit, a game of at most so many rows is counted and given some table,
/// provided that it can be listed in the [`LEAST_TIME`].
pub(super) const FEW_ROWS: usize = 1 << 17;

/// What is seen and an answer to it: a row that a table may have.
pub(super) type Pair = (u32, u32);

/// In `situation`, after the move `played`, the guesser may see `seen`, and `answer` is then right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Row {
    pub(super) situation: u32,
    pub(super) played: u32,
    pub(super) seen: u32,
    pub(super) answer: u32,
}

/// A whole game in memory.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub(super) situations: Texts,
    pub(super) moves: Texts,
    pub(super) seen: Texts,
    pub(super) answers: Texts,
    /// Sorted, and all different.
    pub(super) rows: Vec<Row>,
    /// The pairs that are right somewhere, sorted.
    pub(super) pairs: Vec<Pair>,
    /// The weight of each situation. Their sum is neither 0 nor too large for its type.
    pub(super) weights: Vec<u64>,
    pub(super) guesses: usize,
    /// For each symmetry that the game names, where it sends the pairs that it moves.
    pub(super) symmetries: Vec<FxHashMap<Pair, Pair>>,
}

impl Listing {
    /// Lists `game`, leaving out each move that has a view with no right answer.
    ///
    /// # Errors
    ///
    /// Those of `game`; [`Invalid`](Error::Invalid) if it has no situation with a weight above 0, two
    /// situations or two moves of one with the same text, or a move with no view;
    /// [`TooBig`](Error::TooBig) past 30 million rows, the memory limit or the time limit.
    pub fn of<G: Game>(game: &G, control: &Control) -> Result<Self> {
        let mut builder = Builder::new(&game.size(), control)?;
        let situations = game.situations()?;
        check_size("at least", &situations.size_hint().0.into(), 0, control)?;
        for situation in situations {
            builder.add_situation(game, &situation)?;
        }
        builder.build()?.with_guesses(game.guesses())
    }

    /// The same game with a guesser who gives this many answers, and wins if one is right.
    pub fn with_guesses(self, guesses: usize) -> Result<Self> {
        if guesses == 0 {
            return Err(Error::Invalid("‹guesses› must be at least 1".into()));
        }
        Ok(Self { guesses, ..self })
    }

    /// The number of situations.
    pub fn situations(&self) -> usize {
        self.situations.len()
    }

    /// The weight of all the situations together.
    pub(crate) fn total_weight(&self) -> u64 {
        self.weights.iter().sum()
    }

    /// Whether some situation has a weight other than 1.
    pub(crate) fn is_weighted(&self) -> bool {
        self.weights.iter().any(|&weight| weight != 1)
    }

    /// How many answers the guesser may give.
    pub fn guesses(&self) -> usize {
        self.guesses
    }

    /// Each situation, move, seen value and right answer once.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = [&str; 4]> {
        self.rows.iter().map(|row| {
            let (seen, answer) = self.texts((row.seen, row.answer));
            [self.situations.text(row.situation), self.moves.text(row.played), seen, answer]
        })
    }

    pub(super) fn texts(&self, (seen, answer): Pair) -> (&str, &str) {
        (self.seen.text(seen), self.answers.text(answer))
    }

    /// The table that has the `chosen` ones of the pairs.
    pub(super) fn table(&self, chosen: &[bool]) -> Table {
        let rows = self.pairs.iter().zip(chosen).filter(|row| *row.1).map(|row| self.texts(*row.0));
        rows.map(|(seen, answer)| (seen.into(), answer.into())).collect()
    }

    /// A note for each column in which two values may have been meant as one.
    pub(crate) fn look_alikes(&self) -> impl Iterator<Item = String> {
        let columns = [&self.situations, &self.moves, &self.seen, &self.answers];
        let names = ["situations", "moves", "seen values", "answers"];
        columns.into_iter().zip(names).filter_map(|(texts, name)| {
            let (one, other) = texts.look_alikes()?;
            let (one, other) = (quoted(one), quoted(other));
            Some(format!("{one} and {other} are different {name}, since they are compared as text"))
        })
    }

    /// A note on the first answer of `table` that the game does not have, which may be a slip.
    pub(crate) fn unknown_answer(&self, table: &Table) -> Option<String> {
        let (seen, answer) = table.iter().find(|row| self.answers.number(&row.1).is_none())?;
        let (seen, answer) = (quoted(seen), quoted(answer));
        Some(format!("the table answers {answer} to {seen}, and the game has no such answer"))
    }
}

/// A [`Listing`] in the making. Rows may come in any order, and more than once.
pub(super) struct Builder<'a> {
    listing: Listing,
    /// The weights that have been given, by situation.
    weights: Vec<Option<u64>>,
    control: &'a Control,
    least_time: Control,
    /// The rows added, or the situations and moves where those have none.
    steps: usize,
}

impl<'a> Builder<'a> {
    /// Starts a listing of about `size` rows, which keeps within the limits of `control`.
    pub(super) fn new(size: &BigUint, control: &'a Control) -> Result<Self> {
        check_size("about", size, 0, control)?;
        let listing = Listing { guesses: 1, ..Listing::default() };
        let least_time = Control::default().with_time_limit(LEAST_TIME);
        Ok(Self { listing, weights: Vec::new(), control, least_time, steps: 0 })
    }

    /// The number of `situation`, which is added if it is new.
    pub(super) fn situation(&mut self, situation: impl Display) -> u32 {
        self.listing.situations.add(situation)
    }

    /// Says that in `situation` the move `played` may lead to `seen`, and that `answer` is then right.
    pub(super) fn row(
        &mut self,
        situation: u32,
        played: impl Display,
        seen: impl Display,
        answer: impl Display,
    ) -> Result<Pair> {
        let played = self.listing.moves.add(played);
        let (seen, answer) = (self.listing.seen.add(seen), self.listing.answers.add(answer));
        self.listing.rows.push(Row { situation, played, seen, answer });
        self.step().map(|()| (seen, answer))
    }

    /// Says how likely `situation` is. Once one situation has a weight, each must have just one.
    pub(super) fn weight(&mut self, situation: u32, weight: u64) -> Result<()> {
        self.weights.resize(self.listing.situations(), None);
        match *self.weights[situation as usize].get_or_insert(weight) {
            earlier if earlier == weight => Ok(()),
            old => Err(self.fault(situation, &format!("has the weight {old}, and also {weight}"))),
        }
    }

    /// Says where each named symmetry sends `pair`. The `images` are not asked for if they are known.
    pub(super) fn images<S: Display, A: Display>(
        &mut self,
        pair: Pair,
        images: impl FnOnce() -> Result<Vec<(S, A)>>,
    ) -> Result<()> {
        let Listing { seen, answers, symmetries, .. } = &mut self.listing;
        if !symmetries.first().is_some_and(|first| first.contains_key(&pair)) {
            let images = images()?;
            symmetries.resize(symmetries.len().max(images.len()), FxHashMap::default());
            for (symmetry, image) in symmetries.iter_mut().zip(images) {
                symmetry.insert(pair, (seen.add(image.0), answers.add(image.1)));
            }
        }
        Ok(())
    }

    /// The listing, unless it has no situation or its weights are at fault.
    pub(super) fn build(mut self) -> Result<Listing> {
        if self.listing.situations() == 0 {
            return Err(Error::Invalid("the game is empty: it has no situation".into()));
        }
        self.weights.resize(self.listing.situations(), self.weights.is_empty().then_some(1));
        if let Some(situation) = self.weights.iter().position(Option::is_none) {
            return Err(self.fault(situation as u32, "has no weight"));
        }
        self.listing.weights = self.weights.iter().flatten().copied().collect();
        let total: u128 = self.listing.weights.iter().map(|&weight| u128::from(weight)).sum();
        if total == 0 {
            return Err(Error::Invalid("every situation has the weight 0".into()));
        } else if total > u64::MAX.into() {
            let most = grouped(&u64::MAX);
            return Err(Error::TooBig(format!("too big: the weights add up to more than {most}")));
        }
        self.check()?;
        let Listing { rows, pairs, .. } = &mut self.listing;
        rows.sort_unstable();
        rows.dedup();
        let distinct: FxHashSet<Pair> = rows.iter().map(|row| (row.seen, row.answer)).collect();
        *pairs = distinct.into_iter().sorted_unstable().collect();
        Ok(self.listing)
    }

    fn add_situation<G: Game>(&mut self, game: &G, situation: &G::Situation) -> Result<()> {
        let number = self.situation(situation);
        if number as usize != self.weights.len() {
            return Err(self.fault(number, "is listed twice"));
        }
        self.weight(number, game.weight(situation)?)?;
        let (moves, mut met) = (game.moves(situation)?, FxHashSet::default());
        if moves.is_empty() {
            self.step()?;
        }
        for played in moves {
            let (start, label) = (self.listing.rows.len(), self.listing.moves.add(&played));
            let named = || quoted(&played.to_string());
            if !met.insert(label) {
                return Err(self.fault(number, &format!("has the move {} twice", named())));
            }
            let (views, mut lost) = (game.views(situation, &played)?, false);
            if views.is_empty() {
                let cause = format!("has a move, {}, after which nothing is seen", named());
                return Err(self.fault(number, &cause));
            }
            for view in views {
                let seen = self.listing.seen.add(&view);
                let answers = game.answers(situation, &played, &view)?;
                if answers.is_empty() {
                    lost = true;
                    self.step()?;
                }
                for right in answers {
                    let answer = self.listing.answers.add(&right);
                    // A game that names no symmetry for its first row is not asked again.
                    if self.listing.rows.is_empty() || !self.listing.symmetries.is_empty() {
                        self.images((seen, answer), || game.symmetries(&view, &right))?;
                    }
                    self.listing.rows.push(Row { situation: number, played: label, seen, answer });
                    self.step()?;
                }
            }
            if lost {
                self.listing.rows.truncate(start);
            }
        }
        Ok(())
    }

    fn fault(&self, situation: u32, cause: &str) -> Error {
        let situation = quoted(self.listing.situations.text(situation));
        Error::Invalid(format!("the situation {situation} {cause}"))
    }

    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.control.is_overdue() && (self.steps > FEW_ROWS || self.least_time.is_overdue()) {
            return Err(Error::TooBig(format!(
                "too big: the ‹time_limit› ran out after {} rows of the game were listed",
                grouped(&self.steps)
            )));
        }
        if self.control.is_cancelled() {
            return Err(Error::Interrupted);
        }
        if self.steps.is_multiple_of(1 << 12) { self.check() } else { Ok(()) }
    }

    fn check(&self) -> Result<()> {
        let Listing { situations, moves, seen, answers, .. } = &self.listing;
        let texts = situations.bytes + moves.bytes + seen.bytes + answers.bytes;
        check_size("at least", &self.steps.into(), texts, self.control)
    }
}

/// Refuses a listing of this many `rows` and bytes of `texts`, if that is too big. `roughly` says how
/// well the number is known.
fn check_size(roughly: &str, rows: &BigUint, texts: usize, control: &Control) -> Result<()> {
    if *rows > MAX_ROWS.into() {
        let (rows, most) = (brief(rows), grouped(&MAX_ROWS));
        return Err(Error::TooBig(format!(
            "too big: the game runs to {roughly} {rows} rows, past the limit of {most}"
        )));
    }
    control.limits().check_memory("the game", &(rows * ROW_BYTES + texts), "try a smaller one")
}
