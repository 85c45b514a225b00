//! Promotion and `--emit llvm` against LLVM 19's `opt` and `clang`.

#[path = "../../../crates/ir/tests/random/mod.rs"]
mod random;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use bench_corpus::{Set, run};
use plaice_ir::{self as ir, Machine, Outcome, Scalar, Type};
use rayon::prelude::*;

fn promote(from: &Path, to: &Path) -> Result<()> {
    let promoted = plaice::llvm::promote(&fs::read_to_string(from)?)
        .map_err(|errors| anyhow!("{}: {}", from.display(), errors[0]))?;
    Ok(fs::write(to, promoted)?)
}

/// The allocas and phis after a pass of opt, which verifies its input and warns of bad debug information.
fn counts_after(pass: &str, file: &Path) -> Result<[usize; 2]> {
    let output = Command::new("opt-19").args([pass, "-S"]).arg(file).output()?;
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""), "{}", file.display());
    let text = String::from_utf8(output.stdout)?;
    Ok([" = alloca ", " = phi "].map(|opcode| text.matches(opcode).count()))
}

#[test]
fn the_corpus_is_promoted_as_far_as_opt_promotes_it() -> Result<()> {
    let ours = tempfile::NamedTempFile::new()?;
    for file in Set::Tested.llvm_files()? {
        promote(&file, ours.path())?;
        let ([allocas, phis], theirs) =
            (counts_after("-passes=verify", ours.path())?, counts_after("-passes=mem2reg", &file)?);
        println!("{}: {allocas} allocas and {phis} phis; opt has {theirs:?}", file.display());
        assert!(allocas == theirs[0] && phis * 100 <= theirs[1] * 102);
    }
    Ok(())
}

const SHELL: &str = r#"
int sqlite3_open(const char *, void **), sqlite3_exec(void *, const char *, void *, void *, char **), printf(const char *, ...);
static int row(void *unused, int count, char **values, char **names) {
    for (int i = 0; i < count; i++) printf("%s%c", values[i], i + 1 < count ? '|' : '\n');
    return 0;
}
int main(int count, char **words) {
    void *db;
    return sqlite3_open(":memory:", &db) || sqlite3_exec(db, words[1], row, 0, 0);
}
"#;

const QUERIES: &str = "create table t(n integer primary key, word text); create index words on t(word);
    with recursive c(n) as (select 1 union all select n + 1 from c where n < 5000) insert into t select n, 'w' || (n % 7) from c;
    delete from t where n > 4000;
    select count(*), sum(n), avg(n), max(word) from t;
    select word, count(*) from t where word like 'W%' group by word order by 2 desc, 1 limit 2;
    select json_extract('{\"a\":[1,2]}', '$.a[1]'), date('2024-02-28', '+2 days'), printf('%05.1f', 2.5);
    pragma integrity_check;";

#[test]
fn sqlite_works_and_can_be_debugged() -> Result<()> {
    let (scratch, files) = (tempfile::tempdir()?, Set::Tested.llvm_files()?);
    let command = |program: &str, arguments: &[&str]| run(Command::new(program).args(arguments).current_dir(&scratch));
    fs::write(scratch.path().join("shell.c"), SHELL)?;
    for name in ["sqlite3.ll", "sqlite3.g.ll"] {
        promote(files.iter().find(|file| file.ends_with(name)).context(name)?, &scratch.path().join("ours.ll"))?;
        command("clang-19", &["-w", "ours.ll", "shell.c", "-lm", "-o", "shell"])?;
        assert_eq!(command("./shell", &[QUERIES])?, "4000|8002000|2000.5|w6\nw1|572\nw2|572\n2|2024-03-01|002.5\nok\n");
    }

    let session = command(
        "gdb",
        &[
            "-batch",
            "-ex",
            "break sqlite3VdbeMemSetInt64",
            "-ex",
            "run",
            "-ex",
            "print val",
            "-ex",
            "info address val",
            "--args",
            "./shell",
            "select abs(-4321)",
        ],
    )?;
    assert!(session.contains("$1 = 4321") && session.contains("a variable in $r"), "{session}");
    Ok(())
}

#[test]
fn native_programs_do_what_the_interpreter_does() -> Result<()> {
    (0..200).into_par_iter().try_for_each(|seed| {
        let (text, scratch, mut printed) = (random::program(seed), tempfile::tempdir()?, Vec::new());
        let mut module = ir::parse(&text)?;
        let outcome = Machine::new(&module).call("main", &[Scalar::integer(Type::I64, -46421)], &mut printed)?;
        let Outcome::Returned(Some(result)) = outcome else { panic!("{outcome:?}") };

        let [source, program] = ["program.ll", "program"].map(|name| scratch.path().join(name));
        fs::write(&source, module.to_llvm()?)?;
        counts_after("-passes=verify", &source)?;
        run(Command::new("clang-19")
            .args([if seed % 2 == 0 { "-O0" } else { "-O2" }, "-o"])
            .args([&program, &source]))?;
        assert_eq!(
            run(Command::new(program).arg("-46421"))?,
            format!("{}{result}\n", String::from_utf8(printed)?),
            "seed {seed}"
        );
        Ok(())
    })
}
