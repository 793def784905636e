"""A second scorer, which plays seeded games under the house rules by moving cards about.

It was written from the rules alone and imports nothing of ours. Everything that counts is a token
in a heap, and a score is the size of one heap less that of another. Seats count from 0.
"""

from collections import deque
from random import Random

ROLE_CARDS = {
    4: "FBSS",
    5: "FFBSS",
    6: "FFFBBS",
    7: "FFFBBSS",
    8: "FFFFBBBS",
    9: "FFFFBBBSS",
    10: "FFFFFBBBBS",
}
ROLES = {"F": "fairy", "B": "boogeyman", "S": "sandman"}
FULL_GAME = {2: 9, 3: 6, 4: 4, 5: 3, 6: 3}


def when_i_dream(seed):
    random = Random(seed)
    size = random.choice([2, 3, *range(2, 11)])
    together, asked = size < 4 or random.random() < 0.4, random.choice([None, 1, 2, 3])
    first = random.randrange(size)
    won, lost, turns = [[] for _ in range(size)], [[] for _ in range(size)], []
    circle = deque(range(size))
    circle.rotate(-first)
    for _ in range(size * (asked or (2 if size < 4 else 1))):
        dreamer, *givers = circle
        circle.rotate(-1)
        if turns and random.random() < 0.1:
            turns.append({"dreamer": dreamer, "skips": True})
            continue
        dealt = [] if together else random.sample(ROLE_CARDS[size], size - 1)
        roles = {giver: ROLES[card] for giver, card in zip(givers, dealt, strict=False)}
        yellow, blue, fouls = [], [], []
        for card in range(random.randrange(12)):
            if random.random() < 0.1:
                fouls.append(random.choice(givers))
                lost[fouls[-1]].append(card)
            else:
                random.choice([yellow, blue]).append(card)
        retold = random.random() < 0.5
        won[dreamer] += yellow + ["story"] * 2 * retold
        for giver, role in roles.items():
            won[giver] += {"fairy": yellow, "boogeyman": blue}.get(role, _sandman(yellow, blue))
        night = {"yellow": len(yellow), "blue": len(blue), "retold": retold, "fouls": fouls}
        turns.append({"dreamer": dreamer, "skips": False, "roles": roles, **night})
    fewer_penalties = [-len(heap) for heap in lost]
    table = {"players": size, "first": first, "rules": {"rounds": asked, "together": together}}
    return table | {"turns": turns, "result": _result(won, lost, fewer_penalties, together)}


def twenty_dreams(seed):
    random = Random(seed)
    size = random.randrange(2, 7)
    together, easy = random.random() < 0.5, random.random() < 0.5
    asked, first = random.choice([None, *range(1, FULL_GAME[size] + 1)]), random.randrange(size)
    won, lost, turns = [[] for _ in range(size)], [[] for _ in range(size)], []
    white, used = [f"emotion {n}" for n in range(10 if easy else 20)], []
    for turn in range(size * (asked or FULL_GAME[size])):
        teller, emotion = (first + turn) % size, random.choice(white)
        forfeit, matched = random.random() < 0.1, []
        if not forfeit:
            for side in set(range(size)) - {teller}:
                if random.random() < 0.5:
                    matched.append(side)
                    won[teller].append(emotion)
                else:
                    lost[side].append(emotion)
            (won if matched else lost)[teller].append(emotion)
            used.append(white.pop(white.index(emotion)))
        if easy and len(white) < 4:
            white, used = white + used, []
        told = {"teller": teller, "emotion": emotion, "forfeit": forfeit, "matched": matched}
        turns.append(told | {"used": set(used)})
    larger_pile = [len(heap) for heap in won]
    rules = {"rounds": asked, "together": together, "easy": easy}
    result = _result(won, lost, larger_pile, together or size == 2)
    return {"players": size, "first": first, "rules": rules, "turns": turns, "result": result}


def _sandman(yellow, blue):
    """Pair the cards off, and see how many are left over."""
    pairs = list(zip(yellow, blue, strict=False))
    over = yellow[len(pairs) :] + blue[len(pairs) :]
    if not over:
        return [*pairs, "level", "level"]
    return pairs + over if len(over) == 1 else pairs


def _result(won, lost, tie_break, together):
    scores = [len(points) - len(penalties) for points, penalties in zip(won, lost, strict=True)]
    ranks = list(zip(scores, tie_break, strict=True))
    return {
        "scores": scores,
        "penalties": [len(heap) for heap in lost],
        "winners": [seat for seat, rank in enumerate(ranks) if together or rank == max(ranks)],
        "total": sum(scores) if together else None,
    }
