//! The panels that make up a crib sheet.

use super::canvas::*;
use crate::strategy::Recipe;

/// The left edges and the width of the two columns, and the width inside a panel.
pub(super) const COLUMNS: [f64; 2] = [SLIDE.margin, SLIDE.width / 2.0 + 10.0];
const PANEL_WIDTH: f64 = SLIDE.inner() / 2.0 - 10.0;
pub(super) const INSET: f64 = 22.0;
pub(super) const INNER: f64 = PANEL_WIDTH - 2.0 * INSET;
/// The width inside a panel that runs across the page.
pub(super) const ACROSS: f64 = SLIDE.inner() - 2.0 * INSET;
/// The distance from the top of a panel to its first line, and that between panels.
pub(super) const FIRST_LINE: f64 = 70.0;
pub(super) const GAP: f64 = 15.0;
/// The width for the number of an item.
const INDENT: f64 = 42.0;
pub(super) const BODY: Font = Font::new(21.0, INK);

/// Draws what `recipe` has the performers agree on, and the steps of each, and gives the top of the
/// next panel. Under the agreement, `cards` draws the deck from a point and gives the height taken.
pub(super) fn instructions(
    canvas: &mut Canvas,
    recipe: &Recipe,
    cards: impl FnOnce(&mut Canvas, Point) -> f64,
) -> f64 {
    let (left, mut y) = (SLIDE.margin + INSET, SLIDE.top() + FIRST_LINE);
    for line in &recipe.agreed {
        y = canvas.paragraph((left, y), ACROSS, line, BODY) + 6.0;
    }
    let end = y + cards(canvas, (left, y + 3.0));
    panel(canvas, (SLIDE.margin, SLIDE.top()), (SLIDE.inner(), end), "Agree on this first");
    let lists = [&recipe.assistant, &recipe.guesser];
    pair(canvas, end + GAP, 0.0, ["Assistant", "Guesser"], lists) + GAP
}

/// Draws a panel with its heading down to the height `end`, behind whatever has been drawn in it.
pub(super) fn panel(canvas: &mut Canvas, (x, top): Point, (width, end): Point, heading: &str) {
    let font = Font::new(25.0, BLUE.line).bold().fitting(heading, width - 2.0 * INSET);
    canvas.text((x + INSET, top + 30.0), heading, font);
    canvas.frame((x, top), (width, end - top), PANEL, 1.5);
    canvas.send_to_back();
}

/// Draws two panels side by side, with numbered `lists` under a `space` for cards, and gives their
/// end.
pub(super) fn pair(
    canvas: &mut Canvas,
    top: f64,
    space: f64,
    headings: [&str; 2],
    lists: [&Vec<String>; 2],
) -> f64 {
    let mut end = top;
    for (left, items) in COLUMNS.map(|left| left + INSET).into_iter().zip(lists) {
        end = end.max(items.iter().zip(1..).fold(top + FIRST_LINE + space, |y, (item, number)| {
            canvas.text((left, y), &format!("{number}."), Font::new(BODY.size, MUTED));
            canvas.paragraph((left + INDENT, y), INNER - INDENT, item, BODY) + 5.0
        }));
    }
    for (left, heading) in COLUMNS.into_iter().zip(headings) {
        panel(canvas, (left, top), (PANEL_WIDTH, end), heading);
    }
    end
}
