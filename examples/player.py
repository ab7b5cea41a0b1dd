"""A player that beats `steady` in a duel.

To see by how much: ./run odds examples/player.py:play steady
"""


def play(hand):
    if hand.soft:
        # An ace that counts 11 can drop to 1, so one more card can't bust this hand.
        return "hit" if hand.total < 19 else "stand"
    return "hit" if hand.total < 17 else "stand"
