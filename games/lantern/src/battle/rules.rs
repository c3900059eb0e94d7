//! The rules of a battle, with nothing of how it looks.

use crate::items::Effect;
use crate::{Bag, Item};
use footlight::Describe;
use footlight::Rng;

/// What each point of SP adds to a strike.
const SPIRIT: u32 = 4;
const MOST_SP: u32 = 3;

/// A beacon's warden.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Foe {
    /// Its clip, its field and its message.
    pub name: &'static str,
    /// What it can take.
    pub hp: Gauge,
    might: u32,
}

impl Foe {
    /// The foe called `name`, if there is one.
    pub fn named(name: &str) -> Option<Self> {
        let foes = [("gloom", 80, 7), ("sexton", 130, 10), ("queen", 180, 12)];
        let (name, hp, might) = foes.into_iter().find(|foe| foe.0 == name)?;
        Some(Self { name, hp: Gauge::full(hp), might })
    }
}

/// An amount that is spent and restored.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub struct Gauge {
    pub left: u32,
    pub most: u32,
}

impl Gauge {
    fn full(most: u32) -> Self {
        Self { left: most, most }
    }

    fn lose(&mut self, amount: u32) {
        self.left = self.left.saturating_sub(amount);
    }

    fn gain(&mut self, amount: u32) {
        self.left = self.most.min(self.left + amount);
    }
}

/// One of the party.
#[derive(Clone, Copy, Debug, Describe)]
pub struct Fighter {
    /// Their portrait and their message.
    pub name: &'static str,
    /// At 0 they miss their turns, until they are healed.
    pub hp: Gauge,
    /// It pays for their skill.
    pub mp: Gauge,
    /// Spirit. It comes from guarding against a blow, and all goes into the next strike.
    pub sp: Gauge,
    /// Until the foe has had its turn, they take a third of each blow.
    pub guarding: bool,
    pub(super) skill: Skill,
    might: u32,
}

#[derive(Clone, Copy, Debug, Describe)]
pub enum Skill {
    Flare,
    Shelter,
    Mend,
}

impl Skill {
    pub const COST: u32 = 4;

    pub fn name(self) -> &'static str {
        match self {
            Self::Flare => "flare",
            Self::Shelter => "shelter",
            Self::Mend => "mend",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Strike,
    Skill,
    Guard,
    Use(Item),
}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub enum Verdict {
    Won,
    Lost,
    Fled,
}

/// The party acts in turn, and then the foe. In every third round the foe hits them all.
#[derive(Clone, Debug, Describe)]
pub struct Fight {
    /// The keeper, Bramble and Wren.
    pub party: [Fighter; 3],
    /// Who they fight.
    pub foe: Foe,
    /// The index of the fighter who is to act, or `None` for the foe.
    pub turn: Option<usize>,
    pub(super) bag: Bag,
    round: u32,
}

impl Fight {
    pub(super) fn new(foe: Foe, bag: Bag) -> Self {
        let fighter = |name, hp, mp, sp, might, skill| Fighter {
            name,
            hp: Gauge::full(hp),
            mp: Gauge::full(mp + 4 * bag.count("bell")),
            sp: Gauge { left: sp, most: MOST_SP },
            guarding: false,
            skill,
            might: might + 2 * bag.count("whetstone"),
        };
        let party = [
            fighter("keeper", 32, 10, 0, 5, Skill::Flare),
            fighter("bramble", 44, 6, 2, 6, Skill::Shelter),
            fighter("wren", 26, 12, 0, 3, Skill::Mend),
        ];
        Self { party, foe, turn: Some(0), bag, round: 1 }
    }

    /// Whether the foe's next blow falls on everyone.
    pub fn surge_is_coming(&self) -> bool {
        self.round.is_multiple_of(3)
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        let lost = self.party.iter().all(|fighter| fighter.hp.left == 0);
        if self.foe.hp.left == 0 { Some(Verdict::Won) } else { lost.then_some(Verdict::Lost) }
    }

    /// Makes the move of the fighter at `index`, and returns the message that tells of it. A skill
    /// that they cannot pay for leaves them their turn.
    pub(super) fn act(&mut self, index: usize, chosen: Move, rng: &mut Rng) -> &'static str {
        let fighter = &mut self.party[index];
        let message = match (chosen, fighter.skill) {
            (Move::Strike, _) => {
                let spirit = std::mem::take(&mut fighter.sp.left) * SPIRIT;
                self.foe.hp.lose(fighter.might + spirit + rng.range(0..3u32));
                if spirit > 0 { "did-smite" } else { "did-strike" }
            }
            (Move::Guard, _) => {
                fighter.guarding = true;
                fighter.mp.gain(2);
                "did-guard"
            }
            (Move::Skill, _) if fighter.mp.left < Skill::COST => return "did-nothing",
            (Move::Skill, skill) => {
                fighter.mp.lose(Skill::COST);
                self.cast(skill, rng)
            }
            (Move::Use(item), _) => {
                self.bag.take(item);
                self.apply(item.effect);
                "did-use"
            }
        };
        self.turn = self.standing().find(|&next| next > index);
        message
    }

    /// Makes the foe's move, and returns the message that tells of it.
    pub(super) fn strike_back(&mut self, rng: &mut Rng) -> &'static str {
        let (mut targets, surge) = (Vec::from_iter(self.standing()), self.surge_is_coming());
        rng.shuffle(&mut targets);
        for index in targets.into_iter().take(if surge { 3 } else { 1 }) {
            let blow = self.foe.might * if surge { 3 } else { 2 } / 2 + rng.range(0..3u32);
            let fighter = &mut self.party[index];
            fighter.hp.lose(if fighter.guarding { blow / 3 } else { blow });
            fighter.sp.gain(u32::from(fighter.guarding));
        }
        self.party.iter_mut().for_each(|fighter| fighter.guarding = false);
        self.round += 1;
        let first = self.standing().next();
        self.turn = first;
        match (surge, self.surge_is_coming()) {
            (true, _) => "did-surge",
            (_, true) => "did-gather",
            _ => "did-lash",
        }
    }

    fn cast(&mut self, skill: Skill, rng: &mut Rng) -> &'static str {
        match skill {
            Skill::Flare => {
                self.apply(Effect::Blast(rng.range(15..19)));
                "did-flare"
            }
            Skill::Shelter => {
                self.party.iter_mut().for_each(|fighter| fighter.guarding = true);
                "did-shelter"
            }
            Skill::Mend => {
                self.apply(Effect::Heal(1));
                "did-mend"
            }
        }
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Heal(hearts) => self.party.iter_mut().for_each(|it| it.hp.gain(hearts * 10)),
            Effect::Refresh(mp) => self.party.iter_mut().for_each(|it| it.mp.gain(mp)),
            Effect::Blast(hp) => self.foe.hp.lose(hp),
            Effect::Keepsake => {}
        }
    }

    fn standing(&self) -> impl Iterator<Item = usize> + use<> {
        let party = self.party;
        (0..party.len()).filter(move |&index| party[index].hp.left > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fight(foe: &str) -> Fight {
        Fight::new(Foe::named(foe).unwrap(), Bag::default())
    }

    /// Plays a whole fight in which everyone always strikes.
    fn flail(foe: &str, seed: u64) -> Verdict {
        let (mut fight, mut rng) = (fight(foe), Rng::new(seed));
        loop {
            _ = match (fight.verdict(), fight.turn) {
                (Some(verdict), _) => return verdict,
                (None, Some(index)) => fight.act(index, Move::Strike, &mut rng),
                (None, None) => fight.strike_back(&mut rng),
            };
        }
    }

    #[test]
    fn striking_blindly_beats_the_first_warden_and_not_the_last() {
        for seed in 0..50 {
            assert_eq!((flail("gloom", seed), flail("queen", seed)), (Verdict::Won, Verdict::Lost));
        }
    }

    #[test]
    fn guarding_softens_a_surge_and_gives_spirit_for_the_next_strike() {
        let (mut fight, rng) = (Fight { round: 3, ..fight("queen") }, &mut Rng::new(1));
        fight.act(0, Move::Guard, rng);
        assert_eq!(fight.strike_back(rng), "did-surge");
        let [keeper, _, wren] = fight.party;
        assert_eq!((keeper.hp.left, keeper.sp.left, wren.sp.left), (26, 1, 0));
        assert!(wren.hp.left <= 8);
        assert_eq!((fight.act(0, Move::Strike, rng), fight.party[0].sp.left), ("did-smite", 0));
        assert!((9..=11).contains(&(180 - fight.foe.hp.left)));
    }

    #[test]
    fn the_fallen_miss_their_turn_until_they_are_healed_and_a_skill_needs_mp() {
        let (mut fight, rng) = (fight("gloom"), &mut Rng::new(1));
        (fight.party[0].mp.left, fight.party[1].hp.left) = (3, 0);
        assert_eq!((fight.act(0, Move::Skill, rng), fight.turn), ("did-nothing", Some(0)));
        fight.act(0, Move::Strike, rng);
        assert_eq!(fight.turn, Some(2));
        fight.act(0, Move::Use(Item::named("bread").unwrap()), rng);
        assert_eq!(
            (fight.turn, fight.party[1].hp.left, fight.bag.count("bread")),
            (Some(1), 10, 1)
        );
    }
}
