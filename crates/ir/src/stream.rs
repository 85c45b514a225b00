//! Plaice IR from a stream.

use plaice_syntax::Diagnostic;
use plaice_syntax::scan::ByteSet;
use plaice_syntax::stream::{Driver, Error, Kept, Outlet, Streamed};

use crate::parser::{Lasting, Parser, TopLevel, read};
use crate::printer::Spacing;
use crate::promotion::Promoter;
use crate::symbols::{SymbolTable, Symbols};
use crate::{Item, Module, Name, Symbol, parse};

/// Plaice IR as the language of a [stream](plaice_syntax::stream). Its options are `()`. The first error ends it.
///
/// Kept whole, it is a [`Module`]. Its items are [`Part`]s, whose spans index their excerpts.
pub enum Ir {}

/// One top-level part of a module: the version, the name of the source, or an item. It prints as its lines.
///
/// A function has been verified, but for its calls of functions that come later. Those are checked when they arrive.
pub struct Part<'s> {
    pub(crate) content: Content<'s>,
    pub(crate) symbols: &'s SymbolTable,
}

pub(crate) enum Content<'s> {
    Header,
    Source(Name<'s>),
    Item { item: Item<'s>, is_set_apart: bool },
}

impl<'s> Part<'s> {
    /// The global or function, if it is one.
    pub fn item(&self) -> Option<&Item<'s>> {
        if let Content::Item { item, .. } = &self.content { Some(item) } else { None }
    }

    /// The file that debug information is about, if it names that.
    pub fn source(&self) -> Option<&str> {
        if let Content::Source(file) = &self.content { Some(file) } else { None }
    }

    /// The name of a symbol in this part or an earlier one.
    pub fn name_of(&self, symbol: Symbol) -> &'s str {
        self.symbols.name(symbol)
    }

    /// What [`Module::promote`] does, for this part.
    pub fn promote(&mut self) -> Result<(), Diagnostic> {
        if let Content::Item { item, .. } = &mut self.content
            && let Some(new) = Promoter::new().promote(self.symbols, &item.definition, &mut |_| {})?
        {
            item.definition = new;
        }
        Ok(())
    }
}

/// What is kept over a pause.
#[derive(Default)]
pub struct State(Lasting, Spacing);

impl Streamed for Ir {
    type Options = ();
    type Item<'s> = Result<Part<'s>, Diagnostic>;
    type State = State;

    const BARRIERS: ByteSet = ByteSet::of(b"\n\r");

    fn run(outlet: Outlet<'_, Self>, (): &(), state: &mut State) {
        let input = outlet.input();
        let State(lasting, mut spacing) = input.resumes_at().map(|_| std::mem::take(state)).unwrap_or_default();
        let mut parser = Parser::new(input, lasting);
        let mut header = input.resumes_at().is_none().then(|| parser.version().map(|()| Some(Content::Header)));
        loop {
            let content = header.take().unwrap_or_else(|| {
                Ok(parser.top_level(&mut |_| {})?.map(|line| match line {
                    TopLevel::Source(file) => Content::Source(file),
                    TopLevel::Item(_, item) => Content::Item { is_set_apart: spacing.is_set_apart(&item), item },
                }))
            });
            let (symbols, window) = (&mut parser.lasting.symbols, (0..outlet.input().text().len()).into());
            match content {
                Ok(None) => return,
                Ok(Some(content)) => outlet.lend(Ok(Part { content, symbols }), window),
                Err(error) => {
                    input.report(&error);
                    return outlet.lend(Err(*error), window);
                }
            }
            // An error may yet be found at the mention of a symbol that is not defined.
            if symbols.are_all_defined() && input.pause().is_some() {
                symbols.forget_places();
                return *state = State(parser.lasting, spacing);
            }
        }
    }

    /// The rest may use symbols of earlier items.
    fn is_complete(rest: &str, is_first: bool, (): &()) -> bool {
        if is_first {
            return parse(rest).is_ok();
        }
        let mut parser = Parser::new(rest.into(), Lasting::default());
        parser.top_level(&mut |_| {}).is_ok() && parser.is_at_end()
    }

    fn shorten<'long: 'short, 'short>(item: Self::Item<'long>) -> Self::Item<'short> {
        item
    }
}

/// The parser of a whole module, which is its one item.
pub enum Whole {}

impl Streamed for Whole {
    type Options = ();
    type Item<'s> = Result<Module<'s>, Diagnostic>;
    type State = ();

    const BARRIERS: ByteSet = Ir::BARRIERS;

    fn run(outlet: Outlet<'_, Self>, (): &(), (): &mut ()) {
        let module = read(outlet.input(), &mut |_| {}).map_err(|error| *error);
        if let Err(error) = &module {
            outlet.input().report(error);
        }
        outlet.lend(module, (0..outlet.input().all().len()).into());
    }

    fn is_complete(rest: &str, is_first: bool, (): &()) -> bool {
        Ir::is_complete(rest, is_first, &())
    }

    fn shorten<'long: 'short, 'short>(item: Self::Item<'long>) -> Self::Item<'short> {
        item
    }
}

impl Kept for Ir {
    type Whole<'s> = Module<'s>;
    type Parser = Whole;

    fn whole(driver: &mut Driver<Whole>) -> Result<Module<'_>, Error> {
        let (module, text) = driver.next_item()?.expect("a finished input has a module or an error");
        module.map_err(|error| text.locate(error).into())
    }
}
