WORDS = ["road", "rain", "*grey*", "hill", "the", "and", "under", "Bree", "watched", "long", "of"]


def passage(chance):
    return " ".join(chance.choices(WORDS, k=50)) + "."
