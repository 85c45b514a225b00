//! `plaice parse --format estree` as users run it.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

/// The status, the programs and the messages for some files.
fn run(options: &[&str], files: &[(&str, &[u8])]) -> (i32, Vec<Value>, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_plaice"));
    command.current_dir(&folder).arg("parse").args(options);
    for (name, contents) in files {
        fs::write(folder.path().join(name), contents).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), err)
}

#[test]
fn each_file_has_a_line_even_if_it_is_broken() {
    let files: &[(_, &[u8])] = &[("a.ts", b"type A = 1"), ("b.js", b"\xFF"), ("c.mjs", b"a b")];
    let (status, programs, messages) = run(&["--format=estree"], files);
    assert_eq!((status, programs.len()), (1, 3));
    assert_eq!(programs[0]["body"][0]["type"], "TSTypeAliasDeclaration");
    assert_eq!((&programs[1], &programs[2]["sourceType"]), (&Value::Null, &json!("module")));
    assert!(messages.contains("b.js") && messages.contains("c.mjs"), "{messages}");
}

#[test]
fn places_and_comments_are_asked_for() {
    for (option, key) in [("--loc", "loc"), ("--range", "range"), ("--comments", "comments")] {
        let (status, programs, _) = run(&["--format=estree", option], &[("a.js", b"a // b")]);
        let present = ["loc", "range", "comments"].into_iter().filter(|key| programs[0].get(key).is_some());
        assert_eq!((status, present.collect::<Vec<_>>()), (0, vec![key]));
    }
}

#[test]
fn other_languages_and_formats_are_refused() {
    let (status, programs, messages) = run(&["--format=estree"], &[("a.rs", b"fn a() {}")]);
    assert_eq!((status, programs.len()), (2, 0));
    assert!(messages.contains("a.rs: only JavaScript and TypeScript have ESTree"), "{messages}");

    let (status, _, messages) = run(&["--loc"], &[("a.js", b"a")]);
    assert_eq!(status, 2);
    assert!(messages.contains("need --format estree"), "{messages}");
}
