//! The proof that a traced constraint treats two places of a layout alike.
//!
//! Take the tests of a tree as independent variables, and let T' be the tree T with two slots
//! exchanged in every test. If any two paths of T and T' that agree on the tests they share end in the
//! same result, the exchange changes no result on any cards. A branch that no cards have taken yet
//! could end in anything, so the proof then fails, which only costs time.

use itertools::Itertools;

use super::reply::{Form, Percept};
use super::term::{Field, Formula, Operator, Step};
use super::tree::{Link, Node, Tree};

/// The most nodes that one proof may visit.
const MAX_STEPS: u32 = 200_000;

/// A formula in which the operands of each commutative operator are sorted, and chains are flattened.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Normal {
    Constant(i64),
    Field(u8, Field),
    Apply(Operator, Vec<Normal>),
}

impl Normal {
    /// `formula` with the two slots of `exchange` exchanged.
    fn of(formula: &Formula, [a, b]: [u8; 2]) -> Self {
        let mut values = Vec::new();
        for step in &*formula.0 {
            let value = match *step {
                Step::Constant(value) => Self::Constant(value),
                Step::Field(slot, field) if slot == a => Self::Field(b, field),
                Step::Field(slot, field) if slot == b => Self::Field(a, field),
                Step::Field(slot, field) => Self::Field(slot, field),
                Step::Apply(operator) => Self::apply(operator, values.split_off(values.len() - 2)),
            };
            values.push(value);
        }
        values.swap_remove(0)
    }

    fn apply(operator: Operator, operands: Vec<Self>) -> Self {
        use Operator::*;
        let is_associative = matches!(operator, Add | Multiply | Min | Max | And | Or | Xor);
        let flattened = operands.into_iter().flat_map(|operand| match operand {
            Self::Apply(inner, operands) if is_associative && inner == operator => operands,
            operand => vec![operand],
        });
        let mut operands = flattened.collect_vec();
        if is_associative || matches!(operator, Equal | Distance) {
            operands.sort_unstable();
        }
        Self::Apply(operator, operands)
    }
}

struct Proof<'a> {
    root: &'a Link,
    exchange: [u8; 2],
    /// The tests on the current paths, with their values.
    assumed: Vec<(Normal, i64)>,
    steps: u32,
}

impl Proof<'_> {
    /// Whether the two trees agree below `link`. It is a link of T until a path there has ended in a
    /// `result`, and from then on a link of T'.
    fn agrees(&mut self, link: &Link, result: Option<bool>) -> bool {
        self.steps += 1;
        match link.get().map(Box::as_ref).filter(|_| self.steps <= MAX_STEPS) {
            Some(&Node::Leaf(Form::Constant(Percept::Truth(truth)))) => match result {
                None => self.agrees(self.root, Some(truth)),
                Some(result) => result == truth,
            },
            Some(Node::Concrete(_, next)) => self.agrees(next, result),
            Some(Node::Test(test, branches)) => {
                let exchange = if result.is_some() { self.exchange } else { [0, 0] };
                let normal = Normal::of(&test.formula, exchange);
                let mut branches = branches.iter().zip(test.least..);
                if let Some(&(_, known)) = self.assumed.iter().find(|it| it.0 == normal) {
                    let taken = branches.find(|&(_, value)| value == known);
                    return taken.is_some_and(|(next, _)| self.agrees(next, result));
                }
                let depth = self.assumed.len();
                self.assumed.push((normal, 0));
                let all = branches.all(|(next, value)| {
                    self.assumed[depth].1 = value;
                    self.agrees(next, result)
                });
                self.assumed.pop();
                all
            }
            _ => false,
        }
    }
}

impl Tree {
    /// Whether it is proved that exchanging the cards in slots `a` and `b` never changes the truth value
    /// that the function gives.
    pub(super) fn is_symmetric(&self, a: usize, b: usize) -> bool {
        let (root, exchange) = (&self.root, [a as u8, b as u8]);
        Proof { root, exchange, assumed: Vec::new(), steps: 0 }.agrees(root, None)
    }
}

#[cfg(feature = "script")]
#[cfg(test)]
mod tests {
    use crate::rules::Rules;
    use crate::script::Script;

    #[test]
    fn the_places_that_a_constraint_treats_alike_are_found_and_no_others() {
        for (body, alike) in [
            ("shown.all(|c| c.suit != hidden[0].suit || c.rank < hidden[0].rank)", [0, 0, 0]),
            ("shown.some(|c| c < hidden[0])", [0, 0, 0]),
            ("(shown[0].rank + shown[1].rank + shown[2].rank) % 2 == 0", [0, 0, 0]),
            ("shown[0].rank < hidden[0].rank", [0, 1, 1]),
            ("shown[0].suit == shown[2].suit", [0, 1, 0]),
            ("shown[0].rank - shown[1].rank == 1", [0, 1, 2]),
            ("shown[0] < shown[1] && shown[2].rank > 1", [0, 1, 2]),
        ] {
            let script = Script::new("s", &format!("fn legal(shown, hidden) {{ {body} }}"));
            let rules =
                Rules::builder().deck(10).suits(2).hand(4).rule(script.unwrap().rule().unwrap());
            let rules = rules.build().unwrap();
            assert_eq!(rules.alike_places(), [0, 1, 2], "nothing is proved before any call");
            rules.situations().unwrap().for_each(|it| _ = rules.plays(&it).count());
            assert_eq!(rules.alike_places(), alike, "{body}");
        }
    }
}
