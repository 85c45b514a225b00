use std::path::Path;

/// What a file is parsed as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// A module if it has `import`, `export`, `import.meta` or a top-level `await`, and else a script that may
    /// `return` at its top level.
    #[default]
    Detect,
    /// A script, strictly as ECMA-262 with Annex B defines it.
    Script,
    /// A module.
    Module,
    /// A script that is the body of a function, as Node runs it.
    CommonJs,
}

/// Which language a file is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// JavaScript alone.
    Js,
    /// JavaScript with JSX.
    Jsx,
    /// TypeScript.
    Ts,
    /// TypeScript with JSX.
    Tsx,
    /// A TypeScript declaration file, in which everything is ambient.
    Declarations,
}

/// What selects a dialect. The default is JavaScript with JSX, whose goal is detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// The language.
    pub syntax: Syntax,
    /// Script or module.
    pub goal: Goal,
}

impl Default for Options {
    fn default() -> Self {
        Syntax::Jsx.into()
    }
}

impl From<Syntax> for Options {
    fn from(syntax: Syntax) -> Self {
        Self { syntax, goal: Goal::Detect }
    }
}

impl Options {
    /// What a file's name says, if its extension is one of JavaScript's or TypeScript's. A `.js` file may hold JSX.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        let (stem, extension) = name.rsplit_once('.')?;
        // `a.d.ts`, and `a.d.css.ts` for the types of `a.css`.
        let is_declarations =
            stem.rsplit('.').take(if extension == "ts" { 2 } else { 1 }).any(|part| part == "d") && stem.contains('.');
        let typescript = if is_declarations { Syntax::Declarations } else { Syntax::Ts };
        let (syntax, goal) = match extension {
            "js" | "jsx" => (Syntax::Jsx, Goal::Detect),
            "mjs" => (Syntax::Jsx, Goal::Module),
            "cjs" => (Syntax::Jsx, Goal::CommonJs),
            "ts" | "cts" => (typescript, Goal::Detect),
            "mts" => (typescript, Goal::Module),
            "tsx" => (Syntax::Tsx, Goal::Detect),
            _ => return None,
        };
        Some(Self { syntax, goal })
    }
}

impl Syntax {
    /// Whether it has types.
    pub fn is_typescript(self) -> bool {
        !matches!(self, Self::Js | Self::Jsx)
    }

    /// Whether it has JSX.
    pub fn has_jsx(self) -> bool {
        matches!(self, Self::Jsx | Self::Tsx)
    }
}
