//! The guesser's table in orbit form.
//!
//! The first cards of the deck are special, one for each row of backs. The others lie on a cycle,
//! which may be longer than the deck needs. For each orbit of face-up cards the table lists the
//! places that the slots of its representative name; the rest of the orbit names them turned.

use std::sync::OnceLock;

use itertools::Itertools;
use num_bigint::BigUint;

use super::level::{BlockIndex, Level};
use super::slots::{self, Slots, backs, turnings};
use crate::cards::{Card, Notation};
use crate::graph::{Located, Orbits, Rotation};
use crate::rules::methods::{FACE_DOWN, Method};
use crate::rules::{Answer, Cards, Laid, MAX_HAND, Message, Play, Rules, Situation, cards};
use crate::strategy::{Step, Strategy};
use crate::unrolled::unrolled;
use crate::{Error, Limits, Result};

/// Refuses rules under which the method called `name`, which lays cards face down, cannot be played.
pub(crate) fn check_rules(name: &'static str, rules: &Rules) -> Result<()> {
    rules.admitted_by(&Method { name, ..FACE_DOWN })?;
    if !rules.face_down() {
        return Err(Error::Unsupported(format!(
            "{name} lays cards face down, which needs ‹face_down›"
        )));
    }
    rules.check_playable()
}

/// How many cards rows of backs name.
pub(crate) fn special_count(rules: &Rules) -> u32 {
    turnings(rules).min(rules.deck().len().into()) as u32
}

/// A face-down strategy, kept as one entry for each orbit of messages under a symmetry.
///
/// [`search::face_down`](crate::search::face_down) finds one.
#[derive(Clone, Debug)]
pub struct OrbitTable {
    pub(super) rules: Rules,
    pub(crate) specials: u32,
    /// `levels[i]` is for i + 1 faces, and so is `slots[i]`.
    pub(crate) levels: Vec<Level>,
    slots: Vec<Slots>,
    /// Built when first needed, since the guesser has no use for it.
    blocks: OnceLock<BlockIndex>,
}

impl OrbitTable {
    /// `levels` are for 1 to `shown` faces, on one cycle that holds all but the special cards.
    pub(crate) fn new(rules: &Rules, levels: Vec<Level>) -> Self {
        let most = levels[0].orbits.rotation().length();
        let slots = (1..=levels.len()).map(|up| Slots::new(rules, up, most)).collect();
        let specials = special_count(rules);
        Self { rules: rules.clone(), specials, levels, slots, blocks: OnceLock::new() }
    }

    /// The bytes of the look-up tables for `rotation` and `more`, unless `what` is past `limits`.
    pub(crate) fn check_size(
        what: &str,
        rules: &Rules,
        rotation: Rotation,
        more: BigUint,
        limits: &Limits,
    ) -> Result<BigUint> {
        let instead = "`verify mulcahy` and `decide` need no table";
        let shapes = (1..=rules.shown()).map(|up| (Orbits::shape_count(rotation, up), up));
        let shapes = shapes.collect_vec();
        // For a shape: its orbit, its block, and at worst a list and a representative of its own.
        let bytes = shapes.iter().map(|(count, up)| count * (24 + 2 * up)).sum::<BigUint>() + more;
        limits.check_memory(what, &bytes, instead)?;
        if shapes.iter().any(|(count, _)| *count >= u32::MAX.into()) {
            return Err(Error::TooBig(format!(
                "too big: {what} is past the limit of {} orbits; {instead}",
                u32::MAX
            )));
        }
        Ok(bytes)
    }

    /// The same strategy under `rules` that differ only by a deck that is no larger. It wins every
    /// hand of that deck that it won before.
    pub fn restricted(self, rules: &Rules) -> Result<Self> {
        check_rules("a face-down table", rules)?;
        let alike = |rules: &Rules| (rules.hand(), rules.orientations());
        if alike(rules) != alike(&self.rules) || rules.deck().size() > self.rules.deck().size() {
            return Err(Error::Invalid(format!(
                "a table for {} cannot be cut down to {rules}",
                self.rules
            )));
        }
        Ok(Self { rules: rules.clone(), specials: special_count(rules), ..self })
    }

    /// The guesser's whole table: each message that has an answer, once, in a fixed order.
    ///
    /// Several hands may share a message, and a hand may have several messages.
    pub fn rows(&self) -> impl Iterator<Item = (Message, Answer)> + '_ {
        let places = self.rules.deck().len() - self.specials;
        let specials = (0..self.specials).map(|card| (backs(&self.rules, card), answer(card)));
        specials.chain(self.levels.iter().zip(&self.slots).flat_map(move |(level, slots)| {
            (0..places).combinations(level.orbits.size()).flat_map(move |faces| {
                let laid = faces.iter().map(|face| Laid::up(Card(face + self.specials)));
                let laid = laid.chain([Laid::DOWN]).collect_vec();
                let names = level.names(&faces).enumerate();
                names.filter(move |&(_, place)| place < places).map(move |(slot, place)| {
                    let mut message = backs(&self.rules, 0);
                    slots.lay(slot, &laid, &mut message.0);
                    (message, answer(place + self.specials))
                })
            })
        }))
    }

    pub(crate) fn rotation(&self) -> Rotation {
        self.levels[0].orbits.rotation()
    }

    /// Lays a `hand` from a `deck` of so many cards out in `row`, which is one shorter, and gives the
    /// hidden card.
    #[inline(always)]
    pub(crate) fn lay(&self, deck: u32, hand: &[Card], row: &mut [Laid]) -> Option<Card> {
        let shown = hand.len() - 1;
        if hand[shown].0 >= deck || !hand.is_sorted_by(|a, b| a < b) {
            return None;
        }
        if hand[0].0 < self.specials {
            row.copy_from_slice(backs(&self.rules, hand[0].0).places());
            return Some(hand[0]);
        }
        let set = &mut [0; MAX_HAND][..hand.len()];
        set.iter_mut().zip(hand).for_each(|(place, card)| *place = card.0 - self.specials);
        let blocks = self.blocks.get_or_init(|| BlockIndex::new(&self.levels));
        let block = blocks.find(&self.levels[shown - 1], set)?;
        let (mut faces, mut up) = ([Laid::DOWN; MAX_HAND], 0);
        for (index, &card) in hand.iter().enumerate() {
            faces[up] = Laid::up(card);
            up += usize::from(block.shows(index));
        }
        faces[up] = Laid::DOWN;
        self.slots[up - 1].lay(block.slot.into(), &faces, &mut row[..shown]);
        Some(hand[usize::from(block.hidden)])
    }

    /// The index of the card that a `row` of the right form names, in a `deck` of so many cards.
    #[inline(always)]
    pub(crate) fn name(&self, deck: u32, row: &[Laid]) -> Option<u32> {
        let faces = &mut [0; MAX_HAND][..row.len()];
        let (up, slot) = slots::read(&self.rules, row, self.specials, faces)?;
        if up == 0 {
            return (slot < self.specials.into()).then_some(slot as u32);
        }
        // A special card that lies face up has wrapped round, past the end of the deck.
        let places = deck - self.specials;
        if faces[0] >= places || faces[up - 1] >= places {
            return None;
        }
        let level = &self.levels[up - 1];
        let Located { orbit, turn } = unrolled!(up, |up| level.orbits.locate(&faces[..up]));
        let place = *level.list(orbit as usize).get(usize::try_from(slot).ok()?)?;
        let place = level.orbits.rotation().back(place.into(), turn);
        (place < places).then(|| place + self.specials)
    }
}

#[inline(always)]
fn answer(card: u32) -> Answer {
    Answer { hidden: Cards::from_iter([Card(card)]), extra: 0 }
}

impl Strategy for OrbitTable {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        let (hand, deck) = (situation.hand(), self.rules.deck().len());
        if hand.len() != self.rules.hand() {
            return Ok(None);
        }
        let mut message = backs(&self.rules, 0);
        let hidden = unrolled!(hand.len(), |size| self.lay(deck, &hand[..size], &mut message.0));
        Ok(hidden.map(|hidden| Play { hidden: Cards::from_iter([hidden]), message }))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        let (row, deck) = (message.places(), self.rules.deck().len());
        let name = |()| unrolled!(row.len(), |shown| self.name(deck, &row[..shown]));
        Ok(self.rules.check_form(message).ok().and_then(name).map(answer))
    }

    fn explain_encode(&self, situation: &Situation, notation: &Notation) -> Result<Vec<Step>> {
        let Some(play) = self.encode(situation)? else {
            return Ok(vec![Step::new("No layout of this hand names its hidden card.")]);
        };
        let (hidden, row) = (notation.name(play.hidden[0]), play.message.to_text(notation));
        let last =
            Step::new(format!("The hand holds those cards, so hide {hidden} and lay {row}."));
        Ok([self.explain_decode(&play.message, notation)?, vec![last]].concat())
    }

    fn explain_decode(&self, message: &Message, notation: &Notation) -> Result<Vec<Step>> {
        let Some(answer) = self.decode(message)? else {
            return Ok(vec![Step::new("The table has no entry for this layout.")]);
        };
        let (hidden, mut faces) = (notation.name(answer.hidden[0]), [0; MAX_HAND]);
        let (up, slot) =
            slots::read(&self.rules, message.places(), 0, &mut faces).unwrap_or_default();
        let (faces, number) = (notation.names(&cards(&faces[..up])), slot + 1);
        Ok(vec![Step::new(match up {
            0 => format!("Row of backs number {number} names the special card {hidden}."),
            _ => format!("With {faces} face up, layout number {number} names {hidden}."),
        })])
    }

    fn entries(&self) -> Option<u64> {
        let named: usize = self.levels.iter().map(|level| level.named.len()).sum();
        Some(u64::from(self.specials) + named as u64)
    }
}
