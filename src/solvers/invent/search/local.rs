//! Local search: changes to one case of the best program, while they make it cheaper or shorter.

use std::mem;

use itertools::{Itertools, chain, iproduct};

use super::enumeration::WorkingSet;
use super::sketch::Sketch;
use super::state::{Search, with_grace};
use crate::Result;
use crate::invent::language::Program;

impl Search<'_> {
    /// Looks for a better program without cases. It tries the shortest few even when the time is
    /// up, since a search by cases that was stopped leaves nothing worth keeping.
    pub(crate) fn search_without_cases(&mut self, depth: u32) -> Result<()> {
        self.try_sketch(&Sketch::empty(), depth, false)?;
        if self.control.should_stop() {
            let grace = with_grace(&self.control);
            let stopped = mem::replace(&mut self.control, grace);
            self.filled.clear();
            self.try_sketch(&Sketch::empty(), 1, false)?;
            self.control = stopped;
        }
        Ok(())
    }

    /// Looks for the program that loses least. This costs far more than a search for one that loses
    /// nothing, so it goes one level less deep.
    pub(crate) fn minimise_losses(&mut self, depth: u32) -> Result<()> {
        self.search_without_cases(depth)?;
        (1..depth.max(2)).try_for_each(|depth| self.improve(depth))
    }

    /// Makes the best program lose less, or be shorter, until no one change of this `depth` does.
    pub(crate) fn improve(&mut self, depth: u32) -> Result<()> {
        let control = &self.control.clone();
        'changed: while !control.should_stop() {
            self.prune()?;
            let (before, sketches) = (self.score(), self.neighbourhood());
            control.begin("improving the rule", 2 * sketches.len() as u64);
            control.status(&format!("size {}", self.best.size()));
            for (split, sketch) in iproduct!([false, true], &sketches) {
                self.try_sketch(sketch, depth, split)?;
                if control.advance(1).is_ok() && self.score() != before {
                    continue 'changed;
                }
            }
            break;
        }
        Ok(())
    }

    /// The sketches whose fillings are the neighbours of the best program. The hole is the whole
    /// program, or one of its cases, or its last case after another is dropped, or a new first case
    /// for one pattern of hands.
    fn neighbourhood(&self) -> Vec<Sketch> {
        let (program, cases) = (&self.best, self.best.cases.len());
        let probe = WorkingSet::new(self, &Sketch::empty()).probe();
        let patterns = self.grammar().patterns(&probe);
        let sketches = chain!(
            [Sketch::empty()],
            (0..=cases).map(|case| Sketch::new(program, case)),
            (0..cases).map(|case| Sketch::new(&without(program, case), cases - 1)),
            patterns.into_iter().map(|test| Sketch::with_first_case(program, test)),
        );
        sketches.unique().collect()
    }

    /// Evaluates the best fillings of `sketch`, unless that has been done.
    fn try_sketch(&mut self, sketch: &Sketch, depth: u32, split: bool) -> Result<()> {
        let submit = &mut |it: &mut Self, program| it.evaluate(program).map(|_| false);
        if self.filled.insert((sketch.clone(), depth, split)) {
            let fill = if split { Self::fill_with_split } else { Self::fill };
            fill(self, sketch, depth, submit)?;
        }
        Ok(())
    }

    /// Drops each case and each test that the best program does as well without.
    fn prune(&mut self) -> Result<()> {
        while !self.control.should_stop() {
            let program = &self.best.clone();
            let fewer_cases = (0..program.cases.len()).map(|case| without(program, case));
            let fewer_tests = program.cases.iter().enumerate().flat_map(|(i, case)| {
                (0..case.when.len()).filter(|_| case.when.len() > 1).map(move |test| {
                    let mut program = program.clone();
                    program.cases[i].when.remove(test);
                    program
                })
            });
            let replaced = chain!(fewer_cases, fewer_tests).map(|it| self.evaluate(it));
            if !replaced.process_results(|mut replaced| replaced.any(|it| it))? {
                break;
            }
        }
        Ok(())
    }
}

fn without(program: &Program, case: usize) -> Program {
    let mut program = program.clone();
    program.cases.remove(case);
    program
}
