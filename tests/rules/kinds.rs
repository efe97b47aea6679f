//! Each kind of rule, learned from its first few cells.

use serde_json::json;

use crate::{check, common::grid, learn, marked};

/// A sheet from its header and rows, with the first `shown` wanted rows as examples.
fn sheet<T>(header: &str, rows: &[T], shown: usize, line: impl Fn(usize, &T) -> (String, bool)) -> String {
    let mut seen = 0;
    let lines = rows.iter().enumerate().map(|(index, row)| {
        let (cells, is_wanted) = line(index, row);
        seen += usize::from(is_wanted);
        format!(
            "\n{}{cells}",
            if !is_wanted {
                ""
            } else if seen <= shown {
                "*"
            } else {
                "."
            }
        )
    });
    lines.fold(header.to_owned(), |text, line| text + &line)
}

/// Well-mixed numbers below `size`, with no pattern to find.
fn scattered(count: usize, size: u32, seed: u64) -> Vec<i32> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u32(..size) as i32).collect()
}

fn date(days_from_today: i32) -> String {
    smart_format::sheet::Calendar::From1900
        .date(crate::TODAY + f64::from(days_from_today))
        .map(|date| date.to_string())
        .unwrap_or_default()
}

#[test]
fn a_value_from_one_cell() {
    let formula = check("Job|Crew\nFit|A\n*Haul|B\nFix|A\n.Haul|A\nFit|C\n.Haul|B\nFix|C\n.Haul|C", 0, "Job is Haul");
    assert_eq!(formula, r#"=$A2="Haul""#);
}

#[test]
fn one_of_two_values() {
    check(
        "Zone\n*East\n*West\nMid\n*West\nEastgate\n.East\nMid\n.West\nEastgate\nHarbour\n.East\nHarbour",
        0,
        "Zone is East or West",
    );
}

#[test]
fn a_prefix_with_an_exception() {
    let sheet = "Order\nBD1041\nAN7730-F\nGW2291-T\n*GW5518\nAN4410\nBD9902-T\n*GW3307\nGW8126-F\n.GW6045\nAN1183\n.GW77120\nBD5561";
    let formula = check(sheet, 0, "Order starts with GW and has no dash");
    assert_eq!(formula, r#"=AND(LEFT($A2,2)="GW",NOT(ISNUMBER(SEARCH("-",$A2))))"#);
    let answer = learn(marked(sheet, 0).0);
    assert_eq!(answer.suggestions[0].rules[0].text, r#"AND(TextStartsWith("GW"), NOT(TextContains("-")))"#);
}

#[test]
fn either_of_two_prefixes_with_an_exception() {
    let pick = |options: &[&'static str], seed| {
        scattered(1000, options.len() as u32, seed).into_iter().map(|n| options[n as usize]).collect::<Vec<_>>()
    };
    let (mut starts, mut ends) = (pick(&["AN", "BD", "GW"], 6), pick(&["", "", "-F", "-T"], 7));
    starts[..5].copy_from_slice(&["BD", "AN", "GW", "GW", "AN"]);
    ends[..5].copy_from_slice(&["", "-F", "-T", "", ""]);
    let line = |row: usize, number: &i32| {
        (format!("{}{}{}", starts[row], 10_000 + number, ends[row]), starts[row] != "BD" && ends[row] != "-T")
    };
    let (request, wanted) = marked(&sheet("Order", &scattered(1000, 80_000, 8), 3, line), 0);
    assert!(learn(request).suggestions.iter().any(|suggestion| suggestion.rules[0].rows == wanted));
}

#[test]
fn a_prefix_explains_codes_better_than_their_length() {
    let sheet = "Order\nGW40211-F\nAN73054\nGW18820-T\n*GW174115\n*GW113753\n*GW613425\nBD310442-F\n*GW728538\nAN550917\n.GW90216\nBD671203";
    check(sheet, 0, "Order starts with GW and has no dash");
}

#[test]
fn a_keyword() {
    let sheet = "Note\nCall back\n*Needs urgent repair\nAll fine\n*Leak, urgent, upstairs\nPaint wall\n.Urgent: no heat\nFit a lock\n.Very urgent";
    check(sheet, 0, "Note contains urgent");
}

#[test]
fn a_round_threshold() {
    let marks = [72.5, 49.37, 53.1, 18.0, 91.0, 44.2, 88.0, 77.0, 69.0, 95.0, 31.0, 83.0, 47.9, 98.0];
    let formula = check(&sheet("Mark", &marks, 3, |_, mark| (mark.to_string(), *mark < 50.0)), 0, "Mark is below 50");
    assert_eq!(formula, "=AND(ISNUMBER($A2),$A2<50)");
}

#[test]
fn a_range_of_numbers() {
    let rows = sheet("Weight", &scattered(80, 100, 1), 9, |_, n| (format!("{n}.5"), (40..60).contains(n)));
    check(&rows, 0, "Weight is at least 40 and is at most 60");
}

#[test]
fn formats_that_share_out_a_scale() {
    let answer = learn(marked("Change\n*-4.2\n+3.1\n+0.4\n*-0.7\n-12\n7.5\n-1.1\n22\n9\n-3", 0).0);
    let rows: Vec<_> = answer.suggestions[0].rules.iter().map(|rule| rule.rows.clone()).collect();
    assert_eq!(rows, [vec![1, 4, 5, 7, 10], vec![2, 3, 6, 8, 9]]);
}

#[test]
fn a_status_colours_a_name_or_the_whole_row() {
    let sheet = "Name|Status\nAnn|Paid\n*Bo|Late\nCy|Paid\nDi|Open\n*Ed|Late\nFay|Open\n.Gus|Late\nHal|Paid\n.Ida|Late";
    assert_eq!(check(sheet, 0, "Status is Late"), r#"=$B2="Late""#);
    let mut request = marked(sheet, 0).0;
    request["lastColumn"] = json!(1);
    let best = &learn(request).suggestions[0];
    assert_eq!((best.range.as_str(), best.rules[0].text.as_str()), ("A2:B10", r#"TextEquals(Status, "Late")"#));
}

#[test]
fn column_against_column() {
    let pairs: Vec<(i32, i32)> = scattered(30, 900, 2)
        .into_iter()
        .zip(scattered(30, 90, 3))
        .map(|(b, p)| (b + 100, (b + 100) * (p + 60) / 100))
        .collect();
    let with = |shown, holds: fn(i32, i32) -> bool| {
        sheet("Budget|Actual", &pairs, shown, |_, &(b, a)| (format!("{b}|{a}"), holds(b, a)))
    };
    check(&with(4, |budget, actual| actual > budget), 1, "Actual is above Budget");
    check(&with(6, |budget, actual| actual * 10 > budget * 12), 1, "Actual is above 120% of Budget");
}

#[test]
fn differing_by_more_than_rounding() {
    let sheet = "Book|Bank\n100|100.01\n*250|262.4\n810|810\n*55|51\n381.5|381.5\n730|729.99\n*415|409\n66|66.01\n*512|512.3\n.98|97.1\n340|340\n.77|91";
    check(sheet, 1, "The difference between Bank and Book is above 0.1");
}

#[test]
fn a_labelled_cell_is_referred_to() {
    let sheet = "Target|437\n|\nRep|Sales\nAnn|431\n*Bo|441\nCy|120\n*Di|880\nEd|402\n.Fay|515\nGus|436\n.Hal|438";
    assert!(check(sheet, 1, "Sales is above Target (B1)").contains("$B4>$B$1"));
}

#[test]
fn the_top_few_and_above_average() {
    let sales = [517, 536, 538, 512, 533, 549, 521, 514, 547, 519, 526, 529];
    check(&sheet("Sales", &sales, 2, |_, n| (n.to_string(), *n > 537)), 0, "Sales is in the top 3");
    let sizes = [1370, 1320, 1335, 1120, 1540, 1310, 1250, 1410, 1290, 1329];
    check(&sheet("Size", &sizes, 3, |_, n| (n.to_string(), *n > 1327)), 0, "Size is above the average");
}

#[test]
fn the_highest_in_its_row_or_group() {
    let bids = "A|B|C\n61|64|66\n*43|47|41\n88|85|82\n*72|77|70\n49|44|40\n51|53|58\n*81|89|85\n90|84|93\n.30|36|33";
    check(bids, 1, "B is the highest in its row");
    let teams = "Team|Score\nRed|70\n*Red|82\nRed|65\n*Blue|41\nBlue|33\nBlue|38\nGold|90\n*Gold|97\nGold|60\nJade|12\n.Jade|19\nJade|7";
    check(teams, 1, "Score is the highest for its Team");
}

#[test]
fn duplicates_and_repeats() {
    let with = |marks: [&str; 6]| {
        format!(
            "Email\n{}ann@x\nbo@x\n{}cy@x\ndi@x\n{}ann@x\ned@x\n{}cy@x\n{}fay@x\ngus@x\n{}fay@x",
            marks[0], marks[1], marks[2], marks[3], marks[4], marks[5]
        )
    };
    check(&with(["*", "*", "*", ".", ".", "."]), 0, "Email is a duplicate");
    check(&with(["", "", "*", "*", "", "."]), 0, "Email is a repeat of an earlier one");
    let pairs = "Who|Room\n*Ann|11\nAnn|24\nBo|11\n*Cy|37\n*Ann|11\nBo|37\nCy|24\n*Cy|37\n.Di|24\nDi|11\n.Di|24";
    check(pairs, 0, "Who with Room is a duplicate");
}

#[test]
fn missing_from_a_list_on_another_sheet() {
    let (mut request, wanted) = marked("Guest\nAnn\n*Bo\nCy\nDi\n*Ed\nFay\n.Gus\nHal", 0);
    request["grid"]["otherSheets"] = json!([{ "name": "Paid up", "grid": grid("Name\nHal\nAnn\nDi\nCy\nFay") }]);
    let best = &learn(request).suggestions[0];
    assert_eq!(best.rules[0].rows, wanted);
    assert!(best.rules[0].formula.contains("'Paid up'!$A$2:$A$6"), "{}", best.rules[0].formula);
}

#[test]
fn blanks_errors_ticks_and_text_among_numbers() {
    let with = |odd: [&str; 3]| {
        format!("Item|Qty\nNut|4\n*Bolt|{}\nPin|0\nCog|9\n*Rod|{}\nCap|2\n.Hub|{}\nPeg|5", odd[0], odd[1], odd[2])
    };
    check(&with(["", "", "' "]), 1, "Qty is blank");
    check(&with(["#N/A", "#DIV/0!", "#REF!"]), 1, "Qty is an error");
    check(&with(["tbc", "lost", "ask Jo"]), 1, "Qty is text");
    check("Task|Done\nMop|FALSE\n*Dust|TRUE\nIron|\n*Cook|TRUE\nShop|FALSE\n.Mend|TRUE", 0, "Done is TRUE");
}

#[test]
fn odd_numbers_and_long_text() {
    check(&sheet("Door", &scattered(30, 200, 4), 7, |_, n| (n.to_string(), n % 2 == 1)), 0, "Door is odd");
    let codes = "Code\nK7Q2M\n*ZX81\nP0L9A\nB3N5T\n*M4D2F7\nR8E1W\n*Y6\nC2V7H\n.J5S1\nU9G4D";
    let (request, wanted) = marked(codes, 0);
    assert_eq!(learn(request).suggestions[0].rules[0].rows, wanted);
}

#[test]
fn dates_against_today() {
    let days = [12, -1, 0, 25, -30, 3, -8, 8, 7, 40, -2, 1, 16, -19, 5];
    let with = |shown, holds: fn(i32) -> bool| sheet("Due", &days, shown, |_, &day| (date(day), holds(day)));
    assert_eq!(check(&with(3, |day| day < 0), 0, "Due is before today"), "=AND(ISNUMBER($A2),$A2<TODAY())");
    check(
        &with(3, |day| (0..=7).contains(&day)),
        0,
        "Due is no earlier than today and is no later than 7 days from today",
    );
    check(&with(8, |day| (-12..=18).contains(&day)), 0, "Due is this month");
}

#[test]
fn weekends_and_times_of_day() {
    let days: Vec<i32> = (100..125).collect();
    check(&sheet("Day", &days, 3, |_, &day| (date(day), (day + 2) % 7 > 4)), 0, "Day is on a weekend");
    let minutes = [530, 547, 538, 562, 540, 515, 541, 525, 580, 533];
    let (mut request, wanted) =
        marked(&sheet("In", &minutes, 3, |_, &m| ((f64::from(m) / 1440.0).to_string(), m > 540)), 0);
    request["grid"]["numberFormats"] = json!(vec![["h:mm"]; 11]);
    let best = &learn(request).suggestions[0];
    assert_eq!((best.sentence.as_str(), &best.rules[0].rows), ("In is after 09:00", &wanted));
}

#[test]
fn a_fall_from_the_row_before() {
    let prices = [20, 24, 22, 31, 38, 35, 44, 41, 52, 57, 55, 63];
    let rows = sheet("Price", &prices, 3, |row, price| (price.to_string(), row > 0 && *price < prices[row - 1]));
    check(&rows, 0, "Price is below the one in the row before");
}

#[test]
fn stripes_by_row_and_by_group() {
    let names = ["Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal", "Ida", "Jo"];
    check(
        &sheet("Name", &names, 3, |row, name| (name.to_string(), row % 2 == 1)),
        0,
        "The row is one of rows 2, 4, 6 and so on",
    );
    let groups = [0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9];
    let rows = sheet("Team", &groups, 9, |_, &group| (names[group].to_owned(), group % 2 == 1));
    check(&rows, 0, "The row is in every other Team group, from the second");
}

#[test]
fn a_rule_of_three_tests_comes_from_the_trees() {
    let cells: Vec<_> = scattered(90, 27, 5).into_iter().map(|n| [n % 3, n / 3 % 3, n / 9]).collect();
    let words = [["oak", "ash", "elm"], ["red", "tan", "sky"], ["box", "bag", "tin"]];
    let line = |_, cells: &[i32; 3]| {
        let text: Vec<_> = cells.iter().zip(words).map(|(&cell, words)| words[cell as usize]).collect();
        (text.join("|"), (cells[0] == 0 && cells[1] == 1) || cells[2] == 2)
    };
    let (request, wanted) = marked(&sheet("Wood|Dye|Pack", &cells, 30, line), 0);
    assert_eq!(learn(request).suggestions[0].rules[0].rows, wanted);
}
