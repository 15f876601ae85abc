//! Every part of the language that a game gives a meaning to, shortest first.
//!
//! This is bottom-up enumeration with observational equivalence: of the lists, numbers or tests
//! that agree on some probe hands, only the first is kept and built upon.

use std::hash::{BuildHasher, Hash};
use std::num::NonZeroU8;

use itertools::{Itertools, chain, iproduct};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use crate::Control;
use crate::invent::language::{
    Attribute, Filter, Hand, List, Measure, Number, Order, Pick, Program, Selection, Term, Test,
    Total,
};
use crate::rules::{Rules, Signal};

/// The largest multiplier and divisor, which keeps the arithmetic mental.
const SMALL: u8 = 4;
/// The largest modulus of a test.
const MODULUS: u8 = 12;
/// No pick or selection is larger.
const LARGEST: usize = 12;
/// The most memory that an enumeration takes for each part that it gives.
pub(super) const PART_BYTES: u64 = 512;

/// The features of cards that can matter in one game.
pub(crate) struct Grammar<'a> {
    rules: &'a Rules,
    attributes: Vec<Attribute>,
    measures: Vec<Measure>,
    /// Once this says to stop, the enumerations are cut short.
    control: Control,
}

impl<'a> Grammar<'a> {
    pub(crate) fn new(rules: &'a Rules, control: &Control) -> Self {
        let suited = rules.deck().suits().is_some();
        let own = rules.rule().is_some();
        let suits = rules.signal() == Signal::Suit || own && suited;
        let attributes = [
            (rules.copies() > 1, Attribute::Card),
            (suits, Attribute::Suit),
            (own && suited, Attribute::Colour),
            (own && suited, Attribute::Rank),
            (own, Attribute::Parity),
        ];
        let measures = [
            (suited, Measure::Rank),
            (true, Measure::Number),
            (own && suited, Measure::Suit),
            (own, Measure::Half),
        ];
        let (attributes, measures) = (in_use(attributes), in_use(measures));
        Self { rules, attributes, measures, control: control.clone() }
    }

    /// The sets of attributes by whose patterns a program may be split into cases.
    pub(super) fn case_attributes(&self) -> impl Iterator<Item = &[Attribute]> {
        let both = self.attributes.get(..2).filter(|attributes| attributes[0] == Attribute::Card);
        chain!(self.attributes.chunks(1), both)
    }

    fn group_filters(&self) -> impl Iterator<Item = Filter> + Clone {
        let filters = [Filter::Shared, Filter::Alone, Filter::Commonest, Filter::OneEach];
        iproduct!(&self.attributes, filters).map(|(&attribute, filter)| filter(attribute))
    }

    /// The filter that keeps everything, those that go by an attribute, and then some `others`.
    fn filters(&self, probe: &[Hand<'_>], others: &[Filter]) -> Vec<Filter> {
        let filters = chain!([Filter::All], self.group_filters(), others.iter().copied());
        self.distinct(filters.collect(), probe, Filter::keep)
    }

    fn lists(&self, probe: &[Hand<'_>]) -> Vec<List> {
        let grouped = self.attributes.iter().copied().map(Order::By);
        let lines = chain!([Order::Up, Order::Down], grouped);
        let suit_gap = self.attributes.contains(&Attribute::Suit).then_some(Order::SuitGap);
        let gaps = chain!([Order::Gap], suit_gap);
        let filters = self.filters(probe, &[Filter::ButHighest, Filter::ButLowest]);
        let singles = iproduct!(chain!(lines.clone(), gaps), filters);
        let halves = self.filters(probe, &[]);
        let doubles = iproduct!(lines, &halves, &halves);
        let lists = chain!(
            singles.map(|(order, filter)| List::of(filter, order)),
            doubles.map(|(order, &filter, &then)| List { filter, then: Some(then), order }),
        );
        self.distinct(lists.sorted_by_key(|list| list.size()).collect(), probe, List::cards)
    }

    /// At most so many numbers.
    fn numbers(&self, probe: &[Hand<'_>], most: usize) -> Vec<Number> {
        let (hand, ends) = (self.rules.hand() as u8, [Filter::Lowest, Filter::Highest]);
        let sums = iproduct!(self.filters(probe, &ends), &self.measures);
        let sums = sums.map(|(filter, &measure)| Total::Sum(measure, filter)).collect_vec();
        let scales = iproduct!(1..=SMALL, (1..=SMALL).filter_map(NonZeroU8::new))
            .filter(|&(times, divisor)| times == 1 || divisor.get() == 1);
        let singles = iproduct!(0..hand, scales, &sums).map(|(plus, (times, divisor), &sum)| {
            Number { terms: [Some(Term(times, sum)), None], divisor, plus }
        });
        let values =
            (1..hand).filter(|_| self.rules.extra() > 1).map(|times| Term(times, Total::Value));
        let addends = chain!(values, sums.iter().map(|&sum| Term(1, sum)));
        let pairs = iproduct!(&sums, addends).map(|(&sum, addend)| Number {
            terms: [Some(Term(1, sum)), Some(addend)],
            ..Number::constant(0)
        });
        let numbers = chain!((0..hand).map(Number::constant), singles, pairs);
        let shortest = numbers.sorted_by_key(|number| number.size()).take(most);
        self.distinct(shortest.collect(), probe, Number::of)
    }

    /// The `most` shortest picks.
    fn picks(&self, probe: &[Hand<'_>], most: usize) -> Vec<Pick> {
        let (lists, numbers) = (self.lists(probe), self.numbers(probe, most));
        let pairs = by_size(&lists, &numbers, |list| list.size(), |number| number.size());
        pairs.map(|(list, number)| Pick(list, number)).take(most).collect()
    }

    /// The `most` shortest selections.
    pub(crate) fn selections(&self, probe: &[Hand<'_>], most: usize) -> Vec<Selection> {
        if self.rules.hidden() == 1 {
            return self.picks(probe, most).into_iter().map(Selection::of).collect();
        }
        // Later picks meet hands that are shorter.
        let shorter = probe.iter().map(|&hand| Hand { cards: &hand.cards[1..], ..hand });
        let picks = self.picks(&chain!(probe.iter().copied(), shorter).collect_vec(), most);
        let pairs = by_size(&picks, &picks, |pick| pick.size(), |pick| pick.size())
            .filter(|(first, later)| first != later)
            .map(|(first, later)| Selection { first, later: Some(later) });
        let repeated = picks.iter().copied().map(Selection::of);
        repeated.merge_by(pairs, |a, b| a.size() <= b.size()).take(most).collect()
    }

    /// At most so many of the shortest selections, no two of which always hide the same cards.
    pub(super) fn distinct_selections(&self, probe: &[Hand<'_>], most: usize) -> Vec<Selection> {
        let hide = |it, hand: Hand<'_>| Program::of(it).hide(hand, self.rules.hidden());
        let distinct = self.distinct(self.selections(probe, 2 * most), probe, hide);
        distinct.into_iter().take(most).collect()
    }

    /// The tests of the hand's pattern, such as its number of repeated cards.
    pub(crate) fn patterns(&self, probe: &[Hand<'_>]) -> Vec<Test> {
        let counts = iproduct!(self.group_filters(), 0..=self.rules.hand() as u8);
        self.informative(counts.map(|(filter, count)| Test::Count(filter, count)).collect(), probe)
    }

    /// At most so many of the shortest tests.
    pub(crate) fn tests(&self, probe: &[Hand<'_>], most: usize) -> Vec<Test> {
        let traits = iproduct!(&self.attributes, [Filter::Shared, Filter::Commonest]);
        let traits = traits.map(|(&attribute, filter)| filter(attribute));
        let traits = self.distinct(traits.collect(), probe, Filter::keep);
        let lands = iproduct!(self.picks(probe, most), traits);
        let sums = self.numbers(probe, most).into_iter().filter(|number| number.size() <= 2);
        let remainders = iproduct!(sums, (2..=MODULUS).filter_map(NonZeroU8::new)).flat_map(
            |(number, modulus)| {
                (1..modulus.get()).map(move |bound| Test::Below { number, modulus, bound })
            },
        );
        let lands = lands.map(|(pick, filter)| Test::Lands(pick, filter));
        let tests = chain!(self.patterns(probe), lands, remainders.take(most / 4));
        let tests = tests.sorted_by_key(|test| test.size()).take(2 * most).collect();
        self.informative(tests, probe).into_iter().take(most).collect()
    }

    /// The first of each group of `parts` that give the same results on the `probe`.
    fn distinct<S: Copy + Sync, R: Hash>(
        &self,
        parts: Vec<S>,
        probe: &[Hand<'_>],
        result: impl Fn(S, Hand<'_>) -> R + Sync,
    ) -> Vec<S> {
        let signature = |&part: &S| {
            let probe = if self.control.should_stop() { &[] } else { probe };
            FxBuildHasher.hash_one(probe.iter().map(|&hand| result(part, hand)).collect_vec())
        };
        let signatures: Vec<u64> = parts.par_iter().map(signature).collect();
        parts.into_iter().zip(signatures).unique_by(|it| it.1).map(|(part, _)| part).collect()
    }

    /// The distinct `tests` that some of the `probe` passes and some fails.
    fn informative(&self, mut tests: Vec<Test>, probe: &[Hand<'_>]) -> Vec<Test> {
        let is_constant = |test: &Test| probe.iter().map(|&hand| test.holds(hand)).all_equal();
        tests.retain(|test| !self.control.should_stop() && !is_constant(test));
        self.distinct(tests, probe, Test::holds)
    }
}

fn in_use<T>(features: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    features.into_iter().filter_map(|(used, feature)| used.then_some(feature)).collect()
}

/// The pairs from two lists that are sorted by size, by the sum of their sizes.
fn by_size<'a, A: Copy, B: Copy>(
    left: &'a [A],
    right: &'a [B],
    left_size: fn(&A) -> usize,
    right_size: fn(&B) -> usize,
) -> impl Iterator<Item = (A, B)> + 'a {
    (0..=LARGEST).flat_map(move |size| {
        left.iter().take_while(move |a| left_size(a) <= size).flat_map(move |a| {
            let from = |size: usize| right.partition_point(|b| right_size(b) < size);
            let rest = size - left_size(a);
            right[from(rest)..from(rest + 1)].iter().map(move |&b| (*a, b))
        })
    })
}
