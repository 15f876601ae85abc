//! Writing the guesser's table as CSV.
//!
//! Every cell is made of card names, digits, `?`, `:` and spaces, so none needs quoting and none
//! can be taken for a formula.

use crate::cards::{Card, Notation};
use crate::files::AtomicFile;
use crate::files::rows::{Write, won_rows};
use crate::rules::{Laid, Rules};
use crate::strategy::{OrbitTable, Strategy};
use crate::{Control, Result};

/// The most cards whose names are made once and kept.
const NAMES_KEPT: u32 = 1 << 16;

/// Writes the rows of the rounds that `strategy` wins.
pub(crate) fn write(
    mut file: AtomicFile,
    strategy: &dyn Strategy,
    notation: &Notation,
    control: &Control,
) -> Result<()> {
    let row = start(&mut file, strategy.rules(), notation)?;
    won_rows(strategy, &*row, &mut |text| file.put(text), control)?;
    file.commit()
}

/// Writes every row of a face-down `table`, without dealing any hand.
pub(crate) fn write_orbits(
    mut file: AtomicFile,
    table: &OrbitTable,
    notation: &Notation,
    control: &Control,
) -> Result<()> {
    let (row, mut text) = (start(&mut file, table.rules(), notation)?, Vec::new());
    for (message, answer) in table.rows() {
        text.clear();
        row(&mut text, &message, &answer, &[]);
        file.put(&text)?;
        control.advance(0)?;
    }
    file.commit()
}

/// Writes the header, and gives the function that appends a row to a text.
fn start<'a>(
    file: &mut AtomicFile,
    rules: &'a Rules,
    notation: &'a Notation,
) -> Result<Box<Write<'a>>> {
    let value = if rules.extra() > 1 { ",value" } else { "" };
    let hand = if rules.face_down() { "" } else { ",hand" };
    file.put(format!("shown,hidden{value}{hand}\n"))?;

    let kept = 0..rules.deck().len().min(NAMES_KEPT);
    let names: Vec<_> = kept.map(|index| notation.name(Card(index))).collect();
    let place = move |text: &mut Vec<u8>, laid: Laid| {
        match laid.card().and_then(|card| names.get(card.index() as usize)) {
            Some(name) if laid.turn() == 0 => text.extend_from_slice(name.as_bytes()),
            _ => text.extend_from_slice(laid.to_text(notation).as_bytes()),
        }
        text.push(b' ');
    };
    Ok(Box::new(move |text, message, answer, hand| {
        message.places().iter().for_each(|&laid| place(text, laid));
        end_cell(text, b',');
        answer.hidden().iter().for_each(|&card| place(text, Laid::up(card)));
        end_cell(text, b',');
        if rules.extra() > 1 {
            text.extend(format!("{},", answer.extra()).bytes());
        }
        hand.iter().for_each(|&card| place(text, Laid::up(card)));
        end_cell(text, b'\n');
    }))
}

/// Puts `end` in place of the separator that was written last.
fn end_cell(text: &mut Vec<u8>, end: u8) {
    text.pop();
    text.push(end);
}
