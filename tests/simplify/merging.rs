use smart_format::sheet::Grid;

use crate::{rule, rules, simplify};

#[track_caller]
fn check(before: &str, after: &str) {
    assert_eq!(simplify(Grid::default(), rules(before)).rules, rules(after));
}

#[track_caller]
fn stays(lines: &str) {
    check(lines, lines);
}

#[test]
fn two_thousand_pasted_fragments_become_one_rule() {
    let mut fragments: Vec<_> = (2..2002).map(|row| rule(&format!("B{row} | =$B{row}>5 | red"))).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut fragments);
    let answer = simplify(Grid::default(), fragments);
    assert_eq!(answer.rules, rules("B2:B2001 | =$B2>5 | red"));
    assert_eq!((answer.sources, answer.cut_short), (vec![(0..2000).collect()], false));
}

#[test]
fn sets_of_fragments_keep_their_order() {
    let set = |row| rules(&format!("A{row}:C{row} | =$B{row}>9 | red \n A{row}:C{row} | =$B{row}>5 | amber stop"));
    let answer = simplify(Grid::default(), (2..500).flat_map(set).collect());
    assert_eq!(answer.rules, rules("A2:C499 | =$B2>9 | red \n A2:C499 | =$B2>5 | amber stop"));
}

#[test]
fn fragments_merge_past_thousands_of_data_bars() {
    let set = |row| rules(&format!("B{row} | =B{row}>5 | red \n B{row} | | "));
    let answer = simplify(Grid::default(), (2..12_002).flat_map(set).collect());
    assert_eq!((answer.rules.len(), answer.cut_short), (12_001, false));
}

#[test]
fn a_long_list_of_values_becomes_one_rule() {
    let answer = simplify(Grid::default(), (0..50).map(|n| rule(&format!("B2:B9 | =B2=\"n{n}\" | red"))).collect());
    assert_eq!((answer.rules.len(), answer.cut_short), (1, false));
}

#[test]
fn merges_other_spellings_of_one_rule() {
    check(
        "B2:B4 | =B2>$E$1 | red \n B5 | =$B$5>$E$1 | RED \n B6:B7,B9 | =IF($B6>$E$1,TRUE) | red \n C2:C7 | =C2>$E$1 | red",
        "B2:C7,B9 | =B2>$E$1 | red",
    );
    check("B5:B9,B2:B4 | =B5>1 | red", "B2:B9 | =B2>1 | red");
    stays("B2:B4 | =$B$2>5 | red \n B5:B9 | =$B$5>5 | red");
}

#[test]
fn never_moves_a_rule_past_one_that_it_competes_with() {
    stays("B2 | =B2>5 | red \n B2:B3 | =C2>1 | blue \n B3 | =B3>5 | red");
    stays("B2 | =B2>5 | red \n B2:B3 | | \n B3 | =B3>5 | red");
    stays("B2 | =B2>5 | red \n B2:B3 | =C2>1 | bold stop \n B3 | =B3>5 | red");
    stays("B2 | =B2>5 | red \n nowhere | =C2>1 | bold \n B3 | =B3>5 | red");
    check(
        "B2 | =B2>5 | red \n B2:B3 | =C2>1 | bold \n B3 | =B3>5 | red",
        "B2:B3 | =B2>5 | red \n B2:B3 | =C2>1 | bold",
    );
    check(
        "B2 | =B2>5 | red \n B2:B3 | =B2<1 | blue \n B3 | =B3>5 | red",
        "B2:B3 | =B2>5 | red \n B2:B3 | =B2<1 | blue",
    );
    check("B2 | =B2>5 | red \n B3 | =C3>1 | blue \n B3 | =B3>5 | red", "B3 | =C3>1 | blue \n B2:B3 | =B2>5 | red");
}

#[test]
fn joins_alternatives_unless_an_error_in_one_would_hide_the_other() {
    check(
        "B2:B9 | =B2=\"a\" | red \n B2:B9 | =B2=\"b\" | red \n B2:B9 | =B2=\"c\" | red",
        "B2:B9 | =OR(B2=\"a\",B2=\"b\",B2=\"c\") | red",
    );
    stays("B2:B9 | =B2>5 | red \n B2:B9 | =C2>5 | red");
}

#[test]
fn drops_rules_that_others_make_dead() {
    check("B2:B9 | =B2>5 | red \n B3:B4 | =$B3>9 | blue", "B2:B9 | =B2>5 | red");
    check("B2:B9 | =B2>5 | bold stop \n B2:B9 | =B2>9 | blue", "B2:B9 | =B2>5 | bold stop");
    check("B3:B4 | =B3>9 | red \n B2:B9 | =B2>5 | red", "B2:B9 | =B2>5 | red");
    for hiding in ["B2:B9 | =B2>5 | red \n B2:B9 | =B2<=5 | green", "B2:B5 | =B2>1 | red \n B6:B9 | =B6>2 | green"] {
        check(&format!("{hiding} \n B2:B9 | =AND(B2>3,B2<8) | blue"), hiding);
    }
    let contains = |text, look| format!("B2:B9 | =ISNUMBER(SEARCH(\"{text}\",B2)) | {look}\n");
    check(&(contains("paid", "green") + &contains("Unpaid", "red")), &contains("paid", "green"));
    stays(&(contains("Unpaid", "red") + &contains("paid", "green")));
}

#[test]
fn keeps_rules_that_still_show_or_stop() {
    stays("B2:B9 | =B2>5 | red \n B2:B9 | =B2>9 | blue bold");
    stays("B2:B9 | =B2>5 | red \n B2:B10 | =B2>9 | blue");
    stays("B2:B9 | =B2>5 | red \n B2:B9 | =B2>9 | blue stop \n B2:B9 | =C2>1 | bold");
    stays("B2:B9 | =B2=\"\" | stop \n B2:B9 | =B2<5 | red");
    stays("B2:B9 | =B2>5 | \n B10 | =B10>5 | ");
}

#[test]
fn says_when_the_budget_ran_out() {
    let rivals = (0..3000).map(|n| rule(&format!("B2:B9 | =B2={n} | #{n:06}")));
    let answer = simplify(Grid::default(), rivals.collect());
    assert_eq!((answer.rules.len(), answer.cut_short), (3000, true));
}
