"""Like lines become one."""

from bot.present.wording import folded


def test_only_a_run_that_is_long_enough_folds_and_the_order_stays():
    lines = [("- ", name, end) for name, end in zip("abcdef", "111211", strict=True)]
    assert folded(lines) == ["- a, b, c1", "- d2", "- e, f1"]
    assert folded(lines, least=3) == ["- a, b, c1", "- d2", "- e1", "- f1"]


async def test_a_squads_like_men_share_a_line(talk):
    for line in ("/squad add name:Rifle tv:3 count:3", "/game status", "/squad show"):
        assert "🟢 **Rifle 1**, **Rifle 2**, **Rifle 3** · TV 3" in (await talk(line)).text


async def test_the_objectives_that_a_side_holds_share_a_line(talk):
    text = (await talk("/play", "click Try a mission")).text
    assert "**The attacker holds** objectives 1 and 2\n🚩 **The defender holds** objectives 3 and 4" in text
