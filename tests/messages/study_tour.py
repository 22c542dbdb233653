"""A visit to the screens of stepping, uploads and `/progress`, in any language."""

from tests.features.reviews.files import file_of, zipped
from tests.messages.tour import begin, press


async def study_tour(club, ada, ben):
    names = ada.person.name, ben.person.name
    for reader in (ada, ben):  # The second has a text board.
        summary = await press(reader, await reader.uploads(file_of(2, names, 6)), "iam", "neither")
        await press(reader, await press(reader, summary, "iam", "withdraw"), "iam", "1")
        step = await press(reader, await press(reader, summary, "study"), "study", "by-error")
        await press(reader, await press(reader, step, "study", "best"), "study", " 1")
        await reader.uploads(file_of(2, names, 6) + b"\n")
        await reader.says("/progress")
    others = {f"{seed}.mat": file_of(seed, (names[0][::-1], "?"), 1) for seed in (3, 4)}
    await ada.uploads(zipped(others | {f"{names[1] * 9}{n}.pdf": b"" for n in range(5)}))
    await press(ada, await press(ada, await ada.says("/progress"), "who"), "iam")

    match = await begin(club, ada, ben, "session", [(3, 1), (6, 5), (4, 2)])
    for member, text in ((ada, "8/5 6/5"), (ben, "/double"), (ada, "/drop")):
        await member.says(f"{text} #{match}")
    await ada.sends(f"concede:{match}:0:0 confirmed")
    await ada.says(f"/review {match}")
    for index in range(3):
        await ada.sends(f"study:0:0:{match} {index} all")
