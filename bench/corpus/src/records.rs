//! Orders of a shop, as structs and as generated EDN.

use std::borrow::Cow;

use fastrand::Rng;
use plaice::clojure::edn::{Inst, Keyword, Set, Uuid};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, PartialEq)]
pub struct Order<'a> {
    #[serde(rename = "db/id")]
    id: i64,
    #[serde(rename = "order/id", borrow)]
    uuid: Uuid<Cow<'a, str>>,
    #[serde(rename = "order/placed-at", borrow)]
    placed_at: Inst<Cow<'a, str>>,
    #[serde(rename = "order/status", borrow)]
    status: Keyword<&'a str>,
    #[serde(rename = "order/balance")]
    balance: i64,
    #[serde(rename = "order/tags", borrow)]
    tags: Set<Vec<Keyword<&'a str>>>,
    #[serde(rename = "order/customer")]
    customer: Customer,
    #[serde(rename = "order/items")]
    items: Vec<Item>,
    #[serde(rename = "order/events", borrow)]
    events: Vec<Event<'a>>,
    #[serde(rename = "order/note")]
    note: Option<String>,
    #[serde(rename = "order/samples", default)]
    samples: Vec<u32>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Customer {
    #[serde(rename = "customer/id")]
    id: u32,
    #[serde(rename = "customer/name")]
    name: String,
    #[serde(rename = "customer/email")]
    email: String,
    #[serde(rename = "customer/address")]
    address: Address,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Address {
    street: String,
    city: String,
    zip: String,
    geo: [f64; 2],
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Item {
    sku: String,
    title: String,
    quantity: u32,
    price: f64,
    discount: Option<f64>,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
struct Event<'a> {
    #[serde(borrow)]
    r#type: Keyword<&'a str>,
    #[serde(borrow)]
    at: Inst<Cow<'a, str>>,
    latency_ms: u32,
    #[serde(rename = "ok?")]
    is_ok: bool,
    #[serde(borrow)]
    cause: Option<Box<Event<'a>>>,
}

const STATES: [&str; 4] = ["state/open", "state/paid", "state/on-its-way", "state/returned"];
const TAGS: [&str; 5] = ["heavy", "urgent", "first-order", "abroad", "wrapped"];

fn words(random: &mut Rng, most: usize) -> String {
    let word = |random: &mut Rng| match random.u8(..40) {
        0 => "\"née\"".into(),
        _ => (0..random.usize(2..9)).map(|_| random.lowercase()).collect::<String>(),
    };
    (0..random.usize(1..=most)).map(|_| word(random)).collect::<Vec<_>>().join(" ")
}

fn inst(random: &mut Rng) -> Inst<Cow<'static, str>> {
    let [month, day, hour, minute, second] = [1..13, 1..29, 0..24, 0..60, 0..60].map(|range| random.u8(range));
    Inst(format!("2024-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{:03}Z", random.u16(..1000)).into())
}

fn money(random: &mut Rng) -> f64 {
    f64::from(random.u16(..)) / 100.0
}

/// The same for the same count.
pub fn orders(count: usize) -> Vec<Order<'static>> {
    let mut random = Rng::with_seed(1);
    (0..count).map(|_| order(&mut random)).collect()
}

fn order(random: &mut Rng) -> Order<'static> {
    let state = |random: &mut Rng| Keyword(STATES[random.usize(..STATES.len())]);
    let item = |random: &mut Rng| Item {
        sku: words(random, 1),
        title: words(random, 5),
        quantity: random.u32(1..20),
        price: money(random),
        discount: random.bool().then(|| money(random)),
    };
    let event = |random: &mut Rng| Event {
        r#type: state(random),
        at: inst(random),
        latency_ms: random.u32(..9000),
        is_ok: random.bool(),
        cause: None,
    };
    Order {
        id: random.i64(0..1 << 44),
        uuid: Uuid(plaice::clojure::uuid::Uuid::from_u128(random.u128(..)).to_string().into()),
        placed_at: inst(random),
        status: state(random),
        balance: random.i64(-9000..50_000),
        tags: Set(TAGS.into_iter().filter(|_| random.u8(..3) == 0).map(Keyword).collect()),
        customer: Customer {
            id: random.u32(..),
            name: words(random, 3),
            email: format!("user{}@example.org", random.u16(..)),
            address: Address {
                street: words(random, 3),
                city: words(random, 1),
                zip: random.u16(..).to_string(),
                geo: [money(random), -money(random)],
            },
        },
        items: (0..random.u8(1..6)).map(|_| item(random)).collect(),
        events: (0..random.u8(..4)).map(|_| event(random)).collect(),
        note: random.bool().then(|| words(random, 30)),
        samples: (0..random.u8(..8)).map(|_| random.u32(..1000)).collect(),
    }
}
