"""Lists in the layouts that players post. All are our own, and `?` is what the player is asked."""

import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.forces.listed import read_platoon_name
from bot.games.missions.rules.forces.models import model_of
from bot.games.missions.rules.forces.proposal import Proposal
from bot.games.missions.rules.forces.reading import read_plain, read_text, read_upload
from bot.games.missions.rules.forces.splitting import RunTogether
from bot.games.missions.rules.table.profiles import Plating, Profile


def summary(proposal):
    def of(platoon):
        groups = " + ".join(f"{group.count or '?'} {group.key or '?'}" for group in platoon.groups)
        ratings = "".join(each[0].upper() for each in (platoon.motivation, platoon.skill) if each)
        return " ".join(filter(None, [{"warrior": "HQ", "independent": "lone"}.get(platoon.role), groups, ratings]))

    return " | ".join(map(of, proposal.platoons))


LISTS = {
    "a builder's lines, with pages and a swap": (
        """Panzerkompanie (Grey Wolf) - Confident Veteran

HEADQUARTERS
Compulsory Panzerkompanie HQ (p.71) - CinC Panzer IV H, 2iC Panzer IV H (180 pts)
- Bergepanzer III recovery vehicle (10 pts)

DIVISIONAL SUPPORT
Panzergrenadier Platoon (p.81) - Command MG team, 6x MG team (180 pts)
- Replace Command MG team with Command Panzerfaust SMG team (10 pts)
Rocket Launcher Battery (p.170) - Observer Rifle team, Kubelwagen, 3x 15cm NW41 (105 pts)

1130 Points, 4 Platoons""",
        "HQ 2 medium-tank + 1 medium-tank CV | 1 smg + 6 rifles-mg CV | 1 rifles + 1 truck + 3 rockets CV",
    ),
    "teams under their platoon, not set in": (
        """M4 Sherman Tank Company
M4 Sherman Tank Company HQ LU181
2x M4 Sherman (75mm) 9 points
Armored Rifle Platoon LU170
5x M1 Garand rifle team
1x 60mm mortar
5x M1 Bazooka team 15 points
Total Points: 56""",
        "HQ 2 medium-tank | 5 rifles + 1 mortar + 5 at-team",
    ),
    "an export with selections": (
        """++ Formation (Late War: Soviet) [58pts] ++
+ Formation HQ +
Hero T-34 (85mm) Tank Battalion HQ [5pts]
. T-34 (85mm) [5pts]
+ Units +
Hero SMG Company [9pts]
Selections: 7x PPSh SMG team, 1x Komissar
Categories: Infantry""",
        "HQ 1 medium-tank | 7 smg + 1 smg",
    ),
    "Spanish, in a post": (
        """Hola a todos, esta es mi lista para el torneo:
Compañía de Granaderos (Confiados Veteranos) 1500 ptos
CG: 2 equipos SMG + 1 Panzerschreck ........ 70
1er Pelotón de Granaderos: mando + 3 escuadras ........ 155
Batería de artillería (Reticentes Entrenados): 4 obuses de 10,5 cm ........ 210
2 Tiger IE ........ 430
¿Qué os parece?""",
        "HQ 2 smg + 1 at-team CV | 1 rifles-mg + ? rifles-mg CV | 4 field-gun RT | 2 heavy-tank CV",
    ),
    "Spanish, in blocks": (
        """FUERZA: 7ª División Acorazada
Motivación: Confiada / Habilidad: Veterana
Plana mayor
 - 2 Cromwell IV
Sección de infantería
 - 1 equipo de mando
 - 3 escuadras de 2 equipos de fusileros""",
        "HQ 2 medium-tank CV | 1 rifles + 6 rifles CV",
    ),
    "Spanish, with points after brackets": (
        "Cuartel General (2 Sherman) 8\nPelotón de fusileros (10 equipos Garand y 2 bazookas) 13\n"
        "Todos reclutas seguros",
        "HQ 2 medium-tank CC | 10 rifles + 2 at-team CC",
    ),
    "Catalan": (
        """**Batalló de tancs soviètic** - Intrèpids Entrenats
• Comandament: 1 T-34/85
• 1a companyia: set T-34 i 3 T-70
• Canons d'assalt: 4 SU-85 (confiats)
• 2 escamots de 3 semierugues
• Bateria de 4 canons de 25 lliures
Total: 1.495 punts""",
        "HQ 1 medium-tank FT | 7 medium-tank + 3 light-tank FT | 4 assault-gun CT | 3 half-track FT | 3 half-track FT"
        " | 4 field-gun FT",
    ),
    "numbered, with troops that have numbers": (
        "1. Company HQ (2x Churchill VII) 220\n2. 2 Troop (3x Churchill IV) 300\n3. Guns (4x 6 pdr)\n"
        "All Confident Trained",
        "HQ 2 heavy-tank CT | 3 heavy-tank CT | 4 at-gun CT",
    ),
    "a forum's markup": (
        """[b]Parachute Rifle Company[/b] FV
[*]HQ + 2 bazookas = 85
[*]Parachute Platoon, 3 squads = 265
[*]Mortar Platoon, 4 tubes = 160
[*]Tank platoon, 5 M4A1s (CT) = 345""",
        "HQ ? rifles-mg + 2 at-team FV | ? rifles-mg FV | 4 mortar FV | 5 medium-tank CT",
    ),
    "counts after names, under a heading": (
        "HQ\n  Tiger I x1\nPlatoon 2\n  Panzer III N x3\n  Panzer II x2\nSupport\n  Nebelwerfer x3\n  8.8cm FlaK36 x2",
        "HQ 1 heavy-tank | 3 medium-tank + 2 light-tank | 3 rockets | 2 heavy-at-gun",
    ),
    "a table in Markdown": (
        "| Unit | Teams | Pts |\n|---|---|---|\n| HQ | 2x Cromwell | 10 |\n| Troop | 3x Comet, 1x Stuart | 18 |",
        "HQ 2 medium-tank | 3 medium-tank + 1 light-tank",
    ),
    "cells copied from a sheet": (
        "Company HQ\t2 Shermans\t140\nTD Section\t2 M10, 2 M20, 1 Jeep\t180",
        "HQ 2 medium-tank | 2 tank-destroyer + 2 armoured-car + 1 truck",
    ),
    "bare points": (
        "Strelkovy Company with two platoons 240\nTankovy Company 10 T-34 obr 1942 390\n2 Sherman 105\n3 SU 100",
        "? rifles-mg | 10 medium-tank | 2 assault-gun | 3 assault-gun",
    ),
    "emoji": (
        "🇩🇪 **Grenadierkompanie** (CV)\n🎖️ HQ: CO + 2iC\n🪖 Grenadiers: 7 teams\n🛡️ StuGs: 3 (FV)",
        "HQ 1 rifles + 1 rifles CV | 7 rifles-mg CV | 3 assault-gun FV",
    ),
    "as it is spoken": (
        """So here's what I'm bringing on Saturday
HQ with 2 StuGs
Two platoons of 3 StuGs each
A pair of PaK 40s
Three Sd.Kfz. 222 armoured cars
Two 88s
Sniper""",
        "HQ 2 assault-gun | 3 assault-gun | 3 assault-gun | 2 at-gun | 3 armoured-car | 2 heavy-at-gun | lone 1 rifles",
    ),
    "on one line": (
        "HQ (2 Panthers), Recon Platoon (2 Sd Kfz 234/2), 3 Nebelwerfers; Support: 4 M10, 3 M7 Priest",
        "HQ 2 heavy-tank | 2 armoured-car | 3 rockets | 4 tank-destroyer | 3 sp-artillery",
    ),
    "a card for each platoon": (
        """Tank Platoon
Confident Veteran
4 Panzer IV H
Front 6, Side 3, Top 1

Grenadier Platoon
Fearless Trained
HQ Section: 1 Command team
Grenadier Squad: 2 Rifle/MG teams
Grenadier Squad: 2 Rifle/MG teams""",
        "4 medium-tank CV | 1 rifles-mg + 4 rifles-mg FT",
    ),
    "teams that are not those of the platoon above": (
        "Rifle Platoon\n4 Shermans\n2 HMG\nTank Platoon - 4 Stuarts including 1 Sherman\nAttached: 1 Wasp",
        "? rifles | 4 medium-tank | 2 hmg | 3 light-tank + 1 medium-tank + 1 armoured-car",
    ),
    "sorts of troops as headings": (
        "> Infantry:\n> 2x Grenadier Platoon (7 teams each)\n> Armour:\n> 1x Tiger Platoon (2 Tigers)",
        "7 rifles-mg | 7 rifles-mg | 2 heavy-tank",
    ),
    "a headquarters named after its teams": (
        "Commando Troop (FV)\n2 Crusader II HQ\n3 Crusader II\n3 Grants",
        "HQ 2 light-tank FV | 3 light-tank FV | 3 medium-tank FV",
    ),
    "calibres, and two weapons in one name": (
        "1st Plt: 3 M4A3 + 2 M4A3 (76) - 420\nAntiaéreos: 4 cañones de 37mm\nParas: 7x MG42 & K98 rifle team",
        "3 medium-tank + 2 medium-tank | 4 aa-gun | 7 rifles-mg",
    ),
    "counts that are in doubt": (
        "Troop: 3 or 4 Shermans\nTiger Platoon (12)\nCromwell IV\nOddments - 2 Wombats\n2x Rifles: 7",
        "? medium-tank | ? heavy-tank | ? medium-tank | 2 ? | 7 rifles | 7 rifles",
    ),
}


@pytest.mark.parametrize("layout", LISTS)
def test_layouts(layout):
    text, right = LISTS[layout]
    assert summary(read_text(text).force) == right
    assert summary(read_upload(text.replace("\n", "\r\n").encode("utf-16")).force) == right


KNOWN = {
    "rifles-mg": "MG42 team|Fusil/MG|Panzergrenadiers|Caçadors|infanteria",
    "at-team": "M1 Bazooka|PTRD|anti-tank rifles",
    "hmg": "sMG34|Vickers|ametralladoras pesadas",
    "mortar": '3" mortars|8cm GW34|morters de 120mm',
    "light-at-gun": "PaK 36|2 pdr|45mm obr 1942",
    "at-gun": "PaK40|7.5cm PaK 40|6pdr|5cm PaK 38",
    "heavy-at-gun": "17 pdr|8,8 cm FlaK 36|PaK 43",
    "aa-gun": "Bofors|2cm FlaK38",
    "field-gun": "25 pdr|10.5cm leFH18|ZIS-3|M2A1 105mm",
    "heavy-artillery": "15cm sFH18|155mm howitzer",
    "armoured-car": "Sd Kfz 222|M8 Greyhound|BA-64|Universal Carrier",
    "light-tank": "Panzer II|Pz 38(t)|M5A1|T-70|Stuart VI",
    "medium-tank": "Pz.Kpfw. IV|Panzer IIIJ|T34/85|M4A3|M3 Lee|M13/40|Grenadier Guards Sherman",
    "heavy-tank": "Tiger II|Königstiger|KV-1s|IS-2|Panzer V|Sherman Jumbo|infantry tanks",
    "assault-gun": "StuG III G|Panzer IV/70|SU-85|Sd Kfz 251/9",
    "tank-destroyer": "M10s|Marder III|M18 Hellcat|cazacarros",
    "sp-artillery": "M7 Priest (105mm)|Wespe|Katyusha",
    "half-track": "Sd Kfz 251/1|M3 half-tracks|semiorugas",
    "truck": "Opel Blitz|camions|Jeep",
}


@pytest.mark.parametrize("key", KNOWN)
def test_known_names(key):
    assert key in GENERIC and {name: model_of(name).key for name in KNOWN[key].split("|")} == dict.fromkeys(
        KNOWN[key].split("|"), key
    )


def test_what_is_not_used_is_kept_to_be_shown():
    text = (
        "My army\nTroop - 4 Shermans (1 dozer) with stabilisers, veteran, trained, 22\nTyphoon flight 200\n\n0 Tigers"
    )
    proposal = read_text(text).force
    assert set(proposal.platoons[0].unused) == {"trained", "stabilisers", "22", "1 dozer"}
    assert proposal.left_out == ("My army", "Typhoon flight 200", "0 Tigers")


def test_a_mixed_platoon_has_a_profile_for_each_model():
    (troop,) = read_text("Troop - 2 Sherman armour 6/4/1, 1 Tiger armour 5, 1 Sherman ARV").force.listed()
    sherman, tiger, recovery = troop.profiles
    assert troop.team_profiles == (sherman.key, sherman.key, tiger.key, recovery.key) and troop.ratings.armour is None
    assert (sherman.armour, tiger.armour, recovery.weapons) == (Plating(6, 4, 1), Plating(5, 5, 2), ())


def test_no_platoon_has_the_name_of_another_or_of_a_team():
    proposal = read_text(
        "Troop - 3 Comets\nTroop 2 - 3 Comets\nScouts - 2 Pumas\nScouts - 2 Pumas\nGuns 1 - 2 PaK"
    ).force
    names = [each.name for each in proposal.named_apart(["Guns", "Scouts A"]).platoons]
    assert names == ["Troop A", "Troop 2", "Scouts B", "Scouts C", "Guns 1 A"]


SHEETS = {
    "Unit;Vehicle;No.;Rating\nHQ;Sherman;2;CT\n1 Troop;Sherman;3;Confident Veteran\n;Stuart;1;": (
        "HQ 2 medium-tank CT | 3 medium-tank + 1 light-tank CV"
    ),
    "Escamot;Equips\nQG;2 KV\nGranaders;1 comandament + 6 equips MG": "HQ 2 heavy-tank | 1 rifles-mg + 6 rifles-mg",
    "Platoon;Teams;Type\nAble;3;T-34\nBaker;2;Wombat\nCharlie;;guns": "3 medium-tank | 2 ? | ? at-gun",
    "Platoon;Teams\nAble;4\nBofors;2": "4 ? | 2 aa-gun",
    "Panzers;4;360\nPaK 40;2;105": "4 medium-tank | 2 at-gun",
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_sheets(sheet):
    book, saved = Workbook(), io.BytesIO()
    for line in sheet.splitlines():
        book.active.append(line.split(";"))
    book.save(saved)
    for data in (sheet.encode(), saved.getvalue()):
        assert summary(read_upload(data).force) == SHEETS[sheet]


def test_a_sheet_gives_three_faces_in_one_cell_or_in_three():
    for sheet in (b"Platoon,Teams,Armour\nAble,2,9/8/2", b"Platoon,Teams,Front,Side,Top\nAble,2,9,8,2"):
        assert read_upload(sheet).force.listed()[0].profiles[0].armour == Plating(9, 8, 2)


def test_the_plain_forms_need_no_check():
    assert [len(each.teams) for each in read_plain("Able: 7; Panzers: 4 tanks, veteran (22)")] == [7, 4]
    sheet = b"Number,Platoon,Teams,Type,Front\n1,Able,3,tanks,Eastern"
    assert [each.teams for each in read_upload(sheet).force] == [("tank",) * 3]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("4 Shermans\n" * 26, "more than 25 platoons"),
        ("30 x Rifle Platoons", "more than 25 platoons"),
        ("4 Shermans\n" * 50_000, "over 300 lines"),
        ("a;" * 9000, "over 300 lines"),
        ("Troop - 50 Shermans", "“50” is not a whole number from 1 to 40"),
        ("Troop - " + ", ".join(f"1 Sherman {letter}" for letter in "ABCDEFGHJ"), "more than 8 sorts"),
        ("Good evening", "no platoon"),
        ("Platoon,Type\nAble,tanks", "column Teams"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(data, why):
    with pytest.raises(Refusal, match=why):
        read_upload(data.encode())


@pytest.mark.parametrize("text", ["4 Shermans 2 M10s", "HQ - 2 Tigers Platoon 1 - 3 Tigers"])
def test_lost_line_breaks_are_noticed(text):
    with pytest.raises(RunTogether):
        read_text(text)


PHRASES = [word for text, _right in LISTS.values() for word in text.replace("\n", " \n ").split(" ")]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PHRASES) | st.text(max_size=2), max_size=14))
def test_any_text_is_refused_or_can_be_answered_into_a_force(words):
    try:
        proposal = read_text(" ".join(words)).force
    except Refusal as refused:
        assert all(refused.text.everywhere())
        return
    while isinstance(proposal, Proposal) and (question := proposal.open_question()):
        group = proposal.platoons[question[0]].groups[question[1]]
        proposal = proposal.with_group(*question, replace(group, key=group.key or "smg", count=group.count or 2))
    profiles = TypeAdapter(tuple[Profile, ...])
    for platoon in proposal.named_apart().listed() if isinstance(proposal, Proposal) else proposal:
        assert platoon.teams and read_platoon_name(platoon.name) == platoon.name
        assert profiles.validate_python(profiles.dump_python(platoon.profiles)) == platoon.profiles
