//! Plaice IR, which must print as it reads and do the same after promotion.
#![no_main]

use plaice::ir::{self, Machine, Module, Outcome, Scalar, Type};
use plaice_fuzz::{check_places, split};

fn run(module: &Module<'_>, steps: u64) -> Option<Outcome> {
    let mut machine = Machine::new(module);
    machine.step_limit = steps;
    machine.call("main", &[Scalar::integer(Type::I64, 7)], &mut std::io::sink()).ok()
}

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let text = split(case).0;
    let mut module = match ir::parse(&text) {
        Ok(module) => module,
        Err(error) => return check_places(&text, &error),
    };
    let (before, printed) = (run(&module, 2000), module.to_string());
    assert_eq!(ir::parse(&printed).unwrap().to_string(), printed);
    module.functions().for_each(|(_, function)| _ = function.bindings());
    module.promote().unwrap();
    let printed = module.to_string();
    let again = ir::parse(&printed).unwrap();
    // Promotion changes addresses.
    if before.is_some() && !text.contains("ptr") {
        assert_eq!(run(&again, 1_000_000), before);
    }
    _ = module.to_llvm();
});
