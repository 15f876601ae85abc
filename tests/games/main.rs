//! The solver of general games, against known values and against brute force.
#![cfg(all(feature = "cli", feature = "script"))]

mod command;
mod folder;
mod known;
mod limits;
#[path = "../support/mixes.rs"]
mod mixes;
#[path = "../support/program.rs"]
mod program;
mod random;
mod solvers;
mod symmetric;
mod trick;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cardtrick::game::{Listing, Settings, Solution, Symmetry, solve};
use cardtrick::{Control, Result};
use itertools::Itertools;

fn table_of(solution: &Solution) -> BTreeSet<(&str, &str)> {
    solution.table.iter().map(|(seen, answer)| (seen.as_str(), answer.as_str())).collect()
}

/// Solves with time to spare, so that a slow machine gives the same result.
fn solved(game: &Listing, symmetry: Symmetry) -> Solution {
    let control = Control::default().with_time_limit(Duration::from_secs(60));
    solve(game, &Settings { symmetry, ..Settings::default() }, &control).unwrap()
}

/// Counting and a first short local search only.
fn glanced(game: &Listing) -> Solution {
    solve(game, &Settings::default(), &Control::default().with_time_limit(Duration::ZERO)).unwrap()
}

/// The most wins, as is proved, and the situations.
fn best(game: Result<Listing>) -> (usize, usize) {
    let game = game.unwrap();
    let solution = solved(&game, Symmetry::First);
    assert!(solution.is_optimal());
    assert_eq!(wins(&game, table_of(&solution)), solution.wins);
    (solution.wins, game.situations())
}

/// The wins of a table, from the definition.
fn wins(game: &Listing, table: BTreeSet<(&str, &str)>) -> usize {
    won(game, table).len()
}

/// The situations that a table wins.
fn won<'a>(game: &'a Listing, table: BTreeSet<(&str, &str)>) -> Vec<&'a str> {
    assert!(table.iter().counts_by(|row| row.0).values().all(|&given| given <= game.guesses()));
    let mut moves: BTreeMap<_, BTreeMap<_, bool>> = BTreeMap::new();
    for [situation, played, seen, answer] in game.rows() {
        let view = moves.entry((situation, played)).or_default().entry(seen).or_default();
        *view |= table.contains(&(seen, answer));
    }
    let won = moves.iter().filter(|(_, views)| views.values().all(|&right| right));
    won.map(|(&(situation, _), _)| situation).dedup().collect()
}
