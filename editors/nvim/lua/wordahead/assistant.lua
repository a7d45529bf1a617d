-- Decides, for one buffer, when to ask for suggestions, and what the accept key does.
--
-- Two rules keep typing safe. An answer counts only at the place it was asked for. And the accept
-- key is mapped only while something is suggested, so that otherwise it is simply not ours.

local config = require('wordahead.config')
local keys = require('wordahead.keys')
local server = require('wordahead.server')

local VIEWS = { ghost = require('wordahead.ghost'), list = require('wordahead.list') }

--- How long the accept key waits for an answer that it has overtaken.
local PATIENCE_MS = 500

--- Indentation or an empty list item, where Tab has to indent.
local INDENTATION = vim.regex([=[\v^[ \t>]*%(%([-*+]|\d+[.)]|\\item)\s*%(\[[ xX]\]\s*)?)?$]=])

local function text_before_cursor()
  return vim.api.nvim_get_current_line():sub(1, vim.fn.col('.') - 1)
end

--- Names the cursor's place and text. 'changedtick' would not do: opening the menu changes it.
local function here()
  return ('%d:%d:%s'):format(vim.fn.bufnr(), vim.fn.line('.'), text_before_cursor())
end

local function is_typing()
  return vim.startswith(vim.api.nvim_get_mode().mode, 'i')
end

--- @class wordahead.Question
--- @field place string
--- @field style? 'list'|'ghost'
--- @field suggestions? wordahead.Suggestion[] Nil until the server answers.

--- @class wordahead.Assistant
--- @field question? wordahead.Question The latest one.
--- @field give_back_key? fun() Set while we hold the accept key.
local Assistant = {}
Assistant.__index = Assistant

function Assistant:release_key()
  if self.give_back_key then
    self.give_back_key()
    self.give_back_key = nil
  end
end

--- Stays quiet until the text changes again.
function Assistant:dismiss()
  self.question = { place = here(), suggestions = {} }
  VIEWS.ghost.hide()
  self:release_key()
end

--- @param question wordahead.Question
function Assistant:show(question)
  if #question.suggestions == 0 then
    self:dismiss()
    VIEWS.list.hide()
    return
  end
  if question.style == 'ghost' then
    VIEWS.list.hide()
  end
  VIEWS[question.style].show(question.suggestions)
  self.give_back_key = self.give_back_key
    or keys.borrow(config.options.keys.accept, function()
      self:accept()
    end, 'Wordahead: accept the suggestion')
end

--- @param style 'list'|'ghost'
function Assistant:ask(style)
  local question = { place = here(), style = style }
  self.question = question
  VIEWS.ghost.hide()
  server.suggest(style, function(suggestions)
    question.suggestions = suggestions
    local is_current = self.question == question and question.place == here() and is_typing()
    if is_current and VIEWS.list.owner() ~= 'other' and not VIEWS.list.has_selection() then
      self:show(question)
    end
  end)
end

function Assistant:has_asked_here()
  return self.question ~= nil and self.question.place == here()
end

--- Catches up with the text.
function Assistant:refresh()
  local menu = VIEWS.list.owner()
  if menu == 'other' then
    self:dismiss()
  elseif self:has_asked_here() or VIEWS.list.has_selection() then
    return
  elseif INDENTATION:match_str(text_before_cursor()) then
    self:dismiss()
    VIEWS.list.hide()
  else
    -- A list that was asked for stays until its word ends.
    local in_listed_word = menu == 'ours' and not text_before_cursor():find('%s$')
    self:ask(in_listed_word and 'list' or config.options.style)
  end
end

function Assistant:accept()
  if VIEWS.list.owner() == 'ours' and VIEWS.list.has_selection() then
    return VIEWS.list.accept_selection()
  end
  self:refresh() -- Neovim reports no change while more keys are waiting.
  local question = self.question
  vim.wait(PATIENCE_MS, function()
    return question.suggestions ~= nil
  end, 1)
  if question.suggestions and #question.suggestions > 0 then
    VIEWS[question.style].accept(question.suggestions)
  else
    self:dismiss()
    VIEWS.list.hide()
    keys.press(config.options.keys.accept)
  end
end

--- Follows the typing in the current buffer.
--- @param group integer
function Assistant:listen(group)
  local buffer = vim.fn.bufnr()
  local function on(events, callback)
    vim.api.nvim_create_autocmd(events, { group = group, buf = buffer, callback = callback })
  end
  on({ 'TextChangedI', 'TextChangedP' }, function()
    self:refresh()
  end)
  on('CursorMovedI', function()
    -- This comes before TextChangedI, so wait to see whether the cursor moved by itself.
    vim.schedule(function()
      if vim.fn.bufnr() == buffer and not self:has_asked_here() and not VIEWS.list.owner() then
        VIEWS.ghost.hide()
        self:release_key()
      end
    end)
  end)
  on('CompleteDone', function()
    if vim.v.event.reason ~= 'discard' then
      self:dismiss()
    end
  end)
  on({ 'ModeChanged', 'BufLeave' }, function(event)
    if event.event == 'BufLeave' or not is_typing() then
      self:dismiss()
      self.question = nil
    end
  end)
end

function Assistant.new()
  return setmetatable({}, Assistant)
end

return Assistant
