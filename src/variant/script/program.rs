//! A script that any thread can call.
//!
//! Rhai's values cannot cross threads, so each thread compiles the text for itself when it first
//! needs it. A call starts no parallel work, so a thread is never in two calls at once.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, OnceLock, Weak};

use itertools::Itertools;
use rhai::{Dynamic, Engine, EvalAltResult, Token};

use super::limits::Limits;
use super::sandbox::Sandbox;
use super::words::{cause, causes};
use crate::files::{self, Store};
use crate::rules::is_symbolic;
use crate::{Error, Result};

const MAX_BYTES: u64 = 1 << 20;

/// A script that this thread has compiled, and whether that was for tracing.
type Compiled = (Weak<Source>, bool, Rc<Sandbox>);

thread_local! {
    static COMPILED: RefCell<Vec<Compiled>> = RefCell::default();
}

/// The text of the script at `path`.
pub(crate) fn source(store: &dyn Store, path: &Path) -> Result<String> {
    files::read(store, path, MAX_BYTES, "a script cannot be longer").map(files::text)
}

/// The names and keywords of a line, up to any comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let code = line.split("//").next().unwrap_or_default();
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// A script whose syntax is right.
#[derive(Clone)]
pub(crate) struct Program {
    source: Arc<Source>,
    /// The name of each function, and how many parameters it has.
    functions: Vec<(String, usize)>,
    /// The fields that it names, such as `.suit`, the functions that it calls, and `try` if it has one.
    pub(super) uses: BTreeSet<String>,
}

struct Source {
    name: String,
    text: String,
    limits: Limits,
    register: Box<dyn Fn(&mut Engine) + Send + Sync>,
    /// Once a call has run away, every other fails at once in the same words.
    runaway: OnceLock<String>,
}

impl Program {
    /// Compiles `text`, which messages call `name`. `register` adds types and functions to its engine.
    pub(crate) fn new(
        name: &str,
        text: &str,
        limits: Limits,
        register: impl Fn(&mut Engine) + Send + Sync + 'static,
    ) -> Result<Self> {
        let (name, text) = (name.into(), text.trim_start_matches('\u{feff}').into());
        let (register, runaway) = (Box::new(register), OnceLock::new());
        let source = Arc::new(Source { name, text, limits, register, runaway });
        let sandbox = source.sandbox(false).map_err(Error::UserCode)?;
        let functions = sandbox.ast.iter_functions().map(|it| (it.name.into(), it.params.len()));
        let uses = sandbox.tokens.windows(2).filter_map(|pair| match pair {
            [Token::Period | Token::Elvis, Token::Identifier(field)] => Some(format!(".{field}")),
            [Token::Identifier(name) | Token::Reserved(name), Token::LeftParen | Token::Unit] => {
                Some(name.to_string())
            }
            [Token::Try, _] => Some("try".into()),
            _ => None,
        });
        Ok(Self { source, functions: functions.collect(), uses: uses.collect() })
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    /// The functions whose names its text has only once.
    pub(super) fn unused_functions(&self) -> impl Iterator<Item = &str> {
        let names = self.functions.iter().map(|(name, _)| name.as_str());
        let words = self.text().lines().flat_map(words).counts();
        names.filter(move |name| words.get(name) == Some(&1))
    }

    /// For each definition of `function`, how many parameters it has.
    pub(crate) fn arities(&self, function: &str) -> impl Iterator<Item = usize> {
        self.functions.iter().filter(move |(name, _)| name == function).map(|&(_, arity)| arity)
    }

    pub(crate) fn has(&self, function: &str, arity: usize) -> bool {
        self.arities(function).any(|other| other == arity)
    }

    /// Calls `function`. A failure starts with the file and the line.
    pub(crate) fn call(&self, function: &str, arguments: Vec<Dynamic>) -> Result<Dynamic, String> {
        self.call_with(function, || arguments.clone())
    }

    /// [`call`](Self::call), without the cost of a copy. `arguments` may be asked for twice.
    pub(super) fn call_with(
        &self,
        function: &str,
        arguments: impl Fn() -> Vec<Dynamic>,
    ) -> Result<Dynamic, String> {
        if let Some(runaway) = self.source.runaway.get() {
            return Err(runaway.clone());
        }
        let result = self.source.sandbox(is_symbolic())?.call(function, arguments);
        result.map_err(|error| self.source.worded(&error, function))
    }

    /// The file, and the line on which `function` is defined.
    pub(crate) fn origin(&self, function: &str) -> String {
        self.source.at(None, function)
    }
}

impl Source {
    /// The file with that `line`, or else with the one on which `function` is defined.
    fn at(&self, line: Option<usize>, function: &str) -> String {
        let defines = |line| words(line).tuple_windows().any(|(a, b)| (a, b) == ("fn", function));
        let line = line.or_else(|| Some(self.text.lines().position(defines)? + 1));
        line.map_or_else(|| self.name.clone(), |line| format!("{}, line {line}", self.name))
    }

    fn worded(&self, error: &EvalAltResult, function: &str) -> String {
        let line = causes(error).filter_map(|error| error.position().line()).last();
        let error = causes(error).last().unwrap_or(error);
        let text =
            format!("{}: {}", self.at(line, function), cause(error, &self.text, &self.limits));
        let ran_away = matches!(error, EvalAltResult::ErrorTerminated(..));
        if ran_away { self.runaway.get_or_init(|| text).clone() } else { text }
    }

    fn sandbox(self: &Arc<Self>, is_traced: bool) -> Result<Rc<Sandbox>, String> {
        COMPILED.with_borrow_mut(|compiled| {
            let is_own = |it: &&Compiled| (it.0.as_ptr(), it.1) == (Arc::as_ptr(self), is_traced);
            if let Some((.., sandbox)) = compiled.iter().find(is_own) {
                return Ok(sandbox.clone());
            }
            let sandbox = Sandbox::new(&self.text, self.limits, &self.register, is_traced);
            let sandbox = Rc::new(sandbox.map_err(|error| self.worded(&error, ""))?);
            compiled.retain(|(owner, ..)| owner.strong_count() > 0);
            compiled.push((Arc::downgrade(self), is_traced, sandbox.clone()));
            Ok(sandbox)
        })
    }
}
