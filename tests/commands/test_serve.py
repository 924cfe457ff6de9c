import psutil
import pytest

from tests.install import Api, Install, wait_for
from tests.review import Review


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_end_with_the_server_and_a_second_server_names_the_busy_port(tmp_path):
    with Install.migrated(tmp_path) as install:
        server = psutil.Process(install.serve().pid)
        second = install.run("serve", "--port", install.port, "--no-browser")
        assert second.returncode == 1
        assert "it is in use" in second.stderr
        workers = wait_for("the workers", server.children)
        server.kill()
        wait_for("the workers to end", lambda: not any(map(is_alive, workers)))


def test_two_servers_of_one_install_count_failed_sign_ins_together(tmp_path):
    with Install.migrated(tmp_path) as one, Install(tmp_path) as two:
        server = psutil.Process(one.serve("--no-worker", "--processes", "2").pid)
        two.serve("--no-worker")
        one.account("lead")
        assert sorted(child.cmdline()[3] for child in server.children()) == ["pages", "web"]

        def is_locked_out(install):
            browser, page = Api(install.url), f"{install.url}/accounts/login/"
            del browser.headers["Authorization"]
            token = browser.get(page).cookies["csrftoken"]
            sent = {"csrfmiddlewaretoken": token, "login": "lead@example.org", "password": "a wrong guess"}
            return "Too many" in browser.post(page, sent).text

        assert [is_locked_out(install) for install in (one, two) * 3] == [False] * 5 + [True]


@pytest.mark.services
def test_celery_workers_do_the_work_through_redis(tmp_path, services):
    with (
        Install(tmp_path / "web", **services) as web,
        Install(tmp_path / "one", **services) as one,
        Install(tmp_path / "two", **services) as two,
    ):
        web.serve("--no-worker")
        web.start("beat")
        # These share no folder, so uploads and features must travel through the database.
        one.start("worker", "--queue", "imports", "--queue", "background")
        two.start("worker", "--queue", "ranking")
        lead = web.account("lead")
        reviews = [Review(lead).imported(size) for size in (30, 40, 50)]
        for review in reviews:
            review.screen(4)
        for review in reviews:
            review.assert_whole()
