#include "gentity/figures.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "engine/core/definitions.hpp"
#include "engine/core/text.hpp"
#include "engine/level/level_access.hpp"
#include "engine/level/weapon_variants.hpp"

namespace gentity {
namespace {

struct FigureTable {
  std::vector<std::shared_ptr<void>> groups{nullptr};
  HashIndex group_indices;
  std::vector<Figure> figures;
  HashIndex figure_indices;  ///< Each is one more than the figure's place in `figures`.
  std::map<std::string_view, std::string_view> weapon_variants;
};

constexpr std::size_t most_figures = 30'000;

std::string_view owner_name(FigureOwner owner) { return owner == FigureOwner::weapon ? "weapon" : "item with figures"; }

std::uint64_t figure_key(FigureOwner owner, std::string_view subject, std::string_view name) {
  return (Symbol(subject).hash * 31 + Symbol(name).hash) * 2 + static_cast<std::uint64_t>(owner);
}

[[noreturn]] void refuse_figure_name(std::string_view what, std::string_view name, std::vector<std::string> names) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::string hint = did_you_mean(name, names);
  if (hint.empty() && !names.empty()) hint = "; the choices are " + joined(names, ", ");
  throw CallError(fmt::format("there is no {} {}{}", what, in_quotes(name), hint));
}

/// The names of the subject's figures. Throws if it has none.
std::vector<std::string> figure_names_of(std::span<const Figure> figures, FigureOwner owner, std::string_view subject) {
  std::vector<std::string> subjects;
  std::vector<std::string> names;
  for (const Figure& figure : figures) {
    if (figure.owner != owner) continue;
    if (subjects.empty() || subjects.back() != figure.subject) subjects.emplace_back(figure.subject);
    if (figure.subject == subject) names.emplace_back(figure.name);
  }
  if (names.empty()) refuse_figure_name(owner_name(owner), subject, std::move(subjects));
  return names;
}

const Figure& require_figure(const FigureTable* table, FigureOwner owner, std::string_view subject,
                             std::string_view name) {
  if (table == nullptr) refuse_figure_name(owner_name(owner), subject, {});
  if (const std::uint16_t index = table->figure_indices.find(figure_key(owner, subject, name))) {
    return table->figures[index - 1];
  }
  refuse_figure_name(fmt::format("{} figure", subject), name, figure_names_of(table->figures, owner, subject));
}

void assign_figure(const Figure& figure, double value) {
  std::visit(
      [&]<class Number>(Number* member) {
        if constexpr (std::is_floating_point_v<Number>) {
          *member = static_cast<Number>(value);
        } else {
          *member = Number(static_cast<int>(value));
        }
      },
      figure.member);
}

void tune_figures(Registry& registry, FigureOwner owner, std::string_view subject,
                  const std::vector<FigureValue>& values) {
  const FigureTable& table = registry.definitions().table<FigureTable>();
  // Even with no values, a wrong subject is refused.
  if (values.empty()) figure_names_of(table.figures, owner, subject);
  for (const auto& [name, value] : values) {
    const FigureRange& range = require_figure(&table, owner, subject, name).range;
    if (value >= range.least && value <= range.most) continue;
    throw CallError(fmt::format("{} of {} must be a number from {} to {}, but is {}", name, subject, range.least,
                                range.most, value));
  }
  for (const auto& [name, value] : values) assign_figure(require_figure(&table, owner, subject, name), value);
}

}  // namespace

std::optional<double> Figure::value() const {
  return std::visit(
      []<class Number>(const Number* number) -> std::optional<double> {
        if constexpr (std::is_same_v<Number, Time>) {
          return static_cast<double>(number->count());
        } else {
          return *number;
        }
      },
      member);
}

void detail::add_figures(Registry& registry, Symbol name, std::shared_ptr<void> group, std::vector<Figure> figures) {
  constexpr double largest_figure = 1e9;
  auto& table = registry.definitions().table<FigureTable>();
  if (table.group_indices.find(name.hash) != 0) {
    throw CallError(fmt::format("the figures {} are declared twice", in_quotes(name.text)));
  }
  if (table.groups.size() + table.figures.size() + figures.size() > most_figures) {
    throw CallError(fmt::format("a level has at most {} figures", most_figures));
  }
  // The group is kept even if a figure is refused, since the earlier figures point into it.
  table.group_indices.set(name.hash, static_cast<std::uint16_t>(table.groups.size()));
  table.groups.push_back(std::move(group));
  for (const Figure& figure : std::exchange(figures, {})) {
    const auto refuse = [&](std::string_view fault) {
      throw CallError(fmt::format("the figure {} of {} {}", in_quotes(figure.name), in_quotes(figure.subject), fault));
    };
    const auto [least, most] = figure.range;
    const std::uint64_t key = figure_key(figure.owner, figure.subject, figure.name);
    if (figure.subject.empty()) refuse("needs a weapon or an item to belong to");
    if (table.figure_indices.find(key) != 0) refuse("exists already");
    const double usual = figure.usual.value_or(least);
    // Both are false for a NaN too.
    const bool range_fits = least >= -largest_figure && most <= largest_figure;
    const bool default_fits = usual >= least && usual <= most;
    if (!range_fits) refuse("has a range beyond a billion");
    if (!default_fits) refuse("has a default outside its range");
    table.figures.push_back(figure);
    table.figure_indices.set(key, static_cast<std::uint16_t>(table.figures.size()));
  }
}

const void* detail::find_figures(const Level& level, Symbol name) {
  const auto* table = definitions_of(level).find_table<FigureTable>();
  const std::uint16_t index = table != nullptr ? table->group_indices.find(name.hash) : 0;
  if (index == 0) throw CallError(fmt::format("this level's game and mods have no figures {}", in_quotes(name.text)));
  return table->groups[index].get();
}

void tune_weapon(Registry& registry, std::string_view weapon, const std::vector<FigureValue>& values) {
  tune_figures(registry, FigureOwner::weapon, weapon, values);
  const auto& variants = registry.definitions().table<FigureTable>().weapon_variants;
  if (const auto variant = variants.find(weapon); variant != variants.end())
    tune_figures(registry, FigureOwner::weapon, variant->second, values);
}

void tune_together(Registry& registry, std::string_view weapon, std::string_view variant) {
  registry.definitions().table<FigureTable>().weapon_variants.emplace(weapon, variant);
}

void tune_item(Registry& registry, std::string_view classname, const std::vector<FigureValue>& values) {
  tune_figures(registry, FigureOwner::item, classname, values);
}

std::optional<double> weapon_figure(const Level& level, std::string_view weapon, std::string_view name) {
  return require_figure(definitions_of(level).find_table<FigureTable>(), FigureOwner::weapon, weapon, name).value();
}

std::optional<double> item_figure(const Level& level, std::string_view classname, std::string_view name) {
  return require_figure(definitions_of(level).find_table<FigureTable>(), FigureOwner::item, classname, name).value();
}

std::span<const Figure> all_figures(const Level& level) {
  const auto* table = definitions_of(level).find_table<FigureTable>();
  return table != nullptr ? table->figures : std::span<const Figure>();
}

}  // namespace gentity
