//! A face-up game in numbers: which moves each situation has, and where they lead.
//!
//! The layouts of one shown set can serve the same hands, so they are merged into one *node* with
//! a number of [`Seats`](crate::rules::Seats). Under a suit signal that holds only for layouts led by
//! the same suit, so a set has a node for each suit, or for each place that a suit can start at. A
//! *move* is a choice of cards to hide. It leads to a node, and calls for an *answer*: the hidden cards
//! and the extra value as one number.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::arrays::{Cell, Cells, Width, with_cell};
use crate::cards::Card;
use crate::combinatorics::{Colex, binomial, multisets};
use crate::matching::{Beat, Edge, MAX_VERTICES};
use crate::rules::Variation::*;
use crate::rules::{
    Answer, Chooser, Layouts, MAX_HAND, Rules, Signal, Situation, Situations, cards, repeats,
    takes_first,
};
use crate::words::grouped;
use crate::{Error, Limits, Result};

/// Moves that a search may read for each hand of [`Limits::hands`].
const MOVES_PER_HAND: u64 = 5;

#[derive(Clone, Debug)]
pub(crate) struct Board {
    rules: Rules,
    situations: Situations,
    /// The moves of each situation, illegal ones included.
    moves: usize,
    /// The nodes of each shown set.
    leads: usize,
    /// Whether a signal tells those apart by suit, and not by the place of the suit's lowest card.
    by_suit: bool,
    sets: usize,
    /// The situations of a hand, if its nodes are numbered as its shown sets are.
    beat: Option<Beat>,
    /// The memory that a table takes.
    bytes: u64,
    nodes: usize,
    /// The most seats that a node can fill.
    seats: usize,
    /// The seats of each layout: one for each guess that could be needed.
    guesses: usize,
    answers: u32,
    /// The seats that each node can fill, unless every node has them all.
    capacities: Option<Arc<Cells>>,
}

/// One move at each step of a run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Move {
    /// To the node, or to [`Board::nowhere`] if the move is illegal.
    pub(crate) edge: Edge,
    /// At the first step. It goes up by one with each next if the node does not slide. Where a step
    /// has all the extra values, this is the answer without them.
    pub(crate) answer: u32,
}

impl Move {
    /// The answer at this `step` of the run.
    #[inline(always)]
    pub(super) fn answer_at(&self, step: usize) -> usize {
        self.answer as usize + usize::from(!self.edge.slides) * step
    }
}

impl Board {
    /// Lays out the game, if its table keeps within `limits`.
    pub(crate) fn new(rules: &Rules, limits: &Limits) -> Result<Self> {
        const INSTEAD: &str = "`decide` answers without a table";
        rules.served_by("a table of matched hands", |rule| match rule {
            Copies | Hidden | Audience | Circle | Orientations | SuitSignal | Extra | Gap
            | Guesses | Heckled | Own => true,
            FaceDown => false,
        })?;
        rules.check_playable()?;
        let (deck, shown) = (rules.deck(), rules.shown());
        let parts = binomial(&rules.hand().into(), rules.hidden());
        let (moves, picks) = if rules.chooser() == Chooser::Audience {
            (1_u32.into(), parts)
        } else {
            (parts, 1_u32.into())
        };
        let len = multisets(deck.size(), rules.hand(), rules.copies()) * &picks * rules.extra();
        let suits = deck.suits().map_or(1, |suits| suits as usize + usize::from(deck.jokers() > 0));
        let sets = multisets(deck.size(), shown, rules.copies());
        let answers = multisets(deck.size(), rules.hidden(), rules.copies()) * rules.extra();
        let suitors = if rules.copies() == 1 {
            binomial(&(deck.size() - shown), rules.hidden()) * rules.extra()
        } else {
            answers.clone()
        };
        let guesses = suitors.clone().min(rules.guesses().into());
        // A rule of one's own tells the layouts apart, so none of them can be left out.
        let seats = match rules.rule() {
            None => suitors.min(Layouts::most(rules)),
            Some(_) => Layouts::most(rules) / rules.guesses() * &guesses,
        };

        let bytes =
            |largest: &BigUint| Width::holding(largest.try_into().unwrap_or(u32::MAX)).bytes();
        let plays = &moves * &seats;
        let each_lead = &sets * (&seats * bytes(&answers) + 2 * bytes(&plays));
        let memory = |leads: usize| &len * bytes(&plays) + &each_lead * leads;
        // Going by suit keeps neighbouring hands in step, which is worth one node too many if it fits.
        let spare = usize::from(memory(shown + 1) <= limits.memory.into());
        let by_suit = rules.signal() == Signal::Suit && suits <= shown + spare;
        let leads = match rules.signal() {
            Signal::Suit if by_suit => suits,
            Signal::Suit => shown,
            Signal::None => 1,
        };
        let (nodes, memory) = (sets * leads, memory(leads));
        limits.check_memory(
            &format!("a table of {} hands", grouped(&rules.hands())),
            &memory,
            INSTEAD,
        )?;
        limits.check_hands(&len, INSTEAD)?;
        if &len * &moves > BigUint::from(limits.hands) * MOVES_PER_HAND {
            return Err(Error::TooBig(format!(
                "too big: {} hands with {} ways each to hide cards are past the limit of \
                 {MOVES_PER_HAND} times ‹max_hands›; {INSTEAD}",
                grouped(&len),
                grouped(&moves)
            )));
        }
        let small = |count: &BigUint| {
            usize::try_from(count).ok().filter(|&count| count < MAX_VERTICES).ok_or_else(|| {
                Error::TooBig(format!(
                    "too big: a table of {} entries is past the limit of {}; {INSTEAD}",
                    grouped(count),
                    grouped(&MAX_VERTICES)
                ))
            })
        };
        small(&len).and(small(&plays))?;
        if rules.rule().is_some() {
            limits.check_hands(&(&len * &plays / MOVES_PER_HAND), "try a smaller ‹deck›")?;
        }
        let in_step = rules.served(|rule| match rule {
            Copies | Hidden | Audience | Circle | Orientations | Extra | Gap | Guesses
            | Heckled => true,
            SuitSignal => by_suit,
            FaceDown | Own => false,
        });
        let board = Self {
            beat: in_step
                .then_some(Beat { groups: small(&picks)?, members: rules.extra() as usize }),
            bytes: memory.try_into().unwrap_or(u64::MAX),
            moves: small(&moves)?,
            leads,
            by_suit,
            sets: small(&nodes)? / leads,
            nodes: small(&nodes)?,
            seats: small(&seats)?,
            guesses: small(&guesses)?,
            answers: small(&answers)? as u32,
            situations: Situations::new(rules)?,
            rules: rules.clone(),
            capacities: None,
        };
        let is_even = rules.copies() == 1 && leads == 1;
        let capacities = (!is_even).then(|| board.list_capacities().map(Arc::new)).transpose()?;
        Ok(Self { capacities, ..board })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn situations(&self) -> &Situations {
        &self.situations
    }

    /// One more than the number of the last situation.
    pub(crate) fn len(&self) -> usize {
        self.situations.len() as usize
    }

    pub(super) fn beat(&self) -> Option<Beat> {
        self.beat
    }

    /// The memory that a table takes.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn moves(&self) -> usize {
        self.moves
    }

    /// The node after the last real one. It has no seats, and illegal moves lead to it.
    pub(crate) fn nowhere(&self) -> usize {
        self.nodes
    }

    /// The most seats that a node can fill.
    pub(crate) fn seats(&self) -> usize {
        self.seats
    }

    /// The seats of one layout, which are consecutive.
    pub(crate) fn guesses(&self) -> usize {
        self.guesses
    }

    /// The most layouts of a node that can be used.
    pub(crate) fn layouts(&self) -> usize {
        self.seats.div_ceil(self.guesses)
    }

    /// The layouts of all the moves of a situation, illegal ones included.
    pub(crate) fn degree(&self) -> usize {
        self.moves * self.layouts()
    }

    pub(super) fn answers(&self) -> u32 {
        self.answers
    }

    fn colex(&self) -> &Colex {
        self.situations.colex()
    }

    /// The seats of `node` that can be filled.
    #[inline]
    pub(crate) fn capacity(&self, node: usize) -> usize {
        match &self.capacities {
            _ if node == self.nowhere() => 0,
            None => self.seats,
            Some(capacities) => capacities.get(node),
        }
    }

    /// Whether some node has a load in `loads` that is past its capacity, though within the seats.
    pub(super) fn is_overfull<C: Cell>(&self, loads: &[C]) -> bool {
        self.capacities.as_ref().is_some_and(|capacities| {
            with_cell!(capacities.width(), Own => {
                let pairs = loads.iter().zip(capacities.slice::<Own>());
                pairs.fold(false, |any, (load, most)| any | (load.get() as u32 > most.get() as u32))
            })
        })
    }

    /// The nodes of each shown set.
    pub(crate) fn leads(&self) -> usize {
        self.leads
    }

    /// Whether there is a signal, and a set has a node for every suit of the deck.
    #[inline]
    pub(crate) fn leads_by_suit(&self) -> bool {
        self.by_suit
    }

    /// The node of the sorted cards `shown` when they signal `suit`, if they can.
    #[inline]
    pub(crate) fn node(&self, shown: &[Card], suit: Option<u32>) -> Option<usize> {
        let rank = self.colex().rank(shown.iter().map(|card| card.0)) as usize;
        let Some(suit) = suit else { return Some(rank) };
        let place = shown.iter().position(|&card| self.rules.deck().suit(card) == suit)?;
        Some(self.led(rank, self.lead(suit, place)))
    }

    /// Which node of a set is led by `suit`, whose lowest card is at `place`.
    #[inline]
    pub(super) fn lead(&self, suit: u32, place: usize) -> usize {
        if self.by_suit { suit as usize } else { place }
    }

    /// The node of the set of this `rank` that has this [`lead`](Self::lead).
    #[inline]
    pub(crate) fn led(&self, rank: usize, lead: usize) -> usize {
        lead * self.sets + rank
    }

    /// The masks of the places that the moves of `situation` hide.
    #[inline]
    pub(crate) fn parts<'a>(&'a self, situation: &'a Situation) -> &'a [u32] {
        if situation.pick == 0 {
            self.situations.parts()
        } else {
            std::slice::from_ref(&situation.pick)
        }
    }

    /// The move that stands for any illegal one.
    pub(super) fn illegal(&self) -> Move {
        Move { edge: Edge::to(self.nowhere()), answer: 0 }
    }

    /// Visits the moves of `situation`. Of moves that hide equal cards, only one is legal.
    #[inline(always)]
    pub(crate) fn moves_of(&self, situation: &Situation, mut visit: impl FnMut(Move)) {
        let (hand, colex) = (situation.hand(), self.colex());
        let repeats = repeats(hand);
        let mut suits = [None; MAX_HAND];
        suits.iter_mut().zip(hand).for_each(|(suit, &card)| *suit = self.rules.signalled(card));
        for &part in self.parts(situation) {
            let rank = |mut places: u32| {
                colex.rank(std::iter::from_fn(|| {
                    let card = hand.get(places.trailing_zeros() as usize)?;
                    places &= places - 1;
                    Some(card.0)
                }))
            };
            let mut node = takes_first(repeats, part).then(|| rank(!part) as usize);
            let hidden = part.trailing_zeros() as usize;
            if let Some(suit) = suits[hidden] {
                let lead = (0..hand.len()).find(|&i| i != hidden && suits[i] == Some(suit));
                let lead = lead.map(|i| self.lead(suit, i - usize::from(i > hidden)));
                node = node.zip(lead).map(|(set, lead)| self.led(set, lead));
            }
            visit(node.map_or(self.illegal(), |node| Move {
                edge: Edge::to(node),
                answer: (rank(part) * self.rules.extra() + situation.extra) as u32,
            }));
        }
    }

    /// What the guesser says for this `answer`.
    #[inline]
    pub(super) fn answer(&self, answer: usize) -> Answer {
        let (answer, values) = (answer as u64, self.rules.extra());
        let (rank, extra) =
            if values == 1 { (answer, 0) } else { (answer / values, answer % values) };
        let mut hidden = [0; MAX_HAND];
        let hidden = &mut hidden[..self.rules.hidden()];
        self.colex().unrank(rank, hidden);
        Answer { hidden: cards(hidden), extra }
    }
}
