"""The hand classes and the range notation, as reports write them."""

import numpy as np

from sngleaks.pipeline.evaluator.ranges import format_range, frequencies, width

CLASS_NAMES = list(frequencies(np.ones(169)))  # row by row


def range_in_words(hands: np.ndarray) -> str:
    """
    >>> range_in_words(np.isin(CLASS_NAMES, ["AA", "KK", "AKs"]))
    '1.2% of hands: KK+, AKs'
    """
    shares = hands.astype(float)
    return f"{width(shares):.1%} of hands: {format_range(shares).replace(',', ', ')}"
