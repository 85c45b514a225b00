//! What a project's `.clj-kondo/config.edn` says of macros and of unused bindings.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::lint::{keywords, next_sibling};
use crate::literal::split_name;
use crate::scopes::Shape;
use crate::{Error, ReadOptions, Syntax, Tree, Value};

/// The settings of clj-kondo that bear on locals.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// For each namespace and each of its macros, the macro that it is read as.
    lint_as: BTreeMap<String, BTreeMap<String, String>>,
    pub(crate) unused: Unused,
}

/// The options of `:unused-binding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unused {
    pub is_on: bool,
    pub spares_as: bool,
    pub spares_keys_in_parameters: bool,
    pub spares_dispatch_parameters: bool,
}

impl Default for Unused {
    fn default() -> Self {
        Self { is_on: true, spares_as: false, spares_keys_in_parameters: false, spares_dispatch_parameters: false }
    }
}

impl Config {
    /// Adds the settings in the text of a `config.edn`, which replace earlier ones.
    pub fn add(&mut self, text: &str) -> Result<(), Error> {
        let mut options = ReadOptions::new(Syntax::Cljs);
        options.keeps_unknown_aliases = true;
        let form = crate::read(text, &options)?.unwrap_or_default();
        self.add_settings(form.as_sequence().and_then(<[_]>::last).unwrap_or(&form));
        Ok(())
    }

    fn add_settings(&mut self, settings: &Value<'_>) {
        // A hook is code, which is not run. So nothing is known of its macro.
        let hooks = ["analyze-call", "macroexpand"]
            .into_iter()
            .filter_map(|sort| settings.get("hooks")?.get(sort)?.as_map())
            .flat_map(|map| map.iter());
        let unknown = hooks.map(|[name, _]| (name, Some("clj-kondo.lint-as/def-catch-all")));
        let known = settings
            .get("lint-as")
            .and_then(Value::as_map)
            .into_iter()
            .flat_map(|map| map.iter())
            .map(|[name, model]| (name, model.as_symbol()));
        for (name, model) in unknown.chain(known) {
            if let (Some((Some(namespace), name)), Some(model)) = (name.as_symbol().map(split_name), model) {
                self.lint_as.entry(namespace.into()).or_default().insert(name.into(), model.into());
            }
        }
        let Some(linter) = settings.get("linters").and_then(|linters| linters.get("unused-binding")) else { return };
        let set = |flag: &mut bool, key| *flag = linter.get(key).map_or(*flag, |value| value.to_string() == "true");
        set(&mut self.unused.spares_as, "exclude-destructured-as");
        set(&mut self.unused.spares_keys_in_parameters, "exclude-destructured-keys-in-fn-args");
        set(&mut self.unused.spares_dispatch_parameters, "exclude-defmulti-args");
        // Patterns are not run, and may allow any name.
        self.unused.is_on = linter.get("exclude-patterns").is_none()
            && linter.get("level").map_or(self.unused.is_on, |level| level.as_keyword() != Some("off"));
    }

    /// These settings and those under the first `:clj-kondo/config` in a file, as its `ns` form can have.
    pub(crate) fn for_file(&self, tree: &Tree<'_>) -> Cow<'_, Self> {
        let mut config = Cow::Borrowed(self);
        if let Some(settings) = keywords(tree, ":clj-kondo/config").next().and_then(next_sibling) {
            // An error in them is the file's, and is reported as that.
            _ = config.to_mut().add(settings.text());
        }
        config
    }

    /// The shape that `:lint-as` gives a macro.
    pub(crate) fn shape(&self, namespace: &str, name: &str) -> Option<Shape> {
        let (namespace, name) = split_name(self.lint_as.get(namespace)?.get(name)?);
        Some(Shape::of_macro(namespace.unwrap_or("clojure.core"), name).unwrap_or(Shape::Call))
    }
}
