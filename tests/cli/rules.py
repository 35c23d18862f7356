"""Dates and replies for the tests of play, which owe nothing to the programs."""

import calendar

import plain

DATES = [f"{month:02}{day:02}" for month in range(1, 13)
         for day in range(1, calendar.monthrange(2000, month)[1] + 1)]
BIRTHDAYS = [date for date in DATES if len(set(date)) == 4]


def score(guess, secret):
    """Hits and blows."""
    hits, _, blows, _ = plain.score(guess, secret)
    return int(hits), int(blows)


def reply(guess, secret):
    """The reply as a judge or a person sends it."""
    return "{} {}".format(*score(guess, secret))


def marks(guess, secret):
    unmatched = [theirs for ours, theirs in zip(guess, secret) if ours != theirs]
    reply = ""
    for ours, theirs in zip(guess, secret):
        reply += "g" if ours == theirs else "y" if ours in unmatched else "b"
        if reply[-1] == "y":
            unmatched.remove(ours)
    return reply
