//! One thread's engines, and the games that it plays with them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use chuhe_core::board::Color;
use chuhe_protocol::client::{Engine, Profile, StartError};

use super::ending::{Ending, Offence};
use super::identity::Identity;
use super::referee::{Played, Referee};
use super::schedule::Fixture;
use super::{MatchError, Settings};

pub struct Worker<'a> {
    settings: &'a Settings,
    profiles: &'a [Profile],
    identities: &'a [Identity],
    /// The engines of the last game, by player.
    engines: HashMap<usize, Engine<'a>>,
}

impl<'a> Worker<'a> {
    pub fn new(
        settings: &'a Settings,
        profiles: &'a [Profile],
        identities: &'a [Identity],
    ) -> Self {
        Self { settings, profiles, identities, engines: HashMap::new() }
    }

    /// Returns no game if `stopped` said yes before it was over.
    pub fn play(
        &mut self,
        fixture: Fixture,
        stopped: impl Fn() -> bool,
    ) -> Result<Option<Played>, MatchError> {
        let settings = self.settings;
        let is_done = |player: &usize, _: &mut Engine| {
            !fixture.players.contains(player) || settings.players[*player].restart
        };
        self.engines.extract_if(is_done).for_each(|(_, engine)| engine.quit());

        let players = fixture.players.map(|player| &settings.players[player]);
        let opening = settings.openings.game(fixture.round, settings.rules);
        let mut referee = Referee::new(settings, players, opening);
        let mut ending = self.seat(fixture)?;
        while ending.is_none() && !stopped() {
            let engine = self.engines.get_mut(&fixture.players[referee.turn().index()]);
            ending = referee.step(engine.expect("both engines are seated"));
        }
        if let Some(Ending::Forfeit(loser, _)) = ending {
            self.engines.remove(&fixture.players[loser.index()]);
        }
        // An interrupt kills the engines, and that is no fault of theirs.
        let counts = |ending: &Ending| !(matches!(ending, Ending::Forfeit(..)) && stopped());
        Ok(ending.filter(counts).map(|ending| referee.finish(ending)))
    }

    /// Ends any pondering, and takes the pause between games.
    pub fn rest(&mut self) {
        self.engines.retain(|_, engine| engine.stop_pondering().is_ok());
        std::thread::sleep(self.settings.wait);
    }

    /// Makes both engines ready, or returns the forfeit of one that will not start.
    fn seat(&mut self, fixture: Fixture) -> Result<Option<Ending>, MatchError> {
        for (side, player) in Color::ALL.into_iter().zip(fixture.players) {
            // An engine that failed after its last game was over gets a new process, not a loss.
            if let Entry::Occupied(mut kept) = self.engines.entry(player) {
                if kept.get_mut().new_game().is_ok() {
                    continue;
                }
                kept.remove();
            }
            let profile = &self.profiles[player];
            let started = Engine::start(profile, &self.settings.log);
            let started = started.and_then(|mut engine| Ok(engine.new_game().map(|()| engine)?));
            if let Some(file) = self.identities[player].changed_file() {
                return Err(MatchError::Changed(profile.spec.name.clone(), file.into()));
            }
            match started {
                Ok(engine) => drop(self.engines.insert(player, engine)),
                Err(StartError::Handshake(fault)) => {
                    return Ok(Some(Ending::Forfeit(side, Offence::Fault(fault))));
                }
                Err(error) => return Err(MatchError::start(&profile.spec, error)),
            }
        }
        Ok(None)
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.engines.drain().for_each(|(_, engine)| engine.quit());
    }
}
