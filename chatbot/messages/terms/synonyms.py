"""Everyday words for terms, beyond those that the bot prints. Commas separate them.

Case, accents, and the spaces or hyphens within a phrase make no difference when they are read.
"""

from chatbot.analysis.levels import ADAPTIVE, Level
from chatbot.messages.terms.keywords import Setting
from chatbot.rules.clock import CASUAL, DAILY, DAY, HOUR, LIVE, MINUTE, TOURNAMENT
from chatbot.rules.ruleset import SESSION, Ruleset
from chatbot.rules.variants import BACKGAMMON, NACKGAMMON, NARDE, TAVLA

SETTINGS = {
    Setting("variant", BACKGAMMON): (
        "short narde, short nardy, modern, küplü tavla, нарды короткие, коротких нард, "
        "коротких нардах, короткую, бекгаммон, бэкгэммон"
    ),
    Setting("variant", NACKGAMMON): "некгаммон, накгаммон",
    Setting("variant", TAVLA): (
        "klasik tavla, düz tavla, normal tavla, tavlaya, тавлу, тавлы, турецкие нарды"
    ),
    Setting("variant", NARDE): (
        "nardi, nard, uzun, rus tavlası, нарды длинные, длинных нард, длинных нардах, длинную, нард"
    ),
    Setting("length", SESSION): "money game, money, сессию, манигейм",
    Setting("length", 1): "single game, tek el, tek oyun, одна партия, одну партию",
    Setting("rated", True): (
        "ranked, reytingli, dereceli, рейтинг, рейтинговый, рейтинговая, рейтинговую, рейтинговые, "
        "с рейтингом"
    ),
    Setting("rated", False): (
        "unranked, not rated, no rating, friendly, reytingsiz, derecesiz, puanlı değil, dostluk, "
        "не на рейтинг, вне рейтинга, нерейтинговый, нерейтинговая, нерейтинговую, нерейтинговые, "
        "товарищеский, товарищеская, товарищескую"
    ),
    Setting("clock", LIVE): "canlı, вживую, живой, живая, обычный контроль",
    Setting("clock", CASUAL): "relaxed, rahat, acelesiz, не спеша, спокойный, спокойная, спокойно",
    Setting("clock", TOURNAMENT): "turnuva, турнирный, турнирная, турнирные, турнирную",
    Setting("clock", DAILY): (
        "correspondence, 1 day a turn, yazışmalı, günde bir hamle, hamle başına 1 gün, сутки, "
        "суточный, день на ход, 1 день на ход, ежедневный, ежедневно, заочно, заочный, "
        "заочная, по переписке"
    ),
    Setting("crawford", True): "crawford, crawfordlu, кроуфорд, с кроуфордом",
    Setting("crawford", False): "without crawford, crawford yok, crawfordsuz, без кроуфорда",
    Setting("holland", True): "холланд, с холландом",
    Setting("holland", False): "no holland, no holland rule, holland yok, без холланда",
    Setting("max_cube", None): "sınırsız küp, без предела, без лимита, куб без лимита",
    Setting("max_cube", Ruleset.max_cube): "cap",
    Setting("jacoby", True): "jacobi, якоби, джакоби, с якоби",
    Setting("jacoby", False): "no jacoby, jacoby yok, без якоби",
    Setting("beavers", True): "beaver, beaverlı, бивер, бобры, с бивером, с биверами",
    Setting("beavers", False): "no beaver, beaversız, без бивера",
    Setting("triples", True): "koks, kokslu, кокс, с коксом",
    Setting("triples", False): "without koks, kokssuz, koksuz, без коксов",
    Setting("hit_and_run", True): "hit-and-run, vur-kaç serbest, vur-kaç var, vur-kaçlı",
    Setting("hit_and_run", False): (
        "vur-kaç yasak, vur-kaç olmasın, vur-kaçsız, kır-kaç yok, без бей и беги"
    ),
    Setting("last_roll", True): (
        "son zar, beraberlik var, право последнего броска, с последним броском, последний ход, "
        "с ничьей, с ничьими"
    ),
    Setting("last_roll", False): (
        "no last roll, son zar yok, son zar hakkı yok, без последнего броска, "
        "без ничьей, без ничьих"
    ),
    Setting("pass_block", True): "geçerken blok, проходной блок, с проходным блоком",
    Setting("pass_block", False): "no pass block, geçerken blok yok, без блока проходом",
    Setting("level", ADAPTIVE): "adaptive, uyarlanır, адаптивный",
    Setting("level", Level.EASY): "beginner, acemi, легко, лёгкая, лёгкую, простой, новичок",
    Setting("level", Level.MEDIUM): "средне, средняя, среднюю",
    Setting("level", Level.HARD): "difficult, трудно, трудная, сложный, сложно, сложная",
    Setting("level", Level.EXPERT): "эксперта, с экспертом",
    Setting("level", Level.MASTER): "üstat, мастера, с мастером",
}

FILLERS = (
    "to, first to, match, vs, and, clock, level, per move, a move, "
    "maç, maçı, ve, kadar, biter, biten, süre, tempo, seviye, hamle başı, hamle başına, "
    "матч, игра, до, в, на, по, и, на ход, контроль, уровень"
)
"""Words that may stand among the terms, and change nothing."""

POINT_UNITS = (
    "p, pt, pts, pointer, puan, puanlık, puana, puanda, sayıya, sayıda, "
    "lik, lük, e, a, ye, ya, te, ta, de, da, оч, ти, ми, х"
)
"""What may follow a match's length, including case endings, as in `5'lik` and `до 3-х`."""

TIME_UNITS = {
    1: "secs, second, seconds, saniye, saniyelik, сек, секунда, секунду, секунды, секунд",
    MINUTE: (
        "mins, minute, minutes, dak, dakka, dakika, dakikalık, м, минута, минуту, минуты, минут"
    ),
    HOUR: "hrs, hour, hours, sa, saatlik, час, часа, часов",
    DAY: "g, д, дн, сут, сутки, суток",
}

NUMBERS = {
    1: "bir, один, одного",
    2: "iki, два, две, двух",
    3: "üç, üçlük, üçe, три, трёх",
    5: "beş, beşlik, beşe, beşte, пять, пяти",
    7: "yedi, yedilik, yediye, семь, семи",
    9: "dokuz, девять, девяти",
    11: "одиннадцать, одиннадцати",
}
