//! The layouts of each node under a user's constraint, in groups that serve the same hands.
//!
//! Each layout gets a row of bits, one for each set of hidden cards that the constraint allows it to
//! stand for. The layouts of a node that have the same row are a *group*. A constraint that treats
//! the shown cards alike in any order leaves one group in each node, and one that looks at the first
//! card leaves one for each card. Where its trace proves such a symmetry, only one of the layouts that
//! are alike is asked about.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::hands::HandGraph;
use crate::cards::Card;
use crate::combinatorics::ones;
use crate::rules::{Cards, Face, Laid, MAX_HAND, Partitions, ShownSet, cards, repeats};
use crate::{Control, Result};

/// About how many plays a task asks about, and how many tasks run between two looks at the memory.
const PLAYS_PER_TASK: usize = 1 << 21;
const TASKS_PER_BATCH: usize = 64;

/// The nodes from all over the graph that are listed first, so that the trace grows and shows its symmetry.
const FIRST_NODES: usize = 512;

/// In place of a group, for a layout that serves no hand.
const NO_GROUP: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Groups {
    /// For each node, the end of its groups.
    ends: Vec<u32>,
    /// For each group, how many layouts it has.
    sizes: Vec<u32>,
    /// For each group, its row of bits in so many `words`, by the colex rank of the hidden cards.
    rows: Vec<u64>,
    words: usize,
    /// For each layout, the place of its group among those of its node.
    places: Vec<u32>,
    /// The extra values, which the constraint does not see.
    extra: u32,
}

impl Groups {
    /// Asks the constraint about every play of `graph`, on all threads. `None` at the deadline.
    pub(crate) fn list(graph: &HandGraph, control: &Control) -> Result<Option<Self>> {
        Listing::new(graph, false).with_symmetry(control)?.run(control)
    }

    /// How many layouts serve some hand. It asks about each only until it finds one.
    pub(crate) fn count_layouts(graph: &HandGraph, control: &Control) -> Result<usize> {
        let control = &control.untimed();
        let groups = Listing::new(graph, true).with_symmetry(control)?.run(control)?;
        Ok(groups.map_or(0, |groups| groups.layouts()))
    }

    pub(crate) fn len(&self) -> usize {
        self.sizes.len()
    }

    /// How many layouts `group` has.
    #[inline]
    pub(crate) fn size(&self, group: usize) -> usize {
        self.sizes[group] as usize
    }

    /// How many layouts serve some hand.
    pub(crate) fn layouts(&self) -> usize {
        self.sizes.iter().map(|&size| size as usize).sum()
    }

    pub(super) fn most_in_a_node(&self) -> usize {
        (0..self.ends.len()).map(|node| self.of(node).len()).max().unwrap_or(0)
    }

    /// How many groups the nodes before `node` have.
    #[inline]
    pub(super) fn before(&self, node: usize) -> usize {
        node.checked_sub(1).map_or(0, |before| self.ends[before] as usize)
    }

    /// The groups of `node`. The node of illegal moves has none.
    #[inline]
    fn of(&self, node: usize) -> Range<usize> {
        let start = self.before(node);
        start..self.ends.get(node).map_or(start, |&end| end as usize)
    }

    /// Appends what `edge` makes of each group of `node` that can stand for this `answer`.
    #[inline(always)]
    pub(super) fn serving<T>(
        &self,
        node: usize,
        answer: u32,
        out: &mut Vec<T>,
        edge: impl Fn(usize) -> T,
    ) {
        let bit = if self.extra == 1 { answer } else { answer / self.extra } as usize;
        for group in self.of(node) {
            // Each is written and then perhaps dropped, which leaves no jump to guess.
            let len =
                out.len() + (self.rows[group * self.words + bit / 64] >> (bit % 64) & 1) as usize;
            out.push(edge(group));
            out.truncate(len);
        }
    }

    /// The places, within their node, of the layouts of `group`.
    pub(crate) fn members(&self, node: usize, group: usize) -> impl Iterator<Item = usize> {
        let (layouts, place) = (self.places.len() / self.ends.len(), group - self.of(node).start);
        (0..layouts).filter(move |layout| self.places[node * layouts + layout] as usize == place)
    }

    /// The place of the group that has this `row` among those of a node, which start at `first` and are
    /// `known` by their rows. It is added, with no layouts, if there is none.
    fn place_of(&mut self, row: &[u64], first: usize, known: &mut FxHashMap<Vec<u64>, u32>) -> u32 {
        if row.iter().all(|&word| word == 0) {
            return NO_GROUP;
        }
        known.get(row).copied().unwrap_or_else(|| {
            self.rows.extend(row);
            self.sizes.push(0);
            *known.entry(row.into()).or_insert((self.len() - 1 - first) as u32)
        })
    }

    /// Adds the groups of the `later` nodes.
    fn append(&mut self, later: Self) {
        let before = self.len() as u32;
        self.ends.extend(later.ends.iter().map(|end| before + end));
        self.sizes.extend(later.sizes);
        self.rows.extend(later.rows);
        self.places.extend(later.places);
    }
}

struct Listing<'a> {
    graph: &'a HandGraph,
    /// Every set of hidden cards, in colex order, and the same as faces.
    hidden: Vec<Cards>,
    faces: Vec<Vec<Face>>,
    /// For a shown set of different cards, each layout as places among them. Empty under a signal,
    /// where the layouts depend on the cards.
    patterns: Vec<Vec<Laid>>,
    /// For each pattern, the first that is proved to be legal for the same hidden cards.
    firsts: Vec<usize>,
    /// Whether one bit of each row is enough.
    stops_at_first: bool,
}

impl<'a> Listing<'a> {
    fn new(graph: &'a HandGraph, stops_at_first: bool) -> Self {
        let rules = graph.rules();
        let set = |rank| {
            let set = &mut [0; MAX_HAND][..rules.hidden()];
            graph.colex().unrank(rank, set);
            cards(set)
        };
        let hidden = (0..graph.colex().count(rules.hidden())).map(set).collect_vec();
        let faces =
            hidden.iter().map(|set| rules.faces(set.iter().copied().map(Laid::up)).to_vec());
        let places: Cards = (0..rules.shown() as u32).map(Card).collect();
        let set = ShownSet::new(rules, &places, None);
        let layouts = (0..graph.layouts() as u64).filter(|_| rules.signalled(places[0]).is_none());
        let patterns = layouts.filter_map(|it| Some(set.layout(it)?.places().to_vec())).collect();
        Self { graph, faces: faces.collect(), hidden, patterns, firsts: Vec::new(), stops_at_first }
    }

    fn with_symmetry(self, control: &Control) -> Result<Self> {
        let (rules, nodes) = (self.graph.rules(), self.graph.node_count());
        let mut hidden = self.partitions();
        // Code that cannot be traced proves nothing, and is slow.
        let is_useful = |_: &usize| rules.slowness().is_none() && !control.is_overdue();
        for node in (0..nodes).step_by(nodes.div_ceil(FIRST_NODES) | 1).take_while(is_useful) {
            self.add(node, &mut self.no_groups(), &mut hidden, false)?;
            control.advance(0)?;
        }
        let (alike, mut firsts) = (rules.alike_places(), FxHashMap::default());
        let first = |(pattern, layout): (&Vec<Laid>, usize)| {
            let faces = pattern.iter().copied().filter(|laid| laid.card().is_some());
            *firsts.entry(alike.iter().zip(faces).sorted().collect_vec()).or_insert(layout)
        };
        Ok(Self { firsts: self.patterns.iter().zip(0..).map(first).collect(), ..self })
    }

    fn no_groups(&self) -> Groups {
        let (words, extra) = (self.hidden.len().div_ceil(64), self.graph.rules().extra() as u32);
        Groups { words, extra, ..Groups::default() }
    }

    fn partitions(&self) -> Vec<Partitions<'_>> {
        self.faces.chunks(64).map(Partitions::new).collect()
    }

    fn run(&self, control: &Control) -> Result<Option<Groups>> {
        let (graph, nodes) = (self.graph, self.graph.node_count());
        let plays = graph.layouts() * self.hidden.len();
        // Even a small game is shared among the threads, since its constraint may be slow.
        let each = (PLAYS_PER_TASK / plays).min(nodes / TASKS_PER_BATCH).max(1);
        let mut all = self.no_groups();
        control.begin("asking the rule", nodes as u64);
        for first in (0..nodes).step_by(each * TASKS_PER_BATCH) {
            let bytes =
                BigUint::from(graph.layout_count()) * 4_u32 + all.len() * (4 + 8 * all.words);
            control.limits().check_memory(
                "listing the legal layouts",
                &bytes,
                "try a smaller ‹deck›",
            )?;
            let starts = (first..nodes.min(first + each * TASKS_PER_BATCH)).into_par_iter();
            let tasks = starts.step_by(each).map(|start| {
                let (mut groups, mut hidden) = (self.no_groups(), self.partitions());
                for node in (start..nodes.min(start + each)).take_while(|_| !control.is_overdue()) {
                    self.add(node, &mut groups, &mut hidden, self.stops_at_first)?;
                    control.advance(1)?;
                }
                Ok(groups)
            });
            tasks.collect::<Result<Vec<_>>>()?.into_iter().for_each(|later| all.append(later));
            if control.is_overdue() {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }

    /// Adds the groups of `node`. `hidden` has the partitions for each word of a row.
    fn add(
        &self,
        node: usize,
        groups: &mut Groups,
        hidden: &mut [Partitions],
        stops_at_first: bool,
    ) -> Result<()> {
        let (graph, rules) = (self.graph, self.graph.rules());
        let (shown, suit) = graph.shown_set(node);
        let completes = |hidden: &Cards| {
            let held = |card| shown.iter().chain(hidden).filter(|&other| other == card).count();
            rules.signalled(hidden[0]) == suit && hidden.iter().all(|it| held(it) <= rules.copies())
        };
        let word = |sets: &[Cards]| {
            sets.iter().zip(0..).map(|(it, bit)| u64::from(completes(it)) << bit).sum()
        };
        let open: Vec<u64> = self.hidden.chunks(64).map(word).collect();
        let (set, sorted) =
            (ShownSet::new(rules, &shown, suit), rules.faces(shown.iter().copied().map(Laid::up)));
        let (first, mut faces) = (groups.len(), Vec::with_capacity(shown.len()));
        let (mut row, mut known) = (vec![0; groups.words], FxHashMap::default());
        let face = |it: &Laid| Some(sorted[it.card()?.0 as usize].lying(it.turn()));
        hidden.iter_mut().for_each(Partitions::trim);
        let (is_distinct, start) = (repeats(&shown) == 0, groups.places.len());
        for layout in 0..graph.layouts_of(node) {
            let place = match self.firsts.get(layout) {
                Some(&earlier) if is_distinct && earlier < layout => groups.places[start + earlier],
                _ => {
                    faces.clear();
                    match self.patterns.get(layout).filter(|_| is_distinct) {
                        Some(places) => faces.extend(places.iter().filter_map(face)),
                        None => faces.extend(
                            set.layout(layout as u64)
                                .into_iter()
                                .flat_map(|it| rules.faces(it.0.into_iter())),
                        ),
                    }
                    self.fill(&mut row, &faces, &open, hidden, stops_at_first)?;
                    groups.place_of(&row, first, &mut known)
                }
            };
            if place != NO_GROUP {
                groups.sizes[first + place as usize] += 1;
            }
            groups.places.push(place);
        }
        groups.ends.push(groups.len() as u32);
        groups.places.resize(groups.ends.len() * graph.layouts(), NO_GROUP);
        Ok(())
    }

    /// Writes the `row` of the layout with these `faces`, among the `open` sets of `hidden` cards.
    #[inline]
    fn fill(
        &self,
        row: &mut [u64],
        faces: &[Face],
        open: &[u64],
        hidden: &mut [Partitions],
        stops_at_first: bool,
    ) -> Result<()> {
        let rules = self.graph.rules();
        row.fill(0);
        for ((word, &open), hidden) in row.iter_mut().zip(open).zip(hidden) {
            if !stops_at_first {
                *word = rules.allowed_among(faces, open, hidden)?;
                continue;
            }
            for bit in ones(open as u32).chain(ones((open >> 32) as u32).map(|bit| bit + 32)) {
                *word = rules.allowed_among(faces, 1 << bit, hidden)?;
                if *word != 0 {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
