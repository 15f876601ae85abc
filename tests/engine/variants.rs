//! Gaps, guesses, hecklers and rules of one's own, against reference values and brute force.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cardtrick::cards::Notation;
use cardtrick::decide::{Verdict, decide, limit};
use cardtrick::files::{Destination, read_strategy};
use cardtrick::petgraph::algo::ford_fulkerson;
use cardtrick::petgraph::graph::DiGraph;
use cardtrick::rules::{Chooser, Face, Heckler, Layout, OwnRule, Rules, RulesBuilder, Signal};
use cardtrick::solve::{Settings, solve};
use cardtrick::strategy::{Convention, Mulcahy, Strategy, Sum};
use cardtrick::verify::{Cause, verify};
use cardtrick::{BigUint, Control, Error, count, search};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

fn own(legal: impl Fn(&[Face], &[Face]) -> bool + Send + Sync + 'static) -> OwnRule {
    OwnRule::new("mine", legal)
}

fn ends(rules: RulesBuilder) -> [u64; 2] {
    let limit = limit(&rules.build().unwrap(), &Control::default()).unwrap();
    [limit.lower(), limit.upper()].map(|end| end.try_into().unwrap())
}

/// The most hands won with no heckler, by petgraph on the plain listing, and the room in all.
fn brute_force(rules: &Rules) -> (u64, u64) {
    let (mut graph, mut messages) = (DiGraph::new(), BTreeMap::new());
    let (source, sink) = (graph.add_node(()), graph.add_node(()));
    for situation in rules.situations().unwrap() {
        let hand = graph.add_node(());
        graph.add_edge(source, hand, 1);
        for play in rules.plays(&situation).map(Result::unwrap) {
            let message =
                *messages.entry(play.message().clone()).or_insert_with(|| graph.add_node(()));
            graph.add_edge(hand, message, 1);
        }
    }
    messages.values().for_each(|&message| _ = graph.add_edge(message, sink, rules.guesses()));
    (ford_fulkerson(&graph, source, sink).0, messages.len() as u64 * rules.guesses())
}

/// The wins of `solve`, once `decide` and both stored forms are seen to agree with it.
fn wins(rules: &Rules) -> u64 {
    let (control, notation) = (&Control::default(), &Notation::new(rules.deck()));
    let (found, outcome) = solve(rules, &Settings::default(), control).unwrap();
    let (decision, wins) = (decide(rules, control).unwrap(), outcome.replay.wins());
    if let Some(matched) = decision.matched() {
        assert_eq!((matched, decision.verdict()), (&wins.into(), outcome.verdict), "{rules}");
        assert_eq!(decision.win_rate(), Some(&outcome.replay.win_rate()), "{rules}");
        let excess = decision.obstruction().map(|it| it.hands() - it.messages());
        assert_eq!(excess.unwrap_or_default() + wins, rules.hands(), "{rules}");
    }
    let folder = tempfile::tempdir().unwrap();
    for path in
        ["a.csv", "a.strategy"].map(|name| folder.path().join(name)).iter().filter(|_| wins > 0)
    {
        found.write(Destination::create(path).unwrap(), notation, control).unwrap();
        let file = read_strategy(path, rules, notation, control).unwrap();
        assert_eq!(
            (file.fault_count, verify(&*file.strategy, control).unwrap().wins()),
            (0, wins),
            "{rules}"
        );
    }
    wins
}

/// Small rules with everything but a heckler and a rule of one's own drawn at random.
fn random_rules(random: &mut ChaCha8Rng) -> RulesBuilder {
    let hand = random.random_range(2..=4);
    let mut rare = |usual: u64| usual + u64::from(random.random_ratio(1, 4));
    let rules = game(rare(5) + rare(0) * 2, hand).suits(rare(2) as u32).jokers(rare(0) as u32);
    let rules =
        rules.copies(rare(1) as usize).hidden(rare(1) as usize).guesses(rare(1)).extra(rare(1));
    let rules =
        rules.orientations(rare(1) as u32).signal([Signal::None, Signal::Suit][rare(0) as usize]);
    let rules = rules.chooser([Chooser::Assistant, Chooser::Audience][rare(0) as usize]);
    rules.layout(*[Layout::Row, Layout::Row, Layout::Circle, Layout::Gap].choose(random).unwrap())
}

#[test]
fn the_largest_decks_are_those_computed_by_brute_force_and_cp_sat() {
    let plain = || Rules::builder();
    let heckled = |heckler| plain().heckler(heckler);
    for (rules, first, decks) in [
        (plain().layout(Layout::Gap), 3, &[20, 99, 604][..]),
        (plain().guesses(2), 3, &[14, 51, 244]),
        (heckled(Heckler::Neighbours), 3, &[5, 11, 29, 125]),
        (heckled(Heckler::Swap), 3, &[5, 7, 14, 65]),
        (heckled(Heckler::Move), 4, &[7, 14, 29]),
        (heckled(Heckler::Reverse), 4, &[15, 64]),
        (heckled(Heckler::Turn).orientations(2), 3, &[8, 51, 244]),
    ] {
        for (hand, &deck) in (first..).zip(decks) {
            assert_eq!(ends(rules.clone().hand(hand)), [deck; 2], "{rules:?}, hand {hand}");
        }
    }
}

#[test]
fn a_code_that_is_not_proved_largest_gives_both_ends_and_no_verdict_between() {
    let rules = |deck| game(deck, 5).heckler(Heckler::Neighbours).guesses(2);
    assert_eq!(ends(rules(52)), [54, 64]);
    let verdict =
        |deck| decide(&rules(deck).build().unwrap(), &Control::default()).unwrap().verdict();
    assert_eq!(
        [54, 55, 64, 65].map(verdict),
        [Verdict::Feasible, Verdict::Unknown, Verdict::Unknown, Verdict::Infeasible]
    );
    let open = game(10, 5).heckler(Heckler::Neighbours).guesses(2).extra(9).build().unwrap();
    let (_, outcome) = solve(&open, &Settings::default(), &Control::default()).unwrap();
    assert_eq!((outcome.verdict, outcome.optimal), (Verdict::Unknown, None));
}

#[test]
fn gaps_and_guesses_agree_with_brute_force() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let games = std::iter::repeat_with(|| random_rules(&mut random).build()).flatten();
    for rules in games.filter(|rules| rules.layout() == Layout::Gap || rules.guesses() > 1).take(60)
    {
        let (most, room) = brute_force(&rules);
        assert_eq!(wins(&rules), most, "{rules}");
        assert_eq!(
            *decide(&rules, &Control::default()).unwrap().messages(),
            room.into(),
            "{rules}"
        );
    }
}

#[test]
fn tables_and_sum_withstand_every_heckler_under_every_mix() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let hecklers = [
        Heckler::Neighbours,
        Heckler::Swap,
        Heckler::Move,
        Heckler::Reverse,
        Heckler::Turn,
        Heckler::None,
    ];
    let games = hecklers
        .into_iter()
        .cycle()
        .filter_map(|it| random_rules(&mut random).heckler(it).build().ok());
    for rules in games.take(120) {
        let best = wins(&rules);
        if let Ok(sum) = Sum::new(&rules, &Convention::default()) {
            let replay = verify(&sum, &Control::default()).unwrap();
            assert_eq!((replay.wins(), replay.illegal()), (best, 0), "{rules}");
        }
    }
}

#[test]
fn a_table_that_ignores_the_heckler_loses() {
    let (file, control) = (tempfile::NamedTempFile::new().unwrap(), &Control::default());
    let rules = game(3, 3).heckler(Heckler::Reverse).build().unwrap();
    let replay = |rows: &str| {
        std::fs::write(&file, format!("shown,hidden\n{rows}")).unwrap();
        let table =
            read_strategy(file.path(), &rules, &Notation::new(rules.deck()), control).unwrap();
        verify(&*table.strategy, control).unwrap()
    };
    assert!(matches!(replay("1 2,3").first_loss().unwrap().cause(), Cause::Heckled(..)));
    assert_eq!(replay("1 3,2\n1 2,3\n2 1,3").wins(), 1);
}

#[test]
fn a_mix_with_no_solver_is_refused_by_name() {
    let heckled = || Rules::builder().heckler(Heckler::Swap);
    for (rules, name) in [
        (heckled().copies(2), "copies"),
        (heckled().signal(Signal::Suit), "signal"),
        (heckled().rule(own(|_, _| true)), "rule"),
        (heckled().heckler(Heckler::Turn), "orientations"),
        (heckled().hand(12), "hand"),
        (Rules::builder().face_down(true).guesses(2), "guesses"),
    ] {
        assert!(rules.build().unwrap_err().parameters().contains(&name.into()), "{name}");
    }
}

#[test]
fn own_rules_win_what_brute_force_and_cp_sat_found() {
    let rules = [
        (own(|shown, _| shown[0].index() < shown[shown.len() - 1].index()), [28, 1680, 3420]),
        (own(|shown, hidden| shown[0].red() == hidden[0].red()), [40, 1820, 4620]),
        (
            own(|shown, hidden| shown.iter().any(|it| it.index() > hidden[0].index())),
            [46, 1820, 4845],
        ),
        (
            own(|shown, _| shown.windows(2).all(|two| two[0].suit() != two[1].suit())),
            [48, 1816, 4200],
        ),
    ];
    for (rule, expected) in rules {
        let games = [(8, 3), (16, 4), (20, 4)]
            .map(|(deck, hand)| game(deck, hand).suits(4).rule(rule.clone()));
        assert_eq!(games.map(|rules| wins(&rules.build().unwrap())), expected);
    }
}

/// A rule that allows a seeded share of whatever `kind` reads.
fn random_rule(kind: u32, seed: u64) -> OwnRule {
    fn toss(value: impl Hash) -> bool {
        (rustc_hash::FxBuildHasher.hash_one(value) >> 20) % 5 < 2
    }
    own(move |shown, hidden| {
        let all = |read: fn(&Face) -> u32| shown.iter().chain(hidden).map(read).collect::<Vec<_>>();
        let hidden_suits = || hidden.iter().map(|it| 1 << (4 * it.suit())).sum::<u32>();
        match kind {
            0 => toss((seed, shown.iter().map(Face::suit).collect::<Vec<_>>(), hidden_suits())),
            1 => toss((seed, all(Face::suit))),
            2 => toss((seed, all(Face::index), shown[0].turn())),
            // What this one reads depends on the cards, and the rarer branch can escape a trial.
            _ if shown[0].rank() == 2 && hidden[0].index() == 0 => toss((seed, all(Face::index))),
            _ => toss((seed, shown[0].rank(), hidden[0].suit())),
        }
    })
}

#[test]
fn random_own_rules_agree_with_brute_force() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(3), &Control::default());
    let games = (0..).filter_map(|seed| {
        random_rules(&mut random).rule(random_rule(seed % 4, seed.into())).build().ok()
    });
    let mut methods = BTreeSet::new();
    for rules in games.take(200) {
        let ((most, room), decision) = (brute_force(&rules), decide(&rules, control).unwrap());
        assert_eq!((wins(&rules), decision.messages()), (most, &room.into()), "{rules}");
        methods.insert((
            decision.class_graph(control).is_ok(),
            decision.verdict() == Verdict::Feasible,
        ));
    }
    assert_eq!(methods.len(), 4);
}

#[test]
fn a_rule_on_suits_is_decided_on_classes_and_agrees_with_the_signal() {
    let signal = || own(|shown, hidden| shown[0].suit() == hidden[0].suit());
    assert_eq!([5, 6].map(|hand| ends(game(999, hand).rule(signal()))), [[52; 2], [388; 2]]);
    let rate = |rules: RulesBuilder| {
        decide(&rules.deck(10_000_000_019).build().unwrap(), &Control::default())
            .unwrap()
            .win_rate()
            .cloned()
    };
    assert_eq!(rate(Rules::builder().rule(signal())), rate(Rules::builder().signal(Signal::Suit)));
    let counted = |rules: RulesBuilder| {
        count::count(&rules.suits(2).build().unwrap(), &Control::default()).unwrap()
    };
    assert_eq!(counted(game(5, 3).rule(signal())), counted(game(5, 3).signal(Signal::Suit)));
    assert_eq!(
        counted(game(5, 3).rule(own(|shown, _| shown[0].index() < 9))),
        BigUint::from(7_198_848_u32)
    );
}

#[test]
fn a_limit_tries_decks_until_one_fails_or_the_work_is_past_its_limit() {
    let rules = |deck| {
        game(deck, 2).rule(own(|shown, hidden| shown[0].index() != 0 || hidden[0].index() != 1))
    };
    let found = limit(&rules(52).build().unwrap(), &Control::default()).unwrap();
    assert!(found.reason().contains("works on 2..3"), "{}", found.reason());
    let high = game(52, 3).rule(own(|shown, _| shown[0].index() < shown[1].index()));
    assert_eq!(ends(high.clone()), [5, 5]);
    let mut limits = cardtrick::Limits::default();
    limits.states = 40;
    let found = limit(&high.build().unwrap(), &Control::default().with_limits(limits)).unwrap();
    assert_eq!([found.lower(), found.upper()], [&4_u32.into(), &8_u32.into()]);
    assert!(found.reason().contains("from 5 were not tried"), "{}", found.reason());
}

#[test]
fn a_violator_is_described_by_a_pattern_that_holds_in_every_block_of_hands() {
    // There are 82,160 hands, and those with the lowest card lie all over their numbers.
    let rule = own(|shown, hidden| shown.iter().chain(hidden).all(|it| it.index() > 0));
    let rules = game(80, 3).suits(1).guesses(20).rule(rule).build().unwrap();
    let decision = decide(&rules, &Control::default()).unwrap();
    assert!(decision.reason().ends_with("hands whose lowest rank is 1"), "{}", decision.reason());
}

#[test]
fn a_rule_is_asked_once_for_what_it_reads() {
    let calls = Arc::new(AtomicU64::new(0));
    let counter = calls.clone();
    let rule = own(move |shown, hidden| {
        counter.fetch_add(1, Relaxed);
        shown[0].rank() <= hidden[0].rank()
    });
    search::solve(&game(32, 4).suits(4).rule(rule).build().unwrap(), &Control::default()).unwrap();
    // The game has 863,040 edges, and the audit asks about 50,000 again.
    assert!(calls.load(Relaxed) < 60_000, "{calls:?}");
}

#[test]
fn failing_and_fickle_rules_are_errors() {
    let fails = |_: &[Face], hidden: &[Face]| {
        if hidden[0].index() == 59 { Err("oops".into()) } else { Ok(true) }
    };
    let rules = game(60, 2).rule(OwnRule::fallible("mine", None, fails)).build().unwrap();
    let error = decide(&rules, &Control::default()).unwrap_err().to_string();
    assert_eq!(error, "oops (given shown 1 and hidden 60)");
    let calls = AtomicU64::new(0);
    let fickle =
        own(move |shown, _| shown[0].index() < 9 && calls.fetch_add(1, Relaxed).is_multiple_of(3));
    let error = decide(&game(6, 3).rule(fickle).build().unwrap(), &Control::default()).unwrap_err();
    assert!(matches!(error, Error::UserCode(cause) if cause.contains("two answers")));
}

#[test]
fn a_stored_file_is_played_only_under_its_own_rule() {
    let (folder, control) = (tempfile::tempdir().unwrap(), &Control::default());
    let path = folder.path().join("a.strategy");
    let under = |source| {
        game(5, 3).rule(OwnRule::fallible("a.rhai", Some(source), |_, _| Ok(true))).build().unwrap()
    };
    let notation = &Notation::new(under("").deck());
    let table = search::solve(&under("first"), control).unwrap().into_table();
    Destination::create(&path).unwrap().write_table(&table, notation, control).unwrap();
    let read = |rules: Rules| read_strategy(&path, &rules, notation, control).map(drop);
    read(under("first")).unwrap();
    for other in [under("second"), game(5, 3).build().unwrap()] {
        assert!(read(other).unwrap_err().to_string().contains("was made under the rule `a.rhai`"));
    }
}

#[test]
fn a_face_down_construction_is_stored_in_both_forms() {
    let (folder, control) = (tempfile::tempdir().unwrap(), &Control::default());
    let mulcahy = Mulcahy::new(&game(15, 3).face_down(true).build().unwrap()).unwrap();
    let (rules, notation) = (mulcahy.rules(), &Notation::new(mulcahy.rules().deck()));
    for path in ["a.csv", "a.strategy"].map(|name| folder.path().join(name)) {
        Destination::create(&path).unwrap().write(&mulcahy, notation, control).unwrap();
        let file = read_strategy(&path, rules, notation, control).unwrap();
        assert_eq!((file.fault_count, verify(&*file.strategy, control).unwrap().wins()), (0, 455));
    }
}
