//! Any strategy as the rows of a guesser's table.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::cards::Card;
use crate::rules::{Answer, Message, Play, Situations};
use crate::strategy::Strategy;
use crate::verify::round;
use crate::{BigUint, Control, Error, Result};

/// The situations that one thread turns into bytes at a time, and how many such are held at once.
const CHUNK: u64 = 4096;
const CHUNKS: u64 = 32;

/// Appends the bytes of a row: a message, its answer, and the hand unless the row serves many.
pub(super) type Write<'a> = dyn Fn(&mut Vec<u8>, &Message, &Answer, &[Card]) + Sync + 'a;

/// Gives `put` a row for each message that the guesser may see in a round that `strategy` wins.
pub(super) fn won_rows(
    strategy: &dyn Strategy,
    write: &Write<'_>,
    put: &mut dyn FnMut(&[u8]) -> Result<()>,
    control: &Control,
) -> Result<()> {
    let rules = strategy.rules();
    control.limits().check_hands(&rules.hands(), "`decide` needs no table")?;
    let situations = Situations::new(rules)?;
    let table = strategy.tabulated(control)?;
    let strategy = table.as_deref().unwrap_or(strategy);
    // With cards face down many hands give the same row, so each row is a piece of its own.
    let (total, mut written) = (situations.len(), FxHashSet::<Vec<u8>>::default());
    control.begin("writing", total);
    for start in (0..total).step_by((CHUNK * CHUNKS) as usize) {
        let pieces_of = |chunk: u64| {
            let (first, mut pieces) = (start + chunk * CHUNK, vec![Vec::new()]);
            situations.try_for_each_number(first..total.min(first + CHUNK), |situation| {
                let Ok(Play { hidden, message }) = round::play(strategy, situation)? else {
                    return Ok(());
                };
                let answer = Answer { hidden, extra: situation.extra() };
                if rules.face_down() {
                    let mut row = Vec::new();
                    write(&mut row, &message, &answer, &[]);
                    pieces.extend((!written.contains(&row)).then_some(row));
                } else if rules.code().is_some() {
                    for view in rules.views(&message) {
                        write(&mut pieces[0], &view, &answer, situation.hand());
                    }
                } else {
                    write(&mut pieces[0], &rules.seen(message), &answer, situation.hand());
                }
                Ok::<_, Error>(())
            })?;
            Ok(pieces)
        };
        let chunks = (0..CHUNKS).into_par_iter().map(pieces_of).collect::<Result<Vec<_>>>()?;
        for piece in chunks.into_iter().flatten() {
            if !rules.face_down() || written.insert(piece.clone()) {
                put(&piece)?;
            }
        }
        let bytes = BigUint::from(written.len()) * 128_u32;
        control.limits().check_memory("the list of rows", &bytes, "try a smaller ‹deck›")?;
        control.advance((total - start).min(CHUNK * CHUNKS))?;
    }
    Ok(())
}
