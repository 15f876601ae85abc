//! What a user's function returns, and what that means as a choice, a play or some answers.
//!
//! Each reading fails with the end of a sentence that starts with the function's name.

use crate::cards::{Card, Notation};
use crate::rules::{Answer, Cards, Face, Form, Laid, Message, Percept, Play, Rules, split, take};
use crate::words::counted;

/// The cards, backs and numbers that a strategy's function has given, in order.
pub(super) struct Items<'a> {
    forms: &'a [Form],
    /// The cards on which they have their values.
    faces: &'a [Face],
    rules: &'a Rules,
}

impl<'a> Items<'a> {
    #[inline]
    pub(super) fn new(list: &'a Form, faces: &'a [Face], rules: &'a Rules) -> Self {
        let forms = if let Form::List(forms) = list { forms } else { std::slice::from_ref(list) };
        Self { forms, faces, rules }
    }

    /// The cards of `hand` to hide, from low to high.
    #[inline]
    pub(super) fn hidden(&self, hand: &[Card]) -> Result<Option<Cards>, String> {
        if self.gives_up(self.rules.hidden(), "what is hidden")? {
            return Ok(None);
        }
        let mut taken = 0;
        for form in self.forms {
            self.take(self.item(form).0, hand, &mut taken)?;
        }
        Ok(Some(split(hand, taken).0))
    }

    /// The play that lays out these cards of `hand`, and hides the others. Where cards may lie face
    /// down that does not tell which is hidden, so the hidden card follows the layout.
    pub(super) fn play(&self, hand: &[Card]) -> Result<Option<Play>, String> {
        let (places, face_down) = (self.rules.places(), self.rules.face_down());
        let has_backs = face_down || places > self.rules.shown();
        let what = match has_backs {
            true if face_down => "the layout, and then the hidden card",
            true => "the layout, with an empty place for each gap",
            false => "the layout",
        };
        if self.gives_up(places + usize::from(face_down), what)? {
            return Ok(None);
        }
        let mut taken = 0;
        let laid = self.forms[..places].iter().map(|form| match self.item(form) {
            (None, turn) if has_backs => Ok(Laid::DOWN.turned(turn)),
            (index, turn) => Ok(Laid::up(self.take(index, hand, &mut taken)?).turned(turn)),
        });
        let message = Message(laid.collect::<Result<_, String>>()?);
        let hidden = match self.forms.get(places) {
            Some(form) => Cards::from_iter([self.take(self.item(form).0, hand, &mut taken)?]),
            None => split(hand, taken).1,
        };
        Ok(Some(Play { hidden, message }))
    }

    /// The guesses, each of which is the hidden cards and then any extra value.
    pub(super) fn answers(&self) -> Result<Vec<Answer>, String> {
        let (rules, len) = (self.rules, self.forms.len());
        let width = rules.hidden() + usize::from(rules.extra() > 1);
        if !len.is_multiple_of(width) || (len / width) as u64 > rules.guesses() {
            let value = if rules.extra() > 1 { " and then the value" } else { "" };
            return Err(format!(
                "gave {}, but an answer is {}{value}, and it may give {}",
                counted(len, "item"),
                counted(rules.hidden(), "card"),
                counted(rules.guesses(), "answer"),
            ));
        }
        let answer = |forms: &[Form]| {
            let (cards, value) = forms.split_at(rules.hidden());
            let cards = cards.iter().map(|form| self.card(self.item(form).0));
            let mut hidden = cards.collect::<Result<Cards, _>>()?;
            hidden.sort_unstable();
            Ok(Answer { hidden, extra: value.first().map_or(Ok(0), |form| self.value(form))? })
        };
        self.forms.chunks(width).map(answer).collect()
    }

    /// Whether there are no items. Otherwise there must be the `wanted` number, which make `what`.
    #[inline]
    fn gives_up(&self, wanted: usize, what: &str) -> Result<bool, String> {
        match self.forms.len() {
            len if len == 0 || len == wanted => Ok(len == 0),
            len => Err(format!("gave {}, but must give {wanted}: {what}", counted(len, "card"))),
        }
    }

    /// The index of a card, or an extra value, or `None` for a back; and its turn.
    #[inline]
    fn item(&self, form: &Form) -> (Option<i64>, u32) {
        match form.value(self.faces) {
            Percept::Card(laid) => (laid.card().map(|card| card.0.into()), laid.turn()),
            Percept::Number(number) => (Some(number), 0),
            _ => (None, 0),
        }
    }

    #[inline]
    fn card(&self, index: Option<i64>) -> Result<Card, String> {
        let (index, len) = (index.ok_or("gave nothing for a card")?, self.rules.deck().len());
        u32::try_from(index).ok().filter(|&index| index < len).map(Card).ok_or_else(|| {
            format!("gave {index}, which is no card: indices go from 0 to {}", len - 1)
        })
    }

    /// The card of this `index`, whose first free place in `hand` is added to the mask `taken`.
    #[inline]
    fn take(&self, index: Option<i64>, hand: &[Card], taken: &mut u32) -> Result<Card, String> {
        let card = self.card(index)?;
        if take(hand, card, taken) {
            return Ok(card);
        }
        let name = Notation::new(self.rules.deck()).name(card);
        let fault = if hand.contains(&card) { " too often" } else { ", which is not in the hand" };
        Err(format!("gave {name} (index {}){fault}", card.0))
    }

    fn value(&self, form: &Form) -> Result<u64, String> {
        let last = self.rules.extra() - 1;
        let value = self.item(form).0.and_then(|number| u64::try_from(number).ok());
        let value = value.filter(|&value| value <= last);
        value.ok_or_else(|| format!("must give a value from 0 to {last} after the hidden cards"))
    }
}
