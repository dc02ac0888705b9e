"""Degrees with polars and scipy. It prints the answer, and its best time without the imports."""

from __future__ import annotations

import json
import sys
import time

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import breadth_first_order


def degrees(folder: str, source_id: int, target_id: int) -> int | None:
    people = pl.read_csv(f"{folder}/people.csv").with_row_index("person")
    movies = pl.read_csv(f"{folder}/movies.csv").with_row_index("movie", offset=len(people))
    stars = pl.read_csv(f"{folder}/stars.csv")
    stars = stars.join(people.select("id", "person"), left_on="person_id", right_on="id")
    stars = stars.join(movies.select("id", "movie"), left_on="movie_id", right_on="id")
    size = len(people) + len(movies)
    edges = (stars["person"].to_numpy(), stars["movie"].to_numpy())
    graph = csr_matrix((np.ones(len(stars)), edges), shape=(size, size))
    source = people.filter(id=source_id)["person"][0]
    node = people.filter(id=target_id)["person"][0]
    _, parents = breadth_first_order(graph, source, directed=False)
    steps = 0
    while node != source and node >= 0:
        node = parents[node]
        steps += 1
    return steps // 2 if node == source else None


times = []
for _ in range(6):
    started = time.perf_counter()
    answer = degrees(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
    times.append(time.perf_counter() - started)
print(json.dumps([answer, min(times)]))
