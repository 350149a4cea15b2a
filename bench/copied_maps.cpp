#include "copied_maps.hpp"

#include <fmt/core.h>

#include <cstring>
#include <set>

#include "engine/content/bsp.hpp"
#include "engine/content/entity_text.hpp"
#include "engine/content/lexer.hpp"
#include "engine/content/limits.hpp"
#include "engine/content/little_endian.hpp"
#include "engine/content/map_source.hpp"
#include "engine/content/search_path.hpp"
#include "engine/core/text.hpp"
#include "platform/file.hpp"
#include "support/map_text.hpp"

namespace gentity {
namespace {

/// Along x, from one copy to the next. No real map is wider.
constexpr float stride = 32'768;

using Names = std::set<std::string>;

/// Each copy has names of its own, so that it is wired only to itself.
std::string renamed(std::string_view word, const Names& names, int copy) {
  return copy > 0 && names.contains(lowercase(word)) ? fmt::format("{}_{}", word, copy) : std::string(word);
}

void add_names(Names& names, const MapEntity& entity) {
  for (const char* key : {"targetname", "scriptname"}) names.insert(lowercase(value_of(entity, key)));
  for (const char* shared : {"", "game_manager"}) names.erase(shared);
}

bool is_unique(const MapEntity& entity) {
  return value_of(entity, "classname") == "worldspawn" || value_of(entity, "classname") == "script_multiplayer";
}

std::string text_of(Vec3 point) { return fmt::format("{} {} {}", point.x, point.y, point.z); }

std::string keys_of(const MapEntity& entity, const Names& names, int copy, bool moves) {
  std::string text;
  if (moves) {
    const Vec3 origin = leading_vector(value_of(entity, "origin")) + Vec3{stride * copy, 0, 0};
    text = fmt::format("\"origin\" \"{}\"\n", text_of(origin));
  }
  for (const auto& [key, value] : entity.pairs) {
    if (moves && key == "origin") continue;
    text += fmt::format("\"{}\" \"{}\"\n", key, key == "classname" ? value : renamed(value, names, copy));
  }
  return text;
}

std::string copies_of_script(std::string_view script, const Names& names, int copies) {
  std::string text;
  for (int copy = 0; copy < copies; ++copy) {
    for (std::string_view rest = script; !rest.empty();) {
      const std::size_t length = std::max<std::size_t>(rest.find_first_of(" \t\r\n\""), 1);
      const std::string_view word = rest.substr(0, length);
      text += renamed(word, names, copy);
      rest.remove_prefix(word.size());
    }
    text += '\n';
  }
  return text;
}

/// Copies the world of a compiled map. Inline models and visibility are shared between the copies.
class BspCopier {
 public:
  explicit BspCopier(std::string_view bytes) : header_(bytes.substr(0, 8)) {
    for (std::size_t lump = 0; lump < original_.size(); ++lump) {
      original_.at(lump) = bytes.substr(uint32_at(bytes, 8 + lump * 8), uint32_at(bytes, 12 + lump * 8));
    }
  }

  std::string copies(int count) && {
    lumps_ = original_;
    for (int copy = 1; copy < count; ++copy) add_copy(copy);
    join_trees(count);
    // The world takes in all that there is, the brushes of the inline models too.
    constexpr std::size_t max_x = 3, surface_count = 7, brush_count = 9;
    change<float>(lumps_[models], max_x, [&](float x) { return x + stride * (count - 1); });
    change<int>(lumps_[models], surface_count, [&](int) { return count * size(surfaces); });
    change<int>(lumps_[models], brush_count, [&](int) { return count * size(brushes); });

    std::string body;
    for (const std::string& lump : lumps_) {
      append(header_, {static_cast<int>(8 + 8 * lumps_.size() + body.size()), static_cast<int>(lump.size())});
      body += lump;
    }
    return header_ + body;
  }

 private:
  enum Lump : std::size_t { planes = 2, nodes, leaves, leaf_surfaces, leaf_brushes, models, brushes, sides, vertices };
  static constexpr std::size_t surfaces = 13;
  /// In 32-bit words; 0 for a lump that is not copied.
  static constexpr std::array<std::size_t, 17> record_words{0, 0, 4, 9, 12, 1, 1, 0, 3, 2, 11, 0, 0, 26};

  [[nodiscard]] int size(std::size_t lump) const { return original_.at(lump).size() / 4 / record_words.at(lump); }

  static void append(std::string& bytes, std::initializer_list<int> words) {
    bytes.append(reinterpret_cast<const char*>(words.begin()), words.size() * 4);
  }

  template <class T>
  static void change(std::string& bytes, std::size_t word, const auto& changed) {
    const T value = changed(std::bit_cast<T>(uint32_at(bytes, word * 4)));
    std::memcpy(&bytes[word * 4], &value, 4);
  }

  void add_copy(int copy) {
    std::array<std::string, 17> more = original_;
    const auto each = [&](std::size_t lump, const auto& visit) {
      for (int record = 0; record < size(lump); ++record) visit(more.at(lump), record * record_words.at(lump));
    };
    const auto renumber = [&](std::size_t lump, std::size_t word, std::size_t into) {
      each(lump, [&](std::string& bytes, std::size_t first) {
        change<int>(bytes, first + word,
                    [&](int i) { return i < 0 ? i - copy * size(leaves) : i + copy * size(into); });
      });
    };
    each(planes, [&](std::string& bytes, std::size_t first) {
      change<float>(bytes, first + 3, [&](float dist) { return dist + float_at(bytes, first * 4) * stride * copy; });
    });
    each(vertices, [&](std::string& bytes, std::size_t first) {
      change<float>(bytes, first, [&](float x) { return x + stride * copy; });
    });
    renumber(nodes, 0, planes);
    renumber(nodes, 1, nodes);
    renumber(nodes, 2, nodes);
    renumber(leaves, 8, leaf_surfaces);
    renumber(leaves, 10, leaf_brushes);
    renumber(leaf_surfaces, 0, surfaces);
    renumber(leaf_brushes, 0, brushes);
    renumber(brushes, 0, sides);
    renumber(sides, 0, planes);
    renumber(surfaces, 3, vertices);
    for (std::size_t lump = 0; lump < more.size(); ++lump) {
      if (record_words.at(lump) != 0) lumps_.at(lump) += more.at(lump);
    }
  }

  /// Node 0 must be the root, so each further copy moves the old root to the end and takes its place.
  void join_trees(int count) {
    constexpr std::size_t node_bytes = 4 * record_words[nodes];
    for (int copy = 1; copy < count; ++copy) {
      std::string root;
      append(root, {count * size(planes) + copy - 1, copy * size(nodes), count * size(nodes) + copy - 1});
      root.resize(node_bytes);
      append(lumps_[planes], {std::bit_cast<int>(1.F), 0, 0, std::bit_cast<int>(stride * (copy - 0.5F))});
      lumps_[nodes] += lumps_[nodes].substr(0, node_bytes);
      lumps_[nodes].replace(0, node_bytes, root);
    }
  }

  std::string header_;
  std::array<std::string, 17> original_;
  std::array<std::string, 17> lumps_;
};

std::string shapes_of(const DrawnEntity& entity, const MapSource& source, int copy) {
  const auto point = [copy](Vec3 at) { return text_of(at + Vec3{stride * copy, 0, 0}); };
  const auto shader = [&](std::uint32_t number) {
    return source.shaders[number].name.substr(std::strlen("textures/"));
  };
  std::string text;
  for (const DrawnBrush& brush : entity.brushes) {
    text += "{\n";
    for (const auto& [points, number] : brush.sides) {
      text += fmt::format("( {} ) ( {} ) ( {} ) {} 0 0 0 0.5 0.5 0 0 0\n", point(points[0]), point(points[1]),
                          point(points[2]), shader(number));
    }
    text += "}\n";
  }
  for (const auto& [grid, number] : entity.patches) {
    text += fmt::format("{{ patchDef2 {{ {} ( {} {} 0 0 0 ) (\n", shader(number), grid.width, grid.height);
    for (int x = 0; x < grid.width; ++x) {
      text += "( ";
      for (int y = 0; y < grid.height; ++y) text += fmt::format("( {} 0 0 ) ", point(grid.points[y * grid.width + x]));
      text += ")\n";
    }
    text += ") } }\n";
  }
  return text;
}

}  // namespace

void write_compiled_map(const test::ScratchFolder& folder, int copies) {
  const std::unique_ptr<FileStore> pack = open_pack(test::reference_file("data/et/pk3/sw_battery_b4.pk3"));
  const std::string bytes = pack->read("maps/sw_battery_b4.bsp", limits::file_bytes).bytes;
  WarningList warnings;
  const std::vector<MapEntity> entities =
      read_entity_text(read_bsp(bytes, "").entity_text, "", EntityTextSource::compiled_map, warnings);
  Names names;
  for (const MapEntity& entity : entities) add_names(names, entity);
  std::string text;
  for (int copy = 0; copy < copies; ++copy) {
    for (const MapEntity& entity : entities) {
      if (copy == 0 || !is_unique(entity)) text += "{\n" + keys_of(entity, names, copy, copy > 0) + "}\n";
    }
  }
  const std::string script = pack->read("maps/sw_battery_b4.script", limits::script_bytes).bytes;
  folder.write("maps/big.bsp", BspCopier(bytes).copies(copies));
  folder.write("maps/big.ent", text);
  folder.write("maps/big.script", copies_of_script(script, names, copies));
}

void write_source(const test::ScratchFolder& folder, int copies) {
  WarningList warnings;
  const MapSource source =
      parse_map_source(read_file(test::reference_file("data/et/source/tc_base_source_rebuild.map.gz")), "", warnings);
  Names names;
  for (const DrawnEntity& entity : source.entities) add_names(names, entity.keys);
  std::string text;
  for (int copy = 0; copy < copies; ++copy) {
    for (const DrawnEntity& entity : source.entities) {
      const bool moves = !value_of(entity.keys, "origin").empty();
      const bool is_group = copy > 0 && is_unique(entity.keys);
      text += "{\n" + (is_group ? "classname func_group\n" : keys_of(entity.keys, names, copy, moves)) +
              shapes_of(entity, source, copy) + "}\n";
    }
  }
  folder.write("maps/big.map", text);
}

void write_script(const test::ScratchFolder& folder, int copies) {
  const std::string script = read_file(test::reference_file("data/et/scripts/stock/railgun.script"));
  Names names;
  Lexer lexer(script, LexerDialect::game);
  for (int depth = 0; const std::optional<LexerToken> token = lexer.next();) {
    if (depth == 0 && !token->is("{")) names.insert(lowercase(token->text));
    depth += token->is("{") ? 1 : token->is("}") ? -1 : 0;
  }
  names.erase("game_manager");
  test::MapText map;
  map.add("script_multiplayer");
  for (int copy = 0; copy < copies; ++copy) {
    Vec3 corner{100.F * copy, 0, 0};
    for (const std::string& name : names) {
      const std::string own = renamed(name, names, copy);
      map.add("script_mover", {{"scriptname", own}, {"targetname", own}}, Bounds{{}, {9, 9, 9}} + corner);
      corner.y += 20;
    }
  }
  folder.write("maps/big.map", map.text());
  folder.write("maps/big.script", copies_of_script(script, names, copies));
}

}  // namespace gentity
