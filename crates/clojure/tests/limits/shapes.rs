//! Each construct that nests, and each that makes a chain.

/// What goes before all levels, opens one, stands innermost, closes one, and goes after all.
pub const NESTINGS: &[[&str; 5]] = &[
    ["", "(", "a", ")", ""],
    ["", "[", "a", "]", ""],
    ["", "{", "a", " 1}", ""],
    ["", "#{1 2 3 4 5 6 7 8 ", "a", "}", ""],
    ["", "'", "a", "", ""],
    ["", "^:a ", "a", "", ""],
    ["", "#t ", "a", "", ""],
    ["", "#?(:clj ", "a", ")", ""],
    ["", "(fn [a] ", "a", ")", ""],
    ["", "(-> a ", "a", ")", ""],
];

/// What goes before all links, one link, and what goes after all.
pub const CHAINS: &[[&str; 3]] = &[["(-> a", " (f a)", ")"], ["(let [a 1", " a a", "] a)"], ["(cond", " a b", ")"]];
