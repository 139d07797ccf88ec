"""The log's lines as sentences."""

import re
from collections.abc import Iterable
from typing import assert_never

from amber_sheet.presentation.notes.links import with_names
from amber_sheet.presentation.notes.plain import plain_words
from amber_sheet.presentation.sentences.rules_text import AFTER_A_MISS
from amber_sheet.presentation.sentences.tie_text import role_phrase, title_of
from amber_sheet.rules.model.amounts import Respect
from amber_sheet.rules.model.campaign import Campaign
from amber_sheet.rules.model.lines import (
    Act,
    Advancement,
    Answer,
    Boon,
    Carried,
    Choice,
    Dealing,
    Entry,
    Event,
    Feat,
    Handover,
    Happening,
    HoldSpent,
    LogLine,
    Note,
    Plot,
    Roll,
    Struck,
    Term,
)
from amber_sheet.rules.model.records import Scheme, Threat, Tie
from amber_sheet.rules.model.vocabulary import BOONS, TRIBUTES
from amber_sheet.rules.play.built_in_moves import acting_moves, opening_moves, option_label
from amber_sheet.rules.play.dice import band
from amber_sheet.rules.play.dues import full_reason
from amber_sheet.rules.play.rolling import Reckoning
from amber_sheet.rules.sheets.ties import Role
from amber_sheet.text.direction import isolated
from amber_sheet.text.grammar import capital, counted, listed, number, one_line, signed, uncapital

RESULTS = {"strong": "a strong hit", "weak": "a weak hit", "miss": "a miss"}
STRUCK = {
    "roll": "A roll by {}",
    "choice": "A choice by {}",
    "act": "A move against {}",
    "advance": "An advance of {}'s",
    "respect": "A change to {}'s Respect",
}
HANDOVERS = {
    "given": "{who} gets {thing}{source}.",
    "lent": "{who} borrows {thing}{source}.",
    "returned": "{who} gets {thing} back{source}.",
    "taken": "{who} takes {thing}{source} by force.",
    "lost": "{who} no longer has {thing}.",
}
HAPPENINGS = {
    "harmed": "{} is {}.",
    "healed": "{} is no longer {}.",
    "made": "{} comes into the story.",
    "dropped": "The scheme “{}” is dropped.",
    "challenged": "{} is challenged.",
    "unchallenged": "{} is no longer challenged.",
    "insecure": "{} is no longer secure.",
    "secure": "{} is secure again.",
    "vouched": "The MC says that {} was secure as the {} began.",
    "awaited": "The fortuitous event at {} has yet to happen after all.",
}
VERDICTS = {"strong": "✓ Strong hit", "weak": "Weak hit", "miss": "✗ Miss"}
EVENTS = {
    "begin": "Session {} begins.",
    "end": "Session {} ends.",
    "downtime": "Downtime passes.",
    "scene": "A new scene.",
    "conflict": "A conflict begins.",
    "peace": "The conflict ends.",
    "respite": "A short respite.",
}


def sentence(c: Campaign, line: LogLine) -> str:
    match line:
        case Roll():
            return _roll(c, line)
        case Choice():
            return _choice(c, line)
        case Act():
            return _act(c, line)
        case Answer():
            return _answer(c, line)
        case Dealing():
            return _dealing(c, line)
        case Event():
            return EVENTS[line.what].format(line.session)
        case Note():
            author = "MC" if line.character is None else c.name_of(line.character)
            return f"{author}'s note: {isolated(with_names(c, line.text))}"
        case Carried():
            left = listed(map(option_label, line.options)) or "ruled this session"
            return f"{c.name_of(line.target)} changed hands: {left}."
        case Struck():
            what = STRUCK.get(line.what, "A line about {}").format(c.name_of(line.character))
            return f"{what} was struck from the log."
        case Advancement():
            price = f", for {line.cost} experience" if line.cost else ""
            return (
                f"{c.name_of(line.character)} takes the {line.size} advance “{isolated(line.name)}”{price}."
            )
        case Feat():
            text = f"{c.name_of(line.character)} brings off the scheme “{c.name_of(line.scheme)}”"
            return _with_full_stop(f"{text}: {isolated(line.result)}" if line.result else text)
        case HoldSpent():
            who, hold = c.name_of(line.character), f"{line.amount} hold for {isolated(line.move_name)}"
            return _with_full_stop(
                f"{who} spends {hold}: {isolated(line.option)}" if line.option else f"{who}'s {hold} ends"
            )
        case Handover():
            names = {"who": c.name_of(line.character), "thing": c.name_of(line.thing)}
            source = "" if line.former is None else f" from {c.name_of(line.former)}"
            return capital(HANDOVERS[line.how].format(**names, source=source))
        case Boon():
            return _boon(c, line)
        case Happening():
            return _happening(c, line)
        case Plot():
            return _plot(c, line)
        case _:
            assert_never(line)


def _plot(c: Campaign, line: Plot) -> str:
    record = c.records.get(line.subject)
    subject = title_of(c, record) if record else c.name_of(line.subject)
    stages = record.stages if isinstance(record, Threat) else ()
    text = next((stage.text for stage in stages if stage.id == line.stage), line.text)
    words = isolated(plain_words(c, text))
    return _with_full_stop(
        {
            "stage": f"{subject}: {words}" if words else f"{subject} comes nearer",
            "revealed": f"It comes to light: {subject}",
            "met": f"{subject} comes into the story",
            "scene": words,
            "move": f"The MC's move: {words}",
        }[line.what]
    )


def _happening(c: Campaign, line: Happening) -> str:
    subject = c.name_of(line.subject)
    other = isolated(line.name) if line.other is None else c.name_of(line.other)
    if line.tie is not None:
        start, end = (subject, other or "someone")[:: 1 if line.at_start else -1]
        if line.word == "parent":
            parent = "foster parent" if (tie := c.records.find(Tie, line.tie)) and tie.foster else "parent"
            return _with_full_stop(f"{start} is {'' if line.what == 'tied' else 'not '}a {parent} of {end}")
        when = ("" if line.word == "debt" else "is ") + ("now" if line.what == "tied" else "no longer")
        return capital(
            _with_full_stop(f"{start} {when} {uncapital(role_phrase(Role(line.word, True)))} {end}")
        )
    if line.what in ("joined", "left"):
        return capital(f"{other} is {'now' if line.what == 'joined' else 'no longer'} part of {subject}.")
    if line.what == "experience":
        return f"{subject} {'earns' if line.amount > 0 else 'loses'} {abs(line.amount)} experience."
    if line.what == "happened":
        what = isolated(one_line(line.name).strip())
        return _with_full_stop(f"The fortuitous event at {subject} happens" + (f": {what}" if what else ""))
    if line.what == "made" and other:
        scheme = c.records.find(Scheme, line.subject)
        return f"{other} begins the scheme “{subject}”." if scheme else f"{other} now has {subject}."
    return capital(HAPPENINGS.get(line.what, "{} changes.").format(subject, isolated(line.word)))


def _boon(c: Campaign, boon: Boon) -> str:
    who = c.name_of(boon.character)
    if boon.cleared:
        return f"{who} is no longer {listed(boon.cleared)}."
    return f"{who} gets {BOONS[boon.what] if boon.made is None else f'“{c.name_of(boon.made)}”'}."


def session_heading(session: int, between: bool) -> str:
    return f"Before session {session}" if between else f"Session {session}"


def terms_phrase(c: Campaign, trait: str, terms: Iterable[Term]) -> str:

    def phrase(term: Term) -> str:
        source = isolated(term.move_name) or c.name_of(term.source)
        what = {"trait": capital(trait), "forward": f"forward from {source}", "penalty": f"from {source}"}
        what["rating"] = f"rating of {source}"
        return f"{signed(term.amount) if term.amount else '+0'} {what.get(term.kind, term.kind)}"

    return " ".join(map(phrase, terms))


def edge_phrase(advantages: int, superiorities: int) -> str:
    parts = [counted(advantages, "advantage")] if advantages else []
    if superiorities:
        parts.append(f"{superiorities} {'superiority' if superiorities == 1 else 'superiorities'}")
    return ", ".join(parts)


def reckoning_phrase(reckoning: Reckoning) -> str:
    edge = edge_phrase(reckoning.advantages, reckoning.superiorities)
    adds = any(term.kind in ("advantages", "superiorities") for term in reckoning.terms)
    parts = [
        f"{edge}: the MC weighs {'it' if reckoning.advantages + reckoning.superiorities == 1 else 'them'}"
        if edge and not adds
        else edge,
        f"{reckoning.negated} negated" if reckoning.negated else "",
        ("★" if edge else "★ rolling it earns 1 experience") if reckoning.experience else "",
    ]
    return " · ".join(filter(None, parts))


def heading_from_parts(
    c: Campaign, character: str, move: str | None, target: str | None, name: str = ""
) -> str:
    if move in opening_moves():
        return f"{c.name_of(character)} {opening_moves()[move].verb} {c.name_of(target)}"
    return f"{c.name_of(character)} rolls {isolated(name)}".rstrip()


def heading_of_roll(c: Campaign, roll: Roll) -> str:
    whose = "" if roll.rated_by is None else f"{c.name_of(roll.rated_by)}'s "
    return heading_from_parts(
        c, roll.character, roll.move, roll.target, roll.move_name or whose + capital(roll.trait)
    )


def roll_outcome(c: Campaign, roll: Roll) -> str:
    parts = []
    if roll.move == "master" and band(roll.total) == "miss":
        parts.append("No more mastering until downtime or the next session.")
    if roll.move == "rule" and band(roll.total) == "miss":
        parts.append("The realm gives no choices this session.")
    if roll.trait in TRIBUTES and any(term.kind == "rating" and term.amount > 0 for term in roll.terms):
        parts.append(
            f"This tribute {'comes' if roll.untroubled else 'may not come'} untroubled this session."
        )
    if roll.using:
        edge = edge_phrase(roll.advantages, roll.superiorities)
        parts.append(f"With {listed(map(c.name_of, roll.using))}{f': {edge}' if edge else ''}.")
    parts += [isolated(roll.text)] if roll.text else []
    parts += [f"Holds {roll.hold}."] if roll.hold else []
    return " ".join([*parts, "Earns 1 experience."] if roll.experience else parts)


def outcome_on_card(c: Campaign, roll: Roll) -> str:
    is_open = band(roll.total) == "miss" and not roll.text
    return " ".join(filter(None, (AFTER_A_MISS if is_open else "", roll_outcome(c, roll))))


def _roll(c: Campaign, roll: Roll) -> str:
    heading = heading_of_roll(c, roll)
    verdict = f"{capital(RESULTS[band(roll.total)])}."
    working = f"{roll.dice[0]}+{roll.dice[1]} {terms_phrase(c, roll.trait, roll.terms)}"
    return f"{heading}: {working} = {number(roll.total)}. {verdict} {roll_outcome(c, roll)}".rstrip()


def _choice(c: Campaign, choice: Choice) -> str:
    if choice.target is None:
        return _with_full_stop(
            f"{c.name_of(choice.character)} chooses: {' · '.join(map(isolated, choice.options))}"
        )
    respect = f"{Respect(choice.real, choice.ephemeral)} Respect"
    taken = (respect if option == "respect" else option_label(option) for option in choice.options)
    return f"{c.name_of(choice.character)} takes from {c.name_of(choice.target)}: {listed(taken)}."


def _act(c: Campaign, act: Act) -> str:
    actor, move = capital(c.name_of(act.object)), acting_moves().get(act.use)
    if move is None:
        return f"{actor} acts."
    labels = {**move.options, **move.twice_options}
    if act.cancelled:
        labels["cancel-hold"] = f"cancels {act.cancelled} hold for {isolated(act.detail)}"
    if act.made is not None:
        labels["object"] = f"comes up with {c.name_of(act.made)}"
    parts = [labels.get(option, option) for option in act.options]
    parts += [signed(act.penalty)] if act.penalty and move.aimed else []
    text = f"{actor} {move.does.format(c.name_of(act.character))}"
    if act.character is not None and not move.aimed:
        text += f" against {c.name_of(act.character)}"
    if act.use == "presence" and act.detail:
        text += f", “{isolated(act.detail)}”"
    return f"{text}: {listed(parts)}." if parts else f"{text}."


def _answer(c: Campaign, answer: Answer) -> str:
    verb = {"complies": "complies with", "refuses": "refuses", "concedes": "concedes to"}[answer.reply]
    result = (
        ", and earns 1 experience" if answer.experience else f", and is {answer.harm}" if answer.harm else ""
    )
    result += ", and with no box free for the harm, is out" if answer.out else ""
    return f"{c.name_of(answer.character)} {verb} {c.name_of(answer.object)}{result}."


def _dealing(c: Campaign, line: Dealing) -> str:
    who = c.name_of(line.character)
    amount = Respect(line.amount) if line.lasting else Respect(0, line.amount)
    text = {
        "gain": f"{who} gains {amount} Respect",
        "spend": f"{who} spends {-line.amount} Respect",
        "correct": f"{who}'s Respect is corrected by {amount}",
    }[line.how]
    return _with_full_stop(f"{text}: {isolated(full_reason(c, line))}" if line.reason else text)


def _with_full_stop(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def markdown_escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&#@$])", r"\\\1", text)


def markdown(c: Campaign, lines: Iterable[LogLine]) -> str:
    """A list under session headings, for a chat. A user's text is escaped, so it stays plain there."""
    parts, heading = [], ""
    for line in lines:
        if (now := session_heading(line.session, line.between)) != heading:
            parts.append(f"\n## {now}\n")
            heading = now
        text = markdown_escaped(" ".join(one_line(sentence(c, line)).split()))
        parts.append("- " + re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text))
    return "\n".join(parts).strip() + "\n"


def entry_sentence(c: Campaign, entry: Entry) -> str:
    amount = Respect(entry.real, entry.ephemeral)
    return f"{c.name_of(entry.character)}: {amount} Respect. {entry.reason}".strip()
