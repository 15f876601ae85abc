//! A key rule as Rhai code: `encode` and `decode`, and the functions of its parts.

use itertools::{Itertools, chain};

use super::channel::Term;
use super::key::Key;
use super::rule::Keyed;
use crate::rules::Layout;

/// The functions that parts may call. A script has those that it needs.
const HELPERS: &str = include_str!("helpers.rhai");

fn function(head: &str, body: &str) -> String {
    format!("fn {head} {{\n{}\n}}\n", textwrap::indent(body, "    "))
}

impl Keyed {
    /// The code that plays as this rule does, in the default convention.
    pub(crate) fn code(&self) -> String {
        let digits = self.channel.digits.iter().zip(1..).flat_map(|(digit, nth)| {
            let heads = [format!("write_{nth}(row, key, value)"), format!("read_{nth}(row, key)")];
            heads.into_iter().zip(digit.code())
        });
        let targets = self.targets.iter().zip(1..).flat_map(|(target, nth)| {
            let heads = [("span", ""), ("card", ", n"), ("number", ", hidden")];
            heads
                .map(|(name, more)| format!("{name}_{nth}(key, shown{more})"))
                .into_iter()
                .zip(target.code())
        });
        let own = [
            ("encode(hand)", self.encode_code()),
            ("decode(row)", self.decode_code()),
            ("choose(key, shown, hidden)", self.choose_code()),
            ("lay(key, shown, n)", self.lay_code()),
        ];
        let functions = chain!(own.map(|(head, body)| (head.to_owned(), body)), digits, targets);
        let mut code = functions.map(|(head, body)| function(&head, &body)).join("\n");
        // A helper calls only those that come after it.
        for helper in HELPERS.split("\n\n") {
            let name =
                helper.split_once("fn ").and_then(|(_, rest)| rest.split_inclusive('(').next());
            if name.is_some_and(|name| code.contains(name)) {
                code = format!("{code}\n{}\n", helper.trim_end());
            }
        }
        code
    }

    fn encode_code(&self) -> String {
        let keys = match self.channel.key {
            Key::At(_) => "rest",
            Key::Highest => "[rest[-1]]",
            Key::Lowest => "[rest[0]]",
        };
        let (backs, hidden) =
            if self.rules().face_down() { ("[()] + ", " + [best.hidden]") } else { ("", "") };
        format!(
            "let best = ();\n\
             for hidden in hand {{\n    \
                 let rest = without(hand, hidden);\n    \
                 for key in {backs}{keys} {{\n        \
                     let it = choose(key, if key == () {{ [] }} else {{ rest }}, hidden.index);\n        \
                     if it == () {{ continue; }}\n        \
                     if best == () || it.target < best.target || it.target == best.target && it.n < best.n {{\n            \
                         best = it + #{{ key: key, rest: rest, hidden: hidden }};\n        \
                     }}\n    \
                 }}\n\
             }}\n\
             if best != () {{ lay(best.key, best.rest, best.n){hidden} }}"
        )
    }

    fn choose_code(&self) -> String {
        let [backs, faces] = [false, true].map(|has_key| self.channel.capacity(has_key));
        let mut lines = vec![
            format!("let most = if key == () {{ {backs} }} else {{ {faces} }};"),
            "let before = 0;".into(),
        ];
        for nth in 1..=self.targets.len() {
            let (span, is_last) = (format!("span_{nth}(key, shown)"), nth == self.targets.len());
            let own = if is_last { String::new() } else { format!(" && n <= {span}") };
            lines.push(format!("let n = number_{nth}(key, shown, hidden);"));
            lines.push(format!(
                "if n > 0{own} && before + n <= most {{ return #{{ target: {nth}, n: before + n }}; }}"
            ));
            lines.extend((!is_last).then(|| format!("before += {span};")));
        }
        lines.join("\n")
    }

    /// The `line` for each digit in use.
    fn for_digits(&self, has_key: bool, line: impl Fn(&Term) -> String) -> String {
        self.channel.terms(has_key).iter().map(|term| line(term) + "\n").collect()
    }

    fn lay_code(&self) -> String {
        let write = |Term { nth, weight, radix, .. }: &Term| {
            format!("row = write_{nth}(row, key, (n - 1) / {weight} % {radix});")
        };
        let backs = self.rules().face_down().then(|| {
            let body = format!(
                "let row = shown.map(|card| ());\n{}return row;",
                self.for_digits(false, write)
            );
            format!("if key == () {{\n{}\n}}\n", textwrap::indent(&body, "    "))
        });
        let place = self.place();
        let gap = if self.rules().layout() == Layout::Gap { "row.push(());\n" } else { "" };
        format!(
            "{}let row = without(shown, key);\nrow.insert({place}, key);\n{gap}{}row",
            backs.unwrap_or_default(),
            self.for_digits(true, write)
        )
    }

    /// The place of the key. The grammar has no key whose place depends on the cards.
    fn place(&self) -> usize {
        self.channel.key.place(self.rules().deck(), &[crate::cards::Card(0)])
    }

    fn decode_code(&self) -> String {
        let key = match self.channel.key {
            Key::At(_) => format!("shown.get({})", self.place()),
            Key::Highest => "in_order(shown, 0).get(-1)".into(),
            Key::Lowest => "in_order(shown, 0).get(0)".into(),
        };
        let mut code = format!("let shown = faces(row);\nlet key = {key};\nlet n = 1;\n");
        if self.rules().layout() == Layout::Circle {
            code +=
                "while row[0].index != key.index { let first = row.shift(); row.push(first); }\n";
        }
        let read =
            |Term { nth, weight, .. }: &Term| format!("n += {weight} * read_{nth}(row, key);");
        let [backs, faces] = [false, true].map(|has_key| self.for_digits(has_key, read));
        code += &match self.rules().face_down() {
            true => {
                let [backs, faces] = [backs, faces].map(|lines| textwrap::indent(&lines, "    "));
                format!("if key == () {{\n{backs}}} else {{\n{faces}}}\n")
            }
            false => faces,
        };
        for nth in 1..self.targets.len() {
            let span = format!("span_{nth}(key, shown)");
            code +=
                &format!("if n <= {span} {{ return card_{nth}(key, shown, n); }}\nn -= {span};\n");
        }
        code + &format!("card_{}(key, shown, n)", self.targets.len())
    }
}
