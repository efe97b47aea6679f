//! Learns a conditional format from two coloured cells.

use smart_format::{
    rules::{Example, LearnRequest, learn_rules},
    sheet::{Format, Grid},
};

fn main() -> smart_format::Result<()> {
    let statuses = ["Status", "Late", "Done", "Open", "Late", "Done", "Late", "Open"];
    let grid = Grid::from_rows(statuses.map(|status| vec![status.into()]).into())?;
    let examples = [1, 4].map(|row| Example { row, format: Format::filled("#FFC7CE") }).into();

    let answer = learn_rules(&LearnRequest { grid, column: 0, examples, ..LearnRequest::default() })?;

    let best = &answer.suggestions[0];
    println!("{}: {} on {}", best.sentence, best.rules[0].formula, best.range);
    assert_eq!(best.rules[0].rows, [1, 4, 6]);
    Ok(())
}
