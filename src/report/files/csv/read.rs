//! Reading and marking a table. Lines are parsed in parallel and entered in the file's order.

use std::fmt;

use csv::StringRecord;
use rayon::prelude::*;

use super::cells::Reader;
use super::columns::Columns;
use super::row::{Flaw, Row};
use crate::cards::Notation;
use crate::files::spreadsheet::Spreadsheet;
use crate::files::spreadsheet::sheet::{Header, Notes};
use crate::rules::{Answer, Message, Rules};
use crate::strategy::{Strategy, ViewTable};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// The most faults that are kept. All are counted.
const MAX_FAULTS: usize = 100;

/// The most lines, and about the most bytes, parsed in one parallel step.
const BATCH_LINES: usize = 4096;
const BATCH_BYTES: u64 = 1 << 20;

/// A strategy that was read from a file, and the rows that had to be left out of it.
#[non_exhaustive]
pub struct StrategyFile {
    /// The strategy, without the faulty rows. Of rows that clash, the first stands.
    pub strategy: Box<dyn Strategy>,
    /// The first hundred faults, in the order of their lines.
    pub faults: Vec<Fault>,
    /// The number of faults, listed or not.
    pub fault_count: u64,
    /// A sentence for each line that has cards which were not used, though it is not at fault.
    /// Past the first few of a kind, the last sentence counts the rest.
    pub notes: Vec<String>,
}

/// A row that was left out of a table, and why. It displays as `line 7: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The line of the file on which the row starts, from 1, as an editor counts.
    pub line: u64,
    /// The fault in words, with the hand that it loses if no other row serves that hand.
    pub cause: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

/// Reads the table in `file`.
pub(crate) fn read(
    file: &Spreadsheet,
    rules: &Rules,
    notation: &Notation,
    control: &Control,
) -> Result<StrategyFile> {
    let (reader, mut notes) = (Reader { rules, notation }, Vec::new());
    let (header, columns) = file.choose(&mut notes, |sheet| reader.form(sheet))?;
    let (sheet, length) = (header.sheet, header.sheet.text.len() as u64);
    let (what, mut unused) = (format!("reading {}", sheet.name), Notes::default());
    let mut table = ViewTable::empty(rules, 2 * length, control)?;
    let (mut flaws, mut fault_count, mut legible) = (Vec::new(), 0, false);

    control.begin("reading", length);
    each_row(&header, &columns, reader, control, &mut |line, row| {
        legible |= matches!(row, Row::Entry(..) | Row::Faulty(Flaw { legible: true, .. }));
        let mut fault = |flaw: Flaw| {
            fault_count += 1;
            flaws.extend((flaws.len() < MAX_FAULTS).then_some((line, flaw)));
        };
        match row {
            Row::Idle => {}
            Row::Unused(reason, note) => unused.add(reason, line, note),
            Row::Entry(message, answer) => match table.insert(Some(line), &message, &answer)? {
                Some((line, earlier)) => fault(reader.clash(&message, &answer, line, &earlier)),
                None => table.check_memory(&what, "use the compact `.strategy` form", control)?,
            },
            Row::Faulty(flaw) => fault(flaw),
            Row::Failed(error) => return Err(error),
        }
        Ok(())
    })?;
    if let (false, Some((line, Flaw { cause, .. }))) = (legible, flaws.first()) {
        let cause = format!("{cause}; no row fits the rules that were given ({rules})");
        return Err(sheet.invalid(*line, &cause));
    } else if !legible {
        let first = unused.kept.first().map(|(line, note)| format!(" (line {line}: {note})"));
        let cause = format!("no entry follows the header{}", first.unwrap_or_default());
        return Err(sheet.invalid(header.line, &cause));
    }

    // Only the whole table shows whether a faulty row costs its hand.
    let mut faults = Vec::new();
    for (line, Flaw { mut cause, meant, .. }) in flaws {
        if let Some(lost) = meant
            && table.encode(&lost)?.is_none()
        {
            cause += &format!("; this loses the hand {}", lost.describe(rules, notation));
        }
        // A wrong encoding is no cause of a fault in ASCII.
        let advice = if cause.is_ascii() { "" } else { sheet.advice };
        faults.push(Fault { line, cause: cause + advice });
    }
    notes.extend(unused.sentences(sheet));
    Ok(StrategyFile { strategy: Box::new(table), faults, fault_count, notes })
}

/// The rows of a file of examples. Unlike the rows of a table, they may clash.
pub(crate) struct ExampleRows {
    /// Each layout with its line and its answer.
    pub(crate) rows: Vec<(u64, Message, Answer)>,
    /// A note on each line that was left out, with that line, and then any on the whole file.
    pub(crate) notes: Vec<(Option<u64>, String)>,
}

/// The examples in `file`, which is in any form that a table may have. More than `most` of them
/// are an error.
pub(crate) fn read_examples(
    file: &Spreadsheet,
    rules: &Rules,
    notation: &Notation,
    most: usize,
    control: &Control,
) -> Result<ExampleRows> {
    let (reader, mut other_sheets) = (Reader { rules, notation }, Vec::new());
    let (header, columns) = file.choose(&mut other_sheets, |sheet| reader.form(sheet))?;
    let (mut rows, mut notes, mut count) = (Vec::new(), Notes::default(), 0);
    each_row(&header, &columns, reader, control, &mut |line, row| {
        // Faulty rows count too, since under other rules they may be examples.
        count += usize::from(matches!(row, Row::Entry(..) | Row::Faulty(_)));
        match row {
            Row::Idle => {}
            _ if count > most => {
                let (name, most) = (&header.sheet.name, grouped(&most));
                return Err(Error::TooBig(format!(
                    "too big: {name} is past the limit of {most} examples; the first few hundred \
                     will do"
                )));
            }
            Row::Entry(message, answer) => rows.push((line, message, answer)),
            Row::Unused(reason, note) => notes.add(reason, line, note),
            Row::Failed(error) => return Err(error),
            Row::Faulty(flaw) => notes.add("fault", line, flaw.cause),
        }
        Ok(())
    })?;
    let lines = notes.kept.iter().map(|(line, _)| Some(*line)).chain(std::iter::repeat(None));
    let notes = lines.zip(notes.sentences(header.sheet).chain(other_sheets)).collect();
    Ok(ExampleRows { rows, notes })
}

/// Gives `take` every row of the sheet with its line, in order.
fn each_row(
    header: &Header,
    columns: &Columns,
    reader: Reader,
    control: &Control,
    take: &mut dyn FnMut(u64, Row) -> Result<()>,
) -> Result<()> {
    let titles = (1..).zip(header.sheet.text[..header.span.0].lines());
    for (line, title) in titles.filter(|(_, title)| reader.has_cards(title)) {
        take(line, Row::unused(title, "it is above the header"))?;
    }
    let (mut rows, has_labels) = (header.rows(), header.has_labels());
    let (mut records, mut lines, mut parsed) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        let done = rows.bytes();
        while lines.len() < BATCH_LINES && rows.bytes() - done < BATCH_BYTES {
            records.resize_with(records.len().max(lines.len() + 1), StringRecord::new);
            let Some(line) = rows.next(&mut records[lines.len()])? else { break };
            lines.push(line);
        }
        if lines.is_empty() {
            return Ok(());
        }
        let batch = records[..lines.len()].par_iter().with_min_len(256);
        batch.map(|record| reader.line(record, columns, has_labels)).collect_into_vec(&mut parsed);
        for (line, (first, more)) in lines.drain(..).zip(parsed.drain(..)) {
            take(line, first)?;
            more.into_iter().try_for_each(|row| take(line, row))?;
        }
        control.advance(rows.bytes() - done)?;
    }
}
