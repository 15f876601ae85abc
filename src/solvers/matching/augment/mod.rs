//! The exact phase: augmenting paths, until there is none.
//!
//! A path starts at an unmatched left vertex, goes to a full neighbour, on to one of its occupants
//! and so on, until an occupant has a neighbour with spare capacity. Then each vertex moves up one place. The
//! size never falls, and the matching is a maximum when no path is left (Berge).
//!
//! A *phase* searches from every unmatched vertex and tries each occupant at most once, so one that
//! finds nothing has proved the maximum. The worst case is a phase for each path, but a handful is
//! usual. Edges are read only from the left, so a game need not know its graph backwards.
//!
//! The first phase goes [`deep`], and the rest [`wide`] unless those are slow to finish, which shows
//! that the spare capacity is far away. But a deep search that fails is dear in a large graph, so unless the
//! size is known, such a graph starts with a round of [evictions](evict) and a wide phase.
//!
//! Spare capacity is never given back, so an occupant with no neighbour that has spare capacity stays *stuck*, and all
//! the looking for spare capacity costs one pass over the edges.
//!
//! Tiers are served afterwards by the same search, with a path ending at an occupant of a later
//! tier, which is put out. The sets that can be matched form a matroid, so this greedy exchange is
//! optimal, and it keeps the size.

mod deep;
mod evict;
mod wide;

use super::occupants::Occupants;
use super::{Edge, RunGraph};
use crate::arrays::Cell;
use crate::{Control, Error, Result};

/// Steps of the search between looks at the clock and the stop switch.
const STEPS_PER_LOOK: u64 = 1 << 14;

/// The vertices that are read at once. Nearly every read misses the cache, and those of a batch do not
/// depend on each other, so they wait for memory together.
const BATCH: usize = 64;

/// A graph of up to so many left vertices stays in the cache, and gains nothing from batches.
const CACHED: usize = 1 << 14;

/// Wide phases are slow to finish if each finds this part of what the one before it found, and paths
/// are plentiful while a phase finds one for every so many right vertices. Those without capacity
/// are not counted, since their number may depend on the memory limit and the result must not.
const SLOW: usize = 4;
const PLENTY: usize = 1024;

/// Makes the matching a maximum that best serves the tiers. Returns `false` at the deadline.
/// No matching exceeds the `bound`, if there is one.
pub(super) fn complete<C: Cell>(
    graph: &dyn RunGraph,
    state: &mut State<'_, C>,
    bound: Option<usize>,
    control: &Control,
) -> Result<bool> {
    let (lefts, rights) = (graph.left_count(), graph.right_count());
    let most = bound.unwrap_or(lefts);
    let held = (lefts + rights) * size_of::<C>() + rights * (1 + size_of::<wide::Branch>());
    let is_stuck = |edges: &[Edge], step: usize| {
        edges.iter().fold(C::zero(), |spare, edge| spare | state.spare[edge.at(step)]).is_zero()
    };
    let occupants = Occupants::new(graph, state.degree, state.choices, is_stuck, held, control)?;
    control.begin("augmenting", (most - state.size) as u64);
    let mut search = Search {
        graph,
        reported: state.size,
        state,
        occupants,
        visits: vec![0; rights],
        tier: None,
        most,
        neighbours: Vec::new(),
        ends: Vec::new(),
        steps: 0,
        is_bounded: bound.is_some(),
        control,
    };
    match search.run() {
        Ok(()) => Ok(true),
        Err(Stop::Overdue) => Ok(false),
        Err(Stop::Failed(error)) => Err(error),
    }
}

enum Stop {
    Overdue,
    Failed(Error),
}

/// In place of the visits of a right vertex that this phase may not enter.
const CLOSED: u8 = u8::MAX;

/// A left vertex on a path, and the full neighbour that it would move to.
#[derive(Clone, Copy, Default)]
struct Step {
    left: u32,
    /// The place of `right` among the neighbours of `left`.
    place: u32,
    right: u32,
}

impl Step {
    fn new(left: usize, place: usize, right: usize) -> Self {
        Self { left: left as u32, place: place as u32, right: right as u32 }
    }
}

struct Search<'a, 's, C> {
    graph: &'a dyn RunGraph,
    state: &'a mut State<'s, C>,
    occupants: Occupants,
    /// For each right vertex, how much this phase has used it, up to [`CLOSED`].
    visits: Vec<u8>,
    /// The tier being served, once the size is a maximum.
    tier: Option<usize>,
    /// A size that no matching exceeds.
    most: usize,
    /// Those of the left vertices last read, and where each one's end.
    neighbours: Vec<usize>,
    ends: Vec<usize>,
    steps: u64,
    /// The size when progress was last reported.
    reported: usize,
    /// Whether `most` is known from elsewhere, and is not merely the number of left vertices.
    is_bounded: bool,
    control: &'a Control,
}

impl<C: Cell> Search<'_, '_, C> {
    fn run(&mut self) -> Result<(), Stop> {
        if self.starts_wide() {
            self.evict()?;
        }
        self.exhaust()?;
        if self.state.size < self.graph.left_count() {
            for later in 1..self.graph.tier_count() {
                self.tier = Some(later - 1);
                self.occupants.scan_again();
                self.exhaust()?;
            }
        }
        Ok(())
    }

    /// Runs phases until one finds no path.
    fn exhaust(&mut self) -> Result<(), Stop> {
        let (mut deep, mut before, mut branches) = (!self.starts_wide(), usize::MAX, Vec::new());
        while before > 0 && !self.is_done() {
            let found = if deep { self.deep_phase()? } else { self.wide_phase(&mut branches)? };
            deep = found > before / SLOW && found > self.occupants.usable / PLENTY;
            before = found;
        }
        Ok(())
    }

    fn starts_wide(&self) -> bool {
        !self.is_bounded && self.graph.left_count() > CACHED
    }

    fn is_done(&self) -> bool {
        self.tier.is_none() && self.state.size >= self.most
    }

    /// Whether a path should start at `left`.
    #[inline]
    fn is_root(&self, left: usize) -> bool {
        self.state.choices[left].is_zero()
            && self.tier.is_none_or(|tier| self.graph.tier(left) == tier)
    }

    /// Reads the neighbours of `left`, which is one step of the search.
    #[inline]
    fn load(&mut self, left: usize) -> Result<(), Stop> {
        self.neighbours.clear();
        self.graph.neighbours(left, &mut self.neighbours);
        self.count(1)
    }

    /// Reads the neighbours of all the `lefts`.
    #[inline]
    fn load_all(&mut self, lefts: impl Iterator<Item = u32>) -> Result<(), Stop> {
        self.neighbours.clear();
        self.ends.clear();
        for left in lefts {
            self.graph.neighbours(left as usize, &mut self.neighbours);
            self.ends.push(self.neighbours.len());
        }
        self.count(self.ends.len() as u64)
    }

    /// Counts `steps`, and now and then looks at the clock and the stop switch.
    #[inline]
    fn count(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps % STEPS_PER_LOOK >= steps {
            return Ok(());
        }
        let gained = self.state.size - std::mem::replace(&mut self.reported, self.state.size);
        self.control.advance(gained as u64).map_err(Stop::Failed)?;
        if self.control.is_overdue() { Err(Stop::Overdue) } else { Ok(()) }
    }

    /// Empties a slot of the full vertex `right`, if an occupant can move to where there is spare capacity
    /// or comes after the tier being served. The caller must then [fill](Self::take) the slot.
    ///
    /// First fit left no unmatched vertex beside spare capacity, so only occupants need be asked.
    #[inline]
    fn vacate(&mut self, right: usize) -> Result<Option<usize>, Stop> {
        while let Some((slot, left)) = self.occupants.next_unscanned(right) {
            if let Some(tier) = self.tier {
                if self.graph.tier(left) > tier {
                    self.state.choices[left] = C::zero();
                    return Ok(Some(slot));
                }
                continue;
            }
            self.load(left)?;
            if let Some(place) =
                self.neighbours.iter().position(|&right| !self.state.spare[right].is_zero())
            {
                self.settle(left, place, self.neighbours[place]);
                return Ok(Some(slot));
            }
        }
        Ok(None)
    }

    /// Puts `left` into a free slot of `right`, the neighbour at `place`, which makes one more matched.
    #[inline]
    fn settle(&mut self, left: usize, place: usize, right: usize) {
        self.state.spare[right] -= C::one();
        self.state.choices[left] = C::of(place + 1);
        self.state.size += 1;
        self.occupants.add(right, left);
    }

    /// Takes `step`, into `slot` of its right vertex.
    #[inline]
    fn take(&mut self, step: Step, slot: usize) {
        self.occupants.replace(step.right as usize, slot, step.left as usize);
        self.state.choices[step.left as usize] = C::of(step.place as usize + 1);
    }
}

/// A matching that the exact phase is improving.
pub(super) struct State<'a, C> {
    /// As in a [`Matching`](super::Matching).
    pub(super) choices: &'a mut [C],
    /// For each right vertex, the capacity that is still unused.
    pub(super) spare: &'a mut [C],
    /// No left vertex has more neighbours.
    pub(super) degree: usize,
    pub(super) size: usize,
}
