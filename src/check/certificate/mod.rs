//! Verdicts, limits, formulas and proofs together with evidence that another program can check.
//!
//! `docs/certificates.md` defines the format, and `data/check.py` is such a program.
//!
//! ```
//! use cardtrick::{Control, certificate, rules::Rules};
//!
//! let (limit, certificate) = certificate::limit(&Rules::builder().build()?, &Control::default())?;
//! assert_eq!(limit.lower(), &124_u32.into());
//! assert!(certificate.to_json().contains(r#""deck": "125""#));
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod evidence;
mod json;
mod tables;

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde_json::json;

use self::evidence::{both_ends, code, fails, works};
use self::json::{Json, digits, line, list, object};
use self::tables::table;
use crate::decide::route::{Method, Route};
use crate::decide::suited::in_suits_if_read;
use crate::decide::{self, Decision, Limit, Verdict};
use crate::formula::{self, Formula};
use crate::proof::Proof;
use crate::rules::{Rules, methods};
use crate::{Control, Error, Result};

/// Raised whenever a checker of the earlier version could misread a certificate.
const VERSION: u32 = 1;

/// A claim about some rules, with its evidence.
#[derive(Clone, Debug)]
pub struct Certificate(String);

impl Certificate {
    /// A user's variant in `rules` needs one of the `tables` for each hand in the evidence.
    fn new(rules: &Rules, tables: Vec<Json>, claim: Json, evidence: Vec<Json>) -> Self {
        let (suits, jokers) = (rules.deck().suits(), rules.deck().jokers());
        let document = object([
            ("format", line("cardtrick certificate")),
            ("version", line(VERSION)),
            ("rules", Json::Rules { suits, jokers, parameters: rules.parameters().clone().into() }),
            ("tables", if tables.is_empty() { Json::Absent } else { list(tables) }),
            ("claim", claim),
            ("evidence", list(evidence)),
        ]);
        Self(serde_json::to_string_pretty(&document).expect("numbers and words are JSON") + "\n")
    }

    /// The text of the file. The same question gives the same bytes.
    pub fn to_json(&self) -> String {
        self.0.clone()
    }
}

/// `rules` in the suits that a user's constraint reads, with their route and any table of the user's
/// functions, unless they can have no certificate.
fn prepare(rules: &Rules, control: &Control) -> Result<(Rules, Route, Vec<Json>)> {
    rules.admitted_by(&methods::CERTIFICATE)?;
    let (stated, route) = (in_suits_if_read(rules), Route::of(rules, control)?);
    if matches!(route.method, Method::Matching | Method::GeneralSolver) {
        let cause = "a ‹certificate› needs a ‹rule› that is solved on classes: one that reads only \
                     suits, or only compares and rearranges the shown cards";
        return Err(Error::Unsupported(cause.into()));
    }
    let tables = table(&stated, &route, control)?.into_iter().collect();
    Ok((stated, route, tables))
}

/// [`decide::decide`], with a certificate of the verdict and of the best win rate.
///
/// For [`Verdict::Unknown`] it certifies the two ends between which the deck lies. A variant of one's
/// own must be solved on classes, and the certificate states it as a table.
pub fn decide(rules: &Rules, control: &Control) -> Result<(Decision, Certificate)> {
    let (rules, route, tables) = prepare(rules, control)?;
    let (decision, deck) = (decide::decide(&route.rules, control)?, rules.deck().size());
    let evidence = match decision.verdict() {
        Verdict::Feasible => vec![works(&route, deck, control)?],
        Verdict::Infeasible => vec![fails(&route, deck, control)?],
        Verdict::Unknown => both_ends(&route, &decide::limit(&route.rules, control)?, control)?,
    };
    let mut claim = vec![("deck", digits(deck)), ("verdict", line(decision.verdict().to_string()))];
    if let Some((matched, rate)) = decision.matched().zip(decision.win_rate()) {
        claim.extend([
            ("hands", digits(decision.hands())),
            ("matched", digits(matched)),
            ("win_numerator", digits(rate.numer())),
            ("win_denominator", digits(rate.denom())),
        ]);
    }
    Ok((decision, Certificate::new(&rules, tables, object(claim), evidence)))
}

/// [`decide::limit`], with a certificate of both ends.
pub fn limit(rules: &Rules, control: &Control) -> Result<(Limit, Certificate)> {
    let (rules, route, tables) = prepare(rules, control)?;
    let limit = decide::limit(&route.rules, control)?;
    let evidence = both_ends(&route, &limit, control)?;
    let claim = object([("lower", digits(limit.lower())), ("upper", digits(limit.upper()))]);
    Ok((limit, Certificate::new(&rules, tables, claim, evidence)))
}

/// [`formula::win_rate`], with a certificate for every deck: for each residue class of decks, its
/// intervals and the class graph that they refer to.
pub(crate) fn win_rate_formula(rules: &Rules, control: &Control) -> Result<(Formula, Certificate)> {
    let (rules, route, tables) = prepare(rules, control)?;
    let (formula, residues) = formula::win_rate_with_intervals(&route.rules, control)?;
    let mut evidence = Vec::new();
    for residue in residues {
        let intervals = residue.intervals.iter().map(|it| {
            let prices = it.prices.iter().map(|(class, price)| (class, price.to_string()));
            line(json!({
                "first": it.first.to_string(),
                "last": it.last.as_ref().map(ToString::to_string),
                "prices": prices.collect_vec(),
                "steps": it.steps,
            }))
        });
        let (kind, graph) = (line("intervals"), works(&route, &residue.large_deck, control)?);
        evidence.push(object([("kind", kind), ("graph", graph), ("intervals", list(intervals))]));
    }
    let certificate = Certificate::new(&rules, tables, claim("win-rate", &formula), evidence);
    Ok((formula, certificate))
}

/// [`formula::limit`], with a certificate of the limit for each hand that was solved.
pub(crate) fn limit_formula(
    rules: &Rules,
    hands: RangeInclusive<usize>,
    control: &Control,
) -> Result<(Formula, Certificate)> {
    rules.admitted_by(&methods::CERTIFICATE)?;
    let (formula, terms) = formula::limit_with_terms(rules, hands, control)?;
    let (mut evidence, mut tables, mut stated) = (Vec::new(), Vec::new(), Vec::new());
    for (rules, limit) in &terms {
        let (rules, route, table) = prepare(rules, control)?;
        let (hand, ends) = (line(rules.hand()), list(both_ends(&route, limit, control)?));
        evidence.push(object([("kind", line("term")), ("hand", hand), ("ends", ends)]));
        tables.extend(table);
        stated.push(rules);
    }
    if !stated.iter().map(|rules| rules.deck().suits()).all_equal() {
        let cause = "the ‹rule› reads suits with only some hands; a ‹certificate› needs ‹suits›";
        return Err(Error::Invalid(cause.into()));
    }
    let certificate = Certificate::new(&stated[0], tables, claim("limit", &formula), evidence);
    Ok((formula, certificate))
}

fn claim(of: &str, formula: &Formula) -> Json {
    let pieces = formula.pieces().iter().map(|piece| {
        line(json!({
            "modulus": piece.modulus,
            "residue": piece.residue,
            "first": piece.first.to_string(),
            "last": piece.last.as_ref().map(ToString::to_string),
            "formula": piece.formula,
            "status": piece.status,
        }))
    });
    object([("of", line(of)), ("pieces", list(pieces))])
}

/// The certificate of a `proof` about a strategy that plays under `rules`, which is its table of loads.
/// The format cannot state the parts of an invented key rule.
pub(crate) fn of_proof(rules: &Rules, proof: &Proof) -> Result<Certificate> {
    let Some((form, program)) = &proof.form else {
        return Err(Error::Unsupported("a ‹certificate› cannot state an invented key rule".into()));
    };
    let claim = json!({
        "deck": rules.deck().size().to_string(),
        "strategy": form,
        "program": program,
        "proved": proof.counterexample().is_none(),
    });
    let classes = proof.loads().iter().map(|row| {
        let (load, capacity) = (row.load.to_string(), row.capacity.to_string());
        line(json!({ "class": row.class, "load": load, "capacity": capacity }))
    });
    let heckler = code(rules, true, false);
    let loads = object([("kind", line("loads")), ("heckler", heckler), ("classes", list(classes))]);
    Ok(Certificate::new(rules, Vec::new(), line(claim), vec![loads]))
}
