import pytest


@pytest.fixture
def finish(qapp):
    """Waits until a view-model's work between events is done."""

    def wait(model):
        while model.job.busy:
            qapp.processEvents()
        return model

    return wait
