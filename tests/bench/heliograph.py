"""Heliograph with its default rules, as a user would write it in plain Python.

Prints the nanoseconds that a game took, and the share of games that the Jocks won.
"""

import random
import sys
import time

# For each situation, the subjects and the places with which a message makes sense.
SENSE = [
    ({1, 2, 3, 4, 6}, {1, 2, 3, 4}),
    ({1, 2, 3, 6}, {1, 2, 3}),
    ({1, 2, 3, 4, 5, 6}, {1, 2, 3, 4}),
    ({3, 4}, {2, 3, 4}),
    ({1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}),
    ({1, 2, 6}, {3, 6}),
]


def d6():
    return random.randint(1, 6)


class Jock:
    def __init__(self):
        self.wounds = 0


class Watch:
    def __init__(self):
        self.jocks = [Jock() for _ in range(4)]
        self.ammo = 12

    def pot_shot(self):
        if d6() < 6 or not self.jocks:
            return False
        jock, effect = random.choice(self.jocks), d6()
        if effect >= 5:
            self.jocks.remove(jock)
        elif effect >= 3:
            jock.wounds += 1
        return True

    def volley(self, score, rapid):
        hits = 0
        for jock in sorted(self.jocks, key=lambda man: man.wounds):
            shots = 1
            if rapid and self.ammo > 0:
                self.ammo -= 1
                shots = 3
            hits += sum(d6() + d6() - jock.wounds >= score for _ in range(shots))
        return hits

    def sniping(self):
        misses = [0] * d6()
        while misses and self.jocks:
            misses = [0 if self.pot_shot() else count + 1 for count in misses]
            misses = [count for count in misses if count < 3]
            if misses:
                kill(misses, self.volley(11, False))

    def rush(self):
        shields = [random.random() < 0.25 for _ in range(d6() + d6())]
        for _ in range(random.randint(3, 4)):
            if d6() + d6() >= len(shields):
                for _ in shields:
                    self.pot_shot()
                return
            kill(shields, self.volley(9, len(shields) >= 7))
        while shields and self.jocks:
            shields = self.melee(shields)
            if d6() + d6() >= len(shields):
                return

    def melee(self, shields):
        jocks = random.sample(self.jocks, len(self.jocks))
        random.shuffle(shields)
        fights, survivors = min(len(jocks), len(shields)), []
        for fight in range(fights):
            ours, theirs = jocks[fight::fights], shields[fight::fights]
            lead = max(d6() + 1 - jock.wounds for jock in ours) - max(d6() for _ in theirs)
            if lead > 0:
                loser = random.randrange(len(theirs))
                if not (theirs[loser] and d6() >= 4):
                    del theirs[loser]
            elif lead < 0:
                jock = random.choice(ours)
                jock.wounds += 1
                if d6() >= 4:
                    self.jocks.remove(jock)
            survivors += theirs
        return survivors

    def play(self):
        garbled = False
        for _ in range(16):
            event, garbled = d6() + garbled, False
            if event in (3, 4):
                subjects, places = SENSE[d6() - 1]
                garbled = not (d6() in subjects and d6() in places)
            elif event == 5:
                self.pot_shot()
            elif event >= 6 and d6() <= 3:
                self.sniping()
            elif event >= 6:
                self.rush()
            if not self.jocks:
                return False
        return True


def kill(men, hits):
    for _ in range(min(hits, len(men))):
        del men[random.randrange(len(men))]


def main(games):
    random.seed(1)
    start = time.perf_counter()
    wins = sum(Watch().play() for _ in range(games))
    print(f"{(time.perf_counter() - start) * 1e9 / games:.0f} {wins / games}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
