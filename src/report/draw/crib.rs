//! All that two performers must agree on for the cyclic trick, on one page.

use itertools::Itertools;

use super::canvas::*;
use super::cycle::{CyclicRound, check_size};
use super::faces::{ASPECT, Faces};
use super::panel::*;
use super::recipe::{crib_sheet, no_recipe};
use crate::cards::{Card, Notation};
use crate::rules::Situation;
use crate::strategy::{Convention, Cyclic, Strategy};
use crate::{Error, Result};

/// The most cards in the row that shows their order.
const ROW: usize = 26;

/// A crib sheet for the cyclic trick under `convention`, as SVG: the order of the cards, the code,
/// the steps for both roles, and a [`cycle`](super::cycle()) as the example. Numbers for cards, and
/// suits too long for a ring, get the example of any [`recipe`](super::recipe()), dealt from `seed`.
///
/// # Errors
///
/// [`Error::Invalid`] if no suit has two cards.
pub fn crib(
    cyclic: &Cyclic,
    convention: &Convention,
    notation: &Notation,
    seed: u64,
) -> Result<String> {
    let (rules, deck, always_plays) =
        (cyclic.rules(), cyclic.rules().deck(), cyclic.always_plays());
    if notation.last_number().is_some() || check_size(deck).is_err() {
        return crib_sheet("cyclic", cyclic, Some(always_plays), convention, notation, seed);
    }
    let hand = example(cyclic).ok_or_else(|| {
        Error::Invalid(format!("cyclic can play no hand of {deck}: no suit has two cards"))
    })?;
    let round = CyclicRound::new(cyclic, &hand, notation)?;
    let recipe = cyclic.recipe().ok_or_else(|| no_recipe("cyclic"))?;
    let subtitle = format!("{rules}{}", if always_plays { "" } else { WARNING });
    let mut canvas = Canvas::new(SLIDE, "Crib sheet for the cyclic trick", &subtitle);
    let faces = Faces { deck, notation };
    let top =
        instructions(&mut canvas, &recipe, |canvas, at| draw_order(canvas, at, cyclic, faces));
    let end = round.draw(&mut canvas, (SLIDE.margin + INSET, top + FIRST_LINE), ACROSS) + INSET;
    let heading = format!("Example: {}", round.title());
    panel(&mut canvas, (SLIDE.margin, top), (SLIDE.inner(), end), &heading);
    Ok(canvas.finish(end + 2.0 * GAP))
}

/// A hand that shows the most: if it can, it counts past the king, with the others out of order.
fn example(cyclic: &Cyclic) -> Option<Situation> {
    let (rules, deck) = (cyclic.rules(), cyclic.rules().deck());
    let suit = (0..=deck.suits()?).rev().max_by_key(|&suit| deck.suit_size(suit))?;
    let size = deck.suit_size(suit);
    let steps = (cyclic.most_steps().min(size.into()) as u32 * 2 / 3).min((size - 1) / 2).max(1);
    let key = size.saturating_sub(steps.div_ceil(2).max(1));
    let pair = [deck.card(suit, key)?, deck.card(suit, (key + steps) % size)?];
    let spread = (1..=deck.suits()?).filter_map(|other| {
        deck.card(other, (other * 7 + 2) % deck.suit_size(other).max(1)).filter(|_| other != suit)
    });
    let cards = pair.into_iter().chain(spread).chain((0..deck.len()).map(Card));
    let hand = cards.unique().take(rules.hand()).collect_vec();
    rules.situation(&hand, &[], 0).ok().filter(|hand| matches!(cyclic.encode(hand), Ok(Some(_))))
}

/// Draws the deck from low to high, with a gap if it is long, and gives the height that it takes.
fn draw_order(canvas: &mut Canvas, (left, y): Point, cyclic: &Cyclic, faces: Faces) -> f64 {
    let cards = (0..faces.deck.len()).map(Card).sorted_by_key(|&card| cyclic.number(card));
    let (mut cards, pitch) = (cards.map(Some).collect_vec(), ACROSS / ROW as f64);
    if cards.len() > ROW {
        cards.splice(ROW - 9..cards.len() - 8, [None]);
    }
    for (place, card) in cards.into_iter().enumerate() {
        let centre = (left + (place as f64 + 0.5) * pitch, y + pitch * ASPECT / 3.0);
        match card {
            Some(card) => faces.card(canvas, card, centre, pitch * 0.86, PLAIN),
            None => canvas.text(centre, "…", Font::new(26.0, MUTED).centred()),
        }
    }
    pitch * ASPECT
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_crib_sheet_warns_exactly_when_some_hand_has_no_layout() {
        for (deck, suits, jokers, hand) in itertools::iproduct!(6..20, 1..4, 0..2, 3..6) {
            let rules =
                Rules::builder().deck(deck).suits(suits).jokers(jokers).hand(hand).build().unwrap();
            let cyclic = Cyclic::new(&rules, &Convention::default()).unwrap();
            let replay = crate::verify::verify(&cyclic, &crate::Control::default()).unwrap();
            let svg =
                crib(&cyclic, &Convention::default(), &Notation::new(rules.deck()), 0).unwrap();
            assert_eq!(svg.contains("Beware"), replay.first_loss().is_some(), "{rules}");
        }
    }
}
