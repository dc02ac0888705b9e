//! The lesson that is under way.

use std::sync::Arc;

use bevy::prelude::Resource;

use super::messages::Open;
use crate::launch::Opening;
use crate::lessons::{Course, Lesson};

/// It stays up until something else is opened, or the scene changes.
#[derive(Resource, Default)]
pub struct CurrentLesson(pub Option<Bookmark>);

/// A place in a course.
#[derive(Clone)]
pub struct Bookmark {
    pub course: Arc<Course>,
    /// Counted from 0.
    pub number: usize,
    pub shows_answer: bool,
}

impl Bookmark {
    pub fn new(course: &Arc<Course>, number: usize) -> Option<Self> {
        (number < course.lessons.len()).then(|| Self {
            course: course.clone(),
            number,
            shows_answer: false,
        })
    }

    pub fn with_id(id: &str) -> Option<Self> {
        let course = Course::built_in();
        Self::new(
            course,
            course.lessons.iter().position(|lesson| lesson.id.as_deref() == Some(id))?,
        )
    }

    /// Only a built-in lesson can be found again by whoever opens a link.
    pub fn id(&self) -> Option<String> {
        self.lesson().id.clone().filter(|_| Arc::ptr_eq(&self.course, Course::built_in()))
    }

    pub fn lesson(&self) -> &Lesson {
        &self.course.lessons[self.number]
    }

    /// The lesson that is so many later, or earlier.
    pub fn moved(&self, by: isize) -> Option<Self> {
        Self::new(&self.course, self.number.checked_add_signed(by)?)
    }

    pub fn open(self) -> Open {
        let opening = Opening::Link(self.lesson().shows.clone());
        Open { lesson: Some(self), ..Open::new(opening) }
    }
}
