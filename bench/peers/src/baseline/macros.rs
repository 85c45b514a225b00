//! The arguments of standard macros, which syn leaves as tokens.

use std::collections::HashMap;

use plaice::rust::Edition;
use proc_macro2::{Span, TokenStream};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::visit::Visit;
use syn::{Expr, ExprLit, Ident, Lit, Macro, Pat, Token};

#[derive(Default)]
pub(super) struct Arguments {
    pub expressions: Vec<Expr>,
    /// That of `matches!`, with its guard. It is boxed so that macros inside it keep their addresses.
    pub pattern: Option<Box<Pat>>,
    pub template: Option<Span>,
    /// The names that the template captures, with their offsets in it.
    pub captured: Vec<(usize, String)>,
}

/// The parsed arguments of each standard macro call in a file. This is parsing, so it is not timed as resolution.
pub struct Macros {
    edition: Edition,
    calls: HashMap<*const Macro, Arguments>,
}

impl Macros {
    pub fn parse(file: &syn::File, edition: Edition) -> Self {
        let mut macros = Self { edition, calls: HashMap::new() };
        macros.visit_file(file);
        macros
    }

    pub(super) fn arguments(&self, call: &Macro) -> Option<&Arguments> {
        self.calls.get(&std::ptr::from_ref(call))
    }

    fn parse_arguments(&self, name: &str, input: ParseStream<'_>) -> syn::Result<Arguments> {
        let mut arguments = Arguments::default();
        let template_index = match name {
            "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" => 0,
            "panic" | "todo" | "unimplemented" | "unreachable" => 0,
            "write" | "writeln" | "assert" | "debug_assert" => 1,
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => 2,
            "matches" | "assert_matches" | "debug_assert_matches" => 1,
            "vec" | "dbg" | "try" | "addr_of" | "addr_of_mut" | "pin" | "ready" => usize::MAX,
            "stringify" | "concat" | "cfg" | "env" | "offset_of" => {
                return input.parse::<TokenStream>().map(|_| arguments);
            }
            _ => return Err(input.error("not a standard macro")),
        };
        let mut named = Vec::new();
        while !input.is_empty() {
            let index = arguments.expressions.len();
            if name.ends_with("matches") && index == 1 && arguments.pattern.is_none() {
                arguments.pattern = Some(Box::new(guarded_pattern(input)?));
            } else {
                if index > template_index
                    && input.peek(Ident::peek_any)
                    && input.peek2(Token![=])
                    && !input.peek2(Token![==])
                {
                    named.push(input.call(Ident::parse_any)?.unraw().to_string());
                    input.parse::<Token![=]>()?;
                }
                arguments.expressions.push(input.parse()?);
            }
            if !input.is_empty() && (name != "vec" || input.parse::<Token![;]>().is_err()) {
                input.parse::<Token![,]>()?;
            }
        }

        let is_old_panic =
            matches!(name, "panic" | "unreachable" | "assert" | "debug_assert") && self.edition < Edition::E2021;
        if let Some(Expr::Lit(ExprLit { lit: Lit::Str(template), .. })) = arguments.expressions.get(template_index)
            && !(is_old_panic && arguments.expressions.len() == template_index + 1)
        {
            let text = template.token().to_string();
            let free = captures(&text).filter(|(_, name)| !named.iter().any(|named| named == name));
            arguments.captured = free.map(|(offset, name)| (offset, name.to_owned())).collect();
            arguments.template = Some(template.span());
        }
        Ok(arguments)
    }
}

impl Visit<'_> for Macros {
    fn visit_macro(&mut self, call: &Macro) {
        let name = call.path.segments.last().map(|segment| segment.ident.unraw().to_string()).unwrap_or_default();
        if let Ok(arguments) = call.parse_body_with(|input: ParseStream<'_>| self.parse_arguments(&name, input)) {
            arguments.expressions.iter().for_each(|expression| self.visit_expr(expression));
            arguments.pattern.iter().for_each(|pattern| self.visit_pat(pattern));
            self.calls.insert(call, arguments);
        }
    }
}

fn guarded_pattern(input: ParseStream<'_>) -> syn::Result<Pat> {
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let Some(if_token) = input.parse()? else { return Ok(pattern) };
    Ok(Pat::Guard(syn::PatGuard { attrs: Vec::new(), pat: Box::new(pattern), if_token, guard: input.parse()? }))
}

/// The names in the `{name:width$}` of a string literal, with their offsets.
pub(super) fn captures(literal: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut found = Vec::new();
    let mut rest = literal;
    while let Some((before, after)) = rest.split_once('{') {
        rest = after.strip_prefix('{').unwrap_or(after);
        if rest.len() < after.len() || (before.ends_with("\\u") && literal.starts_with('"')) {
            continue;
        }
        let inside = after.split('}').next().unwrap_or_default();
        let argument = inside.trim_start().split(|c| !is_name(c)).next();
        let counts =
            inside.split_inclusive('$').filter_map(|piece| piece.strip_suffix('$')?.rsplit(|c| !is_name(c)).next());
        found.extend(
            argument.into_iter().chain(counts.map(|count| count.trim_start_matches(|c: char| c.is_ascii_digit()))),
        );
    }
    found
        .into_iter()
        .filter(|name| !name.is_empty())
        .map(move |name| (name.as_ptr().addr() - literal.as_ptr().addr(), name))
}
