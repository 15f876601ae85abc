//! The class graph of some rules with its checked flow and cut: the evidence for a verdict.

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::graph::NodeIndex;
use petgraph::unionfind::UnionFind;

use super::check::{check_flow, check_totals};
use super::classes::Classes;
use super::suited::Bundle;
use crate::matching::flow::{Flow, Network, maximum_flow};
use crate::rules::Rules;
use crate::{Control, Result};

/// Node i of the network is `classes.shapes[i]`: hands are its sources and messages its sinks.
#[derive(Clone, Debug)]
pub(crate) struct ClassGraph {
    pub(crate) classes: Classes,
    pub(crate) network: Network,
    pub(crate) flow: Flow,
    /// For each tier, the deals that lead to one of its hands.
    pub(crate) weights: Vec<BigUint>,
    /// For each tier, the hands won.
    pub(super) won: Vec<BigUint>,
}

impl ClassGraph {
    /// Solves face-up `rules`, with any rule of one's own given as its `bundles`.
    pub(super) fn new(rules: &Rules, bundles: &[Bundle], control: &Control) -> Result<Self> {
        let classes = Classes::list(rules, bundles, control)?;
        let (network, weights) = classes.network(control)?;
        let flow = maximum_flow(&network, control)?;
        let won = check_flow(&network, &flow, weights.len())?;
        Ok(Self { classes, network, flow, weights, won })
    }

    /// Checks the sizes of the classes against the rules, and gives the number of deals.
    pub(super) fn check_totals(&self) -> Result<BigUint> {
        check_totals(&self.network, &self.weights, &self.classes.rules)
    }

    pub(crate) fn deck(&self) -> &BigUint {
        self.classes.rules.deck().size()
    }

    /// The classes of the Hall violator and of the messages that it reaches. None if every hand is won.
    pub(super) fn cut(&self) -> Vec<usize> {
        self.flow.closed.iter().positions(Option::is_some).collect()
    }

    /// The connected parts of the [`cut`](Self::cut), in order. Each is a Hall violator too.
    pub(super) fn cut_parts(&self) -> Vec<Vec<usize>> {
        let mut linked = UnionFind::new(self.network.node_count());
        for &(hands, messages) in &self.classes.edges {
            if self.flow.closed[hands].is_some() {
                linked.union(hands, messages);
            }
        }
        let parts = self.cut().into_iter().into_group_map_by(|&class| linked.find(class));
        parts.into_values().sorted_unstable().collect()
    }

    /// The hands and the messages in some classes.
    pub(super) fn totals(&self, classes: impl IntoIterator<Item = usize>) -> (BigUint, BigUint) {
        let (mut hands, mut messages) = (BigUint::ZERO, BigUint::ZERO);
        for class in classes.into_iter().map(|class| &self.network[NodeIndex::new(class)]) {
            *(if class.tier.is_some() { &mut hands } else { &mut messages }) += &class.size;
        }
        (hands, messages)
    }
}
