//! The names in `\p{…}`. Unicode's own are looked up by `regress`.

pub(super) enum Property {
    OfCharacters,
    OfStrings,
}

#[cold]
pub(super) fn look_up(name: &str) -> Option<Property> {
    match name.split_once('=').unwrap_or(("", name)) {
        ("", _) if name.starts_with('=') => None,
        (
            "",
            "Basic_Emoji"
            | "Emoji_Keycap_Sequence"
            | "RGI_Emoji"
            | "RGI_Emoji_Flag_Sequence"
            | "RGI_Emoji_Modifier_Sequence"
            | "RGI_Emoji_Tag_Sequence"
            | "RGI_Emoji_ZWJ_Sequence",
        ) => Some(Property::OfStrings),
        // Unicode lists this script, which has no characters, and `regress` leaves it out.
        ("Script" | "sc" | "Script_Extensions" | "scx", "Katakana_Or_Hiragana" | "Hrkt") => {
            Some(Property::OfCharacters)
        }
        _ => {
            let escape = "\\p{".chars().chain(name.chars()).chain(['}']).map(u32::from);
            regress::backends::try_parse(escape, "u".into()).is_ok().then_some(Property::OfCharacters)
        }
    }
}
