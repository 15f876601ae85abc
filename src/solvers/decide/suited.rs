//! A rule of one's own that reads nothing but suits, as a table.
//!
//! The rule is traced on every pattern of suits. If it never
//! reads a rank, an index or a turn, then it would have run the same way on any cards of those suits.

use std::collections::BTreeMap;

use itertools::{Itertools, repeat_n};

use crate::rules::{Face, Field, Layout, MAX_HAND, Reads, Rules, Signal};
use crate::{Control, Result};

/// The patterns that may be tried for each class that is allowed.
const PATTERNS_PER_CLASS: u64 = 10;

/// Suits by number, rising.
pub(crate) type Suits = Vec<usize>;

/// Orders of the same suits that allow the same hidden suits, and so serve the same hands.
#[derive(Clone, Debug)]
pub(crate) struct Bundle {
    pub(super) shown: Suits,
    /// How many orders of `shown` it has.
    pub(super) orders: usize,
    pub(crate) hidden: Vec<Suits>,
}

/// The bundles that allow something, by their shown suits, if the rule of `rules` is such a table.
pub(super) fn tabulate(rules: &Rules, control: &Control) -> Result<Option<Vec<Bundle>>> {
    let mut bundles = BTreeMap::<(Suits, Vec<Suits>), usize>::new();
    let is_table = for_each_order(rules, control, |shown, hidden| {
        *bundles.entry((shown.into_iter().sorted().collect(), hidden)).or_default() += 1;
    })?;
    let bundles =
        bundles.into_iter().map(|((shown, hidden), orders)| Bundle { shown, orders, hidden });
    Ok(is_table.then(|| bundles.collect()))
}

/// Visits each order of shown suits that allows something, with the hidden suits that it allows. It
/// gives false, perhaps midway, if the rule is no such table.
pub(crate) fn for_each_order(
    rules: &Rules,
    control: &Control,
    mut visit: impl FnMut(Vec<usize>, Vec<Suits>),
) -> Result<bool> {
    let suits = rules.deck().suits().unwrap_or(1) as usize + usize::from(rules.deck().jokers() > 0);
    let patterns = (suits as u64).saturating_pow(rules.hand() as u32);
    let circle = rules.layout() == Layout::Circle;
    // Round a circle, repeated cards make some patterns look alike and others not.
    let hopeless = rules.hand() > MAX_HAND
        || (circle && rules.copies() > 1)
        || patterns / PATTERNS_PER_CLASS > control.limits().classes;
    if rules.rule().is_none() || hopeless {
        return Ok(false);
    }
    // A numbered deck is one suit here, so a rule that read the suits of its cards would be misread.
    let known =
        if rules.deck().suits().is_some() { Reads::of(Field::Suit) } else { Reads::NOTHING };
    // These cards are not real, so they get a tree of their own.
    let rules = &rules.with_rule(rules.rule());
    let legal = |shown: &[usize], hidden: &[usize]| {
        let faces = shown.iter().chain(hidden).map(|&it| Face::of_suit(rules.deck(), it as u32));
        // A failure is left for real cards to show.
        let legal = rules.allows_faces(&faces.collect_vec()).ok()?;
        rules.reads().is_within(known).then_some(legal)
    };
    let rows = |len| repeat_n(0..suits, len).multi_cartesian_product();
    control.begin("tabulating the rule", (suits as u64).pow(rules.shown() as u32));
    for shown in rows(rules.shown()) {
        control.advance(1)?;
        // The order of the hidden cards comes from their ranks, so it must make no difference.
        let mut answers = BTreeMap::<Suits, bool>::new();
        for hidden in rows(rules.hidden()) {
            let signals = rules.signal() == Signal::None || shown[0] == hidden[0];
            let Some(answer) = legal(&shown, &hidden).map(|legal| legal && signals) else {
                return Ok(false);
            };
            if *answers.entry(hidden.into_iter().sorted().collect()).or_insert(answer) != answer {
                return Ok(false);
            }
        }
        let hidden = answers.into_iter().filter_map(|(hidden, legal)| legal.then_some(hidden));
        let hidden = hidden.collect_vec();
        if !hidden.is_empty() {
            visit(shown, hidden);
        }
    }
    Ok(true)
}

/// `rules` in four suits, if their deck is numbered and one call of their constraint reads suits alone.
///
/// This is for closures, whose text cannot be searched for `suit`. One call is no sample: until code has
/// read something it runs alike on all cards, so if its first read is a suit here, it always is.
pub(crate) fn in_suits_if_read(rules: &Rules) -> Rules {
    if rules.deck().suits().is_some() || rules.hand() > MAX_HAND {
        return rules.clone();
    }
    let suited = rules.with_suits();
    _ = suited.allows_faces(&vec![Face::of_suit(suited.deck(), 0); rules.hand()]);
    if suited.reads() == Reads::of(Field::Suit) { rules.with_suits() } else { rules.clone() }
}
