//! Rows as papers print them: sweeps over words, chosen columns, pivots and the formats for them.

use std::fs;
use std::sync::{Arc, Mutex};

use crate::program::run_in;
use cardtrick::rules::Rules;
use cardtrick::{Control, Progress};
use itertools::Itertools;

#[track_caller]
fn answer(line: &str) -> String {
    let (code, out, errors) = run_in(".", line);
    assert_eq!(code, 0, "{line}: {errors}");
    out
}

#[test]
fn a_sweep_over_words_has_the_rows_of_its_points() {
    let points =
        itertools::iproduct!(3..=4, ["row", "circle"], ["false", "true"], ["none", "swap"]);
    let row = |(hand, layout, down, heckler)| {
        let flags = format!(
            "--hand {hand},{hand} --layout {layout} --face-down={down} --heckler {heckler}"
        );
        // A point without an answer still has its row, whatever the exit code.
        let (_, rows, _) = run_in(".", &format!("decide --deck 9 {flags} --format json"));
        rows.lines().next().unwrap().to_owned()
    };
    let flags = "--heckler none,swap --face-down=false,true --layout row,CIRCLE --hand 3..4";
    let swept = answer(&format!("decide --deck 9 {flags} --format json"));
    assert_eq!(swept.lines().collect_vec(), points.map(row).collect_vec());
    assert_eq!(
        answer("pile --court 9..10,rank --columns court --format csv"),
        "court\n9\n10\nrank\n"
    );
}

#[test]
fn a_swept_word_without_a_column_gets_one_in_shards_and_experiments_too() {
    let folder = tempfile::tempdir().unwrap();
    let line = "verify cyclic --deck 12 --hand 4 --suits 3 --ace low,high --format csv";
    let whole = answer(line);
    let ends = |text: &str| text.lines().flat_map(|line| line.rsplit(',').next()).join(" ");
    assert_eq!(ends(&whole), "ace low high");
    fs::write(folder.path().join("s.csv"), answer(&format!("{line} --shard 1/1"))).unwrap();
    assert_eq!(run_in(&folder, "merge s.csv --format csv").1, whole);

    let keys = "command = 'verify'\nstrategy = 'cyclic'\ndeck = 12\nhand = 4\nsuits = 3\n";
    let parts = "[[part]]\nace = 'low'\n[[part]]\nace = ['high', 'low']";
    fs::write(folder.path().join("e.toml"), format!("{keys}{parts}")).unwrap();
    run_in(&folder, "run e.toml");
    assert_eq!(ends(&fs::read_to_string(folder.path().join("e.csv")).unwrap()), "ace low high low");
}

#[test]
fn chosen_columns_come_alone_and_in_their_order() {
    let line = "decide --deck 8..9 --hand 3 --columns win_denominator,Win-Rate,layout --format";
    for (format, expected) in [
        ("csv", "win_denominator,win_rate,layout\n1,1.0,row\n7,0.8571428571428571,row\n"),
        ("json", r#"{"win_denominator":"1","win_rate":1.0,"layout":"row"}"#),
        ("table", "win denominator  win rate  layout\n"),
        (
            "markdown",
            "| win denominator | win rate | layout |\n| --------------: | -------: | ------ |\n",
        ),
    ] {
        let out = answer(&format!("{line} {format}"));
        assert!(out.starts_with(expected), "{out}");
    }
    for shape in ["--columns win_rate", "--pivot deck,hand,win_rate"] {
        assert!(answer(&format!("verify sum --sample 5 {shape}")).contains("100% of those played"));
    }
}

#[test]
fn a_pivot_is_the_same_as_a_flag_a_key_and_after_a_merge() {
    let (line, pivot) = ("limit --hand 3..5 --layout row,circle --format csv", "hand,layout,lower");
    let expected = "hand,row,circle\n3,8,5\n4,27,11\n5,124,34\n";
    assert_eq!(answer(&format!("{line} --pivot {pivot}")), expected);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.csv"), answer(&format!("{line} --shard 1/1"))).unwrap();
    assert_eq!(run_in(&folder, &format!("merge s.csv --format csv --pivot {pivot}")).1, expected);
    let keys = "command = 'limit'\nhand = '3..5'\nlayout = ['row', 'circle']\npivot = ['hand', 'layout', 'lower']";
    fs::write(folder.path().join("e.toml"), keys).unwrap();
    run_in(&folder, "run e.toml");
    assert_eq!(fs::read_to_string(folder.path().join("e.csv")).unwrap(), expected);
    assert_eq!(run_in(&folder, "run --check e.toml").0, 0);
}

#[test]
fn every_formula_in_a_pivot_is_written_for_people() {
    let table = answer("formula --of limit --layout row,circle --pivot first,layout,formula");
    assert!(table.contains("k!") && !table.contains("factorial"), "{table}");
}

#[test]
fn a_b_file_holds_only_terms_that_are_known() {
    assert_eq!(answer("limit --hand 2..5 --format bfile"), "2 3\n3 8\n4 27\n5 124\n");
    assert_eq!(answer("decide --deck 9 --hand 3 --columns deck,matched --format bfile"), "9 72\n");
    let (code, out, errors) = run_in(".", "limit --hand 2..6 --face-down --format bfile");
    assert!(code == 2 && out == "2 4\n3 16\n" && errors.contains("no term for hand 4"), "{errors}");
    let sampled = "verify sum --deck 120..122 --sample 50 --columns deck,wins --format bfile";
    let (code, out, errors) = run_in(".", sampled);
    assert!(code == 2 && out.is_empty() && errors.contains("only some of the hands"), "{errors}");
}

/// The script fails when it is called, so the refusal shows that no row was begun.
#[test]
fn a_shape_that_the_flags_rule_out_is_refused_before_any_row() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("r.rhai"), "fn legal(shown, hidden) { throw \"called\" }")
        .unwrap();
    for (flags, code, cause) in [
        ("--deck 5..1006 --pivot hand,deck,matched", 3, "limit of 1,000 columns"),
        ("--deck 5..1004 --pivot hand,deck,matched", 2, "called"),
        ("--deck 5,6 --extra 1..900 --pivot hand,extra,matched", 2, "one value to `deck`"),
        ("--deck 5 --format bfile", 2, "a sweep over one number"),
    ] {
        let ended = run_in(&folder, &format!("decide --hand 3 --rule r.rhai {flags}"));
        assert!(ended.0 == code && ended.2.contains(cause), "{flags}: {ended:?}");
    }
    let forced = "pile --force 20 --reserve 30 --target 1..1002 --pivot reserve,target,constant";
    assert_eq!(answer(&format!("{forced} --format csv")), "reserve,13\n30,42\n");
}

#[test]
fn a_shape_that_the_rows_cannot_take_is_refused() {
    for (flags, cause) in [
        ("--columns hand,lowr", "no column `lowr`"),
        ("--columns hand,hand", "twice"),
        ("--columns ,", "names no column"),
        ("--pivot hand,lower", "three columns"),
        ("--pivot hand,layout,lower --columns hand", "leave out --columns"),
        ("--pivot hand,layout,lower --extra 1,2", "give one value to `extra`"),
        ("--pivot hand,layout,lower --format bfile", "one sequence"),
        ("--columns hand --shard 1/2", "when you `merge`"),
        ("--format bfile", "a sweep over one number"),
        ("--format bfile --hand 1..3", "no term for hand 1"),
        ("--format bfile --hand 3..4 --extra 1,2 --columns hand,lower", "one value to `extra`"),
        ("--format bfile --hand 3,5", "goes up by one"),
        ("--format bfile --columns hand,reason", "whole numbers"),
    ] {
        let (code, out, errors) = run_in(".", &format!("limit --hand 3 {flags}"));
        assert!(code == 2 && out.is_empty() && errors.contains(cause), "{flags}: {errors}");
    }
}

#[test]
#[cfg(unix)]
fn a_name_stays_text_in_a_cell_and_in_a_heading() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "=2^3 |<b>*é*,$♠.csv");
    fs::write(folder.path().join(name), "shown,hidden\n1,2\n2,3\n3,1\n").unwrap();
    for (format, expected) in [
        ("csv", "\"'=2^3 |<b>*é*,$♠.csv\""),
        ("markdown", r"=2\^3 \|&lt;b>\*é\*,\$♠.csv"),
        (
            "latex",
            r"=2\textasciicircum{}3 \textbar{}\textless{}b\textgreater{}{*}\'{e}{*},\$$\spadesuit$.csv",
        ),
    ] {
        for shape in ["--columns strategy", "--pivot deck,strategy,wins"] {
            let line = format!("verify '{name}' --deck 3 --hand 2 --format {format} {shape}");
            let out = run_in(&folder, &line).1;
            assert!(out.contains(expected), "{out}");
        }
    }
}

#[test]
fn latex_sets_the_arithmetic_of_a_reason_as_mathematics() {
    let table = answer("decide --deck 125 --columns reason --format latex");
    assert!(table.contains(r"$C(125{,}4)\cdot 24$ = 232,593,000"), "{table}");
}

#[test]
fn latex_names_the_packages_that_it_needs_and_leaves_the_fitting_to_them() {
    for (line, packages) in [
        ("count --deck 4..5 --hand 3", "booktabs"),
        ("decide --deck 125,126 --columns deck,reason", "booktabs,tabularx"),
        (
            "limit --hand 3,4 --orientations 1..10 --pivot hand,orientations,lower",
            "booktabs,adjustbox",
        ),
        ("decide --deck 5..64 --hand 3 --columns deck,verdict", "booktabs,longtable"),
        ("decide --deck 5..64 --hand 3 --columns deck,reason", "booktabs,xltabular"),
    ] {
        let table = answer(&format!("{line} --format latex"));
        assert!(table.starts_with(&format!("% \\usepackage{{{packages}}}\n")), "{table}");
        assert!(table.matches("toprule").count() == 1 && !table.contains("parbox"), "{table}");
    }
}

#[test]
fn json_loses_no_digit() {
    for (extra, written) in
        [(1_u64 << 53, "9007199254740992"), ((1 << 53) + 1, "\"9007199254740993\"")]
    {
        let row = answer(&format!("decide --extra {extra} --columns hand,extra --format json"));
        assert_eq!(row, format!("{{\"hand\":5,\"extra\":{written}}}\n"));
    }
}

/// The total of the last stage, and the steps reported of it.
#[derive(Default)]
struct Steps(Mutex<(u64, Vec<u64>)>);

impl Progress for Steps {
    fn begin(&self, _: &str, total: u64) {
        *self.0.lock().unwrap() = (total, Vec::new());
    }

    fn advance(&self, steps: u64) {
        self.0.lock().unwrap().1.push(steps);
    }
}

#[test]
fn a_count_weighs_each_hand_by_its_states() {
    let (steps, rules) = (Arc::new(Steps::default()), Rules::builder().deck(6).hand(3).build());
    let control = Control::default().with_progress(steps.clone());
    cardtrick::count::count(&rules.unwrap(), &control).unwrap();
    let (total, steps) = &*steps.0.lock().unwrap();
    assert_eq!(steps.iter().sum::<u64>(), *total);
    let early: u64 = steps[..steps.len() / 4].iter().sum();
    assert!(early < total / 20, "a quarter of the hands have few of the states");
}
