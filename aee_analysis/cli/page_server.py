"""Voilà, mended to open, close and stop cleanly."""

from typing import Any

from tornado.ioloop import PeriodicCallback
from voila.app import Voila


class PageServer(Voila):  # type: ignore[misc]
    """Serves one notebook as a page, with a kernel for each time that it is open."""

    def init_settings(self) -> Any:
        """Have each page set the cookie that it needs to stop its kernel when it is closed."""

        def set_cookie(handler: Any, **_: object) -> None:
            handler.xsrf_token  # noqa: B018

        self.voila_configuration.prelaunch_hook = set_cookie
        return super().init_settings()

    def listen(self) -> None:
        """Serve until Ctrl+C, which on Windows is noticed only when something wakes the loop."""
        PeriodicCallback(lambda: None, 1000).start()
        super().listen()

    def launch_browser(self) -> None:
        """Pass the token on, so that the browser does not open at a request for it."""
        self.app.settings["voila_jinja2_env"].globals["token"] = self.identity_provider.token
        super().launch_browser()
