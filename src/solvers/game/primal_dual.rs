//! Linear programming by the primal-dual hybrid gradient method: the least c·x with Ax ≥ b and x ≥ 0.
//!
//! The steps are scaled for each row and column (T. Pock and A. Chambolle, ICCV 2011). They are reflected,
//! averaged with the point of the last restart, and restarted when they have shrunk (H. Lu and J. Yang,
//! arXiv 2407.16144). A step reads each coefficient twice, so it suits programmes far too large for the
//! simplex method, and it can be stopped at any time with a point that is nearly best.

use itertools::izip;

/// The terms of a row of A, each a variable and its coefficient, and the row's entry of b.
pub(super) type Constraint = (Vec<(usize, f64)>, f64);

/// The method ends when its steps are this short, or this many.
const TOLERANCE: f64 = 1e-11;
const MAX_STEPS: u64 = 1 << 15;

#[derive(Default)]
pub(super) struct PrimalDual {
    costs: Vec<f64>,
    constraints: Vec<Constraint>,
    /// The sum of the absolute values in each column, and then in each row.
    sums: Vec<f64>,
    /// Each point is x, and then the multipliers y of the constraints. The `latest` is the end of a step.
    point: Vec<f64>,
    anchor: Vec<f64>,
    latest: Vec<f64>,
    /// How much longer the steps of y are than those of x.
    balance: f64,
    steps: u64,
    /// The steps since the last restart, and the length of the first of them.
    epoch: (u64, f64),
}

impl PrimalDual {
    pub(super) fn new(costs: Vec<f64>, constraints: Vec<Constraint>) -> Self {
        let point = vec![0.0; costs.len() + constraints.len()];
        let mut sums = point.clone();
        for ((terms, _), row) in constraints.iter().zip(costs.len()..) {
            for &(variable, coefficient) in terms {
                sums[variable] += coefficient.abs();
                sums[row] += coefficient.abs();
            }
        }
        sums.iter_mut().for_each(|sum| *sum = sum.max(1.0));
        let (anchor, latest) = (point.clone(), point.clone());
        Self { costs, constraints, sums, point, anchor, latest, balance: 1.0, ..Self::default() }
    }

    /// The best guess at x so far.
    pub(super) fn solution(&self) -> &[f64] {
        &self.latest[..self.costs.len()]
    }

    pub(super) fn is_finished(&self) -> bool {
        self.steps >= MAX_STEPS || (self.steps > 0 && self.epoch.1 < TOLERANCE)
    }

    pub(super) fn step(&mut self) {
        let (x, y) = self.point.split_at(self.costs.len());
        let (new_x, new_y) = self.latest.split_at_mut(x.len());
        new_x.copy_from_slice(&self.costs);
        for ((terms, _), y) in self.constraints.iter().zip(y) {
            terms.iter().for_each(|&(variable, coefficient)| new_x[variable] -= coefficient * y);
        }
        for (new, x, sum) in izip!(&mut *new_x, x, &self.sums) {
            *new = (x - *new / sum / self.balance).max(0.0);
        }
        for (new, y, sum, (terms, least)) in
            izip!(new_y, y, &self.sums[x.len()..], &self.constraints)
        {
            let value: f64 =
                terms.iter().map(|&(at, times)| times * (2.0 * new_x[at] - x[at])).sum();
            *new = (y + (least - value) / sum * self.balance).max(0.0);
        }
        let [along_x, along_y] = self.distances(&self.point);
        let length = along_x + along_y / self.balance;
        (self.steps, self.epoch.0) = (self.steps + 1, self.epoch.0 + 1);
        if self.epoch.0 == 1 {
            self.epoch.1 = length;
        }
        if length < self.epoch.1 / 5.0 || self.epoch.0 > 8 + self.steps / 3 {
            return self.restart();
        }
        let pull = 1.0 / (self.epoch.0 + 1) as f64;
        for (point, latest, anchor) in izip!(&mut self.point, &self.latest, &self.anchor) {
            *point = (1.0 - pull) * (2.0 * latest - *point) + pull * anchor;
        }
    }

    /// Starts from the latest point, with a balance nearer to that of the last moves of x and y.
    fn restart(&mut self) {
        let [along_x, along_y] = self.distances(&self.anchor);
        if along_x > TOLERANCE && along_y > TOLERANCE {
            self.balance = (self.balance * along_y / along_x).sqrt();
        }
        (self.point, self.anchor, self.epoch.0) = (self.latest.clone(), self.latest.clone(), 0);
    }

    /// How far the latest x and y are from those of `other`.
    fn distances(&self, other: &[f64]) -> [f64; 2] {
        let square = |at: usize| self.sums[at] * (self.latest[at] - other[at]).powi(2);
        [0..self.costs.len(), self.costs.len()..other.len()]
            .map(|it| it.map(square).sum::<f64>().sqrt())
    }
}
