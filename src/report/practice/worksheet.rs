//! A drill on paper: the questions on one page and the answers on another.

use itertools::Itertools;
use num_bigint::BigUint;

use super::Drill;
use super::drill::Solution;
use crate::output::latex_text;
use crate::words::numbered;
use crate::{Control, Result};

const BLANK: &str = "________________________\n";
/// The memory that a question takes, generously, with its answer and any working.
const BYTES_PER_ROUND: usize = 4096;

/// One of the two parts of a worksheet.
pub(crate) enum Page {
    Questions,
    Answers,
}

/// A question with its solution.
type Round = (String, Solution);

/// The next `rounds` of `drill`. With `working`, the answers show their steps.
pub(crate) fn deal(
    drill: &mut Drill,
    rounds: usize,
    working: bool,
    control: &Control,
) -> Result<Vec<Round>> {
    let bytes = BigUint::from(rounds) * BYTES_PER_ROUND;
    control.limits().check_memory("the worksheet", &bytes, "ask for fewer ‹rounds›")?;
    control.begin("dealing", rounds as u64);
    let round = |_| {
        control.advance(1)?;
        let question = drill.question()?;
        let mut solution = drill.solution(&question)?;
        solution.working.retain(|_| working);
        Ok((question.text, solution))
    };
    (0..rounds).map(round).collect()
}

/// `pages` as plain text, for a fixed-width font. A form feed starts a new page.
pub(crate) fn text(heading: &str, task: &str, rounds: &[Round], pages: &[Page]) -> String {
    let digits = rounds.len().to_string().len();
    let width = rounds.iter().map(|(question, _)| question.len()).max().unwrap_or(0);
    let entries = |end: &dyn Fn(&Solution) -> String, between| {
        let entry = |((question, solution), number): (&Round, usize)| {
            format!("{number:>digits$}.  {question:width$}   {}", end(solution))
        };
        rounds.iter().zip(1..).map(entry).join(between)
    };
    let answer = |it: &Solution| format!("{}\n{}", it.reply, numbered(&it.working, digits + 3));
    let page = |page: &Page| match page {
        Page::Questions => {
            format!("Worksheet\n{heading}\n{task}\n\n{}", entries(&|_| BLANK.into(), "\n"))
        }
        Page::Answers => format!("Answer key\n{heading}\n{}", entries(&answer, "")),
    };
    pages.iter().map(page).join("\x0c\n")
}

/// `pages` as a whole LaTeX document, which needs no package.
pub(crate) fn latex(heading: &str, task: &str, rounds: &[Round], pages: &[Page]) -> String {
    let heading = heading.lines().map(latex_text).join("\n\n\\noindent ");
    let section = |title: &str, lead: &str, end: &dyn Fn(&Solution) -> String| {
        let item = |(question, it): &Round| format!("{} \\quad {}", latex_text(question), end(it));
        let (lead, items) = (latex_text(lead), list(rounds.iter().map(item)));
        format!("\\section*{{{title}}}\n{heading}\n\n\\medskip\\noindent {lead}{items}\n")
    };
    let answer = |it: &Solution| {
        let steps = it.working.iter().map(|step| latex_text(step.text()));
        format!("\\textbf{{{}}}{}", latex_text(&it.reply), list(steps))
    };
    let page = |page: &Page| match page {
        Page::Questions => {
            section("Worksheet", &task.replace('`', ""), &|_| r"\hrulefill\bigskip".into())
        }
        Page::Answers => section("Answer key", "", &answer),
    };
    // The steps are numbered as the drill numbers them.
    format!(
        "\\documentclass{{article}}\n\\renewcommand{{\\labelenumii}}{{(\\arabic{{enumii}})}}\n\
         \\renewcommand{{\\theenumii}}{{\\arabic{{enumii}}}}\n\\raggedright\n\
         \\begin{{document}}\n{}\\end{{document}}\n",
        pages.iter().map(page).join("\\newpage\n")
    )
}

/// A numbered list on lines of its own, or nothing if there are no `items`.
fn list(items: impl Iterator<Item = String>) -> String {
    // The braces keep an item that starts with a bracket from being read as a label.
    match items.map(|item| format!("\\item{{}} {item}\n")).join("") {
        items if items.is_empty() => items,
        items => format!("\n\\begin{{enumerate}}\n{items}\\end{{enumerate}}"),
    }
}
