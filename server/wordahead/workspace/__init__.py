"""Where the writer's own text comes from, and which documents it may reach.

workspace.py        the way in
open_buffers.py     what each open buffer teaches and draws on, given its origin.py
indexes.py          all that is learned from disk: folder.py, word_lists.py, git/history.py
tree.py             which files in a folder are private, by exclude.py and git/ignored.py
polling.py          changes on disk that the editor does not report
jobs.py             background work, a step at a time
"""
