//! What holds for any program, and for any text.

mod random;

use plaice_ir::{Annotation, Function, Machine, Module, Outcome, Scalar, Type, ValueKind, parse};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The result, the output, and the values of the variable `seen`.
fn run(module: &Module<'_>) -> (Outcome, Vec<u8>, Vec<Option<Scalar>>) {
    let (mut out, mut seen) = (Vec::new(), Vec::new());
    let mut on_debug = |_: &Function<'_>, annotation: &Annotation<'_>, value| {
        if annotation.variable.as_deref() == Some("seen") {
            seen.push(value);
        }
    };
    let mut machine = Machine::new(module);
    machine.on_debug = Some(&mut on_debug);
    let outcome = machine.call("main", &[Scalar::integer(Type::I64, 46421)], &mut out).unwrap();
    (outcome, out, seen)
}

fn promotion_keeps_the_meaning(seeds: std::ops::Range<u64>) {
    let (mut results, mut available) = (std::collections::HashSet::new(), 0);
    for seed in seeds.clone() {
        let text = random::program(seed);
        let mut module = parse(&text).unwrap();
        let (outcome, out, seen) = run(&module);
        let unpromoted = module.to_string();
        assert_eq!(parse(&unpromoted).unwrap().to_string(), unpromoted, "seed {seed}");

        module.promote().unwrap();
        assert!(
            module
                .functions()
                .flat_map(|(_, function)| function.values())
                .all(|(_, value)| value.kind != ValueKind::Local)
        );
        let promoted = module.to_string();
        let mut again = parse(&promoted).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{promoted}"));
        let after = run(&again);
        assert_eq!((after.0, after.1, after.2.len()), (outcome, out, seen.len()), "seed {seed}");
        assert!(after.2.iter().zip(&seen).all(|(after, before)| after.is_none() || after == before), "seed {seed}");
        again.promote().unwrap();
        assert_eq!(again.to_string(), promoted, "seed {seed}");

        results.insert(format!("{outcome:?}"));
        available += after.2.iter().flatten().count();
    }
    assert!(results.len() > seeds.clone().count() / 2 && available > seeds.count(), "the programs do too little");
}

#[test]
fn promotion_keeps_the_meaning_of_5000_programs() {
    promotion_keeps_the_meaning(0..5000);
}

#[test]
fn promotion_keeps_the_meaning_of_5000_more() {
    promotion_keeps_the_meaning(5000..10_000);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_program_is_refused_or_still_works(seed in 0..50u64, at: prop::sample::Index, from: prop::sample::Index, extra in "[ -~\né]?") {
        let text = random::program(seed);
        let mut words: Vec<_> = text.split(' ').collect();
        let (at, from) = (at.index(words.len()), from.index(words.len()));
        let other = format!("{}{extra}", words[from]);
        words[at] = &other;
        let text = words.join(" ");
        match parse(&text) {
            Err(error) => prop_assert!(text.get(error.span.range()).is_some()),
            Ok(mut module) => {
                let mut machine = Machine::new(&module);
                machine.step_limit = 10_000;
                _ = machine.call("main", &[Scalar::integer(Type::I64, 1)], &mut std::io::sink());
                prop_assert!(module.to_llvm().is_ok());
                prop_assert!(parse(&module.to_string()).is_ok());
            }
        }
    }

    #[test]
    fn a_literal_reads_back(bits: u64, shift in 0..64u32, ty in prop::sample::select(&Type::ALL[..7])) {
        for bits in [bits >> shift, !(bits >> shift)] {
            let scalar = Scalar::from_bits(ty, bits);
            prop_assert_eq!(Scalar::parse(ty, &scalar.to_string()), Ok(scalar));
        }
    }

    #[test]
    fn any_name_and_any_bytes_read_back(name in "[^\0]{1,6}|[a1.%\"\\\\\n]{1,4}", bytes: Vec<u8>) {
        let mut f = plaice_ir::FunctionBuilder::new(Some(Type::I8));
        let (value, block) = (f.parameter(&*name, Type::I8), f.block(&*name));
        f.parameter(&*name, Type::I8);
        f.start(block);
        f.ret(Some(value));
        let mut module = plaice_ir::ModuleBuilder::default();
        module.define(&*name, f.finish()).unwrap();
        module.define("a global", plaice_ir::Definition::Global { bytes: bytes[..].into(), zeros: 0, is_constant: true }).unwrap();
        let text = module.finish().unwrap().to_string();
        prop_assert!(!text.chars().any(|c| c != '\n' && c.is_control()));

        let module = parse(&text).unwrap();
        let (symbol, function) = module.functions().next().unwrap();
        prop_assert_eq!([symbol, &function.value(value).name, &function.block(block).name], [&*name; 3]);
        let is_same = matches!(&module.items()[1].definition, plaice_ir::Definition::Global { bytes: read, .. } if *read == bytes);
        prop_assert!(is_same);
    }
}
