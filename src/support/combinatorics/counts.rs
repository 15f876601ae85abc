//! Counts of any size.

use std::collections::VecDeque;

use dashu_int::UBig;
use dashu_int::ops::Gcd;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::One;

pub(crate) fn factorial(n: usize) -> BigUint {
    (1..=n).product()
}

/// n·(n − 1)···(n − k + 1), the rows of `k` different things out of `n`.
pub(crate) fn falling(n: &BigUint, k: usize) -> BigUint {
    if *n < k.into() { BigUint::ZERO } else { (0..k).map(|i| n - i).product() }
}

pub(crate) fn binomial(n: &BigUint, k: usize) -> BigUint {
    falling(n, k) / factorial(k)
}

/// The multisets of `size` out of `values` values with at most `copies` of each.
pub(crate) fn multisets(values: &BigUint, size: usize, copies: usize) -> BigUint {
    if copies == 1 {
        return binomial(values, size);
    }
    // The counts a(n) are the coefficients of (1 + x + … + x^copies)^values. Its derivative gives
    // n·a(n) = (values + 1)·Σ k·a(n − k) − n·Σ a(n − k), both sums over k = 1..=copies.
    let (mut count, mut sum, mut weighted) = (BigUint::one(), BigUint::ZERO, BigUint::ZERO);
    let (factor, mut leaving) = (values + 1_u32, VecDeque::new());
    for n in 1..=size {
        sum += &count;
        weighted += &sum;
        if copies <= size - n {
            leaving.push_back(count);
        }
        if n > copies
            && let Some(oldest) = leaving.pop_front()
        {
            sum -= &oldest;
            weighted -= oldest * (copies + 1);
        }
        count = &factor * &weighted / n - &sum;
    }
    count
}

/// `part / whole` in lowest terms; a share of nothing is zero.
pub(crate) fn ratio(part: impl Into<BigUint>, whole: impl Into<BigUint>) -> BigRational {
    let (part, whole) = (part.into(), whole.into().max(BigUint::one()));
    // The gcd of `num` passes over both numbers once for each bit, and is 14 times slower at 100,000 digits.
    let [a, b] = [&part, &whole].map(|number| UBig::from_le_bytes(&number.to_bytes_le()));
    let common = BigUint::from_bytes_le(&a.gcd(b).to_le_bytes());
    BigRational::new_raw((part / &common).into(), (whole / common).into())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn multisets_are_counted_as_listed() {
        for (values, size, copies) in itertools::iproduct!(0..6usize, 1..7, 1..5) {
            let listed = (0..values)
                .combinations_with_replacement(size)
                .filter(|set| set.iter().counts().values().all(|&n| n <= copies))
                .count();
            assert_eq!(multisets(&values.into(), size, copies), listed.into());
        }
    }
}
