#include "engine/content/shader_library.hpp"

#include <fmt/core.h>

#include "engine/content/lexer.hpp"
#include "engine/core/text.hpp"

namespace gentity {
namespace {

/// Reads from after a definition's opening brace to its closing one. Nothing if the text ends first.
std::optional<Material> read_definition(Lexer& lexer, const ShaderLibrary& library, GameKind game) {
  Material material;
  int depth = 1;
  LexerToken keyword;
  while (const std::optional<LexerToken> token = lexer.next()) {
    if (token->is("{")) {
      ++depth;
    } else if (token->is("}")) {
      if (--depth == 0) return material;
    } else if (depth == 1 && token->line == keyword.line) {
      if (equal_ignoring_case(keyword.text, "surfaceparm")) {
        apply_surfaceparm(material, lowercase(token->text), game);
      } else if (equal_ignoring_case(keyword.text, "q3map_baseShader")) {
        material = library.find(shader_key(token->text)).value_or(Material{});
      }
    }
    keyword = *token;
  }
  return {};
}

}  // namespace

std::string shader_key(std::string_view name) { return game_path_stem(name); }

void ShaderLibrary::add_script(std::string_view text, std::string_view file, WarningList& warnings) {
  const auto give_up = [&](const LexerToken& name, std::string_view fault) {
    warnings.add({"bad-shader-script",
                  fmt::format("{} {}; the rest of the script is ignored", in_quotes(name.text), fault),
                  std::string(file), name.line});
  };
  Lexer lexer(text, LexerDialect::compiler);
  while (const std::optional<LexerToken> name = lexer.next()) {
    const std::optional<LexerToken> opening = lexer.next();
    if (!opening || !opening->is("{")) return give_up(*name, "is not followed by a { that stands alone");
    const std::optional<Material> material = read_definition(lexer, *this, game_);
    if (!material) return give_up(*name, "has no closing } that stands alone");
    definitions_.try_emplace(shader_key(name->text), *material);
  }
}

void ShaderLibrary::add_scripts(const SearchPath& search_path, WarningList& warnings) {
  std::set<std::string> seen;
  std::size_t total_bytes = 0;
  for (const FileStore* store : search_path.stores(game_)) {
    std::shared_ptr<void> kept_open;
    for (const std::string& name : store->list("scripts/")) {
      if (!name.ends_with(".shader") || !seen.insert(name).second) continue;
      kept_open = store->keep_open();
      const GameFile script = store->read("scripts/" + name, limits::shader_bytes);
      total_bytes += script.bytes.size();
      if (total_bytes > limits::shader_bytes) {
        refuse(script.name, fmt::format("takes the shader scripts past their limit of {} bytes", limits::shader_bytes));
      }
      if (is_wide_text(script.bytes)) {
        warnings.add({"bad-shader-script", fmt::format("the script {}", wide_text_fault), script.name});
      } else {
        add_script(script.bytes, script.name, warnings);
      }
    }
  }
}

std::optional<Material> ShaderLibrary::find(const std::string& shader) const {
  const auto found = definitions_.find(shader);
  return found == definitions_.end() ? common_material(shader, game_) : found->second;
}

}  // namespace gentity
