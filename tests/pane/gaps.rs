//! Which cells are completed, and which formulas are safe to write.

use itertools::Itertools;
use serde_json::json;
use smart_format::pane::{Restoration, fill_gaps, restore};

use crate::{common, scene};

const BILLS: &str = "
    Item  | Count | Price | Amount | Note
    Desk  | 2     | 240   | 480    |
    Chair | 7     | 85    | 595    | rush
    Lamp  | 3     | 32    | 96     |
    Shelf | 5     | 64    | 320    |
    Rug   | 4     | 110   | 440    |
    Bin   | 9     | 12    | 108    |
    Desk  | 6     | 240   | 1440   |
          |       |       |        |
    Lamp  | 8     | 32    |        |
    Chair |       |       |        |
          |       |       |        |";

#[track_caller]
fn check(selection: &str, typing: bool, expected: &str) {
    let answer = fill_gaps(&common::request(json!({ "scene": scene(BILLS, selection, &[]), "typing": typing })));
    assert_eq!(answer.map(|found| found.gaps.iter().map(|gap| gap.cell).join(",")).as_deref(), Ok(expected));
}

#[test]
fn whole_columns_give_only_the_gaps_in_records() {
    check("D:D", false, "D10,D11");
}

#[test]
fn a_blank_row_is_a_target_only_after_the_selected_data() {
    check("D8:D12", false, "D9,D10,D11,D12");
    check("C8:C10", false, "");
}

#[test]
fn a_row_being_typed_wants_the_columns_that_are_usually_filled() {
    check("A11", true, "B11,C11,D11");
    check("A12", true, "");
}

/// Restores Amount where the first Count is a live formula.
fn restored_with(formula: &str) -> Restoration {
    let grid = BILLS.lines().take(9).join("\n");
    let mut scene = scene(&grid, "A1", &[]);
    scene["grid"]["formulas"] = json!([{ "row": 1, "column": 1, "formula": formula }]);
    let other = json!({ "values": [[480]], "formulas": [{ "row": 0, "column": 0, "formula": "=Bills!D2" }] });
    scene["grid"]["otherSheets"] = json!([{ "name": "Other", "grid": other }]);
    restore(&common::request(json!({ "scene": scene, "range": "D2:D8", "formula": "=B2*C2" }))).unwrap_or_default()
}

#[test]
fn a_formula_that_could_read_itself_is_not_written() {
    for formula in ["=D2/C2", "=SUM(D:D)*0+2", "=Other!A1/240", "=[@Amount]/240", "=INDIRECT(\"D2\")/240", "=Wanted"] {
        let Restoration { cells, circular } = restored_with(formula);
        assert_eq!((circular, cells.len()), (1, 6), "{formula}");
    }
}

#[test]
fn a_live_formula_that_reads_other_cells_is_no_obstacle() {
    for formula in ["=C2/120", "=XLOOKUP(A2,H:H,I:I)", "=[@Price]/120", "=D3*0+2"] {
        let Restoration { cells, circular } = restored_with(formula);
        assert_eq!((circular, cells.last().map(|last| last.formula.as_str())), (0, Some("=B8*C8")), "{formula}");
    }
}
