// A player's state as their client is sent it, but for the numbers of entities, which differ from client to client.
#pragma once

#include "gentity/entity.hpp"
#include "net/et/states.hpp"

namespace gentity::net::et {

struct ShownPlayer {
  /// Its ground is the world's number or none, and its `view_locked_entity` 0, unless these are a player's.
  WirePlayer wire;
  Entity ground;     ///< Null in the air.
  Entity locked_to;  ///< The gun or the medic that holds the view; usually null.
};

}  // namespace gentity::net::et
