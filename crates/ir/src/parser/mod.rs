//! From text to a module, in one pass with one token of lookahead. The first error ends it.

mod body;
mod cursor;
mod instructions;
mod names;

use plaice_flow::Stage;
use plaice_syntax::stream::Input;
use plaice_syntax::{Checked, Code, Diagnostic, Span, check_size, error, quoted};

use self::cursor::Cursor;
use self::names::Names;
use crate::lexer::Token;
use crate::module::Checker;
use crate::symbols::SymbolTable;
use crate::{Definition, FunctionBuilder, Item, Module, Name, Signature, Symbol, Type, strings};

/// Reads and verifies a module.
pub fn parse(text: &str) -> Result<Module<'_>, Diagnostic> {
    parse_in_stages(text, |_| {})
}

/// The same, and `finished` is told whenever a stage ends.
pub fn parse_in_stages(text: &str, mut finished: impl FnMut(Stage)) -> Result<Module<'_>, Diagnostic> {
    check_size(text.len() as u64)?;
    read(text.into(), &mut finished).map_err(|error| *error)
}

pub(crate) fn read<'t>(input: Input<'t>, finished: &mut dyn FnMut(Stage)) -> Checked<Module<'t>> {
    let (mut parser, mut module) = (Parser::new(input, Lasting::default()), Module::default());
    parser.version()?;
    while let Some(line) = parser.top_level(finished)? {
        match line {
            TopLevel::Source(file) => module.source = Some(file),
            TopLevel::Item(symbol, item) => module.add(symbol, item),
        }
    }
    Ok(module)
}

/// What stands at the top level, after the version.
pub(crate) enum TopLevel<'t> {
    Source(Name<'t>),
    Item(Symbol, Item<'t>),
}

/// What a parser keeps when a stream lets its text go.
#[derive(Default)]
pub(crate) struct Lasting {
    pub symbols: SymbolTable,
    checker: Checker,
}

pub(crate) struct Parser<'t> {
    cursor: Cursor<'t>,
    pub lasting: Lasting,
    builder: FunctionBuilder<'t>,
    names: Names,
}

impl<'t> Parser<'t> {
    pub fn new(input: Input<'t>, lasting: Lasting) -> Self {
        Self { cursor: Cursor::new(input), lasting, builder: FunctionBuilder::new(None), names: Names::default() }
    }

    /// `plaice 1`
    pub fn version(&mut self) -> Checked {
        self.cursor.skip_newlines();
        if !self.cursor.eat_word("plaice") {
            return self.cursor.unexpected("`plaice 1` on the first line");
        }
        let span = self.cursor.expect(Token::Number, "the version, `1`")?;
        if &self.cursor.text[span] != "1" {
            let message =
                format!("this file is of version {}, and only version 1 is known", quoted(&self.cursor.text[span]));
            return error(Code::UnsupportedSyntax, span, message);
        }
        self.end_item();
        Ok(())
    }

    /// The next thing at the top level, as verified as it can be without what follows.
    pub fn top_level(&mut self, finished: &mut dyn FnMut(Stage)) -> Checked<Option<TopLevel<'t>>> {
        self.cursor.end_of_line()?;
        if self.cursor.token == Token::End {
            return self.lasting.symbols.check_all_defined().map(|()| None);
        }
        let line = self.item();
        finished(Stage::Build);
        let Lasting { symbols, checker } = &mut self.lasting;
        if let Ok(TopLevel::Item(symbol, item)) = &line {
            symbols.define(*symbol, item)?;
            checker.check(symbols, item, finished)?;
        }
        line.inspect(|_| self.end_item()).map(Some)
    }

    pub fn is_at_end(&mut self) -> bool {
        self.cursor.skip_newlines();
        self.cursor.token == Token::End
    }

    fn end_item(&self) {
        self.cursor.input.end_item(self.cursor.span.start, &[]);
        self.cursor.input.set_owing(!self.lasting.symbols.are_all_defined());
    }

    fn item(&mut self) -> Checked<TopLevel<'t>> {
        let keyword = self.cursor.word();
        if !matches!(keyword, "fn" | "extern" | "global" | "const" | "source") {
            return self.cursor.unexpected("`fn`, `extern`, `global`, `const` or `source`");
        }
        self.cursor.bump();
        if keyword == "source" {
            return self.cursor.name(Token::String, "a file's name in quotes").map(|(file, _)| TopLevel::Source(file));
        }
        let (name, span) = self.cursor.name(Token::Symbol, "a name, such as `@main`")?;
        let symbol = self.lasting.symbols.fresh(&name, span)?;
        let definition = match keyword {
            "fn" => Definition::Function(self.function()?.into()),
            "extern" => Definition::Extern(self.signature()?),
            _ => self.global(keyword == "const")?,
        };
        Ok(TopLevel::Item(symbol, Item { name, span, definition }))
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
