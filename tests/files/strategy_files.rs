//! The compact `.strategy` form: round trips, files of version 1, and damage.

use std::fs;
use std::path::Path;

use cardtrick::cards::Notation;
use cardtrick::files::{Destination, read_strategy};
use cardtrick::rules::{Chooser, Layout, Rules, Signal};
use cardtrick::strategy::Strategy;
use cardtrick::verify::verify;
use cardtrick::{Control, Error, Result, search};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const FIXTURES: &str = "tests/fixtures/version-1";
/// The signature, the version and the length of the header.
const PREAMBLE: usize = 18;

fn read(path: &Path) -> Result<Box<dyn Strategy>> {
    let any = Rules::builder().build().unwrap();
    Ok(read_strategy(path, &any, &Notation::new(any.deck()), &Control::default())?.strategy)
}

fn read_bytes(bytes: &[u8]) -> Result<Box<dyn Strategy>> {
    let file = tempfile::Builder::new().suffix(".strategy").tempfile().unwrap();
    fs::write(file.path(), bytes).unwrap();
    read(file.path())
}

fn refusal(bytes: &[u8]) -> String {
    match read_bytes(bytes) {
        Err(Error::Invalid(cause)) => cause,
        Err(other) => panic!("{other:?}"),
        Ok(_) => panic!("{bytes:?} was accepted"),
    }
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(FIXTURES).join(name).with_extension("strategy")).unwrap()
}

/// `bytes` with a checksum that fits them again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn with_header(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let end = PREAMBLE + usize::from(u16::from_le_bytes([bytes[16], bytes[17]]));
    let header = str::from_utf8(&bytes[PREAMBLE..end]).unwrap().replace(from, to);
    resealed(
        [&bytes[..16], &(header.len() as u16).to_le_bytes(), header.as_bytes(), &bytes[end..]]
            .concat(),
    )
}

#[test]
fn a_table_reads_back_with_the_same_rules_and_plays() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::default());
    let small = Rules::builder().deck(9).hand(4);
    for builder in [
        Rules::builder().deck(53).hand(2),
        Rules::builder().deck(3).hand(2).signal(Signal::Suit),
        Rules::builder().deck(13).hand(6).hidden(3),
        Rules::builder().deck(12).hand(11).hidden(5),
        small.clone().suits(2).jokers(3).signal(Signal::Suit).extra(2),
        small.clone().copies(2).chooser(Chooser::Audience),
        small.copies(3).layout(Layout::Circle).orientations(2),
    ] {
        let rules = builder.build().unwrap();
        let table = search::solve(&rules, &control).unwrap().into_table();
        let path = folder.path().join("table.strategy");
        Destination::create(&path)
            .unwrap()
            .write_table(&table, &Notation::new(rules.deck()), &control)
            .unwrap();
        let copy = read(&path).unwrap();
        assert_eq!(copy.rules(), &rules);
        assert!(
            rules
                .situations()
                .unwrap()
                .all(|dealt| copy.encode(&dealt).unwrap() == table.encode(&dealt).unwrap()),
            "{rules}"
        );
    }
}

/// Each fixture has its whole table beside it as CSV, so the meaning of the format cannot drift.
#[test]
fn files_of_version_1_keep_their_meaning() {
    let control = Control::default();
    for name in ["plain", "two-hidden", "signal", "circle", "audience", "face-down"] {
        let stored = read_bytes(&fixture(name)).unwrap();
        let (rules, path) = (stored.rules(), Path::new(FIXTURES).join(name).with_extension("csv"));
        let listed = read_strategy(&path, rules, &Notation::new(rules.deck()), &control).unwrap();
        assert_eq!(listed.fault_count, 0);
        for dealt in rules.situations().unwrap() {
            for play in rules.plays(&dealt).map(Result::unwrap) {
                assert_eq!(
                    stored.decode(play.message()).unwrap(),
                    listed.strategy.decode(play.message()).unwrap(),
                    "{name}"
                );
            }
        }
        assert_eq!(
            verify(&*stored, &control).unwrap().wins(),
            verify(&*listed.strategy, &control).unwrap().wins()
        );
    }
}

#[test]
fn any_changed_byte_and_any_cut_is_refused() {
    let bytes = fixture("plain");
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        let cause = refusal(&changed);
        assert!(cause.contains("damaged") || cause.contains("later release"), "{cause}");
        assert!(refusal(&bytes[..at]).contains("damaged"));
    }
}

#[test]
fn a_later_version_is_named() {
    let mut bytes = fixture("plain");
    bytes[14] = 2;
    assert!(refusal(&resealed(bytes)).contains("format version 2"));
}

#[test]
fn a_header_that_claims_a_huge_table_is_damage() {
    let bytes = fixture("plain");
    for (from, to) in
        [("\"deck\":8", "\"deck\":4000000000"), ("\"extra\":1", "\"extra\":1000000000000")]
    {
        assert!(refusal(&with_header(&bytes, from, to)).contains("bytes are not a table"));
    }
    assert!(
        refusal(&with_header(
            &bytes,
            "\"copies\":1,\"hand\":3",
            "\"copies\":9999999,\"hand\":9999999"
        ))
        .contains("damaged")
    );
    assert!(refusal(&with_header(&bytes, "\"extra\"", "\"bonus\"")).contains("bonus"));
}

#[test]
fn damage_under_a_good_checksum_is_refused_or_still_plays_legally() {
    let (mut random, control) = (ChaCha8Rng::seed_from_u64(0), Control::default());
    let (mut refused, mut accepted) = (0, 0);
    for name in ["plain", "two-hidden", "signal", "circle", "audience", "face-down"] {
        let bytes = fixture(name);
        for _ in 0..400 {
            let mut changed = bytes.clone();
            let at = random.random_range(PREAMBLE - 2..bytes.len() - 4);
            changed[at] = if changed[at].is_ascii_digit() {
                random.random_range(b'0'..=b'9')
            } else {
                random.random()
            };
            match read_bytes(&resealed(changed)) {
                Ok(strategy) => {
                    assert_eq!(verify(&*strategy, &control).unwrap().illegal(), 0);
                    accepted += 1;
                }
                Err(Error::Invalid(_)) => refused += 1,
                Err(other) => panic!("{name}, byte {at}: {other:?}"),
            }
        }
    }
    assert!(refused > 1000 && accepted > 20, "{refused} {accepted}");
}

#[test]
fn a_row_with_more_faces_than_any_hand_is_damage() {
    let header = r#"{"kind": "rows", "deck": 12, "suits": null, "jokers": 0, "copies": 1, "hand": 11,
        "hidden": 10, "chooser": "assistant", "layout": "gap", "orientations": 1, "face_down": false,
        "signal": "none", "extra": 1, "heckler": "none"}"#;
    let length = (header.len() as u16).to_le_bytes();
    let bytes = [b"\x89cardtrick\r\n\x1a\n\x01\0", &length[..], header.as_bytes(), &[0; 15]];
    assert!(refusal(&resealed(bytes.concat())).contains("row 1 does not keep to its rules"));
}
