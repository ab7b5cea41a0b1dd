"""The catalogues agree with the source, with their compiled forms and with what can be typed."""

import asyncio
import re
import subprocess
import sys

import pytest
from babel.messages import Catalog, Message

from cogs.render.forms import LONGEST_FORM_LABEL
from engine.amounts import LARGEST_AMOUNT, NotAnAmount, read_amount
from engine.cards import Move
from engine.errors import Refusal
from engine.notation import read_move
from referee.core.refusals.play import NotAMove
from tools import catalogues
from wording import names
from wording.words import CATALOGUES, Words

UPDATE = "Run `python -m tools.catalogues`."


@pytest.fixture(scope="module")
def english():
    return asyncio.run(catalogues.extract())


@pytest.fixture(scope="module", params=catalogues.TRANSLATED)
def language(request):
    return request.param


@pytest.fixture(scope="module")
def catalogue(language):
    return catalogues.read(language)


def texts(catalogue):
    return {message.id for message in catalogue if message.id}


def test_every_kind_of_text_is_extracted(english):
    in_an_f_string, plural = "WINNER", ("{count} chip", "{count} chips")
    of_commands = {"Start here", "Who gets them", "1 week", "Challenge"}
    assert {in_an_f_string, plural, *of_commands, NotAMove.sentence} <= texts(english)
    assert texts(english).isdisjoint({"challenge", "best_of", "3", "Deutsch"})


def test_a_catalogue_has_exactly_the_source_s_texts(english, catalogue):
    assert texts(catalogue) ^ texts(english) == set(), UPDATE


def test_every_text_is_translated_with_its_placeholders_commands_and_markup(catalogue):
    found = [(one.id, fault) for one in catalogue if one.id for fault in catalogues.faults(one)]
    assert found == []


def test_the_compiled_catalogue_is_up_to_date(language, catalogue):
    is_same = (CATALOGUES / f"{language}.mo").read_bytes() == catalogues.compiled(catalogue)
    assert is_same, UPDATE


@pytest.mark.parametrize(
    "wrong",
    ["", "**{n}** /daily", "**{n:chips}** /diario", "{n:chips} /daily", "**{n:chips}** /daily }"],
)
def test_a_faulty_translation_is_named_and_not_compiled(wrong):
    catalogue = Catalog("es")
    message = catalogue.add("**{n:chips}** /daily", wrong)
    assert any(catalogues.faults(message))
    assert b"/daily" not in catalogues.compiled(catalogue)
    assert not any(catalogues.faults(Message(message.id, "/daily: **{n:chips}**")))


def test_a_sentence_names_a_button_by_its_label(catalogue):
    named = [
        (catalogue[label].string, message.string)
        for message in catalogue
        if not message.pluralizable
        for label in re.findall(r"\*\*([A-Z][a-z ]+)\*\*", message.id)
        if label in catalogue
    ]
    assert len(named) > 10
    assert [sentence for label, sentence in named if f"**{label}**" not in sentence] == []


def test_labels_and_forms_fit(language, catalogue):
    short = (one for one in catalogue if not one.pluralizable and 0 < len(one.id) <= 20)
    assert [one.string for one in short if len(one.string) > LONGEST_FORM_LABEL] == []
    words = Words(language)
    assert len(words.say("Bet on {name}", name="x" * 32)) <= LONGEST_FORM_LABEL
    assert len(words.say("Your bet, up to {most}", most=LARGEST_AMOUNT)) <= LONGEST_FORM_LABEL
    for hint in (
        "Take care: two players can agree on who wins.",
        "Leave it empty to play for fun.",
    ):
        assert len(catalogue[hint].string) <= 100


def test_a_button_s_word_can_be_typed_and_its_initial_is_never_another_move(language):
    for move in Move:
        label = names.move(Words(language), move)
        assert read_move(label, language) is read_move(f"{label.upper()} !") is move
        assert read_move(label[0], language) in (move, None)


def test_the_hints_name_words_that_can_be_typed(language):
    words = Words(language)
    on_the_hand = words.say("In DMs you can also type hit or stand, or react with 👊 or ✋.")
    for hint in (on_the_hand, words.explain(NotAMove())):
        for move in (Move.HIT, Move.STAND):
            assert names.move(words, move).casefold() in hint.casefold()
    examples = re.findall("`(.*?)`", words.explain(NotAnAmount()))
    amounts = [read_amount(example, 1000, 800, language) for example in examples]
    assert amounts == [250, 1500, 1500, 500, 250, 800]


def test_plurals_follow_the_language():
    assert [Words("fr").chips(count) for count in (0, 1, 2)] == ["0 jeton", "1 jeton", "2 jetons"]
    assert [Words("es").chips(count) for count in (0, 1)] == ["0 fichas", "1 ficha"]


def test_the_bot_loads_no_babel():
    check = (
        "import sys, cogs.hosting, wording.words as w; w.Words('de');"
        "sys.exit('babel' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], cwd=catalogues.ROOT, check=True)


def kinds_of(kind):
    return [kind, *(each for sub in kind.__subclasses__() for each in kinds_of(sub))]


def test_every_refusal_has_a_sentence_of_its_own_in_the_catalogues(english):
    raised = [kind for kind in kinds_of(Refusal) if not kind.__subclasses__()]
    assert {vars(kind).get("sentence") for kind in raised} <= texts(english)
