-- Suggestions in Neovim's own completion menu.

local keys = require('wordahead.keys')

local M = {}

local MARK = 'wordahead'

--- complete(), without "match 1 of 5" or "Pattern not found" at every key.
local function complete(column, items)
  local shortmess = vim.o.shortmess
  vim.opt.shortmess:append('c')
  vim.fn.complete(column, items)
  vim.o.shortmess = shortmess
end

--- Whether completion is under way, and whose it is.
--- @return 'ours'|'other'|nil
function M.owner()
  local info = vim.fn.complete_info({ 'mode', 'items' })
  if info.mode == 'eval' and info.items[1] then
    return info.items[1].user_data == MARK and 'ours' or 'other'
  end
  return info.mode ~= '' and info.mode ~= 'eval' and 'other' or nil
end

function M.has_selection()
  return vim.fn.pumvisible() == 1 and vim.fn.complete_info({ 'selected' }).selected >= 0
end

--- @param suggestions wordahead.Suggestion[]
function M.show(suggestions)
  local items = vim.tbl_map(function(suggestion)
    -- `equal` keeps corrections, which do not start with what was typed.
    return { word = suggestion.text, equal = 1, user_data = MARK }
  end, suggestions)
  complete(suggestions[1].start + 1, items)
end

function M.hide()
  if M.owner() == 'ours' then
    complete(vim.fn.col('.'), {})
  end
end

function M.accept_selection()
  keys.feed(vim.keycode('<C-y>'))
end

--- Takes the first word through the menu, so that undo and `.` treat it like any completion.
--- @param suggestions wordahead.Suggestion[]
function M.accept(suggestions)
  M.show(suggestions)
  keys.feed(vim.keycode('<C-n><C-y>'))
end

return M
