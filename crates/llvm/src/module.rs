//! The top level. Only functions are parsed. In all else, tokens are checked and brackets matched.

use plaice_flow::{Flow, Stage};
use plaice_syntax::{Checked, Diagnostic, check_size};

use crate::body::Reader;
use crate::cursor::Cursor;
use crate::facts::Facts;
use crate::lexer::Token;
use crate::writer::Writer;

/// Finds the errors of a module. Up to the first one, it writes the promoted module to `writer`.
pub(crate) fn read<'t>(
    text: &'t str,
    mut writer: Option<&mut Writer<'t>>,
    finished: &mut dyn FnMut(Stage),
) -> Vec<Diagnostic> {
    if let Err(error) = check_size(text.len() as u64) {
        return vec![error];
    }
    let (mut reader, mut flow) = (Reader::new(text), Flow::default());
    let facts = writer.is_some().then(|| Facts::new(text));
    while reader.cursor.token != Token::End {
        let (previous_end, start, word) = (reader.cursor.previous_end, reader.cursor.span.start, reader.cursor.word());
        if let Err(error) = if word == "define" { reader.function() } else { entity(&mut reader.cursor) } {
            reader.errors.push(*error);
            recover(&mut reader.cursor, start);
        }
        let (Some(writer), Some(facts), []) = (&mut writer, &facts, &reader.errors[..]) else { continue };
        // The line break before it is kept, for an edit that takes out its line.
        writer.settle(previous_end);
        match word {
            "define" if !reader.function.is_optnone(facts) => {
                finished(Stage::Build);
                let has_changed = reader.function.promote(&mut flow);
                finished(Stage::Promotion);
                if has_changed {
                    writer.function(&reader.function, &flow, facts);
                    finished(Stage::Output);
                }
            }
            // Promotion changes the uses of constants too.
            "uselistorder" | "uselistorder_bb" => writer.remove(reader.cursor.since(start)),
            "declare" => writer.note_declaration(reader.cursor.since(start)),
            _ => {}
        }
    }
    finished(Stage::Build);
    reader.errors.sort_by_key(|error| error.span.start);
    reader.errors
}

fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "define"
            | "declare"
            | "attributes"
            | "source_filename"
            | "target"
            | "module"
            | "uselistorder"
            | "uselistorder_bb"
    )
}

/// Whether the token can start an entity, and whether that is with `name =`.
fn starts_entity(cursor: &Cursor<'_>) -> Option<bool> {
    match cursor.token {
        Token::Global | Token::Local | Token::Metadata | Token::Summary => Some(true),
        Token::Word if cursor.slice().starts_with('$') => Some(true),
        _ => is_keyword(cursor.word()).then_some(false),
    }
}

/// Anything but a function's definition. Nothing marks its end, so a line goes on if the next is indented or must belong to it.
fn entity(cursor: &mut Cursor<'_>) -> Checked {
    let Some(is_named) = starts_entity(cursor) else {
        return cursor.unexpected("a function, a global, a type or metadata");
    };
    let is_declaration = cursor.word() == "declare";
    if cursor.bump().len() == 1 {
        cursor.eat(Token::String);
    }
    if is_named {
        cursor.expect(Token::Equals, "`=`")?;
    }
    let (mut needs_more, mut lacks_parameters) = (true, is_declaration);
    loop {
        let (token, word) = (cursor.token, cursor.word());
        let is_next =
            || cursor.starts_line() && (starts_entity(cursor).is_some() || cursor.gap().ends_with(['\n', '\r']));
        let is_needed = needs_more || lacks_parameters;
        if token == Token::End || (is_keyword(word) && word != "target") || (!is_needed && is_next()) {
            return if is_needed { cursor.unexpected("the rest of this definition") } else { Ok(()) };
        }
        match token {
            _ if token.closer().is_some() => cursor.group()?,
            _ if token.is_closer() || token == Token::Invalid => {
                return cursor.unexpected("the rest of this definition");
            }
            _ => _ = cursor.bump(),
        }
        lacks_parameters &= token != Token::Global;
        needs_more = matches!(token, Token::Comma | Token::Equals)
            || matches!(word, "global" | "constant" | "type" | "distinct");
    }
}

/// Goes on at the next entity that stands at the start of a line.
fn recover(cursor: &mut Cursor<'_>, start: u32) {
    let is_there = |cursor: &Cursor<'_>| {
        cursor.span.start > start && cursor.gap().ends_with(['\n', '\r']) && starts_entity(cursor).is_some()
    };
    while cursor.token != Token::End && !is_there(cursor) {
        cursor.bump();
    }
}
