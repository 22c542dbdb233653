"""The reason for an error: the facts that differ between the choice made and the best one."""

from chatbot.analysis.judgements import Mistake, Severity
from chatbot.analysis.options import CubeAction
from chatbot.analysis.reasons import cube
from chatbot.analysis.reasons.facts import Explanation
from chatbot.analysis.reasons.outcomes import Outcome
from chatbot.analysis.reasons.plays import explain_play
from chatbot.analysis.topics import Topic

__all__ = ["Explanation", "explain"]


def explain(mistake: Mistake) -> Explanation:
    """Return the kind of error and its facts. A loss too small to be a mistake has no facts."""
    analysis, played = mistake
    best, is_mistake = analysis.best, Severity.of(mistake.loss) is not None
    if isinstance(played, CubeAction):
        return (
            cube.explain_cube(analysis, played) if is_mistake else Explanation(cube.TOPICS[played])
        )
    if isinstance(best.choice, CubeAction) or not is_mistake:
        return Explanation(Topic.OTHER)
    return explain_play(
        Outcome(analysis.match, best.choice.after, best.chances),
        Outcome(analysis.match, played.after, analysis.option(played).chances),
        mistake.loss,
    )
