//! What is read, and the message for what is not.

use std::borrow::Cow;

use plaice_ir::{FunctionBuilder, ModuleBuilder, Opcode, Place, Scalar, ScopeData, Type, parse};

/// `«…»` marks the error's span.
#[track_caller]
fn refuses(marked: &str, message: &str) {
    let (start, end) = (marked.find('«').unwrap(), marked.find('»').unwrap() - '«'.len_utf8());
    let error = parse(&marked.replace(['«', '»'], "")).unwrap_err();
    assert_eq!((&*error.message, error.span.range()), (message, start..end));
}

#[track_caller]
fn refuses_body(body: &str, message: &str) {
    refuses(&format!("plaice 1\nextern @e(i8) -> i8\nfn @f(%n: i64, %c: i1) {{\n{body}\nreturn\n}}"), message);
}

#[test]
fn the_version_comes_first() {
    refuses("«fn» @f() {}", "expected `plaice 1` on the first line, found `fn`");
    refuses("plaice «2»", "this file is of version `2`, and only version 1 is known");
    refuses("«»", "expected `plaice 1` on the first line, found the end of the file");
}

#[test]
fn malformed_tokens() {
    refuses_body("%x = add i64 «0x», 1", "`0x` needs hexadecimal digits after it");
    refuses_body("%x = add f64 «1e», 1", "this exponent has no digits");
    refuses_body("%x = add f64 «1.5e-», 1", "this exponent has no digits");
    refuses_body("%x = add i64 «12ab», 1", "`12ab` is not a number");
    refuses_body("%gr«ö»ße = copy i64 1", "a name with `ö` in it needs quotes");
    refuses_body("«#»", "the character `#` U+0023 is not part of Plaice IR's syntax");
    refuses("plaice 1\nconst @s = «\"abc»\n", "this string is not closed on its line");
    refuses(
        "plaice 1\nconst @s = \"a«\\»q\"",
        r#"this is no escape; those are `\n`, `\t`, `\r`, `\0`, `\\`, `\"`, and `\x` with two digits"#,
    );
    refuses_body("%«\"\\xff\"» = copy i64 1", "a name must be UTF-8 text");
}

#[test]
fn ranges() {
    for (ty, literal) in
        [("i8", "256"), ("i8", "-129"), ("i1", "2"), ("i64", "18446744073709551616"), ("f32", "1e39"), ("f64", "1e999")]
    {
        refuses_body(&format!("%x = copy {ty} «{literal}»"), &format!("`{literal}` is out of range for `{ty}`"));
    }
    refuses_body("%x = copy i64 «1.5»", "`1.5` is not a literal of type `i64`");
    refuses_body("%x = copy ptr «0»", "`0` is not a literal of type `ptr`");
    assert_eq!(Scalar::parse(Type::I8, "255"), Ok(Scalar::integer(Type::I8, -1)));
    assert_eq!(Scalar::parse(Type::I64, "-0x8000000000000000"), Ok(Scalar::integer(Type::I64, i64::MIN)));
    assert_eq!(Scalar::parse(Type::F32, "0x3f800000"), Ok(Scalar::float(Type::F32, 1.0)));
    refuses_body("slot «%big»: i64[200000000]", "this is larger than 1 GiB");
}

#[test]
fn names() {
    refuses_body("%x = copy i64 «%y»", "`%y` is not defined in this function");
    refuses_body("jump «away»\nb:", "the block `away` is not defined in this function");
    refuses_body("«%n» = copy i64 1", "`%n` is defined twice; only a `local` can be assigned again");
    refuses_body("a:\nb:\n«a»:", "the block `a` is defined twice");
    refuses_body("%x = copy i64 «%y»\nlocal %y: i64", "`%y` is used above its declaration");
    refuses_body("call «@g»()", "`@g` is not defined; declare it with `extern` if it is a function from elsewhere");
    refuses_body("debug \"x\" = %n in «!s»", "`!s` is not declared above");
    refuses("plaice 1\nextern @a()\nconst «@\"a\"» = zeros 1", "`@a` is defined twice");
}

#[test]
fn types() {
    refuses_body("%x = add i32 «%n», 1", "expected a value of type `i32`, found one of type `i64`");
    refuses_body("«%x» = xor f64 1, 1", "`xor` does not work on `f64`");
    refuses_body("«%x» = zext i64 %n to i32", "`zext` cannot convert `i64` to `i32`");
    refuses_body("local %x: i8\n«%x» = add i64 1, 1", "this local has type `i8`, and is given a value of type `i64`");
    refuses_body("%x = call i64 «@e»(i8 1)", "this function gives `i8`, not `i64`");
    refuses_body("call «@e»()", "this needs 1 argument, and is given 0");
    refuses_body("call @e(«1»)", "expected a type before a number here, as in `i64 1`, found `1`");
    refuses_body("slot %p: i8\ncall «%p»()", "`call` needs a function's name; `call.indirect` takes an address");
    refuses_body("«%x» = store i64 1, null", "`store` gives no value");
    refuses_body("«add» i64 1, 1", "this gives a value, so write `%name =` before it");
}

#[test]
fn control_flow() {
    refuses_body("jump «b»(%n, %n)\nb(%p: i64):", "this needs 1 argument, and is given 2");
    refuses_body("a:\n«b»(%p: i64):", "this needs 1 argument, and is given 0");
    refuses_body("jump b(«%c»)\nb(%p: i64):", "expected a value of type `i64`, found one of type `i1`");
    refuses_body("switch i64 %n, b, 1 -> b, 0x1 -> «b»\nb:", "the case 1 comes twice");
    refuses_body("jump b\n«%x» = copy i64 1\nb:", "an instruction after a terminator needs a label before it");
    refuses_body(
        "a:\njump «a»\nb:",
        "no edge can lead to the entry block; start the function with `entry:` to make this a second one",
    );
    refuses("plaice 1\nfn @f() {\n«}»", "the last block needs a terminator, such as `return`");
    refuses("plaice 1\nfn @f() {\n«fallthrough»\n}", "no block follows this `fallthrough`");
    refuses("plaice 1\nfn @f() «{»\nreturn\n", "this `{` is never closed");
}

#[test]
fn dominance() {
    let message = "`%x` is not defined on every path to this use; a `local` can be assigned on each";
    refuses_body("%x = add i64 «%x», 1", message);
    refuses_body("branch %c, a, b\na:\n%x = copy i64 1\nb:\n%y = copy i64 «%x»", message);
    parse("plaice 1\nfn @f() -> i8 {\njump b\na:\nreturn %x\nb:\n%x = copy i8 1\njump a\n}").unwrap();
}

#[test]
fn definite_assignment() {
    let message = |name| format!("the local `{name}` is read here, but must be assigned on every incoming path");
    refuses_body("local %x: i64\n%x = add i64 «%x», 1", &message("%x"));
    refuses_body(
        "local %x: i64\nlocal %y: i64\nbranch %c, a, b\na:\n%x = 1\n%y = %x\nb:\n%z = add i64 «%y», %x",
        &message("%y"),
    );
    refuses_body(
        "local %x: i64\nentry:\nloop:\nbranch %c, set, use\nuse:\n%y = copy i64 «%x»\nset:\n%x = 1\njump loop\nend:",
        &message("%x"),
    );
    // Both sides assign it, and what cannot be reached or is only shown to a debugger does not count.
    let text = "plaice 1\nfn @f(%c: i1) -> i8 {\nlocal %x: i8\ndebug \"x\" = %x\nbranch %c, a, b\ndead:\nreturn %x\na:\n%x = 1\njump end\nb:\n%x = 2\nend:\nreturn %x\n}";
    parse(text).unwrap();
}

#[test]
fn no_word_is_reserved_and_all_prints_back() {
    let text = r#"plaice 1
source "a.c"

extern @fn(ptr, ...) -> i32
global @"two words" = "\xff\0é\n", zeros 4

fn @add(%add: i8, %"é": f32) -> i8 {
  scope !in at 1:2
  inline !at "callee" in !in at 3:4
  local %local: i8 debug "x" in !at
  slot %slot: f64[3]
add:
  %local = -128
  %1 = call i32 @fn(@"two words", f32 nan, true, null) in !at at 5:6
  debug "y" = i16 7
  debug "y" = unavailable in !in
  switch i8 %add, jump(i8 1),
    0 -> local,
    -1 -> "a b"
local:
  fallthrough %local at 7:8
jump(%p: i8):
  return %p
"a b":
  unreachable
}
"#;
    assert_eq!(parse(text).unwrap().to_string(), text);
    let saved_otherwise =
        format!("\u{FEFF}#!/usr/bin/env -S plaice run\n; A comment.\n{}", text.trim_end()).replace('\n', "\r\n");
    assert_eq!(parse(&saved_otherwise).unwrap().to_string(), text);
}

#[test]
fn only_an_escaped_name_is_copied() {
    let module = parse("plaice 1\nextern @\"a b\"()\nextern @\"a\\tb\"()").unwrap();
    assert!(matches!(module.items()[0].name, Cow::Borrowed("a b")));
    assert!(matches!(&module.items()[1].name, Cow::Owned(name) if name == "a\tb" && name.capacity() <= 4));
}

#[test]
fn what_is_built_is_verified_too() {
    let refusal = |build: fn(&mut FunctionBuilder<'_>)| {
        let (mut f, mut module) = (FunctionBuilder::new(None), ModuleBuilder::default());
        build(&mut f);
        f.ret(None);
        module.define("f", f.finish()).unwrap();
        module.finish().unwrap_err().message
    };
    assert_eq!(refusal(|f| _ = f.block("b")), "in `@f`: the block `b` needs one terminator, at its end");
    assert_eq!(
        refusal(|f| f.push(Opcode::Jump, Type::I64, None, &[])),
        "in `@f`: the block `entry` needs one terminator, at its end"
    );
    assert_eq!(
        refusal(|f| _ = f.compute(Opcode::Add, Type::I64, &[])),
        "in `@f`: this needs 2 arguments, and is given 0"
    );
    assert_eq!(refusal(|f| f.push(Opcode::Load, Type::I64, None, &[])), "in `@f`: this `load` has the wrong result");
}

#[test]
fn debug_information_is_built_as_it_is_read() {
    let (mut f, mut module) = (FunctionBuilder::new(Some(Type::I64)), ModuleBuilder::default());
    let n = f.parameter("n", Type::I64);
    let body =
        f.scope(ScopeData { name: "body".into(), inlined: None, place: Place { scope: None, line: 5, column: 1 } });
    f.set_place(Place { scope: Some(body), line: 6, column: 3 });
    let x = f.local("x", Type::I64);
    f.debug_home("x", x);
    f.assign(x, n);
    f.debug("result", Some(x));
    f.ret(Some(x));
    module.set_source("same.c");
    module.define("same", f.finish()).unwrap();

    let text = r#"plaice 1
        source "same.c"
        fn @same(%n: i64) -> i64 {
          scope !body at 5:1
          local %x: i64 debug "x" in !body at 6:3
          %x = %n in !body at 6:3
          debug "result" = %x in !body at 6:3
          return %x in !body at 6:3
        }"#;
    assert_eq!(module.finish().unwrap().to_string(), parse(text).unwrap().to_string());
}
