//! An index from keys to rows: an array for the low keys, and a hash map for the others.

use rustc_hash::FxHashMap;

/// The bytes that an entry of a hash map may take, with its spare cells and while it grows.
pub(super) const ENTRY_BYTES: usize = 112;

#[derive(Debug, Default)]
pub(super) struct Index {
    /// The first row of each low key plus one, so that memory which is never touched means "no row".
    pub(super) dense: Vec<u32>,
    sparse: FxHashMap<u128, u32>,
    /// The rows of a key after its first, and how many there are in all.
    later: FxHashMap<u128, Vec<u32>>,
    later_count: usize,
}

impl Index {
    /// An index for keys below `keys`, whose array takes at most `bytes`.
    pub(super) fn new(keys: u128, bytes: u64) -> Self {
        Self { dense: vec![0; keys.min(u128::from(bytes / 4)) as usize], ..Self::default() }
    }

    /// The rows of `key`, in the order in which they came.
    #[inline]
    pub(super) fn rows(&self, key: u128) -> impl Iterator<Item = u32> + use<'_> {
        let first = match key < self.dense.len() as u128 {
            true => self.dense[key as usize].checked_sub(1),
            false => self.sparse.get(&key).copied(),
        };
        first.into_iter().chain(self.later.get(&key).into_iter().flatten().copied())
    }

    /// Files `row`, which must be below `u32::MAX`, under `key`.
    #[inline]
    pub(super) fn push(&mut self, key: u128, row: u32) {
        if self.rows(key).next().is_some() {
            self.later.entry(key).or_default().push(row);
            self.later_count += 1;
        } else if key < self.dense.len() as u128 {
            self.dense[key as usize] = row + 1;
        } else {
            self.sparse.insert(key, row);
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let entries = self.sparse.len() + self.later.len();
        4 * self.dense.len() + ENTRY_BYTES * entries + 8 * self.later_count
    }
}
