"""Options at launch and live, and the commands."""

import shutil

import pytest

from support.training import train
from support.workspace import about, knows
from wordahead.languages.registry import language_of

THANKS = "Thank you very ‸"
OPEN_ENDED = "We went to the ‸"
PULLS = {"workspace": {"configuration": True}}


def execute(client, command, *arguments):
    params = {"command": f"wordahead.{command}", "arguments": arguments}
    return client.reply_to("workspace/executeCommand", params)


def test_live_settings_lie_over_those_given_at_launch(start):
    client = start({"maxSuggestions": 2})
    assert len(client.offered(OPEN_ENDED)) == 2
    client.configure(maxSuggestions=7)
    assert len(client.offered(OPEN_ENDED)) == 7
    client.configure()
    assert len(client.offered(OPEN_ENDED)) == 2
    assert client.messages == []


def test_settings_are_pulled_at_the_start_and_on_a_change(launch):
    client = launch()
    client.configuration = {"maxSuggestions": 3, "style": "an option of the editor's own"}
    client.initialize(capabilities=PULLS)
    assert len(client.offered(OPEN_ENDED)) == 3
    client.configuration = {"maxSuggestions": 4}
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    assert client.messages == []
    assert len(client.offered(OPEN_ENDED)) == 4


def test_a_wrong_option_is_named_once_and_the_rest_apply(start):
    wrong = {
        "model": 7,
        "learn": "no",
        "learnFrom": "notes",
        "exclude": [1],
        "words": ["\0"],
        "ghostConfidence": 2,
        "filterOfensive": False,
    }
    client = start({**wrong, "maxSuggestions": 2})
    client.configure(languages={})
    assert len(client.offered(OPEN_ENDED)) == 2
    assert [name for name, said in zip(wrong, client.messages, strict=True) if name in said] == [
        *wrong
    ]
    for value in (0, 2.5, True, "3", 10**30):
        client.configure(maxSuggestions=value)
        assert len(client.offered(OPEN_ENDED)) == 2


def test_settings_that_are_no_object_are_refused(start):
    client = start("fast")
    assert client.messages == ["Wordahead: the settings must be an object"]
    assert client.offered(THANKS)[0] == "much"


@pytest.mark.parametrize("content", [None, b"", b"Not a model.", "truncated"])
def test_a_bad_model_gives_one_message_and_the_bundled_one_serves(start, tmp_path, content):
    path = tmp_path / "mine.msgpack"
    if content == "truncated":
        content = language_of("en").model_path.read_bytes()[:100_000]
    if content is not None:
        path.write_bytes(content)
    client = start({"model": str(path)})
    client.configure(maxSuggestions=3)
    assert client.offered(THANKS)[0] == "much"
    [message] = client.messages
    assert str(path) in message


def test_an_own_model_for_one_language_comes_and_goes_without_a_restart(start, tmp_path):
    train(tmp_path, ["zorblat zorblatten"], "--language=de", "--no-clean", name="mine.msgpack")
    client, german = start(roots=[tmp_path]), "Wir haben heute einen zorbl‸"
    client.configure(models=["mine.msgpack"])
    assert "zorblatten" in client.offered(german)
    assert client.offered(THANKS)[0] == "much"
    client.configure()
    assert "zorblatten" not in client.offered(german)
    assert client.messages == []


def test_a_model_may_be_truncated_while_in_use(start, tmp_path):
    path = shutil.copy(language_of("en").model_path, tmp_path / "mine.msgpack")
    client = start({"model": "mine.msgpack"}, roots=[tmp_path])
    path.write_bytes(b"")
    assert client.offered(THANKS)[0] == "much"
    assert client.messages == []


def test_the_offensive_filter_can_be_turned_off(client):
    text = "What a load of bullshit. What a load of bulls‸"
    assert "bullshit" not in client.offered(text)
    client.configure(filterOffensive=False)
    assert "bullshit" in client.offered(text)


def test_a_blocked_word_is_gone_from_every_window_until_unblocked(start):
    first, second = start(), start()
    assert second.offered(THANKS)[0] == "much"
    assert execute(first, "block", "Much")["result"] is None
    for client in (first, second, start()):
        assert "much" not in client.offered(THANKS)
    execute(second, "unblock", "much")
    assert first.offered(THANKS)[0] == "much"


def test_a_command_takes_one_word(client):
    for arguments in ((), (1,), ("a", "b"), ("two words",)):
        assert execute(client, "block", *arguments)["error"]["code"] == -32602
    assert execute(client, "unknown")["error"]["code"] == -32602


def test_word_lists_are_consulted_even_when_nothing_is_learned(start, home):
    (home / "terms.txt").write_text("# Plants like Sandwort\r\nQuillwort\r\n", encoding="utf-16")
    client = start({"words": ["~/terms.txt", "~/absent.txt"], "learn": False})
    assert knows(client, "Quillwort")
    assert not knows(client, "Sandwort")
    [message] = client.messages
    assert "absent.txt" in message
    client.configure(words=[])
    assert not knows(client, "Quillwort")


def test_learning_can_be_turned_off_and_on(start, tmp_path):
    (tmp_path / "a.md").write_text(about("Quillwort"))
    client = start(roots=[tmp_path])
    client.open(about("Brindlewick"))
    client.wait_until_indexed()
    client.configure(learn=False)
    assert not knows(client, "Quillwort")
    assert not knows(client, "Brindlewick")
    assert "Marrowgate" not in client.offered(about("Marrowgate") + "We met Marrowg‸")
    client.configure(learn=True)
    client.wait_until_indexed(spells=2)
    assert knows(client, "Quillwort")
    assert knows(client, "Brindlewick")
