//! Running attempts side by side, with the result that running them in order would give.
//!
//! Each attempt has a random stream of its own. The winner is the first in the schedule that serves
//! every hand, not the first to finish: a success stops only the attempts that come after it.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use num_traits::{ToPrimitive, Zero};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::attempt::{Attempt, Candidate, Plan};
use crate::rules::Rules;
use crate::{Control, Result};

/// Runs the `plans`, at most `at_once` at a time. Gives the best table, and whether the clock or a
/// cancellation touched an attempt that matters.
pub(super) fn race(
    rules: &Rules,
    plans: &[Plan],
    seed: u64,
    at_once: usize,
    control: &Control,
) -> Result<(Candidate, bool)> {
    control.begin("annealing", plans.len() as u64);
    // The next attempt, the first that no longer matters, and the first that may have been cut short.
    let [next, end, first_cut] = [0, plans.len(), usize::MAX].map(AtomicUsize::new);
    let best = Mutex::new(None::<(Candidate, usize)>);
    let lock = || best.lock().unwrap_or_else(PoisonError::into_inner);
    let beaten = &|loss: &_| lock().as_ref().is_some_and(|(best, _)| best.loss < *loss);
    let offer = |candidate: Candidate, index: usize| {
        let mut best = lock();
        if best.as_ref().is_none_or(|(best, at)| (&candidate.loss, index) < (&best.loss, *at)) {
            if candidate.loss.is_zero() {
                end.fetch_min(index + 1, Relaxed);
            }
            let percent = 100.0 * candidate.loss.to_f64().unwrap_or(1.0);
            control.status(&format!("best so far loses about {percent:.3}% of hands"));
            *best = Some((candidate, index));
        }
    };
    let work = |_| loop {
        let index = next.fetch_add(1, Relaxed);
        let stop = &|| {
            let is_cut = control.should_stop();
            if is_cut {
                first_cut.fetch_min(index, Relaxed);
            }
            is_cut || index >= end.load(Relaxed)
        };
        // The first attempt always runs, so that there is a table to give back.
        let Some(plan) = plans.get(index).filter(|_| index == 0 || !stop()) else {
            return Result::<()>::Ok(());
        };
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(index as u64);
        let candidate = Attempt { rules, rng, control: &control.quiet(), stop, beaten }.run(plan);
        // The matching reads the clock for itself, so a cut there is noticed only now.
        stop();
        offer(candidate.inspect_err(|_| end.store(0, Relaxed))?, index);
        // A cancellation is not an error here, and the next look at the switch will see it.
        let _ = control.advance(1);
    };
    (0..at_once).into_par_iter().with_max_len(1).try_for_each(work)?;
    let (candidate, _) = lock().take().expect("the first attempt always runs");
    Ok((candidate, first_cut.load(Relaxed) < end.load(Relaxed)))
}
