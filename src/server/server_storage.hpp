// Where a server keeps its mods' storage, and what it tells the operator about it.
#pragma once

#include "gentity/host.hpp"
#include "server/context.hpp"

namespace gentity::server {

class ServerStorage {
 public:
  explicit ServerStorage(const Context& context) : context_(context) {}

  /// The storage for a level. The file in the home is opened only once there is a mod, so that other servers leave
  /// none about. Throws `InputError` if a file that the operator named cannot be used.
  const std::shared_ptr<Storage>& open(bool has_mods);
  /// After each frame: warns if the storage has begun to fail, or holds values that will be lost.
  void check();
  /// Waits for the disk.
  void finish();

 private:
  const Context& context_;
  std::shared_ptr<Storage> storage_ = std::make_shared<Storage>();
  bool has_file_ = false;  ///< Or has tried to open one.
  std::string warning_;    ///< What the latest `check` found.
};

}  // namespace gentity::server
