//! Builds, with any passes, of sources that have a form feed between them.
#![no_main]

use plaice::build::{self, Source};
use plaice_fuzz::{check_places, pick, split};

libfuzzer_sys::fuzz_target!(|case: &[u8]| {
    let (text, mut random) = split(case);
    let sources: Vec<_> = text.split('\x0C').map(|text| Source { text, options: Default::default() }).collect();
    let mut options = build::Options::default();
    [options.line_macros, options.strip, options.inline] = [0; 3].map(|_| random.u8(..4) > 0);
    options.keep.extend(random.bool().then(|| "debug".into()));
    let mut if_named =
        |name: &str| (text.contains(name) && pick(&mut random, [true, true, false])).then(|| name.to_owned());
    options.closures.extend(
        ["A", "P"].into_iter().find(|name| text.contains(&format!("{name}.prototype"))).and_then(&mut if_named),
    );
    options.streaming = if_named("more");
    match build::build(&sources, &options) {
        Ok(built) => _ = serde_json::from_str::<serde::de::IgnoredAny>(&built.source_map(&[]).unwrap()).unwrap(),
        Err(error) => error.source.into_iter().for_each(|index| check_places(sources[index].text, &error.diagnostic)),
    }
});
