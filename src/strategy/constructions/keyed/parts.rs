//! The two kinds of part of which a key rule is made.

use std::any::Any;
use std::fmt::Debug;

use crate::cards::{Card, Notation};
use crate::rules::{Laid, Message};
use crate::strategy::{Player, Step};

/// A layout with its key. A circle is read from the key.
///
/// Before any digit is written, the key is in its place, the other cards lie face up from low to
/// high, and any gap comes last. If there is no key, every card lies face down.
#[derive(Clone, Debug)]
pub struct Row {
    pub(crate) message: Message,
    pub(crate) key: Option<Card>,
}

impl Row {
    /// The places from left to right.
    pub fn places(&self) -> &[Laid] {
        self.message.places()
    }

    /// The places, for a digit to rearrange or to turn.
    pub fn places_mut(&mut self) -> &mut [Laid] {
        &mut self.message.0
    }

    /// The key, unless every card lies face down.
    pub fn key(&self) -> Option<Card> {
        self.key
    }
}

/// One way to play a hand. Unless a rule says otherwise, the lesser of two is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Choice {
    pub(crate) number: u64,
    pub(crate) hidden: Card,
    pub(crate) key: Option<Card>,
}

/// A feature of the layout that carries a value, such as the order of three cards.
///
/// The digits of a rule are written in turn, and the first is the most significant. The search drops
/// any combination whose values cannot be read back.
pub trait Digit: Any + Debug + Send + Sync {
    /// What it is, as in "read N from *the order of the other cards*". Scripts store this name.
    fn name(&self) -> String;

    /// How many values it has. They count from 0.
    fn radix(&self) -> u64;

    /// Whether it has no use in a row of backs.
    fn needs_faces(&self) -> bool {
        true
    }

    /// Makes `row` carry `value`.
    fn write(&self, row: &mut Row, value: u64);

    /// The value that `row` carries. It must not panic on a row that it did not write.
    fn read(&self, row: &Row) -> u64;

    /// The steps that it takes to write or to read.
    fn steps(&self) -> u64;

    /// What both players must know of it, if its values are numbered from `first`.
    fn agreed(&self, first: u64) -> Vec<String>;

    /// How `player` sees that `row` carries the value that they call `number`.
    fn working(&self, _row: &Row, number: u64, _player: Player, _names: &Notation) -> Vec<Step> {
        vec![Step::new(format!("The number of {} is {number}.", self.name()))]
    }

    /// The bodies of two Rhai functions. The first takes `row, key, value` and gives the new row, and
    /// the second takes `row, key` and gives the value. A back or a gap is `()`.
    fn code(&self) -> [String; 2];
}

/// What a target may go by.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Shown<'a> {
    /// The key, unless every card lies face down.
    pub key: Option<Card>,
    /// The cards that lie face up, the key among them, in no particular order.
    pub cards: &'a [Card],
}

/// What the rest of a rule means for one of its targets.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The largest number that the layout can carry.
    pub capacity: u64,
    /// Whether the assistant may take any card as the key. If not, it is the highest or the lowest.
    pub any_key: bool,
}

/// The steps that a target takes. A step is one look-up, comparison or operation of arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// The assistant's, to learn whether it serves the hand.
    pub seek: u64,
    /// The assistant's, to find the number once it does.
    pub number: u64,
    /// The guesser's, to tell its numbers from those of a later target.
    pub test: u64,
    /// The guesser's, to go from the number to the card.
    pub name: u64,
}

/// A target in the words of a recipe.
#[derive(Clone, Debug, Default)]
pub struct Words {
    /// What both players must know of it.
    pub agreed: Vec<String>,
    /// Whether the players need each card's number, from 0.
    pub numbered: bool,
    /// What the assistant looks for, such as "two cards of one suit".
    pub seek: String,
    /// Sentences that then say what to hide, and what N is.
    pub hide: String,
    /// The end of a sentence that tells the guesser what to name, without a capital or a full stop.
    pub name: String,
    /// How many numbers it takes before a later target. It is `None` if it serves only a row of backs.
    pub span: Option<String>,
}

/// A target in the working of one round.
#[derive(Clone, Debug)]
pub struct Working {
    /// How the assistant finds the hidden card and the number.
    pub found: Step,
    /// What the key alone tells the guesser, as the end of a sentence.
    pub narrowed: Option<Step>,
    /// How the guesser goes from the number to the card.
    pub named: Step,
}

/// A way for the numbers from 1 to name cards, such as by counting on from the key.
pub trait Target: Any + Debug + Send + Sync {
    /// A name that no other target of the grammar has. Scripts store it.
    fn name(&self) -> String;

    /// How many numbers it takes before those of a later target start. The last target has all the rest.
    fn span(&self, shown: Shown<'_>) -> u64;

    /// The card that `number` names, if any.
    fn card(&self, shown: Shown<'_>, number: u64) -> Option<Card>;

    /// The least number that names `hidden`, if any. The default tries each number of the span.
    fn number(&self, shown: Shown<'_>, hidden: Card) -> Option<u64> {
        (1..=self.span(shown)).find(|&number| self.card(shown, number) == Some(hidden))
    }

    /// The mental work that it takes.
    fn steps(&self, setting: Setting) -> Steps;

    /// Its share of the instructions.
    fn words(&self, setting: Setting) -> Words;

    /// Its share of the working of a round in which `number` names `card`.
    fn working(&self, _shown: Shown<'_>, number: u64, card: Card, names: &Notation) -> Working {
        let step = Step::new(format!("The number {number} names {}.", names.name(card)));
        Working { found: step.clone(), narrowed: None, named: step }
    }

    /// The bodies of three Rhai functions, for [`span`](Self::span), [`card`](Self::card) and
    /// [`number`](Self::number). All take `key, shown`. The second also takes `n` and gives an index or
    /// `()`. The third also takes the index `hidden`, and gives 0 if no number names it.
    fn code(&self) -> [String; 3];
}
