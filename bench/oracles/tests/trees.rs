//! Plaice's tree has the structure of syn's: the same items, statements, expressions, patterns and types, each at the
//! same depth and round the same names and literals. That pins down precedence and grouping. Attributes and the
//! insides of macros are left out, since syn keeps them as tokens.

use bench_oracles::{excerpt, hold_against_syn};
use plaice::Step;
use plaice::rust::{Field, Kind, Node, Tree, ast};
use proc_macro2::Span;
use syn::visit::{self, Visit};
use syn::{Expr, ForeignItem, ImplItem, Item, Pat, TraitItem, Type};

/// A construct, by the offsets of its first and last name or literal.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Construct {
    first: usize,
    last: usize,
    depth: usize,
    label: Label,
}

/// A kind of Plaice's, with the operator if there is one.
type Label = (Kind, &'static str);

#[derive(Default)]
struct Outline {
    open: Vec<Construct>,
    done: Vec<Construct>,
}

impl Outline {
    fn enter(&mut self, label: Label) {
        self.open.push(Construct { first: usize::MAX, last: 0, depth: self.open.len(), label });
    }

    fn cover(&mut self, first: usize, last: usize) {
        if let Some(open) = self.open.last_mut() {
            (open.first, open.last) = (open.first.min(first), open.last.max(last));
        }
    }

    fn leave(&mut self) {
        let construct = self.open.pop().unwrap();
        self.cover(construct.first, construct.last);
        self.done.push(construct);
    }

    fn sorted(mut self) -> Vec<Construct> {
        self.done.sort();
        self.done
    }

    fn token(&mut self, span: Span) {
        self.cover(span.byte_range().start, span.byte_range().start);
    }

    fn within(&mut self, kind: Option<Kind>, visit: impl FnOnce(&mut Self)) {
        let Some(kind) = kind else { return visit(self) };
        self.enter((kind, ""));
        visit(self);
        self.leave();
    }
}

/// Names, paths and literals are only the marks that constructs are measured by.
fn our_label(node: Node<'_>) -> Option<Label> {
    let operator = node.shape().operators.get(usize::from(node.flags())).copied().unwrap_or("");
    let is_negative_literal =
        operator == "-" && node.kind() == Kind::Unary && node.child(Field::Operand)?.is::<ast::Literal>();
    let is_left_out = node.is::<ast::Literal>()
        || is_negative_literal
        || matches!(
            node.kind(),
            Kind::Identifier | Kind::Path | Kind::TypeName | Kind::NamePattern | Kind::BindingPattern
        )
        || matches!(
            node.kind(),
            Kind::ExpressionStatement | Kind::Attributed | Kind::VariadicType | Kind::MacroCall | Kind::MacroRules
        )
        || node.kind() == Kind::RestPattern;
    let is_construct = node.is::<ast::Statement>()
        || node.is::<ast::Expression>()
        || node.is::<ast::Pattern>()
        || node.is::<ast::Type>();
    ((is_construct && !is_left_out) || node.kind() == Kind::MatchArm).then_some((node.kind(), operator))
}

fn our_outline(tree: &Tree<'_>) -> Vec<Construct> {
    let (mut outline, mut walk) = (Outline::default(), tree.root().walk());
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(node)
                if node.is::<ast::Annotation>() || matches!(node.kind(), Kind::MacroCall | Kind::MacroRules) =>
            {
                walk.skip_children()
            }
            Step::Enter(node) => {
                our_label(node).into_iter().for_each(|label| outline.enter(label));
                let is_name = matches!(node.kind(), Kind::Name | Kind::Identifier | Kind::TypeName | Kind::NamePattern);
                if is_name || node.is::<ast::Literal>() {
                    outline.cover(node.span().start as usize, node.span().start as usize);
                }
            }
            Step::Leave(node) => our_label(node).into_iter().for_each(|_| outline.leave()),
        }
    }
    outline.sorted()
}

macro_rules! kind_of {
    ($value:expr, $enum:ident { $($variant:ident => $kind:ident),* $(,)? }) => {
        match $value { $($enum::$variant(_) => Some(Kind::$kind),)* _ => None }
    };
}

macro_rules! symbol_of {
    ($value:expr, $enum:path { $($variant:ident $symbol:literal)* }) => {{
        use $enum as Enum;
        match $value { $(Enum::$variant(_) => $symbol,)* _ => "?" }
    }};
}

fn operator_label(expression: &Expr) -> Option<Label> {
    match expression {
        Expr::Assign(_) => Some((Kind::Assignment, "=")),
        Expr::Unary(unary) if matches!((unary.op, &*unary.expr), (syn::UnOp::Neg(_), Expr::Lit(_))) => None,
        Expr::Unary(unary) => Some((Kind::Unary, symbol_of!(unary.op, syn::UnOp { Deref "*" Not "!" Neg "-" }))),
        Expr::Binary(binary) => {
            let symbol = symbol_of!(binary.op, syn::BinOp {
                Add "+" Sub "-" Mul "*" Div "/" Rem "%" And "&&" Or "||" BitXor "^" BitAnd "&" BitOr "|" Shl "<<" Shr ">>"
                Eq "==" Lt "<" Le "<=" Ne "!=" Ge ">=" Gt ">" AddAssign "+=" SubAssign "-=" MulAssign "*=" DivAssign "/="
                RemAssign "%=" BitXorAssign "^=" BitAndAssign "&=" BitOrAssign "|=" ShlAssign "<<=" ShrAssign ">>="
            });
            let assigns = symbol.ends_with('=') && !["==", "<=", "!=", ">="].contains(&symbol);
            Some((if assigns { Kind::Assignment } else { Kind::Binary }, symbol))
        }
        _ => None,
    }
}

impl Visit<'_> for Outline {
    fn visit_attribute(&mut self, _: &syn::Attribute) {}
    fn visit_item_macro(&mut self, _: &syn::ItemMacro) {}
    fn visit_macro(&mut self, _: &syn::Macro) {}
    fn visit_lifetime(&mut self, _: &syn::Lifetime) {}

    fn visit_ident(&mut self, ident: &syn::Ident) {
        self.token(ident.span());
    }

    fn visit_lit(&mut self, literal: &syn::Lit) {
        // In patterns and generic arguments, syn makes the sign a part of the literal.
        let text = literal.span().source_text().unwrap_or_default();
        let start = literal.span().byte_range().start + text.len() - text.trim_start_matches(['-', ' ']).len();
        self.cover(start, start);
    }

    fn visit_lit_str(&mut self, literal: &syn::LitStr) {
        self.token(literal.span());
    }

    fn visit_index(&mut self, index: &syn::Index) {
        self.token(index.span);
    }

    fn visit_receiver(&mut self, receiver: &syn::Receiver) {
        self.token(receiver.self_token.span);
        visit::visit_receiver(self, receiver);
    }

    fn visit_named_arg(&mut self, argument: &syn::NamedArg) {
        match &argument.name {
            Some((name, _)) if name == "_" => self.within(Some(Kind::WildcardPattern), |_| {}),
            Some((name, _)) => self.visit_ident(name),
            None => {}
        }
        self.visit_type(&argument.ty);
    }

    fn visit_item(&mut self, item: &Item) {
        let kind = kind_of!(item, Item {
            Const => Const, Enum => Enum, ExternCrate => ExternCrate, Fn => Function, ForeignMod => ExternBlock,
            Impl => Impl, Mod => Module, Static => Static, Struct => Struct, Trait => Trait, TraitAlias => TraitAlias,
            Type => TypeAlias, Union => Union, Use => Use, Verbatim => Error,
        });
        self.within(kind, |this| visit::visit_item(this, item));
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        let kind = kind_of!(item, ImplItem { Const => Const, Fn => Function, Type => TypeAlias, Verbatim => Error });
        self.within(kind, |this| visit::visit_impl_item(this, item));
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        let kind = kind_of!(item, TraitItem { Const => Const, Fn => Function, Type => TypeAlias, Verbatim => Error });
        self.within(kind, |this| visit::visit_trait_item(this, item));
    }

    fn visit_foreign_item(&mut self, item: &ForeignItem) {
        let kind =
            kind_of!(item, ForeignItem { Static => Static, Fn => Function, Type => TypeAlias, Verbatim => Error });
        self.within(kind, |this| visit::visit_foreign_item(this, item));
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.within(Some(Kind::Block), |this| visit::visit_block(this, block));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        self.within(Some(Kind::Let), |this| visit::visit_local(this, local));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.within(Some(Kind::MatchArm), |this| visit::visit_arm(this, arm));
    }

    fn visit_expr(&mut self, expression: &Expr) {
        if let Some(label) = operator_label(expression) {
            self.enter(label);
            visit::visit_expr(self, expression);
            return self.leave();
        }
        let kind = kind_of!(expression, Expr {
            Array => Array, Await => Await, Break => Break, Call => Call, Cast => Cast, Closure => Closure,
            Continue => Continue, Field => FieldAccess, ForLoop => For, If => If, Index => Index, Infer => Underscore,
            Let => LetCondition, Loop => Loop, Match => Match, MethodCall => MethodCall, Paren => Parenthesized,
            Range => Range, RawAddr => Borrow, Reference => Borrow, Repeat => ArrayRepeat, Return => Return,
            Struct => StructLiteral, Try => Try, Tuple => Tuple, While => While, Yield => Yield,
        });
        let is_verbatim = matches!(expression, Expr::Verbatim(tokens) if !tokens.is_empty());
        self.within(kind.or(is_verbatim.then_some(Kind::Error)), |this| visit::visit_expr(this, expression));
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        let kind = match pattern {
            // syn makes `| a` an or-pattern.
            Pat::Or(alternatives) if alternatives.cases.len() == 1 => None,
            _ => kind_of!(pattern, Pat {
                Or => OrPattern, Paren => ParenthesizedPattern, Range => RangePattern, Reference => ReferencePattern,
                Slice => SlicePattern, Struct => StructPattern, Tuple => TuplePattern, TupleStruct => TupleStructPattern,
                Wild => WildcardPattern, Verbatim => Error,
            }),
        };
        self.within(kind, |this| visit::visit_pat(this, pattern));
    }

    fn visit_type(&mut self, ty: &Type) {
        let kind = kind_of!(ty, Type {
            Array => ArrayType, FnPtr => FunctionType, ImplTrait => ImplType, Infer => InferredType, Never => NeverType,
            Paren => ParenthesizedType, Ptr => PointerType, Reference => ReferenceType, Slice => SliceType,
            TraitObject => DynType, Tuple => TupleType, Verbatim => Error,
        });
        self.within(kind, |this| visit::visit_type(this, ty));
    }
}

#[test]
fn trees_have_the_structure_of_syns() {
    hold_against_syn(|source, file| {
        let tree = plaice::rust::parse(&source.text, source.options);
        if let Some(fault) = tree.verify().err().or(tree.errors().first().map(ToString::to_string)) {
            return (0, Some(fault));
        }
        let mut theirs = Outline::default();
        theirs.visit_file(file);
        let (ours, theirs) = (our_outline(&tree), theirs.sorted());
        // syn has no structure for some unstable syntax.
        if theirs.iter().any(|construct| construct.label.0 == Kind::Error) {
            return (0, None);
        }
        let difference =
            (0..ours.len().max(theirs.len())).map(|index| (ours.get(index), theirs.get(index))).find(|(a, b)| a != b);
        let describe = |(ours, theirs): (Option<&Construct>, Option<&Construct>)| {
            let offset = ours.into_iter().chain(theirs).map(|construct| construct.first).min().unwrap();
            format!(
                "{}\n  Plaice: {ours:?}\n  syn:    {theirs:?}",
                excerpt(&source.text, offset.min(source.text.len()))
            )
        };
        (ours.len(), difference.map(describe))
    });
}
