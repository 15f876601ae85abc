//! A class graph of any size, cut down to what a picture holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::words::Classes;
use crate::decide::Class;
use crate::words::grouped;

/// The most boxes on a side of a picture.
const MAX_BOXES: usize = 7;

/// `graph` with one vertex for each of the `orbits`, in the words of its first class. Only classes on
/// one side of the cut share a vertex, here and below, so the picture still shows a true cut.
pub(super) fn up_to_suits(graph: &Classes, orbits: &[usize]) -> Classes {
    let groups =
        graph.node_indices().into_group_map_by(|it| (orbits[it.index()], graph[*it].in_cut));
    merged(graph, groups.into_values().sorted(), |first, classes| {
        let label = format!("{} (×{})", first.label, grouped(&classes));
        (label, format!("{classes}·{}", first.product))
    })
}

/// `graph` with the violator first and at most [`MAX_BOXES`] vertices a side.
pub(super) fn pooled(graph: &Classes) -> Classes {
    let mut groups = Vec::new();
    for is_hands in [true, false] {
        let side = graph.node_indices().filter(|&node| graph[node].is_hands == is_hands);
        let side = side.sorted_by_key(|&node| Reverse(&graph[node].size));
        let (inside, outside): (Vec<_>, Vec<_>) = side.partition(|&node| graph[node].in_cut);
        let for_inside = inside.len().min(MAX_BOXES - outside.len().min(MAX_BOXES / 2));
        for (nodes, most) in [(inside, for_inside), (outside, MAX_BOXES - for_inside)] {
            let (alone, rest) =
                nodes.split_at(if nodes.len() > most { most - 1 } else { nodes.len() });
            groups.extend(alone.iter().map(|&node| vec![node]));
            groups.extend((!rest.is_empty()).then(|| rest.to_vec()));
        }
    }
    merged(graph, groups, |_, classes| {
        (format!("{} other classes", grouped(&classes)), String::new())
    })
}

/// `graph` with a vertex for each of the `groups`. A group of several classes gets its label and its
/// product from `words`, which is given the first of them and their number.
fn merged(
    graph: &Classes,
    groups: impl IntoIterator<Item = Vec<NodeIndex>>,
    words: impl Fn(&Class, usize) -> (String, String),
) -> Classes {
    let mut merged = Classes::new();
    let mut boxes = vec![Default::default(); graph.node_count()];
    for group in groups {
        let mut class = graph[group[0]].clone();
        if group.len() > 1 {
            (class.label, class.product) = words(&class, group.len());
            class.size = group.iter().map(|&node| &graph[node].size).sum();
            class.used = group.iter().map(|&node| &graph[node].used).sum();
        }
        let vertex = merged.add_node(class);
        group.iter().for_each(|node| boxes[node.index()] = vertex);
    }
    let mut flows = BTreeMap::<_, BigUint>::new();
    for edge in graph.edge_references() {
        let ends = (boxes[edge.source().index()], boxes[edge.target().index()]);
        *flows.entry(ends).or_default() += edge.weight();
    }
    for ((from, to), flow) in flows {
        merged.add_edge(from, to, flow);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Control;
    use crate::decide::decide;
    use crate::rules::{Rules, Signal};

    #[test]
    fn pooling_keeps_every_total_and_the_cut() {
        let rules = Rules::builder().deck(80_000).suits(8).hand(9).signal(Signal::Suit);
        let control = Control::default();
        let decision = decide(&rules.build().unwrap(), &control).unwrap();
        let graph = decision.class_graph(&control).unwrap();
        let totals = |graph: &Classes| {
            let sizes = graph.node_weights().map(|c| ((c.is_hands, c.in_cut), c.size.clone()));
            (sizes.into_grouping_map().sum(), graph.edge_weights().sum::<BigUint>())
        };
        let pooled = pooled(&graph);
        assert!(pooled.node_count() == 2 * MAX_BOXES && graph.node_count() > 2 * MAX_BOXES);
        assert_eq!(totals(&pooled), totals(&graph));
    }
}
