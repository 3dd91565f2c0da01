//! Positions as FEN and moves as ICCS, for serde. Reading checks them as parsing does.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Move, Position};

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text!(Position, Move);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_and_moves_come_back_and_an_illegal_position_does_not() {
        let mv: Move = "h2e2".parse().unwrap();
        let pair = (Position::default().after(mv), mv);
        let json = serde_json::to_string(&pair).unwrap();
        assert!(json.ends_with(r#" b - - 1 1","h2e2"]"#), "{json}");
        assert_eq!(serde_json::from_str::<(Position, Move)>(&json).unwrap(), pair);
        let facing = serde_json::from_str::<Position>(r#""4k4/9/9/9/9/9/9/9/9/4K4 w""#);
        assert!(facing.unwrap_err().to_string().contains("face"));
    }
}
