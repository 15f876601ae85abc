//! A strategy as code, before it meets any rules.

use std::sync::Arc;

use super::caller::Caller;
use super::completion::Completion;
use super::pair::Pair;
use crate::rules::{Chooser, Face, Functions, Reply, Role, Rules};
use crate::strategy::Strategy;
use crate::{Control, Error, Result};

/// A strategy given as functions of cards. [`under`](Self::under) some rules it is a [`Strategy`].
///
/// A hand is handed over from low to high, and a layout in the order laid. A function that returns
/// a card it does not hold, or the wrong number of them, ends the work with an error.
#[derive(Clone, Debug)]
pub struct OwnStrategy(pub(crate) Arc<Functions>);

impl OwnStrategy {
    /// The strategy in which `encode(hand)` gives the cards to lay, in order, and `decode(shown)`
    /// those that are hidden.
    ///
    /// Nothing that `encode` remembers can help `decode`, which is asked about every layout of a
    /// hand before `encode` sees that hand. To be spared those calls, or to be told an extra value,
    /// the audience's pick or where cards lie face down, implement [`Strategy`].
    pub fn new<E: Into<Reply>, D: Into<Reply>>(
        name: &str,
        encode: impl Fn(&[Face]) -> E + Send + Sync + 'static,
        decode: impl Fn(&[Face]) -> D + Send + Sync + 'static,
    ) -> Self {
        Self(Functions::named(name).with(Role::Encode, encode).with(Role::Decode, decode).into())
    }

    /// The strategy that hides what `hide(hand)` gives, which must depend on the hand alone.
    ///
    /// The guesser lists, from low to high, the answers for which it would have left the cards
    /// that are shown, and their order picks one.
    pub fn hiding<H: Into<Reply>>(
        name: &str,
        hide: impl Fn(&[Face]) -> H + Send + Sync + 'static,
    ) -> Self {
        Self(Functions::named(name).with(Role::Hide, hide).into())
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The strategy that these functions make under `rules`. It keeps to the limits of `control`,
    /// and stops calling them when that is cancelled.
    pub fn under(&self, rules: &Rules, control: &Control) -> Result<Box<dyn Strategy>> {
        use Role::*;
        rules.check_playable()?;
        let rules = &if self.0.mentions_suits { rules.with_suits() } else { rules.clone() };
        let caller = Caller::new(&self.0, rules, control);
        let has = match [Encode, Decode, Hide].map(|role| self.0.defines(role)) {
            [true, true, _] => {
                caller.check(Encode).and(caller.check(Decode))?;
                return Ok(Box::new(Pair::new(caller)?));
            }
            [false, false, true] => {
                if rules.chooser() == Chooser::Assistant {
                    caller.check(Hide)?;
                }
                return Ok(Box::new(Completion::new(rules, caller)?));
            }
            [true, false, _] => "encode but no decode",
            [false, true, _] => "decode but no encode",
            [false, false, false] => "none of them",
        };
        Err(Error::Invalid(format!(
            "a strategy defines encode(hand) and decode(shown), or hide(hand) alone; {} has {has}",
            self.name()
        )))
    }
}
