//! The formats in which SAT solvers take formulas and give models and proofs.

use std::io::{self, BufRead, Write};

use itertools::Either;

use super::clauses::{Clauses, Proof, Step};
use crate::words::quoted;

/// A place in a file, such as "line 3", a colon, and what is wrong there.
type Fault = String;

pub(crate) fn write(formula: &Clauses, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", formula.variables, formula.iter().count())?;
    for clause in formula.iter() {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")?;
    }
    Ok(())
}

/// What a solver printed.
pub(crate) enum Output {
    /// The literals that are true.
    Model(Vec<i32>),
    Unsatisfiable,
    Unknown,
}

/// Reads the `s` and `v` lines of the SAT competition's format, or the bare lines of MiniSat and Z3.
pub(crate) fn read_output(text: impl BufRead) -> Result<Output, Fault> {
    let (mut model, mut last) = (Vec::new(), 1);
    for line in lines(text) {
        let (number, line) = line?;
        last = number;
        let rest = line.strip_prefix(['s', 'v']).filter(|rest| rest.starts_with([' ', '\t']));
        let line = rest.unwrap_or(&line);
        match line.trim().to_ascii_uppercase().as_str() {
            "SAT" | "SATISFIABLE" | "V" => {}
            "UNSAT" | "UNSATISFIABLE" => return Ok(Output::Unsatisfiable),
            "UNKNOWN" | "INDET" | "INDETERMINATE" | "TIMEOUT" => return Ok(Output::Unknown),
            _ => {
                for word in line.split_whitespace() {
                    model.push(literal(number, word)?);
                }
            }
        }
    }
    // Z3 writes no final 0. A model that was cut short fails in its replay.
    match model.iter().position(|&literal| literal == 0) {
        Some(end) if end + 1 < model.len() => Err(at(last, "there is more than one model")),
        None if model.is_empty() => {
            Err(at(last, "there is no model; a solver prints one on lines that start with `v`"))
        }
        _ => Ok(Output::Model(model)),
    }
}

/// Reads a proof, unless it takes more than `memory` bytes. It is DRAT, in binary or as text, or the
/// text of FRAT, which CryptoMiniSat writes.
pub(crate) fn read_proof(mut file: impl BufRead, memory: u64) -> Result<Option<Proof>, Fault> {
    // In binary each clause ends in a zero byte, which no text has.
    let is_binary = file.fill_buf().is_ok_and(|start| start.contains(&0));
    let steps = if is_binary { Either::Left(binary(file)) } else { Either::Right(text(file)) };
    let mut proof = Proof::default();
    for step in steps {
        let (step, clause) = step?;
        proof.add(step, clause);
        if proof.bytes() > memory {
            return Ok(None);
        }
    }
    Ok(Some(proof))
}

/// A step in binary is `a` or `d`, and then for each literal twice its variable, and one more if it is
/// negated, in LEB128.
fn binary(file: impl BufRead) -> impl Iterator<Item = Result<(Step, Vec<i32>), Fault>> {
    file.split(0).zip(1_u64..).map(|(bytes, number)| {
        let fault = |cause: &str| format!("step {number}: {cause}");
        let misfit = || fault("this is no step of DRAT in binary");
        let bytes = bytes.map_err(|error| fault(&error.to_string()))?;
        let (step, mut rest) = match &bytes[..] {
            [b'a', rest @ ..] => (Step::Learn, rest),
            [b'd', rest @ ..] => (Step::Forget, rest),
            _ => return Err(misfit()),
        };
        let mut clause = Vec::new();
        while !rest.is_empty() {
            let code = leb128::read::unsigned(&mut rest).map_err(|_| misfit())?;
            let variable = i32::try_from(code / 2).ok().filter(|&it| it > 0).ok_or_else(misfit)?;
            clause.push(if code % 2 == 0 { variable } else { -variable });
        }
        Ok((step, clause))
    })
}

/// A step as text is a line with a clause and 0, after `d` if the clause is forgotten. In FRAT every
/// line starts with a letter and the clause's number, and hints may follow the 0.
fn text(file: impl BufRead) -> impl Iterator<Item = Result<(Step, Vec<i32>), Fault>> {
    let mut is_frat = false;
    let step = move |line: Result<(u64, String), Fault>| {
        let (number, line) = line?;
        is_frat |= line.starts_with(['o', 'a']);
        let (step, skipped) = match line.as_bytes()[0] {
            // FRAT restates the formula and what is left of it, and PicoSAT writes a heading.
            b'o' | b'f' | b'r' if is_frat => return Ok(None),
            b'%' => return Ok(None),
            b'a' => (Step::Learn, 2),
            b'd' => (Step::Forget, 1 + usize::from(is_frat)),
            _ => (Step::Learn, 0),
        };
        let (mut words, mut clause) = (line.split_whitespace().skip(skipped), Vec::new());
        while let Some(word) = words.next() {
            match literal(number, word)? {
                0 if is_frat || words.next().is_none() => return Ok(Some((step, clause))),
                0 => return Err(at(number, "this is not DRAT; run the solver without `--lrat`")),
                literal => clause.push(literal),
            }
        }
        Err(at(number, "the clause does not end in 0, so the proof may have been cut short"))
    };
    lines(file).map(step).filter_map(Result::transpose)
}

/// The lines that are neither blank nor comments, trimmed, with their numbers.
fn lines(text: impl BufRead) -> impl Iterator<Item = Result<(u64, String), Fault>> {
    let lines = text.split(b'\n').zip(1..).map(|(line, number)| match line {
        Ok(line) => Ok((number, String::from_utf8_lossy(&line).trim().to_owned())),
        Err(error) => Err(at(number, &error.to_string())),
    });
    lines.filter(|line| {
        !line.as_ref().is_ok_and(|line| line.1.is_empty() || line.1.starts_with('c'))
    })
}

fn literal(line: u64, word: &str) -> Result<i32, Fault> {
    word.parse().map_err(|_| at(line, &format!("{} is not a literal", quoted(word))))
}

fn at(line: u64, cause: &str) -> Fault {
    format!("line {line}: {cause}")
}
