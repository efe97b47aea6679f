//! What words mean, from a table of vectors that was distilled from a pretrained language model.

/// Written by `training/rules/distil.py`: sorted records of a padded word and its vector.
const TABLE: &[u8] = include_bytes!("words.bin");
const WORD_BYTES: usize = 12;
pub const WIDTH: usize = 24;
/// So that a word's coordinates are mostly within ±1.
const SCALE: f32 = 1.0 / 64.0;
const MOST_WORDS: usize = 6;

pub type Vector = [f32; WIDTH];

/// The first coordinates of a vector have fixed meanings.
#[derive(Clone, Copy)]
pub enum Sense {
    Bad,
    Late,
    High,
    Cost,
    Deadline,
    Target,
    Key,
    Status,
}

/// The average of a text's known words: zero where it has none. `DueDate` is two words.
pub fn vector(text: &str) -> Vector {
    let (mut sum, mut count) = ([0.0; WIDTH], 0.0);
    for known in words(text).take(MOST_WORDS).filter_map(look_up) {
        sum.iter_mut().zip(known).for_each(|(sum, &byte)| *sum += f32::from(byte as i8) * SCALE);
        count += 1.0;
    }
    sum.map(|sum| sum / f32::max(count, 1.0))
}

fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    let same_word = |one: &u8, next: &u8| !(one.is_ascii_lowercase() && next.is_ascii_uppercase());
    let parts = text.as_bytes().split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    parts.flat_map(move |part| part.chunk_by(same_word))
}

fn look_up(word: &[u8]) -> Option<&'static [u8]> {
    let mut padded = [0; WORD_BYTES];
    padded.get_mut(..word.len())?.copy_from_slice(word);
    padded.make_ascii_lowercase();
    let (records, _) = TABLE.as_chunks::<{ WORD_BYTES + WIDTH }>();
    let index = records.binary_search_by(|record| record[..WORD_BYTES].cmp(&padded)).ok()?;
    Some(&records[index][WORD_BYTES..])
}
