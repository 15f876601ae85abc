//! The best rules that the search has found, kept under names. The search does not know of them.

use std::num::NonZeroU8;

use super::language::{
    Attribute, Case, Filter, List, Measure, Number, Order, Pick, Program, Selection, Test,
};
use super::strategy::Invented;
use crate::rules::{Chooser, Rules, Signal};
use crate::{Error, Result};

impl Invented {
    /// Hides the card at the position of the sum, and again from the rest. With two hidden it
    /// always wins on 7 cards with a hand of 4, 14 with a hand of 5 and 29 with a hand of 6.
    pub fn repeated_sum(rules: &Rules) -> Result<Self> {
        needs(rules, "repeated-sum", rules.hidden() > 1, "‹hidden› above 1; with one it is `sum`")?;
        Self::new(rules, Program::of(Selection::of(Pick(ALL, SUM))))
    }

    /// Under a suit signal, lets the sum of the ranks pick among the cards that have a suit-mate.
    /// With a hand of 5 it always wins on 52 cards in four suits and on 75 in three.
    pub fn suit_sum(rules: &Rules) -> Result<Self> {
        needs(rules, "suit-sum", rules.signal() == Signal::Suit, "‹signal=suit›")?;
        Self::new(rules, Program::of(Selection::of(Pick(MATES, RANKS))))
    }

    /// [`suit_sum`](Self::suit_sum), with the longest suit listed twice. With a hand of 5 it always
    /// wins on 98 cards in two suits.
    pub fn long_suit(rules: &Rules) -> Result<Self> {
        needs(rules, "long-suit", rules.signal() == Signal::Suit, "‹signal=suit›")?;
        let list = List { then: Some(Filter::Commonest(Attribute::Suit)), ..MATES };
        Self::new(rules, Program::of(Selection::of(Pick(list, RANKS))))
    }

    /// For two copies of each card and a hand of 5, where it always wins on 109 different cards.
    pub fn pairs(rules: &Rules) -> Result<Self> {
        let fits = (rules.copies(), rules.hand(), rules.hidden()) == (2, 5, 1);
        needs(rules, "pairs", fits, "‹copies=2›, ‹hand=5› and one hidden card")?;
        Self::new(rules, pairs())
    }
}

const ALL: List = List::of(Filter::All, Order::Up);
const MATES: List = List::of(Filter::Shared(Attribute::Suit), Order::By(Attribute::Suit));
const SUM: Number = Number::sum(Measure::Number, Filter::All);
const RANKS: Number = Number::sum(Measure::Rank, Filter::All);

/// Refuses the rule `name` if the audience chooses, or unless `what` it needs is `met`.
fn needs(rules: &Rules, name: &str, met: bool, what: &str) -> Result<()> {
    let cause = match (met, rules.chooser()) {
        (true, Chooser::Assistant) => return Ok(()),
        (true, Chooser::Audience) => format!("{name} does not support ‹chooser=audience›"),
        (false, _) => format!("{name} needs {what}"),
    };
    Err(Error::Unsupported(cause))
}

fn pairs() -> Program {
    let (paired, values) = (Filter::Shared(Attribute::Card), Filter::OneEach(Attribute::Card));
    let up = |filter, number| Pick(List::of(filter, Order::Up), number);
    let case = |when: &[Test], pick| Case { when: when.to_vec(), selection: Selection::of(pick) };
    let divisor = NonZeroU8::MIN.saturating_add(1);
    let half = Number { divisor, ..Number::sum(Measure::Number, values) };
    let (one_pair, single) = (Test::Count(paired, 2), Filter::Alone(Attribute::Card));
    let [third, fourth] = [2, 3].map(|position| Pick(ALL, Number::constant(position)));
    let cases = vec![
        case(&[Test::Count(paired, 0)], Pick(ALL, SUM)),
        case(&[one_pair, Test::Lands(up(values, half), paired)], up(single, SUM)),
        case(&[one_pair], up(paired, Number::constant(0))),
        case(&[Test::Lands(third, paired)], fourth),
    ];
    Program { cases, ..Program::lowest() }
}
