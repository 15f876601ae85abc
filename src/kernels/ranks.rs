//! The kernel of [`Colex::rank`], by arithmetic, since look-ups do not vectorise.
//!
//! N(v, m), the count of m-multisets of the values below v, is Σ cⱼ · C(v, j), where cⱼ counts the
//! ways to share m among j given values. Times s!, for sets of s cards, that is a polynomial with
//! whole coefficients. So the terms are summed modulo 2³², and s! is divided out at the end: its odd
//! part by an inverse, and the rest by a shift.

use super::{Column, LANES};
use crate::combinatorics::Colex;

pub(super) struct Ranks {
    /// For m = 1 to s, the coefficients of that polynomial from vᵐ down to v, over the odd part of s!.
    coefficients: Vec<Vec<u32>>,
    /// The twos in s!.
    shift: u32,
}

impl Ranks {
    /// For the sets of `colex` that have `size` cards, at most 12, unless their ranks are too large.
    pub(super) fn new(colex: &Colex, size: usize) -> Option<Self> {
        let over = |j: usize| (j as u32 + 1..=size as u32).product::<u32>();
        let shift = over(0).trailing_zeros();
        // An odd number to the power 2³⁰ is 1 modulo 2³².
        let inverse = (over(0) >> shift).wrapping_pow((1 << 30) - 1);
        let coefficient =
            |m, j| shares(m, j, colex.copies()).wrapping_mul(over(j)).wrapping_mul(inverse);
        let polynomial = |m: usize| {
            // Horner's rule in falling powers: add the next coefficient, and multiply by v − j + 1.
            let mut powers = vec![0_u32];
            for j in (1..=m).rev() {
                powers[m - j] = powers[m - j].wrapping_add(coefficient(m, j));
                powers.push(0);
                for i in (1..powers.len()).rev() {
                    powers[i] = powers[i].wrapping_sub(powers[i - 1].wrapping_mul(j as u32 - 1));
                }
            }
            powers[..m].to_vec()
        };
        let fits = colex.count(size) <= u64::from(u32::MAX >> shift);
        fits.then(|| Self { coefficients: (1..=size).map(polynomial).collect(), shift })
    }

    /// The rank of each sorted set. A lane that holds no set of the deck gets some number.
    #[inline(always)]
    pub(super) fn rank(&self, sets: &[Column], ranks: &mut [u32; LANES]) {
        // A block of lanes stays in registers from its first term to its last.
        const BLOCK: usize = 32;
        for (block, ranks) in ranks.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            let mut sums = [0_u32; BLOCK];
            for (cards, coefficients) in sets.iter().zip(&self.coefficients) {
                let cards = &cards.0.as_chunks::<BLOCK>().0[block];
                let mut terms = [0_u32; BLOCK];
                for &coefficient in coefficients {
                    for lane in 0..BLOCK {
                        terms[lane] =
                            terms[lane].wrapping_add(coefficient).wrapping_mul(cards[lane].into());
                    }
                }
                for lane in 0..BLOCK {
                    sums[lane] = sums[lane].wrapping_add(terms[lane]);
                }
            }
            for lane in 0..BLOCK {
                ranks[lane] = sums[lane] >> self.shift;
            }
        }
    }
}

/// The ways to share `total` among `parts`, each getting from 1 to `most`.
fn shares(total: usize, parts: usize, most: usize) -> u32 {
    match parts {
        0 => u32::from(total == 0),
        _ => (1..=most.min(total)).map(|first| shares(total - first, parts - 1, most)).sum(),
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    #[test]
    fn ranks_are_those_of_the_colex_order_up_to_the_largest_that_are_taken() {
        for (values, size, copies) in iproduct!([9, 50, 330, 30_000], 1..=7, 1..=3) {
            let colex = Colex::new(values, size, copies);
            let Some(ranks) = Ranks::new(&colex, size) else {
                assert!(values > 50 && size > 2);
                continue;
            };
            let rank = |lane: usize| (colex.count(size) - 1) * lane as u64 / (LANES as u64 - 1);
            let (mut sets, mut set, mut found) =
                (vec![Column::of(0); size], vec![0; size], [0; LANES]);
            for lane in 0..LANES {
                colex.unrank(rank(lane), &mut set);
                sets.iter_mut().zip(&set).for_each(|(column, &card)| column.0[lane] = card as u16);
            }
            ranks.rank(&sets, &mut found);
            assert!(
                (0..LANES).all(|lane| u64::from(found[lane]) == rank(lane)),
                "{values} {size} {copies}"
            );
        }
    }
}
