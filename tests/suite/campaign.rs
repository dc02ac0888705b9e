use plyground::pacman::{CAMPAIGN, GhostKind, Level};

use crate::support::{json, list, number};

#[test]
fn every_stage_can_be_won_and_its_stars_come_in_order() {
    for stage in CAMPAIGN {
        let layout = Level::find(stage.name).unwrap().layout;
        assert!(layout.notes().is_empty(), "{}: {:?}", stage.name, layout.notes());
        let grid = layout.grid();
        let distances = grid.distances_from([grid.index(layout.pacman())]);
        assert!(layout.ghosts().all(|ghost| distances[grid.index(ghost)] < 100), "{}", stage.name);
        assert_eq!(stage.setup().start().ghosts().len(), layout.ghosts().len());
        let [second, third] = stage.targets();
        assert_eq!(
            [second - 1, second, third - 1, third].map(|score| stage.stars(score)),
            [1, 2, 2, 3]
        );
    }
    assert_eq!(CAMPAIGN[0].setup().ghosts.kind, GhostKind::Random);
    assert_eq!(CAMPAIGN[CAMPAIGN.len() - 1].setup().ghosts.kind, GhostKind::Minimax);
}

/// The documented command, on the stage where it is quick.
#[test]
fn the_first_stages_targets_are_what_the_agents_score() {
    let stage = &CAMPAIGN[0];
    let agents = [
        ("Expectimax -a depth=3,evalFn=better -n 200", stage.expectimax),
        ("Champion -n 20", stage.champion),
    ];
    for (agent, recorded) in agents {
        let run = json(&format!("pacman -l {} -p {agent} --seed 0", stage.name));
        let won = list(&run["games"]).iter().filter(|game| game["outcome"] == "win");
        let scores: Vec<f64> = won.map(|game| number(&game["score"])).collect();
        assert_eq!((scores.iter().sum::<f64>() / scores.len() as f64) as i32, recorded, "{agent}");
    }
}
