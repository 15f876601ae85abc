//! A whole strategy from a choice of what to hide.
//!
//! The candidates of a shown set take its layouts in turn, as many to a layout as there are
//! guesses. So the strategy always wins exactly when no set has more candidates than its capacity,
//! and otherwise no way of ordering the cards wins more hands.

use itertools::Itertools;

use super::choice::{Assignment, Choice, MAX_LAYOUTS, answers, without};
use super::tabulation::tabulate;
use crate::cards::{Card, Notation};
use crate::combinatorics::multisets;
use crate::rules::{
    Answer, Capacity, Cards, Chooser, Message, Play, Role, Rules, ShownSet, Situation, methods,
};
use crate::strategy::{Step, Strategy};
use crate::words::{brief, counted, grouped};
use crate::{Control, Error, Result};

/// The most answers that a guesser may have to try for one layout.
const MAX_ANSWERS: u32 = 100_000_000;
/// The most candidates that a sentence lists.
const LISTED: usize = 130;

/// The strategy of a [`Choice`]. It costs nothing to make, and then a call for each answer that the
/// guesser tries. [`tabulated`](Strategy::tabulated), it costs one call for each hand.
pub(crate) struct Completion<C> {
    rules: Rules,
    choice: C,
    assignment: Assignment,
}

/// Where a hand stands among those that show the same cards.
struct Standing {
    answer: Answer,
    shown: Cards,
    suit: Option<u32>,
    /// How many candidates come before it.
    place: usize,
}

impl<C: Choice> Completion<C> {
    pub(crate) fn new(rules: &Rules, choice: C) -> Result<Self> {
        rules.admitted_by(&methods::COMPLETION)?;
        rules.check_playable()?;
        let within = |count, limit: usize, what: &str| {
            (count <= limit.into()).then_some(()).ok_or_else(|| {
                Error::TooBig(format!(
                    "too big: the guesser would try {} {what}, past the limit of {}; give encode \
                     and decode in place of hide",
                    brief(&count),
                    grouped(&limit),
                ))
            })
        };
        let answers = multisets(rules.deck().size(), rules.hidden(), rules.copies());
        within(answers * rules.extra(), MAX_ANSWERS as usize, "answers for each layout")?;
        if rules.has(Role::Legal) {
            let layouts = Capacity::most(rules) / rules.guesses();
            within(layouts, MAX_LAYOUTS, "layouts against the ‹rule›")?;
        }
        Ok(Self { rules: rules.clone(), choice, assignment: Assignment::Best })
    }

    /// Under a constraint, lets a candidate that finds no legal layout free be lost, where moving
    /// others could have freed one. A person can follow that.
    pub(crate) fn first_fit_only(self) -> Self {
        Self { assignment: Assignment::FirstFit, ..self }
    }

    /// The candidates of the sorted cards `shown` that have any signalled `suit`, from low to high.
    pub(crate) fn candidates(
        &self,
        shown: &[Card],
        suit: Option<u32>,
    ) -> impl Iterator<Item = Result<Answer>> {
        let if_one = |answer: Answer| Ok(self.is_one(shown, &answer)?.then_some(answer));
        self.answers(shown, suit).map(if_one).filter_map(Result::transpose)
    }

    /// The cards of `message` from low to high, any suit that it signals, and its layout's number.
    #[inline]
    pub(crate) fn read(&self, message: &Message) -> Option<(Cards, Option<u32>, u64)> {
        let rules = Some(self.rules()).filter(|rules| rules.can_show(message))?;
        let mut shown: Cards = message.cards().collect();
        let suit = rules.signalled(*shown.first()?);
        shown.sort_unstable();
        let number = ShownSet::new(rules, &shown, suit).number(message, MAX_ANSWERS.into())?;
        Some((shown, suit, number))
    }

    /// Under a constraint, each candidate of `shown` with the number of its layout if it gets one.
    pub(crate) fn assigned(
        &self,
        shown: &[Card],
        suit: Option<u32>,
    ) -> Result<Vec<(Answer, Option<usize>)>> {
        let answers: Vec<_> = self.candidates(shown, suit).try_collect()?;
        let set = ShownSet::new(&self.rules, shown, suit);
        let layouts = self.assignment.layouts(&self.rules, &set, &answers)?;
        Ok(answers.into_iter().zip(layouts).collect())
    }

    fn standing(&self, situation: &Situation) -> Result<Option<Standing>> {
        let hidden = match self.rules.chooser() {
            Chooser::Audience => Some(situation.picked().collect()),
            Chooser::Assistant => self.choice.hide_guarded(situation)?,
        };
        let Some(hidden) = hidden else { return Ok(None) };
        let (shown, suit) = (without(&situation.hand, &hidden), self.rules.signalled(hidden[0]));
        let answer = Answer { hidden, extra: situation.extra };
        let earlier = self.answers(&shown, suit).take_while(|other| *other != answer);
        let place =
            earlier.map(|it| self.is_one(&shown, &it).map(usize::from)).sum::<Result<_>>()?;
        Ok(Some(Standing { answer, shown, suit, place }))
    }

    /// The number of the hand's layout, and the layout itself.
    fn layout(&self, standing: &Standing) -> Result<Option<(usize, Message)>> {
        let Standing { shown, suit, place, .. } = standing;
        let number = match self.rules.has(Role::Legal) {
            true => self.assigned(shown, *suit)?.get(*place).and_then(|it| it.1),
            false => Some((*place as u64 / self.rules.guesses()) as usize),
        };
        let set = ShownSet::new(self.rules(), shown, *suit);
        let number = number.filter(|&number| set.count(number + 1) > number);
        Ok(number.and_then(|number| Some((number, set.layout(number as u64)?))))
    }

    /// How many candidates `shown` has, and the first of them in words.
    fn listed(&self, shown: &[Card], suit: Option<u32>, notation: &Notation) -> Result<String> {
        let (names, more) = self.candidates(shown, suit).process_results(|all| {
            let mut all = all.fuse();
            let names = all.by_ref().take(LISTED).map(|it| it.describe(&self.rules, notation));
            (names.collect_vec(), all.count())
        })?;
        let of_suit = if suit.is_some() { " of the signalled suit" } else { "" };
        let count = counted(names.len() + more, "candidate");
        let list = names.join(if self.rules.extra() > 1 { "; " } else { ", " });
        let rest = if more > 0 { ", …" } else { "" };
        let list = if names.is_empty() { list } else { format!(" ({list}{rest})") };
        Ok(format!("{} has {count}{of_suit}{list}", notation.names(shown)))
    }

    fn answers(&self, shown: &[Card], suit: Option<u32>) -> impl Iterator<Item = Answer> {
        let hidden = answers(&self.rules, shown);
        hidden.filter(move |hidden| self.rules.signalled(hidden[0]) == suit).flat_map(|hidden| {
            (0..self.rules.extra()).map(move |extra| Answer { hidden: hidden.clone(), extra })
        })
    }

    fn is_one(&self, shown: &[Card], answer: &Answer) -> Result<bool> {
        if self.rules.chooser() == Chooser::Audience {
            return Ok(true);
        }
        let hand = shown.iter().merge(&answer.hidden).copied().collect();
        let hidden = self.choice.hide_guarded(&Situation { hand, pick: 0, extra: answer.extra })?;
        Ok(hidden.as_ref() == Some(&answer.hidden))
    }
}

impl<C: Choice> Strategy for Completion<C> {
    #[inline]
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        let Some(standing) = self.standing(situation)? else { return Ok(None) };
        let layout = self.layout(&standing)?;
        Ok(layout.map(|(_, message)| Play { message, hidden: standing.answer.hidden }))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        self.guess(message, 0)
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        let guesses = self.rules.guesses();
        let Some((shown, suit, number)) = self.read(message).filter(|_| nth < guesses) else {
            return Ok(None);
        };
        if self.rules.has(Role::Legal) {
            let sharing = self.assigned(&shown, suit)?.into_iter();
            let mut sharing = sharing.filter(|(_, layout)| *layout == Some(number as usize));
            return Ok(sharing.nth(nth as usize).map(|(answer, _)| answer));
        }
        let place = number.saturating_mul(guesses).saturating_add(nth);
        let place = place.try_into().unwrap_or(usize::MAX);
        self.candidates(&shown, suit).process_results(|mut all| all.nth(place))
    }

    fn tabulated(&self, control: &Control) -> Result<Option<Box<dyn Strategy>>> {
        let table = tabulate(self.rules(), &self.choice, self.assignment, control)?;
        Ok(Some(Box::new(table)))
    }

    fn slowness(&self) -> Option<String> {
        self.choice.slowness()
    }

    fn explain_loss(&self, situation: &Situation, notation: &Notation) -> Result<Option<String>> {
        let Some(standing) = self.standing(situation)? else {
            return Ok(Some("the strategy gives nothing to hide".into()));
        };
        if self.layout(&standing)?.is_some() {
            return Ok(None);
        }
        let Standing { answer, shown, suit, place } = standing;
        let layouts = ShownSet::new(self.rules(), &shown, suit).count(place + 1) as u64;
        let hiding = format!("hiding {}", notation.names(&answer.hidden));
        let listed = self.listed(&shown, suit, notation)?;
        Ok(Some(match self.rules.has(Role::Legal) {
            _ if layouts == 0 => format!("{hiding} leaves no card of its suit to lead with"),
            true => format!(
                "{hiding} overloads a shown set: {listed}, and the layouts that the rule allows \
                 serve {} of them",
                grouped(&self.assigned(&shown, suit)?.iter().filter(|it| it.1.is_some()).count())
            ),
            false => format!(
                "{hiding} overloads a shown set: {listed}, and a capacity of {}",
                grouped(&(layouts * self.rules.guesses()))
            ),
        }))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        if let Some(it) = self.standing(situation)?
            && let Some((number, message)) = self.layout(&it)?
        {
            let (hidden, row) = (&it.answer.hidden, message.to_text(notation));
            let (place, number) = (it.place + 1, number + 1);
            return Ok(vec![
                Step::new(format!("Hide {}.", notation.names(hidden))).hiding(hidden),
                Step::new(format!("The shown set {}.", self.listed(&it.shown, it.suit, notation)?)),
                Step::new(format!(
                    "This is candidate {place}, which takes layout {number} of the set: {row}."
                )),
            ]);
        }
        let reason = self.explain_loss(situation, notation)?;
        Ok(Vec::from_iter(reason.map(|reason| Step::new(format!("Here {reason}.")))))
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        let Some((shown, suit, number)) = self.read(message) else {
            return Ok(vec![Step::new("The assistant never uses this layout.")]);
        };
        let named = <dyn Strategy>::guesses_in_words(self, message, notation)?;
        let (number, named) = (number + 1, named.unwrap_or("none of them".into()));
        Ok(vec![
            Step::new(format!("The shown set {}.", self.listed(&shown, suit, notation)?)),
            Step::new(format!("This is layout {number} of the set, which stands for {named}.")),
        ])
    }
}
