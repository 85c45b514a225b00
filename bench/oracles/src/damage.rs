//! Valid code with one mistake in it.

use plaice::{Parse, Parser, Span};

/// The spans of a text's tokens.
pub fn tokens<L: Parse>(text: &str, options: L::Options) -> Vec<Span> {
    let mut tokens = Vec::new();
    Parser::<L>::new().tokenize(text, options, |token| tokens.push(token.span));
    tokens.retain(|token| !token.is_empty());
    tokens
}

/// Removes a token, replaces it, adds one before it, or swaps it with the next. New tokens are words of `vocabulary`.
/// Also returns where the change starts.
pub fn damage(text: &str, tokens: &[Span], vocabulary: &str, random: &mut fastrand::Rng) -> (String, usize) {
    let index = random.usize(..tokens.len());
    let (token, next) = (tokens[index], tokens[(index + 1).min(tokens.len() - 1)]);
    let word = random.choice(vocabulary.split_whitespace().collect::<Vec<_>>()).unwrap_or_default();
    let (start, mut damaged) = (token.start as usize, text.to_owned());
    match random.u8(..4) {
        0 => damaged.replace_range(token.range(), " "),
        1 => damaged.replace_range(token.range(), &format!(" {word} ")),
        2 => damaged.insert_str(start, &format!("{word} ")),
        _ => damaged.replace_range(start..next.end as usize, &format!("{} {} ", &text[next], &text[token])),
    }
    (damaged, start)
}

/// Prints how many of the damaged texts got errors, and how many got just one.
pub fn print_message_counts(texts: &str, messages: &[usize]) {
    let how_many = |test: fn(usize) -> bool| messages.iter().filter(|&&count| test(count)).count();
    println!(
        "{} {texts}: {} rejected, {} of them with one message",
        messages.len(),
        how_many(|count| count > 0),
        how_many(|count| count == 1)
    );
}
