//! The hands of a Hall violator in words, where one feature tells them from all the others.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::cards::{Card, Deck};
use crate::rules::{Indices, Rules, Situations};
use crate::words::counted;

/// The most values of a feature that a sentence lists.
const LISTED: usize = 4;

/// The situations that one thread reads at a time.
const BLOCK: usize = 1 << 16;

/// Something that a hand has, as a short list of numbers.
struct Feature {
    /// The words that come before its values, and what stands between the numbers of one.
    words: (&'static str, &'static str),
    of: fn(&Deck, &[Card]) -> Indices,
}

/// From the coarsest to the finest.
const FEATURES: &[Feature] = &[
    Feature {
        words: ("whose suit counts are", "-"),
        of: |deck, hand| counts(hand.iter().map(|&card| deck.suit(card))),
    },
    Feature {
        words: ("whose counts of equal ranks are", "-"),
        of: |deck, hand| counts(ranks(deck, hand)),
    },
    Feature {
        words: ("whose highest rank is", ""),
        of: |deck, hand| ranks(deck, hand).max().into_iter().collect(),
    },
    Feature {
        words: ("whose lowest rank is", ""),
        of: |deck, hand| ranks(deck, hand).take(1).collect(),
    },
    Feature {
        words: ("whose set of ranks is", " "),
        of: |deck, hand| ranks(deck, hand).dedup().collect(),
    },
    Feature { words: ("whose ranks are", " "), of: |deck, hand| ranks(deck, hand).collect() },
];

/// The ranks of a sorted hand, which then rise too.
fn ranks(deck: &Deck, hand: &[Card]) -> impl Iterator<Item = u32> {
    hand.iter().map(|&card| deck.rank(card) + 1)
}

/// How often each of the `values` comes, from most to least.
fn counts(values: impl Iterator<Item = u32>) -> Indices {
    let mut values: Indices = values.collect();
    values.sort_unstable();
    let mut counts: Indices = values.chunk_by(u32::eq).map(|run| run.len() as u32).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    counts
}

/// The situations with the rising numbers `members`, in words.
pub(super) fn describe(
    rules: &Rules,
    situations: &Situations,
    members: &[usize],
) -> Option<String> {
    if rules.hands() == members.len().into() {
        return Some("all the hands".into());
    }
    let deck = Some(rules.deck()).filter(|deck| deck.jokers() == 0)?;
    let len = situations.len() as usize;
    FEATURES.iter().find_map(|Feature { words: (name, separator), of }| {
        // For each value of the feature, whether its hands are members, unless some are and some not.
        let read = |start: usize| {
            let (mut is_in, mut number) = (FxHashMap::default(), start);
            let mut members =
                members[members.partition_point(|&it| it < start)..].iter().peekable();
            let numbers = start as u64..len.min(start + BLOCK) as u64;
            let agrees = situations.try_for_each_number(numbers, |situation| {
                let is_member = members.next_if_eq(&&number).is_some();
                number += 1;
                let is_alike = !situation.is_canonical()
                    || *is_in.entry(of(deck, situation.hand())).or_insert(is_member) == is_member;
                is_alike.then_some(()).ok_or(())
            });
            agrees.ok().map(|()| is_in)
        };
        let blocks = (0..len).into_par_iter().step_by(BLOCK).map(read);
        let is_in = blocks.try_reduce(FxHashMap::default, |mut all, more| {
            let agrees = more.into_iter().all(|(value, it)| *all.entry(value).or_insert(it) == it);
            agrees.then_some(all)
        });
        // A feature that tells all hands apart, as ranks do in a numbered deck, describes nothing.
        let is_in = is_in.filter(|is_in| is_in.len() < len / 2)?;
        let inside = is_in.into_iter().filter(|it| it.1).sorted_unstable();
        let mut values = inside.map(|(value, _)| value.iter().join(separator)).collect_vec();
        if values.len() > LISTED + 1 {
            let rest = values.split_off(LISTED).len();
            values.push(format!("one of {}", counted(rest, "other")));
        }
        let last = values.pop()?;
        let others = if values.is_empty() { String::new() } else { values.join(", ") + " or " };
        Some(format!("exactly the hands {name} {others}{last}"))
    })
}
