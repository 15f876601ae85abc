//! BatSat, a port of MiniSat, run a slice at a time, with a record of what it learns.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::clauses::{Clauses, Proof, Step};
use crate::Control;

/// The work of a propagation, in the ticks of the local search.
const TICKS_PER_PROPAGATION: u64 = 40;

/// What the solver says. None of it has been checked.
pub(crate) enum Reply {
    /// The value of each variable in a model.
    Satisfiable(Vec<bool>),
    /// With the proof, unless that outgrew its memory.
    Unsatisfiable(Option<Proof>),
    Undecided,
}

#[derive(Default)]
struct Listener {
    control: Control,
    proof: Option<Proof>,
    memory: u64,
    conflicts_left: u64,
    /// The decisions so far, since the clock is read only now and then.
    decisions: Cell<u32>,
    over: Cell<bool>,
}

impl Listener {
    fn record(&mut self, step: Step, clause: &[Lit]) {
        let number = |lit: &Lit| (lit.var().idx() as i32 + 1) * if lit.sign() { 1 } else { -1 };
        self.proof.take_if(|proof| proof.bytes() > self.memory);
        if let Some(proof) = &mut self.proof {
            proof.add(step, clause.iter().map(number));
        }
    }
}

impl Callbacks for Listener {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
        self.record(Step::Learn, clause);
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.record(Step::Forget, clause);
    }

    fn stop(&self) -> bool {
        if self.decisions.replace(self.decisions.get().wrapping_add(1)).is_multiple_of(64) {
            self.over.set(self.control.should_stop());
        }
        self.conflicts_left == 0 || self.over.get()
    }
}

pub(crate) struct Solver {
    pub(crate) formula: Clauses,
    batsat: batsat::Solver<Listener>,
}

impl Solver {
    /// A solver for `formula`, which keeps its proof while that fits in `memory` bytes.
    pub(crate) fn new(formula: Clauses, memory: u64) -> Self {
        let listener = Listener { proof: Some(Proof::default()), memory, ..Listener::default() };
        let options = SolverOpts { min_learnts_lim: 2000, ..SolverOpts::default() };
        let mut solver = batsat::Solver::new(options, listener);
        let variables: Vec<_> = (0..formula.variables).map(|_| solver.new_var_default()).collect();
        let lit =
            |&number: &i32| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
        let mut buffer = Vec::new();
        for clause in formula.iter() {
            buffer.clear();
            buffer.extend(clause.iter().map(lit));
            solver.add_clause_reuse(&mut buffer);
        }
        Self { formula, batsat: solver }
    }

    /// Goes on for about `ticks` of work, or until the time is over.
    pub(crate) fn run(&mut self, ticks: u64, control: &Control) -> Reply {
        let solver = &mut self.batsat;
        solver.cb_mut().control = control.clone();
        // Only conflicts can be counted from within, so they are priced by those that went before.
        let price = (solver.num_propagations() + u64::from(solver.num_vars()) + 1)
            .div_ceil(solver.num_conflicts() + 1);
        solver.cb_mut().conflicts_left = 1 + ticks / TICKS_PER_PROPAGATION / price;
        let reply = solver.solve_limited(&[]);
        if reply == lbool::TRUE {
            Reply::Satisfiable(solver.get_model().iter().map(|&it| it == lbool::TRUE).collect())
        } else if reply == lbool::FALSE {
            Reply::Unsatisfiable(solver.cb_mut().proof.take())
        } else {
            Reply::Undecided
        }
    }
}
