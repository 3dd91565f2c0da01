//! Telling a text's encoding, which no xiangqi format declares.

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use once_cell::sync::Lazy;

use crate::notation::count_chinese_moves;

/// UTF-8's byte-order mark.
pub const BOM: &[u8] = "\u{FEFF}".as_bytes();
/// No wrong decoding spells this many moves by chance.
const CONVINCING_MOVES: usize = 2;
/// Non-ASCII characters that are weighed.
const SAMPLE: usize = 400;
/// Words of event names and notes, and common surnames, in both scripts.
const TELLING: &str = "象棋红紅黑胜勝负負和局先赛賽杯盃全国國个個人团團体體联聯第届屆轮輪年月日队隊省市\
    车車马馬炮兵卒将將帅帥士仕相中残殘杀殺开開变變着著法实實战戰对對大师師的是不一了有方\
    王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫胡朱林何郭郑鄭谢謝许許吕呂蒋蔣洪柳台臺北京上海广廣东東港";

/// How usual each character below U+A000 is: both standards list the common ones first.
static USUALNESS: Lazy<Vec<i8>> = Lazy::new(|| {
    let mut table = vec![-3; 0xA000];
    table[0x4E00..].fill(0);
    let blocks = [(GB18030, 0xB0..=0xD7, 0xA1), (BIG5, 0xA4..=0xC5, 0x40)];
    for (encoding, leads, first_trail) in blocks {
        let trails = (first_trail..=0xFE).filter(|trail| !(0x7F..=0xA0).contains(trail));
        let pairs = leads.flat_map(|lead| trails.clone().flat_map(move |trail| [lead, trail]));
        for c in encoding.decode_without_bom_handling(&pairs.collect::<Vec<u8>>()).0.chars() {
            table.get_mut(c as usize).into_iter().for_each(|weight| *weight = 3);
        }
    }
    TELLING.chars().for_each(|c| table[c as usize] = 6);
    table
});

/// UTF-16 by its byte-order mark, or else by the zero halves of its ASCII characters or its moves.
pub fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let head = &head[..head.len().min(4096)];
    let ascii_units = |zero: usize| {
        head.chunks_exact(2).filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count()
    };
    [(UTF_16LE, 1), (UTF_16BE, 0)].into_iter().find_map(|(encoding, zero)| {
        let has_moves = || count_chinese_moves(&encoding.decode(head).0, 1) > 0;
        (ascii_units(zero) * 4 > head.len() || head.contains(&0) && has_moves()).then_some(encoding)
    })
}

/// Decodes the pieces of one file. Each is judged apart, since collections are often files of
/// several origins joined together, but a doubtful one follows the piece before.
#[derive(Default)]
pub struct Guesser {
    last: Option<&'static Encoding>,
}

impl Guesser {
    pub fn expecting(encoding: &'static Encoding) -> Self {
        Self { last: Some(encoding) }
    }

    pub fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.guess(bytes).decode_without_bom_handling(bytes).0
    }

    pub fn guess(&mut self, bytes: &[u8]) -> &'static Encoding {
        if bytes.is_ascii() {
            return UTF_8;
        }
        // A few GBK characters can pass for UTF-8's two-byte letters, but hardly for longer ones.
        let is_utf8 = str::from_utf8(bytes).is_ok_and(|text| {
            self.last == Some(UTF_8) || text.chars().any(|c| c.len_utf8() > 2) || is_latin(text)
        });
        let encoding = if is_utf8 { UTF_8 } else { self.likeliest(bytes) };
        self.last.insert(encoding)
    }

    fn likeliest(&self, bytes: &[u8]) -> &'static Encoding {
        let others = [GB18030, BIG5, UTF_8, WINDOWS_1252].into_iter();
        let mut best = (i32::MIN, GB18030);
        for encoding in self.last.into_iter().chain(others.filter(|&e| Some(e) != self.last)) {
            let text = encoding.decode_without_bom_handling(bytes).0;
            let moves = count_chinese_moves(&text, CONVINCING_MOVES);
            if moves == CONVINCING_MOVES {
                return encoding;
            }
            let habit = if Some(encoding) == self.last { 5 } else { 0 };
            let score = plausibility(&text, encoding) + 20 * moves as i32 + habit;
            if score > best.0 {
                best = (score, encoding);
            }
        }
        best.1
    }
}

/// Keeps line feeds and tabs. Other controls would make a written file look binary.
pub fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
}

/// Whether some accented letter stands beside a plain one, as in European and Vietnamese names.
fn is_latin(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(one, next)| one.is_ascii_alphabetic() && ('À'..='ư').contains(&next))
}

fn plausibility(text: &str, encoding: &'static Encoding) -> i32 {
    let weigh = |(before, c): (char, char)| match c {
        char::REPLACEMENT_CHARACTER => -8,
        'À'..='ÿ' if before.is_ascii_alphabetic() => 4,
        '\u{3000}'..='】' | '！'..='～' | '‘'..='…' if encoding != WINDOWS_1252 => 3,
        'А'..='я' if encoding == UTF_8 && ('А'..='я').contains(&before) => 6,
        _ => USUALNESS.get(c as usize).map_or(-3, |&weight| weight.into()),
    };
    let pairs = [' '].into_iter().chain(text.chars()).zip(text.chars());
    pairs.filter(|(_, c)| !c.is_ascii()).take(SAMPLE).map(weigh).sum()
}
