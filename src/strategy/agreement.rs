//! What every strategy offers.

use num_bigint::BigUint;

use super::Recipe;
use super::lanes::Lanes;
use crate::cards::Notation;
use crate::rules::{Answer, Message, Play, Rules, Situation};
use crate::{Control, Result};

/// An agreement between the assistant and the guesser.
///
/// Nothing here is taken on trust: [`verify`](crate::verify) checks each play against the rules
/// and hands [`decode`](Self::decode) the message alone.
pub trait Strategy: Send + Sync {
    /// The version of the trick that this strategy plays.
    fn rules(&self) -> &Rules;

    /// The assistant's play, or `None` if the strategy has none for this situation.
    fn encode(&self, situation: &Situation) -> Option<Play>;

    /// The guesser's answer, or `None` if the message means nothing in this strategy.
    fn decode(&self, message: &Message) -> Option<Answer>;

    /// Where the rules allow several guesses, the `nth` of them, from 0. They end at the first
    /// `None`, and the default is the one answer of [`decode`](Self::decode).
    fn guess(&self, message: &Message, nth: u64) -> Option<Answer> {
        if nth == 0 { self.decode(message) } else { None }
    }

    /// For a rule that people can learn, the instructions for both players.
    fn recipe(&self) -> Option<Recipe> {
        None
    }

    /// Fails if code of the user's own has failed in an earlier call, which then gave `None`.
    /// Whatever plays a strategy asks this before it gives a result.
    fn check_code(&self) -> Result<()> {
        self.rules().check_code()
    }

    /// Why it has no play in `situation`, where it can say more than that.
    fn explain_loss(&self, _situation: &Situation, _notation: &Notation) -> Option<String> {
        None
    }

    /// Called once before every hand is played, for a strategy that gains by working ahead.
    fn prepare(&self, _control: &Control) -> Result<()> {
        Ok(())
    }

    /// The assistant's working, a step to a line.
    fn explain_encode(&self, _situation: &Situation, _notation: &Notation) -> Vec<String> {
        Vec::new()
    }

    /// The guesser's working, a step to a line.
    fn explain_decode(&self, _message: &Message, _notation: &Notation) -> Vec<String> {
        Vec::new()
    }

    /// The same strategy on many hands at once, where it has such a twin.
    #[doc(hidden)]
    fn lanes(&self) -> Option<Box<dyn Lanes + '_>> {
        None
    }

    /// A twin for one task of a replay, if it is quicker when each batch of hands is the one before
    /// with every card one higher.
    #[doc(hidden)]
    fn lanes_for_slides(&self) -> Option<Box<dyn Lanes + '_>> {
        None
    }

    /// How many entries the guesser must memorise. The default, `None`, stands for a rule, so a
    /// table should give its size.
    fn entries(&self) -> Option<u64> {
        None
    }

    /// For a construction, the largest deck on which it always wins when the other rules stay as
    /// they are, and the suits may be chosen to suit it.
    fn reach(&self) -> Option<BigUint> {
        None
    }
}
