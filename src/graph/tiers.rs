//! The precedence of situations when not all can be served: the likeliest first.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::hands::HandGraph;
use crate::arrays::{Cell, count_nonzero};
use crate::rules::{Situation, cards};
use crate::{Control, Result};

/// How likely each situation is. Those of one [shape](Situation::shape) and one weight of the user's are
/// of one *kind*, and equally likely.
#[derive(Clone, Default)]
pub(crate) struct Weights {
    kinds: FxHashMap<(u64, u64), u32>,
    /// The weight of each kind, and its tier.
    weights: Vec<BigUint>,
    tiers: Vec<usize>,
    /// The kind of each situation, if they are [listed](Self::list).
    listed: Vec<u32>,
}

impl Weights {
    /// The weights that copies give. Every shape is among the hands of the first few cards.
    pub(super) fn of_shapes(graph: &HandGraph) -> Self {
        let (rules, situations, mut weights) = (graph.rules(), graph.situations(), Self::default());
        let cards =
            if rules.copies() == 1 { 0 } else { rules.deck().len().min(rules.hand() as u32) };
        let hands = graph.colex().below(cards, rules.hand());
        situations.for_each_number(0..hands * situations.each(), |situation| {
            weights.kind(graph, situation, situation.is_canonical().into());
        });
        weights.ranked()
    }

    /// The weights with those of the user, who is asked about every situation.
    pub(crate) fn list(graph: &HandGraph, control: &Control) -> Result<Self> {
        let (rules, situations, mut weights) = (graph.rules(), graph.situations(), Self::default());
        let bytes = BigUint::from(graph.len()) * size_of::<u32>();
        control.limits().check_memory("the weights", &bytes, "try a smaller ‹deck›")?;
        control.begin("weighing", situations.len());
        situations.try_for_each_number(0..situations.len(), |situation| {
            let own = if situation.is_canonical() { rules.own_weight(situation)? } else { 0 };
            let kind = weights.kind(graph, situation, own);
            weights.listed.push(kind);
            control.advance(1)
        })?;
        Ok(weights.ranked())
    }

    fn kind(&mut self, graph: &HandGraph, situation: &Situation, own: u64) -> u32 {
        *self.kinds.entry((situation.shape(), own)).or_insert_with(|| {
            self.weights.push(graph.rules().weight(situation) * own);
            self.weights.len() as u32 - 1
        })
    }

    fn ranked(self) -> Self {
        let falling = self.weights.iter().sorted().rev().dedup().collect_vec();
        let tier = |weight| falling.partition_point(|&other| other > weight);
        Self { tiers: self.weights.iter().map(tier).collect(), ..self }
    }

    pub(super) fn tier_count(&self) -> usize {
        self.tiers.iter().max().map_or(1, |last| last + 1)
    }

    /// The tier of the situation with this `number` if they are listed, and else that of `situation`.
    /// A [vacant](crate::rules::Situations) number then has none, and no move either.
    pub(super) fn tier(&self, number: usize, situation: impl FnOnce() -> Situation) -> usize {
        // No kinds are recorded where all situations are equally likely.
        if self.kinds.is_empty() {
            return 0;
        }
        let kind = self.listed.get(number).or_else(|| self.kinds.get(&(situation().shape(), 1)));
        kind.map_or(usize::MAX, |&kind| self.tiers[kind as usize])
    }

    /// The weight of the listed situations with these `numbers`.
    pub(crate) fn of(&self, numbers: impl Iterator<Item = usize>) -> BigUint {
        let counts = numbers.map(|number| self.listed[number]).counts();
        counts.into_iter().map(|(kind, count)| &self.weights[kind as usize] * count).sum()
    }

    /// The number of deals that `choices` win. The assistant must be the chooser.
    pub(super) fn of_served<C: Cell>(&self, graph: &HandGraph, mut choices: &[C]) -> BigUint {
        let (each, mut counts) = (graph.situations().each(), vec![0; self.weights.len()]);
        graph.situations().for_each_run(0..choices.len() as u64 / each, |run| {
            let shape = Situation { hand: cards(run.hand), pick: 0, extra: 0 }.shape();
            let (own, later) = choices.split_at(run.len * each as usize);
            counts[self.kinds[&(shape, 1)] as usize] += count_nonzero(own);
            choices = later;
        });
        self.weights.iter().zip(counts).map(|(weight, count)| weight * count).sum()
    }
}
