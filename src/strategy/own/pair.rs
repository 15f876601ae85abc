//! The strategy that a user's `encode` and `decode` make.

use itertools::Itertools;

use super::caller::Caller;
use super::choice::Choice;
use super::settled::Settled;
use crate::Result;
use crate::cards::Notation;
use crate::rules::{Answer, Message, Play, Rules, Situation};
use crate::strategy::{Step, Strategy};
use crate::verify::round::{self, Cause};

pub(super) struct Pair {
    caller: Caller,
    /// Only for functions that could share state.
    settled: Option<Settled>,
}

impl Pair {
    pub(super) fn new(caller: Caller) -> Result<Self> {
        let settled = caller.functions.can_remember().then(|| Settled::new(&caller));
        Ok(Self { settled: settled.transpose()?, caller })
    }

    fn answers(&self, message: &Message) -> Result<Vec<Answer>> {
        if !self.rules().can_show(message) {
            return Ok(Vec::new());
        }
        match self.settled.as_ref().and_then(|settled| settled.get(message)) {
            Some(Some(answers)) => Ok(answers),
            // Asked again, it fails with its cause. An answer would now come too late.
            Some(None) => self.caller.decode(message).map(|_| Vec::new()),
            None => self.caller.decode(message),
        }
    }

    fn in_words(&self, answers: &[Answer], notation: &Notation) -> String {
        let mut named = answers.iter().map(|answer| answer.describe(self.rules(), notation));
        if answers.is_empty() { "no answer".into() } else { named.join(" or ") }
    }
}

impl Strategy for Pair {
    fn rules(&self) -> &Rules {
        &self.caller.rules
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        if let Some(settled) = &self.settled {
            settled.settle(&self.caller, situation.hand())?;
        }
        self.caller.encode(situation)
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        self.guess(message, 0)
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        Ok(self.answers(message)?.into_iter().nth(nth.try_into().unwrap_or(usize::MAX)))
    }

    fn slowness(&self) -> Option<String> {
        self.caller.slowness()
    }

    fn explain_loss(&self, situation: &Situation, notation: &Notation) -> Result<Option<String>> {
        let seen = self.encode(situation)?.map(|play| self.rules().seen(play.message));
        let Some(seen) = seen.filter(|seen| self.settled.is_some() && self.rules().can_show(seen))
        else {
            return Ok(None);
        };
        let (after, before) = (self.caller.decode(&seen)?, self.answers(&seen)?);
        Ok((after != before).then(|| {
            format!(
                "decode gives {} for {} once encode has seen the hand, but gave {} before: it \
                 must depend on the layout alone",
                self.in_words(&after, notation),
                seen.to_text(notation),
                self.in_words(&before, notation),
            )
        }))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        let Some(play) = self.encode(situation)? else {
            return Ok(vec![Step::new("encode gives nothing.")]);
        };
        let (row, hidden) = (play.message.to_text(notation), notation.names(&play.hidden));
        let laid = format!("encode lays out {row} to hide {hidden}");
        let read = |seen: &Message| self.answers(seen).map(|it| self.in_words(&it, notation));
        let fault = match round::fault(self, situation, &play)? {
            None => return Ok(vec![Step::new(format!("{laid}."))]),
            Some(Cause::Illegal(_, fault)) => fault.to_text(notation),
            Some(Cause::Heckled(_, seen)) => {
                format!("decode gives {} for {}", read(&seen)?, seen.to_text(notation))
            }
            Some(_) => format!("decode gives {}", read(&self.rules().seen(play.message))?),
        };
        Ok(vec![Step::new(format!("{laid}, but {fault}."))])
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        let answers = self.answers(&self.rules().seen(message.clone()))?;
        Ok(vec![Step::new(format!("decode gives {}.", self.in_words(&answers, notation)))])
    }
}
