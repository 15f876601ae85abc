//! CSV tables: what is written is read back, faults are marked with their lines, and the forms in
//! which spreadsheets save a table all give the same strategy.

use std::collections::BTreeMap;
use std::fs;

use cardtrick::cards::Notation;
use cardtrick::files::{Destination, StrategyFile, read_strategy};
use cardtrick::rules::{Answer, Chooser, Layout, Message, OwnRule, Rules, RulesBuilder, Signal};
use cardtrick::search::solve;
use cardtrick::verify::verify;
use cardtrick::{Control, Error, Limits, Result};
use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

fn read_under(bytes: impl AsRef<[u8]>, rules: &Rules, control: &Control) -> Result<StrategyFile> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read_strategy(file.path(), rules, &Notation::new(rules.deck()), control)
}

fn read(bytes: impl AsRef<[u8]>, rules: RulesBuilder) -> Result<StrategyFile> {
    read_under(bytes, &rules.build().unwrap(), &Control::default())
}

fn wins(file: &StrategyFile) -> u64 {
    verify(&*file.strategy, &Control::default()).unwrap().wins()
}

fn faults(text: impl AsRef<[u8]>, rules: RulesBuilder) -> Vec<String> {
    read(text, rules).unwrap().faults.iter().map(ToString::to_string).collect()
}

fn face_up_games() -> Vec<RulesBuilder> {
    vec![
        game(8, 3),
        game(9, 3),
        game(300, 2),
        game(17, 16),
        game(7, 4).hidden(2),
        game(5, 4).copies(2).hidden(2).chooser(Chooser::Audience),
        game(4, 3).copies(3).extra(3),
        game(7, 4).layout(Layout::Circle).orientations(2).copies(2),
        game(9, 3).suits(2).jokers(1).signal(Signal::Suit),
    ]
}

#[test]
fn a_written_table_reads_back_with_the_same_wins() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::default());
    let path = folder.path().join("table.CSV");
    for rules in face_up_games().into_iter().map(|game| game.build().unwrap()) {
        let notation = Notation::from_zero(rules.deck());
        let table = solve(&rules, &control).unwrap().into_table();
        Destination::create(&path).unwrap().write_table(&table, &notation, &control).unwrap();
        let file = read_strategy(&path, &rules, &notation, &control).unwrap();
        let best = verify(&table, &control).unwrap().wins();
        assert_eq!((file.fault_count, wins(&file)), (0, best), "{rules}");
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count() as u64, best + 1);
    }
}

#[test]
fn a_random_table_wins_the_hands_that_have_a_layout_which_decodes_rightly() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let face_down = [game(9, 3), game(8, 4), game(12, 3).orientations(2)];
    let games = face_up_games().into_iter().chain(face_down.map(|game| game.face_down(true)));
    for rules in games.map(|game| game.build().unwrap()).filter(|rules| rules.hand() < 6) {
        let notation = Notation::new(rules.deck());
        let situations = rules.situations().unwrap().collect_vec();
        let mut text = String::from("value,hidden,shown\n");
        let (mut guesser, mut clashes) = (BTreeMap::<Message, Answer>::new(), 0);
        for _ in 0..situations.len() / 3 {
            let situation = situations.choose(&mut rng).unwrap();
            let Some(play) = rules.plays(situation).map(Result::unwrap).choose(&mut rng) else {
                continue;
            };
            let answer = Answer::new(play.hidden(), situation.extra()).unwrap();
            let mut places = play.message().places().to_vec();
            if rules.layout() == Layout::Circle {
                places.rotate_left(rng.random_range(0..rules.shown()));
            }
            let shown = Message::new(&places).unwrap().to_text(&notation);
            text += &format!("{},{},{shown}\n", answer.extra(), notation.names(play.hidden()));
            let first = guesser.entry(play.message().clone()).or_insert(answer.clone());
            clashes += u64::from(*first != answer);
        }
        let won = situations.iter().filter(|situation| {
            rules.plays(situation).map(Result::unwrap).any(|play| {
                guesser.get(play.message()).is_some_and(|answer| answer.is_right(situation, &play))
            })
        });
        let file = read_under(text, &rules, &Control::default()).unwrap();
        assert_eq!((wins(&file), file.fault_count), (won.count() as u64, clashes), "{rules}");
        assert_eq!(file.strategy.entries(), Some(guesser.len() as u64));
    }
}

#[test]
fn every_fault_of_a_student_is_listed_with_its_line() {
    let file = read(include_str!("../fixtures/student.csv"), game(5, 3)).unwrap();
    let expected = [
        (6, "clashes with 3 on line 4", "1 2 5"),
        (8, "4 is not in the hand", "1 3 5"),
        (9, "4 is used too often", "1 4 5"),
        (12, "under `hidden`", "2 4 5"),
    ];
    for (fault, (line, cause, hand)) in file.faults.iter().zip_eq(expected) {
        assert_eq!(fault.line, line);
        assert!(fault.cause.contains(cause) && fault.cause.ends_with(hand), "{fault}");
    }
    assert_eq!(wins(&file), 6);
}

#[test]
fn each_illegal_row_is_named() {
    let suited = || game(8, 3).suits(2).signal(Signal::Suit).extra(2);
    for (row, cause) in [
        ("AC 2D,AD,0,", "not of the hidden card's suit"),
        ("AC 2D,AC,0,", "AC is used too often"),
        ("AC ?,3C,0,", "face down"),
        ("AC 2D:1,3C,0,", "‹orientations›"),
        ("AC 2D,3C:1,0,", "only a shown card can be"),
        ("AC 2D,#REF!,0,", "under `hidden`"),
        ("AC,3C,0,", "`shown` has 1 card, not 2"),
        ("AC 2D,3C 4C,0,", "`hidden` has 2 cards, not 1"),
        ("AC 2D,3C,2,", "not a number from 0 to 1"),
        ("AC 2D,3C,0,AC 2D", "`hand` has 2 cards, not 3"),
        ("AC 2D,3C,0,AC 2D 2D", "3C is not in the hand"),
        (",,0,AC 2D 3C", "the hand AC 2D 3C has no layout"),
        ("AC 2D;3C;0", "`shown`"),
        ("AC AD,2C,1,", "2C with value 1 here, which clashes with 2C with value 0 on line 2"),
    ] {
        let found = faults(format!("shown,hidden,value,hand\nAC AD,2C,0,\n{row}"), suited());
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{row}: {found:?}");
    }
}

#[test]
fn a_fault_that_costs_no_hand_says_so_and_a_repeated_row_is_no_fault() {
    let found = faults("shown,hidden\n1,2\n1,2\n1,3\n3,1\n", game(3, 2));
    assert_eq!(found, ["line 4: the message 1 means 3 here, which clashes with 2 on line 2"]);
}

#[test]
fn rows_that_look_alike_to_the_guesser_are_one_entry_and_can_clash() {
    let rule = OwnRule::named("first").seen(|shown| i64::from(shown[0].index()));
    let file = read("shown,hidden\n1 2,4\n1 3,4\n1 3,2\n", game(4, 3).rule(rule)).unwrap();
    assert_eq!((wins(&file), file.strategy.entries()), (2, Some(1)));
    assert!(matches!(&file.faults[..], [one] if one.cause.contains("clashes with 4 on line 2")));
}

#[test]
fn lines_are_counted_as_an_editor_counts_them() {
    let text =
        "\nA \"title\n\n\"my\nnote\",shown,hidden\n\"a\n\nb\",1,2\n\n\n\"c\nd\",1,3\n,,\n,2,2";
    for end in ["\n", "\r\n", "\r"] {
        let file = read(text.replace('\n', end), game(3, 2)).unwrap();
        assert_eq!(file.faults.iter().map(|fault| fault.line).collect_vec(), [11, 14]);
        assert!(file.faults[0].cause.contains("on line 6"));
    }
}

#[test]
fn faults_are_all_counted_and_the_first_hundred_kept() {
    let file = read(format!("shown,hidden\n1,2\n{}", "1,3\n".repeat(9000)), game(3, 2)).unwrap();
    assert_eq!((file.fault_count, file.faults.len()), (9000, 100));
    assert_eq!(file.faults[99].line, 102);
}

#[test]
fn a_table_is_read_however_a_spreadsheet_saved_it() {
    let clean = "shown,hidden\n1 2,3\n2 1,4\n1 3,4\n2 3,4\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{}", clean.replace(',', "\t").replace('\n', "\r\n"));
    let forms: Vec<Vec<u8>> = vec![
        clean.replace(',', ";").into(),
        clean.replace(',', " | ").into(),
        format!("sep=~\n{}", clean.replace(',', "~")).into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        format!("Shown, and what is hidden\n,\n{clean},\nTotal: 4\n# done\n3 4,\n{clean}").into(),
        b"Nr;\" HIDDEN \";R\xe9sum\xe9;Shown:\n1;3.0;\xe9;1\xa02\n2;'4;;2, 1\n3;4;;1 3\n4;4;;[2, 3]".into(),
    ];
    for form in forms {
        let file = read(&form, game(4, 3)).unwrap();
        assert_eq!((&file.faults[..], wins(&file)), (&[][..], 4), "{}", form.escape_ascii());
    }
    let chinese = encoding_rs::GBK.encode("shown,hidden\n红桃A 方块2,黑桃K\n").0;
    assert_eq!(wins(&read(chinese, game(52, 3)).unwrap()), 1);
}

#[test]
fn a_file_that_is_no_table_is_an_error_with_its_line() {
    for (text, cause) in [
        ("", "line 1: the file is empty"),
        ("\n\nname,age\n", "line 3: no header"),
        ("PK\x03\x04", "is damaged, or is no workbook"),
        ("title\nshown,hidden\n", "line 2: no entry"),
        ("shown,hidden,Shown\n", "line 1: two columns are named `shown`"),
        ("shown,hidden\n1,2\n\n\"2,3\n3,1\n", "line 4: a quote is opened and never closed"),
        ("shown,hidden\n\n1 2,3\n", "line 3: `shown` has 2 cards, not 1; no row fits the rules"),
    ] {
        let error = read(text, game(3, 2)).err().unwrap();
        assert!(matches!(&error, Error::Invalid(said) if said.contains(cause)), "{error}");
    }
    let error = read("shown,hidden\n1,2\n", game(3, 2).extra(2)).err().unwrap();
    assert!(error.to_string().contains("a column `value`"));
}

#[test]
fn work_past_a_limit_is_refused() {
    let too_big = |result: Result<StrategyFile>| matches!(result, Err(Error::TooBig(_)));
    let row = "shown,hidden\n1,2\n";
    for length in [(1 << 20) + 1, 3 << 20] {
        assert!(too_big(read(format!("{row}{}", "1".repeat(length)), game(3, 2))));
    }
    assert!(too_big(read(row, game(1_000_000, 20))));
    assert!(too_big(read(row, game(4_000_000_000, 2))));
    let mut limits = Limits::default();
    limits.memory = 1000;
    let (rules, control) = (game(3, 2).build().unwrap(), Control::default().with_limits(limits));
    assert!(too_big(read_under(row.repeat(100), &rules, &control)));
}

#[test]
fn a_destination_is_checked_before_anything_is_searched() {
    let folder = tempfile::tempdir().unwrap();
    let create = |name: &str| Destination::create(&folder.path().join(name));
    assert!(matches!(create("table.xlsx"), Err(Error::Invalid(_))));
    assert!(matches!(create("missing/table.csv"), Err(Error::Io { .. })));
    drop(create("table.csv").unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    fs::write(folder.path().join("earlier.csv"), "earlier").unwrap();
    drop(create("earlier.csv").unwrap());
    assert_eq!(fs::read_to_string(folder.path().join("earlier.csv")).unwrap(), "earlier");
    fs::create_dir(folder.path().join("folder.csv")).unwrap();
    assert!(matches!(create("folder.csv"), Err(Error::Io { .. })));
}

#[test]
fn a_mangled_file_is_refused_or_gives_a_table_that_plays_legally() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let scraps = "\"|\n|\r|;|,|\t| |?|:1|0|4|99999999999|\u{feff}|♥|sep=|shown|hand|value|\0|#|.0";
    let scraps = scraps.split('|').collect_vec();
    let games =
        [game(5, 3), game(5, 3).face_down(true), game(5, 3).copies(2).layout(Layout::Circle)];
    let mut tables = 0;
    for _ in 0..2000 {
        let mut bytes = include_bytes!("../fixtures/student.csv").to_vec();
        for _ in 0..rng.random_range(1..8) {
            let at = rng.random_range(0..bytes.len());
            match rng.random_range(0..3) {
                0 => bytes[at] = rng.random(),
                1 => drop(bytes.remove(at)),
                _ => drop(bytes.splice(at..at, scraps.choose(&mut rng).unwrap().bytes())),
            }
        }
        let file = match read(&bytes, games.choose(&mut rng).unwrap().clone()) {
            Ok(file) => file,
            Err(error) => {
                assert!(error.to_string().contains(", line "), "{error}");
                continue;
            }
        };
        let (strategy, rules) = (&*file.strategy, file.strategy.rules());
        for situation in rules.situations().unwrap() {
            let Some(play) = strategy.encode(&situation).unwrap() else { continue };
            assert_eq!(rules.violation(&situation, &play).unwrap(), None);
            assert!(strategy.decode(play.message()).unwrap().unwrap().is_right(&situation, &play));
        }
        assert!(file.faults.is_sorted_by(|a, b| a.line < b.line));
        tables += 1;
    }
    assert!(tables > 600);
}

#[test]
fn a_row_with_faces_in_all_its_gaps_is_a_fault_however_long() {
    let table = "shown,hidden\n1 2 3 4 5 6 7 8 9 10 11,1 2 3 4 5 6 7 8 9 10\n";
    let file = read(table, game(12, 11).hidden(10).layout(Layout::Gap));
    assert!(file.map_or_else(|error| matches!(error, Error::Invalid(_)), |it| it.fault_count == 1));
}
