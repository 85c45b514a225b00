//! Equality as Clojure has it, and finding equal values.

use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::LazyLock;

use bigdecimal::{BigDecimal, ToPrimitive};
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use num_bigint::BigInt;
use plaice_syntax::recurse;

use super::{Data, Map, Value};

static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::default);

/// Up to so many values are compared without hashing.
const FEW: usize = 8;

/// The digits and the scale, with no zeros at the end.
fn canonical(decimal: &BigDecimal) -> (BigInt, i64) {
    decimal.normalized().into_bigint_and_exponent()
}

impl<'other> PartialEq<Data<'other>> for Data<'_> {
    fn eq(&self, other: &Data<'other>) -> bool {
        use Data::*;
        match (self, other) {
            (Nil, Nil) => true,
            (Boolean(a), Boolean(b)) => a == b,
            (Integer(a), Integer(b)) => a == b,
            (BigInt(a), BigInt(b)) => a == b,
            (Integer(small), BigInt(big)) | (BigInt(big), Integer(small)) => big.to_i64() == Some(*small),
            (Ratio(a), Ratio(b)) => (a.numer(), a.denom()) == (b.numer(), b.denom()),
            (Float(a), Float(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Decimal(a), Decimal(b)) => canonical(a) == canonical(b),
            (Character(a), Character(b)) => a == b,
            (String(a), String(b)) | (Regex(a), Regex(b)) => a == b,
            (Keyword(a), Keyword(b)) | (Symbol(a), Symbol(b)) => a == b,
            (Inst(a), Inst(b)) => a == b,
            (Uuid(a), Uuid(b)) => a == b,
            (List(a) | Vector(a), List(b) | Vector(b)) => recurse(|| **a == **b),
            (Set(a), Set(b)) if a.len() == b.len() => recurse(|| {
                let index = Index::new(b.len(), |member| &b[member]);
                a.iter().all(|member| index.find(member).is_some())
            }),
            (Map(a), Map(b)) if a.len() == b.len() => recurse(|| {
                let index = Index::new(b.len(), |entry| &b[entry][0]);
                a.iter().all(|[key, value]| index.find(key).is_some_and(|entry| b[entry][1] == *value))
            }),
            (Tagged(a), Tagged(b)) => recurse(|| a == b),
            (Conditional { forms: a, is_splicing: x }, Conditional { forms: b, is_splicing: y }) => {
                x == y && recurse(|| **a == **b)
            }
            _ => false,
        }
    }
}

impl Eq for Data<'_> {}

impl Hash for Data<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        use Data::*;
        fn unordered<T: Hash>(items: &[T]) -> u64 {
            recurse(|| items.iter().fold(0, |sum, item| HASHER.hash_one(item).wrapping_add(sum)))
        }
        match self {
            Nil => state.write_u8(0),
            Boolean(value) => value.hash(state),
            Integer(value) => value.hash(state),
            BigInt(value) => match value.to_i64() {
                Some(small) => small.hash(state),
                None => value.hash(state),
            },
            Ratio(value) => (value.numer(), value.denom()).hash(state),
            // Adding zero makes -0.0 positive.
            Float(value) => (!value.is_nan()).then(|| (value + 0.0).to_bits()).hash(state),
            Decimal(value) => canonical(value).hash(state),
            Character(value) => value.hash(state),
            String(text) | Regex(text) => (discriminant(self), text).hash(state),
            Keyword(name) | Symbol(name) => (discriminant(self), name).hash(state),
            Inst(value) => value.hash(state),
            Uuid(value) => value.hash(state),
            List(items) | Vector(items) | Conditional { forms: items, .. } => recurse(|| items.hash(state)),
            Set(members) => (discriminant(self), unordered(members)).hash(state),
            Map(entries) => (discriminant(self), unordered(entries)).hash(state),
            Tagged(tagged) => recurse(|| tagged.hash(state)),
        }
    }
}

impl<'other> PartialEq<Value<'other>> for Value<'_> {
    #[inline]
    fn eq(&self, other: &Value<'other>) -> bool {
        self.data == other.data
    }
}

impl Eq for Value<'_> {}

impl Hash for Value<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.data.hash(state);
    }
}

/// Finds a value among some that are given by their numbers.
pub(super) struct Index<F> {
    value: F,
    len: usize,
    /// Empty if there are few.
    table: HashTable<(u64, usize)>,
}

impl<'v, F: Fn(usize) -> &'v Value<'v>> Index<F> {
    pub fn new(len: usize, value: F) -> Self {
        let mut table = HashTable::new();
        for number in (0..len).filter(|_| len > FEW) {
            let hash = HASHER.hash_one(value(number));
            table.insert_unique(hash, (hash, number), |entry| entry.0);
        }
        Self { value, len, table }
    }

    pub fn find(&self, wanted: &Value<'_>) -> Option<usize> {
        if self.len <= FEW {
            return (0..self.len).find(|&number| (self.value)(number) == wanted);
        }
        let hash = HASHER.hash_one(wanted);
        self.table.find(hash, |entry| entry.0 == hash && (self.value)(entry.1) == wanted).map(|entry| entry.1)
    }
}

/// The numbers of two keys that Clojure's reader refuses as equal, if there are any.
pub(crate) fn first_repeat<'v>(len: usize, key: impl Fn(usize) -> &'v Value<'v>) -> Option<[usize; 2]> {
    // The longest is not hashed, or else what is deep in nested sets would be hashed once for each level.
    let longest = (0..len).max_by_key(|&number| key(number).span.len())?;
    let others = (0..len).filter(|&number| number != longest && !has_regex(key(number)));
    let mut seen = HashTable::<(u64, usize)>::with_capacity(if len > FEW { len } else { 0 });
    for later in others {
        let is_same = |&other: &usize| key(other) == key(later);
        let earlier = if len <= FEW {
            (0..later).find(is_same)
        } else {
            let hash = HASHER.hash_one(key(later));
            let entry = *seen
                .entry(hash, |entry| entry.0 == hash && is_same(&entry.1), |entry| entry.0)
                .or_insert((hash, later))
                .get();
            (entry.1 != later).then_some(entry.1)
        };
        if let Some(other) = earlier.or(Some(longest).filter(is_same)) {
            return Some([other.min(later), other.max(later)]);
        }
    }
    None
}

/// To Clojure, no two regular expressions are equal.
fn has_regex(value: &Value<'_>) -> bool {
    match &value.data {
        Data::Regex(_) => true,
        Data::List(items) | Data::Vector(items) | Data::Set(items) | Data::Map(Map(items)) => {
            recurse(|| items.iter().any(has_regex))
        }
        Data::Tagged(tagged) => recurse(|| has_regex(&tagged.1)),
        _ => false,
    }
}
