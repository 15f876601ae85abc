//! The verdict on one deck, by the method that suits its rules.

use num_bigint::BigUint;

use super::class_graph::ClassGraph;
use super::decision::{Decision, Obstruction, Verdict};
use super::guesser::{Assistant, by_general_solver, spelling};
use super::route::{Method, Route, reduced};
use super::{budget, face_down};
use crate::combinatorics::ratio;
use crate::constrained::Constrained;
use crate::rules::{Role, Rules, Situation, methods};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// Up to so many hands are weighed even if all are won, so that a fault in `weight` comes to light.
const MAX_WEIGHED: u32 = 1 << 20;

/// Decides whether `rules` can always be won, and finds the best win rate.
///
/// The time depends on the number of classes, which grows with the hand but not with the deck.
/// Hands above 1,000 cards, counts above a million digits and more classes than
/// [`Limits::classes`](crate::Limits::classes) are refused with
/// [`TooBig`](crate::Error::TooBig). A variant of one's own has classes if it reads only suits, or only
/// compares and rearranges the shown cards. Otherwise every hand is listed, within the limits of
/// [`solve`](crate::search::solve) or of [`game`](crate::game).
///
/// ```
/// use cardtrick::decide::{Verdict, decide};
/// use cardtrick::{Control, rules::Rules};
///
/// let decision = decide(&Rules::builder().deck(125).build()?, &Control::default())?;
/// assert_eq!(decision.verdict(), Verdict::Infeasible);
/// assert_eq!(decision.win_rate().unwrap().to_string(), "120/121");
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn decide(rules: &Rules, control: &Control) -> Result<Decision> {
    let route = Route::of(rules, control)?;
    match route.method {
        Method::Classes => decide_on_classes(&route, control),
        Method::Matching => decide_by_hands(&route.rules, control),
        Method::GeneralSolver => decide_with_assistant(&route.rules, control).map(|it| it.0),
        Method::Bounds => decide_face_down(&route.rules),
    }
}

/// [`decide`] for rules that change the guesser, with the way for the assistant to do as well as that.
pub(crate) fn decide_with_assistant(
    rules: &Rules,
    control: &Control,
) -> Result<(Decision, Assistant)> {
    // The same game with no `answer` and no `weight`, and with a code in place of its views if it has one.
    let naming = reduced(&rules.without(&[Role::Answer, Role::Weight]), control)?;
    if naming.changes_guesser() {
        return by_general_solver(rules, control);
    }
    let named = match decide(&naming, control) {
        named if !rules.has(Role::Answer) && !rules.has(Role::Weight) => {
            return Ok((named?, Assistant::Naming(naming)));
        }
        Err(Error::TooBig(_)) => return by_general_solver(rules, control),
        named => named?,
    };
    let (reason, assistant) = match spelling(rules, &naming)? {
        Some(spelling) => spelling,
        None if named.verdict == Verdict::Feasible => {
            let reason = format!("the guesser can even name the hidden cards: {}", named.reason);
            (reason, Assistant::Naming(naming))
        }
        None => return by_general_solver(rules, control),
    };
    let counts = (named.hands, named.messages);
    Ok((Decision::new(named.method, Verdict::Feasible, counts, reason), assistant))
}

/// Visits the hands of the Hall violator of face-up `rules`, which takes a matching of every hand.
pub(crate) fn for_each_in_violator(
    rules: &Rules,
    control: &Control,
    mut visit: impl FnMut(&Situation) -> Result<()>,
) -> Result<()> {
    let rules = &reduced(rules, control)?;
    rules.admitted_by(&methods::Method { name: "‹violator›", ..methods::MATCHING })?;
    let Constrained { graph, violator, .. } = Constrained::solve(rules, &control.untimed())?;
    let mut hands = violator.into_iter().flat_map(|violator| violator.hands);
    hands.try_for_each(|number| visit(&graph.situations().get(number as u64)))
}

fn decide_by_hands(rules: &Rules, control: &Control) -> Result<Decision> {
    // Weights change neither the verdict nor the messages, so the classes may give those.
    let plain =
        (!rules.has(Role::Legal)).then(|| decide(&rules.with_rule(None), control)).transpose()?;
    let plain = match plain {
        Some(plain) if plain.verdict == Verdict::Feasible && plain.hands > MAX_WEIGHED.into() => {
            return Ok(plain);
        }
        plain => plain,
    };
    let solved = Constrained::solve(rules, &control.untimed())?;
    let messages = match plain {
        Some(plain) => plain.messages,
        None => BigUint::from(solved.messages(control)?) * rules.guesses(),
    };
    let (verdict, reason) = match solved.shortfall() {
        Some(shortfall) => (Verdict::Infeasible, shortfall),
        None => (
            Verdict::Feasible,
            "a matching of every hand gives each a legal layout of its own".into(),
        ),
    };
    let best = Some((solved.matched.into(), solved.win_rate(control)?));
    let obstruction = solved
        .violator
        .map(|it| Obstruction { hands: it.hands.len().into(), messages: it.capacity.into() });
    let counts = (rules.hands(), messages);
    Ok(Decision { best, obstruction, ..Decision::new(Method::Matching, verdict, counts, reason) })
}

/// Where a code is not proved largest, it can show only that the rules are feasible, and the largest
/// that is not ruled out only that they are not.
fn decide_on_classes(route: &Route, control: &Control) -> Result<Decision> {
    let decision = decide_by_flow(route, control)?;
    let Some((at_best, code)) = route.at_best().filter(|_| decision.verdict != Verdict::Feasible)
    else {
        return Ok(decision);
    };
    let bound = decide_by_flow(&at_best, control)?;
    let [found, most] = [&decision, &bound].map(|it| it.matched().map(grouped).unwrap_or_default());
    let reason = format!("{code}, so the best strategy wins from {found} to {most} hands");
    if bound.verdict == Verdict::Infeasible {
        let reason = format!("{reason}; at best {}", bound.reason);
        return Ok(Decision { best: None, reason, ..bound });
    }
    Ok(Decision { verdict: Verdict::Unknown, best: None, obstruction: None, reason, ..decision })
}

fn decide_by_flow(route: &Route, control: &Control) -> Result<Decision> {
    let graph = ClassGraph::new(&route.rules, &route.bundles, control)?;
    let won: BigUint = graph.won.iter().zip(&graph.weights).map(|(won, each)| won * each).sum();
    let best = Some((graph.won.iter().sum(), ratio(won, graph.check_totals()?)));
    let (verdict, obstruction, reason) = if graph.cut().is_empty() {
        let reason = "a checked flow between the classes gives every hand a message of its own";
        (Verdict::Feasible, None, reason.to_owned())
    } else {
        let (hands, messages) = graph.totals(graph.cut());
        (Verdict::Infeasible, Some(Obstruction { hands, messages }), graph.violator())
    };
    let counts = graph.totals(0..graph.network.node_count());
    let decision = Decision::new(Method::Classes, verdict, counts, reason);
    Ok(Decision { best, obstruction, graph: Some(graph), ..decision })
}

/// Places the deck against the two ends of its [`limit`](super::limit()).
fn decide_face_down(rules: &Rules) -> Result<Decision> {
    budget::check_digits(rules)?;
    let ends = face_down::ends(rules);
    let verdict = match rules.deck().size() {
        deck if *deck <= ends.lower => Verdict::Feasible,
        deck if *deck > ends.upper => Verdict::Infeasible,
        _ => Verdict::Unknown,
    };
    let counts = (rules.hands(), face_down::messages(rules));
    Ok(Decision::new(Method::Bounds, verdict, counts, ends.reason))
}
