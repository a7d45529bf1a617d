-- The text around the cursor.

local M = {}

--- A cursor position, named by its text. 'changedtick' would not do: opening a menu changes it.
--- @class wordahead.Place
--- @field buffer integer
--- @field line integer
--- @field before string
--- @field after string

--- @return wordahead.Place
function M.place()
  local text, column = vim.api.nvim_get_current_line(), vim.fn.col('.')
  return {
    buffer = vim.fn.bufnr(),
    line = vim.fn.line('.'),
    before = text:sub(1, column - 1),
    after = text:sub(column),
  }
end

--- @param place? wordahead.Place
function M.is_at(place)
  return vim.deep_equal(place, M.place())
end

--- What has been typed since the cursor was at `place`, or nil after any other edit or move.
--- @param place wordahead.Place
--- @return string?
function M.typed_since(place)
  local here = M.place()
  if
    here.line == place.line
    and here.after == place.after
    and vim.startswith(here.before, place.before)
  then
    return here.before:sub(#place.before + 1)
  end
end

--- The place where the word that is being typed began.
--- @return wordahead.Place
function M.word_start()
  local place = M.place()
  place.before = place.before:match('^.*%s') or ''
  return place
end

--- The word that touches the cursor. Unlike <cword>, it runs through apostrophes and hyphens.
--- @return string?
function M.word()
  local word = [[\v\k+%(['’-]\k+)*]]
  local line, column = vim.api.nvim_get_current_line(), vim.fn.col('.') - 1
  for _, match in ipairs(vim.fn.matchstrlist({ line }, word)) do
    if match.byteidx <= column and column <= match.byteidx + #match.text then
      return vim.fn.trim(match.text, '_') -- Markdown's emphasis
    end
  end
end

return M
