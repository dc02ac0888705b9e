//! One test binary, since each would link Bevy.

mod agents;
mod arena;
mod autograder;
#[cfg(unix)]
mod autograder_output;
mod building_puzzles;
mod building_trees;
mod campaign;
mod champion;
mod command_line;
mod conformance;
mod diagnosis;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod displays;
mod files;
mod games;
#[cfg(unix)]
mod grading;
mod grading_folder;
#[cfg(unix)]
mod grading_tictactoe;
mod large_boards;
mod limits;
mod links;
mod output;
mod parallel;
mod paths;
mod pictures;
mod planners;
mod printing;
#[cfg(unix)]
mod programs;
mod reading;
mod reasons;
mod recorded;
#[cfg(unix)]
mod relay;
mod review;
#[cfg(unix)]
mod saving;
#[cfg(target_os = "linux")]
mod signals;
mod sketches;
#[cfg(unix)]
mod student;
mod support;
mod tours;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod window;
