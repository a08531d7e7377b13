"""A model-written archive of support tickets: a few troubles, each worded four ways, with each product."""

import random
from typing import NamedTuple

# The first half of each list is for development, and the second for the figures.
_TROUBLES = """
I can't sign in to {} | Unable to log into {} | {} won't let me log in | Login to {} fails for me
{} is very slow | {} takes ages to respond | Everything in {} loads slowly | Poor performance in {}
I can't print from {} | Printing fails in {} | Unable to print anything from {} | {} refuses to print
Please reset my {} password | I need a new password for {} | Can you reset my password in {}? | Password reset needed for {}
Please create a {} account for me | I need an account in {} | Can you set me up with a {} account? | Requesting a new {} account
Please delete my {} account | I want my account in {} removed | Can you close my {} account? | Remove my account from {}
{} crashes when it starts | {} keeps crashing on launch | As soon as I open {} it crashes | Crash at startup in {}
{} crashes when I save | Saving makes {} crash | {} shuts down whenever I press save | Crash on saving in {}
I can't export a report from {} | Report export fails in {} | {} won't export my report | Unable to export reports in {}
I can't import a file into {} | File import fails in {} | {} won't import my file | Unable to import files in {}
I get no emails from {} | {} emails never reach me | Emails from {} are not arriving | I'm not receiving any {} mail
I get too many emails from {} | {} floods me with emails | {} sends me far too much mail | Excessive email from {}
I was charged twice for {} | Double charge for {} | You billed me two times for {} | My {} payment was taken twice
How do I cancel my {} subscription? | How can I end my subscription to {}? | What is the way to unsubscribe from {}? | I'd like to know how to cancel {}
"""  # noqa: E501
_PRODUCTS = "Atlas Borealis Cedar Ember Falcon Granite Juniper Kestrel Lumen Meridian Nimbus Orchid"
_GREETINGS = ("Hi team,\n\n", "Hello,\n", "Good morning, ", "Dear support,\n\n", "Hey! ")
_REMARKS = ("Could you look into it?", "It is rather urgent.", "Let me know if you need more details.")
_SIGNATURES = (
    "\n\nThanks,\nMaria Lopez\nFinance",
    "\nBest regards,\nTom",
    " Thank you!",
    "\n\nSent from my iPhone",
)


class Labelled(NamedTuple):
    text: str
    matter: object  # the same for duplicates


def tickets(split: str) -> list[Labelled]:
    troubles, products = (
        each[: len(each) // 2] if split == "train" else each[len(each) // 2 :]
        for each in (_TROUBLES.strip().splitlines(), _PRODUCTS.split())
    )
    return [
        Labelled(wording.format(product), (trouble, product))
        for trouble in troubles
        for product in products
        for wording in trouble.split(" | ")
    ]


def signed(text: str, rng: random.Random) -> str:
    return rng.choice(_GREETINGS) + _ended(text) + rng.choice(_SIGNATURES)


def signed_with_remarks(text: str, rng: random.Random) -> str:
    return signed(" ".join([_ended(text), *rng.sample(_REMARKS, 2)]), rng)


def mistyped(text: str, rng: random.Random) -> str:
    """Up to two words lose a letter, double one, or have two swapped."""
    words = text.split()
    long = [place for place, word in enumerate(words) if len(word) > 4 and word.isalpha() and word.islower()]
    for place in rng.sample(long, min(2, len(long))):
        word = words[place]
        at = rng.randrange(1, len(word) - 1)
        slip = rng.choice([word[at + 1], word[at] * 2 + word[at + 1], word[at + 1] + word[at]])
        words[place] = word[:at] + slip + word[at + 2 :]
    return " ".join(words)


def _ended(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
