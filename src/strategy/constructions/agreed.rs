//! What two performers agree on, in the words that recipes share.

use itertools::Itertools;

use super::code::Code;
use super::order::Order;
use super::{Convention, OrderBy};
use crate::Result;
use crate::cards::{Card, Deck, Notation};
use crate::rules::{Cards, Heckler, Laid, Layout, Message, Rules, ShownSet};

/// The most layouts that are listed where a sum can take the place of the list.
const SHORT_LIST: u64 = 24;
/// The most that are listed at all.
const LONG_LIST: u64 = 720;

/// The most ranks that are named one by one.
pub(super) const MOST_RANKS: u32 = 16;

/// How the indices of several hidden cards make one number.
pub(crate) const SEVERAL_INDICES: &str = "Indices u < v < … have the number C(u,1) + C(v,2) + …. To \
    undo that, take for the last the largest whose term fits, and go on with the rest.";

/// How cards compare: `by rank (ace low), then by suit (C < D < H < S)`.
pub(crate) fn comparison(deck: &Deck, convention: &Convention) -> String {
    Order::new(deck, convention)
        .map_or_else(|fault| fault.to_string(), |order| compared(deck, &order))
}

/// The same as a sentence.
pub(super) fn comparing(deck: &Deck, order: &Order) -> String {
    format!("Cards compare {}.", compared(deck, order))
}

pub(super) fn compared(deck: &Deck, order: &Order) -> String {
    let notation = Notation::new(deck);
    let Some(suits) = notation.lettered_suits() else {
        return if order.is_default() { "by number" } else { "as the flags say" }.into();
    };
    let suits = (0..suits).sorted_by_key(|&suit| deck.card(suit, 0).map(|card| order.number(card)));
    let suit = format!("suit ({})", suits.map(|suit| deck.suit_letter(suit)).join(" < "));
    let size = deck.suit_size(0);
    let ranks = || order.ranks(size).map(|rank| deck.rank_name(rank));
    let rank = match (deck.ranks(), order.ranks(size).next()) {
        (None, Some(0)) => "ace low".into(),
        (None, Some(1)) => "ace high".into(),
        _ if size <= MOST_RANKS => ranks().join(" "),
        _ => format!("{} … {}", ranks().take(3).join(" "), ranks().next_back().unwrap_or_default()),
    };
    let rank = format!("rank ({rank})");
    let jokers = match deck.jokers() {
        0 => "",
        _ if deck.has_trumps() => ", with the trumps and then the fool highest",
        _ => ", with jokers highest",
    };
    match order.first() {
        OrderBy::Rank => format!("by {rank}, then by {suit}{jokers}"),
        OrderBy::Suit => format!("by {suit}, then by {rank}{jokers}"),
    }
}

/// The cards of `deck` from low to high.
pub(crate) fn ascending(deck: &Deck, convention: &Convention) -> Result<Vec<Card>> {
    let order = Order::new(deck, convention)?;
    Ok((0..deck.len()).map(|number| order.card(number)).collect())
}

/// How the cards are numbered from 0.
pub(super) fn numbered(deck: &Deck, order: &Order) -> String {
    let (notation, last) = (Notation::new(deck), deck.len() - 1);
    if notation.lettered_suits().is_none() && order.is_default() {
        return format!("A card's number counts from 0 for the lowest to {last} for the highest.");
    }
    let is = |number| format!("{} is {number}", notation.name(order.card(number)));
    format!(
        "Cards compare {}. A card's number counts from 0 in that order: {}.",
        compared(deck, order),
        [0, 1, deck.suits().unwrap_or(0), last]
            .into_iter()
            .filter(|&n| n <= last)
            .unique()
            .map(is)
            .join(", ")
    )
}

/// Which layout of different cards carries which number from 0, as [`ShownSet`] has them.
pub(crate) fn layouts(rules: &Rules) -> Vec<String> {
    let (shown, base, heckler) = (rules.shown(), rules.orientations(), rules.heckler());
    let cards: Cards = (0..shown as u32).map(Card).collect();
    let set = ShownSet::new(rules, &cards, None);
    let (circle, gap) = (rules.layout() == Layout::Circle, rules.layout() == Layout::Gap);
    let mut lines =
        Vec::from_iter(circle.then(|| "Read the circle round from its lowest card.".into()));
    let key =
        format!("With 1 for the lowest card shown{}", if gap { " and ? for a back" } else { "" });
    let listed = |count: u64| {
        let entry = |number| Some(format!("{}={number}", pattern(&set.layout(number)?)));
        (0..count).filter_map(entry).join(", ")
    };
    if heckler != Heckler::None {
        lines.push(match set.count(usize::MAX) as u64 {
            count @ ..=LONG_LIST => {
                format!("{key}, these layouts are used, each with its number:\n{}", listed(count))
            }
            count => format!("A code of {count} layouts is used, too many to list here."),
        });
        lines.push(
            "The guesser takes the one of them that the heckler could have made into the one seen."
                .into(),
        );
        return lines;
    }
    let (orders, arrangements) = (set.orders(), set.arrangements());
    let noun = if base > 1 { "arrangement" } else { "layout" };
    if arrangements <= SHORT_LIST {
        lines.push(format!("{key}, each {noun} has a number:\n{}", listed(arrangements)));
    } else {
        match circle {
            true => lines.extend(long_orders(shown - 1, 0, &format!("{noun} of the other cards"))),
            false if gap => lines.extend(self::orders(shown, 0, &Code::default())),
            false => lines.extend(long_orders(shown, 0, noun)),
        }
        let firsts = (0..arrangements / orders).take(LONG_LIST as usize).map(|nth| nth * orders);
        let mut backs = firsts.filter_map(|adds| {
            let layout = set.layout(adds)?;
            let places =
                layout.places().iter().map(|laid| if laid.card().is_some() { 'x' } else { '?' });
            Some(format!("{}={adds}", String::from_iter(places)))
        });
        let sum = "is that of the order of the faces, plus what the places of the backs (?) add";
        lines.extend(gap.then(|| format!("The number of the {noun} {sum}:\n{}", backs.join(", "))));
    }
    lines.extend((base > 1).then(|| format!(
        "Read how the faces are turned as the digits of a number in base {base}, the last card's \
         being the units. The layout's number is its arrangement's plus {arrangements} times that."
    )));
    lines
}

/// Which order of `cards` stands for which number, counted from `first`.
pub(super) fn orders(cards: usize, first: u64, code: &Code) -> Vec<String> {
    let count: u64 = (1..=cards as u64).product();
    if count > SHORT_LIST {
        return long_orders(cards, first, "order").into();
    }
    let key = match cards {
        2 => "L for low and H for high",
        3 => "L, M and H for low, middle and high",
        _ => "1 for the lowest card",
    };
    let entries = (0..count).map(|value| format!("{}={}", code.word(cards, value), value + first));
    vec![format!("With {key}, each order has a number:\n{}", { entries }.join(", "))]
}

/// The number of an order by arithmetic, and the way back.
fn long_orders(cards: usize, first: u64, noun: &str) -> [String; 2] {
    let weights = (1..cards as u64).rev().map(|rest| (1..=rest).product::<u64>()).join(", ");
    let (plus, minus) = if first == 0 { ("", "") } else { (", and add 1", "take 1 away and ") };
    [
        format!(
            "For the number of the {noun}, count for each card but the last how many lower cards \
             come after it. Multiply these counts by {weights} in turn, and add them up{plus}."
        ),
        format!(
            "For the {noun} of a number, {minus}divide by {weights} in turn, going on with the \
             remainder. Each quotient says how many of the lowest cards still held to pass over \
             for the next place."
        ),
    ]
}

/// A layout of the cards 0, 1, 2 … as a word: `21?3`, or `2:1-1` if a card is turned.
fn pattern(layout: &Message) -> String {
    let place = |laid: &Laid| {
        let face = laid.card().map_or("?".into(), |card| (card.0 + 1).to_string());
        if laid.turn() == 0 { face } else { format!("{face}:{}", laid.turn()) }
    };
    let places = layout.places().iter().map(place).collect_vec();
    places.join(if places.iter().all(|place| place.len() == 1) { "" } else { "-" })
}
