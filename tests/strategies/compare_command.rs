//! `compare`, through the program.

use crate::program::run_in;
use serde_json::Value;

fn rows(line: &str) -> Vec<Value> {
    let (code, out, errors) = run_in("tests/fixtures", &format!("compare {line} --format json"));
    assert_eq!(code, 0, "{errors}");
    out.lines().map(|row| serde_json::from_str(row).unwrap()).collect()
}

#[test]
fn the_main_table_has_five_winners_within_a_hundred_columns() {
    let (code, table, _) = run_in(".", "compare");
    assert_eq!(code, 0);
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
    let wins = |name: &str, won: &str| {
        let mut rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        rows.any(|cells| cells.join(" ").contains(&format!("{name} {won}")))
    };
    assert!(
        ["matching", "cyclic", "sum"].iter().all(|name| wins(name, "2,598,960 100%")),
        "{table}"
    );
    assert!(wins("pile:sixteenth", "100%") && wins("pile:fourteenth", "100%"), "{table}");
}

#[test]
fn names_files_and_piles_mix() {
    let rows = rows("student.csv pile:fourteenth SUM matching --deck 5 --hand 3");
    let [file, pile, sum, matching] = &rows[..] else { panic!("{rows:?}") };
    assert!(file["wins"] == "6" && file["entries"] == "6" && file["reach"].is_null());
    assert!(pile["deck"] == "54" && pile["win_numerator"] == "1" && pile["hand"].is_null());
    assert!(sum["strategy"] == "sum" && sum["entries"].is_null() && sum["reach"] == "8");
    assert!(matching["messages_used"] == "10" && matching["messages"] == "20");
    assert_eq!(matching["reach"], "8");
}

#[test]
fn a_strategy_that_cannot_be_measured_says_why_and_claims_no_win_rate() {
    let rows = rows("cyclic matching sum pile:seventh --deck 725 --hand 6 --layout circle");
    for (row, reason) in rows.iter().zip(["does not apply:", "too big:", "too big:"]) {
        assert!(row["reason"].as_str().unwrap().starts_with(reason), "{row}");
        assert!(row["wins"].is_null() && row["win_rate"].is_null());
    }
    assert_eq!(rows.len(), 4);
}

#[test]
fn a_comparison_with_nothing_but_refusals_is_too_big() {
    let (code, out, errors) = run_in(".", "compare --deck 725 --hand 6 --layout circle");
    assert_eq!((code, &*out), (3, ""));
    assert!(errors.contains("too big:"), "{errors}");
}

#[test]
fn wide_tables_keep_to_a_hundred_columns() {
    let long = format!("tests/{}fixtures/student.csv", "fixtures/../".repeat(12));
    for line in [
        &format!("compare {long} sum cyclic --deck 5 --hand 3"),
        &format!("compare {long} --deck 5 --hand 3"),
        "pile --preset all",
        "limit --hand 70..71",
        "limit --hand 100",
    ] {
        let (code, table, errors) = run_in(".", line);
        assert_eq!(code, 0, "{errors}");
        assert!(table.lines().all(|line| line.chars().count() <= 100), "{table}");
    }
}

#[test]
fn a_mistaken_word_is_bad_input() {
    for word in ["cylic", "missing.csv", "pile:nothing", "Cargo.toml"] {
        let (code, out, _) = run_in(".", &format!("compare sum {word} --deck 8 --hand 3"));
        assert_eq!((code, &*out), (2, ""), "{word}");
    }
}

#[test]
fn layouts_are_given_as_no_share_of_the_views() {
    let folder = tempfile::tempdir().unwrap();
    let rule =
        "fn seen(shown) { shown.map(|card| card.rank) } fn answer(hidden) { hidden[0].rank }";
    std::fs::write(folder.path().join("ranks.rhai"), rule).unwrap();
    let line = "compare matching --deck 8 --suits 2 --hand 3 --rule ranks.rhai --format json";
    let row: Value = serde_json::from_str(&run_in(&folder, line).1).unwrap();
    assert_eq!((&row["messages"], &row["message_use_rate"]), (&"16".into(), &Value::Null));
}
