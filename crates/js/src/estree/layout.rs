//! All constant text of the JSON, prepared from the forms. Whatever stands between two children is one piece: the end
//! of a list, the properties that are empty, and the next key.

use std::sync::LazyLock;

use plaice_syntax::Language;

use super::forms::{Form, Property, Role, Value};
use crate::{Field, JavaScript, Kind};

/// So many bytes can be read from the start of any [`Text`].
pub(super) const PADDING: usize = 48;

/// The slot before a node's first. Slots are a form's properties that hold nodes, counted from 1.
pub(super) const START: u8 = 0;
/// The slot after a node's last.
pub(super) const END: u8 = 8;
const SLOTS: usize = END as usize;

/// A piece of constant text.
#[derive(Clone, Copy, Default)]
pub(super) struct Text {
    start: u16,
    len: u16,
}

impl Text {
    #[inline(always)]
    pub fn len(self) -> usize {
        self.len.into()
    }
}

/// Properties whose values depend on a node's traits.
pub(super) struct Choice {
    /// The first whose traits the node has is taken.
    cases: Vec<(u32, Text)>,
    otherwise: Text,
}

impl Choice {
    #[inline(always)]
    pub fn pick(&self, traits: u32) -> Text {
        let step = |text, &(wanted, case): &(u32, Text)| if traits & wanted == wanted { case } else { text };
        self.cases.iter().rfold(self.otherwise, step)
    }
}

/// The text of one form.
pub(super) struct Layout {
    /// All before the value of `start`.
    pub head: Text,
    pub choices: Vec<Choice>,
    pub has_operator: bool,
    /// The slot of each field, or a number above [`END`].
    slots: [u8; 128],
    roles: [Role; SLOTS],
    /// By the earlier slot, and by the later one, in which [`END`] wraps around.
    between: [[Text; SLOTS]; SLOTS],
}

impl Layout {
    #[inline(always)]
    pub fn slot(&self, field: Field) -> u8 {
        self.slots[field as usize]
    }

    #[inline(always)]
    pub fn role(&self, slot: u8) -> Role {
        self.roles[usize::from(slot) % SLOTS]
    }

    /// What stands between neighbouring children in these slots.
    #[inline(always)]
    pub fn between(&self, earlier: u8, later: u8) -> Text {
        self.between[usize::from(earlier) % SLOTS][usize::from(later) % SLOTS]
    }
}

/// The text of all forms, for JavaScript or for TypeScript.
#[derive(Default)]
pub(super) struct Layouts {
    bytes: Vec<u8>,
    forms: Vec<Layout>,
    operators: Vec<Text>,
}

impl Layouts {
    pub fn of(is_typescript: bool) -> &'static Self {
        static JAVASCRIPT: LazyLock<Layouts> = LazyLock::new(|| Layouts::new(false));
        static TYPESCRIPT: LazyLock<Layouts> = LazyLock::new(|| Layouts::new(true));
        if is_typescript { &TYPESCRIPT } else { &JAVASCRIPT }
    }

    #[inline(always)]
    pub fn get(&self, form: Form) -> &Layout {
        &self.forms[form as usize]
    }

    /// The property for the operator that a node's flags name.
    #[inline(always)]
    pub fn operator(&self, flags: u8) -> Text {
        self.operators[usize::from(flags)]
    }

    /// The bytes of a text, and all that follow them.
    #[inline(always)]
    pub fn bytes_from(&self, text: Text) -> &[u8] {
        &self.bytes[text.start.into()..]
    }

    fn new(is_typescript: bool) -> Self {
        let mut layouts = Self::default();
        layouts.forms = Form::ALL.iter().map(|&form| layouts.lay_out(form, is_typescript)).collect();
        let symbols = JavaScript::shape(Kind::BinaryExpression).operators;
        layouts.operators = symbols.iter().map(|symbol| layouts.add([r#","operator":""#, symbol, "\""])).collect();
        layouts.bytes.extend([0; PADDING]);
        layouts
    }

    fn add<'a>(&mut self, parts: impl IntoIterator<Item = &'a str>) -> Text {
        let start = self.bytes.len();
        parts.into_iter().for_each(|part| self.bytes.extend(part.as_bytes()));
        let narrow = |count| u16::try_from(count).expect("the forms have less than 64 KiB of text");
        Text { start: narrow(start), len: narrow(self.bytes.len() - start) }
    }

    fn lay_out(&mut self, form: Form, is_typescript: bool) -> Layout {
        let mut layout = Layout {
            head: self.add([r#"{"type":""#, form.name(), r#"","start":"#]),
            choices: Vec::new(),
            has_operator: false,
            slots: [u8::MAX; 128],
            roles: [Role::Plain; SLOTS],
            between: Default::default(),
        };
        let (mut constants, mut slots) = (Vec::new(), Vec::new());
        for Property { key, value, .. } in form.properties().filter(|property| property.is_in(is_typescript)) {
            match value {
                Value::Constant(json) => constants.extend(entry(key, Some(json))),
                Value::Operator => layout.has_operator = true,
                Value::Flag(traits) => layout.choices.push(self.choice(key, &[(traits, "true")], Some("false"))),
                Value::Choice(cases, otherwise) => layout.choices.push(self.choice(key, cases, otherwise)),
                Value::Slot { field, is_list, empty, role } => {
                    slots.push(Slot { key, is_list, empty });
                    (layout.slots[field as usize], layout.roles[slots.len()]) = (slots.len() as u8, role);
                }
            }
        }
        for earlier in 0..=slots.len() {
            let left = earlier.checked_sub(1).map(|index| &slots[index]);
            let mut parts = left.map_or(constants.clone(), |left| vec![if left.is_list { "]" } else { "" }]);
            if left.is_some() {
                layout.between[earlier][earlier] = self.add([","]);
            }
            for (index, right) in slots.iter().enumerate().skip(earlier) {
                let opening = entry(right.key, Some(if right.is_list { "[" } else { "" }));
                layout.between[earlier][index + 1] = self.add(parts.iter().copied().chain(opening));
                parts.extend(entry(right.key, right.empty));
            }
            layout.between[earlier][usize::from(END) % SLOTS] = self.add(parts.into_iter().chain(["}"]));
        }
        layout
    }

    fn choice(&mut self, key: &'static str, cases: &[(u32, &'static str)], otherwise: Option<&'static str>) -> Choice {
        let cases = cases.iter().map(|&(traits, json)| (traits, self.add(entry(key, Some(json))))).collect();
        Choice { cases, otherwise: self.add(entry(key, otherwise)) }
    }
}

struct Slot {
    key: &'static str,
    is_list: bool,
    empty: Option<&'static str>,
}

/// The parts of `,"key":json`, or none if there is no value.
fn entry(key: &'static str, json: Option<&'static str>) -> impl Iterator<Item = &'static str> {
    json.into_iter().flat_map(move |json| [",\"", key, "\":", json])
}
