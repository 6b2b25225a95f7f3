"""The common vehicles, guns and teams by name, each with the generic class that we propose for it."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.games.missions.rules.forces.generic import GENERIC
from bot.games.missions.rules.table.platoons import TeamKind
from bot.matching import fold

_PANZER = "(?:panzer|pz|pzr|pzkpfw|pz kpfw|pzkw|panzerkampfwagen)(?: mk)?"
_KFZ = "(?:sd ?kfz|kfz)"
_PDR = "(?:pdr|pounder|pr|lb|lbr|libras|lliures)"
_INCH = "(?:in|inch|pulgadas|polzades)"
_TANK = "(?:tank|carro|tanque|tanc)s?"
_AT = "(?:anti ?tank|at|a t|anti ?carro|anti ?tanque|anti ?tanc|contracarro|c c)"
_BARE = "(?:^|(?<=de ))"
"""Before a calibre with no unit, which elsewhere in a text is any number."""
_GUN = "(?:gun|canon|cano|canone|pieza|peca|pece)"

# In all three tables the first line that fits wins, so a variant comes before its family, and a vehicle before its gun.
# The patterns are over `spaced` text, and a plural fits too.
_NAMED = (
    ("sp-artillery", f"{_KFZ} 251 2|m 4 81 mm|m 21|mmc|hmc|panzerwerfer|stuka zu fuss|calliope"),
    ("assault-gun", f"{_KFZ} (?:250 8|251 9)|stummel|{_PANZER} iv 70|sherman 105|m 4(?: a 3)? 105|avre"),
    ("heavy-tank", "jumbo|m 4 a 3 e 2|jagdtiger|jagdpanther|elefant|elephant|ferdinand|isu(?: 1[25]2)?|sturmtiger"),
    ("tank-destroyer", f"marder|nashorn|hornisse|{_KFZ} 251 22|panzerjager i|archer|achilles|wolverine|hellcat"),
    ("tank-destroyer", "m 10|m 18|m 36|jackson|su 57|su 76|zis 30|gmc 75|m 3(?: 75 mm)? gmc|deacon|semovente 90"),
    ("assault-gun", "stug|stuh|sturmgeschutz|hetzer|jagdpanzer|jgdpz|brummbar|su (?:85|100|122|152)|semovente|zrinyi"),
    ("sp-artillery", "priest|sexton|bishop|wespe|hummel|grille|bison|lorraine|scott|m 7|m 12|katyusha|katiusha|bm 13"),
    ("heavy-tank", "tiger|tigre|konigstiger|koenigstiger|panther|panter[ae]|churchill|crocodile|matilda|pershing|m 26"),
    ("heavy-tank", f"kv|(?:is|js) [123]|stalin|char b|b 1 bis|t 35|{_PANZER} (?:v|vi|5|6)"),
    (
        "light-tank",
        "stuart|honey|chaffee|locust|tetrarch|luchs|crusader|cruiser|a (?:9|10|13)|m 24|m 5 a 1|bt(?: [257])?",
    ),
    ("light-tank", f"t (?:26|60|70)|{_PANZER} (?:i|ii|1|2|35|38)|3[58] t|hotchkiss|renault|[hr] 3[59]|ha go|l [36]"),
    ("light-tank", "toldi|7 tp|tks|cv 3[35]|(?:mk|mark) vi ?[bc]|wirbelwind|ostwind|mobelwagen|flakpanzer"),
    ("medium-tank", "sherman|firefly|fireflie|easy eight|cromwell|centaur|comet|challenger|valentine|grant|lee|ram"),
    ("medium-tank", f"t ?34|t 28|{_PANZER} (?:iii|iv|3|4)[a-n]?|p ?iv|somua|s 35|chi ha|turan|m 1[345] 4[012]|emcha"),
    (
        "armoured-car",
        f"{_KFZ} (?:22[123]|23[1-4]|250 9|10 [45]|7 [12])|puma|[468] rad|greyhound|daimler|humber|staghound",
    ),
    ("armoured-car", "dingo|aec|marmon|panhard|ba (?:6|10|20|64)|ab 41|autoblinda|m 20|m 1[567] (?:a 1 )?[cm]gmc|m 16"),
    ("armoured-car", "(?:armou?red|scout) car|panzerspah\\w*|autoametralladora|autometrallador[ae]|wasp"),
    ("armoured-car", "(?:coche|vehiculo|auto|cotxe|vehicle)s? blinda(?:do|t)|(?:universal|bren|mmg|scout) carrier"),
    ("half-track", f"half ?track|semioruga|semierugu?[ae]|hanomag|{_KFZ} 25[01]|25[01] [0-9]+|kangaroo|lvt|buffalo"),
    ("truck", f"truck|lorry|lorrie|camion|camio|jeep|kubelwagen|schwimmwagen|opel|blitz|kfz|{_KFZ}|tractor|quad"),
    ("truck", "dukw|loyd|lloyd|[0-9]+ cwt|zis 5|gaz|rso|limber|wagon"),
    ("rockets", "nebelwerfer|nebel|werfer|nw 4[12]|rocket|land mattress|lanzacohete|llancacoet|cohete|coet"),
    ("at-team", f"bazooka|bazuca|bazoka|piat|panzerschrec?k|schreck|ptr[ds]|boys|{_AT} (?:rifle|team)|tank hunter"),
    ("at-team", f"(?:fusil|fusile|fusell|equipo|equip)s? {_AT}|panzerfaust team"),
    ("mortar", "mortar|mortero|morter|granatwerfer|gr ?w(?: 3[46])?|stummelwerfer|(?:81|82|60) mm|8 cm gw"),
    ("heavy-at-gun", f"pak 4[34]|flak (?:18|36|41|88)|{_BARE}88|88 (?:mm|s)|8 8(?: cm)?|17 {_PDR}|bs 3|90 (?:mm|53)"),
    ("aa-gun", "flak|flakvierling|bofors|oerlikon|dshk|(?:20|40) mm|2 cm"),
    ("light-at-gun", f"pak 3[56]|2 {_PDR}|(?:25|37|45|47) mm|3 7 cm|47 32|spzb|elefantino"),
    ("at-gun", f"pak|6 {_PDR}|57 mm|zis 2|(?<![0-9] )5 cm|m 5 3 {_INCH}|3 {_INCH} gun"),
    ("heavy-artillery", f"s ?fh|long tom|15[025] mm|15 cm|5 5(?: {_INCH})?|4 5 {_INCH}|7 2 {_INCH}|ml 20|{_BARE}155"),
    ("field-gun", f"le ?fh|le ?ig|s ?ig|(?:18|25) {_PDR}|zis 3|howitzer|obus|obuse|obusso|(?:100|105|122) mm|10 5 cm"),
    ("field-gun", f"{_BARE}105|75 27|100 17|65 17|(?:65|70) mm|(?:infantry|mountain|battalion|regimental) gun"),
    ("hmg", "hmg|mmg|s ?mg (?:34|42)|vickers|ma(?:ks|x)im|m 1917|heavy (?:machine ?gun|mg)|mg (?:34|42) hmg"),
    ("hmg", "(?:ametralladora|metrallador[ae])s? (?:pesada|pesant)|(?<!sub )(?<!light )machine ?gun"),
    ("medium-tank", "m 4"),
    ("armoured-car", "m 8"),
    ("pioneers", "pioneer|pionier|engineer|sapper|sapery|zapador|sapador|ingeniero|enginyer|flame ?thrower"),
    ("pioneers", "lanzallama|llancaflame|guastatori"),
    ("smg", "smg|sub ?machine ?gun|subfusil|subfusell|mp 40|ppsh|sten|thompson|avtomatchiki|tankodesantniki"),
    ("rifles-mg", "(?:rifle|fusil|fusile|fusell)s? (?:and |y |i )?(?:mg|ametralladora|metralladora)|mg (?:34|42)"),
    ("rifles-mg", "(?:mg|machine gun) team|(?:equipo|equip)s? (?:de )?mg|lmg|bren|dp|m 1919|stg 44|assault rifle"),
    ("rifles", "rifle team|garand|carbine|k 98|smle|sword team|sniper|francotirador|franctirador"),
    ("rifles", "(?:equipo|equip)s? de (?:fusil|fusell)"),
)
_DESCRIBED = (
    ("heavy-tank", f"(?:heavy|infantry) tank|{_TANK} (?:pesado|pesant|pesat|de infanteria)|schwere panzer"),
    ("light-tank", f"light tank|{_TANK} (?:ligero|lleuger)|tankette|tanquet[ae]|(?:recce|recon) tank"),
    ("tank-destroyer", "tank destroyer|td|cazacarro|cazatanque|cacacarro|cacatanc"),
    ("assault-gun", f"assault gun|{_GUN}s? (?:de asalto|dassalt)"),
    ("sp-artillery", "self propelled|autopropulsa[dt][aoe]?|armou?red (?:field )?artillery"),
    ("aa-gun", "anti ?aircraft|aa|anti ?aere[ao]|anti ?aeri[ae]?"),
    ("heavy-artillery", "(?:heavy|medium) artillery|artilleria (?:pesada|pesant)"),
    ("hmg", "ametralladora|metrallador[ae]|mg platoon"),
    (
        "rifles-mg",
        "(?:panzer|volks|pz)? ?grenadier|gren|pzgren|(?:panzer)?granadero?|fallschirm\\w*|fj|gebirgsjager|mg",
    ),
    ("rifles-mg", "para|paratrooper|parachute|paracaidista|paracaigudist[ae]|airborne|commando|ranger|marine|motor"),
    ("rifles-mg", "bersaglieri|fucilieri|hohei|strelkovy|motostrelkovy|schutzen|jager|cazador|cacador|legionari[oe]?"),
    ("rifles", "rifle|riflemen|fusil|fusile|fusell|fusilero|fuseller|fusilier"),
    ("rifles-mg", "infantry|[dl]?infanteria|infanterie|inf"),
)
_VAGUE = (
    ("at-gun", f"{_AT}(?: gun)?|panzerjager"),
    ("field-gun", "artillery|[dl]?artilleria|battery|batterie|bateria|field gun"),
    ("armoured-car", "recce|recon|reconnaissance|reconocimiento|reconeixement|aufklarungs?|carrier"),
    (
        "medium-tank",
        f"{_TANK}|panzer|tankovy|sensha|armou?red|armou?r|blindado|blindat|acorazad[ao]|cuirassa(?:t|da)|carri",
    ),
    ("at-gun", _GUN),
    ("truck", "transport|transporte"),
)
_RECOVERY = re.compile(r"\b(?:arv|berge\w+|recovery|recuperacion|recuperacio|trv|m 3[12])\b")
_CALIBRE = re.compile(r"\b(?:7[56](?: 2)? mm|7 (?:5|62) cm)\b")
_DIGITS_AND_LETTERS = re.compile(r"(?<=[0-9])(?=[a-z])|(?<=[a-z])(?=[0-9])")
_INCH_MARK = re.compile(r"(?<=[0-9])(?:[\"”″]|'')")


@dataclass(frozen=True, slots=True)
class Model:
    key: str
    """One of `GENERIC`."""
    named: bool = False
    """The text names a model or weapon, and not only a sort of troops."""
    vague: bool = False
    """It says as little as `tanks`, so the platoon's name may know better."""
    unarmed: bool = False

    @property
    def kind(self) -> TeamKind:
        return GENERIC[self.key].kind


@lru_cache(maxsize=256)
def spaced(text: str) -> str:
    """Folded, with numbers apart from letters: `T-34/85` is `t 34 85`, and `PaK40` is `pak 40`."""
    return _DIGITS_AND_LETTERS.sub(" ", fold(_INCH_MARK.sub(" inch ", text)))


@cache
def _patterns() -> list[tuple[re.Pattern[str], Model]]:
    return [
        (re.compile(rf"\b(?:{names})(?:e?s)?\b"), Model(key, named=table is _NAMED, vague=table is _VAGUE))
        for table in (_NAMED, _DESCRIBED, _VAGUE)
        for key, names in table
    ]


@lru_cache(maxsize=512)
def model_of(text: str) -> Model | None:
    """What a name such as `Sherman V` or `morteros de 81 mm` stands for, if we know it."""
    words = spaced(text)
    model = next((model for pattern, model in _patterns() if pattern.search(words)), None)
    if _RECOVERY.search(words):
        return Model(model.key if model and model.kind is TeamKind.TANK else "medium-tank", named=True, unarmed=True)
    if _CALIBRE.search(words) and not model:
        return Model("field-gun", named=True, vague=True)
    return model
