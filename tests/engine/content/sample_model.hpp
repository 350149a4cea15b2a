// A model with no geometry, for what reads the names of its shaders.
#pragma once

#include "engine/content/samples.hpp"

namespace gentity::test {

/// A name as binary files store it.
inline std::string padded_name(std::string_view name) {
  std::string field(64, '\0');
  name.copy(field.data(), field.size());
  return field;
}

/// An MD3 with a surface for each shader.
inline std::string sample_md3(const std::vector<std::string>& shaders) {
  const int count = static_cast<int>(shaders.size());
  std::string bytes = "IDP3" + words({15}) + padded_name("model") + words({0, 0, 0, count, 0, 108, 108, 108, 0});
  for (const std::string& shader : shaders) {
    bytes += "IDP3" + padded_name("surface") + words({0, 0, 1, 0, 0, 176, 108, 176, 176, 176});
    bytes += padded_name(shader) + words({0});
  }
  return bytes;
}

/// The same as W:ET's MDC, whose headers are longer.
inline std::string sample_mdc(const std::vector<std::string>& shaders) {
  const int count = static_cast<int>(shaders.size());
  std::string bytes = "IDPC" + words({2}) + padded_name("model") + words({0, 0, 0, count, 0, 0, 0, 0, 112, 0});
  for (const std::string& shader : shaders) {
    bytes += words({0}) + padded_name("surface") + words({0, 0, 0, 1, 0, 0, 0, 124, 0, 0, 0, 0, 0, 192});
    bytes += padded_name(shader) + words({0});
  }
  return bytes;
}

}  // namespace gentity::test
