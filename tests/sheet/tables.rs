use smart_format::sheet::{Grid, Kind, find_tables};

use crate::common::{grid, request};

/// Each table as "area direction [names] records totals", with lines counted from 1.
#[track_caller]
fn check(sheet: &str, expected: &[&str]) {
    let grid: Grid = request(grid(sheet));
    let describe = |table: &smart_format::sheet::Table| {
        let names: Vec<_> = table.columns.iter().map(|column| column.name.as_deref().unwrap_or("?")).collect();
        let lines = |lines: &[usize]| lines.iter().map(|line| line + 1).collect::<Vec<_>>();
        let (records, totals) = (lines(&table.records), lines(&table.totals));
        format!("{} {:?} [{}] {records:?} {totals:?}", table.area, table.direction, names.join(", "))
    };
    assert_eq!(find_tables(&grid).iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn titles_and_notes_belong_to_no_table() {
    check(
        "Stock report\nItem|Qty\nNut|4\nBolt|7\nCounted by hand on the first of March",
        &["A2:B4 Down [Item, Qty] [3, 4] []"],
    );
    check("Stock report\n|\nItem|Qty\nNut|4\nBolt|7\n|\nUnchecked", &["A3:B5 Down [Item, Qty] [4, 5] []"]);
    check("Rate|0.2\nItem|Qty|Price\nNut|4|1\nBolt|7|2\nPin|1|3", &["A2:C5 Down [Item, Qty, Price] [3, 4, 5] []"]);
}

#[test]
fn a_row_being_typed_is_a_record() {
    check("Item|Qty\nNut|4\nBolt|7\nPin|", &["A1:B4 Down [Item, Qty] [2, 3, 4] []"]);
}

#[test]
fn a_header_may_be_missing_or_take_two_rows() {
    check("Nut|4\nBolt|7\nPin|1", &["A1:B3 Down [?, ?] [1, 2, 3] []"]);
    check(
        "|Plan||Actual|\nItem|Q1|Q2|Q1|Q2\nNut|1|5|3|4\nBolt|5|9|7|8",
        &["A1:E4 Down [Item, Plan Q1, Plan Q2, Actual Q1, Actual Q2] [3, 4] []"],
    );
}

#[test]
fn years_can_be_headers() {
    check("Town|2021|2022|2023\nAyr|5|9|2\nEly|7|1|4", &["A1:D3 Down [Town, 2021, 2022, 2023] [2, 3] []"]);
}

#[test]
fn a_word_in_place_of_the_first_number_is_no_second_header() {
    check("Name|Mark\nAnn|absent\nBo|5\nCy|7\nDi|8", &["A1:B5 Down [Name, Mark] [2, 3, 4, 5] []"]);
}

#[test]
fn blank_rows_and_totals_are_not_records() {
    check(
        "Item|Qty\nNut|4\nBolt|7\nSubtotal|11\n|\nPin|1\nTotal Recall|9\nCog|2\nGrand total|23",
        &["A1:B9 Down [Item, Qty] [2, 3, 6, 7, 8] [4, 9]"],
    );
    check("Item|Qty\nNut|4\nBolt|7\n|11", &["A1:B4 Down [Item, Qty] [2, 3] [4]"]);
}

#[test]
fn tables_lie_side_by_side_and_one_above_another() {
    check(
        "Item|Qty||Size|Cost\nNut|4||S|1\nBolt|7||L|2\nPin|1\n|\nWho|Age\nAnn|30\nBo|41",
        &[
            "A1:B4 Down [Item, Qty] [2, 3, 4] []",
            "D1:E3 Down [Size, Cost] [2, 3] []",
            "A6:B8 Down [Who, Age] [7, 8] []",
        ],
    );
}

#[test]
fn a_spacer_column_does_not_split_a_table() {
    check("Year||Count\n|\n2003||797\n2002||712\n2001||586", &["A1:C5 Down [Year, Count] [3, 4, 5] []"]);
}

#[test]
fn a_table_may_run_across() {
    check("In|4|7|1|9|3|8\nOut|2|5|6|1|1|4", &["A1:G2 Across [In, Out] [2, 3, 4, 5, 6, 7] []"]);
    check(
        "Item|Nut|Bolt|Pin\nQty|4|7|1\nSize|S|L|S\nPrice|2|3|5",
        &["A1:D4 Across [Item, Qty, Size, Price] [2, 3, 4] []"],
    );
}

#[test]
fn labels_that_keep_recurring_along_the_top_are_no_header() {
    check(
        "Shop|Ayr|Ely|Ayr|Ayr|Ely|Ely\nSold|4|7|1|9|3|8\nLeft|2|5|6|1|1|4",
        &["A1:G3 Across [Shop, Sold, Left] [2, 3, 4, 5, 6, 7] []"],
    );
    check(
        "Shop|Mon|Tue|Wed|Thu|Fri|Sat\nAyr|4|7|1|9|3|8\nEly|2|5|6|1|1|4",
        &["A1:G3 Down [Shop, Mon, Tue, Wed, Thu, Fri, Sat] [2, 3] []"],
    );
}

#[test]
fn columns_read_through_stray_spaces_case_and_numbers_as_text() {
    let grid: Grid = request(grid("Town|Sales|Day\nAyr|'1.234,5|'31/01/2024\n' ayr |7|'01/02/2024\nEly|n/a|\n|'2,5|"));
    let table = &find_tables(&grid)[0];
    assert_eq!(
        table.columns.iter().map(|column| column.kind).collect::<Vec<_>>(),
        [Kind::Text, Kind::Number, Kind::Date]
    );
    assert_eq!(table.columns[0].labels().codes, [1, 1, 2, 0]);
    assert_eq!(format!("{:?}", table.columns[1].numbers()), "[1234.5, 7.0, NaN, 2.5]");
    assert_eq!(table.columns[2].numbers()[..2], [45322.0, 45323.0]);
}
