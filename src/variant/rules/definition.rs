//! A deck and the parameters of the game together, once they are known to have a meaning.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use num_bigint::BigUint;

use super::OwnRule;
use super::heckler_code::HecklerCode;
use super::laid::MAX_HAND;
use super::methods::{self, Method};
use super::own::Trees;
use super::parameters::{Chooser, Heckler, Layout, Parameters, Signal, Variation};
use crate::cards::{Card, Deck};
use crate::{Error, Result};

/// One version of the trick. Every value of this type has a meaning.
///
/// ```
/// use cardtrick::rules::{Rules, Signal};
///
/// let rules = Rules::builder().deck(56).suits(4).signal(Signal::Suit).build()?;
/// assert_eq!(rules.hands(), 3_819_816_u32.into());
/// assert!(Rules::builder().deck(4).hand(5).build().is_err());
/// # Ok::<(), cardtrick::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    deck: Deck,
    parameters: Parameters,
    pub(super) cache: Cache,
}

/// What is worked out when it is needed, and shared by the clones of some rules. It is no part of
/// what they are, so it makes no difference when they are compared.
#[derive(Clone, Default)]
pub(super) struct Cache {
    /// The layouts that are used against a heckler, if there is one.
    pub(super) code: Arc<OnceLock<HecklerCode>>,
    /// What stands in for the user's functions on this deck.
    pub(super) trees: Arc<Trees>,
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Cache {}

impl Hash for Cache {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Rules {
    pub(crate) fn parameters(&self) -> &Parameters {
        &self.parameters
    }

    /// The distinct cards.
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    /// How many identical decks are shuffled together.
    pub fn copies(&self) -> usize {
        self.parameters.copies
    }

    /// How many cards are dealt.
    pub fn hand(&self) -> usize {
        self.parameters.hand
    }

    /// How many cards the guesser must name.
    pub fn hidden(&self) -> usize {
        self.parameters.hidden
    }

    /// How many places a layout has: one for each card shown, and for any gaps.
    pub fn places(&self) -> usize {
        if self.parameters.layout == Layout::Gap { self.parameters.hand } else { self.shown() }
    }

    /// How many cards are laid out, not counting any gaps.
    pub fn shown(&self) -> usize {
        self.parameters.hand - self.parameters.hidden
    }

    /// Who picks the hidden cards.
    pub fn chooser(&self) -> Chooser {
        self.parameters.chooser
    }

    /// The shape in which the shown cards lie.
    pub fn layout(&self) -> Layout {
        self.parameters.layout
    }

    /// In how many ways each laid card may be turned.
    pub fn orientations(&self) -> u32 {
        self.parameters.orientations
    }

    /// Whether a laid card may lie face down.
    pub fn face_down(&self) -> bool {
        self.parameters.face_down
    }

    /// What the layout is obliged to give away.
    pub fn signal(&self) -> Signal {
        self.parameters.signal
    }

    /// Of how many values the guesser must also recover one.
    pub fn extra(&self) -> u64 {
        self.parameters.extra
    }

    /// How many answers the guesser may give.
    pub fn guesses(&self) -> u64 {
        self.parameters.guesses
    }

    /// What may be done to the layout before the guesser looks.
    pub fn heckler(&self) -> Heckler {
        self.parameters.heckler
    }

    /// The user's own variant, if there is one.
    pub fn rule(&self) -> Option<&OwnRule> {
        self.parameters.rule.as_ref()
    }

    /// These rules with another variant of the user's own, or with none.
    pub(crate) fn with_rule(&self, rule: Option<&OwnRule>) -> Self {
        let parameters = Parameters { rule: rule.cloned(), ..self.parameters.clone() };
        Self { parameters, ..self.on(self.deck.clone()) }
    }

    /// These rules on another deck, not yet checked.
    fn on(&self, deck: Deck) -> Self {
        let cache = Cache { trees: Arc::default(), ..self.cache.clone() };
        Self { deck, parameters: self.parameters.clone(), cache }
    }

    /// These rules with a numbered deck spread over four suits, for a strategy that needs suits.
    #[must_use]
    pub(crate) fn with_suits(&self) -> Self {
        if self.deck.suits().is_some() { self.clone() } else { self.on(self.deck.suited()) }
    }

    /// These rules on `size` cards, with the same number of suits and jokers.
    pub(crate) fn with_deck_size(&self, size: BigUint) -> Result<Self> {
        if size <= self.deck.jokers().into() {
            return Err(Error::Invalid(format!("a deck of {size} is too small for its jokers")));
        }
        self.with_deck(self.deck.resized(size))
    }

    pub(crate) fn with_deck(&self, deck: Deck) -> Result<Self> {
        self.on(deck).validated()
    }

    /// Under a suit signal, the suit of `card`: the first card and the hidden one must agree in it.
    #[inline]
    pub(crate) fn signalled(&self, card: Card) -> Option<u32> {
        (self.parameters.signal == Signal::Suit).then(|| self.deck.suit(card))
    }

    /// Whether no variation is in force but these.
    pub(crate) fn varies_only_by(&self, admitted: &[Variation]) -> bool {
        self.parameters.variations().all(|(variation, _)| admitted.contains(&variation))
    }

    /// Refuses by name the first variation in force that `method` does not admit.
    pub(crate) fn admitted_by(&self, method: &Method) -> Result<()> {
        let refused = self.parameters.variations().find(|(it, _)| !method.admits.contains(it));
        refused.map_or(Ok(()), |(variation, _)| {
            let (name, parameter) = (method.name, variation.names().1);
            Err(Error::Unsupported(format!("{name} does not support {parameter}")))
        })
    }

    /// Checks that single hands can be dealt under these rules, as they must be for a strategy.
    /// Counting needs no such bound.
    pub(crate) fn check_playable(&self) -> Result<()> {
        let past = |what: String| {
            Err(Error::TooBig(format!(
                "too big: hands are dealt only {what}; `decide` answers without dealing them"
            )))
        };
        if self.parameters.hand > MAX_HAND {
            past(format!("up to the limit of {MAX_HAND} cards each"))
        } else if self.deck.len() == u32::MAX {
            past(format!("from decks below the limit of {} cards", u32::MAX))
        } else {
            Ok(())
        }
    }
}

/// The rules in words: `4 suits of 13, hand of 5, in a circle`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, hand of {}", self.deck, self.parameters.hand)?;
        let words = self.parameters.variations().map(|(_, words)| words);
        words.dedup().try_for_each(|words| write!(f, ", {words}"))
    }
}

impl Rules {
    /// The rules, unless they have no meaning. A numbered deck is put into suits for a signal, and for
    /// a constraint whose text speaks of them.
    pub(super) fn new(deck: Deck, parameters: Parameters) -> Result<Self> {
        let needs_suits = parameters.signal == Signal::Suit
            || parameters.rule.as_ref().is_some_and(|rule| rule.functions.mentions_suits);
        let deck = if needs_suits { deck.suited() } else { deck };
        Self { deck, parameters, cache: Cache::default() }.validated()
    }

    fn validated(self) -> Result<Self> {
        let invalid = |cause: String| Err(Error::Invalid(cause));
        let (hand, hidden, has_signal) =
            (self.hand(), self.hidden(), self.signal() == Signal::Suit);
        let zeros = [
            ("copies", self.copies() == 0),
            ("hand", hand == 0),
            ("hidden", hidden == 0),
            ("orientations", self.orientations() == 0),
            ("extra", self.extra() == 0),
            ("guesses", self.guesses() == 0),
        ];
        if let Some((flag, _)) = zeros.into_iter().find(|&(_, zero)| zero) {
            return invalid(format!("‹{flag}› must be at least 1"));
        }
        let cards = self.deck.size() * self.copies();
        if cards < hand.into() {
            return invalid(format!("a hand of {hand} is larger than the deck of {cards}"));
        }
        if hidden >= hand {
            return invalid(format!("hiding {hidden} of a hand of {hand} leaves no card to show"));
        }
        if has_signal && self.parameters.layout == Layout::Circle {
            return invalid(
                "‹signal=suit› needs a first card, and ‹layout=circle› has none".into(),
            );
        }
        if has_signal && hidden > 1 {
            return invalid(format!(
                "‹signal=suit› shows the suit of one hidden card, but ‹hidden› is {hidden}"
            ));
        }
        if self.parameters.heckler == Heckler::Turn && self.parameters.orientations == 1 {
            return invalid("‹heckler=turn› needs ‹orientations› above 1".into());
        }
        if self.parameters.heckler != Heckler::None {
            self.admitted_by(&methods::HECKLER)?;
        }
        if self.parameters.face_down {
            self.admitted_by(&methods::FACE_DOWN)?;
        }
        if self.parameters.variations().any(|(variation, _)| variation == Variation::Seen) {
            self.admitted_by(&methods::VIEWS)?;
        }
        self.check_code_size().map(|()| self)
    }
}
