//! The strings of `#inst` and `#uuid`.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
use uuid::Uuid;

/// What is left of a text.
struct Rest<'t>(&'t [u8]);

impl Rest<'_> {
    /// Takes `separator` and two digits.
    #[inline(always)]
    fn part(&mut self, separator: u8) -> Option<u32> {
        let &[first, tens @ b'0'..=b'9', ones @ b'0'..=b'9', ref rest @ ..] = self.0 else { return None };
        (first == separator).then(|| {
            self.0 = rest;
            u32::from((tens - b'0') * 10 + (ones - b'0'))
        })
    }
}

/// RFC 3339, of which any trailing parts before the offset can be left out. As in Clojure, it is cut to milliseconds.
pub fn inst(text: &str) -> Option<DateTime<Utc>> {
    let (local, offset) = match *text.as_bytes() {
        [ref local @ .., b'Z'] => (local, 0),
        [ref local @ .., sign @ (b'+' | b'-'), _, _, b':', _, _] => {
            let mut rest = Rest(&text.as_bytes()[local.len()..]);
            let minutes =
                rest.part(sign).filter(|&hours| hours < 24)? * 60 + rest.part(b':').filter(|&minutes| minutes < 60)?;
            (local, if sign == b'+' { i64::from(minutes) } else { -i64::from(minutes) })
        }
        _ => (text.as_bytes(), 0),
    };
    let number = |digits: &[u8]| digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0'));
    let (year, rest) = local.split_first_chunk::<4>().filter(|(year, _)| year.iter().all(u8::is_ascii_digit))?;
    let (mut rest, mut parts, mut milliseconds) = (Rest(rest), [1, 1, 0, 0, 0], 0);
    let is_whole = parts
        .iter_mut()
        .zip(*b"--T::")
        .all(|(part, separator)| rest.part(separator).map(|value| *part = value).is_some());
    match rest.0 {
        [] => {}
        [b'.', digits @ ..] if is_whole && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            milliseconds = number(&[0, 1, 2].map(|index| digits.get(index).copied().unwrap_or(b'0')));
        }
        _ => return None,
    }
    let [month, day, hour, minute, second] = parts;
    let leap = u32::from(minute == 59 && second == 60);
    let date = NaiveDate::from_ymd_opt(number(year) as i32, month, day)?;
    let time = date.and_hms_milli_opt(hour, minute, second - leap, milliseconds)?.and_utc();
    match i64::from(leap) - offset * 60 {
        0 => Some(time),
        seconds => time.checked_add_signed(TimeDelta::seconds(seconds)),
    }
}

/// Five groups of hexadecimal digits. As in Java, they need not have their usual lengths.
pub fn uuid(text: &str) -> Option<Uuid> {
    let loosely = || {
        let (mut groups, mut value) = (text.split('-'), 0);
        for bits in [32, 16, 16, 16, 48] {
            value = value << bits | i64::from_str_radix(groups.next()?, 16).ok()? as u128 & !(!0 << bits);
        }
        (groups.next().is_none() && text.len() <= 36).then(|| Uuid::from_u128(value))
    };
    Uuid::try_parse(text).ok().filter(|_| text.len() == 36).or_else(loosely)
}
