//! The files below a folder, in order, without those that ripgrep would skip.
//!
//! The `ignore` crate reads and matches the patterns. Its own ordered walk asks the system for five names in each folder,
//! which can take as long as parsing the files there. This one sees those names in the folder's listing.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// What one folder says of the paths below it.
struct Rules {
    /// In `.ignore`, `.gitignore` and `.git/info/exclude`. Any of an earlier sort wins over any of a later one.
    patterns: [Gitignore; 3],
    is_repository: bool,
}

/// A bad pattern keeps no file from being read, and neither does a file of them that is no ordinary one.
fn patterns(folder: &Path, file: Option<PathBuf>) -> Gitignore {
    let Some(file) = file.filter(|file| file.is_file()) else { return Gitignore::empty() };
    let mut builder = GitignoreBuilder::new(folder);
    builder.add(file);
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}

/// In a linked work tree, `.git` is a file that leads to the repository's own.
fn git_folder(git: PathBuf) -> Option<PathBuf> {
    if !git.is_file() {
        return Some(git);
    }
    let own = git.with_file_name(fs::read_to_string(&git).ok()?.strip_prefix("gitdir: ")?.trim_end());
    Some(own.join(fs::read_to_string(own.join("commondir")).ok()?.trim_end()))
}

impl Rules {
    fn of(folder: &Path, has: impl Fn(&str) -> bool) -> Option<Self> {
        let [ignore, gitignore, git, jj] =
            [".ignore", ".gitignore", ".git", ".jj"].map(|name| has(name).then(|| folder.join(name)));
        let is_repository = git.is_some() || jj.is_some();
        let exclude = git.and_then(git_folder).map(|git| git.join("info/exclude"));
        (is_repository || ignore.is_some() || gitignore.is_some())
            .then(|| Self { patterns: [ignore, gitignore, exclude].map(|file| patterns(folder, file)), is_repository })
    }
}

/// A folder that is being walked.
struct Level {
    /// As it is shown, and from the root with no link in it.
    path: PathBuf,
    real_path: PathBuf,
    /// What is left in it, the next last, each with whether it is a folder.
    entries: Vec<(OsString, bool)>,
    /// How many rules there are without its own.
    outer_rules: usize,
}

pub struct Walk<F> {
    /// Whether a file is wanted, by its name, and as what.
    select: F,
    has_filters: bool,
    /// A folder that is yet to be read, by its two paths.
    next_folder: Option<(PathBuf, PathBuf)>,
    levels: Vec<Level>,
    /// The innermost last.
    rules: Vec<Rules>,
    /// The user's, for all repositories.
    global: Gitignore,
}

impl<F> Walk<F> {
    /// The paths below `.` do not start with it.
    pub fn new(root: &Path, has_filters: bool, select: F) -> Self {
        let real_root = root.canonicalize().unwrap_or_else(|_| root.into());
        let above = real_root.ancestors().skip(1).filter(|_| has_filters);
        let mut rules: Vec<_> =
            above.filter_map(|folder| Rules::of(folder, |name| folder.join(name).exists())).collect();
        rules.reverse();
        let global = if has_filters { Gitignore::global().0 } else { Gitignore::empty() };
        let shown = if root == Path::new(".") { PathBuf::new() } else { root.into() };
        Self { select, has_filters, next_folder: Some((shown, real_root)), levels: Vec::new(), rules, global }
    }

    fn enter(&mut self, path: PathBuf, real_path: PathBuf) -> Result<(), String> {
        let folder = if path.as_os_str().is_empty() { Path::new(".") } else { &path };
        let (mut entries, mut hidden) = (Vec::new(), Vec::new());
        let mut list = || -> io::Result<()> {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let (name, kind) = (entry.file_name(), entry.file_type()?);
                hidden.extend(is_hidden(&name).then(|| name.clone()));
                entries.extend((kind.is_file() || kind.is_dir()).then_some((name, kind.is_dir())));
            }
            Ok(())
        };
        let listed = list().map_err(|error| format!("{}: {error}", folder.display()));
        entries.sort_unstable_by(|a, b| b.0.cmp(&a.0));
        let outer_rules = self.rules.len();
        self.rules.extend(Rules::of(&real_path, |name| self.has_filters && hidden.iter().any(|own| own == name)));
        self.levels.push(Level { path, real_path, entries, outer_rules });
        listed
    }

    fn is_skipped(&self, folder: &Path, name: &OsStr, is_folder: bool) -> bool {
        // Git's patterns count only in their own repository.
        let repository = self.rules.iter().rposition(|rules| rules.is_repository);
        let of_git = repository.map_or(&[][..], |start| &self.rules[start..]);
        let sorts = [&self.rules[..], of_git, of_git].into_iter().enumerate();
        let all = sorts.flat_map(|(sort, rules)| rules.iter().rev().map(move |rules| &rules.patterns[sort]));
        let mut all = all.chain(repository.map(|_| &self.global)).filter(|patterns| !patterns.is_empty());
        let mut path = None;
        let verdict =
            all.find_map(|patterns| match patterns.matched(path.get_or_insert_with(|| folder.join(name)), is_folder) {
                Match::None => None,
                found => Some(found.is_ignore()),
            });
        verdict.unwrap_or_else(|| is_hidden(name)) || name == "node_modules"
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

impl<T, F: Fn(&Path) -> Option<T>> Iterator for Walk<F> {
    /// An error is a message about a folder.
    type Item = Result<(PathBuf, T), String>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(Err(message)) = self.next_folder.take().map(|(path, real_path)| self.enter(path, real_path)) {
                return Some(Err(message));
            }
            let Some((name, is_folder)) = self.levels.last_mut()?.entries.pop() else {
                self.rules.truncate(self.levels.pop()?.outer_rules);
                continue;
            };
            let (level, selected) = (self.levels.last()?, if is_folder { None } else { (self.select)(name.as_ref()) });
            if (!is_folder && selected.is_none())
                || (self.has_filters && self.is_skipped(&level.real_path, &name, is_folder))
            {
                continue;
            }
            match selected {
                Some(selected) => return Some(Ok((level.path.join(name), selected))),
                None => self.next_folder = Some((level.path.join(&name), level.real_path.join(name))),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(folder: &Path, depth: u32, random: &mut fastrand::Rng) -> io::Result<()> {
        const PATTERNS: [&str; 12] =
            ["a", "/a", "b/", "!a", "!b", "*.rs", "!c.rs", "a/b", "**/b/c.rs", "!.d", "/*", "[z-"];
        fs::create_dir_all(folder)?;
        for name in [".ignore", ".gitignore", ".git/info/exclude", ".jj/repo", "c.rs", "e.rs", "f.js", ".g.rs"] {
            if random.u8(..if name.ends_with('s') { 2 } else { 4 }) == 0 {
                fs::create_dir_all(folder.join(name).parent().unwrap())?;
                fs::write(folder.join(name), [0, 1].map(|_| random.choice(PATTERNS).unwrap()).join("\n"))?;
            }
        }
        ["a", "b", ".d"].iter().filter(|_| depth > 0).try_for_each(|name| fill(&folder.join(name), depth - 1, random))
    }

    #[test]
    fn it_finds_what_ripgrep_would() {
        let (mut random, mut total) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..60 {
            let top = tempfile::tempdir().unwrap();
            fill(top.path(), 3, &mut random).unwrap();
            for (root, has_filters) in [("", true), ("a", true), ("b/a", true), ("b", false)] {
                let root = top.path().join(root);
                let mut theirs = ignore::WalkBuilder::new(&root);
                let theirs = theirs.standard_filters(has_filters).sort_by_file_name(Ord::cmp).build().flatten();
                let theirs: Vec<_> = theirs.map(ignore::DirEntry::into_path).filter(|path| path.is_file()).collect();
                let ours: Vec<_> =
                    Walk::new(&root, has_filters, |_: &Path| Some(())).map(|found| found.unwrap().0).collect();
                assert_eq!(ours, theirs);
                total += if has_filters { ours.len() } else { 0 };
            }
        }
        assert!(total > 500, "{total}");
    }

    #[test]
    fn a_linked_work_tree_has_the_exclusions_of_its_repository() {
        let top = tempfile::tempdir().unwrap();
        let git = [("main/.git/info/exclude", "a.rs"), ("main/.git/worktrees/w/commondir", "../..\n")];
        for (name, text) in
            git.into_iter().chain([("w/.git", "gitdir: ../main/.git/worktrees/w\n"), ("w/a.rs", ""), ("w/b.rs", "")])
        {
            fs::create_dir_all(top.path().join(name).parent().unwrap()).unwrap();
            fs::write(top.path().join(name), text).unwrap();
        }
        let found: Vec<_> = Walk::new(&top.path().join("w"), true, |_: &Path| Some(())).collect();
        assert_eq!(found, [Ok((top.path().join("w/b.rs"), ()))]);
    }
}
