"""The wordings of errors that the Node hook classifies too."""

import json

import pytest
from bindwatch.read.error import classify_error
from support import ROOT

WORDINGS = json.loads((ROOT / "test/conformance/wordings/errors.json").read_bytes())


@pytest.mark.parametrize(("kind", "message"), [(kind, text) for kind, texts in WORDINGS.items() for text in texts])
def test_kind_of_a_400(kind, message):
    body = json.dumps({"error": {"message": message}})
    assert classify_error(body, 400)["kind"] == kind
    assert classify_error(json.dumps({"message": f"BadRequestError: {body}"}), 400)["kind"] == kind


def test_new_wording_counts_only_in_a_400():
    assert classify_error(WORDINGS["thinking_other"][0], 529) == {"kind": "other"}
