//! The digits of a row that lies face up: an order, a place and some turns.

use std::sync::Arc;

use arrayvec::ArrayVec;
use itertools::{Itertools, chain};

use super::parts::{Digit, Row};
use crate::cards::Notation;
use crate::combinatorics::{nth_order, order_rank};
use crate::rules::{Cards, Laid, MAX_HAND, Rules};
use crate::strategy::constructions::agreed;
use crate::strategy::constructions::code::Code;
use crate::strategy::constructions::order::Order;
use crate::strategy::recipe::steps;
use crate::strategy::{Finding, Player, Step};

/// The order of the last `count` cards other than the key, or of all the shown cards.
#[derive(Debug)]
pub(crate) struct Arrangement {
    rules: Rules,
    count: usize,
    order: Order,
    code: Code,
}

impl Arrangement {
    /// The key is among the cards just if `count` is that of all the shown cards. They compare, and
    /// their orders are numbered, as in the default convention.
    pub(crate) fn plain(rules: &Rules, count: usize) -> Self {
        Self { rules: rules.clone(), count, order: Order::default(), code: Code::default() }
    }

    /// The digits of a rule that has at most this one, under any convention.
    pub(crate) fn alone(
        rules: &Rules,
        count: usize,
        order: &Order,
        code: &Code,
    ) -> Vec<Arc<dyn Digit>> {
        let digit = Self { rules: rules.clone(), count, order: order.clone(), code: code.clone() };
        if count > 1 { vec![Arc::new(digit)] } else { Vec::new() }
    }

    fn has_key(&self) -> bool {
        self.count == self.rules.shown()
    }

    /// Its cards from left to right.
    #[inline(always)]
    fn cards(&self, row: &Row) -> Cards {
        let faces = || row.message.cards().filter(|&card| self.has_key() || Some(card) != row.key);
        faces().skip(faces().count().saturating_sub(self.count)).collect()
    }

    fn noun(&self) -> String {
        match self.rules.shown() - self.count {
            0 => "the shown cards".into(),
            1 => "the other cards".into(),
            _ => format!("the last {} of the other cards", self.count),
        }
    }
}

impl Digit for Arrangement {
    fn name(&self) -> String {
        format!("the order of {}", self.noun())
    }

    fn radix(&self) -> u64 {
        (1..=self.count as u64).product()
    }

    fn write(&self, row: &mut Row, value: u64) {
        let cards = self.cards(row);
        let mut numbers = self.order.ascending(&cards);
        nth_order(&mut numbers, self.code.order(value));
        let places = row.places_mut().iter_mut();
        let places = places.filter(|laid| laid.card().is_some_and(|card| cards.contains(&card)));
        places.zip(numbers).for_each(|(laid, number)| *laid = Laid::up(self.order.card(number)));
    }

    fn read(&self, row: &Row) -> u64 {
        self.code.value(order_rank(&self.order.numbers(&self.cards(row))))
    }

    fn steps(&self) -> u64 {
        // A key that takes part is the highest or the lowest, and has been compared already.
        steps::sort(self.count - usize::from(self.has_key())) + steps::order(self.count)
    }

    fn agreed(&self, first: u64) -> Vec<String> {
        let orders = agreed::orders(self.count, first, &self.code);
        chain!([agreed::comparing(self.rules.deck(), &self.order)], orders).collect()
    }

    fn working(&self, row: &Row, number: u64, player: Player, names: &Notation) -> Vec<Step> {
        let (cards, word) = (self.cards(row), self.code.word(self.count, self.read(row)));
        let sorted = self.order.ascending(&cards);
        let sorted = sorted.into_iter().map(|it| names.name(self.order.card(it))).join(" < ");
        let sorted = Step::new(format!("From low to high {} are {sorted}.", self.noun()));
        let order = match player {
            Player::Assistant => {
                Step::new(format!("The order for {number} is {word}: {}.", names.names(&cards)))
                    .finding(Finding::Order(cards))
            }
            Player::Guesser => {
                Step::new(format!("They lie in the order {word}, which stands for {number}."))
            }
        };
        vec![sorted, order]
    }

    fn code(&self) -> [String; 2] {
        let other = if self.has_key() { "" } else { " && row[i].index != key.index" };
        let cards = format!(
            "let places = [];\n\
             for i in 0..row.len() {{ if row[i] != (){other} {{ places.push(i); }} }}\n\
             places = places.extract(places.len() - {});\n\
             let cards = [];\n\
             for i in places {{ cards.push(row[i]); }}\n",
            self.count
        );
        let write = "for (card, i) in in_order(cards, value) { row[places[i]] = card; }\nrow";
        [format!("{cards}{write}"), format!("{cards}order_number(cards)")]
    }
}

/// Where something lies among so many places.
#[derive(Debug)]
pub(crate) enum Place {
    /// The key, which is known by being the highest or the lowest card, among the faces.
    Key(usize),
    Gap(usize),
}

impl Digit for Place {
    fn name(&self) -> String {
        match self {
            Self::Key(_) => "the place of the key".into(),
            Self::Gap(_) => "the place of the gap".into(),
        }
    }

    fn radix(&self) -> u64 {
        let (Self::Key(places) | Self::Gap(places)) = *self;
        places as u64
    }

    fn write(&self, row: &mut Row, value: u64) {
        match self {
            Self::Key(_) => row.places_mut()[..=value as usize].rotate_left(1),
            Self::Gap(_) => row.places_mut()[value as usize..].rotate_right(1),
        }
    }

    fn read(&self, row: &Row) -> u64 {
        let place = match self {
            Self::Key(_) => row.message.cards().position(|card| Some(card) == row.key),
            Self::Gap(_) => row.places().iter().position(|laid| laid.card().is_none()),
        };
        place.unwrap_or(0) as u64
    }

    fn steps(&self) -> u64 {
        2
    }

    fn agreed(&self, first: u64) -> Vec<String> {
        let among = if matches!(self, Self::Key(_)) { " among the faces" } else { "" };
        vec![format!("Count {}{among} from {first}, starting on the left.", self.name())]
    }

    fn code(&self) -> [String; 2] {
        let [write, read] = match self {
            Self::Key(_) => {
                ["let moved = row.shift();", "faces(row).index_of(|card| card.index == key.index)"]
            }
            Self::Gap(_) => ["let moved = row.pop();", "row.index_of(|card| card == ())"],
        };
        [format!("{write}\nrow.insert(value, moved);\nrow"), read.into()]
    }
}

/// The orientations of the last `count` cards, as the digits of a number. A back counts, but not a gap.
#[derive(Debug)]
pub(crate) struct Turns {
    count: usize,
    base: u64,
    is_all: bool,
    has_backs: bool,
}

impl Turns {
    pub(crate) fn new(rules: &Rules, count: usize) -> Self {
        let (base, has_backs) = (rules.orientations().into(), rules.face_down());
        Self { count, base, is_all: count == rules.shown(), has_backs }
    }

    /// Its turns from left to right.
    fn turns(&self, row: &Row) -> ArrayVec<u32, MAX_HAND> {
        let cards = row.places().iter().rev().filter(|it| self.has_backs || it.card().is_some());
        let mut turns: ArrayVec<_, MAX_HAND> = cards.take(self.count).map(|it| it.turn()).collect();
        turns.reverse();
        turns
    }
}

impl Digit for Turns {
    fn name(&self) -> String {
        match self.count {
            1 => "the turn of the last card".into(),
            _ if self.is_all => "the turns of all the cards".into(),
            count => format!("the turns of the last {count} cards"),
        }
    }

    fn radix(&self) -> u64 {
        self.base.saturating_pow(self.count as u32)
    }

    fn needs_faces(&self) -> bool {
        false
    }

    fn write(&self, row: &mut Row, mut value: u64) {
        let places = row.places_mut().iter_mut().rev();
        for laid in places.filter(|it| self.has_backs || it.card().is_some()).take(self.count) {
            *laid = laid.turned((value % self.base) as u32);
            value /= self.base;
        }
    }

    fn read(&self, row: &Row) -> u64 {
        let digit =
            |value: u64, turn: u32| value.saturating_mul(self.base).saturating_add(turn.into());
        self.turns(row).into_iter().fold(0, digit)
    }

    fn steps(&self) -> u64 {
        2 * self.count as u64
    }

    fn agreed(&self, first: u64) -> Vec<String> {
        let backs = if self.has_backs { ", backs included," } else { "" };
        let add = if first > 0 { format!(", and add {first}") } else { String::new() };
        vec![format!(
            "Read {}{backs} as a number in base {}, with 0 for a card that is upright and with the \
             units on the right{add}.",
            self.name(),
            self.base
        )]
    }

    fn working(&self, row: &Row, number: u64, _: Player, _: &Notation) -> Vec<Step> {
        let turns = self.turns(row).iter().join(" ");
        vec![Step::new(format!("For {}, {turns} stands for {number}.", self.name()))]
    }

    fn code(&self) -> [String; 2] {
        let Self { count, base, .. } = *self;
        let back =
            if self.has_backs { "throw \"a script cannot turn a back\"" } else { "continue" };
        let each = |body: &str| {
            format!(
                "let weight = 1;\n\
                 for i in range(row.len() - 1, -1, -1) {{\n    \
                     if weight == {} {{ break; }}\n    \
                     if row[i] == () {{ {back}; }}\n    \
                     {body}\n    \
                     weight *= {base};\n\
                 }}\n",
                base.saturating_pow(count as u32)
            )
        };
        [
            each(&format!("row[i] = row[i].turned(value / weight % {base});")) + "row",
            format!("let value = 0;\n{}value", each("value += weight * row[i].turn;")),
        ]
    }
}
