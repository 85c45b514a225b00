//! How forms become values.

use std::collections::HashMap;
use std::sync::Arc;

use crate::{LocationKeys, Namespace, Syntax, Value};

/// What a handler gives: a value, or the message of an error at its form.
pub type Handled<'t> = Result<Value<'t>, String>;

/// A function of the caller's from one value to another. [`handler`] makes one.
pub type Handler<'h> = Box<dyn for<'t> Fn(Value<'t>) -> Handled<'t> + 'h>;
/// One that is given the name of a tag too.
pub type TagHandler<'h> = Box<dyn for<'t> Fn(&str, Value<'t>) -> Handled<'t> + 'h>;
/// One that is given a form after `#_`, and what follows that in its collection. It gives what stands for both, if anything.
pub type DiscardHandler<'h> =
    Box<dyn for<'t> Fn(Value<'t>, Option<Value<'t>>) -> Result<Option<Value<'t>>, String> + 'h>;
/// One that is given the forms of a collection.
pub type Constructor<'h> = Box<dyn for<'t> Fn(Vec<Value<'t>>) -> Handled<'t> + 'h>;
/// One that gives a symbol its namespace.
pub type Resolver<'h> = Box<dyn Fn(&str, &Namespace) -> String + 'h>;
/// One that says whether a value is wanted.
pub type Filter<'h> = Box<dyn Fn(&Value<'_>) -> bool + 'h>;

/// Boxes a closure, and tells the compiler its lifetimes.
pub fn handler<'h>(function: impl for<'t> Fn(Value<'t>) -> Handled<'t> + 'h) -> Handler<'h> {
    Box::new(function)
}

/// What becomes of a reader macro, such as `@a`.
#[derive(Default)]
pub enum Macro<'h> {
    /// It is an error.
    Off,
    /// It expands as in Clojure.
    #[default]
    On,
    /// It is what the handler makes of the form after it.
    With(Handler<'h>),
}

/// What becomes of `#?(…)` and `#?@(…)`.
pub enum Conditionals<'h> {
    /// They are errors.
    Off,
    /// The first branch for one of these features, or for `:default`, is read. They are given without their colons.
    Allow(Vec<String>),
    /// They are kept, as [`Data::Conditional`](crate::Data::Conditional).
    Preserve,
    /// The handler is given that value. What it makes of a `#?@` is spliced, if that is a list or a vector.
    With(Handler<'h>),
}

/// Which values get a [`Location`](crate::Location), and what that holds.
pub struct Locations<'h> {
    /// By default, symbols and collections get one.
    pub filter: Option<Filter<'h>>,
    /// Whether it has the end too. By default it does.
    pub ends: bool,
    /// Whether the value gets its source text too. By default it does not.
    pub source: bool,
    /// Other keywords than the default ones for [`Value::metadata`].
    pub keys: Option<Arc<LocationKeys>>,
}

impl Default for Locations<'_> {
    fn default() -> Self {
        Self { filter: None, ends: true, source: false, keys: None }
    }
}

/// How forms become values. Start from [`ReadOptions::new`], and change the fields that need it.
#[non_exhaustive]
pub struct ReadOptions<'h> {
    /// The dialect. EDN has no reader macros or conditionals, whatever the other fields say.
    pub syntax: Syntax,

    /// `@a` is `(clojure.core/deref a)`.
    pub deref: Macro<'h>,
    /// `#(a %)` is `(fn* [p1__1#] (a p1__1#))`. A handler is given the list `(a %)`.
    pub function: Macro<'h>,
    /// `'a` is `(quote a)`.
    pub quote: Macro<'h>,
    /// `#=a` is `(read-eval a)`. It is never evaluated.
    pub read_eval: Macro<'h>,
    /// `#"a"` is a [`Data::Regex`](crate::Data::Regex). A handler is given the pattern as a string.
    pub regex: Macro<'h>,
    /// `#'a` is `(var a)`.
    pub var: Macro<'h>,
    /// `` `a `` is the code that builds `a`.
    pub syntax_quote: Macro<'h>,
    /// `~a` is `(clojure.core/unquote a)`.
    pub unquote: Macro<'h>,
    /// `~@a` is `(clojure.core/unquote-splicing a)`.
    pub unquote_splicing: Macro<'h>,
    /// Resolves the symbols of a syntax-quote, in place of [`Namespace::resolve`].
    pub resolve_symbol: Option<Resolver<'h>>,

    /// By default, the dialect's features are allowed. In [`Syntax::Clj`] conditionals are off.
    pub conditionals: Conditionals<'h>,

    /// The name and the aliases that `::` and syntax-quotes start with. By default it is `user`, with none.
    pub namespace: Namespace,
    /// Whether top-level forms change the namespace, as [`Namespace::follow`] says. By default they do.
    pub follows_namespace: bool,
    /// Whether `::a/b` is `:a/b` where there is no alias `a`. By default it is an error.
    pub keeps_unknown_aliases: bool,

    /// The readers of tags, by their names. `inst` and `uuid` have readers unless they are replaced here.
    pub tags: HashMap<String, Handler<'h>>,
    /// The reader of all other tags. By default they are kept, as [`Data::Tagged`](crate::Data::Tagged).
    pub other_tags: Option<TagHandler<'h>>,
    /// Whether all tags are kept and no reader is run, as in a branch that is not selected.
    pub suppresses_tags: bool,
    /// Keeps `#_` forms. By default they are dropped.
    pub discarded: Option<DiscardHandler<'h>>,
    /// Makes each map, from keys and values in turn. Their count and repeats are then not checked.
    pub map: Option<Constructor<'h>>,
    /// Makes each set. Repeats are then not checked.
    pub set: Option<Constructor<'h>>,
    /// Is given each value when it is complete and has its location, and gives what stands for it.
    pub postprocess: Option<Handler<'h>>,
    /// By default, values have only their spans.
    pub locations: Option<Locations<'h>>,
}

impl ReadOptions<'_> {
    /// Reads a dialect as its own reader does when it loads a file.
    pub fn new(syntax: Syntax) -> Self {
        let features = || syntax.features().iter().map(|&feature| feature.into()).collect();
        let [deref, function, quote, read_eval, regex, var, syntax_quote, unquote, unquote_splicing] =
            Default::default();
        Self {
            syntax,
            deref,
            function,
            quote,
            read_eval,
            regex,
            var,
            syntax_quote,
            unquote,
            unquote_splicing,
            resolve_symbol: None,
            conditionals: if syntax == Syntax::Clj { Conditionals::Off } else { Conditionals::Allow(features()) },
            namespace: Namespace::default(),
            follows_namespace: syntax != Syntax::Edn,
            keeps_unknown_aliases: false,
            tags: HashMap::new(),
            other_tags: None,
            suppresses_tags: false,
            discarded: None,
            map: None,
            set: None,
            postprocess: None,
            locations: None,
        }
    }
}

impl From<Syntax> for ReadOptions<'_> {
    fn from(syntax: Syntax) -> Self {
        Self::new(syntax)
    }
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self::new(Syntax::default())
    }
}
