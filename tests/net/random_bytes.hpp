// Random input for the tests of the wire format.
#pragma once

#include <random>
#include <string>

namespace gentity::net {

inline std::string random_bytes(std::mt19937& random, std::size_t size, unsigned alphabet = 256) {
  std::string bytes(size, 0);
  for (char& byte : bytes) byte = static_cast<char>(random() % alphabet);
  return bytes;
}

}  // namespace gentity::net
