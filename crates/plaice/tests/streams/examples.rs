//! When a stream gives items, errors and tokens, and what becomes of bad readers and bad bytes.

use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use plaice::clojure::{self, Clojure, ReadOptions, Values, handler};
use plaice::ir::Ir;
use plaice::js::{self, JavaScript};
use plaice::rust::{Edition, Rust};
use plaice::stream::Status::{Complete, Unfinished, Wrong};
use plaice::stream::{Error, Items, Status, Stream};
use plaice::{Code, ColumnUnit, MAX_DEPTH, Parse, Position};

use crate::agreement::Trees;

/// The texts of the items that are given before the input has ended.
fn given_at_once<L: Parse>(options: impl Into<L::Options>, text: &str) -> Vec<String> {
    let (mut items, mut given) = (Items::<L>::new(options), Vec::new());
    for byte in text.bytes() {
        items.feed([byte]);
        while let Some((item, _)) = items.next_item().unwrap() {
            given.push(item.root().text().trim().to_owned());
        }
    }
    given
}

#[test]
fn an_item_is_given_with_its_last_byte() {
    let rust = [
        "use a::{b};",
        "fn a() {}",
        "struct A { b: u8 }",
        "struct A();",
        "enum A {}",
        "impl A {}",
        "mod a {}",
        "a! {}",
    ];
    for item in rust.into_iter().chain(["const A: B = B {};", "macro_rules! a {}", "trait A {}", "fn a() -> b! {} {}"])
    {
        assert_eq!(given_at_once::<Rust>(Edition::E2024, item), [item]);
    }
    let js = [
        "a;",
        "function a() {}",
        "class A extends class {} {}",
        "{}",
        "if (a) b; else c;",
        "while (a) for (;;) {}",
        "a: b;",
    ];
    let ts = [
        "switch (a) {}",
        "try {} finally {}",
        "export default class {}",
        "interface A {}",
        "enum A {}",
        "namespace A {}",
    ];
    for item in js.into_iter().chain(ts).chain(["do a; while (b);", "function a(): { b: C } {}"]) {
        assert_eq!(given_at_once::<JavaScript>(js::Syntax::Ts, item), [item]);
    }
    assert_eq!(given_at_once::<Clojure>(clojure::Syntax::Clj, "(a) \"b\" c #{d}"), ["(a)", "\"b\"", "c", "#{d}"]);
}

#[test]
fn an_item_that_could_go_on_waits() {
    for text in ["a\n", "if (a) b;", "a = function () {}", "try {} catch {}", "if (a) while (b) c;"] {
        assert_eq!(given_at_once::<JavaScript>(js::Syntax::Js, text), [""; 0], "{text}");
    }
    assert_eq!(given_at_once::<JavaScript>(js::Syntax::Js, "a\nb\n"), ["a"]);
    assert_eq!(given_at_once::<Clojure>(clojure::Syntax::Clj, "a"), [""; 0]);
}

#[test]
fn what_a_module_would_read_in_another_way_waits_for_the_goal() {
    assert_eq!(given_at_once::<JavaScript>(js::Syntax::Js, "a; await (b); c;"), ["a;"]);
    assert_eq!(given_at_once::<JavaScript>(js::Syntax::Js, "await (b); export {};"), ["await (b);", "export {};"]);
    let script = js::Options { syntax: js::Syntax::Js, goal: js::Goal::Script };
    assert_eq!(given_at_once::<JavaScript>(script, "await (b); c;"), ["await (b);", "c;"]);
}

/// The same from both kinds of stream.
#[track_caller]
fn status<L: Parse>(options: impl Into<L::Options> + Copy, text: &str) -> Status {
    let (mut stream, mut items, mut has_errors) = (Stream::<L>::new(options), Items::<L>::new(options), false);
    stream.feed(text).unwrap();
    items.feed(text);
    while let Some((item, _)) = items.next_item().unwrap() {
        has_errors |= !item.errors().is_empty();
    }
    assert_eq!(if has_errors { Wrong } else { items.status() }, stream.status(), "{text}");
    stream.status()
}

#[test]
fn a_repl_is_told_what_it_has() {
    let rust = |text| status::<Rust>(Edition::E2024, text);
    assert_eq!(["", "// a\n", "fn a() {}\n"].map(rust), [Complete; 3]);
    assert_eq!(
        ["fn a() {\n", "const A: &str = \"a\n", "/* a\n", "/// a\n", "#[a]\n", "a\n", "m!(+ +\n"].map(rust),
        [Unfinished; 7]
    );
    assert_eq!(
        [")\n", "fn a() { let = \n", "fn a(]\n", "const A: &str = \"\\q \n", "fn a() { 0b2\n", "1\n", "§\n"].map(rust),
        [Wrong; 7]
    );

    let js = |text| status::<JavaScript>(js::Syntax::Jsx, text);
    assert_eq!(["a", "a + b\n", "if (a) b\n", "await (a)\n"].map(js), [Complete; 4]);
    assert_eq!(
        ["a +\n", "`${a}\n", "(a, b\n", "({ a = 1 }\n", "<a>it's\n", "try {}\n", "/* a\n", "const a\n"].map(js),
        [Unfinished; 8]
    );
    assert_eq!(
        ["a b\n", "'a\n", "f(a]\n", "function f() { break;\n", "x = /(/\n", "<a></b>\n", "1 = \n", "`${)\n"].map(js),
        [Wrong; 8]
    );

    let clojure = |text| status::<Clojure>(clojure::Syntax::Clj, text);
    assert_eq!(["a", "(a) ; b\n"].map(clojure), [Complete; 2]);
    assert_eq!(["(a\n(b)\n", "\"a\n", "'\n", "^:a\n"].map(clojure), [Unfinished; 4]);
    assert_eq!([")\n", "(a]\n", "(1x \n", "{:a}\n", "\"\\q\n"].map(clojure), [Wrong; 5]);

    let ir = |text: &str| {
        let mut stream = Stream::<Ir>::new(());
        stream.feed(format!("plaice 1\n{text}")).map(|()| stream.status()).unwrap()
    };
    assert_eq!(["", "fn @a() { return }\n"].map(ir), [Complete; 2]);
    assert_eq!(["fn @a() {\n", "fn @a() {\ncall @b()\nreturn\n}\n"].map(ir), [Unfinished; 2]);
    assert_eq!(
        ["fn @a() {\nnonsense\n", "fn @a() {\nreturn 1\n}\n", "fn @a() {\ncall @b()\nreturn\n}\nextern @b(i8)\n"]
            .map(ir),
        [Wrong; 3]
    );
}

#[test]
fn errors_are_reported_deep_in_an_unfinished_item() {
    let mut stream = Stream::<JavaScript>::new(js::Syntax::Js);
    stream.feed("(function () {\n  a b;\n  ").unwrap();
    stream.feed("if (é) { 1 = 2; ").unwrap();
    let found: Vec<_> =
        stream.errors().iter().map(|fault| (fault.offset, fault.position.line, fault.position.column)).collect();
    assert_eq!(found, [(19, 2, 5), (34, 3, 12)]);
}

#[test]
fn tokens_are_seen_before_their_item_ends_and_never_taken_back() {
    let mut stream = Stream::<JavaScript>::new(js::Syntax::Ts).with_tokens();
    let mut feed = |text| {
        stream.feed(text).unwrap();
        stream.tokens().map(|token| format!("{} {}", token.kind, token.text)).collect::<Vec<_>>()
    };
    assert_eq!(feed("f(/a, b/, "), ["Identifier f", "OpenParen (", "RegExp /a, b/", "Comma ,"]);
    // These may be type arguments.
    assert_eq!(feed("g < h "), ["Identifier g"]);
    assert_eq!(feed("+ i)"), ["Less <", "Identifier h", "Plus +", "Identifier i", "CloseParen )"]);
}

#[test]
fn text_is_let_go_and_places_stay_true() {
    let (mut items, mut last) = (Items::<Values>::new(clojure::Syntax::Edn), None);
    let records = "{:é \"a\"}\r\n".repeat(5000);
    for chunk in std::iter::repeat_n(&*records, 20).chain([" {:a 1 :a 2}"]) {
        items.feed(chunk);
        while let Some((read, excerpt)) = items.next_item().unwrap() {
            last = read.err().map(|error| (error.position(), excerpt.locate(error.into())));
        }
        assert!(items.window().text().len() < 300_000);
    }
    let (row, fault) = last.unwrap();
    let position = Position { line: 100_001, column: 8 };
    assert_eq!((row, fault.position, fault.offset), (Some(position), position, 20 * records.len() as u64 + 7));
}

#[test]
fn an_endless_line_and_endless_comments_are_let_go_too() {
    for (chunk, end) in
        [("é ", Position { line: 1, column: 2_000_001 }), (";a\n", Position { line: 1_000_001, column: 1 })]
    {
        let mut items = Items::<Clojure>::new(clojure::Syntax::Edn);
        for _ in 0..100 {
            items.feed(chunk.repeat(10_000));
            while items.next_item().unwrap().is_some() {}
        }
        let window = items.window();
        assert!(window.text().len() < 1_200_000);
        assert_eq!(window.position(window.text().len() as u32, ColumnUnit::Characters), end);
    }
}

#[test]
fn an_export_is_remembered_after_its_text_is_gone() {
    let text = format!("export let a;\n{}export {{ b as a }};\n", "c;\n".repeat(50_000));
    let chunks: Vec<_> = text.as_bytes().chunks(4096).collect();
    assert_eq!(js::parse(&text, js::Syntax::Js).errors()[0].code, Code::Redeclaration);
    Trees::<JavaScript>::default().agree(&text, &chunks, &js::Syntax::Js.into()).unwrap();
}

#[test]
fn reading_again_finds_no_error_in_the_token_after_a_recovery() {
    for doubt in ["<!-- a", "with (a) b;", "await (a);"] {
        let text = format!("(a b\n'c\n¤\n{doubt}\nd");
        Trees::<JavaScript>::default().agree(&text, &[text.as_bytes()], &js::Syntax::Js.into()).unwrap();
    }
}

#[test]
fn streams_are_suspended_at_any_depth_and_take_turns() {
    for depth in [MAX_DEPTH as usize - 1, MAX_DEPTH as usize + 1] {
        let text = |name| format!("{}{name}{}", "[".repeat(depth), "]".repeat(depth));
        let mut streams = ["a", "b", "c"].map(|name| (Stream::<JavaScript>::new(js::Syntax::Js), text(name)));
        for at in 0..2 * depth + 1 {
            streams.iter_mut().for_each(|(stream, text)| stream.feed(&text[at..=at]).unwrap());
        }
        for (mut stream, text) in streams {
            let (tree, whole) = (stream.finish().unwrap(), js::parse(&text, js::Syntax::Js));
            assert_eq!((tree.text(), tree.nodes().len(), tree.errors()), (&*text, whole.nodes().len(), whole.errors()));
            assert_eq!(tree.errors().is_empty(), depth < MAX_DEPTH as usize);
        }
    }
}

#[test]
fn a_stream_that_is_dropped_half_way_frees_what_its_parser_holds() {
    let witness = Rc::new(());
    let (mut options, held) = (ReadOptions::new(clojure::Syntax::Clj), witness.clone());
    options.postprocess = Some(handler(move |value| Ok(value).inspect(|_| _ = &held)));
    let mut items = Items::<Values>::new(options);
    items.feed(format!("1 {}\"a", "(".repeat(500)));
    while items.next_item().unwrap().is_some() {}
    assert_eq!(Rc::strong_count(&witness), 2);
    drop(items);
    assert_eq!(Rc::strong_count(&witness), 1);
}

/// Gives its answers in turn, and then ends.
struct Scripted(Vec<Result<&'static str, ErrorKind>>);

impl Read for Scripted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.is_empty() { Ok(0) } else { self.0.remove(0)?.as_bytes().read(buffer) }
    }
}

fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().and_then(|error| if let Error::Io(error) = error { Some(error.kind()) } else { None })
}

#[test]
fn a_failing_reader_never_passes_for_a_shorter_file() {
    let failing = || Scripted(vec![Ok("fn a() {}"), Err(ErrorKind::ConnectionReset)]);
    let (mut stream, mut reader) = (Stream::<Rust>::new(Edition::E2024), failing());
    assert_eq!([kind(stream.read(&mut reader)), kind(stream.read(&mut reader))], [Some(ErrorKind::ConnectionReset); 2]);
    assert_eq!(kind(stream.finish()), Some(ErrorKind::ConnectionReset));

    let (mut items, mut reader) = (Items::<Rust>::new(Edition::E2024), failing());
    assert!(items.next_from(&mut reader).unwrap().is_some());
    assert_eq!(
        [kind(items.next_from(&mut reader)), kind(items.next_from(&mut reader))],
        [Some(ErrorKind::ConnectionReset); 2]
    );
}

#[test]
fn a_reader_that_is_not_ready_can_be_tried_again() {
    let mut reader = Scripted(vec![Ok("fn a"), Err(ErrorKind::Interrupted), Err(ErrorKind::WouldBlock), Ok("b() {}")]);
    let mut stream = Stream::<Rust>::new(Edition::E2024);
    assert_eq!(kind(stream.read(&mut reader)), Some(ErrorKind::WouldBlock));
    let tree = stream.read(&mut reader).unwrap();
    assert_eq!(tree.text(), "fn ab() {}");

    stream.recycle(tree);
    assert_eq!(stream.read(&b"struct C;"[..]).unwrap().text(), "struct C;");
    assert_eq!(stream.finish().unwrap().text(), "");
}

#[test]
fn bytes_that_are_not_text_are_refused_as_in_a_file() {
    for bytes in [&b"a;\n\xC3\xA9 \xFF;"[..], b"a;\n\xC3\xA9 \xE2\x82", b"a;\n\xC3\xA9 \xE2\x82b;"] {
        let mut stream = Stream::<JavaScript>::new(js::Syntax::Js);
        let fed = bytes.chunks(1).try_for_each(|byte| stream.feed(byte));
        let Err(Error::Input(fault)) = fed.and_then(|()| stream.finish().map(drop)) else { panic!("{bytes:?}") };
        assert_eq!(
            (fault.diagnostic, fault.position),
            (plaice::decode(bytes).unwrap_err(), Position { line: 2, column: 3 })
        );
        assert_eq!(stream.status(), Wrong);
    }
}
