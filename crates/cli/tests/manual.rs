//! The manual's examples of the command, and what is generated from its arguments.

#[allow(dead_code)]
mod folder;

use std::fs;
use std::path::Path;

use folder::Folder;
use plaice::Code;

#[test]
fn each_code_is_listed_and_its_example_gives_it() {
    let page = include_str!("../../../docs/diagnostics.md");
    for code in Code::ALL {
        let (before, row) = page.split_once(&format!("| `{}` |", code.name())).unwrap_or_else(|| panic!("{code:?}"));
        assert_eq!(before.contains("## Errors"), code.severity().name() == "error", "{code:?}");
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        if let Some(name) = cells[1].split([' ', ':']).find(|word| word.starts_with("a.")) {
            let arguments = if cells[1] == name { "check" } else { cells[1] };
            let run = Folder::with(&[(name, cells[2].replace('⏎', "\n"))]).run(arguments);
            let printed = run.out + &run.err;
            assert_eq!(
                (printed.matches("]: ").count(), printed.contains(&format!("[{}]", code.name()))),
                (1, true),
                "{printed}"
            );
        }
    }
}

/// With `PLAICE_BLESS` set, it writes the picture anew.
#[test]
fn the_picture_in_the_readme_is_real_output() {
    let folder = Folder::with(&[
        ("src/main.rs", "fn greet(name: &str, place: &str) {\n    println!(\"Hello, {name}!\");\n}\n"),
        (
            "web/cart.ts",
            "export function total(prices: number[]) {\n  const sum = 0;\n  for (const price of prices) sum += price;\n  return sum;\n}\n",
        ),
        ("deps.edn", "{:paths [\"src\"] :deps {} :paths [\"test\"]}\n"),
    ]);
    let run = folder.command("check").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
    let shown = String::from_utf8([b"$ plaice check\n".to_vec(), run.stdout, run.stderr].concat()).unwrap();
    let picture =
        anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE).min_width_px(600).render_svg(shown.trim_end());
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/check.svg");
    if std::env::var_os("PLAICE_BLESS").is_some() {
        fs::write(&path, &picture).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace('\r', ""), picture);
}

#[test]
fn completions_and_the_man_page_have_the_options_of_subcommands() {
    let folder = Folder::with::<&str>(&[]);
    for arguments in ["completions bash", "completions zsh", "completions fish", "man"] {
        let run = folder.run(arguments);
        assert_eq!((run.status, &*run.err), (0, ""));
        assert!(
            ["deny-warnings", "max-steps"].iter().all(|option| run.out.replace('\\', "").contains(option)),
            "{arguments}"
        );
    }
}
