//! The hand-picked evidence that ranks rules, and the symbolic ranker's weight for each piece.

use smallvec::SmallVec;

/// A family of tests. The number is its symbolic weight: roughly the log of how often people write it.
macro_rules! families {
    ($($name:ident $weight:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Family { $($name),* }
        const FAMILY_WEIGHTS: &[f32] = &[$($weight),*];
    };
}

families! {
    Equals 0.0, Contains -2.0, StartsWith -2.5, EndsWith -3.5, OneOf -1.5, Affixes -2.5,
    Blank -0.5, Filled -2.0, Error 0.0, Type -1.5, Tick 0.0, Parity -4.0, Length -4.5,
    Above 0.0, Below 0.0, Exactly -2.0, Between -2.0, Outside -3.0, Bands 0.5,
    Average -1.5, Spread -5.0, Extreme -2.5, TopCount -2.5, TopPercent -3.5, InRow -3.0, InGroup -4.0,
    Duplicate -1.5, Unique -3.0, Repeat -3.0, JointDuplicate -3.5, Listed -1.0,
    Columns -2.0, Margin -3.0, Distance -3.5, SameText -2.5, Labelled -1.0,
    Today -0.5, Window -1.5, Period -2.0, Weekend -1.5, DatePart -3.5, TimeOfDay -1.0,
    Change -3.5, NewGroup -4.0, Stripe -4.0, GroupStripe -4.5, Incomplete -4.0,
}

const FAMILIES: usize = FAMILY_WEIGHTS.len();

/// Each feature has one weight for each of its cases. Listed weights are the symbolic ranker's, and the rest are zero.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident $cases:expr => $weights:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Feature { $($(#[$doc])* $name),* }
        /// Name, number of cases and symbolic weights.
        pub const FEATURES: &[(&str, usize, &[f32])] = &[$((stringify!($name), $cases, $weights)),*];
    };
}

features! {
    // One test.
    Kind FAMILIES => FAMILY_WEIGHTS,
    /// The family again, where it tests another column than the coloured one.
    KindElsewhere FAMILIES => &[],
    /// The family again, times the log of the column's distinct values.
    KindByVariety FAMILIES => &[],
    /// The family again, where there are several formats.
    KindAmongSeveral FAMILIES => &[],
    /// The family again, by how far the share that it colours is from a third.
    KindByShare FAMILIES => &[],
    /// Negated text that takes blanks in, that leaves them out, or a number other than a constant.
    Negated 3 => &[-3.0, -3.0, -1.0],
    /// The matched text is a whole word, a run of letters or digits, a sign, a phrase, or any other piece.
    Token 5 => &[0.0, -0.3, -0.5, -0.5, -1.5],
    /// It is one character long; it has digits; it is a word that also matches inside longer ones.
    TokenShape 3 => &[-0.5, -1.0, -2.0],
    /// The log of how many values share in a text test or a set.
    Values 3 => &[0.0, -1.0, 0.0],
    /// Values that a test names though they occur once, for a single value and for a set.
    Lone 2 => &[-2.0, -2.0],
    /// A constant's digits: see `Roundness`.
    Digits 12 => &[1.5, 0.5, 0.3, 0.0, -0.3, -0.8, -1.5, -2.5, 0.5, 0.0, -1.0, -0.5],
    /// The same, for a number that a cell must equal.
    ExactDigits 12 => &[2.5, 1.0, 0.0, 0.0, -0.5, -0.5, -1.0, -2.0, -1.0, -1.0, -1.0, -1.0],
    /// That number is the column's lowest, or its highest.
    ExactEnd 2 => &[0.5, 0.0],
    /// Logs of: the share of values that round to a threshold, its step and its gap over the span, and the distinct values.
    Threshold 4 => &[0.8, 0.0, 0.0, 0.0],
    /// The threshold is a value of the column, and is left out or taken in; it is zero among both signs.
    OnValue 3 => &[-0.3, -0.7, 1.0],
    /// Top or bottom 2, 3, 5, 10 or another count; then 5, 10, 20 or 25, or another percentage.
    Size 9 => &[-1.5, 0.0, 0.0, 0.5, -2.0, -0.5, 1.0, -0.5, -1.5],
    /// The bottom rather than the top.
    FromBottom 1 => &[-0.5],
    /// A less usual variant of a family.
    Variant 4 => &[-0.7, -1.5, -2.5, -3.5],
    /// Two compared columns: are neighbours, share a format, how evenly they trade places, the log of the pairs to choose from.
    Pair 4 => &[0.5, 0.5, 1.0, -0.7],
    /// A red or green look with a high or low test.
    ColourSide 4 => &[-0.3, 0.3, 0.3, -0.3],
    /// How tests are joined: AND, OR, each within one column, text with its exceptions, and each test that a tree added.
    Join 6 => &[-2.0, -3.5, 0.5, 1.5, 4.5, -2.0],

    // One rule.
    /// The share of records that it colours, in bands.
    Share 8 => &[-1.5, -0.3, 0.0, 0.0, 0.0, -0.3, -1.0, -3.0],
    /// The log of that share: for a single format, for one of several, and by the log of the records.
    LogShare 3 => &[],


    // Word vectors.
    /// The coloured values' bad, late and high senses over the plain ones', by a red, a green and any look.
    Mood 9 => &[],
    /// The header's sense of cost by colour and side; of a deadline with today; of a target in a partner; of a key with
    /// duplicates; of a status in another column.
    Header 5 => &[0.0, 0.5, 0.3, 0.3, 0.3],

    // The columns that a colouring reads.
    /// Another column: each one, the log of how many there are, next to the coloured one, first, last, to its left, has
    /// two values, is all different.
    Other 8 => &[-1.0, -0.7, 0.3, 0.0, 0.3, 0.0, 0.3, -0.5],
    /// Another column is read and the coloured one is not, by what that is: names, categories, numbers, dates, the first
    /// column, numbers that only rise, mostly blank.
    OwnIgnored 7 => &[1.5, -0.5, -0.5, 0.5, 0.5, 1.0, 0.0],
    /// Each column after the first.
    MoreColumns 1 => &[-0.5],

    // Several formats together.
    /// Rules of one family; mirrored ends; overlapping; the wider one first; examples hidden under another rule.
    Together 5 => &[1.0, 1.5, -1.0, -1.0, -0.5],
    /// All filled cells are coloured: by one format, by several. Then the log of the share coloured, by several.
    Covers 3 => &[-1.0, 1.5, 0.0],

    // The examples, given the colouring.
    /// The log of their likelihood, as a mixture of the ways that people pick them.
    Likelihood 1 => &[1.0],
    /// They are the first cells of the rule: with one a format, up to three, more, and after a correction.
    FromTop 4 => &[],
    /// Where they are not: each format's first is the first, and the logs of the cells skipped and of the ways to pick.
    Skipping 4 => &[],
    /// Formats that colour their examples and nothing else; whether all do; and that by the log of the examples.
    NothingNew 3 => &[0.0, -2.5, 1.0],
    /// Slips, and slips times the log of the records.
    Slips 2 => &[-1.0, -1.0],

    /// "None of these": always, by formats after the first, by the logs of examples, records, columns and plain cells
    /// passed over, for a painted column, for one that holds numbers, and by the log of the ways to place many examples.
    Unknown 9 => &[-7.0, -2.0, -1.0, 0.0, 0.0, -0.5, -1.0, 0.0, -3.0],
}

const OFFSETS: [usize; FEATURES.len() + 1] = {
    let mut offsets = [0; FEATURES.len() + 1];
    let mut feature = 0;
    while feature < FEATURES.len() {
        offsets[feature + 1] = offsets[feature] + FEATURES[feature].1;
        feature += 1;
    }
    offsets
};

impl Feature {
    /// The place of one case among all the weights.
    pub fn index(self, case: usize) -> usize {
        debug_assert!(case < FEATURES[self as usize].1, "{self:?} has no case {case}");
        OFFSETS[self as usize] + case
    }
}

/// A sparse vector. An index may occur twice, and then counts twice.
#[derive(Clone, Debug, Default)]
pub struct Features(pub SmallVec<[(u16, f32); 16]>);

impl Features {
    pub fn add(&mut self, feature: Feature, case: usize, value: f32) {
        if value != 0.0 {
            self.0.push((feature.index(case) as u16, value));
        }
    }

    pub fn flag(&mut self, feature: Feature, case: usize, holds: bool) {
        self.add(feature, case, f32::from(holds));
    }

    /// One value for each case, from the first.
    pub fn each<const N: usize>(&mut self, feature: Feature, values: [f32; N]) {
        values.into_iter().enumerate().for_each(|(case, value)| self.add(feature, case, value));
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend_from_slice(&other.0);
    }

    pub fn one(feature: Feature, case: usize) -> Self {
        Self::default().and(feature, case, 1.0)
    }

    pub fn and(mut self, feature: Feature, case: usize, value: f32) -> Self {
        self.add(feature, case, value);
        self
    }
}

/// The log of a count that stops growing where the training tables do, so that no weight is stretched on large ones.
pub fn ln_capped(count: usize) -> f32 {
    ln(count.min(60))
}

/// The natural log of a count.
pub fn ln(count: usize) -> f32 {
    (count.max(1) as f32).ln()
}
