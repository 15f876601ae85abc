//! The whole deck on one cycle, as Wolfman teaches it at the University of British Columbia.
//!
//! The order of the k − 1 shown cards carries 1 to (k − 1)! steps, counted on from the highest of
//! them. The gaps below and above the hand's highest card add up to at most d − k + 2, so on
//! d ≤ 2·(k − 1)! + k − 1 cards one of them is short enough. If it is the gap below, hide the
//! highest card; if the gap above, which runs round the end of the deck, hide the lowest.

use std::sync::Arc;

use num_bigint::BigUint;

use super::keyed::{Arrangement, Channel, Choice, CountOn, Cycles, Key, KeyRule, Keyed, Reading};
use super::order::Order;
use super::{Convention, Direction};
use crate::Result;
use crate::cards::Card;
use crate::rules::{Rules, methods};
use crate::strategy::Form;

/// The strategy that counts on from the highest card shown. It needs no suits.
///
/// It always wins on up to 2·(k − 1)! + k − 1 cards, where k is the hand size: 52 for five.
#[derive(Clone, Debug)]
pub struct Offset {
    keyed: Keyed,
    counting: Arc<CountOn>,
}

impl Offset {
    /// The strategy for `rules`. It makes no use of orientations or face-down cards, and any other
    /// variation is refused.
    pub fn new(rules: &Rules, convention: &Convention) -> Result<Self> {
        rules.admitted_by(&methods::OFFSET)?;
        rules.check_playable()?;
        let rules = &convention.fit(rules);
        let order = Order::new(rules.deck(), convention)?;
        let digits = Arrangement::alone(rules, rules.shown(), &order, &Default::default());
        let cycle = Cycles::deck(rules.deck(), order.clone());
        let counting = Arc::new(CountOn::new(rules, cycle, Direction::Forwards));
        let channel = Channel::new(rules, order, Key::Highest, digits);
        Ok(Self { keyed: Keyed::new(channel, vec![counting.clone()]), counting })
    }
}

impl KeyRule for Offset {
    fn keyed(&self) -> &Keyed {
        &self.keyed
    }

    fn choose(&self, hand: &[Card]) -> Option<Choice> {
        let channel = &self.keyed.channel;
        let (hand, last) = (channel.order.cards(&channel.order.ascending(hand)), hand.len() - 1);
        let gaps = [(hand[last - 1], hand[last]), (hand[last], hand[0])];
        let mut choices = gaps.into_iter().flat_map(|(key, card)| self.counting.choice(key, card));
        choices.find(|choice| choice.number <= channel.capacity(true))
    }

    fn refusal(&self, reading: &Reading) -> Option<String> {
        self.keyed.refusal_of_backs(reading)
    }

    fn form(&self) -> Option<Form<'_>> {
        Some(Form::Offset)
    }

    fn largest(&self) -> Option<BigUint> {
        Some(BigUint::from(self.keyed.channel.capacity(true)) * 2_u32 + self.keyed.rules().shown())
    }
}
