//! Each certain reference means the binding that the baseline resolver finds.

use std::collections::BTreeSet;

use bench_oracles::{excerpt, hold_against_syn};
use bench_peers::baseline::{self, Macros};
use plaice::Role;

#[test]
fn references_mean_what_the_baseline_says() {
    hold_against_syn(|source, file| {
        let analysis = plaice::rust::analyze(&source.text, source.options);
        let ours = |only_certain: bool| -> BTreeSet<(usize, usize)> {
            let references = analysis.references().filter(|reference| !only_certain || reference.role() != Role::Maybe);
            references
                .filter_map(|used| Some((used.span().start as usize, used.binding()?.span().start as usize)))
                .collect()
        };
        let uses = baseline::resolve(file, &Macros::parse(file, source.options));
        let certain = uses.iter().filter(|used| used.is_certain);
        let theirs: BTreeSet<_> = certain
            .map(|used| (used.token.byte_range().start + used.offset, used.binding.byte_range().start))
            .collect();

        // Where a file replaces a standard macro, Plaice is rightly less certain than the baseline.
        let (certain, all) = (ours(true), ours(false));
        let extra = certain.difference(&theirs).map(|pair| ("only Plaice", pair));
        let difference = extra.chain(theirs.difference(&all).map(|pair| ("only the baseline", pair))).next();
        let describe = |(who, &(used, binding))| {
            format!("{who} sends {} to {}", excerpt(&source.text, used), excerpt(&source.text, binding))
        };
        (theirs.len(), difference.map(describe))
    });
}
