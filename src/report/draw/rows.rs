//! Hands and messages as two rows of boxes, which run along the longer side of the picture.

use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};

use super::canvas::*;

/// The most of the distance between the outer edges of the rows that one of them may take.
const DEPTH: f64 = 0.39;

/// A bipartite graph as it is to look. The bold edges are its matching.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) hands: Vec<Styled>,
    pub(super) messages: Vec<Styled>,
    pub(super) edges: Vec<(usize, usize, Styled)>,
    /// The hands of a Hall violator, which lie first, as do the orange messages.
    pub(super) violator: Vec<usize>,
}

impl Rows {
    /// Adds a hand. One that is lost is a hollow box with a heavy orange outline.
    pub(super) fn add_hand(&mut self, label: String, tone: Tone, is_lost: bool) {
        let tone = if is_lost { Tone { fill: WHITE, ..ORANGE } } else { tone };
        self.hands.push(Styled { label, tone, bold: is_lost });
    }

    /// Adds an edge from the hand that was added last.
    pub(super) fn add_edge(&mut self, message: usize, tone: Tone, bold: bool) {
        let edge = Styled { label: String::new(), tone, bold };
        self.edges.push((self.hands.len() - 1, message, edge));
    }

    pub(super) fn into_graph(self) -> DiGraph<Styled, Styled> {
        let (mut graph, hands) = (DiGraph::new(), self.hands.len());
        for vertex in self.hands.into_iter().chain(self.messages) {
            graph.add_node(vertex);
        }
        for (hand, message, edge) in self.edges {
            graph.add_edge(NodeIndex::new(hand), NodeIndex::new(hands + message), edge);
        }
        graph
    }

    /// Draws the graph in a box of that `extent`, which starts at the margin and the height `top`.
    pub(super) fn draw(&self, canvas: &mut Canvas, top: f64, extent: Point) {
        let (size, hands, messages) = (canvas.size(), &self.hands, &self.messages);
        // A place is given by how far it is along the rows, and how far across from the hands.
        let turned = |(x, y): Point| if size.is_upright() { (y, x) } else { (x, y) };
        let point = |place| (size.margin + turned(place).0, top + turned(place).1);
        let (length, breadth) = turned(extent);
        let pitch = |vertices: &[Styled]| length / vertices.len().max(1) as f64;
        let style = |all| LabelStyle::new(all, turned((0.9 * pitch(all), DEPTH * breadth)), size);
        let (hand_style, message_style) = (style(hands), style(messages));
        let (start, end) = (turned(hand_style.size).1, breadth - turned(message_style.size).1);

        let first = spread(hands.len(), length, |hand| (!self.violator.contains(hand), *hand));
        let second = spread(messages.len(), length, |&message| self.wanted_place(message, &first));
        let weight = (pitch(hands).min(pitch(messages)) / 9.0).clamp(2.4, 5.0);
        let lines = self.edges.iter().map(|(hand, message, edge)| {
            let ends = (point((first[*hand], start)), point((second[*message], end)));
            ((edge.bold, edge.tone.line), format!("M{}L{}", at(ends.0), at(ends.1)))
        });
        // The matching lies on top of the other edges.
        for ((bold, colour), lines) in lines.into_group_map().into_iter().sorted() {
            canvas.stroke(&lines.concat(), colour, if bold { weight } else { 0.3 * weight });
        }
        for (vertex, &along) in hands.iter().zip(&first) {
            hand_style.draw(canvas, point((along, start / 2.0)), vertex);
        }
        for (vertex, &along) in messages.iter().zip(&second) {
            message_style.draw(canvas, point((along, (end + breadth) / 2.0)), vertex);
        }
    }

    /// A message in use lies as near its hand as can be, given the `places` of the hands, so that
    /// the matching reads as a table in front of the other edges.
    fn wanted_place(&self, message: usize, places: &[f64]) -> (bool, usize) {
        let near =
            self.edges.iter().filter(|edge| edge.1 == message).max_set_by_key(|it| it.2.bold);
        let place = near.iter().map(|edge| places[edge.0]).sum::<f64>() / near.len() as f64;
        (self.messages[message].tone != ORANGE, place as usize)
    }
}

/// The places of so many `vertices` when they lie evenly along a `length`, in the order of `key`.
fn spread(vertices: usize, length: f64, key: impl Fn(&usize) -> (bool, usize)) -> Vec<f64> {
    let mut places = vec![0.0; vertices];
    for (nth, vertex) in (0..vertices).sorted_by_cached_key(key).enumerate() {
        places[vertex] = (nth as f64 + 0.5) * length / vertices as f64;
    }
    places
}

/// The box and the type that all vertices of one row share.
struct LabelStyle {
    size: Point,
    font: Font,
    /// Whether each card has a line of its own, for lack of width.
    is_stacked: bool,
}

impl LabelStyle {
    /// The style in which each of the `vertices` fits in a box of that width and height.
    fn new(vertices: &[Styled], (width, height): Point, size: Size) -> Self {
        let [in_line, stacked] = [false, true].map(|is_stacked| {
            let (mut widest, mut deepest, unit) = (0.0_f64, 0.0_f64, Font::new(1.0, INK));
            for lines in vertices.iter().map(|vertex| lines(vertex, is_stacked)) {
                widest = lines.iter().map(|line| unit.width(line)).fold(widest, f64::max);
                deepest = deepest.max(1.2 * lines.len() as f64);
            }
            // Digits and capitals are lower than a line, so a tight box may be too.
            let em =
                size.largest.min(width / (widest + 0.2)).min(height / (deepest - 0.12).max(1.0));
            let size = (width.min(em * (widest + 0.8)), height.min(em * (deepest + 0.4)));
            Self { size, font: Font::new(em, INK).centred(), is_stacked }
        });
        if in_line.font.size >= stacked.font.size.min(0.9 * size.text) { in_line } else { stacked }
    }

    fn draw(&self, canvas: &mut Canvas, (x, y): Point, vertex: &Styled) {
        canvas.frame_about((x, y), self.size, vertex.tone, if vertex.bold { 3.0 } else { 1.2 });
        let lines = lines(vertex, self.is_stacked);
        for (nth, line) in lines.iter().enumerate() {
            let offset = nth as f64 - (lines.len() - 1) as f64 / 2.0;
            canvas.text((x, y + 1.2 * self.font.size * offset), line, self.font);
        }
    }
}

fn lines(vertex: &Styled, is_stacked: bool) -> Vec<&str> {
    vertex.label.split(|letter| is_stacked && letter == ' ').collect()
}
