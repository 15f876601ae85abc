//! A best matching under a user's `legal` and `weight`, where classes cannot describe them.
//!
//! The constraint is asked about every play, which sorts the layouts into [`Groups`], and the matching
//! engine does the rest. That is quick where the constraint can be traced. Where it cannot, each
//! question is a call, so first fit goes first: it asks only about layouts that are still free, and
//! often serves every hand.

mod pattern;

use std::collections::BTreeSet;

use itertools::Itertools;
use num_rational::BigRational;

use crate::arrays::{Cells, Width};
use crate::cards::Notation;
use crate::combinatorics::ratio;
use crate::graph::{Bipartite, Groups, HandGraph, Weights};
use crate::matching::{Matching, best_matching};
use crate::rules::{Role, Rules};
use crate::words::{counted, grouped};
use crate::{Control, Error, Result};

/// The situations that first fit serves before it is judged whether the constraint can be traced.
const FIRST_HANDS: usize = 1 << 10;
/// About how many layouts are listed afresh from the definition, to confirm the groups.
const AUDITED: usize = 50_000;

/// A layout for as many situations as can have one.
pub(crate) struct Constrained {
    pub(crate) graph: HandGraph,
    /// `None` if first fit served every hand, or at the deadline.
    groups: Option<Groups>,
    /// The matching to those groups, unless the deadline left it smaller than first fit's.
    matching: Option<Matching>,
    /// First fit's: for each situation, 1 + the [index](crate::graph::LayoutEdge::index) of its edge, or 0.
    edges: Cells,
    pub(crate) first_fit: usize,
    pub(crate) matched: usize,
    /// Whether the search ran to its end, and not into its deadline.
    pub(crate) finished: bool,
    weights: Option<Weights>,
    pub(crate) violator: Option<Violator>,
}

/// Hands that outnumber all the layouts that they can show.
pub(crate) struct Violator {
    /// Their numbers.
    pub(crate) hands: Vec<usize>,
    /// How many hands those layouts can serve.
    pub(crate) capacity: usize,
}

impl Constrained {
    pub(crate) fn solve(rules: &Rules, control: &Control) -> Result<Self> {
        let graph = HandGraph::new(rules, control)?;
        let mut solved = Self {
            edges: Cells::zeros(graph.len(), Width::holding(graph.degree() as u32))?,
            weights: rules.has(Role::Weight).then(|| Weights::list(&graph, control)).transpose()?,
            graph,
            groups: None,
            matching: None,
            first_fit: 0,
            matched: 0,
            finished: false,
            violator: None,
        };
        solved.fit(control)?;
        if !solved.finished
            && let Some(groups) = Groups::list(&solved.graph, control)?
        {
            solved.match_groups(groups, control)?;
        }
        solved.audit().map(|()| solved)
    }

    /// First fit on single layouts, for as long as it may spare listing the groups.
    fn fit(&mut self, control: &Control) -> Result<()> {
        let (graph, mut spare) = (&self.graph, self.graph.layout_capacities()?);
        control.begin("first fit", graph.len() as u64);
        for number in 0..graph.len() {
            let situation = graph.situations().get(number as u64);
            let edges = graph.layout_edges(&situation).flatten();
            let edge = graph.fit_layout(&situation, edges, &mut spare)?;
            self.edges.set(number, edge.map_or(0, |edge| 1 + edge.index));
            self.matched += usize::from(edge.is_some());
            control.advance(1)?;
            // Under a deadline this may be all that there is time for, so a lost hand does not end it.
            let is_futile =
                edge.is_none() && situation.is_canonical() && control.time_left().is_none();
            let is_slower = number == FIRST_HANDS && graph.rules().slowness().is_none();
            if is_futile || is_slower || control.is_overdue() {
                break;
            }
        }
        (self.first_fit, self.finished) =
            (self.matched, graph.rules().hands() == self.matched.into());
        Ok(())
    }

    fn match_groups(&mut self, groups: Groups, control: &Control) -> Result<()> {
        let bipartite = Bipartite::new(&self.graph, Some(&groups)).weighted(self.weights.as_ref());
        let matching = best_matching(&bipartite, None, control)?;
        self.finished = matching.finished();
        if self.finished
            && let Some(violator) = matching.violator_in(&bipartite, control)?
        {
            // A number that repeats another pick of the audience has no edge, and so is in every violator.
            let is_hand =
                |&number: &usize| self.graph.situations().get(number as u64).is_canonical();
            let hands = violator.lefts().iter().copied().filter(is_hand).collect_vec();
            self.violator =
                (!hands.is_empty()).then(|| Violator { hands, capacity: violator.capacity() });
        }
        if matching.size() >= self.matched {
            (self.first_fit, self.matched) = (matching.first_fit, matching.size());
            self.matching = Some(matching);
        }
        self.groups = Some(groups);
        Ok(())
    }

    /// The graph, and for each situation 1 + the index of its edge to a single layout, or 0 for none.
    /// The hands of each group take its layouts in turn.
    pub(crate) fn into_layouts(self) -> Result<(HandGraph, Cells)> {
        let Self { graph, groups, matching, mut edges, .. } = self;
        let Some((groups, matching)) = groups.zip(matching) else { return Ok((graph, edges)) };
        let bipartite = Bipartite::new(&graph, Some(&groups));
        let mut loads = Cells::zeros(groups.len(), Width::holding(graph.slots() as u32))?;
        let (mut number, mut own) = (0, Vec::new());
        graph.situations().for_each_number(0..graph.len() as u64, |situation| {
            let layout = matching.choice(number).and_then(|choice| {
                own.clear();
                bipartite.edges(situation, &mut own, |edge| edge);
                let (edge, load) = (own[choice], loads.get(own[choice].right));
                loads.set(edge.right, load + 1);
                let place = groups.members(edge.node, edge.right).nth(load / graph.guesses())?;
                Some(1 + edge.index * graph.layouts() + place)
            });
            edges.set(number, layout.unwrap_or(0));
            number += 1;
        });
        Ok((graph, edges))
    }

    /// The Hall violator as a sentence.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let (Violator { hands, capacity }, rules) = (self.violator.as_ref()?, self.graph.rules());
        let first = self.graph.situations().get(hands[0] as u64);
        Some(format!(
            "a checked Hall violator of {}, starting with {}, has legal layouts for only {}, which leaves {} unserved{}",
            counted(hands.len(), "hand"),
            first.describe(rules, &Notation::new(rules.deck())),
            grouped(capacity),
            grouped(&(hands.len() - capacity)),
            pattern::describe(self.graph.rules(), self.graph.situations(), hands)
                .map(|it| format!("; they are {it}"))
                .unwrap_or_default(),
        ))
    }

    /// The share of the weight that the situations served have.
    pub(crate) fn win_rate(&self, control: &Control) -> Result<BigRational> {
        let rules = self.graph.rules();
        let weights = match &self.weights {
            Some(weights) => weights,
            None if rules.copies() == 1 => return Ok(ratio(self.matched, rules.deals())),
            None => &Weights::list(&self.graph, control)?,
        };
        let won = (0..self.graph.len()).filter(|&number| match &self.matching {
            Some(matching) => matching.choice(number).is_some(),
            None => self.edges.get(number) != 0,
        });
        rules.win_rate(weights.of(won), weights.of(0..self.graph.len()))
    }

    /// How many layouts are legal for some hand.
    pub(crate) fn messages(&self, control: &Control) -> Result<usize> {
        match &self.groups {
            Some(groups) => Ok(groups.layouts()),
            None => Groups::count_layouts(&self.graph, control),
        }
    }

    /// Holds hands from all over the game, and every hand of a small one, against the plain listing
    /// of their plays, which goes by no group.
    fn audit(&self) -> Result<()> {
        let (graph, rules) = (&self.graph, self.graph.rules());
        let bipartite = Bipartite::new(graph, self.groups.as_ref());
        for number in (0..graph.len()).step_by((graph.len() * graph.degree() / AUDITED) | 1) {
            let situation = graph.situations().get(number as u64);
            if !situation.is_canonical() {
                continue;
            }
            let plays = rules.plays(&situation).map_ok(|play| play.message);
            let plays = plays.collect::<Result<BTreeSet<_>>>()?;
            let chosen = self
                .edges
                .get(number)
                .checked_sub(1)
                .and_then(|index| graph.play_of(&situation, index));
            let agrees = chosen.is_none_or(|play| plays.contains(&rules.seen(play.message)))
                && (self.groups.is_none() || bipartite.messages(number) == plays);
            if !agrees {
                return Err(Error::UserCode(format!(
                    "the ‹rule› gave two answers for one layout of {}; it must depend on the cards alone",
                    Notation::new(rules.deck()).names(situation.hand())
                )));
            }
        }
        Ok(())
    }
}
