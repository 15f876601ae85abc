//! Local search for a table that wins many situations. It proves nothing.
//!
//! Each step takes a lost situation and tries its moves. To make a move win, each unmet need is
//! given its most useful entry, in place of the least useful one for that seen value. The best
//! trial is kept unless it loses more priority than it wins. A situation that stays lost gains
//! priority, which leads out of local optima: the breakout method of P. Morris (AAAI 1993).

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lists::Lists;
use super::problem::Problem;
use crate::Control;

/// The most moves that a step tries.
const BREADTH: usize = 32;

/// The search restarts after this many ticks for each row of the game without progress, times the
/// next term of Luby's sequence.
const PATIENCE: u64 = 64;

/// A situation's priority starts at this many times its increment.
const LEAST_PRIORITY: u32 = 8;
/// Weights are scaled down until none is above this.
const MAX_INCREMENT: u64 = 1 << 10;

pub(super) struct LocalSearch<'a> {
    now: Assignment<'a>,
    rng: ChaCha8Rng,
    /// The best table so far, and its score.
    pub(super) best: Vec<bool>,
    pub(super) best_score: u64,
    /// The entries in which the table may differ from the best, each once.
    changed: Vec<u32>,
    is_changed: Vec<bool>,
    /// The entries toggled by the present trial, and by the best trial of this step.
    trial: Vec<u32>,
    kept: Vec<u32>,
    /// The best score since the last restart, and the ticks at which it was reached.
    peak: (u64, u64),
    /// Knuth's pair for Luby's sequence 1, 1, 2, 1, 1, 2, 4, ..., whose present term is the second.
    luby: (u64, u64),
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(problem: &'a Problem, seed: u64) -> Self {
        Self {
            now: Assignment::new(problem),
            rng: ChaCha8Rng::seed_from_u64(seed),
            best: vec![false; problem.entries.len()],
            best_score: 0,
            changed: Vec::new(),
            is_changed: vec![false; problem.entries.len()],
            trial: Vec::new(),
            kept: Vec::new(),
            peak: (0, 0),
            luby: (1, 1),
        }
    }

    /// Goes on for about `ticks` of work, or until it has the score `goal` or must stop.
    pub(super) fn run(&mut self, ticks: u64, goal: u64, control: &Control) {
        let (end, mut next_look) = (self.now.ticks.saturating_add(ticks), 0);
        while self.best_score < goal && self.now.ticks < end {
            if self.now.ticks >= next_look {
                if control.should_stop() {
                    return;
                }
                next_look = self.now.ticks + (1 << 18);
            }
            let Some(situation) = self.now.pick_lost(&mut self.rng) else { return };
            self.step(situation);
            self.restart_if_stale();
        }
    }

    fn step(&mut self, situation: usize) {
        let moves = self.now.problem.moves.get(situation);
        let first = self.rng.random_range(0..moves.len() as u32) as usize;
        let (before, mut best) = (self.now.merit, (i64::MIN, 0));
        for offset in 0..moves.len().min(BREADTH) {
            self.try_move(moves.start + (first + offset) % moves.len());
            let merit = (self.now.merit, self.rng.random::<u32>());
            self.trial.iter().rev().for_each(|&entry| self.now.toggle(entry));
            if merit >= best {
                best = merit;
                std::mem::swap(&mut self.trial, &mut self.kept);
            }
        }
        if best.0 <= before {
            self.now.raise_priority(situation);
        }
        if best.0 >= before {
            self.keep();
        }
    }

    /// Meets the needs of the move `played`, and notes in `trial` what that changes.
    fn try_move(&mut self, played: usize) {
        let problem = self.now.problem;
        self.trial.clear();
        for need in problem.needs.get(played) {
            if self.now.meeting[need] > 0 {
                continue;
            }
            let seen = problem.seen(need) as usize;
            self.free_guesses(seen, 1);
            let entry = self.extreme(problem.options.get(need), |usefulness| usefulness);
            self.free_guesses(seen, problem.entries[entry as usize].cost as usize);
            self.now.toggle(entry);
            self.trial.push(entry);
        }
    }

    fn free_guesses(&mut self, seen: usize, cost: usize) {
        while self.now.load(seen) + cost > self.now.problem.guesses {
            let given = std::mem::take(&mut self.now.given[seen]);
            let entry = self.extreme(&given, |usefulness| !usefulness);
            self.now.given[seen] = given;
            self.now.toggle(entry);
            self.trial.push(entry);
        }
    }

    /// One of the `entries` whose usefulness has the highest `rank`.
    fn extreme(&mut self, entries: &[u32], rank: impl Fn(u64) -> u64) -> u32 {
        if let [only] = entries {
            return *only;
        }
        let salt = self.rng.random::<u32>();
        let lot = |entry: u32| (entry ^ salt).wrapping_mul(0x9E37_79B1);
        let merit = |&entry: &u32| (rank(self.now.usefulness(entry)), lot(entry), entry);
        entries.iter().map(merit).max().map_or(0, |best| best.2)
    }

    /// Makes the best trial of this step for good.
    fn keep(&mut self) {
        for &entry in &self.kept {
            self.now.toggle(entry);
            if !std::mem::replace(&mut self.is_changed[entry as usize], true) {
                self.changed.push(entry);
            }
        }
        if self.now.score > self.best_score {
            self.best_score = self.now.score;
            for entry in self.changed.drain(..).map(|entry| entry as usize) {
                (self.best[entry], self.is_changed[entry]) = (self.now.chosen[entry], false);
            }
        }
    }

    /// Starts again from the empty table if the search has long made no progress.
    fn restart_if_stale(&mut self) {
        let (Assignment { problem, score, ticks, .. }, (count, term)) = (&self.now, self.luby);
        if *score > self.peak.0 {
            self.peak = (*score, *ticks);
        } else if (ticks - self.peak.1) / term > PATIENCE * problem.size() as u64 {
            let doubles = 1 << count.trailing_zeros() > term;
            self.luby = if doubles { (count, 2 * term) } else { (count + 1, 1) };
            self.peak.0 = 0;
            self.kept = self.now.given.concat();
            self.keep();
            self.now.reset_priorities();
        }
    }
}

/// A table that changes an entry at a time, with running counts of what it wins.
struct Assignment<'a> {
    problem: &'a Problem,
    /// The needs that each entry meets.
    uses: Lists,
    move_of: Vec<u32>,
    situation_of: Vec<u32>,
    chosen: Vec<bool>,
    /// The chosen entries of each seen value.
    given: Vec<Vec<u32>>,
    /// For each need, the chosen entries that meet it.
    meeting: Vec<u32>,
    /// For each move, its unmet needs.
    unmet: Vec<u32>,
    /// For each situation, its winning moves.
    ways: Vec<u32>,
    /// How much the search cares for each situation. It grows while the situation stays lost.
    priorities: Vec<u32>,
    /// By how much each priority grows, in proportion to the weight.
    increments: Vec<u32>,
    score: u64,
    /// The priority of the situations won.
    merit: i64,
    /// Every lost situation that has a move, and some that have been won since they were listed.
    lost: Vec<u32>,
    listed: Vec<bool>,
    /// The needs looked at so far, as a measure of work.
    ticks: u64,
}

impl<'a> Assignment<'a> {
    /// The empty table.
    fn new(problem: &'a Problem) -> Self {
        let situations = problem.situations();
        let has_move = |&situation: &u32| !problem.moves.get(situation as usize).is_empty();
        let scale = problem.weights.iter().max().map_or(1, |most| most.div_ceil(MAX_INCREMENT));
        let increments = problem.weights.iter().map(|weight| weight.div_ceil(scale) as u32);
        Self {
            problem,
            uses: problem.options.transposed(problem.entries.len()),
            move_of: problem.needs.owners(),
            situation_of: problem.moves.owners(),
            chosen: vec![false; problem.entries.len()],
            given: vec![Vec::new(); problem.answers.len()],
            meeting: vec![0; problem.options.len()],
            unmet: problem.needs.iter().map(|needs| needs.len() as u32).collect(),
            ways: vec![0; situations],
            priorities: increments.clone().map(|increment| LEAST_PRIORITY * increment).collect(),
            increments: increments.collect(),
            score: 0,
            merit: 0,
            lost: (0..situations as u32).filter(has_move).collect(),
            listed: vec![true; situations],
            ticks: 0,
        }
    }

    /// Puts `entry` into the table, or takes it out.
    fn toggle(&mut self, entry: u32) {
        let adding = !self.chosen[entry as usize];
        self.chosen[entry as usize] = adding;
        let given = &mut self.given[self.problem.entries[entry as usize].seen as usize];
        if adding {
            given.push(entry)
        } else {
            given.retain(|&other| other != entry)
        }
        let uses = self.uses.get(entry as usize);
        self.ticks += 4 + 2 * uses.len() as u64;
        // Moves `count` up or down by one, and says whether it has left or reached 0.
        let crosses = |count: &mut u32, up: bool| {
            *count = if up { *count + 1 } else { *count - 1 };
            *count == u32::from(up)
        };
        for &need in uses {
            let played = self.move_of[need as usize] as usize;
            let situation = self.situation_of[played] as usize;
            if crosses(&mut self.meeting[need as usize], adding)
                && crosses(&mut self.unmet[played], !adding)
                && crosses(&mut self.ways[situation], adding)
            {
                let priority = i64::from(self.priorities[situation]);
                let weight = self.problem.weights[situation];
                self.merit += if adding { priority } else { -priority };
                self.score = if adding { self.score + weight } else { self.score - weight };
                if !adding && !std::mem::replace(&mut self.listed[situation], true) {
                    self.lost.push(situation as u32);
                }
            }
        }
    }

    /// About how much merit hangs on whether `entry` is in the table.
    #[inline]
    fn usefulness(&mut self, entry: u32) -> u64 {
        let chosen = u32::from(self.chosen[entry as usize]);
        let uses = self.uses.get(entry as usize);
        self.ticks += 1 + uses.len() as u64;
        let stakes = uses.iter().map(|&need| {
            let played = self.move_of[need as usize] as usize;
            let situation = self.situation_of[played] as usize;
            let decides = (self.meeting[need as usize] == chosen)
                & (self.unmet[played] == 1 - chosen)
                & (self.ways[situation] == chosen);
            u64::from(self.priorities[situation]) * u64::from(decides)
        });
        stakes.sum()
    }

    /// The guesses that are spent on `seen`.
    fn load(&self, seen: usize) -> usize {
        let cost = |&entry: &u32| self.problem.entries[entry as usize].cost as usize;
        self.given[seen].iter().map(cost).sum()
    }

    /// A lost situation that has a move, if there is one.
    fn pick_lost(&mut self, rng: &mut impl Rng) -> Option<usize> {
        while !self.lost.is_empty() {
            let place = rng.random_range(0..self.lost.len() as u32) as usize;
            if self.ways[self.lost[place] as usize] == 0 {
                return Some(self.lost[place] as usize);
            }
            self.listed[self.lost.swap_remove(place) as usize] = false;
        }
        None
    }

    /// Raises the priority of the lost `situation`.
    fn raise_priority(&mut self, situation: usize) {
        let priority = &mut self.priorities[situation];
        *priority = priority.saturating_add(self.increments[situation]);
    }

    /// The table must be empty, so that the merit stays 0.
    fn reset_priorities(&mut self) {
        self.priorities = self.increments.iter().map(|it| LEAST_PRIORITY * it).collect();
    }
}
