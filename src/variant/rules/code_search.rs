//! Finding a code against the heckler of some rules.
//!
//! The search is made when a code is first needed. It can take seconds, so long work asks for it
//! beforehand, through [`Rules::with_code`], which can be stopped.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::heckler_code::HecklerCode;
use super::{Cards, Heckler, Laid, MAX_HAND, Message, Rules, ShownSet};
use crate::cards::Card;
use crate::combinatorics::pack;
use crate::words::grouped;
use crate::{Control, Error, Result};

/// The most arrangements, or turnings, among which a code is sought: those of eight cards.
pub(super) const MAX_ROWS: u64 = 40_320;

/// The result of each search that ran to its end, since a sweep over decks asks for the same again.
fn finished() -> MutexGuard<'static, BTreeMap<String, HecklerCode>> {
    static FINISHED: Mutex<BTreeMap<String, HecklerCode>> = Mutex::new(BTreeMap::new());
    FINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Rules {
    /// The code in use, against a heckler or [in place of a user's functions](Self::as_code).
    #[inline]
    pub(crate) fn code(&self) -> Option<&HecklerCode> {
        let search = || self.best_code(&Control::default());
        if self.heckler() == Heckler::None {
            self.cache.code.get()
        } else {
            Some(self.cache.code.get_or_init(search))
        }
    }

    /// These rules with their code found. At the deadline it is the largest so far.
    pub(crate) fn with_code(&self, control: &Control) -> Result<Self> {
        if self.heckler() == Heckler::None || self.cache.code.get().is_some() {
            return Ok(self.clone());
        }
        let code = self.best_code(control);
        control.advance(0).map(|()| self.using(code))
    }

    /// These rules with the code of `words`, unless the heckler can confuse two of them.
    pub(crate) fn with_words(&self, words: Vec<u32>, control: &Control) -> Result<Option<Self>> {
        let most = self.with_code(control)?.code().map_or(0, |code| code.most);
        Ok(self.code_of(words, most).map(|code| self.using(code)))
    }

    /// If a larger code than the one in use is not ruled out: these rules as if it were in use.
    /// They can be counted, but not played.
    pub(crate) fn at_best(&self) -> Option<Self> {
        let mut code = self.code().filter(|code| code.capacity < code.most)?.clone();
        code.capacity = code.most;
        Some(self.using(code))
    }

    /// Refuses a heckler who disturbs too many layouts for a search.
    pub(super) fn check_code_size(&self) -> Result<()> {
        if self.heckler() == Heckler::None || (self.hand() <= MAX_HAND && self.rows() <= MAX_ROWS) {
            return Ok(());
        }
        Err(Error::TooBig(format!(
            "too big: a code against this ‹heckler› is past the limit of {} layouts to choose \
             from; try a smaller ‹hand›",
            grouped(&MAX_ROWS)
        )))
    }

    pub(super) fn using(&self, code: HecklerCode) -> Self {
        let mut rules = self.clone();
        rules.cache.code = Arc::new(OnceLock::from(code));
        rules
    }

    fn best_code(&self, control: &Control) -> HecklerCode {
        let rows = self.rows();
        let game = (self.heckler(), self.layout(), self.shown(), self.guesses(), rows);
        let key = format!("{game:?}");
        if let Some(code) = finished().get(&key) {
            return code.clone();
        }
        let balls = (0..rows).map_while(|row| self.ball(row).filter(|_| !control.should_stop()));
        let balls: Vec<Vec<u32>> = balls.collect();
        let (words, most) = if balls.len() as u64 == rows {
            self.pack(&balls, control)
        } else {
            // Any one word is a code.
            (vec![0], u128::from(self.guesses()) * u128::from(rows))
        };
        let code = self.code_of(words, most).expect("the balls of a packing do not meet");
        if !control.should_stop() {
            finished().insert(key, code.clone());
        }
        code
    }

    /// The words of a code, given the ball of each row, and a bound on the hands that any strategy
    /// serves. With several guesses, balls may overlap, and only their total size is a bound.
    pub(super) fn pack(&self, balls: &[Vec<u32>], control: &Control) -> (Vec<u32>, u128) {
        let symmetries = || (0..self.shown() as u32).filter_map(|it| self.symmetry(it)).collect();
        let (words, most) = pack(balls, &symmetries, &|| control.should_stop());
        let smallest = balls.iter().map(Vec::len).min().unwrap_or(1);
        let overlapping = u128::from(self.guesses()) * balls.len() as u128 / smallest as u128;
        (words, if self.guesses() == 1 { most as u128 } else { overlapping })
    }

    fn code_of(&self, words: Vec<u32>, most: u128) -> Option<HecklerCode> {
        let rows = self.rows();
        let ball = |word: u32| (u64::from(word) < rows).then(|| self.ball(word.into()))?;
        HecklerCode::new(words, ball, rows as usize, self.guesses(), most)
    }

    /// The layouts of any shown set, as those of the lowest cards.
    fn with_any_set<T>(&self, look: impl FnOnce(ShownSet) -> T) -> T {
        let shown: Cards = (0..self.shown() as u32).map(Card).collect();
        look(ShownSet::new(self, &shown, None))
    }

    /// How many values the part of a layout that the heckler disturbs can have.
    fn rows(&self) -> u64 {
        let turns = self.heckler() == Heckler::Turn;
        self.with_any_set(|set| if turns { set.turnings() } else { set.arrangements() })
    }

    /// The values that the heckler can make of the value `row`.
    fn ball(&self, row: u64) -> Option<Vec<u32>> {
        self.changed(row, |layout| self.views(&layout))
    }

    /// What becomes of each row if the card of this `index` is exchanged with the next. Against a
    /// heckler who turns cards, it is turned once more instead.
    fn symmetry(&self, index: u32) -> Option<Vec<u32>> {
        let (own, next) = (Card(index), Card((index + 1) % self.shown() as u32));
        let change = |laid: Laid| match (laid.card(), self.heckler() == Heckler::Turn) {
            (Some(card), true) if card == own => {
                laid.turned((laid.turn() + 1) % self.orientations())
            }
            (Some(card), false) if card == own => Laid::up(next),
            (Some(card), false) if card == next => Laid::up(own),
            _ => laid,
        };
        let image = |layout: Message| vec![Message(layout.0.into_iter().map(change).collect())];
        (0..self.rows()).map(|row| self.changed(row, image)?.pop()).collect()
    }

    /// The values of the layouts that `change` makes of one with the value `row`.
    fn changed(&self, row: u64, change: impl Fn(Message) -> Vec<Message>) -> Option<Vec<u32>> {
        let turns = self.heckler() == Heckler::Turn;
        self.with_any_set(|set| {
            let laid = if turns { set.compose(0, row) } else { set.compose(row, 0) };
            let value =
                |view: &Message| set.parts(view).map(|it| if turns { it.1 } else { it.0 } as u32);
            change(laid?).iter().map(value).collect()
        })
    }
}
