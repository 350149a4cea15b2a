// The figures that the items of both games have.
#pragma once

#include "gentity/figures.hpp"

namespace gentity {

struct ItemFigures {
  static constexpr std::string_view figures_name = "items";

  struct Row {
    std::string_view classname;  ///< Empty for an item that cannot be tuned.
    bool has_amount = true;
    std::optional<int> amount;
    std::optional<int> respawn;  ///< In seconds.
  };

  std::vector<Row> rows;  ///< By the game's index of the item.

  void declare(FigureList& list) {
    for (Row& row : rows) {
      if (row.classname.empty()) continue;
      list.item(row.classname);
      if (row.has_amount) {
        list.add("amount", row.amount, "What it gives. A `count` in the map overrides it.", positive_sent_figure);
      }
      list.add("respawn", row.respawn, "Seconds until it is back; -1 is never. A `wait` in the map overrides it.",
               {.least = -1});
    }
  }
};

/// What mods have tuned of the item with this index. An index that is no item's has nothing tuned.
inline ItemFigures::Row item_figures(const Level& level, int index) {
  const std::vector<ItemFigures::Row>& rows = figures<ItemFigures>(level).rows;
  return index >= 0 && index < std::ssize(rows) ? rows[index] : ItemFigures::Row{};
}

}  // namespace gentity
