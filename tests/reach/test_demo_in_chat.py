"""serve --demo."""

from tests.chat.harness import Served


def test_any_member_is_alice_on_the_recorded_pool_and_nothing_is_kept(tmp_path):
    real = {"directory": {"email": "{user}@example.org"}, "mail": {"sender": "help@example.org"}}
    with Served("slack-socket", None, tmp_path, options=["--demo"], **real) as bot:
        bot.carol.dm("why is 76596545.0 held")
        assert "Demo: this is a recorded pool" in bot.carol.next("proxy").text
        bot.carol.dm("tail 4402.0")
        assert "owner" not in bot.carol.next("4402.0").text
        bot.carol.dm("remove 76596545.0")
        bot.carol.click(bot.carol.next("76596545.0"), "Confirm")
        bot.carol.next("recording")
        bot.gina.dm("status")
        bot.gina.next("full members")
        assert bot.alice.messages == [] and bot.stop() == 0 and '"ERROR"' not in bot.log
    assert not (tmp_path / "serve.db").exists()
