//! A game as the searches see it: numbers alone.
//!
//! An *entry* is a row that a table may have, and a table is a choice of entries. Each view of a
//! move is a *need*, which any one of some entries meets. A situation is won when all the needs of
//! one of its moves are met. The *score* of a table is the weight of the situations that it wins.

use std::ops::Range;

use itertools::Itertools;
use num_integer::Integer;
use rustc_hash::FxHashMap;

use super::listing::{Listing, Pair};
use super::lists::{Lists, Spans, classes};

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) seen: u32,
    /// The guesses that it takes: one, unless it stands for a whole orbit of rows.
    pub(super) cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Problem {
    pub(super) guesses: usize,
    /// In the order of their seen values.
    pub(super) entries: Vec<Entry>,
    /// The entries of each seen value. None is without.
    pub(super) answers: Spans,
    /// The weight of each situation. None is 0.
    pub(super) weights: Vec<u64>,
    /// The moves of each situation.
    pub(super) moves: Spans,
    /// The needs of each move.
    pub(super) needs: Spans,
    /// The entries that meet each need, all of one seen value.
    pub(super) options: Lists,
}

/// Some situations that share no seen value with the others, and so are a game of their own.
pub(super) struct Part {
    pub(super) problem: Problem,
    /// What its entries are in the whole.
    pub(super) entries: Vec<u32>,
}

impl Problem {
    /// No situation yet. The seen values of `entries` must rise, and are numbered afresh.
    fn with_entries(guesses: usize, mut entries: Vec<Entry>) -> Self {
        let mut answers = Spans::default();
        for same in entries.chunk_by_mut(|a, b| a.seen == b.seen) {
            same.iter_mut().for_each(|entry| entry.seen = answers.len() as u32);
            answers.close(answers.end() + same.len());
        }
        Self { guesses, entries, answers, ..Self::default() }
    }

    /// `game` without its situations of weight 0, and with its pairs as the entries.
    pub(super) fn new(game: &Listing) -> Self {
        let entries = game.pairs.iter().map(|&(seen, _)| Entry { seen, cost: 1 });
        let mut problem = Self::with_entries(game.guesses, entries.collect());
        let entry_of: FxHashMap<Pair, u32> = game.pairs.iter().copied().zip(0..).collect();
        let mut rows = game.rows.as_slice();
        for (&weight, situation) in game.weights.iter().zip(0..) {
            let own;
            (own, rows) =
                rows.split_at(rows.iter().take_while(|row| row.situation == situation).count());
            if weight == 0 {
                continue;
            }
            for played in own.chunk_by(|a, b| a.played == b.played) {
                for view in played.chunk_by(|a, b| a.seen == b.seen) {
                    problem.options.push(view.iter().map(|row| entry_of[&(row.seen, row.answer)]));
                }
                problem.needs.close(problem.options.len());
            }
            problem.moves.close(problem.needs.len());
            problem.weights.push(weight);
        }
        problem
    }

    /// The game of `situations` alone, each with a weight, in which each entry stands for its `image` among `entries`.
    /// A move is left out if one of its needs has no image.
    pub(super) fn mapped(
        &self,
        situations: impl Iterator<Item = (usize, u64)>,
        entries: Vec<Entry>,
        image: impl Fn(u32) -> Option<u32>,
    ) -> Self {
        let mut mapped = Self::with_entries(self.guesses, entries);
        let images = |need: usize| self.options.get(need).iter().filter_map(|&entry| image(entry));
        for (situation, weight) in situations {
            for needs in self.moves_of(situation) {
                if needs.clone().all(|need| images(need).next().is_some()) {
                    needs.for_each(|need| mapped.options.push(images(need).sorted().dedup()));
                    mapped.needs.close(mapped.options.len());
                }
            }
            mapped.moves.close(mapped.needs.len());
            mapped.weights.push(weight);
        }
        mapped
    }

    pub(super) fn situations(&self) -> usize {
        self.moves.len()
    }

    pub(super) fn total_weight(&self) -> u64 {
        self.weights.iter().sum()
    }

    /// The greatest number of which every score is a multiple.
    pub(super) fn score_step(&self) -> u64 {
        self.weights.iter().fold(0, |step, weight| step.gcd(weight))
    }

    /// The rows of its listing.
    pub(super) fn size(&self) -> usize {
        self.options.total()
    }

    /// The needs of each move of `situation`.
    pub(super) fn moves_of(&self, situation: usize) -> impl Iterator<Item = Range<usize>> + Clone {
        self.moves.get(situation).map(|played| self.needs.get(played))
    }

    /// The seen value that `need` concerns.
    #[inline]
    pub(super) fn seen(&self, need: usize) -> u32 {
        self.entries[self.options.get(need)[0] as usize].seen
    }

    /// Each situation with each entry that can help to win it, maybe more than once.
    pub(super) fn uses(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..self.situations()).flat_map(move |situation| {
            let entries =
                self.moves_of(situation).flatten().flat_map(|need| self.options.get(need));
            entries.map(move |&entry| (situation as u32, entry))
        })
    }

    /// Whether each move has one view, and each entry takes one guess and is right in one situation only.
    pub(super) fn is_matching(&self) -> bool {
        let mut served = vec![None; self.entries.len()];
        self.options.len() == self.needs.len()
            && self.entries.iter().all(|entry| entry.cost == 1)
            && self.uses().all(|(at, entry)| *served[entry as usize].get_or_insert(at) == at)
    }

    /// The score of the table that has the `chosen` entries.
    pub(super) fn score(&self, chosen: &[bool]) -> u64 {
        let is_met = |need| self.options.get(need).iter().any(|&entry| chosen[entry as usize]);
        let is_won =
            |&situation: &usize| self.moves_of(situation).any(|mut needs| needs.all(is_met));
        (0..self.situations()).filter(is_won).map(|situation| self.weights[situation]).sum()
    }

    /// Gives an answer to each seen value that has none, which loses nothing.
    pub(super) fn fill(&self, chosen: &mut [bool]) {
        for entries in self.answers.iter() {
            chosen[entries.start] |= !chosen[entries.clone()].contains(&true);
        }
    }

    /// Its independent parts. The situations that have no move make one together.
    pub(super) fn parts(&self) -> Vec<Part> {
        let views = |situation| self.moves_of(situation).flatten().map(|need| self.seen(need));
        let links = (0..self.situations()).flat_map(|situation| views(situation).tuple_windows());
        let nothing = self.answers.len();
        let (count, part_of) = classes(nothing + 1, links);
        let situations = (0..self.situations()).map(|situation| {
            let seen = views(situation).next().map_or(nothing, |seen| seen as usize);
            (part_of[seen], situation as u32)
        });
        let situations = Lists::gather(count, situations);
        let entries = self.entries.iter().map(|entry| part_of[entry.seen as usize]).zip(0..);
        let entries = Lists::gather(count, entries);
        let mut place = vec![0; self.entries.len()];
        for (&entry, within) in entries.iter().flat_map(|entries| entries.iter().zip(0..)) {
            place[entry as usize] = within;
        }
        let parts = situations.iter().zip(entries.iter()).filter(|part| !part.0.is_empty());
        let parts = parts.map(|(situations, entries)| Part {
            problem: self.mapped(
                situations.iter().map(|&it| (it as usize, self.weights[it as usize])),
                entries.iter().map(|&entry| self.entries[entry as usize]).collect(),
                |entry| Some(place[entry as usize]),
            ),
            entries: entries.to_vec(),
        });
        parts.collect()
    }
}
