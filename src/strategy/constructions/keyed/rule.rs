//! A key rule, and how it is played.

use std::any::Any;
use std::sync::Arc;

use super::channel::Channel;
use super::counting::CountOn;
use super::cycles::Shape;
use super::key::Key;
use super::parts::{Choice, Row, Shown, Target};
use crate::cards::Card;
use crate::rules::{Answer, Cards, Heckler, Message, Play, Role, Rules, Signal};
use crate::strategy::Effort;
use crate::strategy::constructions::shared::unreadable;

/// A channel, and the targets that share its numbers.
///
/// The assistant uses the first target that serves the hand, with the least number that it allows. The
/// next ties go to the lower hidden card, and then to the lower key.
#[derive(Clone, Debug)]
pub(crate) struct Keyed {
    pub(crate) channel: Arc<Channel>,
    pub(crate) targets: Vec<Arc<dyn Target>>,
}

/// A layout as the guesser reads it.
pub(crate) struct Reading<'a> {
    pub(crate) row: Row,
    pub(crate) faces: Cards,
    /// N
    pub(crate) number: u64,
    /// The target to which N belongs, and what it is among the numbers of that target.
    pub(super) target: &'a dyn Target,
    pub(super) own: u64,
}

impl Reading<'_> {
    pub(super) fn shown(&self) -> Shown<'_> {
        Shown { key: self.row.key, cards: &self.faces }
    }
}

impl Keyed {
    pub(crate) fn new(channel: Channel, targets: Vec<Arc<dyn Target>>) -> Self {
        Self { channel: channel.into(), targets }
    }

    #[inline]
    pub(crate) fn rules(&self) -> &Rules {
        &self.channel.rules
    }

    /// Calls `visit` with each way to play the sorted `hand` by the first target that serves it.
    #[inline]
    pub(super) fn for_each_choice(&self, hand: &[Card], mut visit: impl FnMut(Choice)) {
        let mut is_served = false;
        for (nth, target) in self.targets.iter().enumerate() {
            for &hidden in hand {
                let rest: Cards = hand.iter().copied().filter(|&card| card != hidden).collect();
                for key in self.channel.keys(&rest) {
                    let shown = Shown { key, cards: if key.is_some() { &rest } else { &[] } };
                    let Some(own) = target.number(shown, hidden) else { continue };
                    let spans = self.targets[..nth].iter().map(|earlier| earlier.span(shown));
                    let number = spans.fold(own, u64::saturating_add);
                    let is_own = nth + 1 == self.targets.len() || own <= target.span(shown);
                    if is_own && number <= self.channel.capacity(key.is_some()) {
                        is_served = true;
                        visit(Choice { number, hidden, key });
                    }
                }
            }
            if is_served {
                return;
            }
        }
    }

    /// Each play of the sorted `hand` that the assistant may make, unless the game has a say in that.
    pub(super) fn plays(&self, hand: &[Card]) -> Vec<Play> {
        let mut plays = Vec::new();
        if !self.is_constrained() {
            self.for_each_choice(hand, |choice| plays.push(self.lay(hand, choice)));
        }
        plays
    }

    #[inline(always)]
    pub(super) fn lay(&self, hand: &[Card], Choice { number, hidden, key }: Choice) -> Play {
        let rest: Cards = hand.iter().copied().filter(|&card| card != hidden).collect();
        Play { hidden: Cards::from_iter([hidden]), message: self.channel.lay(&rest, key, number) }
    }

    /// How `message` is read, if some hand can show it.
    #[inline(always)]
    pub(crate) fn read(&self, message: &Message) -> Option<Reading<'_>> {
        self.rules().can_show(message).then_some(())?;
        let faces: Cards = message.cards().collect();
        let mut row = Row { message: message.clone(), key: self.channel.find_key(&faces) };
        let number = self.channel.read(&mut row);
        let (mut own, mut nth) = (number, 0);
        while nth + 1 < self.targets.len()
            && let span = self.targets[nth].span(Shown { key: row.key, cards: &faces })
            && own > span
        {
            (own, nth) = (own - span, nth + 1);
        }
        Some(Reading { row, faces, number, target: &*self.targets[nth], own })
    }

    #[inline]
    pub(super) fn answer(&self, reading: &Reading) -> Option<Answer> {
        let card = reading.target.card(reading.shown(), reading.own)?;
        let can_be_hidden = card.0 < self.rules().deck().len() && !reading.faces.contains(&card);
        can_be_hidden.then(|| Answer { hidden: Cards::from_iter([card]), extra: 0 })
    }

    /// Why a rule that lays no backs refuses `reading`, if that has some.
    pub(crate) fn refusal_of_backs(&self, reading: &Reading) -> Option<String> {
        (reading.faces.len() < self.rules().shown()).then(|| unreadable(self.rules()))
    }

    /// The things to remember: each digit and each target, and the test between two targets.
    pub(crate) fn size(&self) -> usize {
        self.channel.digits.len().max(1) + 2 * self.targets.len() - 1
    }

    /// The most steps that each player takes. The last target needs no test by the guesser.
    pub(crate) fn effort(&self) -> Effort {
        let both = self.channel.steps();
        let (mut sought, mut tested, mut most) = (both, both, Effort { guesser: 0, assistant: 0 });
        for (target, count) in self.targets.iter().zip(1..) {
            let steps = target.steps(self.channel.setting());
            sought += steps.seek;
            tested += if count < self.targets.len() { steps.test } else { 0 };
            most.assistant = most.assistant.max(sought + steps.number);
            most.guesser = most.guesser.max(tested + steps.name);
        }
        most
    }

    /// Target number `nth`, if it is a `T`.
    pub(super) fn target<T: Target>(&self, nth: usize) -> Option<&T> {
        (&**self.targets.get(nth)? as &dyn Any).downcast_ref()
    }

    /// Whether it does nothing but count round the key's suit.
    pub(super) fn needs_a_suit_twice(&self) -> bool {
        let counts_round_suits = |it: &CountOn| it.cycles.shape == Shape::Suits;
        self.targets.len() == 1 && self.target(0).is_some_and(counts_round_suits)
    }

    /// Whether the rules of the game may forbid a choice that the targets allow.
    pub(super) fn is_constrained(&self) -> bool {
        let leads_with_the_suit = self.channel.key == Key::FIRST && self.needs_a_suit_twice();
        self.rules().has(Role::Legal)
            || self.rules().heckler() != Heckler::None
            || self.rules().signal() == Signal::Suit && !leads_with_the_suit
    }
}
