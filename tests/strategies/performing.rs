//! `encode`, `decode` and `practice`, through the program.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;

/// The exit code, standard output and standard error of `line`, given `input`.
fn typing(line: &str, input: &[u8]) -> (i32, String, String) {
    let mut child = Command::new(env!("CARGO_BIN_EXE_cardtrick"))
        .args(shlex::split(line).unwrap())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may end before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn printed(line: &str, input: &str) -> String {
    let (code, out, errors) = typing(line, input.as_bytes());
    assert_eq!(code, 0, "{line}: {errors}");
    out
}

fn records(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

fn rows(line: &str) -> Vec<HashMap<String, String>> {
    records(&printed(&format!("{line} --format csv"), ""))
}

/// The questions and answers of the key that `flags` print.
fn answer_key(flags: &str) -> Vec<(String, String)> {
    let key = printed(&format!("practice --answers {flags}"), "");
    let lines = key.split_once("\n\n").unwrap().1.lines();
    let parts = lines.map(|line| line.split_once(".  ").unwrap().1.split_once("   ").unwrap());
    parts.map(|(question, answer)| (question.into(), answer.trim().into())).collect()
}

#[test]
fn published_examples_decode_as_given_and_are_among_the_layouts() {
    let examples = records(include_str!("../fixtures/worked-examples.csv"));
    assert_eq!(examples.len(), 14);
    for example in examples {
        let [flags, shown, hidden] = ["flags", "shown", "hidden"].map(|name| &example[name]);
        assert_eq!(&rows(&format!("decode {shown} {flags}"))[0]["hidden"], hidden, "{example:?}");
        let layouts = rows(&format!("encode {hidden} {shown} {flags} --all"));
        let listed = layouts.iter().any(|row| (&row["shown"], &row["hidden"]) == (shown, hidden));
        assert!(listed, "{example:?}");
    }
}

#[test]
fn every_layout_listed_under_any_rules_is_read_back() {
    for (hand, flags) in [
        ("7H 7S 7D 8D 9D", ""),
        ("AS 2S joker1 大王 5D", "--deck 54 --strategy Cheney"),
        ("1 5 9 40", "--strategy sum --deck 40 --hand 4 --layout circle --orientations 2"),
        ("3D 7S 8C QH KS --value 1", "--strategy sum --extra 2"),
        ("2 3 5 7 --pick 5", "--strategy matching --deck 9 --hand 4 --chooser audience"),
        ("2 3 5 7 11", "--strategy matching --deck 14 --hidden 2"),
        ("2 2 5 5", "--strategy matching --deck 12 --hand 4 --copies 2"),
        ("2C 5H 9C KD", "--strategy mulcahy --hand 4"),
    ] {
        let layouts = rows(&format!("encode {hand} {flags} --all"));
        assert_eq!(layouts[0], rows(&format!("encode {hand} {flags}"))[0]);
        assert!(layouts.iter().map(|row| &row["shown"]).all_unique());
        for layout in layouts {
            assert_eq!(rows(&format!("decode '{}' {flags}", layout["shown"])), [layout]);
        }
    }
    // Five cards of one suit make ten pairs, each of which can be played one way round.
    assert_eq!(rows("encode AS 2S 5S 9S KS --all").len(), 10);
}

#[test]
fn a_file_is_played_like_any_strategy() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("student.csv");
    std::fs::write(&path, "shown,hidden\n1,2\n2,3\n1,3\n").unwrap();
    let flags = format!("--deck 3 --hand 2 --strategy '{}'", path.display());
    assert_eq!(rows(&format!("encode 3 2 {flags}"))[0]["shown"], "2");
    assert_eq!(rows(&format!("decode 1 {flags}"))[0]["hidden"], "2");
    let (code, _, errors) = typing(&format!("encode 1 3 {flags}"), b"");
    assert!(code == 1 && errors.contains("no layout") && errors.contains("line 4"), "{errors}");
}

#[test]
fn failures_have_their_exit_code_and_cause() {
    let twelve = (1..=12).join(" ");
    for (line, code, cause) in [
        ("decode 2C 3C 4D 5H", 1, "3C, which is already on the table"),
        ("encode AC AD AH AS joker --deck 53", 1, "No two cards share a suit"),
        ("encode AC 8C AD AH AS --deck 56 --suits 4 --all", 1, "1 to 6 steps"),
        ("decode 4 3 2 1 --strategy sum --deck 60", 1, "stop at 55"),
        ("decode 4 3 2 1 --strategy sum --deck 30 --guesses 2 --explain", 1, "stop at 25"),
        ("decode KS ? ? --strategy mulcahy --hand 4", 1, "special card never lies face up"),
        ("decode 1 3 2 --deck 9 --strategy mulcahy --hand 4", 1, "round a cycle of 3"),
        ("encode 10H TH 2C 3C 4C", 2, "`TH` repeats `10H`"),
        ("decode 59 87 27 23 --deck 124 --strategy cyclic", 2, "cyclic plays on 4 suits of 31"),
        ("encode 2C 3C 4C", 2, "a hand has 5 cards"),
        ("decode 2C 3C 4C 5C 6C", 2, "a layout has 4 cards"),
        ("decode 2C down 4C 5C", 2, "`down` lies face down, which needs --face-down"),
        ("decode 2C 3C:2 4C 5C --orientations 2", 2, "`3C:2` needs --orientations 3"),
        ("decode 2C 3C 4C 5C --strategy cylcic", 2, "the nearest name is `cyclic`"),
        ("decode 2C 3C 4C 5C --strategy missing.csv", 2, "cannot read missing.csv"),
        ("decode 2C 3C 4C 5C --key-position last", 2, "--key-position: `last`"),
        ("decode 2C 3C 4C 5C --strategy offset --extra 2", 2, "offset does not support --extra"),
        ("encode 2C 3C 4C 5C 6C --pick 2C", 2, "--pick needs --chooser audience"),
        ("encode 2C 3C 4C 5C 6C --value 1", 2, "--value needs --extra"),
        ("encode 2C 3C 4C 5C 6C --strategy sum --extra 2", 2, "--value from 0 to 1"),
        ("encode 2C 3C 4C 5C 6C --strategy sum --extra 2 --value 2", 2, "--value from 0 to 1"),
        ("encode 1 2 --strategy matching --deck 3 --hand 2 --chooser audience", 2, "with --pick"),
        (&format!("encode {twelve} --strategy sum --deck 99 --hand 12 --all"), 3, "--max-layouts"),
        ("practice --rounds 0", 2, "--rounds must be at least 1"),
        ("practice --rounds 99999999999999999999999", 3, "too big"),
        ("practice --deck 20 --suits 20", 1, "nothing to practise"),
    ] {
        let (exit, _, errors) = typing(line, b"");
        assert!(exit == code && errors.contains(cause), "{line}: {exit}, {errors}");
    }
    let (_, _, notes) = typing("decode 2C 3C 4C 5C --strategy sum --key-position 2", b"");
    assert!(notes.contains("--key-position has no effect on sum"), "{notes}");
}

#[test]
fn the_answer_key_passes_the_drill_in_either_role() {
    for (role, flags) in ["guesser", "assistant"].into_iter().cartesian_product([
        "--seed 1 --key-position sum --ace high",
        "--strategy sum --extra 3 --layout circle --orientations 2",
        "--strategy sum --deck 200",
        "--strategy mulcahy --hand 4",
        "--strategy matching --deck 7 --hand 5 --hidden 2 --chooser audience",
        "--strategy matching --deck 6 --hand 4 --copies 3",
    ]) {
        let flags = format!("--role {role} {flags}");
        let key = answer_key(&flags);
        let replies = key.iter().map(|(_, answer)| answer.split(", hiding").next().unwrap());
        let drill =
            printed(&format!("practice {flags}"), &replies.map(str::to_lowercase).join("\n"));
        assert!(drill.ends_with("\n10 of 10 right.\n"), "{flags}: {drill}");
        let sheet = printed(&format!("practice --worksheet {flags}"), "");
        assert!(
            key.iter().all(|(question, _)| sheet.contains(question) && drill.contains(question))
        );
        assert!(!sheet.contains("hiding"));
    }
    assert_ne!(answer_key("--seed 1"), answer_key("--seed 2"));
}

#[test]
fn an_assistant_is_right_with_any_winning_layout_and_no_other() {
    let (hand, _) = answer_key("--role assistant --hand 4 --deck 12 --suits 2").remove(0);
    let winning = rows(&format!("encode {hand} --all --hand 4 --deck 12 --suits 2"));
    assert!(winning.len() > 1);
    for layout in hand.split(' ').permutations(3).map(|row| row.join(" ")) {
        let drill = printed("practice --role assistant --hand 4 --deck 12 --suits 2", &layout);
        let wins = winning.iter().any(|row| row["shown"] == layout);
        assert_eq!(drill.ends_with("1 of 1 right.\n"), wins, "{drill}");
        assert_eq!(drill.contains("Wrong: the guesser") && drill.contains("One answer is"), !wins);
    }
}

#[test]
fn a_slip_of_the_keys_costs_nothing_and_the_drill_ends_on_request() {
    let key = answer_key("--rounds 3");
    let shown = key[1].0.split(' ').next().unwrap();
    let replies = format!("\n0Z\nAS KS\n{}\r\n{shown}\nskip\nQuit\nAS\n", key[0].1);
    let drill = printed("practice", &replies);
    assert_eq!(drill.matches("Try again").count(), 2, "{drill}");
    assert!(drill.contains(&format!("Wrong. The answer is {}.\n  1. ", key[1].1)), "{drill}");
    assert!(drill.ends_with("1 of 3 right.\n"), "{drill}");
    for input in [&b""[..], b"\xff\xfe\n", &[b'x'; 200_000]] {
        let (code, out, _) = typing("practice", input);
        assert!(code == 0 && out.ends_with("0 of 0 right.\n"), "{out}");
    }
}
