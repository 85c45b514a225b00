//! What is known of special forms and macros: where they bind, and what in them is no expression.

use crate::namespace::is_special_form;

/// How the arguments of a form are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// All are expressions.
    Call,
    /// They may be.
    Unknown,
    /// None is.
    Data,
    /// `(ns …)`
    Ns,
    /// `(require …)`, or another function that changes the namespace.
    Require,
    /// `(def name …)`
    Def,
    /// `(let [pattern value …] …)`, with the modifiers of `for`.
    Let,
    /// `(with-db-transaction [pattern value …] …)`, which binds one pattern.
    LetFirst,
    /// `(checking "text" … [pattern value …] …)`
    LetLater,
    /// `(if-let [pattern value] then else)`
    IfLet,
    /// `(binding [var value …] …)`
    Binding,
    /// `(fn name? [parameters] …)`, `(fn name? ([parameters] …) …)`
    Fn,
    /// `(defn name …)`
    Defn,
    /// `(defmacro name …)`
    Defmacro,
    /// `(defmulti name dispatch …)`
    Defmulti,
    /// `(defmethod name value …)`
    Defmethod,
    /// `(letfn [(name …) …] …)`
    Letfn,
    /// `(letfn* [name function …] …)`
    LetRecursive,
    /// `(deftype Name [fields] methods…)`
    Deftype,
    /// `(reify methods…)`
    Methods,
    /// `(specify value methods…)`
    Specify,
    /// `(proxy [classes] [arguments] methods…)`
    Proxy,
    /// `(proxy-super method …)`, which uses whatever `this` is.
    ProxySuper,
    /// `(catch Class pattern …)`
    Catch,
    /// `(as-> value pattern …)`, `(GET path pattern …)`
    ValueThenPattern,
    /// `(this-as name …)`
    ThisAs,
    /// `(are [names] template values…)`
    Are,
    /// `(areduce array index result initial step)`
    Areduce,
    /// `(amap array index result step)`
    Amap,
    /// `(case value constant result … default?)`
    Case,
    /// `(match value pattern result …)`
    Match,
    /// `(alt! port ([value port] …) …)`
    Alt,
    /// `(. object member …)`
    Dot,
    /// `(.. object member …)`
    DotDot,
    /// `(new Class …)`
    New,
    /// `(set! place value)`
    Set,
    /// `(-> value step …)`
    ThreadFirst,
    /// `(cond-> value test step …)`
    CondThreadFirst,
    /// `(->> value step …)`
    ThreadLast,
}

impl Shape {
    /// No local can hide these.
    pub fn of_special_form(name: &str) -> Option<Self> {
        Some(match name {
            "def" => Self::Def,
            "let*" | "loop*" => Self::Let,
            "fn*" => Self::Fn,
            "letfn*" => Self::LetRecursive,
            "catch" => Self::Catch,
            "quote" | "var" => Self::Data,
            "reify*" => Self::Methods,
            "." => Self::Dot,
            "new" => Self::New,
            "set!" => Self::Set,
            _ if is_special_form(name) => Self::Call,
            _ => return None,
        })
    }

    /// That of a macro of Clojure's or of a well-known library.
    pub fn of_macro(namespace: &str, name: &str) -> Option<Self> {
        Some(
            match (namespace.strip_prefix("clojure.").or(namespace.strip_prefix("cljs.")).unwrap_or(namespace), name) {
                ("core" | "cljd.core", _) => return Self::of_core(name),
                ("test", "are") | ("template", "do-template") => Self::Are,
                ("test", "deftest" | "deftest-") | ("test.check.clojure-test", "defspec") => Self::Def,
                ("test", "async") => Self::ThisAs,
                ("test.check.properties", "for-all") | ("test.check.generators", "let") => Self::Let,
                ("com.gfredericks.test.chuck.generators", "for")
                | ("com.gfredericks.test.chuck.properties", "for-all") => Self::Let,
                ("com.gfredericks.test.chuck.clojure-test", "for-all") => Self::Let,
                ("com.gfredericks.test.chuck.clojure-test", "checking") => Self::LetLater,
                ("core.async" | "core.async.macros", "go-loop") => Self::Let,
                ("core.async" | "core.async.macros", "alt!" | "alt!!") => Self::Alt,
                ("core.match", "match") => Self::Match,
                ("core.logic", "fresh" | "run*") => Self::Fn,
                ("core.reducers", "defcurried") => Self::Defn,
                ("core.cache", "defcache") => Self::Deftype,
                ("java.jdbc", "with-db-transaction" | "with-db-connection" | "with-db-metadata") => Self::LetFirst,
                (
                    "next.jdbc",
                    "with-transaction" | "with-transaction+options" | "on-connection" | "on-connection+options",
                ) => Self::LetFirst,
                ("schema.core", "defn" | "fn" | "defmethod" | "defrecord" | "def" | "letfn" | "defprotocol") => {
                    return Self::of_core(name);
                }
                ("schema.test", "deftest")
                | ("schema.core", "defschema")
                | ("compojure.core", "defroutes")
                | ("mount.core", "defstate") => Self::Def,
                (
                    "compojure.core",
                    "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "HEAD" | "OPTIONS" | "ANY" | "context",
                ) => Self::ValueThenPattern,
                ("compojure.core", "let-routes") | ("reagent.core", "with-let") => Self::Let,
                ("promesa.core", "let" | "plet" | "loop" | "doseq")
                | ("manifold.deferred", "let-flow" | "let-flow'" | "loop") => Self::Let,
                ("potemkin" | "potemkin.types", "deftype+" | "defrecord+") => Self::Deftype,
                ("potemkin" | "potemkin.types", "reify+") => Self::Methods,
                ("potemkin" | "potemkin.types", "defprotocol+" | "definterface+") | ("potemkin", "import-vars") => {
                    Self::Data
                }
                ("malli.experimental" | "uix.core" | "helix.core", "defn" | "defui" | "defnc") => Self::Defn,
                ("clj-kondo.lint-as", "def-catch-all") => Self::Unknown,
                _ => return None,
            },
        )
    }

    fn of_core(name: &str) -> Option<Self> {
        Some(match name {
            "ns" => Self::Ns,
            "in-ns" | "require" | "use" | "alias" | "refer-clojure" => Self::Require,
            "defprotocol" | "definterface" | "declare" | "import" | "gen-class" | "gen-interface" | "memfn" => {
                Self::Data
            }
            "def" | "defonce" | "defstruct" | "goog-define" => Self::Def,
            "proxy-super" => Self::ProxySuper,
            "let" | "loop" | "for" | "doseq" | "dotimes" | "with-open" | "with-local-vars" => Self::Let,
            "when-let" | "when-some" | "when-first" => Self::Let,
            "if-let" | "if-some" => Self::IfLet,
            "binding" | "with-redefs" => Self::Binding,
            "fn" | "bound-fn" => Self::Fn,
            "defn" | "defn-" | "definline" => Self::Defn,
            "defmacro" => Self::Defmacro,
            "defmulti" => Self::Defmulti,
            "defmethod" => Self::Defmethod,
            "letfn" => Self::Letfn,
            "deftype" | "defrecord" => Self::Deftype,
            "reify" | "extend-type" | "extend-protocol" => Self::Methods,
            "specify" | "specify!" => Self::Specify,
            "proxy" => Self::Proxy,
            "as->" => Self::ValueThenPattern,
            "this-as" => Self::ThisAs,
            "areduce" => Self::Areduce,
            "amap" => Self::Amap,
            "case" => Self::Case,
            ".." => Self::DotDot,
            "->" | "some->" | "doto" => Self::ThreadFirst,
            "cond->" => Self::CondThreadFirst,
            "->>" | "some->>" => Self::ThreadLast,
            _ => return None,
        })
    }
}
