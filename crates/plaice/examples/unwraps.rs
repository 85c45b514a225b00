//! A small linter: finds `.unwrap()` outside tests, and names the function that each call is in.
//!
//! ```sh
//! cargo run --example unwraps -- src/*.rs
//! ```

use std::{env, fs, io};

use plaice::ColumnUnit;
use plaice::rust::{self, Edition, Node, ast};

/// Whether an item has `#[test]` or `#[cfg(test)]`.
fn is_test(item: Node<'_>) -> bool {
    item.children().filter_map(Node::cast::<ast::Attribute>).any(|attribute| match attribute.tokens() {
        Some(tokens) => attribute.path().text() == "cfg" && tokens.text() == "(test)",
        None => attribute.path().text() == "test",
    })
}

fn main() -> io::Result<()> {
    for path in env::args().skip(1) {
        let text = fs::read_to_string(&path)?;
        let tree = rust::parse(&text, Edition::E2024);
        for call in tree.all::<ast::MethodCall>().filter(|call| call.name().text() == "unwrap") {
            if call.ancestors().filter(|outer| outer.is::<ast::Item>()).any(is_test) {
                continue;
            }
            let function = call.ancestors().find_map(Node::cast::<ast::Function>);
            let place = tree.position(call.name().span().start, ColumnUnit::Characters);
            let name = function.map_or("a constant", |function| function.name().text());
            println!("{path}:{}:{}: unwrap in {name}", place.line, place.column);
        }
    }
    Ok(())
}
