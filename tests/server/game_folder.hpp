// An operator's folder of archives and configs, and a server that starts from it.
#pragma once

#include "engine/content/samples.hpp"
#include "server/lan.hpp"
#include "support/outside.hpp"

namespace gentity::test {

/// Bytes that no archive can shrink.
std::string noise(std::size_t size);

class GameFolder {
 public:
  static constexpr std::string_view mod_pak = "legacy/legacy_v2.85.0.pk3";

  explicit GameFolder(GameKind game) : game_(game) {}

  /// A small compiled map of the game, on which players can spawn.
  [[nodiscard]] std::string bsp(std::string_view label) const;
  // These three return the archive's checksum, as text.
  std::string write_pak(std::string_view file, const Members& members) const;
  /// FOLDER/NAME.pk3, where the folder is the base game's.
  std::string write_map(const std::string& name, Members more = {}) const;
  std::string write_mod_pak(Members more = {}) const;

  /// The checksum of the pure check.
  [[nodiscard]] std::int32_t salted(std::string_view file, std::int32_t feed) const;
  /// What a client that has read these archives sends after loading. The first gave it its game code and its menus.
  [[nodiscard]] std::string pure_answer(std::int32_t server_id, std::int32_t feed,
                                        const std::vector<std::string>& read) const;

  /// With this folder as `fs_homepath`. Nothing but the files tells the server which game is meant.
  Lan& start(std::string_view commands, server::ServerOptions options = {});

  ScratchFolder files;
  std::optional<Lan> lan;

 private:
  GameKind game_;
  ScratchFolder user_;
};

}  // namespace gentity::test
