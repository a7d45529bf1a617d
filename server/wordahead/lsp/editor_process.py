"""Exiting with the editor, even if some child of it still holds our stdin open."""

import os
import sys
import time
from threading import Thread

if sys.platform == "win32":
    import _winapi

    def _wait_for_exit(process_id: int) -> None:
        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)

else:

    def _wait_for_exit(process_id: int) -> None:
        os.kill(process_id, 0)  # Signal 0 only asks whether the process exists.
        try:
            while True:
                time.sleep(1)
                os.kill(process_id, 0)
        except ProcessLookupError:
            return


def exit_with(process_id: int) -> None:
    def watch() -> None:
        try:
            _wait_for_exit(process_id)
        except (OSError, OverflowError):
            return  # Not ours to see: the editor may be outside our container.
        os._exit(1)

    Thread(target=watch, daemon=True).start()
