//! The list of a file's tokens. Only the parser knows where regular expressions, templates and JSX are, so the text is
//! parsed first, and lexed again with those places known.

use plaice_syntax::{Parse, Span, Token, TreeBuilder};

use super::Scratch;
use crate::grammar::MODULE;
use crate::lexer::{Lexer, TokenKind as T};
use crate::{JavaScript, Kind, Options};

pub(super) fn tokenize(text: &str, options: Options, scratch: &mut Scratch, mut each: impl FnMut(Token)) {
    let mut tree = TreeBuilder::<JavaScript>::default();
    JavaScript::parse(text, options, scratch, &mut tree);
    let known = (0..tree.next_index()).filter_map(|node| {
        let span = tree.span(node);
        Some(match tree.kind(node) {
            Kind::TemplateElement if text[..span.start as usize].ends_with(['`', '}']) => {
                match text.as_bytes()[span.end as usize..] {
                    [b'`', ..] => (T::TemplateEnd, Span::new(span.start - 1, span.end + 1)),
                    [b'$', b'{', ..] => (T::TemplatePart, Span::new(span.start - 1, span.end + 2)),
                    _ => return None,
                }
            }
            _ if span.is_empty() => return None,
            Kind::RegExpLiteral => (T::RegExp, span),
            Kind::JsxText => (T::JsxText, span),
            Kind::JsxString => (T::String, span),
            Kind::JsxName | Kind::JsxIdentifier => (T::Identifier, span),
            _ => return None,
        })
    });

    let mut lexer = Lexer::new(text, scratch.buffers.take().unwrap_or_default(), Vec::new());
    lexer.has_html_comments = tree.flags(tree.last()) & MODULE == 0 && !options.syntax.is_typescript();
    let mut at = lexer.prelude() as u32;
    for (kind, span) in known.chain([(T::End, (text.len()..text.len()).into())]) {
        while at < span.start {
            let mut token = lexer.next(at as usize);
            if token.span.start >= span.start {
                break;
            }
            // The `>` of a tag is a token of its own, whatever follows.
            if token.span.end > span.start {
                (token.kind, token.span.end) =
                    (if text[token.span].starts_with('>') { T::Greater } else { T::Less }, token.span.start + 1);
            }
            each(Token { kind: token.kind.name(), span: token.span });
            at = token.span.end;
        }
        if kind != T::End && span.start >= at {
            each(Token { kind: kind.name(), span });
            at = span.end;
        }
    }
    scratch.buffers = Some(lexer.buffers);
}
