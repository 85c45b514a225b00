//! What promotion makes, and that no shape is too large for it.

use plaice_ir::{Machine, Module, Outcome, Scalar, Type, ValueKind, parse};

fn wrapped(body: &str) -> String {
    format!("plaice 1\n\nfn @main(%n: i64, %c: i1) -> i64 {{\n{body}}}\n")
}

#[track_caller]
fn promotes(before: &str, after: &str) {
    let text = wrapped(before);
    let mut module = parse(&text).unwrap();
    module.promote().unwrap();
    assert_eq!(module.to_string(), wrapped(after));
}

fn result(module: &Module<'_>) -> Outcome {
    let arguments = [Scalar::integer(Type::I64, 3), Scalar::integer(Type::I1, 0)];
    Machine::new(module).call("main", &arguments, &mut std::io::sink()).unwrap()
}

/// The numbers of block parameters and of slots after promotion, which runs on a small stack and keeps the result.
fn counts(body: String) -> (usize, usize) {
    let count = move || {
        let text = wrapped(&body);
        let mut module = parse(&text).unwrap();
        let before = result(&module);
        module.promote().unwrap();
        assert_eq!(result(&module), before);
        let (_, function) = module.functions().next().unwrap();
        let parameters = function.blocks()[1..].iter().map(|&block| function.parameters(block).len()).sum();
        (parameters, function.values().filter(|(_, value)| matches!(value.kind, ValueKind::Slot(..))).count())
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(count).unwrap().join().unwrap()
}

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

#[test]
fn parameters_come_only_where_they_are_live_and_needed() {
    promotes(
        "local %live: i64\nlocal %dead: i64\nlocal %same: i64\n%live = 0\n%dead = 0\n%same = %n\nbranch %c, a, b\n\
         a:\n%live = add i64 %n, 1\n%dead = 1\n%same = %n\nb:\n%sum = add i64 %live, %same\nreturn %sum\n",
        "entry:\n  branch %c, a, b(i64 0)\na:\n  %live = add i64 %n, 1\n  fallthrough %live\nb(%live.1: i64):\n  %sum = add i64 %live.1, %n\n  return %sum\n",
    );
}

#[test]
fn each_edge_of_a_switch_gets_arguments() {
    promotes(
        "slot %x: i64\nswitch i64 %n, join, 1 -> join, 2 -> set\nset:\nstore i64 5, %x\njoin:\n%v = load i64 %x\nreturn %v\n",
        "entry:\n  switch i64 %n, join(i64 0),\n    1 -> join(i64 0),\n    2 -> set\nset:\n  fallthrough i64 5\njoin(%x: i64):\n  return %x\n",
    );
}

#[test]
fn an_unrelated_switch_join_blocks_nothing() {
    let body = "slot %x: i64\nstore i64 %n, %x\nswitch i64 %n, join, 1 -> one, 2 -> join\none:\njoin:\n%v = load i64 %x\nreturn %v\n";
    assert_eq!(counts(body.into()), (0, 0));
}

#[test]
fn what_stays_in_memory() {
    let with = |line: &str| {
        counts(format!("slot %x: i64\nslot %p: ptr\nstore i64 1, %x\n{line}\n%v = load i64 %x\nreturn %v\n")).1
    };
    assert_eq!(with("%a = offset %x, 0"), 1);
    assert_eq!(with("%a = load.volatile i64 %x"), 1);
    assert_eq!(with("%a = load i32 %x"), 1);
    assert_eq!(with("store.volatile ptr %x, %p"), 2);
    // An address that goes only through promoted slots and locals does not escape.
    assert_eq!(with("local %q: ptr\nstore ptr %x, %p\n%q = load ptr %p\nstore i64 2, %q"), 0);
}

#[test]
fn debug_values_follow_their_variables() {
    promotes(
        "scope !s\ninline !f \"g\" in !s at 1:2\nlocal %x: i64 debug \"x\" in !f\nlocal %dead: i64\nslot %cell: i64\n%x = 1\n%dead = 1\n\
         debug \"d\" = %dead in !s\ndebug \"p\" = %cell\nbranch %c, a, b\na:\n%x = neg i64 %n in !f at 3:4\n%dead = 2\nb:\ndebug \"d\" = %dead in !s\nreturn %x\n",
        "  scope !s\n  inline !f \"g\" in !s at 1:2\nentry:\n  debug \"x\" = i64 1 in !f\n  debug \"d\" = i64 1 in !s\n  debug \"p\" = unavailable\n  branch %c, a, b(i64 1)\n\
         a:\n  %x = neg i64 %n in !f at 3:4\n  debug \"x\" = %x in !f\n  fallthrough %x\n\
         b(%x.1: i64):\n  debug \"x\" = %x.1 in !f\n  debug \"d\" = unavailable in !s\n  return %x.1\n",
    );
}

#[test]
fn eighty_loops_have_eighty_parameters() {
    let loops = each(80, |k| {
        format!(
            "slot %i{k}: i64\nstore i64 0, %i{k}\nhead{k}:\n%a{k} = load i64 %i{k}\n%b{k} = add i64 %a{k}, 1\nstore i64 %b{k}, %i{k}\n%c{k} = lt i64 %b{k}, %n\nbranch %c{k}, head{k}, done{k}\ndone{k}:\n"
        )
    });
    assert_eq!(counts(loops + "return %b79\n"), (80, 0));
}

#[test]
fn a_chain_of_100_000_blocks() {
    let chain = each(100_000, |k| format!("b{k}:\n%x = add i64 %x, {k}\n"));
    assert_eq!(counts(format!("local %x: i64\n%x = 0\n{chain}return %x\n")), (0, 0));
}

/// These take minutes if any step is quadratic.
const MANY: usize = 30_000;

#[test]
fn many_locals_live_across_many_joins() {
    let start = each(MANY, |k| format!("local %v{k}: i64\n%v{k} = 0\n"));
    let joins = each(MANY, |k| format!("branch %c, join{k}, set{k}\nset{k}:\n%v{k} = 1\njoin{k}:\n"));
    let sum = each(MANY, |k| format!("%v0 = add i64 %v0, %v{k}\n"));
    assert_eq!(counts(format!("{start}{joins}{sum}return %v0\n")), (MANY, 0));
}

#[test]
fn many_locals_dead_at_a_join_of_many_edges() {
    let steps = each(MANY, |k| {
        format!(
            "local %v{k}: i64\n%v{k} = 0\nbranch %c, exit, set{k}\nset{k}:\n%v{k} = 1\nuse{k}:\n%w{k} = neg i64 %v{k}\n"
        )
    });
    assert_eq!(counts(format!("{steps}exit:\nreturn 0\n")), (0, 0));
}

#[test]
fn many_nested_loops() {
    let heads = each(MANY, |k| {
        format!(
            "local %v{k}: i64\nhead{k}:\n%v{k} = 1\nbranch %c, use{k}, set{k}\nset{k}:\n%v{k} = 2\nuse{k}:\n%x = add i64 %x, %v{k}\n"
        )
    });
    let tails = each(MANY, |k| format!("branch %c, head{}, tail{k}\ntail{k}:\n", MANY - 1 - k));
    assert_eq!(counts(format!("local %x: i64\n%x = 0\n{heads}{tails}return %x\n")), (2 * MANY, 0));
}

#[test]
fn a_long_chain_of_addresses() {
    let slots = each(MANY, |k| format!("slot %s{}: ptr\nstore ptr %s{k}, %s{0}\n", k + 1));
    let loads = each(MANY, |_| "%p = load ptr %p\n".into());
    assert_eq!(
        counts(format!("local %p: ptr\nslot %s0: i64\n{slots}%p = %s{MANY}\n{loads}%v = load i64 %p\nreturn %v\n")),
        (0, 0)
    );
}
