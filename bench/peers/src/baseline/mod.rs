//! The conventional resolver: one top-down walk over syn's tree, with a stack of scopes.
//!
//! It is the yardstick for Plaice's resolver, and a second opinion on its answers.

mod macros;

use std::collections::HashMap;

pub use macros::Macros;
use macros::{Arguments, captures};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Item, Pat, Signature, Stmt};

/// A use of a local.
pub struct Use {
    /// The token of the use, which for a capture is the whole string.
    pub token: Span,
    /// Where the name starts in that token.
    pub offset: usize,
    pub binding: Span,
    /// Whether it stands outside unknown macros.
    pub is_certain: bool,
}

#[derive(Default)]
struct Scope {
    /// A name with no span is an item, which hides outer locals.
    names: HashMap<String, Option<Span>>,
    /// Lookups stop at the scope of an item.
    is_item: bool,
}

struct Resolver<'m> {
    macros: &'m Macros,
    scopes: Vec<Scope>,
    /// The names of the pattern being walked.
    pattern: Vec<(String, Span)>,
    is_refutable: bool,
    uses: Vec<Use>,
}

pub fn resolve(file: &syn::File, macros: &Macros) -> Vec<Use> {
    let mut resolver =
        Resolver { macros, scopes: Vec::new(), pattern: Vec::new(), is_refutable: false, uses: Vec::new() };
    resolver.visit_file(file);
    resolver.uses
}

fn name_of(ident: &Ident) -> String {
    let name = ident.to_string();
    if name.starts_with("r#") { ident.unraw().to_string() } else { name }
}

impl Resolver<'_> {
    fn scoped(&mut self, is_item: bool, walk: impl FnOnce(&mut Self)) {
        self.scopes.push(Scope { is_item, ..Scope::default() });
        walk(self);
        self.scopes.pop();
    }

    fn declare(&mut self, name: String, span: Option<Span>) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.names.insert(name, span);
        }
    }

    fn look_up(&mut self, name: &str, token: Span, offset: usize, is_certain: bool) {
        let found =
            self.scopes.iter().rev().find_map(|scope| scope.names.get(name).copied().or(scope.is_item.then_some(None)));
        self.uses.extend(found.flatten().map(|binding| Use { token, offset, binding, is_certain }));
    }

    fn bind(&mut self, pattern: &Pat, is_refutable: bool) {
        let outer = (std::mem::take(&mut self.pattern), std::mem::replace(&mut self.is_refutable, is_refutable));
        self.visit_pat(pattern);
        self.is_refutable = outer.1;
        for (name, span) in std::mem::replace(&mut self.pattern, outer.0) {
            self.declare(name, Some(span));
        }
    }

    /// A pattern with any guard, in a scope that is already open.
    fn bind_guarded(&mut self, pattern: &Pat) {
        let Pat::Guard(guarded) = pattern else { return self.bind(pattern, true) };
        self.bind(&guarded.pat, true);
        self.visit_expr(&guarded.guard);
    }

    fn function(&mut self, signature: &Signature, body: &Block) {
        self.scoped(true, |this| {
            for input in &signature.inputs {
                match input {
                    syn::FnArg::Receiver(receiver) => this.declare("self".into(), Some(receiver.self_token.span)),
                    syn::FnArg::Typed(typed) => this.bind(&typed.pat, false),
                }
            }
            this.visit_block(body);
        });
    }

    fn uncertain_tokens(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Ident(ident) => self.look_up(&name_of(&ident), ident.span(), 0, false),
                TokenTree::Group(group) => self.uncertain_tokens(group.stream()),
                TokenTree::Literal(literal) => {
                    let text = literal.to_string();
                    captures(&text).for_each(|(offset, name)| self.look_up(name, literal.span(), offset, false));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

impl Visit<'_> for Resolver<'_> {
    fn visit_attribute(&mut self, _: &syn::Attribute) {}

    /// Reached only for functions with no body, whose parameters nothing can use.
    fn visit_signature(&mut self, _: &Signature) {}

    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Fn(function) => self.function(&function.sig, &function.block),
            Item::Macro(definition) => self.visit_macro(&definition.mac),
            _ => self.scoped(true, |this| visit::visit_item(this, item)),
        }
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        if let Some(body) = &function.default {
            self.function(&function.sig, body);
        }
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(false, |this| {
            for statement in &block.stmts {
                match statement {
                    Stmt::Item(Item::Fn(item)) => this.declare(name_of(&item.sig.ident), None),
                    Stmt::Item(Item::Const(item)) => this.declare(name_of(&item.ident), None),
                    Stmt::Item(Item::Static(item)) => this.declare(name_of(&item.ident), None),
                    _ => {}
                }
            }
            visit::visit_block(this, block);
        });
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.bind(&local.pat, local.init.as_ref().is_some_and(|init| init.diverge.is_some()));
    }

    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let (name, span) = (name_of(&pattern.ident), pattern.ident.span());
        let is_lone = pattern.by_ref.is_none() && pattern.mutability.is_none() && pattern.subpat.is_none();
        if let Some(&(_, binding)) = self.pattern.iter().find(|(earlier, _)| *earlier == name) {
            self.uses.push(Use { token: span, offset: 0, binding, is_certain: true });
        } else if !(is_lone && self.is_refutable && name.trim_start_matches('_').starts_with(char::is_uppercase)) {
            self.pattern.push((name, span));
        }
        pattern.subpat.iter().for_each(|(_, inner)| self.visit_pat(inner));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(false, |this| {
            this.bind_guarded(&arm.pat);
            this.visit_expr(&arm.body);
        });
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Path(path) if path.qself.is_none() && path.path.get_ident().is_some() => {
                let ident = &path.path.segments[0].ident;
                self.look_up(&name_of(ident), ident.span(), 0, true);
            }
            Expr::Let(condition) => {
                self.visit_expr(&condition.expr);
                self.bind(&condition.pat, true);
            }
            Expr::If(branch) => {
                self.scoped(false, |this| {
                    this.visit_expr(&branch.cond);
                    this.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, other)| self.visit_expr(other));
            }
            Expr::While(_) => self.scoped(false, |this| visit::visit_expr(this, expression)),
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.scoped(false, |this| {
                    this.bind(&each.pat, false);
                    this.visit_block(&each.body);
                });
            }
            Expr::Closure(closure) => self.scoped(false, |this| {
                closure.inputs.iter().for_each(|input| this.bind(input, false));
                this.visit_expr(&closure.body);
            }),
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let Some(Arguments { expressions, pattern, template, captured }) = self.macros.arguments(call) else {
            if self.scopes.iter().any(|scope| !scope.names.is_empty()) {
                self.uncertain_tokens(call.tokens.clone());
            }
            return;
        };
        expressions.iter().for_each(|expression| self.visit_expr(expression));
        if let Some(pattern) = pattern {
            self.scoped(false, |this| this.bind_guarded(pattern));
        }
        if let Some(template) = template {
            captured.iter().for_each(|(offset, name)| self.look_up(name, *template, *offset, true));
        }
    }
}
