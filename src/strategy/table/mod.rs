//! A strategy as a pair of look-up tables, one for each player.

mod builder;
#[cfg(test)]
mod tests;

use super::Strategy;
use crate::arrays::{Cells, Width, with_cell};
use crate::cards::Notation;
use crate::graph::HandGraph;
use crate::matching::{Reading, Run};
use crate::rules::{Answer, Message, Play, Rules, Situation};
use crate::strategy::Step;
use crate::words::grouped;
use crate::{Control, Result};

/// A face-up strategy that lists a play for each hand, as [`solve`](crate::search::solve) finds it.
///
/// It is fixed by which cards each hand hides. The hands that show the same set take its layouts
/// in turn, in colex order of hands, unless a constraint of the user's has a say. The
/// usual trick takes two bytes for each hand.
#[derive(Debug)]
pub struct Table {
    pub(crate) graph: HandGraph,
    /// For each situation, 1 + move · slots + slot, or 0 if it is given up.
    pub(crate) plays: Cells,
    /// For each slot and, within it, each node, 1 + the answer, or 0 if the slot is empty.
    /// Neighbouring hands mostly take the same slot of neighbouring nodes, hence this order.
    pub(crate) answers: Cells,
    entries: u64,
}

impl Table {
    /// The table in which each situation makes the move that `choices` give it: 1 + the move, or 0
    /// for none.
    ///
    /// Fails with [`Invalid`](crate::Error::Invalid) if a move is illegal or a node gets more hands
    /// than slots.
    pub(crate) fn of_choices(graph: HandGraph, choices: Cells, control: &Control) -> Result<Self> {
        let mut plays = choices.with_width(Self::play_width(&graph))?;
        let mut answers = Self::no_answers(&graph)?;
        let mut loads = Cells::zeros(graph.node_count(), plays.width())?;
        let entries = with_cell!(plays.width(), P => with_cell!(answers.width(), A => {
            builder::fill::<P, A>(&graph, plays.slice_mut(), answers.shared(), loads.slice_mut(), control)?
        }));
        Ok(Self { graph, plays, answers, entries })
    }

    /// The table in which each situation has the layout that `edges` give it: 1 + move · layouts +
    /// layout, or 0 for none. No layout may have more hands than slots.
    pub(crate) fn with_layouts(graph: HandGraph, edges: &Cells) -> Result<Self> {
        let mut plays = Cells::zeros(graph.len(), Self::play_width(&graph))?;
        let (mut answers, mut entries) = (Self::no_answers(&graph)?, 0);
        graph.for_each_run(
            0..graph.len(),
            Reading::Whole,
            |Run { lefts, stride, edges: moves, .. }| {
                stride.walk(0..lefts.len(), moves, |offset, step, moves, member| {
                    let Some(edge) = edges.get(lefts.start + offset).checked_sub(1) else { return };
                    let (index, layout) = (edge / graph.layouts(), edge % graph.layouts());
                    let cell = |slot: usize| slot * graph.node_count() + moves[index].edge.at(step);
                    let mut slots = (layout * graph.guesses()..).take(graph.guesses());
                    if let Some(slot) = slots.find(|&slot| answers.get(cell(slot)) == 0) {
                        answers.set(cell(slot), 1 + moves[index].answer_at(step, stride, member));
                        plays.set(lefts.start + offset, 1 + index * graph.slots() + slot);
                        entries += 1;
                    }
                });
                None
            },
        );
        Ok(Self { graph, plays, answers, entries })
    }

    fn play_width(graph: &HandGraph) -> Width {
        Width::holding((graph.moves() * graph.slots()) as u32)
    }

    fn no_answers(graph: &HandGraph) -> Result<Cells> {
        Cells::zeros(graph.slots() * graph.node_count(), Width::holding(graph.answers()))
    }

    pub(crate) fn graph(&self) -> &HandGraph {
        &self.graph
    }

    /// The choice that [`of_choices`](Self::of_choices) was given for a situation.
    #[inline]
    pub(crate) fn choice(&self, number: usize) -> usize {
        (self.plays.get(number) as u32).div_ceil(self.graph.slots() as u32) as usize
    }

    /// The play in `situation`, unless it is given up.
    #[inline]
    pub(crate) fn play(&self, situation: &Situation) -> Option<Play> {
        let number = self.graph.situations().number(situation)? as usize;
        let (play, slots) =
            (self.plays.get(number).checked_sub(1)? as u32, self.graph.slots() as u32);
        let place = play % slots / self.graph.guesses() as u32;
        self.graph.play(situation, (play / slots) as usize, place as usize)
    }

    #[inline]
    fn answer(&self, message: &Message, nth: u64) -> Option<Answer> {
        let ((node, layout), guesses) = (self.graph.locate(message)?, self.graph.guesses());
        let slot = (nth < guesses as u64)
            .then(|| layout * guesses + nth as usize)
            .filter(|&slot| slot < self.graph.slots())?;
        let answer = self.answers.get(slot * self.graph.node_count() + node).checked_sub(1)?;
        Some(self.graph.answer(answer))
    }
}

impl Strategy for Table {
    fn rules(&self) -> &Rules {
        self.graph.rules()
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        Ok(self.play(situation))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        Ok(self.answer(message, 0))
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        Ok(self.answer(message, nth))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        let Some(play) = self.play(situation) else {
            return Ok(vec![Step::new("The table has no entry for this hand.")]);
        };
        let mut steps =
            vec![Step::new(format!(
            "A searched table has no rule to work through. For this hand it says to hide {}.",
            notation.names(play.hidden())
        )).hiding(play.hidden())];
        steps.extend(self.explain_decode(play.message(), notation)?);
        Ok(steps)
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        let answers = <dyn Strategy>::guesses_in_words(self, message, notation)?;
        let Some(((_, layout), answers)) = self.graph.locate(message).zip(answers) else {
            return Ok(vec![Step::new("The table has no entry for this layout.")]);
        };
        let is = if self.rules().code().is_some() {
            "can only have come from code word"
        } else {
            "is layout"
        };
        Ok(vec![Step::new(format!(
            "{} {is} number {} of these cards, and the table gives it to {answers}.",
            message.to_text(notation),
            grouped(&(layout + 1)),
        ))])
    }

    fn entries(&self) -> Option<u64> {
        Some(self.entries)
    }
}
