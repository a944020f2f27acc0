//! Reads the rows of an adjustments file.

use std::path::Path;

use judge_model::{Adjustment, Error, Message, Penalty, Result, message, text};

use crate::grade::table::{self, Row, Sheet, heading};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Student,
    Name,
    Problem,
    Score,
    Penalty,
    Comment,
    Unused,
}

const HEADINGS: [(Column, &[&str]); 7] = [
    (
        Column::Student,
        &["student", "id", "studentid", "学生", "学号", "考号"],
    ),
    (Column::Name, &["name", "fullname", "姓名"]),
    (Column::Problem, &["problem", "题目", "题号", "题名"]),
    (Column::Score, &["score", "得分", "分数", "成绩"]),
    (Column::Penalty, &["penalty", "扣分", "罚分"]),
    (
        Column::Comment,
        &["comment", "comments", "评语", "备注", "说明", "评论"],
    ),
    (Column::Unused, &["class", "no", "班级", "序号"]),
];
const POINT_WORDS: [&str; 4] = ["points", "point", "pt", "分"];

/// One row, whose student and problem are still as they were typed.
pub struct Stated {
    pub sheet: Option<String>,
    pub line: u64,
    pub student: String,
    pub adjustment: Adjustment,
}

pub fn read(path: &Path) -> Result<Vec<Stated>> {
    let sheets = table::read(path)?;
    let (mut stated, mut has_headings) = (Vec::new(), false);
    for sheet in &sheets {
        if let Some(index) = row_of_headings(&sheet.rows) {
            has_headings = true;
            stated.extend(
                of_sheet(sheet, index)
                    .map_err(|fault| Error::bad_file(path, sheet.locate(fault)))?,
            );
        }
    }
    if !has_headings {
        return Err(Error::bad_file(path, message!("AdjustFault-NoHeadings")));
    }
    Ok(stated)
}

fn column_called(cell: &str) -> Option<Column> {
    let heading = heading(cell);
    HEADINGS
        .iter()
        .find(|(_, known)| known.contains(&heading.as_str()))
        .map(|(column, _)| *column)
}

fn row_of_headings(rows: &[Row]) -> Option<usize> {
    let names_students =
        |cell: &String| matches!(column_called(cell), Some(Column::Student | Column::Name));
    rows.iter()
        .position(|row| row.cells.iter().any(names_students))
}

fn of_sheet(sheet: &Sheet, index_of_headings: usize) -> Result<Vec<Stated>, Message> {
    let headings = &sheet.rows[index_of_headings];
    let columns = Vec::from_iter(headings.cells.iter().map(|cell| column_called(cell)));
    // A title may repeat the headings, and so does a merged cell.
    let rows = sheet.rows[index_of_headings + 1..]
        .iter()
        .filter(|row| row.cells != headings.cells);
    let mut stated = Vec::new();
    for row in rows {
        let mut cells = row.cells.clone();
        // A comment that was typed without quotation marks may hold commas.
        if columns.last() == Some(&Some(Column::Comment)) && cells.len() > columns.len() {
            let comment = cells.split_off(columns.len() - 1).join(", ");
            cells.push(comment.trim_end_matches([',', ' ']).into());
        }
        let is_read = |at: usize| match columns.get(at).copied().flatten() {
            Some(Column::Student | Column::Name | Column::Unused) => true,
            Some(column) => !columns[..at].contains(&Some(column)),
            None => false,
        };
        if let Some(at) = (0..cells.len()).find(|at| !cells[*at].is_empty() && !is_read(*at)) {
            return Err(message!(
                "AdjustFault-UnknownColumn",
                line = row.line,
                column = at + 1,
                heading = text::visible(headings.cell(at))
            ));
        }
        let cell = |wanted: Column| {
            let mut own = cells
                .iter()
                .zip(&columns)
                .filter(|(_, column)| **column == Some(wanted));
            own.find(|(cell, _)| !cell.is_empty())
                .map(|(cell, _)| cell.as_str())
        };
        let at_line = |fault: Message| message!("AdjustFault-AtLine", line = row.line, fault);
        let adjustment = Adjustment {
            problem: cell(Column::Problem).map(String::from),
            score: cell(Column::Score)
                .map(score)
                .transpose()
                .map_err(at_line)?,
            penalty: cell(Column::Penalty)
                .map(|it| penalty(it, sheet))
                .transpose()
                .map_err(at_line)?,
            comment: cell(Column::Comment).unwrap_or_default().into(),
            outdated: false,
        };
        let student = cell(Column::Student).or(cell(Column::Name));
        let student = student
            .ok_or_else(|| at_line(message!("AdjustFault-NoStudent")))?
            .into();
        stated.push(Stated {
            sheet: sheet.name.clone(),
            line: row.line,
            student,
            adjustment,
        });
    }
    Ok(stated)
}

/// A decimal comma counts as a point, unless it may stand between thousands.
fn number(cell: &str) -> Option<f64> {
    let is_unclear = cell
        .split_once(',')
        .is_some_and(|(_, after)| after.len() > 2);
    let is_plain = cell
        .chars()
        .all(|it| it.is_ascii_digit() || ".,".contains(it));
    cell.replace(',', ".")
        .parse()
        .ok()
        .filter(|_| is_plain && !is_unclear)
}

fn points(cell: &str) -> Option<f64> {
    let bare = POINT_WORDS.iter().find_map(|word| cell.strip_suffix(word));
    number(bare.unwrap_or(cell).trim_end())
}

fn score(cell: &str) -> Result<f64, Message> {
    points(cell).ok_or_else(|| message!("AdjustFault-BadScore", typed = text::visible(cell)))
}

fn penalty(cell: &str, sheet: &Sheet) -> Result<Penalty, Message> {
    let typed = text::visible(cell);
    if sheet.hides_percent_signs && number(cell).is_some_and(|it| it > 0.0 && it <= 1.0) {
        return Err(message!("AdjustFault-MayBePercent", typed));
    }
    let penalty = match cell.strip_suffix(['%', '％']) {
        Some(percent) => number(percent.trim_end())
            .filter(|it| *it <= 100.0)
            .map(Penalty::Percent),
        None => points(cell).map(Penalty::Points),
    };
    penalty.ok_or_else(|| message!("AdjustFault-BadPenalty", typed))
}
