//! From a matching of the [quotient](super::quotient) to a choice for every situation.
//!
//! The choice of an orbit is first turned into that of each of its [shapes](super::symmetry::product).
//! The *last* hands, which hold a joker or the highest card of a cycle, look up their shapes. Any other
//! hand is a translate of one of the last, and so is its whole run, which is therefore copied.

use itertools::chain;
use rayon::prelude::*;

use super::quotient::Quotient;
use super::symmetry::product::position;
use crate::Result;
use crate::arrays::{Cell, Cells, Shared, Width, with_cell};
use crate::cards::Card;
use crate::matching::{Graph, Matching};
use crate::rules::{MAX_HAND, Run};

/// The hands that a thread takes at a time.
const TASK: usize = 1 << 16;

impl Quotient<'_> {
    /// The choices of all the situations under `matching`, in cells of `width`.
    pub(crate) fn unfold(&self, matching: &Matching, width: Width) -> Result<Cells> {
        let mut shapes = Cells::zeros(self.hands.shapes() * self.extra(), width)?;
        let mut choices = Cells::zeros(self.graph.len(), width)?;
        let (colex, size) = (self.graph.colex(), self.graph.rules().hand());
        let (step, end) = self.translation();
        let first = colex.below(end.saturating_sub(step), size);
        with_cell!(width, C => {
            self.turn(matching, shapes.shared::<C>());
            let (others, last) = choices.slice_mut::<C>().split_at_mut(first as usize * self.extra());
            match self.suits {
                // On one cycle, the shapes are the last hands themselves.
                None => last.copy_from_slice(shapes.slice()),
                Some(_) => self.by_runs(first, last, |run, own| self.look_up(run, shapes.slice(), own)),
            }
            self.by_runs(0, others, |run, own| {
                let lift = (end - 1 - run.hand[size - 1]) / step * step;
                let translate = colex.rank(run.hand.iter().map(|card| card + lift)) - first;
                own.copy_from_slice(&last[translate as usize * self.extra()..][..own.len()]);
            });
        });
        Ok(choices)
    }

    /// A step and an end: adding the step to a card moves it one place on its cycle, if it stays below
    /// the end.
    fn translation(&self) -> (u32, u32) {
        let deck = self.graph.rules().deck();
        self.suits.map_or((1, deck.len()), |suits| (suits, deck.len() - deck.jokers()))
    }

    /// Writes the choice of each of the `shapes`, as a move of its sorted positions.
    fn turn<C: Cell>(&self, matching: &Matching, shapes: Shared<C>) {
        let (masks, extra) = (self.graph.situations().parts(), self.extra());
        let mut choice_of_mask = vec![0_u32; masks[0] as usize + 1];
        masks.iter().zip(1..).for_each(|(&mask, choice)| choice_of_mask[mask as usize] = choice);
        // Two turns may give one shape, so one thread writes all the shapes of a left vertex.
        (0..self.left_count()).into_par_iter().for_each(|left| {
            let Some(index) = matching.choice(left) else { return };
            let hand = self.hands.representative(left / extra);
            self.hands.for_each_shape(&hand, masks[index], |shape, mask| {
                shapes.set(shape * extra + left % extra, choice_of_mask[mask as usize] as usize);
            });
        });
    }

    /// Has `write` fill in the `choices` of each run of hands, from the hand of rank `first` on.
    fn by_runs<C: Cell>(
        &self,
        first: u64,
        choices: &mut [C],
        write: impl Fn(Run, &mut [C]) + Sync,
    ) {
        let extra = self.extra();
        let tasks = choices.par_chunks_mut(TASK.saturating_mul(extra)).enumerate();
        tasks.for_each(|(task, mut choices)| {
            let first = first + (task * TASK) as u64;
            let ranks = first..first + (choices.len() / extra) as u64;
            self.graph.situations().for_each_run(ranks, |run| {
                let own = choices.split_off_mut(..run.len * extra);
                write(run, own.expect("the runs are those of the task"));
            });
        });
    }

    /// Gives the hands of `run` the choices of their `shapes`, where each suit is a cycle and one card is
    /// hidden. The hands whose lowest cards share a suit have their suits in one order, and their
    /// shapes evenly spaced, so they are done together.
    fn look_up<C: Cell>(&self, run: Run, shapes: &[C], choices: &mut [C]) {
        let (deck, size, extra) = (self.graph.rules().deck(), run.hand.len(), self.extra());
        let position = |card: u32| position(deck.suit(Card(card)), deck.rank(Card(card)));
        let ((step, plain), lowest) = (self.translation(), run.hand[0]);
        let end = lowest + run.len as u32;
        let first_joker = plain.clamp(lowest, end);
        let (mut positions, mut sorted) = ([0; MAX_HAND], [0; MAX_HAND]);
        positions.iter_mut().zip(run.hand).for_each(|(own, &card)| *own = position(card));
        // For each choice at the shape, the choice that hides the same card of the hand.
        let mut hand_choice = [C::zero(); MAX_HAND + 1];
        for card in chain!(lowest..first_joker.min(lowest + step), first_joker..end) {
            positions[0] = position(card);
            let index_of = |place: usize| {
                let key = |place: usize| (positions[place], place);
                (0..size).filter(|&other| key(other) < key(place)).count()
            };
            for (place, &own) in positions[..size].iter().enumerate() {
                let index = index_of(place);
                (sorted[index], hand_choice[size - index]) = (own, C::of(size - place));
            }
            let shape = self.hands.shape_of(&sorted[..size]);
            let stride = self.hands.shape_stride(&sorted[..size], index_of(0));
            for (nth, card) in (card..first_joker.max(card + 1)).step_by(step as usize).enumerate()
            {
                let (to, from) = ((card - lowest) as usize * extra, (shape + nth * stride) * extra);
                for value in 0..extra {
                    choices[to + value] = hand_choice[shapes[from + value].get()];
                }
            }
        }
    }
}
