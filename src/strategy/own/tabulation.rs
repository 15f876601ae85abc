//! A choice of what to hide as a [`Table`], for one call on each hand.
//!
//! In colex order the hands that leave one shown set come in the order of their answers, and a table
//! gives them the layouts of the set as they come. So it plays as the completion of the choice does.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;

use super::choice::{Assignment, Choice, without};
use crate::arrays::{Cells, Width};
use crate::graph::HandGraph;
use crate::rules::{Answer, Chooser, Role, Rules, ShownSet, Situation, split};
use crate::strategy::Table;
use crate::{Control, Result};

/// The hands in one parallel task, and those whose moves are held at one time.
const TASK: usize = 1 << 11;
const BATCH: usize = 1 << 17;

/// The move that a situation makes.
#[derive(Clone, Copy)]
struct Chosen {
    number: u32,
    index: u32,
    node: u32,
}

pub(super) fn tabulate(
    rules: &Rules,
    choice: &dyn Choice,
    assignment: Assignment,
    control: &Control,
) -> Result<Table> {
    let graph = HandGraph::new(rules, control)?;
    if rules.has(Role::Legal) {
        return under_constraint(graph, choice, assignment, control);
    }
    let mut spare = Cells::zeros(graph.node_count(), Width::holding(graph.slots() as u32))?;
    spare.write(0..graph.node_count(), |node| graph.capacity(node));
    let mut choices = Cells::zeros(graph.len(), Width::holding(graph.moves() as u32))?;
    control.begin("choosing", graph.len() as u64);
    for start in (0..graph.len()).step_by(BATCH) {
        let numbers = start..graph.len().min(start + BATCH);
        for Chosen { number, index, node } in moves(&graph, choice, numbers.clone())? {
            if let Some(rest) = spare.get(node as usize).checked_sub(1) {
                spare.set(node as usize, rest);
                choices.set(number as usize, 1 + index as usize);
            }
        }
        control.advance(numbers.len() as u64)?;
    }
    Table::of_choices(graph, choices, control)
}

/// Under a constraint not every layout suits every candidate, so the hands are gathered by node.
fn under_constraint(
    graph: HandGraph,
    choice: &dyn Choice,
    assignment: Assignment,
    control: &Control,
) -> Result<Table> {
    let bytes = BigUint::from(graph.len()) * (3 * size_of::<Chosen>()) + graph.bytes();
    control.limits().check_memory("the table of what is hidden", &bytes, "`verify` a ‹sample›")?;
    control.begin("choosing", 0);
    let (rules, mut all) = (graph.rules(), moves(&graph, choice, 0..graph.len())?);
    all.par_sort_unstable_by_key(|it| (it.node, it.number));
    let answer = |it: &Chosen| {
        let situation = graph.situations().get(it.number.into());
        let part = graph.parts(&situation)[it.index as usize];
        Answer { hidden: split(situation.hand(), part).0, extra: situation.extra() }
    };
    all.par_chunk_by_mut(|a, b| a.node == b.node).try_for_each(|hands| {
        let (shown, suit) = graph.shown_set(hands[0].node as usize);
        let (set, answers) =
            (ShownSet::new(rules, &shown, suit), hands.iter().map(answer).collect_vec());
        let layouts = assignment.layouts(rules, &set, &answers)?;
        // From here on the index is 1 + that of the edge to a single layout, or 0 for none.
        for (hand, layout) in hands.iter_mut().zip(layouts) {
            hand.index = layout.map_or(0, |it| 1 + hand.index * graph.layouts() as u32 + it as u32);
        }
        control.advance(0)
    })?;
    let mut edges = Cells::zeros(graph.len(), Width::holding(graph.degree() as u32))?;
    all.iter().for_each(|hand| edges.set(hand.number as usize, hand.index as usize));
    Table::with_layouts(graph, &edges)
}

/// The legal moves that `choice` makes in the situations with these `numbers`, in order.
fn moves(graph: &HandGraph, choice: &dyn Choice, numbers: Range<usize>) -> Result<Vec<Chosen>> {
    let task = |start: usize| {
        let (mut moves, mut number) = (Vec::with_capacity(TASK), start as u32);
        let own = start as u64..numbers.end.min(start + TASK) as u64;
        graph.situations().try_for_each_number(own, |situation| {
            moves.extend(chosen(graph, choice, number, situation)?);
            number += 1;
            Ok::<_, crate::Error>(())
        })?;
        Ok(moves)
    };
    let tasks = numbers.clone().into_par_iter().step_by(TASK).map(task);
    Ok(tasks.collect::<Result<Vec<_>>>()?.concat())
}

#[inline]
fn chosen(
    graph: &HandGraph,
    choice: &dyn Choice,
    number: u32,
    situation: &Situation,
) -> Result<Option<Chosen>> {
    let hidden = match graph.rules().chooser() {
        Chooser::Assistant => choice.hide(situation)?,
        Chooser::Audience => situation.is_canonical().then(|| situation.picked().collect()),
    };
    Ok(hidden.as_ref().and_then(|hidden| {
        let (shown, suit) = (without(&situation.hand, hidden), graph.rules().signalled(hidden[0]));
        let index = graph.move_hiding(situation, hidden) as u32;
        Some(Chosen { number, index, node: graph.node(&shown, suit)? as u32 })
    }))
}
