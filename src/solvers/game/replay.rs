//! A table played in every situation, straight from the definition. This file knows no solver.

use itertools::Itertools;

use super::definition::Table;
use super::listing::{Listing, Row};
use crate::words::{counted, quoted};
use crate::{Error, Result};

/// Plays `table` in every situation of `game`, against every view of every move. Gives for each
/// situation the first move that wins it, if there is one.
///
/// # Errors
///
/// [`Invalid`](Error::Invalid) if the table answers something that is never seen, or gives more
/// answers than the guesser may.
pub(super) fn replay(game: &Listing, table: &Table) -> Result<Vec<Option<u32>>> {
    let mut given: Vec<Vec<Option<u32>>> = vec![Vec::new(); game.seen.len()];
    for (seen, answer) in table.iter().unique() {
        let fault = |cause: &str| Error::Invalid(format!("the table {cause} {}", quoted(seen)));
        let number = game.seen.number(seen);
        let number = number.ok_or_else(|| fault("answers what the game never shows:"))?;
        given[number as usize].push(game.answers.number(answer));
        if given[number as usize].len() > game.guesses {
            let allowed = counted(game.guesses, "answer");
            return Err(fault(&format!("gives more than the {allowed} that ‹guesses› allows to")));
        }
    }
    let is_given = |row: &Row| given[row.seen as usize].contains(&Some(row.answer));
    let mut moves = vec![None; game.situations()];
    for rows in game.rows.chunk_by(|a, b| (a.situation, a.played) == (b.situation, b.played)) {
        if rows.chunk_by(|a, b| a.seen == b.seen).all(|view| view.iter().any(is_given)) {
            moves[rows[0].situation as usize].get_or_insert(rows[0].played);
        }
    }
    Ok(moves)
}
