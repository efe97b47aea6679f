use smart_format::sheet::{
    Calendar, NumberFormat, Value,
    spelling::{Choice, DateOrder, DecimalMark, Spelling, read_date, read_number},
};

#[test]
fn serial_numbers_keep_excels_leap_day_of_1900() {
    let shown = |calendar: Calendar, serial| calendar.date(serial).map(|date| date.to_string());
    for (serial, date) in
        [(1.0, "1900-01-01"), (59.0, "1900-02-28"), (60.0, "1900-02-29"), (61.0, "1900-03-01"), (36526.5, "2000-01-01")]
    {
        assert_eq!(shown(Calendar::From1900, serial).as_deref(), Some(date));
    }
    assert_eq!(shown(Calendar::From1900, -1.0), None);
    assert_eq!(Calendar::From1900.serial(1900, 2, 28), Some(59.0));
    assert_eq!(Calendar::From1900.serial(1999, 13, 1), Some(36526.0));
    assert_eq!(Calendar::From1904.serial(2000, 1, 1), Some(35064.0));
    assert_eq!([Calendar::From1900.weekday(36526.0), Calendar::From1904.weekday(35064.0)], [Some(6); 2]);
}

#[test]
fn numbers_show_in_general_format() {
    let shown = [3.0, 0.1 + 0.2, -1.5e-12, 2e25].map(|number| Value::from(number).to_string());
    assert_eq!(shown, ["3", "0.3", "-1.5E-12", "2E+25"]);
}

#[test]
fn format_codes_tell_dates_and_precision() {
    let read = |code| {
        let format = NumberFormat::parse(code);
        (format.date, format.time, format.decimals)
    };
    assert_eq!(read("[$-409]mmm-yy"), (true, false, None));
    assert_eq!(read("[h]:mm"), (false, true, None));
    assert_eq!(read("0.0%"), (false, false, Some(3)));
    assert_eq!(read(r#"[Red]#,##0.00 "days";-0"#), (false, false, Some(2)));
    assert_eq!(read("General"), (false, false, None));
}

#[test]
fn text_spells_numbers_but_codes_stay_text() {
    for (text, number) in
        [(" 1,234.50 ", 1234.5), ("-$12", -12.0), ("(7)", -7.0), ("12.5%", 0.125), (".5", 0.5), ("1E+3", 1000.0)]
    {
        assert_eq!(read_number(text, DecimalMark::Point), Some(number), "{text}");
    }
    for text in ["00123", "12E3", "1,23", "1.", "-", "$", "inf", "1234567890123456", "+441234"] {
        assert_eq!(read_number(text, DecimalMark::Point), None, "{text}");
    }
}

#[test]
fn text_spells_dates_in_many_ways() {
    let read = |text| read_date(text, DateOrder::DayFirst, Calendar::From1900);
    for text in ["2024-03-01", "1/3/24", "01.03.2024", "1 March 2024", "Mar 1, 2024", "1-Mar-24"] {
        assert_eq!(read(text), Some(45352.0), "{text}");
    }
    assert_eq!(read("2024-03-01T06:00:00"), Some(45352.25));
    assert_eq!([read("30/02/2024"), read("1.2.10"), read("10 11 12")], [None; 3]);
}

#[test]
fn a_column_settles_what_one_cell_cannot() {
    let of = |texts: &[&str]| Spelling::of(texts.iter().copied());
    assert_eq!(of(&["01/02/2024", "01/13/2024"]).order, Choice::Settled(DateOrder::MonthFirst));
    assert_eq!(of(&["01/02/2024"]).order, Choice::Ambiguous);
    assert_eq!(of(&["01/02/2024"]).date("01/02/2024", Calendar::From1900), None);
    assert_eq!(of(&["1.234", "2,5"]).decimal, Choice::Settled(DecimalMark::Comma));
}
