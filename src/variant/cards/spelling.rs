//! The ways in which people spell ranks, suits and jokers. Nothing here knows a deck.

use unicode_normalization::UnicodeNormalization;

use crate::words::quoted;

/// The letters of the suits in order. None of them is also one of the usual ranks.
pub(super) const SUIT_LETTERS: &[u8] = b"CDHSBEFGILMNPRUVWXYZ";

/// Bastos, oros, copas and espadas, in the places of the suits that came from them.
pub(super) const SPANISH_LETTERS: &[u8] = b"BOCE";

/// The usual letter of `suit`, or `?` past the last that has one.
pub(crate) fn suit_letter(suit: u32) -> char {
    SUIT_LETTERS.get(suit as usize).map_or('?', |&letter| letter.into())
}

/// A rank that has a name as well as a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    Ace,
    Jack,
    Knight,
    Queen,
    King,
}

impl Figure {
    /// Its number in the usual deck.
    #[inline]
    pub(super) fn number(self) -> Option<u32> {
        [Some(1), Some(11), None, Some(12), Some(13)][self as usize]
    }

    pub(super) fn letter(self) -> char {
        ['A', 'J', 'N', 'Q', 'K'][self as usize]
    }
}

/// The smallest piece of a card's name that has a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atom {
    /// A number, saturating.
    Rank(u64),
    Figure(Figure),
    /// A rank that only its deck knows by name, by its place from 0.
    Own(u32),
    Suit(u32),
    Joker,
    /// Which of two jokers is meant, from 1: the little black one or the big red one.
    Shade(u64),
    /// The back of a card.
    Down,
}

impl Atom {
    pub(super) fn is_rank(self) -> bool {
        matches!(self, Rank(_) | Self::Figure(_) | Self::Own(_))
    }
}

use Atom::{Down, Joker, Rank, Shade, Suit};
use Figure::{Ace, Jack, King, Knight, Queen};

/// Spellings in lower case, separated by spaces, and what they stand for.
pub(super) type Spellings = &'static [(&'static str, &'static [Atom])];

const SPELLINGS: Spellings = &[
    ("a ace", &[Atom::Figure(Ace)]),
    ("two deuce", &[Rank(2)]),
    ("three", &[Rank(3)]),
    ("four", &[Rank(4)]),
    ("five", &[Rank(5)]),
    ("six", &[Rank(6)]),
    ("seven", &[Rank(7)]),
    ("eight", &[Rank(8)]),
    ("nine", &[Rank(9)]),
    ("t ten", &[Rank(10)]),
    ("j jack knave", &[Atom::Figure(Jack)]),
    ("knight", &[Atom::Figure(Knight)]),
    ("q queen", &[Atom::Figure(Queen)]),
    ("k king", &[Atom::Figure(King)]),
    ("club clubs clubsuit ♣ ♧ 梅花 草花", &[Suit(0)]),
    ("diamond diamonds diams diamondsuit vardiamondsuit ♦ ♢ ◊ ◇ ◆ ⬥ ⬦ ⋄", &[Suit(1)]),
    ("方块 方塊 方片 方砖 方磚 階磚", &[Suit(1)]),
    ("heart hearts heartsuit varheartsuit ♥ ♡ ❤ 红桃 紅桃 红心 紅心", &[Suit(2)]),
    ("spade spades spadesuit ♠ ♤ 黑桃 葵扇", &[Suit(3)]),
    ("joker 鬼牌 🃟", &[Joker]),
    ("black little small", &[Shade(1)]),
    ("red big", &[Shade(2)]),
    ("小王 小鬼 🃏", &[Shade(1), Joker]),
    ("大王 大鬼 🂿", &[Shade(2), Joker]),
    ("? down facedown face-down 🂠", &[Down]),
    ("of _ - – — \\ $ & ~", &[]),
];

/// A suit that no deck has.
const FOREIGN: u32 = u32::MAX;

/// What a Spanish pack adds. Its `C` is copas, so the letters of the French suits would mislead.
pub(super) const SPANISH: Spellings = &[
    ("as", &[Atom::Figure(Ace)]),
    ("sota", &[Atom::Figure(Jack)]),
    ("caballo n", &[Atom::Figure(Knight)]),
    ("rey", &[Atom::Figure(King)]),
    ("b basto bastos batons", &[Suit(0)]),
    ("o oro oros coins", &[Suit(1)]),
    ("c copa copas cups", &[Suit(2)]),
    ("e espada espadas swords", &[Suit(3)]),
    ("d h s", &[Suit(FOREIGN)]),
    ("de", &[]),
];

/// What a tarot pack adds. Its trumps stand where jokers do, with the fool last.
pub(super) const TAROT: Spellings = &[
    ("page valet", &[Atom::Figure(Jack)]),
    ("n cavalier", &[Atom::Figure(Knight)]),
    ("wands batons", &[Suit(0)]),
    ("coins pentacles", &[Suit(1)]),
    ("cups", &[Suit(2)]),
    ("swords", &[Suit(3)]),
    ("trump atout", &[Joker]),
    ("fool excuse joker 🃠", &[Joker, Rank(22)]),
];

/// Whether `c` parts two words. A space may stand inside a name, as in `A ♥`, and any other gap ends it.
#[inline]
pub(super) fn is_gap(c: char) -> bool {
    const STOPS: &str = ",;|/+＋·•()[]{}\"'`，；、。｜／（）［］｛｝【】「」『』《》“”‘’«»＂＇";
    !c.is_ascii_alphanumeric() && (c.is_whitespace() || STOPS.contains(c))
}

/// `word` in lower case and ordinary width, without invisible marks or a closing full stop.
pub(super) fn folded(word: &str) -> String {
    let invisible = |c: &char| {
        matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    let mut word: String =
        word.nfkc().filter(|c| !invisible(c)).flat_map(char::to_lowercase).collect();
    word.truncate(word.trim_end_matches('.').len());
    word
}

/// The value of `digits`, saturating, if that is all they are.
#[inline]
pub(super) fn number(digits: &[u8]) -> Option<u64> {
    let append = |value: u64, digit: &u8| {
        let shifted = digit.is_ascii_digit().then(|| value.saturating_mul(10))?;
        Some(shifted.saturating_add((digit - b'0').into()))
    };
    digits.iter().try_fold(0, append).filter(|_| !digits.is_empty())
}

/// The suit whose letter, in either case, this is.
#[inline]
pub(super) fn lettered(letter: u8) -> Option<u32> {
    SUIT_LETTERS.iter().position(|&known| known == letter.to_ascii_uppercase()).map(|i| i as u32)
}

/// The atoms of a [`folded`] word, each the longest that fits, or why it has none.
/// A pack's `own` spellings go before the usual ones.
pub(super) fn atoms(word: &str, own: Spellings) -> Result<Vec<Atom>, &'static str> {
    if word == "_" {
        return Ok(vec![Down]);
    }
    let (mut atoms, mut rest) = (Vec::new(), word);
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let spelt = SPELLINGS
            .iter()
            .chain(own)
            .flat_map(|&(spellings, atoms)| spellings.split(' ').map(move |text| (text, atoms)))
            .filter(|(text, _)| rest.starts_with(text))
            .max_by_key(|(text, _)| text.len());
        let length = if let Some(rank) = number(&rest.as_bytes()[..digits]) {
            atoms.push(Rank(rank));
            digits
        } else if let Some((text, meaning)) = spelt {
            atoms.extend(meaning);
            text.len()
        } else if first.is_whitespace() {
            first.len_utf8()
        } else if let Some(suit) = lettered(rest.as_bytes()[0]) {
            atoms.push(Suit(suit));
            1
        } else {
            atoms.extend(pictured(first)?);
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    Ok(atoms)
}

pub(super) const UNKNOWN: &str = "is not a card; write a rank and a suit, such as AS, 10H or KD";

/// A card of Unicode's Playing Cards block, which has a row of 16 for each suit.
fn pictured(c: char) -> Result<[Atom; 2], &'static str> {
    let offset = u32::from(c).checked_sub(0x1F0A0).filter(|&offset| offset < 64).ok_or(UNKNOWN)?;
    let rank = match offset % 16 {
        1 => Atom::Figure(Ace),
        number @ 2..=10 => Rank(number.into()),
        court @ 11..=14 => Atom::Figure([Jack, Knight, Queen, King][court as usize - 11]),
        _ => return Err(UNKNOWN),
    };
    Ok([rank, Suit(3 - offset / 16)])
}

/// The suits that `text` lists, by letter, symbol or name: `CDHS`, `♣ < ♦ < ♥ < ♠`, or the Spanish
/// `OCEB`, which its `O` gives away.
pub(crate) fn parse_suits(text: &str) -> Result<Vec<u32>, String> {
    let list = |own| {
        let mut suits = Vec::new();
        for word in folded(text).split(|c| c == '<' || is_gap(c)) {
            for atom in atoms(word, own).ok()? {
                let Suit(suit) = atom else { return None };
                suits.push(Some(suit).filter(|&suit| suit != FOREIGN)?);
            }
        }
        Some(suits).filter(|suits| !suits.is_empty())
    };
    let suits = [&[], SPANISH, TAROT].into_iter().find_map(list);
    suits.ok_or_else(|| format!("{} is not a list of suits, such as CDHS", quoted(text)))
}
