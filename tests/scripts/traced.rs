//! Random scripts, as cardtrick traces them, against Rhai's own interpreter and a plain matching.

use std::collections::BTreeMap;

use cardtrick::cards::Card;
use cardtrick::decide::decide;
use cardtrick::petgraph::algo::maximum_matching;
use cardtrick::petgraph::graph::UnGraph;
use cardtrick::rules::{Percept, Play, Rules};
use cardtrick::script::Script;
use cardtrick::solve::{Settings, solve};
use cardtrick::{Control, rules::RulesBuilder};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rhai::{AST, Array, Dynamic, Engine, Map, Scope};

/// Writes random expressions in some `fields` of some `cards`.
struct Writer {
    random: ChaCha8Rng,
    cards: Vec<&'static str>,
    fields: &'static [&'static str],
}

impl Writer {
    fn new(seed: u64, cards: &[&'static str]) -> Self {
        let fields: [&[&str]; 4] =
            [&["suit"], &["rank"], &["suit", "rank"], &["suit", "rank", "index", "turn"]];
        Self {
            random: ChaCha8Rng::seed_from_u64(seed),
            cards: cards.into(),
            fields: fields[seed as usize % 4],
        }
    }

    fn pick(&mut self, words: &[&'static str]) -> &'static str {
        words.choose(&mut self.random).unwrap()
    }

    fn number(&mut self, depth: u32) -> String {
        let (card, field) = (self.pick(&self.cards.clone()), self.pick(self.fields));
        if depth == 0 {
            return format!("{card}.{field}");
        }
        let (a, b) = (self.number(depth - 1), self.number(depth - 1));
        let constant = self.random.random_range(1..5);
        match self.random.random_range(0..13) {
            0 | 1 => format!("({a} {} {b})", self.pick(&["+", "-", "*"])),
            2 => format!("(({a} - {b}) {} {constant})", self.pick(&["%", "/", "&"])),
            3 => format!("abs({a} - {constant})"),
            4 => format!("{}({a}, {b})", self.pick(&["min", "max"])),
            5 => format!("(if {} {{ {a} }} else {{ {constant} }})", self.truth(depth - 1)),
            6 => format!("[3, 1, 4, 1][abs({a}) % 4]"),
            7 => format!("filter(shown + [], |c| c.{field} > {a}).len()"),
            8 => format!("(switch {a} {{ 0 => 2, 1 | 2 => {b}, _ => 0 }})"),
            9 => format!("(abs({a}) {} {b})", self.pick(&["&", "|", "^"])),
            10 => format!("({a} ** 2 + (1 << abs({b}) % 5))"),
            11 => format!("({{ let list = [{a}, {b}, {constant}]; list.sort(); list[1] }})"),
            _ => a,
        }
    }

    fn truth(&mut self, depth: u32) -> String {
        let (a, b, field) = (self.number(depth), self.number(0), self.pick(self.fields));
        let compare = self.pick(&["==", "!=", "<", "<=", ">", ">="]);
        match self.random.random_range(0..if depth == 0 { 2 } else { 6 }) {
            0 => format!("{a} {compare} {b}"),
            1 => format!("{a} in [1, 2]"),
            2 => {
                format!("{}(shown + [], |c| c.{field} {compare} {b})", self.pick(&["all", "some"]))
            }
            3 => format!("!({})", self.truth(depth - 1)),
            _ => format!(
                "({a} {compare} {b}) {} ({})",
                self.pick(&["&&", "||", "!="]),
                self.truth(depth - 1)
            ),
        }
    }
}

/// A script in a bare engine, whose cards are maps of plain numbers.
struct Interpreter(Engine, AST);

impl Interpreter {
    fn new(text: &str) -> Self {
        let mut engine = Engine::new();
        engine.set_max_expr_depths(0, 0);
        let tree = engine.compile(text).unwrap();
        Self(engine, tree)
    }

    /// The shown and the hidden cards of `play`.
    fn cards(rules: &Rules, play: &Play) -> (Array, Array) {
        let card = |card: Card, turn: u32| {
            let (suit, rank) = (rules.deck().suit(card), rules.deck().rank(card) + 1);
            let fields = [("suit", suit), ("rank", rank), ("index", card.index()), ("turn", turn)];
            Dynamic::from(Map::from(fields.map(|(name, it)| (name.into(), i64::from(it).into()))))
        };
        let shown = play.message().places().iter().map(|it| card(it.card().unwrap(), it.turn()));
        (shown.collect(), play.hidden().iter().map(|&it| card(it, 0)).collect())
    }

    fn call<T: Clone + 'static>(&self, name: &str, arguments: impl rhai::FuncArgs) -> T {
        self.0.call_fn(&mut Scope::new(), &self.1, name, arguments).unwrap()
    }
}

fn game(seed: u64) -> RulesBuilder {
    let rules = Rules::builder().hand(3);
    match seed % 3 {
        0 => rules.deck(12).suits(4),
        1 => rules.deck(9).suits(3),
        _ => rules.deck(8).suits(2).orientations(2),
    }
}

fn under(text: &str, seed: u64) -> Rules {
    game(seed).rule(Script::new("random.rhai", text).unwrap().rule().unwrap()).build().unwrap()
}

#[test]
fn a_traced_constraint_allows_and_wins_what_the_interpreter_does() {
    let mut partial = 0;
    for seed in 0..96 {
        let body = Writer::new(seed, &["shown[0]", "shown[1]", "hidden[0]"]).truth(2);
        let text = format!("fn legal(shown, hidden) {{ {body} }}");
        let (plain, rules) = (game(seed).build().unwrap(), under(&text, seed));
        let interpreter = Interpreter::new(&text);
        let (mut graph, mut messages) = (UnGraph::<(), ()>::default(), BTreeMap::new());
        for situation in plain.situations().unwrap() {
            let hand = graph.add_node(());
            for play in plain.plays(&situation).map(Result::unwrap) {
                let is_legal: bool = interpreter.call("legal", Interpreter::cards(&plain, &play));
                assert_eq!(
                    rules.violation(&situation, &play).unwrap().is_none(),
                    is_legal,
                    "{text}"
                );
                if is_legal {
                    let message = messages.entry(play.message().clone());
                    let message = *message.or_insert_with(|| graph.add_node(()));
                    graph.add_edge(hand, message, ());
                }
            }
        }
        let (best, control) = (maximum_matching(&graph).len() as u64, &Control::default());
        let decision = decide(&under(&text, seed), control).unwrap();
        assert_eq!(decision.matched(), Some(&best.into()), "{text}");
        let (_, outcome) = solve(&under(&text, seed), &Settings::default(), control).unwrap();
        assert_eq!(outcome.replay.wins(), best, "{text}");
        partial += usize::from((1..outcome.replay.hands()).contains(&best));
    }
    assert!(partial > 20, "only {partial} scripts win some hands and lose some");
}

#[track_caller]
fn assert_sees_as_the_interpreter(numbers: &str, seed: u64) {
    let text = format!("fn seen(shown) {{ [{numbers}] }}");
    let (rules, interpreter) = (under(&text, seed), Interpreter::new(&text));
    let situations = rules.situations().unwrap().collect_vec();
    for play in situations.iter().flat_map(|it| rules.plays(it)).map(Result::unwrap) {
        let seen: Array = interpreter.call("seen", (Interpreter::cards(&rules, &play).0,));
        let seen = seen.iter().map(|it| Percept::Number(it.as_int().unwrap())).collect();
        assert_eq!(rules.percepts(play.message()).unwrap(), [Percept::List(seen)], "{text}");
    }
}

#[test]
fn a_traced_view_is_what_the_interpreter_gives() {
    for seed in 0..60 {
        let mut writer = Writer::new(seed, &["shown[0]", "shown[1]"]);
        let numbers = format!("{}, {}", writer.number(2), writer.number(1));
        assert_sees_as_the_interpreter(&numbers, seed);
    }
}

#[test]
fn the_sign_of_a_difference_is_traced_on_either_side_of_zero() {
    let difference = "(shown[0].rank + shown[1].suit) - shown[1].rank";
    for sign in ["==", "!=", "<", "<=", ">", ">="] {
        let tests = [format!("{difference} {sign} 0"), format!("0 {sign} {difference}")];
        let numbers = tests.iter().map(|test| format!("if {test} {{ 1 }} else {{ 0 }}")).join(", ");
        assert_sees_as_the_interpreter(&numbers, 1);
    }
}
