//! The numbering of tuples that have one part on each cycle, where the sizes of the parts have a given sum.
//!
//! Tuples go by the size of their part on the last cycle, then by which part of that size it is, and
//! then in the same way by their other parts. As in the colex order, the rank is therefore a sum with a
//! term for each part, and an empty part adds nothing.

use itertools::iproduct;

/// The ranks of such tuples.
pub(super) struct Tuples {
    size: usize,
    /// For each sum and each c from 0, the number of tuples of that sum on the first c cycles.
    counts: Vec<Vec<u64>>,
    /// For each cycle c, each sum and each size k, the first rank of a tuple of that sum on the cycles
    /// up to c whose part on c has size k.
    starts: Vec<u64>,
}

impl Tuples {
    /// `parts(cycle, k)` is the number of parts of a positive size k on that cycle.
    pub(super) fn new(cycles: usize, size: usize, parts: impl Fn(usize, usize) -> usize) -> Self {
        let mut counts: Vec<_> = (0..=size).map(|sum| vec![u64::from(sum == 0)]).collect();
        let mut starts = Vec::new();
        for (cycle, sum) in iproduct!(0..cycles, 0..=size) {
            let mut count = 0;
            for k in 0..=size {
                starts.push(count);
                let own = if k == 0 { 1 } else { parts(cycle, k) as u64 };
                count += own * sum.checked_sub(k).map_or(0, |rest| counts[rest][cycle]);
            }
            counts[sum].push(count);
        }
        Self { size, counts, starts }
    }

    pub(super) fn len(&self) -> usize {
        self.counts[self.size].last().map_or(0, |&count| count as usize)
    }

    #[inline(always)]
    fn start(&self, cycle: usize, sum: usize, k: usize) -> usize {
        self.starts[(cycle * (self.size + 1) + sum) * (self.size + 1) + k] as usize
    }

    /// How far apart the ranks of consecutive parts on `cycle` are, if the sizes on the cycles
    /// before it add up to `before`.
    #[inline(always)]
    pub(super) fn stride(&self, cycle: usize, before: usize) -> usize {
        self.start(cycle, before, 1)
    }

    /// What the `nth` part of size `k` on such a cycle adds to the rank.
    #[inline(always)]
    pub(super) fn term(&self, cycle: usize, before: usize, k: usize, nth: usize) -> usize {
        self.start(cycle, before + k, k) + nth * self.stride(cycle, before)
    }

    /// The arguments of each [`term`](Self::term) of `rank`, from the last cycle that has a part to the first.
    #[inline]
    pub(super) fn terms(&self, mut rank: usize) -> impl Iterator<Item = [usize; 4]> {
        let mut sum = self.size;
        std::iter::from_fn(move || {
            let cycle = self.counts[sum][1..].partition_point(|&count| count <= rank as u64);
            let k = (1..=sum).rfind(|&k| self.start(cycle, sum, k) <= rank)?;
            let within = rank - self.start(cycle, sum, k);
            sum -= k;
            rank = within % self.stride(cycle, sum);
            Some([cycle, sum, k, within / self.stride(cycle, sum)])
        })
    }
}
