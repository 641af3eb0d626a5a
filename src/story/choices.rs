//! Each choice that a combatant can make: its name in the log, and its words in the story.

use crate::field::{Action, Helm, Manoeuvre, Mishap, Purchase};
use crate::plan::{Id, Stage};
use crate::rules::RangeBand;
use crate::text::Word;

/// Something chosen.
#[derive(serde::Serialize)]
pub struct Choice<'p> {
    /// Never changes: programs read it.
    what: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'p str>,
    /// A weapon, a quality, a range band or a defence zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'p str>,
    /// With `{target}` and `{detail}`. Empty where the next event says it all.
    #[serde(skip)]
    words: &'static str,
}

fn choice(what: &'static str, words: &'static str) -> Choice<'static> {
    Choice { what, target: None, detail: None, words }
}

impl<'p> Choice<'p> {
    fn at(self, target: &'p str) -> Self {
        Self { target: Some(target), ..self }
    }

    fn with(self, detail: &'p str) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub fn phrase(&self) -> String {
        // Piece by piece, so that a name with braces in it is left as it is.
        let filled = self.words.split(['{', '}']).map(|piece| match piece {
            "target" => self.target.unwrap_or_default(),
            "detail" => self.detail.unwrap_or_default(),
            words => words,
        });
        filled.collect()
    }
}

pub fn weapon(stage: &Stage, owner: Id, arm: usize) -> &str {
    stage.sheets[owner].arms.get(arm).map_or("a weapon", |arm| &arm.name)
}

/// The name of `id`, or of the vehicle that it is aboard.
fn body(stage: &Stage, id: Id) -> &str {
    stage.name(stage.sheets[id].body)
}

pub fn manoeuvre(stage: &Stage, who: Id, what: Manoeuvre) -> Choice<'_> {
    use Manoeuvre::*;
    match what {
        Aim => choice("aim", "aims"),
        TakeCover => choice("take_cover", "takes cover"),
        GuardedStance => choice("guarded_stance", "takes a guarded stance"),
        Assist(ally) => choice("assist", "assists {target}").at(stage.name(ally)),
        DropProne => choice("drop_prone", "drops prone"),
        Stand => choice("stand", "stands up"),
        Close(other) => choice("close", "moves toward {target}").at(body(stage, other)),
        Withdraw(other) => choice("withdraw", "moves away from {target}").at(body(stage, other)),
        Draw { arm, .. } => choice("draw", "readies {detail}").with(weapon(stage, who, arm)),
        Prepare(arm) => {
            choice("prepare", "prepares {detail}").with(weapon(stage, stage.sheets[who].body, arm))
        }
        ReadyStimpack => choice("ready_stimpack", "takes out a stimpack"),
        Stimpack(patient) => {
            let words = match stage.sheets[patient].traits.has(crate::rules::talent::Gain::Droid) {
                true if patient == who => "uses a repair patch",
                true => "uses a repair patch on {target}",
                false if patient == who => "uses a stimpack",
                false => "uses a stimpack on {target}",
            };
            choice("stimpack", words).at(stage.name(patient))
        }
        Prime(_) | Talent(_) => choice("talent", ""),
        AngleDeflectors { to, .. } => {
            choice("angle_deflectors", "angles the deflectors to {detail}").with(to.name())
        }
        Helm(what) => helm(stage, what),
        Hurry => choice("extra_action", "takes one more action, as a Master Pilot"),
    }
}

fn helm(stage: &Stage, what: Helm) -> Choice<'_> {
    match what {
        Helm::Accelerate => choice("accelerate", "accelerates"),
        Helm::Decelerate => choice("decelerate", "throttles back"),
        Helm::PunchIt => choice("punch_it", "punches it"),
        Helm::Evade => choice("evade", "flies evasively"),
        Helm::StayOnTarget => choice("stay_on_target", "stays on target"),
        Helm::Fly(other, gap) => {
            let band: RangeBand = stage.scale.band(gap);
            choice("fly", "makes for {detail} range of {target}")
                .at(body(stage, other))
                .with(band.word(stage.scale))
        }
    }
}

pub fn action(stage: &Stage, who: Id, what: Action) -> Choice<'_> {
    use Action::*;
    match what {
        Treat(patient) => choice("treat", "treats the wounds of {target}").at(stage.name(patient)),
        Operate(patient) => {
            choice("operate", "treats a critical injury of {target}").at(stage.name(patient))
        }
        Douse => choice("douse", "rolls to put out the flames"),
        BreakFree => choice("break_free", "struggles to break free"),
        Talent(_) => choice("talent", ""),
        GainAdvantage(foe) => choice("gain_advantage", "tries to gain the advantage over {target}")
            .at(body(stage, foe)),
        BrilliantEvasion(foe) => {
            choice("brilliant_evasion", "tries to shake off {target}").at(body(stage, foe))
        }
        FullThrottle => choice("full_throttle", "goes to full throttle"),
        BreakTractor => choice("break_tractor", "fights the tractor beam"),
        RepairSystems => choice("repair_systems", "tries Damage Control on the systems"),
        RepairHull => choice("repair_hull", "tries Damage Control on the hull"),
        RepairCritical => choice("repair_critical", "works on a critical hit"),
        ManualRepairs => choice("manual_repairs", "patches the hull by hand"),
        Copilot => choice("copilot", "helps at the controls"),
        PlotCourse => choice("plot_course", "plots a course"),
        BoostShields => choice("boost_shields", "tries to boost the shields"),
        FireDiscipline => choice("fire_discipline", "directs the gunners"),
        FireControl => choice("fire_control", "takes over fire control"),
        SliceSystems(foe) => {
            choice("slice_systems", "slices the systems of {target}").at(body(stage, foe))
        }
        SpoofMissiles => choice("spoof_missiles", "spoofs incoming missiles"),
        BlanketBarrage(arm) => choice("blanket_barrage", "lays a blanket barrage with {detail}")
            .with(weapon(stage, stage.sheets[who].body, arm)),
    }
}

pub fn purchase(stage: &Stage, what: Purchase) -> Choice<'_> {
    use Purchase::*;
    match what {
        Critical => choice("critical", "a critical"),
        Hit(victim) => choice("extra_hit", "another hit, on {target}").at(body(stage, victim)),
        SecondWeapon => choice("second_weapon", "the second weapon hits too"),
        Quality(quality) => choice("quality", "triggers {detail}").with(quality.name()),
        Ignite(victim) => choice("ignite", "sets {target} alight").at(stage.name(victim)),
        Talent(_) => choice("talent", ""),
        RecoverStrain => choice("recover_strain", ""),
        BoostNextAlly => choice("boost_next_ally", "a Boost die for the next ally to roll"),
        Boost(ally) => {
            choice("boost", "a Boost die on the next check of {target}").at(stage.name(ally))
        }
        Setback => choice("setback", "a Setback die on the target's next check"),
        Manoeuvre => choice("manoeuvre", "a free manoeuvre"),
        Expose => choice("expose", "the target has no defence for the rest of the round"),
        IgnoreEnvironment => choice("ignore_environment", "ignores the conditions for a turn"),
        Defend(melee) => choice("defend", "+1 {detail} defence for a turn").with(if melee {
            "melee"
        } else {
            "ranged"
        }),
        Disarm => choice("disarm", "disarms the target"),
        Hinder => choice("hinder", "upgrades the difficulty of the target's next check"),
        Upgrade(ally) => {
            choice("upgrade", "upgrades the next check of {target}").at(stage.name(ally))
        }
        Disable => choice("disable", "disables the target in place of damage"),
        Destroy => choice("destroy", "destroys something of the target's"),
        Unsettle => choice("unsettle", "spoils the target's aim"),
        Helm => choice("pilot_manoeuvre", "a free turn of the helm"),
        Barrage => choice("barrage", "the whole barrage strikes home"),
    }
}

pub fn mishap(stage: &Stage, what: Mishap) -> Choice<'_> {
    use Mishap::*;
    match what {
        Strain => choice("strain", ""),
        LoseFooting => choice("lose_footing", "loses the benefit of an earlier manoeuvre"),
        OpponentManoeuvres => choice("opponent_manoeuvres", "the target gets a free manoeuvre"),
        BoostTarget => choice("boost_target", "a Boost die on the target's next check"),
        Setback => choice("setback", "a Setback die on the attacker's next check"),
        Prone => choice("prone", "loses balance"),
        OutOfAmmo => choice("out_of_ammo", "runs dry"),
        Upgrade => choice("upgrade", "upgrades the difficulty of the attacker's next check"),
        DamageWeapon => choice("damage_weapon", "the weapon suffers"),
        Riposte => choice("riposte", "the target turns the attack back"),
        OverTheLedge => choice("over_the_ledge", "goes over the edge"),
        ShieldFails => choice("shield_fails", "the shield generator fails"),
        Detonate => choice("detonate", "the detonator goes off too soon"),
        BurnAlly(ally) => choice("burn_ally", "sets {target} alight").at(stage.name(ally)),
        LoseSpeed => choice("lose_speed", "loses speed"),
        LastSlot => choice("last_slot", "drops to the last initiative slot"),
        Collision => choice("collision", "a collision"),
        Flak => choice("flak", "flies into the barrage"),
    }
}
