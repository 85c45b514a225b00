//! Inputs that no package has.

use anyhow::{Context, Result};
use bench_corpus::records::orders;
use bench_corpus::shapes::{self, Notation, Shape};
use plaice::clojure::{self, ReadOptions, Syntax, edn, json};

use super::Contents;

fn file(language: &str, text: String) -> Contents {
    let extension = match language {
        "rust" => "rs",
        "clojure" => "clj",
        "ir" => "plir",
        "llvm" => "ll",
        other => other,
    };
    Contents::one(&format!("input.{extension}"), text)
}

/// About 200 bytes, with the manifest that a project would have.
pub fn tiny(language: &str) -> Contents {
    let (text, manifest) = match language {
        "rust" => (
            "/// The mean of some numbers.\npub fn mean(numbers: &[f64]) -> Option<f64> {\n    let count = numbers.len() as f64;\n    \
             let total: f64 = numbers.iter().sum();\n    (count > 0.0).then(|| total / count)\n}\n",
            Some(("Cargo.toml", "[package]\nname = \"mean\"\nversion = \"0.1.0\"\nedition = \"2024\"\n")),
        ),
        "js" => (
            "/** The mean of some numbers. */\nexport function mean(numbers) {\n  const total = numbers.reduce((sum, next) => sum + next, 0);\n  \
             return numbers.length > 0 ? total / numbers.length : undefined;\n}\n",
            Some(("package.json", "{ \"name\": \"mean\", \"type\": \"module\" }\n")),
        ),
        "clojure" => (
            "(ns example.statistics)\n\n(defn mean\n  \"The mean of some numbers, or nil if there are none.\"\n  [numbers]\n  \
             (let [total (reduce + numbers)]\n    (when (seq numbers)\n      (/ total (count numbers)))))\n",
            None,
        ),
        "edn" => (
            "{:paths [\"src\" \"resources\"]\n :port 8080\n :features #{:search :export}\n :database {:host \"localhost\" :pool-size 12 :timeout 2.5}\n \
             :aliases {:test {:extra-paths [\"test\"] :watch? true :tags nil}}}\n",
            None,
        ),
        "ir" => (
            "plaice 1\n\nfn @abs(%x: i64) -> i64 {\n  local %result: i64\n  %result = %x\n  %is_negative = lt i64 %x, 0\n  \
             branch %is_negative, flip, done\nflip:\n  %result = neg i64 %x\ndone:\n  return %result\n}\n",
            None,
        ),
        _ => (
            "define i64 @twice(i64 %x) {\nentry:\n  %cell = alloca i64, align 8\n  store i64 %x, ptr %cell, align 8\n  \
             %old = load i64, ptr %cell, align 8\n  %new = add nsw i64 %old, %old\n  ret i64 %new\n}\n",
            None,
        ),
    };
    let manifests = manifest.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    Contents { manifests, ..file(language, text.into()) }
}

/// So many copies of an item, in which `#` is a number.
fn repeated(language: &str, item: &str, count: usize, is_minified: bool) -> Contents {
    let item =
        if is_minified { item.split_whitespace().flat_map(|word| [word, " "]).collect() } else { item.to_owned() };
    file(language, (0..count).map(|index| item.replace('#', &index.to_string())).collect())
}

/// A mistake in each item. Plaice IR's reader ends at its first, which is therefore at the end.
pub fn errors(language: &str, count: usize, is_minified: bool) -> Contents {
    let item = match language {
        "rust" => "fn f#(a: u8) -> u8 {\n    let b = a + ;\n    b\n}\n",
        "js" => "function f#(a) {\n  const b = a + ;\n  return b;\n}\n",
        "clojure" => "(defn f# [a]\n  {:a a :b})\n",
        "edn" => "{:id # :tags [:a :b] :name}\n",
        "ir" => return file(language, shapes::program(Shape::Malformed, Notation::Locals, count)),
        _ => "define i64 @f#(i64 %a) {\n  %b = add i64 %a, %c\n  ret i64 %b\n}\n",
    };
    repeated(language, item, count, is_minified)
}

/// An unused local in each item.
pub fn warnings(language: &str, count: usize, is_minified: bool) -> Contents {
    let item = match language {
        "rust" => "fn f#(a: u8) -> u8 {\n    let b = a + 1;\n    a\n}\n",
        "js" => "export function f#(a) {\n  const b = a + 1;\n  return a;\n}\n",
        _ => "(defn f# [a]\n  (let [b (inc a)] a))\n",
    };
    repeated(language, item, count, is_minified)
}

/// One function.
pub fn lets(count: usize, is_shadowing: bool) -> Contents {
    let statement = |index: usize| {
        let (new, old) = if is_shadowing { (0, 0) } else { (index + 1, index / 2) };
        format!("let v{new:06} = v{old:06} + v000000;\n")
    };
    file("rust", format!("fn f(v000000: u8) {{\n{}}}", (0..count).map(statement).collect::<String>()))
}

/// One literal of about so many bytes.
pub fn string(language: &str, size: usize) -> Contents {
    const WORDS: &str = "a few words, (and) an escape:\\n ";
    let (before, after) = match language {
        "rust" => ("const A: &str = ", ";"),
        "js" => ("a = ", ";"),
        "ir" => ("plaice 1\nconst @a = ", ""),
        _ => ("", ""),
    };
    file(language, format!("{before}\"{}\"{after}", WORDS.repeat(size / WORDS.len())))
}

fn order_texts(count: usize) -> Result<Vec<String>> {
    Ok(orders(count).iter().map(edn::to_string).collect::<Result<_, _>>()?)
}

pub fn order_files() -> Result<Contents> {
    Ok(Contents::many("edn", order_texts(2000)?.into_iter()))
}

/// clojure-reader reads no tag into a struct, so for serde both sides get the bare strings.
pub fn order_vector(has_tags: bool) -> Result<Contents> {
    let text = edn::to_string(&orders(4500))?;
    Ok(file("edn", if has_tags { text } else { text.replace("#inst ", "").replace("#uuid ", "") }))
}

/// In EDN or in JSON.
pub fn order_lines(language: &str) -> Result<Contents> {
    let mut lines = order_texts(10_000)?;
    for line in lines.iter_mut().filter(|_| language == "json") {
        let converted = json::to_string(&clojure::read(line, &ReadOptions::new(Syntax::Edn))?.context("an order")?)?;
        *line = converted;
    }
    Ok(file(language, lines.join("\n")))
}
