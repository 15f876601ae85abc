//! Cheapest augmenting paths, by the Hungarian method with Dijkstra's search.
//!
//! An edge costs 1 if taking it changes the row of a hand that the table won, and otherwise 0.
//! Each layout has a price, which is 0 while it is free, and each served hand has a layout at
//! which cost and price add up to the least. Then no assignment of as many hands costs less. A phase
//! grows a forest from all the hands that wait, augments along its cheapest paths, and raises the
//! prices of the layouts that were nearer than those, which restores the invariant.
//!
//! The engine's exact phase would serve as many hands, but it knows no costs, and so could change
//! more rows than it must.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::mended::{Mended, Step};
use crate::arrays::{Cells, Width};
use crate::graph::{HandGraph, LayoutEdge};
use crate::rules::{Situation, methods};
use crate::strategy::{Strategy, Table};
use crate::verify::round;
use crate::{Control, Result};

/// What to do about a table that is past a limit.
const INSTEAD: &str = "`solve` builds a whole table in far less";

/// The bytes that each hand takes, and each edge that a search lists.
const BYTES_EACH: usize = 128;

/// Extends `table` to the most hands that any strategy wins. It keeps every hand that it had, and
/// of the ways to do so this changes the fewest of their rows.
///
/// Each hand that was lost takes a free layout if it has one, and otherwise starts an augmenting
/// path. The time goes with the hands, and with the layouts of those that such paths reach.
///
/// # Errors
///
/// [`Unsupported`](crate::Error::Unsupported) with cards face down or a heckler, where a table is
/// not a matching, and [`TooBig`](crate::Error::TooBig) past the limits.
pub fn mend(table: &dyn Strategy, control: &Control) -> Result<Mended> {
    let rules = table.rules();
    rules.admitted_by(&methods::MEND)?;
    control.limits().check_hands(&rules.hands(), INSTEAD)?;
    control.limits().check_memory("mending the table", &(rules.hands() * BYTES_EACH), INSTEAD)?;
    let graph = HandGraph::with_every_layout(rules, control)?;
    let tabulated = table.tabulated(control)?;
    let table = tabulated.as_deref().unwrap_or(table);

    let mut search = Search {
        graph: &graph,
        table,
        control,
        taken: vec![None; graph.len()],
        holders: FxHashMap::default(),
        steps: Vec::new(),
        edges: FxHashMap::default(),
        prices: FxHashMap::default(),
    };
    let mut waiting = search.first_fit()?;
    let reached = loop {
        let (before, forest) = (waiting.len(), search.phase(&waiting)?);
        waiting.retain(|&hand| search.taken[hand].is_none());
        control.advance((before - waiting.len()) as u64)?;
        if waiting.len() == before {
            break forest.paths.into_keys().collect_vec();
        }
    };

    // The hands that still wait, with all that alternating paths reach from them, are a Hall violator.
    let holders = reached.iter().flat_map(|&layout| search.holders(layout)).copied();
    let hands = holders.chain(waiting).sorted().collect();
    let messages = reached.into_iter().filter_map(|it| graph.message(it)).sorted().collect();
    // Only a hand whose edges were listed can have moved.
    let changed = search.edges.keys().map(|&hand| u64::from(search.cost(hand))).sum();
    let mut edges = Cells::zeros(graph.len(), Width::holding(graph.degree() as u32))?;
    edges.write(0..graph.len(), |hand| search.taken[hand].map_or(0, |edge| 1 + edge.index));
    let table = Table::with_layouts(graph.clone(), &edges)?;
    Ok(Mended { table, steps: search.steps, changed, violator: (hands, messages) })
}

/// The cheapest known path to a layout.
#[derive(Clone, Copy)]
struct Path {
    cost: u32,
    /// The hand that would take the layout, by this edge.
    hand: usize,
    edge: LayoutEdge,
    /// The waiting hand at its start.
    root: usize,
}

#[derive(Default)]
struct Forest {
    paths: FxHashMap<usize, Path>,
    /// Cost, turn and layout. Equal costs go by turn, which keeps paths short.
    queue: BinaryHeap<Reverse<(u32, usize, usize)>>,
    turns: usize,
}

/// Hands and layouts go by their numbers in the graph.
struct Search<'a> {
    graph: &'a HandGraph,
    table: &'a dyn Strategy,
    control: &'a Control,
    /// The edge that each hand has.
    taken: Vec<Option<LayoutEdge>>,
    /// The hands that have each layout, which are at most as many as the guesses.
    holders: FxHashMap<usize, Vec<usize>>,
    /// The steps of each path in turn. A path starts with a hand that had no layout.
    steps: Vec<Step>,
    /// The legal edges of each hand that a forest has reached, each with its cost.
    edges: FxHashMap<usize, Vec<(LayoutEdge, u32)>>,
    prices: FxHashMap<usize, u32>,
}

impl Search<'_> {
    fn holders(&self, layout: usize) -> &[usize] {
        self.holders.get(&layout).map_or(&[], Vec::as_slice)
    }

    /// The cost of the edge that a listed `hand` has, or 0 if it has none.
    fn cost(&self, hand: usize) -> u32 {
        self.edges[&hand].iter().find(|it| Some(it.0) == self.taken[hand]).map_or(0, |it| it.1)
    }

    /// The edges of `situation`, with the lowest cards hidden first, as a table is filled in by hand.
    fn edges_of(&self, situation: &Situation) -> impl Iterator<Item = LayoutEdge> {
        self.graph.layout_edges(situation).rev().flatten()
    }

    /// Moves `hand` along `edge`, whose layout must be free.
    fn shift(&mut self, hand: usize, edge: LayoutEdge) -> Step {
        let from = self.taken[hand].replace(edge).map(|old| old.layout);
        if let Some(holders) = from.and_then(|from| self.holders.get_mut(&from)) {
            holders.retain(|&holder| holder != hand);
        }
        self.holders.entry(edge.layout).or_default().push(hand);
        Step { hand, from, to: edge.layout }
    }

    /// Gives each hand that the table wins the layout that it has there, and then each of the others
    /// a free one. Gives the hands that find none.
    fn first_fit(&mut self) -> Result<Vec<usize>> {
        let (graph, control) = (self.graph, self.control);
        let (mut spare, mut lost) = (graph.layout_capacities()?, Vec::new());
        control.begin("playing the table", graph.len() as u64);
        for hand in 0..graph.len() {
            let situation = graph.situations().get(hand as u64);
            if situation.is_canonical() {
                let won = round::play(self.table, &situation)?.ok();
                if let Some(edge) = won.and_then(|play| graph.edge_of(&situation, &play)) {
                    spare.set(edge.layout, spare.get(edge.layout) - 1);
                    self.shift(hand, edge);
                } else {
                    lost.push(hand);
                }
            }
            control.advance(1)?;
        }
        control.begin("mending", lost.len() as u64);
        for &hand in &lost {
            let situation = graph.situations().get(hand as u64);
            let edge = graph.fit_layout(&situation, self.edges_of(&situation), &mut spare)?;
            let step = edge.map(|edge| self.shift(hand, edge));
            self.steps.extend(step);
            control.advance(step.is_some().into())?;
        }
        lost.retain(|&hand| self.taken[hand].is_none());
        Ok(lost)
    }

    fn phase(&mut self, waiting: &[usize]) -> Result<Forest> {
        let mut forest = Forest::default();
        for &hand in waiting {
            self.grow(&mut forest, hand, 0, hand)?;
        }
        // Trees share no vertex, so each can give one path.
        let (mut least, mut spent) = (None, FxHashSet::default());
        while let Some(Reverse((cost, _, layout))) = forest.queue.pop() {
            let path = forest.paths[&layout];
            if least.is_some_and(|least| cost > least) || spent.len() == waiting.len() {
                break;
            } else if cost > path.cost || spent.contains(&path.root) {
                continue;
            } else if self.holders(layout).len() < self.graph.guesses() {
                least = Some(cost);
                spent.insert(path.root);
                self.augment(&forest, layout);
                continue;
            }
            for hand in self.holders(layout).to_vec() {
                self.grow(&mut forest, hand, path.cost, path.root)?;
            }
        }
        for (&layout, path) in &forest.paths {
            if let Some(rise @ 1..) = least.and_then(|least| least.checked_sub(path.cost)) {
                *self.prices.entry(layout).or_default() += rise;
            }
        }
        Ok(forest)
    }

    /// Extends the path that has come to `hand`, at a `cost` and from a `root`, by each of its edges.
    fn grow(&mut self, forest: &mut Forest, hand: usize, cost: u32, root: usize) -> Result<()> {
        if !self.edges.contains_key(&hand) {
            self.list(hand)?;
        }
        let price = |edge: LayoutEdge| self.prices.get(&edge.layout).copied().unwrap_or(0);
        let paid = self.cost(hand) + self.taken[hand].map_or(0, price);
        for &(edge, its_cost) in &self.edges[&hand] {
            let cost = cost + its_cost + price(edge) - paid;
            if forest.paths.get(&edge.layout).is_none_or(|known| cost < known.cost) {
                forest.paths.insert(edge.layout, Path { cost, hand, edge, root });
                forest.queue.push(Reverse((cost, forest.turns, edge.layout)));
                forest.turns += 1;
            }
        }
        Ok(())
    }

    /// Lists the legal edges of `hand`.
    fn list(&mut self, hand: usize) -> Result<()> {
        // A look at the memory is dear, so it is taken each time that the list doubles.
        if (self.edges.len() + 1).is_power_of_two() {
            let bytes = 2 * (self.edges.len() + 1) * self.graph.degree() * BYTES_EACH;
            self.control.limits().check_memory("the search for paths", &bytes.into(), INSTEAD)?;
        }
        let (situation, mut edges) = (self.graph.situations().get(hand as u64), Vec::new());
        let won = round::play(self.table, &situation)?.is_ok();
        for edge in self.edges_of(&situation) {
            if let Some(play) = self.graph.play_of(&situation, edge.index)
                && self.graph.rules().allows(&play)?
            {
                let changes = won && round::fault(self.table, &situation, &play)?.is_some();
                edges.push((edge, changes.into()));
            }
        }
        self.edges.insert(hand, edges);
        self.control.advance(0)
    }

    /// Moves each hand of the path to `end`, the last first.
    fn augment(&mut self, forest: &Forest, end: usize) {
        let (start, mut next) = (self.steps.len(), Some(end));
        while let Some(layout) = next {
            let Path { hand, edge, .. } = forest.paths[&layout];
            let step = self.shift(hand, edge);
            self.steps.push(step);
            next = step.from;
        }
        self.steps[start..].reverse();
    }
}
