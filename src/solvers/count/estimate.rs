//! A forecast of the states that a count will visit, so that a hopeless one is never started.
//!
//! For each frontier it counts the loads that fit the bundles one by one and add up to a possible
//! total, and divides by the renamings of cards. That is a guide and not a bound, so the count
//! itself keeps to the limit too.

use super::frontier::Frontier;
use super::game::Part;
use super::symmetry::Symmetry;

/// A long part is forecast from about so many of its frontiers.
const SAMPLES: usize = 100;

/// The states that each hand is expected to leave, times its options. The list stops short once
/// they add up to more than `enough`.
pub(super) fn states(part: &Part, symmetry: &Symmetry, enough: f64) -> Vec<f64> {
    let mut each = Vec::new();
    let mut frontier = Frontier::new(part);
    let slack = frontier.fresh_capacity.saturating_sub(part.hands.len());
    let (mut total, mut log_paths) = (0.0, 0.0);
    let stride = part.hands.len().div_ceil(SAMPLES);
    for hand in &part.hands {
        frontier.advance();
        log_paths += (hand.options.len() as f64).ln();
        if !frontier.served.is_multiple_of(stride) {
            continue;
        }
        let log_states = log_loads(&frontier, slack).min(log_paths);
        let states = (log_states - symmetry.log_order(&frontier)).exp().max(1.0);
        let work = states * hand.options.len() as f64;
        each.resize(frontier.served, work);
        total += work * stride as f64;
        if total > enough {
            break;
        }
    }
    each
}

/// The logarithm of the number of loads, when at most `slack` messages may go unused.
fn log_loads(frontier: &Frontier, slack: usize) -> f64 {
    // `ways[sum]`, times e to the `scale`, counts the loads so far with that sum.
    let (mut ways, mut scale) = (vec![1.0], 0.0);
    for &bundle in &frontier.open {
        let capacity = frontier.capacity[bundle];
        let least = capacity.saturating_sub(frontier.usable(bundle, 0) + slack);
        let most = capacity.min(frontier.offered[bundle]);
        let mut next = vec![0.0; (ways.len() + most).min(frontier.served + 1)];
        for load in least..=most {
            next.iter_mut().skip(load).zip(&ways).for_each(|(next, ways)| *next += ways);
        }
        let largest = next.iter().copied().fold(1.0, f64::max);
        next.iter_mut().for_each(|ways| *ways /= largest);
        (ways, scale) = (next, scale + largest.ln());
    }
    let least = frontier.served.saturating_sub(frontier.closed_capacity);
    ways.iter().skip(least).take(slack + 1).sum::<f64>().ln() + scale
}
