//! The arithmetic of both players.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::cards::Card;
use crate::combinatorics::binomial;
use crate::rules::{
    Answer, Capacity, Cards, Chooser, Laid, Message, Play, Rules, ShownSet, Situation, cards,
    methods,
};
use crate::strategy::constructions::Convention;
use crate::strategy::constructions::order::{Numbers, Order};
use crate::strategy::constructions::shared::{hand, last_that};
use crate::{Error, Result};

/// The strategy that lets the sum of the hand pick the hidden card.
///
/// In a row it always wins on up to k! + k − 1 cards, where k is the hand size: 124 for five. No
/// face-up strategy does better, in a circle, with orientations or with an extra value either.
///
/// ```
/// use cardtrick::rules::Rules;
/// use cardtrick::strategy::{Convention, Strategy, Sum};
///
/// let with_a_coin = Rules::builder().extra(2).build()?;
/// let sum = Sum::new(&with_a_coin, &Convention::default())?;
/// assert_eq!(sum.reach(), Some(64_u32.into()));
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub type Sum = Indexed<true>;

/// The strategy whose layout is the number of the hidden card among those not shown.
///
/// It needs no say in what is hidden, so it plays when the audience chooses. In a row it then wins
/// on up to (k − 1)! + k − 1 cards, where k is the hand size: 28 for five, which is the limit.
///
/// ```
/// use cardtrick::rules::{Chooser, Rules};
/// use cardtrick::strategy::{Convention, Direct, Strategy};
///
/// let rules = Rules::builder().deck(28).chooser(Chooser::Audience).build()?;
/// assert_eq!(Direct::new(&rules, &Convention::default())?.reach(), Some(28_u32.into()));
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub type Direct = Indexed<false>;

/// [`Sum`] or [`Direct`].
#[derive(Clone, Debug)]
pub struct Indexed<const BY_SUM: bool> {
    pub(super) rules: Rules,
    pub(super) order: Order,
    /// k for the sum rule, and otherwise 1.
    pub(super) modulus: u64,
    /// C(d − s, h)
    pub(super) sets: u64,
    /// The modulus times A, or as many of those as fit in 64 bits. Every secret that can be sent is
    /// below it.
    pub(super) secrets: u64,
    /// W
    pub(super) stride: u64,
}

/// The assistant's arithmetic, in the numbers of the cards from low to high.
pub(super) struct Choice {
    pub(super) shown: Numbers,
    pub(super) hidden: Numbers,
    pub(super) indices: Numbers,
    /// n
    pub(super) secret: u64,
}

impl<const BY_SUM: bool> Indexed<BY_SUM> {
    /// The strategy for `rules`. It makes full use of a circle, a gap, orientations, guesses and an
    /// extra value, and none of face-down cards. Against a heckler its arrangements are the words of
    /// a code. [`Direct`] also hides several cards, which are the audience's or else the lowest. Any
    /// other variation is refused.
    pub fn new(rules: &Rules, convention: &Convention) -> Result<Self> {
        let (method, modulus, answers) = match BY_SUM {
            true => (&methods::SUM, rules.hand() as u64, "‹deck› times ‹extra› is"),
            false => (&methods::DIRECT, 1, "the answers to one layout are"),
        };
        rules.admitted_by(method)?;
        rules.check_playable()?;
        let rules = convention.fit(rules);
        let order = Order::new(rules.deck(), convention)?;
        let sets = binomial(&(rules.deck().size() - rules.shown()), rules.hidden()).to_u64();
        let Some(sets) = sets.filter(|sets| sets.checked_mul(rules.extra()).is_some()) else {
            return Err(Error::TooBig(format!(
                "too big: {answers} past the limit of 2^64 for {}; `decide` answers for any size",
                method.name
            )));
        };
        let secrets = (Capacity::most(&rules) * modulus).to_u64().unwrap_or(u64::MAX);
        // The sum rule gives each value an equal share of the secrets. But guesses run through
        // consecutive secrets, which must then leave no holes.
        let is_shared = BY_SUM && rules.guesses() == 1;
        let stride = if is_shared { sets.max(secrets / rules.extra()) } else { sets };
        Ok(Self { rules, order, modulus, sets, secrets, stride })
    }

    /// Whether it plays as under `Convention::default()`.
    pub(crate) fn has_default_convention(&self) -> bool {
        self.order.is_default()
    }

    /// The largest deck whose secrets can all be sent.
    pub(super) fn largest_deck(&self) -> Option<BigUint> {
        let (rules, secrets) = (&self.rules, Capacity::most(&self.rules) * self.modulus);
        let fits = |unshown: &BigUint| binomial(unshown, rules.hidden()) * rules.extra() <= secrets;
        let mut unshown = Some(BigUint::from(rules.hidden())).filter(fits)?;
        for bit in (0..secrets.bits()).rev() {
            let more = &unshown + (BigUint::from(1_u32) << bit);
            if fits(&more) {
                unshown = more;
            }
        }
        Some(unshown + rules.shown())
    }

    #[inline]
    pub(super) fn choose(&self, situation: &Situation) -> Option<Choice> {
        // The hand is cut down to the shown cards. With the modulus 1, the lowest are hidden.
        let mut shown = self.order.ascending(hand(&self.rules, situation)?);
        let shift = self.stride * situation.extra;
        let place = ((total(&shown) + shift % self.modulus) % self.modulus) as usize;
        let hidden = match self.rules.chooser() {
            Chooser::Audience => self.order.ascending(&situation.picked().collect::<Cards>()),
            Chooser::Assistant => shown[place..][..self.rules.hidden()].iter().copied().collect(),
        };
        shown.retain(|number| !hidden.contains(number));
        let index = |&number: &u32| number - shown.partition_point(|&other| other < number) as u32;
        let indices: Numbers = hidden.iter().map(index).collect();
        let set: u64 = indices.iter().zip(1..).map(|(&index, size)| sets_below(index, size)).sum();
        let secret = set + shift;
        (hidden.len() == self.rules.hidden()).then_some(Choice { shown, hidden, indices, secret })
    }

    /// The play that sends the secret of `choice`, if there is an arrangement for it.
    #[inline]
    pub(super) fn lay(&self, Choice { shown, hidden, secret, .. }: &Choice) -> Option<Play> {
        let arrangement = (*secret < self.secrets).then(|| secret / self.modulus)?;
        let layout = arrangement / self.rules.guesses();
        let numbers = ShownSet::new(&self.rules, &cards(shown), None).layout(layout)?;
        let message = renamed(&numbers, |number| self.order.card(number.0));
        Play::new(&self.order.cards(hidden), self.rules.seen(message)).ok()
    }

    /// The numbers of the cards of `message` from low to high, if some hand can show it and all of
    /// them are face up.
    #[inline]
    pub(super) fn shown(&self, message: &Message) -> Option<Numbers> {
        let faces: Cards = message.cards().collect();
        let is_whole = faces.len() == self.rules.shown() && self.rules.can_show(message);
        is_whole.then(|| self.order.ascending(&faces))
    }

    /// The secret that `message`, with the cards `shown`, carries for its `nth` guess.
    #[inline]
    pub(super) fn secret(&self, message: &Message, shown: &[u32], nth: u64) -> Option<u64> {
        let guesses = Some(self.rules.guesses()).filter(|&guesses| nth < guesses)?;
        let numbers = renamed(message, |card| Card(self.order.number(card)));
        let layout = ShownSet::new(&self.rules, &cards(shown), None).number(&numbers, u64::MAX)?;
        let (arrangement, sum) = (layout.checked_mul(guesses)?.checked_add(nth)?, total(shown));
        arrangement.checked_mul(self.modulus)?.checked_add(sum.next_multiple_of(self.modulus) - sum)
    }

    /// The indices, from low to high, of the set of that `number`.
    #[inline]
    pub(super) fn indices(&self, mut number: u64) -> Numbers {
        let mut end = self.rules.deck().len() - self.rules.shown() as u32;
        let mut indices = Numbers::new();
        for size in (2..=self.rules.hidden() as u32).rev() {
            end = last_that(end, |index| sets_below(index, size) <= number);
            number -= sets_below(end, size);
            indices.push(end);
        }
        indices.push(number as u32);
        indices.reverse();
        indices
    }

    /// What `secret` names among the cards not `shown`, if anything.
    #[inline]
    pub(super) fn answer(&self, shown: &[u32], secret: u64) -> Option<Answer> {
        let (set, value) = (secret % self.stride, secret / self.stride);
        if set >= self.sets || value >= self.rules.extra() {
            return None;
        }
        let past_shown = |index| shown.iter().fold(index, |at, &card| at + u32::from(card <= at));
        let hidden: Numbers = self.indices(set).into_iter().map(past_shown).collect();
        Answer::new(&self.order.cards(&hidden), value).ok()
    }
}

#[inline]
pub(super) fn total(numbers: &[u32]) -> u64 {
    numbers.iter().map(|&number| u64::from(number)).sum()
}

/// The sets of `size` indices below `index`, which the caller knows to fit.
#[inline]
fn sets_below(index: u32, size: u32) -> u64 {
    if size == 1 { index.into() } else { num_integer::binomial(index.into(), size.into()) }
}

/// `message` with each card replaced by what `rename` makes of it.
#[inline]
fn renamed(message: &Message, rename: impl Fn(Card) -> Card) -> Message {
    let place =
        |laid: &Laid| laid.card().map_or(*laid, |c| Laid::up(rename(c)).turned(laid.turn()));
    Message(message.places().iter().map(place).collect())
}
