//! The search for short strategies.
#![cfg(all(feature = "cli", feature = "script"))]

#[path = "../support/mixes.rs"]
mod mixes;
#[path = "../support/program.rs"]
mod program;

mod command;
mod key_rules;
mod search;

use cardtrick::Control;
use cardtrick::invent::{InventOptions, Invention, invent};
use cardtrick::rules::{Rules, RulesBuilder};

fn game(deck: u64, hand: usize) -> RulesBuilder {
    Rules::builder().deck(deck).hand(hand)
}

/// The default options, after a `change`.
fn options(change: impl FnOnce(&mut InventOptions)) -> InventOptions {
    let mut options = InventOptions::default();
    change(&mut options);
    options
}

fn search(rules: RulesBuilder, options: InventOptions) -> Invention {
    invent(&rules.build().unwrap(), &options, &Control::default()).unwrap()
}
