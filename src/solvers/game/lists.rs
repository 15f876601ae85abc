//! Many short lists of numbers, stored end to end.

use std::ops::Range;

/// Consecutive ranges that start at 0.
#[derive(Clone, Debug)]
pub(super) struct Spans(Vec<u32>);

impl Default for Spans {
    fn default() -> Self {
        Self(vec![0])
    }
}

impl Spans {
    pub(super) fn len(&self) -> usize {
        self.0.len() - 1
    }

    /// Where the last range ends.
    pub(super) fn end(&self) -> usize {
        self.0[self.len()] as usize
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Range<usize> {
        self.0[index] as usize..self.0[index + 1] as usize
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Adds a range that reaches to `end`.
    pub(super) fn close(&mut self, end: usize) {
        self.0.push(end as u32);
    }

    /// For each number below the [`end`](Self::end), the range that holds it.
    pub(super) fn owners(&self) -> Vec<u32> {
        self.iter().zip(0..).flat_map(|(range, index)| range.map(move |_| index)).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    spans: Spans,
    items: Vec<u32>,
}

impl Lists {
    /// `len` lists, with each `(list, item)` of `members` put in its list, in the order given.
    pub(super) fn gather(len: usize, members: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut next = vec![0; len];
        members.clone().for_each(|(list, _)| next[list as usize] += 1);
        let mut spans = Spans::default();
        for place in &mut next {
            let start = spans.end();
            spans.close(start + std::mem::replace(place, start));
        }
        let mut items = vec![0; spans.end()];
        for (list, item) in members {
            items[next[list as usize]] = item;
            next[list as usize] += 1;
        }
        Self { spans, items }
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len()
    }

    /// The items of all the lists together.
    pub(super) fn total(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u32] {
        &self.items[self.spans.get(index)]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.spans.close(self.items.len());
    }

    /// For each item below `len`, the lists that hold it.
    pub(super) fn transposed(&self, len: usize) -> Self {
        let lists = self.iter().zip(0..);
        Self::gather(len, lists.flat_map(|(list, i)| list.iter().map(move |&item| (item, i))))
    }
}

/// The classes into which `links` join the numbers below `len`: how many there are, and the class
/// of each number. Classes are numbered in the order of their least members.
pub(super) fn classes(len: usize, links: impl Iterator<Item = (u32, u32)>) -> (usize, Vec<u32>) {
    let mut sets = petgraph::unionfind::UnionFind::<u32>::new(len);
    for (a, b) in links {
        sets.union(a, b);
    }
    let (mut numbers, mut count) = (vec![None; len], 0);
    let mut classes = sets.into_labeling();
    for class in &mut classes {
        *class = *numbers[*class as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    (count as usize, classes)
}
