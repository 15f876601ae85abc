//! The target that counts from the key round a cycle.

use super::cycles::{Cycles, Shape};
use super::parts::{Choice, Setting, Shown, Steps, Target, Words, Working};
use crate::cards::{Card, Notation};
use crate::rules::{Cards, Rules};
use crate::strategy::constructions::Direction;
use crate::strategy::recipe::steps;
use crate::strategy::{Finding, Step};

/// N names the card that lies N steps from the key on its cycle.
///
/// Of two cards on a cycle, one lies at most half way round from the other. So that is its span.
#[derive(Debug)]
pub(crate) struct CountOn {
    pub(super) cycles: Cycles,
    pub(crate) direction: Direction,
    hand: usize,
}

impl CountOn {
    pub(crate) fn new(rules: &Rules, cycles: Cycles, direction: Direction) -> Self {
        Self { cycles, direction, hand: rules.hand() }
    }

    /// The first of two things if it counts forwards, and otherwise the second.
    #[inline]
    pub(crate) fn either<T>(&self, forwards: T, backwards: T) -> T {
        if self.direction == Direction::Forwards { forwards } else { backwards }
    }

    /// The cycle of `card`, if it has one.
    #[inline]
    pub(crate) fn cycle(&self, card: Card) -> Option<u32> {
        self.cycles.spot(card).map(|(cycle, _)| cycle)
    }

    /// The number of cards on the cycle of `card`, if it has one.
    #[inline]
    pub(crate) fn length(&self, card: Card) -> Option<u64> {
        self.cycle(card).map(|cycle| self.cycles.len(cycle).into())
    }

    /// The steps from `key` to `hidden`, if they lie on one cycle.
    #[inline]
    pub(crate) fn distance(&self, key: Card, hidden: Card) -> Option<u64> {
        let ((cycle, key), (other, hidden)) = (self.cycles.spot(key)?, self.cycles.spot(hidden)?);
        let (from, to) = self.either((key, hidden), (hidden, key));
        let round = || self.cycles.len(cycle) - (from - to);
        (cycle == other).then(|| to.checked_sub(from).unwrap_or_else(round).into())
    }

    /// The choice that counts from `key` to `hidden`, if no earlier target takes numbers of that key.
    #[inline]
    pub(crate) fn choice(&self, key: Card, hidden: Card) -> Option<Choice> {
        Some(Choice { number: self.distance(key, hidden)?, hidden, key: Some(key) })
    }

    /// What the key and the hidden card share.
    fn noun(&self) -> &'static str {
        if self.cycles.shape == Shape::Suits { "suit" } else { "cycle" }
    }

    fn span_in_words(&self) -> String {
        let deck = &self.cycles.deck;
        let [suit, jokers] = [deck.suit_size(0), deck.jokers()].map(|cards| cards / 2);
        let is_even = deck.suit_size(deck.suits().unwrap_or(1) - 1) / 2 == suit;
        match (self.cycles.shape == Shape::Suits && is_even, deck.jokers()) {
            (true, 0) => suit.to_string(),
            (true, _) => format!("{suit} (but {jokers} if the key is a joker)"),
            (false, _) => {
                "half the length of the key's cycle (rounded down, and 0 if it has none)".into()
            }
        }
    }
}

impl Target for CountOn {
    fn name(&self) -> String {
        format!("count {} round {}", self.either("on", "back"), self.cycles.name)
    }

    #[inline]
    fn span(&self, shown: Shown<'_>) -> u64 {
        shown.key.and_then(|key| self.length(key)).unwrap_or(0) / 2
    }

    #[inline]
    fn card(&self, shown: Shown<'_>, number: u64) -> Option<Card> {
        let (cycle, place) = self.cycles.spot(shown.key?)?;
        let len = u64::from(self.cycles.len(cycle));
        let place = (u64::from(place) + self.either(number % len, len - number % len)) % len;
        self.cycles.card(cycle, place as u32)
    }

    #[inline]
    fn number(&self, shown: Shown<'_>, hidden: Card) -> Option<u64> {
        self.distance(shown.key?, hidden)
    }

    fn steps(&self, Setting { capacity, any_key }: Setting) -> Steps {
        let hand = self.hand as u64;
        // The guesser takes the key's place, a sum and its remainder. Beyond the suits, a place must
        // be turned back into a card, and a cycle that cannot be seen is looked up for each card.
        let (name, cycles) = match self.cycles.shape {
            Shape::Suits => (3, 0),
            Shape::Deck | Shape::Colours => (4, 0),
            _ => (5, hand),
        };
        let pairs = cycles + steps::sort(self.hand);
        let (seek, number) = if !any_key {
            // One more card is sorted in. Then come three places, two gaps, a remainder and a comparison.
            (cycles + hand - 1 + 7, 0)
        } else if capacity >= u64::from(self.cycles.longest() / 2) {
            // Any pair will do: it takes two places, their difference, its remainder and a comparison.
            (if self.cycles.shape == Shape::Deck { 0 } else { pairs }, 5)
        } else {
            // Each card's place and its gap to the next are needed, and a comparison of that gap.
            (pairs + 3 * hand, 0)
        };
        Steps { seek, number, test: 3, name }
    }

    fn words(&self, Setting { capacity, any_key }: Setting) -> Words {
        let (noun, side) = (self.noun(), self.either("after", "before"));
        let most = capacity.min(u64::from(self.cycles.longest()) - 1);
        let most = if any_key { most.min((self.cycles.longest() / 2).into()) } else { most };
        let steps = if most > 1 { format!("1 to {most} steps") } else { "1 step".into() };
        let (far, near) = self.either(("later", "earlier"), ("earlier", "later"));
        let of = if self.cycles.shape == Shape::Deck { "" } else { &format!(" of one {noun}") };
        let (seek, hide) = match any_key {
            true => (
                format!("two cards{of}, one of them {steps} {side} the other round the cycle"),
                format!(
                    "Hide the {far} one. The {near} one is the key, and N is the number of steps."
                ),
            ),
            false => (
                format!(
                    "a card that, once hidden, would lie {steps} {side} the key round the cycle"
                ),
                "Hide it. N is the number of steps.".into(),
            ),
        };
        let way = self.either("on", "back");
        Words {
            agreed: self.cycles.agreed(),
            numbered: matches!(self.cycles.shape, Shape::Deck | Shape::Stretches | Shape::Residues),
            seek,
            hide,
            name: format!("count N steps {way} from the key round its {noun}, and name the card"),
            span: Some(self.span_in_words()),
        }
    }

    fn working(&self, shown: Shown<'_>, number: u64, card: Card, names: &Notation) -> Working {
        let key = shown.key.unwrap_or(card);
        let spot = |card| self.cycles.spot(card).unwrap_or_default();
        let ((cycle, from), (_, to)) = (spot(key), spot(card));
        let pair = Finding::Hides(Cards::from_iter([key, card]));
        let (key, hidden, len) = (names.name(key), names.name(card), self.cycles.len(cycle));
        let (steps, side) = (
            format!("{number} step{}", if number == 1 { "" } else { "s" }),
            self.either("after", "before"),
        );
        let apart = format!("{hidden} is {steps} {side} {key}.");
        let counting = format!(
            "Counting {steps} {} from {key} gives {hidden}{}.",
            self.either("on", "back"),
            if shown.cards.contains(&card) { ", which is already on the table" } else { "" }
        );
        let (found, narrowed, named) = if self.cycles.shape == Shape::Suits {
            let suit = Step::new(format!("{key} shows the suit.")).finding(Finding::Suit(cycle));
            let found =
                format!("{key} and {hidden} share a suit, and round its cycle of {len}, {apart}");
            (found, suit, counting)
        } else {
            let extent = self.cycles.extent(cycle, names);
            // The whole deck is numbered from 0, and the cards of any other cycle from 1.
            let first = u32::from(self.cycles.shape != Shape::Deck);
            let (from, to) = (from + first, to + first);
            let at = format!("{key} is card {from} on the cycle of {len} from {extent}");
            let found = format!("{at}, and {hidden} is card {to}. So {apart}");
            let within = self.cycles.indices(cycle).map(Finding::Within);
            let narrowed = Step::new(format!("{at}.")).finding(within);
            let sum = format!("{from} {} {number} leads to card {to}", self.either('+', '−'));
            (found, narrowed, format!("Round the cycle, {sum}. {counting}"))
        };
        let found = Step::new(found).finding(pair);
        Working { found, narrowed: Some(narrowed), named: Step::new(named) }
    }

    fn code(&self) -> [String; 3] {
        let cycle = |otherwise: &str| {
            format!(
                "let cycle = cycle_of(key, {});\nif cycle == () {{ return {otherwise}; }}\n",
                self.cycles.code()
            )
        };
        let (sign, from) = (self.either("", "-"), "place_on(cycle, key.index)");
        [
            cycle("0") + "length(cycle) / 2",
            cycle("()") + &format!("card_at(cycle, mod({from} + {sign}n, length(cycle)))"),
            cycle("0")
                + "let place = place_on(cycle, hidden);\n"
                + &format!(
                    "if place == () {{ 0 }} else {{ mod({sign}(place - {from}), length(cycle)) }}"
                ),
        ]
    }
}
