//! Folders and files as they really are.
#![cfg(target_os = "linux")]

#[allow(dead_code)]
mod folder;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use folder::Folder;
use serde_json::Value;

const UNUSED: &str = "fn f(a: u8) {}\n";

impl Folder {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn make_pipe(&self, name: &str) {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
    }
}

#[test]
fn links_and_pipes_in_a_folder_are_passed_over() {
    let folder =
        Folder::with(&[("src/a.rs", UNUSED), ("src/empty.rs", ""), ("src/empty.js", ""), ("src/empty.clj", "")]);
    for (target, link) in
        [("..", "src/up"), ("loop.rs", "src/loop.rs"), ("gone", "src/dangling.rs"), ("a.rs", "src/b.rs")]
    {
        symlink(target, folder.path(link)).unwrap();
    }
    ["src/pipe.rs", ".ignore", "Cargo.toml", "package.json"].into_iter().for_each(|name| folder.make_pipe(name));
    assert_eq!(folder.run("check").err, "Checked 4 files: 0 errors, 1 warning\n");

    let run = folder.run("check src/loop.rs src/dangling.rs src/up/src/b.rs");
    assert!(
        run.err.contains("src/loop.rs: Too many levels") && run.err.contains("src/dangling.rs: No such file"),
        "{}",
        run.err
    );
    assert_eq!((run.status, run.out.contains("src/up/src/b.rs:1:6")), (2, true));
}

#[test]
fn a_named_pipe_is_read_and_a_file_that_vanishes_is_named() {
    let folder = Folder::with(&[("a/b.rs", UNUSED), ("a/c.rs", UNUSED)]);
    folder.make_pipe("pipe.rs");
    let mut command = folder.command("check -j1 --format short pipe.rs a");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // When it opens the pipe, it has found the other files.
    let mut pipe = File::create(folder.path("pipe.rs")).unwrap();
    fs::remove_file(folder.path("a/b.rs")).unwrap();
    pipe.write_all(UNUSED.as_bytes()).unwrap();
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        out.starts_with("pipe.rs:1:6") && out.contains("a/c.rs:1:6") && err.contains("a/b.rs: No such file"),
        "{out}{err}"
    );
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn what_cannot_be_read_is_named_and_stops_nothing() {
    let folder = Folder::with(&[("a.rs", UNUSED), ("locked/b.rs", UNUSED), ("z.rs", UNUSED)]);
    let set_mode = |name, mode| fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    let mut command = folder.command("check");
    // Root can read anything, and another user may not reach the program where it is.
    if folder.path("").metadata().unwrap().uid() == 0 {
        assert!(Command::new("cp").arg(command.get_program()).arg(folder.path("plaice")).status().unwrap().success());
        command = Command::new(folder.path("plaice"));
        command.arg("check").current_dir(folder.path("")).uid(65534);
    }
    [("", 0o755), ("a.rs", 0), ("locked", 0)].into_iter().for_each(|(name, mode)| set_mode(name, mode));
    let output = command.output().unwrap();
    set_mode("locked", 0o755);
    let err = String::from_utf8(output.stderr).unwrap();
    assert!(err.contains("a.rs: Permission denied") && err.contains("locked: Permission denied"), "{err}");
    assert_eq!((output.status.code(), err.contains("Checked 1 file: 0 errors, 1 warning")), (Some(2), true));
}

#[test]
fn a_name_need_not_be_utf8() {
    let folder = Folder::with::<&str>(&[]);
    let path = folder.0.path().join(OsStr::from_bytes(b"caf\xE9.rs"));
    fs::write(&path, UNUSED).unwrap();
    assert_eq!(folder.run("check --format json").json()[0]["path"], "caf\u{FFFD}.rs");
    assert!(folder.run("check --format sarif").out.contains("\"caf%E9.rs\""));
    assert!(
        folder.command("rename --write").arg(OsStr::from_bytes(b"caf\xE9.rs:1:6")).arg("b").status().unwrap().success()
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "fn f(b: u8) {}\n");
}

#[test]
fn a_binary_file_gets_one_message() {
    let video: Vec<u8> =
        (0..50_000_u32).map(|index| if index % 188 == 0 { b'G' } else { ((index * index) >> 3) as u8 }).collect();
    let zeros = vec![0; 100_000];
    let folder =
        Folder::with(&[("a.ts", &video), ("b.rs", &zeros), ("c.js", &zeros), ("d.ll", &zeros), ("e.plir", &zeros)]);
    assert_eq!(folder.run("check").err, "Checked 5 files: 5 errors, 0 warnings\n");
}

#[test]
fn output_that_cannot_be_written_is_said_and_loses_nothing() {
    let (text, ir) = (
        format!("export default a => a; //{}", " ".repeat(9000)),
        format!("define void @f() {{ ret void }};{}", " ".repeat(9000)),
    );
    let folder = Folder::with(&[("a.js", &*text), ("b.rs", UNUSED), ("c.ll", &ir)]);
    for arguments in ["check", "parse a.js", "locals a.js", "ssa c.ll", "man"] {
        let output = folder.command(arguments).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8(output.stderr).unwrap().contains("No space left"),
            "{arguments}"
        );
    }
    // Past the limit a write fails as on a full disk, or else the process is killed in the middle of it.
    for arguments in ["rename a.js:1:16 b --write", "ssa c.ll -o c.ll", "build a.js --skip strip -o b.rs"] {
        for (trap, status) in [("trap '' XFSZ", Some(2)), ("true", None)] {
            let script = format!("{trap}; ulimit -c 0; ulimit -f 4; exec \"$0\" {arguments}");
            let mut shell = Command::new("sh");
            let output = shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_plaice")])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            let err = String::from_utf8(output.stderr).unwrap();
            assert_eq!(
                (output.status.code(), err.contains("File too large")),
                (status, status.is_some()),
                "{arguments}: {err}"
            );
            assert_eq!(
                ["a.js", "b.rs", "c.ll"].map(|name| fs::read_to_string(folder.path(name)).unwrap()),
                [&*text, UNUSED, &ir]
            );
            assert!(!folder.path("b.rs.map").exists(), "a map belongs to its code");
        }
    }
}

#[test]
fn markup_and_controls_stay_text_in_json_and_sarif() {
    let folder = Folder::with(&[("\u{9b}\u{202E}.edn", "#{\"[a](b) {0} \u{9b}\" \"[a](b) {0} \u{9b}\"}")]);
    for arguments in ["check --format json", "check --format sarif", "parse . --format json", "locals . --format json"]
    {
        assert!(!folder.run(arguments).out.contains(['\u{9b}', '\u{202E}']), "{arguments}");
    }
    let log: Value = serde_json::from_str(&folder.run("check --format sarif").out).unwrap();
    assert_eq!(
        log["runs"][0]["results"][0]["message"]["text"],
        "the set has the member `\"\\[a\\](b) {{0}} \u{9b}\"` twice"
    );
}
