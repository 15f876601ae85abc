//! The search and its replay against brute force on the explicit graph.

use cardtrick::rules::{Chooser, Layout, Rules, RulesBuilder, Signal};
use cardtrick::search::{explicit_graph, solve};
use cardtrick::strategy::Strategy as _;
use cardtrick::verify::verify;
use cardtrick::{BigRational, Control, Error, Limits};
use itertools::{Itertools, iproduct};

fn wins(builder: RulesBuilder) -> (u64, u64) {
    let control = Control::default();
    let solution = solve(&builder.build().unwrap(), &control).unwrap();
    let replay = verify(solution.table(), &control).unwrap();
    assert_eq!((replay.illegal(), Some(replay.wins())), (0, solution.table().entries()));
    (replay.wins(), replay.hands())
}

fn deck(cards: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(cards).hand(hand)
}

#[test]
fn every_small_mix_of_rules_wins_as_many_hands_as_petgraph_matches() {
    let sizes =
        [(7, 2, 1), (7, 3, 1), (6, 4, 2), (3, 3, 2), (2, 5, 3), (3, 5, 2), (4, 3, 3), (6, 3, 2)];
    let shapes =
        [(Layout::Row, Signal::None), (Layout::Row, Signal::Suit), (Layout::Circle, Signal::None)];
    let choosers = [Chooser::Assistant, Chooser::Audience];
    let mut tried = 0;
    for ((cards, hand, copies), (layout, signal), chooser, hidden, (turns, extra)) in
        iproduct!(sizes, shapes, choosers, 1..=2, [(1, 1), (1, 2), (2, 7)])
    {
        let builder = deck(cards, hand).copies(copies).suits(2).hidden(hidden).chooser(chooser);
        let builder = builder.layout(layout).signal(signal).orientations(turns).extra(extra);
        let Ok(rules) = builder.clone().build() else { continue };
        if rules.hands() > 600_u32.into() {
            continue;
        }
        let graph = explicit_graph(&rules, &Control::default()).unwrap();
        let matched = petgraph::algo::maximum_matching(&graph).len();
        assert_eq!(wins(builder).0, matched as u64, "{rules}");
        tried += 1;
    }
    assert!(tried > 150, "{tried}");
}

#[test]
fn the_usual_trick_always_wins() {
    assert_eq!(wins(Rules::builder()), (2_598_960, 2_598_960));
}

#[test]
fn tight_decks_use_every_message_once() {
    for (cards, hand) in [(8, 3), (27, 4)] {
        let rules = deck(cards, hand).build().unwrap();
        let table = solve(&rules, &Control::default()).unwrap().into_table();
        let messages = rules
            .situations()
            .unwrap()
            .map(|hand| table.encode(&hand).unwrap().unwrap().message().clone());
        assert_eq!(
            messages.unique().count() as u64,
            (0..hand as u64 - 1).map(|i| cards - i).product::<u64>()
        );
    }
}

#[test]
fn the_exact_phase_finishes_what_first_fit_leaves() {
    for (builder, hands) in [
        (deck(31, 6).hidden(2), 736_281),
        (deck(13, 6).hidden(3), 1_716),
        (deck(18, 4).copies(2), 5_661),
    ] {
        let solution = solve(&builder.clone().build().unwrap(), &Control::default()).unwrap();
        assert!(solution.first_fit() < hands && solution.is_optimal());
        assert_eq!(wins(builder), (hands, hands));
    }
}

#[test]
fn a_suit_signal_on_four_suits_of_fourteen_falls_short() {
    assert_eq!(wins(deck(56, 5).suits(4).signal(Signal::Suit)), (3_742_984, 3_819_816));
}

#[test]
fn unequal_suits_and_jokers_win_as_many_hands_as_the_flow_on_classes_proves() {
    let sizes = (5..=16).map(|cards| (cards, 3)).chain((12..=22).map(|cards| (cards, 4)));
    for ((cards, hand), suits, jokers, copies) in iproduct!(sizes, 2..=3, 0..=2, 1..=2) {
        let builder = deck(cards, hand).suits(suits).jokers(jokers).copies(copies);
        let rules = builder.signal(Signal::Suit).build().unwrap();
        let control = Control::default();
        let best = cardtrick::decide::decide(&rules, &control).unwrap();
        let replay = verify(solve(&rules, &control).unwrap().table(), &control).unwrap();
        assert_eq!(Some(&replay.wins().into()), best.matched(), "{rules}");
        assert_eq!(Some(&replay.win_rate()), best.win_rate(), "{rules}");
    }
}

#[test]
fn with_copies_the_likeliest_hands_are_served_first() {
    let control = Control::default();
    let solution = solve(&deck(19, 4).copies(2).build().unwrap(), &control).unwrap();
    let rate = verify(solution.table(), &control).unwrap().win_rate();
    assert_eq!(rate, BigRational::new(1293.into(), 1295.into()));
}

#[test]
fn cards_and_cells_go_past_255() {
    assert_eq!(wins(deck(300, 2).orientations(150)), (44_850, 44_850));
    assert_eq!(wins(deck(300, 2)), (300, 44_850));
    assert_eq!(wins(deck(70, 3).orientations(4)), (54_740, 54_740));
    assert_eq!(wins(deck(12, 11).hidden(5)), (12, 12));
    assert_eq!(wins(deck(21, 20)), (21, 21));
}

#[test]
fn a_table_past_the_limits_is_too_big_and_not_impossible() {
    for builder in [
        deck(725, 6),
        deck(u64::MAX, 2),
        deck(40, 30),
        deck(30, 20).hidden(10),
        deck(8, 3).extra(u64::MAX),
    ] {
        let refusal = solve(&builder.build().unwrap(), &Control::default());
        assert!(matches!(refusal, Err(Error::TooBig(_))), "{refusal:?}");
    }
}

#[test]
fn a_search_out_of_time_says_so_and_keeps_a_legal_table() {
    let control = Control::default();
    let solution = solve(
        &deck(27, 4).build().unwrap(),
        &control.clone().with_time_limit(std::time::Duration::ZERO),
    )
    .unwrap();
    assert!(!solution.is_optimal());
    assert_eq!(verify(solution.table(), &control).unwrap().illegal(), 0);
}

#[test]
fn a_cancelled_search_stops() {
    let control = Control::default();
    control.cancel();
    assert!(matches!(solve(&deck(27, 4).build().unwrap(), &control), Err(Error::Interrupted)));
}

#[test]
fn a_signal_gives_the_same_table_where_memory_is_too_short_for_a_node_to_each_suit() {
    let rules = deck(52, 4).suits(4).signal(Signal::Suit).build().unwrap();
    let plays = |memory| {
        let mut limits = Limits::default();
        limits.memory = memory;
        let solution = solve(&rules, &Control::default().with_limits(limits)).unwrap();
        assert_eq!(verify(solution.table(), &Control::default()).unwrap().illegal(), 0);
        rules.situations().unwrap().map(|it| solution.table().encode(&it).unwrap()).collect_vec()
    };
    assert!(plays(800 << 10) == plays(1 << 30));
}
