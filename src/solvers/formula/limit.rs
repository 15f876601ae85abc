//! The largest deck as a function of the hand: a theorem where the rules only change a capacity,
//! and otherwise a conjecture from computed terms.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::One;

use super::conjecture::conjecture;
use super::expression::{hand_less, product_text};
use super::pieces::{Formula, Piece, Status, on_classes};
use crate::combinatorics::factorial;
use crate::decide::{self, Limit};
use crate::rules::{Chooser, Heckler, Layout, Parameters, Rules, Signal};
use crate::{Control, Error, Limits, Result};

/// A conjecture solves many hands, so a class counts this many times against the limit on classes.
const COST_PER_CLASS: u64 = 10;

/// The rules with some hand, and their largest deck.
type Term = (Rules, Limit);

/// The largest deck under `rules` as a function of the hand size `k`.
///
/// The hand and the size of the deck in `rules` are ignored. The formula starts at the first of
/// `hands` that leaves a card to show. Where no theorem applies, `hands` are solved, as far as the
/// limits of `control` allow, and a formula is fitted to them. If none fits, the pieces cover only those.
///
/// ```
/// use cardtrick::{Control, formula, rules::Rules};
///
/// let limit = formula::limit(&Rules::builder().build()?, 2..=30, &Control::default())?;
/// assert_eq!(limit.pieces()[0].formula, "factorial(k) + k - 1");
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn limit(rules: &Rules, hands: RangeInclusive<usize>, control: &Control) -> Result<Formula> {
    Ok(limit_with_terms(rules, hands, control)?.0)
}

/// [`limit`], with the hands that were solved.
pub(crate) fn limit_with_terms(
    rules: &Rules,
    hands: RangeInclusive<usize>,
    control: &Control,
) -> Result<(Formula, Vec<Term>)> {
    let first = *hands.start().max(&(rules.hidden() + 1));
    let (endless, terms) = match capacity(rules) {
        Some(capacity) => proved(rules, first, &capacity, control)?,
        None => conjectured(rules, first, *hands.end(), control)?,
    };
    let start = endless.iter().map(|piece| &piece.first).min();
    let early = terms.iter().filter(|(it, _)| start.is_none_or(|k| *k > it.hand().into()));
    let early = early.collect_vec();
    let singles = early.chunk_by(|a, b| a.1.lower() == b.1.lower()).map(|run| Piece {
        modulus: 1,
        residue: 0,
        first: run[0].0.hand().into(),
        last: Some(run[run.len() - 1].0.hand().into()),
        formula: run[0].1.lower().to_string(),
        status: Status::Proved,
        reason: "solved for each of these hands, by a flow and a cut".into(),
    });
    Ok((Formula { pieces: singles.chain(endless).collect() }, terms))
}

/// Solves one `hand`, if it has classes and an exact limit.
fn term(rules: &Rules, hand: usize, control: &Control) -> Result<Term> {
    let mut builder = Rules::builder().big_deck(u128::MAX.into());
    if let Some(suits) = rules.deck().suits() {
        builder = builder.suits(suits).jokers(rules.deck().jokers());
    }
    let rules = builder.parameters(Parameters { hand, ..rules.parameters().clone() }).build()?;
    on_classes(&rules, control)?;
    let limit = decide::limit(&rules, control)?;
    Ok((rules, limit))
}

/// If all hands are one class and all messages another, the N for which a deck works exactly when
/// (d − k + 1)···(d − k + h) ≤ N. It comes as a coefficient and some factors.
fn capacity(rules: &Rules) -> Option<(BigRational, String)> {
    let one_suit = rules.deck().suits() == Some(1) && rules.deck().jokers() == 0;
    let suits_matter = rules.signal() == Signal::Suit && !one_suit;
    if rules.copies() > 1 || suits_matter || rules.rule().is_some() || rules.face_down() {
        return None;
    }
    let views = match rules.heckler() {
        Heckler::None => 1_u32,
        Heckler::Reverse => 2,
        _ => return None,
    };
    let h = rules.hidden() as i64;
    let (picks, orders) = match (rules.chooser(), rules.layout()) {
        (Chooser::Assistant, Layout::Row) => (1, "factorial(k)".into()),
        (Chooser::Assistant, Layout::Circle) if h == 1 => (1, "k*factorial(k - 2)".into()),
        (Chooser::Assistant, Layout::Circle) => (1, format!("factorial(k)/(k - {h})")),
        (Chooser::Assistant, Layout::Gap) if h == 1 => (1, "k*factorial(k)".into()),
        (Chooser::Assistant, Layout::Gap) => (1, format!("binomial(k, {h})*factorial(k)")),
        (Chooser::Audience, Layout::Row) => (h, format!("factorial(k - {h})")),
        (Chooser::Audience, Layout::Circle) => (h, format!("factorial(k - {})", h + 1)),
        (Chooser::Audience, Layout::Gap) => (1, "factorial(k)".into()),
    };
    let turns = (rules.orientations() > 1).then(|| format!("{}**(k - {h})*", rules.orientations()));
    let above = factorial(picks as usize) * rules.guesses();
    let coefficient = BigRational::new(above.into(), BigInt::from(rules.extra()) * views);
    Some((coefficient, turns.unwrap_or_default() + &orders))
}

/// The theorem, from the first hand to which it applies, and the terms up to that one.
fn proved(
    rules: &Rules,
    least_hand: usize,
    (coefficient, factors): &(BigRational, String),
    control: &Control,
) -> Result<(Vec<Piece>, Vec<Term>)> {
    let h = rules.hidden();
    let times = |multiple: BigInt| product_text(&(coefficient * multiple), &[factors]);
    let n = times(BigInt::one());
    let formula = match h {
        1 if rules.extra() == 1 => format!("{n} + k - 1"),
        1 => format!("floor({n}) + k - 1"),
        2 => format!("floor((2*k - 3 + sqrt(1 + {}))/2)", times(4.into())),
        _ => {
            let near = format!("floor((({})**(1/{h}) + {})/2)", times(BigInt::one() << h), h - 1);
            let one_more = format!("floor({n}/({}*binomial({near} + 1, {h})))", factorial(h));
            format!("{near} + {one_more} + {}", hand_less(h as i64))
        }
    };
    // A reversal changes every layout only if two cards are shown, or three in a circle.
    let least_shown = match (rules.heckler(), rules.layout()) {
        (Heckler::None, _) => 1,
        (_, Layout::Circle) => 3,
        _ => 2,
    };
    let least_unshown = if h > 2 { h * h + 1 } else { h };
    let applies = |(it, limit): &Term| {
        it.shown() >= least_shown && *limit.lower() >= (it.shown() + least_unshown).into()
    };
    let mut terms = Vec::new();
    while !terms.last().is_some_and(applies) {
        terms.push(term(rules, least_hand + terms.len(), control)?);
    }
    let first = BigUint::from(least_hand + terms.len() - 1);
    let reason = "all hands are alike and so are all messages, so by Hall's theorem a deck works \
                  exactly when it has no more hands than messages";
    let (status, reason) = (Status::Proved, reason.into());
    Ok((vec![Piece { modulus: 1, residue: 0, first, last: None, formula, status, reason }], terms))
}

/// A piece for each case of a formula that fits the terms, if any does, and those terms.
fn conjectured(
    rules: &Rules,
    least_hand: usize,
    max_hand: usize,
    control: &Control,
) -> Result<(Vec<Piece>, Vec<Term>)> {
    let classes = control.limits().classes / COST_PER_CLASS;
    let each = control.quiet().with_limits(Limits { classes, ..*control.limits() });
    let mut terms = vec![term(rules, least_hand, &control.quiet())?];
    control.begin("solving hands", max_hand as u64);
    for hand in least_hand + 1..=max_hand {
        match term(rules, hand, &each) {
            Ok(term) => terms.push(term),
            Err(Error::TooBig(_) | Error::Unsupported(_)) => break,
            Err(error) => return Err(error),
        }
        control.advance(1)?;
    }
    let values = terms
        .iter()
        .map(|(it, limit)| (it.hand().into(), BigInt::from(limit.lower().clone()).into()));
    let Some(found) = conjecture(&values.collect(), control)? else {
        return Ok((Vec::new(), terms));
    };
    let [fitted, tested] = [&found.fitted, &found.tested]
        .map(|ks| [&ks[0], &ks[ks.len() - 1]].iter().dedup().join(".."));
    let reason = format!("fitted to k = {fitted}, and tested on k = {tested}; not proved");
    let modulus = found.cases.len() as u32;
    let pieces = found.tested[..found.cases.len()].iter().map(|first| {
        let first = first.magnitude().clone();
        let residue = u32::try_from(&first % modulus).unwrap_or_default();
        let (formula, reason) = (found.cases[residue as usize].clone(), reason.clone());
        Piece { modulus, residue, first, last: None, formula, status: Status::Conjectured, reason }
    });
    Ok((pieces.sorted_by_key(|piece| piece.residue).collect(), terms))
}
