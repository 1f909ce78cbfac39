"""An `Evaluation` as JSON, for the results that are cached in the output directory."""

import json
from dataclasses import asdict

from course_utils.homework.evaluator.flags import Flag, FlagKind
from course_utils.homework.evaluator.judging import Evaluation
from course_utils.homework.verdict import Status, Verdict


def serialize_evaluation(evaluation: Evaluation) -> bytes:
    """Convert an evaluation to JSON.

    Parameters
    ----------
    evaluation : Evaluation

    Returns
    -------
    bytes
    """
    return json.dumps(asdict(evaluation), default=lambda status: status.name).encode()


def deserialize_evaluation(content: bytes) -> Evaluation:
    """Invert `serialize_evaluation`.

    Parameters
    ----------
    content : bytes

    Returns
    -------
    Evaluation
    """
    fields = json.loads(content)
    fields["flags"] = [Flag(FlagKind(flag["kind"]), flag["values"]) for flag in fields["flags"]]
    fields["verdicts"] = {
        name: Verdict(**{**verdict, "status": Status[verdict["status"]]})
        for name, verdict in fields["verdicts"].items()
    }
    return Evaluation(**fields)
