"""`const`, whose private names a board's compiler folds away. The desktop has no such thing."""


def const(value: int) -> int:
    return value
