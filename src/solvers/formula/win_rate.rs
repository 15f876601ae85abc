//! The best win rate as a piecewise rational function of the deck, proved for every deck.
//!
//! In one residue class of decks the class graph is fixed, and its sizes are polynomials. Solve it on
//! the first deck that is not yet covered. The cuts bound the deals won by a polynomial on every
//! deck. The [forest](super::forest) of the flow has polynomial amounts, and attains the bound until
//! one of them turns negative. That gives an interval. There are finitely many forests and cuts, each
//! good on finitely many intervals, so at last an interval has no end.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use super::expression::{power_terms, product_text, sum_text};
use super::forest;
use super::pieces::{Formula, Piece, Status, on_classes};
use super::polynomial::Polynomial;
use crate::decide::route::Route;
use crate::matching::flow::{Network, Terminal, maximum_flow};
use crate::rules::{Rules, Signal};
use crate::words::{counted, grouped};
use crate::{Control, Error, Result};

/// The most cards in a hand, which is the degree of the polynomials.
const MAX_HAND: usize = 100;
/// A class is solved on many decks, so it counts this many times against the limit on classes.
const COST_PER_CLASS: u64 = 10;

/// The decks of one residue class, with the intervals that cover them.
pub(crate) struct Residue {
    /// A deck on which no class is empty. Its class graph gives the nodes their numbers.
    pub(crate) large_deck: BigUint,
    pub(crate) intervals: Vec<Interval>,
}

/// Decks on which one strategy meets one bound.
pub(crate) struct Interval {
    pub(crate) first: BigInt,
    pub(crate) last: Option<BigInt>,
    /// The strategy: in turn, the first class of each pair uses up all that it has on the second.
    pub(crate) steps: Vec<(usize, usize)>,
    /// The bound: for each class of messages in a cut, the weight of the tier of that cut.
    pub(crate) prices: Vec<(usize, BigInt)>,
    /// The deals won.
    wins: Polynomial,
}

/// The best win rate under `rules` as a function of the deck size `d`.
///
/// The size of the deck in `rules` is ignored, and its numbers of suits and jokers are kept. Rules
/// that are not solved on classes are refused with [`Error::Unsupported`].
pub fn win_rate(rules: &Rules, control: &Control) -> Result<Formula> {
    Ok(win_rate_with_intervals(rules, control)?.0)
}

/// [`win_rate`], with its proof.
pub(crate) fn win_rate_with_intervals(
    rules: &Rules,
    control: &Control,
) -> Result<(Formula, Vec<Residue>)> {
    if rules.hand() > MAX_HAND {
        let cause = format!("too big: a formula in the deck takes a ‹hand› of at most {MAX_HAND}");
        return Err(Error::TooBig(cause));
    }
    let route = on_classes(rules, control)?;
    let suits_matter = rules.signal() == Signal::Suit || route.rules.rule().is_some();
    let modulus = route.rules.deck().suits().filter(|_| suits_matter).unwrap_or(1);
    let (mut pieces, mut residues) = (Vec::new(), Vec::new());
    let at_least = |least: u64, residue: u32| {
        (BigInt::from(residue) - least).mod_floor(&modulus.into()) + least
    };
    let large = u64::from(rules.deck().jokers()) + u64::from(modulus) * rules.hand() as u64;
    // Uneven suits make the most classes, so they tell best whether the work is within the limit.
    let uneven = route.solve(&(large + u64::from(modulus / 2)).into(), control)?;
    let uneven = uneven.network.node_count() as u64;
    if uneven * u64::from(modulus) > control.limits().classes / COST_PER_CLASS {
        return Err(Error::TooBig(format!(
            "too big: a formula on {} of up to {} classes needs ‹max_classes={}›; \
             try a smaller ‹hand›, or fewer suits or copies",
            counted(modulus, "graph"),
            grouped(&uneven),
            uneven * u64::from(modulus) * COST_PER_CLASS,
        )));
    }
    control.begin("proving the formula", modulus.into());
    for residue in 0..modulus {
        let large_deck = at_least(large, residue).into_parts().1;
        let graph = Graph::new(&route, &large_deck, modulus, &control.quiet())?;
        let mut intervals = Vec::new();
        let mut next = Some(at_least(route.smallest_deck(), residue));
        while let Some(first) = next {
            let interval = graph.interval(first, control)?;
            next = interval.last.as_ref().map(|last| last + modulus);
            intervals.push(interval);
        }
        let deals = graph.deals();
        pieces.extend(merged(&intervals, modulus).into_iter().map(|(first, last, wins)| Piece {
            modulus,
            residue,
            first: first.magnitude().clone(),
            last: last.map(|last| last.magnitude().clone()),
            formula: rate_text(wins, &deals, rules),
            status: Status::Proved,
            reason: "on each of these decks, a flow between the classes attains a cut".into(),
        }));
        residues.push(Residue { large_deck, intervals });
        control.advance(1)?;
    }
    Ok((Formula { pieces }, residues))
}

/// The class graph of one residue class of decks.
struct Graph {
    network: Network,
    /// The size of each class in the deck, all multiplied by one constant.
    sizes: Vec<Polynomial>,
    /// The deals that lead to one hand of each tier.
    weights: Vec<BigInt>,
    modulus: u32,
}

impl Graph {
    /// A size has at most the hand for its degree, so that many decks and one more determine it. Yet
    /// another confirms it.
    fn new(route: &Route, start: &BigUint, modulus: u32, control: &Control) -> Result<Self> {
        let fault = || Error::SelfCheck("the classes do not grow as polynomials".into());
        let (hand, first) = (route.rules.hand(), route.solve(start, control)?);
        let mut values = first.network.node_weights().map(|it| vec![it.size.clone()]).collect_vec();
        for steps in 1..hand + 2 {
            let next = route.solve(&(start + BigUint::from(modulus) * steps), control)?;
            if next.network.node_count() != values.len()
                || next.classes.edges != first.classes.edges
            {
                return Err(fault());
            }
            let sizes = next.network.node_weights().map(|it| it.size.clone());
            values.iter_mut().zip(sizes).for_each(|(values, size)| values.push(size));
        }
        let sizes = values.into_iter().map(|values| {
            let values = values.into_iter().map_into().collect();
            let size = Polynomial::through(values, &start.clone().into(), modulus);
            (size.degree() <= Some(hand)).then_some(size).ok_or_else(fault)
        });
        let weights = first.weights.into_iter().map_into().collect();
        Ok(Self { network: first.network, sizes: sizes.try_collect()?, weights, modulus })
    }

    /// The weight of the hands of a class, or nothing for messages.
    fn weight(&self, node: usize) -> Option<&BigInt> {
        self.network.raw_nodes()[node].weight.tier.map(|tier| &self.weights[tier])
    }

    fn deals(&self) -> Polynomial {
        let mut deals = Polynomial::default();
        for (node, size) in self.sizes.iter().enumerate() {
            deals.add_multiple(size, self.weight(node).unwrap_or(&BigInt::ZERO));
        }
        deals
    }

    /// A bound on the deals won, from any `prices` of the messages. A hand that is won uses up a
    /// message, so its weight is at most the price of that message plus its excess over the cheapest
    /// that it can show.
    fn most_wins(&self, prices: &[BigInt]) -> Polynomial {
        let mut bound = Polynomial::default();
        for (node, size) in self.network.node_indices().zip(&self.sizes) {
            let cheapest = self.network.neighbors(node).map(|it| &prices[it.index()]).min();
            let factor = match (self.weight(node.index()), cheapest) {
                (None, _) => prices[node.index()].clone(),
                (Some(weight), cheapest) => weight - cheapest.unwrap_or(weight).min(weight),
            };
            bound.add_multiple(size, &factor);
        }
        bound
    }

    /// Solves the deck `first`, and follows its flow and its cuts as far as they stay best.
    fn interval(&self, first: BigInt, control: &Control) -> Result<Interval> {
        let class = |node: petgraph::graph::NodeIndex, class: &Terminal| Terminal {
            size: self.sizes[node.index()].at(&first).into_parts().1,
            tier: class.tier,
        };
        let network = self.network.map(class, |_, ()| ());
        let flow = maximum_flow(&network, control)?;
        let price = |tier: &Option<usize>| tier.map_or(BigInt::ZERO, |it| self.weights[it].clone());
        let prices = flow.closed.iter().map(price).collect_vec();
        let (wins, steps) = (self.most_wins(&prices), forest::steps(&network, &flow));

        let (mut left, mut amounts, mut won) =
            (self.sizes.clone(), Vec::new(), Polynomial::default());
        for &(from, to) in &steps {
            let amount = std::mem::take(&mut left[from]);
            left[to].add_multiple(&amount, &-BigInt::one());
            let weight = self.weight(from).or(self.weight(to));
            won.add_multiple(&amount, weight.unwrap_or(&BigInt::ZERO));
            amounts.push(amount);
        }
        let mut end = None;
        for condition in [won.minus(&wins)].iter().chain(&amounts).chain(&left) {
            end = condition.first_negative(&first, self.modulus, end.as_ref()).or(end);
        }
        if end.as_ref() == Some(&first) {
            return Err(Error::SelfCheck(format!(
                "on {first} cards the flow falls short of its cut"
            )));
        }
        let prices = prices.into_iter().enumerate();
        let prices = prices.filter(|(node, it)| self.weight(*node).is_none() && *it > BigInt::ZERO);
        let last = end.map(|end| end - self.modulus);
        Ok(Interval { first, last, steps, prices: prices.collect(), wins })
    }
}

/// The first deck, the last deck and the deals won, for a run of intervals.
type Run<'a> = (&'a BigInt, Option<&'a BigInt>, &'a Polynomial);

/// Joins neighbouring intervals wherever the polynomial of one is right on both.
fn merged(intervals: &[Interval], modulus: u32) -> Vec<Run<'_>> {
    let is_right = |wins: &Polynomial, (first, last, own): Run| {
        let end = last.map(|last| last + 1);
        // Each polynomial is a bound on every deck, so it is right wherever it is not the larger.
        own.clone().minus(wins).first_negative(first, modulus, end.as_ref()).is_none()
    };
    let runs = intervals.iter().map(|it| (&it.first, it.last.as_ref(), &it.wins));
    let joined = runs.coalesce(|a, b| match () {
        () if is_right(a.2, b) => Ok((a.0, b.1, a.2)),
        () if is_right(b.2, a) => Ok((a.0, b.1, b.2)),
        () => Err((a, b)),
    });
    joined.collect()
}

/// `wins / deals` in lowest terms. With c copies the deals are a multiple of cd·(cd − 1)·(cd − 2)···,
/// so those are the only factors that can cancel.
fn rate_text(wins: &Polynomial, deals: &Polynomial, rules: &Rules) -> String {
    let terms = |coefficients: &[BigInt], divisor: &BigInt| {
        let coefficients = coefficients.iter().map(|it| BigRational::from(it / divisor));
        match &power_terms(&coefficients.collect_vec(), 'd', "")[..] {
            [only] => only.clone(),
            terms => format!("({})", sum_text(terms.to_vec())),
        }
    };
    let Some(degree) = deals.degree().filter(|_| wins.degree().is_some()) else {
        return "0".into();
    };
    let (mut above, mut constant, mut below) = (wins.clone(), deals.0[degree].clone(), Vec::new());
    for dealt in 0..rules.hand() {
        let common = rules.copies().gcd(&dealt);
        let [a, b] = [rules.copies(), dealt].map(|it| BigInt::from(it / common));
        constant /= &a;
        match above.divided(&a, &b) {
            Some(quotient) => above = quotient,
            None => below.push(terms(&[-b, a], &BigInt::one())),
        }
    }
    let content = above.0.iter().fold(BigInt::ZERO, |common, it| common.gcd(it));
    let polynomial = Some(terms(&above.0, &content)).filter(|it| it != "1").unwrap_or_default();
    let (multiple, divisor) = BigRational::new(content, constant).into_raw();
    let above = product_text(&multiple.into(), &[&polynomial]);
    below.splice(0..0, (!divisor.is_one()).then(|| divisor.to_string()));
    match &below[..] {
        [] => above,
        [only] => format!("{above}/{only}"),
        _ => format!("{above}/({})", below.join("*")),
    }
}
