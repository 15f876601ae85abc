//! Building a deal that shows a failure.
//!
//! A count up needs its heads, and the other cards may lie anywhere. A count down needs the value at
//! which each pile stops, and cards that agree with their calls just there.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};

use super::count_down::matchable;
use super::count_up::ambiguous_cards;
use super::{Count, Deal, Failure, Heads, Misses, Reveal, Setup, Trick};
use crate::cards::Card;

/// A deal that fails in this way, if any does. It needs no picks: its first heads are the ones.
pub(super) fn deal(trick: &Trick, failure: Failure) -> Deal {
    if trick.misplaced().is_some() {
        return Deal::in_order(trick.deck.cards().collect());
    }
    let (heads, stack) = match trick.variant.count {
        Count::Up if trick.variant.passes() => (searched_heads(trick, failure), None),
        Count::Up => (Some(greedy_heads(trick, failure)), None),
        Count::Down => (None, counted_down(trick, failure)),
    };
    let heads = heads.unwrap_or_default();
    let mut cards = stack.unwrap_or_else(|| stack_with(trick, &heads));
    let reserve = trick.variant.reserve as usize;
    if trick.variant.setup != Setup::Bottom {
        cards.rotate_right(reserve);
    }
    if trick.variant.setup == Setup::Aside {
        cards[..reserve].reverse();
    }
    let calls = heads.into_iter().filter(|&(card, _)| trick.deck.value(card).is_none()).collect();
    Deal { calls, ..Deal::in_order(cards) }
}

/// Heads with their values. Low heads use the most cards and give the least sum; high heads are
/// the likeliest to pass the target, and leave the most cards to complete the piles with.
fn greedy_heads(trick: &Trick, failure: Failure) -> Vec<(Card, u32)> {
    let (deck, target) = (&trick.deck, trick.variant.target);
    let piles = trick.variant.piles.unwrap_or(1) as usize;
    let highest = |cap: u32| {
        let cards = deck.cards().filter(move |&card| *deck.values(card).start() <= cap);
        let heads = cards.map(move |card| (card, cap.min(*deck.values(card).end())));
        heads.sorted_by_key(|&(_, value)| Reverse(value))
    };
    match failure {
        Failure::OverTarget => highest(u32::MAX).take(piles).collect(),
        Failure::Ambiguous => {
            let ambiguous = ambiguous_cards(trick);
            let last = highest(target).find(|&(card, _)| ambiguous(card));
            let others = highest(target).filter(|&head| Some(head) != last);
            others.take(piles - 1).chain(last).collect()
        }
        _ => {
            let heads = deck.cards().map(|card| (card, *deck.values(card).start()));
            heads.sorted_by_key(|&(_, value)| value).take(piles).collect()
        }
    }
}

/// What matters of a set of heads. `used` stops one past the supply.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Summary {
    counting: u32,
    used: i64,
    over: bool,
    positive: bool,
    ambiguous: bool,
}

/// Heads with their values, in the order dealt, where cards are passed over. A greedy choice is then
/// not enough, since the piles must also end between the noted card and the last one.
fn searched_heads(trick: &Trick, failure: Failure) -> Option<Vec<(Card, u32)>> {
    let (piles, supply, ambiguous) =
        (trick.variant.piles.unwrap_or(1), trick.supply(), ambiguous_cards(trick));
    let shows = |run: &Summary| match failure {
        Failure::RunsOut => run.used > supply || (run.used == supply && run.counting < piles),
        _ if run.counting < piles || run.used > supply => false,
        Failure::OverTarget => run.over,
        Failure::ZeroSum => !run.positive,
        Failure::Ambiguous => run.ambiguous && !run.over,
        _ => {
            let counted = run.positive || trick.variant.reveal == Reveal::Next;
            counted && !run.over && Some(run.used) >= trick.forced()
        }
    };
    // Each summary that some set has, with the set less its last head, and that head.
    let mut reached = BTreeMap::from([(Summary::default(), None)]);
    let mut cards = trick.deck.cards();
    let mut run = loop {
        if let Some(&run) = reached.keys().find(|run| shows(run)) {
            break run;
        }
        let (card, before) = (cards.next()?, reached.keys().copied().collect_vec());
        for (from, value) in iproduct!(before, trick.deck.values(card)) {
            let mut to =
                Summary { used: (from.used + trick.uses(card, value)).min(supply + 1), ..from };
            if trick.counts(card, value) {
                to.counting += 1;
                to.over |= value > trick.variant.target;
                to.positive |= value > 0;
                to.ambiguous |= ambiguous(card);
            }
            if to.counting <= piles {
                reached.entry(to).or_insert(Some((from, (card, value))));
            }
        }
    };
    let mut heads = Vec::new();
    while let Some((from, head)) = reached[&run] {
        heads.push(head);
        run = from;
    }
    heads.sort_by_key(|&(card, value)| (trick.counts(card, value), ambiguous(card)));
    Some(heads)
}

/// A working stack in which `heads` are on top to be picked, or turn up in the deal.
fn stack_with(trick: &Trick, heads: &[(Card, u32)]) -> Vec<Card> {
    let mut stack = vec![None; trick.variant.deck as usize];
    let mut others: BTreeSet<Card> = trick.deck.cards().collect();
    let (mut place, is_picked) = (0, trick.variant.heads_used() == Heads::Picked);
    for &(card, value) in heads {
        let Some(slot) = usize::try_from(place).ok().and_then(|place| stack.get_mut(place)) else {
            break;
        };
        *slot = others.take(&card);
        place += if is_picked { 1 } else { trick.uses(card, value) };
    }
    stack.into_iter().filter_map(|head| head.or_else(|| others.pop_first())).collect()
}

/// A working stack on which a count down fails in this way, with as few matches as can be.
fn counted_down(trick: &Trick, failure: Failure) -> Option<Vec<Card>> {
    let (piles, target) = (i64::from(trick.variant.piles?), i64::from(trick.variant.target));
    let (supply, is_capped) = (trick.supply(), trick.variant.misses == Misses::Cap);
    let miss_cards = target + i64::from(is_capped);
    // The cards run out in a pile with `cut` of them, or every pile is capped, or the last pile ends
    // past the noted card. The piles then use at `least` so many cards.
    let (match_counts, cuts, least) = match failure {
        Failure::RunsOut => (0..piles, 0..miss_cards.min(supply + 1), supply),
        Failure::ZeroSum => (0..1, 0..1, trick.place()),
        _ => (piles..piles + 1, 0..1, trick.forced()?),
    };
    iproduct!(match_counts, 0..=supply / miss_cards, cuts).find_map(|(matches, misses, cut)| {
        let most = matches * trick.span() + misses * miss_cards + cut;
        let sums = (most - supply).max(matches)..=(most - least).min(matches * target);
        let is_complete = is_capped && matches + misses >= piles;
        let is_possible = !sums.is_empty() && is_complete == (failure == Failure::ZeroSum);
        let by_sum = is_possible.then(|| stops_by_sum(trick, matches as usize, misses, cut))?;
        let stops = by_sum.into_iter().find(|(sum, _)| sums.contains(sum))?.1;
        let pile = |stop: i64| (stop..=target).rev().map(move |call| (call, call == stop));
        let passing = |cards: i64| pile(-1).take(cards as usize);
        let calls =
            (0..misses).flat_map(|_| passing(miss_cards)).chain(stops.into_iter().flat_map(pile));
        filled(trick, &calls.chain(passing(cut)).collect_vec())
    })
}

/// For each sum, values at which so many `matches` can stop, beside the `misses` and a pile that is
/// `cut` short. By Hall's theorem they can if each value's other cards have places where it is not
/// called.
fn stops_by_sum(trick: &Trick, matches: usize, misses: i64, cut: i64) -> Vec<(i64, Vec<i64>)> {
    let places = trick.variant.deck as usize - matches;
    let mut found = BTreeMap::from([((0, 0), Vec::new())]);
    for (value, cards) in matchable(trick) {
        let value = i64::from(value);
        let passing = misses as usize + usize::from(value + cut >= trick.span());
        let mut next = BTreeMap::new();
        for ((settled, sum), stops) in found {
            let stopping = 0..=cards.min(matches - settled);
            for stopping in
                stopping.filter(|stopping| cards - stopping + passing + settled <= places)
            {
                let key = (settled + stopping, sum + stopping as i64 * value);
                next.entry(key).or_insert_with(|| [stops.clone(), vec![value; stopping]].concat());
            }
        }
        found = next;
    }
    found.split_off(&(matches, 0)).into_iter().map(|((_, sum), stops)| (sum, stops)).collect()
}

/// A stack whose first cards agree with their `calls` just where these say so. A cap has the call 0,
/// with which no card agrees.
fn filled(trick: &Trick, calls: &[(i64, bool)]) -> Option<Vec<Card>> {
    let mut stack = trick.deck.cards().collect_vec();
    let is = |card, call| call > 0 && trick.deck.value(card).map(i64::from) == Some(call);
    for agree in [true, false] {
        for (place, &(call, _)) in calls.iter().enumerate().filter(|(_, call)| call.1 == agree) {
            // A card is taken from a place that is not yet settled, or that stays right without it.
            let spare = |other: usize| match calls.get(other) {
                Some(&(_, true)) => agree && other > place,
                Some(&(own, false)) => agree || own != call,
                None => true,
            };
            if is(stack[place], call) != agree {
                let other =
                    (0..stack.len()).find(|&at| spare(at) && is(stack[at], call) == agree)?;
                stack.swap(place, other);
            }
        }
    }
    Some(stack)
}
