//! Mulcahy's trick: Cheney's cycles, with the steps carried by which cards lie face down.
//!
//! With s cards shown in R orientations, the last R^s cards of the deck are special, and a row of
//! backs names one. The others are cut, in deck order, into s runs, each closed into a cycle. A
//! hand with no special card has two cards in one cycle. The leftmost face-up card is the earlier
//! one, and the rest of the layout gives the steps to the later one: first the layouts with one
//! card up, then those with two, and so on. There are m = R^s · Σ C(s, i) · (i − 1)! of them, over
//! i = 1..=s, so a cycle may have 2m + 1 cards.

use std::sync::Arc;

use arrayvec::ArrayVec;
use itertools::chain;
use num_bigint::BigUint;
use num_traits::Pow;

use super::Direction;
use super::keyed::{
    Backs, Channel, Choice, CountOn, Cycles, Key, KeyRule, Keyed, Reading, Special, Turns,
};
use crate::Result;
use crate::cards::Card;
use crate::combinatorics::{binomial, factorial};
use crate::rules::{MAX_HAND, Rules};
use crate::strategy::face_down::{check_rules, special_count};

/// Mulcahy's face-down construction, which reaches 4, 15, 52 and 197 cards for hands of 2 to 5
/// (OEIS A371217), and more with orientations.
///
/// ```
/// use cardtrick::rules::Rules;
/// use cardtrick::strategy::{Mulcahy, Strategy};
///
/// let rules = Rules::builder().hand(4).face_down(true).build()?;
/// assert_eq!(Mulcahy::new(&rules)?.reach(), Some(52_u32.into()));
/// # Ok::<(), cardtrick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mulcahy {
    keyed: Keyed,
    counting: Arc<CountOn>,
    /// The cards that are not special.
    cycled: u32,
}

impl Mulcahy {
    /// The construction under `rules`, which must allow cards face down. On a deck beyond its reach
    /// it plays the hands that it can.
    pub fn new(rules: &Rules) -> Result<Self> {
        check_rules("mulcahy", rules)?;
        let (shown, specials) = (rules.shown(), special_count(rules));
        let turns = (rules.orientations() > 1).then(|| Arc::new(Turns::new(rules, shown)) as _);
        let digits = chain!([Arc::new(Backs::new(rules, true)) as _], turns).collect();
        let channel = Channel::new(rules, Default::default(), Key::FIRST, digits);
        let cycled = rules.deck().len() - specials;
        let cycles = Cycles::stretches(rules.deck(), shown as u32, cycled);
        let counting = Arc::new(CountOn::new(rules, cycles, Direction::Forwards));
        let special = Arc::new(Special::new(rules, specials, true));
        Ok(Self { keyed: Keyed::new(channel, vec![special, counting.clone()]), counting, cycled })
    }

    /// The largest deck on which it always wins with `shown` cards laid in `orientations` ways.
    pub(crate) fn largest_deck(shown: usize, orientations: u32) -> BigUint {
        let turnings = Pow::pow(BigUint::from(orientations), shown);
        let patterns: BigUint =
            (1..=shown).map(|up| binomial(&shown.into(), up) * factorial(up - 1)).sum();
        (patterns * &turnings * 2_u32 + 1_u32) * shown + turnings
    }
}

impl KeyRule for Mulcahy {
    fn keyed(&self) -> &Keyed {
        &self.keyed
    }

    /// The highest card if it is special, or else the first two that are nearest on a cycle.
    fn choose(&self, hand: &[Card]) -> Option<Choice> {
        let hidden = *hand.last()?;
        if let Some(number) = hidden.0.checked_sub(self.cycled) {
            return Some(Choice { number: u64::from(number) + 1, hidden, key: None });
        }
        let cycles: ArrayVec<_, MAX_HAND> =
            hand.iter().map(|&it| (self.counting.cycle(it), it)).collect();
        let runs = cycles.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1);
        let pairs = runs.flat_map(|run| run.iter().zip(run[1..].iter().chain(run)));
        let choices = pairs.filter_map(|(key, hidden)| self.counting.choice(key.1, hidden.1));
        choices
            .min_by_key(|it| it.number)
            .filter(|it| it.number <= self.keyed.channel.capacity(true))
    }

    fn refusal(&self, reading: &Reading) -> Option<String> {
        if reading.faces.iter().any(|card| card.0 >= self.cycled) {
            return Some("A special card never lies face up.".into());
        }
        let (steps, length) = (reading.number, self.counting.length(reading.row.key?)?);
        (steps >= length)
            .then(|| format!("{steps} steps go all the way round a cycle of {length}."))
    }

    fn largest(&self) -> Option<BigUint> {
        Some(Self::largest_deck(self.keyed.rules().shown(), self.keyed.rules().orientations()))
    }
}
