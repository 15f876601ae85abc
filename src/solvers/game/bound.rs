//! The reasons why every table loses some situations, and their wording.

use itertools::Itertools;

use super::problem::Problem;
use crate::words::{counted, grouped};

/// How a bound was proved. All but the last are in [`counting`](super::counting).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Argument {
    #[default]
    Hall,
    Knapsack,
    Dual,
    /// A checked refutation of the formula.
    Refutation,
}

/// Some `situations` of this `weight` in all, on which no table scores more than `most`. The default
/// speaks of no situation, and so proves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bound {
    pub(super) argument: Argument,
    pub(super) situations: usize,
    pub(super) weight: u64,
    pub(super) most: u64,
    /// What the argument counts: seen values, rows of a table, or steps of a proof.
    pub(super) count: usize,
}

impl Bound {
    /// A bound on all of `problem`, in which `most` is rounded down to a possible score.
    pub(super) fn on(problem: &Problem, argument: Argument, most: u128, count: usize) -> Self {
        let weight = problem.total_weight();
        let most = most.min(weight.into()) as u64;
        let most = most - most % problem.score_step();
        Self { argument, situations: problem.situations(), weight, most, count }
    }

    /// The weight that every table loses.
    pub(super) fn loss(&self) -> u64 {
        self.weight - self.most
    }

    /// Takes the `other` bound on the same game if it proves more.
    pub(super) fn improve(&mut self, other: Self) {
        if other.loss() > self.loss() {
            *self = other;
        }
    }

    /// Adds up the `bounds` on parts of a game that do not overlap, for each argument that proves a loss.
    pub(super) fn sums(bounds: &[Self]) -> Vec<Self> {
        let bounds = bounds.iter().filter(|bound| bound.loss() > 0);
        let bounds = bounds.sorted_by_key(|bound| bound.argument).collect_vec();
        let sum = |alike: &[&Self]| Self {
            argument: alike[0].argument,
            situations: alike.iter().map(|bound| bound.situations).sum(),
            weight: alike.iter().map(|bound| bound.weight).sum(),
            most: alike.iter().map(|bound| bound.most).sum(),
            count: alike.iter().map(|bound| bound.count).sum(),
        };
        bounds.chunk_by(|a, b| a.argument == b.argument).map(sum).collect()
    }

    /// The bound as a clause. If the game `is_weighted`, it speaks of weight and not of wins.
    pub(super) fn words(&self, is_weighted: bool) -> String {
        let situations = counted(self.situations, "situation");
        let (most, of) = match (is_weighted, grouped(&self.most)) {
            (true, most) => (format!("a weight of {most} out of {}", grouped(&self.weight)), "in"),
            (false, most) => (most, "of"),
        };
        let count = |noun| counted(self.count, noun);
        let claim = format!("no table wins more than {most} {of} {situations}");
        match self.argument {
            Argument::Hall if self.count == 0 => format!("no move can win {situations}"),
            Argument::Hall => format!(
                "{situations} can lead to only {}, whose answers win at most {most} {of} them",
                count("seen value")
            ),
            Argument::Knapsack => format!(
                "however {} of a table are shared out among {situations}, they win at most {most}",
                count("row")
            ),
            Argument::Dual => format!("a count by linear programming shows that {claim}"),
            Argument::Refutation => {
                format!("a checked proof of {} shows that {claim}", count("step"))
            }
        }
    }
}
