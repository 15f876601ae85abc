//! A user's variant that is solved on classes, as a table that a checker can work from.

use itertools::Itertools;
use serde_json::{Value, json};

use super::json::{Json, line, list, object};
use crate::cards::{Card, Notation};
use crate::decide::route::Route;
use crate::decide::suited::for_each_order;
use crate::rules::{Cards, Laid, Percept, Play, Reads, Rules, ShownSet};
use crate::{Control, Result};

/// What any functions of the user's do with a hand of the size in `rules`, which `route` solves on
/// classes. An order that is not listed is illegal.
pub(super) fn table(rules: &Rules, route: &Route, control: &Control) -> Result<Option<Json>> {
    let rows = match (rules.rule(), route.rules.rule()) {
        (None, _) => return Ok(None),
        // The route has kept a constraint that reads only suits.
        (_, Some(_)) => {
            let mut rows = Vec::new();
            for_each_order(rules, control, |shown, hidden| rows.push(line((shown, hidden))))?;
            ("legal", list(rows))
        }
        (_, None) => ("views", views(rules, control)?),
    };
    Ok(Some(object([("hand", line(rules.hand())), rows])))
}

/// Each order of the shown cards, which are numbered from 1 for the lowest, with its views.
fn views(rules: &Rules, control: &Control) -> Result<Json> {
    // New trees, so that what they have read is what these orders make them read.
    let rules = &rules.with_rule(rules.rule());
    let (plain, notation) = (rules.with_rule(None), Notation::new(rules.deck()));
    let hand: Cards = (0..rules.hand() as u32).map(Card).collect();
    let (shown, hidden) = hand.split_at(rules.shown());
    let (set, mut rows) = (ShownSet::new(&plain, shown, None), Vec::new());
    control.begin("tabulating the rule", set.arrangements());
    for message in (0..set.arrangements()).filter_map(|order| set.compose(order, 0)) {
        control.advance(1)?;
        let play = Play { hidden: hidden.iter().copied().collect(), message };
        if !rules.allows(&play)? {
            continue;
        }
        let order = play.message.cards().map(|card| card.index() + 1).collect_vec();
        let views = rules.percepts(&play.message)?;
        let has_indices = Reads::GIVES_INDEX.is_within(rules.reads());
        let views = views.iter().map(|it| written(it, shown, has_indices, &notation));
        rows.push(line((order, views.collect_vec())));
    }
    Ok(list(rows))
}

/// A view as JSON: a shown card is its number, a list is a list, and anything else is text. If the
/// variant `has_indices`, each number in a view is the index of a shown card, and is marked as such.
fn written(view: &Percept, shown: &[Card], has_indices: bool, notation: &Notation) -> Value {
    let is_shown = |card: &Card| *view == Percept::Card(Laid::up(*card));
    match (view, shown.iter().position(is_shown)) {
        (_, Some(place)) => json!(place + 1),
        (Percept::Number(index), _) if has_indices => json!(["index", index + 1]),
        (Percept::List(parts), _) => {
            parts.iter().map(|part| written(part, shown, has_indices, notation)).collect()
        }
        _ => json!(view.to_typed_text(notation)),
    }
}
