import time
from multiprocessing.connection import wait

from playwright.sync_api import expect
from web.serving import OWN_SYSTEM, press, submit, wait_for_ever

from bloodied import lab
from bloodied.web.jobs import Jobs

FIGHT = ("add sample:1", "add 2 orc", "fighter 9")
COMPILING_MS = 180_000  # the very first run compiles the simulator


def finished(table, started):
    route = f"/api/lab/jobs/{started.json()['job']}"
    deadline = time.monotonic() + COMPILING_MS / 1000
    while not (status := table.gm.get(route).json())["report"] and not status["failure"]:
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return status


def test_how_deadly_gives_the_labs_figures_for_the_present_wounds(serve, visit):
    table = serve(*FIGHT, rules="journey")
    gm, before = visit(table.gm_link), table.path.read_bytes()
    press(gm, "How deadly is this?")
    expect(gm.get_by_role("progressbar")).to_be_visible()
    expect(gm.locator(".headlines h4")).to_have_text(["journey", "dnd35"], timeout=COMPILING_MS)

    found = lab.compare(lab.table_scenario(table.room.state), ["journey", "dnd35"])
    expected = [figure.figure() for each in found.results for figure in (each.any_death, each.win)]
    expect(gm.locator(".headlines b")).to_have_text(expected)
    for scheme in ("light", "dark"):
        gm.emulate_media(color_scheme=scheme)
        assert gm.locator(".report img").first.evaluate(
            "async (chart, scheme) => { while (!chart.currentSrc.includes(scheme)) await new Promise(setTimeout);"
            " await chart.decode(); return chart.naturalWidth }",
            scheme,
        )
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Markdown").click()
    assert download.value.path().read_text("utf-8") == found.document().markdown()
    assert table.path.read_bytes() == before


def test_the_lab_page_plays_a_day_under_a_users_own_system(serve, visit, tmp_path):
    (code := tmp_path / "grit.py").write_text(OWN_SYSTEM)
    table = serve('add "<i>Bob</i>" 4d10 melee="axe +7 (1d8+4)"', rules=code)
    gm = visit(table.gm_link)
    gm.get_by_role("link", name="Lab").click()
    press(gm, "Add another fight to the day", "Simulate")
    expect(gm.get_by_role("alert")).to_contain_text("every fight need at least one living creature")
    press(gm, "Add to Fight 2", "One more Goblin")
    submit(gm, "Add")
    press(gm, "Change This campaign’s: grit")
    gm.get_by_text("House rules: change any figure").click()
    gm.get_by_label("The grit that everyone has").fill("30")
    submit(gm, "Use these rules")
    press(gm, "Change tactics")
    gm.get_by_label("targeting").select_option("random")
    submit(gm, "Use these tactics")
    press(gm, "Simulate")
    expect(gm.get_by_role("progressbar")).to_be_visible()

    gm.get_by_role("link", name="Back to the table").click()
    gm.get_by_role("link", name="Lab").click()
    expect(gm.locator(".headlines h4")).to_have_text(["grit (grit=30)", "pathfinder"], timeout=COMPILING_MS)
    for text in ("<i>Bob</i> against", "Fight 1: 2 × Ogre, then rest 1h", "Fight 2: Goblin", "targeting=random"):
        expect(gm.locator(".report")).to_contain_text(text)
    assert gm.locator("i").count() == 0


def test_the_table_plays_on_during_a_job_which_can_be_cancelled(serve):
    table = serve(*FIGHT)
    rules = {"rules": {"system": ":table"}, "against": {"system": "pathfinder"}}
    key = table.gm.post("/api/lab/review", json=rules).json()["job"]
    job = table.server.config.app.state.jobs[key]
    table.run("orc1 3")
    assert job.running
    assert table.gm.post(f"/api/lab/jobs/{key}/cancel").json()["failure"] == "Cancelled."
    assert wait([job.process.sentinel], 30)


def test_a_job_says_why_it_failed(serve, tmp_path):
    (code := tmp_path / "grit.py").write_text(OWN_SYSTEM)
    table = serve("add sample:1", rules=code)
    assert "no living monsters" in table.gm.post("/api/lab/deadly").json()["error"]
    table.run("add orc")
    code.unlink()
    assert "There is no file" in finished(table, table.gm.post("/api/lab/deadly"))["failure"]


def test_the_lab_reads_no_file_by_its_path(serve, tmp_path):
    (foes := tmp_path / "foes.toml").write_text('name = "Secret"\nhp = 5')
    day = {"party": {"table": True}, "fights": [{"creatures": [{"from": str(foes)}]}], "systems": [{"system": "dnd35"}]}
    assert "is a file" in serve(*FIGHT).gm.post("/api/lab/compare", json=day).json()["error"]


def test_a_third_job_takes_the_place_of_the_oldest():
    jobs = Jobs()
    keys = [jobs.start(wait_for_ever) for _ in range(3)]
    assert [jobs[key].running for key in keys] == [False, True, True]
    jobs.close()
    assert all(wait([jobs[key].process.sentinel], 30) for key in keys)


def test_the_lab_page_reviews_a_system(serve, visit):
    gm = visit(serve(rules="journey").gm_link)
    gm.get_by_role("link", name="Lab").click()
    press(gm, "Review a system")
    gm.get_by_label("To level").fill("1")
    gm.get_by_label("which option matters most").uncheck()
    press(gm, "Review")
    expect(gm.locator(".report")).to_be_visible(timeout=COMPILING_MS)
    findings = lab.review("journey", "dnd35", levels=[1], options=False).findings
    expect(gm.locator(".report .working").first.locator("li")).to_have_text(findings)
