//! A leader with a squadron.

flights! { SPACE:
    a_wingman_takes_the_hit given "Foe.leads=Wing" {
        "Ace attacks Foe Lasers: s; Raider wounds is 0; Darts alive is 2; Foe squad is 2 loose",
        "Wing.size=1; Ace attacks Foe Lasers: s; Foe squad is none; Wing state is down",
        "Foe takes 13 strain; Wing state is up; Wing targetable is yes",
    }
    a_squadron_is_one_silhouette_larger given "Foe.leads=Wing; Darts.silhouette=4" {
        "Ace at Foe is ggp; Foe dismisses; Ace at Foe is ggpp",
    }
    its_formations given "Foe.leads=Wing" {
        "Foe.formation=attack; Foe at Pilot is ggbppkk",
        "Foe.formation=screen; Ace at Foe is ggppk",
        "Foe makes formation screen: s; pool is ggrp",
        "Raider.defense=1; Foe makes formation screen: s; pool is ggpp",
        "Foe.formation=sensor sweep; Foe checks Vigilance 0: -; pool is ggb",
        "Foe.formation=evasive; Raider.speed=5; Ace attempts advantage Raider: f; pool is ggbppk",
        "Foe.formation=evasive; Raider.speed=5; Raider.handling=0; Foe attempts advantage Fighter: f; pool is ggbpp",
    }
    two_wingmen_collide_on_a_despair given "Foe.leads=Wing; Darts.defense=1" {
        "Foe attacks Ace: x; Foe suffers wingmen: 10 11; Darts alive is 2; Foe squad is 1 loose",
    }
}
