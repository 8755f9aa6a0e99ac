from tests.crash.kill import kill_many_times


def test_a_killed_app_keeps_every_acknowledged_step():
    assert kill_many_times(4).total() == 4
