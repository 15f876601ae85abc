//! A program in plain words, and what those words mean in one deck.

use std::collections::BTreeSet;
use std::iter::successors;

use itertools::{Itertools, chain};

use super::lists::{Attribute, Filter, List, Order, ranks};
use super::program::{Case, Measure, Number, Pick, Program, Selection, Term, Test, Total};
use crate::cards::{Card, Deck, Notation};
use crate::rules::{Chooser, Rules};
use crate::strategy::{Convention, agreed};
use crate::words::grouped;

/// How a pick counts.
pub(crate) const POSITIONS: &str = "Positions count from 0 and wrap round: among n cards, position \
    T means the remainder of T divided by n.";

impl Attribute {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Card => "value",
            Self::Suit => "suit",
            Self::Colour => "colour",
            Self::Rank => "rank",
            Self::Parity => "parity",
        }
    }
}

impl Filter {
    pub(super) fn phrase(self) -> String {
        let noun = self.attribute().map_or("", Attribute::noun);
        match self {
            Self::All => "all the cards".into(),
            Self::Shared(_) => format!("the cards that share their {noun} with another"),
            Self::Alone(_) => format!("the cards that share their {noun} with no other"),
            Self::Commonest(_) => format!("the cards of the commonest {noun} (of each, in a tie)"),
            Self::OneEach(Attribute::Card) => "the different values".into(),
            Self::OneEach(_) => format!("the cards that are the lowest held of their {noun}"),
            Self::Lowest => "the lowest card".into(),
            Self::Highest => "the highest card".into(),
            Self::ButLowest => "all the cards but the lowest".into(),
            Self::ButHighest => "all the cards but the highest".into(),
        }
    }
}

impl List {
    pub(super) fn phrase(self) -> String {
        let order = match self.order {
            Order::Up => "from low to high".into(),
            Order::Down => "from high to low".into(),
            Order::By(attribute) => format!("by {}, then from low to high", attribute.noun()),
            Order::Gap | Order::SuitGap => {
                "by gap, the smallest first, then from low to high".into()
            }
        };
        self.filters().map(|filter| format!("{} ({order})", filter.phrase())).join(" followed by ")
    }

    /// Whether some hand leaves it nothing, so that it falls back on every card.
    pub(super) fn may_be_empty(self, rules: &Rules) -> bool {
        let deck = rules.deck();
        let suits = deck.suits().unwrap_or(1) as usize + usize::from(deck.jokers() > 0);
        self.filters().all(|filter| match filter {
            Filter::Shared(Attribute::Suit) => rules.shown() < suits,
            other => matches!(other, Filter::Shared(_) | Filter::Alone(_)),
        })
    }
}

impl Total {
    pub(super) fn phrase(self) -> String {
        let Self::Sum(measure, filter) = self else { return "the extra value".into() };
        let noun = match measure {
            Measure::Number => "number",
            Measure::Rank => "rank",
            Measure::Suit => "suit number",
            Measure::Half => "half-number",
        };
        match filter {
            Filter::Lowest | Filter::Highest => format!("the {noun} of {}", filter.phrase()),
            _ => format!("the sum of the {noun}s of {}", filter.phrase()),
        }
    }
}

/// Something about the cards that a program looks at. The glossary has these in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Measure(Measure),
    Group(Attribute),
    Order(Order),
}

impl Feature {
    /// The feature in terms of which it is defined, if any.
    fn basis(self) -> Option<Self> {
        match self {
            Self::Measure(Measure::Half)
            | Self::Group(Attribute::Parity)
            | Self::Order(Order::Gap) => Some(Self::Measure(Measure::Number)),
            Self::Order(Order::SuitGap) => Some(Self::Measure(Measure::Rank)),
            Self::Order(Order::By(attribute)) => Some(Self::Group(attribute)),
            _ => None,
        }
    }

    /// What it means in `deck`, unless that goes without saying.
    fn meaning(self, deck: &Deck) -> Option<String> {
        let name = |index: u32| Notation::new(deck).name(Card::from_index(index));
        let (cards, last, cycle) = (grouped(&deck.len()), deck.len() - 1, ranks(deck));
        Some(match self {
            Self::Measure(Measure::Number) if deck.suits().is_some() => {
                let [first, second, last] = [0, last.min(1), last].map(name);
                format!(
                    "A card's number is its place in that order: {first} is 1, {second} is 2, and \
                     so on up to {last}, which is {cards}."
                )
            }
            Self::Measure(Measure::Rank) => {
                let size = deck.suit_size(0);
                let [low, top] = [0, deck.card(0, size - 1).map_or(0, Card::index)].map(name);
                format!(
                    "Ranks count from 1 in each suit: {low} has rank 1 and {top} has rank {size}."
                )
            }
            Self::Measure(Measure::Suit) => "Suit numbers count from 0, in that order.".into(),
            Self::Measure(Measure::Half) => {
                "A card's half-number is half its number, rounded up.".into()
            }
            Self::Group(Attribute::Card) => {
                "Cards share a value if they are copies of one card.".into()
            }
            Self::Group(Attribute::Rank) if deck.jokers() > 0 => {
                "The cards outside the suits share a rank with each other alone, and by rank they \
                 go first."
                    .into()
            }
            Self::Group(Attribute::Colour) => {
                "The second and third suits are red. All other cards, jokers too, are black, and \
                 black goes first."
                    .into()
            }
            Self::Group(Attribute::Parity) => {
                "A card's parity is that of its number. Odd goes before even.".into()
            }
            Self::Order(Order::Gap) => format!(
                "A card's gap is the least number of steps up to it from another card of the hand, \
                 where the number after {cards} is 1 again."
            ),
            Self::Order(Order::SuitGap) => format!(
                "A card's gap is the least number of ranks up to it from another card of its suit \
                 in the hand, where the rank after {cycle} is 1 again. With no such card it is {cycle}."
            ),
            _ => return None,
        })
    }
}

impl Program {
    /// The numbers that take any working out, each once.
    fn worked_numbers(&self) -> impl Iterator<Item = Number> {
        self.numbers().filter(|number| number.terms().next().is_some()).unique()
    }

    /// The letter that stands for `number`, or the constant that it is.
    pub(super) fn name(&self, number: Number) -> String {
        match self.worked_numbers().position(|other| other == number) {
            Some(nth @ 0..7) => "TUVWXYZ"[nth..=nth].into(),
            Some(nth) => format!("T{}", nth + 1),
            None => number.plus.to_string(),
        }
    }

    fn pick_phrase(&self, Pick(list, number): Pick) -> String {
        match (list.order, list.then, number == Number::constant(0)) {
            (Order::Up, None, true) => format!("the lowest of {}", list.filter.phrase()),
            (Order::Down, None, true) => format!("the highest of {}", list.filter.phrase()),
            _ => format!("the card at position {} among {}", self.name(number), list.phrase()),
        }
    }

    pub(super) fn test_phrase(&self, test: Test) -> String {
        match test {
            Test::Count(Filter::Shared(by), 0) => format!("no two cards share a {}", by.noun()),
            Test::Count(Filter::Shared(Attribute::Card), 2) => {
                "the hand has one pair and no more".into()
            }
            Test::Count(Filter::Shared(by), count) => {
                format!("exactly {count} cards share their {} with another", by.noun())
            }
            Test::Count(Filter::OneEach(by), count) => {
                format!("the number of different {}s is {count}", by.noun()).replace("tys", "ties")
            }
            Test::Count(filter, count) => {
                format!("there are exactly {count} of {}", filter.phrase())
            }
            Test::Lands(pick, Filter::Shared(attribute)) => {
                format!("{} shares its {} with another", self.pick_phrase(pick), attribute.noun())
            }
            Test::Lands(pick, filter) => {
                format!("{} is one of {}", self.pick_phrase(pick), filter.phrase())
            }
            Test::Below { number, modulus, bound } => {
                format!("{} divided by {modulus} leaves less than {bound}", self.name(number))
            }
        }
    }

    fn selection_phrase(&self, selection: &Selection, hidden: usize) -> String {
        let first = self.pick_phrase(selection.first);
        let again = selection
            .later
            .map_or("do the same".into(), |later| format!("hide {}", self.pick_phrase(later)));
        match hidden {
            1 => format!("hide {first}"),
            _ => format!(
                "hide {first}; then, as if the cards that are left were the hand, {again}, until \
                 {hidden} are hidden"
            ),
        }
    }

    /// What to hide, a sentence to a step.
    pub(crate) fn sentences(&self, rules: &Rules) -> Vec<String> {
        if rules.chooser() == Chooser::Audience {
            return vec!["Hide what the audience has picked.".into()];
        }
        let numbers = self.worked_numbers().map(|number| {
            let notation = ["K times X", ", plus ", "X, divided by K and rounded down"];
            format!("Let {} be {}.", self.name(number), number.formula(notation, Total::phrase))
        });
        let cases = self.selections().enumerate().map(|(nth, selection)| {
            let selection = self.selection_phrase(selection, rules.hidden());
            let tests =
                |case: &Case| case.when.iter().map(|&it| self.test_phrase(it)).join(", and ");
            match (nth, self.cases.get(nth).map(tests)) {
                (0, None) => format!("H{}.", &selection[1..]),
                (0, Some(tests)) => format!("If {tests}, {selection}."),
                (_, Some(tests)) => format!("Otherwise, if {tests}, {selection}."),
                (_, None) => format!("Otherwise {selection}."),
            }
        });
        let fallback = self.picks().any(|pick| pick.0.may_be_empty(rules));
        let fallback = fallback.then(|| "Where there are no such cards, use all the cards.".into());
        chain!(numbers, cases, fallback).collect()
    }

    /// Whether the sentences speak of positions.
    pub(crate) fn counts_positions(&self) -> bool {
        self.picks().any(|pick| self.pick_phrase(pick).contains("position"))
    }

    /// All that it looks at.
    pub(super) fn features(&self) -> BTreeSet<Feature> {
        let mut features = self.picks().map(|pick| Feature::Order(pick.0.order)).collect_vec();
        let mut filters = self.picks().flat_map(|pick| pick.0.filters()).collect_vec();
        for test in self.tests() {
            if let Test::Count(filter, _) | Test::Lands(_, filter) = test {
                filters.push(filter);
            }
        }
        for Term(_, total) in self.numbers().flat_map(Number::terms) {
            if let Total::Sum(measure, filter) = total {
                features.push(Feature::Measure(measure));
                filters.push(filter);
            }
        }
        features.extend(filters.into_iter().filter_map(Filter::attribute).map(Feature::Group));
        features.into_iter().flat_map(|it| successors(Some(it), |it| it.basis())).collect()
    }

    /// Whether the assistant needs to know each card's number in the deck.
    pub(crate) fn reads_numbers(&self) -> bool {
        self.features().contains(&Feature::Measure(Measure::Number))
    }

    /// The order of the cards, and the meaning of each term that the sentences use.
    pub(crate) fn glossary(&self, deck: &Deck) -> Vec<String> {
        let by = agreed::comparison(deck, &Convention::default());
        let order = match (deck.suits(), deck.jokers()) {
            (None, _) => format!("the cards have the numbers 1 to {}", grouped(&deck.len())),
            (_, 0) => format!("cards go {by}"),
            _ => format!("cards go {by}. The cards outside the suits form one of their own"),
        };
        let meanings = self.features().into_iter().filter_map(|feature| feature.meaning(deck));
        let positions = self.counts_positions().then(|| POSITIONS.into());
        chain!([format!("From low to high, {order}.")], meanings, positions).collect()
    }
}
