//! A Rhai engine that reaches nothing outside itself, and stops code that runs away.
//!
//! Rhai is built without modules or a clock, so a script has no files and no imports. Nothing
//! outlasts a call but the script's constants, so each function depends on its arguments alone.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, FnPtr, Scope, Token};

use super::compile::compile;
use super::limits::{Limits, MAX_CALLS_DEEP, MAX_NESTING, MAX_VARIABLES, Meter, Outcome, metered};
use super::words::causes;
use super::{callbacks, operators, ranges, sizes, terms};

/// A compiled script, which belongs to one thread.
pub(super) struct Sandbox {
    engine: Engine,
    pub(super) ast: AST,
    pub(super) tokens: Vec<Token>,
    meter: Rc<RefCell<Meter>>,
    /// Whether a variable that a closure has captured is read as a copy, which cannot be changed.
    copying: Rc<Cell<bool>>,
}

impl Sandbox {
    /// Compiles `text` on an engine that `register` has added to, and works out its constants.
    pub(super) fn new(
        text: &str,
        limits: Limits,
        register: &dyn Fn(&mut Engine),
        is_traced: bool,
    ) -> Outcome<Self> {
        let meter = Rc::<RefCell<Meter>>::default();
        let mut engine = engine(limits, meter.clone());
        register(&mut engine);
        if is_traced {
            terms::register(&mut engine);
        }
        let ((ast, tokens), mut scope) = (compile(&mut engine, text, is_traced)?, Scope::new());
        metered(&meter, || engine.run_ast_with_scope(&mut scope, &ast))?;
        let (constants, copying) = (constants(&scope)?, Rc::new(Cell::new(false)));
        let has_closures = ast.iter_functions().any(|function| function.name.contains('$'));
        if has_closures || !constants.is_empty() {
            let copying = copying.clone();
            #[allow(deprecated, reason = "Rhai marks it so only to say that it may change")]
            engine.on_var(move |name, index, context| {
                let local = || context.scope().get(name);
                let is_captured = |it: &&Dynamic| it.is_shared() && (it.is_array() || it.is_map());
                Ok(match index {
                    // Rhai's functions see no outer variables, and `global::` needs modules.
                    0 if local().is_none() => constants.get(name).cloned(),
                    _ if copying.get() => local().filter(is_captured).map(Dynamic::flatten_clone),
                    _ => None,
                })
            });
        }
        Ok(Self { engine, ast, tokens, meter, copying })
    }

    /// Rhai locks a list while its method runs, and so refuses `hand.filter(|a| hand.some(..))` as
    /// a data race. Such a call is made again on copies, which is safe as it has left nothing behind.
    pub(super) fn call(
        &self,
        name: &str,
        arguments: impl Fn() -> Vec<Dynamic>,
    ) -> Outcome<Dynamic> {
        let attempt = || {
            let (options, scope) = (CallFnOptions::new().eval_ast(false), &mut Scope::new());
            let call =
                || self.engine.call_fn_with_options(options, scope, &self.ast, name, arguments());
            metered(&self.meter, call)
        };
        // The way that served last is tried first.
        attempt().or_else(|first| {
            if !is_clash(&first) {
                return Err(first);
            }
            self.copying.set(!self.copying.get());
            attempt().map_err(
                |second| if is_clash(&second) && self.copying.get() { first } else { second },
            )
        })
    }
}

/// Whether `error` could come from reading captured variables in the wrong one of the two ways.
fn is_clash(error: &EvalAltResult) -> bool {
    use EvalAltResult::*;
    matches!(
        causes(error).last(),
        Some(
            ErrorDataRace(..)
                | ErrorAssignmentToConstant(..)
                | ErrorNonPureMethodCallOnConstant(..)
        )
    )
}

fn engine(limits: Limits, meter: Rc<RefCell<Meter>>) -> Engine {
    let mut engine = Engine::new();
    let no_sleep = || -> Outcome<()> { Err("a script cannot sleep".into()) };
    engine
        .set_max_call_levels(MAX_CALLS_DEEP)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_variables(MAX_VARIABLES)
        .set_max_array_size(limits.size)
        .set_max_map_size(limits.size)
        .set_max_string_size(limits.size)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval")
        // The values that it binds escape the limits on size.
        .disable_symbol("curry")
        .register_fn("sleep", move |_: i64| no_sleep())
        .register_fn("sleep", move |_: f64| no_sleep())
        .on_print(|_| {})
        .on_debug(|_, _, _| {})
        .on_progress(move |_| (!meter.borrow_mut().step(&limits)).then_some(Dynamic::UNIT));
    operators::register(&mut engine);
    callbacks::register(&mut engine);
    ranges::register(&mut engine);
    sizes::register(&mut engine);
    engine
}

/// The values that the top level of a script has left in `scope`.
fn constants(scope: &Scope) -> Outcome<BTreeMap<String, Dynamic>> {
    let constant = |(name, _, mut value): (&str, bool, Dynamic)| {
        let mut has_closure = false;
        value.deep_scan(|part| has_closure |= part.is::<FnPtr>());
        if has_closure {
            // It could carry a variable from one call to the next.
            return Err(format!("`{name}` holds a closure; define a function with `fn`").into());
        }
        Ok((name.to_owned(), value))
    };
    scope.iter().map(constant).collect()
}
