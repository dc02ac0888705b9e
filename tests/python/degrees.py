"""A right answer to CS50's degrees. The tests plant mistakes in it by replacing text."""

import csv

movies = {}


def load_data(directory):
    with open(f"{directory}/stars.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            movies.setdefault(row["movie_id"], set()).add(row["person_id"])


def shortest_path(source, target):
    frontier, seen = [(source, [])], {source}
    while frontier:
        person, path = frontier.pop(0)
        if person == target:
            return path
        for movie, stars in movies.items():
            for star in stars - seen if person in stars else []:
                seen.add(star)
                frontier.append((star, path + [(movie, star)]))
    return None
