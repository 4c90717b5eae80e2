class Refusal(Exception):
    """Something that cannot be done as asked. Nothing has changed, and the message says what to do next."""

    def __init__(self, code: str, message: str, candidates: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.candidates = candidates
