//! What a file can be written in.

use std::path::Path;

use plaice::Lang;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    /// One that is parsed into a tree with scopes.
    Source(Lang),
    Json,
    PlaiceIr,
    LlvmIr,
}

/// Each of the others, with its name and its files' extensions.
const OTHERS: [(Language, &str, &[&str]); 3] = [
    (Language::PlaiceIr, "ir", &["plir"]),
    (Language::LlvmIr, "llvm", &["ll"]),
    (Language::Json, "json", &["json", "jsonl", "ndjson"]),
];

impl Language {
    pub fn names() -> impl Iterator<Item = &'static str> {
        Lang::names().chain(OTHERS.map(|(_, name, _)| name))
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Lang::from_name(name)
            .map(Self::Source)
            .or_else(|| OTHERS.iter().find(|other| other.1 == name).map(|other| other.0))
    }

    pub fn from_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let other = || OTHERS.iter().find(|other| other.2.iter().any(|known| extension.eq_ignore_ascii_case(known)));
        Lang::from_path(path).map(Self::Source).or_else(|| other().map(|other| other.0))
    }
}
