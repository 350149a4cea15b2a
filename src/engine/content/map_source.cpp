#include "engine/content/map_source.hpp"

#include <fmt/core.h>

#include <charconv>
#include <map>

#include "engine/content/entity_text.hpp"
#include "engine/content/lexer.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/shader_library.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || rest != text.data() + text.size()) return {};
  return value;
}

std::string_view without_trailing_space(std::string_view text) {
  while (!text.empty() && static_cast<unsigned char>(text.back()) <= ' ') text.remove_suffix(1);
  return text;
}

bool is_mark(const LexerToken& token) { return token.is("(") || token.is(")") || token.is("{") || token.is("}"); }

class SourceParser {
 public:
  SourceParser(std::string_view text, std::string_view file, WarningList& warnings)
      : lexer_(text, LexerDialect::compiler), warnings_(warnings), source_{.file = std::string(file)} {
    ahead_ = lexer_.next();
  }

  MapSource parse() && {
    if (!ahead_) refuse(source_.file, "has no entities");
    if (ahead_->is("Version")) fail(*ahead_, "this is a Doom 3 or Quake 4 source, not one for Quake 3 or W:ET");
    if (ahead_->is("versioninfo")) fail(*ahead_, "this is a Source engine map, not one for Quake 3 or W:ET");
    while (ahead_) source_.entities.push_back(entity());
    require_worldspawn(source_.entities.front().keys, source_.file);
    return std::move(source_);
  }

 private:
  DrawnEntity entity() {
    entity_line_ = ahead_->line;
    expect("{");
    DrawnEntity result{.keys = {.line = entity_line_}};
    for (;;) {
      require_within_limits(source_.entities.size() + 1, pair_count_, source_.file, entity_line_);
      const LexerToken token = take();
      if (token.is("}")) return result;
      if (token.is("{")) {
        primitive(result, token.line);
      } else {
        pair(result.keys, token);
      }
    }
  }

  void pair(MapEntity& keys, const LexerToken& key) {
    const LexerToken value = value_after(key);
    if (ends_at_escaped_quote(value)) {
      warnings_.add(
          {"escaped-quote",
           fmt::format(
               "the value of {} ends at its first \\\": neither the compiler nor the game knows an escaped quote",
               in_quotes(key.text)),
           source_.file, key.line});
      skip_rest_of_line();
    }
    const auto kept = [&](const LexerToken& token) {
      return std::string(cut_as_the_game_does(without_trailing_space(token.text),
                                              {.file = source_.file, .line = key.line}, warnings_));
    };
    KeyValue result{kept(key), kept(value)};
    if (result.key.empty() || result.value.empty()) return;
    keys.pairs.push_back(std::move(result));
    keys.pair_lines.push_back(key.line);
    ++pair_count_;
  }

  /// TrenchBroom writes a quote within a value as `\"`. A path that ends in a backslash has nothing more after it.
  [[nodiscard]] bool ends_at_escaped_quote(const LexerToken& value) const {
    if (!value.quoted || !value.text.ends_with('\\') || !ahead_ || ahead_->line != value.line) return false;
    if (!ahead_->quoted) return !is_mark(*ahead_);
    const bool is_joined = ahead_->text.data() == value.text.data() + value.text.size() + 2;
    return is_joined || lexer_.unclosed_quote_line() != 0;
  }

  /// Skips the rest of the line whatever it holds, even an unclosed quote.
  void skip_rest_of_line() {
    while (ahead_ && ahead_->line == taken_line_) {
      lexer_.forget_unclosed_quote();
      ahead_ = lexer_.next();
    }
  }

  LexerToken value_after(const LexerToken& key) {
    if (is_mark(key)) fail(key, fmt::format("expected a key or a brush but found {}", in_quotes(key.text)));
    if (!key.quoted && (key.text.starts_with('{') || key.text.starts_with('}'))) {
      fail(key, fmt::format("found {}; a brace needs a space after it", in_quotes(key.text)));
    }
    const LexerToken value = take();
    if (value.line != key.line || is_mark(value))
      fail(key, fmt::format("the key {} has no value", in_quotes(key.text)));
    return value;
  }

  void primitive(DrawnEntity& owner, int line) {
    if (++brush_count_ > limits::brushes) {
      refuse(source_.file, line, fmt::format("has more than {} brushes and patches", limits::brushes));
    }
    if (take_if("patchDef2")) {
      owner.patches.push_back(patch());
      expect("}");
    } else if (take_if("brushDef")) {
      expect("{");
      while (ahead_ && ahead_->quoted) value_after(take());
      owner.brushes.push_back(brush(line, true));
      expect("}");
    } else if (ahead_ && ahead_->quoted) {
      fail(*ahead_, fmt::format("a key inside a brush; is the }} of the entity on line {} missing?", entity_line_));
    } else if (ahead_ && !is_mark(*ahead_) && !ahead_->text.starts_with('(')) {
      fail(*ahead_, fmt::format("expected a brush, brushDef or patchDef2 but found {}", in_quotes(ahead_->text)));
    } else {
      owner.brushes.push_back(brush(line, false));
    }
  }

  DrawnBrush brush(int line, bool has_texture_matrix) {
    DrawnBrush result{.line = line};
    while (!take_if("}")) {
      if (result.sides.size() == limits::drawn_sides) {
        refuse(source_.file, line, fmt::format("this brush has more than {} sides", limits::drawn_sides));
      }
      DrawnSide& side = result.sides.emplace_back();
      for (Vec3& corner : side.points) corner = point(0);
      if (has_texture_matrix) skip_texture_matrix();
      side.shader = shader();
      skip_alignment();
    }
    return result;
  }

  void skip_texture_matrix() {
    expect("(");
    for (int row = 0; row < 2; ++row) {
      expect("(");
      skip_words(3);
      expect(")");
    }
    expect(")");
  }

  /// The classic and Valve 220 forms differ only in what follows the shader, and none of that bears on collision.
  void skip_alignment() {
    while (ahead_ && !is_mark(*ahead_) && ahead_->line == taken_line_) take();
  }

  /// Texture coordinates are not checked, since editors write such things as "1.#QNAN0" there.
  void skip_words(int count) {
    for (int i = 0; i < count; ++i) {
      if (const LexerToken token = take(); is_mark(token))
        fail(token, "expected a number but found " + in_quotes(token.text));
    }
  }

  DrawnPatch patch() {
    expect("{");
    DrawnPatch result{.shader = shader()};
    Patch& grid = result.grid;
    const Vec3 size = point(2);
    grid.width = to_int(size.x);
    grid.height = to_int(size.y);
    if (!limits::is_patch_size(grid.width, grid.height)) {
      refuse(source_.file, taken_line_,
             fmt::format("a patch of {} by {}: both must be odd and at least 3, with at most {} points in all",
                         grid.width, grid.height, limits::patch_points));
    }
    grid.points.resize(static_cast<std::size_t>(grid.width) * grid.height);
    expect("(");
    for (int x = 0; x < grid.width; ++x) {
      expect("(");
      for (int y = 0; y < grid.height; ++y) grid.points[y * grid.width + x] = point(2);
      expect(")");
    }
    expect(")");
    while (ahead_ && ahead_->quoted) value_after(take());
    expect("}");
    return result;
  }

  /// Reads "( x y z )", with `extras` more numbers before the closing mark.
  Vec3 point(int extras) {
    expect("(");
    const Vec3 result{coordinate(), coordinate(), coordinate()};
    skip_words(extras);
    expect(")");
    return result;
  }

  float coordinate() {
    const LexerToken token = take();
    const std::optional<double> value = to_number(token.text);
    if (!value) fail(token, "expected a number but found " + in_quotes(token.text));
    if (!(std::fabs(*value) <= limits::coordinate)) {
      fail(token, fmt::format("the coordinate {} is not within {} of 0", in_quotes(token.text), limits::coordinate));
    }
    return static_cast<float>(*value);
  }

  std::uint32_t shader() {
    const LexerToken token = take();
    if (is_mark(token)) fail(token, "expected a shader's name but found " + in_quotes(token.text));
    std::string name = "textures/" + shader_key(token.text);
    const auto [entry, is_new] = shader_numbers_.try_emplace(name, source_.shaders.size());
    if (is_new) source_.shaders.push_back({std::move(name), token.line});
    return entry->second;
  }

  LexerToken take() {
    if (!ahead_) refuse(source_.file, entity_line_, "is cut short: the text ends before this entity's closing }");
    if (const int line = lexer_.unclosed_quote_line(); line != 0)
      refuse(source_.file, line, "a closing quote is missing");
    const LexerToken token = *ahead_;
    taken_line_ = token.line;
    ahead_ = lexer_.next();
    return token;
  }

  bool take_if(std::string_view word) {
    if (!ahead_ || ahead_->quoted || !equal_ignoring_case(ahead_->text, word)) return false;
    take();
    return true;
  }

  void expect(std::string_view mark) {
    const LexerToken token = take();
    if (token.is(mark)) return;
    const bool joined = !token.quoted && token.text.starts_with(mark);
    fail(token, fmt::format("expected {} but found {}{}", mark, in_quotes(token.text),
                            joined ? "; put a space after it" : ""));
  }

  [[noreturn]] void fail(const LexerToken& token, std::string_view cause) const {
    refuse(source_.file, token.line, cause);
  }

  Lexer lexer_;
  std::optional<LexerToken> ahead_;
  int taken_line_ = 0;
  int entity_line_ = 0;
  std::size_t pair_count_ = 0;
  std::size_t brush_count_ = 0;
  WarningList& warnings_;
  MapSource source_;
  std::map<std::string, std::uint32_t> shader_numbers_;
};

}  // namespace

MapSource parse_map_source(std::string_view text, std::string_view file, WarningList& warnings) {
  if (text.empty()) refuse(file, "is empty");
  if (text.starts_with("IBSP")) refuse(file, "is a compiled map, whose name should end in .bsp");
  if (is_wide_text(text)) refuse(file, wide_text_fault);
  return SourceParser(text, file, warnings).parse();
}

}  // namespace gentity
