#include "engine/content/asset_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "engine/content/lexer.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/little_endian.hpp"
#include "engine/content/report.hpp"

namespace gentity {
namespace {

void require_readable_text(std::string_view text, std::string_view file) {
  if (is_wide_text(text)) refuse(file, wide_text_fault);
  if (std::ranges::count(text, '\r') > 1 && text.find('\n') == std::string_view::npos) {
    refuse(file, "has lines that end in a bare CR, which the game reads as one line; save it with LF or CRLF");
  }
}

void require_few_names(std::size_t count, std::string_view file) {
  if (count > limits::asset_names) refuse(file, fmt::format("holds more than {} names", limits::asset_names));
}

/// Adds what a keyword names. `words` is the keyword and the rest of its line, and has at least two words.
using KeywordReader = void (*)(std::span<const LexerToken> words, bool in_stage, AssetDefinition& definition);

void read_stage_keyword(std::span<const LexerToken> words, AssetDefinition& definition) {
  const std::string keyword = lowercase(words[0].text);
  const auto add_image = [&](const LexerToken& word) {
    // Names such as $lightmap and *white are the renderer's own images.
    if (!word.text.starts_with('$') && !word.text.starts_with('*'))
      definition.uses.push_back({AssetKind::image, std::string(word.text), word.line});
  };
  if (keyword == "map" || keyword == "clampmap" || keyword == "lightmap") {
    add_image(words[1]);
  } else if (keyword == "animmap") {
    std::ranges::for_each(words.subspan(2), add_image);
  } else if (keyword == "videomap") {
    const char* folder = words[1].text.find_first_of("/\\") == std::string_view::npos ? "video/" : "";
    definition.uses.push_back({AssetKind::file, fmt::format("{}{}", folder, words[1].text), words[1].line});
  }
}

void read_shader_keyword(std::span<const LexerToken> words, bool in_stage, AssetDefinition& definition) {
  if (in_stage) return read_stage_keyword(words, definition);
  const std::string keyword = lowercase(words[0].text);
  const std::string value(words[1].text);
  const int line = words[1].line;
  if (keyword == "implicitmap" || keyword == "implicitmask" || keyword == "implicitblend") {
    definition.uses.push_back({AssetKind::image, value == "-" ? definition.name : value, line});
  } else if (keyword == "sunshader") {
    definition.uses.push_back({AssetKind::shader, value, line});
  } else if (keyword == "skyparms" && value != "-") {
    for (const char* side : {"rt", "lf", "ft", "bk", "up", "dn"})
      definition.uses.push_back({AssetKind::image, fmt::format("{}_{}.tga", value, side), line});
  }
}

void read_sound_keyword(std::span<const LexerToken> words, bool /*in_stage*/, AssetDefinition& definition) {
  if (equal_ignoring_case(words[0].text, "sound"))
    definition.uses.push_back({AssetKind::sound, std::string(words[1].text), words[1].line});
}

/// Reads a series of `name { ... }`.
class AssetScriptReader {
 public:
  AssetScriptReader(std::string_view file, KeywordReader read_keyword) : file_(file), read_keyword_(read_keyword) {}

  AssetScript read(std::string_view text) && {
    require_readable_text(text, file_);
    Lexer lexer(text, LexerDialect::game);
    while (std::optional<LexerToken> token = lexer.next()) {
      while (!token->quoted && (token->text.starts_with('{') || token->text.starts_with('}'))) {
        if (token->text.size() > 1) note_fault(token->line, "a brace is joined to a word, so the game misreads it");
        read_brace(*token);
        token->text.remove_prefix(1);
      }
      if (!token->text.empty()) read_word(*token);
    }
    end_line();
    if (depth_ > 0) note_fault(opening_line_, "this { is never closed, so the game misreads what follows");
    return std::move(script_);
  }

 private:
  void note_fault(int line, const char* message) {
    if (!script_.fault) script_.fault = Diagnostic{.message = message, .file = std::string(file_), .line = line};
  }

  void read_brace(const LexerToken& brace) {
    end_line();
    if (brace.text.starts_with('}')) {
      if (depth_ == 0) return note_fault(brace.line, "this } closes nothing, so the game misreads what follows");
      --depth_;
    } else if (depth_++ == 0) {
      require_few_names(++names_, file_);
      script_.definitions.push_back({std::string(std::exchange(name_, {}))});
      opening_line_ = brace.line;
    }
  }

  void read_word(LexerToken word) {
    constexpr std::size_t most_words_in_line = 64;
    constexpr std::size_t longest_word = 1023;
    word.text = word.text.substr(0, longest_word);
    if (!line_.empty() && line_.back().line != word.line) end_line();
    if (depth_ == 0) {
      name_ = word.text;
    } else if (line_.size() < most_words_in_line) {
      line_.push_back(word);
    }
  }

  /// Several keywords may share a line, so each word is tried as one.
  void end_line() {
    for (std::size_t i = 0; i + 1 < line_.size(); ++i) {
      AssetDefinition& definition = script_.definitions.back();
      const std::size_t before = definition.uses.size();
      // In `tcGen lightmap`, the second word is a value.
      if (i == 0 || !equal_ignoring_case(line_[i - 1].text, "tcgen"))
        read_keyword_(std::span(line_).subspan(i), depth_ > 1, definition);
      names_ += definition.uses.size() - before;
      require_few_names(names_, file_);
    }
    line_.clear();
  }

  std::string_view file_;
  KeywordReader read_keyword_;
  AssetScript script_;
  std::vector<LexerToken> line_;
  std::string_view name_;
  std::size_t names_ = 0;
  int depth_ = 0;
  int opening_line_ = 0;
};

/// Byte offsets in a model's header and in each surface's. Each header ends with the offset of its own end.
struct ModelLayout {
  std::string_view magic;
  std::size_t first_surface;
  std::size_t shader_count;
  std::size_t first_shader;
  std::size_t surface_end;
};

constexpr std::array model_layouts{ModelLayout{"IDP3", 100, 76, 92, 104}, ModelLayout{"IDPC", 104, 80, 96, 120}};
constexpr std::size_t model_surface_count_at = 84;

std::string_view without_padding(std::string_view text) {
  constexpr std::string_view padding = " \t\r\"";
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_first_of(padding));
}

}  // namespace

AssetScript read_shader_script(std::string_view text, std::string_view file) {
  return AssetScriptReader(file, read_shader_keyword).read(text);
}

AssetScript read_sound_script(std::string_view text, std::string_view file) {
  return AssetScriptReader(file, read_sound_keyword).read(text);
}

std::vector<AssetName> shaders_of_model(std::string_view bytes, std::string_view file) {
  const auto* layout = std::ranges::find(model_layouts, bytes.substr(0, 4), &ModelLayout::magic);
  if (layout == model_layouts.end()) refuse(file, "is not an MD3 or MDC model");
  const auto require_bytes = [&](std::size_t offset, std::size_t count) {
    if (offset > bytes.size() || count > bytes.size() - offset) refuse(file, "is cut short or damaged");
  };
  require_bytes(0, layout->first_surface + 8);
  const std::size_t surfaces = uint32_at(bytes, model_surface_count_at);
  require_few_names(surfaces, file);

  std::vector<AssetName> shaders;
  const std::size_t surface_header_bytes = layout->surface_end + 4;
  std::size_t surface = uint32_at(bytes, layout->first_surface);
  for (std::size_t i = 0; i < surfaces; ++i) {
    require_bytes(surface, surface_header_bytes);
    const std::size_t length = uint32_at(bytes, surface + layout->surface_end);
    if (length < surface_header_bytes) refuse(file, "is damaged: a surface is shorter than its header");
    require_bytes(surface, length);
    // A map's entities are drawn with the first of a surface's shaders.
    if (uint32_at(bytes, surface + layout->shader_count) > 0) {
      const std::size_t shader = surface + uint32_at(bytes, surface + layout->first_shader);
      require_bytes(shader, stored_name_bytes);
      shaders.push_back({AssetKind::shader, std::string(name_at(bytes, shader))});
    }
    surface += length;
  }
  return shaders;
}

std::vector<AssetName> shaders_of_skin(std::string_view text, std::string_view file) {
  require_readable_text(text, file);
  std::vector<AssetName> shaders;
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = line.substr(0, line.find("//"));
    const std::size_t comma = line.find(',');
    if (comma == std::string_view::npos) continue;
    // These lines place a tag or a further model, and name no shader.
    const std::string surface = lowercase(line.substr(0, comma));
    if (surface.find("tag_") != std::string::npos || surface.find("md3_") != std::string::npos) continue;
    shaders.push_back({AssetKind::shader, std::string(without_padding(line.substr(comma + 1))), number});
    require_few_names(shaders.size(), file);
  }
  return shaders;
}

std::vector<AssetName> values_of_key(std::string_view text, std::string_view file, std::string_view key,
                                     AssetKind kind) {
  require_readable_text(text, file);
  std::vector<AssetName> values;
  Lexer lexer(text, LexerDialect::game);
  bool follows_key = false;
  while (const std::optional<LexerToken> token = lexer.next()) {
    if (follows_key || key.empty()) values.push_back({kind, std::string(token->text), token->line});
    require_few_names(values.size(), file);
    follows_key = !follows_key && equal_ignoring_case(token->text, key);
  }
  return values;
}

}  // namespace gentity
