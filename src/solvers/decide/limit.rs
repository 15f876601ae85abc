//! The largest deck that works.
//!
//! A strategy restricts to any smaller deck with the same suits and jokers, so the answer is proved
//! by two verdicts: feasible on it, and infeasible on one card more. Finding it takes few tries.
//! The hands of a violator outgrow its messages roughly as the deck to the power of the hidden
//! cards, which tells how far to shrink an infeasible deck; that guess falls a little short, and
//! growing steps from there cross the limit again, close enough for the next guess to be right.

use num_bigint::BigUint;
use num_traits::{One, Pow};

use super::budget::check_hand;
use super::class_graph::ClassGraph;
use super::classes::Classes;
use super::decision::Limit;
use super::face_down;
use super::guesser::on_every_deck;
use super::route::{Method, Route};
use super::scan::scan;
use crate::combinatorics::falling;
use crate::rules::{Capacity, Role, Rules, Signal};
use crate::words::counted;
use crate::{Control, Error, Result};

/// After so many tries every other one halves the range, so that bad guesses cannot last.
const TRUSTED_TRIES: usize = 16;

/// The largest deck on which `rules` can always be won.
///
/// The deck in `rules` gives only the numbers of suits and jokers: see
/// [`any_deck`](crate::rules::RulesBuilder::any_deck). The
/// limits of [`decide`](super::decide) apply to each deck that is tried.
///
/// ```
/// use cardtrick::rules::{Rules, Signal};
/// use cardtrick::{Control, decide::limit};
///
/// let control = Control::default();
/// assert_eq!(limit(&Rules::builder().build()?, &control)?.lower(), &124_u32.into());
/// let signal = Rules::builder().suits(3).signal(Signal::Suit).build()?;
/// assert_eq!(limit(&signal, &control)?.lower(), &75_u32.into());
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn limit(rules: &Rules, control: &Control) -> Result<Limit> {
    check_hand(rules)?;
    // Weights change no verdict.
    let route = Route::of(&rules.without(&[Role::Weight]), control)?;
    let rules = &route.rules;
    if route.method == Method::Bounds {
        return Ok(face_down::ends(rules));
    }
    if route.method == Method::Classes {
        let found = limit_on_classes(&route, control)?;
        let Some((at_best, code)) = route.at_best() else { return Ok(found) };
        let bound = limit_on_classes(&at_best, control)?;
        let reason = format!("{code}. With that code, {}. At best, {}", found.reason, bound.reason);
        return Ok(Limit { lower: found.lower, upper: bound.upper, reason });
    }
    if let Some(reason) = on_every_deck(rules, control)? {
        let cause = format!("there is no largest deck, since every deck works: {reason}");
        return Err(Error::Unsupported(cause));
    }
    // A guesser who must say less than the cards may do on decks that naming them does not.
    let plain = (!rules.has(Role::Answer)).then(|| limit(&rules.with_rule(None), control));
    scan(&route, plain.transpose()?.map(|limit| limit.upper), control)
}

fn limit_on_classes(route: &Route, control: &Control) -> Result<Limit> {
    let mut is_first = true;
    let (below, above) = bracket(route, |rules| {
        let graph = ClassGraph::new(rules, &route.bundles, control)?;
        if std::mem::take(&mut is_first) && graph.cut().is_empty() {
            check_reach(route, control)?;
        }
        Ok(graph)
    })?;
    above.check_totals()?;
    let fails = format!("on {}, {}", counted(above.deck().clone(), "card"), above.violator());
    let (lower, reason) = match below {
        Some(below) => {
            below.check_totals()?;
            let works = counted(below.deck().clone(), "card");
            (below.deck().clone(), format!("on {works} a checked flow serves every hand; {fails}"))
        }
        None => (BigUint::ZERO, format!("no deck works: already {fails}")),
    };
    Ok(Limit { upper: lower.clone(), lower, reason })
}

/// Refuses at once a search that would be refused at its end. One of the last two decks has suits
/// of two lengths, and so several times the classes of a deck that may be solved on the way.
fn check_reach(Route { rules, bundles, .. }: &Route, control: &Control) -> Result<()> {
    let Some(suits) = rules.deck().suits().filter(|_| rules.signal() == Signal::Suit) else {
        return Ok(());
    };
    // A signal costs about a factor of the suits, and so the last decks are near this one.
    let uneven = counting_limit(rules) / suits / suits * suits + 1_u32 + rules.deck().jokers();
    let Ok(rules) = rules.with_deck_size(uneven) else { return Ok(()) };
    Classes::list(&rules, bundles, control).map(drop)
}

/// A deck too large for face-up rules: its hands of different cards outnumber their rows.
fn counting_limit(rules: &Rules) -> BigUint {
    let capacity =
        falling(&rules.hand().into(), rules.hidden()) * Capacity::most(rules) / rules.extra();
    capacity.nth_root(rules.hidden() as u32) + rules.hand()
}

/// The graphs of the largest feasible deck, if there is one, and of the next that can be dealt.
fn bracket(
    route: &Route,
    mut solve: impl FnMut(&Rules) -> Result<ClassGraph>,
) -> Result<(Option<ClassGraph>, ClassGraph)> {
    let (rules, smallest) = (&route.rules, BigUint::from(route.smallest_deck()));
    // The first infeasible deck is in `low..=high`.
    let (mut low, mut high) = (smallest.clone(), counting_limit(rules).max(smallest));
    let (mut below, mut above) = (None, None);
    // With as many suits as cards in a hand this small deck fails, and large ones, which have far
    // more classes, need not be tried.
    let mut guess = BigUint::from(rules.hand()) + rules.deck().jokers();
    let mut step = high.clone();
    let mut tries = 0;
    loop {
        match above {
            Some(above) if low >= high => return Ok((below, above)),
            Some(_) if guess >= high || (tries > TRUSTED_TRIES && tries % 2 == 0) => {
                guess = (&low + &high) / 2_u32;
            }
            _ => guess = guess.min(high.clone()).max(low.clone()),
        }
        tries += 1;
        let graph = solve(&rules.with_deck_size(guess.clone())?)?;
        if graph.cut().is_empty() {
            low = &guess + 1_u32;
            guess += &step;
            step *= 4_u32;
            below = Some(graph);
        } else {
            high = guess;
            guess = shrunk(&graph);
            step = BigUint::one();
            above = Some(graph);
        }
    }
}

/// About the deck on which the most crowded connected part of the violator would just fit.
fn shrunk(graph: &ClassGraph) -> BigUint {
    let hidden = graph.classes.rules.hidden();
    let power = Pow::pow(graph.deck(), hidden);
    let fitting = graph.cut_parts().into_iter().map(|part| {
        let (hands, messages) = graph.totals(part);
        &power * messages / hands
    });
    fitting.min().unwrap_or_default().nth_root(hidden as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Chooser;

    #[test]
    fn limits_of_many_digits_take_few_tries() {
        let hand = |hand| Rules::builder().deck(1000).hand(hand);
        for builder in [
            hand(100),
            hand(100).hidden(7),
            hand(40).copies(2).chooser(Chooser::Audience),
            hand(20).suits(4).jokers(3).signal(Signal::Suit),
            hand(7).suits(3).copies(3).signal(Signal::Suit).orientations(u32::MAX),
        ] {
            let (rules, mut tries) = (builder.build().unwrap(), 0);
            let route = Route::of(&rules, &Control::default()).unwrap();
            let (below, _) = bracket(&route, |rules| {
                tries += 1;
                ClassGraph::new(rules, &[], &Control::default())
            })
            .unwrap();
            assert!(below.unwrap().deck().bits() > 50, "{rules}");
            assert!(tries <= 14, "{rules}: {tries} tries");
        }
    }
}
