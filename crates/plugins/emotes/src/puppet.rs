//! Plays a take in a scene, tick by tick.

use std::f32::consts::PI;
use std::sync::Arc;

use keyfall_host::cutscene::Shot;
use keyfall_host::scene::{Part, Scene};
use keyfall_host::{Icon, items};
use keyfall_puppet::{Choreography, Cue, Model, Quat, Role, Take, Transform};

use crate::costume::Costume;

pub(crate) struct Puppet {
    scene: Scene,
    choreography: Arc<Choreography>,
    roll: usize,
    /// One for each of the take's parts.
    icons: Vec<Icon>,
    tick: u32,
}

impl Puppet {
    /// Stands the puppet in its first pose. `costumes` are the performer's and the partner's.
    pub(crate) fn new(scene: Scene, choreography: Arc<Choreography>, costumes: [&Costume; 2]) -> Self {
        let roll = rand::random::<u16>().into();
        let (take, costume) = (choreography.take(roll), |role| costumes[usize::from(role == Role::Partner)]);
        let icon = |index, model: &Model| match model {
            Model::Head(role) => costume(*role).skin.head(),
            Model::Item(id) => {
                let clothes = take.limb(index).and_then(|(role, limb)| costume(role).block(limb));
                Icon::new(&items::picture(clothes.unwrap_or(id)))
            }
        };
        let icons = take.parts().iter().enumerate().map(|(index, part)| icon(index, &part.model)).collect();
        let puppet = Self { scene, choreography, roll, icons, tick: 0 };
        for (index, part) in puppet.take().parts().iter().enumerate() {
            puppet.place(index, part.start, 0);
        }
        puppet
    }

    /// Whether it has reached its last pose or, if it loops, has played for `limit` ticks.
    pub(crate) fn is_over(&self, limit: u32) -> bool {
        self.tick > self.take().length().unwrap_or(limit)
    }

    /// Sends the frame and the cues that are due.
    pub(crate) fn advance(&mut self) {
        if let Some(frame) = self.take().frame(self.tick) {
            frame.moves.iter().for_each(|&(index, to)| self.place(index, to, frame.ticks));
        }
        for cue in self.take().cues(self.tick) {
            match cue {
                Cue::Sound(sound) => self.scene.sound(sound, Default::default()),
                Cue::Particle(particle, at) => self.scene.particle(particle, *at),
                Cue::Firework(firework, at) => self.scene.firework(firework, *at),
            }
        }
        self.tick += 1;
    }

    /// Where one of its players watches from now.
    pub(crate) fn shot(&self, role: Role) -> Shot {
        let shot = self.take().camera(role, self.tick);
        Shot { eye: self.scene.to_world(shot.eye), target: self.scene.to_world(shot.target) }
    }

    fn take(&self) -> &Take {
        self.choreography.take(self.roll)
    }

    fn place(&self, index: usize, to: Transform, ticks: u32) {
        let Some(icon) = self.icons.get(index) else { return };
        // A take and a scene each undo the half turn that clients give an item, and once is enough.
        let rotation = to.rotation * Quat::from_rotation_y(PI);
        let part = Part::item(icon.clone()).at(to.translation).turned(rotation).scaled(to.scale);
        self.scene.set(index, part.over(ticks.try_into().unwrap_or(u16::MAX)));
    }
}
