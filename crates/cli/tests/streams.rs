//! `plaice parse -` and `plaice read`, which print while their input is still arriving.

#[allow(dead_code)]
mod folder;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use folder::Folder;
use serde_json::Value;

fn start(folder: &Folder, arguments: &str, input: &str) -> Child {
    let mut command = folder.command(arguments);
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn read_up_to(output: impl Read, wanted: &str) {
    let mut seen = Vec::new();
    for byte in BufReader::new(output).bytes() {
        seen.push(byte.unwrap());
        if seen.ends_with(wanted.as_bytes()) {
            return;
        }
    }
    panic!("no {wanted:?} in {:?}", String::from_utf8_lossy(&seen));
}

#[test]
fn an_item_is_printed_while_the_input_is_open() {
    let folder = Folder::with::<&str>(&[]);
    for (arguments, input, wanted) in [
        ("read - --to json", "{:a 1}", "{\"a\":1}\n"),
        ("read - --lang json", "[1,\n2]", "[1 2]\n"),
        ("parse - --lang rust", "fn first() {}", "\"first\"\n"),
        ("parse - --lang clojure --format json", "(first)", "\"first\"}]}"),
        ("parse - --lang ts --format estree", "first;", "\"first\""),
        ("parse - --lang js --format tokens", "function first() {\n", "\"{\"\n"),
        ("parse - --lang ir", "plaice 1\nextern @first()\n", "extern @first()\n"),
    ] {
        let mut child = start(&folder, arguments, input);
        read_up_to(child.stdout.as_mut().unwrap(), wanted);
        child.wait_with_output().unwrap();
    }
}

#[test]
fn an_error_in_an_unfinished_item_is_printed_at_once_and_only_once() {
    let mut child = start(&Folder::with::<&str>(&[]), "parse - --lang js", "function f() {\n  a b;\n");
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "error[unexpected-token]: expected `;`, found `b`");
    child.stdin.take().unwrap().write_all(b"  c d;\n}\n").unwrap();
    assert_eq!(lines.filter(|line| line.contains("-->")).collect::<Vec<_>>(), [" --> <stdin>:2:5", " --> <stdin>:3:5"]);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn standard_input_gives_what_a_file_gives() {
    let script = format!(
        "\u{FEFF}#!/bin/node\r\n{}a b;\nexport {{}} // 😀\n\n",
        "/* é */ function f(a) { `😀` }\u{2028}".repeat(6000)
    );
    let rust = format!("#![a]\n{}fn f( {{}}\n// end", "// é\nfn f() { g(\"😀\") } ".repeat(8000));
    for (lang, text) in [("js", &*script), ("js", ""), ("ts", " "), ("rust", &rust), ("clojure", "(a) ; b\n[c\n(d)\n")]
    {
        let folder = Folder::with(&[("input", text)]);
        let estree = ["estree", "estree --loc --range --comments"].into_iter().filter(|_| lang.ends_with('s'));
        for format in ["tree", "json", "tokens", "none"].into_iter().chain(estree) {
            let runs = ["-", "input"].map(|path| {
                let run = folder.run_with_input(
                    &format!("parse {path} --lang {lang} --format {format}"),
                    if path == "-" { text } else { "" },
                );
                let out = run.out.replace("<stdin>", "input");
                let out = match format {
                    "tree" => out.lines().skip(2).collect(),
                    "tokens" | "none" => out.into(),
                    _ => serde_json::from_str::<Value>(&out).unwrap(),
                };
                (run.status, run.err.replace("<stdin>", "input"), out)
            });
            assert!(runs[0] == runs[1], "{lang} as {format}");
        }
    }
}

#[test]
fn long_files_are_read_in_order_and_with_true_lines() {
    let records = |name: &str| (0..40_000).map(|n| format!("[:{name} {n}]\n")).collect::<String>();
    let folder =
        Folder::with(&[("a.edn", records("a") + " {:b 1 :b 2}"), ("b.edn", records("b")), ("c.edn", records("c"))]);
    let run = folder.run("read . -j 3");
    assert!(run.out == records("a") + &records("b") + &records("c"));
    assert!(
        run.status == 1 && run.err.contains("--> a.edn:40001:8") && run.err.contains("40001 |  {:b 1 :b 2}"),
        "{}",
        run.err
    );
}

#[test]
fn values_before_a_byte_that_is_not_text_are_printed() {
    let run = Folder::with(&[("a.edn", b"[1]\n[2 \xFF]")]).run("read a.edn");
    assert_eq!((run.status, &*run.out), (1, "[1]\n"));
    assert!(run.err.contains("not-utf8") && run.err.contains("a.edn:2:4"), "{}", run.err);
}
