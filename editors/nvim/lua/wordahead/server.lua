-- Starting the language server, and asking it for words.

local config = require('wordahead.config')
local spelling = require('wordahead.spelling')

local M = {}

local NAME = 'wordahead'

--- How to get the server. The plugin comes in a clone of the project, which pipx can install.
function M.install_advice()
  local this_file = vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))
  local project = vim.fs.normalize(vim.fs.dirname(this_file) .. '/../../../..')
  local advice = 'Install it with `pipx install %s` (Python 3.11 or later) or from the archive '
    .. 'for your system, then :Wordahead restart'
  return advice:format(vim.fn.shellescape(project))
end

function M.is_installed()
  return vim.fn.executable(config.options.cmd[1]) == 1
end

--- The servers that are starting or running.
--- @param buffer? integer Only those that serve this buffer.
--- @return vim.lsp.Client[]
function M.clients(buffer)
  if not package.loaded['vim.lsp'] then
    return {} -- Loading it would slow the start of every session.
  end
  return vim.tbl_filter(function(client)
    return not client:is_stopped()
  end, vim.lsp.get_clients({ name = NAME, bufnr = buffer, _uninitialized = true }))
end

--- A server that is ready for requests.
--- @param buffer? integer Only one that serves this buffer.
--- @return vim.lsp.Client?
function M.client(buffer)
  return vim.iter(M.clients(buffer)):find(function(client)
    return client.initialized
  end)
end

--- We show the words ourselves. If 'omnifunc' or a completion engine saw that the server has any,
--- they would open a menu after every space.
--- @param client vim.lsp.Client
local function hide_from_other_plugins(client)
  client.server_capabilities.completionProvider = nil
  client.server_capabilities.inlineCompletionProvider = nil
end

--- Has the server of the buffer's project serve it, starting one if need be.
--- @param buffer integer
function M.attach(buffer)
  local options = config.options
  if not M.is_installed() then
    return vim.schedule(function()
      local problem = ('Wordahead cannot find `%s`. '):format(options.cmd[1])
      vim.notify_once(problem .. M.install_advice(), vim.log.levels.WARN)
    end)
  end
  if M.clients(buffer)[1] then
    return
  end
  vim.lsp.start({
    name = NAME,
    cmd = options.cmd,
    root_dir = vim.fs.root(buffer, { { '.git', '.obsidian' } }),
    init_options = options.settings,
    get_language_id = function(_, filetype)
      return config.is_served(filetype) and filetype or 'plaintext'
    end,
    on_init = hide_from_other_plugins,
    on_attach = function(client, attached)
      -- Many configurations turn this on for every server, whatever it offers.
      vim.lsp.completion.enable(false, client.id, attached)
    end,
  }, { bufnr = buffer })
end

--- @param buffer integer
function M.detach(buffer)
  for _, client in ipairs(M.clients(buffer)) do
    vim.lsp.buf_detach_client(buffer, client.id)
  end
end

--- @class wordahead.Suggestion
--- @field text string Replaces everything from `start` to the cursor.
--- @field start integer A byte offset in the cursor's line.

local REQUESTS = {
  list = { method = 'textDocument/completion', trigger_kind = 1 }, -- Invoked
  ghost = { method = 'textDocument/inlineCompletion', trigger_kind = 2 }, -- Automatic
}

--- Asks what to show at the cursor. `on_answer` gets the suggestions, best first.
--- @param style 'list'|'ghost'
--- @param explicit boolean Whether the writer asked by key.
--- @param on_answer fun(suggestions: wordahead.Suggestion[])
function M.suggest(style, explicit, on_answer)
  local client = M.client(0)
  if not client then
    return on_answer({})
  end
  spelling.send(client)
  local line, encoding = vim.api.nvim_get_current_line(), client.offset_encoding
  local params = vim.lsp.util.make_position_params(0, encoding)
  params.context = { triggerKind = REQUESTS[style].trigger_kind, explicit = explicit }
  client:request(REQUESTS[style].method, params, function(_, result)
    on_answer(vim.tbl_map(function(item)
      local edit = item.textEdit or { newText = item.insertText, range = item.range }
      local start = vim.str_byteindex(line, encoding, edit.range.start.character, false)
      return { text = edit.newText, start = start }
    end, result and result.items or {}))
  end, vim.fn.bufnr()) -- Given 0 for the buffer, Neovim would not send its latest edits first.
end

--- Asks whether the cursor is in prose, such as a comment.
--- @param on_answer fun(is_prose: boolean?)
function M.in_prose(on_answer)
  local client = M.client(0)
  if not client then
    return on_answer(false)
  end
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  client:request('wordahead/inProse', params, function(_, is_prose)
    on_answer(is_prose)
  end, vim.fn.bufnr())
end

return M
