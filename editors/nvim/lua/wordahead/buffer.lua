-- What we change in a prose buffer while a server is attached, and how it is undone.

local Assistant = require('wordahead.assistant')
local config = require('wordahead.config')
local keys = require('wordahead.keys')

local M = {}

--- Without "noselect" the menu inserts words unasked, and 'autocomplete' opens one of its own.
local OPTIONS = { completeopt = 'menuone,noselect', autocomplete = false }

--- @return fun() restore
local function set_local_option(name, value)
  local previous = vim.bo[name]
  vim.bo[name] = value
  return function()
    if previous == nil then
      vim.cmd.set(name .. '<') -- It followed the global value.
    else
      vim.bo[name] = previous
    end
  end
end

--- Sets up the current buffer.
--- @return fun() undo
local function take_over(group)
  local assistant = Assistant.new()
  assistant:listen(group)
  local restorers = {}
  for name, value in pairs(OPTIONS) do
    table.insert(restorers, set_local_option(name, value))
  end
  if config.options.keys.list then
    local function list()
      assistant:ask('list')
    end
    table.insert(
      restorers,
      keys.borrow(config.options.keys.list, list, 'Wordahead: list suggestions')
    )
  end
  return function()
    assistant:dismiss()
    vim.api.nvim_del_augroup_by_id(group)
    for _, restore in ipairs(restorers) do
      restore()
    end
  end
end

--- @param client vim.lsp.Client
--- @param buffer integer
function M.attach(client, buffer)
  -- Many configurations turn this on for every server. It would open a second list.
  vim.lsp.completion.enable(false, client.id, buffer)

  -- After a restart the new server can arrive before the old one has left.
  local is_set_up = vim.b[buffer].wordahead_client ~= nil
  vim.b[buffer].wordahead_client = client.id
  if is_set_up then
    return
  end
  local group = vim.api.nvim_create_augroup('wordahead.buffer.' .. buffer, {})
  local undo = vim.api.nvim_buf_call(buffer, function()
    return take_over(group)
  end)
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buf = buffer,
    callback = function(event)
      if event.data.client_id == vim.b[buffer].wordahead_client then
        vim.b[buffer].wordahead_client = nil
        vim.api.nvim_buf_call(buffer, undo)
      end
    end,
  })
end

return M
