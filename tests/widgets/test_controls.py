"""What is typed beside a slider is used, or refused in words."""

import pytest

from aee_analysis.widgets.controls import chance, decimal, slider, span


def refusal(control):
    said = control.box.children[1]
    return "" if said.layout.display == "none" else said.value


@pytest.mark.parametrize(
    ("make", "typed", "value", "shown"),
    [
        (lambda: slider("N", 4, 1, 20), "45", 45, "45"),
        (lambda: slider("Bonus", 4, -5, 20), "−9", -9, "-9"),
        (lambda: slider("Stop after", 4, 0, 20, zero="never"), "Never", 0, "never"),
        (lambda: slider("Spirit", 10, 0, 100, step=5), "1,003", 1003, "1003"),
        (lambda: decimal("Rolls", 6, 1.5, 40, 0.5), "60.2", 60.2, "60.2"),
        (lambda: chance("Hurt", 0.5), "30%", 0.3, "30%"),
        (lambda: chance("Hurt", 0.5), "0,33", 0.33, "33%"),
        (lambda: chance("Hurt", 0.5), "1/8", 0.125, "12.5%"),
        (lambda: span("N", (1, 8), 1, 20), "25 to 30", (25, 30), "25–30"),
    ],
)
def test_what_is_typed_is_used(make, typed, value, shown):
    control = make()
    start, low, high = control.widget.value, control.widget.min, control.widget.max
    control.typed.value = typed
    assert (control.widget.value, control.typed.value, refusal(control)) == (value, shown, "")
    control.set(start)
    assert (control.widget.value, control.widget.min, control.widget.max) == (start, low, high)


@pytest.mark.parametrize(
    ("make", "typed"),
    [
        (lambda: slider("Hurt", 4, 1, 20), "2.5"),
        (lambda: slider("Hurt", 4, 1, 20), "2d6"),
        (lambda: slider("Hurt", 4, 1, 20), "99999999"),
        (lambda: decimal("Hurt", 0.5, 0, 1, 0.05), "30%"),
        (lambda: chance("Hurt", 0.5), "30"),
        (lambda: span("Hurt", (1, 8), 1, 20), "2, 6"),
    ],
)
def test_what_cannot_be_read_changes_nothing_and_says_so(make, typed):
    control = make()
    before = control.widget.value, control.typed.value
    control.typed.value = typed
    assert (control.widget.value, control.typed.value) == before
    assert "Hurt" in refusal(control)
    assert f"It stays at {before[1]}." in refusal(control)
