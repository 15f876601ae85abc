//! The precedence of situations when not all can be served: the likeliest first.

use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::hands::HandGraph;
use crate::rules::Situation;
use crate::{Control, Result};

pub(super) struct Tiers<'a> {
    graph: &'a HandGraph,
    /// The tier of each shape of situation. Only a game with copies that cannot always be won asks.
    by_shape: OnceLock<FxHashMap<u64, usize>>,
    /// Under a user's weights, the tier of each situation.
    listed: Option<&'a [u32]>,
}

impl<'a> Tiers<'a> {
    pub(super) fn new(graph: &'a HandGraph) -> Self {
        Self { graph, by_shape: OnceLock::new(), listed: None }
    }

    pub(super) fn listed(self, listed: Option<&'a [u32]>) -> Self {
        Self { listed, ..self }
    }

    pub(super) fn count(&self) -> usize {
        if let Some(tiers) = self.listed {
            return tiers.iter().max().map_or(1, |&last| last as usize + 1);
        }
        let alike = self.graph.rules().copies() == 1;
        if alike { 1 } else { self.by_shape().values().max().map_or(1, |last| last + 1) }
    }

    /// The tier of the situation with this `number`. A [vacant](crate::rules::Situations) number has none, and no move either.
    pub(super) fn of(&self, number: usize) -> usize {
        if let Some(tiers) = self.listed {
            return tiers[number] as usize;
        }
        self.of_shape(&self.graph.situations().get(number as u64))
    }

    pub(super) fn of_shape(&self, situation: &Situation) -> usize {
        self.by_shape().get(&situation.shape()).copied().unwrap_or(usize::MAX)
    }

    fn by_shape(&self) -> &FxHashMap<u64, usize> {
        self.by_shape.get_or_init(|| {
            let (rules, situations) = (self.graph.rules(), self.graph.situations());
            let mut weights = FxHashMap::<u64, BigUint>::default();
            situations.for_each_number(0..situations.len(), |situation| {
                if situation.is_canonical() {
                    weights.entry(situation.shape()).or_insert_with(|| rules.weight(situation));
                }
            });
            let rising = weights.values().sorted().dedup().collect_vec();
            let tier = |weight| rising.len() - rising.partition_point(|&other| other <= weight);
            weights.iter().map(|(&shape, weight)| (shape, tier(weight))).collect()
        })
    }
}

/// How likely each situation is under a user's weights.
pub(crate) struct Weights {
    /// The tier of each situation, and the weight of one in each tier.
    pub(super) tiers: Vec<u32>,
    weights: Vec<BigUint>,
}

impl Weights {
    pub(crate) fn list(graph: &HandGraph, control: &Control) -> Result<Self> {
        let (rules, situations) = (graph.rules(), graph.situations());
        let bytes = BigUint::from(graph.len()) * size_of::<u32>();
        control.limits().check_memory("the weights", &bytes, "try a smaller ‹deck›")?;
        // Situations of one shape and one weight of the user's are of one kind.
        let (mut kinds, mut weights, mut tiers) = (FxHashMap::default(), Vec::new(), Vec::new());
        control.begin("weighing", situations.len());
        situations.try_for_each_number(0..situations.len(), |situation| {
            let own = if situation.is_canonical() { rules.own_weight(situation)? } else { 0 };
            tiers.push(*kinds.entry((situation.shape(), own)).or_insert_with(|| {
                weights.push(rules.weight(situation) * own);
                weights.len() as u32 - 1
            }));
            control.advance(1)
        })?;
        let falling = weights.iter().cloned().sorted().rev().dedup().collect_vec();
        let tier = |weight| falling.partition_point(|other| other > weight) as u32;
        let by_kind = weights.iter().map(tier).collect_vec();
        tiers.iter_mut().for_each(|kind| *kind = by_kind[*kind as usize]);
        Ok(Self { tiers, weights: falling })
    }

    /// The weight of the situations with these `numbers`.
    pub(crate) fn of(&self, numbers: impl Iterator<Item = usize>) -> BigUint {
        let counts = numbers.map(|number| self.tiers[number]).counts();
        counts.into_iter().map(|(tier, count)| &self.weights[tier as usize] * count).sum()
    }
}
