//! Excel files as class lists and adjustments, and `--xlsx`.

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{Format, Workbook};

use super::{GRADE, with_two_cases};
use crate::support::*;
use crate::verify::{ADD, MULTIPLY};

/// Text is in quotation marks.
fn rows_of(folder: &Folder, sheet: &str) -> Vec<String> {
    let mut workbook: Xlsx<_> = calamine::open_workbook(folder.path("marks.xlsx")).unwrap();
    assert!(workbook.worksheet_formula(sheet).unwrap().is_empty());
    let cell = |cell: &Data| match cell {
        Data::String(text) => format!("'{text}'"),
        other => other.to_string(),
    };
    let range = workbook.worksheet_range(sheet).unwrap();
    range
        .rows()
        .map(|row| Vec::from_iter(row.iter().map(cell)).join(","))
        .collect()
}

fn list_from_a_school() -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let (mut workbook, plain) = (Workbook::new(), &Format::new());
    workbook
        .add_worksheet()
        .write_row(0, 0, ["姓名", "电话"])?
        .write_row(1, 0, ["老师", "1"])?;
    workbook
        .add_worksheet()
        .merge_range(0, 0, 0, 2, "点名册", plain)?
        .write_row(1, 0, ["班级", "学号", "姓名"])?
        .merge_range(2, 0, 3, 0, "一班", plain)?
        .write_number_with_format(2, 1, 429, &Format::new().set_num_format("0000"))?
        .write(2, 2, "张三")?
        .write_row(3, 1, ["20230101000012345", "=1+1"])?;
    let side_by_side = workbook.add_worksheet().set_name("二班")?;
    side_by_side
        .write_row(0, 0, ["学号", "姓名", "学号", "姓名"])?
        .write_row(1, 0, ["2023003", "王五", "2023004", "赵六"])?;
    let last_year = workbook.add_worksheet().set_hidden(true);
    last_year
        .write_row(0, 0, ["学号", "姓名"])?
        .write_row(1, 0, ["2022001", "孙七"])?;
    workbook.save_to_buffer()
}

#[test]
fn a_schools_workbook_comes_back_with_scores_and_statistics() {
    let mut adjustments = Workbook::new();
    let sheet = adjustments
        .add_worksheet()
        .write_row(0, 0, ["学生", "扣分"])
        .unwrap();
    sheet
        .write_column(1, 0, ["张三", "王五"])
        .unwrap()
        .write(2, 1, 0.5)
        .unwrap();
    sheet
        .write_number_with_format(1, 1, 0.1, &Format::new().set_num_format_index(9))
        .unwrap();
    let folder = with_two_cases();
    folder
        .file("list.xlsx", list_from_a_school().unwrap())
        .file("adjust.xlsx", adjustments.save_to_buffer().unwrap())
        .file("class/0429/sum.sh", ADD)
        .file("class/20230101000012345/sum.sh", MULTIPLY)
        .file("class/2023003/sum.sh", ADD);
    let grade = format!("{GRADE} --roster list.xlsx --adjust adjust.xlsx --xlsx marks.xlsx");
    folder.run(&grade).exits(0);
    folder.run(&grade).exits(0);

    let expected = [
        "'id','name','class','sum','total','total as judged','rank','notes'",
        "'0429','张三','一班',100,90,100,2,'total: judged 100, penalty of 10%'",
        "'20230101000012345','=1+1','一班',50,50,50,3,",
        "'2023003','王五','二班',100,99.5,100,1,'total: judged 100, penalty of 0.5'",
        "'2023004','赵六','二班',,,,,'sum: no submission'",
    ];
    assert_eq!(rows_of(&folder, "Scores"), expected);
    let statistics = rows_of(&folder, "Statistics");
    for row in [
        "'Students without one',1,1",
        "'Mean',83.33,79.83",
        "'Median',100,90",
        "'Lowest',50,50",
        "'Students from 90% up to 100%',2,2",
    ] {
        assert!(statistics.contains(&row.into()), "{row} in {statistics:?}");
    }

    folder
        .run(&format!("{GRADE} --xlsx list.xlsx"))
        .exits(2)
        .says("did not write this file");
    folder
        .run(&format!("{GRADE} --roster marks.xlsx --xlsx marks.xlsx"))
        .exits(2);
    folder
        .file("marks.xlsx", list_from_a_school().unwrap())
        .run(&grade)
        .exits(2)
        .says("someone has changed");
}

#[test]
fn the_old_format_of_excel_is_read() {
    let folder = with_two_cases();
    folder
        .file("list.xls", include_bytes!("roster.xls"))
        .file("class/李四/sum.sh", ADD);
    folder
        .run(&format!(
            "{GRADE} --roster list.xls --xlsx marks.xlsx --locale zh"
        ))
        .exits(0);
    assert_eq!(
        rows_of(&folder, "成绩")[1..],
        [
            "'2023001','张三','一班',,,,'sum：未提交'",
            "'0429','李四','一班',100,100,1,"
        ]
    );
}

#[test]
fn without_a_list_the_files_give_ids_names_and_rooms() {
    let folder = with_two_cases();
    folder
        .file("class/room1/007_张三/sum.sh", ADD)
        .file("class/room2/Ann Lee/sum.sh", ADD);
    folder.run(&format!("{GRADE} --xlsx marks.xlsx")).exits(0);
    assert_eq!(
        rows_of(&folder, "Scores")[1..],
        [
            "'007','张三','room1',100,100,1,",
            ",'Ann Lee','room2',100,100,1,"
        ]
    );
}

#[test]
fn an_id_that_excel_has_rounded_is_refused() {
    let mut list = Workbook::new();
    list.add_worksheet()
        .write_row(0, 0, ["id", "name"])
        .unwrap()
        .write(1, 0, 20230101000012345_f64)
        .unwrap();
    let folder = with_two_cases();
    folder
        .file("list.xlsx", list.save_to_buffer().unwrap())
        .file("class/7/sum.sh", ADD);
    folder
        .run(&format!("{GRADE} --roster list.xlsx"))
        .exits(2)
        .says("line 2: the spreadsheet has rounded");
}
