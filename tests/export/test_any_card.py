"""A card for a result that is not a poison's."""

from pypdf import PdfReader

import aee_analysis as aee
from aee_analysis.companions import e6


def test_any_result_has_a_card_of_its_odds(tmp_path):
    (page,) = PdfReader(aee.save_card(e6.death_saves(), tmp_path / "saves.pdf")).pages
    text = " ".join(page.extract_text().split())
    assert "Death saves" in text
    assert "40.5%" in text
    assert "How to roll it" not in text
