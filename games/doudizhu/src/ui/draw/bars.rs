//! The lines round the table: header, counter, status, buttons and pop-ups.

use chuhe_terminal::{Button, popup};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};

use super::GOLD;
use crate::rules::{Card, MAX_BID, Phase, Play, Rank};
use crate::ui::text::{self, Notice};
use crate::ui::{Game, YOU};

const ALARM: Color = Color::Indexed(124);
const HURRY_SECONDS: u64 = 5;
/// The columns of text that a pop-up has room for.
const POPUP_LINE: usize = 72;

impl Game {
    pub(super) fn draw_header(&self, frame: &mut Frame, area: Rect) {
        let (language, table) = (self.settings.language, self.round.deal.table());
        let (bid, times, total) = (table.bid(), table.multiplier(), self.ledger.total());
        let (wins, deals) = (total.wins, total.deals);
        let title = language.pick("斗地主", "Dou Dizhu");
        let stake =
            language.pick(format!("叫分 {bid}  倍数 ×{times}"), format!("Bid {bid}  ×{times}"));
        let mut record = Line::from(
            language.pick(format!("{deals} 局 {wins} 胜"), format!("Won {wins} of {deals}")),
        );
        if self.ledger.trouble().is_some() {
            record.push_span(" ");
            record.push_span(language.pick(" 未保存 ", " not saved ").bg(ALARM));
        }
        frame.render_widget(title.fg(GOLD).bold(), area);
        frame.render_widget(Line::from(stake).centered(), area);
        frame.render_widget(record.right_aligned(), area);
    }

    pub(super) fn draw_counter(&self, frame: &mut Frame, area: Rect) {
        let (language, unseen) = (self.settings.language, self.round.deal.view(YOU).unseen());
        let widths = [7].into_iter().chain([3; 15]).map(Constraint::Length);
        let columns = Layout::horizontal(widths).flex(Flex::Center).split(area);
        frame.render_widget(language.pick("记牌器", "Unseen"), columns[0]);
        for (rank, &column) in Rank::all().rev().zip(&columns[1..]) {
            let (count, style) = match unseen.count(rank) {
                0 => ("·".to_owned(), Style::new().dim()),
                4 => ("4".to_owned(), Style::new().fg(GOLD).bold()),
                count => (count.to_string(), Style::new()),
            };
            let lines = vec![text::rank(rank, language).into(), Line::styled(count, style)];
            frame.render_widget(Text::from(lines).right_aligned(), column);
        }
    }

    pub(super) fn status(&self) -> Line<'static> {
        let language = self.settings.language;
        let mut line = Line::from(match (self.round.notice, self.round.phase()) {
            (Some(hint @ Notice::Hint { .. }), _) => hint.text(language).fg(GOLD),
            (Some(notice), _) => format!(" {} ", notice.text(language)).bg(ALARM),
            (None, Phase::Over(outcome)) => {
                let result = text::result(outcome, self.round.deal.table(), language);
                format!(" {result} ").fg(GOLD).bold().reversed()
            }
            (None, _) => self.prompt().into(),
        });
        if self.timer_on && self.round.to_act() == Some(YOU) {
            let left = self.turn_limit().saturating_sub(self.round.waited);
            let seconds = left.as_secs_f32().ceil() as u64;
            let clock = Span::from(format!(" {seconds} {} ", language.pick("秒", "s"))).bold();
            line.push_span(" ");
            line.push_span(if seconds <= HURRY_SECONDS {
                clock.bg(ALARM)
            } else {
                clock.reversed()
            });
        }
        line
    }

    fn prompt(&self) -> String {
        let (language, round) = (self.settings.language, &self.round);
        let say = |chinese: &str, english: &str| language.pick(chinese, english).to_owned();
        let raised = Play::new(Card::ranks(round.selection.cards()));
        match (round.to_act(), round.deal.table().lead(), raised) {
            (None, ..) if round.dealing => String::new(),
            (None, ..) => say("无人叫分，重新发牌。", "Nobody bid, so the cards are dealt again."),
            (Some(YOU), ..) if !self.may_select() => say("请叫分。", "Your bid."),
            (Some(YOU), ..) if self.must_pass() => {
                say("要不起。", "You have nothing that beats it.")
            }
            (Some(YOU), _, Ok(play)) => {
                say("已选：", "Selected: ") + &text::shape(play.shape(), language)
            }
            (Some(YOU), None, _) => say("请出牌。", "Your lead."),
            (Some(YOU), Some((by, lead)), _) => {
                let (by, lead) = (text::seat(by, language), text::shape(lead.shape(), language));
                language.pick(
                    format!("轮到你：{by}出了{lead}。"),
                    format!("Your turn: {by} played a {lead}."),
                )
            }
            (Some(_), Some((_, lead)), _) if lead.is_explosive() => {
                let name = text::shape(lead.shape(), language);
                language
                    .pick(format!("{name}！分数翻倍。"), format!("A {name}! The stake doubles."))
            }
            (Some(seat), ..) => {
                text::seat(seat, language).to_owned() + &say("思考中…", " is thinking…")
            }
        }
    }

    pub(super) fn draw_buttons(&mut self, frame: &mut Frame, actions: Rect, commands: Rect) {
        let language = self.settings.language;
        let key = |key, chinese, english| {
            Button::new(KeyCode::Char(key), language.pick(chinese, english))
        };
        let offered = self.action_buttons();
        self.actions.draw(frame, actions, &offered);
        let always = [
            key('n', "重开", "New"),
            Button::new(KeyCode::Char('d'), self.settings.level.name(language)),
            key('m', "计时", "Timer").enabled(self.timer_on),
            key('c', "记牌", "Count").enabled(self.counter_on),
            Button::new(KeyCode::Char('l'), language.next().name()),
            key('?', "帮助", "Help"),
            key('x', "退出", "Quit"),
        ];
        self.commands.draw(frame, commands, &always);
    }

    fn action_buttons(&self) -> Vec<Button> {
        let (language, table) = (self.settings.language, self.round.deal.table());
        let yours = self.round.to_act() == Some(YOU);
        let button = |key, chinese, english, allowed: bool| {
            Button::new(key, language.pick(chinese, english)).enabled(yours && allowed)
        };
        let hint = button(KeyCode::Char('h'), "提示", "Hint", true);
        match table.phase() {
            Phase::Over(_) => {
                vec![Button::new(KeyCode::Enter, language.pick("下一局", "Next deal"))]
            }
            Phase::Playing => vec![
                button(KeyCode::Enter, "出牌", "Play", !self.must_pass()),
                button(KeyCode::Char('p'), "不出", "Pass", table.lead().is_some()),
                hint,
            ],
            _ => {
                let bid = |bid: u8| {
                    let label = language.pick(format!("叫 {bid} 分"), format!("Bid {bid}"));
                    let key = KeyCode::Char((b'0' + bid).into());
                    Button::new(key, label).enabled(yours && bid > table.bid())
                };
                let pass = button(KeyCode::Char('p'), "不叫", "Pass", true);
                (1..=MAX_BID).map(bid).chain([pass, hint]).collect()
            }
        }
    }

    pub(super) fn draw_popups(&self, frame: &mut Frame) {
        let language = self.settings.language;
        if self.help_open {
            let seed = format!("{} {}", language.pick("种子   ", "Seed   "), self.settings.seed);
            popup(
                frame,
                language.pick("帮助", "Help"),
                format!("{}\n\n{seed}", text::help(language)),
            );
        }
        if let Some(trouble) = self.ledger.trouble().filter(|_| self.trouble_open) {
            let mut lines: Vec<_> =
                trouble.chain().flat_map(|cause| fold(&cause.to_string())).collect();
            lines.push(Line::default());
            lines.push(Line::from(language.pick(
                "文件保持原样，修复或移走之前不保存积分。按任意键继续。",
                "The file is left as it is. Mend or move it to save scores. Press a key.",
            )));
            popup(frame, language.pick("积分文件有问题", "Scores are not being saved"), lines);
        }
    }
}

/// Breaks text anywhere, as a path has no spaces to break at.
fn fold(text: &str) -> Vec<Line<'static>> {
    let characters: Vec<_> = text.chars().collect();
    let width = if text.is_ascii() { POPUP_LINE } else { POPUP_LINE / 2 };
    characters.chunks(width).map(|line| String::from_iter(line).into()).collect()
}
