//! What a profile's name says of it, since no format marks who is a person and who is a type.

use super::theme::words;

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

fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.split_whitespace().any(|listed| listed == word || listed == singular)
}

/// The name without a remark in brackets, such as the book that it is from.
fn bare(name: &str) -> &str {
    name.split(['(', '[']).next().unwrap_or(name)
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
    words(bare(name)).iter().any(|word| is_among(word, LEADERS))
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
