//! What shows that one deck works, or that it does not.

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::visit::EdgeRef;

use super::json::{Json, digits, line, list, object};
use crate::cards::Card;
use crate::decide::Limit;
use crate::decide::class_graph::ClassGraph;
use crate::decide::classes::{Classes, Shape};
use crate::decide::face_down::{least_bound, strategies};
use crate::decide::holding::{Holding, Repeat, Role};
use crate::decide::route::{Method, Route};
use crate::rules::{Heckler, Laid, Rules, ShownSet, Signal};
use crate::{Control, Error, Result};

/// That the lower end of `limit` works, unless that is no deck, and that none above the upper does.
pub(super) fn both_ends(route: &Route, limit: &Limit, control: &Control) -> Result<Vec<Json>> {
    let works = (*limit.lower() != BigUint::ZERO).then(|| works(route, limit.lower(), control));
    works.into_iter().chain([fails(route, &(limit.upper() + 1_u32), control)]).collect()
}

/// That the rules can always be won on `deck` cards.
pub(super) fn works(route: &Route, deck: &BigUint, control: &Control) -> Result<Json> {
    let rules = &route.rules;
    if route.method == Method::Classes {
        let code = code(rules, true, rules.at_best().is_none());
        return Ok(flow(&route.solve(deck, control)?, code));
    }
    let known = strategies(rules).into_iter().find(|known| known.deck >= *deck);
    let name = known.ok_or_else(|| Error::SelfCheck(format!("no method serves {rules}")))?.name;
    let is_file = name.ends_with(".strategy");
    let (kind, key) = if is_file { ("strategy", "file") } else { ("construction", "name") };
    Ok(object([("kind", line(kind)), ("deck", digits(deck)), (key, line(name))]))
}

/// That they cannot on `deck` cards, or on the smallest deck if that is too few to deal from.
pub(super) fn fails(route: &Route, deck: &BigUint, control: &Control) -> Result<Json> {
    if route.method == Method::Classes {
        let (at_best, deck) = (route.at_best(), deck.clone().max(route.smallest_deck().into()));
        let graph = at_best.as_ref().map_or(route, |it| &it.0).solve(&deck, control)?;
        return Ok(flow(&graph, code(&route.rules, at_best.is_none(), true)));
    }
    let argument = line(least_bound(&route.rules).name);
    Ok(object([("kind", line("bound")), ("deck", digits(deck)), ("argument", argument)]))
}

/// The answers that the part of a layout which a heckler disturbs can carry: rows that cannot be
/// confused, and the most that there can be. Either is left null if it is not the capacity in use.
pub(super) fn code(rules: &Rules, with_rows: bool, with_bound: bool) -> Json {
    let Some(code) = rules.code() else { return Json::Absent };
    let shown = (0..rules.shown() as u32).map(Card).collect_vec();
    let (set, turns) = (ShownSet::new(rules, &shown, None), rules.heckler() == Heckler::Turn);
    let number = |laid: &Laid| match laid.card() {
        Some(_) if turns => Some(laid.turn()),
        Some(card) => Some(card.index() + 1),
        None => (!turns).then_some(0),
    };
    let rows = code.words.iter().map(|&word| u64::from(word)).filter_map(|word| {
        let layout = if turns { set.compose(0, word) } else { set.compose(word, 0) }?;
        Some(layout.places().iter().filter_map(number).collect_vec())
    });
    let bound = with_bound.then(|| code.most.to_string());
    object([("code", line(with_rows.then(|| rows.collect_vec()))), ("bound", line(bound))])
}

fn flow(graph: &ClassGraph, code: Json) -> Json {
    let ClassGraph { classes, network, flow, .. } = graph;
    let first_message = classes.shapes.partition_point(Shape::is_hands);
    let mut lines = network.node_indices().zip(&classes.shapes).map(|(node, shape)| {
        let allows = shape.bundle.map_or(Json::Absent, |it| line(&classes.bundles[it].hidden));
        let size = digits(&network[node].size);
        let mut entries =
            vec![("class", suits(classes, shape)), ("allows", allows), ("size", size)];
        if shape.is_hands() {
            let amounts =
                network.edges(node).map(|it| (it.target(), &flow.amounts[it.id().index()]));
            let used = amounts.filter(|(_, amount)| **amount != BigUint::ZERO).sorted();
            let used = used.map(|(to, amount)| line((to.index() - first_message, digits(amount))));
            entries.extend([("flow", list(used)), ("cut", line(flow.closed[node.index()]))]);
        }
        line(object(entries))
    });
    // A user's table of views takes the place of a heckler.
    let coded = if classes.rules.heckler() == Heckler::None { "views" } else { "heckler" };
    object([
        ("kind", line("flow")),
        ("deck", digits(graph.deck())),
        (coded, code),
        ("hands", list(lines.by_ref().take(first_message))),
        ("messages", list(lines)),
    ])
}

/// The suits in use, with the one that leads, or that holds the audience's pick, first.
fn suits(Classes { rules, holdings, .. }: &Classes, shape: &Shape) -> Json {
    let deck = rules.deck();
    let plain = (deck.size() - deck.jokers()) / deck.suits().unwrap_or(1);
    let suit = |holding: &Holding| {
        let kind = &holdings.kinds[holding.kind];
        let suit = match kind.role {
            _ if rules.rule().is_some() => line(holding.kind),
            Role::Suits if kind.values > plain => line("long"),
            Role::Suits => line("plain"),
            Role::Jokers => line("jokers"),
            Role::Pool if rules.signal() == Signal::Suit => line("rest"),
            Role::Pool => line("deck"),
        };
        let each = |cards: fn(&Repeat) -> usize| {
            line(holding.repeats.iter().flat_map(|r| vec![cards(r); r.values]).collect_vec())
        };
        let picked = if holding.has_pick() { each(|repeat| repeat.picked) } else { Json::Absent };
        object([("suit", suit), ("held", each(|repeat| repeat.held)), ("picked", picked)])
    };
    let held = shape.holdings().flat_map(|(holding, suits)| vec![&holdings.list[holding]; suits]);
    list(held.sorted_by_key(|holding| !holding.has_pick()).map(suit))
}
