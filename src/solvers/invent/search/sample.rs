//! The shown sets on which programs are scored: all of them in a small game, and else a sample.
//!
//! The sample is stratified: it has equally many sets of each pattern of repeats and suits, weighted
//! by how common the pattern is. It also has crowded sets, which are drawn from a few neighbouring
//! cards. Those weigh next to nothing, but they are where a program that is nearly right fails.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::ToPrimitive;
use rand::seq::{SliceRandom, index};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::example::{Example, Trial, examples, most_trials, work};
use crate::cards::Card;
use crate::combinatorics::{Colex, multisets};
use crate::invent::language::Attribute;
use crate::rules::{Cards, Rules, Signal, cards};
use crate::{Control, Result};

/// The examples of a sample have about so many trials in all.
const TRIALS: usize = 300_000;
/// The holdout is up to so many times as large, unless a constraint must be called for each trial.
const HOLDOUT: usize = 24;
/// The most examples in the working set of a search.
pub(super) const MAX_WORKING_SET: usize = 160;
/// The draws that measure how common each pattern is, for each set that is wanted.
const DRAWS: usize = 4;
/// The weight of one draw, against 1 for a crowded set.
const DRAW: u64 = 1 << 8;
/// The memory that it takes to draw one set: that of the fair and the crowded draws, in vectors that
/// are half as large again.
const DRAWING_BYTES: usize = 3 * DRAWS * size_of::<Cards>();

/// The sizes of the groups of equal cards, and of the suits where they matter.
type Pattern = [Vec<usize>; 2];

/// The shown sets of one game that a search consults.
pub(crate) struct Sample<'a> {
    /// The patterns take turns, so that every stretch is a fair sample too.
    pub(crate) examples: Vec<Example<'a>>,
    /// More sets, which are consulted only for a program that is consistent with the examples.
    pub(crate) holdout: Vec<Cards>,
    /// An estimate of the memory that these take, with a working set.
    pub(crate) bytes: u64,
}

impl<'a> Sample<'a> {
    /// Draws the sample, or as much of it as it can before `control` says to stop. It fails if the
    /// examples do not fit in the memory limit, and the holdout gets what memory they leave.
    pub(crate) fn new(rules: &'a Rules, seed: u64, control: &Control) -> Result<Self> {
        let (work, random) = (work(rules)?, &mut ChaCha8Rng::seed_from_u64(seed));
        let all = multisets(rules.deck().size(), rules.shown(), rules.copies());
        let all = all.to_usize().unwrap_or(usize::MAX);
        let (fewest, holdout) = if rules.rule().is_some() { (64, 1) } else { (8, HOLDOUT) };
        let sets = (TRIALS / work).max(fewest);
        let is_whole = all <= 2 * sets;

        let bytes = footprint(rules, if is_whole { all } else { sets }, work);
        let limits = control.limits();
        limits.check_memory("the search for a rule", &bytes.into(), "try a smaller ‹deck›")?;
        let affordable = (limits.memory - bytes) / DRAWING_BYTES as u64;
        let holdout = affordable.min((holdout * sets).min(all / 32) as u64) as usize;
        let (weighed, holdout) = match is_whole {
            true => (every_set(rules, random), Vec::new()),
            false => [sets, holdout].map(|sets| some_sets(rules, sets, random, control)).into(),
        };
        let holdout = in_turns(holdout).map(|(shown, _)| shown).collect_vec();
        let weighed = in_turns(weighed).collect_vec();
        let in_time = weighed.par_iter().filter(|_| !control.should_stop());
        let examples = in_time.map(|&(ref shown, weight)| {
            let examples = examples(rules, shown)?.into_iter();
            Ok(examples.update(|example| example.weight = weight).collect_vec())
        });
        let examples = examples.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let bytes = bytes + size_of_val(&holdout[..]) as u64;
        Ok(Self { examples, holdout, bytes })
    }
}

/// The memory for the examples of so many `sets`, each with this much `work`, and a working set.
fn footprint(rules: &Rules, sets: usize, work: usize) -> u64 {
    let trial = (rules.hand() + rules.hidden()) * size_of::<Card>();
    let trials = most_trials(rules).to_u64().unwrap_or(work as u64);
    let working_set = (sets.min(MAX_WORKING_SET) * 2 * size_of::<Trial<'_>>()) as u64 * trials;
    sets as u64 * (DRAWING_BYTES + work * trial) as u64 + working_set
}

/// The first item of each group, then the second of each, and so on.
fn in_turns<T>(groups: Vec<Vec<T>>) -> impl Iterator<Item = T> {
    let turns = groups.into_iter().flat_map(|group| group.into_iter().enumerate());
    turns.sorted_by_key(|&(turn, _)| turn).map(|(_, item)| item)
}

fn every_set(rules: &Rules, random: &mut ChaCha8Rng) -> Vec<Vec<(Cards, u64)>> {
    let colex = Colex::new(rules.deck().len(), rules.shown(), rules.copies());
    let unranked = |rank| {
        let mut set = vec![0; rules.shown()];
        colex.unrank(rank, &mut set);
        cards(&set)
    };
    let mut sets = (0..colex.count(rules.shown())).map(unranked).collect_vec();
    sets.shuffle(random);
    let groups = by_pattern(rules, sets.into_iter()).into_values();
    groups.map(|group| group.into_iter().map(|set| (set, 1)).collect()).collect()
}

fn some_sets(
    rules: &Rules,
    sets: usize,
    random: &mut ChaCha8Rng,
    control: &Control,
) -> Vec<Vec<(Cards, u64)>> {
    let draws = || (0..DRAWS * sets).take_while(|_| !control.should_stop());
    let fair = by_pattern(rules, draws().filter_map(|_| draw(rules, rules.deck().len(), random)));
    let crowded = by_pattern(rules, draws().filter_map(|_| crowd(rules, random)));
    let quota = sets.div_ceil(2 * fair.len().max(crowded.len()).max(1));
    let fair = fair.into_values().map(|group| {
        let weight = DRAW * group.len() as u64 / group.len().min(quota) as u64;
        group.into_iter().take(quota).map(|set| (set, weight)).collect()
    });
    let crowded = crowded
        .into_values()
        .map(|group| group.into_iter().unique().take(quota).map(|set| (set, 1)).collect());
    fair.chain(crowded).collect()
}

fn by_pattern(rules: &Rules, sets: impl Iterator<Item = Cards>) -> BTreeMap<Pattern, Vec<Cards>> {
    let suits_matter = rules.signal() == Signal::Suit || rules.rule().is_some();
    let attributes =
        [Attribute::Card, if suits_matter { Attribute::Suit } else { Attribute::Card }];
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for set in sets {
        let kinds = attributes.map(|by| set.iter().map(|&it| by.of(rules.deck(), it)).sorted());
        let pattern = kinds.map(|it| it.dedup_with_count().map(|run| run.0).sorted().collect());
        groups.entry(pattern).or_default().push(set);
    }
    groups
}

/// A uniform multiset of the lowest `cards`, unless it has more copies of one than the deck has.
fn draw(rules: &Rules, cards: u32, random: &mut ChaCha8Rng) -> Option<Cards> {
    let (shown, spread) = (rules.shown(), usize::from(rules.copies() > 1));
    let marks = index::sample(random, cards as usize + spread * (shown - 1), shown);
    let set = marks.into_iter().sorted().enumerate().map(|(i, mark)| mark - spread * i);
    let set: Cards = set.map(|index| Card::from_index(index as u32)).collect();
    set.chunk_by(|a, b| a == b).all(|equal| equal.len() <= rules.copies()).then_some(set)
}

/// A set from a short arc of the deck, taken as a cycle, or from a few cards anywhere in it.
fn crowd(rules: &Rules, random: &mut ChaCha8Rng) -> Option<Cards> {
    let (deck, shown) = (rules.deck().len(), rules.shown() as u32);
    let fewest = shown.div_ceil(rules.copies().min(rules.shown()) as u32);
    let few = random.random_range(fewest..=4 * shown).min(deck);
    let pool = match random.random_range(0..3) {
        0 => index::sample(random, deck as usize, few as usize).iter().map(|i| i as u32).collect(),
        arc => {
            let back = random.random_range(0..=if arc == 1 { few } else { deck });
            (0..few).map(|i| (deck - back + i) % deck).collect_vec()
        }
    };
    let set = draw(rules, few, random)?;
    Some(set.iter().map(|card| Card::from_index(pool[card.index() as usize])).sorted().collect())
}
