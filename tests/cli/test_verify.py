import hashlib
import hmac
import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cli.verify import FAILED, INCOMPLETE, UNREADABLE, VERIFIED, main
from bot.errors import Refusal
from bot.play import archive, proof
from tests.duel import exported

ROLLS = ("/roll morale tv:4 label:Puig", "/roll dice expression:3d10", "/roll hit tv:4 weapon:2d6", "/roll morale tv:3")


def impersonal(value):
    if isinstance(value, dict):
        hidden = [key for key in value if key in ("label", "note", "text") or key.endswith(("user", "users"))]
        return {key: impersonal(item) for key, item in value.items() if key not in hidden}
    return [impersonal(item) for item in value] if isinstance(value, list) else value


def digest_by_the_manual(events):
    digest = ""
    for event in events:
        dice = ",".join(f"{face}/{sides}" for sides, face in event["dice"])
        data = json.dumps(impersonal(event["data"]), sort_keys=True, separators=(",", ":"))
        parts = (digest, event["seq"], event["interaction_id"], event["counter"], dice, event["action"], data)
        digest = hashlib.sha256(":".join(map(str, parts)).encode()).hexdigest()
    return digest


def cover_tracks(game):
    for seq, event in enumerate(game["events"], 1):
        event["seq"] = seq
    game["stretches"][-1].update(last=len(game["events"]), digest=digest_by_the_manual(game["events"]))


@pytest.fixture
async def closed(talk, tmp_path):
    await talk(*ROLLS, "/game end")
    return await exported(talk, tmp_path)


def check(path, game, *options):
    path.write_text(json.dumps(game))
    return main([str(path), *options])


async def test_the_manual_is_enough_to_recompute_a_game(closed):
    game = json.loads(closed.read_text())
    (own,) = game["stretches"]
    seed = bytes.fromhex(own["seed"])
    assert hashlib.sha256(seed).hexdigest() == own["fingerprint"]
    assert digest_by_the_manual(game["events"]) == own["digest"]
    for event in game["events"]:
        for n, (sides, face) in enumerate(event["dice"], event["counter"]):
            mac = hmac.digest(seed, f"{n}:{event['interaction_id']}:0".encode(), "sha256")
            assert int.from_bytes(mac[:8]) % sides + 1 == face


async def test_a_true_record_verifies_against_the_published_hashes(closed, capsys):
    (own,) = json.loads(closed.read_text())["stretches"]
    assert main([str(closed)]) == VERIFIED and "unless the file's own digest was recomputed" in capsys.readouterr().out
    assert main([str(closed), "--fingerprint", own["fingerprint"].upper(), "--digest", own["digest"]]) == VERIFIED
    assert main([str(closed), "--language", "ca"]) == VERIFIED and "VERIFICADA" in capsys.readouterr().out
    for option in ("--fingerprint", "--digest", "--seed"):
        assert main([str(closed), option, "0" * 64]) == FAILED


def change_a_die(game):
    game["events"][1]["dice"][0][1] = game["events"][1]["dice"][0][1] % 10 + 1


def swap(game):
    game["events"][:2] = game["events"][1::-1]


def swap_outcomes(game):
    first, last = game["events"][0], game["events"][2]
    first["data"], last["data"] = last["data"], first["data"]


@pytest.mark.parametrize(
    ("forge", "reason"),
    [
        (change_a_die, "Entry 2, die 1"),
        (swap, "missing, added or moved"),
        (swap_outcomes, "Entry 1: its outcome"),
        (lambda game: game["events"].pop(1), "missing, added or moved"),
        (lambda game: game["events"].pop(3), "missing, added or moved"),
        (lambda game: game["events"].pop(), "does not end with its closing"),
        (lambda game: game["stretches"][0].update(seed="1" * 64), "does not match the fingerprint"),
        (lambda game: game["stretches"][0].update(seed=None), "seed is missing"),
    ],
)
async def test_a_forgery_is_caught_even_with_its_tracks_covered(closed, capsys, forge, reason):
    game = json.loads(closed.read_text())
    forge(game)
    assert check(closed, game) == FAILED
    capsys.readouterr()
    cover_tracks(game)
    assert check(closed, game) == FAILED and reason in capsys.readouterr().out


async def test_only_the_published_digest_catches_a_perfectly_dropped_last_roll(closed):
    game = json.loads(closed.read_text())
    published = game["stretches"][0]["digest"]
    game["events"][-1]["counter"] = game["events"].pop(-2)["counter"]
    cover_tracks(game)
    assert check(closed, game) == VERIFIED and check(closed, game, "--digest", published) == FAILED


async def test_any_drop_is_caught_unless_the_files_digest_is_recomputed(closed, capsys):
    original = closed.read_text()
    for kept in (kept for size in range(5) for kept in combinations(range(5), size)):
        game, counter = json.loads(original), 0
        game["events"] = [game["events"][position] for position in kept]
        for seq, event in enumerate(game["events"], 1):
            event.update(seq=seq, counter=counter)
            counter += len(event["dice"])
        game["stretches"][0]["last"] = len(kept)
        assert check(closed, game) == FAILED and "changed, dropped, added or moved" in capsys.readouterr().out


async def test_an_early_export_cannot_pass_for_the_whole_game(talk, tmp_path, capsys):
    await talk(ROLLS[0])
    early, seed = await exported(talk, tmp_path), (await talk.game()).seed.hex()
    assert main([str(early), "--seed", seed]) == INCOMPLETE and "may lack the last rolls" in capsys.readouterr().out
    game = json.loads(early.read_text())
    game["stretches"][0]["seed"] = seed
    assert check(early, game) == FAILED and "stops before its closing" in capsys.readouterr().out


async def test_the_fingerprint_noted_before_an_import_is_accepted(talk, closed, tmp_path):
    noted = json.loads(closed.read_text())["stretches"][0]["fingerprint"]
    await talk(f"/game import file:{closed}", ROLLS[0], "/game end")
    assert main([str(await exported(talk, tmp_path)), "--fingerprint", noted]) == VERIFIED


async def test_a_running_game_is_not_called_verified(talk, tmp_path, capsys):
    await talk(*ROLLS)
    assert main([str(await exported(talk, tmp_path))]) == INCOMPLETE
    assert capsys.readouterr().out.startswith("STILL RUNNING")


def test_an_unreadable_file_says_why(tmp_path, capsys):
    assert main([str(tmp_path / "none.json")]) == UNREADABLE and "No such file" in capsys.readouterr().err
    assert check(tmp_path / "other.json", []) == UNREADABLE and "not an exported game" in capsys.readouterr().err


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


async def test_junk_anywhere_in_a_file_gets_a_refusal_or_a_verdict(closed):
    original = closed.read_text()
    true_digest = json.loads(original)["stretches"][0]["digest"]

    @given(st.data())
    def spoil(data):
        holder = game = json.loads(original)
        while True:
            key = data.draw(st.sampled_from(sorted(holder) if isinstance(holder, dict) else range(len(holder))))
            if not (isinstance(holder[key], dict | list) and holder[key] and data.draw(st.integers(0, 5))):
                break
            holder = holder[key]
        holder[key] = data.draw(JUNK)
        try:
            read = archive.read(json.dumps(game).encode())
        except Refusal:
            return
        assert proof.check(read).faults or digest_by_the_manual(game["events"]) == true_digest

    spoil()
