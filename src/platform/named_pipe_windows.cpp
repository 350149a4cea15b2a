#include <utility>

#include "gentity/diagnostic.hpp"
#include "platform/named_pipe.hpp"

namespace gentity {

NamedPipe::NamedPipe(std::filesystem::path path) : path_(std::move(path)) {
  throw InputError(path_.string() + ": Windows has no pipes among its files");
}

NamedPipe::~NamedPipe() = default;

std::string NamedPipe::read() const { return {}; }

}  // namespace gentity
