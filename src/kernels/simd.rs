//! Vector registers: thirty-two byte cells at a time, and loops compiled for each processor.

pub(super) use wide::u8x32 as Bytes;

/// The cells in one [`Bytes`].
pub(super) const WIDTH: usize = 32;

/// Up to so many cells are quicker one by one.
pub(super) const SHORT_RUN: usize = 2;

/// The cells from `start`, and zeros past the last.
#[inline(always)]
pub(super) fn load(cells: &[u8], start: usize) -> Bytes {
    let short: [u8; WIDTH];
    bytemuck::pod_read_unaligned(match cells.get(start..start + WIDTH) {
        Some(cells) => cells,
        None => {
            short = padded(&cells[start..]);
            &short
        }
    })
}

#[cold]
fn padded(cells: &[u8]) -> [u8; WIDTH] {
    std::array::from_fn(|lane| cells.get(lane).copied().unwrap_or(0))
}

/// Writes as many `bytes` as there are cells from `start`.
#[inline(always)]
pub(super) fn store(cells: &mut [u8], start: usize, bytes: Bytes) {
    match cells.get_mut(start..start + WIDTH) {
        Some(cells) => cells.copy_from_slice(bytes.as_array()),
        None => store_short(&mut cells[start..], bytes.to_array()),
    }
}

#[cold]
#[inline(never)]
fn store_short(cells: &mut [u8], bytes: [u8; WIDTH]) {
    cells.copy_from_slice(&bytes[..cells.len()]);
}

/// All bits set in the first `len` lanes, and none in the others.
#[inline(always)]
pub(super) fn first_lanes(len: usize) -> Bytes {
    const EDGE: [[u8; WIDTH]; 2] = [[u8::MAX; WIDTH], [0; WIDTH]];
    load(EDGE.as_flattened(), WIDTH - len.min(WIDTH))
}

/// All bits set in the lanes of `mask`, and none in the others.
#[inline(always)]
pub(super) fn lanes_of(mask: u32) -> Bytes {
    let bits: Bytes = bytemuck::cast([0x8040_2010_0804_0201_u64.to_le(); 4]);
    let bytes: Bytes =
        bytemuck::cast(mask.to_le_bytes().map(|byte| u64::from(byte) * (u64::MAX / 0xff)));
    (bytes & bits).simd_eq(bits)
}

/// How many of the first `most` cells, which is at least 1, are equal from the first on.
#[inline(always)]
pub(super) fn stretch<C: bytemuck::Pod>(cells: &[C], most: usize) -> usize {
    let (bytes, size) = (bytemuck::cast_slice(cells), size_of::<C>());
    for start in (0..(most - 1) * size).step_by(WIDTH) {
        let repeated = load(bytes, start).simd_eq(load(bytes, start + size)).to_bitmask();
        if repeated != u32::MAX {
            return most.min(1 + (start + repeated.trailing_ones() as usize) / size);
        }
    }
    most
}

/// Compiles a function for each instruction set that makes its loops faster.
macro_rules! vectorised {
    ($function:item) => {
        #[multiversion::multiversion(targets("x86_64+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
        $function
    };
}

pub(super) use vectorised;
