//! What is refused.

use plaice_llvm::{check, promote};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each error as its line and its message.
fn errors(text: &str) -> Vec<String> {
    assert_eq!(promote(text).err().unwrap_or_default(), check(text));
    let line = |offset: u32| text[..offset as usize].matches('\n').count() + 1;
    check(text).iter().map(|error| format!("{}: {}", line(error.span.start), error.message)).collect()
}

#[test]
fn each_mistake_gets_one_message() {
    let text = "hello world
define void @f() {
  %a = frobnicate i32 1
  %b = add i32 %a 1
  switch i32 %a, label %x [
    i32 0 label %x
    i32 1, label %x
  ]
x:
  %a = load bogus i32, ptr null
  %c = store i32 1, ptr null
  ret void
}
@g = global [1 x i8 zeroinitializer
!0 = !{}
define void @h(i32 %3, i32 %2) {
  ret void
}
define void @i() {
  br label %gone
last:
  %v = add i32 %missing, 1
}
define void @unclosed() {
  ret void
define void @j() {
start:
  br label %start
}";
    assert_eq!(
        errors(text),
        [
            "1: expected a function, a global, a type or metadata, found `hello`",
            "3: expected an instruction, found `frobnicate`",
            "4: expected `,`, found `1`",
            "6: expected `,`, found `label`",
            "10: `a` is defined twice in this function",
            "11: this instruction gives no value, and so can have no name",
            "14: this `[` is never closed",
            "16: numbers must rise, and this one must be at least 4",
            "20: `%gone` is not defined in this function",
            "22: `%missing` is not defined in this function",
            "23: the block before this has no terminator",
            "24: this `{` is never closed",
            "28: no edge can lead to the entry block",
        ]
    );
}

#[test]
fn tokens() {
    assert_eq!(errors("@s = constant [1 x i8] c\"a"), ["1: this string is never closed"]);
    assert_eq!(errors("/* a"), ["1: this comment is never closed"]);
    assert_eq!(errors("@a = global i8 §"), ["1: the character `§` U+00A7 is not part of LLVM's syntax"]);
    assert_eq!(errors("@a = global"), ["1: expected the rest of this definition, found the end of the file"]);
    assert_eq!(errors("define void @f() {\n%a:\n ret void\n}"), ["2: expected an instruction, found `%a:`"]);
    assert_eq!(errors("define void @f() {\n %4294967296 = alloca i8\n ret void\n}"), ["2: this number is too large"]);
    assert_eq!(errors("define void @f() {}"), ["1: a function needs at least one block"]);
    assert!(errors("").is_empty());
}

#[test]
fn a_local_in_a_constant() {
    assert_eq!(
        errors("define void @f(i8 %x) {\n  call void @g(<1 x i8> <i8 %x>)\n  ret void\n}"),
        ["2: a constant cannot hold a local value"]
    );
}

#[test]
fn depth_and_length_are_no_trouble() {
    let (open, close) = ("[1 x ".repeat(500_000), "]".repeat(500_000));
    assert!(
        errors(&format!("define void @f() {{\n{} %a = alloca {open}i8{close}\n ret void\n}}", ";\n".repeat(500_000)))
            .is_empty()
    );
}

const SAMPLE: &str = "define i8 @f( i8 %x , i1 %c ) #0 { \n %a = alloca i8 \n %p = alloca ptr \n store ptr %a , ptr %p \n \
    #dbg_declare( ptr %a , !1 , !2 , !3 ) \n %q = load ptr , ptr %p \n br label %1 \n 1: \n %2 = phi i8 [ 0 , %0 ] , [ %3 , %1 ] \n \
    load i8 , ptr %q \n store i8 %2 , ptr %a \n %z = bitcast ptr %q to ptr \n call void @llvm.lifetime.end( ptr %z ) \n \
    br i1 %c , label %1 , label %\"e\" \n e: ret i8 %3 \n } \n !2 = !DIExpression( ) ; é";

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_module_is_refused_or_stays_readable(edits in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 0..3)) {
        let mut words: Vec<_> = SAMPLE.split(' ').collect();
        for [to, from] in &edits {
            let to = to.index(words.len());
            words[to] = *from.get(&words);
        }
        let text = words.join(" ");
        match promote(&text) {
            Ok(promoted) => prop_assert_eq!(check(&promoted), [], "{}\n{}", text, promoted),
            Err(errors) => prop_assert!(!edits.is_empty() && errors.iter().all(|error| text.get(error.span.range()).is_some())),
        }
    }
}
