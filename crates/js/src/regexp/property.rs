//! The names in `\p{…}`. ECMA-262 lists the properties, and Unicode the categories and scripts.

use unicode_script::Script;

pub(super) enum Property {
    OfCharacters,
    OfStrings,
}

const BINARY: &str = "\
    Alpha Alphabetic Any ASCII AHex ASCII_Hex_Digit Assigned Bidi_C Bidi_Control Bidi_M Bidi_Mirrored CI \
    Case_Ignorable Cased CWCF Changes_When_Casefolded CWCM Changes_When_Casemapped CWL Changes_When_Lowercased CWKCF \
    Changes_When_NFKC_Casefolded CWT Changes_When_Titlecased CWU Changes_When_Uppercased Dash DI \
    Default_Ignorable_Code_Point Dep Deprecated Dia Diacritic Emoji EComp Emoji_Component EMod Emoji_Modifier EBase \
    Emoji_Modifier_Base EPres Emoji_Presentation ExtPict Extended_Pictographic Ext Extender Gr_Base Grapheme_Base \
    Gr_Ext Grapheme_Extend Hex Hex_Digit IDC ID_Continue IDS ID_Start Ideo Ideographic IDSB IDS_Binary_Operator IDST \
    IDS_Trinary_Operator Join_C Join_Control LOE Logical_Order_Exception Lower Lowercase Math NChar \
    Noncharacter_Code_Point Pat_Syn Pattern_Syntax Pat_WS Pattern_White_Space QMark Quotation_Mark Radical RI \
    Regional_Indicator STerm Sentence_Terminal SD Soft_Dotted Term Terminal_Punctuation UIdeo Unified_Ideograph \
    Upper Uppercase VS Variation_Selector space WSpace White_Space XIDC XID_Continue XIDS XID_Start";

const CATEGORIES: &str = "\
    LC Cased_Letter Pe Close_Punctuation Pc Connector_Punctuation cntrl Cc Control Sc Currency_Symbol Pd \
    Dash_Punctuation digit Nd Decimal_Number Me Enclosing_Mark Pf Final_Punctuation Cf Format Pi Initial_Punctuation \
    L Letter Nl Letter_Number Zl Line_Separator Ll Lowercase_Letter Combining_Mark M Mark Sm Math_Symbol Lm \
    Modifier_Letter Sk Modifier_Symbol Mn Nonspacing_Mark N Number Ps Open_Punctuation C Other Lo Other_Letter No \
    Other_Number Po Other_Punctuation So Other_Symbol Zp Paragraph_Separator Co Private_Use punct P Punctuation Z \
    Separator Zs Space_Separator Mc Spacing_Mark Cs Surrogate S Symbol Lt Titlecase_Letter Cn Unassigned Lu \
    Uppercase_Letter";

const OF_STRINGS: &str = "\
    Basic_Emoji Emoji_Keycap_Sequence RGI_Emoji RGI_Emoji_Flag_Sequence RGI_Emoji_Modifier_Sequence \
    RGI_Emoji_Tag_Sequence RGI_Emoji_ZWJ_Sequence";

/// The names that `unicode_script` lacks: a script with no characters, and two old aliases.
const OTHER_SCRIPTS: &str = "Hrkt Katakana_Or_Hiragana Qaac Qaai";

#[cold]
pub(super) fn look_up(name: &str) -> Option<Property> {
    let has = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let is_known = match name.split_once('=') {
        None if has(OF_STRINGS, name) => return Some(Property::OfStrings),
        None => has(CATEGORIES, name) || has(BINARY, name),
        Some(("General_Category" | "gc", value)) => has(CATEGORIES, value),
        Some(("Script" | "sc" | "Script_Extensions" | "scx", value)) => {
            Script::from_full_name(value).or(Script::from_short_name(value)).is_some() || has(OTHER_SCRIPTS, value)
        }
        Some(_) => false,
    };
    is_known.then_some(Property::OfCharacters)
}
