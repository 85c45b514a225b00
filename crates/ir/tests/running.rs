//! What programs compute, print and trap on.

use plaice_ir::{Machine, Outcome, RunError, parse};

const LIBRARY: &str = "plaice 1
extern @malloc(i64) -> ptr
extern @realloc(ptr, i64) -> ptr
extern @free(ptr)
extern @memcpy(ptr, ptr, i64) -> ptr
extern @printf(ptr, ...) -> i32
extern @puts(ptr) -> i32
extern @exit(i32)
extern @unknown()
const @text = \"é%5d|%x|%.2f|%s\\n\\0\"
const @open = \"abc\"
fn @leak() -> ptr {
  slot %cell: i64
  return %cell
}
";

/// The output, and then the result in `%r` or the trap's message.
fn run(ty: &str, body: &str) -> String {
    let text = format!("{LIBRARY}fn @main() -> {ty} {{\n{body}\nreturn %r\n}}");
    let (module, mut out) = (parse(&text).unwrap(), Vec::new());
    let mut machine = Machine::new(&module);
    machine.step_limit = 100_000;
    let end = match machine.call("main", &[], &mut out) {
        Ok(Outcome::Returned(result)) => result.unwrap().to_string(),
        Ok(Outcome::Exited(status)) => format!("exit {status}"),
        Err(RunError::Trap(trap)) => trap.message.into(),
        Err(error) => panic!("{error}"),
    };
    String::from_utf8(out).unwrap() + &end
}

#[test]
fn arithmetic() {
    for (ty, instruction, result) in [
        ("i8", "add i8 127, 1", "-128"),
        ("i8", "div i8 -7, 2", "-3"),
        ("i8", "rem i8 -7, 2", "-1"),
        ("i8", "udiv i8 -1, 2", "127"),
        ("i8", "shl i8 1, 9", "2"),
        ("i8", "shr i8 -128, 7", "-1"),
        ("i8", "ushr i8 -128, 7", "1"),
        ("i1", "lt i8 -1, 1", "true"),
        ("i1", "ult i8 -1, 1", "false"),
        ("i1", "ne f64 nan, nan", "true"),
        ("i1", "ge f64 nan, 1", "false"),
        ("f32", "add f32 16777216, 1", "16777216.0"),
        ("f64", "neg f64 0", "-0.0"),
        ("i64", "sext i1 true to i64", "-1"),
        ("i8", "ftoi f64 1e9 to i8", "127"),
        ("i8", "ftou f64 -3 to i8", "0"),
        ("i32", "ftoi f32 nan to i32", "0"),
        ("f64", "utof i8 -1 to f64", "255.0"),
        ("i32", "bitcast f32 1 to i32", "1065353216"),
        ("i8", "div i8 1, 0", "this divides by zero"),
        ("i64", "rem i64 -0x8000000000000000, -1", "this division overflows"),
    ] {
        assert_eq!(run(ty, &format!("%r = {instruction}")), result, "{instruction}");
    }
}

#[test]
fn memory_is_checked() {
    for (body, fault) in [
        ("%p = copy ptr null", "this address is null"),
        ("%p = call ptr @leak()", "this memory has been freed, or its function has returned"),
        ("%p = call ptr @malloc(i64 8)\ncall @free(%p)", "this memory has been freed, or its function has returned"),
        ("slot %p: i8[7]", "this access of size 8 at offset 0 is outside an allocation of size 7"),
        ("slot %s: i64\n%p = offset %s, -1", "this access of size 8 at offset -1 is outside an allocation of size 8"),
        ("slot %s: i64\n%p = offset %s, 0x100000000", "this address is far outside its allocation"),
        ("slot %p: i64\ncall @free(%p)", "this address did not come from `@malloc`"),
        ("%p = call ptr @malloc(i64 -1)", "the program needs more than 1 GiB of memory"),
        ("slot %p: i64\nstore i8 0, @text", "this writes to a constant"),
        ("slot %p: i64\ncall @puts(@open)", "this string has no NUL in its allocation"),
        ("slot %p: i64\ncall.indirect @open()", "this address is not that of a function"),
        ("slot %p: i64\ncall.indirect @leak(%p)", "the function at this address has another signature"),
        ("slot %p: i64\ncall @unknown()", "the interpreter has no function `@unknown` that takes these arguments"),
    ] {
        assert_eq!(run("i64", &format!("{body}\n%r = load i64 %p")), fault);
    }
}

#[test]
fn the_library() {
    let copy = "%p = call ptr @malloc(i64 3)\ncall @memcpy(%p, @open, i64 3)\n%q = call ptr @realloc(%p, i64 4)";
    assert_eq!(
        run("i32", &format!("{copy}\n%r = call i32 @printf(@text, i8 -3, i32 -1, f32 2.5, %q)")),
        "é   -3|ffffffff|2.50|abc\n26"
    );
    assert_eq!(run("i32", "%r = call i32 @printf(@text)"), "éthe arguments do not fit this format");
    assert_eq!(run("i8", "call @exit(i32 3)\n%r = copy i8 0"), "exit 3");
}

#[test]
fn nothing_runs_for_ever() {
    let limit = "the program has passed its limit of 100000 steps";
    assert_eq!(run("i8", "entry:\nagain:\njump again\nend:\n%r = copy i8 0"), limit);
    assert_eq!(run("i8", "%r = call i8 @main()"), limit);
}

#[test]
fn a_trap_names_its_inline_frames() {
    let body = "inline !a \"outer\" at 9:1\ninline !b \"inner\" in !a at 5:2\n%r = div i8 1, 0 in !b at 2:3";
    assert_eq!(
        run("i8", body),
        "this divides by zero, at 2:3 of the source, in `inner` inlined at 5:2, in `outer` inlined at 9:1"
    );
}
