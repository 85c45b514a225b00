use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::check;

#[track_caller]
fn valid(literals: &str) {
    for literal in literals.split_whitespace() {
        assert_eq!(check(literal), Ok(()), "{literal}");
    }
}

/// Each literal has the place of its error between `«` and `»`.
#[track_caller]
fn invalid(literals: &str) {
    for marked in literals.split_whitespace() {
        let literal = marked.replace(['«', '»'], "");
        let Err((place, _)) = check(&literal) else { panic!("{literal} is accepted") };
        assert_eq!(
            format!("{}«{}»{}", &literal[..place.start], &literal[place.clone()], &literal[place.end..]),
            marked
        );
    }
}

#[test]
fn flags() {
    valid("/a/ /a/dgimsuy /a/v /[/]/g");
    invalid(r"/a/g«g» /a/u«v» /a/v«u» /a/«x» /a/«G» /a/«é» /a/«\»u0067 «/a»");
}

#[test]
fn quantifiers() {
    valid(r"/a*?b+c??/ /a{1}b{1,}?c{1,2}/u /a{02,10}/ /{/ /a{,1}/ /a{1/ /}]/ /{*/ /(?=a)*/ /é+/ /(|)/");
    invalid(r"/«+»/ /a*«*»/ /a??«?»/ /^«*»/ /\b«+»/ /a|«?»/ /(«*»)/ /«{1}»/ /a{1}«{2}»/ /(?<=a)«*»/ /(?=a)«*»/u");
    invalid("/a«{2,1}»/ /a«{100000000000000000001,100000000000000000000}»/ /a«{»/u /«}»/u /«]»/v");
}

#[test]
fn groups_and_modifiers() {
    valid("/(?:a)(?=a)(?!a)(?<=a)(?<!a)/u /(?i:a)/ /(?-s:a)/ /(?im-s:a)+/ /(?i-:a)/");
    invalid("/«(»a/ /a«)»/ /«(?-:»a)/ /«(?ii:»a)/ /«(?i-i:»a)/ /«(?g»:a)/ /«(?i)»/ /«(?é»)/");
}

#[test]
fn group_names() {
    valid(
        r"/(?<$_é𝒜>a)/ /(?<\u{61}>.)\k<a>/ /(?<\ud835\udc9c>.)\k<𝒜>/ /(?<a>.)|(?<a>.)/ /((?<a>.)|(b(?<a>.)))c|(?<a>.)/",
    );
    invalid(
        r"/«(?<>»)/ /«(?<1»>)/ /«(?<a-»>)/ /«(?<\ud835»>)/ /(?<a>)«(?<\u0061>»)/ /(?<a>«(?<a>»))/ /(?<a>b|«(?<a>»))/",
    );
    invalid("/((?<a>)|b)(c|«(?<a>»))/ /(?<a>)|(?<a>)«(?<a>»)/");
}

#[test]
fn references() {
    valid(r"/\1(a)/u /\2(a)/ /\8/ /\k/ /\k<a>/ /[\k]/ /\k<a>(?<a>)/ /(?<a>)\1/u /\k<(a)/");
    invalid(r"/«\2»(a)/u /«\99999999999999999999999»/u /«\k»/u /«\k»(?<a>)/ /(?<a>)[«\k»]/ /(?<a>)«\k<b>»/ /«\k<a>»/v");
}

#[test]
fn escapes() {
    valid(r"/\a\-\c\x1\u12\u{\00\p\é/ /\cA\x41\u0041\u{00010FFFF}\0\/\.\$/u /[\-\b]/u");
    invalid(
        r"/«\a»/u /«\-»/u /«\c»1/u /«\x»1/u /«\u»12/u /«\u{110000}»/u /«\0»0/u /[«\1»]/u /[«\B»]/u /«\é»/u /\c*«*»/",
    );
}

#[test]
fn properties() {
    valid(
        r"/\p{L}\P{Letter}\p{gc=Lu}\p{Script=Greek}\p{scx=Grek}\p{ASCII}\p{space}\p{sc=Hrkt}\p{WSpace}\p{sc=Zzzz}/u /\p{RGI_Emoji}/v",
    );
    invalid(r"/«\p{letter}»/u /«\p{Greek}»/u /«\p{ASCII=Y}»/u /«\p{Script}»/u /«\p{}»/u /«\p{L»/u /«\pL»/u");
    invalid(r"/«\p{RGI_Emoji}»/u /«\P{RGI_Emoji}»/v /«\p{=RGI_Emoji}»/v");
}

#[test]
fn class_ranges() {
    valid(
        r"/[]/ /[^]/ /[a-z-9]/ /[--a]/ /[z-]/u /[\d-a]/ /[😀-😁]/u /[\ud83d\ude00-\ud83d\ude01]/u /[\c1-\c2]/ /[\7-\10]/",
    );
    invalid(r"/[«z-a»]/ /[«\d-a»]/u /[«a-\w»]/u /[«😀-😁»]/ /[a-«😀-b»]/ /[\«c-a»]/ /[«\x62-\141»]/ /«[»a/");
}

#[test]
fn class_sets() {
    valid(r"/[]/v /[a-z[0-9]\d]/v /[\w--a--[b]]/v /[\w&&a&&\&]/v /[\q{ab|}]/v /[^\q{a|b}]/v /[^^&]/v");
    valid(r"/[^\q{ab}&&a]/v /[^a--\p{RGI_Emoji}]/v");
    invalid(r"/[ab«&&»c]/v /[a&&b«c»]/v /[a&&b«--»c]/v /[a-b«--»c]/v /[a--«b-c»]/v /[a«&&&»]/v /[a--«]»/v /[a-«]»/v");
    invalid(r"/[«(»]/v /[«-»]/v /[«!!»]/v /[«b-a»]/v /[«\d-a»]/v /[\q{«\d»}]/v /[«\q{a»]/v /«\q»{a}/v /«[»[a]/v");
    invalid(r"/«[^\q{}]»/v /«[^a[\p{RGI_Emoji}]]»/v /«[^\q{ab}--a]»/v /[«[^\q{ab}&&\q{cd}]»]/v");
}

#[test]
fn nesting_of_any_depth() {
    let depth = 200_000;
    valid(&format!("/{}{}/", "(".repeat(depth), ")".repeat(depth)));
    valid(&format!("/{}{}/v", "[".repeat(depth), "]".repeat(depth)));
    valid(&format!("/{}{}/", "(?<a>)|(".repeat(depth), ")".repeat(depth)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn errors_lie_on_characters_and_strict_patterns_are_legacy_ones(body in r"[\\\\()\[\]{}|?*<>=&^,kpqcu01aé😀-]{0,10}") {
        let verdicts = ["", "u", "v"].map(|flag| {
            let literal = format!("/{body}/{flag}");
            check(&literal).map_err(|(place, _)| literal.get(place).is_some())
        });
        prop_assert!(!verdicts.contains(&Err(false)));
        // Only characters outside the first plane make a range mean something else.
        prop_assert!(verdicts[1].is_err() || verdicts[0].is_ok() || body.contains('😀'));
    }
}
