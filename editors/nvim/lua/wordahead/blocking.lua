-- Blocking and unblocking words.

local assistant = require('wordahead.assistant')
local cursor = require('wordahead.cursor')
local server = require('wordahead.server')

local M = {}

--- What was suggested when Insert mode ended, and where that left the cursor.
--- @type { word: string?, place: wordahead.Place? }
local last = {}

--- Typing a command hides the suggestion that the command is about.
function M.remember_suggestion()
  last = { word = assistant.suggested_word(), place = cursor.place() }
end

local function suggested_word()
  return assistant.suggested_word() or cursor.is_at(last.place) and last.word
end

--- @param verb 'block'|'unblock'
local function change_block_list(verb, word)
  local client = server.client() -- They all share one block list.
  if not client then
    vim.notify('Wordahead is not running', vim.log.levels.WARN)
  elseif not word then
    vim.notify('Wordahead: there is no word at the cursor', vim.log.levels.WARN)
  else
    local command = { title = verb, command = 'wordahead.' .. verb, arguments = { word } }
    client:exec_cmd(command, nil, function(err)
      if err then
        vim.notify('Wordahead: ' .. err.message, vim.log.levels.ERROR)
      else
        vim.notify(('Wordahead %sed "%s"'):format(verb, word))
      end
    end)
  end
end

--- @param word? string By default the suggestion that is showing, or else the word at the cursor.
function M.block(word)
  change_block_list('block', word or suggested_word() or cursor.word())
  assistant.reset()
end

--- @param word? string The word at the cursor by default.
function M.unblock(word)
  change_block_list('unblock', word or cursor.word())
end

return M
