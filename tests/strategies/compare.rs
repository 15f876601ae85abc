//! The measures of `compare`, held against their definitions on small games.

use std::collections::{BTreeMap, BTreeSet};

use cardtrick::compare::measure;
use cardtrick::rules::{Chooser, Heckler, Layout, Message, Rules, RulesBuilder, Signal};
use cardtrick::search::solve;
use cardtrick::strategy::{Convention, Cyclic, Mulcahy, Offset, Strategy, Sum};
use cardtrick::{BigRational, Control};
use num_traits::ToPrimitive;

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

fn share(part: u64, whole: u64) -> BigRational {
    BigRational::new(part.into(), whole.into())
}

/// Every strategy that plays under `rules`.
fn strategies(rules: &Rules) -> Vec<Box<dyn Strategy>> {
    fn boxed(built: cardtrick::Result<impl Strategy + 'static>) -> Option<Box<dyn Strategy>> {
        Some(Box::new(built.ok()?))
    }
    let usual = Convention::default();
    let searched = solve(rules, &Control::default()).map(|solution| solution.into_table());
    let built = [
        boxed(searched),
        boxed(Cyclic::new(rules, &usual)),
        boxed(Sum::new(rules, &usual)),
        boxed(Offset::new(rules, &usual)),
        boxed(Mulcahy::new(rules)),
    ];
    built.into_iter().flatten().collect()
}

/// The suit of the first card face up, and that of the hidden card.
type Suits = (Option<u32>, u32);

/// Deals, counted one situation at a time.
#[derive(Default)]
struct Plain {
    won: u64,
    messages: BTreeSet<Message>,
    suits: BTreeMap<Suits, u64>,
    /// The same for the card in each place.
    places: BTreeMap<usize, BTreeMap<Suits, u64>>,
    like_cyclic: u64,
    swaps: [u64; 3],
}

fn count_plainly(strategy: &dyn Strategy, cyclic: Option<&Cyclic>) -> Plain {
    let (rules, deck, mut plain) = (strategy.rules(), strategy.rules().deck(), Plain::default());
    for situation in rules.situations().unwrap() {
        let Some(play) = strategy.encode(&situation).unwrap() else { continue };
        let guesses = |message: &Message| -> Vec<_> {
            (0..rules.guesses())
                .map_while(|nth| strategy.guess(&rules.seen(message.clone()), nth).unwrap())
                .collect()
        };
        let is_read =
            |message: &Message| guesses(message).iter().any(|it| it.is_right(&situation, &play));
        if !rules.views(play.message()).iter().all(is_read) {
            continue;
        }
        let (weight, hidden) = (rules.weight(&situation).to_u64().unwrap(), play.hidden());
        plain.won += weight;
        plain.messages.insert(rules.seen(play.message().clone()));
        let first = play.message().cards().next().map(|card| deck.suit(card));
        *plain.suits.entry((first, deck.suit(hidden[0]))).or_default() += weight;
        for (place, laid) in play.message().places().iter().enumerate() {
            let suits = (laid.card().map(|card| deck.suit(card)), deck.suit(hidden[0]));
            *plain.places.entry(place).or_default().entry(suits).or_default() += weight;
        }
        let names_it = |cyclic: &Cyclic| {
            let plays = rules
                .plays(&situation)
                .map(Result::unwrap)
                .filter(|other| other.hidden() == hidden);
            let mut answers = plays.filter_map(|other| cyclic.decode(other.message()).unwrap());
            answers.any(|answer| answer.hidden() == hidden)
        };
        plain.like_cyclic += weight * u64::from(cyclic.is_some_and(names_it));

        let shown = rules.places();
        let mut pairs: BTreeSet<_> = (1..shown).map(|place| (place - 1, place)).collect();
        if rules.layout() == Layout::Circle && shown > 1 {
            pairs.insert((0, shown - 1));
        }
        for (left, right) in pairs {
            let mut places = play.message().places().to_vec();
            places.swap(left, right);
            let swapped = Message::new(&places).unwrap();
            let outcome = match guesses(&swapped).len() {
                _ if is_read(&swapped) => 0,
                0 => 1,
                _ => 2,
            };
            plain.swaps[outcome] += weight;
        }
    }
    plain
}

/// H(X) + H(Y) − H(X, Y).
fn information(suits: &BTreeMap<Suits, u64>, won: u64) -> f64 {
    let entropy = |part: fn(&Suits) -> Suits| {
        let mut merged = BTreeMap::<_, f64>::new();
        for (suits, &count) in suits {
            *merged.entry(part(suits)).or_default() += count as f64 / won as f64;
        }
        merged.values().map(|p| -p * p.log2()).sum::<f64>()
    };
    entropy(|&(x, _)| (x, 0)) + entropy(|&(_, y)| (None, y)) - entropy(|&both| both)
}

#[test]
fn every_measure_is_what_its_definition_gives() {
    let games = [
        game(4, 2).suits(1),
        game(9, 3),
        game(15, 4).suits(3),
        game(13, 5).jokers(2),
        game(17, 4).suits(3).signal(Signal::Suit),
        game(8, 3).suits(2).copies(3),
        game(4, 4).suits(2).copies(2).chooser(Chooser::Audience),
        game(8, 5).suits(2).hidden(2),
        game(8, 5).suits(2).layout(Layout::Circle).copies(2),
        game(5, 3).layout(Layout::Circle).orientations(2),
        game(7, 4).suits(2).extra(3),
        game(15, 3).suits(2).face_down(true),
        game(9, 3).suits(3).face_down(true).orientations(2),
        game(8, 7).face_down(true),
        game(12, 3).suits(3).layout(Layout::Gap),
        game(13, 3).suits(2).guesses(2),
        game(9, 4).suits(2).guesses(3).layout(Layout::Circle),
        game(9, 4).suits(3).heckler(Heckler::Reverse),
        game(8, 4).suits(2).heckler(Heckler::Neighbours).layout(Layout::Gap),
    ];
    for rules in games.map(|game| game.build().unwrap()) {
        let strategies = strategies(&rules);
        assert!(!strategies.is_empty(), "{rules}");
        for strategy in strategies {
            let rules = strategy.rules();
            let suited = rules.deck().suits().is_some();
            let cyclic = Cyclic::new(rules, &Convention::default()).ok().filter(|_| suited);
            let plain = count_plainly(&*strategy, cyclic.as_ref());
            let measures = measure(&*strategy, &Control::default()).unwrap();

            assert_eq!(measures.messages_used, plain.messages.len() as u64, "{rules}");
            let like_cyclic = cyclic.map(|_| share(plain.like_cyclic, plain.won));
            assert_eq!(measures.like_cyclic.as_ref(), like_cyclic.as_ref(), "{rules}");
            let swaps = plain.swaps.iter().sum();
            assert_eq!(
                measures.swaps.clone().map(|s| [s.right, s.noticed, s.wrong]),
                (swaps > 0).then(|| plain.swaps.map(|count| share(count, swaps))),
                "{rules}"
            );
            if suited && rules.layout() != Layout::Circle && rules.hidden() == 1 {
                let same =
                    plain.suits.iter().filter(|((first, hidden), _)| *first == Some(*hidden));
                let same = share(same.map(|(_, count)| count).sum(), plain.won);
                assert_eq!(measures.suit_match.as_ref(), Some(&same), "{rules}");
                let looks = plain.places.values().chain([&plain.suits]);
                let leak = looks.map(|suits| information(suits, plain.won)).fold(0.0, f64::max);
                assert!((measures.suit_leak_bits.unwrap() - leak).abs() < 1e-9, "{rules}");
            } else {
                assert_eq!((measures.suit_match.as_ref(), measures.suit_leak_bits), (None, None));
            }
        }
    }
}

#[test]
fn cyclic_gives_the_whole_suit_away() {
    let cyclic =
        Cyclic::new(&game(6, 3).suits(2).build().unwrap(), &Convention::default()).unwrap();
    let measures = measure(&cyclic, &Control::default()).unwrap();
    assert_eq!(measures.suit_leak_bits, Some(1.0));
    assert_eq!(
        [measures.suit_match.as_ref(), measures.like_cyclic.as_ref()],
        [Some(&share(1, 1)); 2]
    );
}

#[test]
fn a_strategy_that_wins_nothing_has_no_shares() {
    let rules = game(5, 3).suits(5).build().unwrap();
    let cyclic = Cyclic::new(&rules, &Convention::default()).unwrap();
    let measures = measure(&cyclic, &Control::default()).unwrap();
    assert_eq!((measures.replay.wins(), measures.messages_used), (0, 0));
    assert!(measures.suit_match.as_ref().is_none() && measures.swaps.is_none());
}
