//! The formula, the solver and the checker alone, with no counting or local search to go first.

use itertools::iproduct;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Checked, Reply, Solver, check, formula, pruned};
use crate::Control;
use crate::game::listing::Builder;
use crate::game::problem::Problem;
use crate::game::symmetry::Group;

/// Random situations, each with `copies` in which the seen values and the answers are turned round.
fn random_problem(rng: &mut ChaCha8Rng, shape: [u32; 5]) -> Problem {
    let [seen, answers, guesses, views, copies] = shape;
    let heaviest = [1, 1, 3, 20, 1 << 50][rng.random_range(0..5)];
    let control = Control::default();
    let mut game = Builder::new(&0_u8.into(), &control).unwrap();
    for situation in 0..12 / copies {
        let weight = rng.random_range(1..=heaviest);
        for (played, _) in iproduct!(0..2, 0..views) {
            let (view, answer) = (rng.random_range(0..seen), rng.random_range(0..answers));
            for copy in 0..copies {
                let turned = |value, of| (value + copy * of / copies) % of;
                let situation = game.situation(situation * copies + copy);
                game.row(situation, played, turned(view, seen), turned(answer, answers)).unwrap();
                game.weight(situation, weight).unwrap();
            }
        }
    }
    Problem::new(&game.build().unwrap().with_guesses(guesses as usize).unwrap())
}

/// The most wins of a table that has the `chosen` entries, and any of those that come `next` or later.
fn most(problem: &Problem, chosen: &mut [bool], next: usize) -> u64 {
    let Some(entry) = problem.entries.get(next) else { return problem.score(chosen) };
    let given = chosen[problem.answers.get(entry.seen as usize)].iter().filter(|&&on| on).count();
    let without = most(problem, chosen, next + 1);
    chosen[next] = given < problem.guesses;
    let with = if chosen[next] { most(problem, chosen, next + 1) } else { 0 };
    chosen[next] = false;
    without.max(with)
}

#[test]
fn the_best_has_a_model_and_one_more_has_a_refutation() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(2), Control::default());
    let plain =
        [[5, 2, 1, 2, 1], [3, 4, 1, 2, 1], [1, 16, 1, 2, 1], [2, 5, 2, 2, 1], [1, 14, 3, 2, 1]];
    let symmetric = [[6, 3, 1, 1, 3], [4, 4, 1, 1, 4], [6, 2, 1, 2, 2], [2, 6, 2, 1, 2]];
    for (round, &shape) in iproduct!(0..30, plain.iter().chain(&symmetric)) {
        let problem = random_problem(&mut rng, shape);
        let mut group = Group::default();
        assert!(group.grow(&problem, u64::MAX, u64::MAX, &control) || shape[4] == 1);
        let formula = |losses| match round % 3 {
            0 => formula(&problem, losses),
            _ => pruned(&problem, losses, &group),
        };
        let wins = most(&problem, &mut vec![false; problem.entries.len()], 0);
        let losses = problem.total_weight() - wins;
        let reply = |losses, memory| Solver::new(formula(losses), memory).run(u64::MAX, &control);
        let Reply::Satisfiable(model) = reply(losses, u64::MAX) else { panic!("no model") };
        assert_eq!(problem.score(&model), wins);
        let Some(fewer) = losses.checked_sub(1) else { continue };
        let Reply::Unsatisfiable(Some(proof)) = reply(fewer, u64::MAX) else { panic!("no proof") };
        let Checked::Refuted(steps) = check(&formula(fewer), &proof, || false) else {
            panic!("the proof does not hold")
        };
        assert!(!matches!(check(&formula(losses), &proof, || false), Checked::Refuted(_)));
        assert!(steps < 3 || matches!(reply(fewer, 0), Reply::Unsatisfiable(None)));
    }
}
