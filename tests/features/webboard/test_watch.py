from chatbot.features.webboard.screens import LISTED
from chatbot.identity import Place
from tests.support.club import GROUP


async def test_watch_lists_the_communitys_running_matches(web, visit, ada, ben, cem):
    thread = Place(GROUP.chat._replace(id="thread"), "server", parent="group")
    far = Place(GROUP.chat._replace(id="far"), "another")
    assert "Nobody is playing" in (await cem.says("/watch")).text
    await web.start_match(ada, ben, "5 tavla")
    await web.start_match(ada.at(thread), ben.at(thread))
    await web.start_match(ada.at(far), ben.at(far))
    await ada.privately.says("/computer easy")
    await web.start_match(ben, cem)
    await cem.gives_up()
    listing = await cem.says("/watch")
    assert listing.text.splitlines() == [
        "Live matches",
        "#2 · Ada 0–0 Ben · Backgammon · 1-point match",
        "#1 · Ada 0–0 Ben · Tavla · 5-point match",
    ]
    answer = await cem.sends(listing.buttons["#2 Ada – Ben"], has_private_reply=True)
    assert (await visit(answer.buttons["Open board"])).state["match"] == 2
    assert "in a server or a group" in (await ada.privately.says("/watch")).text


async def test_a_long_list_has_pages(web, ada, ben):
    for _ in range(LISTED + 1):
        await web.start_match(ada, ben)
    first = await ada.says("/watch")
    last = await ada.presses(first, "▶")
    assert (list(last.buttons), last.text[:20]) == (["#1 Ada – Ben", "◀"], "Live matches · 9–9/9")
    assert (await ada.presses(last, "◀")).text == first.text
    assert (await ada.says("/watch 99")).text == last.text
    assert "soon" in (await ada.says("/watch soon")).text


async def test_without_a_web_board_a_button_shows_the_board_in_the_chat(club, ada, ben, cem):
    old = await club.start_match(ada, ben)
    await cem.presses(await cem.says("/watch"), "#1 Ada – Ben")
    assert club.last.picture == old.picture
    assert club.last is not old
