//! Choosing the blocks of one size by simulated annealing, to leave few open sets one larger.
//!
//! Each block takes a slot of one of its largest subsets, its *owner*. A move offers a new block to
//! an owner. If the owner is full it passes one of its blocks on to another of that block's
//! subsets, and so on for a few links, and the last owner drops one. Without these chains a block
//! could only ever be traded for one with the same owner.
//!
//! Only additions, multiplications and comparisons of floats are used, so every machine makes the
//! same moves.

use arrayvec::ArrayVec;
use multiversion::multiversion;
use rand::RngCore;
use rand_chacha::ChaCha8Rng;

use super::open::{Open, Sides};
use crate::strategy::Level;

/// The most owners that one move touches.
const CHAIN: usize = 4;

/// Moves between two looks at the clock.
const BATCH: u64 = 4096;

/// Even a level with three slots needs this long to cool gradually.
const FEWEST_BATCHES: u64 = 20;

/// How long to anneal, and from how hot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cooling {
    /// Moves for each slot.
    pub(super) sweeps: u64,
    /// The chance of accepting a move that opens one more set, at the start and at the end.
    pub(super) chances: (f64, f64),
}

/// The blocks of one size, each with its owner.
pub(super) struct Blocks<'a> {
    open: &'a mut Open,
    /// The orbits that have capacity and something to name.
    owners: Vec<u32>,
    /// For each orbit, the places of its blocks, and how many it may have.
    lists: Vec<(Vec<u16>, usize)>,
}

impl<'a> Blocks<'a> {
    /// No blocks yet; each set of faces has `slots` messages.
    pub(super) fn new(open: &'a mut Open, slots: u64) -> Self {
        let orbits = 0..open.orbits.len();
        let capacity = |orbit| open.capacity(orbit, slots).min(open.places(orbit).count());
        let lists: Vec<_> = orbits.clone().map(|orbit| (Vec::new(), capacity(orbit))).collect();
        let owners = orbits.filter(|&orbit| lists[orbit].1 > 0).map(|orbit| orbit as u32).collect();
        Self { open, owners, lists }
    }

    /// Has each owner name what it names in `model`, where that is open. The owners must have no
    /// symmetry, and the places of `model` past the end of their cycle are dropped.
    pub(super) fn adopt(&mut self, model: &Level) {
        let length = self.open.rotation().length();
        for owner in self.owners.clone().into_iter().map(|owner| owner as usize) {
            let faces = self.open.orbits.representative(owner);
            for place in model.names(&faces).filter(|&place| place < length) {
                self.add(owner, place);
            }
        }
    }

    /// Fills each free slot with the block that is worth most, and moves no other.
    pub(super) fn top_up(&mut self) {
        let mut sides = Sides::new();
        for owner in self.owners.clone().into_iter().map(|owner| owner as usize) {
            for _ in self.lists[owner].0.len()..self.lists[owner].1 {
                let worth = |&place: &u32| {
                    self.open.sides_with(owner, place, &mut sides);
                    self.open.extension_count(&sides)
                };
                let Some(place) = self.open.places(owner).max_by_key(worth) else { break };
                self.add(owner, place);
            }
        }
    }

    fn add(&mut self, owner: usize, place: u32) {
        let ((list, capacity), mut sides) = (&mut self.lists[owner], Sides::new());
        if list.len() < *capacity && self.open.is_open(owner, place) {
            list.push(self.open.sides_with(owner, place, &mut sides).0.place as u16);
            self.open.set(&sides, false);
        }
    }

    /// Anneals until the `cooling` is over or `stop` says so.
    pub(super) fn anneal(
        &mut self,
        cooling: Cooling,
        rng: &mut ChaCha8Rng,
        stop: &dyn Fn() -> bool,
    ) {
        let slots: u64 = self.lists.iter().map(|&(_, capacity)| capacity as u64).sum();
        let batches = slots.saturating_mul(cooling.sweeps).div_ceil(BATCH).max(FEWEST_BATCHES);
        let batches = if slots == 0 { 0 } else { batches };
        let (hot, cold) = cooling.chances;
        for batch in (0..batches).take_while(|_| !stop()) {
            // The last twentieth only goes downhill, to settle in the hollow that was reached.
            let cooled = (batch + 1) as f64 / batches as f64;
            let chance = if cooled > 0.95 { 0.0 } else { hot + (cold - hot) * cooled };
            run_batch(self, chance, rng);
        }
    }

    /// Each `(orbit, place)` that is named.
    pub(super) fn into_named(self) -> Vec<(u32, u16)> {
        let lists = self.lists.iter().enumerate();
        let least = lists.flat_map(|(orbit, (list, _))| list.iter().map(move |&p| (orbit, p)));
        least.flat_map(|(orbit, place)| self.open.named(orbit, place.into())).collect()
    }

    #[inline(always)]
    fn try_move(&mut self, chance: f64, dice: &mut Dice, [new, old]: &mut [Sides; 2]) {
        let mut owner = self.owners[dice.below(self.owners.len())] as usize;
        let place = dice.below(self.open.rotation().length() as usize) as u32;
        if !self.open.is_open(owner, place) {
            return;
        }
        let (side, new_symmetry) = self.open.sides_with(owner, place, new);
        let mut place = side.place as u16;
        // The slots that change hands, each with the place that it will name.
        let mut chain = ArrayVec::<(usize, usize, u16), CHAIN>::new();
        loop {
            let (list, capacity) = &mut self.lists[owner];
            if list.len() < *capacity {
                // A block serves every hand that its own messages could, so one more never hurts.
                list.push(place);
                break;
            }
            if list.is_empty() || chain.iter().any(|link| link.0 == owner) {
                return;
            }
            let slot = dice.below(list.len());
            chain.push((owner, slot, place));
            let (_, old_symmetry) = self.open.sides_with(owner, list[slot].into(), old);
            let next = old[dice.below(old.len())];
            if next.orbit as usize != owner && !chain.is_full() {
                (owner, place) = (next.orbit as usize, next.place as u16);
            } else if self.trade((old, old_symmetry), (new, new_symmetry), dice.allowance(chance)) {
                break;
            } else {
                return;
            }
        }
        self.open.set(new, false);
        for (owner, slot, place) in chain {
            self.lists[owner].0[slot] = place;
        }
    }

    /// Reopens `old` if closing `new` instead leaves at most `allowance` more orbits open.
    #[inline(always)]
    fn trade(&mut self, old: (&Sides, u32), new: (&Sides, u32), allowance: u32) -> bool {
        let open = &mut *self.open;
        let symmetric = open.rotation().order() > 1;
        // Reopening one block adds little to the worth of another, so most moves end here.
        let old_alone = open.extension_count(old.0);
        let interplay = if symmetric { 4 } else { 1 };
        if (open.extension_count(new.0) + interplay + allowance) * old.1 < old_alone {
            return false;
        }
        open.set(old.0, true);
        let (mut lost, mut won) = (2 * old_alone, 2 * open.extension_count(new.0));
        if symmetric {
            // A set that holds two blocks of one orbit is met twice while the orbit is open, and
            // never once it is closed, so the mean of the two counts is the orbit's worth.
            lost = (old_alone + open.extension_count(old.0)) / old.1;
            open.set(new.0, false);
            won = (won / 2 + open.extension_count(new.0)) / new.1;
            open.set(new.0, true);
        }
        let accepted = won + 2 * allowance >= lost;
        if !accepted {
            open.set(old.0, false);
        }
        accepted
    }
}

#[multiversion(targets("x86_64+popcnt+bmi2"))]
fn run_batch(blocks: &mut Blocks, chance: f64, rng: &mut ChaCha8Rng) {
    let (mut dice, mut scratch) = (Dice(rng), [Sides::new(), Sides::new()]);
    for _ in 0..BATCH {
        blocks.try_move(chance, &mut dice, &mut scratch);
    }
}

/// Draws that depend on the ChaCha stream alone, and not on the version of a sampling library.
struct Dice<'a>(&'a mut ChaCha8Rng);

impl Dice<'_> {
    #[inline(always)]
    fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// A number that is at least m with probability `chance` to the power m.
    #[inline(always)]
    fn allowance(&mut self, chance: f64) -> u32 {
        let draw = (f64::from(self.0.next_u32()) + 1.0) / (f64::from(u32::MAX) + 1.0);
        let (mut allowance, mut tail) = (0, chance);
        while draw < tail {
            (allowance, tail) = (allowance + 1, tail * chance);
        }
        allowance
    }
}
