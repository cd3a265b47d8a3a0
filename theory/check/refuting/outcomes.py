"""The ways in which a closed formula can fail to yield a value."""


class Undefined(Exception):
    """It certainly has none, under any usual convention. The message says why."""


class Unknown(Exception):
    """Whether it has one, or which, was not found out."""


class Convention(Unknown):
    """That depends on a convention on which textbooks differ. The message names it."""


class Rough(Unknown):
    """A condition of the chain rule fails here, or an integrand may be undefined."""
