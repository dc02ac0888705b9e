//! Numbers and lists as they read in a sentence.

/// A value with at most two decimals and no trailing zeros.
pub(crate) fn number(value: f64) -> String {
    rounded(value, 2)
}

/// A value in an exercise, where rounding could change the answer. One of up to four digits is
/// written whole, and a small one keeps two digits that count.
pub(crate) fn precise(value: f64) -> String {
    let magnitude = if value.is_normal() { value.abs().log10().floor() as i32 } else { 0 };
    let decimals = (3 - magnitude).clamp(2, 12);
    let is_short = rounded(value, decimals) == rounded(value, decimals + 3);
    rounded(value, if is_short { decimals } else { (1 - magnitude).clamp(2, 12) })
}

fn rounded(value: f64, decimals: i32) -> String {
    if value.is_infinite() {
        return if value > 0.0 { "+∞" } else { "-∞" }.to_owned();
    }
    let scale = 10.0_f64.powi(decimals);
    // Adding zero turns a negative zero into a plain one.
    format!("{}", (value * scale).round() / scale + 0.0)
}

/// Writes values like [`number`], with as many more decimals as it takes to tell these apart.
pub(crate) fn apart(values: &[f64]) -> impl Fn(f64) -> String + use<> {
    let tells_apart = |&decimals: &i32| {
        let differs = |a: f64, b: f64| a == b || rounded(a, decimals) != rounded(b, decimals);
        values.iter().all(|&a| values.iter().all(|&b| differs(a, b)))
    };
    let decimals = (2..10).find(tells_apart).unwrap_or(10);
    move |value| rounded(value, decimals)
}

/// Reads a number as people type it: `2.5`, `2,5`, `7/3`, `25%` or `-inf`. `1,000` could be either of two.
pub(crate) fn typed_number(typed: &str) -> Option<f64> {
    let plain = typed.replace(' ', "").replace('−', "-").replace('∞', "inf").replace('%', "/100");
    if plain.split_once(',').is_some_and(|(whole, decimals)| whole != "0" && decimals.len() == 3) {
        return None;
    }
    let plain = plain.replace(',', ".");
    let (above, below) = plain.split_once('/').unwrap_or((&plain, "1"));
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|value| !value.is_nan())
}

/// A count with its thousands separated.
pub(crate) fn count(value: u64) -> String {
    indicatif::HumanCount(value).to_string()
}

/// "1 move", "2 moves".
pub(crate) fn plural(amount: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(amount as u64), if amount == 1 { "" } else { "s" })
}

/// The text with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a and b", "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    joined(items, "and")
}

/// "a", "a or b", "a, b or c".
pub(crate) fn either(items: impl IntoIterator<Item = impl ToString>) -> String {
    joined(items, "or")
}

fn joined(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// The first three of a long list: "a, b, c and 9 more".
pub(crate) fn short_list(items: &[impl ToString]) -> String {
    let rest = (items.len() > 3).then(|| format!("{} more", count(items.len() as u64 - 3)));
    list(
        items
            .iter()
            .take(3)
            .map(|item| crate::support::error::excerpt(&item.to_string()))
            .chain(rest),
    )
}

/// Rows of cells in aligned columns.
pub(crate) fn table(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| console::measure_text_width(&row[column])).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths);
        let padded = cells.map(|(cell, &width)| {
            console::pad_str(cell, width + 2, console::Alignment::Left, None)
        });
        padded.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A command to type, with each word quoted if a shell would take it for more than text.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "=,:./_-".contains(symbol);
    let quote = |word: &'a str| {
        if word.chars().all(is_plain) {
            word.into()
        } else {
            shlex::try_quote(word).unwrap_or_default()
        }
    };
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// A duration in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        // A browser's clock is coarse.
        0.0 => "under 1 ms".to_owned(),
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

/// A probability as it is written on an edge: `0.015`, or `1/3` where no few decimals would do.
pub(crate) fn odds(probability: f64) -> String {
    let is_whole = |times: &u32| {
        let product = probability * f64::from(*times);
        (product - product.round()).abs() < 1e-6
    };
    match (3..100).find(is_whole).filter(|_| !is_whole(&10_000)) {
        Some(below) => format!("{:.0}/{below}", probability * f64::from(below)),
        None => rounded(probability, 6),
    }
}

/// A probability as a percentage that never rounds to certainty.
pub(crate) fn percent(probability: f64) -> String {
    match probability * 100.0 {
        share if share > 1e-7 && share < 1.0 => "under 1%".to_owned(),
        share if share > 99.0 && share < 100.0 - 1e-7 => "over 99%".to_owned(),
        share => format!("{share:.0}%"),
    }
}
