//! The measures, and how each comes from the counts of a survey.

use num_bigint::BigUint;
use num_rational::BigRational;

use super::events::{Event, Look};
use super::leak::largest_leak;
use super::survey::Survey;
use super::used::UsedMessages;
use crate::combinatorics::ratio;
use crate::strategy::{Convention, Strategy};
use crate::verify::{Replay, verify};
use crate::{Control, Result};

/// How a strategy behaves.
///
/// Shares are probabilities over a shuffled deck, given that the deal is won. A measure is `None`
/// where it has no meaning under the rules, or where no deal is won.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measures {
    /// The hands, the wins and the win rate.
    pub replay: Replay,
    /// The number of different messages laid out for the hands that are won.
    pub messages_used: u64,
    /// How often the first card that lies face up has the hidden card's suit. It needs a row, one
    /// hidden card, and a deck of up to 256 suits.
    pub suit_match: Option<BigRational>,
    /// The most that the suit in any one place, or that of the first card face up, tells of the
    /// hidden suit: their mutual information in bits, from exact counts.
    pub suit_leak_bits: Option<f64>,
    /// How often the hidden card is one that the cyclic construction could hide from that hand.
    /// It needs rules under which that construction plays.
    pub like_cyclic: Option<BigRational>,
    /// What comes of a slip of the assistant's hand. It needs two cards laid out.
    pub swaps: Option<Swaps>,
}

/// What comes of swapping two neighbouring cards of the layout, each pair being equally likely.
/// The three shares add up to one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swaps {
    /// The guesser is still right, with one of the guesses if there are several.
    pub right: BigRational,
    /// The guesser has no answer, or one that the cards on the table rule out.
    pub noticed: BigRational,
    /// The guesser names a wrong answer and cannot tell.
    pub wrong: BigRational,
}

/// Replays `strategy` on every hand with [`verify`], then measures it on every hand that it wins.
pub fn measure(strategy: &dyn Strategy, control: &Control) -> Result<Measures> {
    measure_under(strategy, &Convention::default(), control)
}

/// [`measure`], with the cyclic trick that it is likened to played under `convention`.
pub(crate) fn measure_under(
    strategy: &dyn Strategy,
    convention: &Convention,
    control: &Control,
) -> Result<Measures> {
    let survey = Survey::new(strategy, convention, control)?;
    let table = strategy.tabulated(control)?;
    let strategy = table.as_deref().unwrap_or(strategy);
    let replay = verify(strategy, control)?;
    let survey = Survey { strategy, ..survey };
    let totals =
        survey.run(survey.kernel().filter(|_| replay.illegal() == 0).as_ref(), &replay, control)?;

    let deals = |event| totals.get(&event).cloned().unwrap_or_default();
    let won = Some(deals(Event::Won)).filter(|won| *won != BigUint::ZERO);
    let share = |part: BigUint| won.clone().map(|won| ratio(part, won));
    let same_suit = totals.iter().filter_map(|(&event, deals)| {
        matches!(event, Event::Suits(Look::FirstFace, Some(seen), hidden) if seen == hidden)
            .then_some(deals)
    });
    let swaps = [Event::SwapRight, Event::SwapNoticed, Event::SwapWrong].map(deals);
    let all_swaps: BigUint = swaps.iter().sum();
    let [right, noticed, wrong] = swaps.map(|count| ratio(count, all_swaps.clone()));
    Ok(Measures {
        messages_used: survey.used.map_or(replay.wins(), UsedMessages::count),
        replay,
        suit_match: share(same_suit.sum()).filter(|_| survey.by_suit),
        suit_leak_bits: (survey.by_suit && won.is_some()).then(|| largest_leak(&totals)),
        like_cyclic: survey.cyclic.and(share(deals(Event::LikeCyclic))),
        swaps: (all_swaps != BigUint::ZERO).then_some(Swaps { right, noticed, wrong }),
    })
}
