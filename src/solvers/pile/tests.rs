//! The formulas against the simulator: on every deal of tiny decks, and on samples of real ones.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::deal::Picks;
use super::simulator::Table;
use super::*;
use crate::Control;
use crate::cards::Card;
use crate::combinatorics::ratio;

type Rates = BTreeMap<Failure, BigRational>;

fn analysis(trick: &Trick) -> Analysis {
    analyse(trick, &Control::default()).unwrap_or_else(|it| panic!("{it}: {:?}", trick.variant))
}

fn counted(trick: &Trick) -> Rates {
    let Analysis { cases, losses, .. } = analysis(trick);
    losses.into_iter().map(|loss| (loss.failure, ratio(loss.cases, cases.clone()))).collect()
}

fn failure(trick: &Trick, deal: &Deal) -> Option<Failure> {
    Table::new(trick, deal, false).unwrap().play().unwrap()
}

/// Every ordered choice of heads that the spectator has on `deal`.
fn choices(trick: &Trick, deal: &Deal) -> Vec<Picks> {
    let Variant { reserve, setup, pool, piles, .. } = trick.variant;
    let offered: Vec<Card> = match trick.variant.heads_used() {
        Heads::Dealt => Vec::new(),
        Heads::Picked => {
            let skipped = if setup == Setup::Bottom { 0 } else { reserve };
            let pool = pool.unwrap_or(trick.variant.deck - reserve);
            deal.cards[skipped as usize..][..pool as usize].to_vec()
        }
        Heads::Kept => {
            let mut table = Table::new(trick, deal, false).unwrap();
            table.deal_piles(None).iter().map(|pile| table.head(pile)).collect()
        }
    };
    let picks = offered.into_iter().permutations(piles.unwrap_or(1) as usize).map(Picks::Given);
    picks.pad_using(1, |_| Picks::First).collect()
}

/// Plays every order of the deck, with every call and every choice.
fn played(trick: &Trick) -> Rates {
    let deck = &trick.deck;
    let jokers = deck.cards().filter(|&card| deck.value(card).is_none());
    let calls = jokers.map(|card| deck.values(card).map(move |call| (card, call)));
    let calls = calls.multi_cartesian_product().collect_vec();
    let orders = deck.cards().permutations(trick.variant.deck as usize);
    let (mut deals, mut lost) = (0_usize, Vec::new());
    for (cards, calls) in orders.cartesian_product(calls) {
        let mut deal = Deal { calls: calls.into_iter().collect(), ..Deal::in_order(cards) };
        let choices = choices(trick, &deal);
        let share = choices.len();
        for picks in choices {
            deal.picks = picks;
            lost.extend(failure(trick, &deal).map(|failure| (failure, share)));
        }
        deals += 1;
    }
    let mut rates = Rates::new();
    for ((failure, share), count) in lost.into_iter().counts() {
        *rates.entry(failure).or_default() += ratio(count, share * deals);
    }
    rates
}

/// Tricks with every setting drawn at random. Most that could never work are passed over.
fn random_tricks(seed: u64, decks: std::ops::RangeInclusive<u32>) -> impl Iterator<Item = Trick> {
    fn one<T: Copy>(rng: &mut ChaCha8Rng, options: &[T]) -> T {
        *options.choose(rng).unwrap()
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let reveals = [Reveal::Card, Reveal::Card, Reveal::Sum, Reveal::Value, Reveal::Rank];
    let draw = move || {
        let rng = &mut rng;
        let deck = rng.random_range(decks.clone());
        let top = deck / 4 + 3;
        let (value, piles) = (rng.random_range(0..=top), rng.random_range(1..=deck / 12 + 3));
        let variant = Variant {
            deck,
            suits: Some(rng.random_range(1..=5)),
            jokers: Some(one(rng, &[0, 0, 1, 2, 3])),
            lowest: one(rng, &[2, 2, 2, 3, 10]),
            ace: one(rng, &[0, 1, 1, 2, top]),
            court: one(rng, &[None, Some(value), Some(2)]),
            joker: one(rng, &[None, Some(value)]),
            joker_max: rng.random_range(1..top),
            reserve: rng.random_range(0..=deck),
            setup: one(rng, &[Setup::Top, Setup::Bottom, Setup::Aside]),
            piles: rng.random_ratio(3, 4).then_some(piles),
            target: rng.random_range(1..=top),
            count: one(rng, &[Count::Up, Count::Down]),
            heads: one(rng, &[None, Some(Heads::Dealt), Some(Heads::Kept)]),
            pool: one(rng, &[None, None, Some(piles + value / 2)]),
            short: one(rng, &[Short::Borrow, Short::Fail]),
            reveal: one(rng, &reveals),
            ..Variant::default()
        };
        Trick::new(variant)
            .ok()
            .filter(|trick| trick.misplaced().is_none() || rng.random_ratio(1, 8))
    };
    std::iter::repeat_with(draw).flatten()
}

/// Random tricks that pass over cards or take the next card, some with ranks of their own.
fn random_variants(seed: u64, decks: std::ops::RangeInclusive<u32>) -> impl Iterator<Item = Trick> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    random_tricks(seed, decks).filter_map(move |trick| {
        let mut variant = trick.variant;
        let plain = variant.deck - variant.jokers.unwrap_or(0);
        if variant.count == Count::Down {
            variant.misses = Misses::Recycle;
            if variant.reveal == Reveal::Sum && rng.random() {
                (variant.heads, variant.reveal) = (Some(Heads::Kept), Reveal::Value);
            }
        } else {
            variant.min_pile = rng.random_range(1..=3);
            variant.discard = *[Discard::None, Discard::Courts].choose(&mut rng)?;
        }
        if plain <= 6 && rng.random() {
            let ranks = ["K", "2", "A", "J", "3", "Q"];
            let suits = if plain % 2 == 0 { rng.random_range(1..=2) } else { 1 };
            variant.ranks = Some(ranks[..(plain / suits) as usize].join(" "));
            variant.suits = Some(suits);
        }
        if variant.reveal == Reveal::Card && rng.random() {
            variant.reveal = Reveal::Next;
            variant.misses = *[variant.misses, Misses::Cap].choose(&mut rng)?;
        }
        Trick::new(variant).ok()
    })
}

/// Holds the counts of `tricks` to the simulator, and tells how many pairs of a failure and a
/// direction of counting strike some deals of one of them and spare others.
fn hold_to_every_deal(
    tricks: impl Iterator<Item = Trick>,
    is_wanted: fn(&Variant) -> bool,
) -> usize {
    let mut partial = std::collections::BTreeSet::new();
    for trick in tricks {
        let rates = counted(&trick);
        assert_eq!(rates, played(&trick), "{:?}", trick.variant);
        let sometimes =
            rates.into_iter().filter(|(_, rate)| !rate.is_integer() && is_wanted(&trick.variant));
        partial.extend(sometimes.map(|(failure, _)| (failure, trick.variant.count == Count::Up)));
    }
    partial.len()
}

#[test]
fn counts_agree_with_every_deal_of_tiny_decks() {
    // Four failures can strike only some deals when counting up, and two when counting down.
    let tricks = random_tricks(1, 1..=5).take(1200).chain(random_tricks(2, 6..=6).take(60));
    assert_eq!(hold_to_every_deal(tricks, |_| true), 6);
}

#[test]
fn counts_that_pass_over_cards_agree_with_every_deal_of_tiny_decks() {
    // Here the overrun is a fifth when counting up.
    let tricks = random_variants(6, 1..=5).take(900).chain(random_variants(7, 6..=6).take(40));
    assert_eq!(hold_to_every_deal(tricks, Variant::passes), 7);
}

/// The 16th-card trick and the countdown with each real pack, and with each way to pass over cards.
fn real_variants() -> impl Iterator<Item = Trick> {
    use crate::cards::Pack::*;
    let naming = Variant { reserve: 12, target: 11, reveal: Reveal::Rank, ..Variant::default() };
    let packs = [Piquet, Short36, Spanish40, Spanish48, Pinochle, Tarot, Numbers]
        .map(|pack| Variant { pack: Some(pack), short: Short::Fail, ..naming.clone() });
    let passing = [
        Variant { min_pile: 4, ..Variant::default() },
        Variant { discard: Discard::Courts, deck: 54, reveal: Reveal::Next, ..Variant::default() },
        Variant { misses: Misses::Recycle, ..Variant::preset("countdown").unwrap() },
    ];
    packs.into_iter().chain(passing).map(|variant| Trick::new(variant).unwrap())
}

#[test]
fn counts_agree_with_samples_of_real_decks() {
    const DEALS: u64 = 600;
    let presets = presets().map(|name| Trick::preset(name).unwrap());
    let variants = real_variants().chain(random_variants(8, 20..=40).take(20));
    for trick in presets.chain(random_tricks(3, 20..=60).take(120)).chain(variants) {
        let rates = counted(&trick);
        let deals = (0..DEALS).map(|seed| Deal::shuffled(&trick, seed));
        let seen = deals.filter_map(|deal| failure(&trick, &deal)).counts();
        assert!(seen.keys().all(|failure| rates.contains_key(failure)), "{:?}", trick.variant);
        for (failure, rate) in rates {
            let rate = rate.to_f64().unwrap();
            let mean = DEALS as f64 * rate;
            let miss = (*seen.get(&failure).unwrap_or(&0) as f64 - mean).abs();
            assert!(miss <= 5.0 * (mean * (1.0 - rate)).sqrt() + 2.0, "{:?}", trick.variant);
        }
    }
}

#[test]
fn every_failure_has_a_deal_that_shows_it_when_read_back() {
    let tricks = random_tricks(4, 2..=16).take(10_000).chain(random_tricks(5, 17..=90).take(300));
    for trick in tricks.chain(random_variants(9, 2..=14).take(3000)).chain(real_variants()) {
        for loss in analysis(&trick).losses {
            let deal = Deal::parse(&trick, &loss.deal.to_text(&trick)).unwrap();
            assert_eq!(perform(&trick, &deal).unwrap().failure(), Some(loss.failure));
        }
    }
}

#[test]
fn each_self_check_can_fail() {
    let mut trick = Trick::preset("piquet").unwrap();
    let deal = Deal::shuffled(&trick, 0);
    let loss = Loss { failure: Failure::ZeroSum, cases: 1_u32.into(), deal: deal.clone() };
    assert!(matches!(loss.checked(&trick), Err(crate::Error::SelfCheck(_))));
    // The performer allows for a pool that is never made.
    (trick.variant.heads, trick.variant.pool) = (Some(Heads::Dealt), Some(5));
    assert!(matches!(perform(&trick, &deal), Err(crate::Error::SelfCheck(_))));
}
