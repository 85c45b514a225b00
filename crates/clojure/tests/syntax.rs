//! What the parser accepts and rejects, and how it goes on.

use plaice_clojure::{Kind, Parser, Syntax, analyze, ast, parse};

#[track_caller]
fn accepts(syntax: Syntax, texts: &[&str]) {
    for text in texts {
        let tree = parse(text, syntax);
        assert_eq!((tree.errors(), tree.verify()), (&[][..], Ok(())), "in {text:?}");
    }
}

/// Each text has exactly the errors at its `§`s.
#[track_caller]
fn rejects(syntax: Syntax, texts: &[&str]) {
    for marked in texts {
        let text = marked.replace('§', "");
        let (tree, mut shown) = (parse(&text, syntax), text.clone());
        tree.errors().iter().rev().for_each(|error| shown.insert(error.span.start as usize, '§'));
        assert_eq!((&*shown, tree.verify()), (*marked, Ok(())), "{:?}", tree.errors());
    }
}

#[test]
fn tokens_end_where_clojure_ends_them() {
    let text = "a'b 1'c d#e 2#_f g@h \\( :1 -x -1 +1.5e3 7/8 9M ##-Inf \"\\\"\" #\"\\d\" ;i\r%";
    let tree = parse(text, Syntax::Clj);
    let leaves: Vec<_> = tree
        .nodes()
        .filter(|node| node.children().len() == 0)
        .map(|node| format!("{:?} {}", node.kind(), node.text()))
        .collect();
    assert_eq!(
        leaves.join(", "),
        "Symbol a'b, Integer 1, Symbol c, Symbol d#e, Integer 2, Symbol f, Symbol g, Symbol h, Character \\(, Keyword :1, Symbol -x, \
         Integer -1, Float +1.5e3, Ratio 7/8, Decimal 9M, Symbolic ##-Inf, String \"\\\"\", Regex #\"\\d\", Symbol %"
    );
    assert_eq!(tree.comments().next().unwrap().text, ";i");
}

#[test]
fn the_tree_keeps_metadata_discards_and_every_branch() {
    let tree = parse("^ #_a :b #_#_ c d [#?(:clj e :cljs f)]", Syntax::Cljc);
    let meta = tree.all::<ast::Meta>().next().unwrap();
    assert_eq!((meta.skipped().len(), meta.head().text(), meta.form().kind()), (1, ":b", Kind::Vector));
    assert_eq!(meta.discarded().next().unwrap().text(), "#_#_ c d");
    assert_eq!(tree.all::<ast::Conditional>().next().unwrap().forms().len(), 4);
}

#[test]
fn atoms_are_checked() {
    accepts(
        Syntax::Clj,
        &[
            "/ a// :/ a/b/c a:b :1/a String/1 a/b/9 .5",
            "36rZz 0XfN 017 08.5 1. 1e5M",
            "\\o377 \\u00e9 \\, \\é",
            "\"\\0 \\ud800\"",
        ],
    );
    rejects(
        Syntax::Clj,
        &[
            "§a/",
            "§/a",
            "§a:",
            "§a::b",
            "§:a/1",
            "§String/0",
            "§:",
            "§:::a",
            "§::/",
            "(a §08 b §1x)",
            "§1/0",
            "§2r2",
            "§37r1",
            "§1e",
            "§1.5N",
        ],
    );
    rejects(
        Syntax::Clj,
        &[
            "§\\ab",
            "§\\o400",
            "§\\ud800",
            "§\\😀",
            "§\\",
            "\"§\\q §\\u12\"",
            "\"§\\1a\"",
            "§##Infinity",
            "§#<a>",
            "#(§%a §%0)",
            "#(a §#(b))",
        ],
    );
    accepts(Syntax::Cljr, &["(|A`1[B C]|. a/|b c|)"]);
}

#[test]
fn patterns_are_checked_where_java_reads_them() {
    accepts(Syntax::Clj, &[r#"#"[]a][^]][a-][[a-c]&&[^b]](?i)(?<n>a+?){1,}\p{L}\Q(\E" #"(?x) ( # (""#]);
    rejects(
        Syntax::Clj,
        &[r#"#"a§(b""#, r#"#"a§)""#, r#"#"§[^]""#, r#"#"(§*)""#, r#"#"a§{x""#, r#"#"§\y""#, r#"#"[z§-a]""#],
    );
    accepts(Syntax::Cljs, &[r#"#"[^]{""#]);
}

#[test]
fn keys_are_compared_by_value() {
    rejects(
        Syntax::Cljc,
        &[
            "§{:a}",
            "§{:a #_1}",
            "{:a 1 §:a 2}",
            "#{1 §1N}",
            "#{0x10 §16}",
            "#{0 §-0}",
            "#{2 §4/2}",
            "#{0.0 §-0.0}",
            "#{1.0M §1.00M}",
        ],
    );
    rejects(
        Syntax::Cljc,
        &[
            "#{\"a\" §\"\\u0061\"}",
            "#{[1] §(1)}",
            "#{'a §(quote a)}",
            "#{{1 2 3 4} §{3 4 1 2}}",
            "#{a §^:m a}",
            "#{`a §`a}",
            "#{##NaN §##NaN}",
        ],
    );
    rejects(
        Syntax::Cljc,
        &["#:a{:b 1 §:a/b 2}", "{::a 1 §::a 2}", "{:a 1 #?@(:clj [§:a 2])}", "[[#_{1 2 §1 3}]]", "#?(:cljs #{1 §1})"],
    );
    accepts(
        Syntax::Cljc,
        &[
            "#{1 1.0 1M \\1 \"1\" :1}",
            "#{#\"a\" #\"a\"}",
            "#{`a# `a#}",
            "#{#(%) #(%)}",
            "{::a 1 :user/a 2 ::b/a 3 :b/a 4}",
        ],
    );
    accepts(
        Syntax::Cljc,
        &["#{\"\\ud800\" \"\\ud801\"}", "{#?(:clj :a :cljs :b) 1 #?(:clj :b :cljs :a) 2}", "{:a #?(:clj 1)}"],
    );
    let many: String = (0..3000).map(|index| format!(":a-long-common-prefix-{index}-and-suffix {index} ")).collect();
    accepts(Syntax::Edn, &[&format!("{{{many}}}")]);
    rejects(Syntax::Edn, &[&format!("{{{many} §:a-long-common-prefix-7-and-suffix 0}}")]);
}

#[test]
fn prefixes_need_forms_of_their_sort() {
    accepts(
        Syntax::Cljc,
        &[
            "^[a] b ^\"c\" () #^:d e ^:f #g h",
            "^:a #?(:cljs b) c",
            "#inst \"2016-12-31T23:59:60Z\"",
            "#?(:cljs #inst 1)",
            "`(`~~@a)",
        ],
    );
    rejects(
        Syntax::Cljc,
        &[
            "^§1 a",
            "^:a §1",
            "(§')",
            "§#_",
            "#§1 2",
            "#inst §\"2023-02-29\"",
            "#uuid §\"1-2\"",
            "`§~@a",
            "§#: a{}",
            "§#:a[]",
            "§'#?(:cljs a)",
        ],
    );
    rejects(Syntax::Cljc, &["§#?[:a]", "#?(§a 1)", "#?(§:else 1)", "#?(§:clj)", "§#?@(:clj [1])", "[#?@(:clj §1)]"]);
    rejects(Syntax::Clj, &["§#?(:clj 1)"]);
}

#[test]
fn edn_has_its_own_rules() {
    accepts(Syntax::Edn, &["'a % ^:m b #:c{:d 1} #e.f 1 #_2 ##Inf"]);
    rejects(
        Syntax::Edn,
        &[
            "§@a",
            "§a@b",
            "§`a",
            "§~a",
            "§#(a)",
            "§#\"a\"",
            "§#'a",
            "§#?(:a 1)",
            "§::a",
            "§#::{}",
            "§a/1",
            "^§[a] b",
            "§1'a",
        ],
    );
}

#[test]
fn one_mistake_gives_one_message_and_later_forms_are_read() {
    rejects(
        Syntax::Clj,
        &[
            "§(defn a [b]\n  (c b)\n\n(defn d [] §08)\n",
            "(a [b§)\n  c)\n(d §08)",
            "(a)§)\n  b)\n(c §08)",
            "§(a\n§(b\n(c)",
            "(a §\"b\n(c)",
        ],
    );
    rejects(Syntax::Edn, &["[\n{:a 1§]\n{:b 2}\n]"]);
    let analysis = analyze("(defn a [b]\n  (let [c b] (c\n\n(defn d [e] e)", Syntax::Clj);
    assert_eq!(analysis.tree().errors()[0].message, "expected `)` to close the `(` at 2:14, but it is never closed");
    assert_eq!(analysis.tree().root().children().len(), 2);
    assert!(analysis.bindings().map(|binding| binding.references().len()).eq([1, 1, 1]));
}

#[test]
fn files_are_read_as_people_save_them() {
    accepts(
        Syntax::Bb,
        &["", "\u{FEFF}(a)", "#!/usr/bin/env bb\r\n(a \\\r\n \"b\r\n\")", "(日本\u{3000}語)", "; no line end"],
    );
}

#[test]
fn tokens_are_listed_in_order() {
    let (text, mut tokens) = ("#?@(:a ['b])", Vec::new());
    Parser::new()
        .tokenize(text, Syntax::Cljc.into(), |token| tokens.push(format!("{} {}", token.kind, &text[token.span])));
    assert_eq!(tokens, ["Open #?@(", "Keyword :a", "Open [", "Quote '", "Symbol b", "Close ]", "Close )"]);
}
