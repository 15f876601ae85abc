//! The `pile` command: its flags reach the model, and its rows carry the evidence.

use std::process::{Command, Output};

use serde_json::Value;

fn pile(line: &str) -> Output {
    let args = shlex::split(line).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardtrick"));
    command.args(["pile", "--format", "json"]).args(args).output().unwrap()
}

fn rows(line: &str) -> Vec<Value> {
    let output = pile(line);
    assert!(output.status.success(), "{line}: {output:?}");
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

#[test]
fn flags_change_the_preset() {
    for (line, position, numerator, denominator) in [
        ("", 16, "1", "1"),
        ("--deck 54", 14, "1", "1"),
        ("--short fail", 16, "4408", "5525"),
        ("--target 10 --court 10", 7, "1", "1"),
        ("--target 10 --court 10 --short fail", 7, "5483", "5525"),
        ("--target 10", 7, "38", "85"),
        ("--preset seventh --court rank", 7, "38", "85"),
        ("--piles 4", 30, "0", "1"),
    ] {
        let row = &rows(line)[0];
        assert_eq!(row["position"], position, "{line}");
        assert_eq!([&row["win_numerator"], &row["win_denominator"]], [numerator, denominator]);
        assert_eq!(row["breakable"], numerator != denominator, "{line}");
    }
}

#[test]
fn flags_alone_rebuild_every_preset() {
    let flags = "deck lowest ace court reserve setup piles target count heads pool short reveal";
    for mut row in rows("--preset all") {
        let flag = |name| match &row[name] {
            Value::Null => format!("--{name} {} ", if name == "piles" { "all" } else { "hand" }),
            value => format!("--{name} {value} "),
        };
        let line: String = flags.split(' ').map(flag).collect();
        row["preset"] = "sixteenth".into();
        assert_eq!(rows(&line), [row]);
    }
}

#[test]
fn the_deal_of_a_failure_can_be_traced() {
    let settings = "--deck 54 --target 10 --court 10 --short fail";
    let row = &rows(settings)[0];
    assert_eq!(row["failures"], "runs_out over_target");
    for kind in ["runs_out", "over_target"] {
        let deal = &row[format!("{kind}_deal")];
        assert_eq!(rows(&format!("{settings} --deal {deal}"))[0]["outcome"], kind);
    }
}

#[test]
fn a_setting_without_meaning_exits_2_alone_and_gets_a_reason_in_a_sweep() {
    assert_eq!(pile("--reserve 53").status.code(), Some(2));
    let swept = rows("--reserve 53,26");
    assert!(swept[0]["reason"].as_str().unwrap().contains("larger than the deck"));
    assert_eq!(swept[1]["position"], 16);
}

#[test]
fn force_lists_only_what_never_fails() {
    let found = rows("--force 20 --reserve 0..60 --target 10..17");
    let reserves: Vec<&Value> = found.iter().map(|row| &row["reserve"]).collect();
    assert_eq!(reserves, [21, 24, 27, 30]);
    let note = String::from_utf8(pile("--force 20").stderr).unwrap();
    assert!(note.contains("these settings do not force position 20"), "{note}");
}

#[test]
fn the_limit_on_states_covers_the_whole_count() {
    // A target of 12 takes two passes, one of them without the kings, and a target of 13 only one.
    let code =
        |target| pile(&format!("--reveal sum --target {target} --max-states 20")).status.code();
    assert_eq!((code(13), code(12)), (Some(0), Some(3)));
}

#[test]
fn a_bad_deal_is_refused_before_the_count() {
    assert_eq!(pile("--max-states 1 --deal 'AS AS'").status.code(), Some(2));
}
