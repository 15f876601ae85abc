//! One hand of the cyclic trick: the count round the suit, and the layout that says it.

use std::f64::consts::TAU;

use itertools::Itertools;
use svg::node::element::Path;

use super::Format;
use super::canvas::*;
use super::faces::{ASPECT, Faces};
use crate::cards::{Card, Deck, Notation};
use crate::rules::Situation;
use crate::strategy::{Cyclic, Direction, Strategy};
use crate::words::counted;
use crate::{Error, Result};

/// The most cards of a suit that can be read round a ring.
const MAX_CYCLE: u32 = 60;

/// The cycle of a suit, 13 cards in the usual deck, with how `cyclic` plays `hand`.
///
/// # Errors
///
/// [`Error::StrategyFailed`] if the hand has no layout, [`Error::TooBig`] for suits of more than 60
/// cards, and [`Error::Invalid`] for [`Format::Dot`].
pub fn cycle(
    cyclic: &Cyclic,
    hand: &Situation,
    notation: &Notation,
    format: Format,
) -> Result<String> {
    if format == Format::Dot {
        return Err(Error::Invalid("`draw cycle` is not a graph, so it has no DOT form".into()));
    }
    check_size(cyclic.rules().deck())?;
    let (round, size) = (CyclicRound::new(cyclic, hand, notation)?, format.size());
    let mut canvas = Canvas::new(size, &round.title(), &cyclic.rules().to_string());
    let end = round.draw(&mut canvas, (size.margin, size.top()), size.inner());
    let end = if size.is_print { end } else { size.height - canvas.key_height("") };
    canvas.finish_with_key(end, "", "the slide has more space")
}

/// Refuses a deck whose suits are too long to draw.
pub(super) fn check_size(deck: &Deck) -> Result<()> {
    match deck.suit_size(0).max(deck.jokers()) {
        ..=MAX_CYCLE => Ok(()),
        cards => Err(Error::TooBig(format!(
            "too big: a suit of {cards} is past the limit of {MAX_CYCLE} cards that can be read \
             round a cycle; `encode` with ‹explain› gives the working in words"
        ))),
    }
}

/// One round of the cyclic trick, taken apart for drawing.
pub(super) struct CyclicRound<'a> {
    cyclic: &'a Cyclic,
    faces: Faces<'a>,
    hand: &'a [Card],
    row: Vec<Card>,
    key: Card,
    hidden: Card,
    steps: u64,
}

impl<'a> CyclicRound<'a> {
    pub(super) fn new(
        cyclic: &'a Cyclic,
        hand: &'a Situation,
        names: &'a Notation,
    ) -> Result<Self> {
        let Some(play) = cyclic.encode(hand)? else {
            let why = cyclic.explain_encode(hand, names)?.iter().join(" ");
            let hand = names.names(hand.hand());
            return Err(Error::StrategyFailed(format!("cyclic has no layout for {hand}. {why}")));
        };
        let row = play.message().cards().collect_vec();
        let (key, hidden) = (row[cyclic.key_place(row.iter().copied())], play.hidden()[0]);
        let faces = Faces { deck: cyclic.rules().deck(), notation: names };
        let steps = cyclic.steps(key, hidden);
        let steps =
            steps.ok_or_else(|| Error::SelfCheck("cyclic hid a card out of reach".into()))?;
        Ok(Self { cyclic, faces, hand: hand.hand(), row, key, hidden, steps })
    }

    pub(super) fn title(&self) -> String {
        let [key, hidden] = [self.key, self.hidden].map(|card| self.faces.notation.name(card));
        format!("{hidden} lies {} {} {key}", counted(self.steps, "step"), self.cyclic.side())
    }

    /// Draws the round in that `space` from the corner `(x, top)`, and gives the height of its end.
    pub(super) fn draw(&self, canvas: &mut Canvas, (x, top): Point, space: f64) -> f64 {
        // The cards stand beside the ring in a wide picture, and under it in a narrow one.
        let (size, deck) = (canvas.size(), self.faces.deck);
        let width = if size.is_upright() { space } else { 690.0 };
        let wanted = if deck.suit_size(deck.suit(self.key)) > 24 { 17.0 } else { 11.5 };
        let radius = (wanted * size.largest).min(width / 2.0);
        self.draw_ring(canvas, (x + width / 2.0, top + radius), radius);
        let (left, ring_end) = (x + space - width, top + 2.0 * radius);
        let top = if size.is_upright() { ring_end } else { top } + size.text;

        let heading = Font::new(1.15 * size.text, INK).bold();
        let pitch = width / (self.hand.len().max(5) as f64 + 0.4);
        let (card_width, type_size) = (pitch * 0.86, (pitch * 0.25).min(25.0));
        let centre = |place: f64| left + place * pitch + card_width / 2.0;
        let half = card_width * ASPECT / 2.0;
        canvas.text((left, top), "The hand", heading);
        let y = top + heading.size + half;
        for (&card, place) in self.hand.iter().zip(0..) {
            self.faces.card(canvas, card, (centre(place.into()), y), card_width, self.tone(card));
        }
        canvas.text((left, y + half + 2.0 * heading.size), "The layout", heading);
        let y = y + 2.0 * half + 3.0 * heading.size;
        for (&card, place) in self.row.iter().chain([&self.hidden]).zip(0..) {
            // The hidden card is set apart, and each card stands over its role.
            let (tone, apart) = (self.tone(card), if card == self.hidden { 0.4 } else { 0.0 });
            let x = centre(f64::from(place) + apart);
            self.faces.card(canvas, card, (x, y), card_width, tone);
            let font = Font::new(type_size, MUTED).centred();
            let font = if tone == PLAIN { font } else { Font { colour: tone.line, ..font.bold() } };
            canvas.text((x, y + half + type_size), &self.role(card), font);
        }
        let top = y + half + 2.0 * type_size + 1.5 * heading.size;
        self.draw_code(canvas, (left, top), width, heading).max(ring_end)
    }

    fn tone(&self, card: Card) -> Tone {
        match card {
            _ if card == self.key => BLUE,
            _ if card == self.hidden => ORANGE,
            _ => PLAIN,
        }
    }

    /// What `card` is in the layout: the key, or its place in the order of the others.
    fn role(&self, card: Card) -> String {
        let others = self.row.iter().filter(|&&other| other != self.key);
        let lower = others.filter(|&&other| self.cyclic.number(other) < self.cyclic.number(card));
        match (lower.count(), self.row.len() - 1) {
            _ if card == self.key => "key".into(),
            _ if card == self.hidden => "hidden".into(),
            (_, 1) => String::new(),
            (0, 2 | 3) => "low".into(),
            (1, 2) | (2, 3) => "high".into(),
            (1, 3) => "middle".into(),
            (lower, _) => (lower + 1).to_string(),
        }
    }

    /// Draws the suit within `radius` of `centre`, clockwise from its first rank at the top, with the
    /// count from the key to the hidden card.
    fn draw_ring(&self, canvas: &mut Canvas, centre: Point, radius: f64) {
        let (faces, deck) = (self.faces, self.faces.deck);
        let (suit, start) = (deck.suit(self.key), f64::from(deck.rank(self.key)));
        let cards = deck.suit_size(suit);
        let disc = radius * (2.5 / f64::from(cards)).min(0.155);
        let ring = radius - disc;
        let point = |rank: f64, distance: f64| {
            let (sin, cos) = (rank * TAU / f64::from(cards)).sin_cos();
            (centre.0 + distance * sin, centre.1 - distance * cos)
        };
        canvas.disc(centre, ring, Tone { line: FAINT, fill: "none" }, 2.0);

        // The count runs inside the ring, with a numbered mark at each step.
        let (track, steps) = (ring - disc - radius * 0.085, self.steps as f64);
        let is_clockwise = self.cyclic.direction() == Direction::Forwards;
        let sense = if is_clockwise { 1.0 } else { -1.0 };
        let (head, end) = (radius * 0.06, start + sense * steps);
        let neck = end - sense * head / track * f64::from(cards) / TAU;
        let (from, to) = (at(point(start, track)), at(point(neck, track)));
        let arc = format!("M{from}A{} 0 0 {} {to}", at((track, track)), u8::from(is_clockwise));
        canvas.stroke(&arc, BLUE.line, radius * 0.018);
        let corners = [(end, track), (neck, track + head / 2.0), (neck, track - head / 2.0)];
        let [tip, outer, inner] = corners.map(|(rank, distance)| at(point(rank, distance)));
        let arrow = Path::new().set("d", format!("M{tip}L{outer}L{inner}Z"));
        canvas.add(arrow.set("fill", canvas.paint(BLUE.line)));
        let size = (radius * 0.1).min(disc * 1.1);
        for step in 0..=self.steps {
            let rank = start + sense * step as f64;
            if step < self.steps {
                canvas.disc(
                    point(rank, track),
                    radius * 0.018,
                    Tone { fill: BLUE.line, ..BLUE },
                    0.0,
                );
            }
            if step > 0 {
                let font = Font::new(size, BLUE.line).centred();
                let font = if step == self.steps { font.bold() } else { font };
                canvas.text(point(rank, track - size * 1.05), &step.to_string(), font);
            }
        }

        for (rank, card) in (0..cards).filter_map(|rank| Some((rank, deck.card(suit, rank)?))) {
            let (place, tone) = (point(rank.into(), ring), self.tone(card));
            canvas.disc(place, disc, tone, if tone == PLAIN { 1.5 } else { 4.0 });
            let (name, font) = (faces.parts(card).0, Font::new(disc, faces.colour(card)));
            canvas.text(place, &name, font.bold().centred().fitting(&name, 1.6 * disc));
        }
        faces.suit(canvas, self.key, centre, radius * 0.36);
    }

    /// Draws the orders beside the one that was laid, six at most, with the steps that each stands for.
    /// Gives the height at which they end.
    fn draw_code(&self, canvas: &mut Canvas, (left, top): Point, width: f64, heading: Font) -> f64 {
        let (most, em) = (self.cyclic.most_steps(), heading.size);
        let text = match most {
            1 => "The hidden card is always next to the key",
            _ => "The order of the other cards gives the steps",
        };
        canvas.text((left, top), text, heading.fitting(text, width));
        if most == 1 {
            return top + em;
        }
        let (laid, pitch) = (self.steps, width / 6.0);
        let first = (laid - 1) / 6 * 6 + 1;
        for (place, steps) in (first..=most).take(6).enumerate() {
            let (x, width) = (left + place as f64 * pitch, 0.9 * pitch);
            let (tone, line) = if steps == laid { (BLUE, 3.5) } else { (PANEL, 1.5) };
            canvas.frame((x, top + em), (width, 3.9 * em), tone, line);
            let (word, middle) = (self.cyclic.word(steps), x + width / 2.0);
            let font = Font::new(em, MUTED).centred().fitting(&word, width - 8.0);
            canvas.text((middle, top + 2.1 * em), &word, font);
            let font = Font::new(1.3 * em, INK).bold().centred();
            canvas.text((middle, top + 3.7 * em), &steps.to_string(), font);
        }
        top + 5.0 * em
    }
}
