//! Everything that there is to say about a file.

use plaice_syntax::{Code, Diagnostic, Language, Tree};

use crate::{Analysis, Binding, Role, Scoping};

const IGNORE_MARKER: &str = "plaice-ignore";

impl<L: Scoping> Analysis<'_, L> {
    /// The file's syntax errors or, if it has none, its warnings, in source order.
    ///
    /// A comment that starts with `plaice-ignore` silences the warnings on its line. If it stands alone on its line,
    /// it silences those on the next.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        if !self.tree.errors().is_empty() {
            return self.tree.errors().to_vec();
        }
        let mut warnings = Vec::new();
        L::lint(self, &mut warnings);
        if !warnings.is_empty() {
            warnings.sort_by_key(|warning| warning.span.start);
            let ignored = ignored_lines(&self.tree);
            if !ignored.is_empty() {
                warnings.retain(|warning| ignored.binary_search(&self.tree.lines().line(warning.span.start)).is_err());
            }
        }
        warnings
    }
}

impl<L: Scoping> Binding<'_, L> {
    /// The warning that this binding is never read.
    pub fn unused_warning(self) -> Diagnostic {
        let is_written = self.references().any(|reference| reference.role() == Role::Write);
        let fault = if is_written { "is assigned to, but never used" } else { "is never used" };
        Diagnostic::new(Code::UnusedLocal, self.span(), format!("`{}` {fault}", self.name()))
    }
}

/// The numbers of the silenced lines, in order.
fn ignored_lines<L: Language>(tree: &Tree<'_, L>) -> Vec<u32> {
    const LINE_ENDS: [char; 2] = ['\n', '\r'];
    let text = tree.text();
    let is_blank = |c: char| !LINE_ENDS.contains(&c) && c.is_whitespace();
    let markers = tree.comments().filter(|comment| {
        let words = comment.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        words.strip_prefix(IGNORE_MARKER).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    });
    markers
        .map(|comment| {
            let before = text[..comment.span.start as usize].trim_end_matches(is_blank);
            let after = text[comment.span.end as usize..].trim_start_matches(is_blank);
            let stands_alone =
                (matches!(before, "" | "\u{FEFF}") || before.ends_with(LINE_ENDS)) && after.starts_with(LINE_ENDS);
            if stands_alone { tree.lines().line(comment.span.end) + 1 } else { tree.lines().line(comment.span.start) }
        })
        .collect()
}
