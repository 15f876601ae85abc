#!/usr/bin/env python3
"""Check certificates, or replay face-down strategies: python3 check.py FILE...

This program shares no code with cardtrick and needs only Python 3.9. It works out every size and
edge from the rules. docs/certificates.md defines the format and lists the theorems that are used.
Exit codes: 0 all hold; 1 one does not; 2 damaged, or of a later version; 3 past a limit below.
"""

from __future__ import annotations

import io
import json
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, count, permutations, product
from math import ceil, comb, factorial, gcd, inf, perm, prod
from pathlib import Path
from types import SimpleNamespace as Rules
from typing import Any

MAX_BYTES, MAX_HAND, MAX_DIGITS, MAX_EDGES = 10**8, 1000, 10**5, 5 * 10**6
MAX_HECKLES, MAX_SEARCHED_ROWS, MAX_STEPS = 10**7, 128, 2 * 10**7
MAX_REPLAYED_HANDS, MAX_SETS_OF_FACES = 2 * 10**7, 10**6
SIGNATURE = b"\x89cardtrick\r\n\x1a\n"
NUMBERS = ("jokers", "copies", "hand", "hidden", "orientations", "extra", "guesses")
WORDS = {
    "chooser": ("assistant", "audience"),
    "layout": ("row", "circle", "gap"),
    "heckler": ("none", "neighbours", "swap", "move", "reverse", "turn"),
    "signal": ("none", "suit"),
    "face_down": (False, True),
}
FALSE, DAMAGED, TOO_BIG = 1, 2, 3
VERDICTS = {FALSE: "does not hold", DAMAGED: "cannot be read", TOO_BIG: "is too big to check"}

# A class is a tuple of holdings, one for each suit in use. A holding is a kind of suit and, for
# each value held in it, how many cards are held and how many of those the audience has picked.
Holding = tuple[str, tuple[tuple[int, int], ...]]
Class = tuple[Holding, ...]


class Refusal(Exception):
    """An exit code and its cause."""


def need(condition: object, otherwise: str, code: int = FALSE) -> None:
    if not condition:
        raise Refusal(code, otherwise)


def number(value: Any) -> int:
    """A whole number from 0 up, written as such or as a string of digits."""
    need(str(value).isdecimal(), f"{value!r:.40} is not a count", DAMAGED)
    need(len(str(value)) <= MAX_DIGITS, f"a count has over {MAX_DIGITS:,} digits", TOO_BIG)
    return int(value)


def read_rules(given: dict[str, Any]) -> Rules:
    given = {"guesses": 1, "heckler": "none", **given}
    odd = given.keys() ^ {"suits", *NUMBERS, *WORDS}
    need(not odd, f"rules that are missing or unknown: {sorted(odd)}", DAMAGED)
    for name, words in WORDS.items():
        need(given[name] in words, f"{name} cannot be {given[name]!r:.40}", DAMAGED)
    r = Rules(**{**given, **{name: number(given[name]) for name in NUMBERS}})
    r.suits, r.shown = 1 if r.suits is None else number(r.suits), r.hand - r.hidden
    need(r.hand <= MAX_HAND, f"the hand is above {MAX_HAND:,}", TOO_BIG)
    need(min(r.suits, r.shown, *(getattr(r, n) for n in NUMBERS[1:])) > 0, "a zero", DAMAGED)
    used = {name for name, words in WORDS.items() if given[name] != words[0]}
    used |= {name for name in ("copies", "hidden", "extra", "guesses") if getattr(r, name) > 1}
    used |= {r.layout} & {"circle"}
    clashes = {"signal": {"hidden", "circle"}, "heckler": {"copies", "signal"}}
    clashes["face_down"] = used - {"face_down"}
    need(not any(used & clashes.get(name, set()) for name in used), "the rules clash", DAMAGED)
    return r


def smallest_deck(r: Rules) -> int:
    return int(r.hand if r.face_down else max(-(-r.hand // r.copies), r.jokers + 1))


def read_deck(r: Rules, value: Any) -> int:
    deck = number(value)
    need(deck >= smallest_deck(r), f"no hand can be dealt from {deck} cards")
    digits = (deck * r.copies * r.orientations).bit_length() * r.hand // 4
    need(digits <= MAX_DIGITS, f"the counts have over {MAX_DIGITS:,} digits", TOO_BIG)
    return deck


# Every card face up: a flow and its cuts between classes.


def read_class(r: Rules, given: list[Any], led: bool) -> Class:
    """The one spelling of a class. If it is `led`, its first holding stays first."""
    holdings = []
    for each in given:
        held = [number(cards) for cards in each["held"]]
        picked = [number(cards) for cards in each.get("picked", [0] * len(held))]
        need(len(held) == len(picked) and 0 < min(held) <= max(held) <= r.copies, "a bad holding")
        holdings.append((each["suit"], tuple(sorted(zip(held, picked)))))
    return (*holdings[:led], *sorted(holdings[led:]))


def sets(r: Rules, deck: int, holdings: Class, led: bool) -> int:
    """The ways to choose suits and values for these holdings."""
    length, longer = divmod(deck - r.jokers, r.suits)
    kinds = {"long": (longer, length + 1), "plain": (r.suits - longer, length)}
    kinds = {**kinds, "jokers": (1, r.jokers)} if r.signal == "suit" else {"deck": (1, deck)}
    if r.chooser == "audience":
        need(all(kind == "rest" for kind, _ in holdings[1:]), "only the picked suit is told apart")
        kinds["rest"] = (1, deck - kinds[holdings[0][0]][1])
    ways = prod(perm(kinds[kind][0], n) for kind, n in Counter(k for k, _ in holdings).items())
    ways *= prod(perm(kinds[kind][1], len(values)) for kind, values in holdings)
    alike = [holdings[led:], *(values for _, values in holdings)]
    return int(ways) // prod(factorial(n) for things in alike for n in Counter(things).values())


def reach(r: Rules, hand: Class) -> set[Class]:
    """The classes of messages that a hand can show. The suit that loses cards must lead."""
    found = set()
    for place, (kind, values) in enumerate(hand[:1] if r.chooser == "audience" else hand):
        left = {tuple(held - picked for held, picked in values)}
        for _ in range(r.hidden if r.chooser == "assistant" else 0):
            cuts = ((old, old.index(n)) for old in left for n in set(old) - {0})
            left = {(*old[:i], old[i] - 1, *old[i + 1 :]) for old, i in cuts}
            need(len(left) * r.hand <= MAX_EDGES, "a hand has too many ways to hide", TOO_BIG)
        for shown in filter(any, left):
            lead = (kind, tuple((n, 0) for n in sorted(shown) if n))
            found.add((lead, *hand[:place], *hand[place + 1 :]))
    return found


def layouts(r: Rules, message: Class) -> int:
    """The different-looking ways to lay one set of cards, with its leading suit first."""
    s, repeats = r.shown, [held for _, values in message for held, _ in values]

    def rows(blocks: int) -> int:  # those made of so many equal blocks
        orders = factorial(s // blocks) // prod(factorial(n // blocks) for n in repeats)
        return int(orders * r.orientations ** (s // blocks))

    if r.layout == "circle":  # Burnside's lemma
        orders = (s // gcd(s, turn) for turn in range(s))
        return int(sum(rows(order) for order in orders if gcd(*repeats) % order == 0) // s)
    gaps = comb(r.hand, r.hidden) if r.layout == "gap" else 1
    return int(gaps * rows(1) * sum(held for held, _ in message[0][1]) // s)


def views(r: Rules, row: tuple[int, ...]) -> set[tuple[int, ...]]:
    """What a heckler can make of a row: of its orientations if they turn, else of its order."""
    found, n, ring = {row}, len(row), r.layout == "circle" and r.heckler != "turn"
    for a, b in product(range(n), range(r.orientations if r.heckler == "turn" else n)):
        new = list(row)
        if r.heckler == "turn":
            new[a] = b
        elif r.heckler == "reverse":
            new.reverse()
        elif r.heckler == "move":
            new.insert(b, new.pop(a))
        elif r.heckler == "swap" or b == ((a + 1) % n if ring else a + 1):
            new[a], new[b] = new[b], new[a]
        found.add(tuple(new))
    return {min(v[i:] + v[:i] for i in range(n)) for v in found} if ring else found


def has_code(clashes: list[int], free: int, words: int, steps: Iterator[int]) -> bool:
    """Whether the bit set `free` has so many rows of which no two clash."""
    need(next(steps) < MAX_STEPS, "the search for a larger code is too long", TOO_BIG)
    rest = free
    for _ in range(words - 1):  # A code has at most one row of each clique that is struck out.
        clique = rest
        while clique:
            low = clique & -clique
            rest, clique = rest ^ low, (clique ^ low) & clashes[low.bit_length() - 1]
    while rest and words > 0:
        row = rest.bit_length() - 1
        if has_code(clashes, free & ~clashes[row], words - 1, steps):
            return True
        free, rest = free ^ 1 << row, rest ^ 1 << row
    return words <= 0


def heckled_room(r: Rules, code: list[Any] | None, bound: str | None) -> int:
    """The room of a shown set: at least this by the code, and at most this by the bound."""
    turned, backs = r.heckler == "turn", r.hidden if r.layout == "gap" else 0
    n, s, ring = r.shown + backs, r.shown, r.layout == "circle"
    orders, turns = perm(n, s) // (s if ring else 1), r.orientations**s
    moves = turns * s * r.orientations if turned else orders * n * n
    need(moves <= MAX_HECKLES, f"the heckler has over {MAX_HECKLES:,} moves in all", TOO_BIG)
    spots = (at for at in permutations(range(n), s) if not ring or at[0] == 0)
    listed = (tuple(at.index(i) + 1 if i in at else 0 for i in range(n)) for at in spots)
    rows = list(product(range(r.orientations), repeat=s) if turned else listed)
    seen, answers = {row: views(r, row) for row in rows}, set()
    if code is not None:
        shown = [view for word in code for view in seen[tuple(map(number, word))]]
        need(len(shown) == len(set(shown)), "the heckler can confuse two words of the code")
        answers.add(len(code) * r.guesses)
    if bound is not None:
        # Weigh each row so that the views of any layout weigh 1 or more. A row has G answers.
        least = {row: min(len(seen[view]) for view in seen[row]) for row in rows}
        most = number(bound)
        if most < int(r.guesses * sum(Fraction(1, views) for views in least.values())):
            need(r.guesses == 1 and len(rows) <= MAX_SEARCHED_ROWS, "the bound is not proved")
            clashes = [sum(1 << i for i, b in enumerate(rows) if seen[a] & seen[b]) for a in rows]
            # With one back at most, renaming the cards takes any word of a code to the first row.
            taken, free = int(turned or backs < 2), (1 << len(rows)) - 1
            larger = has_code(clashes, free & ~(clashes[0] * taken), most + 1 - taken, count())
            need(not larger, f"there is a code of more than {most} words")
        answers.add(most)
    need(len(answers) == 1, "the code and the bound give no one room")
    return int(answers.pop() * (orders if turned else turns))


def check_flow(r: Rules, deck: int, given: dict[str, Any]) -> dict[str, Any]:
    """Confirms that the flow is best, for the count of hands and for their chance."""
    picks = r.hidden if r.chooser == "audience" else 0
    messages = [read_class(r, each["class"], True) for each in given["messages"]]
    heckled = None if r.heckler == "none" else heckled_room(r, **given["heckler"])
    room, load = {}, Counter[Class]()
    hands, weights, edges = {}, set(), 0
    for each in given["hands"]:
        hand = read_class(r, each["class"], picks > 0)
        values = [value for _, holding in hand for value in holding]
        need(tuple(map(sum, zip(*values))) == (r.hand, picks), f"{hand} is no hand")
        need(sum(picked for _, picked in hand[0][1]) == picks, f"{hand} is not led by its pick")
        size = sets(r, deck, hand, picks > 0) * r.extra
        weight = prod(comb(r.copies, held) * comb(held, picked) for held, picked in values)
        need(size * weight and hand not in hands, f"{hand} is empty, or is listed twice")
        need(size == number(each["size"]), f"the size of {hand} is {size}")
        shows, sent = reach(r, hand), 0
        need((edges := edges + len(shows)) <= MAX_EDGES, f"over {MAX_EDGES:,} edges", TOO_BIG)
        for to, amount in each["flow"]:
            need(messages[number(to)] in shows, f"{hand} cannot show message class {to}")
            load[messages[number(to)]] += number(amount)
            sent += number(amount)
        need(sent <= size, f"{hand} sends more hands than it has")
        cut = None if each["cut"] is None else number(each["cut"])
        hands[hand] = Rules(size=size, weight=weight, shows=shows, sent=sent, cut=cut)
        weights.add(weight)
    classes = hands.values()
    # The classes are disjoint, so they hold every deal only if none is left out.
    deals = comb(deck * r.copies, r.hand) * comb(r.hand, picks) * r.extra
    need(sum(c.size * c.weight for c in classes) == deals, "a class of hands is left out")
    shown = {message for c in classes for message in c.shows}
    need(sorted(messages) == sorted(shown), "the classes of messages are not those of the hands")
    for message, each in zip(messages, given["messages"]):
        each_set = layouts(r, message) * r.guesses if heckled is None else heckled
        room[message] = sets(r, deck, message, True) * each_set
        need(room[message] == number(each["size"]), f"the size of {message} is {room[message]}")
        need(load[message] <= room[message], f"{message} takes more hands than it has room for")
    # Of the hands of tiers 0..t, no strategy wins more than those outside cut t, plus the room of
    # all that those inside can show. The flow must win as many, for every t.
    tiers = {weight: t for t, weight in enumerate(sorted(weights, reverse=True))}
    slack, closed = Counter[int](), dict[Class, int]()
    for c in classes:
        slack[tiers[c.weight]] += c.size - c.sent
        if c.cut is not None:
            need(tiers[c.weight] <= c.cut < len(tiers), "a cut has hands of a later tier")
            slack[c.cut] -= c.size
            closed.update({to: min(c.cut, closed.get(to, c.cut)) for to in c.shows})
    for message, tier in closed.items():
        slack[tier] += room[message]
    need(not any(slack.values()), "the flow falls short of its cut")
    rate = Fraction(sum(c.sent * c.weight for c in classes), deals)
    return {
        "hands": sum(c.size for c in classes),
        "matched": sum(c.sent for c in classes),
        "win_numerator": rate.numerator,
        "win_denominator": rate.denominator,
    }


# Cards face down: docs/face-down.md proves the constructions and the bounds.


def constructed(r: Rules, name: str) -> int:
    """The largest deck that a construction serves."""
    s, turns = r.shown, r.orientations**r.shown
    steps = turns * sum(comb(s, up) * factorial(up - 1) for up in range(1, s + 1))
    return int({"sum": factorial(s + 1) * turns + s, "mulcahy": s * (2 * steps + 1) + turns}[name])


def ruled_out(r: Rules, deck: int, argument: str) -> bool:
    s, turns = r.shown, r.orientations**r.shown
    if argument == "counting":
        served = (comb(s, i) * perm(deck, i) * comb(deck - i - 1, s - i) for i in range(s + 1))
        return bool(turns * sum(served) < comb(deck, r.hand))
    if argument == "cliques":
        return bool(deck > {3: 15 * turns + 1, 4: 97 * turns + 2}.get(r.hand, inf))
    need(argument == "averaging", f"there is no argument {argument!r:.40}", DAMAGED)
    h = Fraction(0)
    for j in range(1, s + 1):
        c = (j + 1) * perm(s, j) * turns
        if (spare := deck - turns - j - h - c) <= 0:
            return False
        h = Fraction(ceil(1000 * (j + 1) * (h / 2 + c + h * c / (11 * spare))), 1000)
    return True


def read_strategy(data: bytes) -> tuple[Rules, int, io.BytesIO]:
    need(data.startswith(SIGNATURE), "it is no strategy file", DAMAGED)
    need(data[14:16] == b"\1\0", "the strategy is of a later version", DAMAGED)
    need(zlib.crc32(data[:-4]).to_bytes(4, "little") == data[-4:], "a wrong checksum", DAMAGED)
    stream = io.BytesIO(data[18:-4])
    header = json.loads(stream.read(int.from_bytes(data[16:18], "little")))
    need(header.pop("kind") == "orbits", "only face-down strategies are replayed", DAMAGED)
    deck = header.pop("deck")
    r = read_rules({rule: it for rule, it in header.items() if rule not in ("pack", "ranks")})
    need(r.face_down and stream.read(1) == b"\1", "an unknown kind of table", DAMAGED)
    return r, read_deck(r, deck), stream


def replay(r: Rules, deck: int, stream: io.BytesIO) -> None:
    """Confirms that every hand holds a block: some faces, and a card that they can name."""

    def take() -> int:  # LEB128
        byte = stream.read(1)[0]
        return byte if byte < 128 else byte - 128 + 128 * take()

    turns, n, step = r.orientations**r.shown, take(), take()
    places = deck - turns  # A hand with any other card is won by a row of backs.
    need(0 < step <= n and n % step == 0 and places <= n, "the cycle does not fit", DAMAGED)
    small = comb(n, min(r.shown, n // 2)) <= MAX_SETS_OF_FACES
    need(small and comb(deck, r.hand) <= MAX_REPLAYED_HANDS, "too many hands to replay", TOO_BIG)
    blocks = set[int]()
    for up in range(1, r.hand):
        orbit_of: dict[frozenset[int], tuple[int, int]] = {}
        orbits = 0
        for shape in sorted(combinations(range(n), up), key=lambda faces: faces[::-1]):
            if shape[-1] >= n - step and frozenset(shape) not in orbit_of:
                for turn in range(0, n, step):
                    orbit_of.setdefault(frozenset((p - turn) % n for p in shape), (orbits, turn))
                orbits += 1
        bitmap, named = stream.read(-(-orbits // 8)), []
        for orbit in range(orbits):
            skips = (
                [take() for _ in range(take() + 1)] if bitmap[orbit // 8] >> orbit % 8 & 1 else []
            )
            need(len(skips) <= turns * perm(r.shown, up), "more answers than layouts")
            named.append([sum(skips[: i + 1]) + i for i in range(len(skips))])
        for faces in combinations(range(places), up):
            lift = (n - 1 - faces[-1]) // step * step
            orbit, turn = orbit_of[frozenset(p + lift for p in faces)]
            cards = {(p - lift - turn) % n for p in named[orbit]}.difference(faces)
            blocks.update(sum(1 << p for p in (*faces, card)) for card in cards)
    need(not stream.read(1), "the strategy has bytes after its end", DAMAGED)

    def extend(hand: list[int], subsets: list[int]) -> None:  # The hand holds no block so far.
        need(len(hand) < r.hand, f"it loses the hand {[p + turns + 1 for p in hand]}")
        for place in range(hand[-1] + 1 if hand else 0, places):
            larger = [subset | 1 << place for subset in subsets]
            if blocks.isdisjoint(larger):
                extend([*hand, place], subsets + larger)

    extend([], [0])


# A certificate: a claim, and evidence that certain decks work or fail.


def load(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    need(len(data) <= MAX_BYTES, f"it has over {MAX_BYTES:,} bytes", TOO_BIG)
    return data


def weigh(r: Rules, deck: int, evidence: dict[str, Any], folder: Path) -> dict[str, Any]:
    """What the evidence proves of its deck."""
    kind = evidence["kind"]
    need((kind == "flow") != r.face_down, f"evidence of kind {kind!r:.40} does not suit the rules")
    if kind == "flow":
        best = check_flow(r, deck, evidence)
        verdict = "feasible" if best["matched"] == best["hands"] else "infeasible"
        # A code alone shows only what can be won, and a bound alone only what cannot.
        lacks = {side for side, it in evidence.get("heckler", {}).items() if it is None}
        need(
            {"feasible": "code", "infeasible": "bound"}[verdict] not in lacks, "no verdict follows"
        )
        return {"verdict": verdict, **({} if "code" in lacks else best)}
    hands = comb(deck, r.hand)
    if kind == "bound":
        need(ruled_out(r, deck, evidence["argument"]), f"the bound does not rule out {deck} cards")
        return {"verdict": "infeasible"}
    if kind == "construction":
        need(deck <= constructed(r, evidence["name"]), f"the construction does not reach {deck}")
    else:
        need(kind == "strategy", f"there is no evidence of kind {kind!r:.40}", DAMAGED)
        path = folder / Path(evidence["file"]).name
        path = path if path.exists() else Path(__file__).parent / "face-down" / path.name
        need(path.exists() or hands <= MAX_REPLAYED_HANDS, "too many hands to replay", TOO_BIG)
        own, largest, stream = read_strategy(load(path))
        need((own.hand, own.orientations) == (r.hand, r.orientations), "a strategy for other rules")
        need(deck <= largest, f"the strategy is for {largest} cards")
        replay(r, deck, stream)
    won = {"matched": hands, "win_numerator": 1, "win_denominator": 1}
    return {"verdict": "feasible", "hands": hands, **won}


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    need(len(dict(pairs)) == len(pairs), "an object has a key twice", DAMAGED)
    return dict(pairs)


def check(path: Path) -> str:
    """What the file proves, in words."""
    data = load(path)
    if data.startswith(SIGNATURE):
        r, deck, stream = read_strategy(data)
        replay(r, deck, stream)
        return f"it wins all {comb(deck, r.hand):,} hands of {r.hand} from {deck} cards"
    given = json.loads(data, object_pairs_hook=without_repeats)
    need(given["format"] == "cardtrick certificate", "it is no certificate", DAMAGED)
    version = number(given["version"])
    need(version == 1, f"it is of version {version}, and this checker reads version 1", DAMAGED)
    r = read_rules(given["rules"])
    decks = [read_deck(r, each["deck"]) for each in given["evidence"]]
    need(len(decks) <= 2, "it has more than two pieces of evidence", DAMAGED)
    facts = [(d, weigh(r, d, each, path.parent)) for d, each in zip(decks, given["evidence"])]
    # A strategy serves every smaller deck.
    lower = max([0, *(d for d, fact in facts if fact["verdict"] == "feasible")])
    fails = min([inf, *(d for d, fact in facts if fact["verdict"] == "infeasible")])
    claim = {key: it if key == "verdict" else number(it) for key, it in given["claim"].items()}
    proved: dict[str, Any] = {
        "lower": lower,
        "upper": 0 if fails == smallest_deck(r) else fails - 1,
    }
    if "deck" in claim:
        deck = claim["deck"]
        need(deck in decks or lower < deck < fails < inf, f"no evidence is for {deck} cards")
        proved = {"deck": deck, **dict(facts).get(deck, {"verdict": "unknown"})}
    need(claim == proved, f"the evidence gives {words(proved)}")
    plain = (None, 0, 1, *(choices[0] for choices in WORDS.values()))
    rules = {rule: it for rule, it in given["rules"].items() if it is True or it not in plain}
    return f"{words(claim)}, under {words(rules)}"


def words(fields: dict[str, Any]) -> str:
    return ", ".join(f"{name} {json.dumps(it)}".replace('"', "") for name, it in fields.items())


def main(names: list[str]) -> int:
    if not names or names[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if names else DAMAGED
    getattr(sys, "set_int_max_str_digits", int)(4 * MAX_DIGITS)
    worst = 0
    for name in names:
        try:
            print(f"{name} holds: {check(Path(name))}")
            continue
        except Refusal as refusal:
            code, cause = refusal.args
        except OSError as error:
            code, cause = DAMAGED, str(error)
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            code, cause = DAMAGED, f"it is damaged ({type(error).__name__}: {error})"
        print(f"{name} {VERDICTS[code]}: {cause:.500}", file=sys.stderr)
        worst = max(worst, code)
    return worst


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
