//! All that two performers must agree on, on one page: a rule's recipe, the cards in order, and a
//! round worked through.

use std::any::Any;

use itertools::Itertools;

use super::canvas::*;
use super::cycle::{CyclicRound, check_size};
use super::faces::{ASPECT, Faces};
use super::panel::*;
use super::worked_round::{WorkedRound, worked_round};
use crate::cards::{Card, Notation};
use crate::rules::{Dealer, Laid, Rules, Situation};
use crate::strategy::{Convention, Cyclic, Mulcahy, Recipe, Strategy, agreed};
use crate::words::grouped;
use crate::{Error, Result};

/// The deals among which an example is sought, and any hand that is lost.
const DEALS: usize = 2_000;
/// The most cards whose numbers are listed, and how many go on a line.
const MOST_CARDS: u32 = 130;
const PER_LINE: usize = 13;
const LINE: f64 = 33.0;
/// The width of a card of the example, and the height of its row.
const CARD: f64 = 56.0;
const CARDS: f64 = CARD * ASPECT + 18.0;
/// The most cards in the row that shows their order.
const ROW: usize = 26;
/// The end of the subtitle of a crib sheet whose trick does not always work.
const WARNING: &str = ". Beware: the trick fails on some hands";

/// The [`recipe`] of the cyclic trick under `convention`, or of Mulcahy's if cards may lie face down.
///
/// # Errors
///
/// Those of [`recipe`], and [`Error::Unsupported`] for rules that the trick does not play.
pub fn crib(rules: &Rules, convention: &Convention) -> Result<String> {
    if rules.face_down() {
        let notation = Notation::new(rules.deck());
        return recipe("mulcahy", &Mulcahy::new(rules)?, &Convention::default(), &notation, 0);
    }
    let cyclic = Cyclic::new(rules, convention)?;
    recipe("cyclic", &cyclic, convention, &Notation::new(cyclic.rules().deck()), 0)
}

/// A crib sheet for any strategy that has a [recipe](Strategy::recipe), as SVG. It is called `name`,
/// and must number its cards as under `convention`. The worked example is dealt from `seed`, but
/// [`Cyclic`] gets a [`cycle`](super::cycle()) instead if its suits have letters and fit on a ring.
///
/// # Errors
///
/// [`Error::Unsupported`] if there is no recipe, [`Error::StrategyFailed`] if no deal that is tried
/// is won, and [`Error::Invalid`] if no suit has two cards for a ring.
pub fn recipe(
    name: &str,
    strategy: &dyn Strategy,
    convention: &Convention,
    notation: &Notation,
    seed: u64,
) -> Result<String> {
    let (rules, deck) = (strategy.rules(), strategy.rules().deck());
    let recipe = strategy.recipe().ok_or_else(|| no_recipe(name))?;
    let faces = Faces { deck, notation };
    let cyclic = (strategy as &dyn Any).downcast_ref::<Cyclic>();
    // The reach of the cyclic trick is for the best choice of suits, so it says nothing of these.
    let always_wins = match cyclic {
        Some(cyclic) => Some(cyclic.always_plays()),
        None => strategy.reach().map(|reach| reach >= *deck.size()),
    };
    let fits_a_ring = notation.last_number().is_none() && check_size(deck).is_ok();
    if let Some(cyclic) = cyclic.filter(|_| fits_a_ring) {
        return with_ring(cyclic, &recipe, &subtitle(rules, always_wins), faces);
    }

    let mut dealer = Dealer::new(rules, seed)?;
    let cause = format!("the strategy lost all of {DEALS} deals, so there is no example");
    let round = worked_round(strategy, (0..DEALS).map(|_| dealer.deal()), notation)?;
    let round = round.ok_or(Error::StrategyFailed(cause))?;
    let has_names = notation.lettered_suits().is_some() && deck.len() <= MOST_CARDS;
    let cards = match recipe.first_number.filter(|_| has_names) {
        Some(first) => agreed::ascending(deck, convention)?.into_iter().zip(first..).collect(),
        None => Vec::new(),
    };

    let subtitle = subtitle(rules, if round.loses { Some(false) } else { always_wins });
    let mut canvas = Canvas::new(SLIDE, &format!("Crib sheet for {name}"), &subtitle);
    let top = instructions(&mut canvas, &recipe, |canvas, corner| {
        draw_numbers(canvas, corner, &cards, notation);
        cards.len().div_ceil(PER_LINE) as f64 * LINE
    });
    let end = draw_round(&mut canvas, top, round, &recipe, rules, faces);
    Ok(canvas.finish(end + 2.0 * GAP))
}

/// The refusal to draw a crib sheet for the strategy `name`.
pub(crate) fn no_recipe(name: &str) -> Error {
    Error::Unsupported(format!(
        "{name} has no instructions to put on a crib sheet; `invent` searches for a rule that has"
    ))
}

/// The `rules`, with a warning unless it is known that the trick `always_wins`.
fn subtitle(rules: &Rules, always_wins: Option<bool>) -> String {
    match always_wins {
        Some(true) => rules.to_string(),
        Some(false) => format!("{rules}{WARNING}"),
        None => format!("{rules}. Checked here on {} random deals only", grouped(&DEALS)),
    }
}

/// The sheet of the cyclic trick, with the order of the cards and its example on a ring.
fn with_ring(cyclic: &Cyclic, recipe: &Recipe, subtitle: &str, faces: Faces) -> Result<String> {
    let hand = example(cyclic).ok_or_else(|| {
        Error::Invalid(format!("cyclic can play no hand of {}: no suit has two cards", faces.deck))
    })?;
    let round = CyclicRound::new(cyclic, &hand, faces.notation)?;
    let mut canvas = Canvas::new(SLIDE, "Crib sheet for the cyclic trick", subtitle);
    let top = instructions(&mut canvas, recipe, |canvas, at| draw_order(canvas, at, cyclic, faces));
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

/// Draws each player's cards and working in `round` from the height `top`, and gives their end.
fn draw_round(
    canvas: &mut Canvas,
    top: f64,
    WorkedRound { situation, play, workings, .. }: WorkedRound,
    recipe: &Recipe,
    rules: &Rules,
    faces: Faces,
) -> f64 {
    // What is agreed is on the page already.
    let is_new = |line: &String| !recipe.agreed.iter().any(|it| it.replace('\n', " ") == *line);
    let workings = workings.map(|lines| lines.into_iter().filter(is_new).collect_vec());
    let hand = situation.hand().iter().map(|&card| Laid::up(card)).collect_vec();
    for (left, row) in COLUMNS.into_iter().zip([&hand[..], play.message().places()]) {
        draw_row(canvas, (left + INSET, top + FIRST_LINE - 12.0), row, faces);
    }
    let names = faces.notation.names(situation.hand());
    let given = situation.describe(rules, faces.notation).replacen(&names, "", 1);
    let held = format!("Example: the assistant holds these{given}");
    pair(canvas, top, CARDS, [&held, "Example: the guesser sees these"], workings.each_ref())
}

/// Each of the `cards` beside its number.
fn draw_numbers(
    canvas: &mut Canvas,
    (left, top): Point,
    cards: &[(Card, u64)],
    notation: &Notation,
) {
    let pitch = ACROSS / PER_LINE as f64;
    for (place, &(card, number)) in cards.iter().enumerate() {
        let x = left + (place % PER_LINE) as f64 * pitch;
        let (y, name) = (top + (place / PER_LINE) as f64 * LINE, notation.name(card));
        canvas.frame((x, y - 14.0), (pitch - 6.0, 28.0), Tone { fill: WHITE, ..PANEL }, 1.5);
        let entry = format!("{name}={number}");
        let font = Font::new(19.0, INK).centred().fitting(&entry, pitch - 14.0);
        canvas.text((x + pitch / 2.0 - 3.0, y), &entry, font);
    }
}

/// Cards side by side, with any turn beside its card.
fn draw_row(canvas: &mut Canvas, (left, top): Point, row: &[Laid], faces: Faces) {
    let spacing = if row.iter().any(|laid| laid.turn() > 0) { 1.8 } else { 1.15 };
    let width = CARD.min(INNER / row.len() as f64 / spacing);
    for (place, laid) in row.iter().enumerate() {
        let (x, y) = (left + (place as f64 * spacing + 0.5) * width, top + width * ASPECT / 2.0);
        match laid.card() {
            Some(card) => faces.card(canvas, card, (x, y), width, PLAIN),
            None => Faces::back(canvas, (x, y), width),
        }
        if laid.turn() > 0 {
            let turn = format!(":{}", laid.turn());
            canvas.text((x + 0.56 * width, y), &turn, BODY.fitting(&turn, 0.7 * width));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crib_sheet_warns_exactly_when_some_hand_has_no_layout() {
        for (deck, suits, jokers, hand) in itertools::iproduct!(6..20, 1..4, 0..2, 3..6) {
            let rules =
                Rules::builder().deck(deck).suits(suits).jokers(jokers).hand(hand).build().unwrap();
            let cyclic = Cyclic::new(&rules, &Convention::default()).unwrap();
            let replay = crate::verify::verify(&cyclic, &crate::Control::default()).unwrap();
            let svg = crib(&rules, &Convention::default()).unwrap();
            assert_eq!(svg.contains("Beware"), replay.first_loss().is_some(), "{rules}");
        }
    }
}
