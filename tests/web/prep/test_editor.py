"""The creature editor, in a browser."""

from playwright.sync_api import expect
from web.prep.pages import box, by_hand, fill_in, unfold
from web.serving import press

from bloodied.formats.fields import FIELDS, write_fields
from bloodied.library.samples import sample_party
from bloodied.library.shelves import bestiary

BRAN = 'add Bran 4d10 str=16 con=14 ac=16 armor=6 feats="toughness, diehard" melee="longsword +7 (1d8+3/19-20)"'


def test_every_field_has_its_box(serve, visit):
    gm = by_hand(visit(serve().gm_link))
    fill_in(gm, {"Hit dice": "2d8"})
    unfold(gm, "Notes")
    press(gm, "Add unread text", "Add assumption")
    expect(box(gm, "VP maximum")).to_be_attached()
    boxes = gm.locator("[data-field]").evaluate_all("all => all.map(each => each.dataset.field.split('.')[0])")
    assert set(boxes) == set(FIELDS) - {"source", "hidden"}


def test_what_the_form_shows_of_any_creature_reads_back_as_that_creature(serve):
    table = serve(rules="pathfinder")
    for sheet in [*bestiary(), *sample_party(1), *sample_party(17)]:
        shown = table.gm.post("/api/draft", json={"fields": write_fields(sheet), "changes": {}}).json()
        typed = {field: value for field, value in shown["values"].items() if not field.startswith(("max", "source"))}
        again = table.gm.post("/api/draft", json={"fields": write_fields(sheet), "changes": typed}).json()
        assert (again["faults"], again["card"]["fields"]) == ([], write_fields(sheet))
