-- Which buffers get suggestions.

local config = require('wordahead.config')
local server = require('wordahead.server')

local M = {}

local enabled = true

--- Whether Wordahead is on at all.
function M.is_enabled()
  return enabled
end

--- b:wordahead decides if it is set, and otherwise the kind of buffer.
--- @param buffer integer
function M.is_chosen(buffer)
  local choice = vim.b[buffer].wordahead
  if choice ~= nil then
    return choice ~= false and choice ~= 0
  end
  return vim.bo[buffer].buftype == '' and config.is_served(vim.bo[buffer].filetype)
end

--- @param buffer integer
function M.is_wanted(buffer)
  return enabled and M.is_chosen(buffer)
end

local function is_unnamed(buffer)
  return vim.api.nvim_buf_get_name(buffer) == ''
end

--- Neovim gives all unnamed buffers the same address, so a server can hold just one of them.
local function detach_other_unnamed(buffer)
  for _, other in ipairs(vim.api.nvim_list_bufs()) do
    if other ~= buffer and is_unnamed(other) and server.clients(other)[1] then
      server.detach(other)
      server.detach(buffer) -- Closing the address has closed this one too.
    end
  end
end

--- Attaches a server to the buffer, or detaches it.
--- @param buffer integer
function M.update(buffer)
  if not M.is_wanted(buffer) then
    return server.detach(buffer)
  end
  if is_unnamed(buffer) then
    detach_other_unnamed(buffer)
  end
  server.attach(buffer)
end

--- Stops the servers. Given true, it starts those that the open buffers need.
--- @param enable boolean
function M.set_enabled(enable)
  enabled = enable
  for _, client in ipairs(server.clients()) do
    client:stop()
  end
  vim.iter(vim.api.nvim_list_bufs()):filter(vim.api.nvim_buf_is_loaded):each(M.update)
end

--- @param group integer
function M.listen(group)
  local function on(events, react)
    vim.api.nvim_create_autocmd(events, {
      group = group,
      callback = function(event)
        react(event.buf)
      end,
    })
  end
  on({ 'FileType', 'BufFilePost' }, M.update)
  on('BufFilePre', server.detach)
  on('InsertEnter', function(buffer)
    -- Named buffers are left as they are, or a server that fails would start again and again.
    if is_unnamed(buffer) or vim.b[buffer].wordahead ~= nil then
      M.update(buffer)
    end
  end)
end

return M
