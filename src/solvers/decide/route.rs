//! Which method decides some rules, and in what form.

use num_bigint::BigUint;
use serde::Serialize;

use super::class_graph::ClassGraph;
use super::suited::{Bundle, in_suits_if_read, tabulate};
use crate::rules::{Heckler, Role, Rules, methods};
use crate::words::{brief, counted};
use crate::{Control, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Method {
    /// A flow between classes of hands and of messages, at any size.
    Classes,
    /// A matching of every hand.
    Matching,
    /// The search and the proofs of [`game`](crate::game), for a guesser of the user's.
    #[serde(rename = "general solver")]
    GeneralSolver,
    /// Known strategies and upper bounds, since face-down strategies are not matchings.
    Bounds,
}

/// How some rules are decided, on a deck of any size.
pub(crate) struct Route {
    /// The rules, [`reduced`].
    pub(crate) rules: Rules,
    pub(crate) method: Method,
    /// On classes, any constraint of the user's.
    pub(super) bundles: Vec<Bundle>,
}

impl Route {
    pub(crate) fn of(rules: &Rules, control: &Control) -> Result<Self> {
        let rules = reduced(rules, control)?;
        let (method, bundles) = match rules.rule() {
            _ if rules.face_down() => (Method::Bounds, Vec::new()),
            None => (Method::Classes, Vec::new()),
            Some(_) if rules.changes_guesser() => (Method::GeneralSolver, Vec::new()),
            Some(_) if rules.has(Role::Weight) => (Method::Matching, Vec::new()),
            Some(_) => match tabulate(&rules, control)? {
                Some(bundles) => (Method::Classes, bundles),
                None => (Method::Matching, Vec::new()),
            },
        };
        Ok(Self { rules, method, bundles })
    }

    /// If the rules have a code that is not proved largest: the same with the largest that is not
    /// ruled out, and what is known of the two.
    pub(crate) fn at_best(&self) -> Option<(Self, String)> {
        let (rules, code) = (self.rules.at_best()?, self.rules.code()?);
        let known = format!(
            "the code found against the {} serves {} where up to {} is not ruled out",
            if rules.heckler() == Heckler::None { "views" } else { "heckler" },
            counted(code.capacity, "answer"),
            brief(&code.most.into())
        );
        Some((Self { rules, method: self.method, bundles: Vec::new() }, known))
    }

    /// The class graph on `deck` cards, solved and checked. The method must be that of classes.
    pub(crate) fn solve(&self, deck: &BigUint, control: &Control) -> Result<ClassGraph> {
        let rules = self.rules.with_deck_size(deck.clone())?;
        let graph = ClassGraph::new(&rules, &self.bundles, control)?;
        graph.check_totals().map(|_| graph)
    }

    /// The smallest deck from which a hand can be dealt.
    pub(crate) fn smallest_deck(&self) -> u64 {
        let rules = &self.rules;
        (rules.hand().div_ceil(rules.copies()) as u64).max(u64::from(rules.deck().jokers()) + 1)
    }
}

/// The same game in the form that is easiest to decide: in the suits that its constraint reads, with
/// its code found, and with a code in place of the user's functions if one will do.
pub(super) fn reduced(rules: &Rules, control: &Control) -> Result<Rules> {
    rules.admitted_by(&methods::DECIDE)?;
    let rules = in_suits_if_read(rules).with_code(control)?;
    Ok(rules.as_code(control)?.unwrap_or(rules))
}
