//! Numbers as inputs spell them.

use judge_model::LARGEST_NUMBER;

/// Only in its plain spelling, so `007` and `+1` are text.
pub fn integer(token: &str) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = token == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
    if !is_plain {
        return None;
    }
    token
        .parse()
        .ok()
        .filter(|it: &i128| it.unsigned_abs() <= LARGEST_NUMBER as u128)
}

pub const MOST_PLACES: u32 = 15;

/// The number in units of the given place, if it has no more places than that.
pub fn decimal(token: &str, places: u32) -> Option<i128> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let is_sound = (1..=20).contains(&digits.len()) && is_digits(digits) && is_digits(fraction);
    if !is_sound || fraction.len() > places as usize || token.ends_with('.') {
        return None;
    }
    format!("{whole}{fraction:0<width$}", width = places as usize)
        .parse()
        .ok()
}

pub fn places_of(token: &str) -> u32 {
    token.split_once('.').map_or(0, |(_, it)| it.len() as u32)
}

pub fn write_decimal(units: i128, places: u32) -> String {
    let scale = 10_u128.pow(places);
    let sign = if units < 0 { "-" } else { "" };
    let (whole, fraction) = (units.unsigned_abs() / scale, units.unsigned_abs() % scale);
    format!("{sign}{whole}.{fraction:0>width$}", width = places as usize)
}

/// Miller and Rabin's test, which with these bases is exact for 64 bits.
pub fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(number @ 2..) = u64::try_from(number) else {
        return false;
    };
    let number = u128::from(number);
    if let Some(&factor) = BASES.iter().find(|&&base| number % base == 0) {
        return number == factor;
    }

    let halvings = (number - 1).trailing_zeros();
    BASES.into_iter().all(|base| {
        let mut power = modular_power(base, (number - 1) >> halvings, number);
        let mut passes = power == 1;
        for _ in 0..halvings {
            passes |= power == number - 1;
            power = power * power % number;
        }
        passes
    })
}

fn modular_power(mut base: u128, mut exponent: u128, modulus: u128) -> u128 {
    let mut power = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % modulus;
        }
        base = base * base % modulus;
        exponent /= 2;
    }
    power
}
