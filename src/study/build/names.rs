//! What a profile's name says of it, since no format marks who is a person and who is a type.

use super::theme::words;
use crate::text::same;

/// Words for those who give the orders.
const LEADERS: &str = "admiral alpha baron boss captain chief chieftain colonel commander corporal \
    general governor king leader lieutenant lord lt major marshal master mate matriarch moff \
    mother officer overseer prince queen sergeant supervisor warlord";

/// Words that the name of a type ends in, beside those of leaders.
const TYPES: &str = "ace acolyte adept agent apprentice archer assassin bandit bodyguard brawler \
    bruiser brute cavalier champion commando constable corps crew crewmate cultist driver droid \
    droideka drone duelist duellist enforcer expert fighter fugitive ganger gladiator goon guard \
    guardian gunman gunner gunslinger heavy hunter huntsman infiltrator inquisitor inspector \
    interrogator juggernaut knight magnaguard marauder marine marksman mercenary militia \
    nightbrother nightsister operative outlaw padawan paladin pilot pirate police raider ranger \
    rider scout security sentry sharpshooter slaver smuggler sniper soldier specialist spy \
    stormtrooper thug tough tracker trooper veteran warrior zealot";

/// Words for those whose place is in a vehicle.
const CREWS: &str = "ace crew driver gunnery pilot";

/// Words for those who seldom start a fight.
const BYSTANDERS: &str = "administrator astromech bureaucrat cadet child cleaning construction \
    diplomat engineer exploration labor labour maintenance mechanic medical messenger miner mining \
    observation physician protester protocol repair scientist servant sparring survey technician villager \
    worker youngling";

fn has_any(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| is_among(word, list))
}

fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.split_whitespace().any(|listed| listed == word || listed == singular)
}

/// The name without a remark in brackets, such as the book that it is from.
fn bare(name: &str) -> &str {
    name.split(['(', '[']).next().filter(|it| !it.is_empty()).unwrap_or(name)
}

/// Whether there could be many of this name: "Clone Sergeant", and not "Sergeant Vos".
pub fn is_a_type(name: &str) -> bool {
    let (name, words) = (bare(name), words(bare(name)));
    let Some((last, before)) = words.split_last() else { return false };
    let has_a_title = before.first().is_some_and(|first| is_among(first, LEADERS));
    let has_a_byname = name.contains([',', '"', '“']);
    (is_among(last, TYPES) || is_among(last, LEADERS)) && !has_a_title && !has_a_byname
}

pub fn is_a_leader(name: &str) -> bool {
    has_any(bare(name), LEADERS)
}

pub fn is_crew(name: &str) -> bool {
    has_any(bare(name), CREWS)
}

pub fn is_a_bystander(name: &str) -> bool {
    has_any(name, BYSTANDERS)
}

/// Whether it is someone's, as "Vos's guards" are.
pub fn is_owned(name: &str) -> bool {
    name.contains("'s ") || name.contains("’s ")
}

/// Whether they are versions of one profile.
pub fn are_versions(a: &str, b: &str) -> bool {
    same(bare(a), bare(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_is_told_from_a_person() {
        for name in ["Dock Thugs", "Clone Sergeant", "Palace Guard (Second Edition)", "Boss"] {
            assert!(is_a_type(name), "{name}");
        }
        for name in ["Vos", "Sergeant Hunter", "Vos, Rodian Slaver", "Kel Vos (Pilot)", ""] {
            assert!(!is_a_type(name), "{name}");
        }
        assert!(is_a_leader("Lt. Vos") && is_a_leader("Gang boss") && !is_a_leader("Bossk"));
    }
}
