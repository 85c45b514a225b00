//! `plaice rename` and `plaice build`.

#[allow(dead_code)]
mod folder;

use std::fs;

use folder::Folder;

fn contents(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

#[test]
fn rename_prints_a_diff_and_changes_nothing() {
    let folder = Folder::with(&[("a.rs", "fn f(é: u8) {\n    S { é }\n}")]);
    let run = folder.run("rename a.rs:2:9 b");
    assert_eq!(
        run.out,
        "--- a.rs\n+++ a.rs\n@@ -1,3 +1,3 @@\n-fn f(é: u8) {\n-    S { é }\n+fn f(b: u8) {\n+    S { é: b }\n }\n\\ No newline at end of file\n"
    );
    assert_eq!((run.status, &*contents(&folder, "a.rs")), (0, "fn f(é: u8) {\n    S { é }\n}"));
}

#[test]
fn a_diff_has_a_hunk_for_each_distant_change() {
    let folder = Folder::with(&[("a.clj", "(fn [{:keys [a\nb]}]\n1\n2\n3\n4\n5\n6\n7\na)\n")]);
    let first = "@@ -1,4 +1,4 @@\n-(fn [{:keys [a\n+(fn [{c :a :keys [\n b]}]\n 1\n 2\n";
    let second = "@@ -7,4 +7,4 @@\n 5\n 6\n 7\n-a)\n+c)\n";
    assert_eq!(folder.run("rename a.clj:1:14 c").out, format!("--- a.clj\n+++ a.clj\n{first}{second}"));
    assert_eq!(folder.run("rename a.clj:1:14 a").out, "");
}

#[test]
#[cfg(unix)]
fn rename_keeps_the_mode_the_line_ends_and_the_byte_order_mark() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with(&[("a.mjs", "\u{FEFF}let a;\r\nf(a)\r\n")]);
    let path = folder.0.path().join("a.mjs");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o751)).unwrap();
    let run = folder.run("rename a.mjs:1:5 b --write");
    assert_eq!((run.status, &*run.out, &*contents(&folder, "a.mjs")), (0, "", "\u{FEFF}let b;\r\nf(b)\r\n"));
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o751);
}

#[test]
fn a_refused_rename_says_why_and_where() {
    let text = "fn f(a: u8) { g(); m!(a =>); }";
    let folder = Folder::with(&[("a.rs", text)]);
    for (arguments, status, said) in [
        ("a.rs:1:6 b", 1, "a.rs:1:23: maybe a reference; pass `--maybe rename`"),
        ("a.rs:1:6 g --maybe keep", 1, "error[unsafe-edit]: the renamed local would capture this\n --> a.rs:1:15"),
        ("a.rs:1:4 b", 2, "no local is named there"),
        ("a.rs b", 2, "FILE:LINE:COLUMN"),
    ] {
        let run = folder.run(&format!("rename {arguments} --write"));
        assert!(run.status == status && run.err.contains(said), "{}", run.err);
        assert_eq!(contents(&folder, "a.rs"), text);
    }
    assert_eq!(folder.run("rename a.rs:1:6 b --maybe rename --write").err, "a.rs:1:23: maybe a reference; renamed\n");
    assert_eq!(contents(&folder, "a.rs"), "fn f(b: u8) { g(); m!(b =>); }");
}

#[test]
fn build_writes_a_file_and_its_map() {
    let folder = Folder::with(&[("src/a#.js", "const A = 1 // one"), ("src/b.js", "f(A)\ng() // #if debug\n")]);
    assert_eq!(folder.run("build src/a#.js src/b.js -o out/c.js --marker if").status, 0);
    assert_eq!(contents(&folder, "out/c.js"), "f(1);\n//# sourceMappingURL=c.js.map\n");
    assert!(contents(&folder, "out/c.js.map").contains(r#""sources":["../src/a%23.js","../src/b.js"]"#));

    assert_eq!(
        folder.run("build src -o - --skip inline,strip --marker if --keep debug").out,
        "const A = 1; // one\nf(A)\ng(); // #if debug\n"
    );
    assert_eq!(folder.run("build src -o each --skip concatenate --no-source-map").status, 0);
    assert_eq!(contents(&folder, "each/b.js"), "f(A)\ng()\n");
}

#[test]
fn a_build_that_fails_writes_nothing() {
    let folder = Folder::with(&[("a.js", "a"), ("b.js", "\nif (b) { // #build x\n}"), ("c.ts", ""), ("out.js", "old")]);
    for (arguments, status, said) in [
        ("a.js b.js -o out.js", 1, "--> b.js:2:1"),
        ("a.js c.ts -o out.js", 2, "c.ts: only JavaScript"),
        ("a.js missing.js -o out.js", 2, "missing.js"),
        ("a.js -o out.js --streaming more", 2, "no function or method is named `more`"),
        ("a.js out.js -o ./out.js", 2, "would overwrite a source"),
    ] {
        let run = folder.run(&format!("build {arguments}"));
        assert!(run.status == status && run.err.contains(said), "{}", run.err);
        assert_eq!((&*contents(&folder, "out.js"), folder.0.path().join("out.js.map").exists()), ("old", false));
    }
}
