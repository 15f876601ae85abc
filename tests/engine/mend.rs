//! `mend` against brute force, and `blank` and `mend` as a class would use them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::program::run_in;
use cardtrick::Control;
use cardtrick::decide::decide;
use cardtrick::mend::mend;
use cardtrick::rules::{Answer, Chooser, Layout, Message, Play, Rules, Signal, Situation};
use cardtrick::strategy::Strategy;
use cardtrick::verify::verify;
use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A play for some of the hands.
struct Partial(Rules, BTreeMap<Situation, Play>);

impl Partial {
    /// Hands in a random order take a random layout with room, as a student's do.
    fn random(rules: &Rules, seed: u64) -> Self {
        let (mut random, mut table) = (ChaCha8Rng::seed_from_u64(seed), BTreeMap::new());
        let mut hands: Vec<_> = rules.situations().unwrap().collect();
        hands.shuffle(&mut random);
        let share = [1.0, 1.0, 0.9, 0.5][seed as usize % 4];
        for hand in hands {
            let free = rules
                .plays(&hand)
                .map(Result::unwrap)
                .filter(|play| has_capacity(rules, table.values(), play));
            let play = free.choose(&mut random).filter(|_| random.random_bool(share));
            table.extend(play.map(|play| (hand, play)));
        }
        Self(rules.clone(), table)
    }
}

fn has_capacity<'a>(rules: &Rules, taken: impl Iterator<Item = &'a Play>, play: &Play) -> bool {
    (taken.filter(|other| other.message() == play.message()).count() as u64) < rules.guesses()
}

impl Strategy for Partial {
    fn rules(&self) -> &Rules {
        &self.0
    }

    fn encode(&self, situation: &Situation) -> cardtrick::Result<Option<Play>> {
        Ok(self.1.get(situation).cloned())
    }

    fn decode(&self, message: &Message) -> cardtrick::Result<Option<Answer>> {
        self.guess(message, 0)
    }

    fn guess(&self, message: &Message, nth: u64) -> cardtrick::Result<Option<Answer>> {
        let row = self.1.iter().filter(|row| row.1.message() == message).nth(nth as usize);
        row.map(|(hand, play)| Answer::new(play.hidden(), hand.extra())).transpose()
    }
}

/// The most wins and then the fewest changes, over every way to give each hand a layout or none.
/// A state is the number of hands that each layout has.
fn best(table: &Partial) -> (u64, u64) {
    let rules = &table.0;
    let mut states = BTreeMap::from([(BTreeMap::<Message, u64>::new(), 0)]);
    for hand in rules.situations().unwrap() {
        let had = table.1.get(&hand);
        let mut next = if had.is_some() { BTreeMap::new() } else { states.clone() };
        for play in rules.plays(&hand).map(Result::unwrap) {
            for (mut state, changes) in states.clone() {
                let holders = state.entry(play.message().clone()).or_default();
                *holders += 1;
                if *holders <= rules.guesses() {
                    let changes = changes + u64::from(had.is_some_and(|had| *had != play));
                    let least = next.entry(state).or_insert(changes);
                    *least = changes.min(*least);
                }
            }
        }
        states = next;
    }
    let scores = states.into_iter().map(|(state, changes)| (state.values().sum::<u64>(), changes));
    scores.max_by_key(|&(wins, changes)| (wins, std::cmp::Reverse(changes))).unwrap()
}

#[test]
fn it_wins_the_most_and_changes_the_fewest() {
    let deck = |deck, hand| Rules::builder().deck(deck).hand(hand);
    let games = [
        deck(3, 2),
        deck(5, 2).guesses(2),
        deck(5, 2).orientations(2),
        deck(5, 3).layout(Layout::Circle),
        deck(6, 2).suits(2).signal(Signal::Suit),
    ];
    let mut moved = 0;
    for rules in games.map(|rules| rules.build().unwrap()) {
        for seed in 0..8 {
            let table = Partial::random(&rules, seed);
            let mended = mend(&table, &Control::default()).unwrap();
            assert_eq!((mended.wins(), mended.changed()), best(&table), "{rules}, seed {seed}");
            moved += mended.changed();
        }
    }
    assert!(moved > 10, "the tables must need paths");
}

#[test]
fn its_paths_lead_to_its_table_and_its_violator_is_one() {
    let deck = |deck, hand| Rules::builder().deck(deck).hand(hand);
    let games = [
        deck(8, 3),
        deck(9, 3),
        deck(4, 3).chooser(Chooser::Audience).copies(2),
        deck(5, 3).extra(2),
        deck(6, 4).hidden(2),
        deck(5, 2).layout(Layout::Gap),
        deck(8, 3).suits(3).signal(Signal::Suit),
        deck(6, 2).guesses(2),
    ];
    let control = Control::default();
    for (rules, seed) in games.iter().flat_map(|rules| (0..3).map(move |seed| (rules, seed))) {
        let rules = rules.clone().build().unwrap();
        let table = Partial::random(&rules, seed);
        let mended = mend(&table, &control).unwrap();
        let replay = verify(&mended, &control).unwrap();
        assert_eq!(replay.wins(), mended.wins(), "{rules}");
        assert_eq!(decide(&rules, &control).unwrap().matched(), Some(&replay.wins().into()));

        let before: BTreeMap<_, _> =
            table.1.iter().map(|(hand, play)| (hand.clone(), play.message().clone())).collect();
        let mut now = before.clone();
        for path in mended.paths() {
            assert!(path.windows(2).all(|pair| pair[1].from.as_ref() == Some(&pair[0].to)));
            for step in path {
                assert_eq!(now.insert(step.situation.clone(), step.to.clone()), step.from);
            }
        }
        assert!(
            now.iter()
                .all(|(hand, shown)| mended.encode(hand).unwrap().unwrap().message() == shown)
        );
        let changed = before.iter().filter(|&(hand, shown)| now[hand] != *shown).count();
        assert_eq!(changed as u64, mended.changed());
        assert_eq!((now.len() - before.len()) as u64, mended.added());

        let excess = mended.violator().map_or(0, |violator| {
            let shown = violator
                .situations()
                .flat_map(|hand| Vec::from_iter(rules.plays(&hand).map(Result::unwrap)));
            let shown: BTreeSet<_> = shown.map(|play| play.message().clone()).collect();
            assert!(violator.messages().eq(shown.iter().cloned()));
            violator.situations().len() as u64 - shown.len() as u64 * rules.guesses()
        });
        assert_eq!(excess, replay.hands() - replay.wins(), "{rules}");
    }
}

#[test]
fn a_blank_is_filled_in_mended_and_marked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(&folder, &format!("{line} --deck 3 --hand 2"));
    assert_eq!(run("blank").1, "hand,shown,hidden\n1 2,,\n1 3,,\n2 3,,\n");
    fs::write(folder.path().join("a.csv"), "hand,shown,hidden\n1 2,1,2\n1 3,,\n2 3,3,2\n").unwrap();
    let (code, out, _) = run("mend a.csv --out b.csv --picture b.svg --explain");
    assert_eq!(code, 0);
    assert!(
        out.contains("1. The hand 1 3 takes 3 from 2 3, which takes 2, which was free."),
        "{out}"
    );
    assert_eq!(run("verify b.csv").0, 0);
    let picture = fs::read_to_string(folder.path().join("b.svg")).unwrap();
    assert!(picture.contains("1 hand added, 1 row changed"));
    assert!(run("mend b.csv --format json").1.contains(r#""added":"0","changed":"0""#));
}

#[test]
fn a_blank_holds_what_the_assistant_is_given() {
    let (_, out, _) = run_in(".", "blank --deck 2 --hand 2 --chooser audience --extra 2");
    assert_eq!(out, "hand,shown,hidden,value\n1 2,,1,0\n1 2,,1,1\n1 2,,2,0\n1 2,,2,1\n");
    assert_eq!(run_in(".", "blank").0, 3);
}

#[test]
fn a_table_that_cannot_be_completed_gets_its_violator() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.csv"), "shown,hidden\n1,2\n2,1\n").unwrap();
    let (code, out, notes) = run_in(&folder, "mend a.csv --deck 4 --hand 2 --explain");
    assert_eq!(code, 0);
    assert!(out.contains("6 hands can show only 4 layouts") && out.contains("layouts  1; 2; 3; 4"));
    assert!(notes.contains("1 spare row"), "{notes}");
    let (code, _, error) = run_in(&folder, "mend a.csv --deck 4 --hand 2 --face-down");
    assert!(code == 2 && error.contains("--face-down"), "{error}");
}
