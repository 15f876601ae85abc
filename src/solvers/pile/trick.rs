//! A variant that has a meaning, and the numbers that follow from it.

use super::valued_deck::ValuedDeck;
use super::{Count, Discard, Failure, Heads, Misses, Reveal, Setup, Short, Variant};
use crate::cards::Card;
use crate::words::counted;
use crate::{Error, Result};

/// A variant that can be performed, though it may fail on some deals or on all.
///
/// The *working stack* is the order in which cards are used up: the hand, then the reserve, then
/// any cards put underneath.
#[derive(Clone, Debug)]
pub struct Trick {
    pub(super) variant: Variant,
    pub(crate) deck: ValuedDeck,
}

impl Trick {
    /// The trick, or an error that names the setting or the mix of settings at fault.
    pub fn new(mut variant: Variant) -> Result<Self> {
        let trick = Self { deck: ValuedDeck::new(&mut variant)?, variant };
        let variant = &trick.variant;
        if let Some(cause) = trick.bad_number().or_else(|| trick.bad_mix().map(String::from)) {
            return Err(Error::Invalid(cause));
        }
        let named = variant.reveal == Reveal::Rank
            || (variant.reveal == Reveal::Value && variant.misses == Misses::Cap);
        let cause = match variant.count {
            Count::Down if variant.piles.is_none() || named => {
                "‹count=down› takes a number of ‹piles›, and ‹reveal=card› or sum or next; with \
                 ‹misses=recycle›, also value"
            }
            Count::Down if variant.min_pile > 1 || variant.discard != Discard::None => {
                "‹count=down› does not support ‹min_pile› or ‹discard›; with ‹court=0› a court \
                 never matches"
            }
            _ => return Ok(trick),
        };
        Err(Error::Unsupported(cause.into()))
    }

    /// One of the [`presets`](super::presets).
    pub fn preset(name: &str) -> Result<Self> {
        Self::new(Variant::preset(name)?)
    }

    /// The variant as it was given, but with the size of any real pack as `deck`.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The cards in play, such as `4 suits of 13 and 2 jokers`.
    pub(crate) fn deck_in_words(&self) -> String {
        self.deck.to_string()
    }

    /// The number on which the trick rests.
    ///
    /// When a card is revealed, it is the forced place in the working stack. Otherwise it is what
    /// the performer adds to the leftover to get the sum, or takes from it to get the last head.
    /// With as many piles as fit, it is what each pile adds.
    pub fn constant(&self) -> i64 {
        match (self.variant.reveal, self.variant.piles) {
            (_, None) => self.span(),
            (Reveal::Card, _) => self.place(),
            (Reveal::Next, _) => self.place() + 1,
            (Reveal::Sum, _) => self.place() - self.hand(),
            (Reveal::Value | Reveal::Rank, _) => self.hand() - self.place(),
        }
    }

    /// The forced place counted into the reserve, if the trick reveals a card.
    ///
    /// The count starts from the top, or from the bottom under [`Setup::Aside`]. A position below 1
    /// or past the size of the reserve is not a card that the performer saw.
    pub fn position(&self) -> Option<i64> {
        self.forced().map(|place| place - self.hand())
    }

    /// The forced place in the working stack, if the trick reveals a card.
    pub(super) fn forced(&self) -> Option<i64> {
        matches!(self.variant.reveal, Reveal::Card | Reveal::Next).then(|| self.constant())
    }

    /// The failure of every deal, if the trick forces a place that the performer has not seen.
    pub(crate) fn misplaced(&self) -> Option<Failure> {
        let position = self.position()?;
        if self.constant() > self.variant.deck.into() {
            return Some(Failure::BeyondDeck);
        }
        (!(1..=self.variant.reserve.into()).contains(&position)).then_some(Failure::Unseen)
    }

    /// The size of a pile plus the value of its head.
    pub(super) fn span(&self) -> i64 {
        i64::from(self.variant.target) + 1
    }

    /// The cards in a fixed number of piles plus the sum of their heads.
    pub(super) fn place(&self) -> i64 {
        i64::from(self.variant.piles.unwrap_or(0)) * self.span()
    }

    /// The cards of the pool that are not picked, and go under the reserve.
    pub(super) fn underneath(&self) -> u32 {
        self.variant.pool.zip(self.variant.piles).map_or(0, |(pool, piles)| pool - piles)
    }

    /// The cards ahead of the reserve in the working stack, the heads included.
    pub(super) fn hand(&self) -> i64 {
        (self.variant.deck - self.variant.reserve - self.underneath()).into()
    }

    /// The cards that the piles may use.
    pub(super) fn supply(&self) -> i64 {
        match self.variant.short {
            Short::Borrow => self.variant.deck.into(),
            Short::Fail => self.hand(),
        }
    }

    /// The size of a pile counted up from `value`. A head above the target stands alone.
    pub(super) fn pile_size(&self, value: u32) -> i64 {
        (self.span() - i64::from(value)).max(1)
    }

    /// Whether `card`, turned up as a head of that `value`, starts a pile that counts.
    pub(super) fn counts(&self, card: Card, value: u32) -> bool {
        !self.discards(card) && self.pile_size(value) >= self.variant.min_pile.into()
    }

    /// The cards that such a head uses up, whether or not it counts.
    pub(super) fn uses(&self, card: Card, value: u32) -> i64 {
        if self.discards(card) { 1 } else { self.pile_size(value) }
    }

    fn discards(&self, card: Card) -> bool {
        self.variant.discard == Discard::Courts && self.deck.is_court(card)
    }

    fn bad_number(&self) -> Option<String> {
        let Variant { deck, reserve, piles, target, pool, min_pile, .. } = self.variant;
        let cards = counted(deck, "card");
        let Some(hand) = deck.checked_sub(reserve) else {
            return Some(format!("a reserve of {reserve} is larger than the deck of {cards}"));
        };
        let left = format!("a hand of {hand}, which a reserve of {reserve} leaves of {cards}");
        Some(match (piles, pool) {
            _ if target == 0 => "‹target› must be at least 1".into(),
            _ if min_pile == 0 => "‹min_pile› must be at least 1".into(),
            (Some(0), _) => "‹piles› must be at least 1".into(),
            (Some(piles), _) if piles > deck => {
                format!("{piles} piles cannot be made from a deck of {cards}")
            }
            (Some(piles), _) if piles > hand && self.variant.heads_used() == Heads::Picked => {
                format!("{} cannot be picked from {left}", counted(piles, "head"))
            }
            (_, Some(pool)) if pool > hand => format!("a pool of {pool} is more than {left}"),
            (Some(piles), Some(pool)) if piles > pool => {
                format!("{} cannot be picked from a pool of {pool}", counted(piles, "head"))
            }
            _ => return None,
        })
    }

    fn bad_mix(&self) -> Option<&'static str> {
        let Variant { piles, pool, count, reveal, setup, misses, .. } = self.variant;
        let (heads, recycled) = (self.variant.heads_used(), misses == Misses::Recycle);
        let is_dealt = heads == Heads::Dealt || (recycled && heads == Heads::Kept);
        Some(if recycled && count == Count::Up {
            "only a count down can miss, so ‹misses=recycle› needs ‹count=down›"
        } else if count == Count::Down && !is_dealt {
            "‹count=down› finds its heads by dealing, so it needs ‹heads=dealt›"
        } else if count == Count::Down && self.deck.free_jokers() > 0 {
            "‹count=down› has no head to call: give the jokers a value with ‹joker› (0 never \
             matches)"
        } else if piles.is_none() && heads != Heads::Dealt {
            "‹piles=all› leaves nothing to pick or keep, so it needs ‹heads=dealt›"
        } else if piles.is_none() && reveal != Reveal::Sum {
            "‹piles=all› forces no fixed place, so it needs ‹reveal=sum›"
        } else if self.variant.passes() && (heads == Heads::Picked || pool.is_some()) {
            "‹min_pile› and ‹discard› pass over heads as they turn up, so they need \
             ‹heads=dealt› or kept, and no ‹pool›"
        } else if heads == Heads::Kept && matches!(reveal, Reveal::Card | Reveal::Next) {
            "‹heads=kept› loses the order of the cards, so it needs ‹reveal=sum›, value or rank"
        } else if pool.is_some() && heads != Heads::Picked {
            "‹pool› is where heads are picked from, so it needs ‹heads=picked› and ‹count=up›"
        } else if pool.is_some() && setup == Setup::Aside {
            "‹pool› puts cards under the reserve, but ‹setup=aside› puts the reserve on top"
        } else {
            return None;
        })
    }
}
