//! Large arrays of small numbers, each as narrow as its largest value allows.

use std::ops::{AddAssign, Range, SubAssign};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use bytemuck::Pod;
use num_traits::PrimInt;
use rayon::prelude::*;
use zerocopy::{FromBytes, IntoBytes, KnownLayout};

use crate::words::grouped;
use crate::{Error, Result};

/// An unsigned integer that [`Cells`] can be made of.
pub(crate) trait Cell: Pod + PrimInt + AddAssign + SubAssign + Send + Sync {
    const WIDTH: Width;
    type Atomic: FromBytes + IntoBytes + KnownLayout + Sync;

    /// The low bits of `value`.
    fn of(value: usize) -> Self;
    fn get(self) -> usize;
    fn store(self, cell: &Self::Atomic);
}

macro_rules! impl_cell {
    ($type:ty, $atomic:ty, $width:ident) => {
        impl Cell for $type {
            const WIDTH: Width = Width::$width;
            type Atomic = $atomic;

            #[inline(always)]
            fn of(value: usize) -> Self {
                value as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }

            #[inline(always)]
            fn store(self, cell: &$atomic) {
                cell.store(self, Relaxed);
            }
        }
    };
}
impl_cell!(u8, AtomicU8, One);
impl_cell!(u16, AtomicU16, Two);
impl_cell!(u32, AtomicU32, Four);

/// Cells that several threads write, no two of them the same cell.
#[derive(Clone, Copy)]
pub(crate) struct Shared<'a, C: Cell>(&'a [<C as Cell>::Atomic]);

impl<C: Cell> Shared<'_, C> {
    #[inline(always)]
    pub(crate) fn set(self, index: usize, value: usize) {
        C::of(value).store(&self.0[index]);
    }

    /// The cells from `start`.
    #[inline(always)]
    pub(crate) fn from(self, start: usize) -> Self {
        Self(&self.0[start..])
    }

    #[inline(always)]
    pub(crate) fn fill(self, start: usize, len: usize, value: usize) {
        // Atomic stores are unrolled only where their number is a constant.
        let (parts, rest) = self.0[start..][..len].as_chunks::<16>();
        let write = |cell| C::of(value).store(cell);
        parts.iter().for_each(|part| part.iter().for_each(write));
        rest.iter().for_each(write);
    }
}

/// At how many places `left` and `right` have cells for which the condition `holds`.
#[inline(always)]
pub(crate) fn count<C: Cell>(left: &[C], right: &[C], holds: impl Fn(C, C) -> bool) -> usize {
    // A count that fits in a cell is kept in the vector registers as it is.
    let parts = left.chunks(224).zip(right.chunks(224));
    let count = |sum, (&left, &right)| sum + C::of(holds(left, right).into());
    parts.map(|(left, right)| left.iter().zip(right).fold(C::zero(), count).get()).sum()
}

pub(crate) fn count_nonzero<C: Cell>(cells: &[C]) -> usize {
    count(cells, cells, |cell, _| !cell.is_zero())
}

/// The bytes in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    One = 1,
    Two = 2,
    Four = 4,
}

impl Width {
    /// The narrowest width that holds `largest`.
    pub(crate) fn holding(largest: u32) -> Self {
        match largest {
            0..=0xff => Self::One,
            0x100..=0xffff => Self::Two,
            _ => Self::Four,
        }
    }

    pub(crate) fn bytes(self) -> usize {
        self as usize
    }
}

/// Evaluates `$body` with `$cell` naming the [`Cell`] type of `$width`.
macro_rules! with_cell {
    ($width:expr, $cell:ident => $body:expr) => {
        match $width {
            $crate::arrays::Width::One => {
                type $cell = u8;
                $body
            }
            $crate::arrays::Width::Two => {
                type $cell = u16;
                $body
            }
            $crate::arrays::Width::Four => {
                type $cell = u32;
                $body
            }
        }
    };
}
pub(crate) use with_cell;

#[cfg(not(target_family = "wasm"))]
type Pages = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Pages = bytemuck::BoxBytes;

/// At least so many `bytes` of zeros, aligned for any cell, if the system grants them.
pub(crate) fn pages(bytes: usize) -> Option<Pages> {
    #[cfg(not(target_family = "wasm"))]
    return Pages::map_anon(bytes).ok();
    #[cfg(target_family = "wasm")]
    bytemuck::try_zeroed_slice_box::<u32>(bytes.div_ceil(4)).ok().map(Pages::from)
}

/// A fixed array that starts as zeros.
///
/// It is mapped straight from the system, so that a refusal is an error and not an abort, and so
/// that it can take its pages in bulk: one by one, page faults cost more than the search.
pub(crate) struct Cells {
    memory: Pages,
    len: usize,
    width: Width,
}

impl std::fmt::Debug for Cells {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cells({} bytes)", self.memory.len())
    }
}

impl Cells {
    pub(crate) fn zeros(len: usize, width: Width) -> Result<Self> {
        let bytes = len.saturating_mul(width.bytes());
        let memory = pages(bytes).ok_or_else(|| {
            Error::TooBig(format!(
                "too big: the system's limit on memory refuses another {} MiB; \
                 `decide` answers without a table",
                grouped(&bytes.div_ceil(1 << 20))
            ))
        })?;
        #[cfg(target_os = "linux")]
        take_pages(&memory);
        Ok(Self { memory, len, width })
    }

    pub(crate) fn width(&self) -> Width {
        self.width
    }

    /// The cells. `C` must be the type of this array's width.
    #[inline]
    pub(crate) fn slice<C: Cell>(&self) -> &[C] {
        debug_assert_eq!(size_of::<C>(), self.width.bytes());
        &bytemuck::cast_slice(&self.memory)[..self.len]
    }

    #[inline]
    pub(crate) fn slice_mut<C: Cell>(&mut self) -> &mut [C] {
        debug_assert_eq!(size_of::<C>(), self.width.bytes());
        &mut bytemuck::cast_slice_mut(&mut self.memory)[..self.len]
    }

    pub(crate) fn shared<C: Cell>(&mut self) -> Shared<'_, C> {
        let bytes = bytemuck::cast_slice_mut(self.slice_mut::<C>());
        Shared(<[C::Atomic]>::mut_from_bytes(bytes).expect("pages are aligned"))
    }

    /// The same numbers in cells of `width`. One that is too large for those becomes their largest.
    pub(crate) fn with_width(self, width: Width) -> Result<Self> {
        const TASK: usize = 1 << 16;
        if width == self.width {
            return Ok(self);
        }
        let mut other = Self::zeros(self.len, width)?;
        with_cell!(self.width, Old => with_cell!(width, New => {
            let (old, most) = (self.slice::<Old>(), New::MAX.get());
            other.slice_mut::<New>().par_chunks_mut(TASK).enumerate().for_each(|(task, new)| {
                new.iter_mut().zip(&old[task * TASK..]).for_each(|(new, old)| *new = New::of(old.get().min(most)));
            });
        }));
        Ok(other)
    }

    /// Sets each cell of `indices` in turn to the one a `period` before it.
    #[inline]
    pub(crate) fn repeat(&mut self, period: usize, indices: Range<usize>) {
        with_cell!(self.width, C => {
            let cells = &mut self.slice_mut::<C>()[indices.start - period..indices.end];
            (period..cells.len()).for_each(|index| cells[index] = cells[index - period]);
        });
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> usize {
        with_cell!(self.width, C => self.slice::<C>()[index].get())
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: usize) {
        with_cell!(self.width, C => self.slice_mut::<C>()[index] = C::of(value));
    }

    /// Sets each cell of `indices` to the `value` of its index, in order.
    #[inline]
    pub(crate) fn write(&mut self, indices: Range<usize>, mut value: impl FnMut(usize) -> usize) {
        with_cell!(self.width, C => {
            for (cell, index) in self.slice_mut()[indices.clone()].iter_mut().zip(indices) {
                *cell = C::of(value(index));
            }
        });
    }
}

/// Has the system clear the pages of `memory` now, on all threads. These are only hints: the array
/// works the same if they are turned down.
#[cfg(target_os = "linux")]
fn take_pages(memory: &Pages) {
    use memmap2::Advice;

    const HUGE_PAGE: usize = 2 << 20;
    // For a smaller array, clearing huge pages costs more than they save.
    let is_huge = memory.len() >= 2 * HUGE_PAGE && memory.advise(Advice::HugePage).is_ok();
    let part = if is_huge { HUGE_PAGE } else { HUGE_PAGE / 2 };
    (0..memory.len()).into_par_iter().step_by(part).for_each(|start| {
        _ = memory.advise_range(Advice::PopulateWrite, start, part.min(memory.len() - start));
    });
}
