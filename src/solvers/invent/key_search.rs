//! Counterexample-guided enumeration of key rules.
//!
//! The candidates are sorted by their steps. Each is played on the hands that have refuted earlier
//! ones, and nearly all lose the first of those. One that survives is proved or refuted if an argument
//! applies, and is otherwise played on a sample. A hand that it loses joins the counterexamples.

use std::iter::repeat_with;
use std::sync::Arc;

use itertools::{Itertools, chain, iproduct};

use super::invention::{Assessor, Invention};
use super::key_grammar::Grammar;
use super::options::InventOptions;
use super::strategy::{Invented, Rule};
use crate::cards::Card;
use crate::proof::prove;
use crate::rules::{Dealer, Heckler, Rules, Situation};
use crate::strategy::Effort;
use crate::strategy::keyed::{Channel, Keyed};
use crate::verify::round;
use crate::{Control, Error, Result};

/// The random deals of the sample, and those that rank rules which all lose.
const DEALS: usize = 20_000;
const RANKING_DEALS: usize = 2_000;
/// The most hands of each extreme shape in the sample.
const EXTREMES: u32 = 500;

pub(super) struct KeySearch<'a> {
    rules: &'a Rules,
    control: &'a Control,
    dealer: Dealer,
    /// The easiest come first, and then the smallest.
    candidates: Vec<Keyed>,
    /// How many of the candidates have been tried.
    tried: usize,
    /// The one that was last of use comes first.
    counterexamples: Vec<Situation>,
}

/// Whether `channel` is of no use beside `other`, which carries as much with the same key in fewer steps.
fn is_dominated(channel: &Channel, other: &Channel) -> bool {
    let carries = |has_key| other.capacity(has_key) >= channel.capacity(has_key);
    other.key == channel.key && other.steps() < channel.steps() && carries(true) && carries(false)
}

/// Hands that random deals seldom give, though a rule that is nearly right fails on them: cards that
/// are evenly spaced, and one card beside a block at either end of the deck.
fn extremes(rules: &Rules) -> impl Iterator<Item = Situation> {
    let (deck, shown) = (rules.deck().len(), rules.shown() as u32);
    let some = move |count: u32| (0..count).step_by(count.div_ceil(EXTREMES).max(1) as usize);
    let spaced =
        some((deck - 1) / shown).map(move |gap| (0..=shown).map(|i| i * (gap + 1)).collect_vec());
    let blocks = some(deck - shown).map(move |far| chain!(0..shown, [shown + far]).collect_vec());
    // The deck is also read downwards, from its last card and from the last that is not special.
    let tops = [None, Some(deck - 1), (deck - 1).checked_sub(rules.deck().jokers().max(1))];
    iproduct!(chain!(spaced, blocks), tops).filter_map(move |(indices, top)| {
        let card = |&index: &u32| top.map_or(Some(index), |top| top.checked_sub(index));
        let hand = indices.iter().filter_map(card).map(Card::from_index).collect_vec();
        rules.situation(&hand, &[], 0).ok()
    })
}

impl<'a> KeySearch<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        options: &InventOptions,
        control: &'a Control,
    ) -> Result<Self> {
        let (dealer, mut grammar) = (Dealer::new(rules, options.seed)?, Grammar::new(rules));
        options.parts.iter().for_each(|change| change.0(rules, &mut grammar));
        let all = grammar.channels(rules).collect_vec();
        // A constraint or a heckler may care which features of the layout are used.
        let keeps_all = rules.rule().is_some() || rules.heckler() != Heckler::None;
        let useful =
            all.iter().filter(|it| keeps_all || !all.iter().any(|other| is_dominated(it, other)));
        let pairs = iproduct!(useful.cloned().map(Arc::new), grammar.target_lists());
        let all = pairs.map(|(channel, targets)| Keyed { channel, targets });
        let small = all.filter(|rule| rule.size() <= options.max_size);
        let candidates = small.sorted_by_cached_key(|rule| (rule.effort(), rule.size())).collect();
        Ok(Self { rules, control, dealer, candidates, tried: 0, counterexamples: Vec::new() })
    }

    /// The next rule within this `effort` that loses no hand of its replay.
    pub(super) fn easiest(
        &mut self,
        effort: Effort,
        by: &Assessor<'_>,
    ) -> Result<Option<Invention>> {
        while let Some(rule) = self.next_survivor(effort)? {
            let found = by.assess(Invented(Rule::Key(rule)), 0)?;
            if found.losses().next().is_none() {
                return Ok(Some(found));
            }
            for loss in found.losses() {
                self.counterexamples.insert(0, loss.situation().clone());
            }
        }
        Ok(None)
    }

    /// The next easiest rule within this `effort` that is not seen to lose. It is `None` once
    /// there are no more, or the search is stopped.
    pub(super) fn next_survivor(&mut self, effort: Effort) -> Result<Option<Keyed>> {
        while let Some(rule) = self.candidates.get(self.tried).cloned()
            && rule.effort() <= effort
            && !self.control.should_stop()
        {
            self.tried += 1;
            if self.survives(&rule)? {
                return Ok(Some(rule));
            }
        }
        Ok(None)
    }

    fn survives(&mut self, rule: &Keyed) -> Result<bool> {
        for (nth, situation) in self.counterexamples.iter().enumerate() {
            if round::play(rule, situation)?.is_err() {
                self.counterexamples[..=nth].rotate_right(1);
                return Ok(false);
            }
        }
        let lost = match prove(rule, &self.control.rearmed())? {
            Some(proof) => proof.counterexample().map(|loss| loss.situation().clone()),
            None => self.first_loss(rule)?,
        };
        let Some(situation) = lost else { return Ok(true) };
        self.counterexamples.insert(0, situation);
        Ok(false)
    }

    /// The first hand of the sample that `rule` loses. In a small game the sample has every hand.
    fn first_loss(&self, rule: &Keyed) -> Result<Option<Situation>> {
        let (mut dealer, is_small) = (self.dealer.clone(), self.rules.hands() <= DEALS.into());
        let all = is_small.then(|| self.rules.situations()).transpose()?;
        let deals = repeat_with(|| dealer.deal()).take(if is_small { 0 } else { DEALS });
        for situation in chain!(extremes(self.rules), all.into_iter().flatten(), deals) {
            if round::play(rule, &situation)?.is_err() {
                return Ok(Some(situation));
            }
        }
        Ok(None)
    }

    /// The easiest of the rules that lose fewest of some deals.
    pub(super) fn best_loser(&self) -> Result<Invented> {
        let mut dealer = self.dealer.clone();
        let deals = repeat_with(|| dealer.deal()).take(RANKING_DEALS).collect_vec();
        let (mut best, mut fewest) = (None, usize::MAX);
        // The hardest rules carry most, so they soon set a bound that ends the count for the others.
        for rule in self.candidates.iter().rev() {
            let rounds = deals.iter().map(|deal| round::play(rule, deal));
            let lost = rounds.process_results(|rounds| {
                rounds.filter(Result::is_err).take(fewest.saturating_add(1)).count()
            })?;
            if lost <= fewest {
                (best, fewest) = (Some(rule), lost);
            }
            if self.control.should_stop() {
                break;
            }
        }
        let best = best.map(|rule| Invented(Rule::Key(rule.clone())));
        best.ok_or_else(|| Error::Invalid("no key rule is as small as ‹max_size›".into()))
    }
}
