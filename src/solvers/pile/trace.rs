//! The steps of a performance, told for a class.

use std::fmt;

use super::Failure;
use super::valued_deck::ValuedDeck;
use crate::cards::Card;

/// What happened on one deal. It displays as a walk through the trick, step by step.
#[derive(Clone, Debug)]
pub struct Performance {
    pub(super) scenes: Vec<Scene>,
    pub(super) failure: Option<Failure>,
}

impl Performance {
    /// Why the trick failed; `None` if it worked.
    pub fn failure(&self) -> Option<Failure> {
        self.failure
    }

    /// The walk-through, with the result last.
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }
}

impl fmt::Display for Performance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scenes.iter().try_for_each(|Scene { name, text, .. }| {
            // A card and the number called on it stay on one line.
            let (text, name) = (text.replace(" (", "\u{a0}("), format!("{name:9}"));
            let lines =
                textwrap::Options::new(100).initial_indent(&name).subsequent_indent("         ");
            writeln!(f, "{}", textwrap::fill(&text, lines).replace('\u{a0}', " "))
        })
    }
}

/// One step of a [`Performance`], for a front end that draws it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// A word for the kind of step, such as `pile`.
    pub name: &'static str,
    /// The step in a sentence.
    pub text: String,
    /// The cards that it moves or shows, in order, each with any number that is called on it.
    pub cards: Vec<(String, Option<i64>)>,
    /// The number that the performer must work out in it, if any.
    pub number: Option<i64>,
}

/// The scenes so far. Without a `deck` to name the cards, nothing is written down.
pub(super) struct Trace<'a> {
    pub(super) deck: Option<&'a ValuedDeck>,
    pub(super) scenes: Vec<Scene>,
}

impl Trace<'_> {
    /// Adds a scene with `cards`, whose `text` is made from their names.
    pub(super) fn tell(
        &mut self,
        name: &'static str,
        cards: &[Card],
        text: impl FnOnce(String) -> String,
    ) -> &mut Self {
        if let Some(deck) = self.deck {
            let text = text(deck.names(cards));
            let cards = cards.iter().map(|&card| (deck.name(card), None)).collect();
            self.scenes.push(Scene { name, text, cards, number: None });
        }
        self
    }

    /// Puts `calls` on the cards of the last scene.
    pub(super) fn calling(&mut self, calls: impl Iterator<Item = i64>) {
        let cards = self.scenes.last_mut().into_iter().flat_map(|scene| &mut scene.cards);
        cards.zip(calls).for_each(|(card, call)| card.1 = Some(call));
    }

    /// Gives the last scene its `number`.
    pub(super) fn finding(&mut self, number: i64) {
        self.scenes.last_mut().into_iter().for_each(|scene| scene.number = Some(number));
    }
}
