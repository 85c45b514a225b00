//! The ways from one node to others agree with each other.
#![cfg(feature = "rust")]

use plaice::rust::{self, Analysis, Analyzer, Edition, Kind, ast};
use plaice::{Enclosing, Step, kinds};

const TEXT: &str =
    "/// Sums.\nfn sum(items: &[u8]) -> u8 {\n    items.iter().fold(0, |total, item| add(total, *item)) // All.\n}\n";

#[test]
fn the_node_at_an_offset_is_the_innermost() {
    let tree = rust::parse(TEXT, Edition::E2024);
    for offset in 0..=TEXT.len() as u32 {
        assert_eq!(tree.node_at(offset), tree.nodes().find(|node| node.span().contains(offset)));
    }
}

#[test]
fn parents_children_and_walks_agree() {
    let tree = rust::parse(TEXT, Edition::E2024);
    let (mut open, mut left) = (Vec::new(), Vec::new());
    for step in tree.root().walk() {
        match step {
            Step::Enter(node) => {
                assert!(node.ancestors().eq(open.iter().rev().copied()));
                assert!(node.children().all(|child| child.parent() == Some(node)));
                open.push(node);
            }
            Step::Leave(node) => left.extend(open.pop_if(|last| *last == node)),
        }
    }
    assert!(tree.nodes().eq(left));
}

#[test]
fn enclosing_nodes_are_the_ancestors_of_their_kinds() {
    let text = TEXT.repeat(2) + "fn g() { a + f(|| f(b), f(|| { c }), d) + || e }";
    let (tree, kinds) = (rust::parse(&text, Edition::E2024), kinds!(ast::Function, ast::Closure, ast::Call));
    let enclosing = Enclosing::of(&tree, kinds);
    for node in tree.nodes() {
        assert!(enclosing.around(node).eq(node.ancestors().filter(|outer| kinds.contains(outer.kind().into()))));
    }
}

#[test]
fn searches_find_what_a_filter_finds() {
    let text = TEXT.repeat(20);
    let tree = rust::parse(&text, Edition::E2024);
    for &kind in Kind::ALL {
        assert!(tree.of_kind(kind).eq(tree.nodes().filter(|node| node.kind() == kind)));
    }
    for function in tree.all::<ast::Function>() {
        let expressions = function.descendants().filter_map(|node| node.cast::<ast::Expression>());
        assert!(function.all::<ast::Expression>().eq(expressions));
    }
    assert_eq!(tree.comments().take(2).map(|comment| comment.text).collect::<Vec<_>>(), ["/// Sums.", "// All."]);
}

#[test]
fn a_kept_analyzer_gives_the_results_of_a_new_one() {
    let summary = |analysis: &Analysis<'_>| {
        let references: Vec<_> = analysis.references().map(|used| (used, used.binding())).collect();
        format!("{:?} {references:?} {:?}", analysis.tree().nodes().collect::<Vec<_>>(), analysis.diagnostics())
    };
    let mut analyzer = Analyzer::new();
    for text in
        [&TEXT.repeat(50), "fn f(a: u8) { (", TEXT, "", "const a: u8 = 0; fn f() { let b; }", "fn f(a: u8) { a }"]
    {
        let analysis = analyzer.analyze(text, Edition::E2024);
        assert_eq!(summary(&analysis), summary(&rust::analyze(text, Edition::E2024)));
        analyzer.recycle(analysis);
    }
}

#[test]
fn results_can_outlive_their_text_and_cross_threads() {
    let analysis: Analysis<'static> = rust::analyze(&String::from(TEXT), Edition::E2024).into_owned();
    let mut analyzer = Analyzer::new();
    std::thread::scope(|scope| {
        let offset = TEXT.rfind("total").unwrap() as u32;
        let shared = &analysis;
        let found = scope.spawn(move || {
            (shared.binding_at(offset).map(|binding| binding.span().start), analyzer.analyze("", Edition::E2024))
        });
        assert_eq!(found.join().unwrap().0, TEXT.find("total").map(|start| start as u32));
    });
}
