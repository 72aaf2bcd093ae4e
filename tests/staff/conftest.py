from tests.support.conftest import start_with  # noqa: F401
