use super::*;

const SAMPLE: &str = include_str!("../../../../../tests/samples/play/v1.json");

#[test]
fn version_one_is_still_read() {
    let now = Instant::now();
    let mut bench = Bench { session: Session::restore(SAMPLE, 0, now).unwrap(), now };
    assert_eq!(bench.session.settings().seats, [Seat::Person, ENGINE]);
    assert_eq!((bench.move_text().as_str(), bench.seconds()), ("1. h2e2 h9g7 *", [290, 301]));
    bench.apply(Intent::Redo);
    assert_eq!(bench.session.last_move(), Some(mv("h0g2")));
}

#[test]
fn a_damaged_or_newer_game_is_refused() {
    let restore = |text: &str| Session::restore(text, 0, Instant::now()).map(drop);
    assert_eq!(restore(r#"{"version":2}"#), Err(StoredError::Version(2)));
    for (sound, damaged) in
        [(r#""node":2"#, r#""node":9"#), ("[null,3]", "[null,21]"), ("h9g7", "h9h7"), ("}", "")]
    {
        let refusal = restore(&SAMPLE.replace(sound, damaged));
        assert!(matches!(refusal, Err(StoredError::Damaged(_))), "{damaged}");
    }
    assert_eq!(restore(&SAMPLE.replace("290000", &u64::MAX.to_string())), Ok(()));
}
