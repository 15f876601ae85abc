//! The hand-built strategies, held against the game as the rules list it.

use cardtrick::cards::Notation;
use cardtrick::rules::{Chooser, Laid, Layout, Message, Rules, RulesBuilder, Signal};
use cardtrick::strategy::{Convention, Cyclic, Offset, Strategy, Sum};
use cardtrick::{BigUint, Control, Error, decide};
use itertools::{Itertools, iproduct};

fn rules(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

fn cyclic(rules: RulesBuilder) -> Cyclic {
    Cyclic::new(&rules.build().unwrap(), &Convention::default()).unwrap()
}

fn sum(rules: RulesBuilder) -> Sum {
    Sum::new(&rules.build().unwrap(), &Convention::default()).unwrap()
}

fn offset(rules: RulesBuilder) -> Offset {
    Offset::new(&rules.build().unwrap(), &Convention::default()).unwrap()
}

/// The situations that `strategy` does not play. Every play that it makes must be legal and win.
fn losses(strategy: &dyn Strategy) -> usize {
    let rules = strategy.rules();
    let lost = rules.situations().unwrap().filter(|situation| {
        let Some(play) = strategy.encode(situation).unwrap() else { return true };
        assert_eq!(rules.violation(situation, &play).unwrap(), None, "{rules}: {situation:?}");
        let answer = strategy.decode(&rules.seen(play.message().clone())).unwrap();
        assert!(answer.unwrap().is_right(situation, &play), "{rules}: {situation:?}");
        false
    });
    lost.count()
}

/// Checks that the assistant plays exactly when some layout would win, and can say why.
fn assert_plays_all_it_can(strategy: &dyn Strategy) {
    let rules = strategy.rules();
    let notation = Notation::new(rules.deck());
    for situation in rules.situations().unwrap() {
        let winnable = rules.plays(&situation).map(Result::unwrap).any(|play| {
            strategy
                .decode(play.message())
                .unwrap()
                .is_some_and(|answer| answer.is_right(&situation, &play))
        });
        let play = strategy.encode(&situation).unwrap();
        assert_eq!(play.is_some(), winnable, "{rules}: {situation:?}");
        let last =
            strategy.explain_encode(&situation, &notation).unwrap().pop().unwrap().to_string();
        assert!(winnable || !last.contains("lay out"), "{last}");
        if let Some(play) = play {
            assert!(last.ends_with(&format!("{}.", play.message().to_text(&notation))), "{last}");
            let last = strategy
                .explain_decode(play.message(), &notation)
                .unwrap()
                .pop()
                .unwrap()
                .to_string();
            assert!(last.ends_with(&format!("{}.", notation.names(play.hidden()))), "{last}");
        }
    }
    losses(strategy);
}

#[test]
fn each_construction_wins_up_to_its_reach_and_no_further() {
    // OEIS A370888 for cyclic and A030495 for sum.
    for (hand, by_cyclic, by_sum, by_offset) in [(2, 3, 3, 3), (3, 6, 8, 6), (4, 15, 27, 15)] {
        let suits = hand as u32 - 1;
        for more in [0, 1] {
            let strategies: [(&dyn Strategy, u64); 3] = [
                (&cyclic(rules(by_cyclic + more, hand).suits(suits)), by_cyclic),
                (&sum(rules(by_sum + more, hand)), by_sum),
                (&offset(rules(by_offset + more, hand)), by_offset),
            ];
            for (strategy, reach) in strategies {
                assert_eq!(strategy.reach(), Some(reach.into()));
                assert_eq!(losses(strategy) > 0, more > 0, "{}", strategy.rules());
            }
        }
    }
    assert_eq!(cyclic(rules(52, 6)).reach(), Some(245_u32.into()));
    assert_eq!(offset(rules(52, 5)).reach(), Some(52_u32.into()));
    assert_eq!(sum(rules(52, 20)).reach(), Some(2_432_902_008_176_640_019_u64.into()));
}

#[test]
fn cyclic_loses_the_hands_with_no_pair_in_reach() {
    // One card of each of five suits, and for suits of 14 as counted by brute force.
    assert_eq!(losses(&cyclic(rules(20, 5).suits(5))), 4_usize.pow(5));
    assert_eq!(losses(&cyclic(rules(24, 5).suits(4))), 0);
    let long_suits = cyclic(rules(56, 5).suits(4).signal(Signal::Suit));
    let hands = long_suits.rules().situations().unwrap();
    assert_eq!(hands.filter(|hand| long_suits.encode(hand).unwrap().is_none()).count(), 85_064);
}

#[test]
fn a_row_that_names_a_card_on_the_table_has_no_answer() {
    let strategy = cyclic(rules(52, 5));
    let deck = strategy.rules().deck();
    let cards = iproduct!(0..4, 0..13).map(|(suit, rank)| Laid::up(deck.card(suit, rank).unwrap()));
    let rows = cards.permutations(4).map(|row| Message::new(&row).unwrap());
    assert_eq!(rows.filter(|row| strategy.decode(row).unwrap().is_none()).count(), 382_200);
}

#[test]
fn beyond_its_reach_each_plays_every_hand_that_it_can() {
    for (deck, hand, suits, jokers) in iproduct!([7, 10, 13], 2..5, [1, 3, 4], [0, 1, 3]) {
        let rules = || rules(deck, hand).suits(suits).jokers(jokers);
        assert_plays_all_it_can(&cyclic(rules().signal(Signal::Suit)));
        if (suits, jokers) == (3, 1) {
            assert_plays_all_it_can(&offset(rules()));
            assert_plays_all_it_can(&sum(rules()));
            assert_plays_all_it_can(&sum(rules().layout(Layout::Circle).extra(2)));
        }
    }
    assert_plays_all_it_can(&sum(rules(9, 3).orientations(2).extra(5)));
}

#[test]
fn sum_is_optimal_in_a_circle_with_orientations_and_an_extra_value() {
    let control = Control::default();
    for (hand, layout, orientations, extra) in
        iproduct!(2..5, [Layout::Row, Layout::Circle], 1..4, [1, 2, 5, 7])
    {
        let rules = |deck| rules(deck, hand).layout(layout).orientations(orientations).extra(extra);
        for deck in [4, 7, 12] {
            let strategy = sum(rules(deck));
            let best = decide::decide(strategy.rules(), &control).unwrap();
            let lost = losses(&strategy);
            assert_eq!(Some(&(best.hands() - lost)), best.matched(), "{}", strategy.rules());
            assert_eq!(lost == 0, strategy.reach() >= Some(deck.into()), "{}", strategy.rules());
        }
    }
}

#[test]
fn a_coin_adds_twelve_to_the_order() {
    let (plain, with_coin) = (sum(rules(124, 5)), sum(rules(64, 5).extra(2)));
    let notation = Notation::from_zero(plain.rules().deck());
    let answer = |strategy: &Sum, row| {
        strategy.decode(&notation.parse_message(row).unwrap()).unwrap().unwrap()
    };
    // These are orders 1 and 13.
    let (tails, heads) = (answer(&with_coin, "10 20 40 30"), answer(&with_coin, "30 10 40 20"));
    assert_eq!(tails, answer(&plain, "10 20 40 30"));
    assert_eq!((heads.hidden(), heads.extra()), (tails.hidden(), 1));
}

#[test]
fn a_circle_reads_the_same_from_any_place() {
    let rules = rules(12, 5).suits(4).layout(Layout::Circle).orientations(2).extra(20);
    let strategy =
        Sum::new(&rules.build().unwrap(), &Convention::default().with("ace", "high").unwrap())
            .unwrap();
    for situation in strategy.rules().situations().unwrap().step_by(7) {
        let play = strategy.encode(&situation).unwrap().unwrap();
        let mut places = play.message().places().to_vec();
        for _ in 0..4 {
            places.rotate_left(1);
            let answer = strategy.decode(&Message::new(&places).unwrap()).unwrap();
            assert!(answer.unwrap().is_right(&situation, &play));
        }
    }
}

#[test]
fn no_convention_changes_how_often_a_construction_wins() {
    let rules = rules(17, 4).suits(3).jokers(1).build().unwrap();
    let all = |convention: &Convention| {
        [
            losses(&Cyclic::new(&rules, convention).unwrap()),
            losses(&Sum::new(&rules, convention).unwrap()),
            losses(&Offset::new(&rules, convention).unwrap()),
        ]
    };
    let usual = all(&Convention::default());
    for (suits, ace, order_by, key_position) in
        iproduct!(["CDH", "♥ ♣ ♦"], ["low", "high"], ["rank", "suit"], ["1", "3", "sum"])
    {
        let convention = Convention::default()
            .with("suit_order", suits)
            .unwrap()
            .with("code", "hl, lh")
            .unwrap();
        assert_eq!(
            all(&convention
                .with("ace", ace)
                .unwrap()
                .with("order_by", order_by)
                .unwrap()
                .with("key_position", key_position)
                .unwrap()),
            usual
        );
    }
}

#[test]
fn conventions_move_the_key_and_the_ace() {
    let rules = Rules::builder().build().unwrap();
    let notation = Notation::new(rules.deck());
    let hand = rules.situation(&notation.parse_cards("7S 8S AH 5C 9D").unwrap(), &[], 0).unwrap();
    let usual = Convention::default;
    for (convention, row) in [
        (usual(), "7S AH 5C 9D"),
        (usual().with("ace", "high").unwrap(), "7S 5C 9D AH"),
        (usual().with("key_position", "4").unwrap(), "AH 5C 9D 7S"),
        // 7 + 1 + 5 + 9 is 2 mod 4.
        (usual().with("key_position", "sum").unwrap(), "AH 5C 7S 9D"),
        (usual().with("code", "321 312 231 213 132 123").unwrap(), "7S 9D 5C AH"),
    ] {
        let play = Cyclic::new(&rules, &convention).unwrap().encode(&hand).unwrap();
        assert_eq!(play.unwrap().message().to_text(&notation), row);
    }
}

#[test]
fn huge_decks_and_hands_need_no_tables() {
    let size = u64::from(u32::MAX) - 1;
    let convention =
        Convention::default().with("suit_order", "SHDC").unwrap().with("order_by", "suit").unwrap();
    let rules = rules(size, 20).suits(4).jokers(3).orientations(u32::MAX);
    let (plain, with_value) =
        (rules.clone().build().unwrap(), rules.extra(1 << 32).build().unwrap());
    let strategies: [&dyn Strategy; 3] = [
        &Cyclic::new(&plain, &convention.clone().with("ace", "high").unwrap()).unwrap(),
        &Offset::new(&plain, &convention).unwrap(),
        &Sum::new(&with_value, &convention).unwrap(),
    ];
    for (strategy, step) in iproduct!(strategies, [1, 4, 200_000_003]) {
        let rules = strategy.rules();
        let index = |i: u32| cardtrick::cards::Card::from_index(size as u32 - 1 - i * step);
        let hand = (0..20).map(index).collect_vec();
        let situation = rules.situation(&hand, &[], rules.extra() - 1).unwrap();
        let play = strategy.encode(&situation).unwrap().unwrap();
        assert_eq!(rules.violation(&situation, &play).unwrap(), None);
        assert!(strategy.decode(play.message()).unwrap().unwrap().is_right(&situation, &play));
    }
    let too_many = Rules::builder().extra(u64::MAX).build().unwrap();
    assert!(matches!(Sum::new(&too_many, &convention), Err(Error::TooBig(_))));
    let too_large = Rules::builder().big_deck(BigUint::from(10_u32).pow(30)).build().unwrap();
    assert!(matches!(Cyclic::new(&too_large, &convention), Err(Error::TooBig(_))));
}

#[test]
fn what_belongs_to_other_rules_gets_no_play_and_no_answer() {
    let strategies: [&dyn Strategy; 3] =
        [&cyclic(rules(12, 4).face_down(true)), &sum(rules(12, 4)), &offset(rules(12, 4))];
    let notation = Notation::new(rules(99, 4).build().unwrap().deck());
    for strategy in strategies {
        for row in ["", "1 2", "1 2 3 4", "1 2 2", "1 2 13", "1 ? 3", "1 2:1 3"] {
            let message = notation.parse_message(row).unwrap();
            assert_eq!(strategy.decode(&message).unwrap(), None);
            assert_eq!(strategy.explain_decode(&message, &notation).unwrap().len(), 1);
        }
        for hand in ["1 2 3", "1 2 3 99", "1 1 2 2"] {
            let hand = notation.parse_cards(hand).unwrap();
            let other = rules(99, hand.len()).copies(2).build().unwrap();
            assert_eq!(strategy.encode(&other.situation(&hand, &[], 0).unwrap()).unwrap(), None);
        }
    }
}

#[test]
fn rules_and_conventions_that_do_not_fit_are_refused_by_name() {
    let usual = Convention::default;
    let refusal = |rules: RulesBuilder, convention: cardtrick::Result<Convention>| {
        let built = convention.and_then(|convention| Cyclic::new(&rules.build()?, &convention));
        built.unwrap_err().to_string()
    };
    let plain = Rules::builder;
    for (text, cause) in [
        (refusal(plain().copies(2), Ok(usual())), "cyclic does not support ‹copies›"),
        (refusal(plain().chooser(Chooser::Audience), Ok(usual())), "‹chooser=audience›"),
        (refusal(plain().layout(Layout::Circle), Ok(usual())), "‹layout=circle›"),
        (refusal(plain(), usual().with("suit_order", "CDH")), "each of the deck's 4 suits"),
        (
            refusal(plain().suits(3), usual().with("suit_order", "CDHS")),
            "each of the deck's 3 suits",
        ),
        (refusal(plain(), usual().with("suit_order", "CDHH")), "H is named twice"),
        (refusal(plain(), usual().with("suit_order", "1234")), "not a list of suits"),
        (refusal(plain(), usual().with("ace", "wild")), "no convention has `ace` set to `wild`"),
        (refusal(plain(), usual().with("code", "")), "empty"),
        (refusal(plain(), usual().with("code", "LMH LHM MLH MHL HLM")), "HML is missing"),
        (refusal(plain(), usual().with("code", "LMH LMH")), "LMH stands for two"),
        (refusal(plain(), usual().with("code", "LMH LLH")), "`LLH` is not an order"),
        (refusal(plain(), usual().with("code", "LH HL")), "‹code› orders 2 cards"),
        (refusal(plain(), usual().with("key_position", "0")), "1 to 4"),
        (refusal(plain(), usual().with("key_position", "5")), "1 to 4"),
        (
            refusal(plain().signal(Signal::Suit), usual().with("key_position", "sum")),
            "‹key_position› must be 1",
        ),
    ] {
        assert!(text.contains(cause), "{text}");
    }
}
