//! Fills `corpus/` with the string literals of the project's tests.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use plaice::rust::{self, Edition, ast};

/// Each target, with the crates whose tests it starts from.
const SOURCES: [(&str, &[&str]); 8] = [
    ("rust", &["rust", "plaice"]),
    ("js", &["js", "plaice"]),
    ("clojure", &["clojure", "plaice"]),
    ("ir", &["ir", "plaice", "cli"]),
    ("llvm", &["llvm", "cli"]),
    ("streams", &["plaice", "js", "rust", "clojure", "ir"]),
    ("rename", &["plaice", "js", "rust", "clojure"]),
    ("builds", &["js-build", "js"]),
];

fn literals(folder: &Path) -> io::Result<Vec<String>> {
    let mut literals = Vec::new();
    for entry in walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let text = fs::read_to_string(entry.path())?;
        let tree = rust::parse(&text, Edition::E2024);
        // The tests mark places with these characters.
        literals.extend(
            tree.all::<ast::StringLiteral>().filter_map(|it| Some(it.value()?.replace(['§', '«', '»', '№'], ""))),
        );
    }
    Ok(literals)
}

fn main() -> io::Result<()> {
    let fuzz = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (target, crates) in SOURCES {
        let folder = fuzz.join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        for name in crates {
            for literal in literals(&fuzz.join("../crates").join(name).join("tests"))? {
                // Many tests give only a part of a file.
                let whole = match *name {
                    "rust" => format!("fn f() {{ {literal} }}"),
                    "ir" if literal.contains("fn @") => format!("plaice 1\n{literal}"),
                    "ir" => format!("plaice 1\nfn @main(%a: i64) -> i64 {{\n{literal}\n}}"),
                    _ => literal.clone(),
                };
                for (text, choices) in
                    [&literal, &whole].into_iter().flat_map(|text| (0..6).map(move |seed| (text, seed)))
                {
                    let (case, mut hasher) = ([text.as_bytes(), &[choices]].concat(), DefaultHasher::new());
                    case.hash(&mut hasher);
                    fs::write(folder.join(format!("{:x}", hasher.finish())), case)?;
                }
            }
        }
    }
    Ok(())
}
