//! The choice of a round to show as an example, on a crib sheet or under a rule's instructions.

use itertools::Itertools;

use crate::Result;
use crate::cards::Notation;
use crate::rules::{Play, Situation};
use crate::strategy::Strategy;
use crate::verify::round;

/// A round that is won, to serve as an example.
pub(crate) struct WorkedRound {
    pub(crate) situation: Situation,
    pub(crate) play: Play,
    /// The assistant's working, and the guesser's.
    pub(crate) workings: [Vec<String>; 2],
    /// Whether any of the other deals was lost.
    pub(super) loses: bool,
}

/// The round that shows most among the `deals` that are won: its layout is not sorted, and repeats
/// the fewest suits.
pub(crate) fn worked_round(
    strategy: &dyn Strategy,
    deals: impl Iterator<Item = Situation>,
    notation: &Notation,
) -> Result<Option<WorkedRound>> {
    let rounds = deals.map(|deal| Ok(round::play(strategy, &deal)?.ok().map(|play| (play, deal))));
    let rounds = rounds.collect::<Result<Vec<_>>>()?;
    let loses = rounds.iter().any(Option::is_none);
    let best = rounds.into_iter().flatten().min_by_key(|(play, _)| {
        let suits = play.message().cards().map(|card| strategy.rules().deck().suit(card));
        (play.message().cards().is_sorted(), suits.duplicates().count())
    });
    let Some((play, situation)) = best else { return Ok(None) };
    let assistant = strategy.explain_encode(&situation, notation)?;
    let workings = [assistant, strategy.explain_decode(play.message(), notation)?];
    let workings = workings.map(|steps| steps.iter().map(ToString::to_string).collect());
    Ok(Some(WorkedRound { situation, play, workings, loses }))
}
