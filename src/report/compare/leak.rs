//! How much one thing tells of another.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::events::Event;
use super::survey::Totals;
use crate::combinatorics::ratio;

/// The most that any one look tells of the hidden suit, in bits.
pub(super) fn largest_leak(totals: &Totals) -> f64 {
    let mut looks = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (&event, deals) in totals {
        if let Event::Suits(look, seen, hidden) = event {
            looks.entry(look).or_default().insert((seen, hidden), deals.clone());
        }
    }
    looks.values().map(mutual_information).fold(0.0, f64::max)
}

/// The mutual information, in bits, of a pair whose outcomes have these positive `weights`.
///
/// Each ratio is exact until its logarithm is taken, so independence gives exactly zero.
fn mutual_information<X: Ord, Y: Ord>(weights: &BTreeMap<(X, Y), BigUint>) -> f64 {
    let (mut of_x, mut of_y) = (BTreeMap::<_, BigUint>::new(), BTreeMap::<_, BigUint>::new());
    for ((x, y), weight) in weights {
        *of_x.entry(x).or_default() += weight;
        *of_y.entry(y).or_default() += weight;
    }
    let total: BigUint = weights.values().sum();
    let float = |part: BigUint, whole: BigUint| ratio(part, whole).to_f64().unwrap_or(f64::NAN);
    let terms = weights.iter().map(|((x, y), weight)| {
        float(weight.clone(), total.clone()) * float(weight * &total, &of_x[x] * &of_y[y]).log2()
    });
    // Rounding must not leave a trace below zero.
    terms.sum::<f64>().max(0.0)
}
