//! From text to a module, in one pass with one token of lookahead. The first error ends it.

mod body;
mod cursor;
mod instructions;
mod names;

use plaice_flow::Stage;
use plaice_syntax::{Checked, Code, Diagnostic, Span, check_size, error, quoted};

use self::cursor::Cursor;
use self::names::Names;
use crate::lexer::Token;
use crate::{Definition, FunctionBuilder, Item, Module, ModuleBuilder, Signature, Type, strings};

/// Reads and verifies a module.
pub fn parse(text: &str) -> Result<Module<'_>, Diagnostic> {
    parse_in_stages(text, |_| {})
}

/// The same, and `finished` is told whenever a stage ends.
pub fn parse_in_stages(text: &str, mut finished: impl FnMut(Stage)) -> Result<Module<'_>, Diagnostic> {
    check_size(text.len() as u64)?;
    let module = read(text);
    finished(Stage::Build);
    module.and_then(|module| module.verified(&mut finished)).map_err(|error| *error)
}

fn read(text: &str) -> Checked<ModuleBuilder<'_>> {
    let mut parser = Parser {
        cursor: Cursor::new(text),
        module: ModuleBuilder::default(),
        builder: FunctionBuilder::new(None),
        names: Names::default(),
    };
    parser.version()?;
    while parser.cursor.token != Token::End {
        parser.item()?;
        parser.cursor.end_of_line()?;
    }
    Ok(parser.module)
}

struct Parser<'t> {
    cursor: Cursor<'t>,
    module: ModuleBuilder<'t>,
    builder: FunctionBuilder<'t>,
    names: Names,
}

impl<'t> Parser<'t> {
    /// `plaice 1`
    fn version(&mut self) -> Checked {
        self.cursor.skip_newlines();
        if !self.cursor.eat_word("plaice") {
            return self.cursor.unexpected("`plaice 1` on the first line");
        }
        let span = self.cursor.expect(Token::Number, "the version, `1`")?;
        match &self.cursor.text[span] {
            "1" => self.cursor.end_of_line(),
            other => error(
                Code::UnsupportedSyntax,
                span,
                format!("this file is of version {}, and only version 1 is known", quoted(other)),
            ),
        }
    }

    fn item(&mut self) -> Checked {
        let keyword = self.cursor.word();
        if !matches!(keyword, "fn" | "extern" | "global" | "const" | "source") {
            return self.cursor.unexpected("`fn`, `extern`, `global`, `const` or `source`");
        }
        self.cursor.bump();
        if keyword == "source" {
            let (file, _) = self.cursor.name(Token::String, "a file's name in quotes")?;
            self.module.set_source(file);
            return Ok(());
        }
        let (name, span) = self.cursor.name(Token::Symbol, "a name, such as `@main`")?;
        let symbol = self.module.fresh(name.clone(), span)?;
        let definition = match keyword {
            "fn" => Definition::Function(self.function()?.into()),
            "extern" => Definition::Extern(self.signature()?),
            _ => self.global(keyword == "const")?,
        };
        self.module.add(symbol, Item { name, span, definition });
        Ok(())
    }

    /// `= "text", zeros 16`
    fn global(&mut self, is_constant: bool) -> Checked<Definition<'t>> {
        self.cursor.expect(Token::Equals, "`=`")?;
        let mut bytes = Default::default();
        if self.cursor.token == Token::String {
            bytes = strings::bytes(self.cursor.text, self.cursor.bump())?;
            if !self.cursor.eat_comma() {
                return Ok(Definition::Global { bytes, zeros: 0, is_constant });
            }
        }
        if !self.cursor.eat_word("zeros") {
            return self.cursor.unexpected("a string or `zeros`");
        }
        Ok(Definition::Global { bytes, zeros: self.cursor.count()?, is_constant })
    }

    /// `(ptr, ...) -> i32`
    fn signature(&mut self) -> Checked<Signature> {
        let mut signature = Signature::default();
        self.parenthesised(|Self { cursor, .. }| {
            if signature.is_variadic {
                return error(Code::InvalidSyntax, cursor.span, "nothing can follow `...`");
            }
            signature.is_variadic = cursor.eat(Token::Ellipsis);
            if !signature.is_variadic {
                signature.parameters.push(cursor.ty()?);
            }
            Ok(())
        })?;
        Ok(Signature { result: self.result_type()?, ..signature })
    }

    fn result_type(&mut self) -> Checked<Option<Type>> {
        self.cursor.eat(Token::Arrow).then(|| self.cursor.ty()).transpose()
    }

    /// `(item, item)`, which can take several lines and end in a comma.
    fn parenthesised(&mut self, mut item: impl FnMut(&mut Self) -> Checked) -> Checked<Span> {
        self.cursor.expect(Token::OpenParen, "`(`")?;
        self.cursor.skip_newlines();
        while self.cursor.token != Token::CloseParen {
            item(self)?;
            if !self.cursor.eat_comma() {
                self.cursor.skip_newlines();
                break;
            }
        }
        self.cursor.expect(Token::CloseParen, "`,` or `)`")
    }
}
