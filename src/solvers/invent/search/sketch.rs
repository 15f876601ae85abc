//! A program with a hole.

use super::example::Trial;
use crate::invent::language::{Case, Program, Selection, Test};

/// A program in which the selection of the case with the index `hole` is still to be chosen.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sketch {
    pub(super) program: Program,
    pub(super) hole: usize,
    pub(super) aim: Aim,
}

/// What a filling must achieve.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Aim {
    /// It must beat the best program.
    Better,
    /// It must overload no example.
    Consistent,
    /// It must overload none with the hands that fit a case. The other hands get their cases later.
    ConsistentSoFar,
}

impl Aim {
    /// Whether `trial` counts towards the load of its example under `program`.
    pub(super) fn sends(self, program: &Program, trial: Trial<'_>) -> bool {
        let case = program.case(trial.hand);
        (self != Self::ConsistentSoFar || case < program.cases.len())
            && program.selection(case).hides(trial.hand, trial.hidden)
    }
}

impl Sketch {
    pub(super) fn new(program: &Program, hole: usize) -> Self {
        let sketch = Self { program: program.clone(), hole, aim: Aim::Better };
        // What the hole held is forgotten, so that sketches compare equal.
        Self { program: sketch.filled(Program::lowest().otherwise), ..sketch }
    }

    /// The sketch whose hole is the whole program.
    pub(super) fn empty() -> Self {
        Self::new(&Program::lowest(), 0)
    }

    /// `program` with a hole for the hands that pass `test`, in place of any case it has for them.
    pub(super) fn with_first_case(program: &Program, test: Test) -> Self {
        let mut program = program.clone();
        program.cases.retain(|case| !case.when.contains(&test));
        program.cases.insert(0, Case { when: vec![test], selection: program.otherwise });
        Self::new(&program, 0)
    }

    /// The program with `selection` in the hole.
    pub(super) fn filled(&self, selection: Selection) -> Program {
        let mut program = self.program.clone();
        let case = program.cases.get_mut(self.hole);
        *case.map_or(&mut program.otherwise, |case| &mut case.selection) = selection;
        program
    }

    /// The program with the case of the hole split in two by `test`.
    pub(super) fn split_by(&self, test: Test, pass: Selection, fail: Selection) -> Program {
        let mut program = self.filled(fail);
        let when = program.cases.get(self.hole).into_iter().flat_map(|case| &case.when);
        let case = Case { when: when.copied().chain([test]).collect(), selection: pass };
        program.cases.insert(self.hole, case);
        program
    }

    /// The size of all but the hole.
    pub(super) fn size(&self) -> usize {
        self.program.size() - self.program.selection(self.hole).size()
    }
}
