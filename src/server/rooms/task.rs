//! The task that owns a room. It stores each change before anyone hears of it, and never waits for a visitor.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, oneshot, watch};

use super::Rooms;
use super::game::Work;
use super::messages::{Listing, RoomNews, RoomRequest, Text};
use super::room::{Room, Visitor};
use crate::server::hall::lock;

pub const MOST_WATCHERS: usize = 24;
/// One browser's connections to a room. A further one takes the place of the oldest.
const MOST_TABS: usize = 4;
/// How soon a failed write is tried again.
const RETRY: Duration = Duration::from_secs(5);

pub enum Event {
    Join(Link),
    Request(u64, RoomRequest),
    Leave(u64),
    Thought,
    Close(oneshot::Sender<Result<(), Text>>),
}

/// The room's end of a connection. A visitor who reads slowly gets only the latest state.
pub struct Link {
    pub number: u64,
    pub visitor: Visitor,
    pub state: watch::Sender<String>,
    pub news: mpsc::Sender<RoomNews>,
}

impl Link {
    fn refuse(self, why: &str, retry: bool) {
        let _ = self.news.try_send(RoomNews::Refused { why: why.into(), retry });
    }
}

pub struct Handle {
    pub inbox: mpsc::Sender<Event>,
    pub listing: Arc<Mutex<Listing>>,
}

struct Task {
    id: String,
    room: Room,
    rooms: Arc<Rooms>,
    links: Vec<Link>,
    inbox: mpsc::Sender<Event>,
    /// One search runs at a time, and only the latest waits.
    is_thinking: bool,
    waiting: Option<Work>,
    must_store: bool,
    must_show: bool,
}

pub fn spawn(id: String, room: Room, rooms: Arc<Rooms>) -> Handle {
    let ((inbox, events), listing) = (mpsc::channel(64), Arc::new(Mutex::new(room.listing(&id))));
    let (links, waiting) = Default::default();
    let task = Task {
        id,
        room,
        rooms,
        links,
        inbox: inbox.clone(),
        is_thinking: false,
        waiting,
        must_store: false,
        must_show: false,
    };
    tokio::spawn(task.run(events, listing.clone()));
    Handle { inbox, listing }
}

impl Task {
    async fn run(mut self, mut events: mpsc::Receiver<Event>, listing: Arc<Mutex<Listing>>) {
        loop {
            let due = self.settle().await;
            *lock(&listing) = self.room.listing(&self.id);
            let event = match due {
                Some(due) => {
                    tokio::time::timeout_at(due.into(), events.recv()).await.ok().flatten()
                }
                None => events.recv().await,
            };
            // A flag falls before a late move is heard.
            self.step();
            match event {
                Some(Event::Join(link)) => self.admit(link),
                Some(Event::Leave(number)) => self.links.retain(|link| link.number != number),
                Some(Event::Request(number, request)) => self.handle(number, request),
                Some(Event::Thought) => self.is_thinking = false,
                Some(Event::Close(reply)) => {
                    let closed = self.close().await;
                    if (closed.is_ok(), reply.send(closed)).0 {
                        return self
                            .links
                            .into_iter()
                            .for_each(|link| link.refuse("the host has closed this room", false));
                    }
                }
                None => {}
            }
            self.count_visitors();
        }
    }

    fn count_visitors(&mut self) {
        let visitors: Vec<_> = self.links.iter().map(|link| link.visitor.clone()).collect();
        self.must_show |=
            std::mem::replace(&mut self.room.visitors, visitors) != self.room.visitors;
    }

    fn admit(&mut self, link: Link) {
        let own: Vec<_> = (0..self.links.len())
            .filter(|&index| self.links[index].visitor.digest == link.visitor.digest)
            .collect();
        let is_known = link.visitor.is_host || self.room.seat_of(&link.visitor).is_some();
        if own.len() >= MOST_TABS {
            self.links.remove(own[0]).refuse("this room is open in another tab", false);
        } else if !is_known && self.room.watchers() >= MOST_WATCHERS {
            return link.refuse("this room is full", true);
        }
        self.links.push(link);
        self.must_show = true;
    }

    fn handle(&mut self, number: u64, request: RoomRequest) {
        let Some(link) = self.links.iter().find(|link| link.number == number) else { return };
        match self.room.handle(&link.visitor, request, Instant::now()) {
            Ok(()) => self.must_store = true,
            Err(why) => drop(link.news.try_send(RoomNews::Notice(why))),
        }
    }

    fn step(&mut self) -> Option<Instant> {
        let step = self.room.step(Instant::now());
        self.must_store |= step.has_changed;
        self.waiting = step.work.or(self.waiting.take());
        step.due
    }

    /// Brings the game, the files and the visitors up to date, and says when to do so next.
    async fn settle(&mut self) -> Option<Instant> {
        let mut due = self.step();
        if self.must_store || self.room.unsaved.is_some() {
            let mut problem = self.store().await.err();
            if self.room.unfiled(false).is_some() {
                // The library may keep us waiting, and the players need not.
                self.show();
                problem = self.file(false).await.err().or(problem);
                due = self.step();
                problem = problem.or(self.store().await.err());
            }
            self.must_show |= self.must_store || self.room.unsaved != problem;
            (self.room.unsaved, self.must_store) = (problem, false);
        }
        if std::mem::take(&mut self.must_show) {
            self.show();
        }
        if let Some(work) = self.waiting.take_if(|_| !self.is_thinking) {
            let (rooms, inbox) = (self.rooms.clone(), self.inbox.clone());
            self.is_thinking = true;
            tokio::spawn(async move {
                rooms.think(work).await;
                drop(inbox.send(Event::Thought).await);
            });
        }
        due.into_iter().chain(self.room.unsaved.as_ref().map(|_| Instant::now() + RETRY)).min()
    }

    fn show(&self) {
        for Link { visitor, state, .. } in &self.links {
            let news = RoomNews::Room(self.room.view(visitor, Instant::now()).into());
            let _ = state.send(serde_json::to_string(&news).expect("a view is plain data"));
        }
    }

    async fn store(&mut self) -> Result<(), Text> {
        self.rooms.write(&self.id, Some(self.room.store(Instant::now()))).await
    }

    async fn file(&mut self, is_closing: bool) -> Result<(), Text> {
        if let Some(record) = self.room.unfiled(is_closing) {
            self.rooms.file(record).await?;
            self.room.is_filed = !is_closing;
        }
        Ok(())
    }

    async fn close(&mut self) -> Result<(), Text> {
        self.file(true).await?;
        self.rooms.write(&self.id, None).await
    }
}
