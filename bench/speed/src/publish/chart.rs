//! The README's chart.

use std::fmt::Write;

use anyhow::Result;

use super::{Entry, Figures};
use crate::summary::number;

/// A title and an input, then Plaice's job, then each peer's with its label.
type Group = (&'static str, &'static str, Entry<'static>, &'static [(&'static str, Entry<'static>)]);

const GROUPS: [Group; 5] = [
    (
        "Parsing Rust",
        "rust/all",
        "parse",
        &[("ra_ap_syntax", "parse ra_ap_syntax"), ("syn", "parse syn"), ("tree-sitter", "parse tree-sitter")],
    ),
    ("Parsing JavaScript and TypeScript", "js/all", "parse", &[("oxc", "parse oxc")]),
    ("The same, with scopes", "js/all", "analyze", &[("oxc", "analyze oxc")]),
    (
        "Reading Clojure as values",
        "clojure/all",
        "values",
        &[("Clojure", "values read"), ("tools.reader", "values tools.reader")],
    ),
    ("Promoting LLVM IR to SSA", "llvm/simdutf.ll", "cmd-ssa", &[("opt", "cmd-ssa opt")]),
];

const LINE: usize = 20;
const LEFT: f64 = 110.0;
const LONGEST: f64 = 400.0;

pub fn render(figures: &Figures<'_>) -> Result<String> {
    let speeds = GROUPS.iter().map(|&(_, input, ours, _)| figures.speed(input, ours)).collect::<Result<Vec<_>>>()?;
    let (fastest, mut body, mut y) = (speeds.into_iter().fold(0.0, f64::max), String::new(), 0);
    for (title, input, ours, peers) in GROUPS {
        y += LINE + 8;
        writeln!(body, r#"<text x="16" y="{y}" font-weight="600">{title}</text>"#)?;
        for &(label, entry) in [("Plaice", ours)].iter().chain(peers) {
            y += LINE;
            let speed = figures.speed(input, entry)?;
            let (width, top) = (LONGEST * speed / fastest, y - 12);
            let (colour, remark) = match entry == ours {
                true => ("#e8731a", String::new()),
                false => ("#8c959f", format!(", {} times as long", number(figures.ratio(input, entry, ours)?))),
            };
            writeln!(body, r#"<text x="{}" y="{y}" text-anchor="end">{label}</text>"#, LEFT - 8.0)?;
            writeln!(body, r#"<rect x="{LEFT}" y="{top}" width="{width:.0}" height="15" fill="{colour}"/>"#)?;
            writeln!(body, r#"<text x="{:.0}" y="{y}">{speed:.0} MB/s{remark}</text>"#, LEFT + width + 6.0)?;
        }
    }
    let height = y + LINE;
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="600" height="{height}" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>Plaice and its peers on one thread</title>
<rect width="100%" height="100%" rx="6" fill="#fff"/>
{body}</svg>
"##
    ))
}
