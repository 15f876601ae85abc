//! Proofs of rules, held against full replays on small games.

use cardtrick::invent::Invented;
use cardtrick::proof::prove;
use cardtrick::rules::{Chooser, Heckler, Layout, Rules, RulesBuilder, Signal};
use cardtrick::strategy::{Convention, Cyclic, Direct, Offset, Strategy, Sum};
use cardtrick::{Control, verify};
use itertools::iproduct;
use serde_json::Value;

use crate::program::run_in;

/// Whether the strategy is proved, which a replay of every hand must confirm.
#[track_caller]
fn is_proved(strategy: &dyn Strategy) -> bool {
    let proof = prove(strategy, &Control::default()).unwrap().unwrap();
    let replay = verify::verify(strategy, &Control::default()).unwrap();
    let proved = proof.counterexample().is_none();
    assert_eq!(proved, replay.first_loss().is_none(), "{}: {proof:?}", strategy.rules());
    proved
}

/// Holds a strategy to its replay on each deck up to `largest`, of which some must be lost.
fn sweep<S: Strategy>(builder: &RulesBuilder, largest: u64, make: impl Fn(&Rules) -> S) {
    let games = (2..=largest).filter_map(|deck| builder.clone().deck(deck).build().ok());
    let lost = games.filter(|rules| !is_proved(&make(rules))).count();
    assert!(lost > 0, "{builder:?}");
}

fn hand(cards: usize) -> RulesBuilder {
    Rules::builder().hand(cards)
}

fn conventions() -> [Convention; 2] {
    [Convention::default(), Convention::default().with("order_by", "suit").unwrap()]
}

#[test]
fn sum_and_direct_are_proved_just_where_they_win() {
    for (builder, convention) in iproduct!(
        [
            hand(2).orientations(3),
            hand(3).suits(2).jokers(1),
            hand(4).suits(3),
            hand(4).layout(Layout::Circle),
            hand(3).layout(Layout::Gap).extra(4),
            hand(3).guesses(3).extra(2),
            hand(3).extra(7),
            hand(3).face_down(true),
            hand(4).heckler(Heckler::Neighbours),
        ],
        conventions()
    ) {
        sweep(&builder, 29, |rules| Sum::new(rules, &convention).unwrap());
        sweep(&builder, 14, |rules| Direct::new(rules, &convention).unwrap());
    }
    for (chooser, hidden) in iproduct!([Chooser::Assistant, Chooser::Audience], 1..=3) {
        let builder = hand(4).suits(2).chooser(chooser).hidden(hidden).guesses(2);
        sweep(&builder, 16, |rules| Direct::new(rules, &conventions()[1]).unwrap());
    }
}

#[test]
fn offset_is_proved_just_where_it_wins() {
    for (cards, convention) in iproduct!(2..=4, conventions()) {
        sweep(&hand(cards).suits(2), 18, |rules| Offset::new(rules, &convention).unwrap());
    }
}

#[test]
fn cyclic_is_proved_just_where_it_wins() {
    let other = Convention::default()
        .with("direction", "backwards")
        .unwrap()
        .with("key_position", "sum")
        .unwrap();
    for (cards, suits, jokers, convention) in
        iproduct!(2..=4, 1..=4, [0, 1, 6], [Convention::default(), other])
    {
        let builder = hand(cards).suits(suits).jokers(jokers);
        sweep(&builder, 21, |rules| Cyclic::new(rules, &convention).unwrap());
    }
}

#[test]
fn suit_sum_is_proved_just_where_it_wins() {
    for (cards, suits, jokers) in iproduct!(2..=4, 1..=4, [0, 2]) {
        let builder = hand(cards).suits(suits).jokers(jokers).signal(Signal::Suit);
        sweep(&builder, 30, |rules| Invented::suit_sum(rules).unwrap());
    }
}

/// The reaches were computed apart from this crate; that of `sum` is k! + k − 1.
#[test]
fn the_command_proves_a_rule_at_its_reach_and_refutes_it_on_one_card_more() {
    for (line, reach) in [
        ("sum --hand 7", 5046),
        ("sum --hand 12", 479_001_611),
        ("cyclic --hand 6 --suits 5", 245),
        ("offset --hand 6", 245),
        ("direct --chooser audience", 28),
        ("suit-sum --signal suit --suits 2", 62),
        ("suit-sum --signal suit --suits 4 --hand 6", 388),
    ] {
        for (deck, code) in [(reach, 0), (reach + 1, 1)] {
            let line = format!("verify {line} --deck {deck} --prove --format json");
            let (ended, out, error) = run_in(".", &line);
            let row: Value = serde_json::from_str(&out).expect(&error);
            assert_eq!((ended, &row["proved"]), (code, &Value::Bool(code == 0)), "{line}");
            assert_eq!(row["counterexample"].is_null(), code == 0, "{line}");
        }
    }
}

#[test]
fn where_no_argument_applies_nothing_is_claimed_or_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("first.rhai"), "fn seen(shown) { shown[0] }").unwrap();
    for line in [
        "repeated-sum --deck 14 --hidden 2",
        "mulcahy --hand 4",
        "long-suit --signal suit",
        "sum --rule first.rhai",
    ] {
        let line = format!("verify {line} --prove --certificate c.json --format json");
        let (code, out, _) = run_in(&folder, &line);
        let row: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((code, &row["proved"], &row["wins"]), (3, &Value::Null, &Value::Null), "{line}");
        assert!(!folder.path().join("c.json").exists());
    }
    assert_eq!(run_in(".", "verify sum mulcahy --hand 4 --deck 20 --prove").0, 3);
}

#[test]
fn the_keys_of_a_proof_and_of_a_replay_do_not_mix() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["--prove --sample 5", "--prove --shard 1/2", "--explain", "--certificate c.json"]
    {
        let (code, _, error) = run_in(&folder, &format!("verify sum {flags}"));
        assert!(code == 2 && error.contains("--prove"), "{flags}: {error}");
    }
}

#[test]
fn the_repertoire_proves_what_it_cannot_replay() {
    let line = "repertoire --deck 700 --hand 6 --layout row --columns strategy,proved,verdict --format csv";
    assert!(run_in(".", line).1.contains("sum,true,feasible"));
}
