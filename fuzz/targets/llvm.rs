//! LLVM IR, which must stay readable after promotion.
#![no_main]

use plaice::llvm;
use plaice_fuzz::{check_places, split};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let text = split(case).0;
    match llvm::promote(&text) {
        Ok(promoted) => assert_eq!(llvm::check(&promoted), [], "{promoted}"),
        Err(errors) => errors.iter().for_each(|error| check_places(&text, error)),
    }
});
