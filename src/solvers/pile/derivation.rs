//! Why a trick works, in a few lines with its own numbers.

use itertools::chain;

use super::{Count, Discard, Failure, Misses, Reveal, Setup, Trick, Variant};
use crate::words::counted;

impl Trick {
    /// What the performer must remember: `16th card of the reserve`, `sum = leftover + 16`.
    pub fn rule(&self) -> String {
        let (span, hand) = (self.span(), self.hand());
        match (self.variant.reveal, self.variant.piles) {
            (_, None) if hand % span == 0 => {
                format!("sum = {span}·(piles − {}) + leftover", hand / span)
            }
            (_, None) => format!("sum = {span}·piles − {hand} + leftover"),
            _ if self.misplaced().is_some() => "no seen card is forced".into(),
            (Reveal::Card | Reveal::Next, _) => {
                let from =
                    if self.variant.setup == Setup::Aside { "from the bottom" } else { "card" };
                format!("{} {from} of the reserve", ordinal(self.constant() - hand))
            }
            (Reveal::Sum, _) => format!("sum = leftover {}", term(self.constant())),
            (Reveal::Value | Reveal::Rank, _) => {
                format!("last head = leftover {} − other heads", term(-self.constant()))
            }
        }
    }

    /// The argument that leads to the [`constant`](Self::constant), a sentence to a line.
    pub fn derivation(&self) -> Vec<String> {
        let Variant { target, count, piles, misses, discard, min_pile, .. } = self.variant;
        let (span, place) = (self.span(), self.place());
        let pile = match (count, misses) {
            (Count::Up, _) => format!("A head of value v, counted up to {target},"),
            (_, Misses::Recycle) => format!("Counting down from {target}, a match at v"),
            (_, Misses::Cap) => format!("Counting down from {target}, a match at v (0 if capped)"),
        };
        let mut lines = vec![format!("{pile} makes a pile of {span} − v cards.")];
        lines.push(match piles {
            Some(1) => format!("So one pile with a head worth S holds {span} − S cards."),
            Some(piles) => format!(
                "So {piles} piles whose heads add up to S hold {piles}·{span} − S = {place} − S cards."
            ),
            None => format!("So piles whose heads add up to S hold {span}·piles − S cards."),
        });
        let passed = chain!(
            (discard == Discard::Courts).then(|| "discarded courts".into()),
            (min_pile > 1).then(|| format!("piles of fewer than {min_pile}")),
            (misses == Misses::Recycle).then(|| "misses".into()),
        );
        let passed = passed.reduce(|first, second| format!("{first} and {second}"));
        lines.extend(passed.map(|it| format!("The {it} go back on the hand, and count with it.")));
        lines.extend(self.conclusion());
        lines
    }

    /// What the size of the piles means for the leftover, or for the forced card.
    fn conclusion(&self) -> Vec<String> {
        let Variant { deck, reserve, .. } = self.variant;
        let (span, place, hand, rule) = (self.span(), self.place(), self.hand(), self.rule());
        let cards = counted(hand.unsigned_abs(), "card");
        let holds = match (reserve, self.underneath()) {
            (0, 0) => format!("The hand holds {cards}"),
            (_, 0) => format!("The hand holds {deck} − {reserve} = {cards}"),
            (_, n) => format!("The hand holds {deck} − {reserve} − {n} put underneath = {cards}"),
        };
        let Some(forced) = self.forced() else {
            let total = if place == 0 { format!("{span}·piles") } else { place.to_string() };
            let leftover = format!("{holds}, which leaves {hand} − {total} + S over.");
            return vec![leftover, format!("So {rule}.")];
        };
        let next = if forced > place { format!(", and the next is {forced}") } else { "".into() };
        let count =
            format!("Counting off S more cards ends on place {place}, whatever S is{next}.");
        let (position, deck) = (forced - hand, counted(deck, "card"));
        let side = if position < 1 { "short of" } else { "past" };
        let outcome = match self.misplaced() {
            None => format!("{holds}, and {forced} − {hand} = {position}: the {rule}."),
            Some(Failure::Unseen) => {
                format!("{holds}, so that is {side} the cards seen: it never works.")
            }
            Some(_) => format!("That is beyond the deck of {deck}, so the trick never works."),
        };
        let advice = self.misplaced().is_none().then(|| self.where_to_look(position));
        chain!([count, outcome], advice).collect()
    }

    fn where_to_look(&self, position: i64) -> String {
        let (hand, reserve) = (self.variant.deck - self.variant.reserve, self.variant.reserve);
        let (nth, mirrored) = (ordinal(position), ordinal(i64::from(reserve) + 1 - position));
        let (top, bottom) = match (self.variant.setup, ordinal(i64::from(hand) + position)) {
            (Setup::Top, _) => {
                return format!(
                    "It is the {nth} seen if the reserve is dealt singly, the {mirrored} if it is \
                     turned up as a block."
                );
            }
            (Setup::Bottom, past_the_hand) => (past_the_hand, mirrored),
            (Setup::Aside, past_the_hand) => (mirrored, past_the_hand),
        };
        format!(
            "In the shuffled deck it is the {top} from the top and the {bottom} from the bottom."
        )
    }
}

/// `+ 16` or `− 10`.
fn term(number: i64) -> String {
    format!("{} {}", if number < 0 { '−' } else { '+' }, number.unsigned_abs())
}

/// `1st`, `12th`, `33rd`.
pub(super) fn ordinal(number: i64) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}
