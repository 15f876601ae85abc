//! The dynamic programme: serve the hands in turn, and keep the number of ways into each state.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::frontier::Frontier;
use super::game::Part;
use super::symmetry::Symmetry;
use crate::words::grouped;
use crate::{Control, Error, Result};

pub(super) const INSTEAD: &str =
    "`decide` tells whether there is a strategy, and a smaller ‹deck› can be counted";

/// The loads of the open bundles, and the ways to arrive at them or at a renaming of them.
type States = FxHashMap<Box<[u16]>, BigUint>;

/// The bytes of a state apart from its loads and digits, with the table's spare cells as it grows.
const OVERHEAD: usize = 180;
/// The limits are checked once in so many states.
const BATCH: usize = 1024;

/// The ways to give each hand of `part` a message of its own. Adds its states to `visited`,
/// each once for every option of its hand, since the time follows that.
///
/// Each hand reports the `work` that was forecast for it as progress, evenly over its states.
pub(super) fn sweep(
    part: &Part,
    symmetry: &Symmetry,
    work: &[u64],
    visited: &mut u64,
    control: &Control,
) -> Result<BigUint> {
    let mut after = Frontier::new(part);
    let mut states = States::from_iter([(Box::default(), BigUint::one())]);
    for (hand, &share) in part.hands.iter().zip(work) {
        let before = after.clone();
        after.advance();
        let carried = after.open.iter().map(|&bundle| before.slot(bundle)).collect_vec();
        let options = hand.options.iter().map(|&b| (b, before.slot(b), after.slot(b)));
        let options = options.collect_vec();
        let mut sorter = symmetry.sorter(&after);

        let (mut next, held, mut reported) = (States::default(), states.len(), 0);
        let mut loads = vec![0; carried.len()];
        for (done, (old, ways)) in states.into_iter().enumerate() {
            if done % BATCH == 0 {
                let each = OVERHEAD + 2 * loads.len() + ways.bits() as usize / 8;
                let so_far = *visited + (next.len() * options.len()) as u64;
                check(so_far, (held + next.len()) * each, control)?;
                let due = (u128::from(share) * done as u128 / held as u128) as u64;
                control.advance(due - std::mem::replace(&mut reported, due))?;
            }
            let load = |slot: Option<usize>| slot.map_or(0, |slot| old[slot]);
            for &(bundle, from, to) in &options {
                if usize::from(load(from)) == after.capacity[bundle] {
                    continue;
                }
                loads.iter_mut().zip(&carried).for_each(|(new, &slot)| *new = load(slot));
                if let Some(slot) = to {
                    loads[slot] += 1;
                }
                if after.has_hope(&loads) {
                    sorter.sort(&mut loads);
                    let more = (&part.capacity[bundle] - load(from)) * &ways;
                    match next.get_mut(&loads[..]) {
                        Some(known) => *known += more,
                        None => drop(next.insert(loads[..].into(), more)),
                    }
                }
            }
        }
        *visited += (next.len() * options.len()) as u64;
        states = next;
        check(*visited, 0, control)?;
        control.advance(share - reported)?;
    }
    Ok(states.into_values().sum())
}

pub(super) fn too_many_states(control: &Control) -> Error {
    Error::TooBig(format!(
        "too big: this count needs more than the limit of {} states (‹max_states›); {INSTEAD}",
        grouped(&control.limits().states),
    ))
}

fn check(visited: u64, bytes: usize, control: &Control) -> Result<()> {
    if visited > control.limits().states {
        return Err(too_many_states(control));
    }
    control.limits().check_memory("the count so far", &bytes.into(), INSTEAD)
}
