//! The parameters that tell one variant from another, and the variants that are known by name.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::cards::Pack;
use crate::words::quoted;
use crate::{Error, Result};

/// A variant of the trick, not yet checked. The default is the 16th-card trick.
///
/// Each field is the command-line flag of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variant {
    /// The number of cards, jokers included.
    pub deck: u32,
    /// The number of suits; four if not given.
    pub suits: Option<u32>,
    /// The number of jokers. If neither this nor `suits` is given, decks of 53 and 54 have some.
    pub jokers: Option<u32>,
    /// The lowest rank after the ace: 2, or 7 in a piquet deck.
    pub lowest: u32,
    /// The value of an ace.
    pub ace: u32,
    /// The value of a jack, queen or king; `None` for 11, 12 and 13.
    pub court: Option<u32>,
    /// The value of a joker; `None` if the spectator calls it.
    pub joker: Option<u32>,
    /// The highest value that a joker may be called. The lowest is 1.
    pub joker_max: u32,
    /// The number of cards that the performer has seen and sets apart.
    pub reserve: u32,
    /// Where the reserve comes from and where it goes.
    pub setup: Setup,
    /// The number of piles that count; `None` for as many as fit.
    pub piles: Option<u32>,
    /// The number that each pile is counted up to, or down from.
    pub target: u32,
    /// The direction of that count.
    pub count: Count,
    /// Where the heads come from. If not given, they are picked when `piles` are counted up and
    /// none is passed over, and otherwise dealt.
    pub heads: Option<Heads>,
    /// Heads are picked from this many cards off the top, and the others go under the reserve.
    /// With `None` they are picked from the whole hand, which keeps its order.
    pub pool: Option<u32>,
    /// What happens when the hand runs out.
    pub short: Short,
    /// What the performer names at the end.
    pub reveal: Reveal,
    /// A real pack, which takes the place of `deck` and `lowest`.
    pub pack: Option<Pack>,
    /// The ranks of each suit, from low to high, which do the same.
    pub ranks: Option<String>,
    /// The fewest cards in a pile that counts. A shorter one is passed over.
    pub min_pile: u32,
    /// The heads that are passed over as soon as they turn up.
    pub discard: Discard,
    /// What becomes of a pile that is counted down with no match.
    pub misses: Misses,
}

impl Default for Variant {
    fn default() -> Self {
        Self {
            deck: 52,
            suits: None,
            jokers: None,
            lowest: 2,
            ace: 1,
            court: None,
            joker: None,
            joker_max: 13,
            reserve: 26,
            setup: Setup::Top,
            piles: Some(3),
            target: 13,
            count: Count::Up,
            heads: None,
            pool: None,
            short: Short::Borrow,
            reveal: Reveal::Card,
            pack: None,
            ranks: None,
            min_pile: 1,
            discard: Discard::None,
            misses: Misses::Cap,
        }
    }
}

impl Variant {
    /// The settings of a known variant. Case, spaces, hyphens and underscores do not matter.
    pub fn preset(name: &str) -> Result<Self> {
        preset(name).map(|(_, variant)| variant)
    }

    /// Where the heads come from, whether or not that was given.
    pub(crate) fn heads_used(&self) -> Heads {
        let pickable = self.count == Count::Up && self.piles.is_some() && !self.passes();
        self.heads.unwrap_or(if pickable { Heads::Picked } else { Heads::Dealt })
    }

    /// Whether cards may be *passed over*: dealt, set aside, and put back on the hand at the end.
    pub(super) fn passes(&self) -> bool {
        self.min_pile > 1 || self.discard != Discard::None || self.misses == Misses::Recycle
    }
}

/// The presets. `docs/piles.md` gives their sources.
fn all() -> [(&'static str, Variant); 9] {
    let base = Variant::default;
    let tens = || Variant { court: Some(10), target: 10, ..base() };
    let aside = Variant { reserve: 25, setup: Setup::Aside, heads: Some(Heads::Dealt), ..tens() };
    let down = Variant { piles: Some(4), count: Count::Down, ..tens() };
    let leftover = || Variant { reserve: 0, reveal: Reveal::Sum, ..base() };
    let kept = Variant { heads: Some(Heads::Kept), ..leftover() };
    let piquet = Variant { deck: 32, lowest: 7, ace: 11, court: Some(10), ..leftover() };
    [
        ("sixteenth", base()),
        ("fourteenth", Variant { deck: 54, ..base() }),
        ("seventh", tens()),
        ("thirty-third", Variant { ace: 10, ..aside }),
        ("thirteen", Variant { reserve: 1, setup: Setup::Bottom, pool: Some(13), ..base() }),
        ("countdown", Variant { reserve: 9, setup: Setup::Bottom, ..down }),
        ("three-piles-left", Variant { reveal: Reveal::Rank, ..kept }),
        ("dudeney", Variant { court: Some(10), piles: None, target: 12, ..leftover() }),
        ("piquet", Variant { target: 15, ..piquet }),
    ]
}

/// The names that [`Variant::preset`] knows.
pub fn presets() -> impl Iterator<Item = &'static str> {
    all().into_iter().map(|(name, _)| name)
}

/// A preset with its name as it is listed.
pub(crate) fn preset(name: &str) -> Result<(&'static str, Variant)> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    all().into_iter().find(|(known, _)| letters(known) == letters(name)).ok_or_else(|| {
        let (name, known) = (quoted(name), presets().join(", "));
        Error::Invalid(format!("there is no pile preset {name}; the presets are {known}"))
    })
}

/// Where the reserve comes from and where it goes. The other cards are the *hand*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Setup {
    /// It is dealt off the top, keeping its order, and ends up under the hand.
    Top,
    /// It is the bottom of the deck, and stays there.
    Bottom,
    /// It is lifted off the top and put back on top. Borrowing and the last count start from the
    /// bottom.
    Aside,
}

/// How a pile is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Count {
    /// The head comes first, then a card for each number above its value, up to the target.
    Up,
    /// A card for each number from the target down to 1, until a card agrees with its number and
    /// becomes the head. A pile with no such card is capped with one more, and counts 0.
    Down,
}

/// Where the heads come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Heads {
    /// The spectator picks them from the hand before any pile is dealt.
    Picked,
    /// They turn up as the piles are dealt.
    Dealt,
    /// As many piles as fit are dealt; the spectator keeps some and the rest are gathered.
    Kept,
}

/// What happens when the hand runs out before the piles are complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Short {
    /// Dealing goes on from the reserve.
    Borrow,
    /// The trick fails.
    Fail,
}

/// What the performer names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reveal {
    /// The card reached by counting off the sum of the heads.
    Card,
    /// The sum of the heads, from the number of cards left over.
    Sum,
    /// The value of the last head, from the other heads and the number of cards left over.
    Value,
    /// The rank of the last head, found from its value.
    Rank,
    /// The card after those that the sum of the heads counts off.
    Next,
}

/// The heads on which no pile is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Discard {
    /// Any card may be a head.
    None,
    /// A picture card is set aside, and the next card is turned up.
    Courts,
}

/// What becomes of a pile that is counted down to 1 with no match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Misses {
    /// It takes one more card and counts 0.
    Cap,
    /// It is set aside to rejoin the hand, and another is dealt in its place.
    Recycle,
}
