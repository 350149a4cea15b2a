// Reads the figures of weapons and items.
#include "gentity/figures.hpp"
#include "lua/api/subjects.hpp"

namespace gentity::lua {

template <>
struct EnumNames<FigureOwner> {
  static constexpr std::string_view type = "FigureOwner";
  static constexpr auto names = std::to_array<std::string_view>({"weapon", "item"});
};

template <>
struct TableOf<Figure> {
  static constexpr std::string_view type = "Figure";
  static void entries(auto& entry, Figure& figure) {
    entry({"owner"}, figure.owner);
    entry({"subject", "The weapon's name or the item's classname."}, figure.subject);
    entry({"name"}, figure.name);
    entry({"help"}, figure.help);
    entry({"least"}, figure.range.least);
    entry({"most"}, figure.range.most);
    entry({"usual", "Its value before any tuning."}, figure.usual);
  }
};

void declare_figure_calls(Api& api) {
  api.function({.name = "level.weapon_figure",
                .arguments = {"weapon", "name"},
                .binds = "weapon_figure figures",
                .help = "A figure of a weapon, as mods have tuned it. Nil for one that is left to the game."},
               weapon_figure);
  api.function({.name = "level.item_figure",
                .arguments = {"classname", "name"},
                .binds = "item_figure",
                .help = "A figure of an item, as mods have tuned it. Nil for one that is left to the game."},
               item_figure);
  api.function(
      {.name = "level.figures", .binds = "all_figures", .help = "Every figure that can be tuned.", .cost = 100'000},
      all_figures);
}

}  // namespace gentity::lua
