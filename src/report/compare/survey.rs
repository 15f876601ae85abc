//! One parallel pass over every situation, counting what the measures need.
//!
//! With copies, situations are not equally likely, but those with the same pattern of repeats and
//! the same pick are. The pass keeps plain counts for each such kind and weighs them at the end.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::events::{Counts, Event, Look};
use super::used::UsedMessages;
use crate::kernels::survey::SurveyKernel;
use crate::rules::{Answer, Layout, Message, Play, Rules, Situation, Situations};
use crate::strategy::{Convention, Cyclic, Strategy};
use crate::verify::{Replay, round};
use crate::{Control, Result};

/// The situations that a thread takes at a time.
const CHUNK: u64 = 1 << 15;

/// The most suits for which pairs of suits are counted.
const MAX_SUITS: u32 = 256;

/// What is to be counted for one strategy.
pub(super) struct Survey<'a> {
    pub(super) strategy: &'a dyn Strategy,
    pub(super) rules: &'a Rules,
    pub(super) by_suit: bool,
    pub(super) cyclic: Option<Cyclic>,
    pub(super) used: Option<UsedMessages>,
    /// The neighbouring pairs of places in a layout.
    pub(super) pairs: usize,
}

/// For each event that happens, the number of equally likely deals in which it does.
pub(super) type Totals = BTreeMap<Event, BigUint>;

/// For each shape of situation and each weight of the user's, the deals of one such and the counts.
type Kinds = FxHashMap<(u64, u64), (BigUint, Counts)>;

impl<'a> Survey<'a> {
    /// Refuses at once a survey that is past a limit.
    pub(super) fn new(
        strategy: &'a dyn Strategy,
        convention: &Convention,
        control: &Control,
    ) -> Result<Self> {
        let rules = strategy.rules();
        rules.check_playable()?;
        control
            .limits()
            .check_hands(&rules.hands(), "`verify` with ‹sample› estimates a win rate")?;
        let (in_row, suits) = (rules.layout() != Layout::Circle, rules.deck().suits());
        // No other part of a convention changes which cards cyclic can hide.
        let convention = Convention::default().direction(convention.direction);
        let shares_messages = rules.face_down() || rules.guesses() > 1 || rules.changes_guesser();
        Ok(Self {
            strategy,
            rules,
            by_suit: in_row && rules.hidden() == 1 && suits.is_some_and(|suits| suits <= MAX_SUITS),
            cyclic: suits.and_then(|_| Cyclic::new(rules, &convention).ok()),
            used: shares_messages.then(|| UsedMessages::new(rules, control)).transpose()?,
            // A guesser of the user's names no cards, so there is no telling whether a slip is noticed.
            pairs: if rules.changes_guesser() {
                0
            } else {
                rules.places() - usize::from(in_row || rules.shown() == 1)
            },
        })
    }

    /// The same survey on many hands at once, if the strategy has a kernel for it.
    pub(super) fn kernel(&self) -> Option<SurveyKernel<'a>> {
        SurveyKernel::new(self.strategy, self.by_suit, self.cyclic.as_ref())
    }

    /// Counts through `kernel`, or else a situation at a time. `replay` is the strategy's, and spares
    /// checking each play again if all were won.
    pub(super) fn run(
        &self,
        kernel: Option<&SurveyKernel>,
        replay: &Replay,
        control: &Control,
    ) -> Result<Totals> {
        let situations = Situations::new(self.rules)?;
        let (hands, all_won) = (situations.len(), replay.wins() == replay.hands());
        control.begin("measuring", hands);
        let chunks = (0..hands.div_ceil(CHUNK)).into_par_iter();
        let kinds = chunks
            .try_fold(Kinds::default, |mut kinds, chunk| {
                let range = chunk * CHUNK..hands.min((chunk + 1) * CHUNK);
                if let Some(kernel) = kernel {
                    let counts = self.counts(&mut kinds, &situations.get(range.start))?;
                    kernel.count(&situations, range.clone(), counts);
                } else {
                    situations.try_for_each(range.clone(), |situation| {
                        if let Some(play) = &mut self.strategy.encode(situation)?
                            && (all_won || round::fault(self.strategy, situation, play)?.is_none())
                        {
                            self.count(situation, play, self.counts(&mut kinds, situation)?)?;
                        }
                        Ok(())
                    })?;
                }
                control.advance(range.end - range.start).map(|()| kinds)
            })
            .collect::<Result<Vec<_>>>()?;
        let mut totals = Totals::new();
        for (deals, counts) in kinds.into_iter().flat_map(Kinds::into_values) {
            for (event, count) in counts.0 {
                *totals.entry(event).or_default() += &deals * count;
            }
        }
        totals.retain(|_, deals| *deals != BigUint::ZERO);
        Ok(totals)
    }

    #[inline]
    fn counts<'k>(&self, kinds: &'k mut Kinds, situation: &Situation) -> Result<&'k mut Counts> {
        let shape = if self.rules.copies() == 1 { 0 } else { situation.shape() };
        let own = self.rules.own_weight(situation)?;
        let new = || (self.rules.weight(situation) * own, Counts::default());
        Ok(&mut kinds.entry((shape, own)).or_insert_with(new).1)
    }

    #[inline]
    fn count(&self, situation: &Situation, play: &mut Play, counts: &mut Counts) -> Result<()> {
        let (deck, hidden) = (self.rules.deck(), play.hidden[0]);
        counts.add(Event::Won, 1);
        if self.by_suit {
            let first = (Look::FirstFace, play.message.cards().next());
            let places =
                (0..).zip(play.message.places()).map(|(at, laid)| (Look::Place(at), laid.card()));
            // With no backs, the first place holds the first face.
            let has_backs = self.rules.face_down() || self.rules.layout() == Layout::Gap;
            for (look, card) in std::iter::once(first).chain(places.skip(usize::from(!has_backs))) {
                counts.add(
                    Event::Suits(look, card.map(|card| deck.suit(card)), deck.suit(hidden)),
                    1,
                );
            }
        }
        if let Some(cyclic) = &self.cyclic {
            let is_key = |&card| cyclic.steps(card, hidden).is_some();
            counts.add(Event::LikeCyclic, situation.hand().iter().any(is_key).into());
        }
        if let Some(used) = &self.used {
            used.insert(self.rules, &self.rules.seen(play.message.clone()));
        }
        for place in 0..self.pairs {
            let next = if place + 1 == play.message.0.len() { 0 } else { place + 1 };
            play.message.0.swap(place, next);
            let seen = self.rules.seen(play.message.clone());
            let mut outcome = Event::SwapNoticed;
            for answer in self.strategy.guesses(&seen) {
                let answer = answer?;
                if answer.is_right(situation, play) {
                    outcome = Event::SwapRight;
                    break;
                } else if self.is_possible(&seen, &answer) {
                    outcome = Event::SwapWrong;
                }
            }
            counts.add(outcome, 1);
            play.message.0.swap(place, next);
        }
        Ok(())
    }

    /// Whether the deck holds the cards of `answer` besides those on the table.
    #[inline]
    fn is_possible(&self, message: &Message, answer: &Answer) -> bool {
        answer.hidden().chunk_by(|a, b| a == b).all(|equal| {
            let on_table = message.cards().filter(|&card| card == equal[0]).count();
            on_table + equal.len() <= self.rules.copies()
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::search;
    use crate::strategy::Sum;
    use crate::verify::verify;

    /// Holds the kernel against the plain pass, and tells whether the strategy has any.
    fn agree(strategy: &dyn Strategy) -> bool {
        let control = &Control::default();
        let survey = Survey::new(strategy, &Convention::default(), control).unwrap();
        let Some(kernel) = survey.kernel() else { return false };
        let replay = verify(strategy, control).unwrap();
        let pass = |kernel| survey.run(kernel, &replay, control).unwrap();
        assert_eq!(pass(Some(&kernel)), pass(None), "{}", strategy.rules());
        true
    }

    #[test]
    fn the_kernel_counts_what_the_plain_pass_counts() {
        let games =
            [(3, 2), (170, 2), (8, 3), (70, 3), (15, 4), (29, 4), (19, 5), (9, 6), (14, 6), (9, 7)];
        for ((deck, hand), (suits, jokers)) in iproduct!(games, [(1, 0), (2, 1), (3, 0)]) {
            let rules = Rules::builder().deck(deck).hand(hand).suits(suits).jokers(jokers);
            let (rules, convention) = (rules.build().unwrap(), Convention::default());
            assert!(agree(search::solve(&rules, &Control::default()).unwrap().table()));
            assert!(agree(&Sum::new(&rules, &convention).unwrap()));
            assert_eq!(agree(&Cyclic::new(&rules, &convention).unwrap()), jokers == 0);
        }
    }

    #[test]
    fn copies_are_left_to_the_plain_pass() {
        let rules = Rules::builder().deck(6).hand(3).copies(2).build().unwrap();
        assert!(!agree(search::solve(&rules, &Control::default()).unwrap().table()));
    }
}
