//! Excel's text patterns: `?` is any character, `*` any run of them, and `~` escapes the next of these three.

use crate::sheet::fold_char;

/// The pattern that matches exactly this text, for SEARCH, MATCH and COUNTIF.
pub fn escape_wildcards(text: &str) -> String {
    text.replace('~', "~~").replace('*', "~*").replace('?', "~?")
}

/// A pattern that ignores letter case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    /// The runs between stars, never fewer than one. None stands for `?`.
    runs: Vec<Vec<Option<char>>>,
}

impl Pattern {
    pub fn new(text: &str) -> Self {
        let (mut runs, mut run) = (Vec::new(), Vec::new());
        let mut symbols = text.chars().peekable();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '*' => runs.push(std::mem::take(&mut run)),
                '?' => run.push(None),
                '~' => run.push(symbols.next_if(|next| "*?~".contains(*next)).or(Some('~'))),
                _ => run.push(Some(fold_char(symbol))),
            }
        }
        runs.push(run);
        Self { runs }
    }

    /// The one text that it matches, where it has no wildcard.
    pub fn literal(&self) -> Option<String> {
        if let [run] = &self.runs[..] { run.iter().copied().collect() } else { None }
    }

    /// Whether it matches the whole text.
    pub fn matches(&self, text: &str) -> bool {
        let Some((first, others)) = self.runs.split_first() else { return false };
        let Some(rest) = strip(first, text) else { return false };
        let Some((last, middle)) = others.split_last() else { return rest.is_empty() };
        let Some(rest) = skip_past(middle, rest) else { return false };
        let tail = rest.char_indices().rev().take(last.len()).last().map_or("", |(start, _)| &rest[start..]);
        strip(last, tail).is_some()
    }

    /// How many characters come before its first match.
    pub fn find(&self, text: &str) -> Option<usize> {
        let (first, others) = self.runs.split_first()?;
        let (position, rest) = locate(first, text)?;
        skip_past(others, rest).map(|_| position)
    }
}

/// What follows the run, where the text starts with it.
fn strip<'t>(run: &[Option<char>], text: &'t str) -> Option<&'t str> {
    let mut symbols = text.chars();
    let fits =
        run.iter().all(|wanted| symbols.next().is_some_and(|symbol| wanted.is_none_or(|w| w == fold_char(symbol))));
    fits.then_some(symbols.as_str())
}

/// Where the run first occurs, and what follows it.
fn locate<'t>(run: &[Option<char>], text: &'t str) -> Option<(usize, &'t str)> {
    let starts = text.char_indices().map(|(start, _)| start).chain([text.len()]);
    starts.enumerate().find_map(|(position, start)| Some((position, strip(run, &text[start..])?)))
}

fn skip_past<'t>(runs: &[Vec<Option<char>>], text: &'t str) -> Option<&'t str> {
    runs.iter().try_fold(text, |rest, run| Some(locate(run, rest)?.1))
}
