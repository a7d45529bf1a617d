-- Follows the typing in Insert mode: when to ask, what to show, and what our keys do.
--
-- Two rules keep typing safe. A key takes only a suggestion that has been shown and still fits the
-- text. And it is mapped only while there is one, so that otherwise it is simply not ours.

local config = require('wordahead.config')
local cursor = require('wordahead.cursor')
local ghost = require('wordahead.ghost')
local keys = require('wordahead.keys')
local list = require('wordahead.list')
local neighbours = require('wordahead.neighbours')
local server = require('wordahead.server')
local spacing = require('wordahead.spacing')

local M = {}

--- How long later keys wait for a list that was asked for.
local PATIENCE_MS = 500

--- @class wordahead.Question
--- @field place wordahead.Place
--- @field style 'list'|'ghost'
--- @field explicit boolean Whether the writer asked by key.
--- @field suggestions? wordahead.Suggestion[] Nil until the server answers.
--- @field partly_taken? boolean

--- @type wordahead.Question?, wordahead.Question?
local latest, shown

--- The start of the word for which the writer wants no more suggestions.
--- @type wordahead.Place?
local dismissed

--- Called when the keys that we need may have changed.
M.on_change = function() end

--- What is left to type of a shown suggestion, or nil if the text has gone another way.
local function rest_of(row)
  local suggestion = shown and shown.suggestions[row]
  local typed = suggestion and cursor.typed_since(shown.place)
  if typed then
    local rest = suggestion.text:sub(#shown.place.before - suggestion.start + 1)
    return #rest > #typed and vim.startswith(rest, typed) and rest:sub(#typed + 1) or nil
  end
end

--- @param question wordahead.Question
local function has_room(question)
  return question.explicit or neighbours.leave_room_for(question.style)
end

local function hide()
  shown = nil
  ghost.hide()
  list.hide()
  M.on_change()
end

--- Shortens ghost text that is being typed out, and hides what no longer applies.
function M.review()
  if not shown then
    return
  elseif shown.style == 'ghost' and rest_of(1) and has_room(shown) then
    ghost.show(rest_of(1))
  elseif not (shown.style == 'list' and list.is_open() and has_room(shown)) then
    hide()
  end
end

--- Stays quiet until the next word.
function M.dismiss()
  latest, dismissed = nil, cursor.word_start()
  hide()
end

local function on_list_closed(reason, word)
  if reason == 'cancel' then
    M.dismiss()
  elseif reason == 'accept' and word and word ~= '' then
    keys.type(spacing.space_after(word))
    latest = { place = cursor.place() } -- A second Tab must not swap the word for a longer one.
    hide()
  end
end

--- @param question wordahead.Question
local function show(question)
  if #question.suggestions == 0 or not has_room(question) then
    return hide()
  end
  shown = question
  if question.style == 'list' then
    ghost.hide()
    list.show(question.suggestions, on_list_closed)
  else
    list.hide()
    M.review()
  end
  M.on_change()
end

--- @return wordahead.Question
local function ask(style, explicit)
  local question = { place = cursor.place(), style = style, explicit = explicit }
  latest = question
  server.suggest(style, explicit, function(suggestions)
    question.suggestions = suggestions
    if question == latest and cursor.is_at(question.place) and not list.selected_row() then
      show(question)
    end
  end)
  return question
end

--- Catches up with a change of the text.
function M.refresh()
  M.review()
  if vim.deep_equal(dismissed, cursor.word_start()) then
    return
  end
  dismissed = nil
  local is_settled = latest and cursor.is_at(latest.place) or shown and shown.partly_taken
  if is_settled or list.selected_row() then
    return
  end
  -- A list that was asked for stays until its word ends.
  local explicit = shown ~= nil and shown.explicit and not cursor.place().before:sub(-1):find('%s')
  ask(explicit and 'list' or config.options.style, explicit)
end

--- @return boolean opened
function M.open_list()
  dismissed = nil
  local question = ask('list', true)
  vim.wait(PATIENCE_MS, function()
    return question.suggestions ~= nil
  end, 1)
  return shown == question
end

--- Takes a row of the list.
--- @return boolean taken
function M.take_row(row)
  M.review() -- Neovim reports no change while more keys are waiting.
  local is_listed = shown and shown.style == 'list' and shown.suggestions[row]
  if is_listed and (list.selected_row() or cursor.is_at(shown.place) or rest_of(row)) then
    list.take(row)
    return true
  end
  return false
end

--- Takes the ghost text, or else the list's selected or first word.
--- @param pattern string Matches the part of the ghost text to take.
--- @return boolean taken
local function take(pattern)
  M.review()
  if not (shown and shown.style == 'ghost') then
    return M.take_row(list.selected_row() or 1)
  end
  local rest = rest_of(1)
  local part = rest:match(pattern)
  -- Typed, so that 'textwidth', undo and `.` treat it like any other text.
  keys.type(part .. spacing.space_after(part))
  latest, shown.partly_taken = nil, true
  if part == rest then
    hide()
  end
  M.on_change()
  return true
end

function M.accept()
  return take('.*')
end

function M.accept_word()
  return take('^%s*%S*')
end

--- Closes a list in which nothing is selected, and then presses the key.
--- @return boolean closed
function M.close_list_before(key)
  if not list.is_open() or list.selected_row() then
    return false
  end
  keys.replay(key)
  hide()
  return true
end

function M.is_suggesting()
  return shown ~= nil
end

--- The word that is being suggested: of a phrase, the one that comes next.
--- @return string?
function M.suggested_word()
  if not shown then
    return nil
  elseif shown.style == 'list' then
    return shown.suggestions[list.selected_row() or 1].text
  end
  local text = shown.suggestions[1].text
  local typed = #shown.place.before
    - shown.suggestions[1].start
    + #(cursor.typed_since(shown.place) or '')
  local _, word_end = text:find('%S+', typed + 1)
  return text:sub(1, word_end):match('%S+$')
end

--- Forgets everything, when typing ends.
function M.reset()
  latest, dismissed = nil, nil
  hide()
end

return M
