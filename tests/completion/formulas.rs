//! Hidden and live formulas, forwards and backwards.

use serde_json::json;

use crate::{SORBETS, check, common::grid, dice, firsts, firsts_of, number, table};

fn orders(last: &str) -> String {
    let mut roll = dice(1);
    let sheet = table("Price | Qty | Cost", 15, |_| {
        let (price, quantity) = (f64::from(roll(4000) + 100) / 100.0, roll(20) + 2);
        format!("{price} | {quantity} | {:.2}", price * f64::from(quantity))
    });
    format!("{sheet}\n{last}")
}

#[test]
fn a_result_comes_with_its_formula() {
    let cost = check(&orders("2.5 | 7 | ?"), &["17.5"]).remove(0);
    assert_eq!(cost.formula.as_deref(), Some("=A17*B17"));
    assert!(cost.probability > 0.9 && cost.reason.contains("Cost = Price"), "{cost:?}");
}

#[test]
fn an_input_is_worked_back_and_gets_no_formula() {
    for (last, expected) in [("? | 7 | 93.45", "13.35"), ("13.35 | ? | 93.45", "7")] {
        let input = check(&orders(last), &[expected]).remove(0);
        assert!(input.formula.is_none() && input.probability > 0.9, "{input:?}");
    }
}

#[test]
fn nine_cells_are_completed_so_that_the_totals_add_up() {
    let firsts = firsts(SORBETS);
    for (row, (cells, known)) in firsts.chunks(3).zip([810.0, 890.0, 520.0]).enumerate() {
        let [august, total, profit] = cells else { unreachable!() };
        assert_eq!(number(total), known + number(august));
        assert_eq!(total.formula, Some(format!("=SUM(C{0}:E{0})", row + 7)));
        assert_eq!(total.interval, august.interval.map(|ends| ends.map(|end| end + known)), "an estimate stays one");
        assert!(august.interval.is_some() && august.formula.is_none(), "{august:?}");
        assert!(["YES", "NO"].contains(&profit.display.as_str()) && profit.probability < 0.9, "{profit:?}");
    }
}

#[test]
fn two_missing_months_share_what_the_total_leaves() {
    let firsts = firsts(&SORBETS.replace("| 440 | 370 | ?   | ?     | ?", "| 440 | ? | ? | 1200 | NO"));
    assert_eq!(number(&firsts[0]) + number(&firsts[1]), 760.0);
    assert!(firsts[..2].iter().all(|month| month.interval.is_some() && month.formula.is_none()), "{firsts:?}");
}

#[test]
fn a_total_row_and_its_inputs_fill_each_other() {
    let sheet = "
        Region | Jan | Feb | Mar | Apr
        North  | 17  | 52  | 93  | 41
        South  | 28  | ?   | 11  | 67
        East   | 35  | 74  | 26  | 19
        West   | 49  | 83  | 38  | 72
        Total  | 129 | 270 | 168 | ?";
    assert_eq!(check(sheet, &["61", "199"])[1].formula.as_deref(), Some("=SUM(E2:E5)"));
}

#[test]
fn a_running_balance_is_filled_row_after_row() {
    let (mut roll, mut balance, mut expected) = (dice(2), 0, Vec::new());
    let sheet = table("Paid | Balance", 20, |row| {
        let paid = 1 + roll(500);
        balance += paid;
        expected.extend((row >= 12).then(|| balance.to_string()));
        format!("{paid} | {}", if row < 12 { balance.to_string() } else { "?".to_owned() })
    });
    check(&sheet, &expected.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn a_live_total_that_sums_an_empty_month_does_not_make_it_zero() {
    let sheet = SORBETS.lines().take(8).collect::<Vec<_>>().join("\n").replace("| ?   | ?     | ?", "| ? | 810 | NO");
    let mut sheet = grid(&sheet);
    let live = (1..7).map(|row| json!({ "row": row, "column": 5, "formula": format!("=SUM(C{0}:E{0})", row + 1) }));
    sheet["formulas"] = live.collect();
    let august = firsts_of(sheet).remove(0);
    assert!(number(&august) > 100.0 && august.interval.is_some() && august.formula.is_none(), "{august:?}");
}

#[test]
fn a_live_formula_is_filled_down_however_odd_it_is() {
    let odd = |size: u32| (size * size + 7) % 13 * (size + 1);
    let sizes = [4, 9, 15, 22, 31];
    let mut sheet =
        grid(&format!("{}\n40 | ?", table("Size | Code", 5, |row| format!("{} | {}", sizes[row], odd(sizes[row])))));
    let formula = |row: usize| format!("=MOD(A{0}^2+7,13)*(A{0}+1)", row + 1);
    sheet["formulas"] = (1..6).map(|row| json!({ "row": row, "column": 1, "formula": formula(row) })).collect();
    let code = firsts_of(sheet).remove(0);
    assert_eq!((number(&code), code.formula), (odd(40).into(), Some(formula(6))));
}

#[test]
fn a_long_running_balance_stays_sure_to_its_end() {
    let (mut roll, mut balance) = (dice(3), 0);
    let sheet = table("Paid | Balance", 400, |row| {
        let paid = 1 + roll(500);
        balance += paid;
        format!("{paid} | {}", if row < 80 { balance.to_string() } else { "?".to_owned() })
    });
    let last = firsts(&sheet).pop().unwrap();
    assert!(number(&last) == f64::from(balance) && last.probability > 0.9, "{last:?}");
}

#[test]
fn a_day_is_not_worked_back_from_its_name() {
    let (names, mut roll) = (["Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday"], dice(4));
    let sheet = table("Date | Day", 30, |_| {
        let day = roll(31) as usize;
        format!("2024-03-{:02} | {}", day + 1, names[day % 7])
    });
    let date = firsts(&format!("{sheet}\n? | Friday")).remove(0);
    assert!(date.display.starts_with("2024-03-") && date.probability < 0.9, "{date:?}");
}
