//! A program as Rhai code: `hide`, and a function for each kind of part that it uses.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};

use super::lists::{Attribute, Filter, Order, ranks};
use super::program::{Measure, Number, Pick, Program, Selection, Test, Total};
use crate::rules::Rules;

impl Program {
    /// The code that hides what this program does under `rules`.
    ///
    /// A sum counts the jokers from 1, as a suit of their own, whereas a script sees them with the rank
    /// 0. Stored scripts that read a joker's count from its rank are written without `count_jokers`.
    pub(crate) fn code(&self, rules: &Rules, count_jokers: bool) -> String {
        let deck = rules.deck();
        let first_joker = (count_jokers && deck.suits().is_some() && deck.jokers() > 0)
            .then(|| deck.len() - deck.jokers());
        let mut code = RhaiWriter { rules, first_joker, functions: BTreeMap::new() };
        let mut body = Vec::new();
        for case in &self.cases {
            let tests = case.when.iter().map(|&test| code.test(test));
            body.push(format!("if {} {{", tests.pad_using(1, |_| "true".into()).join(" && ")));
            body.extend(code.selection(&case.selection).iter().map(|line| format!("    {line}")));
            body.push("}".into());
        }
        body.extend(code.selection(&self.otherwise));
        let head = if rules.extra() > 1 { "hide(hand, value)" } else { "hide(hand)" };
        chain!([function(head, &body)], code.functions.into_values()).join("\n")
    }
}

fn function(head: &str, body: &[impl AsRef<str>]) -> String {
    let body = body.iter().map(|line| format!("    {}\n", line.as_ref())).join("");
    format!("fn {head} {{\n{body}}}\n")
}

/// An expression for the `attribute` of the card in `variable`.
fn kind(attribute: Attribute, variable: &str) -> String {
    match attribute {
        Attribute::Card => format!("{variable}.index"),
        Attribute::Suit => format!("{variable}.suit"),
        Attribute::Colour => format!("{variable}.red"),
        Attribute::Rank => format!("{variable}.rank"),
        Attribute::Parity => format!("{variable}.index % 2"),
    }
}

/// A writer of Rhai code. Each method gives an expression in `hand`.
struct RhaiWriter<'a> {
    rules: &'a Rules,
    /// The index from which the cards are jokers, if those need a rank.
    first_joker: Option<u32>,
    functions: BTreeMap<String, String>,
}

impl RhaiWriter<'_> {
    /// Defines the function with this `head`, and calls it with `arguments`.
    fn call(&mut self, head: &str, body: &[&str], arguments: &str) -> String {
        let name = head.split('(').next().unwrap_or(head);
        self.functions.insert(name.into(), function(head, body));
        format!("{name}({arguments})")
    }

    /// The rank of the card in `variable`, with the jokers counted from 1.
    fn rank(&mut self, variable: &str) -> String {
        let Some(first) = self.first_joker else { return format!("{variable}.rank") };
        let body =
            format!("if card.index < {first} {{ card.rank }} else {{ card.index - {first} + 1 }}");
        self.call("rank_of(card)", &[&body], variable)
    }

    /// The number of cards in `cards` that agree with `card` in the `attribute`.
    fn attribute(&mut self, attribute: Attribute, cards: &str) -> String {
        let [other, card] = ["other", "card"].map(|variable| kind(attribute, variable));
        let alike = format!("    if {other} == {card} {{ count += 1; }}");
        let body = ["let count = 0;", "for other in cards {", &alike, "}", "count"];
        let head = format!("count_{}(cards, card)", attribute.noun());
        self.call(&head, &body, &format!("{cards}, card"))
    }

    fn filter(&mut self, filter: Filter) -> String {
        let (name, attribute, among, passes) = match filter {
            Filter::All => return "hand".into(),
            Filter::Lowest => return "[hand[0]]".into(),
            Filter::Highest => return "[hand[-1]]".into(),
            Filter::ButLowest => return "hand.extract(1)".into(),
            Filter::ButHighest => return "hand.extract(0, hand.len() - 1)".into(),
            Filter::Shared(attribute) => ("sharing", attribute, "hand", "> 1"),
            Filter::Alone(attribute) => ("alone_in", attribute, "hand", "== 1"),
            Filter::Commonest(attribute) => ("commonest", attribute, "hand", "== most"),
            Filter::OneEach(attribute) => ("one_of_each", attribute, "kept", "== 0"),
        };
        let count = self.attribute(attribute, among);
        let most = format!("for card in hand {{ most = max(most, {count}); }}");
        let most =
            ["let most = 0;", &most].into_iter().filter(|_| filter == Filter::Commonest(attribute));
        let keep = format!("    if {count} {passes} {{ kept.push(card); }}");
        let body = chain!(most, ["let kept = [];", "for card in hand {", &keep, "}", "kept"]);
        self.call(&format!("{name}_{}(hand)", attribute.noun()), &body.collect_vec(), "hand")
    }

    /// The list `cards`, put in `order`.
    fn order(&mut self, order: Order, cards: &str) -> String {
        let deck = self.rules.deck();
        let (name, key) = match order {
            Order::Up => return cards.into(),
            Order::Down => {
                return self.call("reversed(cards)", &["cards.reverse();", "cards"], cards);
            }
            Order::By(Attribute::Colour) => ("colour", "if card.red { 1 } else { 0 }".into()),
            Order::By(attribute) => (attribute.noun(), kind(attribute, "card")),
            Order::Gap => ("gap", self.gap("gap", "card.index - other.index", deck.len(), "")),
            Order::SuitGap => {
                let among = "if other.suit == card.suit ";
                let difference = format!("{} - {}", self.rank("card"), self.rank("other"));
                ("suit_gap", self.gap("suit_gap", &difference, ranks(deck), among))
            }
        };
        let body = [
            "let keys = [];",
            "let list = [];",
            "for card in cards {",
            &format!("    let key = {key};"),
            "    let place = 0;",
            "    for other in keys { if other <= key { place += 1; } }",
            "    keys.push(key);",
            "    list.insert(place, card);",
            "}",
            "list",
        ];
        self.call(&format!("by_{name}(cards, hand)"), &body, &format!("{cards}, hand"))
    }

    /// The least `difference` round a `cycle`, up to `card` from another card of the hand.
    fn gap(&mut self, name: &str, difference: &str, cycle: u32, among: &str) -> String {
        let body = [
            &format!("let least = {cycle};"),
            "for other in without(hand, card) {",
            &format!("    let steps = ({difference} + {cycle}) % {cycle};"),
            &format!("    {among}{{ least = min(least, steps); }}"),
            "}",
            "least",
        ];
        self.without();
        self.call(&format!("{name}(card, hand)"), &body, "card, hand")
    }

    /// The hand less one copy of `card`.
    fn without(&mut self) -> String {
        let body = [
            "let place = 0;",
            "while hand[place].index != card.index { place += 1; }",
            "hand.remove(place);",
            "hand",
        ];
        self.call("without(hand, card)", &body, "hand, card")
    }

    fn total(&mut self, total: Total) -> String {
        let Total::Sum(measure, filter) = total else { return "value".into() };
        let (name, each) = match measure {
            Measure::Number => ("numbers", "card.index + 1".into()),
            Measure::Rank => ("ranks", self.rank("card")),
            Measure::Suit => ("suits", "card.suit".into()),
            Measure::Half => ("halves", "card.index / 2 + 1".into()),
        };
        let body = ["let sum = 0;", &format!("for card in cards {{ sum += {each}; }}"), "sum"];
        let cards = self.filter(filter);
        self.call(&format!("sum_of_{name}(cards)"), &body, &cards)
    }

    fn number(&mut self, number: Number) -> String {
        number.formula(["K * X", " + ", "(X) / K"], |total| self.total(total))
    }

    fn pick(&mut self, Pick(list, number): Pick) -> String {
        let parts = list.filters().map(|filter| {
            let cards = self.filter(filter);
            self.order(list.order, &cards)
        });
        let mut cards = parts.collect_vec().join(" + ");
        if list.may_be_empty(self.rules) {
            let all = self.order(list.order, "hand");
            let body = ["if cards.is_empty() { all } else { cards }"];
            cards = self.call("or_else(cards, all)", &body, &format!("{cards}, {all}"));
        }
        let arguments = format!("{cards}, {}", self.number(number));
        self.call("at(cards, position)", &["cards[position % cards.len()]"], &arguments)
    }

    fn test(&mut self, test: Test) -> String {
        match test {
            Test::Count(filter, count) => format!("{}.len() == {count}", self.filter(filter)),
            Test::Lands(pick, filter) => {
                let arguments = format!("{}, {}", self.pick(pick), self.filter(filter));
                let body = [&*format!("{} > 0", self.attribute(Attribute::Card, "cards"))];
                self.call("among(card, cards)", &body, &arguments)
            }
            Test::Below { number, modulus, bound } => {
                format!("({}) % {modulus} < {bound}", self.number(number))
            }
        }
    }

    /// The lines that return what `selection` hides.
    fn selection(&mut self, selection: &Selection) -> Vec<String> {
        let (first, hidden) = (self.pick(selection.first), self.rules.hidden());
        if hidden == 1 {
            return vec![format!("return {first};")];
        }
        let card = match selection.later {
            Some(later) => format!("if turn == 0 {{ {first} }} else {{ {} }}", self.pick(later)),
            None => first,
        };
        vec![
            "let hidden = [];".into(),
            format!("for turn in 0..{hidden} {{"),
            format!("    let card = {card};"),
            "    hidden.push(card);".into(),
            format!("    hand = {};", self.without()),
            "}".into(),
            "return hidden;".into(),
        ]
    }
}
