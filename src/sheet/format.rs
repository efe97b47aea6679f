//! How a cell looks.

use serde::{Deserialize, Serialize};

/// The parts of a cell's look that a conditional format can set. What is absent is left alone.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Format {
    /// The background, as `#RRGGBB`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<String>,
    /// The text's colour, as `#RRGGBB`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub font: Option<String>,
    /// Bold text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bold: Option<bool>,
    /// Italic text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub italic: Option<bool>,
    /// Underlined text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub underline: Option<bool>,
    /// Text that is struck through.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strikethrough: Option<bool>,
}

impl Format {
    /// A background colour alone.
    pub fn filled(colour: &str) -> Self {
        Self { fill: Some(colour.to_owned()), ..Self::default() }
    }

    /// One spelling for hand-made formats that look alike: colours in capitals, and nothing that is switched off.
    pub fn canonical(&self) -> Self {
        let colour = |colour: &Option<String>| colour.as_ref().filter(|c| !c.is_empty()).map(|c| c.to_uppercase());
        let switch = |on: Option<bool>| on.filter(|on| *on);
        Self {
            fill: colour(&self.fill),
            font: colour(&self.font),
            bold: switch(self.bold),
            italic: switch(self.italic),
            underline: switch(self.underline),
            strikethrough: switch(self.strikethrough),
        }
    }
}
