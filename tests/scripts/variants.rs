//! The variants under `examples/variants`, against values that were computed by brute force or with
//! CP-SAT, apart from this code.

use cardtrick::rules::Rules;
use cardtrick::script::Script;
use cardtrick::{Control, decide::limit};
use serde_json::Value;

use crate::program::run_in;

/// The one row of a command in which `--rule` names a variant of the examples.
fn row(folder: &std::path::Path, line: &str) -> Value {
    let examples = format!("--rule {}/examples/variants/", env!("CARGO_MANIFEST_DIR"));
    let (code, out, errors) =
        run_in(folder, &(line.replace("--rule ", &examples) + " --format json"));
    assert!(code <= 1, "{line}: {errors}");
    serde_json::from_str::<Value>(&out).unwrap()
}

fn field(line: &str, name: &str) -> String {
    row(".".as_ref(), line)[name].to_string().replace('"', "")
}

#[test]
fn each_variant_wins_its_known_number_of_hands_and_its_stored_table_wins_as_many() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, best) in [
        ("top.rhai --deck 52 --hand 4", 132_600),
        ("apart.rhai --deck 52 --hand 4", 132_600),
        ("below.rhai --deck 52 --hand 4", 121_236),
        ("one-way.rhai --deck 52 --hand 4 --orientations 2", 267_680),
        ("square.rhai --deck 20 --hand 5", 14_535),
        ("shuffled.rhai --deck 15 --hand 4", 1_365),
        ("name-the-suit.rhai --deck 8 --hand 2", 16),
        ("name-the-suit.rhai --deck 12 --hand 2", 36),
        ("name-the-suit.rhai --deck 52 --hand 3", 22_100),
        ("dim-light.rhai --deck 20 --hand 4", 4_845),
    ] {
        let of = |command: &str, name: &str| {
            let row = row(folder.path(), &format!("{command} --suits 4 --rule {flags}"));
            assert_eq!(
                row[name].to_string().replace('"', ""),
                best.to_string(),
                "{command} {flags}"
            );
        };
        of("decide", "matched");
        of("solve --out t.strategy", "wins");
        of("verify t.strategy", "wins");
    }
}

#[test]
fn the_three_constraints_are_decided_on_the_real_deck() {
    for (name, best) in [("top", "2598960"), ("apart", "2370656"), ("below", "2598844")] {
        assert_eq!(field(&format!("decide --suits 4 --rule {name}.rhai"), "matched"), best);
    }
}

#[test]
fn a_variant_that_rearranges_the_cards_has_its_limit_from_classes() {
    assert_eq!(field("limit --hand 5 --rule square.rhai", "lower"), "19");
    for (hand, limit) in [(4, "15"), (5, "64"), (7, "2526")] {
        assert_eq!(field(&format!("limit --hand {hand} --rule shuffled.rhai"), "lower"), limit);
    }
}

/// The first line of the errors of `command` under `script`, or else its field `name`.
fn under(script: &str, command: &str, name: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.rhai"), script).unwrap();
    match run_in(&folder, &format!("{command} --rule s.rhai --format json")) {
        (0, out, _) => {
            serde_json::from_str::<Value>(&out).unwrap()[name].to_string().replace('"', "")
        }
        (.., errors) => errors,
    }
}

#[test]
fn an_index_in_a_view_stands_for_its_card_unless_a_turn_or_another_number_interferes() {
    let reversed = "let s = shown.map(|c| c.index); if s[0] > s[-1] { s.reverse(); }";
    let script = |view: &str| format!("fn seen(shown) {{ {reversed} {view} }}");
    assert_eq!(under(&script("s"), "limit --hand 6", "upper"), "365");
    assert_eq!(under(&script("s"), "decide --deck 6 --hand 3 --orientations 2", "matched"), "15");
    assert_ne!(under(&script("[s, 1]"), "decide --deck 5 --hand 3", "method"), "classes");
}

#[test]
fn a_test_that_cannot_fail_on_one_deck_still_counts_on_a_larger_one() {
    let script = Script::new("s", "fn legal(shown, hidden) { hidden[0].index < 5 }").unwrap();
    let rules = Rules::builder().deck(4).hand(3).rule(script.rule().unwrap()).build().unwrap();
    assert_eq!(*limit(&rules, &Control::default()).unwrap().upper(), 6_u32.into());
}

#[test]
fn a_misspelt_function_is_not_passed_over() {
    let legal = "fn legal(shown, hidden) { true }";
    for (slip, meant) in
        [("weigth", "weight"), ("Seen", "seen"), ("view", "views"), ("answers", "answer")]
    {
        let errors =
            under(&format!("{legal}\nfn {slip}(cards) {{ 1 }}"), "decide --deck 8 --hand 3", "");
        assert!(
            errors.contains(&format!("line 2: nothing calls {slip}; is it meant to be {meant}?")),
            "{errors}"
        );
    }
    let helper = "fn view(card) { card.rank } fn legal(shown, hidden) { view(shown[0]) > 0 }";
    assert_eq!(under(helper, "decide --deck 8 --hand 3", "matched"), "56");
}

#[test]
fn a_function_that_cannot_tell_terms_apart_is_given_plain_numbers() {
    let sum = "shown.reduce(|sum, c| sum + c.index, hidden[0].index)";
    for test in [format!("{sum} != 70"), format!("#{{a: {sum}}}.to_json() != #{{a: 70}}.to_json()")]
    {
        let script = format!("fn legal(shown, hidden) {{ {test} }}");
        assert_eq!(under(&script, "decide --deck 20 --hand 4", "matched"), "4844", "{test}");
    }
}

#[test]
fn weights_change_neither_the_verdict_nor_the_messages() {
    let weight = "fn weight(hand) { if hand[0].index == 0 { 1 } else { 0 } }";
    let seen = format!("{weight} fn seen(shown) {{ shown.map(|c| c.index + 1) }}");
    for (deck, verdict) in [(7, "feasible"), (9, "infeasible")] {
        for script in [weight, &seen] {
            assert_eq!(
                under(script, &format!("decide --deck {deck} --hand 3"), "verdict"),
                verdict
            );
        }
    }
    assert_eq!(under(weight, "decide --deck 6 --hand 4", "messages"), "120");
    assert_eq!(under(weight, "decide --deck 124", "method"), "classes");
}

#[test]
fn the_win_rate_is_by_weight() {
    let line = "--deck 12 --suits 4 --hand 3 --rule stacked.rhai";
    for command in ["decide", "solve"] {
        let rate =
            ["win_numerator", "win_denominator"].map(|it| field(&format!("{command} {line}"), it));
        assert_eq!(rate, ["228", "275"]);
    }
}

#[test]
fn a_variant_that_works_on_every_deck_has_no_limit() {
    let (code, _, errors) =
        run_in(".", "limit --hand 4 --rule examples/variants/name-the-suit.rhai");
    assert!(code == 2 && errors.contains("every deck works"), "{errors}");
    assert_eq!(field("limit --hand 2 --rule name-the-suit.rhai", "upper"), "3");
}

#[test]
fn compare_claims_no_reach_for_a_construction_that_a_variant_defeats() {
    let row = row(".".as_ref(), "compare sum --deck 12 --hand 4 --rule shuffled.rhai");
    assert_eq!((&row["wins"], &row["reach"]), (&"0".into(), &Value::Null));
}

#[test]
fn naming_the_suit_is_feasible_on_the_real_deck() {
    for hand in 3..=5 {
        let line = format!("decide --suits 4 --hand {hand} --rule name-the-suit.rhai");
        assert_eq!(field(&line, "verdict"), "feasible");
    }
}

#[test]
fn views_of_a_hand_too_large_to_deal_are_refused() {
    let line = "solve --rule examples/variants/shuffled.rhai --deck 23 --hand 22 --hidden 21";
    let (code, _, errors) = run_in(".", line);
    assert!([2, 3].contains(&code) && errors.contains("20"), "{errors}");
}
