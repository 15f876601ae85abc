//! What a survey counts.

use rustc_hash::FxHashMap;

/// Something that happens in a round that is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Event {
    Won,
    /// The cyclic construction could hide the same card.
    LikeCyclic,
    /// Two neighbouring cards are swapped, and the guesser is still right, notices, or is wrong.
    SwapRight,
    SwapNoticed,
    SwapWrong,
    /// A look, the suit that it finds unless it finds a back, and the suit of the hidden card.
    Suits(Look, Option<u32>, u32),
}

/// Where an audience looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Look {
    /// At the first card that lies face up.
    FirstFace,
    /// At this place, from 0.
    Place(u8),
}

/// How often each event happens in situations that are all equally likely.
#[derive(Default)]
pub(crate) struct Counts(pub(super) FxHashMap<Event, u64>);

impl Counts {
    #[inline]
    pub(crate) fn add(&mut self, event: Event, times: u64) {
        *self.0.entry(event).or_default() += times;
    }
}
