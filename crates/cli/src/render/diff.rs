//! Edits as a unified diff. They say which lines change, so no search is needed and the time is linear.

use std::ops::Range;

use plaice::{Edits, Piece};
use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, group_diff_ops};

const CONTEXT_LINES: usize = 3;

/// Each run of changed lines, as the indices of the old ones and of the new ones.
fn changed_lines(text: &str, edits: &Edits) -> Vec<[Range<usize>; 2]> {
    let line_ends = |text: &str| text.matches('\n').count();
    let (mut runs, mut old, mut new) = (Vec::<[Range<usize>; 2]>::new(), 0, 0);
    edits.for_each_piece(text.len(), |piece| {
        let (Piece::Kept(span) | Piece::New(span, _), first) = (piece, [old, new]);
        (old, new) = (old + line_ends(&text[span]), new + line_ends(piece.text(text)));
        match (piece, runs.last_mut()) {
            (Piece::Kept(_), _) => {}
            (_, Some([before, after])) if before.end >= first[0] => (before.end, after.end) = (old + 1, new + 1),
            _ => runs.push([first[0]..old + 1, first[1]..new + 1]),
        }
    });
    runs
}

pub fn unified(path: &str, text: &str, edits: &Edits) -> String {
    let edited = edits.apply(text);
    let [old, new] = [text, &edited].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let (mut steps, mut old_index, mut new_index) = (Vec::new(), 0, 0);
    for [before, after] in changed_lines(text, edits) {
        let [old_len, new_len] = [before.end.min(old.len()) - before.start, after.end.min(new.len()) - after.start];
        steps.push(DiffOp::Equal { old_index, new_index, len: before.start - old_index });
        steps.push(DiffOp::Replace { old_index: before.start, old_len, new_index: after.start, new_len });
        (old_index, new_index) = (before.start + old_len, after.start + new_len);
    }
    steps.push(DiffOp::Equal { old_index, new_index, len: old.len() - old_index });

    let mut diff = if edits.is_empty() { String::new() } else { format!("--- {path}\n+++ {path}\n") };
    for hunk in group_diff_ops(steps, CONTEXT_LINES) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for line in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            let end = if line.value().ends_with('\n') { "" } else { "\n\\ No newline at end of file\n" };
            diff += &format!("{}{}{end}", line.tag(), line.value());
        }
    }
    diff
}
