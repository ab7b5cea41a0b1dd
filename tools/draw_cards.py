"""Draw the card pictures that the bot uploads as emojis: `python -m tools.draw_cards`.

Discord shows an emoji at 22 px in a line of text, so a face is only a large rank over a large
suit. The ranks are set in DejaVu Sans Condensed Bold, a free font that must be installed
(`fonts-dejavu-extra` on Debian). The suits and the back are drawn here.
"""

import math
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from engine.cards import DECK, Card

Point = tuple[float, float]
Curve = tuple[Point, Point, Point, Point]
Box = tuple[float, float, float, float]

FOLDER = Path(__file__).parents[1] / "cogs" / "pictures" / "cards"
FONT = "DejaVuSansCondensed-Bold.ttf"
SIZE = 128
SCALE = 8  # Drawn larger and then reduced, since Pillow does not smooth the edges of shapes.
COLOURS_KEPT = 48

PAPER, EDGE, BLACK, RED = "#fffefa", "#8d929c", "#17191f", "#d3152b"
BLUE, PALE_BLUE = "#27479e", "#6d8bdc"

# In pixels of the finished picture. The margins keep the cards of a hand apart.
CARD: Box = (12, 0, 116, 128)
CORNER, EDGE_WIDTH = 15, 3
FONT_SIZE, BASELINE, WIDEST_RANK = 71, 62, 82
SUIT_CENTRE, SUIT_RADIUS = (64, 94), 25

# The right half of each outline, from top to bottom, in a square from -1 to 1.
HEART: list[Curve] = [
    ((0, -0.5), (0.16, -1.12), (1.06, -1.1), (1.06, -0.36)),
    ((1.06, -0.36), (1.06, 0.16), (0.36, 0.52), (0, 1)),
]
DIAMOND: list[Curve] = [
    ((0, -1.04), (0.26, -0.64), (0.56, -0.3), (0.9, 0)),
    ((0.9, 0), (0.56, 0.3), (0.26, 0.64), (0, 1.04)),
]
SPADE: list[Curve] = [
    ((0, -1.04), (0.32, -0.56), (0.96, -0.28), (0.96, 0.2)),
    ((0.96, 0.2), (0.96, 0.74), (0.24, 0.8), (0, 0.3)),
]
STEM: list[Curve] = [((0.07, -0.1), (0.07, 0.6), (0.16, 0.86), (0.4, 1))]
CLUB_LEAVES, CLUB_LEAF_RADIUS = ((0, -0.56), (-0.6, 0.22), (0.6, 0.22)), 0.45


def face(card: Card) -> Image.Image:
    rank, suit = card[:-1], card[-1]
    ink = RED if suit in "HD" else BLACK
    picture = _blank_card()
    picture.paste(ink, mask=_jack_mask() if rank == "J" else _rank_mask(rank))
    picture.paste(ink, mask=_suit_mask(suit, SUIT_CENTRE, SUIT_RADIUS))
    return picture


def back() -> Image.Image:
    picture = _blank_card()
    panel = _rounded_mask(inset=10)
    picture.paste(BLUE, mask=panel)
    lattice = _empty_mask()
    for start in range(-SIZE + 2, SIZE, 26):
        for line in ((start, 0, start + SIZE, SIZE), (SIZE - start, 0, -start, SIZE)):
            ImageDraw.Draw(lattice).line(_scaled(line), fill=255, width=3 * SCALE)
    picture.paste(PALE_BLUE, mask=ImageChops.multiply(lattice, panel))
    return picture


def _blank_card() -> Image.Image:
    picture = Image.new("RGBA", (SIZE * SCALE, SIZE * SCALE))
    picture.paste(EDGE, mask=_rounded_mask(inset=0))  # Sets the card off from the light theme.
    picture.paste(PAPER, mask=_rounded_mask(inset=EDGE_WIDTH))
    return picture


def _rounded_mask(inset: int) -> Image.Image:
    left, top, right, bottom = CARD
    mask = _empty_mask()
    box = _scaled((left + inset, top + inset, right - inset, bottom - inset))
    ImageDraw.Draw(mask).rounded_rectangle(box, (CORNER - inset * 0.8) * SCALE, fill=255)
    return mask


def _rank_mask(rank: str) -> Image.Image:
    """Set the rank, centred by its ink, and squeezed if it would not fit above the suit."""
    font = ImageFont.truetype(FONT, FONT_SIZE * SCALE)
    text = _empty_mask()
    start = (SIZE * SCALE / 2, BASELINE * SCALE)
    ImageDraw.Draw(text).text(start, rank, fill=255, font=font, anchor="ms")
    left, top, right, bottom = text.getbbox() or (0, 0, 0, 0)
    width = min(right - left, WIDEST_RANK * SCALE)
    height = min(bottom, (BASELINE + 4) * SCALE) - top  # The Q hangs below the line.
    ink = text.crop((left, top, right, bottom)).resize((width, height))
    mask = _empty_mask()
    mask.paste(ink, ((SIZE * SCALE - width) // 2, top))
    return mask


def _jack_mask() -> Image.Image:
    """Draw a J with a full hook. The font's is so narrow that, when small, it reads as a 1."""
    mask = _empty_mask()
    draw = ImageDraw.Draw(mask)
    draw.rectangle(_scaled((70, 10, 82, 44)), fill=255)
    draw.arc(_scaled((43, 24, 82, BASELINE + 1)), 0, 180, fill=255, width=12 * SCALE)
    return mask


def _suit_mask(suit: str, centre: Point, radius: float) -> Image.Image:
    def place(point: Point) -> Point:
        return (centre[0] + point[0] * radius) * SCALE, (centre[1] + point[1] * radius) * SCALE

    mask = _empty_mask()
    draw = ImageDraw.Draw(mask)
    for half in {"S": (SPADE, STEM), "H": (HEART,), "D": (DIAMOND,), "C": (STEM,)}[suit]:
        draw.polygon(_mirrored(half, place), fill=255)
    if suit == "C":
        for leaf in CLUB_LEAVES:
            draw.circle(place(leaf), CLUB_LEAF_RADIUS * radius * SCALE, fill=255)
        draw.circle(place((0, 0.04)), 0.24 * radius * SCALE, fill=255)
    return mask


def _mirrored(half: list[Curve], place: Callable[[Point], Point]) -> list[Point]:
    right = [_along(curve, step / 40) for curve in half for step in range(41)]
    return [place(point) for point in (*right, *((-x, y) for x, y in reversed(right)))]


def _along(curve: Curve, share: float) -> Point:
    """Return a point of a cubic Bézier curve."""
    weights = [math.comb(3, n) * share**n * (1 - share) ** (3 - n) for n in range(4)]
    x, y = (
        sum(weight * point[axis] for weight, point in zip(weights, curve, strict=True))
        for axis in (0, 1)
    )
    return x, y


def _empty_mask() -> Image.Image:
    return Image.new("L", (SIZE * SCALE, SIZE * SCALE))


def _scaled(values: Iterable[float]) -> list[float]:
    return [value * SCALE for value in values]


def _save(picture: Image.Image, name: str) -> None:
    picture.reduce(SCALE).quantize(COLOURS_KEPT).save(FOLDER / f"{name}.png", optimize=True)


def main() -> None:
    for card in DECK:
        _save(face(card), card)
    _save(back(), "back")


if __name__ == "__main__":
    main()
