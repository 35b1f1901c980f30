"""The table as rows, for CSV and Markdown."""

from tabletop import Table

from bloodied.table.views.exports import state_rows


def test_every_kind_of_dr_is_exported():
    table = Table("pathfinder", 'add Lich hp=9 dr="15/magic, 2/-"; add Ox hp=9 dr=3/-; add Rat hp=2')
    assert [row["dr"] for row in state_rows(table.state)] == ["15/magic, 2/-", 3, 0]
