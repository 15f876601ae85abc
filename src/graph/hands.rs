//! A face-up game in numbers: which moves each situation has, and where they lead.
//!
//! The layouts of one shown set can serve the same hands, so they are merged into one *node*. It has
//! a *slot* for each hand that it can serve. Under a suit signal that holds only for layouts led by
//! the same suit, so a set has a node for each suit, or for each place that a suit can start at. A
//! *move* is a choice of cards to hide. It leads to a node, and calls for an *answer*: the hidden cards
//! and the extra value as one number. Edges are computed from colex ranks, and never stored.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::arrays::{Cell, Cells, Width, with_cell};
use crate::cards::Card;
use crate::combinatorics::{Colex, binomial, multisets};
use crate::matching::{Edge, MAX_VERTICES, Stride};
use crate::rules::{
    Answer, Capacity, Cards, Chooser, MAX_HAND, Role, Rules, Signal, Situation, Situations, cards,
    methods, repeats, takes_first,
};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// Moves that a search may read for each hand of [`Limits::hands`](crate::Limits::hands).
const MOVES_PER_HAND: u64 = 5;

/// The most suits for which a set has a node each, and how many times larger that may make a table.
const MOST_SUITS: usize = u8::MAX as usize;
const MOST_GROWTH: u32 = 4;

/// The situations, nodes and moves of a game.
#[derive(Clone, Debug)]
pub(crate) struct HandGraph {
    rules: Rules,
    situations: Situations,
    /// The moves of each situation, illegal ones included.
    moves: usize,
    /// The nodes of each shown set.
    leads: usize,
    /// Whether a signal tells those apart by suit, and not by the place of the suit's lowest card.
    by_suit: bool,
    sets: usize,
    /// The situations of a hand, if the nodes of a run are numbered in step with it.
    stride: Option<Stride>,
    /// The memory that a table takes.
    bytes: u64,
    nodes: usize,
    /// The most slots that a node can fill.
    slots: usize,
    /// The slots of each layout: one for each guess that could be needed.
    guesses: usize,
    answers: u32,
    /// The slots that each node can fill, unless every node has them all.
    capacities: Option<Arc<Cells>>,
}

/// One move at each step of a run.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Move {
    /// To the node, or to [`HandGraph::node_count`] if the move is illegal.
    pub(crate) edge: Edge,
    /// At the first step. It goes up by one with each next if the node stays the same. Where a step
    /// has all the extra values, this is the answer without them.
    pub(crate) answer: u32,
}

impl Move {
    /// The answer for this `member` at this `step` of a run.
    #[inline(always)]
    pub(crate) fn answer_at(&self, step: usize, stride: Stride, member: usize) -> usize {
        (self.answer as usize + usize::from(!self.edge.consecutive) * step) * stride.members
            + member
    }
}

impl HandGraph {
    /// The graph of `rules`, if its table keeps within the limits. A node has no more layouts than
    /// hands can ask for, unless a constraint tells its layouts apart.
    pub(crate) fn new(rules: &Rules, control: &Control) -> Result<Self> {
        Self::of(rules, rules.has(Role::Legal), control)
    }

    /// The same with every layout, for a table that may use any of them.
    pub(crate) fn with_every_layout(rules: &Rules, control: &Control) -> Result<Self> {
        Self::of(rules, true, control)
    }

    fn of(rules: &Rules, every_layout: bool, control: &Control) -> Result<Self> {
        // Only a verdict under the built-in rules is sure to need no table.
        let instead = match rules.rule() {
            None => "`decide` answers without a table",
            Some(_) => {
                "a ‹rule› that has no classes needs every hand listed, so try a smaller ‹deck› or ‹hand›"
            }
        };
        rules.without(&[Role::Seen, Role::Views, Role::Answer]).admitted_by(&methods::MATCHING)?;
        let (rules, limits) = (&rules.with_code(control)?, control.limits());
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
        // The hands that can ask for one node. Under a signal they hide a card of one suit, and show one.
        let candidates = match (rules.signal(), rules.copies()) {
            (Signal::Suit, copies) => {
                let longest = deck.suit_size(0).max(deck.jokers());
                BigUint::from(longest - u32::from(copies == 1 && longest > 1)) * rules.extra()
            }
            (Signal::None, 1) => binomial(&(deck.size() - shown), rules.hidden()) * rules.extra(),
            (Signal::None, _) => answers.clone(),
        };
        let guesses = candidates.clone().min(rules.guesses().into());
        let slots = match every_layout {
            true => Capacity::most(rules) / rules.guesses() * &guesses,
            false => candidates.min(Capacity::most(rules)),
        };

        let bytes =
            |largest: &BigUint| Width::holding(largest.try_into().unwrap_or(u32::MAX)).bytes();
        let plays = &moves * &slots;
        let each_lead = &sets * (&slots * bytes(&answers) + 2 * bytes(&plays));
        // Choices in narrower cells than the plays are copied before the guesser's table is made.
        let narrow = [&moves, &slots].map(bytes).into_iter().filter(|&it| it < bytes(&plays)).max();
        let choices = &len * narrow.unwrap_or(0);
        let memory =
            |leads: usize| &len * bytes(&plays) + (&each_lead * leads).max(choices.clone());
        // Going by suit keeps neighbouring hands in step, which is worth some empty nodes if they fit.
        let fits = suits <= MOST_SUITS
            && &sets * suits * &slots < MAX_VERTICES.into()
            && memory(suits) <= (memory(shown) * MOST_GROWTH).min(limits.memory.into());
        let by_suit = rules.signal() == Signal::Suit && (suits <= shown || fits);
        let leads = match rules.signal() {
            Signal::Suit if by_suit => suits,
            Signal::Suit => shown,
            Signal::None => 1,
        };
        let (nodes, memory) = (sets * leads, memory(leads));
        limits.check_memory(
            &format!("a table of {} hands", grouped(&rules.hands())),
            &memory,
            instead,
        )?;
        limits.check_hands(&len, instead)?;
        if &len * &moves > BigUint::from(limits.hands) * MOVES_PER_HAND {
            return Err(Error::TooBig(format!(
                "too big: {} hands with {} ways each to hide cards are past the limit of \
                 {MOVES_PER_HAND} times ‹max_hands›; {instead}",
                grouped(&len),
                grouped(&moves)
            )));
        }
        let small = |count: &BigUint| {
            usize::try_from(count).ok().filter(|&count| count < MAX_VERTICES).ok_or_else(|| {
                Error::TooBig(format!(
                    "too big: a table of {} entries is past the limit of {}; {instead}",
                    grouped(count),
                    grouped(&MAX_VERTICES)
                ))
            })
        };
        small(&len).and(small(&plays))?;
        if rules.has(Role::Legal) {
            limits.check_hands(&(&len * &plays / MOVES_PER_HAND), instead)?;
        }
        let in_step = by_suit || rules.signal() == Signal::None;
        let graph = Self {
            stride: in_step
                .then_some(Stride { groups: small(&picks)?, members: rules.extra() as usize }),
            bytes: memory.try_into().unwrap_or(u64::MAX),
            moves: small(&moves)?,
            leads,
            by_suit,
            sets: small(&nodes)? / leads,
            nodes: small(&nodes)?,
            slots: small(&slots)?,
            guesses: small(&guesses)?,
            answers: small(&answers)? as u32,
            situations: Situations::new(rules)?,
            rules: rules.clone(),
            capacities: None,
        };
        let is_even = rules.copies() == 1 && leads == 1;
        let capacities = (!is_even).then(|| graph.list_capacities().map(Arc::new)).transpose()?;
        Ok(Self { capacities, ..graph })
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

    pub(crate) fn stride(&self) -> Option<Stride> {
        self.stride
    }

    /// The memory that a table takes.
    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(crate) fn moves(&self) -> usize {
        self.moves
    }

    /// The number of nodes. Illegal moves lead to one more node, of this number, which has no slots.
    pub(crate) fn node_count(&self) -> usize {
        self.nodes
    }

    /// The most slots that a node can fill.
    pub(crate) fn slots(&self) -> usize {
        self.slots
    }

    /// The slots of one layout, which are consecutive.
    pub(crate) fn guesses(&self) -> usize {
        self.guesses
    }

    /// The most layouts of a node that can be used.
    pub(crate) fn layouts(&self) -> usize {
        self.slots.div_ceil(self.guesses)
    }

    /// The layouts of all the moves of a situation, illegal ones included.
    pub(crate) fn degree(&self) -> usize {
        self.moves * self.layouts()
    }

    pub(crate) fn answers(&self) -> u32 {
        self.answers
    }

    pub(super) fn colex(&self) -> &Colex {
        self.situations.colex()
    }

    /// The slots of `node` that can be filled.
    #[inline]
    pub(crate) fn capacity(&self, node: usize) -> usize {
        match &self.capacities {
            _ if node == self.node_count() => 0,
            None => self.slots,
            Some(capacities) => capacities.get(node),
        }
    }

    /// Writes the capacity of each node, or `most` if that is less.
    pub(crate) fn write_capacities(&self, most: usize, cells: &mut Cells) {
        let (nodes, slots) = (0..self.node_count(), self.slots.min(most));
        match &self.capacities {
            None => cells.write(nodes, |_| slots),
            Some(own) => with_cell!(own.width(), C => {
                let own = own.slice::<C>();
                cells.write(nodes, |node| own[node].get().min(most));
            }),
        }
    }

    /// Whether some node has a load in `loads` that is past its capacity, though within the slots.
    pub(crate) fn is_overfull<C: Cell>(&self, loads: &[C]) -> bool {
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

    /// The sorted cards of `node`, and any suit that they signal. Where they cannot signal that
    /// suit, the node has no capacity.
    pub(crate) fn shown_set(&self, node: usize) -> (Cards, Option<u32>) {
        let shown = &mut [0; MAX_HAND][..self.rules.shown()];
        self.colex().unrank((node % self.sets) as u64, shown);
        let lead = node / self.sets;
        let suit = match self.by_suit {
            true => Some(lead as u32),
            false => self.rules.signalled(Card(shown[lead])),
        };
        (cards(shown), suit)
    }

    /// Which node of a set is led by `suit`, whose lowest card is at `place`.
    #[inline]
    pub(crate) fn lead(&self, suit: u32, place: usize) -> usize {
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

    /// The place among the moves of `situation` of the one that hides these sorted cards of its hand.
    #[inline]
    pub(crate) fn move_hiding(&self, situation: &Situation, hidden: &[Card]) -> usize {
        let (mut wanted, places) = (hidden.iter().peekable(), situation.hand().iter().enumerate());
        let part: u32 =
            places.map(|(i, card)| u32::from(wanted.next_if_eq(&card).is_some()) << i).sum();
        self.parts(situation).partition_point(|&other| other > part)
    }

    /// The move that stands for any illegal one.
    pub(crate) fn illegal(&self) -> Move {
        Move { edge: Edge::to(self.node_count()), answer: 0 }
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
    pub(crate) fn answer(&self, answer: usize) -> Answer {
        let (answer, values) = (answer as u64, self.rules.extra());
        let (rank, extra) =
            if values == 1 { (answer, 0) } else { (answer / values, answer % values) };
        let mut hidden = [0; MAX_HAND];
        let hidden = &mut hidden[..self.rules.hidden()];
        self.colex().unrank(rank, hidden);
        Answer { hidden: cards(hidden), extra }
    }
}
