//! Makes an input by a few blind edits of another. Most are invalid, so a validator must follow.

use judge_shape::{Random, Spot, Text};

pub fn edit(samples: &[String], seed: u64) -> String {
    let random = &mut Random::new(seed);
    let mut text = Text::parse(&samples[random.below(samples.len())]);
    for _ in 0..=random.below(3) {
        let spots: Vec<Spot> = text.spots().collect();
        if spots.is_empty() {
            break;
        }
        let (spot, other) = (random.pick(&spots), random.pick(&spots));
        match random.below(10) {
            0 => drop(text.lines.remove(spot.line)),
            1 => text.lines.insert(spot.line, text.lines[spot.line].clone()),
            2 => text.lines.swap(spot.line, other.line),
            3 | 4 => text.set(spot, text.lines[other.line][other.index].clone()),
            _ => text.set(spot, changed_token(&text, spot, random)),
        }
    }
    text.render()
}

fn changed_token(text: &Text, spot: Spot, random: &mut Random) -> String {
    if let Some(value) = text.integer(spot) {
        let near = random.between(0, 2 * value.abs() + 2);
        let large = 10_i128.pow(random.below(19) as u32);
        let choices = [
            0,
            1,
            -value,
            value + 1,
            value - 1,
            value * 2,
            near,
            near,
            large,
        ];
        return random.pick(&choices).to_string();
    }
    let mut letters: Vec<char> = text.lines[spot.line][spot.index].chars().collect();
    let (at, letter) = (random.below(letters.len()), random.pick(&letters));
    match random.below(3) {
        0 if letters.len() > 1 => drop(letters.remove(at)),
        1 => letters.insert(at, letter),
        _ => letters[at] = letter,
    }
    letters.into_iter().collect()
}
