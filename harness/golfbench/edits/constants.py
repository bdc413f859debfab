"""Guesses at shorter numbers, shared by every language."""


def shorter_numbers(number: int) -> list[int]:
    """Numbers with fewer digits that might do the same job, likeliest first."""
    digits = len(str(number))
    if digits < 2:
        return []
    guesses = [10 ** (digits - 1) - 1, number // 10, 99, 9, number % 10, 1, 0]
    return [guess for guess in dict.fromkeys(guesses) if len(str(guess)) < digits]
