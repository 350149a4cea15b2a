#include "server/game_folder.hpp"

#include <fmt/core.h>

#include <random>

#include "net/q3/pak_checksum.hpp"

namespace gentity::test {

std::string noise(std::size_t size) {
  std::minstd_rand random;
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random() >> 8);
  return bytes;
}

std::string GameFolder::bsp(std::string_view label) const {
  const bool is_et = game_ == GameKind::et;
  SampleBsp map(label, is_et ? 47 : 46);
  const auto spot = [](std::string_view classname, int y) {
    // On the cube's edge, where a player's eyes are outside the solid leaf.
    return entity_text(classname, fmt::format("\"origin\" \"70 {} 100\"\n\"spawnflags\" \"2\"\n", y));
  };
  std::string& text = map.lumps[SampleBsp::entities];
  text = entity_text("worldspawn", fmt::format("\"message\" \"{}\"\n", label)) + spot("info_player_deathmatch", 32);
  if (is_et) {
    text += spot("team_CTF_redspawn", 10) + spot("team_CTF_bluespawn", 54) +
            entity_text("script_multiplayer", "\"scriptname\" \"game_manager\"\n");
  }
  text += '\0';
  return map.bytes();
}

std::string GameFolder::write_pak(std::string_view file, const Members& members) const {
  return std::to_string(net::q3::pak_checksum(open_archive(files.write(file, zipped(members)))->archive()->crcs));
}

std::string GameFolder::write_map(const std::string& name, Members more) const {
  more.emplace_back(fmt::format("maps/{}.bsp", name), bsp(name));
  return write_pak(fmt::format("{}/{}.pk3", game_ == GameKind::et ? "etmain" : "baseoa", name), more);
}

std::string GameFolder::write_mod_pak(Members more) const {
  more.emplace_back("cgame.mp.x86_64.so", "game code");
  return write_pak(mod_pak, more);
}

std::int32_t GameFolder::salted(std::string_view file, std::int32_t feed) const {
  return net::q3::pak_checksum(open_archive(files.file(file))->archive()->crcs, feed);
}

std::string GameFolder::pure_answer(std::int32_t server_id, std::int32_t feed,
                                    const std::vector<std::string>& read) const {
  std::string text = fmt::format("cp {0} {1} {1} @", server_id, salted(read.at(0), feed));
  std::int32_t proof = feed ^ static_cast<std::int32_t>(read.size());
  for (const std::string& file : read) {
    text += fmt::format(" {}", salted(file, feed));
    proof ^= salted(file, feed);
  }
  return fmt::format("{} {}", text, proof);
}

Lan& GameFolder::start(std::string_view commands, server::ServerOptions options) {
  options.user_folder = user_.path();
  options.commands.insert(options.commands.begin(), {{"set", "fs_homepath", files.path().string()}});
  return lan.emplace(commands, std::move(options));
}

}  // namespace gentity::test
