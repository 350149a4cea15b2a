// The sandbox's `string` library.
#include <cctype>

#include "lua/sandbox/arguments.hpp"
#include "lua/sandbox/library.hpp"
#include "lua/sandbox/library_wrappers.hpp"

namespace gentity::lua {
namespace {

constexpr auto no_position = std::string_view::npos;

bool is_of_class(unsigned char c, unsigned char name) {
  int found = 0;
  switch (std::tolower(name)) {
    case 'a': found = std::isalpha(c); break;
    case 'c': found = std::iscntrl(c); break;
    case 'd': found = std::isdigit(c); break;
    case 'g': found = std::isgraph(c); break;
    case 'l': found = std::islower(c); break;
    case 'p': found = std::ispunct(c); break;
    case 's': found = std::isspace(c); break;
    case 'u': found = std::isupper(c); break;
    case 'w': found = std::isalnum(c); break;
    case 'x': found = std::isxdigit(c); break;
    default: return c == name;
  }
  return (found != 0) != (std::isupper(name) != 0);
}

/// Whether one item of a pattern matches `c`. The item is a character, `.`, a class such as `%a`, or a set in brackets.
bool item_matches(std::string_view item, unsigned char c) {
  const auto at = [&](std::size_t i) { return static_cast<unsigned char>(item[i]); };
  if (item[0] == '%') return is_of_class(c, at(1));
  if (item[0] != '[') return item[0] == '.' || at(0) == c;
  const bool wanted = item[1] != '^';
  for (std::size_t i = wanted ? 1 : 2; i + 1 < item.size(); ++i) {
    if (item[i] == '%') {
      if (is_of_class(c, at(++i))) return wanted;
    } else if (item[i + 1] == '-' && i + 3 < item.size()) {
      if (at(i) <= c && c <= at(i + 2)) return wanted;
      i += 2;
    } else if (at(i) == c) {
      return wanted;
    }
  }
  return !wanted;
}

/// Charges for a pattern match by taking the same steps before Lua does. Lua's own matcher can backtrack without bound,
/// and cannot be interrupted.
class PatternCostCounter {
 public:
  PatternCostCounter(Sandbox& sandbox, std::string_view text, std::string_view pattern)
      : sandbox_(sandbox), text_(text), pattern_(pattern) {}

  /// Returns the end of the match that begins at `start`, or `no_position`.
  std::size_t match_from(std::size_t start) {
    captures_.clear();
    return match(start, 0, 0);
  }

 private:
  struct Capture {
    std::size_t start = 0;
    std::size_t end = no_position;
    bool is_position = false;
  };

  std::size_t match(std::size_t at, std::size_t pattern_at, int depth) {
    constexpr int deepest = 200;
    if (depth >= deepest) throw LuaError("pattern too complex");
    while (at != no_position && pattern_at < pattern_.size()) {
      sandbox_.charge(1);
      const std::string_view rest = pattern_.substr(pattern_at);
      if (rest[0] == '(' || rest[0] == ')') return capture(at, pattern_at, depth);
      if (rest == "$") return at == text_.size() ? at : no_position;
      if (rest.starts_with("%b")) {
        at = balanced(at, rest.substr(2));
        pattern_at += 4;
      } else if (rest.starts_with("%f")) {
        if (!rest.starts_with("%f[")) throw LuaError("missing '[' after '%f' in pattern");
        const std::string_view set = item_at(pattern_at + 2);
        if (item_matches(set, at > 0 ? text_[at - 1] : 0) || !item_matches(set, at < text_.size() ? text_[at] : 0))
          break;
        pattern_at += 2 + set.size();
      } else if (rest.size() > 1 && rest[0] == '%' && rest[1] >= '0' && rest[1] <= '9') {
        at = repeated(at, rest[1] - '1');
        pattern_at += 2;
      } else if (const auto end = take_item(at, pattern_at, depth)) {
        return *end;
      }
    }
    return pattern_at < pattern_.size() ? no_position : at;
  }

  /// Matches one item and its quantifier. Returns the end of the whole match if that is now decided; otherwise advances
  /// both positions.
  std::optional<std::size_t> take_item(std::size_t& at, std::size_t& pattern_at, int depth) {
    const std::string_view item = item_at(pattern_at);
    pattern_at += item.size();
    const char repeat = pattern_at < pattern_.size() ? pattern_[pattern_at] : '\0';
    const bool is_optional = repeat == '?' || repeat == '*' || repeat == '-';
    if (is_optional || repeat == '+') ++pattern_at;
    if (!matches(item, at)) return is_optional ? std::nullopt : std::optional(no_position);

    std::size_t end = no_position;
    if (repeat == '?') {
      end = match(at + 1, pattern_at, depth + 1);
      return end != no_position ? std::optional(end) : std::nullopt;
    }
    if (repeat == '-') {
      while ((end = match(at, pattern_at, depth + 1)) == no_position && matches(item, at)) ++at;
      return end;
    }
    if (repeat == '*' || repeat == '+') {
      const std::size_t least = repeat == '+' ? at + 1 : at;
      while (matches(item, at)) ++at;
      while ((end = match(at, pattern_at, depth + 1)) == no_position && at > least) --at;
      return end;
    }
    ++at;
    return std::nullopt;
  }

  std::size_t capture(std::size_t at, std::size_t pattern_at, int depth) {
    if (pattern_[pattern_at] == '(') {
      const bool is_position = pattern_.substr(pattern_at).starts_with("()");
      captures_.push_back({at, is_position ? at : no_position, is_position});
      const std::size_t end = match(at, pattern_at + (is_position ? 2 : 1), depth + 1);
      if (end == no_position) captures_.pop_back();
      return end;
    }
    std::size_t open = captures_.size();
    while (open > 0 && captures_[open - 1].end != no_position) --open;
    if (open == 0) throw LuaError("invalid pattern capture");
    captures_[open - 1].end = at;
    const std::size_t end = match(at, pattern_at + 1, depth + 1);
    if (end == no_position) captures_[open - 1].end = no_position;
    return end;
  }

  std::size_t balanced(std::size_t at, std::string_view pair) {
    if (pair.size() < 2) throw LuaError("malformed pattern (missing arguments to '%b')");
    if (at >= text_.size() || text_[at] != pair[0]) return no_position;
    for (int open = 1; ++at < text_.size();) {
      sandbox_.charge(1);
      open += text_[at] == pair[1] ? -1 : text_[at] == pair[0] ? 1 : 0;
      if (open == 0) return at + 1;
    }
    return no_position;
  }

  std::size_t repeated(std::size_t at, int number) {
    if (number < 0 || number >= std::ssize(captures_) || captures_[number].end == no_position) {
      throw LuaError("invalid capture index in pattern");
    }
    const auto [start, end, is_position] = captures_[number];
    sandbox_.charge(static_cast<std::int64_t>(end - start));
    return !is_position && text_.substr(at).starts_with(text_.substr(start, end - start)) ? at + end - start
                                                                                          : no_position;
  }

  std::string_view item_at(std::size_t pattern_at) {
    const std::string_view rest = pattern_.substr(pattern_at);
    std::size_t size = rest[0] == '%' ? 2 : 1;
    if (rest[0] == '[') {
      // A `]` that comes first in a set is a member, and does not close it.
      size = rest.starts_with("[^") ? 2 : 1;
      do {
        size += size < rest.size() && rest[size] == '%' ? 2 : 1;
      } while (size < rest.size() && rest[size] != ']');
      sandbox_.charge(static_cast<std::int64_t>(++size / 8));
    }
    if (size > rest.size()) throw LuaError("malformed pattern (it ends with '%', or lacks a ']')");
    return rest.substr(0, size);
  }

  bool matches(std::string_view item, std::size_t at) {
    sandbox_.charge(1 + std::ssize(item) / 8);
    return at < text_.size() && item_matches(item, text_[at]);
  }

  Sandbox& sandbox_;
  std::string_view text_;
  std::string_view pattern_;
  std::vector<Capture> captures_;
};

std::string_view string_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* characters = luaL_checklstring(lua, index, &size);
  return {characters, size};
}

enum class PatternFunction : std::uint8_t { find, match, gmatch, gsub };

template <PatternFunction kind>
int string_search(lua_State* lua) {
  Sandbox& sandbox = Sandbox::of(lua);
  const std::string_view text = string_at(lua, 1);
  std::string_view pattern = string_at(lua, 2);
  if (kind == PatternFunction::find &&
      (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == no_position)) {
    sandbox.charge(std::ssize(text) * (1 + std::ssize(pattern) / 16) / 16);
    return call_builtin(lua);
  }
  const lua_Integer first = kind == PatternFunction::gsub ? 1 : luaL_optinteger(lua, 3, 1);
  const lua_Integer size = std::ssize(text);
  std::size_t at = first > 0 ? first - 1 : first == 0 || first < -size ? 0 : size + first;
  lua_Integer matches_left = kind == PatternFunction::gsub     ? luaL_optinteger(lua, 4, LUA_MAXINTEGER)
                             : kind == PatternFunction::gmatch ? LUA_MAXINTEGER
                                                               : 1;
  const std::int64_t cost_of_match =
      kind == PatternFunction::gsub && lua_type(lua, 3) == LUA_TSTRING ? std::ssize(string_at(lua, 3)) : 1;
  const bool anchored = kind != PatternFunction::gmatch && pattern.starts_with('^');
  if (anchored) pattern.remove_prefix(1);

  PatternCostCounter counter(sandbox, text, pattern);
  for (std::size_t last_end = no_position; at <= text.size() && matches_left > 0;) {
    sandbox.charge(1);
    if (const std::size_t end = counter.match_from(at); end != no_position && end != last_end) {
      sandbox.charge(cost_of_match);
      at = last_end = end;
      --matches_left;
    } else {
      ++at;
    }
    if (anchored) break;
  }
  return call_builtin(lua);
}

int string_rep(lua_State* lua) {
  const std::size_t piece = string_at(lua, 1).size() + (lua_isnoneornil(lua, 3) ? 0 : string_at(lua, 3).size());
  const auto times = static_cast<double>(luaL_checkinteger(lua, 2));
  Sandbox& sandbox = Sandbox::of(lua);
  const std::size_t longest = sandbox.budget().longest_string;
  if ((times - 1) * static_cast<double>(std::max<std::size_t>(piece, 1)) > static_cast<double>(longest)) {
    throw LuaError(fmt::format("a string has at most {} bytes", longest));
  }
  sandbox.charge(static_cast<std::int64_t>(std::max(times, 0.0)));
  return call_builtin(lua);
}

int string_format(lua_State* lua) {
  const std::string_view form = string_at(lua, 1);
  int argument = 1;
  for (std::size_t at = form.find('%'); at != no_position; at = form.find('%', at + 1)) {
    at = form.find_first_not_of("-+ #0123456789.", at + 1);
    if (at == no_position) break;
    if (form[at] == 'p') throw LuaError("an address differs in each run, so there is no %p");
    if (form[at] == '%' || ++argument > lua_gettop(lua) || form[at] != 's') continue;
    push_as_text(lua, argument);
    lua_replace(lua, argument);
  }
  Sandbox::of(lua).charge(std::int64_t{10} * argument + std::ssize(form) / 4);
  return call_builtin(lua);
}

}  // namespace

void wrap_string_library(lua_State* lua) {
  wrap_builtins(lua, {"find"}, guarded<string_search<PatternFunction::find>>);
  wrap_builtins(lua, {"match"}, guarded<string_search<PatternFunction::match>>);
  wrap_builtins(lua, {"gmatch"}, guarded<string_search<PatternFunction::gmatch>>);
  wrap_builtins(lua, {"gsub"}, guarded<string_search<PatternFunction::gsub>>);
  wrap_builtins(lua, {"rep"}, guarded<string_rep>);
  wrap_builtins(lua, {"format"}, guarded<string_format>);
}

}  // namespace gentity::lua
