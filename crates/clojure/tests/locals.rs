//! Which binding each symbol means, and what is warned of.

use plaice_clojure::{Config, Options, Syntax, analyze};
use plaice_scope::Role;

/// Each binding is followed by `§` and its number. Each reference to one is followed by a sign for its role and that
/// number: `→` reads, `←` writes, `≡` declares again and `≈` may be a use.
#[track_caller]
fn resolves_with(options: Options, expected: &str) {
    let signs = ['§', '→', '←', '≡', '≈'];
    let mut pieces = expected.split(signs);
    let mut text: String = pieces.next().into_iter().chain(pieces.map(|piece| &piece[1..])).collect();
    let analysis = analyze(&text, options).into_owned();
    assert_eq!(analysis.tree().errors(), []);
    let roles = [Role::Read, Role::Write, Role::Declare, Role::Maybe];
    let mut marks: Vec<_> = analysis.bindings().map(|binding| (binding.span().end, '§', binding.index())).collect();
    for reference in analysis.references() {
        let sign = signs[1 + roles.iter().position(|&role| role == reference.role()).unwrap()];
        marks.extend(reference.binding().map(|binding| (reference.span().end, sign, binding.index())));
    }
    marks.sort_unstable();
    marks.iter().rev().for_each(|&(end, sign, index)| text.insert_str(end as usize, &format!("{sign}{}", index + 1)));
    assert_eq!(text, expected);
}

#[track_caller]
fn resolves(expected: &str) {
    resolves_with(Syntax::Cljc.into(), expected);
}

fn configured(config: &str) -> Options {
    let mut settings = Config::default();
    settings.add(config).unwrap();
    Options { syntax: Syntax::Clj, config: Some(settings.into()) }
}

/// The warnings are exactly those at the `§`s.
#[track_caller]
fn warns(config: &str, marked: &str) {
    let mut shown = marked.replace('§', "");
    let diagnostics = analyze(&shown, configured(config)).diagnostics();
    diagnostics.iter().rev().for_each(|warning| shown.insert(warning.span.start as usize, '§'));
    assert_eq!(shown, marked);
}

#[test]
fn binding_forms_have_their_scopes() {
    resolves("(let [a§1 a b§2 a→1 a§3 a→1] a→3 b→2) a");
    resolves("(loop [a§1 1] (if-some [a§2 a→1] a→2 a→1) (when-first [b§3 b] b→3 (dotimes [c§4 b→3] c→4)))");
    resolves("(for [a§1 b :let [b§2 a→1] :when b→2 c§3 b→2 :while c→3] (with-open [d§4 c→3] d→4))");
    resolves("(as-> a a§1 a→1 a→1) (-> a (as-> b§2 b→2)) (->> c→3 (let [c§3 1])) (try e (catch E e§4 e→4))");
    resolves(
        "(areduce a i§1 r§2 r (r→2 i→1)) (amap i i§3 r§4 (r→4 i→3)) (this-as t§5 t→5) (with-local-vars [v§6 1] @v→6)",
    );
    resolves("(require '[clojure.test :refer [are]]) (are [a§1 b§2] (= a→1 b→2) a b)");
}

#[test]
fn functions_bind_names_and_parameters() {
    resolves("(fn f§1 ([a§2] (f→1 a→2)) ([a§3 & b§4] b→4)) (defn f \"doc\" {:a a} [a§5] {:pre [a→5]} (f a→5))");
    resolves("(letfn [(f§1 [a§2] (g→3 a→2)) (g§3 ([] f→1))] g→3) (defmethod m a [a§4] #(a→4 %))");
    resolves("(deftype T [a§1 ^:m b§2] P (a [_§3 c§4] (set! b←2 c→4) a→1)) (defprotocol P (a [b c]))");
    resolves("(let [m§1 1 this§2 2] (reify P (m [a§3] a→3 m→1)) (proxy [m] [this→2] (m ([] this) ([a§4] a→4))))");
    resolves("(proxy [] [] (m [] (let [^A this§1 this] (proxy-super m≈1))))");
    resolves("(extend-protocol P nil (m [a§1] a→1) (Class/forName \"[B\") (m ([a§2] a→2)))");
}

#[test]
fn patterns_bind_in_clojures_order() {
    resolves("(let [[a§1 [b§2] & c§3 :as d§4] a {e§5 a→1 {f§6 :f} :g :as h§7} 1] [b→2 c→3 d→4 e→5 f→6 h→7])");
    resolves(
        "(let [{:keys [a§1 :b§2 c/d§3] :e/syms [f§4] ::keys [g§5] :strs [h§6]} 1 #:i{:keys [j§7]} 2] [a→1 b→2 d→3 f→4 g→5 h→6 j→7])",
    );
    resolves("(let [a§1 1 b§2 2 {:or {a≡3 [a→1 b→2] b≡4 [a→3 m→5]} :keys [a§3 b§4] :as m§5} a→1])");
    resolves("(fn [{k§1 k→2 :or {k≡1 k→2}} k§2] k→1)");
}

#[test]
fn what_is_not_evaluated_uses_nothing() {
    resolves("(let [a§1 1] 'a (quote a) #'a #_a `(a ~a→1 ~@[a→1] `(~a ~~a→1)) ^a [] ^{:k a→1} [] b/a)");
    resolves(
        "(let [a§1 1] (case a→1 a a→1 (a b) 2 a→1) (. a→1 a a→1) (.. a→1 a (a a→1)) (-> 1 (case a 2) (. a)) (def a a→1) (binding [a a→1]))",
    );
}

#[test]
fn locals_hide_macros_but_not_special_forms() {
    resolves("(let [if§1 1 let§2 2] (if let→2 if→1) (let→2 [a 1] a)) (let [a§3 1] a→3)");
    resolves(
        "(ns a (:refer-clojure :exclude [for]) (:require [clojure.core :as c])) (for [a 1] a) (c/for [a§1 1] a→1) (defn let []) (let [a 1])",
    );
}

#[test]
fn each_platform_has_its_own_meaning() {
    resolves("(let [a§1 1] (let [#?@(:clj [a§2 2])] #?(:clj a→2 :cljs a→1) a→1→2))");
    resolves(
        "(fn #?(:clj [a§1] :cljr [b§2] :default [c§3]) a→1 b→2 c→3 (try (catch #?(:clj E :default :default) e§4 e→4)))",
    );
    resolves_with(Syntax::Cljs.into(), "(fn [a§1] a.b→1 (a.→1) (new a→1))");
    resolves_with(Syntax::Clj.into(), "(fn [a§1] a.b (a.) (new a))");
}

#[test]
fn macros_of_libraries_are_known_or_configured() {
    resolves(
        "(ns a (:use compojure.core) (:require [schema.core :as s])) (GET p [a§1 :as b§2] a→1 b→2) (s/defn f :- [a] [a§3 :- b] a→3)",
    );
    resolves("(let [a§1 1] (clojure.core.match/match a→1 [a→1 _ b§2] b→2 {:c (c§3 :guard a→1)} c→3))");
    resolves("(defmacro m [a§1] `(~a→1)) (let [a§2 1] (m a≈2))");
    let config = "{:lint-as {b/with clojure.core/let, a/own clojure.core/defn} :hooks {:analyze-call {b/odd c/d}}}";
    resolves_with(
        configured(config),
        "(ns a (:require [b :as c :refer [odd]])) (c/with [a§1 1] a→1 (odd a≈1)) (own f [a§2] a→2) (with [a 1])",
    );
    resolves("(ns a {:clj-kondo/config '{:lint-as {a/m clojure.core/fn}}}) (m [a§1] a→1)");
}

#[test]
fn unused_bindings_are_those_of_clj_kondo() {
    warns(
        "{}",
        "(fn f [§a _ _b & {:keys [§c] :or {c 1} :as §d}] (letfn [(§g [])]) (try (catch E §e))) (deftype T [a] P (m [§this]))",
    );
    warns(
        "{}",
        "#_:clj-kondo/ignore (fn [a]) (fn [§a ^:clj-kondo/ignore b]) #_{:clj-kondo/ignore [:unused-binding]} (fn [a]) #_{:clj-kondo/ignore [:b]} (fn [§a])",
    );
    warns("{}", "(fn [a]) ; plaice-ignore\n(fn [§a])");
    warns("{:linters {:unused-binding {:level :off}}}", "(fn [a])");
    let config = "{:linters {:unused-binding {:exclude-destructured-as true :exclude-destructured-keys-in-fn-args true :exclude-defmulti-args true}}}";
    warns(config, "(fn [§a {:keys [b] :as c}] (let [{:keys [§d]} 1])) (defmulti m (fn [a]))");
}
