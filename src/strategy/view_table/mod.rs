//! A strategy as the rows of the guesser's table, each a message with its answer.
//!
//! Each row is indexed twice: by what is seen of its message, for the guesser, and by the cards that
//! it names, for the assistant. With all cards face up those cards are the whole hand. With cards
//! face down they are part of it, and the row serves every hand that holds them.

mod index;
mod packing;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::index::{ENTRY_BYTES, Index};
use self::packing::Packing;
use super::{Step, Strategy};
use crate::cards::{Card, Notation};
use crate::rules::{
    Answer, Cards, Chooser, MAX_HAND, Message, Percept, Play, Rules, Situation, Situations,
};
use crate::rules::{message_number, message_numbers, methods};
use crate::verify::round;
use crate::words::grouped;
use crate::{Control, Error, Result};

/// Rows that are each legal, with no more answers to one view than there are guesses. It wins a hand
/// when a legal layout of the hand is read rightly.
///
/// Under a variant that changes what the guesser sees or must say, it answers
/// [views](Strategy::guess_from). Given a whole layout, it then names some cards that its guess at the
/// first view is right for.
#[derive(Debug)]
pub struct ViewTable {
    rules: Rules,
    packing: Packing,
    situations: Situations,
    /// The packed rows, end to end.
    rows: Vec<u8>,
    /// The line of each row, if they come from a file.
    lines: Vec<u32>,
    /// A row for each guess at a view. A view is the number of a message, or one of the `views`.
    by_view: Index,
    by_cards: Index,
    /// Under such a variant, the number of each view by its [key](Percept::key), and what the guesser
    /// must say for each answer.
    views: FxHashMap<Box<[u8]>, u32>,
    said: FxHashMap<Answer, Percept>,
}

impl Rules {
    /// The situation that a row of the right length serves, less any cards that lie face down.
    #[inline]
    pub(crate) fn served_by(&self, message: &Message, answer: &Answer) -> Situation {
        // A row with faces in its gaps may have more cards than any hand, and is illegal all the same.
        let cards = message.cards().chain(answer.hidden().iter().copied());
        let mut hand: Cards = cards.take(MAX_HAND).collect();
        hand.sort_unstable();
        let picked: &[Card] =
            if self.chooser() == Chooser::Audience { answer.hidden() } else { &[] };
        let pick = picked.iter().fold(0, |pick: u32, card| {
            let first = hand.partition_point(|other| other < card) as u32;
            pick | 1 << (first + (pick >> first).trailing_ones())
        });
        Situation { hand, pick, extra: answer.extra() }
    }
}

impl ViewTable {
    /// The table that has the `play` of each situation, unless an earlier one has taken its views.
    pub(crate) fn new(
        rules: &Rules,
        play: &dyn Fn(u64, &Situation) -> Result<Option<Play>>,
        control: &Control,
    ) -> Result<Self> {
        const INSTEAD: &str = "`decide` needs no table";
        rules.with_rule(None).admitted_by(&methods::MATCHING)?;
        control.limits().check_hands(&rules.hands(), INSTEAD)?;
        let (situations, mut number) = (Situations::new(rules)?, 0);
        let mut table = Self::empty(rules, u64::MAX, control)?;
        control.begin("filling the table", situations.len());
        situations.try_for_each_number(0..situations.len(), |situation| {
            if situation.is_canonical()
                && let Some(play) = play(number, situation)?
            {
                table.insert(None, &rules.seen(play.message.clone()), &play.answer(situation))?;
                table.check_memory("the guesser's table", INSTEAD, control)?;
            }
            number += 1;
            control.advance(1)
        })?;
        Ok(table)
    }

    /// A table with no rows, whose indices start with arrays of at most `bytes` each.
    pub(crate) fn empty(rules: &Rules, bytes: u64, control: &Control) -> Result<Self> {
        let situations = Situations::new(rules)?;
        let bytes = bytes.max(1 << 20).min(control.limits().memory / 4);
        let views = if rules.changes_guesser() { 0 } else { message_numbers(rules) };
        let parts = if rules.face_down() {
            let sets = (1..=rules.hand()).map(|size| situations.colex().count(size)).max();
            u128::from(sets.unwrap_or(0)) * rules.hand() as u128
        } else {
            situations.len().into()
        };
        Ok(Self {
            rules: rules.clone(),
            packing: rules.row_packing()?,
            situations,
            rows: Vec::new(),
            lines: Vec::new(),
            by_view: Index::new(views, bytes),
            by_cards: Index::new(parts, bytes),
            views: FxHashMap::default(),
            said: FxHashMap::default(),
        })
    }

    /// Adds a legal row whose message is as [`seen`](Rules::seen). If earlier rows have used up the
    /// guesses of a view on other answers, they stand, and this gives the line and answer of one.
    pub(crate) fn insert(
        &mut self,
        line: Option<u64>,
        message: &Message,
        answer: &Answer,
    ) -> Result<Option<(u32, Answer)>> {
        let row = self.len();
        if line.unwrap_or(0).max(u64::from(row) + 1) > u32::MAX.into() {
            let most = grouped(&u32::MAX);
            return Err(Error::TooBig(format!(
                "too big: a table is past the limit of {most} lines"
            )));
        }
        let views = match self.rules.changes_guesser() {
            true => &self.new_views(message, answer)?[..],
            false => &[message_number(&self.rules, message)],
        };
        let says_the_same = |row: u32| {
            let other = self.row(row).1;
            other == *answer || self.said.get(&other).is_some_and(|it| *it == self.said[answer])
        };
        let open = views.iter().filter(|&&view| !self.by_view.rows(view).any(says_the_same));
        let open = open.copied().collect_vec();
        let last_guess = usize::try_from(self.rules.guesses() - 1).unwrap_or(usize::MAX);
        if let Some(earlier) = open.iter().find_map(|&it| self.by_view.rows(it).nth(last_guess)) {
            let line = self.lines.get(earlier as usize).copied().unwrap_or(0);
            return Ok(Some((line, self.row(earlier).1)));
        } else if open.is_empty() && !self.rules.changes_guesser() {
            // It is an earlier row again.
            return Ok(None);
        }
        open.into_iter().for_each(|view| self.by_view.push(view, row));
        if let Some(key) = self.cards_key(&self.rules.served_by(message, answer)) {
            self.by_cards.push(key, row);
        }
        self.packing.pack(&mut self.rows, message, answer);
        self.lines.extend(line.map(|line| line as u32));
        Ok(None)
    }

    /// Numbers the views of `message`, and notes what must be said for `answer`.
    fn new_views(&mut self, message: &Message, answer: &Answer) -> Result<Vec<u128>> {
        if !self.said.contains_key(answer) {
            self.said.insert(answer.clone(), self.rules.required(answer)?);
        }
        let mut numbers = Vec::new();
        for view in self.rules.percepts(message)? {
            let next = self.views.len() as u32;
            numbers.push((*self.views.entry(view.key()).or_insert(next)).into());
        }
        self.by_view.dense.resize(self.views.len(), 0);
        Ok(numbers)
    }

    /// Refuses a table that has grown past the limit. The system is asked only now and then.
    pub(crate) fn check_memory(&self, what: &str, instead: &str, control: &Control) -> Result<()> {
        let rows = self.rows.capacity() + 4 * self.lines.capacity();
        let maps = ENTRY_BYTES * (self.views.len() + 2 * self.said.len());
        let bytes = rows + maps + self.by_view.bytes() + self.by_cards.bytes();
        if bytes as u64 > control.limits().memory || (self.len() + 1).is_multiple_of(1 << 16) {
            control.limits().check_memory(what, &bytes.into(), instead)?;
            control.advance(0)?;
        }
        Ok(())
    }

    fn len(&self) -> u32 {
        (self.rows.len() / self.packing.bytes()) as u32
    }

    #[inline]
    fn row(&self, row: u32) -> (Message, Answer) {
        let width = self.packing.bytes();
        self.packing.unpack(&self.rows[row as usize * width..][..width])
    }

    #[inline]
    fn play(&self, row: u32) -> Play {
        let (message, Answer { hidden, .. }) = self.row(row);
        Play { hidden, message }
    }

    /// The key of a situation, or with cards face down of a part of its hand.
    #[inline]
    fn cards_key(&self, part: &Situation) -> Option<u128> {
        if !self.rules.face_down() {
            return self.situations.number(part).map(u128::from);
        }
        let set = self.situations.colex().rank(part.hand.iter().map(|card| card.index()));
        Some(u128::from(set) * self.rules.hand() as u128 + part.hand.len() as u128 - 1)
    }

    /// A row that serves `situation`, unless that belongs to another game.
    #[inline]
    fn row_for(&self, situation: &Situation) -> Option<u32> {
        let number = self.situations.number(situation)?;
        if self.rules.face_down() {
            return (1..1_u32 << situation.hand.len()).rev().find_map(|part| {
                let held = situation.hand.iter().enumerate().filter(|(i, _)| part >> i & 1 == 1);
                let hand = held.map(|(_, &card)| card).collect();
                self.by_cards.rows(self.cards_key(&Situation { hand, pick: 0, extra: 0 })?).next()
            });
        }
        // Against a heckler any row of the hand may be the one to lay. A heckler comes with no code
        // of the user's, so nothing here can fail.
        let wins = |&row: &u32| {
            self.rules.code().is_none()
                || matches!(round::fault(self, situation, &self.play(row)), Ok(None))
        };
        let rows = || self.by_cards.rows(number.into());
        rows().find(wins).or_else(|| rows().next())
    }

    /// The row with the `nth` guess at `message`, or at its first view.
    #[inline]
    fn row_of(&self, message: &Message, nth: u64) -> Result<Option<u32>> {
        Ok(if !self.rules.can_show(message) {
            None
        } else if self.rules.changes_guesser() {
            self.rules.percepts(message)?.first().and_then(|view| self.row_at(view, nth))
        } else {
            let view = message_number(&self.rules, &self.rules.seen(message.clone()));
            usize::try_from(nth).ok().and_then(|nth| self.by_view.rows(view).nth(nth))
        })
    }

    /// The row with the `nth` guess at a `view` of the user's.
    fn row_at(&self, view: &Percept, nth: u64) -> Option<u32> {
        self.by_view.rows((*self.views.get(&view.key())?).into()).nth(nth.try_into().ok()?)
    }

    fn explain(&self, row: u32, notation: &Notation) -> Option<Step> {
        let (line, Play { hidden, message }) = (self.lines.get(row as usize)?, self.play(row));
        let (shown, hidden) = (message.to_text(notation), notation.names(&hidden));
        Some(Step::new(format!("Line {line} of the table reads {shown} as {hidden}.")))
    }
}

impl Strategy for ViewTable {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        Ok(self.row_for(situation).map(|row| self.play(row)))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        self.guess(message, 0)
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        Ok(self.row_of(message, nth)?.map(|row| self.row(row).1))
    }

    fn guess_from(&self, view: &Percept, nth: u64) -> Result<Option<Percept>> {
        Ok(self.row_at(view, nth).map(|row| self.said[&self.row(row).1].clone()))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        Ok(Vec::from_iter(self.row_for(situation).and_then(|row| self.explain(row, notation))))
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        if !self.rules.changes_guesser() {
            let rows = (0..).map_while(|nth| self.row_of(message, nth).transpose());
            return rows.filter_map_ok(|row| self.explain(row, notation)).collect();
        }
        let step = |view: &Percept| {
            let rows = (0..).map_while(|nth| self.row_at(view, nth));
            let said = rows.map(|row| self.said[&self.row(row).1].to_text(notation));
            let said = said.pad_using(1, |_| "nothing".into()).join(" or ");
            Step::new(format!("To {} the table says {said}.", view.to_text(notation)))
        };
        Ok(self.rules.percepts(message)?.iter().map(step).collect())
    }

    fn entries(&self) -> Option<u64> {
        Some(match self.rules.changes_guesser() {
            true => self.by_view.dense.iter().filter(|&&first| first > 0).count() as u64,
            false => self.len().into(),
        })
    }
}
