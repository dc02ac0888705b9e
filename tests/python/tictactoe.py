"""A right answer to CS50's tic-tac-toe. The tests plant mistakes in it by replacing text."""

from functools import cache

X, O, EMPTY = "X", "O", None  # noqa: E741


def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]


def player(board):
    return X if len(actions(board)) % 2 else O


def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}


def result(board, action):
    if action not in actions(board):
        raise ValueError("taken")
    after = [list(row) for row in board]
    after[action[0]][action[1]] = player(board)
    return after


def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    lines = [*board, *zip(*board), *diagonals]
    return next((line[0] for line in lines if line[0] and len(set(line)) == 1), None)


def terminal(board):
    return bool(winner(board)) or not actions(board)


def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]


@cache
def solve(board):
    if terminal(board):
        return utility(board), None
    options = [(solve(tuple(map(tuple, result(board, move))))[0], move) for move in actions(board)]
    return (max if player(board) == X else min)(options)


def minimax(board):
    return solve(tuple(map(tuple, board)))[1]
