"""Exiting with the editor, even if some child of it still holds our stdin open."""

import os
import sys
import time
from threading import Thread

if sys.platform == "win32":
    import win32api
    import win32event

    def _wait_for_exit(process_id: int) -> None:
        try:
            handle = win32api.OpenProcess(win32event.SYNCHRONIZE, False, process_id)
        except win32api.error as error:
            raise OSError(error.strerror) from error
        win32event.WaitForSingleObject(handle, win32event.INFINITE)

else:

    def _wait_for_exit(process_id: int) -> None:
        os.kill(process_id, 0)  # Signal 0 only asks whether the process exists.
        try:
            while True:
                time.sleep(1)
                os.kill(process_id, 0)
        except ProcessLookupError:
            return


def exit_with(process_id: int | None) -> None:
    if process_id is None or process_id <= 0:
        return

    def watch() -> None:
        try:
            _wait_for_exit(process_id)
        except (OSError, OverflowError):
            return  # Not ours to see: the editor may be outside our container.
        os._exit(1)

    Thread(target=watch, daemon=True).start()
