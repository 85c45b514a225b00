//! ESTree from the items of a stream.

use super::json::Json;
use super::positions::{Lines, Place, Utf16Offsets};
use super::{Options, Writer, write_place};
use crate::grammar::MODULE;
use crate::{Goal, Tree};

/// Writes the same `Program` as [`write`](super::write), one item at a time. Its `body` comes first, since the rest is
/// known only at the end.
pub struct ItemWriter {
    options: Options,
    /// Where the next item starts.
    origin: Place,
    is_module: bool,
    has_statements: bool,
    comments: Vec<u8>,
}

const START: &str = r#"{"body":["#;

impl ItemWriter {
    /// A writer for a stream that is parsed with this goal.
    pub fn new(options: Options, goal: Goal) -> Self {
        let is_module = goal == Goal::Module;
        Self { options, origin: Place::default(), is_module, has_statements: false, comments: Vec::new() }
    }

    /// Appends the statements of the next item to `out`.
    pub fn write(&mut self, item: &Tree<'_>, out: &mut Vec<u8>) {
        let mut writer = Writer::new(item, self.options, self.origin, std::mem::take(out));
        for statement in item.root().children() {
            writer.out.raw(if std::mem::replace(&mut self.has_statements, true) { "," } else { START });
            writer.descend(statement);
            writer.write_pending();
        }
        let comments = Json::after(std::mem::take(&mut self.comments));
        *out = std::mem::replace(&mut writer.out, comments).finish();
        if self.options.comments {
            writer.comments(if writer.out.len() > 0 { "," } else { "" });
        }
        self.origin = self.origin.after(writer.offsets.of(item.root().span().end), writer.lines.as_ref());
        (self.comments, self.is_module) = (writer.out.finish(), item.root().flags() & MODULE != 0);
    }

    /// Appends the end of the program. `rest` is the text after the last item.
    pub fn finish(self, rest: &str, out: &mut Vec<u8>) {
        let offsets = Utf16Offsets::new(rest);
        let end = self.origin.after(offsets.of(rest.len() as u32), Some(&Lines::new(rest, &offsets)));
        let mut json = Json::after(std::mem::take(out));
        json.raw(if self.has_statements { "" } else { START });
        json.raw(r#"],"type":"Program","sourceType":"#);
        json.raw(if self.is_module { r#""module","start":"# } else { r#""script","start":"# });
        write_place(Place::default(), end, self.options.loc, self.options.range, &mut json.burst());
        *out = json.finish();
        if self.options.comments {
            out.extend([br#","comments":["#, &*self.comments, b"]"].concat());
        }
        out.push(b'}');
    }
}
