//! Tables as students, R and pandas write them: each form wins every hand, and no line with cards
//! is dropped without a word.

use std::fs;

use cardtrick::cards::{Notation, Pack};
use cardtrick::files::{Destination, StrategyFile, read_strategy};
use cardtrick::rules::{Layout, Rules, RulesBuilder};
use cardtrick::search::solve;
use cardtrick::verify::verify;
use cardtrick::{Control, Result};
use itertools::Itertools;

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

fn read(bytes: impl AsRef<[u8]>, rules: RulesBuilder) -> Result<StrategyFile> {
    let (file, rules) = (tempfile::NamedTempFile::new().unwrap(), rules.build().unwrap());
    fs::write(&file, bytes).unwrap();
    read_strategy(file.path(), &rules, &Notation::new(rules.deck()), &Control::default())
}

fn wins(file: &StrategyFile) -> u64 {
    verify(&*file.strategy, &Control::default()).unwrap().wins()
}

/// The cells of a best table: shown, hidden and hand.
fn solved(rules: RulesBuilder) -> Vec<Vec<String>> {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::default());
    let (path, rules) = (folder.path().join("a.csv"), rules.build().unwrap());
    let (table, notation) =
        (solve(&rules, &control).unwrap().into_table(), Notation::new(rules.deck()));
    Destination::create(&path).unwrap().write_table(&table, &notation, &control).unwrap();
    let text = fs::read_to_string(path).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(String::from).collect()).collect()
}

/// `pattern` for each row of three cards: `%a` and `%b` are shown, `%c` is hidden, `%x`, `%y` and
/// `%z` are the hand, and `%n` counts from 1.
fn filled(rows: &[Vec<String>], pattern: &str) -> Vec<String> {
    let line = |(row, number): (&Vec<String>, u32)| {
        let words = row.iter().flat_map(|cell| cell.split(' ')).map(String::from);
        let marks = ["%a", "%b", "%c", "%x", "%y", "%z", "%n"]
            .into_iter()
            .zip(words.chain([number.to_string()]));
        marks.fold(pattern.to_owned(), |line, (mark, word)| line.replace(mark, &word))
    };
    rows.iter().zip(1..).map(line).collect()
}

fn assert_clean(text: &str, rules: RulesBuilder, hands: u64) {
    let start = text.lines().take(3).join("\n");
    let file = read(text, rules).unwrap_or_else(|error| panic!("{error}\n{start}"));
    assert_eq!(
        (&file.faults[..], &file.notes[..], wins(&file)),
        (&[][..], &[][..], hands),
        "{start}"
    );
}

const FORMS: &[(&str, &str)] = &[
    ("Shown cards,Hidden card", "%a %b,%c"),
    ("Cards shown (in order);The secret card", "%a %b;%c"),
    ("No.,Layout,Answer,Remarks", "%n,%a %b,%c,ok"),
    ("shown_cards\thiddenCard", "%a %b\t%c"),
    ("first,second,hidden", "%a,%b,%c"),
    ("Hidden,2nd card,1st card", "%c,%b,%a"),
    ("shown1,shown2,hidden", "%a,%b,%c"),
    ("shown_0,shown_1,hidden", "%a,%b,%c"),
    ("shown,shown.1,hidden", "%a,%b,%c"),
    ("Card 1,Card 2,Hidden", "%a,%b,%c"),
    ("hand1,hand2,hand3,shown1,shown2", "%x,%y,%z,%a,%b"),
    ("card1,card2,card3,shown", "%x,%y,%z,%a %b"),
    ("hand,shown", "%x %y %z,%a %b"),
    ("shown,hidden", "%a,%b,%c"),
    ("shown,hidden,answer,first,shown1", "%a %b,%c,yes,%a,%a"),
    (",shown,hidden", "%n,\"[%a, %b]\",%c"),
    ("\"\",\"shown\",\"hidden\"", "\"%n\",\"%a %b\",%c"),
    ("\"shown\" \"hidden\"", "\"%n\" \"%a %b\" %c"),
    ("\"shown\" \"hidden\"", "\"%a %b\" %c"),
    ("\"shown\" \"hidden\" \"hand\"", "\"%n\" \"%a %b\" %c \"%x %y %z\""),
    ("\"first\" \"second\" \"hidden\"", "\"%n\" %a %b %c"),
    ("shown\thidden", "%n\t%a %b\t%c"),
    ("shown hidden", "%n %a %b %c"),
    ("shown   hidden", "  %a %b     %c"),
    ("| shown | hidden |\n|:--|--:|", "| %a %b | %c |"),
    ("", "%a %b -> %c"),
    ("", "%a %b → %c"),
    ("My table\nshown -> hidden", "%a, %b->%c"),
    ("", "%n. (%a, %b) => %c"),
    ("", "%a %b: %c"),
    ("", "{%x, %y, %z} -> %a %b"),
    ("", "%x %y %z -> %a %b -> %c"),
    ("", "%a %b,%c"),
];

#[test]
fn every_ordinary_form_wins_every_hand() {
    let digits = [
        ("shown,hidden", "%a%b,%c"),
        ("hand,shown,hidden", "%x%y%z,%a%b.0,%c"),
        ("", "%a%b -> %c"),
        ("shown;hidden", "%a %b;%c,0"),
        ("shown,hidden", "%a %b,%c.00E+00"),
        ("first;second;hidden", "%a,00;%b,0;%c,0"),
    ];
    for (rules, more) in [(game(8, 3), &digits[..]), (game(8, 3).suits(2), &[])] {
        let rows = solved(rules.clone());
        for (header, pattern) in FORMS.iter().chain(more) {
            assert_clean(
                &format!("{header}\n{}", filled(&rows, pattern).join("\n")),
                rules.clone(),
                56,
            );
        }
    }
}

#[test]
fn a_row_with_an_arrow_counts_among_the_others() {
    let rows = solved(game(8, 3));
    for (header, pattern) in
        [("shown,hidden,hand", "%a %b,%c,%x %y %z"), ("nr,hidden,shown", "%n,%c,%a %b")]
    {
        for odd in ["%a %b -> %c", "%a %b → %c,,", "%a,%b -> %c", ",,%a %b = %c"] {
            let mut lines = filled(&rows, pattern);
            lines[7] = filled(&rows, odd).remove(7);
            assert_clean(&format!("{header}\n{}", lines.join("\n")), game(8, 3), 56);
        }
    }
}

#[test]
fn blocks_side_by_side_are_one_table() {
    let rows = solved(game(8, 3));
    for (header, pattern, blocks) in [
        ("shown,hidden,shown.1,hidden.1", "%a %b,%c", 2),
        ("shown,hidden,,shown,hidden,,shown,hidden", "%a %b,%c,", 3),
        ("hidden,shown,hand,hidden.1,shown.1,hand.1", "%c,%a %b,%x %y %z", 2),
        ("first,second,hidden,first.1,second.1,hidden.1", "%a,%b,%c", 2),
        ("Hand,Shown cards,Hand,Shown cards", "%x %y %z,%a %b", 2),
    ] {
        let lines = filled(&rows, pattern).chunks(blocks).map(|cells| cells.join(",")).join("\n");
        assert_clean(&format!("{header}\n{lines}"), game(8, 3), 56);
    }
}

#[test]
fn a_line_with_cards_that_is_not_used_gets_a_note() {
    for (text, line) in [
        ("shown,hidden\n1 2,3\n2 1,\n", 3),
        ("shown,hidden\n1 2,3\n# 2 1,4\n", 3),
        ("shown,hidden\n1 2,3\nshow 2 1 to hide 4\n", 3),
        ("shown,hidden\n1 2,3\n,,2 1,4\n", 3),
        ("shown,hidden\n1 2,3,,2 1,4\n", 2),
        ("shown,hidden,gezeigt,versteckt\n1 2,3,2 1,4\n", 2),
        ("shown,hidden,remark\n1 2,3,2 1 -> 4\n", 2),
        ("2 1,4\nshown,hidden\n1 2,3\n", 1),
        ("1 2 -> 3\n2 1 4\n", 2),
        ("1 2 -> 3\n2 1 ->\n", 2),
    ] {
        let file = read(text, game(8, 3)).unwrap();
        let said = file.notes.iter().cloned().chain(file.faults.iter().map(ToString::to_string));
        let said = said.collect_vec();
        assert!(
            matches!(&said[..], [one] if one.contains(&format!("line {line}:"))),
            "{text}{said:?}"
        );
        assert_eq!(wins(&file), 1, "{text}");
    }
    assert_clean(
        "Deck of 8, hand of 3\nshown,hidden\n1 2,3\nTotal: 336\nTotal,300\n# done\n",
        game(8, 3),
        1,
    );
}

#[test]
fn a_comment_or_a_total_is_no_row_whichever_column_it_starts_in() {
    for remark in
        ["# 2,2 1,4", "#2,2 1,4", "// 2,2 1,4", ",#2 1,4", "Total,2 1,4", "Grand total:,2 1,4"]
    {
        let file = read(format!("nr,shown,hidden\n1,1 2,3\n{remark}\n"), game(8, 3)).unwrap();
        assert_eq!((wins(&file), file.fault_count, file.notes.len()), (1, 0, 1), "{remark}");
    }
    let file = read("shown,hidden\nAC 2C,3C\n#2C AC,4C\n", game(52, 3)).unwrap();
    assert_eq!((wins(&file), file.fault_count, file.notes.len()), (1, 0, 1));
    assert_clean("#,shown,hidden\n#1,1 2,3\n#2,2 1,4\n# done\nTotal,,2\n", game(8, 3), 2);
}

#[test]
fn many_notes_of_one_kind_do_not_drown_another() {
    let text = format!("shown,hidden\n1 2,3\n{},,2 1,4\n", "3 4,\n".repeat(50));
    let file = read(text, game(8, 3)).unwrap();
    assert!(file.notes[20].contains("line 53:") && file.notes[21].contains("30 more lines"));
    assert_eq!(file.fault_count, 0);
}

#[test]
fn the_cause_of_an_unreadable_cell_is_named() {
    for (cell, cause) in [
        ("02:01", "into a time"),
        ("2:01:00 AM", "into a time"),
        ("1900-01-01 02:01:00", "into a time"),
        ("1.0840277778", "into a time"),
        ("2-Jan", "into a date"),
        ("2024-01-02", "into a date"),
        ("1/2/2024", "into a date"),
        ("1月2日", "into a date"),
        ("12", "run together only in a deck of at most 9"),
        ("1 13 -> 3", "`13` is not in the deck"),
    ] {
        let hidden = if cell.contains('>') { "" } else { "4" };
        let file =
            read(format!("shown,hidden\n1 2,3\n{cell},{hidden}\n"), game(12, 3).orientations(2))
                .unwrap();
        assert!(
            matches!(&file.faults[..], [one] if one.cause.contains(cause)),
            "{cell}: {:?}",
            file.faults
        );
    }
    let refusal = |text, rules| read(text, rules).err().unwrap().to_string();
    assert!(
        refusal("hand,shown\n1 2 3,1 ?\n", game(8, 3).face_down(true))
            .contains("add a column `hidden`")
    );
    assert!(refusal("1,2\n2,3\n", game(3, 2)).contains("no header"));
    let file = read("hand,shown\n1 2 3,1 2\n1 2 4,1 5\n", game(8, 3)).unwrap();
    assert!(file.faults[0].cause.contains("5 is not in the hand"));
}

#[test]
fn a_sheet_that_was_never_filled_in_is_a_table_that_wins_nothing() {
    let file = read("hand,shown,hidden\n1 2 3,,\n1 2 4,,\n", game(4, 3)).unwrap();
    assert_eq!((wins(&file), &*file.faults[1].cause), (0, "the hand 1 2 4 has no layout"));
}

#[test]
fn row_names_are_told_from_a_single_shown_card() {
    assert_clean("\"shown\" \"hidden\"\n\"1\" 2 3\n\"2\" 3 1\n\"3\" 1 2\n", game(3, 2), 3);
    assert_clean("shown,hidden\n1,2,ok\n2,3,ok\n3,1,ok\n", game(3, 2), 3);
}

#[test]
fn tables_are_read_under_gaps_and_guesses() {
    assert_clean("shown,hidden\n1 ?,2\n? 1,3\n2 ?,3\n", game(3, 2).layout(Layout::Gap), 3);
    assert_clean("1? -> 2\n?1 -> 3\n2? -> 3\n", game(3, 2).layout(Layout::Gap), 3);
    let file = read("shown,hidden\n1,2\n1,3\n1,4\n", game(4, 2).guesses(2)).unwrap();
    assert_eq!(wins(&file), 2);
    assert!(matches!(&file.faults[..], [one] if one.cause.contains("already has its 2 answers")));
}

#[test]
fn a_table_of_any_pack_reads_back() {
    let packs =
        [Pack::Piquet, Pack::Spanish40, Pack::Tarot].map(|pack| Rules::builder().pack(pack));
    for rules in packs.into_iter().chain([Rules::builder().ranks("7 B D Ober As").jokers(1)]) {
        let rows = solved(rules.clone().hand(2));
        let lines = rows.iter().map(|row| row.join(",")).join("\n");
        assert_clean(&format!("shown,hidden,hand\n{lines}"), rules.hand(2), rows.len() as u64);
    }
}

#[test]
fn a_table_in_a_legacy_encoding_is_read_rightly_or_says_to_save_it_as_utf_8() {
    use encoding_rs::{BIG5, GBK, WINDOWS_1252};
    for (encoding, row) in [
        (GBK, "梅花2,黑桃K"),
        (GBK, "方磚2,紅心K"),
        (GBK, "2C\u{3000},ＫＳ"),
        (GBK, "2C → KS"),
        (BIG5, "２Ｃ,ＫＳ"),
        (BIG5, "方塊2,紅桃K,備註"),
        (WINDOWS_1252, "“2C”,\u{a0}KS,Résumé"),
    ] {
        let bytes = [b"shown,hidden,note\n", &*encoding.encode(row).0].concat();
        match read(bytes, game(52, 2)) {
            Ok(file) => assert_eq!(wins(&file), 1, "{row}"),
            Err(error) => assert!(error.to_string().contains("save it as UTF-8"), "{row}: {error}"),
        }
    }
    let unmarked = "shown,hidden\n2C,KS".encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    assert!(read(unmarked, game(52, 2)).err().unwrap().to_string().contains("save it as UTF-8"));
}
