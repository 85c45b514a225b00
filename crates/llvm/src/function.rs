//! What is kept of one function: its names, its edges, and the places in its text that promotion may change.

use std::borrow::Cow;

use index_vec::IndexVec;
use plaice_flow::{Block, Flow, Memory, Value};
use plaice_syntax::{NameTable, Span};

use crate::facts::Facts;

/// What makes two mentions the same value.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Key<'t> {
    Number(u32),
    /// Without its quotes and escapes.
    Name(Cow<'t, [u8]>),
    Constant(&'t str),
}

/// A value, a block's label, or a constant that is stored.
pub(crate) struct Local<'t> {
    pub key: Key<'t>,
    /// The name in its first mention, without its `%` or `:`.
    pub span: Span,
    /// It is a label.
    pub block: Option<Block>,
    pub is_defined: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub span: Span,
    pub edit: Edit,
}

/// What may happen at a [`Site`].
#[derive(Clone, Copy)]
pub(crate) enum Edit {
    /// A mention becomes that of the value's replacement.
    Use(Value),
    /// The instruction goes if this address does.
    Remove(Value),
    /// The same, and debug values take its place.
    Store { address: Value, value: Value },
    /// The same for the debug record with this index.
    Record(u32),
    /// The tag of an assumption becomes `"ignore"` if this address goes.
    Assumption(Value),
    /// A use-list order is out of date.
    Stale,
    /// An implicit number is written out, since those before it may go.
    Number(Value),
    /// The block's phis come here.
    Phis { block: Block, has_label: bool },
    /// And their debug values here.
    AfterPhis(Block),
}

/// An alloca of the entry block.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub address: Value,
    pub ty: Span,
    pub is_array: bool,
}

/// A `dbg_declare` or a `dbg_assign` of an address.
#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub address: Value,
    pub variable: Span,
    pub expression: Span,
    pub location: Span,
    /// The type and the value that an assignment gives, with the value's number if it is a local.
    pub assigned: Option<(Span, Span, Option<Value>)>,
    /// It is a call of an intrinsic.
    pub is_call: bool,
}

const SMALL_NUMBERS: u32 = 1 << 22;

#[derive(Default)]
pub(crate) struct Function<'t> {
    /// One for each value of `memory`, except phis.
    pub locals: IndexVec<Value, Local<'t>>,
    names: NameTable,
    /// The value of each small number. Nothing is cleared: an entry holds if that value has that key.
    numbered: Vec<Value>,
    /// The label of each block.
    pub labels: IndexVec<Block, Value>,
    pub edges: Vec<(Block, Block)>,
    pub memory: Memory,
    /// In the order of the text.
    pub sites: Vec<Site>,
    pub slots: Vec<Slot>,
    pub records: Vec<Record>,
    /// Those that say where a variable lives, by their addresses after promotion.
    pub declarations: Vec<Record>,
    /// The words and groups after its parameters.
    pub attributes: Vec<&'t str>,
}

impl<'t> Function<'t> {
    pub fn clear(&mut self) {
        self.locals.clear();
        self.names.clear();
        self.labels.clear();
        self.edges.clear();
        self.sites.clear();
        self.slots.clear();
        self.records.clear();
        self.attributes.clear();
        self.memory.reset(0);
        self.locals.push(Local { key: Key::Constant("undef"), span: Span::default(), block: None, is_defined: true });
    }

    /// The value of a key, and whether it is new.
    #[inline(always)]
    pub fn intern(&mut self, key: Key<'t>, span: Span) -> (Value, bool) {
        let next = self.locals.next_idx();
        let found = match key {
            Key::Number(number @ ..SMALL_NUMBERS) => {
                if number as usize >= self.numbered.len() {
                    self.numbered.resize(number as usize + 1, next);
                }
                let entry = &mut self.numbered[number as usize];
                let holds =
                    matches!(self.locals.get(*entry), Some(&Local { key: Key::Number(other), .. }) if other == number);
                *entry = if holds { *entry } else { next };
                holds.then_some(*entry)
            }
            _ => self.find_or_add(&key),
        };
        found.map(|value| (value, false)).unwrap_or_else(|| {
            let is_defined = matches!(key, Key::Constant(_));
            self.locals.push(Local { key, span, block: None, is_defined });
            (self.memory.new_value(), true)
        })
    }

    fn find_or_add(&mut self, key: &Key<'t>) -> Option<Value> {
        let has_name = |number| self.locals[Value::from_raw(number)].key == *key;
        self.names.find_or_add(&key.bytes(), has_name, self.locals.next_idx().raw()).map(Value::from_raw)
    }

    /// Whether a name is taken.
    pub fn has(&self, key: &Key<'_>) -> bool {
        self.names.find(&key.bytes(), |number| self.locals[Value::from_raw(number)].key == *key).is_some()
    }

    pub fn is_optnone(&self, facts: &Facts<'_>) -> bool {
        self.attributes.iter().any(|&word| word == "optnone" || (word.starts_with('#') && facts.is_optnone(word)))
    }

    /// Returns whether anything was promoted.
    pub fn promote(&mut self, flow: &mut Flow) -> bool {
        if self.slots.is_empty() {
            return false;
        }
        flow.build(self.labels.len(), self.edges.iter().copied());
        let promoted = self.memory.promote(flow);
        self.slots.sort_unstable_by_key(|slot| slot.address);
        let declarations = self.records.iter().filter(|record| record.assigned.is_none());
        self.declarations.clear();
        self.declarations
            .extend(declarations.map(|&record| Record { address: self.memory.resolve(record.address), ..record }));
        self.declarations.sort_by_key(|record| record.address);
        promoted > 0
    }

    /// The slot at a promoted address.
    pub fn slot(&self, address: Value) -> Slot {
        self.slots[self.slots.partition_point(|slot| slot.address < address)]
    }

    /// The variables that live at an address.
    pub fn declarations_of(&self, address: Value) -> impl Iterator<Item = &Record> {
        let first = self.declarations.partition_point(|record| record.address < address);
        self.declarations[first..].iter().take_while(move |record| record.address == address)
    }
}

impl<'t> Key<'t> {
    #[inline]
    fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Number(number) => number.to_be_bytes().to_vec().into(),
            Self::Name(name) => Cow::Borrowed(name),
            Self::Constant(text) => text.as_bytes().into(),
        }
    }

    /// That of a name as it is written, without its `%` or `:`. A number that is too large has none.
    #[inline]
    pub fn of(name: &'t str) -> Option<Self> {
        match name.as_bytes() {
            [b'"', inner @ .., b'"'] => Some(Self::Name(unescaped(inner))),
            digits @ [b'0'..=b'9', ..] if digits.iter().all(u8::is_ascii_digit) => {
                let number = digits
                    .iter()
                    .try_fold(0u32, |number, digit| number.checked_mul(10)?.checked_add((digit - b'0').into()));
                number.filter(|&number| number < u32::MAX).map(Self::Number)
            }
            bytes => Some(Self::Name(bytes.into())),
        }
    }
}

/// `\\` is a backslash and `\41` is `A`. Any other backslash stands for itself.
fn unescaped(mut text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let hex = |digit: &u8| char::from(*digit).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    while let [first, rest @ ..] = text {
        let (byte, skipped) = match (first, rest.first().and_then(hex).zip(rest.get(1).and_then(hex))) {
            (b'\\', Some((high, low))) => ((high * 16 + low) as u8, 2),
            (b'\\', None) if rest.starts_with(b"\\") => (b'\\', 1),
            _ => (*first, 0),
        };
        bytes.push(byte);
        text = &rest[skipped..];
    }
    bytes.into()
}
