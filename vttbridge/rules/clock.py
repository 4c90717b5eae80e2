"""Time passing. The clock stops wherever something falls due, so one long step equals many short ones."""

from collections import Counter, defaultdict
from dataclasses import replace

from vttbridge.rules.card import infection_name
from vttbridge.rules.character import Ailment, Character
from vttbridge.rules.days import Day, daily_change, nurse
from vttbridge.rules.events import Rest, Time, Travel
from vttbridge.rules.figures import full_con, known_kit
from vttbridge.rules.refusal import Refusal
from vttbridge.rules.scene import Hidden, Scene, hit_points, named, numbers, private
from vttbridge.rules.throats import end_round, reopen
from vttbridge.rules.words import DAY, duration, game_time, listed
from vttbridge.rules.wounds import with_hp

# Unskilled aid can hold a small cut open for ever, at one die a minute.
MOST_THROAT_ROUNDS = 600


def time(scene: Scene, event: Time) -> None:
    opening = "The round ends" if event.minutes == 1 else f"{duration(event.minutes)} later"
    scene.say(f"{opening}: {game_time(scene.clock + event.minutes)}.")
    _Passage(scene, event.minutes).run()


def rest(scene: Scene, event: Rest) -> None:
    company = _company(scene, event)
    how = " in armour, which heals nothing" if event.in_armour else ""
    scene.say(_subject(event, company, "rest"), f" for {duration(event.minutes)}{how}.")
    day = Day(resting=event.minutes >= DAY, in_armour=event.in_armour)
    _Passage(scene, event.minutes, days={who.key: day for who in company}).run()


def travel(scene: Scene, event: Travel) -> None:
    company, rules = _company(scene, event), scene.rules
    armour = {who.key: worn.kind for who in company if (worn := known_kit(who, rules).armour)}
    paces = (armour[who.key].pace if who.key in armour else rules.travel.pace for who in company)
    pace = min(paces, default=rules.travel.pace)
    scene.say(_subject(event, company, "travel"), f" for {duration(event.minutes)} at a pace of {pace}.")
    worn_by = {} if event.carried else armour
    for who in company:
        who = reopen(scene, who)
        if event.exposure and who.key in worn_by and not who.creature:
            _expose(scene, who)
    chafing = {key: kind.chafes_every_hours * 60 for key, kind in worn_by.items() if kind.chafes_every_hours}
    _Passage(scene, event.minutes, chafing=chafing).run()


def _company(scene: Scene, event: Rest | Travel) -> list[Character]:
    chosen = [scene[key] for key in dict.fromkeys(event.who)] or [who for who in scene if not who.npc]
    keys = {who.key for who in chosen}
    if bleeding := [who.name for who in scene if who.bleeding and (who.on_sheet or who.key in keys)]:
        verb = "is" if len(bleeding) == 1 else "are"
        raise Refusal(
            "bleeding", f"{listed(bleeding)} {verb} bleeding. Bind or cure that first.", tuple(bleeding)
        )
    return [who for who in chosen if not who.dead]


def _subject(event: Rest | Travel, company: list[Character], verb: str) -> str:
    def doing(names: list[str]) -> str:
        return f"{listed(names) or 'Nobody'} {verb}{'' if len(names) > 1 else 's'}"

    if not event.who:
        return f"The party {verb}s"
    everyone, met = [who.name for who in company], [who.name for who in company if not who.hidden]
    return private(doing(everyone), doing(met)) if met else Hidden(doing(everyone))


def _expose(scene: Scene, who: Character) -> None:
    roll = scene.cup.roll("exposure", who.key, each=True)
    threshold = full_con(who.traits, scene.rules) + scene.rules.travel.fungus_above_con
    caught = Ailment("anal fistula" if roll == 20 else "fungal infection", scene.date)
    ill = roll == 20 or roll >= threshold
    tell = scene.say if ill else scene.steps.add
    against = numbers(f" against {threshold}", who)
    tell(named(who), f" rolls {roll} for exposure", against, f": {caught.name if ill else 'no harm'}.")
    if ill and all(ailment.name != caught.name for ailment in who.ailments):
        scene.put(replace(who, ailments=(*who.ailments, caught)))


def _next_due(who: Character, clock: int) -> int | None:
    if who.dead:
        return None
    if who.open_throat:
        return clock + 1
    times = [who.bleeds_at, who.prone_until, who.wakes_at, who.throat.knits_at if who.throat else None]
    due = [at for at in (*times, *(injury.mends_at for injury in who.injuries)) if at is not None]
    return max(min(due), clock + 1) if due else None


class _Passage:
    def __init__(
        self,
        scene: Scene,
        minutes: int,
        days: dict[str, Day] | None = None,
        chafing: dict[str, int] | None = None,
    ) -> None:
        self.scene, self.start, self.end = scene, scene.clock, scene.clock + minutes
        self.days, self.chafing = days or {}, chafing or {}
        self.before = dict(scene.characters)
        self.tally: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.throat_rounds: Counter[str] = Counter()

    def run(self) -> None:
        scene = self.scene
        due = {who.key: at for who in scene if (at := _next_due(who, scene.clock))}
        while scene.clock < self.end:
            earlier = scene.clock
            scene.clock = min(self.end, (earlier // DAY + 1) * DAY, *due.values())
            for key in [key for key, at in due.items() if at == scene.clock]:
                self._attend(scene[key])
                due[key] = _next_due(scene[key], scene.clock) or self.end + 1
            self._chafe(earlier)
            if scene.clock % DAY == 0:
                self._end_day()
        for key in list(scene.involved):
            self._report(self.before[key], scene[key])
        scene.involved.update({who.key: None for who in scene.characters.values() if who.bleeding})

    def _attend(self, who: Character) -> None:
        scene, bleeding = self.scene, self.scene.rules.bleeding
        if who.dead:
            return
        if throat := who.open_throat:
            self.throat_rounds[who.key] += 1
            if self.throat_rounds[who.key] > MOST_THROAT_ROUNDS:
                raise Refusal(
                    "bleeding", f"{who.name}'s throat would still be open. Close it, or pass less time."
                )
            end_round(scene, who, throat, aloud=self._single_round)
            if not self._single_round:
                self.tally[who.key]["throat"] += scene[who.key].hp - who.hp
        elif who.bleeds_at is not None and who.bleeds_at <= scene.clock:
            self._change(
                replace(who, bleeds_at=scene.clock + bleeding.every_minutes), -bleeding.loses, "bleeding"
            )
        self._recover(scene[who.key])

    @property
    def _single_round(self) -> bool:
        return self.end - self.start == 1

    def _recover(self, who: Character) -> None:
        scene, was = self.scene, who
        if who.prone_until is not None and who.prone_until <= scene.clock:
            who = replace(who, prone_until=None)
            scene.say(named(who), " is up again.")
        if who.wakes_at is not None and who.wakes_at <= scene.clock:
            who = replace(who, passed_out=False, wakes_at=None)
            scene.say(named(who), " wakes.")
        if who.throat and not who.open_throat and who.throat.knits_at <= scene.clock:
            who = replace(who, throat=None)
            scene.say(named(who), "'s throat has had its rest.")
        for bone in [i for i in who.injuries if i.mends_at is not None and i.mends_at <= scene.clock]:
            knit = replace(bone, mends_at=None, disables_hand=False)
            kept = tuple(knit if i is bone else i for i in who.injuries if i is not bone or bone.sets_badly)
            who = replace(who, injuries=kept)
            scene.say(named(who), f"'s {bone.text} has {'knit' if bone.sets_badly else 'mended'}.")
        if who is not was:
            scene.put(who)

    def _chafe(self, earlier: int) -> None:
        for key, every in self.chafing.items():
            who = self.scene[key]
            points = (self.scene.clock - self.start) // every - (earlier - self.start) // every
            spare = who.hp - self.scene.rules.travel.chafing_stops_at_hp
            if points and spare > 0 and not who.dead:
                self._change(who, -min(points, spare), "armour")

    def _end_day(self) -> None:
        ordinary = Day()
        for who in self.scene:
            if not who.dead and (who.hp < who.max_hp or who.infection or who.ailments):
                day = self.days.get(who.key, ordinary)
                who = nurse(self.scene, who, day)
                points, cause = daily_change(self.scene, who, day)
                if points:
                    self._change(who, points, cause)

    def _change(self, who: Character, points: int, cause: str) -> None:
        changed = self.scene.put(with_hp(who, who.hp + points, self.scene.rules))
        self.tally[who.key][cause] += changed.hp - who.hp

    def _report(self, was: Character, who: Character) -> None:
        scene = self.scene
        if tally := {cause: points for cause, points in self.tally[who.key].items() if points}:
            changes = [
                f"heals {n}" if n > 0 else f"loses {-n} to {_CAUSES[cause]}" for cause, n in tally.items()
            ]
            # All that an NPC heals or loses would tell the players how many points he had.
            vaguely = " fades" if who.hp < was.hp else " recovers" if who.hp > was.hp else " is no worse"
            told = numbers(f" {listed(changes)}", who, public=vaguely)
            scene.say(named(who), told, hit_points(who), " and is dead." if who.dead else ".")
        if was.infection and was.infection != who.infection:
            now = f"is now {who.infection.grade}" if who.infection else "has cleared"
            scene.say(named(who), f"'s {infection_name(was.infection.grade)} {now}.")
        if len(who.ailments) < len(was.ailments):
            scene.say(named(who), "'s fungal infection has cleared.")


_CAUSES = {
    "throat": "the throat wound",
    "armour": "the armour",
    "bleeding": "bleeding",
    "gangrene": "gangrene",
}
