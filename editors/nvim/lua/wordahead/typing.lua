-- Connects the assistant to Neovim's events and keys, for as long as someone types prose.

local assistant = require('wordahead.assistant')
local blocking = require('wordahead.blocking')
local buffers = require('wordahead.buffers')
local comments = require('wordahead.comments')
local config = require('wordahead.config')
local keys = require('wordahead.keys')
local list = require('wordahead.list')
local neighbours = require('wordahead.neighbours')
local server = require('wordahead.server')
local spacing = require('wordahead.spacing')

local M = {}

--- The buffer that is being typed in.
--- @type integer?
local active

--- The keys that we need just now, and what they do.
local function actions()
  local wanted = spacing.actions()
  local function bind(name, action)
    local key = config.options.keys[name]
    -- A default key gives way to any mapping.
    if key and not (config.is_default_key(name) and keys.is_mapped(key)) then
      wanted[key] = action
    end
  end

  bind('list', function()
    assistant.open_list()
  end)
  if neighbours.omni_completion_is_free() then
    bind('omni', assistant.open_list)
  end
  for row, key in ipairs(config.row_keys()) do
    wanted[key] = function()
      assistant.take_row(row)
    end
  end
  if assistant.is_suggesting() then
    bind('accept_word', assistant.accept_word)
    bind('dismiss', assistant.dismiss)
    bind('block', blocking.block)
    if list.is_open() and keys.is_mapped('<CR>') and not wanted['<CR>'] then
      -- Many mappings of Enter take the first word of any open menu.
      wanted['<CR>'] = function()
        return assistant.close_list_before('<CR>')
      end
    end
    wanted[config.options.keys.accept] = assistant.accept
  end
  return wanted
end

local function borrow_what_we_need()
  keys.hold(active and actions() or {})
  neighbours.suspend_autocomplete(config.options.style == 'list' and active or nil)
end

--- A macro records keys, not the words that they took, so we keep out of both its recording and
--- its replay.
local function should_assist()
  return vim.startswith(vim.api.nvim_get_mode().mode, 'i')
    and vim.fn.reg_recording() .. vim.fn.reg_executing() == ''
    and buffers.is_wanted(vim.fn.bufnr())
    and server.client(0) ~= nil
    and not comments.is_in_code()
end

--- Starts or stops assisting, as the mode, the buffer and the server now require.
function M.update()
  local buffer = should_assist() and vim.fn.bufnr() or nil
  if buffer == active then
    return
  end
  if active then
    active = nil
    blocking.remember_suggestion()
    spacing.forget()
    assistant.reset()
  end
  active = buffer
  borrow_what_we_need()
end

--- @param react function Runs after an event, if we are assisting.
local function handler(react)
  return function()
    M.update()
    if active then
      react()
      spacing.review()
      borrow_what_we_need()
    end
  end
end

--- @param group integer
function M.listen(group)
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, callback = callback })
  end
  assistant.on_change = borrow_what_we_need
  on({ 'ModeChanged', 'BufEnter' }, M.update)
  on({ 'TextChangedI', 'TextChangedP' }, handler(assistant.refresh))
  comments.listen(group, M.update, handler(assistant.refresh))
  -- SafeState follows whatever else happens, such as a cursor move or another plugin's menu
  -- opening, except while Neovim's own completion is under way.
  on('SafeState', handler(assistant.review))
  on('CompleteChanged', function()
    vim.schedule(handler(assistant.review))
  end)
end

return M
