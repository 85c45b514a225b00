//! Scopes, inline frames and variables as LLVM's debug metadata.

use std::fmt::{self, Display, Write};

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use index_vec::IndexVec;

use super::{escaped, written_by};
use crate::{Annotation, Function, Name, Place, Scope, Type, ValueKind};

/// Nodes 0 to 2 are the unit, its file and a flag. The others follow.
const FIRST: usize = 3;

/// The numbered nodes. Those that LLVM finds by their contents are written where they are used.
#[derive(Default)]
pub(super) struct Metadata {
    nodes: Vec<String>,
}

/// A scope's node, and that of the call at which it is inlined.
type Context = (usize, Option<usize>);

/// A variable's scope and name.
type Variable<'a, 't> = (Option<Scope>, &'a Option<Name<'t>>);

/// What one function refers to.
pub(super) struct Subprogram<'a, 't> {
    pub number: usize,
    scopes: IndexVec<Scope, Context>,
    /// The type of each variable's first value, and the number of its elements.
    types: HashMap<Variable<'a, 't>, (Type, u32), RandomState>,
}

impl Metadata {
    fn add(&mut self, node: String) -> usize {
        self.nodes.push(node);
        FIRST + self.nodes.len() - 1
    }

    fn add_subprogram(&mut self, name: &str) -> usize {
        let name = escaped(name.as_bytes());
        self.add(format!("distinct !DISubprogram(name: \"{name}\", file: !1, type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: !0)"))
    }

    /// That of a function, if it has any debug information.
    pub fn subprogram<'a, 't>(&mut self, name: &str, function: &'a Function<'t>) -> Option<Subprogram<'a, 't>> {
        function.annotations.first()?;
        let mut subprogram =
            Subprogram { number: self.add_subprogram(name), scopes: IndexVec::new(), types: HashMap::default() };
        for scope in &function.scopes {
            let (outer, call) = subprogram.context(scope.place);
            let context = match &scope.inlined {
                Some(callee) => {
                    (self.add_subprogram(callee), Some(self.add(format!("distinct {}", subprogram.place(scope.place)))))
                }
                None => (
                    self.add(format!(
                        "distinct !DILexicalBlock(scope: !{outer}, file: !1, line: {})",
                        scope.place.line
                    )),
                    call,
                ),
            };
            subprogram.scopes.push(context);
        }
        let slots = function.values().filter_map(|(slot, data)| match data.kind {
            ValueKind::Slot(ty, count) => Some((function.variable_in(slot)?, (ty, count))),
            _ => None,
        });
        let values = function.instructions.iter().filter_map(|instruction| {
            Some((
                function.annotation(instruction)?,
                (function.values[function.operands(instruction).first()?.value].ty, 1),
            ))
        });
        for (annotation, ty) in slots.chain(values) {
            subprogram.types.entry((annotation.place.scope, &annotation.variable)).or_insert(ty);
        }
        Some(subprogram)
    }

    pub fn finish(self, source: &str, out: &mut String) -> fmt::Result {
        if self.nodes.is_empty() {
            return Ok(());
        }
        writeln!(out, "!llvm.dbg.cu = !{{!0}}\n!llvm.module.flags = !{{!2}}")?;
        writeln!(
            out,
            "!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: \"plaice\", emissionKind: FullDebug)"
        )?;
        writeln!(out, "!1 = !DIFile(filename: \"{}\", directory: \"\")", escaped(source.as_bytes()))?;
        writeln!(out, "!2 = !{{i32 2, !\"Debug Info Version\", i32 3}}")?;
        self.nodes.iter().zip(FIRST..).try_for_each(|(node, number)| writeln!(out, "!{number} = {node}"))
    }
}

impl Subprogram<'_, '_> {
    fn context(&self, place: Place) -> Context {
        place.scope.map_or((self.number, None), |scope| self.scopes[scope])
    }

    fn place(&self, place: Place) -> impl Display + use<> {
        let (scope, call) = self.context(place);
        written_by(move |f| {
            write!(
                f,
                "!DILocation(line: {}, column: {}, scope: !{scope}",
                place.line,
                place.column.min(u16::MAX.into())
            )?;
            call.into_iter().try_for_each(|call| write!(f, ", inlinedAt: !{call}"))?;
            f.write_char(')')
        })
    }

    pub fn location(&self, annotation: Option<&Annotation<'_>>) -> impl Display {
        self.place(annotation.map(|annotation| annotation.place).unwrap_or_default())
    }

    /// The last three arguments of a debug record.
    pub fn variable(&self, Annotation { place, variable }: &Annotation<'_>) -> String {
        let (ty, count) = self.types.get(&(place.scope, variable)).copied().unwrap_or((Type::I64, 1));
        let encoding = match ty {
            Type::I1 => "boolean",
            Type::Ptr => "unsigned",
            Type::F32 | Type::F64 => "float",
            _ => "signed",
        };
        let bits = u64::from(8 * ty.size());
        let mut node = format!("!DIBasicType(name: \"{ty}\", size: {bits}, encoding: DW_ATE_{encoding})");
        if count > 1 {
            let size = bits * u64::from(count);
            node = format!(
                "!DICompositeType(tag: DW_TAG_array_type, baseType: {node}, size: {size}, elements: !{{!DISubrange(count: {count})}})"
            );
        }
        let (name, (scope, _)) = (escaped(variable.as_deref().unwrap_or_default().as_bytes()), self.context(*place));
        format!(
            "!DILocalVariable(name: \"{name}\", scope: !{scope}, file: !1, type: {node}), !DIExpression(), {}",
            self.place(*place)
        )
    }
}
