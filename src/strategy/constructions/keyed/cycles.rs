//! Ways to cut a deck into cycles.

use std::ops::Range;

use itertools::{Itertools, chain};

use crate::cards::{Card, Deck, Notation};
use crate::rules::Face;
use crate::strategy::constructions::agreed;
use crate::strategy::constructions::order::Order;
use crate::words::counted;

/// Some cards whose numbers are evenly spaced.
#[derive(Clone, Copy, Debug)]
struct Run {
    start: u32,
    stride: u32,
    len: u32,
}

/// How the cycles are described, and how hard it is to find a card on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// The suits, and any jokers.
    Suits,
    /// One cycle of all the cards from low to high.
    Deck,
    /// Stretches of the deck from low to high.
    Stretches,
    /// The suits of each colour, one after another.
    Colours,
    /// Suits and parts of suits, one after another.
    Joined,
    /// The cards whose numbers leave the same remainder.
    Residues,
}

/// Some cycles that share no card.
#[derive(Clone, Debug)]
pub(crate) struct Cycles {
    pub(super) deck: Deck,
    pub(super) shape: Shape,
    pub(super) name: String,
    order: Order,
    /// The runs of each cycle. The suits are not listed, since they may be many.
    runs: Vec<Vec<Run>>,
}

/// The cards of `suit` whose indices are below `end`.
fn suit_run(deck: &Deck, suit: u32, end: u32) -> Run {
    let suits = deck.suits().unwrap_or(1);
    let (start, stride) =
        if suit < suits { (suit, suits) } else { (deck.len() - deck.jokers(), 1) };
    Run { start, stride, len: deck.suit_size(suit).min(end.saturating_sub(start).div_ceil(stride)) }
}

/// Lengthens `cycles` with the cards of `pool` in turn, until they are as even as they can be.
fn share(mut cycles: Vec<Vec<Run>>, mut pool: Vec<Run>) -> Vec<Vec<Run>> {
    let total = chain!(cycles.iter().flatten(), &pool).map(|run| run.len).sum::<u32>();
    let count = cycles.len() as u32;
    for (cycle, nth) in cycles.iter_mut().zip(0..) {
        let has = cycle.iter().map(|run| run.len).sum();
        let mut wanted = (total / count + u32::from(nth < total % count)).saturating_sub(has);
        for run in &mut pool {
            let len = wanted.min(run.len);
            cycle.push(Run { len, ..*run });
            run.start = run.start.saturating_add(len * run.stride);
            (run.len, wanted) = (run.len - len, wanted - len);
        }
    }
    cycles
}

impl Cycles {
    fn new(deck: &Deck, shape: Shape, name: String, mut runs: Vec<Vec<Run>>) -> Self {
        runs.iter_mut().for_each(|cycle| cycle.retain(|run| run.len > 0));
        runs.retain(|cycle| !cycle.is_empty());
        Self { deck: deck.clone(), shape, name, order: Order::default(), runs }
    }

    pub(crate) fn suits(deck: &Deck) -> Self {
        Self::new(deck, Shape::Suits, "its suit".into(), Vec::new())
    }

    /// The whole deck, from low to high by `order`.
    pub(crate) fn deck(deck: &Deck, order: Order) -> Self {
        let all = Run { start: 0, stride: 1, len: deck.len() };
        Self { order, ..Self::new(deck, Shape::Deck, "the deck".into(), vec![vec![all]]) }
    }

    /// The suits of each colour, one after another. Jokers are black.
    pub(crate) fn colours(deck: &Deck) -> Self {
        let suits = (0..=deck.suits().unwrap_or(1)).map(|suit| suit_run(deck, suit, deck.len()));
        let is_black = |run: &Run| !Face::new(deck, Card(run.start), 0).red();
        let (black, red) = suits.filter(|run| run.len > 0).partition(is_black);
        Self::new(deck, Shape::Colours, "its colour".into(), vec![black, red])
    }

    /// The first `count` suits, with the rest of the lowest `cards` shared among them.
    pub(crate) fn longer_suits(deck: &Deck, count: u32, cards: u32) -> Self {
        let mut suits = (0..=deck.suits().unwrap_or(1)).map(|suit| suit_run(deck, suit, cards));
        let cycles = suits.by_ref().take(count as usize).map(|run| vec![run]).collect();
        let name = format!("{count} longer suits of {cards} cards");
        Self::new(deck, Shape::Joined, name, share(cycles, suits.collect()))
    }

    /// The lowest `cards`, cut into `count` stretches. The first take any extra cards.
    pub(crate) fn stretches(deck: &Deck, count: u32, cards: u32) -> Self {
        let all = Run { start: 0, stride: 1, len: cards };
        let runs = share(vec![Vec::new(); count as usize], vec![all]);
        Self::new(deck, Shape::Stretches, format!("{count} stretches of {cards} cards"), runs)
    }

    /// The cards by their remainders on division by `count`.
    pub(crate) fn residues(deck: &Deck, count: u32) -> Self {
        let len = |start| deck.len().saturating_sub(start).div_ceil(count);
        let runs = (0..count).map(|start| vec![Run { start, stride: count, len: len(start) }]);
        Self::new(deck, Shape::Residues, format!("{count} residues"), runs.collect())
    }

    /// How many cycles there are.
    pub(super) fn count(&self) -> u32 {
        match self.shape {
            Shape::Suits => self.deck.suits().unwrap_or(1) + u32::from(self.deck.jokers() > 0),
            _ => self.runs.len() as u32,
        }
    }

    /// The number of cards on `cycle`.
    #[inline]
    pub(super) fn len(&self, cycle: u32) -> u32 {
        match self.shape {
            Shape::Suits => self.deck.suit_size(cycle),
            _ => self.runs[cycle as usize].iter().map(|run| run.len).sum(),
        }
    }

    pub(super) fn longest(&self) -> u32 {
        let listed = (0..self.runs.len() as u32).map(|cycle| self.len(cycle)).max();
        listed.unwrap_or(self.deck.suit_size(0).max(self.deck.jokers()))
    }

    /// The cycle of `card`, if it has one, and its place on that from 0.
    #[inline]
    pub(super) fn spot(&self, card: Card) -> Option<(u32, u32)> {
        if self.shape == Shape::Suits {
            return Some((self.deck.suit(card), self.deck.rank(card)));
        }
        let number = self.order.number(card);
        for (runs, cycle) in self.runs.iter().zip(0..) {
            let mut before = 0;
            for run in runs {
                if let Some(from) = number.checked_sub(run.start)
                    && u64::from(from) < u64::from(run.len) * u64::from(run.stride)
                    && from % run.stride == 0
                {
                    return Some((cycle, before + from / run.stride));
                }
                before += run.len;
            }
        }
        None
    }

    /// The card at `place` on `cycle`, if that is long enough.
    #[inline]
    pub(super) fn card(&self, cycle: u32, mut place: u32) -> Option<Card> {
        if self.shape == Shape::Suits {
            return self.deck.card(cycle, place);
        }
        for run in &self.runs[cycle as usize] {
            if place < run.len {
                return Some(self.order.card(run.start + place * run.stride));
            }
            place -= run.len;
        }
        None
    }

    /// The indices of the cards on `cycle`, if it is one of several stretches.
    pub(super) fn indices(&self, cycle: u32) -> Option<Range<u32>> {
        let run = self.runs.get(cycle as usize).filter(|_| self.shape == Shape::Stretches)?[0];
        Some(run.start..run.start + run.len)
    }

    /// The cards of a `cycle` that is not a suit: `AC to KC then AS to 4S`.
    pub(super) fn extent(&self, cycle: u32, names: &Notation) -> String {
        let name = |run: &Run, nth: u32| names.name(self.order.card(run.start + nth * run.stride));
        let ends = |run| [name(run, 0), name(run, run.len - 1)].iter().dedup().join(" to ");
        self.runs[cycle as usize].iter().map(ends).join(" then ")
    }

    /// What both players must know of them.
    pub(super) fn agreed(&self) -> Vec<String> {
        let (deck, names) = (&self.deck, Notation::new(&self.deck));
        let is_numbered = names.last_number().is_some();
        let taken = match self.shape {
            Shape::Suits if is_numbered => {
                let suits = deck.suits().unwrap_or(1);
                return vec![format!(
                    "Cards that differ by a multiple of {suits} form a suit, in which the lowest has \
                     rank 1. A step is {suits} up, and from the highest it leads to the lowest."
                )];
            }
            Shape::Suits => {
                let [last, first] = [deck.suit_size(0) - 1, 0].map(|rank| deck.rank_name(rank));
                let jokers = match deck.jokers() {
                    0 | 1 => "",
                    _ if deck.has_trumps() => " The trumps and the fool are one more suit.",
                    _ => " The jokers are one more suit.",
                };
                return vec![format!("Each suit is a cycle: after {last} comes {first}.{jokers}")];
            }
            Shape::Deck => {
                let cycle = format!("The deck is one cycle: after {} comes 0.", deck.len() - 1);
                return vec![agreed::numbered(deck, &self.order), cycle];
            }
            _ if self.runs.is_empty() => return Vec::new(),
            Shape::Stretches => agreed::compared(deck, &self.order),
            Shape::Colours | Shape::Joined => "up each suit".into(),
            Shape::Residues => format!("in steps of {}", self.runs[0][0].stride),
        };
        let extents = (0..self.count()).map(|cycle| self.extent(cycle, &names));
        let cycles = format!(
            "Taken {taken}, the cards form {}: {}. After the last card of a cycle comes its first.",
            counted(self.count(), "cycle"),
            { extents }.join(if self.runs.iter().any(|it| it.len() > 1) { "; " } else { ", " })
        );
        chain!(is_numbered.then(|| "Here the lowest card is called 1.".into()), [cycles]).collect()
    }

    /// A Rhai list with the runs of each cycle, each as its first index, its stride and its length.
    pub(super) fn code(&self) -> String {
        let runs = |cycle: u32| match self.shape {
            Shape::Suits => vec![suit_run(&self.deck, cycle, self.deck.len())],
            _ => self.runs[cycle as usize].clone(),
        };
        let numbers = |run: Run| [run.start, run.stride, run.len];
        let cycles =
            (0..self.count()).map(|cycle| runs(cycle).into_iter().map(numbers).collect_vec());
        format!("{:?}", cycles.collect_vec())
    }
}
