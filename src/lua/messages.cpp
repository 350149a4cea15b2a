#include "lua/messages.hpp"

#include <fmt/core.h>

#include "lua/arguments.hpp"

namespace gentity::lua {
namespace {

/// A client's commands have up to 1,024 bytes, and too many at once cost it its connection.
constexpr std::size_t longest_message = 900;
constexpr int cost_of_message = 10'000;

constexpr std::size_t longest_path = 63;
constexpr std::size_t most_files = 255;
/// Half of what all configstrings together may have.
constexpr std::size_t most_bytes_of_paths = 8000;

std::size_t bytes_of(const AssetList& list) {
  std::size_t bytes = 0;
  for (const std::string& path : list.paths()) bytes += path.size() + 1;
  return bytes;
}

int file_at(lua_State* lua, int index, std::string_view what, AssetList Outbox::* member) {
  Outbox& outbox = outbox_of(Sandbox::of(lua).level_to_change());
  AssetList& list = outbox.*member;
  std::string path(text_at(lua, index, fmt::format("the path of a {}", what), longest_path));
  std::ranges::replace(path, '\\', '/');
  if (path.empty() || std::ranges::find(list.paths(), path) != list.paths().end()) return list.index(path);

  // A client looks a name with a star up among the map's or a player's own, and gives up if it is not there.
  const auto is_unfit = [](unsigned char c) { return c < ' ' || c == '"' || c == '*' || c == '%' || c == ';'; };
  if (std::ranges::any_of(path, is_unfit) || path.find("..") != std::string::npos) {
    refuse(lua, index, fmt::format("a {}", what), "the path of one of the game's files");
  }
  if (list.paths().size() >= most_files ||
      bytes_of(outbox.models) + bytes_of(outbox.sounds) + path.size() >= most_bytes_of_paths) {
    throw Mistake(fmt::format("no room for another {}: clients take {} of them, and {} bytes of paths", what,
                              most_files, most_bytes_of_paths));
  }
  return list.index(path);
}

}  // namespace

void send_text(lua_State* lua, int client, int index) {
  constexpr auto places = std::to_array<std::string_view>({"center", "chat", "console"});
  constexpr auto verbs = std::to_array<std::string_view>({"cp", "chat", "print"});
  Sandbox& sandbox = Sandbox::of(lua);
  Level& level = sandbox.level_to_change();
  std::string text(text_at(lua, index, "the text", longest_message));
  std::erase_if(text, [](unsigned char c) { return c < ' ' && c != '\n'; });
  const std::string_view verb =
      verbs.at(lua_isnoneornil(lua, index + 1) ? 0 : choice_at(lua, index + 1, "place", places));
  sandbox.charge(cost_of_message);

  const std::uint64_t cause = level.state().journal.cause;
  level.log("announce", level.player(client), text);
  level.state().journal.cause = cause;
  outbox_of(level).send(client, fmt::format("{} {}", verb, quoted_argument(verb == "print" ? text + '\n' : text)));
}

int model_at(lua_State* lua, int index) { return file_at(lua, index, "model", &Outbox::models); }
int sound_at(lua_State* lua, int index) { return file_at(lua, index, "sound", &Outbox::sounds); }

}  // namespace gentity::lua
