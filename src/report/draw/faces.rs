//! The face of a playing card. Suits are drawn as outlines, so that no font is needed for them.

use svg::node::element::Path;

use super::canvas::*;
use crate::cards::{Card, Deck, Notation};

const RED: &str = "#c5202f";

/// The height of a card over its width.
pub(super) const ASPECT: f64 = 1.4;

/// Clubs, diamonds, hearts and spades, each 20 high about the origin.
const PIPS: [&str; 4] = [
    "M0-10a4.6 4.6 0 0 1 3.4 7.7a4.6 4.6 0 1 1-2.4 6Q1.2 8 4 10H-4Q-1.2 8-1 3.7a4.6 4.6 0 1 1-2.4-6A4.6 4.6 0 0 1 0-10Z",
    "M0-10Q3.4-4.6 8 0Q3.4 4.6 0 10Q-3.4 4.6-8 0Q-3.4-4.6 0-10Z",
    "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10.5-1.6-11 0-4.8C1.6-11 9.5-10.5 9.5-4.2C9.5 1 3 5 0 10Z",
    "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.6 1 4Q1.2 8 4 10H-4Q-1.2 8-1 4C-3 7.6-9 7-9 2.2C-9-2.5-3-5.5 0-10Z",
];

/// How the cards of one deck look.
#[derive(Clone, Copy)]
pub(super) struct Faces<'a> {
    pub(super) deck: &'a Deck,
    pub(super) notation: &'a Notation,
}

impl Faces<'_> {
    /// The rank of `card` as it is written, and its suit if that is a letter.
    pub(super) fn parts(self, card: Card) -> (String, Option<char>) {
        let (name, suit) = (self.notation.name(card), self.deck.suit(card));
        match self.notation.lettered_suits() {
            Some(suits) if suit < suits => {
                (self.deck.rank_name(self.deck.rank(card)), Some(self.deck.suit_letter(suit)))
            }
            _ => (name.replace("JOKER", "Jo").replace("TRUMP", "T").replace("FOOL", "Fool"), None),
        }
    }

    /// The outline and the colour of the suit of `card`, if it is one of the usual four.
    fn pip(self, card: Card) -> Option<(&'static str, &'static str)> {
        let is_french = self.deck.suit_letter(0) == 'C';
        let suit =
            self.parts(card).1.filter(|_| is_french).map(|_| self.deck.suit(card) as usize)?;
        Some((PIPS.get(suit)?, if matches!(suit, 1 | 2) { RED } else { INK }))
    }

    pub(super) fn colour(self, card: Card) -> &'static str {
        self.pip(card).map_or(INK, |(_, colour)| colour)
    }

    /// The suit of `card`, `height` high about the point `centre`.
    pub(super) fn suit(self, canvas: &mut Canvas, card: Card, centre: Point, height: f64) {
        if let Some((outline, colour)) = self.pip(card) {
            let place = format!("translate({}) scale({:.2})", at(centre), height / 20.0);
            let pip = Path::new().set("d", outline).set("transform", place);
            // Without colour the red suits are hollow, as in books on bridge.
            canvas.add(match canvas.size().is_print && colour == RED {
                true => pip.set("fill", WHITE).set("stroke", canvas.paint(INK)),
                false => pip.set("fill", canvas.paint(colour)),
            });
        } else if let Some(letter) = self.parts(card).1 {
            canvas.text(centre, &letter.to_string(), Font::new(height * 1.1, MUTED).centred());
        }
    }

    /// A card face down, `width` wide about the point `centre`.
    pub(super) fn back(canvas: &mut Canvas, centre: Point, width: f64) {
        canvas.frame_about(centre, (width, width * ASPECT), Tone { fill: FAINT, ..PLAIN }, 1.5);
        canvas.text(centre, "?", Font::new(width * 0.5, INK).bold().centred());
    }

    /// `card`, `width` wide about the point `at`.
    pub(super) fn card(self, canvas: &mut Canvas, card: Card, at: Point, width: f64, tone: Tone) {
        let ((x, y), (rank, letter)) = (at, self.parts(card));
        canvas.frame_about(
            at,
            (width, width * ASPECT),
            tone,
            if tone == PLAIN { 1.5 } else { 3.5 },
        );
        let font = Font::new(width * 0.5, self.colour(card)).bold().centred();
        let lift = if letter.is_some() { 0.3 * width } else { 0.0 };
        canvas.text((x, y - lift), &rank, font.fitting(&rank, width * 0.85));
        self.suit(canvas, card, (x, y + 0.28 * width), width * 0.46);
    }
}
