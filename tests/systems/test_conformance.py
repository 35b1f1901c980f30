"""Every registered system, and the example, goes through every check."""

import pytest
from tabletop import ROOT

from bloodied.lab.studies.conformance import CHECKS, run_checks
from bloodied.systems import load_rules, system_names

GRIT = ROOT / "examples" / "grit.py"
OPTION_SETS = [
    "body-points:bleeding=true,second_wind=true,monsters=bp,wounded_recovery=initial,cure_wakes=true,by_class=true",
    "vigour:death=zero,nonlethal_healing=hourly,remainder=vp,natural_armor=true",
    "journey:turn_order=atb,monsters=full,tokens=persist,heal_from=zero",
]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("rules", [*system_names(), GRIT, *OPTION_SETS], ids=lambda rules: str(rules)[-30:])
def test_conformance(rules, check):
    assert check(load_rules(rules)) is None


@pytest.mark.parametrize(
    ("sound", "broken", "check"),
    [
        ("max(0, health.hp_lost - amount)", "health.hp_lost - amount", "pools stay in range"),
        ("step - health.rested % step if", "step if", "a span in pieces equals the whole"),
        ("return step - health.rested % step if", "return 0 if", "chances sum to one"),
        (
            "        return health._replace(hp_lost=max",
            "        health._replace(hp_lost=max",
            "every rule returns a health",
        ),
        ("health.hp_lost + damage", "damage", "damage never heals"),
        ("    temp: int = 0\n", "", "every creature converts"),
    ],
)
def test_the_checks_catch_a_broken_system(tmp_path, sound, broken, check):
    (path := tmp_path / "broken.py").write_text(GRIT.read_text().replace(sound, broken))
    assert next(fault for name, fault in run_checks(load_rules(path)) if name == check)
