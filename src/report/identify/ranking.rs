//! Which explanations are worth listing, and whether the examples decide between them.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::candidates::{Explanation, Game};
use crate::rules::{Dealer, Play, Rules};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// The most examples that are held against every convention.
pub(crate) const MAX_EXAMPLES: usize = 5_000;
/// Fewer examples than this fit some convention by chance.
const FEWEST: usize = 3;
/// Two conventions count as one if they play so many deals alike.
const DEALS: usize = 1_000;

/// What some examples say of the strategy behind them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Identification {
    /// Those that explain the most examples, the plainest first. Conventions that play alike count
    /// as one. It is empty if no example is explained.
    pub best: Vec<Explanation>,
    /// Those that explain at least half as many, and are plainer.
    pub near: Vec<Explanation>,
    /// The parameters, such as `strategy` or `suit_order`, that the examples leave open.
    pub open: Vec<&'static str>,
    /// Whether one explanation fits more examples than any other, at least three and most of all.
    pub is_decided: bool,
}

/// Tries every construction under every convention on `examples`, which were played under `rules`.
///
/// # Errors
///
/// [`Error::TooBig`] past 5,000 examples, and [`Error::Interrupted`].
pub fn identify(rules: &Rules, examples: &[Play], control: &Control) -> Result<Identification> {
    let examples = examples.iter().cloned().map(Some).collect();
    let game = Game { rules: rules.clone(), parameters: Vec::new(), examples, others: Vec::new() };
    identify_among(&[game], control)
}

/// [`identify`] where the rules may be those of any of the `games`.
pub(crate) fn identify_among(games: &[Game], control: &Control) -> Result<Identification> {
    let mut found = Vec::new();
    for game in games {
        game.rules.check_playable()?;
        if game.examples.len() > MAX_EXAMPLES {
            return Err(Error::TooBig(format!(
                "too big: {} examples are past the limit of {}; the first few hundred will do",
                grouped(&game.examples.len()),
                grouped(&MAX_EXAMPLES)
            )));
        }
        found.extend(game.explanations(control)?);
    }
    // Of several decks that fit alike, the one that the construction is made for is kept.
    found.sort_by_cached_key(|it| {
        let is_made_for = it.strategy.reach().as_ref() == Some(it.strategy.rules().deck().size());
        (
            Reverse(it.fits),
            it.oddness(),
            it.value("deck").is_some() && !is_made_for,
            it.of_rules.len(),
        )
    });
    let likeness = |it: &Explanation| (it.name, it.of_convention.clone(), it.misfits.clone());
    let mut found = found.into_iter().unique_by(likeness).peekable();

    let most = found.peek().map_or(0, |it| it.fits);
    let tied = found.peeking_take_while(|it| it.fits == most).collect_vec();
    let hashes = tied.par_iter().map(|it| control.advance(0).and_then(|()| play_hash(it)));
    let hashes: Vec<_> = hashes.collect::<Result<_>>()?;
    let best = tied.into_iter().zip(hashes).unique_by(|it| it.1).map(|it| it.0).collect_vec();
    // An odd convention may fit a slip, so any plainer one that comes near is listed too.
    let mut near = Vec::new();
    for next in found.take_while(|it| 2 * it.fits >= most) {
        if near.last().or(best.first()).is_some_and(|plainest| next.oddness() < plainest.oddness())
        {
            near.push(next);
        }
    }
    let open = open(&best);
    let is_firm = |it: &Explanation| it.fits >= FEWEST && it.fits > it.misfits.len();
    let is_decided = matches!(&best[..], [only] if is_firm(only)) && open.is_empty();
    Ok(Identification { best, near, open, is_decided })
}

/// A hash of the way in which it plays some seeded deals.
fn play_hash(explanation: &Explanation) -> Result<u64> {
    let mut dealer = Dealer::new(explanation.strategy.rules(), 0)?;
    let plays = (0..DEALS).map(|_| explanation.strategy.encode(&dealer.deal()));
    let plays: Vec<_> = plays.try_collect()?;
    Ok(FxBuildHasher.hash_one((plays, explanation.value("first"))))
}

/// The parameters on which the `best` explanations differ.
fn open(best: &[Explanation]) -> Vec<&'static str> {
    if !best.iter().map(|it| it.name).all_equal() {
        return vec!["strategy"];
    }
    let names = best.iter().flat_map(|it| it.of_rules.iter().chain(&it.of_convention));
    let names =
        names.map(|it| it.0).filter(|name| !best.iter().map(|it| it.value(name)).all_equal());
    names.chain(best.iter().any(|it| it.has_open_code).then_some("code")).unique().collect()
}
