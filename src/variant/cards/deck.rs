//! A deck: how many cards, the suit and rank of each, and what those are called.

use std::fmt;

use num_bigint::BigUint;

use super::Pack;
use super::pack::{Rank, Ranks};
use super::spelling::{Figure, SPANISH_LETTERS, SUIT_LETTERS};
use crate::words::grouped;
use crate::{Error, Result};

/// A card, by its place from 0 in the order of its [`Deck`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u32);

impl Card {
    /// The card at `index`, counted from 0.
    pub const fn from_index(index: u32) -> Self {
        Self(index)
    }

    /// The card's place in its deck, counted from 0.
    pub const fn index(self) -> u32 {
        self.0
    }
}

/// The distinct cards in play: plain numbers, or suits and jokers.
///
/// Cards are ordered by rank, then by suit, with the jokers last: AC, AD, AH, AS, 2C and so on.
/// With S suits, card i has suit i mod S and rank ⌊i/S⌋, so the first suits take any extra cards.
/// The jokers form suit S. A [`Pack`], or a list of ranks, gives the same cards other names.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    size: BigUint,
    suits: Option<u32>,
    jokers: u32,
    /// The index of the first joker, saturating.
    plain: u32,
    pack: Option<Pack>,
    /// The ranks of every suit, unless they run from the ace as usual.
    pub(super) ranks: Option<Ranks>,
}

impl Deck {
    /// The deck of `size` cards, jokers included.
    ///
    /// With neither `suits` nor `jokers`, 52 cards are the usual deck, 53 and 54 add jokers, and
    /// any other size is numbered. Otherwise they default to four suits and no jokers.
    pub(crate) fn new(size: BigUint, suits: Option<u32>, jokers: Option<u32>) -> Result<Self> {
        let invalid = |cause: String| Err(Error::Invalid(cause));
        if suits == Some(0) {
            return invalid("a deck needs at least one suit, but ‹suits› is 0".into());
        }
        if size == BigUint::ZERO {
            return invalid("a deck needs at least one card, but ‹deck› is 0".into());
        }
        let given = jokers.unwrap_or(0);
        if size <= given.into() {
            return invalid(format!(
                "‹jokers={given}› leaves no other cards in a deck of {size}, which includes them"
            ));
        }
        let plain = &size - given;
        let (suits, jokers) = match (suits, jokers, u32::try_from(&size)) {
            (Some(suits), ..) if plain < suits.into() => {
                return invalid(format!(
                    "‹suits={suits}› is more than the {plain} cards to fill them"
                ));
            }
            (None, None, Ok(size @ 52..=54)) => (Some(4), size - 52),
            (None, None, _) => (None, 0),
            _ => (suits.or(Some(4)), given),
        };
        let plain = u32::try_from(&size - jokers).unwrap_or(u32::MAX);
        Ok(Self { size, suits, jokers, plain, pack: None, ranks: None })
    }

    /// This deck if it has suits, and otherwise the same cards in four suits.
    pub(crate) fn suited(&self) -> Self {
        Self { suits: self.suits.or(Some(4)), ..self.clone() }
    }

    /// The same suits and jokers with `size` cards in all, which must be more than the jokers.
    /// A real pack has one size, so at any other the cards have their usual names.
    pub(crate) fn resized(&self, size: BigUint) -> Self {
        if size == self.size {
            return self.clone();
        }
        let plain = u32::try_from(&size - self.jokers).unwrap_or(u32::MAX);
        let pack = self.pack.filter(|&pack| pack == Pack::Numbers);
        Self { size, plain, pack, ranks: None, ..*self }
    }

    /// The number of distinct cards, jokers included.
    pub fn size(&self) -> &BigUint {
        &self.size
    }

    /// The number of suits, not counting the jokers; `None` for a numbered deck.
    pub fn suits(&self) -> Option<u32> {
        self.suits
    }

    /// The pack that it was asked for as, if any.
    #[inline]
    pub fn pack(&self) -> Option<Pack> {
        self.pack
    }

    /// The number of jokers, or of trumps with the fool.
    pub fn jokers(&self) -> u32 {
        self.jokers
    }

    /// The suit of `card`, from 0. A numbered deck is one suit.
    #[inline]
    pub fn suit(&self, card: Card) -> u32 {
        let suits = self.suits.unwrap_or(1);
        if card.0 < self.plain { card.0 % suits } else { suits }
    }

    /// The rank of `card` within its suit, from 0 for the lowest: the ace, in the usual deck.
    #[inline]
    pub fn rank(&self, card: Card) -> u32 {
        card.0.checked_sub(self.plain).unwrap_or_else(|| card.0 / self.suits.unwrap_or(1))
    }

    /// The card of that `suit` and `rank`, both from 0, if the deck has it.
    #[inline]
    pub fn card(&self, suit: u32, rank: u32) -> Option<Card> {
        let suits = self.suits.unwrap_or(1);
        let index =
            || if suit == suits { self.plain.checked_add(rank) } else { Some(rank * suits + suit) };
        if rank < self.suit_size(suit) { index().map(Card) } else { None }
    }

    /// The number of cards, saturating: exact for any deck whose cards can be dealt.
    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.plain.saturating_add(self.jokers)
    }

    /// The number of cards in `suit`: exact for any deck whose cards can be dealt.
    #[inline]
    pub(crate) fn suit_size(&self, suit: u32) -> u32 {
        let suits = self.suits.unwrap_or(1);
        match suit.cmp(&suits) {
            std::cmp::Ordering::Less => self.plain.saturating_sub(suit).div_ceil(suits),
            std::cmp::Ordering::Equal => self.jokers,
            std::cmp::Ordering::Greater => 0,
        }
    }

    /// The suits in order as (how many, cards in each): the longer, the shorter, then the jokers.
    /// Groups without cards are left out.
    pub(crate) fn suit_groups(&self) -> Vec<(u32, BigUint)> {
        let suits = self.suits.unwrap_or(1);
        let plain = &self.size - self.jokers;
        let short = &plain / suits;
        let long = (plain % suits).iter_u32_digits().next().unwrap_or(0);
        let mut groups =
            vec![(long, &short + 1_u32), (suits - long, short), (1, self.jokers.into())];
        groups.retain(|(count, cards)| *count > 0 && *cards != BigUint::ZERO);
        groups
    }

    /// The names of the ranks from low to high, if a pack or a list gave them: `7 8 9 10 J Q K A`.
    pub(crate) fn ranks(&self) -> Option<String> {
        self.ranks.as_ref().map(ToString::to_string)
    }

    /// The [`ranks`](Self::ranks), if they were listed rather than given by a pack.
    pub(crate) fn listed_ranks(&self) -> Option<String> {
        self.ranks().filter(|_| self.pack.is_none())
    }

    fn own_rank(&self, rank: u32) -> Option<&Rank> {
        self.ranks.as_ref()?.0.get(rank as usize)
    }

    /// Whether its [`jokers`](Self::jokers) are the trumps of a tarot pack, and then the fool.
    pub(crate) fn has_trumps(&self) -> bool {
        self.pack == Some(Pack::Tarot)
    }

    #[inline]
    pub(super) fn suit_letters(&self) -> &'static [u8] {
        if self.pack.is_some_and(Pack::is_spanish) { SPANISH_LETTERS } else { SUIT_LETTERS }
    }

    /// The letter of `suit`, or `?` past the last that has one.
    pub(crate) fn suit_letter(&self, suit: u32) -> char {
        self.suit_letters().get(suit as usize).map_or('?', |&letter| letter.into())
    }

    /// How `rank` is written: `A`, `10`, `K`.
    pub(crate) fn rank_name(&self, rank: u32) -> String {
        match (self.own_rank(rank), u64::from(rank) + 1) {
            (Some(own), _) => own.name.clone(),
            (_, 1) => "A".into(),
            (_, court @ 11..=13) => ["J", "Q", "K"][court as usize - 11].into(),
            (_, number) => number.to_string(),
        }
    }

    /// What `rank` counts: the number on it, with 1 for an ace and 11, 12, 13 for J, Q, K.
    pub(crate) fn rank_value(&self, rank: u32) -> u32 {
        self.own_rank(rank).map_or(rank.saturating_add(1), |own| own.value)
    }

    /// Whether `rank` is a picture card.
    pub(crate) fn is_court(&self, rank: u32) -> bool {
        self.own_rank(rank).map_or((10..13).contains(&rank), Rank::is_court)
    }

    /// The rank of `figure`. With the usual names, short suits may end before it.
    #[inline]
    pub(crate) fn rank_of(&self, figure: Figure) -> Option<u32> {
        match &self.ranks {
            Some(ranks) => ranks.figure(figure),
            None => Some(figure.number()? - 1),
        }
    }

    /// The rank that `number` stands for.
    #[inline]
    pub(super) fn rank_numbered(&self, number: u64) -> Option<u32> {
        match &self.ranks {
            Some(ranks) => ranks.numbered(number),
            None => u32::try_from(number.checked_sub(1)?).ok(),
        }
    }
}

/// The deck in words: `4 suits of 13 and 2 jokers`, or `124 numbered cards`.
impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count: u32| if count == 1 { "" } else { "s" };
        if self.suits.is_none() {
            return write!(f, "{} numbered card{}", grouped(&self.size), plural(self.len()));
        }
        let groups = self.suit_groups();
        let mut parts: Vec<String> = groups
            .iter()
            .map(|(count, cards)| format!("{count} suit{} of {}", plural(*count), grouped(cards)))
            .collect();
        if let (Some(first), Some(ranks)) = (parts.first_mut(), &self.ranks) {
            *first += &format!(" ({ranks})");
        }
        if let (Some(last), 1..) = (parts.last_mut(), self.jokers) {
            let kind = if self.has_trumps() { "trump" } else { "joker" };
            *last = format!("{} {kind}{}", self.jokers, plural(self.jokers));
        }
        f.write_str(&parts.join(" and "))
    }
}

/// The parameters of a deck that were given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    pub(crate) size: Option<BigUint>,
    pub(crate) suits: Option<u32>,
    pub(crate) jokers: Option<u32>,
    pub(crate) pack: Option<Pack>,
    pub(crate) ranks: Option<String>,
}

impl Wanted {
    /// The deck, or an error that names the parameter at fault.
    pub(crate) fn deck(self) -> Result<Deck> {
        let Self { size, suits, jokers, pack, ranks } = self;
        let invalid = |cause: String| Err(Error::Invalid(cause));
        let ranks = match (pack, ranks) {
            (Some(pack), Some(_)) => {
                return invalid(format!("‹pack={pack}› and ‹ranks› both name the cards; give one"));
            }
            (_, Some(text)) => Some(
                Ranks::parse(&text).map_err(|cause| Error::Invalid(format!("‹ranks›: {cause}")))?,
            ),
            (pack, None) => pack.and_then(Pack::ranks),
        };
        let Some(ranks) = ranks else {
            let deck = Deck::new(size.unwrap_or(52_u32.into()), suits, jokers)?;
            return Ok(match (pack, suits, jokers) {
                (Some(_), None, None) => Deck { suits, jokers: 0, plain: deck.len(), pack, ..deck },
                _ => Deck { pack, ..deck },
            });
        };

        let (length, trumps) =
            (ranks.0.len() as u32, if pack == Some(Pack::Tarot) { 22 } else { 0 });
        let jokers = jokers.unwrap_or(trumps);
        let given = pack.map_or("‹ranks›".into(), |pack| format!("‹pack={pack}›"));
        if trumps > 0 && jokers != trumps {
            return invalid(format!("{given} has {trumps} trumps in place of any ‹jokers›"));
        }
        let suits = match (pack, suits) {
            (Some(_), None | Some(4)) => 4,
            (Some(_), Some(suits)) => {
                return invalid(format!("{given} has 4 suits, not {suits}; ‹ranks› takes any"));
            }
            (None, Some(suits)) => suits,
            // As many suits as make up the size, if any do.
            (None, None) => {
                let plain =
                    size.as_ref().and_then(|it| u32::try_from(it).ok()?.checked_sub(jokers));
                plain.filter(|&it| it > 0 && it % length == 0).map_or(4, |plain| plain / length)
            }
        };
        if suits as usize > SUIT_LETTERS.len() {
            return invalid(format!("‹ranks› serves up to {} suits", SUIT_LETTERS.len()));
        }
        let cards = BigUint::from(suits) * length + jokers;
        let deck =
            Deck { pack, ranks: Some(ranks), ..Deck::new(cards, Some(suits), Some(jokers))? };
        match size {
            Some(size) if size != *deck.size() => invalid(format!(
                "{given} makes {} distinct cards ({deck}), but ‹deck› is {size}; leave ‹deck› out, \
                 and add any cards with ‹jokers› or ‹copies›",
                deck.size()
            )),
            _ => Ok(deck),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn deck(size: u32, suits: Option<u32>, jokers: Option<u32>) -> Deck {
        Deck::new(size.into(), suits, jokers).unwrap()
    }

    #[test]
    fn defaults_follow_the_size() {
        assert_eq!(deck(52, None, None).to_string(), "4 suits of 13");
        assert_eq!(deck(54, None, None).to_string(), "4 suits of 13 and 2 jokers");
        assert_eq!(deck(53, Some(4), None).to_string(), "1 suit of 14 and 3 suits of 13");
        assert_eq!(deck(49, None, Some(1)).to_string(), "4 suits of 12 and 1 joker");
        assert_eq!(deck(124, None, None).to_string(), "124 numbered cards");
    }
}
