//! The ways in which a pile trick goes wrong.

/// Why a performance fails. One that goes wrong in several ways counts under the first listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The forced place is past the last card of the deck.
    #[error("the forced place is beyond the deck")]
    BeyondDeck,
    /// The forced place is in the deck, but not in the reserve.
    #[error("the forced place is outside the cards that the performer saw")]
    Unseen,
    /// The cards run out before the piles are complete.
    #[error("the cards run out before the piles are complete")]
    RunsOut,
    /// A head is worth more than the target, so its pile is the head alone.
    #[error("a head is worth more than the target")]
    OverTarget,
    /// The heads add up to zero, so no card is counted off.
    #[error("the heads add up to zero")]
    ZeroSum,
    /// The value of the hidden head is right, but does not tell its rank.
    #[error("the value of the hidden head does not name one rank")]
    Ambiguous,
    /// So many cards are passed over that the dealing reaches the noted card.
    #[error("the noted card is dealt before the piles are complete")]
    Overrun,
}
