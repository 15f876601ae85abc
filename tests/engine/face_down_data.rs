//! The strategies under `data/face-down/`, and the decks that `limit` claims on their strength.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cardtrick::Control;
use cardtrick::cards::Notation;
use cardtrick::decide::limit;
use cardtrick::files::read_strategy;
use cardtrick::matching::{Graph, maximum_matching};
use cardtrick::rules::Rules;
use cardtrick::search::face_down::search;
use cardtrick::strategy::Strategy;
use cardtrick::verify::{sample, shard, verify};
use itertools::iproduct;

/// Larger games are replayed in full only by the command in the folder's README.
const QUICK_HANDS: u64 = 10_000_000;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn ending_in(extension: &str) -> impl Iterator<Item = PathBuf> {
    let entries = Path::new(ROOT).join("data/face-down").read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(move |path| path.extension().is_some_and(|end| end == extension))
}

/// The files of which only a checksum is kept.
fn seeded() -> BTreeSet<PathBuf> {
    ending_in("sha256").map(|path| path.with_extension("")).collect()
}

fn stored() -> BTreeSet<PathBuf> {
    ending_in("strategy").filter(|path| !seeded().contains(path)).collect()
}

fn read(path: &Path) -> Box<dyn Strategy> {
    let any = Rules::builder().build().unwrap();
    read_strategy(path, &any, &Notation::new(any.deck()), &Control::default()).unwrap().strategy
}

#[test]
fn each_claim_of_a_stored_deck_is_the_deck_of_its_file() {
    let (control, mut cited) = (Control::default(), BTreeSet::new());
    let file = |reason: &str| {
        let file = reason.split([' ', '`']).find(|word| word.ends_with(".strategy"))?;
        Some(Path::new(ROOT).join(file))
    };
    for (hand, orientations) in iproduct!(2..=8, 1..=4) {
        let rules = Rules::builder().hand(hand).orientations(orientations).face_down(true);
        let limit = limit(&rules.clone().build().unwrap(), &control).unwrap();
        let remake = format!("--hand {hand} --deck {} --seed", limit.lower());
        let path = match file(limit.reason()) {
            Some(path) => {
                let rules = rules.big_deck(limit.lower().clone()).build().unwrap();
                assert_eq!(*read(&path).rules(), rules);
                path
            }
            None if limit.reason().contains(&remake) => {
                let name = format!("data/face-down/hand{hand}-deck{}.strategy", limit.lower());
                let path = Path::new(ROOT).join(name);
                let readme = std::fs::read_to_string(path.with_file_name("README.md")).unwrap();
                assert!(readme.contains(&remake));
                path
            }
            None => continue,
        };
        cited.insert(path);
    }
    // Beside a seeded strategy stands a smaller one for the same game, which no limit cites.
    let game = |path: &PathBuf| path.to_string_lossy().rsplit_once("-deck").unwrap().0.to_owned();
    let is_passed = |path: &PathBuf| seeded().iter().any(|seeded| game(seeded) == game(path));
    let best = stored().into_iter().filter(|path| !is_passed(path)).chain(seeded());
    assert_eq!(cited, best.collect());
}

/// Each left vertex has three neighbours that look random, and the graph is large enough to be bumped.
struct Scrambled;

impl Graph for Scrambled {
    fn left_count(&self) -> usize {
        60_000
    }

    fn right_count(&self) -> usize {
        15_000
    }

    fn capacity(&self, _right: usize) -> usize {
        4
    }

    fn neighbours(&self, left: usize, out: &mut Vec<usize>) {
        let hash = |seed: usize| crc32fast::hash(seed.to_string().as_bytes()) as usize;
        out.extend((0..3).map(|place| hash(3 * left + place) % self.right_count()));
    }
}

#[test]
fn the_annealing_and_the_matching_choose_as_they_did_for_the_seeded_strategy() {
    let rules = Rules::builder().hand(5).deck(90).face_down(true).build().unwrap();
    let found = search(&rules, 1, &Control::default()).unwrap();
    let matching = maximum_matching(&Scrambled, &Control::default()).unwrap();
    let choices = (0..60_000).map(|left| matching.choice(left).map_or(3, |place| place as u8));
    assert_eq!(
        [found.table.to_bytes(), choices.collect()].map(|bytes| crc32fast::hash(&bytes)),
        [1_482_839_164, 766_543_990],
        "rebuild and replay the seeded strategy, and renew its checksum and these"
    );
}

#[test]
fn the_stored_strategies_win() {
    let control = Control::default();
    for path in stored() {
        let strategy = &*read(&path);
        let replays = if strategy.rules().hands() <= QUICK_HANDS.into() {
            vec![verify(strategy, &control)]
        } else {
            vec![sample(strategy, 200_000, 1, &control), shard(strategy, 99_999, 100_000, &control)]
        };
        for replay in replays.into_iter().map(Result::unwrap) {
            assert!(replay.hands() > 0 && replay.wins() == replay.hands(), "{}", path.display());
        }
    }
}
