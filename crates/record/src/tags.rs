//! One name for each tag, whatever a format calls it.

/// PGN's name, then those of DhtmlXQ, CBF and the header lines of pasted text.
const NAMES: &[(&str, &[&str])] = &[
    ("Title", &["name", "标题", "標題", "棋局标题"]),
    ("Event", &["contest", "赛事", "賽事", "比赛", "比賽", "比赛名称", "赛事名称"]),
    ("Site", &["place", "地点", "地點", "比赛地点"]),
    ("Date", &["日期", "时间", "時間", "比赛日期", "比赛时间"]),
    ("Round", &["轮次", "輪次", "比赛轮次"]),
    ("Red", &["white", "redname", "红方", "紅方", "红方名称", "红方姓名", "红方棋手"]),
    ("Black", &["blackname", "黑方", "黑方名称", "黑方姓名", "黑方棋手"]),
    ("Result", &["结果", "結果", "比赛结果", "棋局结果", "对局结果"]),
    ("RedTeam", &["红队", "紅隊", "红方单位", "红方团体"]),
    ("BlackTeam", &["黑队", "黑隊", "黑方单位", "黑方团体"]),
    ("RedRating", &["红等级分", "紅等級分"]),
    ("BlackRating", &["黑等级分", "黑等級分"]),
    ("RedTime", &["红方用时", "紅方用時"]),
    ("BlackTime", &["黑方用时", "黑方用時"]),
    ("TimeRule", &["时间规则", "時間規則", "用时规则"]),
    ("Group", &["组别", "組別"]),
    ("Table", &["台次", "臺次"]),
    ("ECCO", &[]),
    ("Opening", &["open", "开局", "開局", "布局", "开局类型"]),
    ("Variation", &["变例", "變例"]),
    ("Annotator", &["remark", "commentator", "解说", "解說", "评注", "評註", "讲评"]),
    ("Author", &["creator", "录入", "錄入", "作者"]),
    ("Referee", &["judge", "裁判", "裁判员", "裁判員"]),
    ("Recorder", &["record", "记录", "記錄", "记录员", "記錄員"]),
    ("Category", &["class", "分类", "分類"]),
    ("Source", &["from", "来源", "來源"]),
    ("EventType", &["contesttype", "赛事类型", "賽事類型"]),
    ("Type", &["棋谱类型", "棋譜類型", "棋局类型"]),
    ("GameType", &["recordkind", "对局种类", "對局種類"]),
    ("Termination", &["endtype", "resulttype", "结束方式", "結束方式"]),
    ("DateCreated", &["创建日期", "創建日期"]),
    ("DateModified", &["修改日期"]),
    ("FEN", &["局面", "初始局面"]),
    ("Format", &[]),
    ("Game", &[]),
];

/// Our name for a field of another format, if we know it.
pub fn known_name(name: &str) -> Option<&'static str> {
    let same = |other: &&str| other.eq_ignore_ascii_case(name);
    NAMES.iter().find(|(ours, others)| same(ours) || others.iter().any(same)).map(|names| names.0)
}

/// A PGN tag's name in its usual case. English names that we do not use stay, but for `White`.
pub fn pgn_name(name: &str) -> &str {
    let translate = !name.is_ascii() || name.eq_ignore_ascii_case("White");
    known_name(name).filter(|ours| translate || ours.eq_ignore_ascii_case(name)).unwrap_or(name)
}

/// Whether a tag describes the file, not the game. Readers consume these and writers make them.
pub fn is_structural(name: &str, value: &str) -> bool {
    ["FEN", "Format", "SetUp"].iter().any(|known| known.eq_ignore_ascii_case(name))
        || name.eq_ignore_ascii_case("Game") && value.eq_ignore_ascii_case("Chinese Chess")
}

/// In the order of XQF's and CBR's result byte.
pub const RESULTS: [&str; 4] = ["*", "1-0", "0-1", "1/2-1/2"];

/// The spellings of each of [`RESULTS`], a longer one before any that it starts with. DhtmlXQ is
/// written with the first.
pub const RESULT_WORDS: [&[&str]; 4] = [
    &["未知", "*"],
    &[
        "红胜",
        "1-0",
        "1:0",
        "紅勝",
        "红方胜",
        "紅方勝",
        "红先胜",
        "紅先勝",
        "黑负",
        "黑負",
        "黑方认输",
    ],
    &[
        "黑胜",
        "0-1",
        "0:1",
        "黑勝",
        "黑方胜",
        "黑方勝",
        "红先负",
        "紅先負",
        "红负",
        "紅負",
        "红方认输",
    ],
    &["和棋", "1/2-1/2", "1/2", "½-½", "0.5-0.5", "和局", "红先和", "紅先和"],
];

/// The result that a tag's value means.
pub fn result(value: &str) -> Option<&'static str> {
    let value = match value.trim() {
        "2-0" | "先胜" | "先勝" | "胜" | "勝" => "1-0",
        "0-2" | "先负" | "先負" | "负" | "負" => "0-1",
        "1-1" | "先和" | "和" => "1/2-1/2",
        other => other,
    };
    RESULT_WORDS.iter().position(|words| words.contains(&value)).map(|index| RESULTS[index])
}
