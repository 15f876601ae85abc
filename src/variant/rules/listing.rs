//! The game by brute force: every situation and every legal play, straight from the definition.
//!
//! These are slow and obviously right. Small pictures and worksheets use them, and so do the tests
//! of every faster method.

use std::iter::{repeat_n, successors};

use itertools::{Either, Itertools};

use super::legal::least_rotation;
use super::{Cards, Chooser, Laid, Layout, Message, Play, Rules, Situation, repeats, takes_first};
use crate::Result;
use crate::cards::Card;
use crate::combinatorics::next_order;

impl Rules {
    /// Every situation once, in lexicographic order of hands. There are [`hands`](Self::hands).
    pub fn situations(&self) -> Result<impl Iterator<Item = Situation> + '_> {
        self.check_playable()?;
        let cards = (0..self.deck().len()).map(Card);
        let hands = if self.copies() == 1 {
            Either::Left(cards.combinations(self.hand()))
        } else {
            Either::Right(cards.combinations_with_replacement(self.hand()).filter(|hand| {
                hand.iter().dedup_with_count().all(|(times, _)| times <= self.copies())
            }))
        };
        Ok(hands.flat_map(move |hand| {
            let picks = match self.chooser() {
                Chooser::Assistant => vec![0],
                Chooser::Audience => parts(&hand, self.hidden()).collect(),
            };
            let hand: Cards = hand.into_iter().collect();
            picks
                .into_iter()
                .cartesian_product(0..self.extra())
                .map(move |(pick, extra)| Situation { hand: hand.clone(), pick, extra })
        }))
    }

    /// Every legal play in `situation` once, with its message as [`seen`](Self::seen). An error is a
    /// failure of the code of the [`rule`](Self::rule).
    pub fn plays<'a>(
        &'a self,
        situation: &'a Situation,
    ) -> impl Iterator<Item = Result<Play>> + 'a {
        let plays = parts(&situation.hand, self.hidden()).flat_map(move |part| {
            let (hidden, shown) = split(&situation.hand, part);
            self.layouts(shown).map(move |message| Play { hidden: hidden.clone(), message })
        });
        let if_legal = |play| Ok(self.violation(situation, &play)?.is_none().then_some(play));
        plays.map(if_legal).filter_map(Result::transpose)
    }

    /// Every different-looking layout of the sorted cards `shown`.
    fn layouts(&self, shown: Cards) -> impl Iterator<Item = Message> + '_ {
        let most_down = if self.face_down() { shown.len() } else { 0 };
        let faces = (0..=most_down).flat_map(move |down| {
            let shown = shown.clone();
            (0..shown.len()).combinations(down).map(move |places| {
                let (_, up) = split(&shown, places.into_iter().map(|i| 1 << i).sum());
                let mut faces = Message::face_up(&up);
                faces.0.extend(repeat_n(Laid::DOWN, down + self.places() - self.shown()));
                faces
            })
        });
        faces.flat_map(|first| self.rearranged(first))
    }

    /// Every different-looking layout of the sorted and unturned places of `first`.
    pub(crate) fn rearranged(&self, first: Message) -> impl Iterator<Item = Message> + '_ {
        let orders = successors(Some(first), |order| {
            let mut order = order.clone();
            next_order(&mut order.0).then_some(order)
        });
        orders
            .flat_map(|order| successors(Some(order), |turns| self.next_turns(turns)))
            .filter(|message| self.layout() != Layout::Circle || least_rotation(&message.0) == 0)
    }

    /// The same faces with the turns counted on by one, the last place fastest.
    fn next_turns(&self, message: &Message) -> Option<Message> {
        let turns = |laid: &Laid| {
            if self.face_down() || laid.card().is_some() { self.orientations() } else { 1 }
        };
        let place = message.0.iter().rposition(|laid| laid.turn() + 1 < turns(laid))?;
        let mut next = message.clone();
        for (i, laid) in next.0.iter_mut().enumerate().skip(place) {
            *laid = laid.turned(if i == place { laid.turn() + 1 } else { 0 });
        }
        Some(next)
    }
}

/// Each different choice of `size` cards of the sorted `hand`, as a mask of their places.
fn parts(hand: &[Card], size: usize) -> impl Iterator<Item = u32> + use<> {
    let repeats = repeats(hand);
    (0..hand.len())
        .combinations(size)
        .map(|places| places.into_iter().map(|i| 1 << i).sum())
        .filter(move |&part| takes_first(repeats, part))
}

/// The cards of `hand` whose places are in the mask `part`, and the others.
#[inline]
pub(crate) fn split(hand: &[Card], part: u32) -> (Cards, Cards) {
    let (mut inside, mut outside) = (Cards::new(), Cards::new());
    for (i, &card) in hand.iter().enumerate() {
        if part >> i & 1 == 1 { inside.push(card) } else { outside.push(card) }
    }
    (inside, outside)
}
