//! Exact counts for piles that are counted up from their heads.
//!
//! The heads are a uniform set of cards, in a uniform order, however they arise. That is plain when
//! they are picked or dealt. When piles are kept, the chance of a run of piles depends on the set
//! of its heads and not on their order, so piles kept at random are as good as the first ones.
//!
//! A head either *counts* or is passed over, and it *uses* some cards: its pile, or itself if it is
//! discarded. Sets of heads are tallied by how many count, how many are passed over and how many
//! cards they use, as the coefficients of a product with a factor 1 + Q for each card, where Q lists
//! the ways in which that card can be a head. Where a rank is to be named, a second layer of the
//! table tallies the sets in which one ambiguous head is marked as the last.
//!
//! If the number of heads is fixed, the sets are the equally likely cases. Otherwise a case is an
//! order of the cards that can be dealt, and each set is weighed by its orders that end in a head
//! that counts.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::tally::{Tally, check_work};
use super::{Failure, Reveal, Trick};
use crate::cards::Card;
use crate::combinatorics::{binomial, falling};
use crate::{Control, Result};

pub(super) fn tally(trick: &Trick, control: &Control) -> Result<Tally> {
    let (target, reveal) = (trick.variant.target, trick.variant.reveal);
    let counter = Counter::new(trick, control)?;
    let cases = &counter.cases * counter.calls();
    if let Some(failure) = trick.misplaced() {
        return Ok(Tally { lost: vec![(failure, cases.clone())], cases });
    }
    if trick.variant.piles.is_none() {
        // With as many piles as fit, the only head to count is the first above the target.
        let kinds = counter.kinds(&|card, value| match trick.counts(card, value) {
            true if value > target => &[Role::Counts],
            _ => &[Role::Passed],
        });
        let over = counter.count(&[&kinds])?.remove(0);
        return Ok(Tally { cases, lost: vec![(Failure::OverTarget, over.all)] });
    }

    let is_ambiguous = ambiguous_cards(trick);
    let kinds = |is_allowed: &dyn Fn(u32) -> bool, marks: bool| {
        counter.kinds(&|card, value| match trick.counts(card, value) {
            false => &[Role::Passed],
            true if !is_allowed(value) => &[],
            true if marks && is_ambiguous(card) => &[Role::Counts, Role::Marked],
            true => &[Role::Counts],
        })
    };
    let runs = counter.count(&[
        &kinds(&|_| true, false),
        &kinds(&|value| value <= target, reveal == Reveal::Rank),
        &kinds(&|value| value == 0 && reveal == Reveal::Card, false),
    ])?;
    let (complete, sound, zero) = (&runs[0], &runs[1], &runs[2]);
    let lost = vec![
        (Failure::RunsOut, &cases - &complete.all),
        (Failure::OverTarget, &complete.all - &sound.all),
        (Failure::ZeroSum, zero.all.clone()),
        (Failure::Ambiguous, sound.marked.clone()),
        (Failure::Overrun, &sound.overrun - &zero.overrun),
    ];
    Ok(Tally { cases, lost })
}

/// Tells the cards whose rank cannot be told from their value: another rank has it, or it is called.
pub(super) fn ambiguous_cards(trick: &Trick) -> impl Fn(Card) -> bool {
    let deck = &trick.deck;
    let ranks = deck.cards().map(|card| (deck.value(card), deck.rank(card))).dedup();
    let ranks = ranks.counts_by(|(value, _)| value);
    move |card| deck.value(card).is_none_or(|value| ranks[&Some(value)] > 1)
}

/// What a card does as a head of some value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Passed,
    Counts,
    /// It counts, and is marked as the last head.
    Marked,
}

/// Cards that are alike as heads.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    /// The values that one of them can have.
    calls: usize,
    /// Each role and number of cards used, with the number of values that give it.
    ways: BTreeMap<(Role, usize), usize>,
}

/// How many cards there are of each kind.
type Kinds = BTreeMap<Kind, usize>;

fn has_role(kinds: &Kinds, role: Role) -> bool {
    kinds.keys().flat_map(|kind| kind.ways.keys()).any(|way| way.0 == role)
}

/// The cases in which the piles are completed.
#[derive(Clone, Default)]
struct Completed {
    all: BigUint,
    /// Those in which the last head is marked.
    marked: BigUint,
    /// Those in which the piles reach the noted card.
    overrun: BigUint,
}

/// The shape of a table of sets of heads: by whether one is marked, then the heads that count, then
/// the heads passed over, then the cards used.
struct Counter<'a> {
    trick: &'a Trick,
    control: &'a Control,
    piles: usize,
    most_passed: usize,
    /// The supply, or `None` if the cards used cannot matter, and so are all taken as 0.
    most_used: Option<usize>,
    /// Whether a case is an order of the cards, rather than a set of heads.
    is_ordered: bool,
    /// In how many ways the last head is told from the others that count.
    lasts: usize,
    /// The number of cases, but for the calls of jokers.
    cases: BigUint,
}

impl<'a> Counter<'a> {
    fn new(trick: &'a Trick, control: &'a Control) -> Result<Self> {
        let (variant, deck, supply) = (&trick.variant, &trick.deck, trick.supply());
        let piles = variant.piles.unwrap_or(1) as usize;
        let is_ordered = variant.passes() || variant.piles.is_none();
        let (highest, lowest) = (|it| *deck.values(it).end(), |it| *deck.values(it).start());
        let shortest = deck.cards().map(|card| trick.uses(card, highest(card))).sorted_unstable();
        let mut left = supply;
        let fitting = shortest.take_while(|used| {
            left -= used;
            left >= 0
        });
        let passable =
            deck.cards().filter(|&it| variant.piles.is_none() || !trick.counts(it, highest(it)));
        let most_passed = passable.count().min(fitting.count().saturating_sub(piles));
        let longest = deck.cards().map(|card| trick.uses(card, lowest(card))).sorted_unstable();
        let can_run_out = longest.rev().take(piles + most_passed).sum::<i64>() > supply;
        let most_used = (can_run_out || variant.passes()).then_some(supply as usize);

        let is_named = matches!(variant.reveal, Reveal::Value | Reveal::Rank);
        let lasts = if is_ordered || is_named { piles } else { 1 };
        let factors = if is_ordered { supply as f64 } else { piles as f64 };
        check_work(factors, 1.0, factors * f64::from(variant.deck).log2(), control)?;
        let cases = match is_ordered {
            true => falling(&variant.deck.into(), supply as usize),
            false => binomial(&variant.deck.into(), piles) * lasts,
        };
        Ok(Self { trick, control, piles, most_passed, most_used, is_ordered, lasts, cases })
    }

    fn most_heads(&self) -> usize {
        self.piles + self.most_passed
    }

    fn width(&self) -> usize {
        self.most_used.unwrap_or(0) + 1
    }

    /// The ways to call as many jokers as can be heads. All counts carry this factor.
    fn calls(&self) -> BigUint {
        let called = self.trick.deck.free_jokers().min(self.most_heads() as u32);
        BigUint::from(self.trick.variant.joker_max).pow(called)
    }

    /// The cards by kind, given the `roles` that a card may have at a value. There are no kinds if no
    /// card can count.
    fn kinds(&self, roles: &dyn Fn(Card, u32) -> &'static [Role]) -> Kinds {
        let (deck, mut kinds) = (&self.trick.deck, Kinds::new());
        let ranks = deck.cards().dedup_by_with_count(|&a, &b| deck.rank(a) == deck.rank(b));
        for (cards, card) in ranks {
            let mut kind = Kind { calls: deck.values(card).count(), ways: BTreeMap::new() };
            for value in deck.values(card) {
                let used = self.most_used.map_or(0, |_| self.trick.uses(card, value));
                for &role in roles(card, value).iter().filter(|_| used < self.width() as i64) {
                    *kind.ways.entry((role, used as usize)).or_insert(0) += 1;
                }
            }
            *kinds.entry(kind).or_insert(0) += cards;
        }
        if has_role(&kinds, Role::Counts) { kinds } else { Kinds::new() }
    }

    /// The completed cases for each of `runs`. All the work is held to the limits before any starts.
    fn count(&self, runs: &[&Kinds]) -> Result<Vec<Completed>> {
        let (variant, heads) = (&self.trick.variant, self.most_heads());
        let rows = (self.piles + 1) as f64 * self.width() as f64;
        let cells = rows * (self.most_passed + 1) as f64;
        let mut passes = 0.0_f64;
        for kinds in runs.iter().dedup() {
            // A step is an operation on a cell in both layers, of which one is left out without marks.
            let share = if has_role(kinds, Role::Marked) { 1.0 } else { 0.5 };
            for (kind, &cards) in *kinds {
                let ways = kind.ways.keys().filter(|way| way.0 != Role::Marked).count();
                passes += share * cards.min(heads) as f64 * (1 + ways) as f64;
            }
        }
        // Where cards are passed over, a counterexample takes a search with a pass for each card.
        let search = if variant.passes() { rows * f64::from(variant.deck) } else { 0.0 };
        let bits = heads as f64 * f64::from(variant.deck).log2() + self.calls().bits() as f64;
        check_work(passes * cells + search, 6.0 * cells * passes.min(1.0), bits, self.control)?;
        let mut counts = Vec::new();
        for (times, kinds) in runs.iter().dedup_with_count() {
            let count =
                if kinds.is_empty() { Completed::default() } else { self.completed(kinds)? };
            counts.extend(std::iter::repeat_n(count, times));
        }
        Ok(counts)
    }

    fn completed(&self, kinds: &Kinds) -> Result<Completed> {
        let (depth, layers) =
            (self.most_passed + 1, 1 + usize::from(has_role(kinds, Role::Marked)));
        let mut table = vec![BigUint::ZERO; layers * (self.piles + 1) * depth * self.width()];
        table[0] = BigUint::one();
        for (kind, &cards) in kinds {
            self.include(&mut table, kind, cards)?;
        }
        // The sets with all their piles, in a `layer`, that use at `least` so many cards.
        let sets = |layer: usize, passed: usize, least: usize| {
            let row = (layer * (self.piles + 1) + self.piles) * depth + passed;
            table.chunks(self.width()).nth(row).into_iter().flatten().skip(least).sum::<BigUint>()
        };
        // With h heads, the others may come in (h − 1)! orders before the last, and the rest of the
        // supply is any cards in any order.
        let (deck, mut sum) = (self.trick.variant.deck as usize, Completed::default());
        let mut orders = if self.is_ordered { &self.cases / deck } else { BigUint::one() };
        let noted = self.trick.forced().map_or(usize::MAX, |place| place as usize);
        for heads in 1..=self.most_heads() {
            if let Some(passed) = heads.checked_sub(self.piles) {
                sum.all += sets(0, passed, 0) * self.lasts * &orders;
                sum.overrun += sets(0, passed, noted) * self.lasts * &orders;
                sum.marked += sets(1, passed, 0) * &orders;
            }
            if self.is_ordered {
                orders = orders * heads / (deck - heads).max(1);
            }
        }
        Ok(sum)
    }

    /// Multiplies `table` by (1 + Q)^`cards`, a term of the binomial expansion at a time.
    fn include(&self, table: &mut [BigUint], kind: &Kind, cards: usize) -> Result<()> {
        let mut term = table.to_vec();
        for taken in 0..cards.min(self.most_heads()) {
            self.control.advance(0)?;
            term = self.with_one_more_head(&term, kind);
            for (sum, term) in table.iter_mut().zip(&mut term) {
                if kind.calls > 1 {
                    // Sets that leave this joker out stand for each of its calls.
                    *sum *= kind.calls;
                }
                if !term.is_zero() {
                    *term *= cards - taken;
                    *term /= taken + 1;
                    *sum += &*term;
                }
            }
        }
        Ok(())
    }

    /// `table` times the Q of `kind`.
    fn with_one_more_head(&self, table: &[BigUint], kind: &Kind) -> Vec<BigUint> {
        let (width, depth) = (self.width(), self.most_passed + 1);
        let (layer, mut next) = ((self.piles + 1) * depth, vec![BigUint::ZERO; table.len()]);
        for (row, from) in table.chunks(width).enumerate() {
            for (&(role, used), &calls) in &kind.ways {
                let to = match role {
                    Role::Passed if row % depth < self.most_passed => row + 1,
                    Role::Counts if row % layer / depth < self.piles => row + depth,
                    Role::Marked if row / depth < self.piles => row + depth + layer,
                    _ => continue,
                };
                let to = &mut next[to * width + used..(to + 1) * width];
                for (from, to) in from.iter().zip(to).filter(|(from, _)| !from.is_zero()) {
                    *to += from * calls;
                }
            }
        }
        next
    }
}
