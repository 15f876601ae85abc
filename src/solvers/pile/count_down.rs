//! Exact counts for piles that are counted down until a card agrees with its call.
//!
//! Fix the value at which each pile stops. That asks some places of the stack to hold a given value
//! and others not to. For a value c of which the deck has n cards, let m piles stop at c and let a
//! piles pass it. By inclusion and exclusion on the places that pass, as for derangements, c gives
//! the rook polynomial Σ_j (−1)^j · C(a, j) · n!/(n − m − j)! · x^(m + j). In the product over all
//! values, x^r stands for the ways to fill the places other than those r.
//!
//! Values are taken in rising order, so that the piles that pass c are the ones already settled.
//! Every failure is a low sum, and only low sums are followed. The terms of all ways to stop add up
//! to the number of deals even where a way needs more places than the deck has, so the low sums are
//! also right as the complement of the high ones, which always fit.
//!
//! A miss that is recycled passes every value and is not one of the piles. The ways to finish within
//! a number of cards are then added up for each number of misses.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};

use super::tally::{Tally, check_work};
use super::{Failure, Misses, Reveal, Trick};
use crate::combinatorics::{binomial, falling};
use crate::{Control, Result};

/// Coefficients, by the number of places that are made to hold a given value.
type Rooks = Vec<BigInt>;

pub(super) fn tally(trick: &Trick, control: &Control) -> Result<Tally> {
    let deck = trick.variant.deck as usize;
    let recycled = trick.variant.misses == Misses::Recycle;
    let places = if recycled { trick.supply() } else { trick.place().min(deck as i64) } as usize;
    let bits = places as f64 * (deck as f64).log2();
    check_work(places as f64, 1.0, bits, control)?;
    let cases = falling(&deck.into(), places);
    if let Some(failure) = trick.misplaced() {
        return Ok(Tally { lost: vec![(failure, cases.clone())], cases });
    }

    if recycled {
        let lost = with_recycling(trick, &cases, bits, control)?;
        return Ok(Tally { cases, lost });
    }

    // The piles use `place − sum` cards, so they run out when the sum is below `needed`.
    let needed = trick.place() - trick.supply();
    let (failure, bound) = match trick.variant.reveal {
        _ if needed > 0 => (Failure::RunsOut, needed),
        Reveal::Card => (Failure::ZeroSum, 1),
        _ => return Ok(Tally { cases, lost: Vec::new() }),
    };
    let piles = trick.variant.piles.unwrap_or(0) as usize;
    // Every pile is capped, or stops at a value of at least 1.
    let matches = (0..=piles.min(bound as usize - 1)).map(|open| (open, choose(piles, open)));
    let sums = sums_below(trick, piles, matches.collect(), bound, (bits, 1.0), control)?;
    let lost: BigInt = sums.iter().map(|(_, rooks)| deals(rooks, &cases, deck)).sum();
    Ok(Tally { cases, lost: vec![(failure, lost.into_parts().1)] })
}

fn with_recycling(
    trick: &Trick,
    cases: &BigUint,
    bits: f64,
    control: &Control,
) -> Result<Vec<(Failure, BigUint)>> {
    let (piles, deck) = (trick.variant.piles.unwrap_or(0) as usize, trick.variant.deck as usize);
    let (target, supply) = (i64::from(trick.variant.target), trick.supply());
    let (mut complete, mut overrun) = (BigInt::ZERO, BigInt::ZERO);
    let most_misses = (supply - piles as i64).div_euclid(target);
    for misses in (0..=most_misses).rev() {
        // The misses may come anywhere before the last pile.
        let dealt = piles + misses as usize;
        let matches = vec![(piles, choose(dealt - 1, piles - 1))];
        let work = (bits, most_misses as f64 + 1.0);
        for (sum, rooks) in sums_below(trick, dealt, matches, trick.place(), work, control)? {
            let used = trick.place() - sum + misses * target;
            if used <= supply {
                let deals = deals(&rooks, cases, deck);
                if trick.forced().is_some_and(|noted| used >= noted) {
                    overrun += &deals;
                }
                complete += deals;
            }
        }
    }
    let (complete, overrun) = (complete.into_parts().1, overrun.into_parts().1);
    Ok(vec![(Failure::RunsOut, cases - complete), (Failure::Overrun, overrun)])
}

/// How many of all the `cases` the `rooks` stand for.
fn deals(rooks: &Rooks, cases: &BigUint, deck: usize) -> BigInt {
    let (mut deals, mut fillings) = (BigInt::ZERO, BigInt::from(cases.clone()));
    for (fixed, coefficient) in rooks.iter().enumerate() {
        deals += coefficient * &fillings;
        fillings /= (deck - fixed).max(1);
    }
    deals
}

/// The values that a call can match, rising, each with its number of cards.
pub(super) fn matchable(trick: &Trick) -> BTreeMap<u32, usize> {
    let values = trick.deck.cards().filter_map(|card| trick.deck.value(card));
    values.filter(|value| (1..=trick.variant.target).contains(value)).counts().into_iter().collect()
}

/// For each sum below `bound`, the rook polynomials of all ways in which so many `piles` stop with
/// that sum, added up. `matches` lists how many of them may match, rising, with the ways to say which.
/// The work is priced for numbers of so many `bits`, and for being done so many `times`.
fn sums_below(
    trick: &Trick,
    piles: usize,
    matches: Vec<(usize, BigInt)>,
    bound: i64,
    (bits, times): (f64, f64),
    control: &Control,
) -> Result<Vec<(i64, Rooks)>> {
    let values = matchable(trick);
    let most_matches = matches.last().map_or(0, |(open, _)| *open);
    let highest = values.keys().last().map_or(0.0, |&value| f64::from(value));
    let states = (most_matches + 1) as f64 * (bound as f64).min(piles as f64 * highest + 1.0);
    let degree: usize = values.values().map(|&cards| cards.min(piles)).sum();
    let cells = states * (degree + 1) as f64;
    // Sums that cannot stay low are dropped early, which saves far more than this factor.
    let steps = cells * (degree * (most_matches + 1)) as f64 / 4.0;
    check_work(steps * times, 2.0 * cells, bits, control)?;

    // The key is the number of piles not yet settled, and the sum of those that are.
    let mut states: BTreeMap<(usize, i64), Rooks> =
        matches.into_iter().map(|(open, ways)| ((open, 0), vec![ways])).collect();
    for (&value, &cards) in &values {
        let value = i64::from(value);
        let mut next = BTreeMap::new();
        let mut factors = BTreeMap::new();
        for ((open, sum), rooks) in states {
            control.advance(0)?;
            for stopping in 0..=open.min(cards) {
                let (still_open, sum) = (open - stopping, sum + stopping as i64 * value);
                if sum + still_open as i64 * (value + 1) < bound {
                    let factor = factors
                        .entry((open, stopping))
                        .or_insert_with(|| factor(cards, piles - open, open, stopping));
                    add_product(next.entry((still_open, sum)).or_default(), &rooks, factor);
                }
            }
        }
        states = next;
    }
    let settled = states.into_iter().take_while(|((open, _), _)| *open == 0);
    Ok(settled.map(|((_, sum), rooks)| (sum, rooks)).collect())
}

/// The polynomial of a value with that many `cards`, when `stopping` of the `open` piles stop at it.
fn factor(cards: usize, passing: usize, open: usize, stopping: usize) -> Rooks {
    let mut term = choose(open, stopping) * BigInt::from(falling(&cards.into(), stopping));
    let mut factor = vec![BigInt::ZERO; stopping];
    for forced in 0..=passing.min(cards - stopping) {
        factor.push(term.clone());
        term = -term * (passing - forced) * (cards - stopping - forced) / (forced + 1);
    }
    factor
}

fn choose(n: usize, k: usize) -> BigInt {
    binomial(&BigUint::from(n), k).into()
}

fn add_product(sum: &mut Rooks, left: &[BigInt], right: &[BigInt]) {
    sum.resize(sum.len().max(left.len() + right.len() - 1), BigInt::ZERO);
    for (shift, right) in right.iter().enumerate().filter(|(_, right)| **right != BigInt::ZERO) {
        for (sum, left) in sum[shift..].iter_mut().zip(left) {
            *sum += left * right;
        }
    }
}
