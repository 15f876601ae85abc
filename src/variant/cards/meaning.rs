//! Which cards of one deck a word stands for, or why it stands for none.

use itertools::Itertools;

use super::pack::REAL_PACKS;
use super::spelling::Atom::{self, Down, Joker, Own, Rank, Shade, Suit};
use super::spelling::{Figure, SPANISH, TAROT, UNKNOWN, atoms, folded, lettered, number};
use super::{Card, Notation, Pack};

/// A card or a back, and whether it says `joker` in a deck that has several.
pub(super) type Meaning = (Option<Card>, bool);

impl Notation {
    #[inline]
    pub(super) fn numbered(&self, number: u64) -> Option<Card> {
        let index = u32::try_from(number.checked_sub(self.first.into())?).ok()?;
        (index < self.deck.len()).then_some(Card(index))
    }

    /// The card of `suit` whose place in it, from 1, is `place`.
    #[inline]
    pub(super) fn placed(&self, suit: u32, place: u64) -> Option<Card> {
        self.deck.card(suit, u32::try_from(place.checked_sub(1)?).ok()?)
    }

    /// The atoms of a folded `word` in this deck. Where a suit is awaited, a letter is one.
    pub(super) fn atoms(&self, word: &str, awaits_suit: bool) -> Result<Vec<Atom>, &'static str> {
        let spellings = match self.deck.pack() {
            Some(Pack::Tarot) => TAROT,
            Some(pack) if pack.is_spanish() => SPANISH,
            _ => &[],
        };
        let ranks = self.deck.ranks.iter().flat_map(|ranks| &*ranks.0).zip(0..);
        let own = ranks.filter(|(rank, _)| rank.is_own() && !awaits_suit);
        let own = own.map(|(rank, place)| (folded(&rank.name), Own(place))).collect_vec();
        let rank_first = own.iter().map(|(name, rank)| (word.strip_prefix(name), rank));
        let suit_first = own.iter().map(|(name, rank)| (word.strip_suffix(name), rank));
        let mut splits = rank_first.chain(suit_first);
        let found = splits.find_map(|(rest, &rank)| match atoms(rest?, spellings).ok()?[..] {
            [] => Some(vec![rank]),
            [suit @ Suit(_)] => Some(vec![rank, suit]),
            _ => None,
        });
        found.map_or_else(|| atoms(word, spellings), Ok)
    }

    /// A card of a numbered deck, or a back.
    pub(super) fn read_number(&self, name: &str) -> Result<Option<Card>, String> {
        // Spreadsheets and data frames turn a column of whole numbers into `59.0`.
        let whole = name.split_once('.').filter(|(_, rest)| number(rest.as_bytes()) == Some(0));
        let whole = whole.map_or(name, |(whole, _)| whole);
        if let Some(card) = number(whole.as_bytes()).and_then(|number| self.numbered(number)) {
            return Ok(Some(card));
        }
        let unsuited = self.deck.suits().is_none() && self.deck.pack().is_none();
        let hint = match atoms(name, &[]).as_deref() {
            Ok([Down]) => return Ok(None),
            Ok([Rank(0)]) => " (‹first=0› starts them at 0)".into(),
            Ok([rank, Suit(_)] | [Suit(_), rank]) if unsuited && rank.is_rank() => {
                self.pack_hint().unwrap_or(" (‹suits=4› gives them suits)".into())
            }
            _ => self.pack_hint().filter(|_| number(name.as_bytes()).is_none()).unwrap_or_default(),
        };
        let (first, last) = (self.first, self.deck.size() + self.first - 1_u32);
        Err(format!("is not in the deck, whose cards are the numbers {first} to {last}{hint}"))
    }

    /// Names the real packs of this size, for a deck that was given by its size alone.
    fn pack_hint(&self) -> Option<String> {
        let size = self.deck.len() - self.deck.jokers();
        let fit = REAL_PACKS
            .iter()
            .filter(|(pack, own, ..)| [*own, own * pack.copies() as u32].contains(&size));
        let packs = fit.map(|(pack, ..)| format!("‹pack={pack}›")).join(" or ");
        let is_plain = self.deck.ranks.is_none() && self.deck.pack().is_none();
        (is_plain && !packs.is_empty())
            .then(|| format!(" (for a real pack of {size} cards, try {packs})"))
    }

    /// The cards and backs that `atoms` spell, in a deck of so many `suits`.
    pub(super) fn read_atoms(&self, atoms: &[Atom], suits: u32) -> Result<Vec<Meaning>, String> {
        let (jokers, trumps) = (self.deck.jokers(), self.deck.has_trumps());
        // Card services write the jokers X1 and X2, and tarot players the trumps T1 to T21.
        let mut atoms = match *atoms {
            [Suit(x), which @ Rank(_)] if Some(x) == lettered(b'X') && x >= suits => {
                &[Joker, which]
            }
            [Rank(10), which @ Rank(_)] if trumps => &[Joker, which],
            _ => atoms,
        };
        // Most letters name a suit in some deck, so any word would pass for ranks and suits.
        if atoms.len() != 2 && atoms.iter().any(|a| matches!(*a, Suit(s) if s >= suits.max(4))) {
            return Err(UNKNOWN.into());
        }
        let mut cards = Vec::new();
        while !atoms.is_empty() {
            let mut bare = false;
            let (card, rest) = match *atoms {
                [Down, ..] => (None, 1),
                [rank, Suit(suit), ..] | [Suit(suit), rank, ..] if rank.is_rank() => {
                    (Some(self.suited(suit, rank, suits)?), 2)
                }
                [Joker, Rank(which), ..] => (Some(self.joker(which, suits)?), 2),
                [Joker | Shade(_), ..] if trumps => {
                    return Err("needs the number of a trump, as in TRUMP5".into());
                }
                [Shade(which), Joker, ..] if jokers > 1 => (Some(self.joker(which, suits)?), 2),
                [Shade(_), Joker, ..] => (Some(self.joker(1, suits)?), 2),
                [Joker, ..] => {
                    bare = jokers > 1;
                    (Some(self.joker(1, suits)?), 1)
                }
                [rank] if rank.is_rank() => return Err("has a rank left over".into()),
                [Suit(_)] => return Err("has a suit left over".into()),
                _ => return Err(UNKNOWN.into()),
            };
            cards.push((card, bare));
            atoms = &atoms[rest..];
        }
        Ok(cards)
    }

    fn suited(&self, suit: u32, rank: Atom, suits: u32) -> Result<Card, String> {
        let deck = &self.deck;
        if suit >= suits {
            let letters: String = (0..suits).map(|suit| deck.suit_letter(suit)).collect();
            let spanish = deck.pack().is_some_and(Pack::is_spanish);
            let words = if spanish { " (bastos, oros, copas, espadas)" } else { "" };
            return Err(format!("is not in the deck, whose suits are {letters}{words}"));
        }
        let place = match rank {
            // Card services write the ten as 0, but someone who counts from 0 means the ace.
            Rank(0) if self.first == 1 => deck.rank_numbered(0).or_else(|| deck.rank_numbered(10)),
            Rank(number) => deck.rank_numbered(number),
            Atom::Figure(figure) => deck.rank_of(figure),
            Own(place) => Some(place),
            _ => None,
        };
        place.and_then(|place| deck.card(suit, place)).ok_or_else(|| match rank {
            Rank(0) => "has rank 0, but ranks start at the ace, and a ten is 10 or T".into(),
            Atom::Figure(Figure::Knight) => {
                "is a knight, which Unicode has between jack and queen but this deck has not".into()
            }
            _ => format!("is not in the deck of {deck}{}", self.pack_hint().unwrap_or_default()),
        })
    }

    /// Joker number `which`, from 1.
    fn joker(&self, which: u64, suits: u32) -> Result<Card, String> {
        self.placed(suits, which).ok_or_else(|| match (self.deck.jokers(), &self.deck.ranks) {
            (0, None) => "is not in the deck, which has no jokers (‹deck=54› has two)".into(),
            (0, _) => "is not in the deck, which has no jokers (‹jokers=2› adds two)".into(),
            _ => format!("is not in the deck of {}", self.deck),
        })
    }
}
