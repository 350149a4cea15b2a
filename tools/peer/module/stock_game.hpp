// Debian's OpenArena game module, loaded inside ours.
#pragma once

#include <dlfcn.h>

#include <cstdlib>

#include "host.hpp"

namespace peer {

class StockGame {
 public:
  /// Stands in for the engine's variadic entry. On x86-64 whole-number arguments travel the same way for both kinds of
  /// function, and no call made with bots disabled has more than seven.
  using Proxy = Word (*)(Word, Word, Word, Word, Word, Word, Word, Word);

  explicit StockGame(Proxy proxy) { symbol<void(Proxy)>("dllEntry")(proxy); }
  /// Unloads it, so that the next one starts from fresh globals.
  ~StockGame() { dlclose(library_); }
  StockGame(const StockGame&) = delete;
  StockGame& operator=(const StockGame&) = delete;

  Word call(int command, int first = 0, int second = 0, int third = 0) const {
    return main_(command, first, second, third);
  }

  /// 0 is a grenade, 1 a rocket and 2 plasma.
  void fire(int missile, Entity& owner, Vec from, Vec direction) const { fire_[missile](&owner, &from, &direction); }

  void respawn(Entity& client) const { symbol<void(Entity*)>("ClientSpawn")(&client); }

  /// Brings the rest of a client's entity into line with a player state that was changed from outside.
  void adopt_player_state(Entity& client) const {
    symbol<void(Player*, EntityState*, int)>("BG_PlayerStateToEntityState")(client.player, &client.s, 1);
    client.origin = client.player->origin;
    symbol<void(Entity*)>("G_ResetHistory")(&client);
  }

 private:
  using Main = Word(int, int, int, int);
  using Fire = Entity*(Entity*, Vec*, Vec*);

  static void* load() {
    const char* path = std::getenv("PEER_GAME_MODULE");
    void* library = path != nullptr ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : nullptr;
    if (library == nullptr) fail("cannot load the stock game module");
    return library;
  }

  template <class Signature>
  Signature* symbol(const char* name) const {
    void* address = dlsym(library_, name);
    if (address == nullptr) fail(std::string("the game module does not export ") + name);
    return reinterpret_cast<Signature*>(address);
  }

  void* library_ = load();
  Main* main_ = symbol<Main>("vmMain");
  std::array<Fire*, 3> fire_{symbol<Fire>("fire_grenade"), symbol<Fire>("fire_rocket"), symbol<Fire>("fire_plasma")};
};

}  // namespace peer
