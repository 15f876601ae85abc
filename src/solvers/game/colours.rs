//! Colour refinement: which entries, needs and situations of a game cannot be told apart by counting.
//!
//! A colour is a hash of the colours round it, so it does not depend on how the game is numbered, and
//! those of two refinements can be compared. A sweep goes up from entries to situations and down again.
//! Colours only guide a search: if two collide, a symmetry is missed or a bound is weaker.

use rustc_hash::FxHashSet;

use super::problem::Problem;

/// The work of a sweep for each row of the game, in the ticks of the local search.
pub(super) const SWEEP_TICKS: u64 = 8;

/// The finaliser of SplitMix64.
pub(super) fn mix(colour: u64) -> u64 {
    let colour = colour.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let colour = (colour ^ colour >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let colour = (colour ^ colour >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    colour ^ colour >> 31
}

/// A colour for some `colours` in any order.
pub(super) fn blend<'a>(colours: impl IntoIterator<Item = &'a u64>) -> u64 {
    mix(colours.into_iter().fold(0, |sum, &colour| sum.wrapping_add(colour)))
}

pub(super) struct Colours {
    pub(super) entries: Vec<u64>,
    pub(super) needs: Vec<u64>,
    pub(super) situations: Vec<u64>,
}

impl Colours {
    /// The colours of entries before any refinement.
    pub(super) fn plain(problem: &Problem) -> Vec<u64> {
        problem.entries.iter().map(|entry| mix(entry.cost.into())).collect()
    }

    /// One sweep from the colours of the `entries`.
    pub(super) fn sweep(problem: &Problem, mut entries: Vec<u64>) -> Self {
        let of_need = |options: &[u32]| blend(options.iter().map(|&it| &entries[it as usize]));
        let mut needs: Vec<u64> = problem.options.iter().map(of_need).collect();
        let (mut situations, mut moves) = (Vec::new(), Vec::new());
        for (situation, weight) in problem.weights.iter().enumerate() {
            moves.clear();
            moves.extend(problem.moves_of(situation).map(|own| blend(&needs[own])));
            situations.push(mix(blend(&moves) ^ weight));
            for (own, played) in problem.moves_of(situation).zip(&moves) {
                let above = mix(situations[situation] ^ played);
                needs[own].iter_mut().for_each(|need| *need = mix(*need ^ above));
            }
        }
        for (options, &need) in problem.options.iter().zip(&needs) {
            for &entry in options {
                entries[entry as usize] = entries[entry as usize].wrapping_add(need);
            }
        }
        for own in problem.answers.iter() {
            let own = &mut entries[own];
            own.iter_mut().for_each(|entry| *entry = mix(*entry));
            let above = blend(&*own);
            own.iter_mut().for_each(|entry| *entry = mix(*entry ^ above));
        }
        Self { entries, needs, situations }
    }

    /// Sweeps until that tells no more `entries` apart, unless `may_sweep` says no first.
    pub(super) fn refined(
        problem: &Problem,
        mut entries: Vec<u64>,
        mut may_sweep: impl FnMut() -> bool,
    ) -> Option<Self> {
        let count = |colours: &[u64]| colours.iter().collect::<FxHashSet<_>>().len();
        let mut before = count(&entries);
        while may_sweep() {
            let colours = Self::sweep(problem, entries);
            let now = count(&colours.entries);
            if now <= before {
                return Some(colours);
            }
            (entries, before) = (colours.entries, now);
        }
        None
    }
}
