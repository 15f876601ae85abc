//! The graph of hands and messages, with a maximum matching or a Hall violator marked.

use std::collections::BTreeSet;

use itertools::{Itertools, chain};

use super::canvas::*;
use super::rows::Rows;
use super::{Format, dot};
use crate::cards::Notation;
use crate::decide::decide;
use crate::graph::{Bipartite, Groups, HandGraph};
use crate::matching::best_matching;
use crate::rules::{Message, Rules, Situation, methods};
use crate::words::{brief, counted};
use crate::{BigUint, Control, Error, Result, search};

/// The most hands, and the most messages, whose labels can be read across a slide.
const MAX_SIDE: usize = 100;

/// Every hand and message of a small game, with a maximum matching.
///
/// # Errors
///
/// [`Error::TooBig`] past 100 hands or messages, where [`classes`](super::classes) serves instead.
pub fn matching(
    rules: &Rules,
    notation: &Notation,
    format: Format,
    control: &Control,
) -> Result<String> {
    let game = SmallGame { violator: Vec::new(), ..SmallGame::new(rules, control)? };
    let (matched, hands) = (game.partners.iter().flatten().count(), game.hands.len());
    let title = match matched == hands {
        true => "Every hand has a message of its own".into(),
        false => format!("A maximum matching serves {matched} of {}", counted(hands, "hand")),
    };
    game.picture(&title, notation, format)
}

/// The graph of [`matching`] with its Hall violator marked: hands that outnumber the messages they
/// can show. If there is none, the picture says so and shows the matching.
pub fn violator(
    rules: &Rules,
    notation: &Notation,
    format: Format,
    control: &Control,
) -> Result<String> {
    let game = SmallGame::new(rules, control)?;
    let (hands, messages) = (game.violator.len(), game.reached().len());
    let title = match (counted(hands, "hand"), counted(messages, "message")) {
        _ if hands == 0 => "No Hall violator: every hand has a message of its own".into(),
        (hands, _) if messages == 0 => format!("A Hall violator: {hands} can show no message"),
        (hands, messages) => format!("A Hall violator: {hands} can show only {messages}"),
    };
    game.picture(&title, notation, format)
}

/// A game that is small enough to draw.
struct SmallGame<'a> {
    rules: &'a Rules,
    hands: Vec<Situation>,
    /// The messages that each hand can show.
    edges: Vec<BTreeSet<Message>>,
    /// The message that each hand is matched to.
    partners: Vec<Option<Message>>,
    /// The hands that are marked as the Hall violator.
    violator: Vec<usize>,
}

impl<'a> SmallGame<'a> {
    fn new(rules: &'a Rules, control: &Control) -> Result<Self> {
        rules.admitted_by(&methods::DRAW)?;
        rules.check_playable()?;
        check_side(&rules.hands(), "hands")?;
        let decision = decide(rules, control)?;
        check_side(decision.messages(), "messages")?;
        let control = &control.quiet().untimed();
        // A game with no legal message may have too many illegal ones to number.
        let graph = match *decision.messages() == BigUint::ZERO {
            true => HandGraph::new(rules, control)?,
            false => HandGraph::with_every_layout(rules, control)?,
        };
        let groups = rules.rule().map(|_| Groups::list(&graph, control)).transpose()?.flatten();
        let bipartite = Bipartite::new(&graph, groups.as_ref());
        let hands = rules.situations()?.collect_vec();
        let numbers = hands.iter().filter_map(|hand| graph.situations().number(hand));
        let numbers = numbers.map(|number| number as usize).collect_vec();
        let edges = numbers.iter().map(|&number| bipartite.messages(number)).collect();

        // The violator is the same for every maximum matching, but the pairs must be those of `solve`.
        let table = search::solve(rules, control)?.into_table();
        let partners = hands.iter().map(|it| Some(rules.seen(table.play(it)?.message))).collect();
        let found = best_matching(&bipartite, None, control)?.violator_in(&bipartite, control)?;
        let is_in = |number| found.as_ref().is_some_and(|it| it.lefts().contains(number));
        let violator = numbers.iter().positions(is_in).collect();
        Ok(Self { rules, hands, edges, partners, violator })
    }

    /// The messages that the violator can show.
    fn reached(&self) -> BTreeSet<&Message> {
        self.violator.iter().flat_map(|&hand| &self.edges[hand]).collect()
    }

    fn rows(&self, notation: &Notation) -> Rows {
        let mut rows = Rows { violator: self.violator.clone(), ..Rows::default() };
        let messages = self.edges.iter().flatten().sorted().dedup().collect_vec();
        let reached = self.reached();
        for &message in &messages {
            let is_used = self.partners.iter().flatten().contains(message);
            let tone = if is_used { BLUE } else { PLAIN };
            let tone = if reached.contains(message) { ORANGE } else { tone };
            rows.messages.push(Styled { label: message.to_text(notation), tone, bold: false });
        }
        for (hand, partner) in self.partners.iter().enumerate() {
            let (heavy, light) = match self.violator.contains(&hand) {
                true => (ORANGE, Tone { line: PALE, ..ORANGE }),
                false => (BLUE, Tone { line: FAINT, ..PLAIN }),
            };
            rows.add_hand(self.label(&self.hands[hand], notation), heavy, partner.is_none());
            for message in messages.iter().positions(|it| self.edges[hand].contains(it)) {
                let is_matched = partner.as_ref() == Some(messages[message]);
                rows.add_edge(message, if is_matched { heavy } else { light }, is_matched);
            }
        }
        rows
    }

    /// The cards, with a star on those that the audience picked, and any extra value.
    fn label(&self, situation: &Situation, notation: &Notation) -> String {
        let star = |place: usize| if situation.pick >> place & 1 == 1 { "*" } else { "" };
        let cards = situation.hand().iter().enumerate();
        let cards = cards.map(|(place, &card)| notation.name(card) + star(place));
        let value = (self.rules.extra() > 1).then(|| format!("v{}", situation.extra()));
        cards.chain(value).join(" ")
    }

    /// What the lines and the marks mean.
    fn key(&self) -> String {
        let lost = self.partners.iter().filter(|partner| partner.is_none()).count();
        let hands = counted(self.violator.len(), "hand");
        let messages = counted(self.reached().len(), "message");
        let violator = format!("dashed boxes: the Hall violator, {hands} and {messages}");
        let mut notes = chain!(
            ["Heavy lines: matched; light lines: other legal layouts".into()],
            (!self.violator.is_empty()).then_some(violator),
            (self.hands[0].pick != 0).then(|| "* picked".into()),
            (self.rules.extra() > 1).then(|| "v: the extra value".into()),
            (lost > 0).then(|| format!("{} left over, in heavy outline", counted(lost, "hand"))),
        );
        notes.join("; ") + "."
    }

    fn picture(&self, title: &str, notation: &Notation, format: Format) -> Result<String> {
        let (rows, size, key) = (self.rows(notation), format.size(), self.key());
        if format == Format::Dot {
            return Ok(dot::document(&format!("{title}\n{}", self.rules), &rows.into_graph()));
        }
        let mut canvas = Canvas::new(size, title, &self.rules.to_string());
        let (hands, messages, caption) = (rows.hands.len(), rows.messages.len(), canvas.caption());
        let top = size.top() + 1.6 * size.text;
        let space = size.height - top - canvas.key_height(&key);
        // The count of messages stands over a column, and under a row.
        let (height, bottom, place, font) = if size.is_upright() {
            let height = space.min(1.45 * size.text * hands.max(messages) as f64);
            (
                height,
                top + height,
                (size.width - size.margin, top - size.text),
                caption.flush_right(),
            )
        } else {
            (space - 2.0 * size.text, top + space, (size.margin, top + space - size.text), caption)
        };
        rows.draw(&mut canvas, top, (size.inner(), height));
        canvas.text((size.margin, top - size.text), &counted(hands, "hand"), caption);
        canvas.text(place, &counted(messages, "message"), font);
        canvas.finish_with_key(bottom, &key, "`draw classes` gives the class graph at any size")
    }
}

fn check_side(count: &BigUint, things: &str) -> Result<()> {
    if *count <= MAX_SIDE.into() {
        return Ok(());
    }
    Err(Error::TooBig(format!(
        "too big: {} {things} are past the limit of {MAX_SIDE} a side that can be read; `draw \
         classes` gives the class graph at any size, or try ‹deck=8› ‹hand=3›",
        brief(count),
    )))
}
