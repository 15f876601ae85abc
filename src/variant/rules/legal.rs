//! Which plays are legal, and which layouts look alike to the guesser.

use itertools::{Itertools, iproduct};

use super::{Chooser, Heckler, Laid, Layout, Message, Play, Rules, Situation, take};
use crate::Result;
use crate::cards::{Card, Notation};

/// The way in which a play breaks the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Illegal {
    /// It shows or hides the wrong number of cards.
    WrongCount,
    /// It uses a card that was not dealt.
    ForeignCard(Card),
    /// It uses a card more often than it was dealt.
    RepeatedCard(Card),
    /// It lays a card face down where that is not allowed.
    FaceDown,
    /// It turns a card to an orientation that the rules do not have.
    Orientation,
    /// It hides other cards than the audience picked.
    IgnoredPick,
    /// Its first card is not of the hidden card's suit.
    BrokenSignal,
    /// It does not leave one plain gap for each hidden card.
    Gaps,
    /// The user's own rule does not allow it.
    OwnRule,
}

impl Illegal {
    /// The fault in words.
    pub fn to_text(self, notation: &Notation) -> String {
        match self {
            Self::WrongCount => "it shows or hides the wrong number of cards".into(),
            Self::ForeignCard(card) => format!("{} is not in the hand", notation.name(card)),
            Self::RepeatedCard(card) => format!("{} is used too often", notation.name(card)),
            Self::FaceDown => "a card lies face down, which needs ‹face_down›".into(),
            Self::Orientation => "a card is turned in more ways than ‹orientations› allows".into(),
            Self::IgnoredPick => "it does not hide what the audience picked".into(),
            Self::BrokenSignal => "the first card is not of the hidden card's suit".into(),
            Self::Gaps => "it needs one `?`, not turned, for each hidden card".into(),
            Self::OwnRule => "the ‹rule› does not allow it".into(),
        }
    }
}

impl Rules {
    /// How `play` breaks the rules in `situation`, or `None` if the assistant may make it.
    ///
    /// The cards that lie face down are whichever of the hand are neither face up nor hidden.
    ///
    /// # Errors
    ///
    /// [`UserCode`](crate::Error::UserCode) if the code of the [`rule`](Self::rule) fails.
    #[inline]
    pub fn violation(&self, situation: &Situation, play: &Play) -> Result<Option<Illegal>> {
        if let Err(illegal) = self.check_built_in(situation, play) {
            return Ok(Some(illegal));
        }
        Ok((!self.allows(play)?).then_some(Illegal::OwnRule))
    }

    #[inline]
    fn check_built_in(&self, situation: &Situation, play: &Play) -> Result<(), Illegal> {
        self.check_form(&play.message)?;
        if play.hidden.len() != self.hidden() {
            return Err(Illegal::WrongCount);
        }
        let (hand, mut used) = (situation.hand(), 0);
        for card in play.message.cards().chain(play.hidden.iter().copied()) {
            if !take(hand, card, &mut used) {
                return Err(match hand.contains(&card) {
                    true => Illegal::RepeatedCard(card),
                    false => Illegal::ForeignCard(card),
                });
            }
        }
        if self.chooser() == Chooser::Audience
            && !situation.picked().eq(play.hidden.iter().copied())
        {
            return Err(Illegal::IgnoredPick);
        }
        let first = play.message.cards().next();
        if first.and_then(|card| self.signalled(card)) != self.signalled(play.hidden[0]) {
            return Err(Illegal::BrokenSignal);
        }
        Ok(())
    }

    /// The part of [`violation`](Self::violation) that needs no hand: the length, backs and turns.
    #[inline]
    pub(crate) fn check_form(&self, message: &Message) -> Result<(), Illegal> {
        let places = message.places();
        let backs = || places.iter().filter(|laid| laid.card().is_none());
        let gaps = self.places() - self.shown();
        if places.len() != self.places() {
            Err(Illegal::WrongCount)
        } else if gaps > 0 && !backs().copied().eq(std::iter::repeat_n(Laid::DOWN, gaps)) {
            Err(Illegal::Gaps)
        } else if gaps == 0 && !self.face_down() && backs().next().is_some() {
            Err(Illegal::FaceDown)
        } else if places.iter().any(|laid| laid.turn() >= self.orientations()) {
            Err(Illegal::Orientation)
        } else {
            Ok(())
        }
    }

    /// Whether some hand can show `message`. A decoder has no answer to any other.
    #[inline]
    pub(crate) fn can_show(&self, message: &Message) -> bool {
        let in_deck = |card: Card| {
            card.0 < self.deck().len()
                && message.cards().filter(|&other| other == card).count() <= self.copies()
        };
        self.check_form(message).is_ok() && message.cards().all(in_deck)
    }

    /// `message` as the guesser sees it. A circle loses its starting point: it is read from the
    /// place that makes it lexicographically least.
    #[inline]
    pub fn seen(&self, mut message: Message) -> Message {
        if self.layout() == Layout::Circle {
            let start = least_rotation(&message.0);
            message.0.rotate_left(start);
        }
        message
    }

    /// Every row that the guesser may be faced with when `message` is laid, once each and as
    /// [`seen`](Self::seen). The first is the layout untouched, and with no heckler it is the only.
    pub fn views(&self, message: &Message) -> Vec<Message> {
        let len = message.0.len();
        let changed = |change: &dyn Fn(&mut [Laid])| {
            let mut message = message.clone();
            change(&mut message.0);
            message
        };
        let pairs = (0..len).tuple_combinations::<(usize, usize)>();
        let swapped = |(a, b): (usize, usize)| changed(&|row| row.swap(a, b));
        let round = self.layout() == Layout::Circle;
        let heckled: Vec<Message> = match self.heckler() {
            Heckler::None => Vec::new(),
            Heckler::Neighbours => pairs
                .filter(|&(a, b)| b == a + 1 || (round && b - a == len - 1))
                .map(swapped)
                .collect(),
            Heckler::Swap => pairs.map(swapped).collect(),
            Heckler::Move => pairs
                .flat_map(|(a, b)| [1, b - a].map(|by| changed(&|row| row[a..=b].rotate_left(by))))
                .collect(),
            Heckler::Reverse => vec![changed(&|row| row.reverse())],
            // A back in a gap has no orientation.
            Heckler::Turn => iproduct!(0..len, 0..self.orientations())
                .filter(|&(place, _)| message.0[place].card().is_some())
                .map(|(place, turn)| changed(&|row| row[place] = row[place].turned(turn)))
                .collect(),
        };
        let untouched = self.seen(message.clone());
        let others = heckled.into_iter().map(|row| self.seen(row)).filter(|row| *row != untouched);
        let others = others.sorted_unstable().dedup();
        std::iter::once(untouched).chain(others).collect()
    }
}

/// The first place from which `circle` reads least.
pub(crate) fn least_rotation(circle: &[Laid]) -> usize {
    let from = |start: usize| circle[start..].iter().chain(&circle[..start]);
    (0..circle.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0)
}
