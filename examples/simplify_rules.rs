//! Joins the pieces that pasting has made of one rule.

use smart_format::{
    sheet::{Format, Grid},
    simplify::{SheetRule, SimplifyRequest, simplify_rules},
};

fn main() -> smart_format::Result<()> {
    let grid = Grid::from_rows([12, 80, 45, 97].map(|score| vec![score.into()]).into())?;
    let rule = |range: &str, formula: &str| SheetRule {
        range: range.into(),
        formula: Some(formula.into()),
        format: Format::filled("#C6EFCE"),
        stop_if_true: false,
    };
    let rules = vec![rule("A1:A2", "=A1>50"), rule("A3:A4", "=NOT(A3<=50)")];

    let answer = simplify_rules(&SimplifyRequest { grid, rules, today: None })?;

    println!("{:?}", answer.rules);
    assert_eq!(answer.rules, [rule("A1:A4", "=A1>50")]);
    Ok(())
}
