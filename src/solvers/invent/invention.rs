//! From a rule to a verdict. No score of the search is reported: only what is replayed or proved is.

use super::language::Program;
use super::options::{Family, InventOptions};
use super::search::{Objective, Search, with_grace, work};
use super::strategy::Invented;
use crate::decide::{Decision, Verdict, decide};
use crate::proof::{Proof, prove};
use crate::rules::Rules;
use crate::verify::{self, Loss, Replay};
use crate::words::{brief, counted};
use crate::{Control, Error, Result};

/// The most hands that are replayed in full by default.
const REPLAY: u64 = 500_000_000;
/// The same where no strategy wins every hand, so that the answer comes at once.
const QUICK_REPLAY: u64 = 5_000_000;
/// The same under a constraint of the user's, which is called many times for each hand.
const CONSTRAINED_REPLAY: u64 = 300_000;
/// The same for a key rule, which is played hand by hand. One that is proved needs only a quick replay.
const KEY_REPLAY: u64 = 30_000_000;
/// A sample of deals has the players try about so many answers in all.
const SAMPLE_WORK: u64 = 4_000_000;
/// A round of a key rule costs about as much as so many answers.
const KEY_WORK: u64 = 40;

/// The best rule of a search, and what is known of it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Invention {
    /// The rule, ready to play.
    pub strategy: Invented,
    /// How it fared, on every hand or on a sample. A rule that is proved needs only a few deals.
    pub replay: Replay,
    /// Its proof or refutation, if an argument applies.
    pub proof: Option<Proof>,
    /// `Feasible` if this rule is proved, or won every hand in a full replay, and `Infeasible` if no
    /// strategy can. Otherwise it is `Unknown`, even if the rule lost no hand of a sample.
    pub verdict: Verdict,
    /// Whether the rule has the best win rate of any strategy, or `None` if that is not known.
    pub optimal: Option<bool>,
    /// Whether the time limit or a cancellation cut the work short, so that it may not repeat.
    pub stopped: bool,
    /// The grounds for the verdict, in words. Like an error, it names a parameter as `‹name›`.
    pub reason: String,
}

impl Invention {
    /// The rounds that it is known to lose.
    pub(super) fn losses(&self) -> impl Iterator<Item = &Loss> {
        self.replay.losses().iter().chain(self.proof.as_ref().and_then(Proof::counterexample))
    }

    /// The same, with one more `remark` in its reason.
    pub(super) fn remarking(self, remark: &str) -> Self {
        Self { reason: format!("{}; {remark}", self.reason), ..self }
    }
}

/// Replays rules under one set of rules, and holds the results against what `decide` proves.
pub(super) struct Assessor<'a> {
    pub(super) rules: &'a Rules,
    pub(super) options: &'a InventOptions,
    pub(super) control: &'a Control,
    /// It is `None` if `decide` cannot answer within the limits.
    decision: Option<Decision>,
}

impl<'a> Assessor<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        options: &'a InventOptions,
        control: &'a Control,
    ) -> Result<Self> {
        work(rules)?;
        // A constraint of the user's may be decided hand by hand, which is not worth a long wait.
        let mut limits = *control.limits();
        limits.hands = limits.hands.min(options.max_replay.unwrap_or(CONSTRAINED_REPLAY));
        let decision = match decide(rules, &with_grace(control).with_limits(limits)) {
            Ok(decision) => Some(decision),
            Err(Error::TooBig(_) | Error::Unsupported(_) | Error::Interrupted) => None,
            Err(error) => return Err(error),
        };
        Ok(Self { rules, options, control, decision })
    }

    /// The decision, if it has this `verdict`.
    pub(super) fn proof_of(&self, verdict: Verdict) -> Option<&Decision> {
        self.decision.as_ref().filter(|decision| decision.verdict() == verdict)
    }

    /// A search for a pick rule, in which a best possible program costs nothing.
    pub(super) fn search(&self) -> Result<Search<'a>> {
        let objective =
            match self.proof_of(Verdict::Infeasible).filter(|_| self.rules.rule().is_none()) {
                Some(proof) if proof.matched() == Some(proof.messages()) => Objective::NoWaste,
                _ => Objective::NoLoss,
            };
        Search::new(self.rules, objective, Program::lowest(), self.options, self.control)
    }

    /// Assesses the best program of `search`, which still holds its memory.
    pub(super) fn assess_best(&self, search: &Search<'_>) -> Result<Invention> {
        let found =
            self.assess(Invented::new(self.rules, search.best.clone())?, search.sample.bytes)?;
        let is_narrowed = search.narrowed && found.optimal != Some(true);
        Ok(if is_narrowed {
            found.remarking("‹max_memory› narrowed the search")
        } else {
            found
        })
    }

    /// Replays `strategy` with so many bytes of memory `in_use`, and says what that shows.
    pub(super) fn assess(&self, strategy: Invented, in_use: u64) -> Result<Invention> {
        let search_stopped = self.control.should_stop();
        let proof = match prove(&strategy, &with_grace(self.control)) {
            Err(Error::TooBig(_) | Error::Interrupted) => None,
            proof => proof?,
        };
        let wins_all = proof.as_ref().map(|proof| proof.counterexample().is_none());
        let proved = wins_all == Some(true);
        let (replay, sampled) = self.replay(&strategy, proved, in_use)?;
        let (exhaustive, unbeaten) = (sampled.is_none(), replay.wins() == replay.hands());
        if (exhaustive || proved) && wins_all.is_some_and(|wins_all| wins_all != unbeaten) {
            return Err(Error::SelfCheck(
                "the proof of an invented rule contradicts its replay".into(),
            ));
        }
        let unbeaten = wins_all.unwrap_or(unbeaten);
        let best = self.decision.as_ref().and_then(Decision::win_rate);
        let (feasible, infeasible) =
            (self.proof_of(Verdict::Feasible), self.proof_of(Verdict::Infeasible));
        let too_good =
            best.is_some_and(|best| replay.win_rate() > *best) || unbeaten && infeasible.is_some();
        // A key rule does not look at the constraints of the game, so it may well break them.
        let cheats = replay.illegal() > 0 && strategy.family() == Family::Pick;
        if cheats || exhaustive && too_good {
            return Err(Error::SelfCheck("an invented rule did what no strategy can".into()));
        }
        let optimal = match (exhaustive || proved, unbeaten) {
            (true, true) => Some(true),
            (true, false) => best.map(|best| replay.win_rate() == *best),
            // One lost hand proves that a rule is worse than a strategy that loses none.
            (false, false) => feasible.map(|_| false),
            (false, true) => None,
        };
        let verdict = match infeasible {
            Some(_) => Verdict::Infeasible,
            None if unbeaten && (exhaustive || proved) => Verdict::Feasible,
            None => Verdict::Unknown,
        };
        let mut reason = String::from(match (infeasible, feasible, unbeaten) {
            (Some(proof), ..) => proof.reason(),
            (.., true) if exhaustive => "the rule won every hand in a full replay",
            _ if proved => "the rule is proved by load against capacity",
            (_, Some(_), true) => "some strategy wins every hand, but this rule is not proved to",
            (_, None, true) => "the rule is not proved to win every hand",
            (_, Some(_), false) => "a table wins every hand, but no rule that was tried does",
            (_, None, false) => "no rule that was tried wins every hand",
        });
        if let Some(cause) = sampled.filter(|_| !proved) {
            let (deals, hands) = (counted(replay.hands(), "deal"), brief(&self.rules.hands()));
            reason +=
                &format!("; its win rate was only sampled, on {deals} from {hands} hands: {cause}");
        }
        if search_stopped {
            reason += "; the search was stopped, and another run may differ";
        }
        let stopped = search_stopped || !exhaustive && self.control.should_stop();
        Ok(Invention { strategy, replay, proof, verdict, optimal, stopped, reason })
    }

    /// Replays `strategy` in full if the limits allow it, with so many bytes of memory `in_use`.
    /// Otherwise it plays a sample, and says which limit stood in the way. For a rule that is `proved`
    /// the sample is only a brief check of the proof.
    fn replay(
        &self,
        strategy: &Invented,
        proved: bool,
        in_use: u64,
    ) -> Result<(Replay, Option<&'static str>)> {
        let mut limits = *self.control.limits();
        limits.memory = limits.memory.saturating_sub(in_use);
        let is_quick = self.options.depth.is_none() && self.proof_of(Verdict::Infeasible).is_some();
        let usual = match (strategy.family(), self.rules.rule()) {
            (Family::Key, _) if proved || is_quick => QUICK_REPLAY,
            (Family::Key, _) => KEY_REPLAY,
            (Family::Pick, Some(_)) => CONSTRAINED_REPLAY,
            (Family::Pick, None) if is_quick => QUICK_REPLAY,
            (Family::Pick, None) => REPLAY,
        };
        let most = limits.hands.min(self.options.max_replay.unwrap_or(usual));
        let control = &with_grace(self.control).with_limits(limits);
        // Even to set up a large table takes longer than a stopped search has left.
        let is_late = self.control.should_stop() && self.rules.hands() > QUICK_REPLAY.into();
        let whole = (self.rules.hands() <= most.into()).then(|| {
            if is_late { Err(Error::Interrupted) } else { verify::verify(strategy, control) }
        });
        let cause = match whole {
            Some(Ok(replay)) => return Ok((replay, None)),
            None => "a full replay needs a larger ‹max_hands›",
            Some(Err(Error::TooBig(_))) => "a full replay needs a larger ‹max_memory›",
            Some(Err(Error::Interrupted)) if self.control.is_cancelled() => "it was interrupted",
            Some(Err(Error::Interrupted)) => "a full replay needs a longer ‹time_limit›",
            Some(Err(error)) => return Err(error),
        };
        let work =
            if strategy.family() == Family::Key { KEY_WORK } else { work(self.rules)? as u64 };
        let seed = self.options.seed;
        let deals = (SAMPLE_WORK / work).clamp(100, 100_000).min(most).max(1);
        // When the time is up, the sample is one that takes a few milliseconds.
        let brief = || {
            let deals = (SAMPLE_WORK / 100 / work).clamp(1, deals);
            verify::sample(strategy, deals, seed, &control.rearmed())
        };
        let sample = match (!proved).then(|| verify::sample(strategy, deals, seed, control)) {
            None | Some(Err(Error::Interrupted)) => brief(),
            Some(sample) => sample,
        };
        Ok((sample?, Some(cause)))
    }
}
