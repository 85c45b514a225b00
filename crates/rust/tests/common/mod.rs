//! What the tests of this crate share.
#![allow(dead_code, reason = "each test file uses a part")]

use plaice_rust::{Edition, Kind, Node, Tree};

/// A file that uses most of the grammar.
pub const TOUR: &str = include_str!("tour.rs.txt");

/// Parses a text, and checks the shape of its tree.
#[track_caller]
pub fn parse(text: &str, edition: Edition) -> Tree<'_> {
    let tree = plaice_rust::parse(text, edition);
    assert_eq!(tree.verify(), Ok(()), "in {text:?}");
    tree
}

pub fn in_function(statements: &str) -> String {
    format!("fn f() {{ {statements} }}")
}

/// A node's text with `‹…›` round each node below it that has children, which shows how it groups.
pub fn grouped(node: Node<'_>) -> String {
    let (text, mut shown, mut done) = (node.tree().text(), String::new(), node.span().start as usize);
    for child in node.children() {
        let is_group = child.children().len() > 0 && !matches!(child.kind(), Kind::Path | Kind::Segment | Kind::Block);
        let inner = grouped(child);
        shown += &text[done..child.span().start as usize];
        shown += &if is_group { format!("‹{inner}›") } else { inner };
        done = child.span().end as usize;
    }
    shown + &text[done..node.span().end as usize]
}
