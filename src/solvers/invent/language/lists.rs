//! The parts that make a list of some cards of a hand: a filter, then an order.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use crate::cards::{Card, Deck};
use crate::combinatorics::ones;
use crate::rules::{Face, MAX_HAND, Situation};

/// The input of a program: the cards that the assistant holds, and the value to convey.
#[derive(Clone, Copy)]
pub(crate) struct Hand<'a> {
    pub(crate) deck: &'a Deck,
    /// From low to high, and at least one.
    pub(crate) cards: &'a [Card],
    /// The extra value.
    pub(crate) value: u64,
}

impl<'a> Hand<'a> {
    #[inline]
    pub(crate) fn of(deck: &'a Deck, situation: &'a Situation) -> Self {
        Self { deck, cards: situation.hand(), value: situation.extra() }
    }
}

/// What two cards may have in common. The cards of a hand that agree in it form a *group*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Attribute {
    /// They are copies of one card.
    Card,
    Suit,
    Rank,
    Colour,
    Parity,
}

impl Attribute {
    /// A number that is equal for the cards of one group.
    #[inline]
    pub(crate) fn of(self, deck: &Deck, card: Card) -> u32 {
        match self {
            Self::Card => card.index(),
            Self::Suit => deck.suit(card),
            Self::Colour => Face::new(deck, card, 0).red().into(),
            Self::Rank => Face::new(deck, card, 0).rank(),
            Self::Parity => card.index() % 2,
        }
    }

    /// For each card of the hand, the mask of the places of its group.
    #[inline]
    fn groups(self, hand: Hand<'_>) -> [u32; MAX_HAND] {
        let (mut kinds, mut groups) = ([0; MAX_HAND], [0; MAX_HAND]);
        for (i, &card) in hand.cards.iter().enumerate() {
            kinds[i] = self.of(hand.deck, card);
            groups[i] = 1 << i;
            for j in 0..i {
                let alike = u32::from(kinds[i] == kinds[j]);
                groups[i] |= alike << j;
                groups[j] |= alike << i;
            }
        }
        groups
    }
}

/// A way to single out some of the cards. Scripts store it under the names that `serde` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Filter {
    All,
    /// Those that are in a group with another card.
    #[serde(rename = "Mated")]
    Shared(Attribute),
    /// Those that are in a group of their own.
    Alone(Attribute),
    /// Those that are in a group of the largest size.
    #[serde(rename = "Most")]
    Commonest(Attribute),
    /// The lowest of each group.
    OneEach(Attribute),
    Lowest,
    Highest,
    ButLowest,
    ButHighest,
}

impl Filter {
    /// The mask of the places that it keeps.
    #[inline]
    pub(crate) fn keep(self, hand: Hand<'_>) -> u32 {
        let len = hand.cards.len();
        let all = (1 << len) - 1;
        match self {
            Self::All => all,
            Self::Shared(attribute) => {
                let groups = attribute.groups(hand);
                mask(len, |i| groups[i] != 1 << i)
            }
            Self::Alone(attribute) => all ^ Self::Shared(attribute).keep(hand),
            Self::Commonest(attribute) => {
                let groups = attribute.groups(hand);
                let most = groups[..len].iter().map(|group| group.count_ones()).max();
                mask(len, |i| Some(groups[i].count_ones()) == most)
            }
            Self::OneEach(attribute) => {
                let groups = attribute.groups(hand);
                mask(len, |i| groups[i].trailing_zeros() as usize == i)
            }
            Self::Lowest => 1,
            Self::Highest => 1 << (len - 1),
            Self::ButLowest => all - 1,
            Self::ButHighest => all >> 1,
        }
    }

    /// The attribute that it goes by, if any.
    pub(crate) fn attribute(self) -> Option<Attribute> {
        match self {
            Self::Shared(attribute)
            | Self::Alone(attribute)
            | Self::Commonest(attribute)
            | Self::OneEach(attribute) => Some(attribute),
            Self::All | Self::Lowest | Self::Highest | Self::ButLowest | Self::ButHighest => None,
        }
    }

    pub(crate) fn size(self) -> usize {
        usize::from(self != Self::All)
    }
}

/// A way to line cards up. Ties go from low to high.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Order {
    Up,
    Down,
    /// Group after group.
    By(Attribute),
    /// By the distance from the card held before it round the deck, the shortest first.
    Gap,
    /// The same, in ranks, round the card's own suit. A card alone in its suit goes last.
    SuitGap,
}

impl Order {
    /// What sorts the card at `place`.
    #[inline]
    fn key(self, hand: Hand<'_>, place: usize) -> u32 {
        let Hand { deck, cards, .. } = hand;
        let card = cards[place];
        let others = cards.iter().enumerate().filter(|&(i, _)| i != place).map(|(_, &other)| other);
        match self {
            Self::Up => 0,
            Self::Down => (cards.len() - place) as u32,
            Self::By(attribute) => attribute.of(deck, card),
            Self::Gap => gap(others.map(Card::index), card.index(), deck.len()),
            Self::SuitGap => {
                let mates = others.filter(|&other| deck.suit(other) == deck.suit(card));
                gap(mates.map(|mate| deck.rank(mate)), deck.rank(card), ranks(deck))
            }
        }
    }
}

/// The least distance up to `end` from any of the `starts`, round a `cycle`.
#[inline]
fn gap(starts: impl Iterator<Item = u32>, end: u32, cycle: u32) -> u32 {
    let distance = |start| if start <= end { end - start } else { cycle - (start - end) };
    starts.map(distance).min().unwrap_or(cycle)
}

/// The number of ranks: the cards in the longest suit, which may be that of the jokers.
pub(crate) fn ranks(deck: &Deck) -> u32 {
    deck.suit_size(0).max(deck.jokers())
}

/// The places of the cards of a [`List`], in its order.
pub(crate) type Places = ArrayVec<u8, { 2 * MAX_HAND }>;

/// The cards that a filter keeps, in order, and perhaps after them those that another keeps.
/// A list that would be empty holds every card instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct List {
    #[serde(rename = "sieve")]
    pub(crate) filter: Filter,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) then: Option<Filter>,
    pub(crate) order: Order,
}

impl List {
    pub(crate) const fn of(filter: Filter, order: Order) -> Self {
        Self { filter, then: None, order }
    }

    #[inline]
    pub(crate) fn places(self, hand: Hand<'_>) -> Places {
        let mut places = Places::new();
        self.line_up(hand, self.filter.keep(hand), &mut places);
        if let Some(then) = self.then {
            self.line_up(hand, then.keep(hand), &mut places);
        }
        if places.is_empty() {
            self.line_up(hand, Filter::All.keep(hand), &mut places);
        }
        places
    }

    pub(crate) fn filters(self) -> impl Iterator<Item = Filter> {
        [self.filter].into_iter().chain(self.then)
    }

    pub(crate) fn cards(self, hand: Hand<'_>) -> Vec<Card> {
        self.places(hand).into_iter().map(|place| hand.cards[usize::from(place)]).collect()
    }

    /// Appends the places in the mask `kept`, in order.
    #[inline]
    fn line_up(self, hand: Hand<'_>, kept: u32, places: &mut Places) {
        let start = places.len();
        ones(kept).for_each(|place| places.push(place as u8));
        match self.order {
            Order::Up => {}
            Order::Down => places[start..].reverse(),
            order => {
                let mut keys = [0; MAX_HAND];
                ones(kept).for_each(|place| keys[place] = order.key(hand, place));
                places[start..].sort_by_key(|&place| keys[usize::from(place)]);
            }
        }
    }

    pub(crate) fn size(self) -> usize {
        let then = self.then.map_or(0, |filter| 1 + filter.size());
        self.filter.size() + then + usize::from(self.order != Order::Up)
    }
}

/// The mask of the places below `len` that are `kept`.
#[inline]
fn mask(len: usize, kept: impl Fn(usize) -> bool) -> u32 {
    (0..len).fold(0, |mask, place| mask | u32::from(kept(place)) << place)
}
