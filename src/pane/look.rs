//! A hand-made format as six small numbers, so that a million of them are cheap to compare.

use std::array;

use crate::sheet::Format;

/// Fill, font colour, bold, italic, underline and strikethrough.
pub const PARTS: usize = 6;
const SET: u32 = 1 << 24;

/// Zero means that a part is not set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look(pub [u32; PARTS]);

impl Look {
    pub const PLAIN: Self = Self([0; PARTS]);
    /// Purple italics, which mark an estimate that we wrote.
    pub const ESTIMATE: Self = Self([0, SET | 0x7A5FB0, 0, SET, 0, 0]);

    pub fn of(format: &Format) -> Self {
        let rgb = |text: &str| u32::from_str_radix(text.strip_prefix('#')?, 16).ok().filter(|rgb| *rgb < SET);
        let colour = |colour: &Option<String>| colour.as_deref().and_then(rgb).map_or(0, |rgb| SET | rgb);
        let switch = |on: Option<bool>| if on == Some(true) { SET } else { 0 };
        let Format { fill, font, bold, italic, underline, strikethrough } = format;
        Self([colour(fill), colour(font), switch(*bold), switch(*italic), switch(*underline), switch(*strikethrough)])
    }

    pub fn format(self) -> Format {
        let colour = |part: u32| (part != 0).then(|| format!("#{:06X}", part - SET));
        let [_, _, bold, italic, underline, strikethrough] = self.0.map(|part| (part != 0).then_some(true));
        Format { fill: colour(self.0[0]), font: colour(self.0[1]), bold, italic, underline, strikethrough }
    }

    pub fn is_plain(self) -> bool {
        self == Self::PLAIN
    }

    /// The parts that the other look does not share.
    pub fn without(self, other: Self) -> Self {
        Self(array::from_fn(|part| if self.0[part] == other.0[part] { 0 } else { self.0[part] }))
    }

    /// The parts that both looks share.
    pub fn common(self, other: Self) -> Self {
        self.without(self.without(other))
    }

    /// The parts that the other look would hide.
    pub fn under(self, other: Self) -> Self {
        Self(array::from_fn(|part| if other.0[part] == 0 { 0 } else { self.0[part] }))
    }

    /// Each part that more than half of the looks share, with how many do.
    pub fn majority(looks: impl Iterator<Item = Self> + Clone) -> [(u32, usize); PARTS] {
        array::from_fn(|part| {
            let values = looks.clone().map(|look| look.0[part]);
            // Boyer and Moore's vote: only the last leader can have a majority.
            let vote = |(leader, lead), value| match lead {
                0 => (value, 1),
                _ if value == leader => (leader, lead + 1),
                _ => (leader, lead - 1),
            };
            let (leader, _) = values.clone().fold((0, 0usize), vote);
            let count = values.clone().filter(|&value| value == leader).count();
            if count * 2 > values.count() { (leader, count) } else { (0, 0) }
        })
    }
}
