//! Which order of a few cards stands for which number of steps.

use std::collections::BTreeSet;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::combinatorics::{nth_order, order_rank};
use crate::words::quoted;

/// The most cards in a word of a listed code: each has a digit.
const LONGEST_WORD: usize = 9;

/// Orders are known by their lexicographic rank, and stand for values from 0. Unless they are listed,
/// the value is the rank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code {
    /// The number of cards in each word, if the code is listed.
    pub(super) cards: Option<usize>,
    /// The order for each value.
    orders: Vec<u64>,
}

impl Code {
    /// The code that `text` lists, or else what is wrong with it.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let text = text.nfkc().collect::<String>().to_uppercase();
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let Some(cards) = words.clone().next().map(|word| word.chars().count()) else {
            return Err("it is empty; the default is \"LMH LHM MLH MHL HLM HML\"".into());
        };
        let mut orders = Vec::new();
        for word in words {
            let Some(order) = read_word(word).filter(|order| order.len() == cards) else {
                return Err(format!(
                    "{} is not an order of {cards} cards; write words such as LHM or 132, all of \
                     one length and at most {LONGEST_WORD} long",
                    quoted(word)
                ));
            };
            orders.push(order_rank(&order));
        }
        if let Some(&order) = orders.iter().duplicates().next() {
            return Err(format!("{} stands for two numbers", word(cards, order)));
        }
        let (needed, listed) = ((1..=cards as u64).product(), BTreeSet::from_iter(&orders));
        if let Some(missing) = (0..needed).find(|order| !listed.contains(order)) {
            let missing = word(cards, missing);
            return Err(format!("{cards} cards have {needed} orders, and {missing} is missing"));
        }
        Ok(Self { cards: Some(cards), orders })
    }

    /// Whether the words are in dictionary order.
    pub(super) fn is_default(&self) -> bool {
        self.orders.is_sorted()
    }

    #[inline]
    pub(super) fn order(&self, value: u64) -> u64 {
        self.cards.map_or(value, |_| self.orders[value as usize])
    }

    #[inline]
    pub(super) fn value(&self, order: u64) -> u64 {
        self.orders.iter().position(|&it| it == order).map_or(order, |value| value as u64)
    }

    /// The order of so many `cards` that stands for `value`, as a word.
    pub(super) fn word(&self, cards: usize, value: u64) -> String {
        word(cards, self.order(value))
    }
}

/// The letters for low, middle and high, where they are enough for `cards` cards.
fn letters(cards: usize) -> Option<&'static str> {
    match cards {
        2 => Some("LH"),
        3 => Some("LMH"),
        _ => None,
    }
}

/// The order that `word` spells, if it uses each letter or digit once.
fn read_word(word: &str) -> Option<Vec<usize>> {
    let spelt = |alphabet: &str| word.chars().map(|c| alphabet.find(c)).collect::<Option<Vec<_>>>();
    let order = letters(word.len()).and_then(spelt).or_else(|| spelt("123456789"))?;
    order.iter().copied().sorted().eq(0..order.len()).then_some(order)
}

/// Order number `order` of `cards` cards as a word: `LHM`, or `1243` with 1 the lowest.
pub(super) fn word(cards: usize, order: u64) -> String {
    let mut places = (0..cards).collect_vec();
    nth_order(&mut places, order);
    match letters(cards) {
        Some(letters) => places.iter().map(|&i| &letters[i..=i]).collect(),
        None => places.iter().map(|i| i + 1).join(if cards > LONGEST_WORD { "-" } else { "" }),
    }
}
