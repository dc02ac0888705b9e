//! Tables for a spreadsheet.

use serde_json::Value;

use crate::support::error::printable;

pub fn table(header: &[&str], rows: impl Iterator<Item = Vec<Value>>) -> String {
    let mut csv = Vec::new();
    write(header, rows, &mut csv).expect("the rows are equally long, and memory is writable");
    String::from_utf8_lossy(&csv).into_owned()
}

fn write(
    header: &[&str],
    rows: impl Iterator<Item = Vec<Value>>,
    csv: &mut Vec<u8>,
) -> simd_csv::Result<()> {
    let mut writer = simd_csv::Writer::from_writer(csv);
    writer.write_record(header)?;
    for row in rows {
        writer.write_record_no_quoting(row.iter().map(cell))?;
    }
    Ok(writer.flush()?)
}

/// An apostrophe keeps a spreadsheet from running text as a formula. All text is quoted, which the
/// writer has no option for: a spreadsheet that splits at semicolons would find a formula in `a;=1`.
fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => {
            let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
            format!("\"{guard}{}\"", printable(text).replace('"', "\"\""))
        }
        Value::Null => String::new(),
        number => number.to_string(),
    }
}
