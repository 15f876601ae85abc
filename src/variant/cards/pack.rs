//! The real packs that are known by name, and the ranks of any pack that does not run from ace to king.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::spelling::Figure::{self, Ace, Jack, King, Knight, Queen};
use super::spelling::{Atom, atoms, folded, is_gap, number};
use crate::words::quoted;

/// The most ranks, and the most bytes in the name of one. So many fit the header of a stored file.
const MAX_RANKS: usize = 200;
const MAX_NAME: usize = 16;

/// A pack with its own ranks, suits and copies. Ranks are listed from low to high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Pack {
    /// 32 cards: 7 8 9 10 J Q K A.
    Piquet,
    /// 36 cards: 6 7 8 9 10 J Q K A.
    #[serde(rename = "short-36")]
    Short36,
    /// 40 cards: 1 to 7 and 10 to 12, in bastos, oros, copas and espadas.
    #[serde(rename = "spanish-40")]
    Spanish40,
    /// 48 cards: 1 to 12, in the same suits.
    #[serde(rename = "spanish-48")]
    Spanish48,
    /// Two copies of 24 cards: 9 J Q K 10 A.
    Pinochle,
    /// 78 cards: 1 to 10 and J N Q K, where N is the knight; then 21 trumps and the fool, which
    /// stand where jokers do.
    Tarot,
    /// Any number of cards, which are written as numbers whatever their number and their suits.
    Numbers,
}

/// Each pack that has a size, with the number of its distinct cards, its ranks, and those of the last
/// ranks that are court cards though their names do not say so.
pub(super) const REAL_PACKS: [(Pack, u32, &str, &[Figure]); 6] = [
    (Pack::Piquet, 32, "7..10 J Q K A", &[]),
    (Pack::Short36, 36, "6..10 J Q K A", &[]),
    (Pack::Spanish40, 40, "1..7 10..12", &[Jack, Knight, King]),
    (Pack::Spanish48, 48, "1..12", &[Jack, Knight, King]),
    (Pack::Pinochle, 24, "9 J Q K 10 A", &[]),
    (Pack::Tarot, 78, "1..10 J N Q K", &[Jack, Knight, Queen, King]),
];

impl Pack {
    /// How many copies it has of each card.
    pub(crate) fn copies(self) -> usize {
        if self == Self::Pinochle { 2 } else { 1 }
    }

    /// The number of its distinct cards, if that is fixed.
    pub(crate) fn size(self) -> Option<u32> {
        REAL_PACKS.iter().find(|real| real.0 == self).map(|real| real.1)
    }

    pub(super) fn is_spanish(self) -> bool {
        matches!(self, Self::Spanish40 | Self::Spanish48)
    }

    pub(super) fn ranks(self) -> Option<Ranks> {
        let &(_, _, names, courts) = REAL_PACKS.iter().find(|real| real.0 == self)?;
        let mut ranks = Ranks::parse(names).ok()?.0.to_vec();
        // The courts count on from the first of them.
        let first = ranks.len() - courts.len();
        for (&figure, later) in courts.iter().zip(0..) {
            let value = ranks[first].value + later;
            let rank = &mut ranks[first + later as usize];
            (rank.figure, rank.value) = (Some(figure), value);
        }
        Some(Ranks(ranks.into()))
    }
}

/// Its name, as `--pack` takes it.
impl fmt::Display for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One rank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Rank {
    /// Digits or letters.
    pub(super) name: String,
    figure: Option<Figure>,
    /// What it counts: its number; 1, 11, 12 or 13 for A, J, Q or K; else one more than the last.
    pub(super) value: u32,
}

impl Rank {
    fn is_number(&self) -> bool {
        self.name.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether only this pack knows it by its name.
    pub(super) fn is_own(&self) -> bool {
        self.figure.is_none() && !self.is_number()
    }

    pub(super) fn is_court(&self) -> bool {
        self.is_own() || self.figure.is_some_and(|figure| figure != Ace)
    }

    /// The rank called `word`, which follows one that counts `before`.
    fn named(word: &str, before: u32) -> Result<Self, String> {
        let (name, figure, value) = match atoms(&folded(word), &[]).as_deref() {
            Ok(&[Atom::Rank(value @ ..1_000_000)]) => (value.to_string(), None, value as u32),
            Ok(&[Atom::Figure(figure)]) if figure != Knight => {
                (figure.letter().into(), Some(figure), figure.number().unwrap_or(0))
            }
            known => {
                let taken = known.is_ok_and(|atoms| atoms.len() < 2 && word.len() > 1)
                    || matches!(&*folded(word), "and" | "the");
                if taken || word.len() > MAX_NAME || !word.chars().all(char::is_alphabetic) {
                    return Err(format!(
                        "{} cannot name a rank; use a number, or a few letters such as J or Ober",
                        quoted(word)
                    ));
                }
                (word.to_ascii_uppercase(), None, before + 1)
            }
        };
        Ok(Self { name, figure, value })
    }
}

/// Different ranks, from low to high.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Ranks(pub(super) Arc<[Rank]>);

impl Ranks {
    /// The ranks that `text` lists: `7 8 9 10 J Q K A`, `7..10,J,Q,K,A` or `789TJQKA`.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut ranks: Vec<Rank> = Vec::new();
        for word in words(text) {
            let rank = Rank::named(&word, ranks.last().map_or(0, |rank| rank.value))?;
            if ranks.iter().any(|other| folded(&other.name) == folded(&rank.name)) {
                return Err(format!("the rank {} is named twice", rank.name));
            }
            if ranks.len() == MAX_RANKS {
                return Err(format!("a suit may have up to {MAX_RANKS} named ranks"));
            }
            ranks.push(rank);
        }
        let none = "no rank is named; list them from low to high, as in 7 8 9 10 J Q K A";
        if ranks.is_empty() { Err(none.into()) } else { Ok(Self(ranks.into())) }
    }

    #[inline]
    pub(super) fn place(&self, fits: impl Fn(&Rank) -> bool) -> Option<u32> {
        self.0.iter().position(fits).map(|place| place as u32)
    }

    /// The place of the rank that has this number, or else of the figure that counts as much.
    pub(super) fn numbered(&self, number: u64) -> Option<u32> {
        let counts = |rank: &Rank| u64::from(rank.value) == number;
        let figure = || self.place(|rank| counts(rank) && rank.figure.is_some());
        self.place(|rank| counts(rank) && rank.is_number()).or_else(figure)
    }

    /// The place of `figure`. Where there is no A, the 1 is the ace.
    pub(super) fn figure(&self, figure: Figure) -> Option<u32> {
        let one = || self.numbered(1).filter(|_| figure == Ace);
        self.place(|rank| rank.figure == Some(figure)).or_else(one)
    }
}

/// A word for each rank of `text`. A range of numbers is written out, until it has too many.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c| c == '<' || is_gap(c)).filter(|word| !word.is_empty()).collect_vec();
    // A suit of one rank is less likely than ranks that are run together.
    if let [word] = words[..]
        && word.len() > 2
        && word.replace("10", "").chars().all(|c| "123456789TJQKAtjqka".contains(c))
    {
        return word.replace("10", "T").chars().map(String::from).collect();
    }
    let range = |word: &str| {
        let (low, high) = word.split_once("..").or_else(|| word.split_once('-'))?;
        let range = number(low.as_bytes())?..=number(high.as_bytes())?;
        (!range.is_empty()).then(|| range.take(MAX_RANKS + 1).map(|it| it.to_string()).collect())
    };
    let ranks = words.into_iter().flat_map(|word| range(word).unwrap_or_else(|| vec![word.into()]));
    ranks.take(MAX_RANKS + 1).collect()
}

/// The names, as [`parse`](Self::parse) reads them.
impl fmt::Display for Ranks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            // Alone, a long name would be read as several ranks.
            [only] if only.is_number() && only.name.len() > 2 => write!(f, "{0}..{0}", only.name),
            ranks => ranks.iter().map(|rank| &rank.name).format(" ").fmt(f),
        }
    }
}
