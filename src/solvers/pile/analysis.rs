//! The exact win rate of a trick, its failures by kind with a deal for each, and the search for
//! settings that have none.

use num_bigint::BigUint;
use num_rational::BigRational;

use super::simulator::Table;
use super::tally::Tally;
use super::{Count, Deal, Failure, Trick, Variant, count_down, count_up, counterexample};
use crate::combinatorics::ratio;
use crate::{Control, Error, Result};

/// How a trick fares over a shuffled deck, when every free choice is made uniformly at random.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The number of equally likely cases.
    ///
    /// When a fixed number of piles is counted up and none is passed over, a case is a set of
    /// heads, with one of them marked if it is to be named.
    /// Otherwise it is an order of all the cards that can be dealt.
    /// A case includes a call for each joker that could be a head.
    pub cases: BigUint,
    /// The cases in which the trick works.
    pub wins: BigUint,
    /// The kinds of failure that occur, in the order of [`Failure`].
    ///
    /// Every choice open to the spectator is among the cases, so if there are no losses then no
    /// choice can break the trick, however it is made.
    pub losses: Vec<Loss>,
}

impl Analysis {
    /// The probability that the trick works.
    pub fn win_rate(&self) -> BigRational {
        ratio(self.wins.clone(), self.cases.clone())
    }
}

/// The cases that fail in one way.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loss {
    /// What goes wrong.
    pub failure: Failure,
    /// In how many of the [`Analysis::cases`] it does.
    pub cases: BigUint,
    /// A deal that fails in this way.
    pub deal: Deal,
}

impl Loss {
    /// This loss, if its deal really fails in that way.
    pub(super) fn checked(self, trick: &Trick) -> Result<Self> {
        if Table::new(trick, &self.deal, false)?.play()? != Some(self.failure) {
            return Err(Error::SelfCheck(format!("no deal was found on which {}", self.failure)));
        }
        Ok(self)
    }
}

/// Counts the failures of `trick` exactly, without listing deals.
///
/// The deal given for each kind of failure has been played on the simulator, and failed that way.
pub fn analyse(trick: &Trick, control: &Control) -> Result<Analysis> {
    control.advance(0)?;
    let Tally { cases, lost } = match trick.variant.count {
        Count::Up => count_up::tally(trick, control)?,
        Count::Down => count_down::tally(trick, control)?,
    };
    let mut analysis = Analysis { wins: cases.clone(), cases, losses: Vec::new() };
    for (failure, cases) in lost.into_iter().filter(|(_, cases)| *cases != BigUint::ZERO) {
        analysis.wins -= &cases;
        let deal = counterexample::deal(trick, failure);
        analysis.losses.push(Loss { failure, cases, deal }.checked(trick)?);
    }
    Ok(analysis)
}

/// The `candidates` that force the card at `position` of the reserve on every deal, whatever the
/// spectator chooses. Candidates that have no meaning are passed over.
///
/// ```
/// use cardtrick::Control;
/// use cardtrick::pile::{self, Variant};
///
/// let candidates = (1..=60).map(|reserve| {
///     let mut variant = Variant::default();
///     variant.reserve = reserve;
///     variant
/// });
/// let found = pile::design(20, candidates, &Control::default())?;
/// assert_eq!(found.iter().map(|trick| trick.variant().reserve).collect::<Vec<_>>(), [30]);
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn design(
    position: u32,
    candidates: impl IntoIterator<Item = Variant>,
    control: &Control,
) -> Result<Vec<Trick>> {
    let mut found = Vec::new();
    for variant in candidates {
        control.advance(0)?;
        let trick = match Trick::new(variant) {
            Ok(trick) if trick.position() == Some(position.into()) => trick,
            Ok(_) | Err(Error::Invalid(_) | Error::Unsupported(_)) => continue,
            Err(error) => return Err(error),
        };
        if analyse(&trick, control)?.losses.is_empty() {
            found.push(trick);
        }
    }
    Ok(found)
}
