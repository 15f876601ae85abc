//! The number of strategies that win every hand.
//!
//! A strategy here is an assignment of a legal layout to each hand, no two alike; what the guesser
//! would say to an unused message is not counted. That is the permanent of the matrix of hands and
//! messages, so only small games are in reach. `docs/count.md` has the method and the known values.

mod estimate;
mod frontier;
mod game;
mod sweep;
mod symmetry;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;
use sweep::{INSTEAD, too_many_states};
use symmetry::Symmetry;

use crate::combinatorics::binomial;
use crate::decide::{Verdict, decide};
use crate::rules::{Capacity, Chooser, Rules, methods};
use crate::words::{brief, grouped};
use crate::{Control, Error, Result};

/// The most hands among which an assistant chooses. A load must fit in 16 bits.
const MAX_HANDS: u32 = 20_000;
/// The most ways to hide cards, over all hands, that are listed.
const MAX_CHOICES: u32 = 1_000_000;
/// The most decimal digits of a count.
const MAX_DIGITS: u32 = 1_000_000;
/// In the forecast a state counts once more for each so many digits of the count.
const DIGITS_PER_STATE: u32 = 1000;

/// The number of ways to give every hand a legal layout of its own.
///
/// It is zero, at once and at any size, where [`decide`] says infeasible. Otherwise a game that is
/// forecast to need more than [`Limits::states`](crate::Limits::states) is refused with
/// [`Error::TooBig`]. Face-down cards are not supported.
///
/// ```
/// use cardtrick::{Control, count::count, rules::Rules};
///
/// let rules = Rules::builder().deck(4).hand(3).build()?;
/// assert_eq!(count(&rules, &Control::default())?, 876_u32.into());
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn count(rules: &Rules, control: &Control) -> Result<BigUint> {
    rules.admitted_by(&methods::COUNT)?;
    let decision = decide(rules, &control.quiet())?;
    if decision.verdict() == Verdict::Infeasible {
        return Ok(BigUint::ZERO);
    }
    let digits = check_size(rules, decision.hands())?;

    let (mut factors, parts) = game::split(rules, control)?;
    let mut allowed = (control.limits().states / u64::from(1 + digits / DIGITS_PER_STATE)) as f64;
    let mut work = Vec::new();
    for part in &parts {
        control.advance(0)?;
        let forecast = estimate::states(part, &Symmetry::new(rules, part), allowed);
        allowed -= forecast.iter().sum::<f64>();
        if allowed < 0.0 {
            return Err(too_many_states(control));
        }
        // The work on a hand is on the states that the hand before has left.
        let before = [1.0].into_iter().chain(forecast).chain(std::iter::repeat(1.0));
        work.push(before.take(part.hands.len()).map(|work| work as u64).collect_vec());
    }
    control.begin("counting", work.iter().flatten().copied().fold(0, u64::saturating_add));
    let mut visited = 0;
    for (part, work) in parts.iter().zip(&work) {
        factors.push(sweep::sweep(part, &Symmetry::new(rules, part), work, &mut visited, control)?);
    }
    Ok(factors.into_iter().tree_reduce(|a, b| a * b).unwrap_or_else(BigUint::one))
}

/// Refuses a game of so many `hands` if it is too large to list, or its count to write. Gives the
/// digits that the count could have.
fn check_size(rules: &Rules, hands: &BigUint) -> Result<u32> {
    let check = |amount: &BigUint, what: &str, limit: u32| {
        u32::try_from(amount).ok().filter(|&amount| amount <= limit).ok_or_else(|| {
            Error::TooBig(format!(
                "too big: {} {what} are past the limit of {} for a count; {INSTEAD}",
                brief(amount),
                grouped(&limit),
            ))
        })
    };
    let mut choices = BigUint::one();
    if rules.chooser() == Chooser::Assistant {
        check(hands, "hands", MAX_HANDS)?;
        choices = binomial(&rules.hand().into(), rules.hidden());
    }
    check(&(hands * &choices), "ways to hide cards", MAX_CHOICES)?;
    let plays = choices * Capacity::most(rules);
    check(&(hands * plays.bits() * 30_103_u32 / 100_000_u32), "possible digits", MAX_DIGITS)
}
