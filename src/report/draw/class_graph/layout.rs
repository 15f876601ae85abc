//! Classes as boxes, hands on the left and messages on the right, with the flows as bands between.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use petgraph::Incoming;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::words::{Classes, raised, remainder, short, tone};
use crate::combinatorics::ratio;
use crate::draw::canvas::*;

/// The space inside the edge of a box, and the least between two boxes, in sizes of the type.
const INSET: f64 = 0.35;
const GAP: f64 = 0.45;

/// The box of one class.
struct ClassBox {
    lines: Vec<(String, Font)>,
    /// The flows that leave it. Their amounts stand at its right edge.
    flows: Vec<(NodeIndex, BigUint)>,
    /// The width that is left for the `lines`.
    text_width: f64,
    top: f64,
    height: f64,
}

impl ClassBox {
    fn new(graph: &Classes, node: NodeIndex, width: f64, font: Font) -> Self {
        let (class, inner) = (&graph[node], width - 3.0 * INSET * font.size);
        let flows = graph.edges(node).filter(|edge| !edge.weight().is_zero());
        let flows = flows.map(|edge| (edge.target(), edge.weight().clone())).collect_vec();
        let amounts = flows.iter().map(|(_, flow)| font.width(&short(flow))).fold(0.0, f64::max);
        // The amounts stand beside the text if that leaves it a fair line, and otherwise under it.
        let is_beside = inner - amounts >= 17.0 * font.size;
        let text_width = if is_beside { inner - amounts } else { inner };

        let size = short(&class.size);
        let product = format!("{} = {size}", raised(&class.product)).replace("= ≈", "≈ ");
        let has_product =
            class.product.contains(['·', 'C', '^']) && font.width(&product) <= text_width;
        let rest = Font {
            bold: class.is_hands && class.used < class.size,
            colour: tone(class).line,
            ..font
        };
        let label = font.bold().wrap(&class.label, text_width).into_iter();
        let mut lines = label.map(|line| (line, font.bold())).collect_vec();
        lines.push((if has_product { product } else { size }, font));
        lines.push((remainder(class, short), rest));
        let count =
            if is_beside { lines.len().max(flows.len()) } else { lines.len() + flows.len() };
        let height = count as f64 * font.leading() + 2.0 * INSET * font.size;
        Self { lines, flows, text_width, top: 0.0, height }
    }
}

/// Draws `graph` so as to leave space for the `key`, and gives the height at which it ends.
pub(super) fn draw(canvas: &mut Canvas, graph: &Classes, key: &str) -> f64 {
    let size = canvas.size();
    let (top, width) = (size.top() + 1.4 * size.text, (0.432 * size.inner()).min(590.0));
    let available = size.height - top - canvas.key_height(key);
    let sides = [true, false].map(|is_hands| in_order(graph, is_hands));
    let total = |boxes: &[ClassBox], side: &[NodeIndex], font: Font| -> f64 {
        side.iter().map(|node| boxes[node.index()].height + GAP * font.size).sum()
    };
    let mut font = Font::new(size.largest, INK);
    let (mut boxes, height) = loop {
        let boxes =
            graph.node_indices().map(|it| ClassBox::new(graph, it, width, font)).collect_vec();
        let height = total(&boxes, &sides[0], font).max(total(&boxes, &sides[1], font));
        if height <= available || font.size <= size.least {
            break (boxes, if size.is_print { height } else { height.max(available) });
        }
        font.size -= 1.0;
    };

    let lefts = [size.margin, size.width - size.margin - width];
    for ((side, left), noun) in sides.iter().zip(lefts).zip(["hand", "message"]) {
        let gap = GAP * font.size + (height - total(&boxes, side, font)) / side.len() as f64;
        let mut y = top + if side.is_empty() { 0.0 } else { gap / 2.0 };
        let members: BigUint = side.iter().map(|&node| &graph[node].size).sum();
        let text = format!("{} {noun}{}", short(&members), if members.is_one() { "" } else { "s" });
        // A count of fifteen digits is wider than a narrow box, and may reach into the middle.
        let caption = canvas.caption().fitting(&text, size.inner() / 2.0 - 2.0);
        let x = left.min(size.width - size.margin - caption.width(&text));
        canvas.text((x, y - size.text), &text, caption);
        for &node in side {
            let class = &mut boxes[node.index()];
            (class.top, y) = (y, y + class.height + gap);
            canvas.frame((left, class.top), (width, class.height), tone(&graph[node]), 1.5);
            for (nth, (line, style)) in class.lines.iter().enumerate() {
                let y = class.top + INSET * font.size + (nth as f64 + 0.5) * font.leading();
                let x = left + 1.5 * INSET * font.size;
                canvas.text((x, y), line, style.fitting(line, class.text_width));
            }
        }
    }
    draw_flows(canvas, graph, &boxes, (lefts[0] + width, lefts[1]), font);
    top + height
}

/// The classes of one side, with those of the cut first. A class of messages lies level with the
/// hands that it serves, so that few flows cross.
fn in_order(graph: &Classes, is_hands: bool) -> Vec<NodeIndex> {
    let level = |node: &NodeIndex| {
        let senders = graph.edges_directed(*node, Incoming).filter(|edge| !edge.weight().is_zero());
        let senders = senders.map(|edge| edge.source().index()).collect_vec();
        let mean = (100 * senders.iter().sum::<usize>()).checked_div(senders.len());
        (!graph[*node].in_cut, mean.unwrap_or(usize::MAX))
    };
    let side = graph.node_indices().filter(|&node| graph[node].is_hands == is_hands);
    side.sorted_by_cached_key(level).collect()
}

/// Draws the edges between the boxes of hands, which end at `start`, and those that begin at `end`.
fn draw_flows(
    canvas: &mut Canvas,
    graph: &Classes,
    boxes: &[ClassBox],
    (start, end): Point,
    font: Font,
) {
    let curve = |from: f64, to: f64| {
        let bend = (start + end) / 2.0;
        format!("M{}C{} {} {}", at((start, from)), at((bend, from)), at((bend, to)), at((end, to)))
    };
    let level =
        |node: NodeIndex, share: f64| boxes[node.index()].top + boxes[node.index()].height * share;
    for edge in graph.edge_references().filter(|edge| edge.weight().is_zero()) {
        canvas.stroke(&curve(level(edge.source(), 0.5), level(edge.target(), 0.5)), FAINT, 1.3);
    }
    let largest = graph.edge_weights().max().cloned().unwrap_or_default();
    for (source, from) in graph.node_indices().zip(boxes) {
        for (target, flow) in &from.flows {
            // The flows of a box are in the order of their other ends, at the start and at the end.
            let to = &boxes[target.index()];
            let below = from.flows.iter().filter(|(it, _)| boxes[it.index()].top > to.top).count();
            let y = level(source, 1.0) - INSET * font.size - (below as f64 + 0.5) * font.leading();
            let senders = boxes.iter().filter(|it| it.flows.iter().any(|flow| flow.0 == *target));
            let above = senders.clone().filter(|sender| sender.top < from.top).count();
            let arrival = level(*target, (above as f64 + 0.5) / senders.count() as f64);
            let share = ratio(flow.clone(), largest.clone()).to_f64().unwrap_or(1.0);
            let width = 2.2 + share * (end - start) / 22.0;
            canvas.stroke(&curve(y, arrival), tone(&graph[source]).line, width);
            canvas.text((start - INSET * font.size, y), &short(flow), font.flush_right());
        }
    }
}
