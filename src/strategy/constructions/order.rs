//! The cards of a deck from low to high under a convention, by arithmetic for a deck of any size.
//!
//! A card's *number* is how many cards are lower. Jokers are always highest. By default the number
//! is the card's index.

use std::ops::Range;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::shared::last_that;
use super::{Convention, OrderBy};
use crate::cards::{Card, Deck, Figure};
use crate::rules::{Cards, MAX_HAND};
use crate::{Error, Result};

/// The numbers of some cards of a hand.
pub(super) type Numbers = ArrayVec<u32, MAX_HAND>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Order(Option<Reordered>);

/// Every suit has `short` ranks, and the suits below `long` have one more.
#[derive(Clone, Debug)]
struct Reordered {
    deck: Deck,
    suits: u32,
    short: u32,
    long: u32,
    /// The suits from low to high, or none for their own order.
    listed: Vec<u32>,
    /// The ranks from low to high, in runs.
    runs: Vec<Range<u32>>,
    order_by: OrderBy,
}

impl Order {
    pub(super) fn new(deck: &Deck, convention: &Convention) -> Result<Self> {
        let Some(suits) = deck.suits() else {
            return Ok(Self(None));
        };
        let listed = convention.suits.clone();
        if !listed.is_empty() && !listed.iter().copied().sorted().eq(0..suits) {
            let given = listed.iter().map(|&suit| deck.suit_letter(suit)).join("");
            let mut letters = (0..suits).map(|suit| deck.suit_letter(suit));
            let hint = if suits <= 8 { format!(": {}", letters.join(", ")) } else { String::new() };
            return Err(Error::Invalid(format!(
                "‹suit_order={given}› must name each of the deck's {suits} suits once{hint}"
            )));
        }
        let runs = runs(deck, convention)?;
        if runs.len() == 1 && listed.is_sorted() && convention.order_by == OrderBy::Rank {
            return Ok(Self(None));
        }
        let plain = deck.len() - deck.jokers();
        Ok(Self(Some(Reordered {
            deck: deck.clone(),
            suits,
            short: plain / suits,
            long: plain % suits,
            listed,
            runs,
            order_by: convention.order_by,
        })))
    }

    /// What is looked at first.
    pub(super) fn first(&self) -> OrderBy {
        self.0.as_ref().map_or(OrderBy::Rank, |order| order.order_by)
    }

    /// The ranks of a suit of `size`, from low to high.
    pub(super) fn ranks(&self, size: u32) -> impl DoubleEndedIterator<Item = u32> {
        let runs = self.0.iter().flat_map(|order| order.runs.clone());
        let runs = runs.chain(self.is_default().then_some(0..size));
        runs.flat_map(move |run| run.start..run.end.min(size))
    }

    /// Whether every card's number is its index.
    pub(super) fn is_default(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub(super) fn number(&self, card: Card) -> u32 {
        self.0.as_ref().map_or(card.0, |order| order.number(card))
    }

    #[inline]
    pub(super) fn card(&self, number: u32) -> Card {
        self.0.as_ref().and_then(|order| order.card(number)).unwrap_or(Card(number))
    }

    #[inline]
    pub(super) fn numbers(&self, cards: &[Card]) -> Numbers {
        cards.iter().map(|&card| self.number(card)).collect()
    }

    #[inline]
    pub(super) fn cards(&self, numbers: &[u32]) -> Cards {
        numbers.iter().map(|&number| self.card(number)).collect()
    }

    /// The numbers of `cards` from low to high.
    #[inline]
    pub(super) fn ascending(&self, cards: &[Card]) -> Numbers {
        let mut numbers = self.numbers(cards);
        numbers.sort_unstable();
        numbers
    }
}

/// The ranks from low to high, in as few runs as can be.
fn runs(deck: &Deck, convention: &Convention) -> Result<Vec<Range<u32>>> {
    let find = |wanted: bool, rank: Option<u32>, parameter: &str| match rank {
        None if wanted => {
            Err(Error::Invalid(format!("{parameter} names a rank that the deck of {deck} lacks")))
        }
        rank => Ok(rank.filter(|_| wanted)),
    };
    let (ace, king) = [Figure::Ace, Figure::King]
        .map(|figure| deck.rank_of(figure).filter(|&rank| rank < deck.suit_size(0)))
        .into();
    let king = find(convention.king_is_low, king, "‹king=low›")?;
    let high = find(convention.ace_is_high == Some(true), ace, "‹ace=high›")?;
    let low = [king, ace.filter(|_| convention.ace_is_high == Some(false))].into_iter().flatten();
    let moved = low.clone().chain(high).sorted().collect_vec();
    let size = deck.suit_size(0);
    let starts = [0].into_iter().chain(moved.iter().map(|rank| rank + 1));
    let rest = starts.zip(moved.iter().chain([&size])).map(|(start, &end)| start..end);
    let alone = |rank| rank..rank + 1;
    let runs = low.map(alone).chain(rest).chain(high.map(alone)).filter(|run| !run.is_empty());
    Ok(runs
        .coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) })
        .collect())
}

impl Reordered {
    /// The place of `suit` among the suits, from 0 for the lowest.
    fn place(&self, suit: u32) -> u32 {
        self.listed.iter().position(|&other| other == suit).map_or(suit, |place| place as u32)
    }

    fn suit_at(&self, place: u32) -> u32 {
        self.listed.get(place as usize).copied().unwrap_or(place)
    }

    /// How many of the lowest `places` suits are long.
    fn long_below(&self, places: u32) -> u32 {
        match self.listed.get(..places as usize) {
            Some(lower) => lower.iter().filter(|&&suit| suit < self.long).count() as u32,
            None => places.min(self.long),
        }
    }

    /// How many cards the lowest `places` suits hold.
    fn cards_below(&self, places: u32) -> u32 {
        places * self.short + self.long_below(places)
    }

    fn plain(&self) -> u32 {
        self.suits * self.short + self.long
    }

    /// The runs, in a pile of `size` cards with `width` of each rank and sorted by rank.
    fn spans(&self, width: u32, size: u32) -> impl Iterator<Item = Range<u32>> {
        let start = move |rank: u32| rank.saturating_mul(width).min(size);
        self.runs.iter().map(move |run| start(run.start)..start(run.end))
    }

    /// Where the card at `place` of such a pile lies once the ranks are in their order.
    fn moved(&self, place: u32, width: u32, size: u32) -> u32 {
        let spans = self.spans(width, size).take_while_inclusive(|span| !span.contains(&place));
        spans.map(|span| if span.contains(&place) { place } else { span.end } - span.start).sum()
    }

    /// The inverse of [`moved`](Self::moved).
    fn unmoved(&self, mut place: u32, width: u32, size: u32) -> Option<u32> {
        for Range { start, end } in self.spans(width, size) {
            if place < end - start {
                return Some(start + place);
            }
            place -= end - start;
        }
        None
    }

    fn number(&self, card: Card) -> u32 {
        let (suit, rank) = (self.deck.suit(card), self.deck.rank(card));
        if suit == self.suits {
            return card.0;
        }
        let place = self.place(suit);
        match self.order_by {
            OrderBy::Rank => {
                let ties = if rank < self.short { place } else { self.long_below(place) };
                self.moved(rank * self.suits + ties, self.suits, self.plain())
            }
            OrderBy::Suit => {
                self.cards_below(place) + self.moved(rank, 1, self.deck.suit_size(suit))
            }
        }
    }

    /// The card of that `number`, unless it is a joker.
    fn card(&self, number: u32) -> Option<Card> {
        let plain = Some(self.plain()).filter(|&plain| number < plain)?;
        match self.order_by {
            OrderBy::Rank => {
                let number = self.unmoved(number, self.suits, plain)?;
                let (rank, ties) = (number / self.suits, number % self.suits);
                let place = match rank < self.short {
                    true => ties,
                    false => last_that(self.suits, |place| self.long_below(place) <= ties),
                };
                self.deck.card(self.suit_at(place), rank)
            }
            OrderBy::Suit => {
                let place = last_that(self.suits, |place| self.cards_below(place) <= number);
                let suit = self.suit_at(place);
                let size = self.deck.suit_size(suit);
                self.deck.card(suit, self.unmoved(number - self.cards_below(place), 1, size)?)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_the_places_in_a_sorted_deck() {
        let firsts = [OrderBy::Rank, OrderBy::Suit];
        let sizes = (1..15_u32).chain(49..59);
        for (plain, jokers, suits, high, order_by) in
            itertools::iproduct!(sizes, 0..3, (0..4).permutations(4), [false, true], firsts)
        {
            let king_is_low = plain > 48 && jokers != 1;
            let deck = Deck::new((plain + jokers).into(), None, Some(jokers)).unwrap();
            let mut convention = Convention { king_is_low, order_by, ..Convention::default() };
            (convention.suits, convention.ace_is_high) = (suits.clone(), Some(high));
            let order = Order::new(&deck, &convention).unwrap();
            let sorted = (0..deck.len()).map(Card).sorted_by_key(|&card| {
                let Some(suit) = suits.iter().position(|&suit| suit == deck.suit(card)) else {
                    return (1000, card.0);
                };
                let rank = match deck.rank(card) {
                    0 if high => 99,
                    12 if king_is_low => 0,
                    rank => rank + 1,
                };
                if order_by == OrderBy::Rank { (rank, suit as u32) } else { (suit as u32, rank) }
            });
            for (number, card) in (0..).zip(sorted) {
                assert_eq!((order.number(card), order.card(number)), (number, card));
            }
        }
    }
}
