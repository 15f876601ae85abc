//! Proving or refuting a rule without listing its hands.
//!
//! Each of these rules has the layout carry a number. The *load* of a class of hands is how many
//! numbers the rule needs there, and its *capacity* is how many the layouts carry. The rule wins
//! every hand exactly when no load is above its capacity. `docs/proofs.md` derives the loads.
//!
//! Each load comes with a hand that attains it, and the strategy's own code plays that hand. It must
//! win just if the load fits, so a counterexample is always a round that was really lost.
//!
//! ```
//! use cardtrick::strategy::{Convention, Sum};
//! use cardtrick::{Control, proof::prove, rules::Rules};
//!
//! for (deck, wins) in [(5046, true), (5047, false)] {
//!     let sum = Sum::new(&Rules::builder().deck(deck).hand(7).build()?, &Convention::default())?;
//!     let proof = prove(&sum, &Control::default())?.expect("sum has an argument");
//!     assert_eq!(proof.counterexample().is_none(), wins);
//! }
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod constructions;
mod load;
mod progressions;

pub use load::Load;

use crate::strategy::{Argument, Form, Strategy};
use crate::verify::{Loss, round};
use crate::words::brief;
use crate::{Control, Error, Result};

/// A table of load against capacity, which proves that a rule always wins or shows where it loses.
#[derive(Clone, Debug)]
pub struct Proof {
    loads: Vec<Load>,
    counterexample: Option<Loss>,
    /// The form of the rule as a certificate names it, with the steps of an invented one. A key
    /// rule has none.
    pub(crate) form: Option<(&'static str, Option<serde_json::Value>)>,
}

impl Proof {
    /// A row for each class of hands. If some hands have no layout at all, only those are listed.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    /// A round that was played and lost, unless the rule is proved to win every hand.
    pub fn counterexample(&self) -> Option<&Loss> {
        self.counterexample.as_ref()
    }

    /// The grounds for the result, in words.
    pub fn reason(&self) -> String {
        match self.loads.iter().find(|row| row.load > row.capacity) {
            None => "in no class of hands is the load above the capacity".into(),
            Some(Load { label, load, capacity, .. }) => {
                let [load, capacity] = [load, capacity].map(brief);
                format!("for {label}, a load of {load} is above the capacity of {capacity}")
            }
        }
    }
}

/// Proves that `strategy` wins every hand, or finds one that it loses. It gives `None` if no
/// argument applies to the strategy, and never rests on a sample.
pub fn prove(strategy: &dyn Strategy, control: &Control) -> Result<Option<Proof>> {
    let rules = strategy.rules();
    // Under a user's functions the layouts need not carry what the loads suppose.
    let argument = strategy.argument().filter(|_| rules.rule().is_none());
    let Some(Argument { form, card }) = argument else { return Ok(None) };
    let named = |name| Some((name, None));
    let (form, loads) = match form {
        Form::Sum { stride } => (named("sum"), vec![constructions::sum(rules, stride, &card)]),
        Form::Offset => {
            let orders = (1..=rules.shown() as u64).product();
            (named("offset"), vec![constructions::offset(rules, orders, &card)])
        }
        Form::Direct => (named("direct"), vec![constructions::direct(rules, &card)]),
        Form::Cyclic => {
            (named("cyclic"), constructions::cycles(rules, &constructions::suits_as_cycles(rules)))
        }
        Form::Cycles(cycles) => (None, constructions::cycles(rules, &cycles)),
        Form::FromHighest { capacity } => {
            (None, vec![constructions::offset(rules, capacity, &card)])
        }
        Form::Progression { program, answers } => {
            (Some(("progression", Some(program))), progressions::loads(rules, &answers, control)?)
        }
    };
    let mut counterexample = None;
    for row in &loads {
        control.advance(0)?;
        let cause = round::play(strategy, &row.hardest)?.err();
        if cause.is_some() != (row.load > row.capacity) {
            let cause = format!("the rule departs from its load for {}", row.label);
            return Err(Error::SelfCheck(cause));
        }
        let loss = cause.map(|cause| Loss { situation: row.hardest.clone(), cause });
        counterexample = counterexample.or(loss);
    }
    Ok(Some(Proof { loads, counterexample, form }))
}
