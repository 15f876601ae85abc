//! Games, tables and symmetries in CSV files and workbooks. Their cells are compared as text.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::definition::Table;
use super::listing::{Builder, Listing};
use crate::files::spreadsheet::unformatted;
use crate::files::{Schema, Spreadsheet};
use crate::words::{grouped, quoted};
use crate::{Control, Result};

/// Reads a game with the columns `situation`, `move`, `seen`, `answer` and perhaps `weight`. Whatever
/// is passed over adds to `notes`.
pub(crate) fn read_game(
    file: &Spreadsheet,
    notes: &mut Vec<String>,
    control: &Control,
) -> Result<Listing> {
    let mut game = Builder::new(&BigUint::ZERO, control)?;
    let required = ["situation", "move", "seen", "answer"];
    let schema = Schema { required, optional: &["weight"], is_value: &|_| false };
    file.read_rows(&schema, notes, |row, [situation, played, seen, answer]| {
        let situation = game.situation(situation);
        // It is enough for one row of a situation to give its weight.
        if let Some(cell) = row.get("weight").filter(|cell| !cell.is_empty()) {
            let weight = unformatted(&cell).parse().map_err(|_| {
                row.invalid(&format!(
                    "the weight {} is no whole number from 0 to {}; multiply fractions by a common \
                     denominator",
                    quoted(&cell),
                    grouped(&u64::MAX)
                ))
            })?;
            game.weight(situation, weight).map_err(|error| row.invalid(&error.to_string()))?;
        }
        game.row(situation, played, seen, answer).map(drop)
    })?;
    game.build()
}

/// Reads a table for `game`, with the columns `seen` and `answer`.
pub(crate) fn read_table(
    game: &Listing,
    file: &Spreadsheet,
    notes: &mut Vec<String>,
) -> Result<Table> {
    let mut rows = Table::new();
    let is_value = &|text: &str| has_value(game, text);
    let schema = Schema { required: ["seen", "answer"], optional: &[], is_value };
    file.read_rows(&schema, notes, |_, [seen, answer]| {
        rows.push((seen.to_owned(), answer.to_owned()));
        Ok(())
    })?;
    Ok(rows)
}

fn has_value(game: &Listing, text: &str) -> bool {
    game.seen.number(text).or_else(|| game.answers.number(text)).is_some()
}

/// Gives `game` the symmetries in a file with the columns `symmetry`, `column`, `from` and `to`. A row
/// says that the symmetry of that name turns one value of the column `seen` or `answer` into another.
/// Values with no row stay as they are.
pub(crate) fn read_symmetries(
    mut game: Listing,
    file: &Spreadsheet,
    notes: &mut Vec<String>,
) -> Result<Listing> {
    // For each symmetry, the images of seen values and of answers.
    let (mut names, mut images) = (FxHashMap::default(), Vec::<[FxHashMap<u32, u32>; 2]>::new());
    let is_value = &|text: &str| has_value(&game, text);
    let schema = Schema { required: ["symmetry", "column", "from", "to"], optional: &[], is_value };
    file.read_rows(&schema, notes, |row, [name, column, from, to]| {
        let fault = |cause: String| row.invalid(&cause);
        let (side, texts) = match column.to_lowercase().as_str() {
            "seen" => (0, &game.seen),
            "answer" => (1, &game.answers),
            _ => return Err(fault(format!("{} is neither `seen` nor `answer`", quoted(column)))),
        };
        let number = |text: &str| {
            let unknown = || fault(format!("the game has no {} under `{column}`", quoted(text)));
            texts.number(text).ok_or_else(unknown)
        };
        let symmetry = *names.entry(name.to_owned()).or_insert(images.len());
        images.resize_with(names.len(), Default::default);
        let image = number(to)?;
        if *images[symmetry][side].entry(number(from)?).or_insert(image) != image {
            return Err(fault(format!("{} has been given another image already", quoted(from))));
        }
        Ok(())
    })?;
    game.symmetries.extend(images.iter().map(|[seen, answers]| {
        let image = |images: &FxHashMap<u32, u32>, value| *images.get(&value).unwrap_or(&value);
        game.pairs.iter().map(|&(s, a)| ((s, a), (image(seen, s), image(answers, a)))).collect()
    }));
    Ok(game)
}
