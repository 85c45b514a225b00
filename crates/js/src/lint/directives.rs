//! Comments that ESLint and JSX compilers obey.

use memchr::memmem;
use plaice_scope::{Binding, Role};

use crate::{JavaScript, Tree};

#[derive(Default)]
pub(crate) struct Directives<'t> {
    /// The lines that a comment disables the rule for, in order.
    lines: Vec<u32>,
    /// The offsets from which the rule is off or on, in order.
    switches: Vec<(u32, bool)>,
    /// A comment gives the rule other options, which may allow anything.
    is_configured: bool,
    /// The names in `@jsx` and `@jsxFrag` comments.
    factories: Vec<&'t str>,
}

impl<'t> Directives<'t> {
    pub fn of(tree: &'t Tree<'t>) -> Self {
        let mut directives = Self::default();
        let pragma = memmem::Finder::new("@jsx");
        for comment in tree.comments() {
            let text = comment.text.trim_start_matches(['/', '*']).trim_end_matches("*/").trim();
            if !text.starts_with("eslint") && pragma.find(text.as_bytes()).is_none() {
                continue;
            }
            let (directive, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            let rules = rest.split("--").next().unwrap_or_default().trim();
            let applies = || rules.is_empty() || rules.contains("no-unused-vars");
            match directive {
                "eslint-disable-line" if applies() => directives.lines.push(tree.lines().line(comment.span.start)),
                "eslint-disable-next-line" if applies() => {
                    directives.lines.push(tree.lines().line(comment.span.end) + 1)
                }
                "eslint-disable" | "eslint-enable" if applies() => {
                    directives.switches.push((comment.span.start, directive == "eslint-disable"))
                }
                "eslint" => directives.is_configured |= rules.contains("no-unused-vars"),
                _ => {
                    let pragmas = text
                        .split("@jsx")
                        .skip(1)
                        .filter_map(|rest| rest.trim_start_matches("Frag").split_whitespace().next());
                    directives.factories.extend(pragmas.filter_map(|path| path.split('.').next()).take(2));
                }
            }
        }
        directives.lines.sort_unstable();
        directives.factories.sort_unstable();
        directives
    }

    /// Whether JSX is compiled to uses of this name.
    pub fn is_jsx_factory(&self, name: &str) -> bool {
        name == "React" || self.factories.binary_search(&name).is_ok()
    }

    /// ESLint reports at the declaration or at the last assignment, so either place counts.
    pub fn disables(&self, tree: &Tree<'_>, binding: Binding<'_, JavaScript>) -> bool {
        let last_write = binding.references().rfind(|reference| reference.role() == Role::Write);
        let is_disabled = |offset: u32| {
            self.switches[..self.switches.partition_point(|&(from, _)| from < offset)]
                .last()
                .is_some_and(|&(_, is_off)| is_off)
                || (!self.lines.is_empty() && self.lines.binary_search(&tree.lines().line(offset)).is_ok())
        };
        self.is_configured
            || is_disabled(binding.span().start)
            || last_write.is_some_and(|write| is_disabled(write.span().start))
    }
}
