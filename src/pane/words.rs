//! A formula's words, read without understanding it. Stored fingerprints rest on this, so it must not change.

/// A run of a formula's characters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word<'a> {
    /// What stands between double quotes.
    Text(&'a str),
    /// What stands between square brackets: a table's column.
    Field(&'a str),
    /// A function's name.
    Function(&'a str),
    /// A number, a cell or a defined name.
    Operand(&'a str),
    /// Any other character.
    Sign(&'a str),
}

/// Spaces, and the names of sheets and tables, are left out.
pub fn words(formula: &str) -> Vec<Word<'_>> {
    let is_letter = |c: char| c.is_alphanumeric() || matches!(c, '$' | '_' | '.');
    let (mut words, mut rest) = (Vec::new(), formula.trim_start());
    while let Some(first) = rest.chars().next() {
        let closed_by = |close: char| rest[1..].split_once(close).unwrap_or((&rest[1..], ""));
        let (word, after) = match first {
            '"' => (Some(Word::Text(closed_by('"').0)), closed_by('"').1),
            '[' => (Some(Word::Field(closed_by(']').0.trim_start_matches(['@', '[']))), closed_by(']').1),
            '\'' => (None, closed_by('\'').1),
            _ if is_letter(first) => {
                let (word, after) = rest.split_at(rest.find(|c| !is_letter(c)).unwrap_or(rest.len()));
                match after.chars().next() {
                    Some('(') => (Some(Word::Function(word)), after),
                    Some('!' | '[') => (None, after),
                    _ => (Some(Word::Operand(word)), after),
                }
            }
            _ => {
                let (sign, after) = rest.split_at(first.len_utf8());
                (Some(Word::Sign(sign)), after)
            }
        };
        words.extend(word);
        rest = after.trim_start();
    }
    words
}
