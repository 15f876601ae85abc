//! A pass over the left vertices in order, shared among threads as a pipeline.
//!
//! First fit and the filling of a table each take the left vertices in turn, and each vertex reads
//! and changes only the counts at its neighbours. Two vertices with no neighbour in common may
//! therefore change places, and any schedule that keeps the order at each right vertex has the
//! result of one thread.
//!
//! A graph in *layers* has such a schedule. The left vertices of layer e come in *stages* 0 to e, and
//! those of stage d have neighbours only in layers d and e. A thread takes a whole layer. It gets the
//! counts of layer d from the thread before it, goes through stage d, and hands the counts to the
//! thread after it. So the threads follow each other a stage apart.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use rayon::prelude::*;

use crate::Result;
use crate::arrays::{Cell, Cells};

/// How often a thread asks for its next counts before it sleeps, since waking takes longer than a stage.
const TRIES: usize = 1 << 14;

/// Some consecutive left vertices, and the right vertices that no earlier layer reaches.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) lefts: Range<usize>,
    /// How many left vertices are in the stage of each later layer that reaches this one.
    pub(crate) stage: usize,
    /// Equally many ranges in each layer. The first ranges of all the layers, then the second and so
    /// on, number the right vertices from 0 without a gap.
    pub(crate) rights: Vec<Range<usize>>,
}

/// Visits some left vertices in order. It gets their cells, which may run on to later ones, and the
/// counts of the right vertices, of which it may change those of their neighbours.
///
/// It must not use the thread pool, which could hand its thread a later layer that waits for it.
pub(crate) type Visit<'a, C> =
    &'a (dyn Fn(Range<usize>, &mut [C], &mut [C]) -> Result<usize> + Sync);

/// The counts of one layer, each range with its first right vertex.
type Counts<'a, C> = Vec<(usize, &'a mut [C])>;

/// Visits all the left vertices, which have a cell each, and adds up what the visits return. Each
/// thread has a copy of the `counts`, and the copies take at most `spare_bytes`. With room for only one,
/// or with no `layers`, there is one thread and no copy.
pub(crate) fn sweep<C: Cell>(
    layers: &[Layer],
    spare_bytes: u64,
    mut cells: &mut [C],
    counts: &mut [C],
    visit: Visit<C>,
) -> Result<usize> {
    let threads = rayon::current_num_threads().min(layers.len()) as u64;
    let threads =
        Some(threads.min(spare_bytes / size_of_val(counts).max(1) as u64)).filter(|&it| it > 1);
    let copy = |_| Cells::zeros(counts.len(), C::WIDTH).ok();
    let copies = (0..threads.unwrap_or(0)).map_while(copy).collect_vec();
    if copies.is_empty() {
        return visit(0..cells.len(), cells, counts);
    }
    let mut last = channel().1;
    let tasks =
        layers.iter().zip(split(counts, layers)).enumerate().map(|(index, (layer, own))| {
            let (after, next) = channel();
            let cells = cells.split_off_mut(..layer.lefts.len()).expect("a cell for each vertex");
            let (earlier, before) = (&layers[..index], std::mem::replace(&mut last, next));
            Task { first: layer.lefts.start, cells, own, earlier, before, after }
        });
    // The layers are taken in order, so the one that a thread waits for is always under way.
    let queue = Mutex::new(tasks);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |mut copy: Cells| -> Result<usize> {
        std::iter::from_fn(next).map(|task| task.run(copy.slice_mut(), visit)).sum()
    };
    copies.into_par_iter().with_max_len(1).map(work).sum()
}

fn split<'a, C>(mut counts: &'a mut [C], layers: &[Layer]) -> Vec<Counts<'a, C>> {
    let (mut all, mut end) = (layers.iter().map(|_| Vec::new()).collect_vec(), 0);
    for place in 0..layers[0].rights.len() {
        for (own, rights) in all.iter_mut().zip(layers.iter().map(|layer| &layer.rights[place])) {
            assert_eq!(std::mem::replace(&mut end, rights.end), rights.start);
            own.extend(counts.split_off_mut(..rights.len()).map(|part| (rights.start, part)));
        }
    }
    all
}

/// The work on one layer, whose left vertices are numbered from `first`.
struct Task<'a, C> {
    first: usize,
    cells: &'a mut [C],
    own: Counts<'a, C>,
    earlier: &'a [Layer],
    before: Receiver<Counts<'a, C>>,
    after: Sender<Counts<'a, C>>,
}

impl<C: Cell> Task<'_, C> {
    /// If a visit fails, this hangs up, and so the later tasks end early too.
    fn run(mut self, copy: &mut [C], visit: Visit<C>) -> Result<usize> {
        let (mut done, mut total) = (0, 0);
        copy_in(&self.own, copy);
        for layer in self.earlier {
            let soon = (0..TRIES).find_map(|_| self.before.try_recv().ok());
            let Some(mut counts) = soon.or_else(|| self.before.recv().ok()) else {
                return Ok(total);
            };
            let start = self.first + done;
            copy_in(&counts, copy);
            total += visit(start..start + layer.stage, &mut self.cells[done..], copy)?;
            copy_out(copy, &mut counts);
            _ = self.after.send(counts);
            done += layer.stage;
        }
        let rest = self.first + done..self.first + self.cells.len();
        total += visit(rest, &mut self.cells[done..], copy)?;
        copy_out(copy, &mut self.own);
        _ = self.after.send(self.own);
        Ok(total)
    }
}

fn copy_in<C: Cell>(counts: &Counts<C>, copy: &mut [C]) {
    for (start, part) in counts {
        copy[*start..][..part.len()].copy_from_slice(part);
    }
}

fn copy_out<C: Cell>(copy: &[C], counts: &mut Counts<C>) {
    for (start, part) in counts {
        part.copy_from_slice(&copy[*start..][..part.len()]);
    }
}
