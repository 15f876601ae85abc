//! The digit of a row in which cards may lie face down.

use itertools::{Itertools, chain};

use super::parts::{Digit, Row};
use crate::cards::{Card, Deck, Notation};
use crate::combinatorics::{Colex, nth_order, order_rank};
use crate::rules::{Cards, Laid, MAX_HAND, Message, Rules};
use crate::strategy::constructions::agreed;
use crate::strategy::constructions::order::Order;
use crate::strategy::recipe::steps;
use crate::strategy::{Player, Step};

/// The most patterns that are listed: all those of a hand of 5.
const LISTED: u64 = 24;

/// Which places show a face, and perhaps the order of the faces after the key, which is the leftmost.
///
/// Patterns with fewer faces come first. Those with equally many go by their places in colexicographic
/// order, and then by the order of the faces.
#[derive(Clone, Debug)]
pub(crate) struct Backs {
    deck: Deck,
    shown: usize,
    is_ordered: bool,
    places: Colex,
    /// `orders[i]` counts the orders that are used of i faces after the key.
    orders: Vec<u64>,
    /// `patterns[i]` counts the patterns with at most i faces.
    patterns: Vec<u64>,
}

impl Backs {
    pub(crate) fn new(rules: &Rules, is_ordered: bool) -> Self {
        let shown = rules.shown();
        let places = Colex::new(shown as u32, shown, 1);
        let orders = (0..shown as u64).map(|i| if is_ordered { (1..=i).product() } else { 1 });
        let (orders, mut patterns) = (orders.collect_vec(), vec![0]);
        for up in 1..=shown {
            patterns.push(patterns[up - 1] + places.count(up) * orders[up - 1]);
        }
        Self { deck: rules.deck().clone(), shown, is_ordered, places, orders, patterns }
    }

    /// The pattern of `value`, with `K` for the key and 1 for the lowest other face: `?K1`.
    fn pattern(&self, value: u64) -> String {
        let cards: Cards = (0..self.shown as u32).map(Card).collect();
        let mut row = Row { message: Message::face_up(&cards), key: Some(Card(0)) };
        self.write(&mut row, value);
        let places = row.places().iter().map(|laid| match laid.card() {
            None => "?".into(),
            Some(Card(0)) => "K".into(),
            Some(card) if self.is_ordered => card.0.to_string(),
            Some(_) => "x".into(),
        });
        { places }.join(if self.shown > 10 { "-" } else { "" })
    }
}

impl Digit for Backs {
    fn name(&self) -> String {
        if self.is_ordered { "the pattern of the cards" } else { "the pattern of the backs" }.into()
    }

    #[inline]
    fn radix(&self) -> u64 {
        self.patterns[self.shown]
    }

    #[inline]
    fn write(&self, row: &mut Row, value: u64) {
        let up = self.patterns.partition_point(|&below| below <= value);
        let (value, orders) = (value - self.patterns[up - 1], self.orders[up - 1]);
        let mut faces: Cards = row.message.cards().take(up).collect();
        nth_order(&mut faces[1..], value % orders);
        let places = &mut [0; MAX_HAND][..up];
        self.places.unrank(value / orders, places);
        row.places_mut().fill(Laid::DOWN);
        for (&place, card) in places.iter().zip(faces) {
            row.places_mut()[place as usize] = Laid::up(card);
        }
    }

    #[inline]
    fn read(&self, row: &Row) -> u64 {
        let faces: Cards = row.message.cards().collect();
        let Some((_, others)) = faces.split_first() else { return 0 };
        let places = row.places().iter().positions(|laid| laid.card().is_some());
        self.patterns[others.len()]
            + self.places.rank(places.map(|place| place as u32)) * self.orders[others.len()]
            + if self.is_ordered { order_rank(others) } else { 0 }
    }

    fn steps(&self) -> u64 {
        let others = if self.is_ordered { self.shown - 1 } else { 0 };
        // A pattern that is too long to be listed is worked out place by place.
        let pattern = if self.radix() <= LISTED { 1 } else { 2 * self.shown as u64 };
        pattern + steps::sort(others) + steps::order(others)
    }

    fn agreed(&self, first: u64) -> Vec<String> {
        let other =
            if self.is_ordered { "1 for the lowest other face" } else { "x for any other face" };
        let orders = " Among those with the same places, the orders of the faces after the key go as \
            in a dictionary.";
        let patterns = if self.radix() <= LISTED {
            let entry = |value| format!("{}={}", self.pattern(value), value + first);
            format!(
                "With K for the key, {other} and ? for a back, each pattern has a number:\n{}",
                (0..self.radix()).map(entry).join(", ")
            )
        } else {
            format!(
                "Each pattern has a number, counted from {first}. Those with fewer faces come first, \
                 then those whose last face is further left, and so on for the face before it.{}",
                if self.is_ordered { orders } else { "" }
            )
        };
        let compares = self.is_ordered && self.shown > 2;
        chain!(compares.then(|| agreed::comparing(&self.deck, &Order::default())), [patterns])
            .collect()
    }

    fn working(&self, row: &Row, number: u64, _: Player, names: &Notation) -> Vec<Step> {
        let (laid, pattern) = (row.message.to_text(names), self.pattern(self.read(row)));
        let table = self.agreed(number - self.read(row)).pop().unwrap_or_default();
        let reading = format!("{laid} has the pattern {pattern}, which stands for {number}.");
        vec![Step::new(table.replace('\n', " ")), Step::new(reading)]
    }

    fn code(&self) -> [String; 2] {
        let each = |body: &str| {
            format!(
                "for (orders, others) in {:?} {{\n    \
                     for mask in 1..1 << row.len() {{\n        \
                         let places = [];\n        \
                         for i in 0..row.len() {{ if (mask >> i) % 2 == 1 {{ places.push(i); }} }}\n        \
                         if places.len() != others + 1 {{ continue; }}\n        \
                         {}\n    \
                     }}\n\
                 }}",
                self.orders,
                body.replace('\n', "\n        ")
            )
        };
        let write = "if value < orders {\n    \
                let laid = row.map(|card| ());\n    \
                let cards = [key] + in_order(row.extract(1, others), value);\n    \
                for (card, i) in cards { laid[places[i]] = card; }\n    \
                return laid;\n\
            }\n\
            value -= orders;";
        let read = "if places == up { return value + order_number(faces(row).extract(1)) % orders; }\n\
            value += orders;";
        let up = "let value = 0;\n\
            let up = [];\n\
            for i in 0..row.len() { if row[i] != () { up.push(i); } }\n";
        [each(write), format!("{up}{}", each(read))]
    }
}
