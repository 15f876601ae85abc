//! Formulas and proofs, with literals as DIMACS has them: a variable from 1, negative for "not".

/// A formula in conjunctive normal form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses {
    pub(super) variables: usize,
    /// Each clause ends in 0.
    literals: Vec<i32>,
}

impl Clauses {
    /// No clause yet, on this many variables.
    pub(super) fn on(variables: usize) -> Self {
        Self { variables, literals: Vec::new() }
    }

    pub(super) fn new_variable(&mut self) -> i32 {
        self.variables += 1;
        self.variables as i32
    }

    pub(crate) fn add(&mut self, clause: impl IntoIterator<Item = i32>) {
        self.literals.extend(clause);
        self.literals.push(0);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[i32]> {
        let clauses = self.literals.split_inclusive(|&literal| literal == 0);
        clauses.map(|clause| &clause[..clause.len() - 1])
    }
}

/// One step of a refutation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// This clause follows from the formula and the clauses learnt before.
    Learn,
    /// This clause is not needed again.
    Forget,
}

/// What a solver says that it has deduced, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Proof {
    steps: Vec<Step>,
    clauses: Clauses,
}

impl Proof {
    pub(super) fn add(&mut self, step: Step, clause: impl IntoIterator<Item = i32>) {
        self.steps.push(step);
        self.clauses.add(clause);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Step, &[i32])> {
        self.steps.iter().copied().zip(self.clauses.iter())
    }

    /// The memory that it takes, with what its check will.
    pub(super) fn bytes(&self) -> u64 {
        3 * size_of_val(self.clauses.literals.as_slice()) as u64
    }
}
