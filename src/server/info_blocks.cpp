#include "server/info_blocks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/content/lexer.hpp"
#include "engine/core/text.hpp"

namespace gentity::server {

std::string InfoBlock::value(std::string_view key, std::string_view fallback) const {
  const auto found = std::ranges::find(pairs.rbegin(), pairs.rend(), key, &KeyValue::key);
  return found != pairs.rend() && !found->value.empty() ? found->value : std::string(fallback);
}

std::vector<InfoBlock> read_info_blocks(const GameFile& file, std::vector<Diagnostic>& warnings) {
  constexpr int most_warnings = 20;
  int warned = 0;
  const auto warn = [&](int line, std::string message) {
    if (warned++ >= most_warnings) return;
    warnings.push_back({.rule = "bad-block", .message = std::move(message), .file = file.name, .line = line});
  };
  std::vector<InfoBlock> blocks;
  if (is_wide_text(file.bytes)) {
    warn(0, "the file " + std::string(wide_text_fault));
    return blocks;
  }

  Lexer lexer(file.bytes, LexerDialect::game);
  std::optional<InfoBlock> open;
  const auto leave_out_open = [&] {
    if (open) warn(open->line, "the block is left out: it lacks its closing brace");
  };
  int key_line = 0;
  bool awaits_value = false;
  while (const std::optional<LexerToken> token = lexer.next()) {
    if (token->is("{")) {
      leave_out_open();
      open = InfoBlock{.line = token->line};
      key_line = 0;
    } else if (!open) {
      warn(token->line, fmt::format("{} is outside any block, and is passed over", in_quotes(token->text)));
    } else if (token->is("}")) {
      blocks.push_back(std::move(*open));
      open.reset();
    } else if (awaits_value && token->line == key_line) {
      open->pairs.back().value = token->text;
      awaits_value = false;
    } else {
      open->pairs.push_back({lowercase(token->text), ""});
      key_line = token->line;
      awaits_value = true;
    }
  }
  leave_out_open();
  if (lexer.unclosed_quote_line() != 0) warn(lexer.unclosed_quote_line(), "a string lacks its closing quote");
  return blocks;
}

}  // namespace gentity::server
