//! Endings by name, one or a set at a time.

use chuhe_tables::Material;

const SMALL: &str = "KRKAABB KNKAABB KPKAABB KCAKAABB KCABKAB KPPKAB KNPKAB KCPKAB \
                     KRKNA KRKCA KRKP KRKR KNKN KNKP KCKP";
const LARGE: &str = "KCAABBKAABB KNPKAABB KCPKAABB KPPKAABB KNNKAABB KCCKAABB KCNKAABB KRPKAABB \
                     KRKNAABB KRKCAABB KRKPAABB KRKRAABB KRCKR KRNKR KRPKRA KRPKRB KRKNN KRKCC KRKCN";

#[derive(Clone)]
pub struct Endings(pub Vec<Material>);

pub fn parse(name: &str) -> Result<Endings, String> {
    let names = match name.to_ascii_lowercase().as_str() {
        "small" => vec![SMALL],
        "large" => vec![SMALL, LARGE],
        _ => vec![name],
    };
    let each = names.iter().flat_map(|names| names.split(' ')).map(str::parse::<Material>);
    let endings = each.collect::<Result<Vec<_>, _>>();
    let endings = endings.map_err(|error| format!("{error}; or name the set small or large"))?;
    if !endings.iter().all(|ending| ending.needs_table()) {
        return Err(
            "without a chariot, cannon, horse or soldier it is a draw, and needs no table".into()
        );
    }
    if !endings.iter().all(|ending| ending.fits_table()) {
        let most = Material::MOST_ATTACKERS;
        return Err(format!("a table has at most {most} chariots, cannons, horses and soldiers"));
    }
    Ok(Endings(endings))
}
