use super::Tester;
use crate::launch::Opening;

fn data_set(window: &Tester) -> std::path::PathBuf {
    let folder = window.path("films");
    std::fs::create_dir(&folder).unwrap();
    for (name, text) in [
        (
            "people.csv",
            "id,name,birth\n1,Red Kite,1990\n2,Grey Seal,1980\n3,Grey Seal,2001\n4,Mole,\n",
        ),
        ("movies.csv", "id,title,year\n1,Updraft,2010\n2,Tides,2020\n"),
        ("stars.csv", "person_id,movie_id\n1,1\n2,1\n3,2\n"),
    ] {
        std::fs::write(folder.join(name), text).unwrap();
    }
    folder
}

#[test]
fn the_sample_shows_its_chain_by_either_search() {
    let mut window = Tester::new(Opening::Usual);
    window.keys("5");
    window.until_title("Degrees: 5 degrees of separation");
    window.settle();
    window.expect("Puddle Jumpers\n2007");
    window.expect_row(&["Plain BFS", "5", "12"]);
    window.click_at(window.places_of("Plain BFS")[0]);
    window.expect("Puddle Jumpers\n2007");
}

#[test]
fn names_are_suggested_and_namesakes_are_told_apart() {
    let mut window = Tester::new(Opening::Degrees(None, Vec::new()));
    window.drop_file(&data_set(&window));
    window.expect("4 people, 2 movies and 3 credits");
    window.click_at(window.places_of("A name or an id")[0]);
    window.type_text("zzzzzz");
    window.expect("Nobody has this name.");
    window.type_text("red");
    window.click("Red Kite, 1990: Updraft");
    window.click("A name or an id");
    window.type_text("grey seal");
    window.expect("Several people have this name. Which one?");
    assert_eq!(window.title(), "Degrees: Name two people");
    window.click("Grey Seal, 2001: Tides");
    assert_eq!(window.title(), "Degrees: Not connected");
    window.click("Grey Seal, 1980: Updraft");
    assert_eq!(window.title(), "Degrees: 1 degree of separation");

    window.click("Sample");
    window.until_title("5 degrees");
}

#[test]
fn a_bad_folder_leaves_the_data_that_was_shown() {
    let mut window = Tester::new(Opening::Degrees(None, Vec::new()));
    let folder = data_set(&window);
    std::fs::write(folder.join("stars.csv"), "who,what\n").unwrap();
    window.drop_file(&folder);
    window.expect("Error");
    assert_eq!(window.title(), "Degrees: 5 degrees of separation");
}

#[test]
fn the_search_spreads_from_both_ends_and_people_are_picked_from_a_list() {
    let mut window = Tester::new(Opening::Degrees(None, Vec::new()));
    window.keys("Home");
    window.expect("One search starts at Wren Thistle, and another at Moth Lantern.");
    window.keys(".");
    window.expect("The search from Wren Thistle reaches");
    window.keys("End ,");
    window.expect("so they have met.");
    window.click_at(window.places_of("Plain BFS")[0]);
    window.keys(",");
    window.expect("5 films away. That takes it to Moth Lantern");

    let listed =
        window.places_of("Wren Thistle").into_iter().rfind(|place| place.x > 950.0).unwrap();
    window.click_at(
        window
            .places_of("to")
            .into_iter()
            .find(|place| place.x > 950.0 && (place.y - listed.y).abs() < 4.0)
            .unwrap(),
    );
    assert_eq!(window.title(), "Degrees: 0 degrees of separation");
    window.keys("Home . .");
}
