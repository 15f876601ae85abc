//! Finding strategies.
//!
//! With every card face up, a strategy is a matching of hands to messages, and [`solve`] finds a
//! best one. Face-down cards need the local search of [`face_down`].

mod explicit;
pub mod face_down;

pub use explicit::{Vertex, explicit_graph};

use crate::constrained::Constrained;
use crate::decide::{Decision, decide};
use crate::graph::{Bipartite, HandGraph, Quotient};
use crate::matching::{Matcher, Matching, best_matching};
use crate::rules::{Rules, methods};
use crate::strategy::Table;
use crate::{Control, Error, Result};

/// What a search found.
#[derive(Debug)]
pub struct Solution {
    table: Table,
    first_fit: u64,
    optimal: bool,
    /// Whether the search ran to its end, and not into its deadline.
    pub(crate) finished: bool,
    /// The most hands that a strategy wins, if that is proved apart from this search.
    pub(crate) best: Option<u64>,
    /// Why no strategy wins every hand, if that is proved apart from this search or by its violator.
    pub(crate) shortfall: Option<String>,
}

impl Solution {
    /// The strategy. Nothing has replayed it yet: that is for [`verify`](crate::verify::verify).
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The strategy, by value.
    pub fn into_table(self) -> Table {
        self.table
    }

    /// Whether no strategy does better. Only a time limit makes this false, or a code against a
    /// heckler that is not proved largest.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// How many hands first fit served before the exact phase.
    pub fn first_fit(&self) -> u64 {
        self.first_fit
    }
}

/// Finds a face-up strategy that wins the most hands and has the best win rate, or at the deadline
/// the best so far.
///
/// ```
/// use cardtrick::rules::Rules;
/// use cardtrick::strategy::Strategy;
/// use cardtrick::{Control, search};
///
/// let rules = Rules::builder().deck(27).hand(4).build()?;
/// let table = search::solve(&rules, &Control::default())?.into_table();
/// assert_eq!(table.entries(), Some(27 * 26 * 25)); // every message is used
/// # Ok::<(), cardtrick::Error>(())
/// ```
///
/// # Errors
///
/// [`TooBig`](Error::TooBig) at once if the table would be past a limit, and
/// [`Unsupported`](Error::Unsupported) for face-down rules.
pub fn solve(rules: &Rules, control: &Control) -> Result<Solution> {
    rules.admitted_by(&methods::MATCHING)?;
    if rules.rule().is_some() {
        let solved = Constrained::solve(rules, control)?;
        let (shortfall, first_fit, finished) =
            (solved.shortfall(), solved.first_fit as u64, solved.finished);
        let (graph, edges) = solved.into_layouts()?;
        let table = Table::with_layouts(graph, &edges)?;
        return Ok(Solution {
            table,
            first_fit,
            optimal: finished,
            finished,
            best: None,
            shortfall,
        });
    }
    let graph = HandGraph::new(rules, control)?;
    let rules = graph.rules();
    // Knowing the best size spares the search its costliest step, the proof that no path is left.
    let decision = match decide(rules, &control.quiet()) {
        Err(Error::TooBig(_)) => None,
        decision => Some(decision?),
    };
    let size = decision.as_ref().and_then(|decision| decision.matched()?.try_into().ok());
    let shortfall = decision.as_ref().and_then(Decision::shortfall);
    // A table that loses hands might be bettered with a larger code, unless that is ruled out.
    let is_best = rules.at_best().is_none() || size.is_some();
    let bipartite = Bipartite::new(&graph, None);
    let matcher = Matcher::first_fit(&bipartite, size, control)?;
    let matching = improve(matcher, &graph, decision.as_ref(), control)?;
    let (first_fit, finished) = (matching.first_fit as u64, matching.finished());
    Ok(Solution {
        table: Table::of_choices(graph.clone(), matching.choices, control)?,
        first_fit,
        optimal: finished && is_best,
        finished,
        best: size.map(|size| size as u64),
        shortfall,
    })
}

/// Goes on from first fit to a best matching of `graph`, by way of its quotient if it has one.
fn improve(
    mut matcher: Matcher,
    graph: &HandGraph,
    decision: Option<&Decision>,
    control: &Control,
) -> Result<Matching> {
    if !matcher.is_best()
        && !control.is_overdue()
        && let Some(quotient) = Quotient::if_smaller(graph, control.limits())?
    {
        let matching = best_matching(&quotient, None, control)?;
        let choices = quotient.unfold(&matching, matcher.choices().width())?;
        let first_fit = matcher.replace(choices);
        if matching.finished() && quotient.loses_nothing() {
            return Ok(matcher.conclude());
        }
        matcher.resume(control)?;
        if matcher.is_best() {
            return Ok(matcher.conclude());
        }
        let win_rate = quotient.win_rate(matcher.choices());
        // An augmenting path would add weight, so a matching of the best weight has the best size too.
        if decision.and_then(Decision::win_rate) == Some(&win_rate) {
            return Ok(matcher.conclude());
        }
        if win_rate < quotient.win_rate(&first_fit) {
            matcher.replace(first_fit);
            matcher.resume(control)?;
        }
    }
    matcher.complete(control)
}
