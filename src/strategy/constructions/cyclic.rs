//! Fitch Cheney's trick, for any hand size k.
//!
//! With fewer than k suits, two cards of the hand share one. Round a suit of at most
//! 2·(k − 2)! + 1 cards, one of the two lies 1 to (k − 2)! steps after the other. The later one is
//! hidden, the earlier one is the *key*, and the order of the other k − 2 cards gives the steps.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::code::Code;
use super::keyed::{Arrangement, Channel, Choice, CountOn, Cycles, Key, KeyRule, Keyed, Reading};
use super::order::Order;
use super::{Convention, Direction, KeyPosition};
use crate::cards::Card;
use crate::rules::{Cards, Play, Rules, Signal, methods};
use crate::strategy::Form;
use crate::{Error, Result};

/// Fitch Cheney's strategy: one card shows the suit, and the order of the rest counts on from it.
///
/// It always wins on fewer than k suits of up to 2·(k − 2)! + 1 cards, where k is the hand size
/// and jokers are a suit of their own. On other decks it plays every hand that it can.
///
/// ```
/// use cardtrick::cards::Notation;
/// use cardtrick::rules::Rules;
/// use cardtrick::strategy::{Convention, Cyclic, Strategy};
///
/// let cyclic = Cyclic::new(&Rules::builder().build()?, &Convention::default())?;
/// let notation = Notation::new(cyclic.rules().deck());
/// let answer = cyclic.decode(&notation.parse_message("7S QH 8C 3D")?)?.unwrap();
/// assert_eq!(notation.names(answer.hidden()), "KS");
/// # Ok::<(), cardtrick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cyclic {
    keyed: Keyed,
    counting: Arc<CountOn>,
    code: Code,
}

impl Cyclic {
    /// The strategy for `rules`, with a numbered deck spread over four suits.
    ///
    /// It obeys a suit signal, and makes no use of orientations or face-down cards. Any other
    /// variation is refused.
    pub fn new(rules: &Rules, convention: &Convention) -> Result<Self> {
        rules.admitted_by(&methods::CYCLIC)?;
        rules.check_playable()?;
        let (rules, shown) = (&rules.with_suits(), rules.shown());
        let Convention { key_position, direction, ref code, .. } = *convention;
        if let KeyPosition::Place(place) = key_position
            && !(1..=shown).contains(&place)
        {
            return Err(Error::Invalid(format!(
                "‹key_position={place}› is not a place in a row of {shown}; use 1 to {shown}, or sum"
            )));
        }
        if rules.signal() == Signal::Suit && key_position != KeyPosition::Place(1) {
            return Err(Error::Invalid(
                "‹signal=suit› puts the key card first, so ‹key_position› must be 1".into(),
            ));
        }
        if let Some(cards) = code.cards.filter(|&cards| cards != shown - 1) {
            return Err(Error::Invalid(format!(
                "‹code› orders {cards} cards, but a hand of {} leaves {} beside the key card",
                rules.hand(),
                shown - 1
            )));
        }
        let order = Order::new(rules.deck(), convention)?;
        let digits = Arrangement::alone(rules, shown - 1, &order, code);
        let channel = Channel::new(rules, order, Key::At(key_position), digits);
        let counting = Arc::new(CountOn::new(rules, Cycles::suits(rules.deck()), direction));
        let keyed = Keyed::new(channel, vec![counting.clone()]);
        Ok(Self { keyed, counting, code: code.clone() })
    }

    /// How the hidden card lies to the key: `after` or `before`.
    pub(crate) fn side(&self) -> &'static str {
        self.counting.either("after", "before")
    }

    /// Whether it plays as under `Convention::default()`.
    pub(crate) fn has_default_convention(&self) -> bool {
        self.keyed.channel.order.is_default()
            && self.keyed.channel.key == Key::FIRST
            && self.direction() == Direction::Forwards
            && self.code.is_default()
    }

    pub(crate) fn direction(&self) -> Direction {
        self.counting.direction
    }

    /// The most steps that the order of the cards can carry, which is (k − 2)!.
    pub(crate) fn most_steps(&self) -> u64 {
        self.keyed.channel.capacity(true)
    }

    /// The most cards of a suit of `size` that can all lie too far apart to be played.
    fn apart(&self, size: u32) -> u64 {
        (u64::from(size) / (self.most_steps() + 1)).max(size.min(1).into())
    }

    /// Whether every hand holds a pair that can be played.
    pub(crate) fn always_plays(&self) -> bool {
        let (deck, hand) = (self.keyed.rules().deck(), self.keyed.rules().hand());
        let apart = (0..=deck.suits().unwrap_or(0)).map(|suit| self.apart(deck.suit_size(suit)));
        apart.sum::<u64>() < hand as u64
    }

    /// The order that stands for `steps`, from 1 to [`most_steps`](Self::most_steps): `LHM`.
    pub(crate) fn word(&self, steps: u64) -> String {
        self.code.word(self.keyed.rules().shown() - 1, steps - 1)
    }

    /// How many cards are lower than `card` under the convention.
    pub(crate) fn number(&self, card: Card) -> u32 {
        self.keyed.channel.order.number(card)
    }

    /// How far `hidden` lies from `key`, if they share a suit and an order can carry that.
    #[inline]
    pub(crate) fn steps(&self, key: Card, hidden: Card) -> Option<u64> {
        self.counting.distance(key, hidden).filter(|steps| (1..=self.most_steps()).contains(steps))
    }

    /// The place of the key, from 0, among the cards `shown` in any order.
    pub(crate) fn key_place(&self, shown: impl IntoIterator<Item = Card>) -> usize {
        self.keyed.channel.key.place(self.keyed.rules().deck(), &Cards::from_iter(shown))
    }

    /// The steps that the layout of `play` stands for, and those from its key to its hidden card.
    pub(crate) fn observed(&self, play: &Play) -> Option<(u64, u64)> {
        let reading = self.keyed.read(play.message())?;
        let hidden = play.hidden().first().filter(|it| it.0 < self.keyed.rules().deck().len())?;
        let key = reading.row.key.filter(|_| self.refusal(&reading).is_none())?;
        Some((reading.number, self.steps(key, *hidden)?))
    }
}

impl KeyRule for Cyclic {
    fn keyed(&self) -> &Keyed {
        &self.keyed
    }

    /// The first two cards of the hand that share a suit and lie near enough. Where either could be
    /// hidden, it is the one that is fewer steps on, and then the one that needs no wrap round.
    fn choose(&self, hand: &[Card]) -> Option<Choice> {
        hand.iter().copied().tuple_combinations().find_map(|(low, high)| {
            let (key, hidden) = self.counting.either((low, high), (high, low));
            let onward = self.counting.choice(key, hidden)?;
            let round = self.counting.choice(hidden, key)?;
            let nearer = if onward.number <= round.number { onward } else { round };
            (nearer.number <= self.most_steps()).then_some(nearer)
        })
    }

    fn refusal(&self, reading: &Reading) -> Option<String> {
        self.keyed.refusal_of_backs(reading)
    }

    fn form(&self) -> Option<Form<'_>> {
        Some(Form::Cyclic)
    }

    fn largest(&self) -> Option<BigUint> {
        // The jokers stay, and take the place of at least one suit.
        let (jokers, shown) = (self.keyed.rules().deck().jokers(), self.keyed.rules().shown());
        let suits = (shown as u64).checked_sub(self.apart(jokers))?;
        (suits > 0).then(|| (BigUint::from(self.most_steps()) * 2_u32 + 1_u32) * suits + jokers)
    }
}
