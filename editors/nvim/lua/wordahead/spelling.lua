-- Passing 'spelllang' on as the server's `spelling` setting.

local config = require('wordahead.config')

local M = {}

local SPELLINGS = {
  en_au = 'british',
  en_gb = 'british',
  en_ie = 'british',
  en_nz = 'british',
  en_us = 'american',
}

local function spelling_of_buffer()
  return vim
    .iter(vim.gsplit(vim.bo.spelllang:lower(), ','))
    :map(function(language)
      return SPELLINGS[language]
    end)
    :next()
end

--- Tells the server the current buffer's spelling, if that is news. One server has many buffers.
--- @param client vim.lsp.Client
function M.send(client)
  local spelling = config.options.settings.spelling or spelling_of_buffer()
  if spelling ~= vim.tbl_get(client.settings, 'wordahead', 'spelling') then
    client.settings = { wordahead = { spelling = spelling } }
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

return M
