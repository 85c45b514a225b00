//! Renaming locals.
//!
//! A language says which locals have names that matter, and how a name is written at each place. Whether a new name would
//! capture or be captured is not reasoned out: the edited text is analysed, and each name must mean what it did.

use foldhash::{HashMap, HashSet};

use plaice_syntax::{Diagnostic, Edits, Node, Piece, Span, quoted};

use crate::{Analysis, Analyzer, Binding, Role, Scoping};

/// What a language knows of renaming the locals of one file. An error is the reason for a refusal.
pub trait RenameRules<'a, L: Scoping> {
    /// Those for this file.
    fn of(analysis: &'a Analysis<'a, L>, options: &L::Options) -> Self;

    /// Checks that a local can be given this name.
    fn check_name(&self, name: &str) -> Result<(), &'static str>;

    /// Checks that nothing but its references depends on the name of a binding.
    fn check_binding(&self, binding: Binding<'a, L>) -> Result<(), Diagnostic>;

    /// Whether the declaration itself stands in a macro whose meaning is not known.
    fn is_in_unknown_macro(&self, _: Binding<'a, L>) -> bool {
        false
    }

    /// How `name` is written in place of the name at a node. Any further change goes into `edits`.
    fn spell(&self, node: Node<'a, L>, name: &str, edits: &mut Edits) -> Result<Spelling, Diagnostic>;
}

/// The edit that writes a new name.
pub struct Spelling {
    /// What it replaces.
    pub span: Span,
    /// The new text.
    pub text: String,
    /// Where in that the name's node starts.
    pub name_at: usize,
}

impl Spelling {
    /// A name with some text on either side.
    pub fn new(span: Span, before: &str, name: &str, after: &str) -> Self {
        Self { span, text: [before, name, after].concat(), name_at: before.len() }
    }
}

/// What becomes of a name in a macro whose meaning is not known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Maybes {
    /// The rename is refused.
    #[default]
    Refuse,
    /// It is taken to mean the local, and is renamed.
    Rename,
    /// It is taken to mean something else, and stays.
    Keep,
}

/// Renames locals of one file: any number with [`Renamer::add`], and then [`Renamer::finish`].
pub struct Renamer<'a, L: Scoping> {
    analysis: &'a Analysis<'a, L>,
    options: L::Options,
    rules: L::RenameRules<'a>,
    edits: Edits,
    /// The old offset of each name that is rewritten, and where in its edit's text it is, by that edit's span and text.
    spelled: HashMap<(Span, String), (u32, usize)>,
    /// The offsets of the `maybe` references that stay.
    kept: HashSet<u32>,
    /// The new name of each binding that has one, by its offset.
    names: HashMap<u32, String>,
    /// The nodes that mean one thing on one platform, and another on another.
    ambiguous: Vec<Span>,
}

/// The offsets of a name and of the declaration that it means.
type Meaning = (u32, u32);

fn meanings<L: Scoping>(analysis: &Analysis<'_, L>) -> Vec<Meaning> {
    let declarations = analysis.bindings().map(|binding| (binding.span().start, binding.span().start));
    declarations
        .chain(analysis.references().filter_map(|found| Some((found.span().start, found.binding()?.span().start))))
        .collect()
}

impl<'a, L: Scoping> Renamer<'a, L> {
    /// `options` are those that the text was analysed with.
    pub fn new(analysis: &'a Analysis<'a, L>, options: impl Into<L::Options>) -> Self {
        let (options, (edits, spelled, kept, names)) = (options.into(), Default::default());
        let pairs = analysis.references().zip(analysis.references().skip(1));
        let ambiguous = pairs.filter(|(one, next)| one.node() == next.node()).map(|(one, _)| one.span()).collect();
        Self { analysis, rules: RenameRules::of(analysis, &options), options, edits, spelled, kept, names, ambiguous }
    }

    /// The places where a macro whose meaning is not known has a binding's name.
    pub fn maybes(&self, binding: Binding<'a, L>) -> Vec<Span> {
        let declaration = self.rules.is_in_unknown_macro(binding).then(|| binding.span());
        let references = binding.references().filter(|reference| reference.role() == Role::Maybe);
        declaration.into_iter().chain(references.map(|reference| reference.span())).collect()
    }

    /// Gives a binding a new name. If that is refused, nothing has changed.
    pub fn add(&mut self, binding: Binding<'a, L>, name: &str, maybes: Maybes) -> Result<(), Diagnostic> {
        let refusal = |span, reason: &str| Err(Diagnostic::unsafe_edit(span, reason.to_owned()));
        if let Some(error) = self.analysis.tree().errors().first() {
            return Err(error.clone());
        }
        if let Err(reason) = self.rules.check_name(name) {
            return refusal(binding.span(), &format!("{} cannot be the name of a local: {reason}", quoted(name)));
        }
        if self.names.contains_key(&binding.span().start) {
            return refusal(binding.span(), "this has been given a new name already");
        }
        if binding.node().text() == name {
            return Ok(());
        }
        self.rules.check_binding(binding)?;
        if let Some(found) = binding.references().find(|found| self.ambiguous.binary_search(&found.span()).is_ok()) {
            return refusal(found.span(), "this means something else on another platform");
        }
        if let (Maybes::Refuse, [first, others @ ..]) = (maybes, &*self.maybes(binding)) {
            let reason = format!("this {} is in a macro whose meaning is not known", quoted(&binding.name()));
            let label = |error: Diagnostic, &span| error.with_label(span, "so is this");
            return Err(others.iter().fold(Diagnostic::unsafe_edit(*first, reason), label));
        }

        let (kept, changed): (Vec<_>, Vec<_>) =
            binding.references().partition(|reference| maybes == Maybes::Keep && reference.role() == Role::Maybe);
        let (nodes, mut edits) = (changed.iter().map(|reference| reference.node()), Edits::default());
        let spell = |node| Ok((node, self.rules.spell(node, name, &mut edits)?));
        let spellings: Vec<_> = nodes.chain([binding.node()]).map(spell).collect::<Result<_, Diagnostic>>()?;
        self.edits.append(edits);
        for (node, Spelling { span, text, name_at }) in spellings {
            self.edits.replace(span, text.clone());
            self.spelled.insert((span, text), (node.span().start, name_at));
        }
        self.kept.extend(kept.iter().map(|reference| reference.span().start));
        self.names.insert(binding.span().start, name.into());
        Ok(())
    }

    /// The edits, if every name in the edited text means what it did.
    pub fn finish(self) -> Result<Edits, Diagnostic> {
        let text = self.edits.apply(self.analysis.tree().text());
        let edited = Analyzer::<L>::new().analyze(&text, self.options.clone());
        let origins = self.origins();
        let origin = |offset: u32| origins[origins.partition_point(|origin| origin.new <= offset).max(1) - 1];
        let old_offset = |offset| origin(offset).old_offset(offset);
        let with_new_name = |Diagnostic { span, message, .. }: &Diagnostic| {
            let place = self.name_at(old_offset(span.start).unwrap_or(origin(span.start).old));
            Diagnostic::unsafe_edit(place, format!("with the new name, {message}"))
        };
        if let Some(error) = edited.tree().errors().first() {
            return Err(with_new_name(error));
        }

        let mut after: Vec<Meaning> = (meanings(&edited).into_iter())
            .filter_map(|(name, declaration)| Some((old_offset(name)?, old_offset(declaration).unwrap_or(u32::MAX))))
            .collect();
        let mut before = meanings(self.analysis);
        for meanings in [&mut before, &mut after] {
            meanings.retain(|(name, _)| !self.kept.contains(name));
            meanings.sort_unstable();
        }
        self.compare(&before, &after)?;

        let rules = L::RenameRules::of(&edited, &self.options);
        let is_renamed = |binding: &Binding<'_, L>| {
            old_offset(binding.span().start).is_some_and(|old| self.names.contains_key(&old))
        };
        let checked = edited.bindings().filter(is_renamed).try_for_each(|binding| rules.check_binding(binding));
        checked.map_err(|error| with_new_name(&error))?;
        Ok(self.edits)
    }

    fn name_at(&self, offset: u32) -> Span {
        let node = self.analysis.tree().node_at(offset).filter(|node| node.first_id() == node.id());
        node.map_or(Span::new(offset, offset), Node::span)
    }

    /// Both lists are in order.
    fn compare(&self, before: &[Meaning], after: &[Meaning]) -> Result<(), Diagnostic> {
        let only_in =
            |list: &[Meaning], other: &[Meaning]| list.iter().copied().find(|one| other.binary_search(one).is_err());
        let error = |name, reason| Diagnostic::unsafe_edit(self.name_at(name), reason);
        match (only_in(after, before), only_in(before, after)) {
            (Some((name, declaration)), _) if name == declaration => {
                Err(error(name, "this would become a declaration"))
            }
            (Some((name, declaration)), _) if self.names.contains_key(&declaration) => {
                Err(error(name, "the renamed local would capture this")
                    .with_label(self.name_at(declaration), "renamed here"))
            }
            (Some((name, u32::MAX)), _) | (None, Some((name, _))) => {
                Err(error(name, "with the new name, this would not mean the local"))
            }
            (Some((name, declaration)), _) => {
                Err(error(name, "another local would capture this")
                    .with_label(self.name_at(declaration), "declared here"))
            }
            (None, None) => Ok(()),
        }
    }

    /// Where each stretch of the edited text comes from.
    fn origins(&self) -> Vec<Origin> {
        let (text, mut origins, mut new) = (self.analysis.tree().text(), Vec::new(), 0);
        self.edits.for_each_piece(text.len(), |piece| {
            match piece {
                Piece::Kept(span) => origins.push(Origin { new, old: span.start, length: span.len() }),
                Piece::New(span, text) => {
                    origins.push(Origin { new, old: span.start, length: 0 });
                    let name = self.spelled.get(&(span, text.to_owned()));
                    origins.extend(name.map(|&(old, name_at)| Origin { new: new + name_at as u32, old, length: 1 }));
                }
            }
            new += piece.text(text).len() as u32;
        });
        origins
    }
}

/// The edited text from `new` on is the old one from `old` on, for so many bytes.
#[derive(Clone, Copy)]
struct Origin {
    new: u32,
    old: u32,
    length: u32,
}

impl Origin {
    fn old_offset(self, new: u32) -> Option<u32> {
        (new - self.new < self.length).then(|| self.old + new - self.new)
    }
}
