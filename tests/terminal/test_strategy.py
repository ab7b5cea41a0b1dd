import csv


def listed(upcard, *arguments):
    return list(csv.reader(upcard("strategy", *arguments, "--csv").out.splitlines()))


def drawn(upcard, *arguments):
    return {" ".join(line.split()) for line in upcard("strategy", *arguments).out.splitlines()}


def test_the_csv_lists_every_hand_that_the_deck_allows(upcard):
    header, *rows = listed(upcard, "Perfect")
    moves = {(upcard, cards): move for upcard, cards, move, _, _ in rows}
    assert header == ["upcard", "cards", "move", "stand", "hit"]
    assert all((move == "hit") == (float(hit) > float(stand)) for *_, move, stand, hit in rows)
    assert len(moves) == len(rows)
    assert (moves["6", "A 7"], moves["9", "7 10"]) == ("hit", "stand")

    # Grown card by card here, in every order, unlike in the solver.
    hands, growing = set(), {()}
    while growing:
        longer = {tuple(sorted((*hand, value))) for hand in growing for value in range(1, 11)}
        growing = {hand for hand in longer if sum(hand) < 21 and max(map(hand.count, hand)) <= 4}
        hands |= {hand for hand in growing if len(hand) > 1 and not (1 in hand and sum(hand) == 11)}
    names = dict(enumerate(["A", *map(str, range(2, 11))], 1))
    assert moves.keys() == {
        (names[upcard], " ".join(names[value] for value in hand))
        for upcard in names
        for hand in hands
        if hand.count(upcard) < 4
    }


def test_the_house_csv_has_each_value_of_every_two_cards(upcard):
    header, *rows = listed(upcard, "perfect", "--rules", "house")
    assert header == ["upcard", "cards", "move", "stand", "hit", "double", "split"]
    assert len({(row[0], row[1]) for row in rows}) == len(rows) == 550
    assert set(map(",".join, rows)) >= {
        "10,6 10,surrender,-0.540954,-0.534676,-1.069351,",
        "10,8 8,split,-0.536853,-0.535361,-1.070722,-0.483199",
        "5,A 10,stand,1.500000,,,",
    }


def test_the_classic_csv_has_each_total_against_each_rival(upcard):
    header, *rows = listed(upcard, "careful", "--rules", "classic")
    assert header == ["upcard", "rival", "total", "move", "stand", "hit"]
    assert ["A", "bust", "hard 11", "hit", "1.000000", "1.000000"] in rows


def test_the_chart_marks_only_cells_where_the_exact_cards_matter(upcard):
    assert "hard 16 H* H* H* H* H H H H H H" in drawn(upcard, "perfect")
    rows = drawn(upcard, "basic")
    assert {"Upcard 2 3 4 5 6 7 8 9 10 A", "hard 12 to 16 S S S S S H H H H H"} <= rows
    assert "*" not in "".join(rows)


def test_each_game_has_its_chart_and_a_legend_to_suit(upcard):
    assert drawn(upcard, "perfect", "--rules", "house") >= {
        "hard 15 S S S S S H H H R* H",
        "pair of A P P P P P P P P P P",
        "R: surrender. If you can't, hit.",
    }
    classic = drawn(upcard, "perfect", "--rules", "classic")
    assert "stood on 18 15 14 14 13 13 18 18 18 18 18" in classic
    assert "H: hit." not in classic


def test_an_unknown_ai_is_refused_with_the_known_ones(upcard):
    ran = upcard("strategy", "gpt", "--csv")
    assert (ran.code, ran.out) == (2, "")
    assert all(name in ran.err for name in ("perfect", "careful"))
