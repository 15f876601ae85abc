//! The crib sheet of any rule: its recipe, the numbers of the cards, and a round worked through.

use itertools::Itertools;

use super::canvas::*;
use super::faces::{ASPECT, Faces};
use super::panel::*;
use crate::cards::{Card, Notation};
use crate::rules::{Dealer, Laid, Play, Situation};
use crate::strategy::{Convention, Strategy, agreed};
use crate::verify::round;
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

/// A crib sheet for any strategy that has a [recipe](Strategy::recipe), as SVG. It is called `name`,
/// and must number its cards as under `convention`. The worked example is dealt from `seed`.
///
/// # Errors
///
/// [`Error::Unsupported`] if there is no recipe, and [`Error::StrategyFailed`] if no deal that is
/// tried is won.
pub fn recipe(
    name: &str,
    strategy: &dyn Strategy,
    convention: &Convention,
    notation: &Notation,
    seed: u64,
) -> Result<String> {
    let is_in_reach = strategy.reach().map(|reach| reach >= *strategy.rules().deck().size());
    crib_sheet(name, strategy, is_in_reach, convention, notation, seed)
}

/// [`recipe`], for a strategy of which it may be known whether it `always_wins`.
pub(super) fn crib_sheet(
    name: &str,
    strategy: &dyn Strategy,
    always_wins: Option<bool>,
    convention: &Convention,
    notation: &Notation,
    seed: u64,
) -> Result<String> {
    let rules = strategy.rules();
    let recipe = strategy.recipe().ok_or_else(|| no_recipe(name))?;
    let mut dealer = Dealer::new(rules, seed)?;
    let cause = format!("the strategy lost all of {DEALS} deals, so there is no example");
    let WorkedRound { situation, play, workings, loses } =
        worked_round(strategy, (0..DEALS).map(|_| dealer.deal()), notation)?
            .ok_or(Error::StrategyFailed(cause))?;
    // What is agreed is on the page already.
    let is_new = |line: &String| !recipe.agreed.iter().any(|it| it.replace('\n', " ") == *line);
    let workings = workings.map(|lines| lines.into_iter().filter(is_new).collect_vec());
    let has_names = notation.lettered_suits().is_some() && rules.deck().len() <= MOST_CARDS;
    let cards = match recipe.first_number.filter(|_| has_names) {
        Some(first) => {
            agreed::ascending(rules.deck(), convention)?.into_iter().zip(first..).collect()
        }
        None => Vec::new(),
    };

    let warning = match always_wins {
        _ if loses || always_wins == Some(false) => WARNING.into(),
        Some(_) => String::new(),
        None => format!(". Checked here on {} random deals only", grouped(&DEALS)),
    };
    let mut canvas =
        Canvas::new(SLIDE, &format!("Crib sheet for {name}"), &format!("{rules}{warning}"));
    let top = instructions(&mut canvas, &recipe, |canvas, corner| {
        draw_numbers(canvas, corner, &cards, notation);
        cards.len().div_ceil(PER_LINE) as f64 * LINE
    });

    let hand = situation.hand().iter().map(|&card| Laid::up(card)).collect_vec();
    for (left, row) in COLUMNS.into_iter().zip([&hand[..], play.message().places()]) {
        let faces = Faces { deck: rules.deck(), notation };
        draw_row(&mut canvas, (left + INSET, top + FIRST_LINE - 12.0), row, faces);
    }
    let given =
        situation.describe(rules, notation).replacen(&notation.names(situation.hand()), "", 1);
    let held = format!("Example: the assistant holds these{given}");
    let headings = [&*held, "Example: the guesser sees these"];
    let end = pair(&mut canvas, top, CARDS, headings, workings.each_ref());
    Ok(canvas.finish(end + 2.0 * GAP))
}

/// The refusal to draw a crib sheet for the strategy `name`.
pub(crate) fn no_recipe(name: &str) -> Error {
    Error::Unsupported(format!(
        "{name} has no instructions to put on a crib sheet; `invent` searches for a rule that has"
    ))
}

/// A round that is won, to serve as an example.
pub(crate) struct WorkedRound {
    pub(crate) situation: Situation,
    pub(crate) play: Play,
    /// The assistant's working, and the guesser's.
    pub(crate) workings: [Vec<String>; 2],
    /// Whether any of the other deals was lost.
    loses: bool,
}

/// The round that shows most among the `deals` that are won.
pub(crate) fn worked_round(
    strategy: &dyn Strategy,
    deals: impl Iterator<Item = Situation>,
    notation: &Notation,
) -> Result<Option<WorkedRound>> {
    let rounds = deals.map(|deal| Ok(round::play(strategy, &deal)?.ok().map(|play| (play, deal))));
    let rounds = rounds.collect::<Result<Vec<_>>>()?;
    let loses = rounds.iter().any(Option::is_none);
    let best = rounds.into_iter().flatten().min_by_key(|(play, _)| {
        let suits = play.message().cards().map(|card| strategy.rules().deck().suit(card));
        (play.message().cards().is_sorted(), suits.duplicates().count())
    });
    let Some((play, situation)) = best else { return Ok(None) };
    let assistant = strategy.explain_encode(&situation, notation)?;
    let workings = [assistant, strategy.explain_decode(play.message(), notation)?];
    let workings = workings.map(|steps| steps.iter().map(ToString::to_string).collect());
    Ok(Some(WorkedRound { situation, play, workings, loses }))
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
