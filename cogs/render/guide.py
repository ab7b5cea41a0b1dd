"""How to start, how to play, and how the shuffle is checked."""

from discord import ButtonStyle

from cogs.render.screen import Button, Screen, game_number
from cogs.render.words import DiscordWords, dotted, heading, lines, paragraphs, small
from referee.servers.settings import Settings
from wording import names
from wording.words import translatable

_GAMES = {
    "duel": (
        translatable(
            "Use /challenge to play a friend or an AI. You each get a **hidden hand**, and play at "
            "the same time. The better hand wins. The dealer doesn't count."
        ),
        translatable("The same total is a **tie**, and so are two hands over 21. Stakes go back."),
    ),
    "classic": (
        translatable(
            "Use /challenge and choose classic. Cards are **face up**, and you take turns. "
            "The better hand wins. A blackjack wins one and a half stakes."
        ),
        translatable(
            "If you both go over 21, you **both lose**. If only the dealer does, you **both win**, "
            "up to a daily limit. The same total is a tie."
        ),
    ),
    "house": (
        translatable(
            "Use /blackjack, or /table with friends. **Beat the dealer**, who takes cards until "
            "17. A blackjack wins one and a half stakes. The same total is a tie."
        ),
        translatable(
            "**Double**: add a second stake, and take just one more card.\n"
            "**Split**: play a pair as two hands, with a stake on each.\n"
            "**Surrender**: give up at once, and lose only half."
        ),
    ),
}


def help_screen(words: DiscordWords, *, in_server: bool) -> Screen:
    text = paragraphs(
        lines(
            heading(words.say("Upcard: blackjack with friends")),
            words.say("Get closer to **21** than your opponent, but don't go over."),
        ),
        lines(
            words.say("/challenge · play a friend or an AI"),
            words.say("/blackjack · play the dealer"),
            words.say("/table · play the dealer together"),
            words.say("/tournament · play the whole server"),
            words.say("/watch · bet on two AIs"),
        ),
        lines(
            words.say("Your wallet: /balance /daily /give"),
            words.say("Your results: /stats /leaderboard /history"),
            words.say("Get better: /puzzle /train /rules"),
            words.say("More: /league /preferences /privacy"),
        ),
    )
    starts = (
        Button(words.say("Duel an AI"), "play_ai", style=ButtonStyle.success),
        Button(words.say("Play the dealer"), "play_house", style=ButtonStyle.primary),
        Button(words.say("Daily bonus"), "daily"),
    )
    return Screen(text, starts if in_server else ())


def rules_screen(words: DiscordWords, rules: str, settings: Settings) -> Screen:
    text = paragraphs(
        lines(
            heading(dotted(words.say("How to play"), names.game(words, rules))),
            words.say(
                "Get close to **21**, but don't go over: that is a **bust**. J, Q and K count 10. "
                "An ace counts 11 or 1. An ace and a 10 as your first two cards is a "
                "**blackjack**, the best hand."
            ),
        ),
        words.say("**Hit**: take a card.\n**Stand**: stop."),
        *map(words.say, _GAMES[rules]),
        lines(
            words.say(
                "You have {seconds} seconds for each move. Then your hand is finished for you.",
                seconds=settings.turn_seconds,
            ),
            small(words.say("It is all for fun: nothing here can be bought or sold.")),
        ),
    )
    others = (
        Button(names.game(words, name), "rules", (game_number(name),))
        for name in names.GAMES
        if name != rules
    )
    chart = Button(words.say("Best moves"), "chart", (game_number(rules), 0))
    return Screen(text, (*others, chart))


def fair_screen(words: DiscordWords, commitment: str) -> Screen:
    text = paragraphs(
        lines(
            heading(words.say("Every shuffle can be checked")),
            words.say(
                "Before a match, the bot fixes a **secret**. The **Proof** button shows its "
                "fingerprint: the commitment. The cards come from that secret and a **salt** that "
                "Discord picks: the id of the click or command that starts the match."
            ),
        ),
        words.say(
            "After the result, **Proof** and /match show the secret and deal the cards again from "
            "it. They attach a file that you can check yourself, with `upcard verify`."
        ),
        words.say(
            "This proves that nobody chose or changed the cards. "
            "It can't stop the bot's host from looking at them."
        ),
        lines(
            words.say("The next match that you start will have this commitment:"), f"`{commitment}`"
        ),
    )
    return Screen(text)
