//! The one parser of cards, for the command line and for files.
//!
//! Text is cut into words. A word is one or more whole cards (`10H`, `红桃10红心K`), or half of
//! one, which the next word must complete (`A ♥`, `ten of hearts`). Half a card never borrows from
//! a longer word, so a typing mistake is reported and does not shift the cards after it.

use super::spelling::Atom::{self, Joker, Rank, Shade, Suit};
use super::spelling::{Figure, UNKNOWN, folded, is_gap, number};
use super::{Card, Notation};
use crate::words::quoted;
use crate::{Error, Result};

/// One place of a list as it was typed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Typed<'a> {
    /// The words that it came from.
    pub(crate) token: &'a str,
    /// `None` for the back of a card.
    pub(crate) card: Option<Card>,
    pub(crate) turn: u32,
    /// Whether it says `joker` in a deck with several, so that `card` is not yet settled.
    bare: bool,
}

impl Typed<'_> {
    /// The card, where the way it lies has no meaning.
    #[inline]
    pub(crate) fn plain(self) -> Result<Card> {
        match self.card {
            Some(card) if self.turn == 0 => Ok(card),
            Some(_) => Err(refuse(self.token, "is turned, which only a shown card can be")),
            None => Err(refuse(self.token, "is face down, which only a shown card can be")),
        }
    }
}

#[cold]
pub(crate) fn refuse(token: &str, cause: &str) -> Error {
    Error::Invalid(format!("{} {cause}", quoted(token)))
}

/// What a list of cards is, as far as that can tell jokers apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    /// Any card may come again, so nothing can be inferred.
    WithCopies,
    /// Different cards in an order: a bare joker is the only one that is not named.
    Row,
    /// Different cards in no order: bare jokers are all those that are not named.
    Set,
    /// Different cards, of which the jokers act alike: a bare joker is the next that is not named.
    JokersAlike,
}

impl Notation {
    /// The cards that `text` lists, in order, however they are typed: `10H`, `th`, `♥10`,
    /// `ten of hearts`, `红桃10` and `🂺` are one card. An error names the token and the cause.
    ///
    /// Repeats are not refused here, since a deck may have copies.
    pub fn parse_cards(&self, text: &str) -> Result<Vec<Card>> {
        let mut cards = Vec::new();
        self.read(text, |typed| typed.plain().map(|card| cards.push(card)))?;
        Ok(cards)
    }

    /// Gives `take` each place that `text` lists. Clean names cost no allocation.
    #[inline]
    pub(crate) fn read<'a>(
        &self,
        text: &'a str,
        mut take: impl FnMut(Typed<'a>) -> Result<()>,
    ) -> Result<()> {
        self.scan(text, |typed| if typed.bare { Err(self.which_joker(typed)) } else { take(typed) })
    }

    /// The places that `text` lists, with each bare joker settled as far as `list` allows.
    pub(crate) fn read_list<'a>(&self, text: &'a str, list: List) -> Result<Vec<Typed<'a>>> {
        let mut places = Vec::new();
        self.scan(text, |typed| {
            places.push(typed);
            Ok(())
        })?;
        let (bare, named): (Vec<_>, Vec<_>) = places.iter_mut().partition(|typed| typed.bare);
        let (Some(first), Some(suit)) = (bare.first(), self.deck.suits()) else {
            return Ok(places);
        };
        let jokers = (0..self.deck.jokers()).filter_map(|rank| self.deck.card(suit, rank));
        let free = jokers.filter(|&joker| named.iter().all(|typed| typed.card != Some(joker)));
        let free: Vec<_> = free.take(bare.len() + 1).collect();
        let settled = match list {
            List::WithCopies => false,
            _ if bare.len() > free.len() => {
                let cause = format!("is one too many: the deck has {} jokers", self.deck.jokers());
                return Err(refuse(bare[free.len()].token, &cause));
            }
            List::Row => free.len() == 1,
            List::Set => free.len() == bare.len(),
            List::JokersAlike => true,
        };
        if !settled {
            return Err(self.which_joker(**first));
        }
        for (typed, joker) in bare.into_iter().zip(free) {
            (typed.card, typed.bare) = (Some(joker), false);
        }
        Ok(places)
    }

    #[cold]
    fn which_joker(&self, bare: Typed) -> Error {
        let cause = match self.deck.jokers() {
            2 => "could be either joker; write JOKER1 or JOKER2".into(),
            last => format!("could be any of JOKER1 to JOKER{last}; say which"),
        };
        refuse(bare.token, &cause)
    }

    /// [`read`](Self::read), but lets bare jokers through.
    #[inline]
    fn scan<'a>(
        &self,
        mut text: &'a str,
        mut take: impl FnMut(Typed<'a>) -> Result<()>,
    ) -> Result<()> {
        loop {
            text = text.trim_start_matches(is_gap);
            let (token, rest) = first_word(text);
            text = match self.clean_place(token.as_bytes()) {
                Some((card, turn)) => {
                    take(Typed { token, card, turn, bare: false }).map(|()| rest)?
                }
                None if token.is_empty() => return Ok(()),
                None if matches!(&*folded(token), "" | "and" | "the") => rest,
                None => match self.lettered_suits() {
                    Some(suits) => self.read_name(text, suits, &mut take)?,
                    None => self.read_numbers(token, &mut take).map(|()| rest)?,
                },
            };
        }
    }

    /// The card or back, and the turn, of a place written as the library writes it.
    #[inline]
    fn clean_place(&self, place: &[u8]) -> Option<(Option<Card>, u32)> {
        let (name, turn) = match *place {
            [ref name @ .., b':', digit @ b'0'..=b'9'] => (name, (digit - b'0').into()),
            _ => (place, 0),
        };
        Some((if name == b"?" { None } else { Some(self.clean(name)?) }, turn))
    }

    /// The card whose [`name`](Self::name) this is.
    #[inline]
    fn clean(&self, name: &[u8]) -> Option<Card> {
        let Some(suits) = self.lettered_suits() else { return self.numbered(number(name)?) };
        if let Some(which) = name.strip_prefix(b"JOKER").and_then(number) {
            return self.placed(suits, which).filter(|_| !self.deck.has_trumps());
        }
        let (&letter, rank) = name.split_last()?;
        let letters = &self.deck.suit_letters()[..suits as usize];
        let suit = letters.iter().position(|&known| known == letter.to_ascii_uppercase())? as u32;
        let rank = match (&self.deck.ranks, rank) {
            (Some(ranks), _) => ranks.place(|known| known.name.as_bytes() == rank)?,
            (_, b"A") => self.deck.rank_of(Figure::Ace)?,
            (_, b"J") => self.deck.rank_of(Figure::Jack)?,
            (_, b"Q") => self.deck.rank_of(Figure::Queen)?,
            (_, b"K") => self.deck.rank_of(Figure::King)?,
            (_, digits) => self.deck.rank_numbered(number(digits)?)?,
        };
        self.deck.card(suit, rank)
    }

    /// Reads one `word` in a numbered deck.
    fn read_numbers<'a>(&self, word: &'a str, take: Take<'a, '_>) -> Result<()> {
        // Between numbers a dash parts cards, as in `59-87-27`. Before one it is a minus sign.
        let parts: Vec<_> = word.split(['-', '–', '—']).collect();
        if parts.iter().all(|part| part.is_empty()) {
            return Ok(());
        }
        let is_whole = parts.contains(&"") || folded(word) == "face-down";
        for token in if is_whole { vec![word] } else { parts } {
            let (name, turn) = turned(token)?;
            let card = self.read_number(&name).map_err(|cause| refuse(token, &cause))?;
            take(Typed { token, card, turn: turn.unwrap_or(0), bare: false })?;
        }
        Ok(())
    }

    /// Reads the first word of `text`, with the next if that completes it, and gives the rest.
    fn read_name<'a>(&self, text: &'a str, suits: u32, take: Take<'a, '_>) -> Result<&'a str> {
        let (mut atoms, mut turn, mut rest) = self.word(text, false)?;
        if let (&[first], None) = (&atoms[..], turn)
            && let (next, its_turn, after) = self.next_word(rest, first.is_rank())?
            && let [second] = next[..]
            && self.completes(first, second, after)
        {
            (atoms, turn, rest) = (vec![first, second], its_turn, after);
        }
        let token = &text[..text.len() - rest.len()];
        let cards = match atoms[..] {
            [rank] if rank.is_rank() => {
                Err("is a rank with no suit; a bare number is a card only in a numbered deck"
                    .into())
            }
            [Suit(_)] => Err("is a suit with no rank".into()),
            [Shade(_)] => Err(UNKNOWN.into()),
            _ => self.read_atoms(&atoms, suits),
        };
        let cards = cards.map_err(|cause| refuse(token, &cause))?;
        if turn.is_some() && cards.len() != 1 {
            return Err(refuse(token, "gives an orientation, which belongs to exactly one card"));
        }
        for (card, bare) in cards {
            take(Typed { token, card, turn: turn.unwrap_or(0), bare })?;
        }
        Ok(rest)
    }

    /// The atoms and any turn of the first word of `text`, and the rest.
    fn word<'a>(&self, text: &'a str, awaits_suit: bool) -> Result<Word<'a>> {
        let (token, rest) = first_word(text);
        let (name, turn) = turned(token)?;
        Ok((self.atoms(&name, awaits_suit).map_err(|cause| refuse(token, cause))?, turn, rest))
    }

    /// The next [`word`](Self::word) of a name, past any such as `of`. At its end there are no atoms.
    fn next_word<'a>(&self, mut text: &'a str, awaits_suit: bool) -> Result<Word<'a>> {
        loop {
            match self.word(text.trim_start(), awaits_suit)? {
                (atoms, None, rest) if atoms.is_empty() && rest.len() < text.len() => text = rest,
                word => return Ok(word),
            }
        }
    }

    /// Whether two lone atoms, with the text `after` them, make one card.
    fn completes(&self, first: Atom, second: Atom, after: &str) -> bool {
        match (first, second) {
            (rank, Suit(_)) | (Suit(_), rank) => rank.is_rank(),
            // A number that a suit follows is a rank, and not the number of the joker.
            (Joker, Rank(_)) => {
                !self.next_word(after, false).is_ok_and(|(next, ..)| matches!(next[..], [Suit(_)]))
            }
            pair => matches!(pair, (Shade(_), Joker)),
        }
    }
}

type Take<'a, 'b> = &'b mut dyn FnMut(Typed<'a>) -> Result<()>;
type Word<'a> = (Vec<Atom>, Option<u32>, &'a str);

/// `text` up to its first gap, and from there on.
#[inline]
fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(is_gap).unwrap_or(text.len()))
}

/// The [`folded`] name in `token`, and any orientation after it.
fn turned(token: &str) -> Result<(String, Option<u32>)> {
    let word = folded(token);
    let Some((name, turn)) = word.split_once(':') else { return Ok((word, None)) };
    match number(turn.as_bytes()).and_then(|turn| u32::try_from(turn).ok()) {
        Some(turn) if !name.is_empty() => Ok((name.into(), Some(turn))),
        _ => Err(refuse(
            token,
            "needs a card before the colon and an orientation after it, as in 7S:1",
        )),
    }
}
