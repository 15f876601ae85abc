//! Checks a refutation in DRAT. This file shares no code with any solver.
//!
//! A clause is *implied* if making all its literals false lets unit propagation reach a conflict
//! (E. Goldberg and Y. Novikov, DATE 2003). It is a *resolution asymmetric tautology*, or RAT, if on
//! one of its literals each resolvent with a clause in use is implied (N. Wetzler, M. Heule and
//! W. Hunt, SAT 2014). Adding either kind leaves a satisfiable formula satisfiable, and so does
//! forgetting a clause. A proof holds if each clause that it learns is of these kinds, and in the end
//! the empty clause is implied. A literal that is forced stays in use for good, as a unit clause.
//!
//! A clause of two or more literals is watched by its first two. While it is neither satisfied nor
//! unit, those two are not false.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clauses::{Clauses, Proof, Step};

/// The outcome of a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checked {
    /// The formula has no model, by this many steps, the empty clause among them.
    Refuted(usize),
    /// The learnt clause with this number, from 1, does not follow.
    Gap(usize),
    /// Each step follows, but they reach no contradiction.
    Incomplete,
    Stopped,
}

/// Whether `proof` refutes `formula`. `stop` is asked now and then.
pub(crate) fn check(formula: &Clauses, proof: &Proof, stop: impl Fn() -> bool) -> Checked {
    let mut checker = Checker::new(formula.variables);
    for clause in formula.iter() {
        let clause = checker.coded(clause);
        checker.add(clause);
    }
    let mut learnt = 0;
    for (step, clause) in proof.iter() {
        if checker.contradiction {
            break;
        }
        let (pivot, clause) = (clause.first().map(|&it| checker.code(it)), checker.coded(clause));
        learnt += usize::from(step == Step::Learn);
        match step {
            Step::Forget => checker.forget(&clause),
            _ if learnt.is_multiple_of(256) && stop() => return Checked::Stopped,
            Step::Learn if checker.is_redundant(&clause, pivot) => checker.add(clause),
            Step::Learn => return Checked::Gap(learnt),
        }
    }
    if checker.contradiction { Checked::Refuted(learnt + 1) } else { Checked::Incomplete }
}

/// Twice the variable, and one more if it is negated.
type Literal = u32;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. If that is true, the clause need not be read.
    blocker: Literal,
}

#[derive(Default)]
struct Checker {
    /// Empty once forgotten.
    clauses: Vec<Vec<Literal>>,
    /// The clauses that have each set of literals.
    numbers: FxHashMap<Vec<Literal>, Vec<u32>>,
    /// How many clauses in use have each literal.
    occurrences: Vec<u32>,
    /// The formula's variables keep their numbers. Those that a proof brings in follow them.
    variables: u32,
    extensions: FxHashMap<u32, u32>,
    /// The clauses to look at when each literal becomes false.
    watches: Vec<Vec<Watch>>,
    truth: Vec<bool>,
    /// The true literals, in order.
    trail: Vec<Literal>,
    contradiction: bool,
}

impl Checker {
    fn new(variables: usize) -> Self {
        let mut checker = Self { variables: variables as u32, ..Self::default() };
        checker.make_room(checker.variables);
        checker
    }

    fn make_room(&mut self, variable: u32) {
        let literals = self.truth.len().max(2 * variable as usize + 2);
        self.occurrences.resize(literals, 0);
        self.watches.resize(literals, Vec::new());
        self.truth.resize(literals, false);
    }

    fn code(&mut self, literal: i32) -> Literal {
        let mut variable = literal.unsigned_abs();
        if variable > self.variables {
            let next = self.variables + self.extensions.len() as u32 + 1;
            variable = *self.extensions.entry(variable).or_insert(next);
            self.make_room(variable);
        }
        2 * variable + u32::from(literal < 0)
    }

    /// `clause` sorted, with no literal twice.
    fn coded(&mut self, clause: &[i32]) -> Vec<Literal> {
        clause.iter().map(|&literal| self.code(literal)).sorted_unstable().dedup().collect()
    }

    fn is_false(&self, literal: Literal) -> bool {
        self.truth[literal as usize ^ 1]
    }

    fn add(&mut self, clause: Vec<Literal>) {
        let open = clause.iter().copied().filter(|&literal| !self.is_false(literal)).collect_vec();
        match open[..] {
            [] => self.contradiction = true,
            [forced] => self.contradiction |= self.conflicts([forced]),
            [first, second, ..] => {
                let number = self.clauses.len() as u32;
                self.watches[first as usize].push(Watch { clause: number, blocker: second });
                self.watches[second as usize].push(Watch { clause: number, blocker: first });
                self.numbers.entry(clause).or_default().push(number);
                open.iter().for_each(|&literal| self.occurrences[literal as usize] += 1);
                self.clauses.push(open);
            }
        }
    }

    fn forget(&mut self, clause: &[Literal]) {
        let Some(numbers) = self.numbers.get_mut(clause) else { return };
        if let Some(number) = numbers.pop() {
            let forgotten = std::mem::take(&mut self.clauses[number as usize]);
            forgotten.iter().for_each(|&literal| self.occurrences[literal as usize] -= 1);
        }
        if numbers.is_empty() {
            self.numbers.remove(clause);
        }
    }

    /// Whether `clause` may be added. Its `pivot`, the literal written first, is tried first.
    fn is_redundant(&mut self, clause: &[Literal], pivot: Option<Literal>) -> bool {
        self.implies(clause) || pivot.iter().chain(clause).any(|&it| self.is_rat(clause, it))
    }

    /// Whether `clause`, which is not implied, is a RAT on `pivot`.
    fn is_rat(&mut self, clause: &[Literal], pivot: Literal) -> bool {
        // The resolvent with a unit clause is part of `clause`, and so is not implied either.
        if self.is_false(pivot) {
            return false;
        }
        let opposite = pivot ^ 1;
        let others = self.clauses.iter().rev().filter(|other| other.contains(&opposite));
        let others = others.take(self.occurrences[opposite as usize] as usize).cloned();
        others.collect_vec().into_iter().all(|mut resolvent| {
            resolvent.retain(|&literal| literal != opposite);
            resolvent.extend(clause);
            self.implies(&resolvent)
        })
    }

    fn implies(&mut self, clause: &[Literal]) -> bool {
        let forced = self.trail.len();
        let follows = self.conflicts(clause.iter().map(|literal| literal ^ 1));
        self.trail.drain(forced..).for_each(|literal| self.truth[literal as usize] = false);
        follows
    }

    /// Makes `literals` true, and all that they force. Says whether that ends in a conflict.
    fn conflicts(&mut self, literals: impl IntoIterator<Item = Literal>) -> bool {
        let mut next = self.trail.len();
        if !literals.into_iter().all(|literal| self.assign(literal)) {
            return true;
        }
        while let Some(&literal) = self.trail.get(next) {
            next += 1;
            let (falsified, mut conflict) = (literal ^ 1, false);
            let mut watches = std::mem::take(&mut self.watches[falsified as usize]);
            watches.retain_mut(|watch| conflict || self.visit(watch, falsified, &mut conflict));
            self.watches[falsified as usize] = watches;
            if conflict {
                return true;
            }
        }
        false
    }

    /// Makes `literal` true, unless it is false.
    fn assign(&mut self, literal: Literal) -> bool {
        let possible = !self.is_false(literal);
        if possible && !std::mem::replace(&mut self.truth[literal as usize], true) {
            self.trail.push(literal);
        }
        possible
    }

    /// Repairs a clause that `falsified` watches, and says whether it still does.
    #[inline]
    fn visit(&mut self, watch: &mut Watch, falsified: Literal, conflict: &mut bool) -> bool {
        if self.truth[watch.blocker as usize] {
            return true;
        }
        let [first, second, rest @ ..] = &mut self.clauses[watch.clause as usize][..] else {
            return false;
        };
        if *first == falsified {
            std::mem::swap(first, second);
        }
        watch.blocker = *first;
        if self.truth[*first as usize] {
            return true;
        }
        if let Some(other) = rest.iter_mut().find(|literal| !self.truth[**literal as usize ^ 1]) {
            std::mem::swap(second, other);
            self.watches[*second as usize].push(*watch);
            return false;
        }
        *conflict = !self.assign(watch.blocker);
        true
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn checked(formula: &[&[i32]], proof: &[(Step, &[i32])]) -> Checked {
        let (mut clauses, mut steps) = (Clauses::on(3), Proof::default());
        formula.iter().for_each(|clause| clauses.add(clause.iter().copied()));
        proof.iter().for_each(|(step, clause)| steps.add(*step, clause.iter().copied()));
        check(&clauses, &steps, || false)
    }

    #[test]
    fn faulty_proofs_are_rejected() {
        use Step::{Forget, Learn};
        let square: &[&[i32]] = &[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]];
        assert_eq!(checked(square, &[(Learn, &[1])]), Checked::Refuted(2));
        assert_eq!(checked(&[&[]], &[]), Checked::Refuted(1));
        assert_eq!(checked(square, &[]), Checked::Incomplete);
        assert_eq!(checked(square, &[(Learn, &[])]), Checked::Gap(1));
        assert_eq!(checked(square, &[(Learn, &[3]), (Learn, &[-3])]), Checked::Gap(2));
        assert_eq!(checked(square, &[(Learn, &[i32::MIN])]), Checked::Incomplete);
        assert_eq!(checked(square, &[(Forget, &[2, 1]), (Learn, &[1])]), Checked::Gap(1));
        assert_eq!(checked(&square[..3], &[(Learn, &[1])]), Checked::Incomplete);
    }

    /// Whether plain unit propagation from the `truths` reaches a conflict.
    fn conflicts(formula: &[Vec<i32>], mut truths: Vec<i32>) -> bool {
        loop {
            let open = |clause: &Vec<i32>| {
                clause.iter().copied().filter(|l| !truths.contains(&-l)).unique().collect_vec()
            };
            let open = formula.iter().map(open).collect_vec();
            if truths.iter().any(|l| truths.contains(&-l)) || open.iter().any(Vec::is_empty) {
                return true;
            }
            match open.iter().find(|open| open.len() == 1 && !truths.contains(&open[0])) {
                Some(unit) => truths.push(unit[0]),
                None => return false,
            }
        }
    }

    fn is_satisfiable(formula: &[Vec<i32>]) -> bool {
        let holds = |values: i32, l: &i32| ((values >> (l.abs() - 1)) & 1 == 1) == (*l > 0);
        (0..256).any(|values| formula.iter().all(|it| it.iter().any(|l| holds(values, l))))
    }

    #[test]
    fn implied_clauses_agree_with_plain_propagation_and_no_accepted_clause_loses_every_model() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut random = |len: usize, variables: i32| {
            (0..len)
                .map(|_| rng.random_range(1..=variables) * [1, -1][rng.random_range(0..2)])
                .collect_vec()
        };
        let (mut implied, mut rats) = (0, 0);
        for _ in 0..200 {
            let mut formula = (0..16).map(|_| random(3, 6)).collect_vec();
            let (mut checker, had_model) = (Checker::new(6), is_satisfiable(&formula));
            for clause in &formula {
                let clause = checker.coded(clause);
                checker.add(clause);
            }
            for clause in (0..30).map(|i| random(1 + i % 3, 8)) {
                assert_eq!(checker.contradiction, conflicts(&formula, Vec::new()));
                if checker.contradiction {
                    break;
                }
                let coded = checker.coded(&clause);
                let follows = checker.implies(&coded);
                assert_eq!(follows, conflicts(&formula, clause.iter().map(|l| -l).collect()));
                if checker.is_redundant(&coded, None) {
                    *(if follows { &mut implied } else { &mut rats }) += 1;
                    checker.add(coded);
                    formula.push(clause);
                }
            }
            assert_eq!(is_satisfiable(&formula), had_model);
        }
        assert!((1000..5000).contains(&implied) && rats > 300, "{implied}, {rats}");
    }
}
