//! What a hand holds in one suit, up to renaming the suit's values.

use itertools::{Itertools, repeat_n};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::spread::{Group, spread};
use crate::Result;
use crate::rules::{Chooser, Rules, Signal};

/// Suits that the rules cannot tell apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub(crate) suits: u32,
    /// The values in each suit.
    pub(crate) values: BigUint,
    pub(crate) role: Role,
}

/// What the suits of a [`Kind`] are in the deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Suits,
    Jokers,
    /// Cards whose suits do not matter, treated as one suit.
    Pool,
}

/// So many `values`, each `held` so many times, of which so many cards are `picked` to be hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Repeat {
    pub(crate) held: usize,
    pub(crate) picked: usize,
    pub(crate) values: usize,
}

/// A pattern of repeats, the longest first, in some suit of a kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Holding {
    pub(crate) kind: usize,
    pub(crate) repeats: Vec<Repeat>,
}

impl Holding {
    pub(super) fn new(kind: usize, repeats: impl Iterator<Item = Repeat>) -> Self {
        let repeats = repeats
            .filter(|repeat| repeat.held > 0 && repeat.values > 0)
            .sorted_unstable_by(|a, b| b.cmp(a))
            .coalesce(|a, b| {
                let alike = (a.held, a.picked) == (b.held, b.picked);
                if alike { Ok(Repeat { values: a.values + b.values, ..a }) } else { Err((a, b)) }
            });
        Self { kind, repeats: repeats.collect() }
    }

    pub(super) fn cards(&self) -> usize {
        self.repeats.iter().map(|repeat| repeat.held * repeat.values).sum()
    }

    pub(crate) fn has_pick(&self) -> bool {
        self.repeats.iter().any(|repeat| repeat.picked > 0)
    }

    /// What is left when the picked cards are hidden.
    pub(super) fn shown(&self) -> Self {
        let left = |r: &Repeat| Repeat { held: r.held - r.picked, picked: 0, values: r.values };
        Self::new(self.kind, self.repeats.iter().map(left))
    }

    /// Calls `visit` with each different way to pick `cards` of these.
    pub(super) fn picks(
        &self,
        cards: usize,
        mut visit: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let groups = self.repeats.iter().map(|r| Group { slots: r.values, depth: r.held });
        spread(&groups.collect_vec(), cards, &mut |runs| {
            let mut repeats = self.repeats.clone();
            for run in runs {
                repeats[run.group].values -= run.slots;
                repeats.push(Repeat { picked: run.cards, values: run.slots, ..repeats[run.group] });
            }
            visit(Self::new(self.kind, repeats.into_iter()))
        })
    }
}

/// The kinds of suit in a deck, and a number for each holding met so far.
#[derive(Clone, Debug)]
pub(crate) struct Holdings {
    pub(crate) kinds: Vec<Kind>,
    pub(crate) list: Vec<Holding>,
    numbers: FxHashMap<Holding, usize>,
    hand: usize,
    copies: usize,
}

impl Holdings {
    /// Without a signal the whole deck is one suit. When an audience picks, only the suit of its
    /// card matters, so the kinds are followed by as many pools: the deck less one such suit.
    pub(super) fn new(rules: &Rules) -> Self {
        let deck = rules.deck();
        let pool = |values| Kind { suits: 1, values, role: Role::Pool };
        let mut kinds = vec![pool(deck.size().clone())];
        if rules.signal() == Signal::Suit || rules.rule().is_some() {
            let kind = |(suits, values)| Kind { suits, values, role: Role::Suits };
            kinds = deck.suit_groups().into_iter().map(kind).collect();
            let jokers = kinds.pop_if(|_| deck.jokers() > 0);
            if rules.rule().is_some() {
                // Each suit is a kind of its own, in the place of its number even if it has no cards.
                let alone = |it: Kind| repeat_n(kind((1, it.values)), it.suits as usize);
                kinds = kinds.into_iter().flat_map(alone).collect();
                kinds.resize(deck.suits().unwrap_or(1) as usize, kind((1, BigUint::ZERO)));
            }
            kinds.extend(jokers.map(|kind| Kind { role: Role::Jokers, ..kind }));
        }
        if rules.rule().is_none() && rules.chooser() == Chooser::Audience {
            let pools = kinds.iter().map(|kind| pool(deck.size() - &kind.values)).collect_vec();
            kinds.extend(pools);
        }
        let (hand, copies) = (rules.hand(), rules.copies().min(rules.hand()));
        Self { kinds, list: Vec::new(), numbers: FxHashMap::default(), hand, copies }
    }

    pub(super) fn number(&mut self, holding: Holding) -> usize {
        *self.numbers.entry(holding).or_insert_with_key(|holding| {
            self.list.push(holding.clone());
            self.list.len() - 1
        })
    }

    /// The suits of `kind` as slots for cards, as far as one hand can fill them.
    pub(super) fn suits(&self, kind: usize) -> Group {
        let Group { slots, depth } = self.values(kind);
        Group { slots: self.hand.min(self.kinds[kind].suits as usize), depth: slots * depth }
    }

    /// The values of one suit of `kind` as slots for cards.
    pub(super) fn values(&self, kind: usize) -> Group {
        let values = usize::try_from(&self.kinds[kind].values).unwrap_or(usize::MAX);
        Group { slots: values.min(self.hand), depth: self.copies }
    }
}
