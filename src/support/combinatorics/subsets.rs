//! Colex numbering of sets, and of multisets with a bound on repeats.
//!
//! Write N(v, m) for the number of m-multisets of the values below v. The multisets that come
//! before a₁ ≤ … ≤ aₘ agree with it above some place i and lie wholly below aᵢ from there down, so
//! its rank is Σ N(aᵢ, i). With one copy of each value N is the binomial coefficient.

/// Ranks of the multisets of up to `size` of the values `0..values`.
#[derive(Clone, Debug)]
pub(crate) struct Colex {
    values: u32,
    copies: usize,
    /// N(v, m), saturating, in a row of v = 0..=values for each m from 0.
    below: Vec<u64>,
    /// For each size, a shift, and the top value of the first multiset whose rank has those high bits.
    guesses: Vec<(u32, Vec<u32>)>,
}

/// The high bits of a rank that [`Colex::unrank`] starts from.
const GUESS_BITS: u32 = 11;

impl Colex {
    /// Takes `8 · values · (size + 1)` bytes. Ranks are right only for sizes whose count fits in
    /// 64 bits.
    pub(crate) fn new(values: u32, size: usize, copies: usize) -> Self {
        let mut colex =
            Self { values, copies, below: vec![1; values as usize + 1], guesses: Vec::new() };
        for m in 1..=size {
            let mut count = 0;
            colex.below.push(count);
            for top in 0..values {
                count = (1..=copies.min(m))
                    .map(|repeats| colex.below(top, m - repeats))
                    .fold(count, u64::saturating_add);
                colex.below.push(count);
            }
        }
        colex.guesses = (0..=size).map(|m| colex.guesses(m)).collect();
        colex
    }

    fn guesses(&self, size: usize) -> (u32, Vec<u32>) {
        let (row, count) = (self.row(size), self.count(size));
        let shift = (u64::BITS - count.leading_zeros()).saturating_sub(GUESS_BITS);
        let mut value = 0;
        let guesses = (0..=count >> shift).map(|high| {
            value += row[value + 1..].iter().take_while(|&&below| below <= high << shift).count();
            value as u32
        });
        (shift, guesses.collect())
    }

    pub(crate) fn copies(&self) -> usize {
        self.copies
    }

    /// The number of `size`-multisets of the values below `value`.
    #[inline(always)]
    pub(crate) fn below(&self, value: u32, size: usize) -> u64 {
        self.below[size * (self.values as usize + 1) + value as usize]
    }

    /// [`below`](Self::below) for every value.
    #[inline(always)]
    pub(crate) fn row(&self, size: usize) -> &[u64] {
        let len = self.values as usize + 1;
        &self.below[size * len..][..len]
    }

    pub(crate) fn count(&self, size: usize) -> u64 {
        self.below(self.values, size)
    }

    /// Whether `sorted` keeps to the values and to the bound on repeats.
    #[inline]
    pub(crate) fn contains(&self, sorted: impl IntoIterator<Item = u32>) -> bool {
        let (mut last, mut repeats) = (u32::MAX, 0);
        sorted.into_iter().all(|value| {
            repeats = if value == last { repeats + 1 } else { 1 };
            last = value;
            value < self.values && repeats <= self.copies
        })
    }

    #[inline]
    pub(crate) fn rank(&self, sorted: impl IntoIterator<Item = u32>) -> u64 {
        sorted.into_iter().enumerate().map(|(i, value)| self.below(value, i + 1)).sum()
    }

    /// Fills `sorted` with the multiset of that size and `rank`, which must exist.
    #[inline]
    pub(crate) fn unrank(&self, mut rank: u64, sorted: &mut [u32]) {
        for i in (1..sorted.len()).rev() {
            let row = self.row(i + 1);
            let (shift, guesses) = &self.guesses[i + 1];
            let mut value = guesses[(rank >> shift) as usize] as usize;
            // One step without a branch is nearly always enough.
            value += usize::from(row[value + 1] <= rank);
            while row[value + 1] <= rank {
                value += 1;
            }
            sorted[i] = value as u32;
            rank -= row[value];
        }
        if let Some(lowest) = sorted.first_mut() {
            *lowest = rank as u32;
        }
    }

    /// Steps to the next multiset, or returns `false` at the last.
    #[inline]
    pub(crate) fn advance(&self, sorted: &mut [u32]) -> bool {
        self.advance_from(sorted, 0)
    }

    /// [`advance`](Self::advance), past all those that differ only in their `low` smallest values and keep
    /// these below the rest.
    #[inline]
    pub(crate) fn advance_from(&self, sorted: &mut [u32], low: usize) -> bool {
        for place in 0..low {
            sorted[place] = sorted[low] - 1 - ((low - 1 - place) / self.copies) as u32;
        }
        for i in 0..sorted.len() {
            let raised = sorted[i] + 1;
            let ceiling = sorted.get(i + 1).map_or(self.values - 1, |&next| next);
            if raised <= ceiling && sorted.get(i.saturating_add(self.copies)) != Some(&raised) {
                sorted[i] = raised;
                let (mut value, mut repeats) = (0, 0);
                for lower in &mut sorted[..i] {
                    if repeats == self.copies {
                        (value, repeats) = (value + 1, 0);
                    }
                    *lower = value;
                    repeats += 1;
                }
                return true;
            }
        }
        false
    }
}

/// The places of the bits that are set in `mask`, from the lowest.
#[inline(always)]
pub(crate) fn ones(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn multisets_are_numbered_as_listed() {
        for (values, size, copies) in itertools::iproduct!(1..7, 1..6, 1..4) {
            let colex = Colex::new(values, size, copies);
            let all = (0..values)
                .combinations_with_replacement(size)
                .filter(|set| set.iter().counts().values().all(|&n| n <= copies))
                .sorted_by(|a, b| a.iter().rev().cmp(b.iter().rev()))
                .collect_vec();
            assert_eq!(colex.count(size), all.len() as u64);
            for (rank, set) in all.iter().enumerate() {
                assert_eq!(colex.rank(set.iter().copied()), rank as u64);
                let mut built = vec![0; size];
                colex.unrank(rank as u64, &mut built);
                assert_eq!(&built, set);
                assert_eq!(colex.advance(&mut built).then_some(&built), all.get(rank + 1));
            }
        }
    }
}
