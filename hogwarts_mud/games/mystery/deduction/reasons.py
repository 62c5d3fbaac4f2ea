"""`why CARD`: a few facts that are enough for its mark, none of which can be spared."""

from collections.abc import Collection, Iterator, Sequence

from hogwarts_mud.engine.voice import Voice
from hogwarts_mud.games.mystery import events as e
from hogwarts_mud.games.mystery.cards import FACULTY, HintCard
from hogwarts_mud.games.mystery.position import Position
from hogwarts_mud.games.mystery.text.wording import solution_words
from hogwarts_mud.games.mystery.view import MysteryView
from hogwarts_mud.runtime.slices import Sliced
from hogwarts_mud.text.style import BOLD, Line, Span, counted, line, listed

_SLICE = 200  # events
_CARDS_SEEN = (e.CardReceived, e.CardShown, e.CardSeen)
_INFERRED_FROM = (e.Answered, e.Accused)
_FACTS = (*_CARDS_SEEN, *_INFERRED_FROM, e.TrapdoorOpened, e.MysteryRevealed)


def why(view: MysteryView, voice: Voice, card: str) -> Sliced[list[Line]]:
    cards, sheet = view.cards, view.sheet
    bit, hint = cards.bit(card), cards.hints[card]
    name = Span(hint.name, BOLD)
    if bit & sheet.doubtful and view.help == e.SEEN:
        return [line("You have not seen ", name, ". The rest is for you to work out.")]
    if bit & sheet.doubtful:
        others = listed(cards.hints[c].short for c in cards.ids(sheet.open(hint.pile) & ~bit))
        return [line("Your sheet has ", name, f" still in doubt, along with {others}.")]

    needed = yield from _minimal_facts(view, bit)
    facts = [line("  ", fact) for fact in _in_words(view, voice, needed)]
    verdict, ending = "is under the trapdoor" if bit & sheet.answers else "is ruled out", ""
    if any(isinstance(view.clues[at], _INFERRED_FROM) for at in needed):
        facts += [line("  ", premise) for premise in _premises(view, voice, bit)]
        ending = _conclusion((yield from _replayed(view, needed)), voice, hint)
    elif bit & sheet.answers and len(facts) > 1:
        ending = f"That leaves no other {hint.pile} card."
    return [line(name, f" {verdict}, because:"), *facts, *([line(ending)] if ending else [])]


def _premises(view: MysteryView, voice: Voice, bit: int) -> Iterator[str]:
    """The public facts that the reasoning may rely on."""
    if bit & view.cards.pile_masks[FACULTY]:
        yield "Everyone's first card was a professor."
    if not view.deck_size:
        yield "The Hint Deck is empty, so every card is in a hand or under the trapdoor."
    for seat in sorted(set(view.seats) - view.hats.keys()):
        yield f"{voice.names[seat]}'s cards were dealt to the others."


def _conclusion(view: MysteryView, voice: Voice, hint: HintCard) -> str:
    sheet, cards = view.checklist, view.cards
    bit, name = cards.bit(hint.id), hint.short
    if holder := next((seat for seat, held in sheet.holds.items() if held & bit), None):
        return f"So {voice.names[holder]} must hold {name}."
    if answer := cards.ids(sheet.answers & cards.pile_masks[hint.pile]):
        return f"With every card accounted for, only {cards.hints[answer[0]].short} can be there."
    return f"So {name} must be in someone's hand."


def _replayed(view: MysteryView, facts: Collection[int]) -> Sliced[MysteryView]:
    """Rebuilds the view from only these facts. Draws and redeals stay, to keep it sound."""
    again = MysteryView(view.board, view.cards, len(view.seats), view.seat or "public")
    again.help = view.help
    for at, event in enumerate(view.clues):
        if at in facts or not isinstance(event, _FACTS):
            again.apply(event)
        if at % _SLICE == 0:
            yield
    return again


def _minimal_facts(view: MysteryView, bit: int) -> Sliced[set[int]]:
    """Finds facts that settle the card, by dropping others in ever smaller runs.

    Answers are dropped first, since a card that was seen is a plainer reason.
    """
    facts = [at for at, event in enumerate(view.clues) if isinstance(event, _FACTS)]
    facts.sort(key=lambda at: (isinstance(view.clues[at], _CARDS_SEEN), -at))
    run = len(facts)
    while run > 1:
        run, start = (run + 1) // 2, 0
        while start < len(facts):
            rest = facts[:start] + facts[start + run :]
            if bit & (yield from _replayed(view, set(rest))).sheet.doubtful:
                start += run
            else:
                facts = rest
    return set(facts)


def _in_words(view: MysteryView, voice: Voice, facts: Collection[int]) -> Iterator[Line]:
    hints = view.cards.hints
    hunch: Sequence[str] = ()
    then = Position(view.board, view.cards, len(view.seats))
    for at, event in enumerate(view.clues):
        then.apply(event)
        if isinstance(event, e.HunchMade):
            hunch = [hints[card].short for card in event.cards]
        if at not in facts:
            continue
        match event:
            case e.CardReceived():
                yield line(voice.name(event.seat, "You"), f" got {hints[event.card].short}.")
            case e.CardShown():
                shown = f" showed {hints[event.card].short} to "
                yield line(voice.name(event.seat, "You"), shown, voice.name(event.asker), ".")
            case e.CardSeen():
                saw = f" saw {hints[event.card].short} in "
                yield line(voice.name(event.seat, "You"), saw, voice.whose(event.holder), " hand.")
            case e.Answered():
                had = "showed one" if event.showed else "had none"
                size = counted(then.hand_sizes[event.seat], "card")
                who = line(f"In round {then.round}, ", voice.name(event.seat), f", with {size},")
                yield line(who, f" {had} of {listed(hunch)}.")
            case e.Accused():
                claim = f" was {'right' if event.right else 'wrong'} that "
                solution = solution_words(view.cards, event.cards)
                yield line(voice.names[event.seat], claim, solution, ".")
            case e.TrapdoorOpened() | e.MysteryRevealed():
                yield line(f"The trapdoor was opened: {solution_words(view.cards, event.cards)}.")
