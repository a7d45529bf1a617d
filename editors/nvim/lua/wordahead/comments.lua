-- Whether the cursor is in a comment. In the code around one we borrow no key and change no option.

local config = require('wordahead.config')
local cursor = require('wordahead.cursor')
local server = require('wordahead.server')

local M = {}

--- Where we last asked.
--- @type wordahead.Place?
local asked

--- The buffer in which the server last saw the cursor in a comment.
--- @type integer?
local in_comment

function M.is_in_code()
  return config.is_source(vim.bo.filetype) and in_comment ~= vim.fn.bufnr()
end

--- @param on_change function Called if the cursor has entered a comment or left one.
local function check(on_change)
  if not config.is_source(vim.bo.filetype) or cursor.is_at(asked) then
    return
  end
  local place = cursor.place()
  asked = place
  server.in_prose(function(is_prose)
    local found = is_prose and place.buffer or nil
    if place == asked and found ~= in_comment then
      in_comment = found
      on_change()
    end
  end)
end

--- @param group integer
--- @param on_move function Called when a move has taken the cursor into a comment or out of one.
--- @param on_edit function Likewise for an edit.
function M.listen(group, on_move, on_edit)
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, callback = callback })
  end
  on({ 'TextChangedI', 'TextChangedP' }, function()
    check(on_edit)
  end)
  on({ 'InsertEnter', 'CursorMovedI' }, function()
    -- By then the cursor is in its place, and an edit has been seen as one.
    vim.schedule(function()
      check(on_move)
    end)
  end)
  on('ModeChanged', function()
    if not vim.startswith(vim.v.event.new_mode, 'i') then
      asked, in_comment = nil, nil
    end
  end)
end

return M
