"""A scripted model for the terminal's commands, each of which runs an event loop of its own."""

import asyncio
import signal
import threading
from contextlib import contextmanager

from tests.referee.ai.models.server import ModelServer


@contextmanager
def listed_model(folder, *replies, settings=""):
    """Serve the model Claude from another thread, and list it in this folder's models.toml."""
    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(ModelServer(*replies).__aenter__())
    entry = f'[[model]]\nname="Claude"\nbase_url="{server.base_url}"\nmodel="m"\n'
    (folder / "models.toml").write_text(entry + settings)
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield server
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.run_until_complete(server.__aexit__(None, None, None))
        loop.close()


async def ctrl_c(request):
    """A reply that presses Ctrl-C while it is on its way."""
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    await asyncio.sleep(0.05)
    return "stand"
