//! From the move of each situation to both players' tables.
//!
//! Each situation in turn takes the next slot of its node. That is a [sweep](crate::matching::sweep),
//! so the threads share it, and the cell of each situation turns from its choice into its play.

use std::ops::Range;

use crate::arrays::{Cell, Shared, count, count_nonzero};
use crate::graph::HandGraph;
use crate::kernels::fill::Filler;
use crate::matching::{Reading, batches, sweep};
use crate::{Control, Error, Result};

/// The threads' copies of the loads take at most this part of the memory of the table, unless there
/// are only two.
const SHARE_OF_COPIES: u64 = 8;

/// First fit's choices come in long stretches, and a quotient's do not. Below this mean length, in a
/// sample from its start, the situations of a batch are filled in one by one.
const LEAST_STRETCH: usize = 3;
const SAMPLE: usize = 1 << 10;

/// Gives a slot to each situation that has a choice in `plays`, and returns how many do. The `loads`
/// count the slots taken at each node.
pub(super) fn fill<P: Cell, A: Cell>(
    graph: &HandGraph,
    plays: &mut [P],
    answers: Shared<A>,
    loads: &mut [P],
    control: &Control,
) -> Result<u64> {
    let overfull =
        || Error::Invalid("the table hides cards in a way that no layout can tell".into());
    control.begin("filling the table", graph.len() as u64);
    let share = (graph.bytes() / SHARE_OF_COPIES).max(2 * size_of_val(loads) as u64);
    let spare_bytes = control.limits().memory.saturating_sub(graph.bytes()).min(share);
    let entries = sweep(&graph.layers(), spare_bytes, plays, loads, &|numbers, plays, loads| {
        let mut entries = 0;
        for batch in batches(numbers.clone(), graph.moves()) {
            let plays = &mut plays[batch.start - numbers.start..][..batch.len()];
            entries += count_nonzero(plays);
            fill_batch(graph, batch, plays, answers, loads).then_some(()).ok_or_else(overfull)?;
            control.advance(plays.len() as u64)?;
        }
        Ok(entries)
    })?;
    if graph.is_overfull(loads) { Err(overfull()) } else { Ok(entries as u64) }
}

/// Fills in the situations of `batch`, and says whether that could be done.
fn fill_batch<P: Cell, A: Cell>(
    graph: &HandGraph,
    batch: Range<usize>,
    plays: &mut [P],
    answers: Shared<A>,
    loads: &mut [P],
) -> bool {
    let choices = plays.to_vec();
    let last = |choices: &[P]| choices.iter().fold(P::zero(), |last, &it| last.max(it)).get();
    let sample = &choices[..choices.len().min(SAMPLE)];
    let is_scattered =
        count(sample, &sample[1..], |one, next| one != next) * LEAST_STRETCH > sample.len();
    let (first, mut filled) = (batch.start, last(&choices) <= graph.moves());
    graph.for_each_run(
        batch,
        if is_scattered { Reading::Whole } else { Reading::Lazy },
        #[inline(always)]
        |run| {
            let (offset, len) = (run.lefts.start - first, run.lefts.len());
            let (choices, plays) = (&choices[offset..], &mut plays[offset..]);
            let filler = Filler { run: &run, slots: graph.slots(), answers };
            filled &= match is_scattered {
                true => filler.one_by_one(0..len, choices, plays, loads),
                false => filler.in_stretches(choices, plays, loads),
            };
            let read = run.skipped + run.edges.len();
            let choices = &choices[..if read < graph.moves() { len } else { 0 }];
            choices.chunks(64).position(|part| last(part) > read).map(|part| 64 * part)
        },
    );
    filled
}
