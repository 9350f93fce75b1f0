"""A seeded player of the Rising Sun scenarios who picks fights, since orders drawn blindly seldom bring one about."""

from random import Random

from rulewright.grammar.diagnostics import RulewrightError

JAPANESE = ("japanese", "thai", "wang", "indian_national")
TRIES = 12


class RashPlayer:
    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)
        self.board = game.program.atlas.board("training")
        self.beaches = game.value("[hex for hex in hexes() if hex.beach or hex.one_hex_island]")

    def order(self, prompt):
        """The ruling on the first order that the rules accept, or None to leave the prompt to chance."""
        propose = getattr(self, f"propose_{prompt['name']}", None)
        if not propose or self.random.random() < 0.12:
            return None
        self.side = prompt["by"]
        self.own, self.enemy = (
            {
                fact: self.game.value(f"[each for each in {fact} if alliance_of(each.nation) {test} {self.side}]")
                for fact in ("counters", "based_air", "based_ships")
            }
            for test in ("==", "!=")
        )
        for _ in range(TRIES):
            try:
                ruling = self.game.act(propose())
            except (IndexError, RulewrightError):  # it has nothing to order, or nothing to aim at
                continue
            assert ruling.status in ("answered", "forbidden"), (prompt["name"], ruling.summary(), ruling.errors)
            if ruling.logged:
                return ruling
        return None

    def pick(self, items):
        return self.random.choice(list(items))

    def near(self, hex, places, most):
        """One of the nearest few."""
        ranked = sorted((self.board.distance(hex, each), each) for each in set(places))
        return self.pick([each for distance, each in ranked if distance <= most][:4])

    def propose_option(self):
        power = "japan" if self.side == "axis" else self.pick(["united_states", "britain"])
        return f"{power} offensive {self.pick(['pacific', 'asia', 'southeast_asia'])}"

    def propose_move(self):
        unit = self.pick(self.own["counters"])
        goal = self.near(hex_of(unit), map(hex_of, self.enemy["counters"]), 6)
        return {"unit": unit, "destination": self.near(goal, self.board.hexes_within(hex_of(unit), 2), 6)}

    def propose_attack(self):
        return self.near(hex_of(self.pick(self.own["counters"])), map(hex_of, self.enemy["counters"]), 1)

    def propose_air_mission(self):
        origin = hex_of(self.pick(self.own["based_air"]))
        task, fact = self.pick(
            [("air_support", "counters"), ("port_attack", "based_ships"), ("neutralization", "based_air")]
        )
        return f"{task} from {origin} to {self.near(origin, map(hex_of, self.enemy[fact]), 4)}"

    def propose_sea_order(self):
        origin = hex_of(self.pick(self.own["based_ships"]))
        troops = [each for each in self.own["counters"] if hex_of(each) == origin][:1]
        activity = self.pick(["base_change", "patrol", "landing", "landing", "sea_transport", "carrier_mission"])
        goals = {
            "landing": self.beaches,
            "patrol": self.board.hexes_within(origin, 4),
            "carrier_mission": map(hex_of, self.enemy["based_ships"]),
        }.get(activity, map(hex_of, self.own["counters"]))
        goal = self.pick([each for each in goals if self.board.distance(origin, each) <= 20])
        carried = troops if activity in ("landing", "sea_transport") else []
        return {"sea_order": f"{activity} from {origin} to {goal}", "troops": carried}

    def propose_interception_order(self):
        origin = hex_of(self.pick(self.own["based_ships"]))
        return f"{origin} to {self.pick(self.board.hexes_within(origin, 6))}"


def hex_of(piece):
    text = piece if isinstance(piece, str) else next(iter(piece.values()))
    return text.rpartition(" at ")[2]
