//! The payloads: for a searched face-up table the move of each situation, in a few bits, and for any
//! other strategy the rows of the guesser's table, each in whole bytes.

use crate::arrays::{Cells, Width};
use crate::cards::Card;
use crate::files::rows::won_rows;
use crate::graph::HandGraph;
use crate::rules::{Play, Rules};
use crate::strategy::{Strategy, Table, ViewTable};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// Situations between reports of progress.
const STRETCH: usize = 1 << 20;

/// The bits that hold 1 + a move, or 0 for none.
fn bits(graph: &HandGraph) -> usize {
    (usize::BITS - graph.moves().leading_zeros()) as usize
}

pub(crate) fn pack_moves(table: &Table, control: &Control) -> Result<Vec<u8>> {
    let (len, bits) = (table.graph().len(), bits(table.graph()));
    let mut bytes = Vec::new();
    let refused = |_| {
        Error::TooBig("too big: the system's limit on memory leaves no room for the file".into())
    };
    bytes.try_reserve_exact((len * bits).div_ceil(8)).map_err(refused)?;
    if let Some(code) = table.graph().rules().code() {
        let numbers = [code.words.len() as u32].into_iter().chain(code.words.iter().copied());
        bytes.extend(numbers.flat_map(u32::to_le_bytes));
    }
    control.begin("writing", len as u64);
    let (mut pending, mut held) = (0_u64, 0);
    for number in 0..len {
        pending |= (table.choice(number) as u64) << held;
        held += bits;
        while held >= 8 {
            bytes.push(pending as u8);
            (pending, held) = (pending >> 8, held - 8);
        }
        if (number + 1) % STRETCH == 0 {
            control.advance(STRETCH as u64)?;
        }
    }
    bytes.extend((held > 0).then_some(pending as u8));
    Ok(bytes)
}

/// `rules` with the code that `payload` starts with, and the rest of it. A file keeps its own code,
/// so that it does not depend on which one a search finds.
fn read_code<'a>(rules: &Rules, payload: &'a [u8], control: &Control) -> Result<(Rules, &'a [u8])> {
    if rules.code().is_none() {
        return Ok((rules.clone(), payload));
    }
    let damaged = || Error::Invalid("its code does not withstand the heckler".into());
    let (&count, rest) = payload.split_first_chunk().ok_or_else(damaged)?;
    let (words, rest) = rest
        .split_at_checked((u32::from_le_bytes(count) as usize).saturating_mul(4))
        .ok_or_else(damaged)?;
    let words = words.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    Ok((rules.clone().with_words(words, control)?.ok_or_else(damaged)?, rest))
}

pub(super) fn unpack_moves(rules: &Rules, payload: &[u8], control: &Control) -> Result<Table> {
    let (ref rules, payload) = read_code(rules, payload, control)?;
    let mismatch = || {
        let (bytes, hands) = (grouped(&payload.len()), grouped(&rules.hands()));
        Error::Invalid(format!("{bytes} bytes are not a table of {hands} hands"))
    };
    // Asked first, so that a false claim of a huge table is called damage and not "too big".
    if rules.rule().is_some() || rules.hands() > (payload.len() as u128 * 8).into() {
        return Err(mismatch());
    }
    let graph = HandGraph::new(rules, control)?;
    let bits = bits(&graph);
    if (graph.len() * bits).div_ceil(8) != payload.len() {
        return Err(mismatch());
    }
    let (moves, mut largest) = (graph.moves(), 0);
    let mut choices = Cells::zeros(graph.len(), Width::holding(moves as u32))?;
    let (mut bytes, mut pending, mut held) = (payload.iter(), 0_u64, 0);
    choices.write(0..graph.len(), |_| {
        while held < bits {
            pending |= bytes.next().map_or(0, |&byte| u64::from(byte)) << held;
            held += 8;
        }
        let choice = pending as usize & ((1 << bits) - 1);
        (pending, held, largest) = (pending >> bits, held - bits, largest.max(choice));
        choice
    });
    if largest > moves {
        return Err(Error::Invalid(format!("it gives a hand move {largest} of {moves}")));
    }
    Table::of_choices(graph, choices, control)
}

pub(crate) fn pack_rows(strategy: &dyn Strategy, control: &Control) -> Result<Vec<u8>> {
    strategy.rules().check_playable()?;
    let (packing, mut payload) = (strategy.rules().row_packing()?, Vec::new());
    let mut put = |bytes: &[u8]| {
        if payload.len() + bytes.len() > payload.capacity() {
            let doubled = 2 * (payload.len() + bytes.len());
            control.limits().check_memory("the file", &doubled.into(), "write it as CSV")?;
        }
        payload.extend_from_slice(bytes);
        Ok(())
    };
    won_rows(strategy, &|row, shown, said, _| packing.pack(row, shown, said), &mut put, control)?;
    Ok(payload)
}

pub(super) fn unpack_rows(rules: &Rules, payload: &[u8], control: &Control) -> Result<ViewTable> {
    let packing = rules.row_packing()?;
    let mut table = ViewTable::empty(rules, payload.len() as u64 * 8, control)?;
    for (bytes, number) in payload.chunks(packing.bytes()).zip(1..) {
        let (message, answer) = packing.unpack(bytes);
        let situation = rules.served_by(&message, &answer);
        let can_be_dealt =
            |equal: &[Card]| equal.len() <= rules.copies() && equal[0].0 < rules.deck().len();
        let is_whole = bytes.len() == packing.bytes()
            && situation.hand().chunk_by(|a, b| a == b).all(can_be_dealt)
            && answer.hidden().is_sorted()
            && answer.extra() < rules.extra()
            && rules.seen(message.clone()) == message;
        let play = Play { hidden: answer.hidden.clone(), message };
        if !is_whole
            || rules.violation(&situation, &play)?.is_some()
            || table.insert(Some(number), &play.message, &answer)?.is_some()
        {
            return Err(Error::Invalid(format!("row {number} does not keep to its rules")));
        }
        table.check_memory("the table", "raise the limit", control)?;
    }
    Ok(table)
}
