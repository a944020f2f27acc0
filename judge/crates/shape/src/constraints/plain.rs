//! Brings a statement's text to one plain form, from LaTeX, Unicode, English or Chinese.
//!
//! In that form an index is `a[i]`, a set is `⟨0,1⟩`, and an ellipsis is `…`, or `⋮` where it stands for lines.

const COMMANDS: [(&[&str], &str); 22] = [
    (&["le", "leq", "leqq", "leqslant"], "≤"),
    (&["ge", "geq", "geqq", "geqslant"], "≥"),
    (&["lt"], "<"),
    (&["gt"], ">"),
    (&["ne", "neq"], "≠"),
    (&["in"], "∈"),
    (&["cdot", "times"], "*"),
    (&["dots", "cdots", "ldots", "dotsc"], "…"),
    (&["vdots"], "⋮"),
    (&["sum"], "∑"),
    (&["lvert", "rvert", "vert", "mid"], "|"),
    (&["lbrace", "{"], "⟨"),
    (&["rbrace", "}"], "⟩"),
    (&["min"], "min"),
    (&["max"], "max"),
    (&["frac", "dfrac"], "÷"),
    (&["_"], "_"),
    (&["%"], "%"),
    (&[" ", ",", ";", "\\", "quad", "thinspace"], " "),
    (&["left", "right", "displaystyle", "rm", "limits", "!"], ""),
    (
        &["text", "textrm", "mathrm", "mathit", "texttt", "mathtt"],
        "",
    ),
    (&["(", ")"], ""),
];

/// Each plain form, and what is replaced by it, in this order.
const SPELLINGS: [(&str, &[&str]); 17] = [
    ("≤", &["<=", "≦", "⩽"]),
    ("≥", &[">=", "≧", "⩾"]),
    ("≠", &["!="]),
    ("…", &["......", "...", "⋯", "……"]),
    ("*", &["·", "⋅", "×"]),
    ("-", &["−", "–"]),
    (",", &["，", "、"]),
    ("(", &["（"]),
    (")", &["）"]),
    (":", &["："]),
    (";", &["。", "；", "．", ". "]),
    ("\n", &[".\n", "\r\n"]),
    ("_i", &["ᵢ"]),
    ("_j", &["ⱼ"]),
    ("", &["$", "`", "~~~", "{,}", "\u{200b}"]),
    (" ", &["~", "\u{a0}", "\u{2009}", "\u{3000}", "\t"]),
    ("_", &[" _ ", " _", "_ "]),
];
/// These mean `≤` where a number or a name follows.
const AT_MOST: [&str; 9] = [
    "does not exceed",
    "doesn't exceed",
    "do not exceed",
    "will not exceed",
    "won't exceed",
    "is at most",
    "不会超过",
    "不超过",
    "不大于",
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn plain_form(text: &str) -> String {
    let mut text = without_commands(&text.to_lowercase());
    for (plain, spellings) in SPELLINGS {
        for spelling in spellings {
            text = text.replace(spelling, plain);
        }
    }
    for words in AT_MOST {
        let places = Vec::from_iter(
            text.rmatch_indices(words)
                .map(|(at, _)| at..at + words.len()),
        );
        for place in places {
            let next = text[place.end..].trim_start().chars();
            if next.take_while(char::is_ascii_alphabetic).count() < 2 {
                text.replace_range(place, "≤");
            }
        }
    }
    let text = with_plain_numbers(&text);
    let text = with_brackets(&mut text.chars().peekable(), 0);
    if text.contains('^') {
        text
    } else {
        with_lost_powers(&text)
    }
}

fn without_commands(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let word = after
            .find(|it: char| !it.is_ascii_alphabetic())
            .unwrap_or(after.len());
        let (name, tail) = after.split_at(word.max(after.chars().next().map_or(0, char::len_utf8)));
        plain += before;
        if name == "hspace" {
            rest = tail
                .split_once('}')
                .map_or(tail, |(_, after_width)| after_width);
            continue;
        }
        match COMMANDS.iter().find(|(names, _)| names.contains(&name)) {
            Some((_, sign)) => plain += sign,
            None => plain += &format!("\\{name}"),
        }
        rest = tail;
    }
    plain + rest
}

/// Without raised digits, and without what stands between thousands.
fn with_plain_numbers(text: &str) -> String {
    let letters = Vec::from_iter(text.replace("  ", " ").chars());
    let mut plain = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let before = letters.get(at.wrapping_sub(1)).copied().unwrap_or(' ');
        let digits_after = letters[at + 1..]
            .iter()
            .take(4)
            .take_while(|it| it.is_ascii_digit());
        let parts_thousands =
            [' ', ','].contains(&letter) && before.is_ascii_digit() && digits_after.count() == 3;
        if let Some(digit) = SUPERSCRIPTS.chars().position(|it| it == letter) {
            plain += if SUPERSCRIPTS.contains(before) {
                ""
            } else {
                "^"
            };
            plain += &digit.to_string();
        } else if !parts_thousands {
            plain.push(letter);
        }
    }
    plain
}

type Letters<'a> = std::iter::Peekable<std::str::Chars<'a>>;

/// Reads to the end of a group in braces.
fn with_brackets(letters: &mut Letters, depth: usize) -> String {
    const DEEPEST: usize = 20;
    let argument = |letters: &mut Letters| match letters.next_if_eq(&'{') {
        Some(_) => with_brackets(letters, depth + 1).replace(' ', ""),
        None => String::from_iter(std::iter::from_fn(|| {
            letters.next_if(char::is_ascii_alphanumeric)
        })),
    };
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        match letter {
            _ if depth > DEEPEST => text.push(letter),
            '}' if depth > 0 => break,
            '_' => text += &format!("[{}]", argument(letters)),
            '^' if letters.peek() == Some(&'{') => text += &format!("^({})", argument(letters)),
            '÷' => text += &format!("(({})/({}))", argument(letters), argument(letters)),
            '{' if text.trim_end().ends_with('∈') => {
                text += &format!("⟨{}⟩", with_brackets(letters, depth + 1))
            }
            '{' => text += &with_brackets(letters, depth + 1),
            _ => text.push(letter),
        }
    }
    text
}

/// Copying from a browser turns `10⁵` into `105`, which no statement has as a bound.
fn with_lost_powers(text: &str) -> String {
    let numbers = text
        .as_bytes()
        .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let restored = numbers.map(|piece| match piece {
        [b'1', b'0', power @ ..] if matches!(power, [b'4'..=b'9'] | [b'1', b'2' | b'5' | b'8']) => {
            [b"10^", power].concat()
        }
        _ => piece.to_vec(),
    });
    String::from_utf8_lossy(&Vec::from_iter(restored).concat()).into_owned()
}
