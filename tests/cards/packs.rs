//! Real packs and listed ranks: their cards, their names, and the commands and files that take them.

use cardtrick::Control;
use cardtrick::cards::{Card, Notation, Pack};
use cardtrick::files::{Destination, read_strategy};
use cardtrick::rules::{Rules, RulesBuilder};
use cardtrick::search::solve;
use itertools::Itertools;

fn pack(pack: Pack) -> RulesBuilder {
    Rules::builder().pack(pack)
}

fn ranks(ranks: &str) -> RulesBuilder {
    Rules::builder().ranks(ranks)
}

fn tidied(rules: &RulesBuilder, text: &str) -> String {
    let notation = Notation::new(rules.clone().hand(2).build().unwrap().deck());
    notation
        .parse_cards(text)
        .map_or_else(|error| error.to_string(), |cards| notation.names(&cards))
}

#[test]
fn each_pack_has_its_own_cards_and_reads_their_names_back() {
    for (rules, size, copies, first, last) in [
        (pack(Pack::Piquet), 32, 1, "7C", "AS"),
        (pack(Pack::Short36), 36, 1, "6C", "AS"),
        (pack(Pack::Spanish40), 40, 1, "1B", "12E"),
        (pack(Pack::Spanish48).jokers(2), 50, 1, "1B", "JOKER2"),
        (pack(Pack::Pinochle), 24, 2, "9C", "AS"),
        (Rules::builder().copies(4).pack(Pack::Pinochle), 24, 4, "9C", "AS"),
        (pack(Pack::Tarot).deck(78), 78, 1, "1C", "FOOL"),
        (pack(Pack::Numbers), 52, 1, "1", "52"),
        (pack(Pack::Numbers).deck(54), 54, 1, "1", "54"),
        (pack(Pack::Numbers).suits(4), 52, 1, "1", "52"),
        (ranks("2..10, j, queen, K, ace"), 52, 1, "2C", "AS"),
        (ranks("789TJQKA").deck(40), 40, 1, "7C", "AB"),
        (ranks("2-13 J Q K A").suits(2).jokers(1), 33, 1, "2C", "JOKER1"),
        (ranks("0 9 U O B D S As Дама").suits(6), 54, 1, "0C", "ДамаE"),
    ] {
        let rules = rules.build().unwrap();
        assert_eq!((rules.deck().size(), rules.copies()), (&u32::into(size), copies), "{rules}");
        let (notation, cards) =
            (Notation::new(rules.deck()), (0..size).map(Card::from_index).collect_vec());
        let names = notation.names(&cards);
        assert!(
            names.starts_with(&format!("{first} ")) && names.ends_with(&format!(" {last}")),
            "{names}"
        );
        for text in [names.to_lowercase(), names] {
            assert_eq!(notation.parse_cards(&text).unwrap(), cards, "{text}");
        }
    }
}

#[test]
fn cards_are_read_as_people_write_them() {
    let usual = |deck| Rules::builder().deck(deck);
    for (rules, typed, clean) in [
        (usual(52), "0H 0s ♦0", "10H 10S 10D"),
        (usual(54), "X1 x2 joker two", "JOKER1 JOKER2 JOKER2"),
        (usual(400).suits(18), "X1", "AX"),
        (usual(52), "3◊ 4◇ 7\\spadesuit Q$\\heartsuit$ 2clubsuit A&diams;", "3D 4D 7S QH 2C AD"),
        (usual(54), "Joker 2 7S joker  1, 2♥", "JOKER2 7S JOKER1 2H"),
        (usual(53), "joker 2 of hearts joker 3 ♣ joker 1", "JOKER1 2H JOKER1 3C JOKER1"),
        (usual(52), "7S+QH+8C+3D 2C-3C + 4C", "7S QH 8C 3D 2C 3C 4C"),
        (usual(124), "59-87-27-23 - 1–2+3", "59 87 27 23 1 2 3"),
        (pack(Pack::Piquet), "ace of spades 1H 11D th 🂧", "AS AH JD 10H 7S"),
        (
            pack(Pack::Spanish40),
            "as de oros, sota de copas, 11e, KB, 7 of clubs",
            "1O 10C 11E 12B 7B",
        ),
        (
            pack(Pack::Tarot),
            "AS knight of hearts 🂬 QD T5 trump 21 excuse TH",
            "1S NH NS QD TRUMP5 TRUMP21 FOOL 10H",
        ),
        (ranks("7 8 9 10 B D K A"), "dd ♥B D of spades 7d 8 D", "DD BH DS 7D 8D"),
        (ranks("10 11 J"), "11H jack of hearts", "11H JH"),
    ] {
        assert_eq!(tidied(&rules, typed), clean);
    }
}

#[test]
fn a_card_that_the_pack_lacks_is_refused_with_a_way_out() {
    let usual = |deck| Rules::builder().deck(deck);
    for (rules, typed, cause) in [
        (usual(32), "KH", "try ‹pack=piquet›"),
        (usual(32).suits(4), "KH", "try ‹pack=piquet›"),
        (usual(48).suits(4), "KH", "‹pack=spanish-48› or ‹pack=pinochle›"),
        (usual(52), "X1", "has no jokers"),
        (usual(20).suits(4), "0H", "has rank 0"),
        (usual(124), "59--87", "is not in the deck"),
        (pack(Pack::Piquet), "2C", "4 suits of 8 (7 8 9 10 J Q K A)"),
        (pack(Pack::Spanish40), "8O", "is not in the deck"),
        (pack(Pack::Spanish40), "7H", "bastos, oros, copas, espadas"),
        (pack(Pack::Tarot), "trump", "needs the number"),
        (pack(Pack::Numbers), "AS", "the numbers 1 to 52"),
    ] {
        let refusal = tidied(&rules, typed);
        assert!(refusal.contains(cause), "{typed}: {refusal}");
    }
    let from_zero = Notation::from_zero(usual(52).build().unwrap().deck());
    assert!(from_zero.parse_cards("0H").is_err());
}

#[test]
fn a_deck_that_contradicts_itself_is_refused() {
    for (rules, cause) in [
        (pack(Pack::Piquet).deck(52), "makes 32 distinct cards"),
        (pack(Pack::Piquet).suits(3), "has 4 suits"),
        (pack(Pack::Piquet).ranks("7 8"), "give one"),
        (pack(Pack::Tarot).jokers(2), "22 trumps"),
        (ranks("7 8 9").deck(10), "makes 12 distinct cards"),
        (ranks("7 8 9").suits(21), "up to 20 suits"),
        (ranks("7 8 9").suits(0), "at least one suit"),
        (ranks("10 T"), "named twice"),
        (ranks(" "), "no rank"),
        (ranks("7 =cmd"), "cannot name a rank"),
        (ranks("7 joker"), "cannot name a rank"),
        (ranks("1..99999999999"), "up to 200"),
    ] {
        let error = rules.build().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_stored_file_keeps_its_pack_and_says_nothing_of_one_that_it_lacks() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::default());
    let (path, usual) = (folder.path().join("a.strategy"), Rules::builder().build().unwrap());
    let packs = [Pack::Piquet, Pack::Pinochle, Pack::Tarot, Pack::Numbers].map(pack);
    let others =
        [ranks("U O K").suits(3).jokers(1), ranks("120..120"), pack(Pack::Numbers).suits(4)];
    for rules in packs.into_iter().chain(others).chain([Rules::builder()]) {
        let rules = rules.hand(2).build().unwrap();
        let table = solve(&rules, &control).unwrap().into_table();
        let notation = Notation::new(rules.deck());
        Destination::create(&path).unwrap().write_table(&table, &notation, &control).unwrap();
        let file = read_strategy(&path, &usual, &notation, &control).unwrap();
        assert_eq!(file.strategy.rules(), &rules);
    }
    let last = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    assert!(last.contains(r#""deck":52,"suits":4,"jokers":0,"copies":1,"#));
}
