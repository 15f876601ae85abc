//! The working of a round: sentences, with what each settles.

use std::fmt;
use std::ops::Range;

use crate::cards::Card;
use crate::rules::{Answer, Cards};

/// One of the two performers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The one who lays the cards out.
    Assistant,
    /// The one who reads them.
    #[default]
    Guesser,
}

/// One step of a player's working. Displayed, it is a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    text: String,
    pub(crate) findings: Vec<Finding>,
}

/// What a step settles that can be seen in the player's reply. A drill holds a wrong reply against
/// these, and never against the words. The last step needs none, since it settles the whole reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The assistant hides at least one of these cards.
    Hides(Cards),
    /// The assistant lays this card as the leftmost face.
    Leads(Card),
    /// The assistant lays these cards in this order, perhaps with others between them.
    Order(Cards),
    /// The guesser's card has this suit.
    Suit(u32),
    /// The index of the guesser's card lies in this range.
    Within(Range<u32>),
    /// The guesser reads the layout here, so a slip gives what another layout of the cards means.
    Layout,
    /// The guesser's usual slips at this step give these answers.
    Slips(Vec<Answer>),
}

impl Step {
    /// The step that `text` describes.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), findings: Vec::new() }
    }

    /// What the player does, in words.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The same step, with `start` before its words.
    pub(crate) fn after(self, start: &str) -> Self {
        Self { text: format!("{start}{}", self.text), ..self }
    }

    /// The same step, which also settles `finding`, if there is one.
    pub(crate) fn finding(mut self, finding: impl Into<Option<Finding>>) -> Self {
        self.findings.extend(finding.into());
        self
    }

    /// The same step, which also settles that each of `cards` is hidden.
    pub(crate) fn hiding(mut self, cards: &[Card]) -> Self {
        self.findings.extend(cards.iter().map(|&card| Finding::Hides(Cards::from_iter([card]))));
        self
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
