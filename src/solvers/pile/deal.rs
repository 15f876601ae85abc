//! One performance in advance: the order of the deck and the spectator's choices.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Trick;
use crate::cards::{Card, List};
use crate::words::counted;
use crate::{Error, Result};

/// A shuffled deck, with what the spectator will choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The whole deck, from the top.
    pub(super) cards: Vec<Card>,
    pub(super) picks: Picks,
    /// What each joker is called if it becomes a head; 1 if it is not listed.
    pub(super) calls: BTreeMap<Card, u32>,
}

/// Which heads the spectator picks, or keeps, of those on offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Picks {
    First,
    Random { seed: u64 },
    Given(Vec<Card>),
}

impl Deal {
    /// A uniform shuffle with uniform choices, all fixed by `seed`.
    pub fn shuffled(trick: &Trick, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut cards = trick.deck.cards().collect_vec();
        cards.shuffle(&mut rng);
        let jokers = trick.deck.cards().filter(|&card| trick.deck.value(card).is_none());
        let calls = jokers.map(|card| (card, rng.random_range(trick.deck.values(card)))).collect();
        Self { cards, picks: Picks::Random { seed: rng.random() }, calls }
    }

    /// The deck in the order of `text`, from the top; cards not named follow in rising order.
    ///
    /// `JOKER1=5` calls that joker 5, should it become a head; otherwise it is called 1. A
    /// bare `joker` is the next one that is not named. The
    /// spectator takes the first heads on offer, unless told otherwise by [`picking`](Self::picking).
    pub fn parse(trick: &Trick, text: &str) -> Result<Self> {
        let read = |names: &str| trick.deck.read(names, List::JokersAlike);
        // A call goes by its place, since a later name can change which card a bare joker is.
        let (mut names, mut calls) = (String::new(), Vec::new());
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let digits = after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len());
            let call = after[..digits].parse().map_err(|_| {
                Error::Invalid("`=` in a deal must be followed by a value, as in JOKER1=5".into())
            })?;
            names += before;
            let Some(place) = read(&names)?.len().checked_sub(1) else {
                return Err(Error::Invalid(format!("`={call}` in the deal follows no joker")));
            };
            calls.push((place, call));
            names.push(' ');
            rest = &after[digits..];
        }
        let mut cards = read(&(names + rest))?;
        let calls = calls.into_iter().map(|(place, call)| (cards[place], call)).collect();
        let named: BTreeSet<Card> = cards.iter().copied().collect();
        cards.extend(trick.deck.cards().filter(|card| !named.contains(card)));
        let deal = Self { calls, ..Self::in_order(cards) };
        deal.check(trick)?;
        Ok(deal)
    }

    /// The same deal, in which the spectator picks or keeps the heads named in `text`, in order.
    pub fn picking(self, trick: &Trick, text: &str) -> Result<Self> {
        Ok(Self { picks: Picks::Given(trick.deck.read(text, List::WithCopies)?), ..self })
    }

    /// The order of the deck and the calls, as [`parse`](Self::parse) reads them.
    pub fn to_text(&self, trick: &Trick) -> String {
        let name = |&card| match self.calls.get(&card) {
            Some(call) => format!("{}={call}", trick.deck.name(card)),
            None => trick.deck.name(card),
        };
        self.cards.iter().map(name).join(" ")
    }

    /// What `card` is worth as a head.
    pub(super) fn value(&self, trick: &Trick, card: Card) -> u32 {
        trick.deck.value(card).or_else(|| self.calls.get(&card).copied()).unwrap_or(1)
    }

    /// The spectator's choice out of `offered`, which are known by their `head`, and the others in
    /// their order.
    pub(super) fn choose<T>(
        &self,
        Trick { variant, deck }: &Trick,
        offered: Vec<T>,
        head: impl Fn(&T) -> Card,
    ) -> Result<(Vec<T>, Vec<T>)> {
        let wanted = variant.piles.unwrap_or(0) as usize;
        let mut places = (0..offered.len()).collect_vec();
        match &self.picks {
            Picks::First => {}
            Picks::Random { seed } => places.shuffle(&mut ChaCha8Rng::seed_from_u64(*seed)),
            Picks::Given(picks) => {
                let heads = offered.iter().map(head).collect_vec();
                places.clear();
                for &pick in picks {
                    let is_it = |at: &usize| deck.face(heads[*at]) == deck.face(pick);
                    places.extend((0..heads.len()).filter(is_it).find(|at| !places.contains(at)));
                }
                if picks.len() != wanted || places.len() != wanted {
                    let cards =
                        counted(wanted, if wanted == 1 { "card" } else { "different card" });
                    let (picks, heads) = (deck.names(picks), deck.names(&heads));
                    return Err(Error::Invalid(format!(
                        "the picks are {picks}, but they must be {cards} out of {heads}"
                    )));
                }
            }
        }
        let mut offered = offered.into_iter().map(Some).collect_vec();
        let chosen = places[..wanted].iter().filter_map(|&place| offered[place].take()).collect();
        Ok((chosen, offered.into_iter().flatten().collect()))
    }

    pub(super) fn in_order(cards: Vec<Card>) -> Self {
        Self { cards, picks: Picks::First, calls: BTreeMap::new() }
    }

    /// Refuses a deal that is not one of this trick's.
    pub(super) fn check(&self, trick: &Trick) -> Result<()> {
        let (deck, invalid) = (&trick.deck, |cause: String| Err(Error::Invalid(cause)));
        let name = |card| deck.name(card);
        if let Some(&card) = self.cards.iter().find(|&&card| !deck.contains(card)) {
            return invalid(format!("{} is not in the deck of {deck}", name(card)));
        }
        if let Some(&card) = self.cards.iter().duplicates().next() {
            let times = self.cards.iter().filter(|&&other| deck.face(other) == deck.face(card));
            let times = match times.count() {
                2 => "twice".into(),
                times => format!("{times} times"),
            };
            return invalid(format!("{} is in the deal {times}", name(card)));
        }
        if self.cards.len() != trick.variant.deck as usize {
            let cards = counted(self.cards.len(), "card");
            return invalid(format!("a deal of {cards} is not one of {deck}"));
        }
        for (&card, call) in &self.calls {
            if let Some(value) = deck.value(card) {
                return invalid(format!("{} is worth {value}, and cannot be called", name(card)));
            }
            if !deck.values(card).contains(call) {
                let most = trick.variant.joker_max;
                return invalid(format!("{} may be called 1 to {most}, not {call}", name(card)));
            }
        }
        Ok(())
    }
}
