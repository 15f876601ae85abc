//! What a twin offers, and how a round lies in its columns.

use std::ops::Range;

use super::Column;
use crate::rules::Rules;
use crate::rules::Variation::{self, *};

/// In place of a card: a back, no layout, or no answer. No deck with a twin has this card.
pub(crate) const NONE: u16 = u16::MAX;

/// The most places in a row: their orders, times the hand size, are numbered in 16 bits.
const MAX_PLACES: usize = 7;

/// The most guesses, and the most orientations, that are tried one by one.
const MAX_TRIES: u64 = 64;

/// A strategy on `LANES` situations at once, in the columns of a `Form`.
pub trait Lanes: Sync {
    /// Turns the situations numbered from `first` into their plays. Each sorted hand starts in the
    /// column of the first face. Where the strategy has no layout, the hidden cards become `NONE`.
    fn encode(&self, first: u64, cards: &mut [Column]);

    /// Names the one hidden card of each row, or gives `NONE`. It may disturb the rows.
    fn decode(&self, rows: &mut [Column], named: &mut Column);

    /// [`decode`](Self::decode) under any rules: the `nth` guess, with all its columns.
    fn guess(&self, rows: &mut [Column], _nth: u16, named: &mut [Column]) {
        self.decode(rows, &mut named[0]);
    }
}

/// The columns of a round. A *row* is a turn for each place, if cards can be turned, and then a face
/// for each. A *play* is a row and then the hidden cards. An *answer* is the hidden cards and then
/// the extra value, if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Form {
    pub(crate) turns: usize,
    pub(crate) places: usize,
    pub(crate) hidden: usize,
    pub(crate) values: usize,
}

impl Form {
    /// The form of a round under `rules`, if it can be replayed in lanes.
    pub(crate) fn new(rules: &Rules) -> Option<Self> {
        let distinct = rules.copies() == 1;
        let served = rules.served(|rule| match rule {
            Copies | Hidden | SuitSignal | Gap | Guesses | Heckled => true,
            // With copies the situations of one hand differ in weight, or a circle has no anchor.
            Audience | Extra | Circle => distinct,
            Orientations => !rules.face_down(),
            FaceDown => true,
            Own => false,
        });
        let fits = rules.places() <= MAX_PLACES
            && rules.hand() <= u16::BITS as usize
            && rules.extra().max(rules.deck().len().into()) < NONE.into()
            && rules.guesses().max(rules.orientations().into()) <= MAX_TRIES;
        let (places, values) = (rules.places(), usize::from(rules.extra() > 1));
        let turns = if rules.orientations() > 1 { places } else { 0 };
        (served && fits).then_some(Self { turns, places, hidden: rules.hidden(), values })
    }

    pub(crate) fn faces(self) -> Range<usize> {
        self.turns..self.row()
    }

    /// The columns in a row, after which come the hidden cards.
    pub(crate) fn row(self) -> usize {
        self.turns + self.places
    }
}

/// Whether a twin that knows only one hidden card and a plain row can play under `rules`.
pub(crate) fn suits_lanes(rules: &Rules) -> bool {
    let plain = |rule: Variation| matches!(rule, Copies | FaceDown);
    Form::new(rules).is_some() && rules.served(plain)
}
