//! The command as users run it.

mod folder;

use std::fs;
use std::process::Stdio;

use folder::Folder;
use serde_json::{Value, json};

const UNUSED: &str = "fn main() { let n = 1; }\n";
const BROKEN: &str = "fn main() { let = 1; }\n";

impl Folder {
    /// The paths that `check` has something to say about.
    fn reported(&self, arguments: &str) -> Vec<String> {
        let run = self.run(format!("check --format json {arguments}").trim());
        run.json().iter().map(|diagnostic| diagnostic["path"].as_str().unwrap().replace('\\', "/")).collect()
    }
}

#[test]
fn check_prints_each_format() {
    let folder = Folder::with(&[("a.rs", UNUSED)]);
    let human = folder.run("check");
    assert_eq!(
        human.out,
        "warning[unused-local]: `n` is never used\n --> a.rs:1:17\n  |\n1 | fn main() { let n = 1; }\n  |                 ^\n\n"
    );
    assert_eq!((human.status, &*human.err), (0, "Checked 1 file: 0 errors, 1 warning\n"));
    assert_eq!(folder.run("check --format short").out, "a.rs:1:17: warning[unused-local]: `n` is never used\n");
    assert_eq!(
        folder.run("check --format json").out,
        r#"{"path":"a.rs","severity":"warning","code":"unused-local","message":"`n` is never used","start":16,"end":17,"line":1,"column":17}"#
            .to_owned() + "\n"
    );
    assert_eq!(
        folder.run("check --format github").out,
        "::warning file=a.rs,line=1,col=17,endLine=1,endColumn=18,title=unused-local::`n` is never used\n"
    );
}

#[test]
fn sarif_is_one_log_for_any_number_of_results() {
    let folder = Folder::with(&[("a b.rs", UNUSED.repeat(2)), ("clean.rs", String::new()), ("z.rs", BROKEN.into())]);
    let results =
        |arguments| serde_json::from_str::<Value>(&folder.run(arguments).out).unwrap()["runs"][0]["results"].clone();
    assert_eq!(results("check --format sarif clean.rs"), json!([]));
    let all = results("check --format sarif");
    assert_eq!([&all[0]["level"], &all[1]["level"], &all[2]["level"]], ["warning", "warning", "error"]);
    let location = &all[1]["locations"][0]["physicalLocation"];
    assert_eq!(
        (&location["artifactLocation"]["uri"], &location["region"]["startLine"]),
        (&json!("a%20b.rs"), &json!(2))
    );
}

#[test]
fn the_exit_status_tells_what_went_wrong() {
    let folder = Folder::with(&[("a.rs", UNUSED), ("b.rs", BROKEN), ("notes/c.txt", "")]);
    for (arguments, status, words) in [
        ("check a.rs --deny-warnings", 1, "1 warning"),
        ("check", 1, "1 error"),
        ("check gone.rs b.rs", 2, "gone.rs"),
        ("check notes/c.txt", 2, "--lang"),
        ("check -", 2, "--lang"),
        ("check notes", 0, "no file in a supported language"),
        ("check --edition 2020", 2, "2024"),
        ("parse b.rs", 1, "expected a pattern"),
        ("locals b.rs", 1, "expected a pattern"),
        ("locals a.rs:1:1", 2, "no local"),
        ("locals a.rs:9:1", 2, "no such place"),
        ("check a.rs --timings", 0, "MB/s"),
    ] {
        let run = folder.run(arguments);
        assert_eq!((run.status, run.err.contains(words)), (status, true), "{arguments}: {}", run.err);
    }
    assert_eq!(folder.reported("gone.rs b.rs a.rs"), ["b.rs", "a.rs"]);
}

#[test]
fn folders_are_walked_with_ignore_rules() {
    let sources = ["A.RS", "ignored/b.rs", ".hidden/c.rs", "node_modules/d.rs", "e.txt"].map(|name| (name, UNUSED));
    let folder = Folder::with(&[&sources[..], &[(".gitignore", "ignored"), (".git/HEAD", "")]].concat());
    assert_eq!(folder.reported(""), ["A.RS"]);
    assert_eq!(folder.reported("--no-ignore"), [".hidden/c.rs", "A.RS", "ignored/b.rs", "node_modules/d.rs"]);
    assert_eq!(folder.reported("ignored/b.rs e.txt --lang rust"), ["ignored/b.rs", "e.txt"]);
    assert_eq!(folder.run_with_input("check - --lang rust --format json", UNUSED).json()[0]["path"], "<stdin>");
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let files: Vec<_> =
        (0..200).map(|index| (format!("{}/{index}.rs", index % 7), UNUSED.repeat(index * 37 % 50))).collect();
    let folder = Folder::with(&files.iter().map(|(name, text)| (&**name, text)).collect::<Vec<_>>());
    let one = folder.run("check --format short -j 1").out;
    assert_eq!(one.lines().count(), 4900);
    assert_eq!(folder.run("check --format short -j 8").out, one);
}

#[test]
fn the_edition_comes_from_the_nearest_manifest() {
    const OLD: &str = "fn gen() {}";
    let folder = Folder::with(&[
        ("Cargo.toml", "[workspace]\n[workspace.package]\nedition = \"2021\""),
        ("inherits/Cargo.toml", "[package]\nedition.workspace = true"),
        ("inherits/src/lib.rs", OLD),
        ("new/Cargo.toml", "\u{FEFF}[package]\r\nedition = '2024'"),
        ("new/src/lib.rs", OLD),
        ("unset/Cargo.toml", "[package]\nname = \"a\""),
        ("unset/src/lib.rs", "fn async() {}"),
    ]);
    assert_eq!(folder.reported(""), ["new/src/lib.rs"]);
    assert_eq!(folder.reported("new/../unset/src/lib.rs"), [""; 0]);
    assert_eq!(folder.reported("--edition 2018"), ["unset/src/lib.rs"]);

    let run = Folder::with(&[("Cargo.toml", "\n[package"), ("a.rs", ""), ("b.rs", "")]).run("check");
    assert_eq!((run.status, run.err.matches("Cargo.toml: line 2").count()), (0, 1), "{}", run.err);
}

#[test]
fn the_goal_comes_from_the_extension_or_the_nearest_package() {
    const SLOPPY: &str = "with (a) return;";
    let folder = Folder::with(&[
        ("a.js", SLOPPY),
        ("a.mjs", SLOPPY),
        ("esm/package.json", "\u{FEFF}{ \"type\": \"module\" }"),
        ("esm/lib/b.js", "with (a);"),
        ("esm/b.cjs", SLOPPY),
        ("esm/old/package.json", "{}"),
        ("esm/old/c.JS", SLOPPY),
        ("tag.js", "<a />"),
        ("types.d.ts", "export const a: number;"),
    ]);
    assert_eq!(folder.reported(""), ["a.mjs", "a.mjs", "esm/lib/b.js"]);
    assert_eq!(folder.reported("--goal script a.js esm/lib/b.js tag.js"), ["a.js", "tag.js"]);
    assert_eq!(folder.run_with_input("check - --lang tsx", "<a>{b as C}</a>").status, 0);
}

#[test]
fn a_crate_can_allow_unused_locals_in_other_files() {
    let folder = Folder::with(&[
        ("Cargo.toml", "[workspace.lints.rust]\nunused = { level = \"allow\", priority = -1 }"),
        ("inherits/Cargo.toml", "[package]\n[lints]\nworkspace = true"),
        ("inherits/src/lib.rs", UNUSED),
        (
            "modules/Cargo.toml",
            "[package]\n[lints.rust]\nunused = { level = \"allow\", priority = -1 }\nunused_variables = \"warn\"",
        ),
        ("modules/src/lib.rs", "#[allow(unused_variables)] mod a; mod b; mod c;"),
        ("modules/src/a/deep/mod.rs", UNUSED),
        ("modules/src/b.rs", "#![allow(unused)] mod inner;"),
        ("modules/src/b/inner.rs", UNUSED),
        ("modules/src/c.rs", UNUSED),
    ]);
    assert_eq!(folder.reported(""), ["modules/src/c.rs"]);
}

#[test]
fn files_give_the_same_findings_however_they_are_saved() {
    let clean = "/// é\nfn f(a: u8) {\n    let s = \"🦀\n\"; let é = s;\n}\n";
    let findings = |text: &str| Folder::with(&[("a.rs", text)]).run("check --format short").out;
    assert_eq!(
        findings(clean),
        "a.rs:2:6: warning[unused-local]: `a` is never used\na.rs:4:8: warning[unused-local]: `é` is never used\n"
    );
    for saved in [
        format!("\u{FEFF}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.trim_end().into(),
        clean.replace("/// é", "#!/bin/run"),
    ] {
        assert_eq!(findings(&saved), findings(clean), "{saved:?}");
    }
}

#[test]
fn a_carriage_return_alone_ends_a_line() {
    for (language, text) in [
        ("js", "export function f(\n  // plaice-ignore\n  a,\n\n  b) {}\n"),
        ("js", "if (a) {\n  b(\n}\nlet = = 1;\n"),
        ("clojure", "(fn [\n; plaice-ignore\na\n\nb])\n"),
        ("edn", "[1\n2]\n{1}\n"),
    ] {
        let folder = Folder::with(&[] as &[(&str, &str)]);
        for command in ["check -", "parse - --format none"] {
            let [clean, saved] = ["\n", "\r"].map(|end| {
                let run = folder.run_with_input(&format!("{command} --lang {language}"), &text.replace('\n', end));
                (run.status, run.out, run.err.split(" in ").next().map(String::from))
            });
            assert!(clean.1.contains("-->") || command != "check -");
            assert_eq!(saved, clean);
        }
    }
}

#[test]
fn text_that_is_not_utf8_is_named_as_such() {
    let folder = Folder::with(&[
        ("a.rs", &b"fn f() {}\n// caf\xE9\n"[..]),
        ("b.rs", b"\xFF\xFEf\0n\0"),
        ("c.rs", UNUSED.as_bytes()),
    ]);
    let found = folder.run("check --format json").json();
    let places: Vec<_> = found.iter().map(|found| json!([found["code"], found["line"], found["column"]])).collect();
    assert_eq!(places, [json!(["not-utf8", 2, 7]), json!(["not-utf8", 1, 1]), json!(["unused-local", 1, 17])]);
    assert!(folder.run("check").out.contains("not UTF-8"));
    assert_eq!(
        [folder.run("locals . --format json").json().len(), folder.run("parse . --format json").json().len()],
        [3, 3]
    );
}

#[test]
fn a_file_over_the_limit_is_refused_without_being_read() {
    let folder = Folder::with(&[("a.rs", "")]);
    fs::File::create(folder.0.path().join("a.rs")).unwrap().set_len(plaice::MAX_SIZE + 1).unwrap();
    assert_eq!(folder.run("check --format json").json()[0]["code"], "too-large");
}

#[test]
#[cfg(unix)]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[("\x1b[31m\n::a,b.rs", "fn f() { let a = \"\x1b[2J\u{9b}\u{202E}\"; }")]);
    for arguments in
        ["check", "check --format short", "check --format github", "parse .", "parse . --format tokens", "locals ."]
    {
        let out = folder.run(arguments).out;
        assert!(
            !out.is_empty() && !out.contains(['\x1b', '\u{9b}', '\u{202E}']) && !out.contains("\n::a"),
            "{arguments}: {out:?}"
        );
    }
    assert_eq!(folder.reported(""), ["\x1b[31m\n::a,b.rs"]);
}

#[test]
fn a_long_line_gets_a_short_snippet_and_its_true_column() {
    let padding = "é".repeat(5000);
    let out = Folder::with(&[("a.rs", format!("/*{padding}*/fn f(n: u8) {{}}/*{padding}*/"))]).run("check").out;
    assert!(out.contains("a.rs:1:5010\n  |\n1 | ...") && out.contains("*/fn f(n") && out.len() < 1000, "{out}");
}

#[test]
fn marks_stand_below_their_places() {
    let snippet = |text: &str| {
        let out = Folder::with(&[("a.js", text)]).run("check").out;
        out.lines().skip(2).map(|line| format!("{line}\n")).collect::<String>().trim_end().to_owned()
    };
    let (same_line, far) = ("\tlet 名前, 名前 = 1;", format!("let a;{}let a;", "\n".repeat(9)));
    assert_eq!(
        snippet(same_line),
        "  |\n1 |     let 名前, 名前 = 1;\n  |         ---- first here\n  |               ^^^^"
    );
    assert_eq!(snippet(&far), "   |\n 1 | let a;\n   |     - first here\n...\n10 | let a;\n   |     ^");
    assert_eq!(snippet("\u{FEFF}a +\r\n"), "  |\n1 | a +\n  |    ^");
    assert_eq!(snippet("/*\x1b*/ `a\nb` = 1"), "  |\n1 | /*\u{FFFD}*/ `a\n  |       ^^");
    let long = snippet(&format!("let a;{}let a;", " ".repeat(300)));
    assert_eq!(long.lines().map(str::len).collect::<Vec<_>>(), [3, 147, 20, 59, 58], "{long}");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let folder = Folder::with(&[("a.rs", UNUSED.repeat(20_000))]);
    let mut child =
        folder.command("check --format short").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn parse_prints_each_format() {
    let folder = Folder::with(&[("a.rs", "static mut A: B = -f(1, 2); // c"), ("b.rs", BROKEN)]);
    let outline = "a.rs\nFile 0..32\n  items: Static 0..27 mut\n    name: Name 11..12 \"A\"\n    ty: TypeName 14..15 \"B\"\n    value: Unary 18..26 -\n";
    assert!(folder.run("parse a.rs").out.starts_with(outline));
    assert!(
        folder
            .run("parse a.rs --format tokens")
            .out
            .starts_with("a.rs\n1:1 Static 0..6 \"static\"\n1:8 Mut 7..10 \"mut\"\n")
    );

    let files = folder.run("parse . --format json").json();
    let item = &files[0]["tree"]["items"][0];
    assert_eq!((&item["is_mut"], &item["value"]["operator"]), (&json!(true), &json!("-")));
    assert_eq!(
        item["value"]["operand"]["arguments"][1],
        json!({"kind": "IntegerLiteral", "start": 24, "end": 25, "text": "2"})
    );
    assert_eq!(
        (&files[0]["comments"], &files[1]["errors"][0]["start"]),
        (&json!([{"start": 28, "end": 32}]), &json!(16))
    );

    assert_eq!(folder.run("parse a.rs --format none").out, "");
    assert!(folder.run("parse . --format none").out.starts_with("error[unexpected-token]"));
}

#[test]
fn locals_lists_all_bindings_or_one() {
    let folder = Folder::with(&[("a.rs", "fn f(a: u8) {\n    let n = g(a);\n    n += 1;\n}")]);
    assert_eq!(folder.run("locals a.rs").out, "a.rs:1:6: parameter `a`\n  2:15 read\na.rs:2:9: let `n`\n  3:5 write\n");
    let n = json!({"name": "n", "kind": "let", "start": 22, "end": 23, "references": [{"start": 36, "end": 37, "role": "write"}]});
    for place in ["a.rs:2:9", "a.rs:3:5"] {
        assert_eq!(folder.run(&format!("locals {place} --format json")).json()[0]["bindings"], json!([n]));
    }
    assert_eq!(
        folder.run("locals a.rs --format json").json()[0]["free"],
        json!([{"name": "g", "start": 26, "end": 27}])
    );
}

#[test]
fn read_prints_one_value_a_line_and_goes_on_after_an_error() {
    let folder = Folder::with(&[
        ("a.cljc", "(ns a) ::b #?(:cljs 1)\n{1}\n^:m c"),
        ("b.edn", "{:a 1/2}"),
        ("c.rs", ""),
        ("d.json", "1"),
    ]);
    let run = folder.run("read .");
    assert_eq!((run.status, &*run.out), (1, "(ns a)\n:a/b\nc\n{:a 1/2}\n"));
    assert!(run.err.contains("a.cljc:2:1"), "{}", run.err);
    assert_eq!(
        folder.run("read a.cljc --namespace u --features cljs --metadata").out,
        "(ns a)\n:u/b\n1\n^{:m true} c\n"
    );
    assert_eq!(
        folder.run_with_input("read - --lang edn --locations", "a").out,
        "^{:row 1, :col 1, :end-row 1, :end-col 2} a\n"
    );
    assert_eq!(folder.run_with_input("read - --lang clojure --keep-conditionals", "#?(:a 1)").out, "#?(:a 1)\n");
    for wrong in ["read c.rs", "read b.edn --to json --metadata", "check d.json --lang json"] {
        assert_eq!(folder.run(wrong).status, 2, "{wrong}");
    }
}

#[test]
fn read_converts_between_edn_and_json_unless_something_would_be_lost() {
    let folder = Folder::with(&[("a.edn", "{:a #{1.50M}}\n{:a 1 \"a\" 2}"), ("b.json", "{\"a\": [1e999]}")]);
    let run = folder.run("read a.edn --to json");
    assert_eq!((run.status, &*run.out), (1, "{\"a\":[1.50]}\n"));
    assert!(run.err.contains("error[inconvertible]") && run.err.contains("a.edn:2:7"), "{}", run.err);
    assert_eq!(folder.run("read b.json").out, "{\"a\" [1E+999M]}\n");
    assert_eq!(folder.run_with_input("read - --lang json --keywords", "{\"a\": null} 2").out, "{:a nil}\n2\n");
}

#[test]
fn clojure_takes_its_macros_from_the_nearest_clj_kondo_folder() {
    let source = "(m/own [a 1]) (m/exported [b 1])";
    let folder = Folder::with(&[
        ("p/.clj-kondo/config.edn", "{:lint-as {m/own clojure.core/let}}"),
        ("p/.clj-kondo/imports/m/m/config.edn", "{:lint-as {m/exported clojure.core/let}}"),
        ("p/src/a.CLJ", source),
        ("q/.clj-kondo/config.edn", "{:lint-as"),
        ("q/a.clj", source),
    ]);
    let run = folder.run("check --format short");
    assert_eq!(
        run.out.lines().map(|line| line.split(": ").next().unwrap()).collect::<Vec<_>>(),
        ["p/src/a.CLJ:1:9", "p/src/a.CLJ:1:28"]
    );
    assert!(run.err.contains("config.edn: 1:1: expected `}`"), "{}", run.err);
}
