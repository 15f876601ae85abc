//! The slots that each node can fill, where copies or a signal make them differ.
//!
//! They depend only on which cards of the shown set repeat and which may lead.

use rustc_hash::FxHashMap;

use super::hands::HandGraph;
use crate::Result;
use crate::arrays::{Cells, Width};
use crate::cards::Card;
use crate::rules::{Indices, MAX_HAND, ShownSet, cards, repeats};

impl HandGraph {
    /// The slots that the sorted cards `shown` can fill, if one of the mask of `leaders` must come first.
    pub(super) fn capacity_of(&self, shown: &[Card], leaders: Option<u32>) -> usize {
        let layouts = ShownSet::led(self.rules(), shown, leaders).count(self.slots());
        self.slots().min(layouts.saturating_mul(self.guesses()))
    }

    pub(super) fn list_capacities(&self) -> Result<Cells> {
        let (rules, colex, deck) = (self.rules(), self.situations().colex(), self.rules().deck());
        let mut capacities = Cells::zeros(self.node_count(), Width::holding(self.slots() as u32))?;
        let mut known = FxHashMap::<(u32, u32), usize>::default();
        let mut shown: Indices = std::iter::repeat_n(0, rules.shown()).collect();
        let (signals, mut suits) = (rules.signalled(Card(0)).is_some(), [0; MAX_HAND]);
        let (period, mut rank) = (deck.suits().filter(|_| signals).unwrap_or(1), 0);
        colex.unrank(0, &mut shown);
        while rank * self.leads() < self.node_count() {
            let suit = |&card: &u32| rules.signalled(Card(card)).unwrap_or(0);
            suits.iter_mut().zip(&shown).for_each(|(own, card)| *own = suit(card));
            let (suits, repeats, mut met) = (&suits[..shown.len()], repeats(&shown), 0_u32);
            while let Some(&suit) = suits.get(met.trailing_ones() as usize) {
                let leaders = (0..).zip(suits).map(|(i, &it)| u32::from(it == suit) << i).sum();
                let capacity = *known.entry((repeats, leaders)).or_insert_with(|| {
                    self.capacity_of(&cards(&shown), signals.then_some(leaders))
                });
                let lead = self.lead(suit, leaders.trailing_zeros() as usize);
                capacities.set(self.led(rank, lead), capacity);
                met |= leaders;
            }
            rank += 1;
            // Once the lowest card has been through the suits, its capacities come round again.
            if shown[0] + 1 == period {
                let second = shown.get(1).copied().unwrap_or(u32::MAX);
                let more = second.min(deck.len() - deck.jokers()).saturating_sub(period);
                for node in (0..self.leads()).map(|lead| self.led(rank, lead)) {
                    capacities.repeat(period as usize, node..node + more as usize);
                }
                (rank, shown[0]) = (rank + more as usize, shown[0] + more);
            }
            colex.advance(&mut shown);
        }
        Ok(capacities)
    }
}
