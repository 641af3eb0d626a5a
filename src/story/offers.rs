//! A decision and each of its options, in words for someone at the table and by name for a log.

use serde::{Deserialize, Serialize};

use super::choices::{self, Wording, weapon_name};
use super::dice::price;
use crate::game::{
    Action, Choice, Decision, Effect, Field, Id, Manoeuvre, Mishap, Purchase, Spendable, Step,
    Style, Trigger,
};
use crate::rules::talent::When;
use crate::text::{Word, capitalised};

/// A choice by names that never change, and that do not rest on anyone's place in a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChoiceName {
    pub what: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub target: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// How it is paid for, or the style of an attack.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub how: String,
}

pub struct Offer {
    pub name: ChoiceName,
    pub label: String,
}

impl Offer {
    fn new(what: &str, label: impl Into<String>) -> Self {
        Self {
            name: ChoiceName { what: what.into(), ..ChoiceName::default() },
            label: label.into(),
        }
    }

    fn at(mut self, target: &str) -> Self {
        self.name.target = target.into();
        self
    }

    fn with(mut self, detail: impl ToString) -> Self {
        self.name.detail = detail.to_string();
        self
    }

    fn talent(name: &str) -> Self {
        Self::new("talent", format!("uses {name}")).with(name)
    }

    fn priced(self, paid: Option<Spendable>) -> Self {
        Self { label: format!("{} ({})", self.label, price(paid.unwrap_or_default())), ..self }
    }
}

impl From<Wording<'_>> for Offer {
    fn from(wording: Wording) -> Self {
        let offer = Self::new(wording.what, wording.phrase());
        offer.at(wording.target.unwrap_or_default()).with(wording.detail.unwrap_or_default())
    }
}

/// Whether `choice` pays no strain for a talent such as Dodge, which is the same as declining it.
pub fn is_idle(decision: Decision, choice: Choice) -> bool {
    let is_bought = matches!(decision, Decision::Talent { effect, .. } if effect.strain_up_to > 0 && effect.strain == 0);
    is_bought && choice == Choice::Use(0)
}

/// Whether people are offered the legal `choice`. Naming a target binds no one, and only guides the
/// tactics.
pub fn is_offered(decision: Decision, choice: Choice) -> bool {
    !is_idle(decision, choice) && !matches!(choice, Choice::Step(Step::Target(_)))
}

/// What a log calls `decision`, and the question that it puts.
pub fn question(field: &Field, decision: Decision) -> (&'static str, String) {
    use Decision::*;
    let name = |id: Id| field.setup.name(id);
    let who = name(decision.who());
    match decision {
        Slot { .. } => ("slot", "Who takes the slot?".into()),
        OpeningSpeed { .. } => ("opening_speed", format!("How fast is {who} going?")),
        Turn { .. } => ("turn", format!("The turn of {who}")),
        FreeManoeuvre { .. } | FreeMove { .. } | FreePilotManoeuvre { .. } => {
            ("free_manoeuvre", format!("A free manoeuvre for {who}"))
        }
        FreeAttack { .. } => ("free_attack", format!("A free attack for {who}")),
        FreePower { .. } => ("free_power", format!("A Force power with no action, for {who}")),
        Talent { effect, trigger: Trigger::Struck { damage, wounds }, .. } => {
            let hit = format!("{who} is hit for {damage}, of which {wounds} would get through");
            ("talent", format!("{hit}. Use {}?", effect.name))
        }
        Talent { effect, .. } | Reaction { effect, .. } => {
            ("talent", format!("{who}: use {}?", effect.name))
        }
        Injury { victim, .. } => ("injury", format!("Which injury for {}?", name(victim))),
        Recipient { effect, .. } => ("recipient", format!("Whom does {} work on?", effect.name)),
        FollowOrder { attacks, .. } => {
            let gain = if attacks { "an attack" } else { "a manoeuvre" };
            ("follow_order", format!("{who}: take 1 strain for {gain}?"))
        }
        PassHit { .. } => ("pass_hit", format!("Does one of the squad take the hit for {who}?")),
        PowerTarget { power, .. } => ("target", format!("Whom is {} for?", power.effect.name)),
        FurtherTarget { .. } => ("further_target", "Whom else does it hit?".into()),
        ForcePoints { roll } => {
            let (light, dark) = (roll.pips.light, roll.pips.dark);
            ("force_points", format!("{who} has {light} light and {dark} dark to spend"))
        }
        Upgrade { .. } => ("upgrade", format!("{who}: a Destiny Point to upgrade?")),
        UpgradeDifficulty { .. } => {
            ("upgrade_difficulty", format!("{who}: a Destiny Point to upgrade the difficulty?"))
        }
        InPlaceOfDamage { .. } => ("in_place_of_damage", "In place of the damage".into()),
        Concentrate { .. } => ("concentrate", "Concentrate the barrage?".into()),
        Criticals { victim, .. } => ("criticals", format!("A critical on {}?", name(victim))),
        Advantage { attack } => {
            let left = Spendable { threat: 0, despair: 0, ..attack.unspent };
            ("advantage", format!("{who}: {} to spend", price(left)))
        }
        Threat { attack } => {
            let left = Spendable { advantage: 0, triumph: 0, ..attack.unspent };
            ("threat", format!("{}: {} to suffer", name(attack.by), price(left)))
        }
        Redirect { .. } => ("redirect", "Whom does the shot find?".into()),
        AttackAgain { .. } => ("attack_again", format!("{who}: attack again?")),
    }
}

/// `choice`, which must be legal at `decision`.
pub fn offer(field: &Field, decision: Decision, choice: Choice) -> Offer {
    use Decision::*;
    let (setup, who) = (field.setup, decision.who());
    let offer = match (choice, decision) {
        (Choice::Pass, Turn { .. }) => Offer::new("pass", "end the turn"),
        (Choice::Pass, Talent { effect, .. } | Reaction { effect, .. }) => {
            Offer::new("pass", "no").with(&effect.name)
        }
        (Choice::Pass, Advantage { .. } | Threat { .. }) => Offer::new("pass", "nothing more"),
        (Choice::Pass, _) => Offer::new("pass", "no"),
        (Choice::Accept, Upgrade { .. }) => {
            Offer::new("accept", "Destiny Point: upgrade the check")
        }
        (Choice::Accept, UpgradeDifficulty { .. }) => {
            Offer::new("accept", "Destiny Point: upgrade the difficulty")
        }
        (Choice::Accept, _) => Offer::new("accept", "yes"),
        (Choice::Who(id), _) => Offer::new("pick", setup.name(id)).at(setup.name(id)),
        (Choice::Step(step), _) => self::step(field, who, step),
        (Choice::Use(paid), Talent { effect, .. } | Reaction { effect, .. }) => {
            used(setup.name(who), effect, paid)
        }
        (Choice::Use(paid), _) => Offer::new("use", "yes").with(paid),
        (Choice::Criticals(0), _) => Offer::new("pass", "no"),
        (Choice::Criticals(1), _) => Offer::new("critical", "a critical").with(1),
        (Choice::Criticals(times), _) => {
            Offer::new("critical", format!("a critical, paid for {times} times")).with(times)
        }
        (Choice::Injury(injury), _) => Offer::new("injury", injury.name()).with(injury),
        (Choice::Spend(at), ForcePoints { roll }) => {
            let way = &roll.power.ways[usize::from(at)];
            let label = super::sentences::force_spent(way, roll.crossing(way).unwrap_or(0));
            Offer::new("spend", label).with(&way.effect.name)
        }
        (Choice::Spend(at), _) => Offer::new("spend", "yes").with(at),
        (Choice::Speed(speed), _) => Offer::new("speed", format!("speed {speed}")).with(speed),
        (Choice::Buy(what), Advantage { attack } | InPlaceOfDamage { attack }) => {
            purchase(field, who, what).priced(field.purchase_cost(attack, what))
        }
        (Choice::Buy(what), _) => purchase(field, who, what),
        (Choice::Inflict(what), Threat { attack }) => {
            mishap(field, what).priced(field.mishap_cost(attack, what))
        }
        (Choice::Inflict(what), _) => mishap(field, what),
    };
    // A name at the start of a label keeps its own letters.
    let is_a_name = matches!(choice, Choice::Who(_) | Choice::Use(_));
    Offer { label: if is_a_name { offer.label } else { capitalised(&offer.label) }, ..offer }
}

fn used(who: &str, effect: &Effect, paid: u8) -> Offer {
    let price = match (effect.strain + paid, effect.is_plain) {
        (0, _) => String::new(),
        (strain, true) => format!(" ({strain} strain)"),
        (_, false) if paid == 0 => String::new(),
        (_, false) => format!(", paying {paid}"),
    };
    let mut offer = Offer::new("use", format!("{who}: {}{price}", effect.name)).with(&effect.name);
    offer.name.how = paid.to_string();
    offer
}

fn purchase(field: &Field, who: Id, what: Purchase) -> Offer {
    let offer = Offer::from(choices::purchase(field.setup, what));
    match what {
        Purchase::Talent(place) => {
            Offer::talent(&field.sheet(who).effects(When::Hitting)[place].name)
        }
        Purchase::RecoverStrain => Offer { label: "recovers 1 strain".into(), ..offer },
        _ => offer,
    }
}

fn mishap(field: &Field, what: Mishap) -> Offer {
    let offer = Offer::from(choices::mishap(field.setup, what));
    if what == Mishap::Strain { Offer { label: "takes 1 strain".into(), ..offer } } else { offer }
}

fn step(field: &Field, who: Id, step: Step) -> Offer {
    let (setup, sheet) = (field.setup, field.sheet(who));
    let talent = |when, place: usize| Offer::talent(&sheet.effects(when)[place].name);
    let commitment = |place: u8| &sheet.force.commitments[usize::from(place)].name;
    let commit = |place, dice: u8| {
        let to = commitment(place);
        Offer::new("commit", format!("commits {dice} Force to {to}")).with(format!("{to} {dice}"))
    };
    match step {
        Step::Target(foe) => Offer::new("target", "picks a target").at(setup.name(setup.body(foe))),
        Step::Manoeuvre(what, paid) => {
            let mut offer = match what {
                Manoeuvre::ReadyTalent(place) => talent(When::Attacking, place),
                Manoeuvre::Talent(place) => talent(When::Manoeuvre, place),
                Manoeuvre::Commit { place, dice } => commit(place, dice),
                _ => choices::manoeuvre(setup, who, what).into(),
            };
            if let Manoeuvre::AngleDeflectors { from, .. } = what {
                offer.label += &format!(", from {from}");
                offer.name.target = from.to_string();
            }
            offer.name.how = paid.to_string();
            offer
        }
        Step::Action(Action::Talent(place)) => talent(When::Action, place),
        Step::Action(Action::Commit { place, dice }) => commit(place, dice),
        Step::Action(what) => choices::action(setup, who, what).into(),
        Step::Attack { target, mode, mounts } => attack(field, who, target, mode, mounts),
        Step::Incidental(place) => talent(When::Incidental, place),
        Step::Release(place) => Offer::new("release", format!("lets go of {}", commitment(place)))
            .with(commitment(place)),
        Step::JumpUp => Offer::new("jump_up", "jumps up"),
        Step::Face(arc) => Offer::new("face", format!("turns its {arc} to the enemy")).with(arc),
        Step::RegainControl => Offer::new("regain_control", "tries to regain control"),
        Step::EndSquad => Offer::new("end_squad", "lets the squad go"),
        Step::Flee => Offer::new("flee", "starts to run"),
        Step::Surrender => Offer::new("surrender", "surrenders"),
    }
}

/// Its label is for the weapon and the way that it is used.
fn attack(field: &Field, who: Id, target: Id, mode: usize, mounts: u8) -> Offer {
    let (setup, sheet) = (field.setup, field.sheet(who));
    let mode = &sheet.modes[mode];
    let weapon = weapon_name(setup, mode.owner, mode.weapon);
    let (mut how, mut label) = (mode.style.to_string(), choices::weapons_used(setup, mode));
    if let Some(power) = mode.power.filter(|_| mode.style == Style::Form) {
        label += &format!(" and {}", sheet.force.power(power).effect.name);
    }
    if mounts > 1 {
        (how, label) = (format!("{mounts} mounts"), format!("{label}, {mounts} together"));
    }
    let mut offer = Offer::new("attack", label).at(setup.name(setup.body(target))).with(weapon);
    offer.name.how = how;
    offer
}
