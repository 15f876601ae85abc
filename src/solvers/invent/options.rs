//! What a caller may say about the search for a rule.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use serde::Deserialize;

use super::key_grammar::Grammar;
use crate::rules::Rules;
use crate::rules::methods::{INVENT, KEY_RULES, PICK_RULES};
use crate::{Error, Result};

/// A kind of rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    /// One shown card is a key, and the layout carries a number that leads from it to the hidden card,
    /// as in Cheney's trick.
    Key,
    /// A short program picks what to hide, and the layout numbers the answers that it leaves possible,
    /// as in the sum rule.
    Pick,
}

type Change = dyn Fn(&Rules, &mut Grammar) + Send + Sync + RefUnwindSafe;

/// A caller's change to the grammar.
#[derive(Clone)]
pub(super) struct Parts(pub(super) Arc<Change>);

impl fmt::Debug for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The options of [`invent`](super::invent) and [`trade`](super::trade). The limits on time and
/// memory are those of the [`Control`](crate::Control).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InventOptions {
    /// Fixes the samples on which rules are scored, and with it the result.
    pub seed: u64,
    /// The largest size of a rule. The default is 40.
    pub max_size: usize,
    /// How far into the grammar of pick rules to go, from 1 to 5: each level tries about eight times as
    /// many parts. The default is 3, or only a quick search where no strategy can win every hand.
    pub depth: Option<u32>,
    /// Has a rule replayed in full on up to so many hands, and proved or sampled beyond. The default is
    /// from 300,000 to 500 million, by what a round costs, as `docs/invent.md` lists.
    pub max_replay: Option<u64>,
    /// Searches one family of rules alone.
    pub family: Option<Family>,
    pub(super) parts: Vec<Parts>,
}

impl Default for InventOptions {
    fn default() -> Self {
        Self { seed: 0, max_size: 40, depth: None, max_replay: None, family: None, parts: vec![] }
    }
}

impl InventOptions {
    /// Has `change` edit the grammar of key rules for each game that is searched. The module
    /// [`parts`](super::parts) has an example.
    #[must_use]
    pub fn parts(
        mut self,
        change: impl Fn(&Rules, &mut Grammar) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        self.parts.push(Parts(Arc::new(change)));
        self
    }

    /// The depth of a full search.
    pub(super) fn full_depth(&self) -> u32 {
        self.depth.unwrap_or(3)
    }

    /// Whether key rules and pick rules are to be searched. One of them is, or else the game or the
    /// options are refused.
    pub(super) fn families(&self, rules: &Rules) -> Result<[bool; 2]> {
        rules.admitted_by(&INVENT)?;
        let [keys, picks] = [KEY_RULES, PICK_RULES].map(|method| rules.admitted_by(&method));
        let families = match self.family {
            Some(Family::Key) => keys.map(|()| [true, false])?,
            Some(Family::Pick) => picks.map(|()| [false, true])?,
            None => [keys.is_ok(), picks.is_ok()],
        };
        match (self.full_depth(), self.max_size) {
            (_, 0) => Err(Error::Invalid("‹max_size› must be at least 1".into())),
            (1..=5, _) => Ok(families),
            (depth, _) => Err(Error::Invalid(format!("‹depth› must be from 1 to 5, not {depth}"))),
        }
    }
}
