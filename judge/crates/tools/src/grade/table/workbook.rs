//! The visible sheets of an Excel or LibreOffice file, with each cell as it is shown.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use judge_model::{MIB, Message, Size, message};

use super::{Row, Sheet, plain};

const LARGEST_UNPACKED: u64 = 64 * MIB;
const MOST_COLUMNS: u32 = 256;
/// Excel keeps 15 digits of a number, and zeros in place of the rest.
const LEAST_ROUNDED: f64 = 1e15;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;
/// By row and column.
type Cells = BTreeMap<(u32, u32), String>;

pub fn read(bytes: &[u8]) -> Result<Vec<Sheet>, Message> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes))
        .ok()
        .and_then(|it| it.decompressed_size());
    if unpacked.is_some_and(|size| size > LARGEST_UNPACKED.into()) {
        return Err(message!(
            "TableFault-TooLarge",
            most = Size(LARGEST_UNPACKED)
        ));
    }
    sheets_of(bytes).map_err(|_| message!("TableFault-Unreadable"))
}

fn sheets_of(bytes: &[u8]) -> Result<Vec<Sheet>, calamine::Error> {
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for listed in workbook.sheets_metadata().to_vec() {
        if listed.visible == SheetVisible::Visible && listed.typ == SheetType::WorkSheet {
            let mut cells = cells_of(&mut workbook, &listed.name)?;
            cells.retain(|(_, column), text| !text.is_empty() && *column < MOST_COLUMNS);
            sheets.push(Sheet {
                rows: rows_of(cells, &merged_in(&mut workbook, &listed.name)?),
                name: Some(listed.name),
                hides_percent_signs: !matches!(workbook, Sheets::Xlsx(_)),
            });
        }
    }
    sheets.retain(|it| !it.rows.is_empty());
    if let [only] = &mut sheets[..] {
        only.name = None;
    }
    Ok(sheets)
}

fn cells_of(workbook: &mut Workbook, sheet: &str) -> Result<Cells, calamine::Error> {
    let mut cells = Cells::new();
    let Sheets::Xlsx(workbook) = workbook else {
        let range = workbook.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            cells.insert((top + row as u32, left + column as u32), shown(value, ""));
        }
        return Ok(cells);
    };
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader
            .styles()
            .get(style)
            .and_then(|it| it.number_format.as_ref());
        let value = Data::from(cell.get_value().clone());
        cells.insert(
            cell.get_position(),
            shown(&value, format.map_or("", |it| &it.format_code)),
        );
    }
    Ok(cells)
}

fn merged_in(workbook: &mut Workbook, sheet: &str) -> Result<Vec<Dimensions>, calamine::Error> {
    Ok(match workbook {
        Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(sheet)?,
        _ => Vec::new(),
    })
}

fn shown(value: &Data, format: &str) -> String {
    match *value {
        Data::Float(number) if format.ends_with('%') => {
            format!("{}%", (number * 1e8).round() / 1e6)
        }
        Data::Float(number) if number >= LEAST_ROUNDED => format!("{number:.4E}"),
        // A format such as `0000` gives an id its leading zeros.
        Data::Float(number) if format.bytes().all(|it| it == b'0') => {
            format!("{number:0width$}", width = format.len())
        }
        // Such as 3/5, which Excel took for a date. As a number, it would be a count of days.
        Data::DateTime(_) => "#DATE".into(),
        _ => plain(&value.to_string()),
    }
}

/// A cell that is merged over several rows, such as a class, counts for each of them.
fn rows_of(cells: Cells, merged: &[Dimensions]) -> Vec<Row> {
    let mut rows = BTreeMap::<u32, Vec<String>>::new();
    let put = |row: &mut Vec<String>, column: u32, text: &str| {
        row.resize(row.len().max(column as usize + 1), String::new());
        row[column as usize] = text.into();
    };
    for (&(row, column), text) in &cells {
        put(rows.entry(row).or_default(), column, text);
    }
    for Dimensions { start, end } in merged.iter().filter(|it| it.start.0 < it.end.0) {
        if let Some(text) = cells.get(start) {
            rows.range_mut(start.0..=end.0)
                .for_each(|(_, row)| put(row, start.1, text));
        }
    }
    let row = |(index, cells)| Row {
        line: u64::from(index) + 1,
        cells,
    };
    rows.into_iter().map(row).collect()
}
