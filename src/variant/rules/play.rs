//! What passes between the players in one round.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::{Chooser, Laid, MAX_HAND, Rules};
use crate::cards::{Card, Notation};
use crate::{Error, Result};

/// The cards of a hand, or some of them.
pub(crate) type Cards = ArrayVec<Card, MAX_HAND>;

/// Collects `items`, or says that they are more than a hand.
fn at_most_a_hand<T: Copy>(items: &[T]) -> Result<ArrayVec<T, MAX_HAND>> {
    items.try_into().map_err(|_| {
        Error::Invalid(format!("{} cards are more than a hand can hold ({MAX_HAND})", items.len()))
    })
}

fn sorted(cards: &[Card]) -> Result<Cards> {
    let mut cards = at_most_a_hand(cards)?;
    cards.sort_unstable();
    Ok(cards)
}

/// What the assistant faces: a hand, and any pick by the audience and any extra value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation {
    /// Sorted.
    pub(crate) hand: Cards,
    /// Bit i is set if the audience picked `hand[i]`; of equal cards the first are picked.
    pub(crate) pick: u32,
    pub(crate) extra: u64,
}

impl Situation {
    /// The cards dealt, from low to high.
    pub fn hand(&self) -> &[Card] {
        &self.hand
    }

    /// The cards that the audience picked to be hidden; none if the assistant chooses.
    pub fn picked(&self) -> impl Iterator<Item = Card> + '_ {
        self.hand.iter().enumerate().filter(|(i, _)| self.pick >> i & 1 == 1).map(|(_, &card)| card)
    }

    /// The value, from 0, that the guesser must recover with the hidden cards.
    pub fn extra(&self) -> u64 {
        self.extra
    }

    /// Which places repeat a card and which are picked. Situations of one shape are equally likely.
    #[inline]
    pub(crate) fn shape(&self) -> u64 {
        u64::from(repeats(&self.hand)) << 32 | u64::from(self.pick)
    }

    /// Whether its pick takes the first of any equal cards, as that of a vacant number does not.
    pub(crate) fn is_canonical(&self) -> bool {
        takes_first(repeats(&self.hand), self.pick)
    }

    /// The situation as people write it: the hand, then any pick and extra value.
    pub(crate) fn describe(&self, rules: &Rules, notation: &Notation) -> String {
        let mut text = notation.names(&self.hand);
        if self.pick != 0 {
            text += &format!(", picking {}", notation.names(&self.picked().collect::<Cards>()));
        }
        if rules.extra() > 1 {
            text += &format!(", value {}", self.extra);
        }
        text
    }
}

impl Rules {
    /// The situation in which `hand` is dealt, the audience has `picked` those cards of it (none
    /// if the assistant chooses) and the extra value, from 0, is `extra`.
    pub fn situation(&self, hand: &[Card], picked: &[Card], extra: u64) -> Result<Situation> {
        self.check_playable()?;
        let invalid = |cause: String| Err(Error::Invalid(cause));
        let name = |card: Card| Notation::new(self.deck()).name(card);
        if hand.len() != self.hand() {
            return invalid(format!("a hand has {} cards, not {}", self.hand(), hand.len()));
        }
        let hand = sorted(hand)?;
        if let Some(card) = hand.last().filter(|card| card.0 >= self.deck().len()) {
            return invalid(format!("the deck has no card of index {}", card.0));
        }
        let copies = self.copies();
        if let Some((times, &card)) = hand.iter().dedup_with_count().find(|it| it.0 > copies) {
            return invalid(format!(
                "{} is dealt {times} times; the deck holds {copies}",
                name(card)
            ));
        }
        let picks = if self.chooser() == Chooser::Audience { self.hidden() } else { 0 };
        if picked.len() != picks {
            return invalid(format!(
                "the audience picks {picks} of the cards, not {}",
                picked.len()
            ));
        }
        let mut pick = 0;
        if let Some(&card) = picked.iter().find(|&&card| !take(&hand, card, &mut pick)) {
            return invalid(format!("the picked card {} is not in the hand", name(card)));
        }
        if extra >= self.extra() {
            return invalid(format!("the extra value {extra} is not in 0..{}", self.extra() - 1));
        }
        Ok(Situation { hand, pick, extra })
    }
}

/// The layout: all that the guesser sees.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(pub(crate) ArrayVec<Laid, MAX_HAND>);

impl Message {
    /// The layout with these `places` in order. Fails only if they are more than [`MAX_HAND`].
    pub fn new(places: &[Laid]) -> Result<Self> {
        at_most_a_hand(places).map(Self)
    }

    /// At most a hand of `cards`, face up and unturned.
    #[inline]
    pub(crate) fn face_up(cards: &[Card]) -> Self {
        let mut message = Self(ArrayVec::new());
        cards.iter().for_each(|&card| message.0.push(Laid::up(card)));
        message
    }

    /// The places in order.
    pub fn places(&self) -> &[Laid] {
        &self.0
    }

    /// The cards that lie face up, in order.
    pub fn cards(&self) -> impl Iterator<Item = Card> + '_ {
        self.0.iter().filter_map(|laid| laid.card())
    }

    /// The layout as people write it: `7S:1 ? 10H`.
    pub fn to_text(&self, notation: &Notation) -> String {
        self.0.iter().map(|laid| laid.to_text(notation)).join(" ")
    }
}

/// What the assistant does: hides some cards and lays out the rest.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Play {
    /// Sorted.
    pub(crate) hidden: Cards,
    pub(crate) message: Message,
}

impl Play {
    /// Hiding `hidden` and showing `message`. Whether that is legal is for [`Rules::violation`].
    pub fn new(hidden: &[Card], message: Message) -> Result<Self> {
        Ok(Self { hidden: sorted(hidden)?, message })
    }

    /// The cards hidden, from low to high.
    pub fn hidden(&self) -> &[Card] {
        &self.hidden
    }

    /// The answer that is right after this play in `situation`.
    pub(crate) fn answer(&self, situation: &Situation) -> Answer {
        Answer { hidden: self.hidden.clone(), extra: situation.extra }
    }

    /// The layout.
    pub fn message(&self) -> &Message {
        &self.message
    }
}

/// What the guesser says.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Answer {
    /// Sorted.
    pub(crate) hidden: Cards,
    pub(crate) extra: u64,
}

impl Answer {
    /// Naming `hidden`, as a set, and the value `extra` (0 where the rules have none).
    pub fn new(hidden: &[Card], extra: u64) -> Result<Self> {
        Ok(Self { hidden: sorted(hidden)?, extra })
    }

    /// The cards named, from low to high.
    pub fn hidden(&self) -> &[Card] {
        &self.hidden
    }

    /// The extra value named, from 0.
    pub fn extra(&self) -> u64 {
        self.extra
    }

    /// The answer as a guesser says it: `KS`, or `KS, value 1`.
    pub(crate) fn describe(&self, rules: &Rules, notation: &Notation) -> String {
        let cards = notation.names(&self.hidden);
        if rules.extra() > 1 { format!("{cards}, value {}", self.extra) } else { cards }
    }

    /// Whether this answer wins after `play` in `situation`.
    #[inline]
    pub fn is_right(&self, situation: &Situation, play: &Play) -> bool {
        self.hidden == play.hidden && self.extra == situation.extra
    }
}

/// Adds the first free place of `card` in `hand` to the mask `taken`, and says whether there was one.
#[inline]
pub(crate) fn take(hand: &[Card], card: Card, taken: &mut u32) -> bool {
    let places = hand.iter().enumerate();
    let free = places.fold(0, |mask, (i, &held)| mask | u32::from(held == card) << i) & !*taken;
    *taken |= free & free.wrapping_neg();
    free != 0
}

/// The mask of the places of the sorted `hand` that repeat the place before.
#[inline]
pub(crate) fn repeats<T: Eq>(hand: &[T]) -> u32 {
    (1..hand.len()).fold(0, |mask, i| mask | u32::from(hand[i] == hand[i - 1]) << i)
}

/// Whether `part` takes the first of any equal cards, which is how a choice among them is written.
#[inline]
pub(crate) fn takes_first(repeats: u32, part: u32) -> bool {
    part & repeats & !(part << 1) == 0
}
