//! From a listing to its best table: by matching, or by giving the searches of the game's parts ever
//! longer turns.

use std::time::Duration;

use itertools::Itertools;

use super::bound::Bound;
use super::counting;
use super::definition::Table;
use super::listing::{FEW_ROWS, Listing};
use super::problem::{Part, Problem};
use super::search::Search;
use super::solution::{Method, Solution};
use super::symmetry::{Quotient, Symmetry, named};
use crate::words::grouped;
use crate::{Control, Error, Result};

/// Without a time limit: the longest search, and the longest since the upper end last fell.
const PATIENCE: Duration = Duration::from_secs(60);
const POLISH: Duration = Duration::from_secs(3);

/// The ticks of the first turn for each row of a game. Each round gives half as many again.
const FIRST_TURN: u64 = 32;

const OUT_OF_TIME: &str = "the search reached its ‹time_limit›";
const ONLY_SYMMETRIC: &str =
    "only tables with the named symmetry were tried, which proves nothing of others";

/// How to [`solve`] a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Where all randomness comes from. A search that ends before its time limit depends on
    /// nothing else.
    pub seed: u64,
    /// What is made of the game's symmetries.
    pub symmetry: Symmetry,
}

/// Finds a table that wins as much of the weight of `game` as it can, and replays it.
///
/// A matching is solved exactly, in polynomial time. Any other game is split into independent parts.
/// Each gets an upper bound by counting, and then local search, linear programming and a SAT solver take turns until
/// the two ends meet or the time limit of `control` is reached. If there is none, the search takes at
/// most 60 s, and once some situation must be lost it ends when the upper end has not fallen for 3 s.
///
/// # Errors
///
/// [`Invalid`](Error::Invalid) if a symmetry is no permutation of the game's answers, or none is
/// named under [`Symmetry::Only`]; [`Interrupted`](Error::Interrupted).
pub fn solve(game: &Listing, settings: &Settings, control: &Control) -> Result<Solution> {
    let solution = best_so_far(game, settings, false, control)?;
    control.advance(0).map(|()| solution)
}

/// [`solve`], but a search that is cancelled gives what it has found. One that `is_brief` stops after
/// counting and a first short local search.
pub(crate) fn best_so_far(
    game: &Listing,
    settings: &Settings,
    is_brief: bool,
    control: &Control,
) -> Result<Solution> {
    let (opening, whole) = (&opening(game, control), Problem::new(game));
    let control =
        &if is_brief { control.clone().with_time_limit(Duration::ZERO) } else { control.clone() };
    let named = named(game, settings.symmetry)?;
    let is_matching = whole.is_matching() && settings.symmetry != Symmetry::Only;
    opening.advance(0)?;
    let Found { chosen, bounds, remarks } = if opening.is_overdue() || is_matching {
        let (mut chosen, bound) = counting::first_ends(&whole, opening)?;
        if is_matching {
            whole.fill(&mut chosen);
        }
        Found { chosen, bounds: vec![bound], remarks: vec![OUT_OF_TIME.into()] }
    } else if settings.symmetry == Symmetry::Only {
        let (bounds, quotient) =
            (counting::bounds(&whole, opening)?, Quotient::new(&whole, &named));
        let found = search(&quotient.problem, None, settings, opening, control)?;
        // What is proved of symmetric tables says nothing of the game.
        let remarks = found.remarks.into_iter().filter(|remark| remark == OUT_OF_TIME);
        let remarks = remarks.chain([ONLY_SYMMETRIC.into()]).collect();
        Found { chosen: quotient.lift(&found.chosen), bounds, remarks }
    } else {
        let quotient = (!named.is_empty()).then(|| Quotient::new(&whole, &named));
        search(&whole, quotient.as_ref(), settings, opening, control)?
    };
    let method = if is_matching { Method::Matching } else { Method::Sat };
    let solution = Solution::new(game, game.table(&chosen), &bounds, method, &remarks)?;
    if solution.score != whole.score(&chosen) {
        return Err(Error::SelfCheck("the replay and the search disagree on a table".into()));
    }
    Ok(solution)
}

/// Replays a `table` from elsewhere, and says what counting proves about all others.
///
/// # Errors
///
/// [`Invalid`](Error::Invalid) if the table answers something that is never seen, or gives more
/// answers than the guesser may.
pub fn check_table(game: &Listing, table: Table, control: &Control) -> Result<Solution> {
    let bounds = counting::bounds(&Problem::new(game), &opening(game, control))?;
    Solution::new(game, table, &bounds, Method::Given, &[])
}

/// The control for the work that comes before a search, which a small game always finishes.
pub(super) fn opening(game: &Listing, control: &Control) -> Control {
    if game.rows.len() <= FEW_ROWS { control.rearmed() } else { control.clone() }
}

struct Found {
    chosen: Vec<bool>,
    bounds: Vec<Bound>,
    /// Why the table may not be a best one.
    remarks: Vec<String>,
}

/// Counts and makes a first table under the `opening` control, and then searches under `control`. Each
/// round starts with the tables that the `named` symmetries leave unchanged.
fn search(
    whole: &Problem,
    named: Option<&Quotient>,
    settings: &Settings,
    opening: &Control,
    control: &Control,
) -> Result<Found> {
    let (parts, weight) = (whole.parts(), whole.total_weight());
    // Each part has two questions, each with a formula and a proof.
    let per_row = control.limits().memory / 8 / whole.size().max(1) as u64;
    let searches = parts.iter().map(|Part { problem, .. }| {
        let memory = per_row * problem.size() as u64;
        Search::new(problem, settings.seed, settings.symmetry, memory, opening)
    });
    let mut searches: Vec<Search> = searches.try_collect()?;
    let sum = |searches: &[Search], of: fn(&Search) -> u64| searches.iter().map(of).sum::<u64>();
    let proved = |searches: &[Search]| weight - sum(searches, |search| search.bound.loss());
    let try_named = |searches: &mut [Search], effort: u64, control: &Control| {
        let Some(quotient) = named else { return };
        let ticks = effort.saturating_mul(whole.size() as u64);
        let goal = sum(searches, |search| search.ceiling);
        let chosen = quotient.search(ticks, goal, settings.seed ^ effort, control);
        for (part, search) in parts.iter().zip(searches) {
            search.offer(&part.entries.iter().map(|&it| chosen[it as usize]).collect_vec());
        }
    };
    let mut effort = FIRST_TURN;
    try_named(&mut searches, effort, opening);
    searches.iter_mut().for_each(|search| search.search_locally(effort, opening));

    let has_limit = control.time_left().is_some();
    let overall =
        if has_limit { control.clone() } else { control.clone().with_time_limit(PATIENCE) };
    let millis = || overall.time_left().unwrap_or_default().as_millis() as u64;
    let (mut control, mut high) = (overall.clone(), weight);
    control.begin("searching", millis());
    while searches.iter().any(Search::is_open) {
        let before = millis();
        if proved(&searches) < high && !has_limit {
            control = overall.clone().with_time_limit(POLISH);
        }
        if control.should_stop() {
            break;
        }
        high = proved(&searches);
        let low = sum(&searches, |search| search.score);
        control.status(&format!("best from {} to {}", grouped(&low), grouped(&high)));
        try_named(&mut searches, effort, &control);
        searches.iter_mut().try_for_each(|search| search.turn(effort, &control))?;
        effort = effort.saturating_add(effort / 2);
        // A cancellation ends the loop, and keeps what has been found.
        _ = control.advance(before - millis());
    }

    let mut chosen = vec![false; whole.entries.len()];
    for (part, search) in parts.iter().zip(&searches) {
        for (&entry, &value) in part.entries.iter().zip(&search.chosen) {
            chosen[entry as usize] = value;
        }
    }
    whole.fill(&mut chosen);
    let (claimed, mut remarks) = (sum(&searches, |search| search.ceiling), Vec::new());
    if claimed < proved(&searches) {
        remarks.push(format!(
            "the solver says that no table wins more than {}, but its proof could not be checked \
             within ‹time_limit› and ‹max_memory›",
            grouped(&claimed)
        ));
    }
    if searches.iter().any(Search::is_open) && !control.is_cancelled() {
        remarks.push(OUT_OF_TIME.into());
    }
    Ok(Found { chosen, bounds: searches.iter().map(|search| search.bound).collect(), remarks })
}
