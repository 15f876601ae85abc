//! Small games, most of them random, against every table that they have.

use std::collections::BTreeSet;

use cardtrick::decide::Verdict;
use cardtrick::game::{Game, Listing, Settings, Symmetry, solve};
use cardtrick::{BigRational, Control, Result};
use itertools::{Itertools, iproduct};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{glanced, solved, table_of, wins, won};

fn listed(game: &impl Game) -> Listing {
    Listing::of(game, &Control::default()).unwrap()
}

/// Every table, or only the `full` ones, which leave no guess unused.
fn tables(game: &Listing, full: bool) -> impl Iterator<Item = BTreeSet<(&str, &str)>> {
    let pairs: BTreeSet<_> = game.rows().map(|row| (row[2], row[3])).collect();
    let pairs = pairs.into_iter().collect_vec();
    let choices = pairs.chunk_by(|a, b| a.0 == b.0).map(|rows| {
        let most = game.guesses().min(rows.len());
        let sizes = if full { most } else { 0 }..=most;
        sizes.flat_map(|size| rows.iter().copied().combinations(size)).collect_vec()
    });
    choices.multi_cartesian_product().map(|rows| rows.into_iter().flatten().collect())
}

/// The seen values to which a move may lead, with their right answers.
type Move = Vec<(u32, u32)>;

/// The weight and the moves of each situation.
struct Rows(Vec<(u64, Vec<Move>)>);

impl Game for Rows {
    type Situation = usize;
    type Move = usize;
    type Seen = u32;
    type Answer = u32;

    fn situations(&self) -> Result<impl Iterator<Item = usize>> {
        Ok(0..self.0.len())
    }
    fn moves(&self, &at: &usize) -> Result<Vec<usize>> {
        Ok((0..self.0[at].1.len()).collect())
    }
    fn views(&self, &at: &usize, &played: &usize) -> Result<Vec<u32>> {
        Ok(self.0[at].1[played].iter().map(|row| row.0).collect())
    }
    fn answers(&self, &at: &usize, &played: &usize, &seen: &u32) -> Result<Vec<u32>> {
        Ok(self.0[at].1[played].iter().filter(|row| row.0 == seen).map(|row| row.1).collect())
    }
    fn weight(&self, &at: &usize) -> Result<u64> {
        Ok(self.0[at].0)
    }
}

/// A game on numbers, in which a move has up to `views` views and a view up to two right answers.
fn random_game(rng: &mut ChaCha8Rng, shape: [u32; 4], weights: &[u64]) -> Listing {
    let [_, seen, answers, views] = shape;
    let mut situations = Vec::new();
    for &weight in weights {
        let mut moves = vec![Vec::new(); rng.random_range(1..=3_u32) as usize];
        for rows in &mut moves {
            for _ in 0..rng.random_range(1..=views) {
                let view = rng.random_range(0..seen);
                for _ in 0..rng.random_range(1..=2) {
                    rows.push((view, rng.random_range(0..answers)));
                }
            }
        }
        situations.push((weight, moves));
    }
    listed(&Rows(situations))
}

#[test]
fn random_games_agree_with_brute_force() {
    let (mut rng, mut evidence) = (ChaCha8Rng::seed_from_u64(15), Vec::new());
    let mut by_dual = 0;
    for round in 0..480 {
        let (seen, answers) = [(4, 4), (6, 2), (2, 16), (3, 60), (2, 9), (3, 3)][round % 6];
        let (situations, views) = if answers == 60 { (7, 1) } else { (16, 3) };
        let shape = [rng.random_range(1..situations), seen, answers, rng.random_range(1..=views)];
        let guesses = if round % 6 < 4 { 1 } else { 2 };
        let heaviest = [0, 3, 0, 1000, 1 << 59][round % 5];
        let mut weight = |_| if heaviest == 0 { 1 } else { rng.random_range(0..heaviest) };
        let mut weights = (0..shape[0]).map(&mut weight).collect_vec();
        weights[0] = weights[0].max(1);
        let game = random_game(&mut rng, shape, &weights).with_guesses(guesses).unwrap();
        let rate = |table| {
            let won = won(&game, table).into_iter().map(|it| weights[it.parse::<usize>().unwrap()]);
            BigRational::new(won.sum::<u64>().into(), weights.iter().sum::<u64>().into())
        };
        let best = tables(&game, true).map(rate).max().unwrap();
        let most = tables(&game, true).map(|table| wins(&game, table)).max().unwrap();
        let solution = solved(&game, Symmetry::First);
        assert!(solution.is_optimal() && solution.win_rate == best, "round {round}");
        assert_eq!(rate(table_of(&solution)), best);
        assert!(solution.at_most == most || (heaviest > 0 && solution.at_most > most));
        let hasty = glanced(&game);
        assert!((hasty.win_rate..=hasty.rate_at_most).contains(&best), "round {round}");
        evidence.extend(solution.evidence);
        by_dual += usize::from(solution.reason.contains("linear programming"));
    }
    let kinds = evidence.into_iter().counts();
    assert!(
        kinds.len() == 4 && kinds.values().all(|&count| count > 5) && by_dual > 10,
        "{kinds:?}, {by_dual}"
    );
}

/// Random moves and answers on three seen values and four answers, whose symmetry turns what is seen and what is
/// answered by some `steps`. It need not be a symmetry of the situations.
struct Ring {
    situations: Vec<Vec<Vec<(u8, u8)>>>,
    steps: (u8, u8),
    guesses: usize,
}

impl Game for Ring {
    type Situation = usize;
    type Move = usize;
    type Seen = u8;
    type Answer = u8;

    fn situations(&self) -> Result<impl Iterator<Item = usize>> {
        Ok(0..self.situations.len())
    }
    fn moves(&self, &at: &usize) -> Result<Vec<usize>> {
        Ok((0..self.situations[at].len()).collect())
    }
    fn views(&self, &at: &usize, &played: &usize) -> Result<Vec<u8>> {
        Ok(self.situations[at][played].iter().map(|row| row.0).collect())
    }
    fn answers(&self, &at: &usize, &played: &usize, &seen: &u8) -> Result<Vec<u8>> {
        let rows = self.situations[at][played].iter();
        Ok(rows.filter(|row| row.0 == seen && row.1 < 4).map(|row| row.1).collect())
    }
    fn guesses(&self) -> usize {
        self.guesses
    }
    fn symmetries(&self, seen: &u8, answer: &u8) -> Result<Vec<(u8, u8)>> {
        Ok(vec![((seen + self.steps.0) % 3, (answer + self.steps.1) % 4)])
    }
}

#[test]
fn a_symmetric_search_finds_the_best_symmetric_table_and_proves_nothing_by_failing() {
    let (mut rng, mut misses) = (ChaCha8Rng::seed_from_u64(4), 0);
    for (steps, guesses, _) in iproduct!([(0, 2), (1, 0), (1, 2), (1, 1)], 1..=2, 0..4) {
        let mut played =
            || (0..2).map(|_| (rng.random_range(0..3), rng.random_range(0..5))).collect_vec();
        let mut situations = (0..4).map(|_| vec![played(), played(), played()]).collect_vec();
        situations.push(iproduct!(0..3, 0..4).map(|row| vec![row]).collect());
        let ring = Ring { situations, steps, guesses };
        let game = listed(&ring);
        let is_symmetric = |table: &BTreeSet<(&str, &str)>| {
            table.iter().all(|(seen, answer)| {
                let image = ring.symmetries(&seen.parse().unwrap(), &answer.parse().unwrap());
                let (seen, answer) = image.unwrap()[0];
                table.contains(&(&seen.to_string(), &answer.to_string()))
            })
        };
        let symmetric =
            tables(&game, false).filter(is_symmetric).map(|table| wins(&game, table)).max();
        let most = tables(&game, true).map(|table| wins(&game, table)).max().unwrap();
        let only = solved(&game, Symmetry::Only);
        assert!(is_symmetric(&table_of(&only)));
        assert!(Some(only.wins) == symmetric && only.at_most >= most);
        assert_eq!(solved(&game, Symmetry::First).wins, most);
        if only.wins < most && most == game.situations() {
            assert!(only.verdict == Verdict::Unknown && only.reason.contains("proves nothing"));
            misses += 1;
        }
    }
    assert!(misses > 3, "{misses}");
}

#[test]
fn a_symmetry_that_leaves_the_game_is_refused_by_name() {
    let ring = Ring { situations: vec![vec![vec![(0, 0)]]], steps: (1, 1), guesses: 1 };
    let error = solve(&listed(&ring), &Settings::default(), &Control::default()).unwrap_err();
    let cause = "turns the answer `0` to `0` into the answer `1` to `1`, which is never right";
    assert_eq!(error.to_string(), format!("symmetry 1 {cause}"));
}

#[test]
fn situations_that_no_move_can_win_are_counted_as_lost() {
    let situations = vec![vec![], vec![vec![(0, 1), (1, 4)]], vec![vec![(0, 1)]]];
    let game = listed(&Ring { situations, steps: (0, 0), guesses: 1 });
    let solution = solved(&game, Symmetry::First);
    assert_eq!((solution.wins, solution.at_most, game.situations()), (1, 1, 3));
    assert_eq!(solution.reason, "no move can win 2 situations");
    assert!(solution.moves(&game).eq([("0", None), ("1", None), ("2", Some("0"))]));
    let hopeless = listed(&Ring { situations: vec![vec![]], steps: (0, 0), guesses: 1 });
    assert_eq!(solved(&hopeless, Symmetry::First).verdict, Verdict::Infeasible);
}
