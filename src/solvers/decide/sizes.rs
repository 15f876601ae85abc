//! How many hands or messages a class has, and how likely its hands are.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Pow};
use petgraph::graph::NodeIndex;

use super::classes::{Classes, Shape};
use super::holding::Holding;
use crate::combinatorics::{binomial, falling};
use crate::matching::flow::{Network, Terminal};
use crate::rules::Capacity;
use crate::{Control, Result};

impl Classes {
    /// The classes with their sizes and edges, and for each tier the deals that lead to one of its hands.
    pub(super) fn network(&self, control: &Control) -> Result<(Network, Vec<BigUint>)> {
        let layouts = Capacity::new(&self.rules);
        let (values, draws) = self.factors(&layouts, control)?;
        let hands = self.shapes.iter().take_while(|shape| shape.is_hands());
        let hand_weights = hands.map(|shape| times(BigUint::one(), shape, &draws)).collect_vec();
        let weights = hand_weights.iter().unique().sorted().rev().cloned().collect_vec();

        control.begin("counting classes", self.shapes.len() as u64);
        let mut network = Network::with_capacity(self.shapes.len(), self.edges.len());
        for (place, shape) in self.shapes.iter().enumerate() {
            control.advance(1)?;
            let tier = hand_weights.get(place).map(|own| weights.partition_point(|w| w > own));
            network.add_node(Terminal { size: self.size(shape, &layouts, &values), tier });
        }
        for &(hands, messages) in &self.edges {
            network.add_edge(NodeIndex::new(hands), NodeIndex::new(messages), ());
        }
        Ok((network, weights))
    }

    /// For each holding, the ways to give it values from one suit, and the ways to draw those from the
    /// copies in the deck and to pick from them.
    fn factors(
        &self,
        layouts: &Capacity,
        control: &Control,
    ) -> Result<(Vec<BigUint>, Vec<BigUint>)> {
        let (kinds, copies) = (&self.holdings.kinds, self.rules.copies());
        let most_held = self.rules.hand().min(copies);
        let draws = (0..=most_held).map(|held| binomial(&copies.into(), held)).collect_vec();
        // Falling factorials of each kind's values; a longer one is built on a shorter.
        let mut rows = vec![BTreeMap::from([(0, BigUint::one())]); kinds.len()];
        let factors = self.holdings.list.iter().map(|Holding { kind, repeats }| {
            let length = repeats.iter().map(|repeat| repeat.values).sum();
            let (&known, row) = rows[*kind].range(..=length).next_back().expect("0 is there");
            let mut values = row * falling(&(&kinds[*kind].values - known), length - known);
            rows[*kind].entry(length).or_insert_with(|| values.clone());
            let mut weight = BigUint::one();
            for repeat in repeats {
                let picks = binomial(&repeat.held.into(), repeat.picked);
                values /= layouts.factorial(repeat.values);
                weight *= Pow::pow(picks * &draws[repeat.held], repeat.values);
            }
            control.advance(0).map(|()| (values, weight))
        });
        factors.collect()
    }

    /// The situations, or the messages, of class `shape`, given the ways to give `values` to each holding.
    fn size(&self, shape: &Shape, layouts: &Capacity, values: &[BigUint]) -> BigUint {
        let mut size = self.each(shape, layouts);
        for (from, suits) in self.suit_choices(shape) {
            // Each partial product is a multiple of a binomial coefficient, so it divides exactly.
            for taken in 0..suits {
                size = size * (from - taken) / (taken + 1);
            }
        }
        times(size, shape, values)
    }

    /// For each holding of `shape` in turn: how many suits are still free for it, and how many it takes.
    pub(super) fn suit_choices(&self, shape: &Shape) -> impl Iterator<Item = (usize, usize)> {
        let mut free = self.holdings.kinds.iter().map(|kind| kind.suits as usize).collect_vec();
        shape.holdings().map(move |(holding, suits)| {
            let free = &mut free[self.holdings.list[holding].kind];
            *free -= suits;
            (*free + suits, suits)
        })
    }

    /// The situations of one hand, or the messages of one set of shown cards and leading suit.
    pub(super) fn each(&self, shape: &Shape, layouts: &Capacity) -> BigUint {
        if shape.is_hands() {
            return self.rules.extra().into();
        }
        let repeats = shape.holdings().flat_map(|(holding, suits)| {
            self.holdings.list[holding].repeats.iter().map(move |r| (r.held, r.values * suits))
        });
        let cards = |holding: usize| self.holdings.list[holding].cards();
        let shown = self.rules.shown();
        let capacity = layouts.count(&repeats.collect_vec(), shape.lead.map_or(shown, cards));
        let Some(bundle) = shape.bundle else { return capacity };
        // Every order of the suits has an equal share of the layouts.
        let alike: BigUint = shape.holdings().map(|(it, _)| layouts.factorial(cards(it))).product();
        capacity * self.bundles[bundle].orders * alike / layouts.factorial(shown)
    }
}

/// `product` times, for each suit of `shape`, the factor of its holding.
fn times(mut product: BigUint, shape: &Shape, factors: &[BigUint]) -> BigUint {
    for (holding, suits) in shape.holdings().filter(|&(holding, _)| !factors[holding].is_one()) {
        (0..suits).for_each(|_| product *= &factors[holding]);
    }
    product
}
