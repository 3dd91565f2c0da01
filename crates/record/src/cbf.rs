//! CBF, CCBridge's XML.

use html_escape::decode_html_entities;
use quick_xml::events::{BytesStart, Event};

use super::draft::Draft;
use super::error::Defect;
use super::{NodeId, dhtmlxq, tags};

pub const ROOT: &str = "<ChineseChessRecord";

struct Parser {
    draft: Draft,
    last: NodeId,
    /// Of the innermost element.
    text: String,
    in_head: bool,
    /// The nodes that the next moves follow, the next one's last. Moves come in XQF's order.
    awaiting_child: Vec<NodeId>,
}

pub fn read(xml: &str) -> Result<Draft, Defect> {
    let (text, in_head, awaiting_child) = (String::new(), false, vec![NodeId::ROOT]);
    let mut parser =
        Parser { draft: Draft::new(), last: NodeId::ROOT, text, in_head, awaiting_child };
    let mut events = quick_xml::Reader::from_str(xml);
    events.config_mut().expand_empty_elements = true;
    events.config_mut().allow_dangling_amp = true;
    loop {
        match events.read_event().map_err(bad_xml)? {
            Event::Start(element) => parser.open(&element)?,
            Event::End(element) => {
                match String::from_utf8_lossy(element.name().as_ref()).as_ref() {
                    // The last line need not say that it ends.
                    "ChineseChessRecord"
                        if parser.awaiting_child.iter().any(|&it| it != parser.last) =>
                    {
                        return Err(Defect::malformed("a variation is announced, and missing"));
                    }
                    "ChineseChessRecord" => return Ok(parser.draft),
                    name => parser.close(name)?,
                }
            }
            Event::Text(text) => parser.text += &String::from_utf8_lossy(&text),
            Event::CData(text) => parser.text += &String::from_utf8_lossy(&text),
            Event::GeneralRef(name) => {
                parser.text +=
                    &decode_html_entities(&format!("&{};", String::from_utf8_lossy(&name)));
            }
            Event::Eof => return Err(Defect::Truncated("the XML")),
            _ => {}
        }
    }
}

fn bad_xml(error: impl std::fmt::Display) -> Defect {
    Defect::malformed(format!("bad XML: {error}"))
}

impl Parser {
    fn open(&mut self, element: &BytesStart) -> Result<(), Defect> {
        self.text.clear();
        self.in_head |= element.name().as_ref() == b"Head";
        if element.name().as_ref() != b"Move" {
            return Ok(());
        }
        let attribute = |name: &str| -> Result<String, Defect> {
            let found = element.try_get_attribute(name).map_err(bad_xml)?;
            Ok(found.map(|found| String::from_utf8_lossy(&found.value).into()).unwrap_or_default())
        };
        let value = attribute("value")?;
        if value == "00-00" && self.last == NodeId::ROOT {
            return Ok(());
        }
        let parent = self.awaiting_child.pop();
        let parent =
            parent.ok_or_else(|| Defect::malformed("moves follow the end of every line"))?;
        let written = dhtmlxq::read_move(value.replace('-', "").as_bytes()).map(Into::into);
        self.last = self.draft.add_text(parent, written, &value, 0)?;
        self.awaiting_child.extend((attribute("branch")? == "1").then_some(parent));
        self.awaiting_child.extend((attribute("end")? != "1").then_some(self.last));
        Ok(())
    }

    fn close(&mut self, name: &str) -> Result<(), Defect> {
        let text = std::mem::take(&mut self.text);
        match name {
            "Head" => self.in_head = false,
            "Move" => self.draft.record.add_comment(self.last, &text),
            "RecordResult" => {
                let result =
                    text.trim().parse().ok().and_then(|code: usize| tags::RESULTS.get(code));
                self.draft.field("Result", result.unwrap_or(&"*"))?;
            }
            // A code for "whole game" or "ending", which the board shows.
            "RecordType" => {}
            _ if self.in_head => self.draft.field(tags::known_name(name).unwrap_or(name), &text)?,
            _ => {}
        }
        Ok(())
    }
}
