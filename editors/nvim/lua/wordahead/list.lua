-- Suggestions in Neovim's own completion menu.

local config = require('wordahead.config')
local keys = require('wordahead.keys')

local M = {}

local MARK = 'wordahead'

function M.is_open()
  local menu = vim.fn.complete_info({ 'pum_visible', 'items' })
  return menu.pum_visible == 1 and vim.tbl_get(menu.items, 1, 'user_data') == MARK
end

--- @return integer? row Counted from 1.
function M.selected_row()
  local index = M.is_open() and vim.fn.complete_info({ 'selected' }).selected or -1
  return index >= 0 and index + 1 or nil
end

--- Set while the menu is ours.
--- @type { buffer: integer, completeopt: string, on_close: function }?
local showing

local function give_back_menu()
  if showing and vim.api.nvim_buf_is_valid(showing.buffer) then
    vim.bo[showing.buffer].completeopt = showing.completeopt
  end
  showing = nil
end

local function on_complete_done()
  if showing then
    local on_close = showing.on_close
    give_back_menu()
    on_close(vim.v.event.reason, vim.v.completed_item.word)
  end
end

--- @param suggestions wordahead.Suggestion[]
--- @param on_close fun(reason: 'accept'|'cancel'|'discard', word: string?)
function M.show(suggestions, on_close)
  local items = {}
  for row, suggestion in ipairs(suggestions) do
    local number = config.row_keys()[row] and row .. ' ' or ''
    -- `equal` keeps corrections, which do not start with what was typed.
    items[row] =
      { word = suggestion.text, abbr = number .. suggestion.text, equal = 1, user_data = MARK }
  end

  give_back_menu() -- A list that gives way to the next has not closed.
  local completeopt, shortmess = vim.bo.completeopt or '', vim.o.shortmess
  vim.bo.completeopt = 'menuone,noselect' -- Otherwise the menu inserts a word unasked.
  vim.opt.shortmess:append('c') -- No "match 1 of 5" at every key.
  vim.fn.complete(suggestions[1].start + 1, items)
  vim.o.shortmess = shortmess
  showing = { buffer = vim.fn.bufnr(), completeopt = completeopt, on_close = on_close }

  vim.api.nvim_create_autocmd('CompleteDone', {
    group = vim.api.nvim_create_augroup('wordahead.list', {}),
    callback = on_complete_done,
  })
end

function M.hide()
  if M.is_open() then
    keys.press('<C-x><C-z>')
  else
    give_back_menu() -- CTRL-C closes it with no CompleteDone.
  end
end

--- Takes a word through the menu, so that undo and `.` treat it like any completion.
--- @param row integer
function M.take(row)
  vim.api.nvim_select_popupmenu_item(row - 1, true, true, {})
end

return M
