//! The commands on IR.

mod folder;

use std::fs;

use folder::Folder;
use serde_json::json;

const LLVM: &str = "define i8 @f() {\n  %a = alloca i8\n  store i8 1, ptr %a\n  %v = load i8, ptr %a\n  ret i8 %v\n}\n";
const PROMOTED: &str = "define i8 @f() {\n  ret i8 1\n}\n";
const OURS: &str = "plaice 1\nfn @main(%n: i8) -> i8 {\n  local %x: i8\n  %x = div i8 8, %n\n  debug \"x\\x1b\" = %x\n  return %x\n}\n";

#[test]
fn the_examples_of_the_manual_run() {
    let manual = include_str!("../../../docs/ir.md").replace('\r', "");
    let examples: Vec<_> = manual.split("```plir\n").skip(1).map(|rest| rest.split_once("```").unwrap().0).collect();
    let mut promoted = Vec::new();
    for example in &examples {
        let (arguments, result) = example.split_once("; run: ").unwrap().1.split_once(" => ").unwrap();
        let folder = Folder::with(&[("a.plir", example)]);
        assert_eq!(folder.run("ssa a.plir -o b.plir").status, 0);
        for file in ["a", "b"] {
            assert_eq!(folder.run(&format!("run {file}.plir {arguments}")).out, result);
        }
        promoted.push(folder.run("ssa a.plir").out);
    }
    assert!(examples[1].starts_with(&promoted[0]), "{}", promoted[0]);
}

#[test]
fn ssa_writes_all_or_nothing() {
    let folder = Folder::with(&[("a.ll", LLVM), ("bad.ll", &format!("{}oops", LLVM.repeat(5000))), ("a.plir", OURS)]);
    let contents = |name: &str| fs::read_to_string(folder.0.path().join(name)).unwrap();
    assert_eq!(folder.run_with_input("ssa - --lang llvm", LLVM).out, PROMOTED);
    for arguments in ["ssa bad.ll", "ssa bad.ll -o a.ll"] {
        let run = folder.run(arguments);
        assert_eq!((run.status, &*run.out, &*contents("a.ll")), (1, "", LLVM));
    }
    assert_eq!((folder.run("ssa a.ll -o a.ll").status, &*contents("a.ll")), (0, PROMOTED));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 3);
    assert!(folder.run("ssa a.plir --emit llvm").out.contains("define i32 @main("));
    for arguments in [
        "ssa a.ll --emit ir",
        "ssa .",
        "ssa a.ll --lang rust",
        "ssa a.ll -o no/such.ll",
        "run a.ll",
        "parse a.ll",
        "locals a.ll",
    ] {
        assert_eq!(folder.run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn run_reports_results_traps_and_wrong_arguments() {
    let folder = Folder::with(&[
        ("a.plir", OURS),
        ("exit.plir", "plaice 1\nextern @exit(i32)\nfn @go() {\ncall @exit(i32 7)\nreturn\n}"),
    ]);
    let run = folder.run("run a.plir -2 --trace");
    assert_eq!((run.status, &*run.out, &*run.err), (0, "-4\n", "x\\u{1b} = -4\n"));
    assert_eq!(folder.run("run exit.plir --entry go").status, 7);
    for (arguments, status, message) in [
        ("0", 1, "error[trap]: this divides by zero\n --> a.plir:4:3"),
        ("1 --max-steps 2", 1, "limit of 2 steps"),
        ("300", 2, "`300` is out of range for `i8`"),
        ("1 2", 2, "`@main` takes 1 argument, and is given 2"),
        ("--entry other", 2, "there is no function `@other`"),
    ] {
        let run = folder.run(&format!("run a.plir {arguments}"));
        assert!(run.status == status && run.err.contains(message), "{arguments}: {}", run.err);
    }
}

#[test]
fn check_walks_both_and_spares_flex() {
    let unassigned = OURS.replace("%x = div", "%y = div");
    let folder = Folder::with(&[
        ("a.plir", &*unassigned),
        ("b.LL", "oops"),
        ("c.ll", LLVM),
        ("scanner.ll", "%option c++\n%%\n"),
    ]);
    let run = folder.run("check --format short");
    let expected = "a.plir:6:10: error[unassigned-local]: the local `%x` is read here, but must be assigned on every incoming path\n\
        b.LL:1:1: error[unexpected-token]: expected a function, a global, a type or metadata, found `oops`\n";
    assert_eq!((run.status, &*run.out, &*run.err), (1, expected, "Checked 3 files: 2 errors, 0 warnings\n"));
    assert_eq!(folder.run("check scanner.ll").status, 1);
}

#[test]
fn parse_locals_and_timings() {
    let folder = Folder::with(&[("a.plir", OURS)]);
    let printed = OURS.replace("\nfn", "\n\nfn").replace("\n  %x", "\nentry:\n  %x");
    assert_eq!(folder.run("parse .").out, format!("; a.plir\n{printed}"));
    assert_eq!(folder.run("locals a.plir:6:11").out, "a.plir:3:9: local `x`\n  4:3 write\n  5:19 read\n  6:10 read\n");
    let parameter = json!({"name": "n", "kind": "parameter", "start": 18, "end": 20, "references": [{"start": 66, "end": 68, "role": "read"}]});
    assert_eq!(folder.run("locals a.plir --format json").json()[0]["bindings"][0], parameter);
    let timings = folder.run("ssa a.plir --timings").err;
    assert!(
        ["scan", "build", "assignment", "promotion", "verification"].iter().all(|stage| timings.contains(stage)),
        "{timings}"
    );
}
