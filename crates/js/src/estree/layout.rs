//! All constant text of the JSON, prepared from the forms. Whatever stands between two children is one piece: the end
//! of a list, the properties that are empty, and the next key.

use std::sync::LazyLock;

use plaice_syntax::Language;

use super::forms::{Form, Property, Role, Value};
use super::json::{Burst, WIDEST};
use crate::{Field, JavaScript, Kind};

/// Offsets of 16 bits can reach so many bytes, and a copy from the last of them.
const POOL: usize = (1 << 16) + WIDEST;

/// The slot before a node's first. Slots are a form's properties that hold nodes, counted from 1.
pub(super) const START: u8 = 0;
/// The slot after a node's last.
pub(super) const END: u8 = 8;
const SLOTS: usize = END as usize;

/// A piece of constant text: its start in the pool, and above that its length.
#[derive(Clone, Copy, Default)]
pub(super) struct Text(u32);

impl Text {
    const BRACE: Self = Self::new(1, 1);
    const BRACKET_AND_BRACE: Self = Self::new(0, 2);

    const fn new(start: u16, len: u16) -> Self {
        Self(start as u32 | (len as u32) << 16)
    }

    #[inline(always)]
    fn start_and_len(self) -> (usize, usize) {
        (self.0 as usize & 0xFFFF, self.0 as usize >> 16)
    }

    /// Its bytes, the first lowest, and their count, if it is one of the two usual ends of a node.
    #[inline(always)]
    pub fn as_closers(self) -> Option<(u64, u8)> {
        let (start, len) = self.start_and_len();
        (start <= 1).then(|| (u64::from(u16::from_le_bytes(*b"]}") >> (start * 8)), len as u8))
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
        first_case(&self.cases, traits).unwrap_or(self.otherwise)
    }
}

/// The text of one form. What every node needs of it comes first, in one line of the cache.
#[repr(C, align(64))]
pub(super) struct Layout {
    /// All before the value of `start`, by the flags in the mask.
    heads: Vec<Text>,
    /// The properties that are not in the heads.
    pub choices: Vec<Choice>,
    mask: u8,
    roles: [Role; SLOTS],
    /// The slot of each field, or a number above [`END`].
    slots: [u8; 128],
    /// By the earlier slot, and by the later one, in which [`END`] wraps around.
    between: [[Text; SLOTS]; SLOTS],
}

impl Layout {
    const EMPTY: Self = Self {
        heads: Vec::new(),
        mask: 0,
        choices: Vec::new(),
        slots: [u8::MAX; 128],
        roles: [Role::Plain; SLOTS],
        between: [[Text::BRACE; SLOTS]; SLOTS],
    };

    #[inline(always)]
    pub fn head(&self, flags: u8) -> Text {
        self.heads[usize::from(flags & self.mask)]
    }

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
pub(super) struct Layouts {
    pool: Box<[u8; POOL]>,
    used: usize,
    /// By form, with room for any byte so that no index is checked.
    forms: Box<[Layout; 256]>,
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

    /// Writes a text, quickest if it is no longer than `USUAL`.
    #[inline(always)]
    pub fn write<const USUAL: usize>(&self, text: Text, out: &mut Burst<'_>) {
        let (start, len) = text.start_and_len();
        let bytes = &self.pool[start..];
        if len <= USUAL { out.prefix(&bytes[..USUAL], len) } else { out.prefix(&bytes[..WIDEST], len) }
    }

    fn new(is_typescript: bool) -> Self {
        let pool = vec![0; POOL].try_into().expect("the length is right");
        let mut layouts = Self { pool, used: 0, forms: Box::new(std::array::from_fn(|_| Layout::EMPTY)) };
        layouts.add(["]", "}"]);
        for &form in Form::ALL {
            layouts.forms[form as usize] = layouts.lay_out(form, is_typescript);
        }
        layouts
    }

    fn add<'a>(&mut self, parts: impl IntoIterator<Item = &'a str>) -> Text {
        let start = self.used;
        for part in parts {
            self.pool[self.used..][..part.len()].copy_from_slice(part.as_bytes());
            self.used += part.len();
        }
        let narrow = |count| u16::try_from(count).expect("the forms have less than 64 KiB of text");
        match &self.pool[start..self.used] {
            b"}" => Text::BRACE,
            b"]}" => Text::BRACKET_AND_BRACE,
            text if text.len() > WIDEST => unreachable!("a form has too much text in one piece"),
            text => Text::new(narrow(start), narrow(text.len())),
        }
    }

    fn lay_out(&mut self, form: Form, is_typescript: bool) -> Layout {
        let mut layout = Layout::EMPTY;
        let (mut constants, mut choices, mut slots, mut has_operator) = (Vec::new(), Vec::new(), Vec::new(), false);
        for Property { key, value, .. } in form.properties().filter(|property| property.is_in(is_typescript)) {
            match value {
                Value::Constant(json) => constants.extend(entry(key, Some(json))),
                Value::Operator => has_operator = true,
                Value::Flag(traits) => {
                    choices.push(Cases { key, cases: vec![(traits, "true")], otherwise: Some("false") })
                }
                Value::Choice(cases, otherwise) => choices.push(Cases { key, cases: cases.into(), otherwise }),
                Value::Slot { field, is_list, empty, role } => {
                    slots.push(Slot { key, is_list, empty });
                    (layout.slots[field as usize], layout.roles[slots.len()]) = (slots.len() as u8, role);
                }
            }
        }
        // The forms that depend on modifiers are rare, and have too many combinations.
        if choices.iter().any(|cases| cases.mask() > u8::MAX.into()) {
            layout.choices = choices.drain(..).map(|cases| self.choice(&cases)).collect();
        }
        (layout.mask, layout.heads) =
            if has_operator { self.operators(form) } else { self.combinations(form, &choices) };
        for (earlier, between) in layout.between[..=slots.len()].iter_mut().enumerate() {
            let left = earlier.checked_sub(1).map(|index| &slots[index]);
            let mut parts = left.map_or(constants.clone(), |left| vec![if left.is_list { "]" } else { "" }]);
            if left.is_some() {
                between[earlier] = self.add([","]);
            }
            for (index, right) in slots.iter().enumerate().skip(earlier) {
                let opening = entry(right.key, Some(if right.is_list { "[" } else { "" }));
                between[index + 1] = self.add(parts.iter().copied().chain(opening));
                parts.extend(entry(right.key, right.empty));
            }
            between[usize::from(END) % SLOTS] = self.add(parts.into_iter().chain(["}"]));
        }
        layout
    }

    fn choice(&mut self, Cases { key, cases, otherwise }: &Cases) -> Choice {
        let cases = cases.iter().map(|&(traits, json)| (traits, self.add(entry(key, Some(json))))).collect();
        Choice { cases, otherwise: self.add(entry(key, *otherwise)) }
    }

    fn head<'a>(&mut self, form: Form, properties: impl IntoIterator<Item = &'a str>) -> Text {
        self.add([r#"{"type":""#, form.name(), "\""].into_iter().chain(properties).chain([r#","start":"#]))
    }

    /// A mask and a table for flags that name an operator.
    fn operators(&mut self, form: Form) -> (u8, Vec<Text>) {
        let symbols = JavaScript::shape(Kind::BinaryExpression).operators;
        (u8::MAX, symbols.iter().map(|symbol| self.head(form, [r#","operator":""#, symbol, "\""])).collect())
    }

    /// A mask and a table for all combinations of the flags that some properties depend on.
    fn combinations(&mut self, form: Form, properties: &[Cases]) -> (u8, Vec<Text>) {
        let mask = properties.iter().fold(0, |mask, cases| mask | cases.mask());
        let text = |flags| match flags & !mask {
            0 => self.head(form, properties.iter().flat_map(|cases| entry(cases.key, cases.pick(flags)))),
            _ => Text::default(),
        };
        (mask as u8, (0..=mask).map(text).collect())
    }
}

/// A [`Choice`] before its text is prepared.
struct Cases {
    key: &'static str,
    cases: Vec<(u32, &'static str)>,
    otherwise: Option<&'static str>,
}

impl Cases {
    fn mask(&self) -> u32 {
        self.cases.iter().fold(0, |mask, (traits, _)| mask | traits)
    }

    fn pick(&self, traits: u32) -> Option<&'static str> {
        first_case(&self.cases, traits).or(self.otherwise)
    }
}

#[inline(always)]
fn first_case<T: Copy>(cases: &[(u32, T)], traits: u32) -> Option<T> {
    cases.iter().find(|&&(wanted, _)| traits & wanted == wanted).map(|&(_, value)| value)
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
