//! Positions agree with counting from the start of the line.

use plaice_syntax::{ColumnUnit, LineIndex, Position, count_line_ends, line_start};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn positions_are_counted_and_lead_back(text in "\u{FEFF}?([aé→🦀]{0,90}(\n|\r\n|\r){1,2}){0,4}[a🦀]{0,3}") {
        let lines = LineIndex::new(&text);
        let start = plaice_syntax::bom_len(&text);
        for offset in (start..=text.len()).filter(|&at| text.is_char_boundary(at) && !text.as_bytes()[at.saturating_sub(1)..].starts_with(b"\r\n")) {
            let before = text[start..offset].rsplit(['\n', '\r']).next().unwrap();
            let line = text[..offset].replace("\r\n", "\n").matches(['\n', '\r']).count() as u64 + 1;
            prop_assert_eq!(count_line_ends(text.as_bytes(), start..offset) + 1, line);
            prop_assert_eq!(line_start(text.as_bytes(), offset).unwrap_or(start), offset - before.len());
            for (unit, count) in [
                (ColumnUnit::Bytes, before.len()),
                (ColumnUnit::Characters, before.chars().count()),
                (ColumnUnit::Utf16, before.encode_utf16().count()),
            ] {
                let position = Position { line, column: count as u64 + 1 };
                prop_assert_eq!(lines.position(&text, offset as u32, unit), position);
                prop_assert_eq!(lines.offset(&text, position, unit), Some(offset as u32));
            }
        }
    }
}

#[test]
fn places_outside_the_text_have_no_offset() {
    let text = "a🦀\nb";
    let offset = |line, column, unit| LineIndex::new(text).offset(text, Position { line, column }, unit);
    for (line, column) in [(0, 1), (1, 0), (1, 4), (3, 1), (2, u64::MAX)] {
        assert_eq!(offset(line, column, ColumnUnit::Characters), None);
    }
    assert_eq!([offset(1, 3, ColumnUnit::Bytes), offset(1, 3, ColumnUnit::Utf16)], [None, None]);
}
