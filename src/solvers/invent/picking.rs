//! A pick rule: its play, its argument, and each player's working in the terms of its recipe.

use itertools::Itertools;

use super::language::{ClosedForm, Hand, Program, Progression};
use crate::Result;
use crate::cards::{Card, Deck, Notation};
use crate::rules::{Answer, Cards, Chooser, Message, Rules, Signal, Situation, methods};
use crate::strategy::own::{Choice, Completion};
use crate::strategy::{Argument, Finding, Form, Step, Strategy};
use crate::words::grouped;

/// The most candidates that a sentence lists: the last ones.
const LISTED: usize = 30;

/// A program for what to hide, with the order of the shown cards numbering the answers that it leaves.
pub(super) struct Picking {
    pub(super) program: Program,
    pub(super) completion: Completion<Hiding>,
}

/// The cards of a layout from low to high, any suit that it signals, and its number.
type Reading = (Cards, Option<u32>, u64);

/// A program as one more choice of what to hide.
pub(super) struct Hiding {
    program: Program,
    deck: Deck,
    hidden: usize,
}

impl Choice for Hiding {
    #[inline]
    fn hide(&self, situation: &Situation) -> Result<Option<Cards>> {
        let hand = Hand::of(&self.deck, situation);
        Ok((hand.cards.len() > self.hidden).then(|| self.program.hide(hand, self.hidden)))
    }
}

impl Picking {
    pub(super) fn new(rules: &Rules, program: Program) -> Result<Self> {
        rules.admitted_by(&methods::PICK_RULES)?;
        let (deck, hidden) = (rules.deck().clone(), rules.hidden());
        let completion = Completion::new(rules, Hiding { program: program.clone(), deck, hidden })?;
        Ok(Self { program, completion: completion.first_fit_only() })
    }

    pub(super) fn argument(&self) -> Option<Argument<'_>> {
        let (rules, program) = (self.completion.rules(), &self.program);
        let notation = Notation::new(rules.deck());
        let answers = Box::new(move |shown: &[Card], bottom| {
            program.progression(rules, shown, bottom, &notation).map(|it| (it.first, it.step))
        });
        let form = match program.closed_form(rules)? {
            ClosedForm::Each if rules.signal() == Signal::None => Form::Direct,
            ClosedForm::Each => Form::Progression { program: serde_json::Value::Null, answers },
            ClosedForm::Stride => {
                Form::Progression { program: serde_json::json!(program), answers }
            }
        };
        Some(Argument::new(form, Card))
    }

    pub(super) fn assistant(&self, deal: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        let (rules, picked) = (self.completion.rules(), deal.picked().collect_vec());
        let mut lines = match rules.chooser() {
            Chooser::Assistant => {
                self.program.working(Hand::of(rules.deck(), deal), rules.hidden(), notation)
            }
            Chooser::Audience => {
                vec![Step::new(format!("Hide {}.", notation.names(&picked))).hiding(&picked)]
            }
        };
        let Some(play) = self.completion.encode(deal)? else {
            let loss = self.completion.explain_loss(deal, notation)?;
            lines.extend(loss.map(|loss| Step::new(format!("Here {loss}."))));
            return Ok(lines);
        };
        let Some(read @ (shown, suit, number)) = &self.completion.read(play.message()) else {
            return Ok(lines);
        };
        let counting = match self.progression(read, notation) {
            Some(Progression { step, .. }) => {
                let lower = (0..play.hidden[0].index()).map(Card::from_index);
                let lower = lower.filter(|it| rules.signalled(*it) == *suit && !shown.contains(it));
                let (lower, of) = (lower.count() as u64, suit.map_or("", |_| " of its suit"));
                let sum = if step > 1 { format!("⌊{lower} / {step}⌋ = ") } else { "".into() };
                let place = lower / step;
                format!(
                    "The lower cards{of} that are not shown number {lower}, so N = {sum}{place}."
                )
            }
            None => self.listing(read, &play.answer(deal), notation)?,
        };
        let laying = format!("Layout number {number} is {}.", play.message().to_text(notation));
        lines.extend([counting, laying].map(Step::new));
        Ok(lines)
    }

    pub(super) fn guesser(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        let Some(read @ (shown, suit, number)) = &self.completion.read(message) else {
            return Ok(vec![Step::new("The assistant never uses this layout.")]);
        };
        let (rules, sorted) = (self.completion.rules(), notation.names(shown));
        let named: Vec<_> = <dyn Strategy>::guesses(&self.completion, message).try_collect()?;
        let mut names = named.iter().map(|answer| answer.describe(rules, notation));
        let naming = match (named.last(), self.progression(read, notation)) {
            (None, _) => vec!["No hand is laid out in this way.".into()],
            (Some(last), None) => {
                vec![self.listing(read, last, notation)?, format!("Name {}.", names.join(", or "))]
            }
            (Some(_), Some(Progression { first, step, working })) => {
                let of = suit.map_or("", |_| " of the signalled suit");
                let guesses = names.take(LISTED).zip(number * rules.guesses()..).map(|(name, n)| {
                    let sum = if step > 1 { format!("{step} × {n} + {first} = ") } else { "".into() };
                    let place = step * n + first;
                    format!("Among the cards{of} that are not shown, position {sum}{place} has {name}.")
                });
                working.into_iter().chain(guesses).collect()
            }
        };
        let reading = format!(
            "From low to high the cards are {sorted}. This is their layout number {number}."
        );
        let reading = Step::new(reading).finding(Finding::Layout);
        Ok([reading].into_iter().chain(naming.into_iter().map(Step::new)).collect())
    }

    fn progression(&self, (shown, suit, _): &Reading, notation: &Notation) -> Option<Progression> {
        let rules = self.completion.rules();
        let bottom = suit.map_or(Some(Card::from_index(0)), |suit| rules.deck().card(suit, 0))?;
        self.program.progression(rules, shown, bottom, notation)
    }

    /// The candidates of the shown cards as far as `last`. Under a constraint each is given with its layout.
    fn listing(&self, read: &Reading, last: &Answer, notation: &Notation) -> Result<String> {
        let (rules, (shown, suit, _)) = (self.completion.rules(), read);
        let (mut names, mut place) = (Vec::new(), String::new());
        if rules.rule().is_some() {
            let assigned = self.completion.assigned(shown, *suit)?.into_iter();
            for (answer, layout) in assigned.take_while_inclusive(|(answer, _)| answer != last) {
                let layout = layout.map_or("no layout".into(), |number| format!("layout {number}"));
                names.push(format!("{} ({layout})", answer.describe(rules, notation)));
            }
        } else {
            let candidates = self.completion.candidates(shown, *suit);
            for answer in candidates.take_while_inclusive(|it| it.as_ref().ok() != Some(last)) {
                names.push(answer?.describe(rules, notation));
            }
            place = format!(" The last is at position N = {}.", names.len() - 1);
        }
        let separator = if rules.hidden() > 1 || rules.extra() > 1 { "; " } else { ", " };
        let names = match names.len().saturating_sub(LISTED) {
            0 => names.join(separator),
            skip => format!("{} others and then {}", grouped(&skip), names[skip..].join(separator)),
        };
        Ok(format!("The candidates of {} begin with {names}.{place}", notation.names(shown)))
    }
}
