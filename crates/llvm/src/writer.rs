//! Copies the text, and makes the edits of each promoted function on the way.

use std::io::{self, Write};

use memchr::{memchr2, memmem};
use plaice_flow::{Block, Flow, Value};
use plaice_syntax::{Span, bom_len};

use crate::facts::Facts;
use crate::function::{Edit, Function, Key, Record, Site};

const VALUE_INTRINSIC: &str = "@llvm.dbg.value";

pub(crate) struct Writer<'t> {
    text: &'t str,
    sink: &'t mut dyn Write,
    /// Once this is an error, nothing more is written.
    written: io::Result<()>,
    /// What has not gone to the sink yet.
    out: String,
    /// How far the text has been copied or dropped.
    done: usize,
    newline: &'static str,
    calls_value_intrinsic: bool,
    declares_value_intrinsic: bool,
    /// The names of the function's phis, one after another, and the span of each by its value.
    phi_names: String,
    phi_spans: Vec<Span>,
}

/// The edits of one function.
struct Edits<'a, 't> {
    writer: &'a mut Writer<'t>,
    function: &'a Function<'t>,
    flow: &'a Flow,
    facts: &'a Facts<'t>,
}

impl<'t> Writer<'t> {
    pub fn new(text: &'t str, sink: &'t mut dyn Write) -> Self {
        let is_crlf = text.find('\n').is_some_and(|at| text[..at].ends_with('\r'));
        Self {
            text,
            sink,
            written: Ok(()),
            out: String::new(),
            done: bom_len(text),
            newline: if is_crlf { "\r\n" } else { "\n" },
            calls_value_intrinsic: false,
            declares_value_intrinsic: false,
            phi_names: String::new(),
            phi_spans: Vec::new(),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush_to(self.text.len());
        if self.calls_value_intrinsic && !self.declares_value_intrinsic {
            self.put([self.newline, "declare void ", VALUE_INTRINSIC, "(metadata, metadata, metadata)", self.newline]);
        }
        self.flush_to(self.text.len());
        self.written
    }

    /// Says that no edit will come before `end`.
    pub fn settle(&mut self, end: u32) {
        if self.out.len() + (end as usize).saturating_sub(self.done) > 128 << 10 {
            self.flush_to(self.done.max(end as usize));
        }
    }

    fn flush_to(&mut self, end: usize) {
        for piece in [&self.out, &self.text[self.done..end]] {
            if self.written.is_ok() {
                self.written = self.sink.write_all(piece.as_bytes());
            }
        }
        self.out.clear();
        self.done = end;
    }

    pub fn note_declaration(&mut self, span: Span) {
        let declaration = &self.text[span];
        let after = memmem::find(declaration.as_bytes(), VALUE_INTRINSIC.as_bytes())
            .map(|at| &declaration[at + VALUE_INTRINSIC.len()..]);
        self.declares_value_intrinsic |= after.is_some_and(|after| after.trim_start().starts_with('('));
    }

    #[inline]
    fn put<const N: usize>(&mut self, pieces: [&str; N]) {
        pieces.into_iter().for_each(|piece| self.out.push_str(piece));
    }

    #[inline]
    fn copy_to(&mut self, end: u32) {
        if let Some(piece) = self.text.get(self.done..end as usize) {
            self.out.push_str(piece);
            self.done = end as usize;
        }
    }

    /// Drops the text up to the end of `span`, to make way for other text.
    #[inline]
    fn cut(&mut self, span: Span) {
        self.copy_to(span.start);
        self.done = span.end as usize;
    }

    /// The length of the output without the indentation of its last line, if that line has nothing else.
    #[inline]
    fn before_indentation(&self) -> Option<usize> {
        let last = self.out.bytes().rposition(|byte| !matches!(byte, b' ' | b'\t'))?;
        (self.out.as_bytes()[last] == b'\n').then_some(last + 1)
    }

    /// Drops some text, and its line if at most a comment would be left of that.
    pub fn remove(&mut self, span: Span) {
        self.cut(span);
        let rest = self.text[self.done..].trim_start_matches([' ', '\t']).as_bytes();
        if let [b'\n' | b'\r' | b';', ..] = rest
            && let Some(length) = self.before_indentation()
        {
            let end = if rest[0] == b'\n' { 0 } else { memchr2(b'\n', b'\r', rest).unwrap_or(rest.len() - 1) };
            self.out.truncate(length);
            self.done = self.text.len() - rest.len() + end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 };
        }
    }

    /// Ends a line that stands before an instruction.
    fn end_line(&mut self) {
        self.put([self.newline, "  "]);
    }

    pub fn function(&mut self, function: &Function<'t>, flow: &Flow, facts: &Facts<'t>) {
        self.name_phis(function);
        let mut edits = Edits { writer: self, function, flow, facts };
        for &site in &function.sites {
            if site.span.start as usize >= edits.writer.done {
                edits.make(site);
            }
        }
    }

    /// A phi is named after its slot, with a number that no other name has.
    fn name_phis(&mut self, function: &Function<'t>) {
        self.phi_names.clear();
        self.phi_spans.clear();
        let mut numbers = 0u64..;
        for phi in function.labels.indices().flat_map(|block| function.memory.phis_in(block)) {
            let (slot, start) = (&function.locals[phi.slot], self.phi_names.len());
            // LLVM refuses names of over 1,024 bytes.
            let stem =
                if matches!(slot.key, Key::Name(_)) && slot.span.len() < 1000 { &self.text[slot.span] } else { "phi" };
            let (stem, quote) = stem.strip_suffix('"').map_or((stem, ""), |stem| (stem, "\""));
            for number in &mut numbers {
                self.phi_names.truncate(start);
                self.phi_names.extend([stem, ".", itoa::Buffer::new().format(number), quote]);
                if Key::of(&self.phi_names[start..]).is_some_and(|key| !function.has(&key)) {
                    break;
                }
            }
            let index = phi.value.index() - function.locals.len();
            self.phi_spans.resize(self.phi_spans.len().max(index + 1), Span::default());
            self.phi_spans[index] = (start..self.phi_names.len()).into();
        }
    }
}

impl Edits<'_, '_> {
    #[inline]
    fn make(&mut self, Site { span, edit }: Site) {
        let memory = &self.function.memory;
        match edit {
            Edit::Use(value) if memory.resolve(value) != value || memory.is_removed(value) => {
                self.writer.cut(span);
                self.value(value);
            }
            Edit::Remove(address) if memory.is_removed(address) => self.writer.remove(span),
            Edit::Store { address, value } if memory.is_removed(address) => {
                self.writer.copy_to(span.start);
                self.debug_values(memory.resolve(address), value);
                self.writer.remove(span);
            }
            Edit::Record(index) => self.record(span, &self.function.records[index as usize]),
            Edit::Assumption(address) if memory.is_removed(address) => {
                self.writer.cut(span);
                self.writer.put(["\"ignore\""]);
            }
            Edit::Stale => self.writer.remove(span),
            Edit::Number(value) => {
                self.writer.copy_to(span.start);
                self.value(value);
                self.writer.put([" = "]);
            }
            Edit::Phis { block, has_label } => self.phis(span.start, block, has_label),
            Edit::AfterPhis(block) if !self.function.declarations.is_empty() => {
                self.writer.copy_to(span.start);
                memory.phis_in(block).for_each(|phi| self.debug_values(phi.slot, phi.value));
            }
            _ => {}
        }
    }

    /// Writes what stands for a value. Only a debugger or an assumption can still want an address that has gone.
    fn value(&mut self, value: Value) {
        let (Function { memory, locals, .. }, writer) = (self.function, &mut *self.writer);
        let value = memory.resolve(value);
        match locals.get(value).map(|local| (&local.key, local.span)) {
            _ if memory.is_removed(value) => writer.put(["poison"]),
            Some((Key::Constant(text), _)) => writer.put([text]),
            Some((&Key::Number(number), _)) => writer.put(["%", itoa::Buffer::new().format(number)]),
            Some((Key::Name(_), span)) => writer.put(["%", &writer.text[span]]),
            None => writer.out.extend(["%", &writer.phi_names[writer.phi_spans[value.index() - locals.len()]]]),
        }
    }

    fn phis(&mut self, at: u32, block: Block, has_label: bool) {
        let (function, text) = (self.function, self.writer.text);
        if let (false, &Key::Number(number)) = (has_label, &function.locals[function.labels[block]].key) {
            self.writer.copy_to(at);
            self.writer.out.truncate(self.writer.before_indentation().unwrap_or(usize::MAX));
            self.writer.put([itoa::Buffer::new().format(number), ":"]);
            self.writer.end_line();
        }
        for phi in function.memory.phis_in(block) {
            self.writer.copy_to(at);
            self.value(phi.value);
            self.writer.put([" = phi ", &text[function.slot(phi.slot).ty]]);
            for (index, (&operand, &edge)) in phi.operands.iter().zip(self.flow.incoming(block)).enumerate() {
                self.writer.put([if index == 0 { " [ " } else { ", [ " }]);
                self.value(operand);
                self.writer.put([", "]);
                self.value(function.labels[self.flow.source(edge)]);
                self.writer.put([" ]"]);
            }
            self.writer.end_line();
        }
    }

    /// Says of each variable that lived at an address that it now has this value.
    fn debug_values(&mut self, address: Value, value: Value) {
        let (function, text) = (self.function, self.writer.text);
        for record in function.declarations_of(address) {
            let slot = function.slot(address);
            // The value must be all of the variable, or a pointer to all of it.
            let mut operations = self.facts.operations(&text[record.expression]);
            let is_whole =
                if operations.next() == Some("DW_OP_deref") { operations.next().is_none() } else { !slot.is_array };
            self.debug_value(
                record,
                slot.ty,
                |edits| if is_whole { edits.value(value) } else { edits.writer.put(["poison"]) },
            );
        }
    }

    fn record(&mut self, span: Span, record: &Record) {
        if !self.function.memory.is_removed(record.address) {
            return;
        }
        self.writer.copy_to(span.start);
        if let Some((ty, constant, local)) = record.assigned {
            self.debug_value(record, ty, |edits| match local {
                Some(value) => edits.value(value),
                None => edits.writer.put([&edits.writer.text[constant]]),
            });
        }
        self.writer.remove(span);
    }

    /// A module has either records or calls, so this is what `record` was.
    fn debug_value(&mut self, record: &Record, ty: Span, value: impl FnOnce(&mut Self)) {
        let [ty, variable, expression, location] =
            [ty, record.variable, record.expression, record.location].map(|span| &self.writer.text[span]);
        if record.is_call {
            self.writer.calls_value_intrinsic = true;
            self.writer.put(["call void ", VALUE_INTRINSIC, "(metadata ", ty, " "]);
            value(self);
            self.writer.put([", metadata ", variable, ", metadata ", expression, "), !dbg ", location]);
        } else {
            // Records are indented further than instructions.
            let indentation = if self.writer.out.ends_with("    ") { "" } else { "  " };
            self.writer.put([indentation, "#dbg_value(", ty, " "]);
            value(self);
            self.writer.put([", ", variable, ", ", expression, ", ", location, ")"]);
        }
        self.writer.end_line();
    }
}
