//! The outer loop: search, replay what was found, and search again with the hands that it lost.

use super::invention::{Assessor, Invention};
use super::key_search::KeySearch;
use super::language::Program;
use super::options::InventOptions;
use super::search::SHALLOW;
use super::strategy::Invented;
use crate::decide::Verdict;
use crate::rules::{Chooser, Rules};
use crate::strategy::{Effort, steps};
use crate::{Control, Result};

/// Searches for the easiest rule that wins every hand, or else for the one that loses fewest.
///
/// The time limit of `control` covers the search and the replay. Neither it nor a cancellation is an
/// error: the best rule so far is given, with as much of a replay as fits in a moment.
///
/// ```
/// use cardtrick::invent::{InventOptions, invent};
/// use cardtrick::{Control, decide::Verdict, rules::Rules};
///
/// let rules = Rules::builder().deck(14).hidden(2).build()?;
/// let found = invent(&rules, &InventOptions::default(), &Control::default())?;
/// assert_eq!((found.verdict, found.replay.wins()), (Verdict::Feasible, 2002));
/// assert!(found.strategy.to_string().starts_with("Let T be the sum"));
/// # Ok::<(), cardtrick::Error>(())
/// ```
pub fn invent(rules: &Rules, options: &InventOptions, control: &Control) -> Result<Invention> {
    let [keys, picks] = options.families(rules)?;
    let assessor = &Assessor::new(rules, options, control)?;
    if !keys || picks && assessor.proof_of(Verdict::Infeasible).is_some() {
        return pick_rule(assessor);
    }
    let mut search = KeySearch::new(rules, options, control)?;
    let keyed = match search.easiest(Effort::MAX, assessor)? {
        None if picks && control.should_stop() => return pick_rule(assessor),
        None if picks => {
            return Ok(pick_rule(assessor)?.remarking("no rule with a key card was found"));
        }
        None => return assessor.assess(search.best_loser()?, 0),
        Some(keyed) if picks && !keyed.stopped => keyed,
        Some(keyed) => return Ok(keyed),
    };
    // A pick rule competes in steps only by a closed form. The plainest takes those of `direct`, and a
    // shallow search finds the others.
    let (effort, is_sure) = (keyed.strategy.effort(), keyed.verdict == Verdict::Feasible);
    if is_sure && effort <= steps::direct(rules) {
        return Ok(keyed);
    }
    let mut search = assessor.search()?;
    search.search_without_cases(SHALLOW)?;
    let is_easier = Invented::new(rules, search.best.clone())?.effort() < effort;
    if !search.is_consistent() || is_sure && !is_easier {
        return Ok(keyed);
    }
    let rival = assessor.assess_best(&search)?;
    Ok(match rival.verdict {
        Verdict::Feasible if is_easier => rival,
        Verdict::Feasible => rival.remarking(
            "an easier rule with a key card lost no deal of a sample, and ‹family=key› gives it",
        ),
        _ => keyed,
    })
}

/// The shortest pick rule that is found to win every hand, or else the one that loses fewest.
fn pick_rule(assessor: &Assessor<'_>) -> Result<Invention> {
    let (rules, options, depth) = (assessor.rules, assessor.options, assessor.options.full_depth());
    if rules.chooser() == Chooser::Audience {
        return assessor.assess(Invented::new(rules, Program::lowest())?, 0);
    }
    let mut search = assessor.search()?;
    if assessor.proof_of(Verdict::Infeasible).is_some() {
        search.search_without_cases(SHALLOW)?;
        let quick = assessor.assess_best(&search)?;
        if options.depth.is_none() || quick.optimal == Some(true) || quick.stopped {
            return Ok(quick);
        }
        search.minimise_losses(depth)?;
        return assessor.assess_best(&search);
    }
    loop {
        search.search_cases(depth)?;
        if !search.is_consistent() {
            search.minimise_losses(depth)?;
        }
        if search.is_consistent() {
            search.improve(depth.min(SHALLOW))?;
        }
        let found = assessor.assess_best(&search)?;
        if !search.is_consistent() || found.stopped {
            return Ok(found);
        }
        let mut refuted = false;
        for loss in found.losses() {
            refuted |= search.refute(loss.situation())?;
        }
        if !refuted {
            return Ok(found);
        }
    }
}
