//! A local search for strategies that lay cards face down.
//!
//! This is not a plain matching, since many hands can share a message. The search asks for a table
//! that is unchanged by turning the cards round a cycle, anneals the messages that have a card down
//! so that they leave few hands unserved, and matches those hands to the messages with every card
//! up. It proves nothing when it fails.
//!
//! ```
//! use cardtrick::rules::Rules;
//! use cardtrick::search::face_down::search;
//! use cardtrick::{Control, verify::verify};
//!
//! let rules = Rules::builder().deck(16).hand(3).face_down(true).build()?;
//! let control = Control::default();
//! let found = search(&rules, 1, &control)?;
//! assert!(found.is_complete);
//! assert_eq!(verify(&found.table, &control)?.wins(), 560);
//! # Ok::<(), cardtrick::Error>(())
//! ```

mod anneal;
mod attempt;
mod open;
mod race;

use anneal::Cooling;
use attempt::{Attempt, Plan, WHAT};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::decide::{Verdict, decide};
use crate::graph::{Orbits, Rotation};
use crate::rules::Rules;
use crate::strategy::{OrbitTable, check_rules, slot_count, special_count};
use crate::{Control, Error, Result};

/// The moves for each slot in each round.
const SWEEPS: [u64; 12] = [32, 256, 2048, 2048, 2048, 2048, 2048, 2048, 4096, 4096, 8192, 16384];

/// Mending is slow and makes a large file, so the rounds before this one go without.
const FIRST_MENDING: usize = 2;

/// No cycle is longer than the deck needs by more than this.
const WINDOW: u64 = 20;

/// The most shown sets of a table with no symmetry, which keeps its file to a few megabytes.
const UNSYMMETRIC_SETS: u32 = 500_000;

/// The best table that a search came to.
#[derive(Clone, Debug)]
pub struct Found {
    /// The table.
    pub table: OrbitTable,
    /// Whether the search served every orbit of hands. Only a replay confirms that.
    pub is_complete: bool,
    /// Whether the time limit or a cancellation cut the search short. If neither did, the same
    /// rules and seed give the same table on any machine and any number of threads.
    pub was_stopped: bool,
    /// Why no strategy wins every hand, if that is proved.
    pub(crate) shortfall: Option<String>,
}

/// Searches for a table that wins every hand under `rules`, which must allow cards face down.
///
/// If it finds none, passes the deadline or is cancelled, it gives the best table so far. With no
/// deadline it stops when its attempts run out.
///
/// # Errors
///
/// [`Error::Unsupported`] for other rules, and [`Error::TooBig`] past the memory limit.
pub fn search(rules: &Rules, seed: u64, control: &Control) -> Result<Found> {
    check_rules(WHAT, rules)?;
    let needed = (rules.deck().len() - special_count(rules)).max(rules.hand() as u32);
    let cycle = Rotation::new(needed, 1).ok_or_else(|| {
        Error::TooBig(format!(
            "too big: {WHAT} has a limit of {} cards besides the special ones; `verify mulcahy` \
             and `decide` need no table",
            Rotation::MAX_LENGTH
        ))
    })?;
    let decision = decide(rules, &Control::default())?;
    let hopeless = decision.verdict() == Verdict::Infeasible;
    let mut plans = schedule(rules, cycle, hopeless);
    let bytes = |plan: &Plan| {
        let rotation = plan.mending.map_or(plan.rotation, |(rotation, _)| rotation);
        let working = Attempt::working_bytes(rules, rotation);
        OrbitTable::check_size(WHAT, rules, rotation, working, control.limits())
    };
    // The first attempt is on the deck's own cycle. Larger ones are left out if they do not fit.
    bytes(&plans[0])?;
    plans.retain(|plan| bytes(plan).is_ok());
    let most = plans.iter().flat_map(bytes).max().unwrap_or_default().max(BigUint::from(1_u32));
    let at_once = usize::try_from(control.limits().memory / most).unwrap_or(usize::MAX);
    // The attempts that run at once share the memory.
    let (at_once, mut limits) =
        (rayon::current_num_threads().min(at_once).max(1), *control.limits());
    limits.memory /= at_once as u64;
    let control = control.clone().with_limits(limits);
    let (best, was_stopped) = race::race(rules, &plans, seed, at_once, &control)?;
    let (is_complete, shortfall) = (best.loss.is_zero(), decision.shortfall());
    Ok(Found { table: best.table, is_complete, was_stopped, shortfall })
}

/// The attempts for a deck whose cards, the special ones aside, fill `cycle`. If winning every hand
/// is `hopeless`, one attempt is enough. Their order depends on the rules alone.
///
/// How well a cycle does depends on the divisors of its length: the blocks of two cards are best
/// laid in cliques, which a cycle can do only if the size of a clique divides its length. So each
/// round tries every length within a clique of the one needed. A table on a longer cycle that wins
/// is simply cut down to the deck. One that loses may still win once it is cut down and *mended*:
/// given the slots that named the lost cards, and annealed again, gently and with no symmetry.
fn schedule(rules: &Rules, cycle: Rotation, hopeless: bool) -> Vec<Plan> {
    let fresh = |sweeps| Cooling { sweeps, chances: (0.85, 0.3) };
    let gentle = |sweeps| Cooling { sweeps: sweeps / 32, chances: (0.4, 0.02) };
    if hopeless {
        return vec![Plan { rotation: cycle, cooling: fresh(SWEEPS[1]), mending: None }];
    }
    let needed = cycle.length();
    let longest = needed + slot_count(rules, 1).saturating_mul(2).min(WINDOW) as u32;
    let cycles = || (needed..=longest).filter_map(|length| Rotation::new(length, 1));
    let bare = Rotation::new(needed, needed)
        .filter(|&bare| Orbits::shape_count(bare, rules.shown()) <= UNSYMMETRIC_SETS.into());
    let mut plans = Vec::new();
    // With a hand of two there is nothing to anneal, so a second round would repeat the first.
    let rounds = if rules.hand() == 2 { 1 } else { SWEEPS.len() };
    for (round, &sweeps) in SWEEPS[..rounds].iter().enumerate() {
        let plan = |rotation, mending| Plan { rotation, cooling: fresh(sweeps), mending };
        plans.extend(cycles().map(|cycle| plan(cycle, None)));
        if let Some(bare) = bare.filter(|_| round >= FIRST_MENDING) {
            plans.extend(cycles().map(|cycle| plan(cycle, Some((bare, gentle(sweeps))))));
        }
    }
    plans
}
