//! Adds a digit to the grammar of `invent`, for a game in which only the first card may be turned.
//!
//!     cargo run --example new_part

use std::sync::Arc;

use cardtrick::invent::parts::{Digit, Row};
use cardtrick::invent::{InventOptions, invent};
use cardtrick::rules::{OwnRule, Rules};
use cardtrick::{Control, Result};

/// The orientation of the leftmost card, of which there are so many.
#[derive(Debug)]
struct FirstTurn(u32);

impl Digit for FirstTurn {
    fn name(&self) -> String {
        "the turn of the first card".into()
    }

    fn radix(&self) -> u64 {
        self.0.into()
    }

    fn write(&self, row: &mut Row, value: u64) {
        row.places_mut()[0] = row.places()[0].turned(value as u32);
    }

    fn read(&self, row: &Row) -> u64 {
        row.places()[0].turn().into()
    }

    fn steps(&self) -> u64 {
        2
    }

    fn agreed(&self, first: u64) -> Vec<String> {
        vec![format!("The turns of the first card count from {first}, which is upright.")]
    }

    fn code(&self) -> [String; 2] {
        ["row[0] = row[0].turned(value);\nrow".into(), "row[0].turn".into()]
    }
}

fn main() -> Result<()> {
    let rule = OwnRule::new("one turn", |shown, _| shown[1..].iter().all(|card| card.turn() == 0));
    let rules = Rules::builder().deck(27).suits(3).hand(4).orientations(2).rule(rule).build()?;
    let options = InventOptions::default().parts(|rules, grammar| {
        grammar.digits.push(vec![Arc::new(FirstTurn(rules.orientations()))]);
    });
    let found = invent(&rules, &options, &Control::default())?;
    println!("{}: {}", found.verdict, found.strategy);
    assert!(found.strategy.to_string().contains("the turn of the first card"));
    assert_eq!(found.replay.wins(), 17_550);
    Ok(())
}
