from aee_analysis.companions import age
from aee_analysis.export.encounters import encounter_table
from aee_analysis.export.pdf import to_pdf
from aee_analysis.tables import make
from tests.export.test_tables import pages


def test_a_tables_footer_names_its_own_game():
    assert "Adverse Effects" in pages(to_pdf([make(1, 1)]))[0]
    (encounters,) = pages(to_pdf([encounter_table(age.table())]))
    assert "Adverse Effects" not in encounters
    assert encounters.count("AGE-Influenced") == 2  # the credit, and the footer
