//! The channels and the pose words of a body.

use crate::notation::Unit::{Angle, Within};
use crate::notation::{Channel, REACH_MAX, Unit, Vocabulary};

// Props are placed by the same first seven numbers.
pub(crate) const AT: usize = 0;
pub(crate) const SPIN: usize = 3;
pub(crate) const SIZE: usize = 6;
pub(crate) const SHAKE: usize = 7;
pub(crate) const PLANT: usize = 8;
pub(crate) const HEAD: usize = 9;
pub(crate) const TORSO: usize = 12;
pub(crate) const ARM_R: usize = 15;
pub(crate) const ARM_L: usize = 18;
pub(crate) const LEG_R: usize = 21;
pub(crate) const LEG_L: usize = 24;
pub(crate) const ELBOW_R: usize = 27;
pub(crate) const ELBOW_L: usize = 28;
pub(crate) const KNEE_R: usize = 29;
pub(crate) const KNEE_L: usize = 30;

const BLOCKS: Unit = Within(-REACH_MAX, REACH_MAX);
const BEND: Unit = Within(-170.0, 170.0);

const CHANNELS: &[Channel] = &[
    Channel("at", &[AT], 3, BLOCKS),
    Channel("right", &[AT], 1, BLOCKS),
    Channel("up", &[AT + 1], 1, BLOCKS),
    Channel("forward", &[AT + 2], 1, BLOCKS),
    Channel("flip", &[SPIN], 1, Angle),
    Channel("turn", &[SPIN + 1], 1, Angle),
    Channel("lean", &[SPIN + 2], 1, Angle),
    Channel("size", &[SIZE], 1, Within(0.0, 4.0)),
    Channel("shake", &[SHAKE], 1, Within(0.0, 0.5)),
    Channel("plant", &[PLANT], 1, Within(0.0, 1.0)),
    Channel("head", &[HEAD], 3, Angle),
    Channel("body", &[TORSO], 3, Angle),
    Channel("arm_r", &[ARM_R], 3, Angle),
    Channel("arm_l", &[ARM_L], 3, Angle),
    Channel("arms", &[ARM_R, ARM_L], 3, Angle),
    Channel("leg_r", &[LEG_R], 3, Angle),
    Channel("leg_l", &[LEG_L], 3, Angle),
    Channel("legs", &[LEG_R, LEG_L], 3, Angle),
    Channel("elbow_r", &[ELBOW_R], 1, BEND),
    Channel("elbow_l", &[ELBOW_L], 1, BEND),
    Channel("elbows", &[ELBOW_R, ELBOW_L], 1, BEND),
    Channel("knee_r", &[KNEE_R], 1, BEND),
    Channel("knee_l", &[KNEE_L], 1, BEND),
    Channel("knees", &[KNEE_R, KNEE_L], 1, BEND),
];

pub(crate) static PROP: Vocabulary =
    Vocabulary { slots: SIZE + 1, channels: CHANNELS.split_at(8).0, start: "size=1", reset: "", words: &[] };

pub(crate) static BODY: Vocabulary = Vocabulary {
    slots: KNEE_L + 1,
    channels: CHANNELS,
    start: "size=1 plant=1",
    reset: "up=0 plant=1 flip=0 lean=0 head=0,0,0 body=0,0,0 arms=0,0,0 legs=0,0,0 elbows=0 knees=0",
    words: &[
        ("stand", ""),
        ("tpose", "arms=0,0,90"),
        ("star", "arms=0,0,135 legs=0,0,28"),
        ("cheer", "arms=0,0,155 head=-15"),
        ("reach", "arms=170,0,8 head=-25"),
        ("zombie", "arms=90 head=8,0,10"),
        ("hug", "arms=80,15,0 elbows=30 body=6"),
        ("crouch", "legs=55 knees=100 body=28 head=-20 arms=25 elbows=30"),
        ("sit", "legs=90,10,0 arms=25"),
        ("kneel", "leg_r=-5 knee_r=85 leg_l=85 knee_l=115 arm_l=35 elbow_l=30"),
        ("lie", "flip=-85 head=15 arms=0,0,8"),
        ("prone", "flip=90 head=-35 arms=0,0,8"),
        ("bow", "body=55 head=12 arms=15"),
        ("pray", "arms=35,-42,0 elbows=85 head=18"),
        ("dab", "arm_l=0,0,120 arm_r=115,-30,20 elbow_r=70 head=30,-30,0 body=8"),
        ("superman", "flip=80 up=0.8 arm_r=175 head=-55 knee_l=35"),
        ("splits", "legs=0,0,90 arms=0,0,110"),
        ("float", "up=0.5 arms=0,0,35 legs=12,0,5 knees=28 head=-10"),
        ("limp", "body=25 head=35 arms=25 legs=12 knees=24"),
        ("fetal", "lean=90 body=25 head=20 legs=95 knees=115 arms=45 elbows=95"),
        ("swoon", "body=-20 head=-22 arm_r=150,0,10 elbow_r=60 arm_l=-15,0,40 legs=10 knees=25"),
        ("heart", "arms=150,90,0 elbows=55"),
        ("arabesque", "body=45 head=-35 leg_l=-80 arm_r=150 arm_l=0,0,85"),
    ],
};

/// The three numbers from `first` on.
pub(crate) fn three(values: &[f32], first: usize) -> [f32; 3] {
    [values[first], values[first + 1], values[first + 2]]
}
