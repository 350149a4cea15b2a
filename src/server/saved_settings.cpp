#include "server/saved_settings.hpp"

#include <fmt/core.h>

#include "engine/core/text.hpp"
#include "server/home_file.hpp"

namespace gentity::server {
namespace {

bool is_saved_setting(const Statement& statement) {
  return statement.words.size() == 3 && equal_ignoring_case(statement.words[0], "seta");
}

/// The stock server saves its defaults too, and those must not override a mod's.
bool is_stock_default(const Context& context, const Cvar& cvar, const std::string& value) {
  return value == cvar.default_value ||
         std::ranges::any_of(context.protocol.facts.stock_defaults, [&](const KeyValue& pair) {
           return equal_ignoring_case(pair.key, cvar.name) && pair.value == value;
         });
}

}  // namespace

std::vector<Statement> saved_settings(Context& context) {
  HomeFile file(context);
  file.refresh(std::string(context.protocol.facts.saved_settings_file));
  std::vector<Statement> statements = parse_statements(file.text());
  std::erase_if(statements, [&](const Statement& statement) {
    const Cvar* const cvar = is_saved_setting(statement) ? context.cvars.find(statement.words[1]) : nullptr;
    if (cvar == nullptr || cvar->is(SettingRules::read_only)) return true;
    const std::string key = lowercase(cvar->name);
    const bool chooses_place = cvar->is(SettingRules::fixed) || key.starts_with("sv_master") || key == "fs_game";
    return chooses_place || key == "dedicated" || is_stock_default(context, *cvar, statement.words[2]);
  });
  if (!statements.empty()) {
    std::vector<std::string> names(statements.size());
    std::ranges::transform(statements, names.begin(), [](const Statement& each) { return each.words[1]; });
    context.note(fmt::format("From {}: {}", file.name(), joined(names, ", ")));
  }
  return statements;
}

std::string saved_setting(const Context& context, std::string_view name) try {
  HomeFile file(context);
  file.refresh(std::string(context.protocol.facts.saved_settings_file));
  std::string value;
  for (const Statement& statement : parse_statements(file.text())) {
    if (is_saved_setting(statement) && equal_ignoring_case(statement.words[1], name)) value = statement.words[2];
  }
  return value;
} catch (const InputError&) {
  return "";
}

std::string save_setting(const Context& context, std::string_view name, std::string_view value) {
  HomeFile file(context);
  try {
    file.refresh(std::string(context.protocol.facts.saved_settings_file));
  } catch (const InputError& error) {
    return error.what();
  }
  std::string text;
  for (const TextLine& line : text_lines(file.text())) {
    const std::vector<Statement> statements = parse_statements(line.text);
    const bool is_replaced =
        statements.size() == 1 && is_saved_setting(statements[0]) && equal_ignoring_case(statements[0].words[1], name);
    if (!is_replaced) text.append(file.text(), line.begin, line.end - line.begin);
  }
  return file.save(with_lines_added(std::move(text), fmt::format("seta {} \"{}\"\n", name, value)));
}

}  // namespace gentity::server
