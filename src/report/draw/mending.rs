//! How a table was mended: its longest augmenting paths, and any Hall violator.
//!
//! Each is a strip with hands above and layouts below. A path zigzags from the hand that had no
//! layout to the layout that had spare capacity.

use std::cmp::Reverse;

use itertools::Itertools;

use super::canvas::*;
use super::rows::Rows;
use crate::Result;
use crate::cards::Notation;
use crate::mend::{Mended, Move, Violator};
use crate::strategy::Strategy;
use crate::words::counted;

/// The most paths in the picture, and the most boxes in a row.
const PATHS: usize = 3;
const ACROSS: usize = 12;
/// The height of a strip with its heading, and the most width that a box takes with its gap.
const STRIP: f64 = 250.0;
const PITCH: f64 = 300.0;

/// The longest augmenting paths of a table that was [mended](crate::mend::mend), and the Hall
/// violator if some hands are still lost, as SVG. It serves a game of any size.
pub fn mending(mended: &Mended, notation: &Notation) -> Result<String> {
    let paths = mended.paths().zip(1..);
    let paths = paths.k_smallest_by_key(PATHS, |(path, number)| (Reverse(path.len()), *number));
    let paths = paths.sorted_by_key(|(_, number)| *number);
    let mut strips = paths.map(|(it, number)| path(mended, &it, number, notation)).collect_vec();
    strips.extend(mended.violator().map(|it| violator(mended, it, notation)).transpose()?);

    let (added, changed) = (counted(mended.added(), "hand"), counted(mended.changed(), "row"));
    let title = format!("{added} added, {changed} changed");
    let (mut canvas, mut top) =
        (Canvas::new(SLIDE, &title, &mended.rules().to_string()), SLIDE.top());
    for (heading, rows) in &strips {
        let font = Font::new(27.0, INK).bold().fitting(heading, SLIDE.inner());
        canvas.text((SLIDE.margin, top + 25.0), heading, font);
        let width = SLIDE.inner().min(PITCH * rows.hands.len() as f64);
        rows.draw(&mut canvas, top + 55.0, (width, STRIP - 70.0));
        top += STRIP;
    }
    let key = "Hands are above and layouts below. Thick: taken. Thin and orange: given up. Thin and \
               grey: legal. Heavy outline: had no layout, or was not full.";
    let key = if strips.is_empty() { "The table already wins every hand." } else { key };
    canvas.finish_with_key(top, key, "")
}

/// The heading and the graph of the path with this `number`.
fn path(mended: &Mended, path: &[Move], number: usize, notation: &Notation) -> (String, Rows) {
    let mut rows = Rows::default();
    for (place, step) in path.iter().take(ACROSS).enumerate() {
        rows.add_hand(step.situation.describe(mended.rules(), notation), BLUE, place == 0);
        rows.add_edge(place, BLUE, true);
        if place > 0 {
            rows.add_edge(place - 1, ORANGE, false);
        }
        let (label, bold) = (step.to.to_text(notation), place + 1 == path.len());
        let tone = if bold { Tone { line: INK, ..PLAIN } } else { PLAIN };
        rows.messages.push(Styled { label, tone, bold });
    }
    let part = if path.len() > ACROSS { format!(", the first {ACROSS}") } else { "".into() };
    (format!("Path {number}: {}{part}", counted(path.len(), "step")), rows)
}

/// The same for the violator.
fn violator(mended: &Mended, violator: Violator, notation: &Notation) -> Result<(String, Rows)> {
    let (rules, layouts) = (mended.rules(), violator.messages().take(ACROSS).collect_vec());
    let labels = layouts.iter().map(|layout| layout.to_text(notation));
    let messages = labels.map(|label| Styled { label, tone: PLAIN, bold: false }).collect();
    let mut rows = Rows { messages, ..Rows::default() };
    for hand in violator.situations().take(ACROSS) {
        let taken = mended.encode(&hand)?.map(|play| play.message);
        rows.add_hand(hand.describe(rules, notation), ORANGE, taken.is_none());
        for play in rules.plays(&hand) {
            let Ok(end) = layouts.binary_search(&play?.message) else { continue };
            let is_taken = taken.as_ref() == Some(&layouts[end]);
            rows.add_edge(end, if is_taken { BLUE } else { PLAIN }, is_taken);
        }
    }
    let part = if violator.situations().len() > ACROSS { "; these are the first" } else { "" };
    Ok((format!("A Hall violator: {}{part}", violator.summary()), rows))
}
