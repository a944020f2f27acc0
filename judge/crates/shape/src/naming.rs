//! Names the fields of an inferred shape as a statement would.

use judge_model::{Domain, FieldId, Repeat, Shape, ShapeItem};

const SIZES: &[&str] = &["n", "m", "q", "k"];
const LISTS: &[&str] = &["a", "b", "c", "d"];
const TEXTS: &[&str] = &["s", "t", "w"];
const INDEXES: &[&str] = &["i", "j", "k"];
const VALUES: &[&str] = &["x", "y", "z", "w"];

pub fn name_fields(shape: &mut Shape) {
    let items = shape.items.clone();
    name_items(shape, &items, None, Vec::new());
}

fn name_items(
    shape: &mut Shape,
    items: &[ShapeItem],
    rows: Option<&Repeat>,
    mut taken: Vec<String>,
) {
    for item in items {
        match item {
            ShapeItem::Repeat(repeat) => {
                name_items(shape, &repeat.body, Some(repeat), taken.clone())
            }
            ShapeItem::Line(kinds) => {
                let outside = taken.len();
                for fields in kinds {
                    taken.truncate(outside);
                    for &id in fields {
                        let name = free_name(names_for(shape, id, fields, rows), &taken);
                        taken.push(name.clone());
                        shape.fields[id].name = name;
                    }
                }
            }
        }
    }
    for field in &mut shape.fields {
        if field.fixed_word().is_some() {
            field.name.clear();
        }
    }
}

fn names_for(
    shape: &Shape,
    id: FieldId,
    line: &[FieldId],
    rows: Option<&Repeat>,
) -> &'static [&'static str] {
    let field = &shape.fields[id];
    let is_edge = rows
        .is_some_and(|it| it.graph.is_some() && it.ends().is_some_and(|ends| ends.contains(&id)));
    let starts_range = |other: &FieldId| {
        shape.fields[*other]
            .integers()
            .is_some_and(|it| it.low.uses(id))
    };
    let counts_tests = |repeat: &&Repeat| repeat.count.uses(id) && repeat.body.len() > 1;
    match &field.domain {
        _ if field.fixed_word().is_some() => &["kind"],
        _ if field.length.is_some() => LISTS,
        Domain::Text { .. } | Domain::Words(_) => TEXTS,
        _ if is_edge => &["u", "v"],
        _ if shape.repeats().iter().any(counts_tests) => &["t"],
        _ if shape.is_size(id) => SIZES,
        _ if line.iter().any(starts_range) => &["l"],
        Domain::Integers(span) if span.low.number().is_none() => &["r"],
        Domain::Integers(span) if span.high.number().is_none() => INDEXES,
        _ => VALUES,
    }
}

fn free_name(names: &[&str], taken: &[String]) -> String {
    let numbered = (2..).map(|number| format!("{}{number}", names[0]));
    let mut all = names.iter().map(|name| name.to_string()).chain(numbered);
    all.find(|name| !taken.contains(name)).unwrap_or_default()
}
