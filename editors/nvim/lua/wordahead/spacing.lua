-- The `auto_space` option: a space after a taken word, which the next key may take back.

local config = require('wordahead.config')
local cursor = require('wordahead.cursor')
local keys = require('wordahead.keys')

local M = {}

--- The keys that belong directly after a word.
local CLOSERS = vim.split([[. , ; : ! ? ) ] } … ” ’ ' - <CR> <Esc>]], ' ')

--- The last word taken and our space, while they may still be right before the cursor.
--- @type string?
local ending

local function is_after_our_space()
  return ending ~= nil and vim.endswith(cursor.place().before, ending)
end

local function is_in_quotation()
  local _, quotes = cursor.place().before:gsub('"', '')
  return quotes % 2 == 1
end

--- Whether a space follows the cursor already, or a mark that belongs directly after a word.
local function is_space_unwanted()
  local following = vim.fn.strcharpart(cursor.place().after, 0, 1)
  return following:find('^%s') ~= nil
    or vim.list_contains(CLOSERS, following)
    or (following == '"' and is_in_quotation())
end

--- The space, if any, to type after text that is being taken.
--- @param text string
function M.space_after(text)
  if not config.options.auto_space or is_space_unwanted() then
    return ''
  end
  ending = text:match('%S*$') .. ' '
  return ' '
end

--- Makes the space an ordinary one.
function M.forget()
  ending = nil
end

--- Catches up with the text.
function M.review()
  if not is_after_our_space() then
    M.forget()
  end
end

local function keep_space()
  local is_ours = is_after_our_space()
  M.forget()
  return is_ours
end

local function pull_back(key)
  if not is_after_our_space() then
    return false
  end
  M.forget()
  keys.replay(key)
  keys.press('<BS>')
end

--- The keys to borrow for now, and what they do.
function M.actions()
  if not ending then
    return {}
  end
  local actions = { ['<Space>'] = keep_space }
  for _, key in ipairs(CLOSERS) do
    actions[key] = function()
      return pull_back(key)
    end
  end
  actions['"'] = function()
    return is_in_quotation() and pull_back('"')
  end
  return actions
end

return M
