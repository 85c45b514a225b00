//! The forms that set a namespace up. What they have that is not understood is passed over.

use super::{CORE, Namespace, simple_name};
use crate::{Data, Value};

/// A library that a namespace requires.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Require {
    /// Its name. For a JavaScript module that is the string.
    pub library: String,
    /// What follows `:as` or `:as-alias`.
    pub alias: Option<String>,
    /// Which of its names need no alias.
    pub refer: Refer,
    /// What follows `:rename`: each name of the library's with what it is called here.
    pub rename: Vec<(String, String)>,
}

/// Which of a library's names a namespace refers to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Refer {
    /// None.
    #[default]
    None,
    /// Those after `:refer`, `:refer-macros` or `:only`.
    Only(Vec<String>),
    /// All, by `:refer :all` or `:use`.
    All,
}

/// `a` for `'a`.
fn unquoted<'a, 't>(form: &'a Value<'t>) -> &'a Value<'t> {
    match form.as_sequence() {
        Some([quote, form]) if quote.as_symbol() == Some("quote") => form,
        _ => form,
    }
}

fn symbols<'a>(form: &'a Value<'_>) -> impl Iterator<Item = String> + 'a {
    unquoted(form).as_sequence().unwrap_or_default().iter().filter_map(Value::as_symbol).map(String::from)
}

/// The keywords of `:a 1 :b 2` with their values.
fn options<'a, 't>(forms: &'a [Value<'t>]) -> impl Iterator<Item = (&'a str, &'a Value<'t>)> {
    forms.as_chunks().0.iter().filter_map(|[key, value]| Some((key.as_keyword()?, unquoted(value))))
}

fn renames(map: &Value<'_>) -> Vec<(String, String)> {
    let entries = map.as_map().into_iter().flat_map(|map| map.iter());
    entries.filter_map(|[from, to]| Some((from.as_symbol()?.into(), to.as_symbol()?.into()))).collect()
}

impl Namespace {
    /// What an `ns` form says, if the form is one.
    pub fn parse(form: &Value<'_>) -> Option<Self> {
        let Data::List(items) = &form.data else { return None };
        let [head, name, clauses @ ..] = &items[..] else { return None };
        let mut namespace =
            Self::new(name.as_symbol().filter(|_| matches!(head.as_symbol(), Some("ns" | "clojure.core/ns")))?);
        for clause in clauses.iter().filter_map(|clause| clause.as_sequence()?.split_first()) {
            namespace.add(clause.0.as_keyword().or(clause.0.as_symbol()).unwrap_or_default(), clause.1);
        }
        Some(namespace)
    }

    /// Takes in what a top-level form does: `ns`, `in-ns`, `require`, `use`, `import`, `alias`, `refer-clojure`, or a
    /// definition that hides another namespace's name.
    pub fn follow(&mut self, form: &Value<'_>) {
        let Data::List(items) = &form.data else { return };
        let [head, arguments @ ..] = &items[..] else { return };
        let symbol = |index: usize| unquoted(arguments.get(index)?).as_symbol();
        let head = head.as_symbol().unwrap_or_default();
        match (head.strip_prefix("clojure.core/").unwrap_or(head), symbol(0), symbol(1)) {
            ("ns", ..) => Self::parse(form).into_iter().for_each(|namespace| *self = namespace),
            ("in-ns", Some(name), _) if name != self.name => *self = Self::new(name),
            ("alias", Some(alias), Some(namespace)) => _ = self.aliases.insert(alias.into(), namespace.into()),
            (head, Some(name), _) if head.starts_with("def") && head != "defmethod" => self.define(name),
            (head, ..) => self.add(head, arguments),
        }
    }

    fn add(&mut self, clause: &str, arguments: &[Value<'_>]) {
        let specs = arguments.iter().map(unquoted);
        match clause {
            "require" | "require-macros" => specs.for_each(|spec| self.require(None, spec, Refer::None)),
            "use" | "use-macros" => specs.for_each(|spec| self.require(None, spec, Refer::All)),
            "import" => specs.for_each(|spec| self.import(spec)),
            "refer-clojure" => options(arguments).for_each(|(option, value)| self.refer_clojure(option, value)),
            _ => {}
        }
    }

    /// `a`, `[a :as b]`, or with a prefix `(a b [c :as d])`.
    fn require(&mut self, prefix: Option<&str>, spec: &Value<'_>, refer: Refer) {
        let (name, rest) = spec.as_sequence().and_then(<[_]>::split_first).unwrap_or((spec, &[]));
        let Some(name) = name.as_symbol().or(name.as_str()) else { return };
        if prefix.is_none() && rest.first().is_some_and(|next| next.as_keyword().is_none()) {
            return rest.iter().for_each(|spec| self.require(Some(name), spec, refer.clone()));
        }
        let library = prefix.map_or(name.into(), |prefix| [prefix, ".", name].concat());
        let mut require = Require { library, refer, ..Require::default() };
        for (option, value) in options(rest) {
            match (option, &mut require.refer) {
                ("as" | "as-alias", _) => require.alias = value.as_symbol().map(String::from),
                ("refer", refer) if value.as_keyword() == Some("all") => *refer = Refer::All,
                ("refer" | "refer-macros" | "only", Refer::Only(names)) => names.extend(symbols(value)),
                ("refer" | "refer-macros" | "only", refer) => *refer = Refer::Only(symbols(value).collect()),
                ("rename", _) => require.rename = renames(value),
                _ => {}
            }
        }
        self.aliases.extend(require.alias.clone().map(|alias| (alias, require.library.clone())));
        if let Refer::Only(names) = &require.refer {
            self.refers.extend(names.iter().map(|name| (name.clone(), [&require.library, "/", name].concat())));
        }
        self.rename(&require.library, &require.rename);
        self.requires.push(require);
    }

    fn rename(&mut self, library: &str, renames: &[(String, String)]) {
        renames.iter().for_each(|(from, _)| _ = self.refers.remove(from));
        self.refers.extend(renames.iter().map(|(from, to)| (to.clone(), [library, "/", from].concat())));
    }

    /// `a.B`, `(a B C)`
    fn import(&mut self, spec: &Value<'_>) {
        let mut names = symbols(spec);
        let package = names.next().unwrap_or_default();
        let classes = names.map(|name| [&package, ".", &name].concat()).chain(spec.as_symbol().map(String::from));
        self.imports.extend(classes.map(|class| (simple_name(&class).into(), class)));
    }

    fn refer_clojure(&mut self, option: &str, value: &Value<'_>) {
        match option {
            "exclude" => self.excluded.extend(symbols(value)),
            "only" => {
                self.excluded.extend(CORE.iter().map(|&name| name.into()));
                symbols(value).for_each(|name| _ = self.excluded.remove(&name));
            }
            "rename" => {
                let renames = renames(value);
                self.excluded.extend(renames.iter().map(|(from, _)| from.clone()));
                self.rename("clojure.core", &renames);
            }
            _ => {}
        }
    }
}
