//! Experiments and shards: those of the first release, those saved again, and their scripts.

use std::fs;

use crate::program::run_in;
use itertools::Itertools;
use tempfile::{TempDir, tempdir};

/// Written by the first release.
const RELEASE: &str = "tests/fixtures/first-release-runs";
const COLOUR: &str = "fn legal(shown, hidden) { shown[0].red == hidden[0].red }\n";

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn write(folder: &TempDir, name: &str, text: impl AsRef<[u8]>) {
    fs::write(folder.path().join(name), text).unwrap();
}

fn release() -> TempDir {
    let folder = tempdir().unwrap();
    for entry in fs::read_dir(RELEASE).unwrap().flatten() {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// What `run --check` finds to differ.
fn difference(folder: &TempDir, file: &str) -> String {
    let line = format!("run --check {file} --columns difference --format json");
    let (code, out, errors) = run_in(folder, &line);
    let row: serde_json::Value = serde_json::from_str(&out).expect(&errors);
    assert_eq!(code, i32::from(row["difference"].is_string()));
    row["difference"].as_str().unwrap_or_default().into()
}

#[test]
fn results_of_the_first_release_are_checked_in_all_but_their_wording() {
    let folder = release();
    let saved = read(&folder, "decide.csv");
    for (text, expected) in [
        (saved.clone(), ""),
        (saved.replace("a checked flow", "a flow"), ""),
        (saved.replace(",84,", ",85,"), "line 4: saved 85 but computed 84 for `hands`"),
        (
            saved.replace("verdict", "answer"),
            "line 1: the column `verdict` is computed but not saved",
        ),
    ] {
        write(&folder, "decide.csv", text);
        assert_eq!(difference(&folder, "decide.toml"), expected);
    }
    write(&folder, "decide.csv", saved);
    write(
        &folder,
        "asks.toml",
        read(&folder, "decide.toml") + "output = 'decide.csv'\nguesses = 2",
    );
    assert!(difference(&folder, "asks.toml").contains("`guesses`"));

    assert_eq!(run_in(&folder, "run decide.toml").0, 0);
    write(&folder, "decide.csv", read(&folder, "decide.csv").replace("larger", "bigger"));
    assert!(difference(&folder, "decide.toml").ends_with("for `reason`"));
}

#[test]
fn shards_of_the_first_release_merge() {
    let folder = release();
    let fields =
        "--format csv --columns deck,hands,wins,win_denominator,counterexample,guesses,heckler";
    let whole = run_in(&folder, &format!("verify sum --deck 8..9 --hand 3 {fields}"));
    assert!(whole.1.contains("\n9,84,72,7,"));
    assert_eq!(run_in(&folder, &format!("merge verify-1.csv verify-2.json {fields}")), whole);
}

/// `text` with `delimiter` between its fields, each put as `put` gives it for its line and place.
fn saved_again(text: &str, delimiter: &str, put: impl Fn(usize, usize, &str) -> String) -> String {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let line = |(line, record): (usize, csv::StringRecord)| {
        record.iter().enumerate().map(|(place, cell)| put(line, place, cell)).join(delimiter)
            + "\r\n"
    };
    reader.records().flatten().enumerate().map(line).collect()
}

#[test]
fn a_shard_merges_as_spreadsheets_r_and_pandas_save_it() {
    let (folder, line) = (tempdir().unwrap(), "verify sum --deck 8..10 --hand 3 --format csv");
    let [first, second] = [1, 2].map(|part| run_in(&folder, &format!("{line} --shard {part}/2")).1);
    write(&folder, "2.csv", second);
    let is_number = |cell: &str| cell.parse::<f64>().is_ok();
    let excel = saved_again(&first, ";", |_, _, cell| match cell {
        "true" | "false" => cell.to_uppercase(),
        _ if is_number(cell) => cell.replace('.', ","),
        _ => cell.into(),
    });
    let r = saved_again(&first, " ", |line, place, cell| {
        let name = if line > 0 && place == 0 { format!("\"{line}\" ") } else { String::new() };
        name + &if cell.is_empty() { "NA".into() } else { format!("\"{cell}\"") }
    });
    let pandas = saved_again(&first, ",", |line, place, cell| match cell {
        _ if place == 0 => format!("{},{cell}", if line == 0 { "" } else { "0" }),
        "false" => "False".into(),
        _ if cell.parse::<u64>().is_ok() => format!("{cell}.0"),
        _ => cell.into(),
    });
    let lines = first.lines().collect_vec();
    let sorted = ["Results", "", lines[0], lines[3], "", lines[1], lines[2], "total"].join("\n");
    let wide = format!("\u{feff}{first}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    for text in [excel, r, pandas, sorted].map(String::into_bytes).into_iter().chain([wide]) {
        write(&folder, "1.csv", &text);
        let merged = run_in(&folder, "merge 1.csv 2.csv --format csv");
        assert_eq!(merged, run_in(&folder, line), "{}", String::from_utf8_lossy(&text));
    }
    for (from, to, cause) in [
        ("1/2", "02-Jan", "into a date"),
        ("1/2", "1/2/2025", "into a date"),
        ("1/2", "45659", "for a date"),
        (",28,", ",2.8E+01,", "rounded"),
        ("wins", "won", "`wins` is missing"),
    ] {
        write(&folder, "1.csv", first.replace(from, to));
        let (code, _, errors) = run_in(&folder, "merge 1.csv 2.csv");
        assert!(code == 2 && errors.contains(cause), "{to}: {errors}");
    }
}

/// `text` with its columns in reverse order, and without the one called `dropped`.
fn reversed_without(text: &str, dropped: &str) -> String {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let (records, mut writer) =
        (reader.records().flatten().collect_vec(), csv::Writer::from_writer(Vec::new()));
    for record in &records {
        let cells =
            record.iter().zip(&records[0]).filter(|(_, name)| *name != dropped).collect_vec();
        writer.write_record(cells.iter().rev().map(|(cell, _)| cell)).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn columns_are_read_by_name_and_may_lack_what_a_later_version_added() {
    let (folder, line) = (tempdir().unwrap(), "decide --deck 8..10 --hand 3 --format csv");
    for part in [1, 2] {
        let shard = run_in(&folder, &format!("{line} --shard {part}/2")).1;
        let shard =
            shard.replace(&format!("decide {} ", env!("CARGO_PKG_VERSION")), "decide 0.0.1 ");
        write(&folder, &format!("{part}.csv"), reversed_without(&shard, "copies"));
    }
    assert_eq!(run_in(&folder, "merge 1.csv 2.csv --format csv"), run_in(&folder, line));
    write(&folder, "1.csv", reversed_without(&read(&folder, "1.csv"), "matched"));
    assert!(run_in(&folder, "merge 1.csv 2.csv").2.contains("`matched` is missing"));

    write(&folder, "e.toml", "command = 'decide'\ndeck = '8..10'\nhand = 3");
    run_in(&folder, "run e.toml");
    write(&folder, "e.csv", reversed_without(&read(&folder, "e.csv"), "matched"));
    assert!(difference(&folder, "e.toml").contains("`matched` is computed but not saved"));
    write(&folder, "e.meta.json", read(&folder, "e.meta.json").replace("matched:", "other:"));
    let (code, _, errors) = run_in(&folder, "run --check e.toml");
    assert!(code == 0 && errors.contains("not compared: matched"), "{errors}");
}

#[test]
fn a_run_replaces_no_file_that_it_did_not_write() {
    const MINE: &str = "deck,my notes\n8,try this\n";
    let keys = "command = 'limit'\nhand = 3\n";
    for (name, after_a_run) in
        ["e.csv", "e.meta.json", "e.partial"].into_iter().cartesian_product([false, true])
    {
        let folder = tempdir().unwrap();
        write(&folder, "e.toml", keys);
        for _ in 0..if after_a_run { 2 } else { 0 } {
            assert_eq!(run_in(&folder, "run e.toml").0, 0);
        }
        write(&folder, name, MINE);
        let (code, _, errors) = run_in(&folder, "run e.toml");
        assert!(code == 2 && errors.contains(name), "{errors}");
        assert_eq!(read(&folder, name), MINE);
        write(&folder, "e.toml", format!("{keys}output = 'e.csv'"));
        assert_eq!(run_in(&folder, "run e.toml").0, if name == "e.csv" { 0 } else { 2 });
    }
}

#[test]
fn work_that_is_left_undone_exits_with_3_directly_merged_or_saved() {
    let folder = tempdir().unwrap();
    assert_eq!(run_in(&folder, "verify sum --deck 124..125 --max-hands 10").0, 3);
    for (command, keys, expected) in [
        ("verify sum", [("deck", "5,8"), ("hand", "3"), ("max-hands", "10")], 3),
        ("verify sum", [("deck", "5,8"), ("hand", "3"), ("max-hands", "56")], 0),
        ("solve", [("deck", "7,8"), ("hand", "3"), ("max-hands", "10")], 3),
        ("solve", [("deck", "5,8"), ("hand", "3"), ("max-hands", "10")], 0),
        ("decide", [("deck", "1,2"), ("hand", "3"), ("copies", "1")], 3),
    ] {
        let flags = keys.iter().map(|(key, value)| format!("--{key} {value}")).join(" ");
        let line = format!("{command} {flags} --format csv");
        let (code, out, errors) = run_in(&folder, &line);
        assert_eq!((code, out.lines().count()), (expected, 3), "{line}: {errors}");
        for part in [1, 2] {
            write(
                &folder,
                &format!("{part}.csv"),
                run_in(&folder, &format!("{line} --shard {part}/2")).1,
            );
        }
        assert_eq!(run_in(&folder, "merge 1.csv 2.csv").0, expected, "{line}");
        let keys = keys.iter().map(|(key, value)| format!("{key} = '{value}'")).join("\n");
        let command = command.replace(" sum", "'\nstrategy = 'sum");
        write(&folder, "e.toml", format!("command = '{command}'\n{keys}"));
        assert_eq!(run_in(&folder, "run e.toml").0, expected, "{line}");
        assert_eq!(read(&folder, "e.csv"), out);
    }
}

#[test]
fn a_file_that_is_not_toml_is_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    for (text, cause) in [
        ("hand = 3\ncommand = “limit”", "line 2: “ is a smart quote"),
        ("command = \"limit”", "” is a smart quote"),
        ("command = 'limit'\nhand = [‘3..4’]", "is a smart quote"),
        ("command =\u{a0}'limit'", "invisible character U+00A0"),
        ("shown,hidden\n1 2,3", "an experiment is a text file in TOML"),
        ("```toml\ncommand = 'limit'\n```", "fence"),
        ("PK\x03\x04", "is a workbook"),
    ] {
        write(&folder, "e.toml", text);
        let (code, _, errors) = run_in(&folder, "run e.toml");
        assert!(code == 2 && errors.contains(cause), "{text}: {errors}");
    }
}

#[test]
fn a_changed_script_is_noticed_even_if_the_rows_are_the_same() {
    let folder = tempdir().unwrap();
    let hide = "fn hide(hand) { hand[0] }\n";
    for (keys, script) in [
        ("command = 'decide'\nsuits = 4\nrule = 'mine.rhai'", COLOUR),
        ("command = 'verify'\nstrategy = 'mine.rhai'", hide),
    ] {
        write(&folder, "e.toml", format!("{keys}\ndeck = 8\nhand = 3"));
        write(&folder, "mine.rhai", script);
        assert_eq!(run_in(&folder, "run e.toml").0, 0);
        let checksum = format!("{:08x}", crc32fast::hash(script.trim().as_bytes()));
        assert!(read(&folder, "e.meta.json").contains(&checksum));
        write(&folder, "mine.rhai", script.replace('\n', "\r\n"));
        assert_eq!(difference(&folder, "e.toml"), "");
        write(&folder, "mine.rhai", format!("// changed\n{script}"));
        assert!(difference(&folder, "e.toml").contains("mine.rhai has changed"));
    }
}

#[test]
fn no_rows_of_another_script_are_merged_or_resumed() {
    let folder = tempdir().unwrap();
    let line = "decide --deck 8..9 --suits 4 --hand 3 --rule mine.rhai --format csv";
    for (part, script) in [(1, COLOUR.to_owned()), (2, COLOUR.replace("==", "!="))] {
        write(&folder, "mine.rhai", script);
        write(
            &folder,
            &format!("{part}.csv"),
            run_in(&folder, &format!("{line} --shard {part}/2")).1,
        );
    }
    let (code, _, errors) = run_in(&folder, "merge 1.csv 2.csv");
    assert!(code == 2 && errors.contains(" mine.rhai:"), "{errors}");

    // A pivot that has two rows for a cell fails once all are computed, and leaves them behind.
    let keys = "command = 'decide'\ndeck = '8..9'\nsuits = 4\nhand = 3\nrule = 'mine.rhai'\n";
    for changed in [false, true] {
        write(&folder, "e.toml", format!("{keys}pivot = 'hand,suits,matched'"));
        assert_eq!(run_in(&folder, "run e.toml").0, 2);
        write(&folder, "e.toml", keys);
        if changed {
            write(&folder, "mine.rhai", COLOUR);
        }
        let (_, out, errors) = run_in(&folder, "run e.toml");
        assert_eq!((out.contains("resumed"), errors.contains("not used")), (!changed, changed));
        assert_eq!(read(&folder, "e.csv"), run_in(&folder, line).1);
    }
}

#[test]
fn a_default_that_overrides_a_pack_makes_another_job() {
    let (folder, line) = (tempdir().unwrap(), "decide --pack pinochle --hand 3,4 --format csv");
    for (part, flag) in [(1, ""), (2, "--copies 1")] {
        let shard = run_in(&folder, &format!("{line} {flag} --shard {part}/2")).1;
        write(&folder, &format!("{part}.csv"), shard);
    }
    let (code, _, errors) = run_in(&folder, "merge 1.csv 2.csv");
    assert!(code == 2 && errors.contains("different commands, flags"), "{errors}");
}

#[test]
fn a_check_writes_no_certificate() {
    let folder = tempdir().unwrap();
    write(&folder, "e.toml", "command = 'limit'\nhand = 3\ncertificate = 'c.json'");
    run_in(&folder, "run e.toml");
    fs::remove_file(folder.path().join("c.json")).unwrap();
    assert_eq!(difference(&folder, "e.toml"), "");
    assert!(!folder.path().join("c.json").exists());
}

#[test]
fn every_whole_number_of_toml_is_taken() {
    let folder = tempdir().unwrap();
    let decks = "0x10, 0o17, 0b1001, +7, 1_000, 1e3, 1E+2, 1.25e2, 8.0, 120e-1";
    let keys = "command = 'decide'\nhand = 3\nmax_memory = 0x100\ncolumns = 'deck'\n";
    write(&folder, "e.toml", format!("{keys}deck = [{decks}]"));
    run_in(&folder, "run e.toml");
    assert_eq!(read(&folder, "e.csv").lines().join(" "), "deck 16 15 9 7 1000 1000 100 125 8 12");
    for deck in ["8.5", "1e-3", "-8", "-8.0", "inf", "nan", "1e99999"] {
        write(&folder, "e.toml", format!("{keys}deck = {deck}"));
        let (code, _, errors) = run_in(&folder, "run e.toml");
        assert!(code == 2 && errors.contains("line 5"), "{deck}: {errors}");
    }
}

#[test]
fn an_experiment_in_a_legacy_encoding_is_read_rightly_or_refused() {
    let folder = tempdir().unwrap();
    let latin = |text: String| text.chars().map(|letter| letter as u8).collect_vec();
    write(&folder, "e.toml", latin("command = 'limit'\nhand = 3\nabout = 'Größe, très'".into()));
    assert_eq!(run_in(&folder, "run e.toml").0, 0);
    assert!(read(&folder, "e.meta.json").contains("Größe, très"));
    for letter in '¡'..='ÿ' {
        write(&folder, "e.toml", latin(format!("command = 'limit'\n'{letter}' = 1")));
        let errors = run_in(&folder, "run e.toml").2;
        let is_right = errors.contains(&letter.escape_debug().to_string());
        assert!(is_right || errors.contains("not in UTF-8"), "{letter}: {errors}");
    }
}
