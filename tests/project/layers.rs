//! Holds the imports to docs/architecture.md: its table, its two walls, and no circles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// The folders that only group modules, which the code names without them.
const STAGES: [&str; 6] = ["check", "interface", "report", "solvers", "support", "variant"];

/// A path from the root of the crate, such as `["rules", "legal"]`.
type Name = Vec<String>;

/// For each module, the paths that its code names, outside its comments and tests.
struct Crate(BTreeMap<Name, Vec<Name>>);

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Adds the paths of the use tree or the plain path that `text` starts with, and gives the rest.
fn expand<'a>(mut prefix: Name, text: &'a str, paths: &mut Vec<Name>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = expand(prefix.clone(), rest, paths);
            rest = &rest[rest.find([',', '}']).unwrap()..];
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        return &rest.trim_start()[1..];
    }
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    match &text[..end] {
        "crate" => prefix.clear(),
        "super" => drop(prefix.pop()),
        "self" | "" => {}
        stage if prefix.is_empty() && STAGES.contains(&stage) => {}
        word => prefix.push(word.into()),
    }
    if let Some(rest) = text[end..].strip_prefix("::") {
        return expand(prefix, rest, paths);
    }
    paths.push(prefix);
    &text[end..]
}

impl Crate {
    fn read() -> Self {
        let sources = files(Path::new("src")).into_iter().filter(|f| !f.ends_with("tests.rs"));
        let sources = sources.filter(|file| file.extension().is_some_and(|end| end == "rs"));
        let is_stage = |folder: &Path| STAGES.iter().any(|it| folder == Path::new("src").join(it));
        let sources =
            sources.filter(|file| !(file.ends_with("mod.rs") && is_stage(file.parent().unwrap())));
        Self::of(sources.map(|file| {
            let root = file.ancestors().find(|folder| is_stage(folder)).unwrap_or("src".as_ref());
            let module = file.strip_prefix(root).unwrap().with_extension("");
            let words = module.iter().map(|word| word.to_string_lossy().into_owned());
            let module = words.filter(|word| !["mod", "lib"].contains(&word.as_str()));
            (module.collect(), fs::read_to_string(&file).unwrap())
        }))
    }

    fn of(sources: impl Iterator<Item = (Name, String)>) -> Self {
        let named = |(module, text): (Name, String)| {
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
            let code = lines.collect::<Vec<_>>().join(" ");
            let mut paths = Vec::new();
            for start in ["crate::", "super::", " use "] {
                for (at, _) in code.match_indices(start) {
                    if !code[..at].ends_with("::") && !code[..at].ends_with("(in ") {
                        expand(module.clone(), code[at..].trim_start_matches(" use "), &mut paths);
                    }
                }
            }
            (module, paths)
        };
        Self(sources.map(named).collect())
    }

    /// The module that defines what `path` names, past any that only hand it on.
    fn home(&self, path: &[String]) -> Name {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap();
        let (module, item) = (&path[..depth], path.get(depth));
        let inner =
            |other: &&Name| other.len() > depth + 1 && self.0.contains_key(&other[..=depth]);
        let mut handed = self.0[module].iter().filter(inner).filter(|o| o.starts_with(module));
        handed.find(|other| other.last() == item).map_or(module.into(), |other| self.home(other))
    }

    /// The other modules that `module` uses.
    fn imports(&self, module: &Name) -> BTreeSet<Name> {
        let homes = self.0[module].iter().map(|path| self.home(path));
        homes.filter(|home| home != module && !home.is_empty()).collect()
    }

    /// All that `start` uses, at any remove, each with a chain of imports that leads to it.
    fn reach(&self, start: &Name) -> BTreeMap<Name, String> {
        let mut found = BTreeMap::new();
        let mut queue = std::collections::VecDeque::from([(start.clone(), start.join("/"))]);
        while let Some((module, chain)) = queue.pop_front() {
            for import in self.imports(&module) {
                found.entry(import).or_insert_with_key(|import| {
                    let chain = format!("{chain} > {}", import.join("/"));
                    queue.push_back((import.clone(), chain.clone()));
                    chain
                });
            }
        }
        found
    }

    fn circles(&self) -> Vec<String> {
        self.0.keys().filter_map(|module| self.reach(module).remove(module)).collect()
    }

    /// The chains by which `module` reaches any of the modules `beyond`.
    fn breaches(&self, top: &str, beyond: &[&str]) -> Vec<String> {
        let inside =
            self.0.keys().filter(|module| module.first().is_some_and(|first| first == top));
        let reached = inside.flat_map(|module| self.reach(module));
        reached.filter(|(other, _)| beyond.contains(&&*other[0])).map(|(_, chain)| chain).collect()
    }
}

#[test]
fn no_module_imports_from_a_higher_one() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows =
        page.lines().filter(|line| line.starts_with("| ") && line.as_bytes()[2].is_ascii_digit());
    let rows: Vec<Vec<_>> = rows
        .map(|row| row.split('|').nth(2).unwrap().split('`').skip(1).step_by(2).collect())
        .collect();
    let height = |module: &Name| rows.iter().position(|row| row.contains(&&*module[0]));
    // A kernel stands beside its plain version, whatever the row of that.
    let has_row =
        |module: &Name| module.first().is_some_and(|top| top != "main" && top != "kernels");
    let source = Crate::read();
    for module in source.0.keys().filter(|module| has_row(module)) {
        assert!(height(module).is_some(), "{module:?} is not in the table");
        for import in source.imports(module).into_iter().filter(has_row) {
            assert!(height(&import) <= height(module), "{module:?} uses {import:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Crate::read().circles();
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn both_walls_stand() {
    let source = Crate::read();
    assert_eq!(source.breaches("matching", &["cards", "rules", "pile"]), [""; 0]);
    let mut breaches =
        source.breaches("verify", &["search", "solve", "constrained", "matching", "decide"]);
    // A table numbers its entries as the graph does, which takes these files' types, and no search.
    let types = ["matching/graph", "matching/layers", "matching/runs"];
    breaches.retain(|chain| !types.iter().any(|file| chain.ends_with(file)));
    assert_eq!(breaches, [""; 0]);
}

#[test]
fn a_circle_and_a_breach_are_found_through_re_exports() {
    let sources = [
        ("", ""),
        ("a", " mod x; mod y; pub use x::X; pub use y::{Y, Z};"),
        ("a/x", " use super::Z;"),
        ("a/y", " use crate::{a::X, b::B};"),
        ("b", " pub struct B;"),
    ];
    let name = |path: &str| path.split_terminator('/').map(String::from).collect();
    let source = Crate::of(sources.into_iter().map(|(path, text)| (name(path), text.into())));
    assert_eq!(source.circles(), ["a/x > a/y > a/x", "a/y > a/x > a/y"]);
    assert!(source.breaches("a", &["b"]).contains(&"a/x > a/y > b".into()));
    assert!(source.breaches("b", &["a"]).is_empty());
}
